/* A world's node: reading its file, at first and in a reload, and finding its levels. */
#include "importers/world/world.h"

#include "formats/ldtk/ldtk.h"
#include "formats/tiled/tiled.h"
#include "scene/callbacks.h"
#include "scene/kinds.h"

#include <scene2d/node.h>

#include <string.h>

static bool clone(s2d_node copy, void *data) {
    (void)copy;
    *(s2d_world *)data = (s2d_world){0};
    return true;
}

static void destroy(void *data) {
    s2d_world *world = data;
    if (world->project) {
        s2d_source_drop(world->project, true);
    }
    s2d_reloadable_end(&world->files);
    S2D_FREE_ARRAY(&world->origin.arena.allocator, &world->boxes.boxes);
    s2d_map_origin_free(&world->origin);
}

const s2d_kind s2d_world_kind = {
    .name = "world", .data_size = sizeof(s2d_world), .clone = clone, .destroy = destroy, .built_in = true};

s2d_world *s2d_world_of(s2d_node node, const char *call) {
    s2d_world *world = s2d_data_of_kind(node, &s2d_world_kind, call);
    return world && (world->project || s2d_fail(call, "a clone of a world has no records")) ? world : NULL;
}

/* A world that was written by hand may give no sizes. The map itself is then the only place to get one from. */
static bool measure_level(const s2d_world *world, s2d_level *level) {
    s2d_rect *bounds = &level->record.bounds;
    level->corner = (s2d_vec2){bounds->x, bounds->y + bounds->h};
    if (bounds->w > 0) {
        return true;
    }
    const s2d_node map = s2d_map_load(world->node, level->record.path, &world->origin.desc);
    if (!map.scene) {
        return s2d_fail_within(world->origin.path);
    }
    const s2d_map_info *info = s2d_map_get_info(map);
    *bounds = (s2d_rect){bounds->x + info->bounds.x - info->origin.x, bounds->y + info->bounds.y - info->origin.y,
                         info->bounds.w, info->bounds.h};
    s2d_node_destroy(map);
    return true;
}

static const char *key_of(const s2d_world_level *level) {
    return level->iid[0] ? level->iid : level->name;
}

/* The level that a new record continues, or else the record itself. */
static s2d_level *continue_level(const s2d_world *world, s2d_level *fresh) {
    const s2d_name_index same = s2d_name_index_find(world->names, key_of(&fresh->record));
    for (size_t i = 0; i < same.count; i++) {
        s2d_level *level = (s2d_level *)same.items[i].thing;
        if (level->version != world->version) {
            fresh->record.map = level->record.map;
            level->record = fresh->record;
            level->corner = fresh->corner;
            return level;
        }
    }
    return fresh;
}

/* It cannot fail: all is allocated by now. */
static void install_levels(s2d_world *world, s2d_level *fresh, s2d_level **levels, s2d_name_index names, size_t count) {
    const s2d_world_level **link = &world->info.levels;
    world->version++;
    s2d_box_tree_resize(&world->boxes, count);
    s2d_box all = S2D_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        s2d_level *level = levels[i] = continue_level(world, &fresh[i]);
        const s2d_box box = s2d_box_of_rect(level->record.bounds);
        s2d_box *leaf = s2d_leaf_box(&world->boxes, i);
        *leaf = i % S2D_LEAF_ITEMS ? s2d_box_union(*leaf, box) : box;
        all = s2d_box_union(all, box);
        level->version = world->version;
        s2d_name_index_add(&names, level->record.name, level);
        if (level->record.iid[0]) {
            s2d_name_index_add(&names, level->record.iid, level);
        }
        *link = &level->record;
        link = &level->record.next;
    }
    if (count > 0) {
        s2d_box_tree_refit(&world->boxes, 0, count);
    }
    s2d_name_index_sort(&names);
    world->names = names;
    world->levels = levels;
    world->level_count = count;
    world->info.bounds = s2d_rect_of_box(all);
}

static bool take_levels(s2d_world *world, const s2d_world_data *data) {
    s2d_arena *arena = &world->origin.arena;
    const size_t count = data->levels.count;
    s2d_level *fresh = s2d_arena_allocate(arena, count, sizeof *fresh);
    s2d_level **levels = fresh ? s2d_arena_allocate(arena, count, sizeof(s2d_level *)) : NULL;
    s2d_named *names = levels ? s2d_arena_allocate(arena, 2 * count, sizeof *names) : NULL;
    if (!names || !s2d_box_tree_reserve(&arena->allocator, &world->boxes, count)) {
        return s2d_fail_within(world->origin.path);
    }
    for (size_t i = 0; i < count; i++) {
        fresh[i].record = data->levels.items[i];
        if (!measure_level(world, &fresh[i])) {
            return false;
        }
    }
    world->info = data->info;
    install_levels(world, fresh, levels, (s2d_name_index){names, 0}, count);
    return true;
}

