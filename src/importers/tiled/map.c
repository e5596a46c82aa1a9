/* A map's node, and finding things in its records. */
#include "importers/tiled/builder.h"

#include "assets/store.h"
#include "base/name_index.h"
#include "base/search.h"
#include "scene/kinds.h"

#include <scene2d/parallax.h>
#include <scene2d/sprite.h>

#include <stdlib.h>
#include <string.h>

typedef struct repeating_image {
    s2d_node sprite;
    s2d_vec2 size; /* of its image, when its repeat was last set */
    struct repeating_image *next;
} repeating_image;

typedef struct map_records {
    const s2d_map_info *info; /* NULL in a clone */
    const char *path;
    const s2d_map_object **by_id, **by_node;
    size_t object_count;
    s2d_name_index layers, objects, classes;
    repeating_image *repeating;
    uint64_t assets_revision;
} map_records;

/* A clone gets no records, because they point to the original's nodes. */
static bool clone(s2d_node copy, void *data) {
    (void)copy;
    *(map_records *)data = (map_records){0};
    return true;
}

static void destroy(void *data) {
    const map_records *records = data;
    if (records->info) {
        s2d_tileset_drop(records->info->tileset);
    }
}

/* Keeps the copies of an image edge to edge when a reload changes its size. */
static void update(s2d_node map, void *data, float seconds) {
    (void)map, (void)seconds;
    map_records *records = data;
    if (!records->info || records->assets_revision == records->info->tileset->assets->revision) {
        return;
    }
    records->assets_revision = records->info->tileset->assets->revision;
    for (repeating_image *image = records->repeating; image; image = image->next) {
        const s2d_frame *frame = s2d_node_is_valid(image->sprite) ? s2d_sprite_get_frame(image->sprite) : NULL;
        if (frame) {
            const s2d_vec2 period = s2d_node_get_repeat(image->sprite), size = s2d_frame_get_size(frame);
            s2d_node_set_repeat(image->sprite, period.x == image->size.x ? size.x : period.x,
                                period.y == image->size.y ? size.y : period.y);
            image->size = size;
        }
    }
}

