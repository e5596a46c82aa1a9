/* A map's node, and finding things in its records. */
#include "importers/tiled/builder.h"

#include "assets/store.h"
#include "base/nearest_name.h"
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
    const s2d_map_object **by_id;
    size_t object_count;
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
    const s2d_map_object **by_id = s2d_map_allocate(builder, builder->object_count, sizeof *by_id);
    const size_t path_size = strlen(builder->path) + 1;
    char *path = by_id ? s2d_map_allocate(builder, path_size, 1) : NULL;
    repeating_image *repeating = NULL;
    if (!path || !list_repeating_images(builder, &repeating) || !s2d_node_set_updating(map, repeating != NULL)) {
        return false;
    }
    memcpy(path, builder->path, path_size);
    for (size_t i = 0; i < builder->object_count; i++) {
        by_id[i] = next_object(builder->info, i ? by_id[i - 1] : NULL);
    }
    qsort(by_id, builder->object_count, sizeof *by_id, compare_ids);
    map_records *records = s2d_node_get_kind_data(map, &s2d_map_kind);
    *records =
        (map_records){builder->info, path, by_id, builder->object_count, repeating, builder->tileset->assets->revision};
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
    const s2d_map_layer *layer = records->info->layers;
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->next;
    }
    if (!layer) {
        s2d_nearest_name nearest = {.wanted = name};
        for (const s2d_map_layer *other = records->info->layers; other; other = other->next) {
            s2d_nearest_name_offer(&nearest, other->name);
        }
        s2d_fail_unknown_name(records->path, "layer", &nearest);
    }
    return layer;
}

const s2d_map_object *s2d_map_find_object(s2d_node map, const char *name) {
    const map_records *records = records_of(map, __func__);
    if (!records || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    const s2d_map_object *object = next_object(records->info, NULL);
    while (object && strcmp(object->name, name) != 0) {
        object = next_object(records->info, object);
    }
    if (!object) {
        s2d_nearest_name nearest = {.wanted = name};
        for (size_t i = 0; i < records->object_count; i++) {
            s2d_nearest_name_offer(&nearest, records->by_id[i]->name);
        }
        s2d_fail_unknown_name(records->path, "object", &nearest);
    }
    return object;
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
    for (size_t i = 0; i < records->object_count; i++) {
        if (s2d_node_equal(records->by_id[i]->node, node)) {
            return records->by_id[i];
        }
    }
    return NULL;
}

size_t s2d_map_list_objects(s2d_node map, const char *class_name, const s2d_map_object **objects, size_t capacity) {
    const map_records *records = records_of(map, __func__);
    if (!records || (capacity > 0 && !S2D_PRESENT(objects, "object array"))) {
        return 0;
    }
    size_t count = 0;
    const s2d_map_object *object = next_object(records->info, NULL);
    for (; object; object = next_object(records->info, object)) {
        if ((!class_name || strcmp(object->class_name, class_name) == 0) && count++ < capacity) {
            objects[count - 1] = object;
        }
    }
    return count;
}
