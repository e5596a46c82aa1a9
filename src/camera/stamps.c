#include "camera/stamps.h"

#include <string.h>

/* A change in a mesh's length has the camera's whole draw list built again. So the length moves in steps, and quads
 * with no area fill the rest. */
static uint32_t padded_length(uint32_t count, uint32_t before) {
    const uint32_t slack = 8 + count / 16;
    return count < before && before - count <= 2 * slack ? before : count + slack;
}

static bool take_quads(s2d_geometry *geometry, s2d_texture *texture, uint32_t length) {
    if (!s2d_geometry_make_room(geometry, texture, length, "drawing particles")) {
        return false;
    }
    const s2d_batch_key key = s2d_make_key(texture->placement.page->index, geometry->blend);
    s2d_batch_key *keys = geometry->scene->pool.keys + geometry->mesh->block.first;
    s2d_batch_key differences = 0;
    for (uint32_t i = 0; i < length; i++) {
        differences |= keys[i] ^ key;
    }
    for (uint32_t i = 0; differences && i < length; i++) {
        keys[i] = key;
    }
    geometry->rekeyed |= differences != 0;
    geometry->mesh->count = length;
    return true;
}

bool s2d_begin_stamps(s2d_geometry *geometry, s2d_frame *frame, s2d_box picture, s2d_affine transform, uint32_t count,
                      s2d_stamper *stamper) {
    const uint32_t length = padded_length(count, geometry->count_before);
    if (!take_quads(geometry, frame->texture, length)) {
        return false;
    }
    const s2d_pool *pool = &geometry->scene->pool;
    const uint32_t first = geometry->mesh->block.first;
    const s2d_tint tint = geometry->tint;
    const float opacity = (float)tint.a / UINT16_MAX;
    const float light = opacity / (255.0F * UINT16_MAX);
    *stamper = (s2d_stamper){.corners = pool->corners + first,
                             .corners_end = pool->corners + first + length,
                             .paints = pool->paints + first,
                             .wide = s2d_kernels_are_wide(geometry->scene->kernels),
                             .transform = transform,
                             .tint = {(float)tint.r * light, (float)tint.g * light, (float)tint.b * light,
                                      geometry->blend == S2D_BLEND_ADDITIVE ? 0 : opacity}};

    const s2d_affine *m = &transform;
    const s2d_corners upright = s2d_box_corners(&(s2d_affine){m->a, m->b, m->c, m->d, 0, 0}, picture);
    const s2d_corners on_its_side = s2d_box_corners(&(s2d_affine){-m->c, -m->d, m->a, m->b, 0, 0}, picture);
    s2d_paint paint = {0};
    s2d_paint_frame(&paint, frame);
    memcpy(stamper->by_cosine, &upright, sizeof upright);
    memcpy(stamper->by_sine, &on_its_side, sizeof on_its_side);
    memcpy(stamper->paint, &paint, sizeof paint);
    return true;
}

static S2D_INLINE uint32_t word_of(s2d_color color) {
    uint32_t word = 0;
    memcpy(&word, &color, sizeof word);
    return word;
}

/* `unit` has a 1 in the channel that is meant. */
static S2D_INLINE uint32_t channel(float value, s2d_color unit) {
    return (uint32_t)(int32_t)(value + 0.501F) * word_of(unit);
}

static S2D_INLINE void add_stamps(s2d_stamper *shared, const s2d_stamps *restrict stamps) {
    enum { VERTEX_WORDS = S2D_PAINT_WORDS / 4, COLOR_WORD = offsetof(s2d_vertex_paint, color) / sizeof(uint32_t) };
    s2d_stamper stamper = *shared; /* a copy, which no store to the pool can touch */
    s2d_vec2 centres[S2D_LANES];
    uint32_t colors[S2D_LANES];
    for (int i = 0; i < S2D_LANES; i++) {
        const float alpha = stamps->color[3][i];
        centres[i] = s2d_transform_point(&stamper.transform, stamps->x[i], stamps->y[i]);
        colors[i] = channel(stamps->color[0][i] * stamper.tint[0] * alpha, (s2d_color){1, 0, 0, 0}) |
                    channel(stamps->color[1][i] * stamper.tint[1] * alpha, (s2d_color){0, 1, 0, 0}) |
                    channel(stamps->color[2][i] * stamper.tint[2] * alpha, (s2d_color){0, 0, 1, 0}) |
                    channel(stamper.tint[3] * alpha, (s2d_color){0, 0, 0, 1});
    }
    uint32_t color_mask[S2D_PAINT_WORDS];
    for (int k = 0; k < S2D_PAINT_WORDS; k++) {
        color_mask[k] = k % VERTEX_WORDS == COLOR_WORD ? UINT32_MAX : 0;
    }

    /* Each is written, and one that is not shown is written over: the padding leaves room, and no branch is missed. */
    for (int i = 0; i < S2D_LANES; i++) {
        const s2d_corners centre = {{centres[i], centres[i], centres[i], centres[i]}};
        float corners[S2D_CORNER_FLOATS];
        uint32_t paint[S2D_PAINT_WORDS];
        memcpy(corners, &centre, sizeof corners);
        S2D_KEEP_LOOP
        for (int k = 0; k < S2D_CORNER_FLOATS; k++) {
            corners[k] += stamper.by_cosine[k] * stamps->cosine[i] + stamper.by_sine[k] * stamps->sine[i];
        }
        S2D_KEEP_LOOP
        for (int k = 0; k < S2D_PAINT_WORDS; k++) {
            paint[k] = stamper.paint[k] | (colors[i] & color_mask[k]);
        }
        memcpy(stamper.corners, corners, sizeof corners);
        memcpy(stamper.paints, paint, sizeof paint);
        stamper.corners += stamps->shown[i];
        stamper.paints += stamps->shown[i];
    }
    shared->corners = stamper.corners;
    shared->paints = stamper.paints;
}

S2D_WIDE static void add_stamps_wide(s2d_stamper *stamper, const s2d_stamps *stamps) {
    add_stamps(stamper, stamps);
}

void s2d_add_stamps(s2d_stamper *stamper, const s2d_stamps *stamps) {
    if (stamper->wide) {
        add_stamps_wide(stamper, stamps);
    } else {
        add_stamps(stamper, stamps);
    }
}

void s2d_end_stamps(s2d_stamper *stamper) {
    /* At a corner of the last stamp, so that the box around the quads does not grow. */
    const s2d_vec2 point = stamper->corners[-1].at[0];
    for (; stamper->corners < stamper->corners_end; stamper->corners++) {
        *stamper->corners = (s2d_corners){{point, point, point, point}};
    }
}
