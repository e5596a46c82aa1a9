/* Pictures as plain numbers, in which a test works out what the renderer should give. Rows run from the bottom. */
#ifndef TESTS_FILTERS_MODEL_H
#define TESTS_FILTERS_MODEL_H

#include "support/picture.h"
#include "support/stage.h"

enum { WIDTH = 96, HEIGHT = 64 };

/* Red, green and blue, from 0 to 1. */
typedef struct shade {
    double at[3];
} shade;

shade shade_of(s2d_color color);
shade shade_mix(shade from, shade to, double share);
s2d_color color_of(shade value);
bool holds(s2d_rect box, double x, double y);
/* The share of a normal distribution about `centre` that lies between `low` and `high`. */
double normal_share(double centre, double deviation, double low, double high);

/* What the pixel whose middle is at (x, y) should show. */
typedef shade (*pixel_fn)(double x, double y, const void *data);

/* Draws WIDTH x HEIGHT on a background, and compares every pixel. So many may be beyond the tolerance. */
#define assert_drawn(scene, background, expected, data, tolerance, outliers)                                           \
    check_drawn(scene, background, expected, data, tolerance, outliers, __FILE__, __LINE__)
void check_drawn(s2d_scene *scene, s2d_color background, pixel_fn expected, const void *data, int tolerance,
                 size_t outliers, const char *file, int line);
/* Draws on black, and checks one pixel. */
#define assert_drawn_at(scene, x, y, color, tolerance) check_drawn_at(scene, x, y, color, tolerance, __FILE__, __LINE__)
void check_drawn_at(s2d_scene *scene, int x, int y, s2d_color color, int tolerance, const char *file, int line);
/* The picture is the one that comes with every optimisation off. */
#define assert_nothing_stale(scene) check_nothing_stale(scene, __FILE__, __LINE__)
void check_nothing_stale(s2d_scene *scene, const char *file, int line);

/* A new renderer draws the same. Once `calm` has ended the scene's effects, it soon releases so many textures. */
void assert_rebuilt_and_released(const stage *s, void (*calm)(const stage *s), long textures);

/* Draws, and counts the calls that began for a reason. */
size_t count_calls(s2d_scene *scene, s2d_draw_reason reason);

/* A stage whose camera shows (0, 0) to (WIDTH, HEIGHT). */
#define small_test(test) cmocka_unit_test_setup_teardown(test, small_setup, stage_teardown)
int small_setup(void **state);

#endif
