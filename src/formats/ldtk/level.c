/* A level's background, layers, tiles, values and entities. */
#include "formats/ldtk/ldtk.h"

#include "base/search.h"
#include "formats/number.h"

#include <scene2d/image.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FARTHEST = S2D_MAX_CELL / 2, MOST_LAYERS = 65536 };

static void *allocate(s2d_arena *arena, const s2d_element *element, size_t count, size_t size) {
    void *block = s2d_arena_allocate(arena, count, size);
    if (!block) {
        s2d_fail_within(s2d_element_document(element)->path);
    }
    return block;
}

static size_t count_from(const s2d_element *first) {
    return first ? first->parent->count : 0;
}

static bool read_range(const s2d_element *owner, const char *name, float lowest, float highest, float *value) {
    return s2d_field_float(owner, name, value) &&
           ((*value >= lowest && *value <= highest) ||
            s2d_element_fail(owner, "\"%s\" is %g, but must be from %g to %g", name, *value, lowest, highest));
}

static bool read_xy(const s2d_element *owner, const char *x, const char *y, s2d_vec2 *value) {
    return read_range(owner, x, -FARTHEST, FARTHEST, &value->x) && read_range(owner, y, -FARTHEST, FARTHEST, &value->y);
}

/* An array of two or four numbers. */
static bool read_array(const s2d_element *owner, const char *name, float *values, size_t count) {
    const s2d_element *field = s2d_element_field(owner, name);
    bool read = s2d_element_floats(field, values, count);
    for (size_t i = 0; read && field && i < count; i++) {
        read = fabsf(values[i]) <= FARTHEST ||
               s2d_element_fail(field, "%g is past the limit of %d from 0", values[i], FARTHEST);
    }
    return read;
}

static bool read_pair(const s2d_element *owner, const char *name, s2d_vec2 *pair) {
    float values[] = {pair->x, pair->y};
    const bool read = read_array(owner, name, values, 2);
    *pair = (s2d_vec2){values[0], values[1]};
    return read;
}

static bool read_rect(const s2d_element *owner, const char *name, s2d_rect *rect) {
    float values[] = {rect->x, rect->y, rect->w, rect->h};
    const bool read = read_array(owner, name, values, 4);
    *rect = (s2d_rect){values[0], values[1], values[2], values[3]};
    return read;
}

static bool require_int(const s2d_element *owner, const char *name, int lowest, int highest, int *value) {
    return s2d_field_require(owner, name) && s2d_field_int(owner, name, lowest, highest, value);
}

static const s2d_element *find_definition(const s2d_ldtk_definitions *list, const s2d_element *owner,
                                          const char *name) {
    int uid = 0;
    if (!require_int(owner, name, 0, INT_MAX, &uid)) {
        return NULL;
    }
    const s2d_ldtk_definition *found =
        bsearch(&(uint32_t){(uint32_t)uid}, list->items, list->count, sizeof *found, s2d_compare_keys);
    if (!found) {
        s2d_element_fail(s2d_element_field(owner, name), "the project has no definition with the uid %d", uid);
    }
    return found ? found->element : NULL;
}

static bool use_tileset(const s2d_ldtk_level *level, const s2d_element *field, const s2d_ldtk_tileset **used) {
    s2d_ldtk_tileset *tileset = NULL;
    const bool read = s2d_ldtk_find_tileset(level, field, &tileset);
    if (tileset) {
        tileset->used = true;
    }
    *used = tileset;
    return read;
}

/* ---- Tiles ---- */

/* Where the editor puts a picture along one axis, when that is not the size of a cell or the layer has a pivot. */
static int place_picture(const s2d_ldtk_layer *layer, float corner, float pivot, bool flipped, bool by_rule) {
    const float cell = (float)layer->cell_size, spare = cell - (float)layer->tileset->tile_size;
    const float shift = by_rule ? pivot * cell + (flipped ? spare : 0) : (flipped ? 1 - pivot : pivot) * spare;
    return (int)lroundf(corner + shift);
}

