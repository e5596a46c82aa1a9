#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static S2D_PRINTF(1, 0) void print_error(const char *format, va_list arguments) {
    (void)fputs("scene2d: error: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

tool_status fail_file(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return TOOL_BAD_FILE;
}

tool_status fail_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    (void)fputs("Try 'scene2d --help'.\n", stderr);
    return TOOL_BAD_USAGE;
}

tool_status check_call(bool succeeded) {
    return succeeded ? TOOL_OK : TOOL_BAD_FILE;
}

void print_cell(const char *text) {
    static const char special[] = "\t\n\r";
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            printf("\\%c", "tnr"[found - special]);
        } else {
            putchar(*text);
        }
    }
}

void print_number(double value) {
    printf("\t%.7g", value == 0 ? 0 : value); /* never -0 */
}
