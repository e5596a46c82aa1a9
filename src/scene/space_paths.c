#include "scene/space_paths.h"

#include "scene/bounds.h"
#include "scene/spaces.h"
#include "scene/time_scale.h"

#include <string.h>

bool s2d_is_on_path(const s2d_world_watch *watch) {
    return s2d_space_around(watch->node.scene, watch->node.index)->path == watch->path;
}

static const s2d_path_point *newest(const s2d_space_path *path) {
    return &path->points.items[path->points.count - 1];
}

static bool add_point(s2d_space_path *path, double seconds) {
    enum { MOST = 1 << 13 };
    s2d_scene *scene = path->head.scene;
    const s2d_wide_affine now = s2d_drawn_transform(scene, path->head.index);
    const s2d_error earlier = s2d_error_save();
    const bool added =
        path->points.count < MOST &&
        S2D_PUSH(scene->allocator, &path->points, (s2d_path_point){scene->sleepers.time, seconds, {now.tx, now.ty}});
    s2d_error_restore(&earlier);
    path->box = (s2d_wide_box){now.tx, now.ty, now.tx, now.ty};
    for (size_t i = path->first; i < path->points.count; i++) {
        const s2d_wide_point at = path->points.items[i].at;
        s2d_wide_box *box = &path->box;
        *box = (s2d_wide_box){at.x < box->x0 ? at.x : box->x0, at.y < box->y0 ? at.y : box->y0,
                              at.x > box->x1 ? at.x : box->x1, at.y > box->y1 ? at.y : box->y1};
    }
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
        *path =
            (s2d_space_path){.head = s2d_handle(scene, space->slot), .start = s2d_drawn_transform(scene, space->slot)};
        space->path = path;
        s2d_list_push(&scene->space_paths, &path->link);
    }
    if (path && !add_point(path, 0)) {
        end_path(scene, path);
    }
}

bool s2d_join_path(s2d_world_watch *watch, double seconds) {
    s2d_scene *scene = watch->node.scene;
    s2d_space *space = s2d_space_around(scene, watch->node.index);
    if (watch->sleep.frozen || s2d_time_scale_of(scene, space->slot) != watch->sleep.rate) {
        return false;
    }
    if (!space->path && watch->carried) {
        begin_path(scene, space);
    }
    s2d_space_path *path = space->path;
    const s2d_wide_affine now = s2d_drawn_transform(scene, space->slot);
    if (!path || newest(path)->at.x != now.tx || newest(path)->at.y != now.ty || !s2d_same_axes(&now, &path->start)) {
        return false;
    }
    path->span = fmax(path->span, seconds);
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

/* Ending a path that has many sleepers would be a hitch, and there cannot be many of those. */
static bool is_needed(const s2d_space_path *path, double distance) {
    enum { FEW = 32 };
    return path->watches.first && (distance > 0 || path->joined > FEW || newest(path)->seconds <= path->span);
}

static void review(s2d_scene *scene, s2d_space_path *path) {
    if (!owner_of(path)) {
        end_path(scene, path);
        return;
    }
    const s2d_wide_affine now = s2d_drawn_transform(scene, path->head.index);
    const s2d_wide_box box = path->box;
    const double distance = fmax(fmax(now.tx - box.x0, box.x1 - now.tx), fmax(now.ty - box.y0, box.y1 - now.ty));
    if (!s2d_same_axes(&now, &path->start) || !isfinite(distance) || !is_needed(path, distance)) {
        end_path(scene, path);
        return;
    }
    /* New bounds cost a pass over the sleepers, so they change in large steps, and not as the space stops and goes. */
    const double small = 1024;
    if (distance > path->reach || path->reach > fmax(8 * distance, 2 * small)) {
        path->reach = fmax(2 * distance, small / 4);
        for (s2d_link *link = path->watches.first; link; link = link->next) {
            const s2d_node node = S2D_OWNER(link, s2d_world_watch, link)->node;
            if (s2d_is_alive(node)) {
                s2d_invalidate_content(scene, node.index);
            }
        }
    }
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
        if (scale > 0 && !add_point(path, newest(path)->seconds + seconds * scale)) {
            end_path(scene, path);
        }
    }
}

void s2d_free_paths(s2d_scene *scene) {
    while (scene->space_paths.first) {
        end_path(scene, S2D_OWNER(scene->space_paths.first, s2d_space_path, link));
    }
}
