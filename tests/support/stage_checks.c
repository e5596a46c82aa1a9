/* The assertions of stage.h that need no scene. */
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

void check_rect(s2d_rect actual, s2d_rect expected, double tolerance, const char *what, const char *file, int line) {
    check_point((s2d_vec2){actual.x, actual.y}, expected.x, expected.y, tolerance, what, file, line);
    check_point((s2d_vec2){actual.w, actual.h}, expected.w, expected.h, tolerance, what, file, line);
}

void check_affine(s2d_affine actual, s2d_affine expected, double tolerance, const char *what, const char *file,
                  int line) {
    check_point((s2d_vec2){actual.a, actual.b}, expected.a, expected.b, tolerance, what, file, line);
    check_point((s2d_vec2){actual.c, actual.d}, expected.c, expected.d, tolerance, what, file, line);
    check_point((s2d_vec2){actual.tx, actual.ty}, expected.tx, expected.ty, tolerance, what, file, line);
}

void plant_error(void) {
    s2d_image_create(NULL, -12345, 1);
}

bool planted_error_remains(void) {
    return strstr(s2d_last_error(), "-12345") != NULL;
}

void check_refused(bool refused, const char *what, const char *file, int line) {
    const char *start = strstr(what, "s2d_");
    char name[80];
    assert_non_null(start);
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "("), start);
    if (!refused || planted_error_remains()) {
        print_error("%s %s\n", what, refused ? "set no error" : "was not refused");
        _fail(file, line);
    }
    check_error_has(name, file, line);
}
