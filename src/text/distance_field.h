/* A glyph as a multi-channel signed distance field, which the shader draws sharp at any size. The edges that meet in a
 * corner differ in their channels, so that the median of the three keeps the corner. */
#ifndef S2D_TEXT_DISTANCE_FIELD_H
#define S2D_TEXT_DISTANCE_FIELD_H

#include "text/coverage.h"

/* Texels from the lowest value to the highest, with the edge halfway. shaders/quad.frag has it too. */
enum { S2D_FIELD_RANGE = 4 };

/* A straight piece of a shape's edge with the inside on its left, or of a stroke with round ends. In texels from the
 * glyph's origin. */
typedef struct s2d_field_edge {
    s2d_vec2 from, to;
    float radius;     /* of a stroke */
    uint8_t channels; /* a bit for each. With none, there are no sharp corners near it, and either side may be inside */
} s2d_field_edge;

typedef struct s2d_field_texel s2d_field_texel;

typedef struct s2d_distance_field {
    const s2d_allocator *allocator;
    s2d_coverage grown;
    float spread;
    s2d_field_texel *texels;
} s2d_distance_field;

/* For the shape of `inside`, grown by `spread` texels. That mask need not hold the strokes that will be added. */
bool s2d_field_begin(const s2d_allocator *allocator, const s2d_coverage *inside, float spread,
                     s2d_distance_field *field);
void s2d_field_add_edge(const s2d_distance_field *field, s2d_field_edge edge);
/* Replaces the mask with the field. */
void s2d_field_finish(s2d_distance_field *field, s2d_coverage *coverage);

/* Of a distance in texels, which is positive inside. */
static inline uint8_t s2d_field_value(float distance) {
    return (uint8_t)(s2d_clamp(distance / S2D_FIELD_RANGE + 0.5F, 0, 1) * 255 + 0.5F);
}

static inline float s2d_median(const float values[3]) {
    return s2d_clamp(values[2], s2d_min(values[0], values[1]), s2d_max(values[0], values[1]));
}

#endif
