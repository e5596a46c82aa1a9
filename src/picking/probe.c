#include "picking/probe.h"

#include "batch/sorted_quads.h"
#include "picking/coverage.h"
#include "picking/hidden_pixels.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/masks.h"
#include "scene/style.h"
#include "visibility/mask_parts.h"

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

static uint32_t slot_of(const s2d_scene *scene, layer which) {
    return scene->spaces.items[which.space].slot;
}

/* Of those around a node, but for its outermost `depth` layers. */
static double opacity_of_groups(s2d_camera *camera, uint32_t slot, uint32_t depth) {
    const s2d_scene *scene = camera->scene;
    double alpha = 1;
    for (layer around = innermost_layer(camera, slot); around.depth > depth; around = layer_around(camera, around)) {
        if (s2d_has_flag(&scene->nodes, slot_of(scene, around), S2D_GROUPED)) {
            alpha *= s2d_tint_of(scene, slot_of(scene, around)).a / (double)UINT16_MAX;
        }
    }
    return alpha;
}

bool s2d_is_faded_out(s2d_camera *camera, uint32_t slot) {
    return camera->scene->nodes.tints[slot].a * opacity_of_groups(camera, slot, 0) / UINT16_MAX < S2D_FAINTEST;
}

static s2d_wide_box speck_at(s2d_wide_point pixel) {
    const double reach = 1e-6;
    return (s2d_wide_box){pixel.x - reach, pixel.y - reach, pixel.x + reach, pixel.y + reach};
}

static bool box_holds(s2d_wide_box box, s2d_wide_point point) {
    return box.x0 <= point.x && point.x <= box.x1 && box.y0 <= point.y && point.y <= box.y1;
}

static bool rectangle_covers(const s2d_camera *camera, uint32_t space, s2d_box box, s2d_wide_point pixel) {
    s2d_pick_area mapped;
    if (!s2d_map_area(camera, space, speck_at(pixel), &mapped)) {
        return false;
    }
    for (s2d_copy_walk walk = s2d_walk_copies(&mapped, box); s2d_next_copy(&walk);) {
        if (box_holds(s2d_widen_box(box), s2d_point_in_copy(&walk, pixel))) {
            return true;
        }
    }
    return false;
}

/* A walk over the quads of a node that may reach into an area. */
typedef struct quad_walk {
    const s2d_camera *camera;
    uint32_t slot;
    const s2d_pick_area *mapped;
    s2d_item_range left;
} quad_walk;

/* Where repeats overlap, the quad on top decides which one is hit, so there it goes backwards. */
static bool next_quad(quad_walk *walk, uint32_t *index) {
    if (walk->mapped->view->shape == S2D_VIEW_REPEATED) {
        const uint32_t count = s2d_count_drawn_quads(walk->camera, walk->slot);
        *index = count - 1 - (uint32_t)walk->left.end;
        return walk->left.end++ < count;
    }
    const bool found = walk->left.first < walk->left.end ||
                       s2d_next_quads_near(walk->camera, walk->slot, walk->mapped->area_in_space, &walk->left);
    *index = (uint32_t)walk->left.first++;
    return found;
}

/* The share of a pixel that one node's quads leave uncovered, one over the other. */
static double left_by_node(const s2d_camera *camera, uint32_t slot, s2d_wide_point pixel, double gain) {
    s2d_pick_area mapped;
    if (!s2d_map_area(camera, camera->scene->nodes.spaces[slot], speck_at(pixel), &mapped)) {
        return 1;
    }
    enum { MOST_COPIES = 1024 }; /* a tiny period may pile up 262,144 on each pixel, and a pick would take minutes */
    double left = 1;
    quad_walk quads = {camera, slot, .mapped = &mapped};
    for (uint32_t index = 0; left > 0 && next_quad(&quads, &index);) {
        const s2d_corners corners = s2d_drawn_corners(camera, slot, index);
        s2d_copy_walk walk = s2d_walk_copies(&mapped, s2d_corners_box(&corners));
        for (int tried = 0; left > 0 && tried < MOST_COPIES && s2d_next_copy(&walk); tried++) {
            const s2d_wide_point in_space = s2d_point_in_copy(&walk, pixel);
            double weights[4];
            if (s2d_half_holds(&corners, 0, in_space, weights) || s2d_half_holds(&corners, 1, in_space, weights)) {
                const s2d_drawn_quad quad = s2d_drawn_quad_of(camera, slot, index);
                left *= 1 - s2d_texture_alpha(camera, &quad, weights) *
                                s2d_rounded_box_alpha(&quad, &mapped.to_pixels, weights) *
                                fmin(s2d_vertex_alpha(&quad, weights) * gain, 1);
            }
        }
    }
    return left;
}

