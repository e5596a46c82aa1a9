/* stb_truetype, private to the file that includes this. It does not check all of its allocations, so a failed one
 * jumps out of it, and what it had allocated is freed from a list. */
#ifndef S2D_TEXT_TRUETYPE_LIBRARY_H
#define S2D_TEXT_TRUETYPE_LIBRARY_H

#include "base/list.h"
#include "base/memory.h"

#include <setjmp.h>

/* stb's `userdata`. */
typedef struct s2d_truetype_memory {
    const s2d_allocator *allocator;
    s2d_list blocks;
    jmp_buf out_of_memory;
} s2d_truetype_memory;

static inline void *s2d_truetype_allocate(s2d_truetype_memory *memory, size_t size) {
    s2d_link *block = s2d_reallocate(memory->allocator, NULL, sizeof *block + size, 1);
    if (!block) {
        longjmp(memory->out_of_memory, 1);
    }
    s2d_list_push(&memory->blocks, block);
    return block + 1;
}

static inline void s2d_truetype_free(s2d_truetype_memory *memory, void *bytes) {
    if (bytes) {
        s2d_link *block = (s2d_link *)bytes - 1;
        s2d_list_remove(block);
        s2d_free(memory->allocator, block);
    }
}

static inline void s2d_truetype_free_all(s2d_truetype_memory *memory) {
    for (s2d_link *block = s2d_list_pop(&memory->blocks); block; block = s2d_list_pop(&memory->blocks)) {
        s2d_free(memory->allocator, block);
    }
}

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) ((void)0)
#define STBTT_malloc(size, memory) s2d_truetype_allocate(memory, size)
#define STBTT_free(bytes, memory) s2d_truetype_free(memory, bytes)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#ifdef __clang_analyzer__
#undef STB_TRUETYPE_IMPLEMENTATION /* its insides are not ours to mend */
#undef STBTT_STATIC
#endif
#include <stb_truetype.h>

#endif
