#include "formats/tiled/reader.h"

#include <scene2d/image.h>

#include <stdlib.h>

/* Whether Tiled 1.10.1 or later saved the map. Its development snapshots give their date as their version. */
static bool has_odd_hex_sides(const s2d_element *root) {
    static const long release[] = {1, 10, 1}, release_date[] = {2023, 4, 4};
    const s2d_element *field = s2d_element_field(root, "tiledversion");
    const char *text = field ? field->text : "";
    const long *first = strtol(text, NULL, 10) > 2000 ? release_date : release;
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        const long part = strtol(text, &end, 10);
        if (part != first[i]) {
            return part > first[i];
        }
        text = end + (*end == '.');
    }
    return true;
}

static bool read_grid(const s2d_element *root, s2d_tile_grid *grid) {
    int width = 0, height = 0, side = 0, orientation = 0, order = 0, columns_shifted = 0, even = 0;
    const bool read =
        s2d_tiled_choice(root, "orientation", "orthogonal|isometric|staggered|hexagonal|oblique", &orientation) &&
        s2d_field_bool(root, "infinite", &grid->infinite) &&
        (grid->infinite || (s2d_field_require(root, "width") && s2d_field_require(root, "height"))) &&
        s2d_field_int(root, "width", !grid->infinite, S2D_MAX_CELL, &grid->columns) &&
        s2d_field_int(root, "height", !grid->infinite, S2D_MAX_CELL, &grid->rows) &&
        s2d_field_require(root, "tilewidth") && s2d_field_int(root, "tilewidth", 1, S2D_MAX_IMAGE_SIDE, &width) &&
        s2d_field_require(root, "tileheight") && s2d_field_int(root, "tileheight", 1, S2D_MAX_IMAGE_SIDE, &height) &&
        s2d_tiled_choice(root, "renderorder", "right-down|right-up|left-down|left-up", &order) &&
        s2d_tiled_choice(root, "staggeraxis", "y|x", &columns_shifted) &&
        s2d_tiled_choice(root, "staggerindex", "odd|even", &even) &&
        (orientation != S2D_ORIENTATION_HEXAGONAL ||
         s2d_field_int(root, "hexsidelength", 0, S2D_MAX_IMAGE_SIDE, &side)) &&
        s2d_tiled_pair(root, "skewx", "skewy", &grid->skew);
    grid->orientation = (s2d_orientation)orientation;
    grid->order = (s2d_tile_order)order;
    grid->stagger_columns = columns_shifted;
    grid->stagger_even = even;
    grid->cell_width = (float)width;
    grid->cell_height = (float)height;
    grid->hex_side = (float)side;
    return read;
}

static bool read_map(s2d_tiled_reader *reader, const s2d_element *root) {
    s2d_tiled_map *map = reader->map;
    const s2d_element *entry = NULL;
    map->odd_hex_sides = has_odd_hex_sides(root);
    bool read = read_grid(root, &map->grid) && s2d_tiled_read_tag(reader, root, NULL, &map->tag) &&
                s2d_tiled_add_class_defaults(reader, root, &map->tag) &&
                s2d_tiled_color(reader, root, "backgroundcolor", &map->background) &&
                s2d_tiled_pair(root, "parallaxoriginx", "parallaxoriginy", &map->parallax_origin) &&
                s2d_tiled_first(root, "tileset", "tilesets", &entry);
    for (; read && entry; entry = s2d_tiled_next(entry)) {
        read = s2d_tiled_read_tileset(reader, entry);
    }
    return read && s2d_tiled_read_layers(reader, root) && s2d_tiled_decode_cells(reader);
}

bool s2d_tiled_read(const s2d_tiled_source *source, s2d_tiled_map *map) {
    const s2d_allocator *allocator = &source->hooks->allocator;
    *map = (s2d_tiled_map){.arena.allocator = *allocator};
    s2d_tiled_reader reader = {.source = source, .hooks = source->hooks, .map = map};
    s2d_document *document = s2d_tiled_open(&reader, source->path, "map");
    const bool read = document && (!source->project || s2d_tiled_read_project(&reader, source->project)) &&
                      read_map(&reader, &document->root);
    s2d_document_free(document);
    s2d_string_map_free(allocator, &reader.tilesets);
    s2d_string_map_free(allocator, &reader.templates);
    s2d_string_map_free(allocator, &reader.classes);
    return read;
}

void s2d_tiled_free(s2d_tiled_map *map) {
    for (size_t i = 0; i < map->blocks.count; i++) {
        s2d_free(&map->arena.allocator, map->blocks.items[i].gids);
    }
    S2D_FREE_ARRAY(&map->arena.allocator, &map->blocks);
    s2d_arena_free(&map->arena);
}
