#include "frame/filters.h"

/* One filter of a chain. */
typedef struct step {
    s2d_planner *planner;
    const s2d_filtering *filtering;
    const s2d_filter_desc *filter;
    const s2d_picture *source, *result;
} step;

static s2d_shading shading_of(const step *s, s2d_shading_type type, const s2d_picture *input) {
    s2d_shading shading = s2d_start_shading(s->planner, type, S2D_DRAW_FILTER, s->filtering->slot);
    s2d_read_picture(&shading, 0, input, 0, 0);
    return shading;
}

/* The filter's radius on each axis. */
static s2d_wide_point radius_in_pixels(const step *s) {
    const s2d_wide_affine m = s->filtering->to_pixels;
    const double most = 1e6;
    return (s2d_wide_point){fmin(s->filter->radius * hypot(m.a, m.c), most),
                            fmin(s->filter->radius * hypot(m.b, m.d), most)};
}

static void let_go(const step *s, const s2d_picture *picture) {
    if (!s2d_same_surface(picture->surface, s->source->surface)) {
        s2d_release_scratch(s->planner->offscreens, picture->surface);
    }
}

/* Replaces `picture` with what a shading makes of it, texel for texel or shrunk by whole factors. */
static bool rework(const step *s, s2d_shading shading, s2d_picture *picture, int by_x, int by_y) {
    s2d_picture next;
    shading.numbers.mappings[0].scale = (s2d_vec2){(float)by_x, (float)by_y};
    if (!s2d_new_picture(s->planner, (picture->width + by_x - 1) / by_x, (picture->height + by_y - 1) / by_y, &next)) {
        return false;
    }
    next.scale = (s2d_vec2){picture->scale.x / (float)by_x, picture->scale.y / (float)by_y};
    let_go(s, picture);
    *picture = next;
    return s2d_shade_picture(s->planner, &shading, picture);
}

enum { BLUR_PAIRS = S2D_SHADING_VECTORS - 1, WIDEST_DEVIATION = 3 };

/* Along one axis. Each sample beside the middle one lies between two texels, and the linear filter weighs those. */
static s2d_shading gaussian(const step *s, const s2d_picture *picture, double pixels, bool upwards) {
    const double scale = upwards ? picture->scale.y : picture->scale.x;
    /* Shrinking is a box blur, and growing again a tent. */
    const double done = scale < 1 ? (1 - scale * scale) / 12 + 1.0 / 6 : 0;
    const double variance = fmax(pixels * scale * pixels * scale - done, 1e-3);
    double weights[2 * BLUR_PAIRS + 1];
    double sum = -1;
    for (size_t i = 0; i < S2D_COUNT_OF(weights); i++) {
        weights[i] = fmax(exp(-(double)(i * i) / (2 * variance)), 1e-20);
        sum += 2 * weights[i];
    }
    s2d_shading shading = shading_of(s, S2D_SHADE_BLUR, picture);
    s2d_set_vector(&shading, 0, 0, 0, (float)(1 / sum), 0);
    for (size_t pair = 1; pair <= BLUR_PAIRS; pair++) {
        const double both = weights[2 * pair - 1] + weights[2 * pair];
        const float at = (float)((double)(2 * pair - 1) + weights[2 * pair] / both);
        s2d_set_vector(&shading, pair, upwards ? 0 : at, upwards ? at : 0, (float)(both / sum), 0);
    }
    return shading;
}

/* Replaces `picture` with one that may be shrunk, and is blurred from side to side. */
static bool blur_across(const step *s, s2d_picture *picture) {
    const s2d_wide_point radius = radius_in_pixels(s);
    for (;;) {
        const int by_x = radius.x * picture->scale.x > WIDEST_DEVIATION && picture->width > 1 ? 2 : 1;
        const int by_y = radius.y * picture->scale.y > WIDEST_DEVIATION && picture->height > 1 ? 2 : 1;
        if (by_x == 1 && by_y == 1) {
            return rework(s, gaussian(s, picture, radius.x, false), picture, 1, 1);
        }
        if (!rework(s, shading_of(s, S2D_SHADE_COPY, picture), picture, by_x, by_y)) {
            return false;
        }
    }
}

static bool blur_upwards(const step *s, s2d_picture *picture) {
    return rework(s, gaussian(s, picture, radius_in_pixels(s).y, true), picture, 1, 1);
}

static bool blur(const step *s, s2d_picture *picture) {
    return s->filter->radius == 0 || (blur_across(s, picture) && blur_upwards(s, picture));
}

