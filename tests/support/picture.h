/* Drawing scenes into images, and checking the images. Pixels are addressed as the world is: from the bottom-left. */
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include "support/check.h"
#include "support/textures.h"

/* For cmocka_run_group_tests(). They open and close a hidden window, on OpenGL ES if SCENE2D_TEST_GLES is 1. */
int picture_setup(void **state);
int picture_teardown(void **state);
bool picture_uses_gles(void);
s2d_window *picture_window(void);
s2d_renderer *picture_renderer(void);
/* The driver rounds corners to this fraction of a pixel: a 256th in Mesa, and a 16th in SwiftShader. So one edge, drawn
 * by two different quads, may be a step apart, and a smoothed one then differs by that share of its contrast. */
float picture_grid_step(void);

/* At the pixel ratio that the scene has. Free the result with s2d_image_destroy(). */
s2d_image *picture_draw(s2d_scene *scene, int width, int height, s2d_color background);
/* Draws, and returns only what it cost. */
s2d_renderer_stats picture_cost(s2d_scene *scene, int width, int height);

/* The rest needs no window. A tolerance is the most that one channel may differ by. */
s2d_color picture_pixel(const s2d_image *image, int x, int y);
bool picture_colors_match(s2d_color a, s2d_color b, int tolerance);
size_t picture_count_color(const s2d_image *image, s2d_color color, int tolerance);
/* The rectangle around the pixels of a colour, or zeros. */
s2d_rect picture_find_color(const s2d_image *image, s2d_color color, int tolerance);
size_t picture_count_differences(const s2d_image *a, const s2d_image *b, int tolerance);

/* On failure these write FILE-LINE-actual.png into the working folder, and -expected and -diff where there are such. */
#define assert_pixel(image, x, y, color, tolerance) check_pixel(image, x, y, color, tolerance, __FILE__, __LINE__)
#define assert_filled(image, color, tolerance) check_filled(image, color, tolerance, __FILE__, __LINE__)
#define assert_same_picture(actual, expected, tolerance)                                                               \
    check_picture(actual, expected, tolerance, 0, __FILE__, __LINE__)
/* Allows `outliers` pixels beyond the tolerance, for edges that two ways of rounding put on different sides. */
#define assert_similar_picture(actual, expected, tolerance, outliers)                                                  \
    check_picture(actual, expected, tolerance, outliers, __FILE__, __LINE__)

void check_pixel(const s2d_image *image, int x, int y, s2d_color color, int tolerance, const char *file, int line);
void check_filled(const s2d_image *image, s2d_color color, int tolerance, const char *file, int line);
void check_picture(const s2d_image *actual, const s2d_image *expected, int tolerance, size_t outliers, const char *file,
                   int line);

#endif
