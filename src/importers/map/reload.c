/* Reloading a map. The new version is built apart, so that a broken file changes nothing. Then each of its nodes either
 * hands what has changed to the node that the game already knows, or moves in. */
#include "importers/map/map.h"

#include "assets/texture.h"
#include "base/keyed.h"
#include "nodes/tiles/layer.h"
#include "scene/callbacks.h"
#include "scene/properties.h"

#include <scene2d/label.h>
#include <scene2d/nine_slice.h>
#include <scene2d/node.h>
#include <scene2d/tiled_sprite.h>
#include <scene2d/transform.h>

#include <string.h>

/* Those that importers set. One that the file leaves as it was keeps the value that the game gave it. */
static const s2d_prop map_properties[S2D_MAP_PROPERTIES] = {S2D_PROP_FLIP_X,
                                                            S2D_PROP_FLIP_Y,
                                                            S2D_PROP_POSITION,
                                                            S2D_PROP_SIZE,
                                                            S2D_PROP_ANCHOR,
                                                            S2D_PROP_ROTATION,
                                                            S2D_PROP_SCALE,
                                                            S2D_PROP_PARALLAX,
                                                            S2D_PROP_PARALLAX_ORIGIN,
                                                            S2D_PROP_PARALLAX_VIEW_POINT,
                                                            S2D_PROP_REPEAT,
                                                            S2D_PROP_Z,
                                                            S2D_PROP_Y_SORT,
                                                            S2D_PROP_HIDDEN,
                                                            S2D_PROP_COLOR,
                                                            S2D_PROP_OPACITY,
                                                            S2D_PROP_BLEND};

/* Old Tiled files have no ids, and LDtk's entities have iids in their place. */
static uint64_t key_of_layer(const s2d_map_layer *layer) {
    return s2d_combine_keys('L', layer->id ? layer->id : s2d_key_of_text(layer->name));
}

static uint64_t key_of_object(const s2d_map_object *object) {
    return s2d_combine_keys('O', object->iid[0] ? s2d_key_of_text(object->iid)
                                 : object->id   ? object->id
                                                : s2d_key_of_text(object->name));
}

static uint32_t hash_property(s2d_node node, s2d_prop property) {
    const s2d_value value = s2d_read_node_property(node, property, __func__);
    const size_t floats = s2d_floats_in(s2d_property_table[property].type);
    return (uint32_t)s2d_hash_bytes(&value, (floats ? floats : 1) * sizeof(float));
}

/* Where a walk of the nodes has got to in the records, which are in the same order. */
typedef struct record_cursor {
    const s2d_map_layer *layer;
    const s2d_map_object *object;
} record_cursor;

static void name_part(s2d_map_part *part, record_cursor *next) {
    while (next->object && !next->object->node.scene) {
        next->object = next->object->next;
    }
    if (next->layer && s2d_node_equal(next->layer->node, part->node)) {
        part->layer = (s2d_map_layer *)next->layer;
        part->key = key_of_layer(part->layer);
        *next = (record_cursor){part->layer->next, part->layer->objects};
    } else if (next->object && s2d_node_equal(next->object->node, part->node)) {
        part->object = (s2d_map_object *)next->object;
        part->key = key_of_object(part->object);
        next->object = part->object->next;
    } else if (part->parent) {
        part->key = s2d_combine_keys(part->parent->key, part->parent->child_count++);
    }
}

bool s2d_map_list_parts(s2d_map_records *records, s2d_node top) {
    const s2d_nodes *nodes = &top.scene->nodes;
    size_t count = 0;
    for (uint32_t slot = top.index; (slot = s2d_walk(nodes, top.index, slot, true)) != S2D_NO_SLOT;) {
        count++;
    }
    records->parts = s2d_arena_allocate(&records->tileset->arena, count, sizeof *records->parts);
    record_cursor next = {records->info.layers, NULL};
    s2d_map_part *parent = NULL;
    for (uint32_t slot = top.index; records->parts && records->part_count < count;) {
        slot = s2d_walk(nodes, top.index, slot, true);
        while (parent && parent->node.index != nodes->parents[slot]) {
            parent = parent->parent;
        }
        s2d_map_part *part = &records->parts[records->part_count++];
        *part = (s2d_map_part){.node = s2d_handle(top.scene, slot), .parent = parent};
        name_part(part, &next);
        if (s2d_kind_of(top.scene, slot) == &s2d_tile_layer_kind) {
            s2d_tile_layer *layer = s2d_data_of(top.scene, slot);
            s2d_tile_layer_set_file(layer, layer->tileset, layer->layout.grid);
        }
        for (size_t i = 0; i < S2D_MAP_PROPERTIES; i++) {
            part->hashes[i] = hash_property(part->node, map_properties[i]);
        }
        parent = part;
    }

    return records->parts != NULL;
}

