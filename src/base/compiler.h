/* What C11 leaves to the compiler. */
#ifndef S2D_BASE_COMPILER_H
#define S2D_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define S2D_THREAD_LOCAL __declspec(thread)
#define S2D_COLD __declspec(noinline)
#define S2D_INLINE __forceinline
#define S2D_FLATTEN
#define S2D_PREFETCH(address) ((void)(address))
#define S2D_LIKELY(condition) (condition)

static inline uint32_t s2d_lowest_bit(uint64_t bits) {
    unsigned long index = 0;
    _BitScanForward64(&index, bits);
    return index;
}
#else
#define S2D_THREAD_LOCAL _Thread_local
#define S2D_COLD __attribute__((cold, noinline))
#define S2D_INLINE inline __attribute__((always_inline))
#define S2D_FLATTEN __attribute__((flatten))
#define S2D_PREFETCH(address) __builtin_prefetch(address)
#define S2D_LIKELY(condition) __builtin_expect(!!(condition), 1)

static inline uint32_t s2d_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}
#endif

/* Marks a public function's entry. The build defines S2D_EXPORTING for the shared library. */
#if defined(S2D_EXPORTING) && defined(_WIN32)
#define S2D_EXPORT __declspec(dllexport)
#elif defined(S2D_EXPORTING)
#define S2D_EXPORT __attribute__((visibility("default")))
#else
#define S2D_EXPORT
#endif

#define S2D_CACHE_LINE 64

/* Has memory that will be needed soon fetched meanwhile. GCC drops a call to a function that does no more than this,
 * so such functions must be S2D_INLINE. */
static S2D_INLINE void s2d_prefetch(const void *bytes, size_t size) {
    for (size_t at = 0; size > 0 && at < size + S2D_CACHE_LINE - 1; at += S2D_CACHE_LINE) {
        S2D_PREFETCH((const char *)bytes + (at < size ? at : size - 1));
    }
}

/* By arithmetic, as the instruction is not in every x86-64. */
static inline uint32_t s2d_count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (uint32_t)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

#define S2D_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__x86_64__) || defined(_M_X64)
#define S2D_X86_KERNELS
#elif defined(__aarch64__) || defined(_M_ARM64)
#define S2D_NEON_KERNELS
#endif

/* Compiles a function for AVX2, with what it inlines. Call it only if s2d_kernels_are_wide(). */
#if defined(S2D_X86_KERNELS) && defined(__GNUC__)
#define S2D_WIDE __attribute__((target("avx2")))
#else
#define S2D_WIDE
#endif

#endif
