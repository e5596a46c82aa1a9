#include "picking/probe.h"

#include "picking/texel_alpha.h"
#include "scene/effects.h"
#include "scene/style.h"

typedef struct quad_span {
    const s2d_corners *corners;
    uint32_t count;
} quad_span;

static quad_span quads_of(const s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    if (!mesh) {
        return (quad_span){&scene->nodes.quads[slot], S2D_IS(&scene->nodes, framed, slot)};
    }
    return (quad_span){mesh->count ? scene->pool.corners + mesh->block.first : NULL, mesh->count};
}

/* A clipped or grouped space. Past the outermost, the depth is 0. */
typedef struct layer {
    uint32_t space, depth;
} layer;

static layer innermost_layer(s2d_camera *camera, uint32_t slot) {
    const s2d_drawn_space *drawn = s2d_drawn_space_of(camera, camera->scene->nodes.spaces[slot]);
    return (layer){drawn->layer, drawn->layer_depth};
}

static layer layer_around(s2d_camera *camera, layer inner) {
    return (layer){s2d_drawn_space_of(camera, inner.space)->outer_layer, inner.depth - 1};
}

static const s2d_effects *effects_of(const s2d_scene *scene, layer which) {
    return &s2d_extras_of(scene, scene->spaces.items[which.space].slot)->effects;
}

bool s2d_is_faded_out(s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    double alpha = scene->nodes.looks[slot].tint.a / (double)UINT16_MAX;
    for (layer around = innermost_layer(camera, slot); around.depth > 0; around = layer_around(camera, around)) {
        if (effects_of(scene, around)->grouped) {
            alpha *= s2d_tint_of(scene, scene->spaces.items[around.space].slot).a / (double)UINT16_MAX;
        }
    }
    return alpha < S2D_FAINTEST;
}

static s2d_wide_box speck_at(s2d_wide_point pixel) {
    const double reach = 1e-6;
    return (s2d_wide_box){pixel.x - reach, pixel.y - reach, pixel.x + reach, pixel.y + reach};
}

static bool box_holds(s2d_wide_box box, s2d_wide_point point) {
    return box.x0 <= point.x && point.x <= box.x1 && box.y0 <= point.y && point.y <= box.y1;
}

static bool rectangle_covers(const s2d_camera *camera, uint32_t space, s2d_box box, s2d_wide_point pixel) {
    s2d_lens lens;
    if (!s2d_lens_on(camera, space, speck_at(pixel), &lens)) {
        return false;
    }
    for (s2d_copy_walk walk = s2d_walk_copies(&lens, box); s2d_next_copy(&walk);) {
        if (box_holds(s2d_widen_box(box), s2d_point_in_copy(&walk, pixel))) {
            return true;
        }
    }
    return false;
}

/* The share of a pixel that a mask's quads leave uncovered, one over the other. */
static double left_by_mask(const s2d_camera *camera, uint32_t slot, s2d_wide_point pixel) {
    const quad_span quads = quads_of(camera, slot);
    s2d_lens lens;
    if (!s2d_lens_on(camera, camera->scene->nodes.spaces[slot], speck_at(pixel), &lens)) {
        return 1;
    }
    double left = 1;
    for (s2d_quad_point point = {.slot = slot}; point.quad < quads.count && left > 0; point.quad++) {
        const s2d_corners *quad = &quads.corners[point.quad];
        for (s2d_copy_walk walk = s2d_walk_copies(&lens, s2d_corners_box(quad)); s2d_next_copy(&walk);) {
            const s2d_wide_point in_space = s2d_point_in_copy(&walk, pixel);
            if (s2d_half_holds(quad, 0, in_space, point.weights) || s2d_half_holds(quad, 1, in_space, point.weights)) {
                const s2d_alphas alphas = s2d_alphas_at(camera, &point);
                left *= 1 - alphas.texture * alphas.vertex;
            }
        }
    }
    return left;
}

