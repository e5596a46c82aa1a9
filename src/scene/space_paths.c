#include "scene/space_paths.h"

#include "scene/bounds.h"
#include "scene/spaces.h"
#include "scene/time_scale.h"

#include <string.h>

static const s2d_path_point *newest(const s2d_space_path *path) {
    return &path->points.items[path->points.count - 1];
}

static bool add_point(s2d_scene *scene, s2d_space_path *path, double seconds) {
    enum { MOST = 1 << 13 };
    const s2d_wide_affine now = s2d_drawn_transform(scene, path->head.index);
    const s2d_error earlier = s2d_error_save();
    const bool added = path->points.count < MOST &&
                       S2D_PUSH(scene->allocator, &path->points, (s2d_path_point){scene->sleepers.time, seconds, now});
    s2d_error_restore(&earlier);
    return added;
}

/* That of its space, or NULL if that has ended. */
static s2d_space_path **owner_of(const s2d_space_path *path) {
    const s2d_scene *scene = path->head.scene;
    s2d_space_path **owner =
        s2d_is_alive(path->head) ? &scene->spaces.items[scene->nodes.spaces[path->head.index]].path : NULL;
    return owner && *owner == path ? owner : NULL;
}

static void end_path(s2d_scene *scene, s2d_space_path *path) {
    while (path->watches.first) {
        s2d_world_watch *watch = S2D_OWNER(path->watches.first, s2d_world_watch, link);
        if (s2d_is_alive(watch->node)) { /* or else its destroy callback is waiting */
            s2d_wake(scene, watch->node.index);
        }
        s2d_leave_path(watch);
    }
    s2d_space_path **owner = owner_of(path);
    if (owner) {
        *owner = NULL;
    }
    s2d_list_remove(&path->link);
    S2D_FREE_ARRAY(scene->allocator, &path->points);
    s2d_free(scene->allocator, path);
}

static void begin_path(s2d_scene *scene, s2d_space *space) {
    const s2d_error earlier = s2d_error_save();
    s2d_space_path *path = s2d_allocate(scene->allocator, 1, sizeof *path);
    s2d_error_restore(&earlier);
    if (path) {
        *path = (s2d_space_path){
            .head = s2d_handle(scene, space->slot), .reference = s2d_drawn_transform(scene, space->slot), .growth = 1};
        space->path = path;
        s2d_list_push(&scene->space_paths, &path->link);
    }
    if (path && !add_point(scene, path, 0)) {
        end_path(scene, path);
    }
}

bool s2d_join_path(s2d_world_watch *watch, s2d_space *space, bool moves) {
    s2d_scene *scene = watch->node.scene;
    const uint32_t slot = watch->node.index;
    const bool frozen = watch->sleep.frozen;
    const s2d_wide_affine now = s2d_drawn_transform(scene, space->slot);
    s2d_wide_affine from_world;
    if (!s2d_wide_invert(now, &from_world) ||
        (frozen ? s2d_set_has(&scene->in_view, slot) : s2d_time_scale_of(scene, space->slot) != watch->sleep.rate)) {
        return false;
    }
    if (!space->path && moves) {
        begin_path(scene, space);
    }
    s2d_space_path *path = space->path;
    /* Actions fall asleep before an update has taken its point. */
    if (!path || !(frozen || watch->sleep.with_actions || s2d_wide_equal(&newest(path)->place, &now))) {
        return false;
    }
    path->span = fmax(path->span, frozen ? 0 : s2d_sleep_type_of(scene, slot)->trail_seconds(watch));
    path->joined++;
    watch->path = path;
    watch->joined = *newest(path);
    watch->sleep.on_path = true;
    s2d_list_remove(&watch->link);
    s2d_list_push(&path->watches, &watch->link);
    return true;
}

const s2d_path_point *s2d_missed_points(const s2d_world_watch *watch, double seconds, size_t *count) {
    const s2d_path_point *oldest = watch->path->points.items + watch->path->first;
    const s2d_path_point *last = newest(watch->path);
    while (last > oldest && last->time > watch->sleep.since) {
        last--;
    }
    const s2d_path_point *from = last;
    while (from > oldest && from->seconds > watch->joined.seconds && last->seconds - from->seconds < seconds) {
        from--;
    }
    *count = (size_t)(last - from);
    return from + 1;
}

static s2d_wide_affine inverse_of(s2d_wide_affine invertible) {
    s2d_wide_affine inverse = S2D_WIDE_IDENTITY;
    s2d_wide_invert(invertible, &inverse);
    return inverse;
}

