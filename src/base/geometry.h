/* Small values and their arithmetic, inline because they run for each node. */
#ifndef S2D_BASE_GEOMETRY_H
#define S2D_BASE_GEOMETRY_H

#include <scene2d/types.h>

#include <math.h>
#include <string.h>

#define S2D_IDENTITY ((s2d_affine){1, 0, 0, 1, 0, 0})
#define S2D_RADIANS_PER_DEGREE 0.017453292519943295

/* x - x is NaN for a NaN or an infinity, and 0 otherwise, so one comparison checks any number of values. */
static inline bool s2d_finite2(float x, float y) {
    return (x - x) + (y - y) == 0; /* NOLINT(misc-redundant-expression) */
}

static inline bool s2d_finite_rect(s2d_rect rect) {
    return s2d_finite2(rect.x, rect.y) && s2d_finite2(rect.w, rect.h);
}

static inline bool s2d_finite_affine(const s2d_affine *m) {
    return s2d_finite2(m->a, m->b) && s2d_finite2(m->c, m->d) && s2d_finite2(m->tx, m->ty);
}

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float s2d_min(float a, float b) {
    return a < b ? a : b;
}

static inline float s2d_max(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float s2d_clamp(float value, float low, float high) {
    return s2d_min(s2d_max(value, low), high);
}

static inline bool s2d_is_right_angle(float degrees) {
    return fabsf(fmodf(degrees, 180)) == 90;
}

static inline s2d_vec2 s2d_transform_point(const s2d_affine *m, float x, float y) {
    return (s2d_vec2){m->a * x + m->c * y + m->tx, m->b * x + m->d * y + m->ty};
}

/* An upright rectangle by its corners. */
typedef struct s2d_box {
    float x0, y0, x1, y1;
} s2d_box;

/* Overlaps nothing, and is where a union starts. */
#define S2D_EMPTY_BOX ((s2d_box){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define S2D_ENDLESS_BOX ((s2d_box){-INFINITY, -INFINITY, INFINITY, INFINITY})

static inline s2d_box s2d_box_of_rect(s2d_rect rect) {
    const float x1 = rect.x + rect.w;
    const float y1 = rect.y + rect.h;
    return (s2d_box){s2d_min(rect.x, x1), s2d_min(rect.y, y1), s2d_max(rect.x, x1), s2d_max(rect.y, y1)};
}

/* A point or a line is not empty. */
static inline bool s2d_box_is_empty(s2d_box box) {
    return !(box.x0 <= box.x1 && box.y0 <= box.y1);
}

/* An empty box gives all zeros. */
static inline s2d_rect s2d_rect_of_box(s2d_box box) {
    return s2d_box_is_empty(box) ? (s2d_rect){0, 0, 0, 0}
                                 : (s2d_rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

static inline s2d_box s2d_box_union(s2d_box a, s2d_box b) {
    return (s2d_box){s2d_min(a.x0, b.x0), s2d_min(a.y0, b.y0), s2d_max(a.x1, b.x1), s2d_max(a.y1, b.y1)};
}

static inline s2d_box s2d_box_intersection(s2d_box a, s2d_box b) {
    return (s2d_box){s2d_max(a.x0, b.x0), s2d_max(a.y0, b.y0), s2d_min(a.x1, b.x1), s2d_min(a.y1, b.y1)};
}

static inline s2d_box s2d_box_with_point(s2d_box box, s2d_vec2 point) {
    return s2d_box_union(box, (s2d_box){point.x, point.y, point.x, point.y});
}

/* Boxes that only touch do not overlap. */
static inline bool s2d_box_overlaps(s2d_box a, s2d_box b) {
    return (a.x0 < b.x1) & (b.x0 < a.x1) & (a.y0 < b.y1) & (b.y0 < a.y1);
}

static inline bool s2d_box_equal(s2d_box a, s2d_box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool s2d_box_contains(s2d_box outer, s2d_box inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && inner.x1 <= outer.x1 && inner.y1 <= outer.y1;
}

static inline s2d_box s2d_box_grown(s2d_box box, float by) {
    return (s2d_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}

/* Of a quad: bottom-left, bottom-right, top-left and top-right. */
typedef struct s2d_corners {
    s2d_vec2 at[4];
} s2d_corners;

static inline s2d_box s2d_corners_box(const s2d_corners *quad) {
    const s2d_vec2 *at = quad->at;
    return (s2d_box){s2d_min(s2d_min(at[0].x, at[1].x), s2d_min(at[2].x, at[3].x)),
                     s2d_min(s2d_min(at[0].y, at[1].y), s2d_min(at[2].y, at[3].y)),
                     s2d_max(s2d_max(at[0].x, at[1].x), s2d_max(at[2].x, at[3].x)),
                     s2d_max(s2d_max(at[0].y, at[1].y), s2d_max(at[2].y, at[3].y))};
}

static inline s2d_corners s2d_box_corners(const s2d_affine *transform, s2d_box box) {
    return (s2d_corners){
        {s2d_transform_point(transform, box.x0, box.y0), s2d_transform_point(transform, box.x1, box.y0),
         s2d_transform_point(transform, box.x0, box.y1), s2d_transform_point(transform, box.x1, box.y1)}};
}

/* Setters check and compare floats by their bits, which takes fewer branches. */
static inline uint32_t s2d_float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t s2d_pair_bits(const s2d_vec2 *pair) {
    uint64_t bits = 0;
    memcpy(&bits, pair, sizeof bits);
    return bits;
}

/* Adding 1 to an exponent of all ones carries into the sign. */
static inline bool s2d_pair_bits_are_finite(uint64_t bits) {
    return (((bits & 0x7F8000007F800000U) + 0x0080000000800000U) & 0x8000000080000000U) == 0;
}

#endif