/* ---- Matching the two versions ---- */

typedef struct merge {
    s2d_map *map;
    s2d_map_records *old, *fresh;
    s2d_node scratch;      /* what is under it at the end is destroyed */
    s2d_keyed *keys;       /* to sort the parts of both versions in, and later the records */
    s2d_map_part **old_of; /* by the index of a fresh part: the old one that it continues, or NULL */
    s2d_node *followers;   /* likewise: see last_follower() */
    bool *continued;       /* by the index of an old part */
    s2d_keyed *old_slots;  /* of the old parts that are alive */
    size_t old_slot_count;
} merge;

/* Whether one node can take the other's content. A tile object's animation is replaced. */
static bool can_continue(const s2d_map_part *old, const s2d_map_part *fresh) {
    if (!s2d_is_alive(old->node)) {
        return true;
    }
    const s2d_kind *kind = s2d_node_get_kind(old->node);
    return kind == s2d_node_get_kind(fresh->node) &&
           (old->layer || old->object || kind == &s2d_tile_layer_kind || !kind->update);
}

static void match_parts(merge *m) {
    const size_t old_count = m->old->part_count, fresh_count = m->fresh->part_count;
    s2d_keyed *olds = m->keys, *freshes = m->keys + old_count;
    for (size_t i = 0; i < old_count; i++) {
        olds[i] = (s2d_keyed){m->old->parts[i].key, i};
        if (s2d_is_alive(m->old->parts[i].node)) {
            m->old_slots[m->old_slot_count++] = (s2d_keyed){m->old->parts[i].node.index, i};
        }
    }
    for (size_t i = 0; i < fresh_count; i++) {
        freshes[i] = (s2d_keyed){m->fresh->parts[i].key, i};
    }
    s2d_sort_keyed(olds, old_count);
    s2d_sort_keyed(freshes, fresh_count);
    s2d_sort_keyed(m->old_slots, m->old_slot_count);
    for (size_t i = 0, k = 0; i < old_count && k < fresh_count;) {
        const int order = S2D_COMPARE(olds[i].key, freshes[k].key);
        if (order == 0 && can_continue(&m->old->parts[olds[i].index], &m->fresh->parts[freshes[k].index])) {
            m->old_of[freshes[k].index] = &m->old->parts[olds[i].index];
            m->continued[olds[i].index] = true;
        }
        i += order <= 0;
        k += order >= 0;
    }
}

static bool is_old_part(const merge *m, s2d_node node) {
    return s2d_find_keyed(m->old_slots, m->old_slot_count, node.index) != NULL;
}

/* ---- Handing content over ---- */

static bool is_called(const s2d_kind *kind, const char *name) {
    return strcmp(kind->name, name) == 0;
}

static bool take_content(s2d_node old, s2d_node fresh) {
    const s2d_kind *kind = s2d_node_get_kind(old);
    if (kind == &s2d_tile_layer_kind) {
        return s2d_map_take_tiles(old, fresh);
    }
    if (S2D_IS(&old.scene->nodes, sprites, old.index)) {
        return s2d_sprite_set_frame(old, s2d_sprite_get_frame(fresh));
    }
    if (is_called(kind, "label")) {
        const s2d_text_style style = s2d_label_get_style(fresh);
        return s2d_label_set_style(old, &style) && s2d_label_set_text(old, s2d_label_get_text(fresh)) &&
               s2d_label_set_text_color(old, s2d_label_get_text_color(fresh));
    }
    if (is_called(kind, "nine-slice")) {
        return s2d_nine_slice_set_frame(old, s2d_nine_slice_get_frame(fresh));
    }
    if (is_called(kind, "tiled sprite")) {
        const s2d_vec2 offset = s2d_tiled_sprite_get_offset(fresh);
        return s2d_tiled_sprite_set_frame(old, s2d_tiled_sprite_get_frame(fresh)) &&
               s2d_tiled_sprite_set_offset(old, offset.x, offset.y);
    }
    return true;
}

static bool take_changes(const s2d_map_part *old, const s2d_map_part *fresh) {
    bool taken = take_content(old->node, fresh->node);
    for (size_t i = 0; i < S2D_MAP_PROPERTIES; i++) {
        if (old->hashes[i] != fresh->hashes[i]) {
            const s2d_value value = s2d_read_node_property(fresh->node, map_properties[i], __func__);
            taken = s2d_set_property(old->node, map_properties[i], &value, "reloading a map") && taken;
        }
    }
    const char *name = s2d_node_get_name(fresh->node);
    const char *old_name = old->layer ? old->layer->name : old->object ? old->object->name : name;
    return (strcmp(name, old_name) == 0 || s2d_node_set_name(old->node, name)) && taken;
}