static bool read_tile(const s2d_ldtk_layer *layer, const s2d_element *element, s2d_vec2 pivot, bool by_rule,
                      s2d_ldtk_tile *tile) {
    const s2d_ldtk_tileset *tileset = layer->tileset;
    s2d_vec2 corner = {0, 0}, source = {0, 0};
    int flips = 0;
    tile->alpha = 1;
    if (!s2d_field_require(element, "px") || !read_pair(element, "px", &corner) || !s2d_field_require(element, "src") ||
        !read_pair(element, "src", &source) || !s2d_field_int(element, "f", 0, 3, &flips) ||
        !read_range(element, "a", 0, 1, &tile->alpha)) {
        return false;
    }
    const float step = (float)(tileset->tile_size + tileset->spacing);
    tile->column = (int)floorf((source.x - (float)tileset->padding) / step);
    tile->row = (int)floorf((source.y - (float)tileset->padding) / step);
    tile->flips = (flips & 1 ? S2D_TILE_FLIP_X : 0) | (flips & 2 ? S2D_TILE_FLIP_Y : 0);
    tile->x = place_picture(layer, corner.x, pivot.x, flips & 1, by_rule);
    tile->y = place_picture(layer, corner.y, pivot.y, flips & 2, by_rule);
    return true;
}

static bool read_tiles(s2d_ldtk_level *level, const s2d_element *definition, s2d_ldtk_layer *layer) {
    const bool by_rule = strcmp(layer->type, "Tiles") != 0;
    const s2d_element *element = NULL, *uid = s2d_element_child(layer->element, "__tilesetDefUid");
    s2d_vec2 pivot = {0, 0};
    uid = uid ? s2d_element_field(layer->element, uid->name)
              : s2d_element_field(definition, by_rule ? "autoTilesetDefUid" : "tilesetDefUid");
    if (!use_tileset(level, uid, &layer->tileset) ||
        !s2d_ldtk_first(layer->element, by_rule ? "autoLayerTiles" : "gridTiles", &element) ||
        !read_range(definition, "tilePivotX", -16, 16, &pivot.x) ||
        !read_range(definition, "tilePivotY", -16, 16, &pivot.y)) {
        return false;
    }
    if (!layer->tileset) {
        if (element) {
            s2d_element_warn(level->hooks, layer->element,
                             "its tiles are left out: its tileset has no image file, as with LDtk's own icons");
        }
        return true;
    }
    layer->tiles = allocate(&level->scratch, layer->element, count_from(element), sizeof *layer->tiles);
    bool read = layer->tiles != NULL;
    for (; read && element; element = element->next) {
        read = read_tile(layer, element, pivot, by_rule, &layer->tiles[layer->tile_count++]);
    }
    return read;
}

/* ---- IntGrid values ---- */

static bool read_csv(const s2d_element *csv, int32_t *values) {
    const char *text = csv->numbers;
    for (size_t i = 0; i < csv->count; i++) {
        double value = 0;
        if (!s2d_scan_item(&text, &value) || value < 0 || value > INT32_MAX || value != floor(value)) {
            return s2d_element_fail(csv, "value %zu is not a whole number from 0 to %d", i, INT32_MAX);
        }
        values[i] = (int32_t)value;
    }
    return true;
}

/* Before version 0.8, only the cells that have a value are listed, and values count from 0. */
static bool read_sparse_values(const s2d_ldtk_layer *layer, int cell_count) {
    const s2d_element *item = NULL;
    bool read = s2d_ldtk_first(layer->element, "intGrid", &item);
    for (; read && item; item = item->next) {
        int cell = 0, value = 0;
        read =
            require_int(item, "coordId", 0, cell_count - 1, &cell) && require_int(item, "v", 0, INT32_MAX - 1, &value);
        if (read) {
            layer->values[cell] = value + 1;
        }
    }
    return read;
}

static bool read_value_names(s2d_ldtk_level *level, const s2d_element *definition, s2d_ldtk_layer *layer) {
    const s2d_element *item = NULL;
    const s2d_property **link = &layer->properties;
    if (!s2d_ldtk_first(definition, "intGridValues", &item) ||
        (layer->colors = allocate(&level->scratch, definition, count_from(item), sizeof *layer->colors)) == NULL) {
        return false;
    }
    for (; item; item = item->next) {
        s2d_ldtk_value *color = &layer->colors[layer->color_count++];
        int value = (int)layer->color_count;
        const char *name = "";
        if (!s2d_field_int(item, "value", 0, INT32_MAX, &value) ||
            !s2d_ldtk_color(s2d_element_field(item, "color"), &color->color) ||
            !s2d_ldtk_keep_text(level->kept, s2d_element_field(item, "identifier"), &name)) {
            return false;
        }
        color->value = (uint32_t)value;
        s2d_property *property = name[0] ? s2d_ldtk_add_property(level, &link, name, S2D_PROPERTY_INT) : NULL;
        if (property) {
            property->number = value;
        } else if (name[0]) {
            return false;
        }
    }
    qsort(layer->colors, layer->color_count, sizeof *layer->colors, s2d_compare_keys);
    return true;
}

