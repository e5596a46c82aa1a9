/* LDtk's tilesets and tiles. A layer there is a list of pictures, which may lie anywhere and on each other, and each
 * has an alpha. Here a picture that is off its cell becomes a tile with an offset, and the list is dealt out to as few
 * tile layers as keep its order. */
#include "importers/ldtk/builder.h"

#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/search.h"

#include <scene2d/node.h>

#include <stdio.h>
#include <stdlib.h>

/* ---- Tilesets ---- */

s2d_texture *s2d_level_load_image(const s2d_level_builder *builder, const char *name, int width, int height) {
    const s2d_named_image image = {builder->job->path, name, .width = width, .height = height,
                                   .desc = builder->job->desc->texture};
    return s2d_texture_load_named(builder->tileset->assets, &image);
}

s2d_tile_info *s2d_level_add_tile(const s2d_level_builder *builder, s2d_frame *frame, const s2d_tile_desc *desc) {
    const s2d_tile free_id = s2d_tileset_free_id(builder->tileset), first = builder->level.tile_end;
    return s2d_tileset_append(builder->tileset, free_id > first ? free_id : first, frame, desc, builder->job->path);
}

/* A tile that the image's edge cuts off is a trimmed frame. One beyond the edge is left out. */
static bool cut_tile(const s2d_level_builder *builder, const s2d_ldtk_tileset *source, s2d_texture *sheet,
                     s2d_tile_info model) {
    const int step = source->tile_size + source->spacing;
    const int x = source->padding + (int)model.local_id % source->columns * step;
    const int y = source->padding + (int)model.local_id / source->columns * step;
    const float size = (float)source->tile_size;
    const float width = s2d_min(size, (float)(sheet->width - x)), height = s2d_min(size, (float)(sheet->height - y));
    if (width <= 0 || height <= 0) {
        return true;
    }
    model.frame = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {(float)x, (float)y, width, height},
                                                            .offset = {(width - size) / 2, (size - height) / 2},
                                                            .source_size = {size, size}});
    s2d_tile_info *info = model.frame || s2d_fail_within(builder->job->path)
                              ? s2d_tileset_append(builder->tileset, model.id, model.frame, NULL, builder->job->path)
                              : NULL;
    s2d_frame_release(model.frame);
    if (info) {
        *info = model;
    }
    return info != NULL;
}

static bool add_tileset(s2d_level_builder *builder, const s2d_ldtk_tileset *source, s2d_texture *sheet,
                        s2d_map_tileset *record) {
    const uint32_t count = (uint32_t)(source->columns * source->rows);
    const s2d_property **properties = s2d_arena_allocate(&builder->level.scratch, count, sizeof(s2d_property *));
    if (!properties) {
        return s2d_fail_within(builder->job->path);
    }
    *record = (s2d_map_tileset){.class_name = "", .first_tile = source->first_tile};
    bool added =

        s2d_ldtk_keep_text(builder->level.kept, s2d_element_field(source->element, "identifier"), &record->name) &&
        s2d_ldtk_read_tile_properties(&builder->level, source, properties);
    for (uint32_t i = 0; added && i < count; i++) {
        added = cut_tile(builder, source, sheet,
                         (s2d_tile_info){.id = source->first_tile + i,
                                         .class_name = "",
                                         .properties = properties[i],
                                         .source = record,
                                         .local_id = i});
    }
    return added;
}

bool s2d_level_build_tilesets(s2d_level_builder *builder) {
    s2d_ldtk_level *level = &builder->level;
    const s2d_map_tileset **link = &builder->job->info->tilesets;
    builder->sheets = s2d_arena_allocate(&level->scratch, level->tileset_count, sizeof(s2d_texture *));
    if (!builder->sheets) {
        return s2d_fail_within(builder->job->path);
    }
    for (size_t i = 0; i < level->tileset_count; i++) {
        const s2d_ldtk_tileset *source = &level->tilesets[i];
        if (!source->used) {
            continue;
        }
        s2d_map_tileset *record = s2d_arena_allocate(level->kept, 1, sizeof *record);
        if (!record) {
            return s2d_fail_within(builder->job->path);
        }
        builder->sheets[i] = s2d_level_load_image(builder, source->image, source->width, source->height);
        if (!builder->sheets[i] || !add_tileset(builder, source, builder->sheets[i], record)) {
            return false;
        }
        *link = record;
        link = &record->next;
    }
    return true;
}

/* ---- Stacking ---- */

typedef struct placed_tile {
    const s2d_ldtk_tile *source;
    s2d_cell cell;
    s2d_tile tile;
    size_t tier;
    const struct placed_tile *earlier; /* in its bucket */
} placed_tile;