static bool read_world(s2d_world *world) {
    const char *path = world->origin.path;
    s2d_document *document = s2d_reloadable_open_document(&world->files, &s2d_tiled_format, path);
    if (!document) {
        return false;
    }
    s2d_world_data data = {&world->files.assets->hooks, &world->origin.arena, .info.name = ""};
    const bool is_ldtk = s2d_is_ldtk(&document->root);
    const bool read = is_ldtk                                ? s2d_ldtk_read_world(&data, document, world->name)
                      : !s2d_is_tiled_world(&document->root) ? s2d_fail(path, "not an LDtk project or a Tiled world")
                      : world->name && world->name[0] ? s2d_fail(path, "a world was named, but this is no LDtk project")
                                                      : s2d_tiled_read_world(&data, document);
    s2d_document_free(document);
    const bool taken = read && take_levels(world, &data);
    world->is_ldtk = taken ? is_ldtk : world->is_ldtk;
    S2D_FREE_ARRAY(&data.hooks->allocator, &data.levels);
    return taken;
}

/* The maps follow their own files. This moves them, drops those that have gone, and forgets failures. */
static bool reload(s2d_reloadable *files, s2d_reload_stats *stats) {
    s2d_world *world = S2D_OWNER(files, s2d_world, files);
    const s2d_node node = world->node;
    if (!s2d_is_alive(node) || !read_world(world)) {
        return !s2d_is_alive(node);
    }
    stats->maps++;
    s2d_scene_enter(node.scene);
    for (s2d_link *link = world->in_use.first; link;) {
        s2d_level *level = S2D_OWNER(link, s2d_level, in_use);
        link = link->next;
        if (level->version == world->version && level->record.map.scene) {
            s2d_level_place(level);
        } else if (!level->dropping) {
            s2d_level_drop(world, level);
            link = s2d_is_alive(node) ? world->in_use.first : NULL;
        }
    }
    s2d_scene_leave(node.scene);
    return true;
}

s2d_node s2d_world_load(s2d_node parent, const char *path, const s2d_world_desc *desc) {
    s2d_world_desc given = desc ? *desc : (s2d_world_desc){0};
    const s2d_node node =
        S2D_ALIVE(parent) ? s2d_spawn_kind(parent, &s2d_world_kind, &(s2d_world){0}, __func__) : (s2d_node){0};
    if (!node.scene) {
        return node;
    }
    s2d_assets *assets = node.scene->assets;
    s2d_world *world = s2d_data_of(node.scene, node.index);
    *world = (s2d_world){node, .on_load = given.on_load, .on_drop = given.on_drop, .user = given.user,
                         .files = {assets, .reload = reload}};
    given.map.level = given.name; /* so that it is copied with the rest */
    if (s2d_map_origin_set(&world->origin, assets, path, &given.map, __func__)) {
        world->name = world->origin.desc.level;
        world->origin.desc.level = NULL;
        world->project = s2d_source_hold(assets, world->origin.path, true);
    }
    if (!world->project || !read_world(world)) {
        s2d_node_destroy(node);
        return (s2d_node){0};
    }
    s2d_reloadable_start(&world->files);
    return node;
}

const s2d_world_info *s2d_world_get_info(s2d_node world) {
    const s2d_world *data = s2d_world_of(world, __func__);
    return data ? &data->info : NULL;
}

const s2d_world_level *s2d_world_find_level(s2d_node world, const char *name) {
    const s2d_world *data = s2d_world_of(world, __func__);
    return data && S2D_PRESENT(name, "name") ? s2d_name_index_require(data->names, name, data->origin.path, "level")
                                             : NULL;
}

const s2d_world_level *s2d_world_find_level_at(s2d_node world, float x, float y, int depth) {
    const s2d_world *data = s2d_world_of(world, __func__);
    if (!data || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return NULL;
    }
    for (s2d_item_range range = {0}; s2d_box_tree_next(&data->boxes, (s2d_box){x, y, x, y}, &range);) {
        for (size_t i = range.first; i < range.end; i++) {
            const s2d_world_level *level = &data->levels[i]->record;
            const s2d_box box = s2d_box_of_rect(level->bounds);
            if (level->depth == depth && x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1) {
                return level;
            }
        }
    }
    return NULL;
}
