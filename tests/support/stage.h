/* A fixture: an 800 x 600 scene on watched hooks, which must leak nothing. And assertions about scenes. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "support/check.h"
#include "support/hooks.h"
#include "support/textures.h"

typedef struct stage {
    counted_heap heap;
    caught_log log;
    memory_files files; /* holds tiny_png as "tiny.png" */
    s2d_assets *assets;
    s2d_scene *scene; /* a test that destroys this or the store sets it to NULL */
    s2d_node root;
    s2d_camera *camera;
    s2d_texture *white; /* 8 x 8 */
} stage;

/* The test finds the stage in *state. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_setup, stage_teardown)
int stage_setup(void **state);
int stage_teardown(void **state);

/* A sprite of one colour with its centre at (x, y). The colour is its texture's, so children are not tinted. */
s2d_node add_box(s2d_node parent, float x, float y, float width, float height, s2d_color color);
s2d_node add_sprite(s2d_node parent, s2d_texture *texture, float x, float y);
s2d_node add_node(s2d_node parent, float x, float y);
size_t count_visible(s2d_camera *camera);

#define assert_same_node(actual, expected) assert_true(s2d_node_equal(actual, expected))
#define assert_null_node(actual) assert_true(s2d_node_equal(actual, (s2d_node){0}))
#define assert_rect(actual, x, y, w, h, tolerance)                                                                     \
    check_rect(actual, (s2d_rect){x, y, w, h}, tolerance, #actual, __FILE__, __LINE__)
#define assert_affine(actual, expected, tolerance)                                                                     \
    check_affine(actual, expected, tolerance, #actual, __FILE__, __LINE__)
/* The camera lists just these nodes, in this order. */
#define assert_visible(camera, ...)                                                                                    \
    check_visible(camera, (const s2d_node[]){__VA_ARGS__}, sizeof((s2d_node[]){__VA_ARGS__}) / sizeof(s2d_node),       \
                  __FILE__, __LINE__)
/* The expression is zero, and leaves an error that names the first s2d_ function in it. */
#define assert_refused(call) (plant_error(), check_refused(!(call), #call, __FILE__, __LINE__))

/* Makes a call fail, so that the last error is a known one. */
void plant_error(void);
bool planted_error_remains(void);

void check_rect(s2d_rect actual, s2d_rect expected, double tolerance, const char *what, const char *file, int line);
void check_affine(s2d_affine actual, s2d_affine expected, double tolerance, const char *what, const char *file,
                  int line);
void check_visible(s2d_camera *camera, const s2d_node *expected, size_t count, const char *file, int line);
void check_refused(bool refused, const char *what, const char *file, int line);

#endif
