/* Running an example, and looking at what it left. */
#ifndef TESTS_EXAMPLES_PROGRAM_H
#define TESTS_EXAMPLES_PROGRAM_H

#include "support/check.h"

typedef struct Outcome {
    char output[4096]; /* Standard output and standard error together. */
} Outcome;

/* Fails the test, showing the output, unless the program exits with `status`. */
Outcome program_run(const char *name, const char *arguments, int status);
void program_check_said(const Outcome *outcome, const char *text);
/* The number that follows `label` in the output. */
double program_read_number(const Outcome *outcome, const char *label);
/* Loads a screenshot, deletes its file, and checks that it has at least so many colours. */
s2d_image *program_take_screenshot(const char *path, size_t colors);

#endif