/* The last step of a filter that has made another picture on the way. */
static bool finish(const step *s, const s2d_shading *shading, const s2d_picture *other) {
    let_go(s, other);
    return s2d_shade_picture(s->planner, shading, s->result);
}

static bool apply_blur(const step *s) {
    s2d_picture blurred = *s->source;
    if (!blur_across(s, &blurred)) {
        return false;
    }
    const bool shrunk = blurred.scale.x < 1 || blurred.scale.y < 1;
    if (shrunk && !blur_upwards(s, &blurred)) {
        return false;
    }
    const s2d_shading last =
        shrunk ? shading_of(s, S2D_SHADE_COPY, &blurred) : gaussian(s, &blurred, radius_in_pixels(s).y, true);
    return finish(s, &last, &blurred);
}

static bool apply_bloom(const step *s) {
    s2d_picture bright = *s->source;
    s2d_shading shading = shading_of(s, S2D_SHADE_BRIGHT, s->source);
    s2d_set_vector(&shading, 0, s->filter->threshold, s2d_min(s->filter->amount, 1e6F), 0, 0);
    if (!rework(s, shading, &bright, 1, 1) || !blur(s, &bright)) {
        return false;
    }
    shading.type = S2D_SHADE_BLOOM;
    s2d_read_picture(&shading, 1, &bright, 0, 0);
    return finish(s, &shading, &bright);
}

static bool apply_shadow(const step *s) {
    const s2d_vec2 offset = s->filter->type == S2D_FILTER_TYPE_DROP_SHADOW ? s->filter->offset : (s2d_vec2){0, 0};
    const s2d_wide_point moved = s2d_wide_apply_linear(&s->filtering->to_pixels, (s2d_wide_point){offset.x, offset.y});
    s2d_picture shape = *s->source;
    if (!blur(s, &shape)) {
        return false;
    }
    s2d_shading shading = shading_of(s, S2D_SHADE_SHADOW, s->source);
    s2d_read_picture(&shading, 1, &shape, (float)fmin(fmax(moved.x, -1e6), 1e6), (float)fmin(fmax(moved.y, -1e6), 1e6));
    s2d_set_color(&shading, 0, s->filter->color);
    s2d_set_vector(&shading, 1, s->filter->amount, 0, 0, 0);
    return finish(s, &shading, &shape);
}

static bool apply_matrix(const step *s) {
    const float *m = s->filter->matrix;
    s2d_shading shading = shading_of(s, S2D_SHADE_MATRIX, s->source);
    for (size_t column = 0; column < 5; column++) {
        s2d_set_vector(&shading, column, m[column], m[5 + column], m[10 + column], m[15 + column]);
    }
    s2d_set_vector(&shading, 5, s->filter->amount, 0, 0, 0);
    return s2d_shade_picture(s->planner, &shading, s->result);
}

static bool apply_table(const step *s) {
    const int side = s2d_color_table_side(s->filter->table);
    const int columns = s->filter->table->width / side;
    s2d_shading shading = shading_of(s, S2D_SHADE_TABLE, s->source);
    s2d_read_texture(&shading, 0, s->filter->table);
    s2d_read_picture(&shading, 1, s->source, 0, 0);
    s2d_set_vector(&shading, 0, (float)side, (float)columns, s->filter->amount, 0);
    return s2d_shade_picture(s->planner, &shading, s->result);
}

static bool apply_vignette(const step *s) {
    const s2d_pixel_box view = s->filtering->view;
    s2d_shading shading = shading_of(s, S2D_SHADE_VIGNETTE, s->source);
    s2d_set_color(&shading, 0, s->filter->color);
    s2d_set_vector(&shading, 1, (float)(view.x0 + view.x1) / 2, (float)(view.y0 + view.y1) / 2,
                   (float)(view.x1 - view.x0) / 2, (float)(view.y1 - view.y0) / 2);
    s2d_set_vector(&shading, 2, s2d_min(s->filter->threshold, 0.999F), s->filter->amount, 0, 0);
    return s2d_shade_picture(s->planner, &shading, s->result);
}