/* ---- Putting nodes in their places ---- */

/* The last of the game's own nodes that directly follow a node, or else that node. */
static s2d_node last_follower(const merge *m, s2d_node node) {
    for (s2d_node next = s2d_node_get_next_sibling(node); next.scene && !is_old_part(m, next);
         next = s2d_node_get_next_sibling(next)) {
        node = next;
    }
    return node;
}

static void raise_run(s2d_node node, s2d_node last) {
    for (bool done = false; !done;) {
        const s2d_node next = s2d_node_get_next_sibling(node);
        done = s2d_node_equal(node, last);
        s2d_node_raise(node);
        node = next;
    }
}

static s2d_node parent_of(const merge *m, const s2d_map_part *part) {
    return part->parent ? part->parent->node : m->map->node;
}

static void set_node(s2d_map_part *part, s2d_node node) {
    part->node = node;
    if (part->layer) {
        part->layer->node = node;
    } else if (part->object) {
        part->object->node = node;
    }
}

/* A node that the game has destroyed stays so, and one that it has moved to another parent stays there. */
static bool keep_nodes(const merge *m) {
    bool kept = true;
    for (size_t i = 0; i < m->fresh->part_count; i++) {
        s2d_map_part *part = &m->fresh->parts[i];
        const s2d_map_part *old = m->old_of[i];
        if (!old) {
            continue;
        }
        if (s2d_is_alive(old->node)) {
            m->followers[i] = last_follower(m, old->node);
            kept = take_changes(old, part) && kept;
        }
        set_node(part, old->node);
    }
    return kept;
}

/* Each part is raised in turn, and the game's nodes with the one that they follow, so that a hero stays between two
 * layers. */
static bool place_part(const merge *m, size_t index) {
    const s2d_map_part *part = &m->fresh->parts[index], *old = m->old_of[index];
    const s2d_node parent = parent_of(m, part);
    if (!s2d_is_alive(part->node) || !s2d_is_alive(parent)) {
        return true;
    }
    const s2d_node now = s2d_node_get_parent(part->node);
    if (old && s2d_node_equal(now, parent)) {
        raise_run(part->node, m->followers[index]);
        return true;
    }

    return (old && !s2d_node_equal(now, parent_of(m, old))) || s2d_node_set_parent(part->node, parent);
}

/* Its children that are the game's go to the nearest ancestor that stays. */
static void retire_part(const merge *m, const s2d_map_part *part) {
    const s2d_map_part *above = part->parent;
    while (above && !(m->continued[above - m->old->parts] && s2d_is_alive(above->node))) {
        above = above->parent;
    }
    const s2d_node heir = above && !s2d_node_is_within(above->node, part->node) ? above->node : m->map->node;
    for (s2d_node child = s2d_node_get_first_child(part->node); child.scene;) {
        const s2d_node next = s2d_node_get_next_sibling(child);
        const s2d_keyed *known = s2d_find_keyed(m->old_slots, m->old_slot_count, child.index);
        if ((!known || m->continued[known->index]) && !s2d_node_set_parent_in_place(child, heir)) {
            s2d_node_set_parent(child, heir);
        }
        child = next;
    }
}

static bool merge_nodes(merge *m) {
    match_parts(m);
    bool merged = keep_nodes(m);
    for (size_t i = 0; i < m->fresh->part_count; i++) {
        merged = place_part(m, i) && merged;
    }
    for (size_t i = 0; i < m->old->part_count; i++) {
        if (!m->continued[i] && s2d_is_alive(m->old->parts[i].node)) {
            retire_part(m, &m->old->parts[i]);
        }
    }
    for (size_t i = 0; i < m->old->part_count; i++) {
        if (!m->continued[i] && s2d_is_alive(m->old->parts[i].node)) {
            s2d_node_set_parent(m->old->parts[i].node, m->scratch);
        }
    }
    return merged;
}

/* ---- Records ---- */

/* Writes the new records over those of earlier versions, so that a pointer which the game has kept shows the new
 * values. */