static bool read_values(s2d_ldtk_level *level, const s2d_element *definition, s2d_ldtk_layer *layer) {
    const s2d_element *csv = s2d_element_field(layer->element, "intGridCsv");
    const int count = layer->columns * layer->rows;
    if (csv && (csv->type != S2D_ELEMENT_NUMBERS || csv->count != (uint32_t)count)) {
        return s2d_element_fail(csv, "it has %u values, but %d x %d cells need %d numbers", csv->count, layer->columns,
                                layer->rows, count);
    }
    layer->values = allocate(level->kept, layer->element, (size_t)count, sizeof *layer->values);
    return layer->values && (csv ? read_csv(csv, layer->values) : read_sparse_values(layer, count)) &&
           read_value_names(level, definition, layer);
}

/* ---- Entities ---- */

static bool read_picture(s2d_ldtk_level *level, const s2d_element *definition, s2d_ldtk_entity *entity) {
    static const char *const fits[] = {"Stretch",         "FitInside",         "Cover",     "Repeat",
                                       "FullSizeCropped", "FullSizeUncropped", "NineSlice", "Crop"};
    const s2d_element *tile = s2d_element_field(entity->element, "__tile");
    const char *fit = fits[0];
    s2d_vec2 corner = {0, 0}, size = {0, 0};
    s2d_rect borders = {0};
    if (!use_tileset(level, s2d_element_field(tile, "tilesetUid"), &entity->tileset) ||
        !read_xy(tile, "x", "y", &corner) || !read_xy(tile, "w", "h", &size) ||
        !s2d_field_text(definition, "tileRenderMode", &fit)) {
        return false;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(fits); i++) {
        entity->fit = strcmp(fit, fits[i]) != 0 ? entity->fit
                      : i > S2D_LDTK_NINE_SLICE ? S2D_LDTK_COVER
                                                : (s2d_ldtk_fit)i;
    }
    entity->tile = (s2d_rect){corner.x, corner.y, size.x, size.y};
    entity->opacity = 1;
    const s2d_element *sides = s2d_element_field(definition, "nineSliceBorders");
    const bool read = read_rect(tile, "srcRect", &entity->tile) &&
                      read_range(definition, "tileOpacity", 0, 1, &entity->opacity) &&
                      (!sides || sides->count == 0 || read_rect(definition, "nineSliceBorders", &borders));
    entity->borders = (s2d_borders){.top = borders.x, .right = borders.y, .bottom = borders.w, .left = borders.h};
    return read;
}

static bool read_entity(s2d_ldtk_level *level, s2d_ldtk_entity *entity) {
    const s2d_element *element = entity->element,
                      *definition = find_definition(&level->entity_definitions, element, "defUid");
    entity->id = ++level->entity_count;
    return definition && s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "__identifier"), &entity->name) &&
           s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "iid"), &entity->iid) &&
           s2d_field_require(element, "px") && read_pair(element, "px", &entity->position) &&
           read_xy(definition, "width", "height", &entity->size) &&
           read_xy(element, "width", "height", &entity->size) &&
           read_xy(definition, "pivotX", "pivotY", &entity->pivot) && read_pair(element, "__pivot", &entity->pivot) &&
           ((entity->size.x >= 0 && entity->size.y >= 0) || s2d_element_fail(element, "its size is negative")) &&
           read_picture(level, definition, entity) &&
           (!entity->iid[0] || s2d_string_map_put(&level->hooks->allocator, &level->entities, entity->iid, entity) ||
            s2d_fail_within(level->project->path));
}

static bool read_entities(s2d_ldtk_level *level, s2d_ldtk_layer *layer) {
    const s2d_element *element = NULL;
    bool read = s2d_ldtk_first(layer->element, "entityInstances", &element) &&
                (layer->entities =
                     allocate(&level->scratch, layer->element, count_from(element), sizeof *layer->entities)) != NULL;
    for (; read && element; element = element->next) {
        layer->entities[layer->entity_count].element = element;
        read = read_entity(level, &layer->entities[layer->entity_count++]);
    }
    return read;
}

/* ---- Layers and the level ---- */

static bool read_grid(s2d_ldtk_level *level, s2d_ldtk_layer *layer) {
    const s2d_element *element = layer->element;
    if (!require_int(element, "__cWid", 1, S2D_MAX_CELL, &layer->columns) ||
        !require_int(element, "__cHei", 1, S2D_MAX_CELL, &layer->rows) ||
        !require_int(element, "__gridSize", 1, S2D_MAX_IMAGE_SIDE, &layer->cell_size)) {
        return false;
    }
    level->cell_count += layer->has_entities ? 0 : (uint64_t)layer->columns * (uint64_t)layer->rows;
    return level->cell_count <= S2D_MAX_MAP_CELLS ||
           s2d_element_fail(element, "the level's layers have more than %d cells, which is the limit",
                            S2D_MAX_MAP_CELLS);
}

