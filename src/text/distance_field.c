#include "text/distance_field.h"

#include "base/memory.h"

#include <string.h>

#define FAR 1e6F

struct s2d_field_texel {
    float nearest;  /* the distance to any edge, which is negative inside a stroke */
    float ranks[3]; /* of each channel's nearest edge */
    float sides[3]; /* the signed distance from the line through that edge */
};

bool s2d_field_begin(const s2d_allocator *allocator, const s2d_coverage *inside, float spread,
                     s2d_distance_field *field) {
    const int margin = (int)ceilf(spread) + 1;
    s2d_coverage grown = {.width = inside->width + 2 * margin,
                          .height = inside->height + 2 * margin,
                          .left = inside->left - (float)margin,
                          .top = inside->top + (float)margin,
                          .scale = inside->scale};
    const size_t count = (size_t)grown.width * (size_t)grown.height;
    grown.alpha = s2d_allocate(allocator, count, 1);
    s2d_field_texel *texels = grown.alpha && s2d_coverage_add_rgb(allocator, &grown)
                                  ? s2d_reallocate(allocator, NULL, count, sizeof *texels)
                                  : NULL;
    if (!texels) {
        s2d_coverage_free(allocator, &grown);
        return false;
    }
    for (ptrdiff_t y = 0; y < inside->height; y++) {
        memcpy(grown.alpha + (y + margin) * grown.width + margin, inside->alpha + y * inside->width,
               (size_t)inside->width);
    }
    for (size_t i = 0; i < count; i++) {
        texels[i] = (s2d_field_texel){.nearest = FAR, .ranks = {FAR, FAR, FAR}};
    }
    *field = (s2d_distance_field){allocator, grown, spread, texels};
    return true;
}

void s2d_field_add_edge(const s2d_distance_field *field, s2d_field_edge edge) {
    const s2d_coverage *grown = &field->grown;
    const float reach = edge.radius + field->spread + S2D_FIELD_RANGE / 2.F + 0.5F;
    const s2d_box box = s2d_box_grown(s2d_box_with_point(s2d_box_with_point(S2D_EMPTY_BOX, edge.from), edge.to), reach);
    const float width = (float)grown->width, height = (float)grown->height;
    const int first_column = (int)s2d_clamp(box.x0 - grown->left, 0, width);
    const int end_column = (int)s2d_clamp(box.x1 - grown->left + 1, 0, width);
    const int end_row = (int)s2d_clamp(grown->top - box.y0 + 1, 0, height);
    const s2d_vec2 span = {edge.to.x - edge.from.x, edge.to.y - edge.from.y};
    const float length = sqrtf(span.x * span.x + span.y * span.y);
    const s2d_vec2 direction = length > 0 ? (s2d_vec2){span.x / length, span.y / length} : (s2d_vec2){1, 0};
    const unsigned channels = field->spread > 0 ? 0 : edge.channels; /* a grown shape's corners are round */
    for (int row = (int)s2d_clamp(grown->top - box.y1, 0, height); row < end_row; row++) {
        const float y = grown->top - (float)row - 0.5F - edge.from.y;
        for (int column = first_column; column < end_column; column++) {
            s2d_field_texel *texel = &field->texels[(ptrdiff_t)row * grown->width + column];
            const float x = grown->left + (float)column + 0.5F - edge.from.x;
            const float side = direction.x * y - direction.y * x, along = direction.x * x + direction.y * y;
            const float past_end = along - s2d_clamp(along, 0, length);
            const float distance = sqrtf(side * side + past_end * past_end) - edge.radius;
            /* Of two edges that share their nearest point, the one that faces the texel knows its side. */
            const float rank = distance - fabsf(side) / 256;
            texel->nearest = s2d_min(texel->nearest, distance);
            for (int i = 0; channels && i < 3; i++) {
                if (channels >> i & 1 && rank < texel->ranks[i]) {
                    texel->ranks[i] = rank;
                    texel->sides[i] = side;
                }
            }
        }
    }
}

/* Channels differ only where an edge may pass between a texel and its neighbours, and the mask bears them out.
 * Elsewhere they could cross as they are interpolated, and leave specks. */
static void find_distances(const s2d_field_texel *texel, uint8_t alpha, float spread, float distances[3]) {
    const float sign = alpha >= 128 ? 1 : -1;
    const bool is_near = texel->nearest < 1.5F && s2d_min(texel->ranks[0], texel->ranks[1]) < FAR;
    for (int i = 0; i < 3; i++) {
        distances[i] = texel->ranks[i] < FAR ? texel->sides[i] : sign * FAR;
    }
    const float median = s2d_median(distances);
    if (!is_near || (alpha == UINT8_MAX && median < -0.1F) || (alpha == 0 && median > 0)) {
        distances[0] = distances[1] = distances[2] = sign * texel->nearest + spread;
    }
}

void s2d_field_finish(s2d_distance_field *field, s2d_coverage *coverage) {
    const s2d_coverage grown = field->grown;
    for (size_t i = 0; i < (size_t)grown.width * (size_t)grown.height; i++) {
        float distances[3];
        find_distances(&field->texels[i], grown.alpha[i], field->spread, distances);
        for (size_t channel = 0; channel < 3; channel++) {
            grown.rgb[i * 3 + channel] = s2d_field_value(distances[channel]);
        }
        grown.alpha[i] = (uint8_t)(s2d_clamp(s2d_median(distances) + 0.5F, 0, 1) * 255); /* for picking */
    }
    s2d_free(field->allocator, field->texels);
    s2d_coverage_free(field->allocator, coverage);
    *coverage = grown;
}
