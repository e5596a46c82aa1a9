#include "support/check.h"

#include <math.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_point(s2d_vec2 actual, double x, double y, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual.x - x) <= tolerance && fabs(actual.y - y) <= tolerance)) {
        print_error("%s is (%.9g, %.9g), not (%.9g, %.9g) within %g\n", what, actual.x, actual.y, x, y, tolerance);
        _fail(file, line);
    }
}

void check_ok(bool succeeded, const char *what, const char *file, int line) {
    if (!succeeded) {
        print_error("%s failed: %s\n", what, s2d_last_error());
        _fail(file, line);
    }
}

void check_error_has(const char *text, const char *file, int line) {
    if (!strstr(s2d_last_error(), text)) {
        print_error("the last error lacks \"%s\": %s\n", text, s2d_last_error());
        _fail(file, line);
    }
}