static bool read_layer(s2d_ldtk_level *level, const s2d_element *element, s2d_ldtk_layer *layer) {
    *layer = (s2d_ldtk_layer){.element = element, .scales_with_parallax = true, .visible = true, .opacity = 1};
    const s2d_element *definition = find_definition(&level->layer_definitions, element, "layerDefUid");
    int uid = 0;
    if (!definition || !s2d_field_int(element, "layerDefUid", 0, INT_MAX, &uid) ||
        !s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "__identifier"), &layer->name) ||
        !s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "__type"), &layer->type)) {
        return false;
    }
    layer->uid = (uint32_t)uid;
    layer->has_entities = strcmp(layer->type, "Entities") == 0;
    const bool has_values = strcmp(layer->type, "IntGrid") == 0;
    if (!layer->has_entities && !has_values && strcmp(layer->type, "Tiles") != 0 &&
        strcmp(layer->type, "AutoLayer") != 0) {
        return s2d_element_fail(element, "its type \"%.40s\" is not IntGrid, Entities, Tiles or AutoLayer",
                                layer->type);
    }
    return read_grid(level, layer) && read_range(element, "__opacity", 0, 1, &layer->opacity) &&
           s2d_field_bool(element, "visible", &layer->visible) &&
           read_xy(element, "__pxTotalOffsetX", "__pxTotalOffsetY", &layer->offset) &&
           read_range(definition, "parallaxFactorX", -16, 16, &layer->parallax.x) &&
           read_range(definition, "parallaxFactorY", -16, 16, &layer->parallax.y) &&
           s2d_field_bool(definition, "parallaxScaling", &layer->scales_with_parallax) &&
           (layer->has_entities ? read_entities(level, layer) : read_tiles(level, definition, layer)) &&
           (!has_values || read_values(level, definition, layer));
}

static bool read_background(const s2d_element *element, s2d_ldtk_background *background) {
    const s2d_element *place = s2d_element_field(element, "__bgPos");
    const char *mode = "";
    *background = (s2d_ldtk_background){.image = "", .scale = {1, 1}, .pivot = {0.5F, 0.5F}};
    const bool read =
        s2d_ldtk_color(s2d_element_field(element, "__bgColor"), &background->color) &&
        s2d_field_text(element, "bgRelPath", &background->image) && s2d_field_text(element, "bgPos", &mode) &&
        read_xy(element, "bgPivotX", "bgPivotY", &background->pivot) &&
        read_rect(place, "cropRect", &background->crop) && read_pair(place, "topLeftPx", &background->corner) &&
        read_pair(place, "scale", &background->scale);
    background->repeats = strcmp(mode, "Repeat") == 0;
    return read;
}

static bool read_all_fields(s2d_ldtk_level *level, const s2d_element *element) {
    bool read = s2d_ldtk_read_fields(level, NULL, element, &level->properties);
    for (const s2d_ldtk_layer *layer = level->layers; layer < level->layers + level->layer_count; layer++) {
        for (size_t i = 0; read && i < layer->entity_count; i++) {
            read = s2d_ldtk_read_fields(level, layer, layer->entities[i].element, &layer->entities[i].properties);
        }
    }
    return read;
}

bool s2d_ldtk_read_level(s2d_ldtk_level *level, const s2d_element *element) {
    const s2d_element *layer = NULL;
    int width = 0, height = 0;
    if (!s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "identifier"), &level->name) ||
        !s2d_ldtk_keep_text(level->kept, s2d_element_field(element, "iid"), &level->iid) ||
        !require_int(element, "pxWid", 1, S2D_MAX_CELL, &width) ||
        !require_int(element, "pxHei", 1, S2D_MAX_CELL, &height) || !read_background(element, &level->background) ||
        !s2d_field_require(element, "layerInstances") || !s2d_ldtk_first(element, "layerInstances", &layer)) {
        return false;
    }
    if (count_from(layer) > MOST_LAYERS) {
        return s2d_element_fail(element, "it has more than %d layers, which is the limit", MOST_LAYERS);
    }
    level->size = (s2d_vec2){(float)width, (float)height};
    level->layer_count = count_from(layer);
    level->layers = allocate(&level->scratch, element, level->layer_count, sizeof *level->layers);
    bool read = level->layers != NULL;
    for (size_t i = level->layer_count; read && layer; layer = layer->next) { /* the file has them from the front */
        read = read_layer(level, layer, &level->layers[--i]);
    }
    return read && read_all_fields(level, element);
}
