#include "base/error.h"

#include "base/hash.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

S2D_THREAD_LOCAL s2d_errors s2d_thread_errors;

const char *s2d_last_error(void) {
    return s2d_thread_errors.last.message;
}

void s2d_clear_error(void) {
    s2d_thread_errors.last.message[0] = '\0';
    s2d_thread_errors.last.missed = 0;
}

void s2d_use_public_names(char *message) {
    static const char suffix[] = "_impl";
    const size_t extra = sizeof suffix - 1;
    for (char *name = strstr(message, "s2d_"); name; name = strstr(name + 1, "s2d_")) {
        char *end = name + strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if ((size_t)(end - name) > extra && strncmp(end - extra, suffix, extra) == 0) {
            memmove(end - extra, end, strlen(end) + 1);
        }
    }
}

/* Leaves out each number that is a word of its own, unless it is in quotes, where it is part of a name. */
static uint64_t hash_without_numbers(const char *text) {
    uint64_t hash = 0;
    bool quoted = false;
    while (*text) {
        const size_t length = strcspn(text + 1, " ,:()\"") + 1; /* a word, with the mark before it */
        quoted ^= *text == '"';
        if (quoted || strspn(text + 1, "0123456789+-.e#") + 1 < length) {
            hash = hash * 31 + s2d_hash_bytes(text, length);
        }
        text += length;
    }
    return hash;
}

bool s2d_fail(const char *where, const char *format, ...) {
    enum { LONGEST_WHERE = 400 }; /* a long path must leave room for the cause */
    const size_t length = strlen(where);
    const size_t skipped = length > LONGEST_WHERE ? length - LONGEST_WHERE : 0;

    s2d_error error = {.news = S2D_NEW_ERROR};
    const int start = snprintf(error.message, sizeof error.message, "%s%s: ", skipped ? "..." : "", where + skipped);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message + start, sizeof error.message - (size_t)start, format, arguments);
    va_end(arguments);
    error.key = s2d_hash_bytes(where, length) + hash_without_numbers(error.message + start - 1);
    s2d_use_public_names(error.message);
    s2d_thread_errors.last = error;
    s2d_escape_text(error.message, s2d_thread_errors.last.message, sizeof error.message);
    return false;
}

bool s2d_fail_within(const char *where) {
    s2d_error inner = s2d_thread_errors.last;
    s2d_fail(where, "%s", inner.message);
    memcpy(inner.message, s2d_thread_errors.last.message, sizeof inner.message);
    inner.key = inner.key * 31 + s2d_hash_bytes(where, strlen(where));
    s2d_thread_errors.last = inner;
    return false;
}

bool s2d_fail_null(const char *call, const char *what) {
    const bool has_failed =
        s2d_thread_errors.last.news == S2D_NEW_ERROR; /* in this very call, which passed the result on */
    if (s2d_thread_errors.last.message[0] == '\0') {
        s2d_fail(call, "the %s is null", what);
    }
    s2d_thread_errors.last.news = has_failed ? S2D_NEW_ERROR : S2D_NULL_ARGUMENT;
    s2d_thread_errors.last.null_argument = what;
    return false;
}

bool s2d_fail_not_finite(const char *call) {
    return s2d_fail(call, "a value is NaN or infinite");
}

bool s2d_mark_miss(void) {
    s2d_thread_errors.last.is_miss = true;
    return false;
}

s2d_error s2d_error_save(void) {
    return s2d_thread_errors.last;
}

void s2d_error_restore(const s2d_error *saved) {
    s2d_thread_errors.last = *saved;
}

bool s2d_error_changed(const s2d_error *saved) {
    return strcmp(s2d_thread_errors.last.message, saved->message) != 0;
}