void s2d_follow_path(s2d_world_watch *watch) {
    const s2d_sleep_type *type = s2d_sleep_type_of(watch->node.scene, watch->node.index);
    const s2d_wide_affine in_space = s2d_wide_multiply(inverse_of(watch->joined.place), watch->seen);
    size_t count = 0;
    const s2d_path_point *points = s2d_missed_points(watch, type->trail_seconds(watch), &count) - 1;
    for (size_t i = points->seconds > watch->joined.seconds ? 0U : 1U; i <= count; i++) {
        const s2d_wide_affine place = s2d_wide_multiply(points[i].place, in_space);
        const double since = i > 0 ? points[i - 1].seconds : watch->joined.seconds;
        type->retrace(watch->node, watch, &place, points[i].seconds - since, i == 0);
    }
}

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

static double farthest(s2d_wide_box box, s2d_wide_point from) {
    return length_of(fmax(from.x - box.x0, box.x1 - from.x), fmax(from.y - box.y0, box.y1 - from.y));
}

static s2d_wide_box drifted(s2d_wide_box box, s2d_drift drift, s2d_wide_point pivot) {
    const double margin = drift.shift + drift.swing * farthest(box, pivot);
    return s2d_wide_box_grown(box, margin, margin);
}

s2d_wide_box s2d_reach_on_path(const s2d_world_watch *watch, s2d_wide_box box) {
    const s2d_space_path *path = watch->path;
    const s2d_wide_affine *joined = &watch->joined.place;
    const s2d_wide_affine from_world = inverse_of(watch->sleep.frozen ? path->reference : *joined);
    if (watch->sleep.frozen) {
        return s2d_wide_apply_box(&from_world, drifted(box, path->since_reference, (s2d_wide_point){0, 0}));
    }
    if (path->drift.swing == 0) {
        return drifted(s2d_wide_apply_box(&from_world, box), path->drift, path->pivot);
    }
    /* Births turn with the space, and gravity does not. */
    const s2d_wide_point at = {watch->seen_in_space.tx, watch->seen_in_space.ty};
    const double radius =
        1.5 * farthest(box, s2d_wide_apply(joined, at.x, at.y)) * s2d_wide_norm(from_world) * path->growth;
    return s2d_wide_box_grown(drifted((s2d_wide_box){at.x, at.y, at.x, at.y}, path->drift, path->pivot), radius,
                              radius);
}

static s2d_drift drift_of(s2d_wide_affine map, s2d_wide_point pivot) {
    const s2d_wide_point moved = s2d_wide_apply(&map, pivot.x, pivot.y);
    map.a--;
    map.d--;
    return (s2d_drift){fmax(fabs(moved.x - pivot.x), fabs(moved.y - pivot.y)), s2d_wide_norm(map)};
}

static s2d_drift measure_drift(const s2d_space_path *path, s2d_wide_affine now, double *growth) {
    const s2d_wide_affine from_world = inverse_of(now);
    s2d_drift most = {0, 0};
    double largest = s2d_wide_norm(now);
    for (size_t i = path->first; i < path->points.count; i++) {
        const s2d_wide_affine *then = &path->points.items[i].place;
        if (s2d_same_axes(then, &now)) {
            const s2d_wide_point step =
                s2d_wide_apply_linear(&from_world, (s2d_wide_point){then->tx - now.tx, then->ty - now.ty});
            const double shift = fabs(step.x) > fabs(step.y) ? fabs(step.x) : fabs(step.y);
            most.shift = shift > most.shift ? shift : most.shift;
        } else {
            const s2d_drift drift = drift_of(s2d_wide_multiply(from_world, *then), path->pivot);
            most = (s2d_drift){fmax(most.shift, drift.shift), fmax(most.swing, drift.swing)};
            largest = fmax(largest, s2d_wide_norm(*then));
        }
    }
    *growth = largest * s2d_wide_norm(from_world);
    return most;
}

/* Ending a path that has many sleepers would be a hitch, and there cannot be many of those. One that turns is dearer
 * to follow than a few emitters are to run, and if it turns fast, their bounds would reach the view from anywhere. */
static bool is_needed(const s2d_space_path *path, s2d_drift drift) {
    enum { FEW = 32, FEW_TO_TURN = 8 };
    const double most_swing = 0.3;
    if (!isfinite(drift.shift)) {
        return false;
    }
    if (drift.swing > 0) {
        return path->joined > FEW_TO_TURN && (drift.swing <= most_swing || path->span == 0);
    }
    return drift.shift > 0 || path->joined > FEW || newest(path)->seconds <= path->span;
}

static void invalidate(const s2d_space_path *path, bool frozen) {
    for (s2d_link *link = path->watches.first; link; link = link->next) {
        const s2d_world_watch *watch = S2D_OWNER(link, s2d_world_watch, link);
        if (watch->sleep.frozen == frozen && s2d_is_alive(watch->node)) {
            s2d_invalidate_content(watch->node.scene, watch->node.index);
        }
    }
}

