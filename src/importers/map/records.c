/* A map's node, and finding things in its records. */
#include "importers/map/map.h"

#include "base/search.h"
#include "nodes/tiles/tileset.h"
#include "scene/kinds.h"

#include <scene2d/parallax.h>
#include <scene2d/sprite.h>

#include <stdlib.h>
#include <string.h>

/* A clone gets no records, because they point to the original's nodes. */
static bool clone(s2d_node copy, void *data) {
    (void)copy;
    *(s2d_map *)data = (s2d_map){0};
    return true;
}

static void destroy(void *data) {
    s2d_map *map = data;
    while (map->records) {
        s2d_tileset *tileset = map->records->tileset;
        map->records = map->records->earlier;
        s2d_tileset_drop(tileset);
    }
    s2d_reloadable_end(&map->files);
    s2d_map_origin_free(&map->origin);
}

/* Keeps the copies of an image edge to edge when a reload changes its size. */
static void update(s2d_node node, void *data, float seconds) {
    (void)node, (void)seconds;
    s2d_map *map = data;
    if (!map->records || map->assets_revision == map->files.assets->revision) {
        return;
    }
    map->assets_revision = map->files.assets->revision;
    for (s2d_repeating_image *image = map->records->repeating; image; image = image->next) {
        const s2d_node sprite = image->layer->node;
        const s2d_frame *frame = s2d_node_is_valid(sprite) ? s2d_sprite_get_frame(sprite) : NULL;
        if (frame) {
            const s2d_vec2 period = s2d_node_get_repeat(sprite), size = s2d_frame_get_size(frame);
            s2d_node_set_repeat(sprite, period.x == image->size.x ? size.x : period.x,
                                period.y == image->size.y ? size.y : period.y);
            image->size = size;
        }
    }
}

const s2d_kind s2d_map_kind = {.name = "map",
                               .data_size = sizeof(s2d_map),
                               .update = update,
                               .clone = clone,
                               .destroy = destroy,
                               .built_in = true};

/* The object after `object` in any layer, or the first for NULL. */
static const s2d_map_object *next_object(const s2d_map_info *info, const s2d_map_object *object) {
    if (object && object->next) {
        return object->next;
    }
    const s2d_map_layer *layer = object ? object->layer->next : info->layers;
    while (layer && !layer->objects) {
        layer = layer->next;
    }
    return layer ? layer->objects : NULL;
}

static int compare_ids(const void *a, const void *b) {
    return S2D_COMPARE((*(const s2d_map_object *const *)a)->id, (*(const s2d_map_object *const *)b)->id);
}

static int compare_nodes(const void *a, const void *b) {
    return S2D_COMPARE((*(const s2d_map_object *const *)a)->node.index,
                       (*(const s2d_map_object *const *)b)->node.index);
}

static bool index_layers(s2d_map_records *records) {
    size_t count = 0;
    for (const s2d_map_layer *layer = records->info.layers; layer; layer = layer->next) {
        count++;
    }
    records->layers.items = s2d_arena_allocate(&records->tileset->arena, count, sizeof(s2d_named));
    if (!records->layers.items) {
        return false;
    }
    for (const s2d_map_layer *layer = records->info.layers; layer; layer = layer->next) {
        s2d_name_index_add(&records->layers, layer->name, layer);
    }
    s2d_name_index_sort(&records->layers);
    return true;
}

void s2d_map_index_nodes(const s2d_map_records *records) {
    qsort(records->by_node, records->object_count, sizeof(s2d_map_object *), compare_nodes);
}

static bool index_objects(s2d_map_records *records) {
    size_t count = 0, iids = 0;
    const s2d_map_object *object = NULL;
    for (; (object = next_object(&records->info, object)) != NULL; count++) {
        iids += object->iid[0] != '\0';
    }
    records->object_count = count;
    records->by_id = s2d_arena_allocate(&records->tileset->arena, 2 * count, sizeof(s2d_map_object *));
    s2d_named *named =
        records->by_id ? s2d_arena_allocate(&records->tileset->arena, 2 * count + iids, sizeof *named) : NULL;
    if (!named) {
        return false;
    }
    records->by_node = records->by_id + count;
    records->classes.items = named;
    records->objects.items = named + count;
    for (size_t i = 0; i < count; i++) {
        object = next_object(&records->info, object);
        records->by_id[i] = records->by_node[i] = (s2d_map_object *)object;
        s2d_name_index_add(&records->objects, object->name, object);
        s2d_name_index_add(&records->classes, object->class_name, object);
        if (object->iid[0]) {
            s2d_name_index_add(&records->objects, object->iid, object);
        }
    }
    qsort(records->by_id, count, sizeof(s2d_map_object *), compare_ids);
    s2d_map_index_nodes(records);
    s2d_name_index_sort(&records->objects);
    s2d_name_index_sort(&records->classes);
    return true;
}