/* A pixel, and the masks that are being tried there, one inside the other. */
typedef struct clip_test {
    s2d_camera *camera;
    s2d_wide_point pixel;
    uint32_t masks[S2D_MAX_MASK_DEPTH], mask_depth;
} clip_test;

/* NOLINTBEGIN(misc-no-recursion): masks inside masks go at most S2D_MAX_MASK_DEPTH deep. */
static double left_by_mask(clip_test *test, uint32_t mask, uint32_t clipped);

/* The share of a pixel that a node's clips let through, but for its outermost `depth` layers. */
static double share_within_clips(clip_test *test, uint32_t slot, uint32_t depth) {
    s2d_camera *camera = test->camera;
    double share = 1;
    for (layer around = innermost_layer(camera, slot); around.depth > depth && share > 0;
         around = layer_around(camera, around)) {
        const uint32_t owner = slot_of(camera->scene, around);
        const s2d_clip *clip = s2d_clip_of(camera->scene, owner);
        if (clip->has_rect) {
            share *= rectangle_covers(camera, around.space, s2d_box_of_rect(clip->rect), test->pixel);
        } else if (s2d_mask_applies(clip->mask, test->masks, test->mask_depth)) {
            const double left = left_by_mask(test, clip->mask.index, owner);
            share *= clip->inverted ? left : 1 - left;
        }
    }
    return share;
}

static double left_by_part(clip_test *test, uint32_t slot, uint32_t depth, double gain) {
    s2d_camera *camera = test->camera;
    const double covered = 1 - left_by_node(camera, slot, test->pixel, gain * opacity_of_groups(camera, slot, depth));
    return covered > 0 ? 1 - covered * share_within_clips(test, slot, depth) : 1;
}

static double left_by_mask(clip_test *test, uint32_t mask, uint32_t clipped) {
    s2d_camera *camera = test->camera;
    const uint32_t depth = s2d_layers_around(camera, mask);
    const double gain = s2d_mask_gain(camera->scene, mask, clipped);
    double left = 1;
    test->masks[test->mask_depth++] = mask;
    const s2d_slot_set *parts = &camera->visible->mask_parts[0];
    /* For a small mask, counting the parts of all others would cost more than the walk. */
    if (s2d_is_worth_walking(camera->scene, mask, 0) ||
        s2d_is_worth_walking(camera->scene, mask, s2d_set_count(parts))) {
        for (uint32_t slot = mask; slot && left > 0; slot = s2d_walk_mask(camera->scene, mask, slot)) {
            left *= s2d_set_has(parts, slot) ? left_by_part(test, slot, depth, gain) : 1;
        }
    } else {
        S2D_FOR_EACH_CHUNK (chunk, parts) {
            S2D_FOR_EACH_LANE (slot, chunk, left > 0 ? parts->words[chunk] : 0) {
                left *= s2d_is_part_of_mask(camera->scene, mask, slot) ? left_by_part(test, slot, depth, gain) : 1;
            }
        }
    }
    test->mask_depth--;
    return left;
}
/* NOLINTEND(misc-no-recursion) */

/* The share of a node's alpha that reaches a pixel. */
static double let_through(const s2d_probe *probe, uint32_t slot, s2d_wide_point pixel) {
    for (size_t i = 0; i < probe->count_above; i++) {
        const s2d_camera *above = probe->cameras_above[i];
        if (above->enabled && !above->render_target && above->desc.background.a == UINT8_MAX &&
            box_holds(s2d_layout_pixels(&above->drawn.layout), pixel)) {
            return 0;
        }
    }
    return share_within_clips(&(clip_test){probe->camera, pixel, .mask_depth = 0}, slot, probe->ignored_layers);
}

static s2d_wide_box narrowed(const s2d_camera *camera, uint32_t space, s2d_box box, s2d_wide_box area) {
    s2d_pick_area mapped;
    if (!s2d_map_area(camera, space, area, &mapped)) {
        return s2d_widen_box(S2D_EMPTY_BOX);
    }
    return mapped.view->shape == S2D_VIEW_REPEATED
               ? area
               : s2d_wide_intersection(area, s2d_wide_apply_box(&mapped.to_pixels, s2d_widen_box(box)));
}

