#include "formats/tiled/reader.h"

#include "base/search.h"
#include "formats/number.h"

#include <limits.h>
#include <stdlib.h>

#define HIGHEST_ID S2D_TILE_ID(UINT32_MAX)

const s2d_tiled_tile *s2d_tiled_find_tile(const s2d_tiled_tileset *tileset, uint32_t id) {
    const s2d_tiled_tile key = {.id = id};
    return tileset->tile_count ? bsearch(&key, tileset->tiles, tileset->tile_count, sizeof key, s2d_compare_keys)
                               : NULL;
}

static bool read_animation(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_tile *tile) {
    const s2d_element *owner = s2d_is_xml(element) ? s2d_element_child(element, "animation") : element, *frame = NULL;
    if (!s2d_tiled_first(owner, "frame", "animation", &frame)) {
        return false;
    }
    tile->steps = s2d_tiled_allocate(reader->source->kept, element, s2d_tiled_count(frame), sizeof *tile->steps);
    for (; tile->steps && frame; frame = s2d_tiled_next(frame)) {
        s2d_tile_step *step = &tile->steps[tile->step_count++];
        uint32_t milliseconds = 0;
        if (!s2d_field_require(frame, "tileid") || !s2d_tiled_unsigned(frame, "tileid", HIGHEST_ID, &step->tile) ||
            !s2d_tiled_unsigned(frame, "duration", INT32_MAX, &milliseconds)) {
            return false;
        }
        step->seconds = (float)(milliseconds / 1000.0);
    }
    return tile->steps != NULL;
}

/* Before Tiled 1.2, JSON had a tile's id as its key. */
static bool read_tile_id(const s2d_element *element, uint32_t *id) {
    if (element->parent->type != S2D_ELEMENT_OBJECT) {
        return s2d_field_require(element, "id") && s2d_tiled_unsigned(element, "id", HIGHEST_ID, id);
    }
    double key = -1;
    if (!s2d_parse_number(element->name, &key) || key < 0 || key > HIGHEST_ID) {
        return s2d_element_fail(element, "expected a tile's id as the key");
    }
    *id = (uint32_t)key;
    return true;
}

static bool read_tile(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_tile *tile) {
    int x = 0, y = 0, width = 0, height = 0;
    const bool read = read_tile_id(element, &tile->id) && s2d_tiled_read_tag(reader, element, "type", &tile->tag) &&
                      s2d_tiled_read_image(reader, element, &tile->image) &&
                      s2d_field_int(element, "x", 0, INT_MAX, &x) && s2d_field_int(element, "y", 0, INT_MAX, &y) &&
                      s2d_field_int(element, "width", 0, INT_MAX, &width) &&
                      s2d_field_int(element, "height", 0, INT_MAX, &height) && read_animation(reader, element, tile) &&
                      s2d_tiled_read_object_list(reader, s2d_element_child(element, "objectgroup"), &tile->shapes);
    tile->rect = (s2d_rect){(float)x, (float)y, (float)width, (float)height};
    tile->own_properties = tile->tag.properties;
    return read && s2d_tiled_add_class_defaults(reader, element, &tile->tag);
}

/* Before Tiled 1.2, JSON had the tiles' properties and their types apart from the tiles. */
static bool read_old_properties(s2d_tiled_reader *reader, const s2d_element *item, s2d_tiled_tileset *tileset,
                                size_t *added) {
    s2d_tiled_tile fresh = {.tag = {"", "", NULL}};
    if (!read_tile_id(item, &fresh.id)) {
        return false;
    }
    const s2d_tiled_tile *known = s2d_tiled_find_tile(tileset, fresh.id);
    s2d_tiled_tile *tile = &tileset->tiles[known ? (size_t)(known - tileset->tiles) : tileset->tile_count + (*added)++];
    *tile = known ? *known : fresh;
    const bool read = s2d_tiled_read_properties(reader, item, &tile->own_properties);
    tile->tag.properties = tile->own_properties;
    return read && s2d_tiled_add_class_defaults(reader, item, &tile->tag);
}

static bool read_tiles(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_tileset *tileset) {
    const s2d_element *item = NULL, *old = NULL;
    if (!s2d_tiled_first(element, "tile", "tiles", &item) || !s2d_tiled_first(element, "", "tileproperties", &old)) {
        return false;
    }
    const size_t most = s2d_tiled_count(item) + s2d_tiled_count(old);
    if (most > S2D_MAX_TILES) {
        return s2d_element_fail(element, "%zu tiles are more than the limit of %d", most, S2D_MAX_TILES);
    }
    tileset->tiles = s2d_tiled_allocate(&reader->map->arena, element, most, sizeof *tileset->tiles);
    if (!tileset->tiles) {
        return false;
    }
    for (; item; item = s2d_tiled_next(item)) {
        if (!read_tile(reader, item, &tileset->tiles[tileset->tile_count++])) {
            return false;
        }
    }
    qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, s2d_compare_keys);
    size_t added = 0;
    for (; old; old = old->next) {
        if (!read_old_properties(reader, old, tileset, &added)) {
            return false;
        }
    }
    tileset->tile_count += added;
    qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, s2d_compare_keys);
    for (size_t i = 1; i < tileset->tile_count; i++) {
        if (tileset->tiles[i].id == tileset->tiles[i - 1].id) {
            return s2d_element_fail(element, "tile %u is described twice", tileset->tiles[i].id);
        }
    }
    return true;
}

