#include "hardening/limits/caps.h"

#include <stdio.h>

#ifdef __linux__
#include <sys/resource.h>
#endif

/* These sanitizers reserve terabytes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define SANITIZED
#endif
#endif

void cap_process(size_t bytes) {
    (void)bytes;
#ifdef __linux__
    enum { SECONDS = 120 };
    /* These fail only where a lower cap is in force already. */
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS});
#ifndef SANITIZED
    (void)setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
#endif
}

int capped_setup(void **state) {
    const int result = stage_setup(state);
    if (result == 0)
        ((stage *)*state)->heap.most_bytes = 16 * MIB;
    return result;
}

void check_stopped(bool refused, const char *words, const char *file, int line) {
    _assert_true(refused, "it was refused", file, line);
    check_error_has(words, file, line);
}

void check_past(bool refused, long long limit, const char *file, int line) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%lld", limit);
    check_stopped(refused, digits, file, line);
}
