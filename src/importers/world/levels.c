/* Loading and dropping a world's levels, by hand and around cameras. */
#include "importers/world/world.h"

#include "camera/camera.h"
#include "scene/callbacks.h"
#include "scene/kinds.h"

#include <scene2d/node.h>
#include <scene2d/transform.h>

void s2d_level_place(s2d_level *level) {
    if (s2d_is_alive(level->record.map)) {
        s2d_node_translate(level->record.map, level->corner.x - level->placed.x, level->corner.y - level->placed.y);
        level->placed = level->corner;
    }
}

void s2d_level_drop(s2d_world *world, s2d_level *level) {
    const s2d_node node = world->node, map = level->record.map;
    if (level->dropping) {
        return;
    }
    if (world->on_drop && s2d_is_alive(map)) {
        level->dropping = true;
        world->on_drop(world->user, node, &level->record);
    }
    if (s2d_is_alive(node)) {
        s2d_list_remove(&level->in_use);
        level->record.map = (s2d_node){0};
        level->pinned = level->dropping = false;
    }
    if (s2d_is_alive(map)) {
        s2d_node_destroy(map);
    }
}

s2d_node s2d_load_level_map(s2d_node parent, s2d_level *level, const s2d_map_desc *desc) {
    const s2d_node map = s2d_map_load(parent, level->record.path, desc);
    if (!map.scene || !s2d_node_set_name(map, level->record.name) || !s2d_node_set_z(map, level->record.depth)) {
        if (map.scene) {
            s2d_node_destroy(map);
        }
        return (s2d_node){0};
    }
    level->record.map = map;
    s2d_map *data = s2d_data_of(map.scene, map.index);
    data->keeps_origin = true;
    level->placed = data->records->info.origin;
    s2d_level_place(level);
    return map;
}

/* The world may be gone afterwards. */
static s2d_node load_level(s2d_world *world, s2d_level *level) {
    s2d_map_desc desc = world->origin.desc;
    desc.level = !world->is_ldtk ? NULL : level->record.iid[0] ? level->record.iid : level->record.name;
    const s2d_node map = s2d_load_level_map(world->node, level, &desc);
    if (!map.scene) {
        return map;
    }
    s2d_list_remove(&level->in_use);
    s2d_list_push(&world->in_use, &level->in_use);
    if (world->on_load) {
        world->on_load(world->user, world->node, &level->record);
    }
    return map;
}

static s2d_level *find_level(s2d_node world, const char *name, s2d_world **data, const char *call) {
    *data = s2d_world_of(world, call);
    if (!*data || !(name || s2d_fail_null(call, "name")) || !s2d_check_unlocked(world.scene, call)) {
        return NULL;
    }
    return (s2d_level *)s2d_name_index_require((*data)->names, name, (*data)->origin.path, "level");
}

s2d_node s2d_world_load_level(s2d_node world, const char *name) {
    s2d_world *data = NULL;
    s2d_level *level = find_level(world, name, &data, __func__);
    if (!level) {
        return (s2d_node){0};
    }
    s2d_scene_enter(world.scene);
    const s2d_node map = s2d_is_alive(level->record.map) ? level->record.map : load_level(data, level);
    const bool stands = s2d_is_alive(map) && s2d_is_alive(world);
    if (stands) {
        level->pinned = true;
    }
    const bool scene_stands = s2d_scene_leave(world.scene);
    return (stands && scene_stands) || (map.scene && s2d_fail(__func__, "the level was destroyed by its own callback"))
               ? map
               : (s2d_node){0};
}

bool s2d_world_drop_level(s2d_node world, const char *name) {
    s2d_world *data = NULL;
    s2d_level *level = find_level(world, name, &data, __func__);
    if (level) {
        s2d_scene_enter(world.scene);
        s2d_level_drop(data, level);
        s2d_scene_leave(world.scene);
    }
    return level != NULL;
}

/* ---- Streaming ---- */

enum { MOST_CAMERAS = 16 };

typedef struct view {
    s2d_box box; /* in the world's space */
    float margin;
} view;

