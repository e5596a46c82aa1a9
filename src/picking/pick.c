/* Picking: the nodes that a camera sees near the point are probed from the top one down. */
#include "batch/sorted_quads.h"
#include "camera/conversions.h"
#include "picking/candidates.h"
#include "picking/probe.h"
#include "scene/callbacks.h"
#include "scene/tree.h"

#include <scene2d/pick.h>

typedef struct pick_query {
    s2d_rect rect; /* in the window. A point has no size */
    s2d_pick_desc desc;
    s2d_hit *hits;
    size_t capacity, count;
    bool top_only;
    const char *call;
} pick_query;

static pick_query query_for(s2d_rect rect, const s2d_pick_desc *desc, s2d_hit *hits, size_t capacity,
                            const char *call) {
    return (pick_query){
        .rect = rect, .desc = desc ? *desc : (s2d_pick_desc){0}, .hits = hits, .capacity = capacity, .call = call};
}

static bool check_query(const s2d_scene *scene, const pick_query *query) {
    const s2d_pick_desc *desc = &query->desc;
    if (!s2d_finite_rect(query->rect) || !isfinite(desc->min_alpha)) {
        return s2d_fail_not_finite(query->call);
    }
    if (desc->min_alpha < 0 || desc->min_alpha > 1) {
        return s2d_fail(query->call, "a min_alpha of %g is not from 0 to 1", desc->min_alpha);
    }
    if (query->capacity > 0 && !query->hits) {
        return s2d_fail_null(query->call, "hit array");
    }
    if (desc->within.scene && desc->within.scene != scene) {
        return s2d_fail(query->call, "the node to pick within is in another scene");
    }
    if (desc->within.scene && !s2d_is_alive(desc->within)) {
        return s2d_fail_node(desc->within, query->call);
    }
    return s2d_check_unlocked(scene, query->call);
}

static s2d_wide_point pixel_of(const s2d_layout *layout, double x, double y) {
    return (s2d_wide_point){x * layout->pixel_ratio, layout->target.y - y * layout->pixel_ratio};
}

/* A hair inside the rectangle, so that what only touches it is left out. A point becomes a speck to its right and
 * below it, as the pixel that it names is: of two nodes that share an edge, just one is hit there. */
static s2d_wide_box area_of(const s2d_layout *layout, s2d_rect rect) {
    const double hair = 1.0 / 1024;
    const s2d_wide_point from = pixel_of(layout, rect.x, rect.y);
    const s2d_wide_point to = pixel_of(layout, (double)rect.x + rect.w, (double)rect.y + rect.h);
    const double left = fmin(from.x, to.x) + hair;
    const double top = fmax(from.y, to.y) - hair;
    const s2d_wide_box area = {left, fmin(fmin(from.y, to.y) + hair, top - hair),
                               fmax(fmax(from.x, to.x) - hair, left + hair), top};
    return s2d_wide_intersection(area, s2d_layout_pixels(layout));
}

/* How far the copy of `slot` is from its original. A repeat between it and the touched node is no part of that. */
static s2d_wide_point copy_offset(const s2d_probe *probe, uint32_t touched, uint32_t slot, s2d_wide_point offset) {
    const s2d_scene *scene = probe->camera->scene;
    const s2d_space_view *view = probe->mapped.view;
    if (touched == slot || view->shape != S2D_VIEW_REPEATED) {
        return offset;
    }
    s2d_wide_point copy = s2d_wide_apply_linear(&view->to_lattice, offset);
    for (uint32_t below = touched; below != slot; below = scene->nodes.parents[below]) {
        const s2d_vec2 period = s2d_get_property(scene, below, S2D_PROP_REPEAT).pair;
        copy = (s2d_wide_point){period.x != 0 ? 0 : copy.x, period.y != 0 ? 0 : copy.y};
    }
    return s2d_copy_offset(view, copy.x, copy.y);
}

