#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static S2D_THREAD_LOCAL s2d_error last_error;

const char *s2d_last_error(void) {
    return last_error.message;
}

void s2d_clear_error(void) {
    last_error.message[0] = '\0';
}

bool s2d_fail(const char *where, const char *format, ...) {
    enum { LONGEST_WHERE = 400 }; /* a long path must leave room for the cause */
    const size_t length = strlen(where);
    const size_t skipped = length > LONGEST_WHERE ? length - LONGEST_WHERE : 0;

    s2d_error error = {0};
    const int start = snprintf(error.message, sizeof error.message, "%s%s: ", skipped ? "..." : "", where + skipped);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message + start, sizeof error.message - (size_t)start, format, arguments);
    va_end(arguments);
    last_error = error;
    return false;
}

bool s2d_fail_within(const char *where) {
    return s2d_fail(where, "%s", last_error.message);
}

bool s2d_fail_null(const char *call, const char *what) {
    if (last_error.message[0] == '\0') {
        s2d_fail(call, "the %s is null", what);
    }
    return false;
}

bool s2d_fail_not_finite(const char *call) {
    return s2d_fail(call, "a value is NaN or infinite");
}

s2d_error s2d_error_save(void) {
    return last_error;
}

void s2d_error_restore(const s2d_error *saved) {
    last_error = *saved;
}

bool s2d_error_changed(const s2d_error *saved) {
    return strcmp(last_error.message, saved->message) != 0;
}