/* The share of a node's alpha that reaches a pixel. */
static double let_through(const s2d_probe *probe, uint32_t slot, s2d_wide_point pixel) {
    s2d_camera *camera = probe->camera;
    for (size_t i = 0; i < probe->count_above; i++) {
        const s2d_camera *above = probe->cameras_above[i];
        if (above->enabled && !above->render_target && above->desc.background.a == UINT8_MAX &&
            box_holds(s2d_layout_pixels(&above->drawn.layout), pixel)) {
            return 0;
        }
    }
    double share = 1;
    for (layer around = innermost_layer(camera, slot); around.depth > probe->ignored_layers && share > 0;
         around = layer_around(camera, around)) {
        const s2d_effects *effects = effects_of(camera->scene, around);
        if (effects->has_clip_rect) {
            share *= rectangle_covers(camera, around.space, s2d_box_of_rect(effects->clip_rect), pixel);
        } else if (s2d_is_alive(effects->mask)) {
            const double left = left_by_mask(camera, effects->mask.index, pixel);
            share *= effects->inverted ? left : 1 - left;
        }
    }
    return share;
}

static s2d_wide_box narrowed(const s2d_camera *camera, uint32_t space, s2d_box box, s2d_wide_box area) {
    s2d_lens lens;
    if (!s2d_lens_on(camera, space, area, &lens)) {
        return s2d_widen_box(S2D_EMPTY_BOX);
    }
    return lens.view->shape == S2D_VIEW_REPEATED
               ? area
               : s2d_wide_intersection(area, s2d_wide_apply_box(&lens.to_pixels, s2d_widen_box(box)));
}

/* Leaves out what is outside the boxes around a node's clips, so that fewer pixels are tried. */
static s2d_wide_box area_within_clips(const s2d_probe *probe, uint32_t slot) {
    s2d_camera *camera = probe->camera;
    const s2d_nodes *nodes = &camera->scene->nodes;
    s2d_wide_box area = probe->area;
    for (layer around = innermost_layer(camera, slot); around.depth > probe->ignored_layers;
         around = layer_around(camera, around)) {
        const s2d_effects *effects = effects_of(camera->scene, around);
        const uint32_t mask = effects->mask.index;
        if (effects->has_clip_rect) {
            area = narrowed(camera, around.space, s2d_box_of_rect(effects->clip_rect), area);
        } else if (s2d_is_alive(effects->mask) && !effects->inverted) {
            area = narrowed(camera, nodes->spaces[mask], s2d_corners_box(&nodes->quads[mask]), area);
        }
    }
    return area;
}

/* One triangle, in one of its places. */
typedef struct candidate {
    const s2d_probe *probe;
    const s2d_corners *corners;
    s2d_quad_point point;
    bool textured;
    s2d_copy_walk walk;
    int half;
} candidate;

static bool shows_at(candidate *triangle, s2d_wide_point pixel) {
    const s2d_probe *probe = triangle->probe;
    const double needed = fmax(probe->min_alpha, S2D_FAINTEST) - 1e-9;
    if (!s2d_half_holds(triangle->corners, triangle->half, s2d_point_in_copy(&triangle->walk, pixel),
                        triangle->point.weights)) {
        return false;
    }
    const double alpha = triangle->textured ? s2d_alphas_at(probe->camera, &triangle->point).texture : 1;
    return alpha >= needed && alpha * let_through(probe, triangle->point.slot, pixel) >= needed;
}