const s2d_kind s2d_map_kind = {.name = "map",
                               .data_size = sizeof(map_records),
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

static bool index_layers(const s2d_map_builder *builder, s2d_name_index *index) {
    size_t count = 0;
    for (const s2d_map_layer *layer = builder->info->layers; layer; layer = layer->next) {
        count++;
    }
    index->items = s2d_map_allocate(builder, count, sizeof *index->items);
    if (!index->items) {
        return false;
    }
    for (const s2d_map_layer *layer = builder->info->layers; layer; layer = layer->next) {
        s2d_name_index_add(index, layer->name, layer);
    }
    s2d_name_index_sort(index);
    return true;
}

static bool index_objects(const s2d_map_builder *builder, map_records *records) {
    const size_t count = records->object_count = builder->object_count;
    records->by_id = s2d_map_allocate(builder, 2 * count, sizeof *records->by_id);
    s2d_named *named = records->by_id ? s2d_map_allocate(builder, 2 * count, sizeof *named) : NULL;
    if (!named) {
        return false;
    }
    records->by_node = records->by_id + count;
    records->objects.items = named;
    records->classes.items = named + count;
    const s2d_map_object *object = NULL;
    for (size_t i = 0; i < count; i++) {
        records->by_id[i] = records->by_node[i] = object = next_object(builder->info, object);
        s2d_name_index_add(&records->objects, object->name, object);
        s2d_name_index_add(&records->classes, object->class_name, object);
    }
    qsort(records->by_id, count, sizeof *records->by_id, compare_ids);
    qsort(records->by_node, count, sizeof *records->by_node, compare_nodes);
    s2d_name_index_sort(&records->objects);
    s2d_name_index_sort(&records->classes);
    return true;
}

static bool list_repeating_images(const s2d_map_builder *builder, repeating_image **first) {
    for (const s2d_map_layer *layer = builder->info->layers; layer; layer = layer->next) {
        const s2d_vec2 period = s2d_node_get_repeat(layer->node);
        if (period.x != 0 || period.y != 0) {
            repeating_image *image = s2d_map_allocate(builder, 1, sizeof *image);
            if (!image) {
                return false;
            }
            *image = (repeating_image){layer->node, s2d_frame_get_size(s2d_sprite_get_frame(layer->node)), *first};
            *first = image;
        }
    }
    return true;
}

bool s2d_map_attach_records(const s2d_map_builder *builder, s2d_node map) {
    const size_t path_size = strlen(builder->path) + 1;
    char *path = s2d_map_allocate(builder, path_size, 1);
    map_records records = {builder->info, path, .assets_revision = builder->tileset->assets->revision};
    if (!path || !index_layers(builder, &records.layers) || !index_objects(builder, &records) ||
        !list_repeating_images(builder, &records.repeating) || !s2d_node_set_updating(map, records.repeating != NULL)) {
        return false;
    }
    memcpy(path, builder->path, path_size);
    *(map_records *)s2d_node_get_kind_data(map, &s2d_map_kind) = records;
    s2d_tileset_hold(builder->tileset);
    return true;
}

static const map_records *records_of(s2d_node map, const char *call) {
    const map_records *records = s2d_data_of_kind(map, &s2d_map_kind, call);
    if (!records) {
        return NULL;
    }
    return records->info || s2d_fail(call, "a clone of a map has no records") ? records : NULL;
}

const s2d_map_info *s2d_map_get_info(s2d_node map) {
    const map_records *records = records_of(map, __func__);
    return records ? records->info : NULL;
}

const s2d_map_layer *s2d_map_find_layer(s2d_node map, const char *name) {
    const map_records *records = records_of(map, __func__);
    if (!records || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    return s2d_name_index_require(records->layers, name, records->path, "layer");
}

const s2d_map_object *s2d_map_find_object(s2d_node map, const char *name) {
    const map_records *records = records_of(map, __func__);
    if (!records || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    return s2d_name_index_require(records->objects, name, records->path, "object");
}

const s2d_map_object *s2d_map_get_object(s2d_node map, uint32_t id) {
    const map_records *records = records_of(map, __func__);
    if (!records) {
        return NULL;
    }
    /* 0 is a reference to nothing, and also the id of every object in a file from before Tiled 0.11. */
    const s2d_map_object *key = &(s2d_map_object){.id = id};
    const s2d_map_object *const *found =
        id ? bsearch(&key, records->by_id, records->object_count, sizeof key, compare_ids) : NULL;
    if (!found) {
        s2d_fail(records->path, "there is no object with the id %u", id);
        s2d_mark_miss();
    }
    return found ? *found : NULL;
}

const s2d_map_object *s2d_map_find_object_by_node(s2d_node map, s2d_node node) {
    const map_records *records = records_of(map, __func__);
    if (!records || !node.scene || !S2D_ALIVE(node)) {
        return NULL;
    }
    const s2d_map_object *key = &(s2d_map_object){.node = node};
    const s2d_map_object *const *found =
        bsearch(&key, records->by_node, records->object_count, sizeof key, compare_nodes);
    return found && s2d_node_equal((*found)->node, node) ? *found : NULL;
}

size_t s2d_map_list_objects(s2d_node map, const char *class_name, const s2d_map_object **objects, size_t capacity) {
    const map_records *records = records_of(map, __func__);
    if (!records || (capacity > 0 && !S2D_PRESENT(objects, "object array"))) {
        return 0;
    }
    const s2d_name_index of_class = s2d_name_index_find(records->classes, class_name ? class_name : "");
    const size_t count = class_name ? of_class.count : records->object_count;
    for (size_t i = 0; i < count && i < capacity; i++) {
        objects[i] = class_name ? of_class.items[i].thing : next_object(records->info, i ? objects[i - 1] : NULL);
    }
    return count;
}
