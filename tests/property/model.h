/* A scene worked out by brute force in double precision, from the public headers' words alone. */
#ifndef TESTS_PROPERTY_MODEL_H
#define TESTS_PROPERTY_MODEL_H

#include <scene2d/scene2d.h>

/* Each edit goes to two real scenes. The twin has its optimisations switched off. */
enum { SUBJECT, TWIN, SCENES };
enum { MOST_NODES = 16000, MOST_CAMERAS = 4, PICTURES = 6, TARGET_WIDTH = 160, TARGET_HEIGHT = 120 };

typedef struct point {
    double x, y;
} point;

typedef struct matrix {
    double a, b, c, d, tx, ty;
} matrix;

typedef enum node_type { PLAIN, BATCH, SPRITE, CUSTOM } node_type;

/* A trimmed frame whose quarters have a colour each, by [row from the bottom][column]. */
typedef struct model_picture {
    s2d_frame *frame;
    s2d_vec2 source_size;
    s2d_rect trimmed;
    s2d_color quarters[2][2];
} model_picture;

typedef struct model_node {
    s2d_node handles[SCENES];
    bool alive;
    node_type type;
    int parent, arrival, z;
    s2d_vec2 position, size, anchor, rotation, scale, skew;
    s2d_affine additional;
    bool ignore_anchor, size_is_set, y_sort, visible, flip_x, flip_y;
    uint32_t mask;
    s2d_color color;
    float opacity;
    s2d_blend blend;
    s2d_vec2 parallax, parallax_origin, view_point, repeat;
    int picture;
    s2d_rect box; /* that a custom node stretches its picture over */

    /* From model_resolve(). */
    matrix local, world;
    bool flat, shown;
    uint32_t inherited_mask;
    double tint[4];
    double gain, reach; /* bounds on the world matrix's entries and the terms of its translation, for tolerances */

    /* From model_look(). */
    matrix drawn, to_view;
    point steps[2]; /* between repeats, in view space */
    double slack;   /* how far single precision may misplace it, in view space */
} model_node;

/* Its fit is stretch, and its viewport lies on whole pixels. */
typedef struct model_camera {
    s2d_camera *handles[SCENES];
    s2d_vec2 position, design;
    s2d_rect viewport;
    float zoom, rotation;
    uint32_t mask;
    int order;
    bool enabled;
} model_camera;

typedef struct model {
    model_node nodes[MOST_NODES]; /* the root first; places are never used again */
    int count, arrivals;
    model_camera cameras[MOST_CAMERAS]; /* in order of creation */
    int camera_count;
    model_picture pictures[PICTURES];

    /* From model_resolve(): the living nodes, in two orders. */
    int living;
    int parents_first[MOST_NODES], draw_order[MOST_NODES];
} model;

matrix matrix_multiply(matrix outer, matrix inner);
matrix matrix_invert(matrix m);
point matrix_apply(matrix m, double x, double y);

model_node model_default_node(node_type type, int parent);
bool model_is_within(const model *m, int node, int ancestor);
void model_resolve(model *m);

typedef enum verdict { MUST_BE_CULLED, MAY_BE_LISTED, MUST_BE_LISTED } verdict;

/* A pixel, blended so far. It is not `sure` if an edge passes so near its centre that rounding decides. */
typedef struct model_pixel {
    int x, y;
    double color[3];
    int layers;
    bool sure;
} model_pixel;

/* After model_resolve(). The two calls after it answer for the same camera. */
void model_look(model *m, const model_camera *camera);
verdict model_judge(const model *m, const model_camera *camera, const model_node *node);
void model_paint(const model *m, const model_camera *camera, model_pixel *pixels, int count);

#endif