static bool list_repeating_images(s2d_map_records *records) {
    for (const s2d_map_layer *layer = records->info.layers; layer; layer = layer->next) {
        const s2d_vec2 period = s2d_node_get_repeat(layer->node);
        if (period.x != 0 || period.y != 0) {
            s2d_repeating_image *image = s2d_arena_allocate(&records->tileset->arena, 1, sizeof *image);
            if (!image) {
                return false;
            }
            *image =
                (s2d_repeating_image){layer, s2d_frame_get_size(s2d_sprite_get_frame(layer->node)), records->repeating};
            records->repeating = image;
        }
    }
    return true;
}

bool s2d_map_index_records(s2d_map_records *records) {
    return index_layers(records) && index_objects(records) && list_repeating_images(records);
}

static const s2d_map_records *records_of(s2d_node node, const char *call) {
    const s2d_map *map = s2d_data_of_kind(node, &s2d_map_kind, call);
    return map && (map->records || s2d_fail(call, "a clone of a map has no records")) ? map->records : NULL;
}

static const char *path_of(s2d_node node) {
    return ((const s2d_map *)s2d_data_of(node.scene, node.index))->origin.path;
}

const s2d_map_info *s2d_map_get_info(s2d_node map) {
    const s2d_map_records *records = records_of(map, __func__);
    return records ? &records->info : NULL;
}

const s2d_map_layer *s2d_map_find_layer(s2d_node map, const char *name) {
    const s2d_map_records *records = records_of(map, __func__);
    if (!records || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    return s2d_name_index_require(records->layers, name, path_of(map), "layer");
}

int32_t s2d_map_layer_get_value(const s2d_map_layer *layer, int column, int row) {
    const bool inside = S2D_PRESENT(layer, "layer") && layer->values && column >= 0 && column < layer->columns &&
                        row >= 0 && row < layer->rows;
    return inside ? layer->values[(size_t)row * (size_t)layer->columns + (size_t)column] : 0;
}

const s2d_map_object *s2d_map_find_object(s2d_node map, const char *name) {
    const s2d_map_records *records = records_of(map, __func__);
    if (!records || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    return s2d_name_index_require(records->objects, name, path_of(map), "object");
}

const s2d_map_object *s2d_map_get_object(s2d_node map, uint32_t id) {
    const s2d_map_records *records = records_of(map, __func__);
    if (!records) {
        return NULL;
    }
    /* 0 is a reference to nothing, and also the id of every object in a file from before Tiled 0.11. */
    const s2d_map_object *key = &(s2d_map_object){.id = id};
    const s2d_map_object *const *found =
        id ? bsearch(&key, records->by_id, records->object_count, sizeof key, compare_ids) : NULL;
    if (!found) {
        s2d_fail(path_of(map), "there is no object with the id %u", id);
        s2d_mark_miss();
    }
    return found ? *found : NULL;
}

const s2d_map_object *s2d_map_find_object_by_node(s2d_node map, s2d_node node) {
    const s2d_map_records *records = records_of(map, __func__);
    if (!records || !node.scene || !S2D_ALIVE(node)) {
        return NULL;
    }
    const s2d_map_object *key = &(s2d_map_object){.node = node};
    const s2d_map_object *const *found =
        bsearch(&key, records->by_node, records->object_count, sizeof key, compare_nodes);
    return found && s2d_node_equal((*found)->node, node) ? *found : NULL;
}

size_t s2d_map_list_objects(s2d_node map, const char *class_name, const s2d_map_object **objects, size_t capacity) {
    const s2d_map_records *records = records_of(map, __func__);
    if (!records || (capacity > 0 && !S2D_PRESENT(objects, "object array"))) {
        return 0;
    }
    const s2d_name_index of_class = s2d_name_index_find(records->classes, class_name ? class_name : "");
    const size_t count = class_name ? of_class.count : records->object_count;
    for (size_t i = 0; i < count && i < capacity; i++) {
        objects[i] = class_name ? of_class.items[i].thing : next_object(&records->info, i ? objects[i - 1] : NULL);
    }
    return count;
}
