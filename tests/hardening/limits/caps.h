/* Caps under which input past a limit must be refused. They catch a runaway, and are no test of speed. */
#ifndef TESTS_HARDENING_LIMITS_CAPS_H
#define TESTS_HARDENING_LIMITS_CAPS_H

#include "support/stage.h"

#define MIB ((size_t)1 << 20)

/* On processor time, and on all memory, since the dependencies do not use the allocator hook. */
void cap_process(size_t bytes);

/* A stage whose allocator gives 16 MiB. */
#define capped_test(test) cmocka_unit_test_setup_teardown(test, capped_setup, stage_teardown)
int capped_setup(void **state);

/* The call fails, with an error that has a limit's digits, or some words, in it. */
#define assert_past(call, limit) (s2d_clear_error(), check_past(!(call), limit, __FILE__, __LINE__))
#define assert_stopped(call, words) (s2d_clear_error(), check_stopped(!(call), words, __FILE__, __LINE__))
void check_past(bool refused, long long limit, const char *file, int line);
void check_stopped(bool refused, const char *words, const char *file, int line);

#endif
