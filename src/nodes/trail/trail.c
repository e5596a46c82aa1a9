/* The trail kind: its settings, and how it notes where it has been. */
#include "nodes/trail/trail.h"

#include "assets/texture.h"
#include "motion/sleeping_runs.h"
#include "scene/bounds.h"
#include "scene/kinds.h"
#include "scene/space_paths.h"
#include "scene/sync.h"

#include <scene2d/node.h>
#include <string.h>

/* However high the frame rate, a ribbon has about so many points at the most. */
enum { MOST_POINTS = 256, MOST_NUMBER = 1000000 };

static void review(s2d_node node, s2d_trail *trail) {
    if (trail->emitting || trail->points.count > 0) {
        s2d_watch_world(&trail->watch, node, trail->desc.in_parent);
    } else {
        s2d_list_remove(&trail->watch.link);
    }
    s2d_node_set_updating(node, trail->emitting || trail->points.count > 0 || trail->desc.destroy_when_done);
    s2d_invalidate_content(node.scene, node.index);
}

static bool has_ribbon(const s2d_trail *trail) {
    const s2d_trail_point *points = trail->points.items;
    return trail->points.count > 2 || (trail->points.count == 2 && !s2d_same_point(points[0].at, points[1].at));
}

static void drop_old_points(s2d_trail *trail) {
    s2d_trail_point *points = trail->points.items;
    const double oldest = trail->time - trail->desc.seconds;
    size_t gone = 0;
    while (gone < trail->points.count && points[gone].time <= oldest &&
           (gone + 1 == trail->points.count || !points[gone + 1].joined || points[gone + 1].time <= oldest)) {
        gone++;
    }
    if (gone > 0) {
        trail->points.count -= gone;
        memmove(points, points + gone, trail->points.count * sizeof *points);
    }
}

/* Without the memory for a point, the ribbon cuts that corner. */
static void add_point(s2d_trail *trail, s2d_wide_point at) {
    const size_t count = trail->points.count;
    s2d_trail_point *last = count > 0 ? &trail->points.items[count - 1] : NULL;
    const s2d_trail_point point = {at, trail->time, last && trail->attached};
    const bool replaces = point.joined && last->joined && count > 1 &&
                          (last->time - last[-1].time < trail->desc.seconds / MOST_POINTS ||
                           (s2d_same_point(last[-1].at, last->at) && s2d_same_point(last->at, at)));
    if (replaces) {
        *last = point;
        return;
    }
    if (!trail->points.items || count == trail->points.capacity) {
        const s2d_error earlier = s2d_error_save();
        const bool grown = S2D_RESERVE(trail->allocator, &trail->points, count + 1);
        s2d_error_restore(&earlier);
        if (!grown || !trail->points.items) {
            return;
        }
    }
    trail->points.items[trail->points.count++] = point;
    trail->attached = true;
}

static void advance(s2d_node node, s2d_trail *trail, s2d_wide_affine to_home, double seconds) {
    const s2d_vec2 pivot = s2d_pivot_of(&node.scene->nodes, node.index);
    trail->time += fmin(seconds, 2 * MOST_NUMBER);
    if (trail->emitting) {
        add_point(trail, s2d_wide_apply(&to_home, pivot.x, pivot.y));
    }
    drop_old_points(trail);
}

static void update(s2d_node node, void *data, float seconds) {
    s2d_trail *trail = data;
    const bool had_ribbon = has_ribbon(trail);
    trail->attached &= !trail->watch.teleported;
    trail->watch.teleported = false;
    advance(node, trail, s2d_trail_to_home(node, trail), seconds);
    if (!trail->emitting && trail->points.count == 0) {
        review(node, trail);
        if (trail->desc.destroy_when_done) {
            s2d_node_destroy(node);
        }
    } else if (seconds > 0 && (had_ribbon || has_ribbon(trail))) {
        s2d_invalidate_content(node.scene, node.index);
    }
}

/* It sleeps until it is moved, or with the actions that move it. Its ribbon only shrinks while it stands still. */
static double fall_asleep(s2d_node node, void *data, bool frozen) {
    s2d_trail *trail = data;
    (void)frozen;
    if (!trail->emitting || trail->watch.teleported || !s2d_rest_watch(&trail->watch)) {
        return 0;
    }
    if (trail->watch.path) {
        s2d_invalidate_content(node.scene, node.index);
    }
    return INFINITY;
}

static void wake(s2d_node node, void *data, double seconds) {
    s2d_trail *trail = data;
    const bool teleported = trail->watch.teleported;
    if (trail->watch.path && !trail->watch.sleep.frozen) {
        s2d_follow_path(&trail->watch);
    } else if (seconds > 0) {
        advance(node, trail, trail->watch.seen, seconds);
    }
    s2d_leave_path(&trail->watch);
    s2d_watch_world(&trail->watch, node, trail->desc.in_parent);
    trail->watch.teleported = teleported;
    s2d_invalidate_content(node.scene, node.index);
}

static double trail_seconds(const void *data) {
    return ((const s2d_trail *)data)->desc.seconds;
}