static void refresh_records(const merge *m) {
    const s2d_map_records *fresh = m->fresh;
    s2d_keyed *layers = m->keys, *objects = m->keys + fresh->layers.count;
    for (size_t i = 0; i < fresh->layers.count; i++) {
        layers[i] = (s2d_keyed){key_of_layer(fresh->layers.items[i].thing), i};
    }
    for (size_t i = 0; i < fresh->object_count; i++) {
        objects[i] = (s2d_keyed){key_of_object(fresh->by_id[i]), i};
    }
    s2d_sort_keyed(layers, fresh->layers.count);
    s2d_sort_keyed(objects, fresh->object_count);
    for (s2d_map_records *old = m->old; old; old = old->earlier) {
        old->info = fresh->info;
        for (size_t i = 0; i < old->layers.count; i++) {
            s2d_map_layer *layer = (s2d_map_layer *)old->layers.items[i].thing;
            const s2d_keyed *found = s2d_find_keyed(layers, fresh->layers.count, key_of_layer(layer));
            *layer = found ? *(const s2d_map_layer *)fresh->layers.items[found->index].thing : *layer;
        }
        for (size_t i = 0; i < old->object_count; i++) {
            const s2d_keyed *found = s2d_find_keyed(objects, fresh->object_count, key_of_object(old->by_id[i]));
            *old->by_id[i] = found ? *fresh->by_id[found->index] : *old->by_id[i];
        }
    }
}

/* An earlier version's frames would keep its images loaded. */
static void release_old_tiles(const s2d_map_records *records) {
    for (const s2d_map_records *old = records->earlier; old; old = old->earlier) {
        s2d_tileset *tileset = old->tileset;
        if (tileset->refs.references == 0 && tileset->refs.holds == 1) {
            for (size_t i = 0; i < tileset->tiles.count; i++) {
                s2d_frame_drop(tileset->tiles.items[i].frame);
            }
            S2D_FREE_ARRAY(&tileset->assets->hooks.allocator, &tileset->tiles);
        }
    }
}

static bool allocate_merge(merge *m, s2d_arena *arena) {
    const size_t old_parts = m->old->part_count, parts = m->fresh->part_count;
    m->keys = s2d_arena_allocate(arena, old_parts + parts + m->fresh->object_count, sizeof *m->keys);
    m->old_slots = m->keys ? s2d_arena_allocate(arena, old_parts, sizeof *m->old_slots) : NULL;
    m->old_of = m->old_slots ? s2d_arena_allocate(arena, parts, sizeof(s2d_map_part *)) : NULL;
    m->followers = m->old_of ? s2d_arena_allocate(arena, parts, sizeof *m->followers) : NULL;
    m->continued = m->followers ? s2d_arena_allocate(arena, old_parts, sizeof *m->continued) : NULL;
    return m->continued || s2d_fail_within(m->map->origin.path);
}

static void install(merge *m) {
    s2d_map *map = m->map;
    const s2d_vec2 size = s2d_node_get_size(m->scratch), before = m->old->info.origin, after = m->fresh->info.origin;
    if (map->keeps_origin) {
        s2d_node_translate(map->node, before.x - after.x, before.y - after.y);
    }
    const bool merged = merge_nodes(m);
    if (!s2d_map_carry_y_sort_offsets(m->old->tileset, m->fresh->tileset) || !merged) {
        s2d_log(&map->files.assets->hooks, S2D_LOG_ERROR, "%s was reloaded in part: %s", map->origin.path,
                s2d_last_error());
    }
    s2d_map_index_nodes(m->fresh);
    refresh_records(m);
    m->fresh->earlier = m->old;
    map->records = m->fresh;
    s2d_node_set_size(map->node, size.x, size.y);
    s2d_node_set_updating(map->node, m->fresh->repeating != NULL);
    s2d_log(&map->files.assets->hooks, S2D_LOG_INFO, "reloaded %s", map->origin.path);
}

bool s2d_map_reload(s2d_reloadable *files, s2d_reload_stats *stats) {
    s2d_map *map = S2D_OWNER(files, s2d_map, files);
    const s2d_node node = map->node;
    if (!s2d_is_alive(node)) { /* its kind's destroy is still to come */
        return true;
    }
    s2d_arena arena = {.allocator = files->assets->hooks.allocator};
    merge m = {.map = map, .old = map->records, .scratch = s2d_node_create(s2d_scene_root(node.scene))};
    m.fresh = m.scratch.scene || s2d_fail_within(map->origin.path) ? s2d_map_build(map, m.scratch) : NULL;
    const bool reloaded = m.fresh && allocate_merge(&m, &arena);
    if (reloaded) {
        install(&m);
        stats->maps++;
    } else if (m.fresh) {
        s2d_tileset_drop(m.fresh->tileset);
    }
    s2d_arena_free(&arena);
    if (m.scratch.scene) {
        s2d_scene_enter(node.scene);
        s2d_node_destroy(m.scratch); /* which may run the game's code */
        if (s2d_is_alive(node)) {
            release_old_tiles(map->records);
        }
        s2d_scene_leave(node.scene);
    }
    return reloaded;
}
