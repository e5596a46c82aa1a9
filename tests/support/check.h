/* cmocka, and assertions for this library's values. Every test includes this. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <scene2d/scene2d.h>

/* Unlike cmocka's own, it fails on NaN and has no relative slack. */
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_point(actual, x, y, tolerance) check_point(actual, x, y, tolerance, #actual, __FILE__, __LINE__)
/* Prints the last error if a call failed. */
#define assert_ok(call) check_ok(!!(call), #call, __FILE__, __LINE__)
#define assert_error_has(text) check_error_has(text, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);
void check_point(s2d_vec2 actual, double x, double y, double tolerance, const char *what, const char *file, int line);
void check_ok(bool succeeded, const char *what, const char *file, int line);
void check_error_has(const char *text, const char *file, int line);

#endif