static void retrace(s2d_node node, void *data, const s2d_wide_affine *place, double seconds, bool skipped) {
    s2d_trail *trail = data;
    trail->attached &= !skipped;
    advance(node, trail, *place, seconds);
}

static bool clone(s2d_node copy, void *data) {
    s2d_trail *trail = data;
    if (!s2d_reserve_for_trail(copy.scene)) {
        return false;
    }
    *trail = (s2d_trail){.allocator = trail->allocator, .desc = trail->desc, .emitting = trail->emitting};
    if (trail->desc.frame) {
        s2d_frame_hold(trail->desc.frame);
    }
    review(copy, trail);
    return true;
}

static void destroy(void *data) {
    s2d_trail *trail = data;
    s2d_list_remove(&trail->watch.link);
    S2D_FREE_ARRAY(trail->allocator, &trail->points);
    if (trail->desc.frame) {
        s2d_frame_drop(trail->desc.frame);
    }
}

static const s2d_sleep_type trail_sleep = {
    .fall_asleep = fall_asleep, .wake = wake, .trail_seconds = trail_seconds, .retrace = retrace};
static const s2d_kind trail_kind = {.name = "trail",
                                    .data_size = sizeof(s2d_trail),
                                    .built_in = true,
                                    .bounds = s2d_trail_bounds,
                                    .emit = s2d_trail_emit,
                                    .update = update,
                                    .clone = clone,
                                    .destroy = destroy};

static s2d_trail *trail_of(s2d_node node, const char *call) {
    s2d_trail *trail = s2d_data_of_kind(node, &trail_kind, call);
    if (trail) {
        s2d_refresh_node(node.scene, node.index);
    }
    return trail;
}

static bool check_number(float number, const char *name, const char *call) {
    return (isfinite(number) || s2d_fail_not_finite(call)) &&
           ((number >= 0 && number <= MOST_NUMBER) ||
            s2d_fail(call, "`%s` is %g, but must be from 0 to %d", name, number, MOST_NUMBER));
}

static bool resolve(const s2d_scene *scene, const s2d_trail_desc *given, s2d_trail_desc *desc, const char *call) {
    *desc = given ? *given : (s2d_trail_desc){0};
    const s2d_color color = desc->color;
    desc->seconds = desc->seconds != 0 ? desc->seconds : 0.5F;
    desc->width = desc->width != 0 ? desc->width : 8;
    desc->color = color.r || color.g || color.b || color.a ? color : (s2d_color){255, 255, 255, 255};
    return check_number(desc->seconds, "seconds", call) && check_number(desc->width, "width", call) &&
           check_number(desc->end_width, "end_width", call) &&
           (!desc->frame || s2d_check_texture_store(desc->frame->texture, scene->assets, call));
}

static void apply(s2d_node node, s2d_trail *trail, const s2d_trail_desc *desc) {
    if (desc->frame) {
        s2d_frame_hold(desc->frame);
    }
    if (trail->desc.frame) {
        s2d_frame_drop(trail->desc.frame);
    }
    trail->points.count = desc->in_parent == trail->desc.in_parent ? trail->points.count : 0;
    trail->desc = *desc;
    drop_old_points(trail);
    review(node, trail);
}

s2d_node s2d_trail_create(s2d_node parent, const s2d_trail_desc *desc) {
    s2d_trail_desc resolved;
    if (!S2D_ALIVE(parent) || !resolve(parent.scene, desc, &resolved, __func__) ||
        !(s2d_reserve_for_trail(parent.scene) || s2d_fail_within(__func__))) {
        return (s2d_node){0};
    }
    const s2d_trail empty = {.allocator = &parent.scene->assets->hooks.allocator, .emitting = true};
    const s2d_node node = s2d_spawn_kind(parent, &trail_kind, &empty, __func__);
    if (node.scene) {
        s2d_kind_entry_of(node)->sleep = &trail_sleep;
        apply(node, s2d_data_of(node.scene, node.index), &resolved);
    }
    return node;
}

bool s2d_trail_set_desc(s2d_node trail, const s2d_trail_desc *desc) {
    s2d_trail *data = trail_of(trail, __func__);
    s2d_trail_desc resolved;
    if (!data || !resolve(trail.scene, desc, &resolved, __func__)) {
        return false;
    }
    apply(trail, data, &resolved);
    return true;
}

s2d_trail_desc s2d_trail_get_desc(s2d_node trail) {
    const s2d_trail *data = trail_of(trail, __func__);
    return data ? data->desc : (s2d_trail_desc){0};
}

bool s2d_trail_set_emitting(s2d_node trail, bool emitting) {
    s2d_trail *data = trail_of(trail, __func__);
    if (data && data->emitting != emitting) {
        data->emitting = emitting;
        data->attached = false;
        review(trail, data);
    }
    return data != NULL;
}

bool s2d_trail_get_emitting(s2d_node trail) {
    const s2d_trail *data = trail_of(trail, __func__);
    return data && data->emitting;
}

bool s2d_trail_clear(s2d_node trail) {
    s2d_trail *data = trail_of(trail, __func__);
    if (data) {
        data->points.count = 0;
        review(trail, data);
    }
    return data != NULL;
}