static bool apply_pixelation(const step *s) {
    const s2d_wide_point size = radius_in_pixels(s);
    const s2d_wide_point block = {fmax(round(size.x), 1), fmax(round(size.y), 1)};
    const s2d_wide_point origin = {s2d_nearest_pixel(s->filtering->origin.x),
                                   s2d_nearest_pixel(s->filtering->origin.y)};
    /* The corner of the block that the picture's first pixel is in. */
    const s2d_wide_point first = {origin.x - block.x * ceil(origin.x / block.x),
                                  origin.y - block.y * ceil(origin.y / block.y)};
    s2d_picture blocks;
    s2d_shading shading = shading_of(s, S2D_SHADE_AVERAGE, s->source);
    s2d_set_vector(&shading, 0, (float)first.x, (float)first.y, (float)block.x, (float)block.y);
    if (!s2d_new_picture(s->planner, (int)ceil((s->source->width - first.x) / block.x),
                         (int)ceil((s->source->height - first.y) / block.y), &blocks) ||
        !s2d_shade_picture(s->planner, &shading, &blocks)) {
        return false;
    }
    shading.type = S2D_SHADE_BLOCKS;
    s2d_read_picture(&shading, 0, &blocks, 0, 0);
    return finish(s, &shading, &blocks);
}

static bool apply_material(const step *s) {
    const s2d_pixel_box all = {0, 0, s->source->width, s->source->height};
    s2d_patch patch = s2d_patch_over(all);
    patch.slot = s->filtering->slot;
    patch.material = s->filter->material;
    s2d_patch_picture(&patch, all, s->source, 0, 0);
    s2d_break_batch(s->planner, S2D_DRAW_FILTER);
    return s2d_begin_picture(s->planner, s->result, 0, 0, (s2d_color){0, 0, 0, 0}) && s2d_add_patch(s->planner, &patch);
}

/* Into the planner's pass. */
static bool put_background_under(s2d_planner *planner, s2d_color premultiplied) {
    const float scale = UINT16_MAX / s2d_max(premultiplied.a, 1);
    s2d_patch patch = s2d_patch_over(planner->pass.scissor);
    patch.tint = (s2d_tint){(uint16_t)((float)premultiplied.r * scale), (uint16_t)((float)premultiplied.g * scale),
                            (uint16_t)((float)premultiplied.b * scale), (uint16_t)(premultiplied.a * 257)};
    patch.blending.op = S2D_OP_UNDER;
    s2d_break_batch(planner, S2D_DRAW_BACKGROUND);
    return premultiplied.a == 0 || s2d_add_patch(planner, &patch);
}

size_t s2d_shape_filters_end(const s2d_filter_chain *chain) {
    size_t end = 0;
    for (size_t i = 0; i < chain->filters.count; i++) {
        const s2d_filter_desc *filter = &chain->filters.items[i];
        const bool by_shape = filter->type == S2D_FILTER_TYPE_DROP_SHADOW || filter->type == S2D_FILTER_TYPE_GLOW;
        end = by_shape && s2d_filter_is_active(filter) ? i + 1 : end;
    }
    return end;
}

bool s2d_apply_filters(s2d_planner *planner, const s2d_filtering *filtering, s2d_picture source,
                       const s2d_picture *result) {
    static bool (*const appliers[])(const step *) = {
        [S2D_FILTER_TYPE_BLUR] = apply_blur,           [S2D_FILTER_TYPE_BLOOM] = apply_bloom,
        [S2D_FILTER_TYPE_COLOR_MATRIX] = apply_matrix, [S2D_FILTER_TYPE_COLOR_TABLE] = apply_table,
        [S2D_FILTER_TYPE_VIGNETTE] = apply_vignette,   [S2D_FILTER_TYPE_DROP_SHADOW] = apply_shadow,
        [S2D_FILTER_TYPE_GLOW] = apply_shadow,         [S2D_FILTER_TYPE_PIXELATE] = apply_pixelation,
        [S2D_FILTER_TYPE_MATERIAL] = apply_material};
    const size_t end = s2d_active_filters_end(filtering->chain);
    const size_t shapes_end = s2d_shape_filters_end(filtering->chain);
    for (size_t i = 0; i < end; i++) {
        const s2d_filter_desc *filter = &filtering->chain->filters.items[i];
        s2d_picture next = *result;
        if (!s2d_filter_is_active(filter)) {
            continue;
        }
        if ((i + 1 < end && !s2d_new_picture(planner, source.width, source.height, &next)) ||
            !appliers[filter->type](&(step){planner, filtering, filter, &source, &next}) ||
            (i + 1 == shapes_end && !put_background_under(planner, filtering->background))) {
            return false;
        }
        s2d_release_scratch(planner->offscreens, source.surface);
        source = next;
    }
    return true;
}
