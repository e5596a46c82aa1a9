/* A node for each of a map's layers. */
#include "importers/tiled/builder.h"

#include "base/error.h"

#include <scene2d/parallax.h>
#include <scene2d/transform.h>

/* Cells whose gid names no tile, as when a tileset has shrunk since the map was saved. */
typedef struct unknown_gids {
    size_t count;
    s2d_cell first;
    s2d_tile first_gid;
} unknown_gids;

/* Empties such cells, and grows `filled` around the others. */
static void drop_unknown_gids(s2d_map_builder *builder, const s2d_tiled_block *block, unknown_gids *unknown) {
    s2d_tile *gid = block->gids;
    for (int row = block->cells.row; row < block->cells.row + block->cells.rows; row++) {
        for (int column = block->cells.column; column < block->cells.column + block->cells.columns; column++, gid++) {
            const s2d_tile id = S2D_TILE_ID(*gid);
            if (id != 0 && id < builder->first_extra && s2d_tileset_find(builder->tileset, id)) {
                builder->filled = s2d_box_with_point(builder->filled, (s2d_vec2){(float)column, (float)row});
            } else if (id != 0) {
                *unknown = unknown->count ? *unknown : (unknown_gids){0, {column, row}, id};
                unknown->count++;
                *gid = 0;
            }
        }
    }
}

/* Old versions of Tiled could move a layer off its map, or make it larger. */
static s2d_tile_grid grid_of_layer(const s2d_map_builder *builder, const s2d_tiled_layer *source) {
    s2d_tile_grid grid = builder->layout.grid;
    for (size_t i = 0; i < source->block_count; i++) {
        const s2d_cell_rect cells = builder->source->blocks.items[source->first_block + i].cells;
        grid.infinite |= cells.column < 0 || cells.row < 0 || cells.column + cells.columns > grid.columns ||
                         cells.row + cells.rows > grid.rows;
    }
    return grid;
}

static bool build_tiles(s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_node parent, s2d_node *node) {
    const s2d_tile_grid grid = grid_of_layer(builder, source);
    *node = s2d_tile_layer_create(parent, builder->tileset, &grid);
    bool built = node->scene != NULL;
    unknown_gids unknown = {0};
    for (size_t i = 0; built && i < source->block_count; i++) {
        s2d_tiled_block *block = &builder->source->blocks.items[source->first_block + i];
        drop_unknown_gids(builder, block, &unknown);
        built = s2d_tile_layer_set_tiles(*node, block->cells, block->gids);
        s2d_free(&builder->hooks->allocator, block->gids); /* so that a huge map is not in memory twice */
        block->gids = NULL;
    }
    if (built && unknown.count > 0) {
        s2d_log(builder->hooks, S2D_LOG_WARNING,
                "%s: cell (%d, %d) has the gid %u, which no tileset has. All such cells are left empty: %zu here",
                source->place, unknown.first.column, unknown.first.row, unknown.first_gid, unknown.count);
    }
    return built || s2d_fail_within(source->place);
}

static bool build_image(const s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_node parent,
                        s2d_node *node) {
    s2d_texture *texture = s2d_map_load_image(builder, &source->image, source->place);
    if (!texture) {
        return false;
    }
    const s2d_vec2 size = s2d_texture_get_size(texture);
    *node = s2d_sprite_from_texture(parent, texture);
    s2d_texture_release(texture);
    return (node->scene && s2d_node_set_anchor(*node, 0, 1) &&
            s2d_node_set_repeat(*node, source->repeat_x ? size.x : 0, source->repeat_y ? size.y : 0)) ||
           s2d_fail_within(source->place);
}

static bool create_node(s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_node parent, s2d_node *node) {
    if (source->type == S2D_MAP_LAYER_TILES) {
        return build_tiles(builder, source, parent, node);
    }
    if (source->type == S2D_MAP_LAYER_IMAGE && s2d_tiled_has_image(&source->image)) {
        return build_image(builder, source, parent, node);
    }
    *node = s2d_node_create(parent);
    return node->scene || s2d_fail_within(source->place);
}

/* Tiled measures parallax from the view's centre to the map's parallax origin, however deeply the layer is nested. */
static bool set_parallax(const s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_node node) {
    if (builder->desc->as_exported || (source->parallax.x == 1 && source->parallax.y == 1)) {
        return true;
    }
    const s2d_vec2 outer = source->group ? source->group->total_offset : (s2d_vec2){0, 0};
    const s2d_vec2 origin = builder->source->parallax_origin;
    return s2d_node_set_parallax(node, source->parallax.x, source->parallax.y) &&
           s2d_node_set_parallax_view_point(node, 0.5F, 0.5F) &&
           s2d_node_set_parallax_origin(node, builder->layout.origin.x + origin.x - outer.x,
                                        builder->layout.origin.y - origin.y + outer.y);
}

static bool apply_attributes(const s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_node node) {
    const s2d_vec2 origin = source->type == S2D_MAP_LAYER_IMAGE ? builder->layout.origin : (s2d_vec2){0, 0};
    return (s2d_node_set_name(node, source->tag.name) &&
            s2d_node_set_position(node, origin.x + source->offset.x, origin.y - source->offset.y) &&
            s2d_node_set_visible(node, source->visible) && s2d_node_set_opacity(node, source->opacity) &&
            s2d_node_set_color(node, source->tint) && s2d_node_set_blend(node, source->blend) &&
            set_parallax(builder, source, node)) ||
           s2d_fail_within(source->place);
}

bool s2d_map_build_layers(s2d_map_builder *builder, s2d_node map) {
    const s2d_map_layer **link = &builder->info->layers, *group = NULL;
    const s2d_tiled_layer *previous = NULL;
    for (const s2d_tiled_layer *source = builder->source->layers; source; previous = source, source = source->next) {
        /* `group` starts as the previous layer's record, and climbs to the record of this layer's parent. */
        for (; group && previous != source->group; previous = previous->group) {
            group = group->group;
        }
        s2d_map_layer *layer = s2d_map_allocate(builder, 1, sizeof *layer);
        if (!layer) {
            return false;
        }
        *layer = (s2d_map_layer){.group = group,
                                 .id = source->id,
                                 .name = source->tag.name,
                                 .class_name = source->tag.class_name,
                                 .properties = source->tag.properties,
                                 .type = source->type};
        if (!create_node(builder, source, group ? group->node : map, &layer->node) ||
            !apply_attributes(builder, source, layer->node) ||
            (source->type == S2D_MAP_LAYER_OBJECTS && !s2d_map_build_objects(builder, source, layer))) {
            return false;
        }
        *link = group = layer;
        link = &layer->next;
    }
    return true;
}