typedef struct stream {
    s2d_node node;
    s2d_world *world;
    int depth;
    view views[MOST_CAMERAS];
    size_t view_count;
    bool may_load_ahead, failed;
    s2d_error failure;
} stream;

static bool add_view(stream *s, s2d_camera *camera, float margin, const char *call) {
    if (!camera) {
        return s2d_fail_null(call, "camera");
    }
    if (camera->scene != s->node.scene) {
        return s2d_fail(call, "the camera belongs to another scene");
    }
    const s2d_rect seen = s2d_camera_get_world_bounds(camera);
    s2d_box box = S2D_EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        s2d_vec2 corner;
        if (!s2d_node_from_world(s->node, seen.x + (i & 1 ? seen.w : 0), seen.y + (i & 2 ? seen.h : 0), &corner)) {
            return s2d_fail_within(call);
        }
        box = s2d_box_with_point(box, corner);
    }
    s->views[s->view_count++] = (view){box, margin > 0 ? margin : s2d_max(box.x1 - box.x0, box.y1 - box.y0) / 2};
    return true;
}

static bool is_within_margins(const stream *s, const s2d_level *level, float margins) {
    for (size_t i = 0; i < s->view_count && level->record.depth == s->depth; i++) {
        if (s2d_box_overlaps(s2d_box_grown(s->views[i].box, margins * s->views[i].margin),
                             s2d_box_of_rect(level->record.bounds))) {
            return true;
        }
    }
    return false;
}

/* A level that fails stays among those in use, with no map, so that it is not tried again. */
static void load_around(stream *s, const view *around) {
    s2d_world *world = s->world;
    const uint64_t version = world->version;
    for (s2d_item_range range = {0};
         s2d_box_tree_next(&world->boxes, s2d_box_grown(around->box, around->margin), &range);) {
        for (size_t i = range.first; i < range.end; i++) {
            s2d_level *level = world->levels[i];
            const bool in_view = is_within_margins(s, level, 0);
            if (level->in_use.from || !(in_view || (s->may_load_ahead && is_within_margins(s, level, 1)))) {
                continue;
            }
            s->may_load_ahead = s->may_load_ahead && in_view;
            if (!load_level(world, level).scene) {
                s2d_list_push(&world->in_use, &level->in_use);
                s->failure = s2d_error_save();
                s->failed = true;
            } else if (!s2d_is_alive(s->node) || world->version != version) {
                return;
            }
        }
    }
}

/* A callback may change the list, so each drop starts over. It may also load a level by hand, which pins it. */
static void drop_the_rest(const stream *s) {
    for (s2d_link *link = s2d_is_alive(s->node) ? s->world->in_use.first : NULL; link;) {
        s2d_level *level = S2D_OWNER(link, s2d_level, in_use);
        link = link->next;
        if (!level->pinned && !level->dropping && !is_within_margins(s, level, 2)) {
            s2d_level_drop(s->world, level);
            link = s2d_is_alive(s->node) ? s->world->in_use.first : NULL;
        }
    }
}

bool s2d_world_stream(s2d_node world, s2d_camera *const *cameras, size_t count, const s2d_stream_desc *desc) {
    const s2d_stream_desc given = desc ? *desc : (s2d_stream_desc){0};
    stream s = {world, s2d_world_of(world, __func__), given.depth, .may_load_ahead = true};
    if (!s.world || (count > 0 && !S2D_PRESENT(cameras, "camera array")) ||
        !s2d_check_unlocked(world.scene, __func__)) {
        return false;
    }
    if (!isfinite(given.margin) || given.margin < 0 || count > MOST_CAMERAS) {
        return s2d_fail(__func__, "it takes a finite margin of 0 or more and up to %d cameras, not %g and %zu",
                        MOST_CAMERAS, given.margin, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_view(&s, cameras[i], given.margin, __func__)) {
            return false;
        }
    }
    s2d_scene_enter(world.scene);
    for (size_t i = 0; i < s.view_count && s2d_is_alive(world); i++) {
        load_around(&s, &s.views[i]);
    }
    drop_the_rest(&s); /* last, so that the images which both need stay loaded */
    s2d_scene_leave(world.scene);
    if (s.failed) {
        s2d_error_restore(&s.failure);
    }
    return !s.failed;
}