/* `slot` may be an ancestor of the node that was touched, and in another space. */
static s2d_vec2 local_point(const s2d_probe *probe, s2d_rect rect, uint32_t slot, const s2d_touch *touch) {
    const bool is_point = rect.w == 0 && rect.h == 0;
    const s2d_wide_point pixel = is_point ? pixel_of(&probe->camera->drawn.layout, rect.x, rect.y) : touch->pixel;
    const s2d_wide_point to_copy = s2d_wide_apply_linear(&probe->mapped.to_pixels, touch->offset);
    s2d_wide_affine to_node;
    if (!s2d_wide_invert(s2d_slot_to_pixels(probe->camera, slot), &to_node)) {
        return (s2d_vec2){0, 0};
    }
    return s2d_narrow_point(s2d_wide_apply(&to_node, pixel.x - to_copy.x, pixel.y - to_copy.y));
}

static s2d_pick_mode mode_of(const s2d_scene *scene, uint32_t slot) {
    return (s2d_pick_mode)s2d_get_property(scene, slot, S2D_PROP_PICK_MODE).integer;
}

/* The node to give for a hit on `slot`, or none. */
static uint32_t answer_for(const s2d_scene *scene, uint32_t slot) {
    uint32_t whole = S2D_NO_SLOT;
    for (uint32_t above = slot; above; above = scene->nodes.parents[above]) {
        if (mode_of(scene, above) == S2D_PICK_NEVER) {
            return S2D_NO_SLOT;
        }
        whole = !whole && mode_of(scene, above) == S2D_PICK_AS_ONE ? above : whole;
    }
    return whole ? whole : slot;
}

static bool is_wanted(s2d_scene *scene, const s2d_pick_desc *desc, uint32_t slot) {
    if (desc->within.scene && !s2d_is_within(&scene->nodes, slot, desc->within.index)) {
        return false;
    }
    scene->locked++;
    const bool accepted = !desc->accept || desc->accept(desc->user, s2d_handle(scene, slot));
    scene->locked--;
    return accepted;
}

static bool is_done(const pick_query *query) {
    return query->top_only && query->count > 0;
}

/* `answered` has room for every slot. It keeps a subtree that is picked as one from being given twice. */
static bool collect(s2d_probe *probe, pick_query *query, s2d_slot_set *answered) {
    s2d_camera *camera = probe->camera;
    s2d_scene *scene = camera->scene;
    const s2d_slot_array *candidates = s2d_find_candidates(camera, probe->area, answered);
    candidates = candidates ? s2d_final_order(camera, candidates) : NULL;
    if (!candidates) {
        return false;
    }

    s2d_set_clear(answered);
    for (size_t place = candidates->count; place > 0 && !is_done(query);) {
        const uint32_t slot = s2d_aim_probe(probe, candidates, &place);
        s2d_touch touch;
        const bool touched =
            s2d_probe_node(probe, slot, &touch) && (query->desc.include_transparent || !s2d_is_faded_out(camera, slot));
        const uint32_t answer = touched ? (query->desc.ignore_modes ? slot : answer_for(scene, slot)) : S2D_NO_SLOT;
        if (!answer || s2d_set_has(answered, answer)) {
            continue;
        }
        s2d_set_add(answered, answer);
        touch.offset = copy_offset(probe, slot, answer, touch.offset);
        const s2d_hit hit = {s2d_handle(scene, answer), camera, local_point(probe, query->rect, answer, &touch)};
        if (is_wanted(scene, &query->desc, answer) && query->count++ < query->capacity) {
            query->hits[query->count - 1] = hit;
        }
    }
    return true;
}

static bool pick_through(s2d_camera *camera, s2d_camera *const *above, size_t count_above, pick_query *query) {
    s2d_scene *scene = camera->scene;
    const bool prepared = s2d_begin_query(camera) &&
                          s2d_set_reserve(scene->allocator, &scene->cameras->picked, s2d_chunk_count(&scene->nodes));
    s2d_probe probe = {.camera = camera,
                       .area = area_of(&camera->drawn.layout, query->rect),
                       .min_alpha = query->desc.min_alpha,
                       .by_size = true,
                       .skips_clear = !query->desc.include_transparent,
                       .cameras_above = above,
                       .count_above = count_above};
    const bool picked =
        prepared && (!s2d_wide_box_has_area(probe.area) || collect(&probe, query, &scene->cameras->picked));

    s2d_end_query(camera);
    return picked || s2d_fail_within(query->call);
}