/* Leaves out what is outside the boxes around a node's clips, so that fewer pixels are tried. */
static s2d_wide_box area_within_clips(const s2d_probe *probe, uint32_t slot) {
    s2d_camera *camera = probe->camera;
    const s2d_nodes *nodes = &camera->scene->nodes;
    s2d_wide_box area = probe->area;
    for (layer around = innermost_layer(camera, slot); around.depth > probe->ignored_layers;
         around = layer_around(camera, around)) {
        const s2d_clip *clip = s2d_clip_of(camera->scene, slot_of(camera->scene, around));
        const uint32_t mask = clip->mask.index;
        if (clip->has_rect) {
            area = narrowed(camera, around.space, s2d_box_of_rect(clip->rect), area);
        } else if (s2d_is_alive(clip->mask) && !clip->inverted && !nodes->links[mask].first_child &&
                   s2d_pixel_margin_of(camera->scene, mask) == 0) {
            const s2d_corners quad = s2d_node_quad(camera->scene, mask);
            area = narrowed(camera, nodes->spaces[mask], s2d_corners_box(&quad), area);
        }
    }
    return area;
}

/* One triangle, in one of its places. */
typedef struct candidate {
    const s2d_probe *probe;
    uint32_t slot;
    s2d_drawn_quad quad;
    s2d_copy_walk walk;
    int half;
    s2d_hidden_pixels hidden;
} candidate;

static bool shows_at(candidate *triangle, s2d_wide_point pixel) {
    const s2d_probe *probe = triangle->probe;
    const double needed = fmax(probe->min_alpha, S2D_FAINTEST) - 1e-9;
    const s2d_drawn_quad *quad = &triangle->quad;
    if (s2d_is_known_hidden(&triangle->hidden, pixel)) {
        return false;
    }
    double weights[4];
    /* The soft edge of a shape is all part of it, as its texture is plain white. */
    if (!s2d_half_holds(&quad->corners, triangle->half, s2d_point_in_copy(&triangle->walk, pixel), weights) ||
        s2d_rounded_box_alpha(quad, &triangle->walk.mapped->to_pixels, weights) == 0) {
        return false;
    }
    const double alpha = probe->min_alpha > 0 ? s2d_texture_alpha(probe->camera, quad, weights) : 1;
    if (!(alpha >= needed)) {
        return false;
    }
    const double share = let_through(probe, triangle->slot, pixel);
    if (share < needed) {
        s2d_note_hidden(probe->camera->scene->allocator, &triangle->hidden, pixel);
    }
    return alpha * share >= needed;
}