typedef struct stacker {
    s2d_level_builder *builder;
    const s2d_ldtk_layer *layer;
    placed_tile *tiles;
    size_t count;
    const placed_tile **buckets; /* by a hash of the square that a tile's corner is in */
    size_t bucket_count;
    int square;                       /* wide enough that only tiles in neighbouring ones can overlap or share a cell */
    float alphas[S2D_MAX_TILE_STACK]; /* of each tier */
    size_t tier_count;
    bool overflows; /* the layer's grid */
} stacker;

static int floor_divide(int a, int b) {
    return (a - (a < 0 ? b - 1 : 0)) / b;
}

static const placed_tile **bucket_at(const stacker *s, const s2d_ldtk_tile *tile, int right, int down) {
    const uint32_t x = (uint32_t)(floor_divide(tile->x, s->square) + right),
                   y = (uint32_t)(floor_divide(tile->y, s->square) + down);
    return &s->buckets[(x + y * 0x9E3779B1U) % s->bucket_count];
}

/* The lowest tier that `tile` can have, given an earlier one. In one tier, opaque tiles may overlap if rows draw them
 * in order. */
static size_t tier_above(const stacker *s, const placed_tile *tile, const placed_tile *earlier) {
    const int size = s->layer->tileset->tile_size;
    const int order = tile->cell.row != earlier->cell.row ? tile->cell.row - earlier->cell.row
                                                          : tile->cell.column - earlier->cell.column;
    if (order != 0 &&
        (abs(tile->source->x - earlier->source->x) >= size || abs(tile->source->y - earlier->source->y) >= size)) {
        return 0;
    }
    return earlier->tier + !(order > 0 && s->layer->opacity * tile->source->alpha == 1);
}

static bool stack_tile(stacker *s, placed_tile *tile) {
    enum { MOST_COMPARISONS = 1 << 28 };
    for (int i = 0; i < 9; i++) {
        for (const placed_tile *other = *bucket_at(s, tile->source, i % 3 - 1, i / 3 - 1); other;
             other = other->earlier) {
            const size_t tier = tier_above(s, tile, other);
            tile->tier = tier > tile->tier ? tier : tile->tier;
            s->builder->comparisons++;
        }
    }
    while (tile->tier < s->tier_count && s->alphas[tile->tier] != tile->source->alpha) {
        tile->tier++;
    }
    if (tile->tier == S2D_MAX_TILE_STACK || s->builder->comparisons > MOST_COMPARISONS) {
        return s2d_element_fail(s->layer->element,
                                "too many of its tiles lie on each other: the limit is a stack of %d",
                                S2D_MAX_TILE_STACK);
    }
    s->alphas[tile->tier] = tile->source->alpha;
    s->tier_count += tile->tier == s->tier_count;
    const placed_tile **bucket = bucket_at(s, tile->source, 0, 0);
    tile->earlier = *bucket;
    *bucket = tile;
    return true;
}

/* A twin of a tile, with an offset. 0 on failure. */
static s2d_tile shift_tile(s2d_level_builder *builder, s2d_tile id, int right, int up) {
    typedef struct shifted_tile {
        char key[40];
        s2d_tile id;
    } shifted_tile;
    shifted_tile wanted;
    (void)snprintf(wanted.key, sizeof wanted.key, "%u %d %d", id, right, up);
    shifted_tile *known = s2d_string_map_get(&builder->shifted, wanted.key);
    if (known) {
        return known->id;
    }
    s2d_tile_info model = *s2d_tileset_find(builder->tileset, id);
    model.desc.offset = (s2d_vec2){(float)right, (float)up};
    s2d_tile_info *twin = s2d_level_add_tile(builder, model.frame, &model.desc);
    if (!twin) {
        return 0;
    }
    wanted.id = model.id = twin->id;
    *twin = model;
    known = s2d_arena_allocate(&builder->level.scratch, 1, sizeof *known);
    const bool kept = known && (*known = wanted, s2d_string_map_put(&builder->level.hooks->allocator, &builder->shifted,
                                                                    known->key, known));
    return kept || s2d_fail_within(builder->job->path) ? wanted.id : 0;
}