/* Any point will do unless alpha or a clip has a say. Then each pixel's centre is tried, as the GPU tries it. */
static bool find_pixel(candidate *triangle, s2d_wide_point *pixel) {
    s2d_overlap overlap;
    if (!s2d_half_overlaps(&triangle->walk, triangle->corners, triangle->half, &overlap)) {
        return false;
    }
    *pixel = overlap.inside;
    if (shows_at(triangle, *pixel)) {
        return true;
    }
    const s2d_wide_box box = overlap.around;
    const s2d_wide_point first = {ceil(box.x0 - 0.5) + 0.5, ceil(box.y0 - 0.5) + 0.5};
    const double columns = floor(box.x1 - first.x) + 1;
    const double rows = floor(box.y1 - first.y) + 1;
    if (!(columns >= 1 && rows >= 1)) {
        return false;
    }
    /* A target may be far larger than any screen, as one that was never set is under a huge design size. */
    enum { MOST_PIXELS = 8192 * 4320, SAMPLES_A_SIDE = 256 };
    const double most = columns * rows <= MOST_PIXELS ? MOST_PIXELS : SAMPLES_A_SIDE;
    const int tried_columns = (int)fmin(columns, most);
    const int tried_rows = (int)fmin(rows, most);
    const s2d_wide_point stride = {columns / tried_columns, rows / tried_rows};
    for (int row = 0; row < tried_rows; row++) {
        for (int column = 0; column < tried_columns; column++) {
            *pixel = (s2d_wide_point){first.x + column * stride.x, first.y + row * stride.y};
            if (shows_at(triangle, *pixel)) {
                return true;
            }
        }
    }
    return false;
}

static bool probe_quad(candidate *triangle, const s2d_lens *lens, s2d_touch *touch) {
    for (triangle->walk = s2d_walk_copies(lens, s2d_corners_box(triangle->corners)); s2d_next_copy(&triangle->walk);) {
        for (triangle->half = 0; triangle->half < S2D_HALVES; triangle->half++) {
            if (find_pixel(triangle, &touch->pixel)) {
                touch->offset = triangle->walk.offset;
                return true;
            }
        }
    }
    return false;
}

/* A camera leaves out what shows the texture that it draws into. */
static bool shows_own_target(const s2d_camera *camera, uint32_t slot, uint32_t quad) {
    if (!camera->render_target) {
        return false;
    }
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    const s2d_scene *scene = camera->scene;
    const s2d_batch_key key = mesh ? scene->pool.keys[mesh->block.first + quad] : scene->nodes.keys[slot];
    return s2d_key_page(key) == camera->render_target->placement.page->index;
}

/* Colours are premultiplied, and an additive one has no alpha. */
static bool is_clear(const s2d_camera *camera, uint32_t slot, uint32_t quad) {
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    bool clear = mesh != NULL;
    for (int i = 0; clear && i < 4; i++) {
        const s2d_color color = camera->scene->pool.paints[mesh->block.first + quad].at[i].color;
        clear = (color.r | color.g | color.b | color.a) == 0;
    }
    return clear;
}

bool s2d_probe_node(s2d_probe *probe, uint32_t slot, s2d_touch *touch) {
    const s2d_camera *camera = probe->camera;
    const s2d_nodes *nodes = &camera->scene->nodes;
    const uint32_t space = nodes->spaces[slot];
    if (probe->lens.view != &camera->visible->views.items[space] &&
        !s2d_lens_on(camera, space, probe->area, &probe->lens)) {
        probe->lens.view = NULL;
        return false;
    }
    if (s2d_walk_copies(&probe->lens, s2d_corners_box(&nodes->quads[slot])).left == 0) {
        return false;
    }
    const s2d_wide_box area = area_within_clips(probe, slot);
    s2d_lens lens;
    if (!s2d_wide_box_has_area(area) || !s2d_lens_on(camera, space, area, &lens)) {
        return false;
    }
    candidate triangle = {.probe = probe, .point.slot = slot};
    if (probe->by_size && s2d_kind_of(camera->scene, slot)->picked_by_size) {
        const s2d_vec2 size = nodes->shapes[slot].size;
        const s2d_corners box = s2d_box_corners(&nodes->poses[slot].transform, (s2d_box){0, 0, size.x, size.y});
        triangle.corners = &box;
        return probe_quad(&triangle, &lens, touch);
    }
    const quad_span quads = quads_of(camera, slot);
    triangle.textured = probe->min_alpha > 0;
    for (uint32_t quad = quads.count; quad-- > 0;) {
        triangle.corners = &quads.corners[quad];
        triangle.point.quad = quad;
        if (!shows_own_target(camera, slot, quad) && !(probe->skips_clear && is_clear(camera, slot, quad)) &&
            probe_quad(&triangle, &lens, touch)) {
            return true;
        }
    }
    return false;
}
