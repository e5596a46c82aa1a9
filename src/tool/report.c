#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static S2D_PRINTF(2, 0) void print_message(const char *level, const char *format, va_list arguments) {
    char message[8192];
    char escaped[sizeof message];
    (void)vsnprintf(message, sizeof message, format, arguments);
    s2d_escape_text(message, escaped, sizeof escaped);
    (void)fprintf(stderr, "scene2d: %s: %s\n", level, escaped);
}

void print_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", format, arguments);
    va_end(arguments);
}

tool_status fail_file(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    return TOOL_BAD_FILE;
}

tool_status fail_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    (void)fputs("Try 'scene2d --help'.\n", stderr);
    return TOOL_BAD_USAGE;
}

tool_status check_call(bool succeeded) {
    return succeeded ? TOOL_OK : TOOL_BAD_FILE;
}

void print_cell(const char *text) {
    const size_t size = s2d_escape_text(text, NULL, 0) + 1;
    char *escaped = malloc(size);
    if (!escaped) {
        exit((int)fail_file("out of memory"));
    }
    s2d_escape_text(text, escaped, size);
    (void)fputs(escaped, stdout);
    free(escaped);
}

void print_number(double value) {
    printf("\t%.7g", value == 0 ? 0 : value); /* never -0 */
}

void print_numbers(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        print_number(numbers[i]);
    }
}