/* New bounds cost a pass over the sleepers, so they change in large steps, and not as the space stops and goes. */
static bool review_limit(double *limit, double need, double least) {
    const bool changes = need > *limit || *limit > 8 * fmax(need, least);
    *limit = changes ? fmax(2 * need, least) : *limit;
    return changes;
}

static void review_reference(s2d_space_path *path, s2d_wide_affine now) {
    const s2d_drift most = {1024, 1.0 / 16};
    const s2d_drift drift = drift_of(s2d_wide_multiply(path->reference, inverse_of(now)), (s2d_wide_point){0, 0});
    const bool turned = !s2d_same_axes(&now, &path->reference);
    if (!(drift.shift <= path->since_reference.shift) || (turned && !(drift.swing < path->since_reference.swing))) {
        path->reference = now;
        path->since_reference = (s2d_drift){most.shift, turned ? most.swing : 0};
        invalidate(path, true);
    }
}

/* A small space that only goes along with one around it can sleep on that one's path, and need none of its own. */
static void offer_to_outer_path(s2d_scene *scene, const s2d_space_path *path) {
    enum { DRAWS_TO_A_TURN = 32 };
    const uint32_t draws = scene->automatic_spaces.draws;
    uint32_t still = S2D_NO_SLOT;
    const s2d_space *space = &scene->spaces.items[scene->nodes.spaces[path->head.index]];
    for (; space->slot != S2D_ROOT_SLOT && draws - space->moved_at > 1; space = s2d_space_around(scene, space->slot)) {
        still = space->slot;
    }
    if (still && draws - space->moved_at <= 1 && (s2d_chunk_of(still) + draws) % DRAWS_TO_A_TURN == 0) {
        s2d_set_add(&scene->unseen, still);
    }
}

static void review(s2d_scene *scene, s2d_space_path *path) {
    const double least_shift = 256, least_swing = 1.0 / 64, farthest_pivot = 4096;
    s2d_wide_affine from_world;
    const s2d_wide_affine now =
        path->watches.first && owner_of(path) ? s2d_drawn_transform(scene, path->head.index) : (s2d_wide_affine){0};
    if (!s2d_wide_invert(now, &from_world)) {
        end_path(scene, path);
        return;
    }
    /* Where a level is moved instead of the camera, the view stays near the world's origin. */
    const s2d_wide_point pivot = s2d_wide_apply(&now, path->pivot.x, path->pivot.y);
    bool changed = false;
    if (path->drift.swing == 0 || length_of(pivot.x, pivot.y) > farthest_pivot) {
        path->pivot = (s2d_wide_point){from_world.tx, from_world.ty};
        changed = path->drift.swing > 0;
    }
    double growth = 1;
    const s2d_drift drift = measure_drift(path, now, &growth);
    if (!is_needed(path, drift)) {
        end_path(scene, path);
        return;
    }
    changed |= review_limit(&path->drift.shift, drift.shift, least_shift * s2d_wide_norm(from_world));
    changed |= review_limit(&path->drift.swing, drift.swing, least_swing);
    changed |= path->drift.swing > 0 && review_limit(&path->growth, growth, 1);
    if (changed) {
        invalidate(path, false);
    }
    review_reference(path, now);
    offer_to_outer_path(scene, path);
}

void s2d_review_paths(s2d_scene *scene) {
    for (s2d_link *link = scene->space_paths.first; link;) {
        s2d_space_path *path = S2D_OWNER(link, s2d_space_path, link);
        link = link->next;
        review(scene, path);
    }
}

static void drop_old_points(s2d_space_path *path) {
    s2d_path_point *points = path->points.items;
    while (path->first + 1 < path->points.count &&
           newest(path)->seconds - points[path->first + 1].seconds >= path->span) {
        path->first++;
    }
    if (path->first > path->points.count / 2) {
        path->points.count -= path->first;
        memmove(points, points + path->first, path->points.count * sizeof *points);
        path->first = 0;
    }
}

void s2d_extend_paths(s2d_scene *scene, float seconds) {
    for (s2d_link *link = scene->space_paths.first; link;) {
        s2d_space_path *path = S2D_OWNER(link, s2d_space_path, link);
        const double scale = s2d_time_scale_of(scene, path->head.index);
        link = link->next;
        drop_old_points(path);
        if (scale > 0 && !add_point(scene, path, newest(path)->seconds + seconds * scale)) {
            end_path(scene, path);
        }
    }
}

void s2d_free_paths(s2d_scene *scene) {
    while (scene->space_paths.first) {
        end_path(scene, S2D_OWNER(scene->space_paths.first, s2d_space_path, link));
    }
}