/* Any point will do unless alpha or a clip has a say. Then each pixel's centre is tried, as the GPU tries it. */
static bool find_pixel(candidate *triangle, s2d_wide_point *pixel) {
    s2d_overlap overlap;
    if (!s2d_half_overlaps(&triangle->walk, &triangle->quad.corners, triangle->half, &overlap)) {
        return false;
    }
    *pixel = overlap.inside;
    /* The bits know only pixel centres, so from then on no other point is tried. */
    if (!triangle->hidden.bits && shows_at(triangle, *pixel)) {
        return true;
    }
    const s2d_pixel_grid grid = s2d_pixels_of(overlap.around);
    const s2d_wide_point first = grid.first;
    const double columns = grid.columns, rows = grid.rows;
    if (!(columns >= 1 && rows >= 1)) {
        return false;
    }
    enum { SAMPLES_A_SIDE = 256 };
    const double most = columns * rows <= S2D_MOST_PICKED_PIXELS ? S2D_MOST_PICKED_PIXELS : SAMPLES_A_SIDE;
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

static bool probe_quad(candidate *triangle, const s2d_pick_area *mapped, s2d_touch *touch) {
    for (triangle->walk = s2d_walk_copies(mapped, s2d_corners_box(&triangle->quad.corners));
         s2d_next_copy(&triangle->walk);) {
        for (triangle->half = 0; triangle->half < S2D_HALVES; triangle->half++) {
            if (find_pixel(triangle, &touch->pixel)) {
                touch->offset = triangle->walk.offset;
                return true;
            }
        }
    }
    return false;
}

static bool may_touch(const s2d_probe *probe, uint32_t slot) {
    const s2d_scene *scene = probe->camera->scene;
    if (!S2D_IS(&scene->nodes, sprites, slot) && s2d_pixel_margin_of(scene, slot) > 0) {
        const double margin = s2d_pixel_margin_of(scene, slot);
        const s2d_corners quad = s2d_node_quad(scene, slot);
        s2d_pick_area wider = probe->mapped;
        wider.area_in_space = s2d_wide_apply_box(&wider.from_pixels, s2d_wide_box_grown(wider.area, margin, margin));
        return s2d_walk_copies(&wider, s2d_corners_box(&quad)).left > 0;
    }
    /* The node's position alone rules out most, and costs less than its quad. */
    const double reach = s2d_chunk_reach(&scene->nodes.chunks[s2d_chunk_of(slot)]);
    const s2d_vec2 at = scene->nodes.space_positions[slot];
    const s2d_wide_box area = probe->mapped.area_in_space;
    if (probe->mapped.view->shape != S2D_VIEW_REPEATED &&
        (at.x + reach < area.x0 || at.x - reach > area.x1 || at.y + reach < area.y0 || at.y - reach > area.y1)) {
        return false;
    }
    const s2d_corners quad = s2d_node_quad(scene, slot);
    return s2d_walk_copies(&probe->mapped, s2d_corners_box(&quad)).left > 0;
}

static bool is_aimed_at(const s2d_probe *probe, uint32_t slot, uint32_t index) {
    if (!probe->in_bands) {
        return true;
    }
    const uint32_t key = s2d_y_key_of_quad(s2d_mesh_of(probe->camera, slot)->sorted, index);
    return probe->first_y_key <= key && key <= probe->last_y_key;
}

static bool probe_quads(candidate *triangle, const s2d_pick_area *mapped, s2d_touch *touch) {
    const s2d_probe *probe = triangle->probe;
    const s2d_camera *camera = probe->camera;
    const s2d_nodes *nodes = &camera->scene->nodes;
    const uint32_t slot = triangle->slot;
    if (probe->by_size && s2d_kind_of(camera->scene, slot)->picked_by_size) {
        const s2d_vec2 size = nodes->shapes[slot].size;
        const s2d_affine transform = s2d_space_transform(nodes, slot);
        triangle->quad.corners = s2d_box_corners(&transform, (s2d_box){0, 0, size.x, size.y});
        return probe_quad(triangle, mapped, touch);
    }
    quad_walk quads = {camera, slot, .mapped = mapped};
    for (uint32_t index = 0; next_quad(&quads, &index);) {
        if (!is_aimed_at(probe, slot, index)) {
            continue;
        }
        const s2d_corners corners = s2d_drawn_corners(camera, slot, index);
        if (s2d_walk_copies(mapped, s2d_corners_box(&corners)).left == 0) {
            continue;
        }
        triangle->quad = s2d_drawn_quad_of(camera, slot, index);
        /* A camera leaves out what shows the texture that it draws into. */
        const bool shows_own_target = camera->render_target && triangle->quad.texture == camera->render_target;
        if (!shows_own_target && !(probe->skips_clear && triangle->quad.is_clear) &&
            probe_quad(triangle, mapped, touch)) {
            return true;
        }
    }
    return false;
}

bool s2d_probe_node(s2d_probe *probe, uint32_t slot, s2d_touch *touch) {
    const s2d_camera *camera = probe->camera;
    const s2d_nodes *nodes = &camera->scene->nodes;
    const uint32_t space = nodes->spaces[slot];
    if (probe->mapped.view != &camera->visible->views.items[space] &&
        !s2d_map_area(camera, space, probe->area, &probe->mapped)) {
        probe->mapped.view = NULL;
        return false;
    }
    if (!may_touch(probe, slot)) {
        return false;
    }
    const s2d_wide_box area = area_within_clips(probe, slot);
    s2d_pick_area mapped;
    if (!s2d_wide_box_has_area(area) || !s2d_map_area(camera, space, area, &mapped)) {
        return false;
    }
    candidate triangle = {.probe = probe, .slot = slot, .hidden.grid = s2d_pixels_of(area)};
    const bool touched = probe_quads(&triangle, &mapped, touch);
    s2d_free(camera->scene->allocator, triangle.hidden.bits);
    return touched;
}

uint32_t s2d_aim_probe(s2d_probe *probe, const s2d_slot_array *order, size_t *place) {
    const s2d_sorter *sorter = probe->camera->scene->cameras->sorter;
    const uint32_t item = order->items[--*place];
    const s2d_band *last = s2d_band_of(sorter, item);
    probe->in_bands = last != NULL;
    if (!last) {
        return item;
    }
    /* Bands with nothing between them are tried at once. */
    while (*place > 0 && s2d_slot_of_item(sorter, order->items[*place - 1]) == last->place.slot) {
        --*place;
    }
    probe->first_y_key = s2d_band_of(sorter, order->items[*place])->place.y_key;
    probe->last_y_key = last->place.y_key;
    return last->place.slot;
}

uint32_t s2d_find_node_over(s2d_probe probe, uint32_t slot) {
    const s2d_slot_array *order = s2d_final_order(probe.camera, &probe.camera->visible->order);
    for (size_t place = order ? order->count : 0; place > 0;) {
        const uint32_t other = s2d_aim_probe(&probe, order, &place);
        s2d_touch touch;
        const bool touched = s2d_probe_node(&probe, other, &touch) && !s2d_is_faded_out(probe.camera, other);
        if (other == slot && (touched || !probe.in_bands)) {
            break;
        }
        if (touched) {
            return other;
        }
    }
    return S2D_NO_SLOT;
}