static bool read_drawing_options(const s2d_element *element, s2d_tiled_tileset *tileset) {
    static const char alignments[] = "bottomleft|bottom|bottomright|left|center|right|topleft|top|topright|unspecified";
    enum { UNSPECIFIED = 9 };
    const s2d_element *grid = s2d_element_child(element, "grid");
    s2d_tile_desc *desc = &tileset->sheet.tiles;
    int alignment = UNSPECIFIED, fill_cell = 0, keep_aspect = 0, isometric = 0;
    const bool read = s2d_tiled_pair(s2d_element_child(element, "tileoffset"), "x", "y", &desc->offset) &&
                      s2d_tiled_choice(element, "objectalignment", alignments, &alignment) &&
                      s2d_tiled_choice(element, "tilerendersize", "tile|grid", &fill_cell) &&
                      s2d_tiled_choice(element, "fillmode", "stretch|preserve-aspect-fit", &keep_aspect) &&
                      s2d_tiled_choice(grid, "orientation", "orthogonal|isometric", &isometric) &&
                      (!isometric || s2d_tiled_pair(grid, "width", "height", &tileset->isometric_cell));
    *desc = (s2d_tile_desc){{desc->offset.x, 0 - desc->offset.y}, fill_cell, keep_aspect};
    const int across = alignment % 3, up = alignment / 3;
    tileset->has_alignment = alignment != UNSPECIFIED;
    tileset->alignment = (s2d_vec2){(float)across / 2, (float)up / 2};
    return read;
}

static s2d_tiled_tileset *read_definition(s2d_tiled_reader *reader, const s2d_element *element) {
    s2d_tiled_tileset *tileset = s2d_tiled_allocate(&reader->map->arena, element, 1, sizeof *tileset);
    const s2d_string_map map_templates = reader->templates;
    reader->templates = (s2d_string_map){0};
    reader->in_tileset = true;
    const bool read = tileset && s2d_tiled_copy_place(reader, element, &tileset->place) &&
                      s2d_tiled_read_tag(reader, element, NULL, &tileset->tag) &&
                      s2d_tiled_add_class_defaults(reader, element, &tileset->tag) &&
                      s2d_field_int(element, "tilewidth", 0, INT_MAX, &tileset->sheet.tile_width) &&
                      s2d_field_int(element, "tileheight", 0, INT_MAX, &tileset->sheet.tile_height) &&
                      s2d_field_int(element, "margin", 0, INT_MAX, &tileset->sheet.margin) &&
                      s2d_field_int(element, "spacing", 0, INT_MAX, &tileset->sheet.spacing) &&
                      s2d_field_int(element, "columns", 0, INT_MAX, &tileset->columns) &&
                      s2d_tiled_read_image(reader, element, &tileset->image) &&
                      read_drawing_options(element, tileset) && read_tiles(reader, element, tileset);
    s2d_string_map_free(&reader->hooks->allocator, &reader->templates);
    reader->templates = map_templates;
    reader->in_tileset = false;
    return read ? tileset : NULL;
}

static s2d_tiled_tileset *read_file(s2d_tiled_reader *reader, const s2d_element *entry, const char *path) {
    s2d_document *document = s2d_tiled_open(reader, path, "tileset");
    s2d_tiled_tileset *tileset = NULL;
    if (document && s2d_element_field(&document->root, "source")) {
        s2d_element_fail(&document->root, "a tileset file cannot refer to a tileset file: that could form a loop");
    } else if (document) {
        tileset = read_definition(reader, &document->root);
    }
    s2d_document_free(document);
    if (tileset && !s2d_string_map_put(&reader->hooks->allocator, &reader->tilesets, path, tileset)) {
        s2d_tiled_out_of_memory(entry);
        return NULL;
    }
    return tileset;
}

/* Keeps the list by rising first gid, with those that have none at its end. */
static bool add_to_map(s2d_tiled_reader *reader, const s2d_element *entry, s2d_tiled_tileset *tileset) {
    tileset->index = reader->map->tileset_count++;
    if (tileset->index >= S2D_TILED_MOST_TILESETS) {
        return s2d_element_fail(entry, "the map has more than %d tilesets, which is the limit",
                                S2D_TILED_MOST_TILESETS);
    }
    s2d_tiled_tileset **link = &reader->map->tilesets;
    while (*link && (!tileset->first_gid || (*link)->first_gid <= tileset->first_gid)) {
        link = &(*link)->next;
    }
    tileset->next = *link;
    *link = tileset;
    return true;
}

bool s2d_tiled_read_tileset(s2d_tiled_reader *reader, const s2d_element *entry) {
    const s2d_element *source = s2d_element_field(entry, "source");
    int first_gid = 0;
    if (!s2d_field_require(entry, "firstgid") || !s2d_field_int(entry, "firstgid", 1, HIGHEST_ID, &first_gid)) {
        return false;
    }
    const char *path = source ? s2d_tiled_find_file(reader, source) : NULL;
    s2d_tiled_tileset *tileset = path ? read_file(reader, entry, path) : source ? NULL : read_definition(reader, entry);
    if (tileset) {
        tileset->first_gid = (uint32_t)first_gid;
    }
    return tileset && add_to_map(reader, entry, tileset);
}

const s2d_tiled_tileset *s2d_tiled_share_tileset(s2d_tiled_reader *reader, const s2d_element *entry) {
    const bool named = s2d_field_require(entry, "source");
    const char *path = named ? s2d_tiled_find_file(reader, s2d_element_field(entry, "source")) : NULL;
    s2d_tiled_tileset *tileset = path ? s2d_string_map_get(&reader->tilesets, path) : NULL;
    if (!path || tileset) {
        return tileset;
    }
    tileset = read_file(reader, entry, path);
    return tileset && add_to_map(reader, entry, tileset) ? tileset : NULL;
}
