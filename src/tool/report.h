/* What the command prints, and how it ends. */
#ifndef S2D_TOOL_REPORT_H
#define S2D_TOOL_REPORT_H

#include <scene2d/scene2d.h>

/* The exit status. A function that returns a failure has printed why. */
typedef enum tool_status { TOOL_OK, TOOL_BAD_FILE, TOOL_BAD_USAGE } tool_status;

void print_warning(const char *format, ...) S2D_PRINTF(1, 2);
tool_status fail_file(const char *format, ...) S2D_PRINTF(1, 2);
tool_status fail_usage(const char *format, ...) S2D_PRINTF(1, 2);
/* TOOL_OK if a call of the library succeeded. If not, the library has printed why. */
tool_status check_call(bool succeeded);

/* Prints a name with its control characters escaped, so that it neither breaks a row nor commands the terminal. */
void print_cell(const char *text);
/* Prints a tab and then the number. */
void print_number(double value);
void print_numbers(const float *numbers, size_t count);

#endif