static bool place_tiles(stacker *s) {
    const s2d_ldtk_layer *layer = s->layer;
    const s2d_ldtk_tileset *tileset = layer->tileset;
    const int cell = layer->cell_size;
    for (const s2d_ldtk_tile *source = layer->tiles; source < layer->tiles + layer->tile_count; source++) {
        const bool inside =
            source->column >= 0 && source->column < tileset->columns && source->row >= 0 && source->row < tileset->rows;
        s2d_tile id = inside ? tileset->first_tile + (s2d_tile)(source->row * tileset->columns + source->column) : 0;
        if (!s2d_tileset_find(s->builder->tileset, id)) {
            continue;
        }
        placed_tile *tile = &s->tiles[s->count++];
        *tile = (placed_tile){source, .cell = {floor_divide(source->x, cell), floor_divide(source->y, cell)}};
        const int right = source->x - tile->cell.column * cell,
                  up = (tile->cell.row + 1) * cell - source->y - tileset->tile_size;
        id = right || up ? shift_tile(s->builder, id, right, up) : id;
        tile->tile = id | source->flips;
        s->overflows |=
            source->x < 0 || source->y < 0 || tile->cell.column >= layer->columns || tile->cell.row >= layer->rows;
        if (!id || !stack_tile(s, tile)) {
            return false;
        }
    }
    if (s->count < layer->tile_count) {
        s2d_element_warn(s->builder->level.hooks, layer->element,
                         "%zu of its tiles are not in the tileset's image, and are left out",
                         layer->tile_count - s->count);
    }
    return true;
}

/* ---- Layers ---- */

static s2d_tile_grid grid_of(const s2d_ldtk_layer *layer, bool infinite) {
    return (s2d_tile_grid){layer->columns, layer->rows, (float)layer->cell_size, (float)layer->cell_size,
                           .infinite = infinite};
}

/* The first tier is the layer's own node, and is opaque, since its children inherit its opacity. */
static bool create_tiers(const stacker *s, s2d_node *node) {
    s2d_node tiers[S2D_MAX_TILE_STACK];
    const s2d_tile_grid grid = grid_of(s->layer, s->overflows);
    *node = tiers[0] = s2d_tile_layer_create(s->builder->job->node, s->builder->tileset, &grid);
    bool built = node->scene != NULL;
    for (size_t i = 1; built && i < s->tier_count; i++) {
        tiers[i] = s2d_tile_layer_create(*node, s->builder->tileset, &grid);
        built = tiers[i].scene && s2d_node_set_opacity(tiers[i], s->alphas[i]);
    }
    for (size_t i = 0; built && i < s->count; i++) {
        const placed_tile *tile = &s->tiles[i];
        built = s2d_tile_layer_set_tile(tiers[tile->tier], tile->cell.column, tile->cell.row, tile->tile);
    }
    return built || s2d_fail_within(s2d_element_place(s->layer->element).message);
}

/* Each value that has a colour gets a tile of one pixel. */
static bool paint_values(const s2d_level_builder *builder, const s2d_ldtk_layer *layer, s2d_node node) {
    s2d_tile first = 0;
    for (size_t i = 0; i < layer->color_count; i++) {
        s2d_texture *texture = s2d_texture_create(builder->tileset->assets, 1, 1, &layer->colors[i].color, NULL);
        const s2d_tile_info *info =
            texture ? s2d_level_add_tile(builder, &texture->frame, &(s2d_tile_desc){.fill_cell = true}) : NULL;
        s2d_texture_release(texture);
        if (!info) {
            return false;
        }
        first = first ? first : info->id;
    }
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        const s2d_ldtk_value *color = layer->values[i] ? bsearch(&layer->values[i], layer->colors, layer->color_count,
                                                                 sizeof *color, s2d_compare_keys)
                                                       : NULL;
        if (color && !s2d_tile_layer_set_tile(node, i % layer->columns, i / layer->columns,
                                              first + (s2d_tile)(color - layer->colors))) {
            return false;
        }
    }
    return true;
}

bool s2d_level_build_tiles(s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_node *node) {
    s2d_arena *scratch = &builder->level.scratch;
    stacker s = {builder,       source,         .bucket_count = source->tile_count + 1, .square = source->cell_size,
                 .alphas = {1}, .tier_count = 1};
    if (source->tileset) {
        s.square = source->tileset->tile_size > s.square ? source->tileset->tile_size : s.square;
        s.tiles = s2d_arena_allocate(scratch, source->tile_count, sizeof *s.tiles);
        s.buckets = s.tiles ? s2d_arena_allocate(scratch, s.bucket_count, sizeof(placed_tile *)) : NULL;
        return s.buckets ? place_tiles(&s) && create_tiers(&s, node) : s2d_fail_within(builder->job->path);
    }
    return create_tiers(&s, node) && (!source->values || !builder->job->desc->int_grid_colors ||
                                      paint_values(builder, source, *node) || s2d_fail_within(builder->job->path));
}