static size_t pick_in_camera(s2d_camera *camera, pick_query query) {
    if (!camera) {
        s2d_fail_null(query.call, "camera");
        return 0;
    }
    if (!check_query(camera->scene, &query)) {
        return 0;
    }
    s2d_scene *scene = camera->scene;
    s2d_scene_enter(scene);
    const bool picked = pick_through(camera, NULL, 0, &query);
    return s2d_scene_leave(scene) && picked ? query.count : 0;
}

static size_t pick_in_scene(s2d_scene *scene, pick_query query) {
    if (!scene) {
        s2d_fail_null(query.call, "scene");
        return 0;
    }
    if (!check_query(scene, &query)) {
        return 0;
    }
    s2d_camera *const *cameras = scene->cameras->all.items;
    const size_t count = scene->cameras->all.count;
    bool picked = true;
    s2d_scene_enter(scene);
    for (size_t place = count; place-- > 0 && picked && !is_done(&query);) {
        if (cameras[place]->enabled && !cameras[place]->render_target) {
            picked = pick_through(cameras[place], cameras + place + 1, count - place - 1, &query);
        }
    }
    return s2d_scene_leave(scene) && picked ? query.count : 0;
}

static pick_query query_for_top(float x, float y, const s2d_pick_desc *desc, s2d_hit *hit, const char *call) {
    pick_query query = query_for((s2d_rect){x, y, 0, 0}, desc, hit, 1, call);
    query.top_only = true;
    return query;
}

s2d_hit s2d_camera_pick(s2d_camera *camera, float x, float y, const s2d_pick_desc *desc) {
    s2d_hit hit = {0};
    return pick_in_camera(camera, query_for_top(x, y, desc, &hit, __func__)) ? hit : (s2d_hit){0};
}

size_t s2d_camera_pick_all(s2d_camera *camera, float x, float y, const s2d_pick_desc *desc, s2d_hit *hits,
                           size_t capacity) {
    return pick_in_camera(camera, query_for((s2d_rect){x, y, 0, 0}, desc, hits, capacity, __func__));
}

size_t s2d_camera_pick_rect(s2d_camera *camera, s2d_rect rect, const s2d_pick_desc *desc, s2d_hit *hits,
                            size_t capacity) {
    return pick_in_camera(camera, query_for(rect, desc, hits, capacity, __func__));
}

s2d_hit s2d_scene_pick(s2d_scene *scene, float x, float y, const s2d_pick_desc *desc) {
    s2d_hit hit = {0};
    return pick_in_scene(scene, query_for_top(x, y, desc, &hit, __func__)) ? hit : (s2d_hit){0};
}

size_t s2d_scene_pick_all(s2d_scene *scene, float x, float y, const s2d_pick_desc *desc, s2d_hit *hits,
                          size_t capacity) {
    return pick_in_scene(scene, query_for((s2d_rect){x, y, 0, 0}, desc, hits, capacity, __func__));
}

size_t s2d_scene_pick_rect(s2d_scene *scene, s2d_rect rect, const s2d_pick_desc *desc, s2d_hit *hits, size_t capacity) {
    return pick_in_scene(scene, query_for(rect, desc, hits, capacity, __func__));
}

bool s2d_node_set_pick_mode(s2d_node node, s2d_pick_mode mode) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if ((unsigned)mode > S2D_PICK_NEVER) {
        return s2d_fail(__func__, "%d is not an s2d_pick_mode", (int)mode);
    }
    return S2D_SET(node, S2D_PROP_PICK_MODE, integer, (int32_t)mode);
}

s2d_pick_mode s2d_node_get_pick_mode(s2d_node node) {
    return (s2d_pick_mode)S2D_GET(node, S2D_PROP_PICK_MODE, integer);
}
