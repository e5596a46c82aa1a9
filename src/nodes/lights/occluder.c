#include "nodes/lights/occluder.h"

#include "nodes/lights/shape_outline.h"
#include "nodes/tiles/layer.h"
#include "nodes/tiles/pose.h"
#include "scene/kinds.h"
#include "scene/writer.h"

#include <scene2d/map.h>
#include <scene2d/shape.h>

static bool has_edges(const s2d_scene *scene, uint32_t slot) {
    return s2d_is_shape(scene, slot) || s2d_kind_of(scene, slot) == &s2d_tile_layer_kind;
}

bool s2d_is_occluder(const s2d_scene *scene, uint32_t slot) {
    return has_edges(scene, slot) && s2d_get_property(scene, slot, S2D_PROP_OCCLUDER).integer;
}

/* Its points are the corners of its box, which may be turned. */
static void add_round_object(s2d_outlines *outlines, const s2d_affine *to_layer, const s2d_map_object *object) {
    const s2d_vec2 *at = object->points;
    const s2d_vec2 size = object->size;
    const float radius = s2d_min(size.x, size.y) / 2;
    const s2d_wide_affine own = {(at[1].x - at[0].x) / size.x,
                                 (at[1].y - at[0].y) / size.x,
                                 (at[3].x - at[0].x) / size.y,
                                 (at[3].y - at[0].y) / size.y,
                                 at[0].x,
                                 at[0].y};
    const s2d_affine transform = s2d_narrow(s2d_wide_multiply(s2d_widen(*to_layer), own));
    s2d_outline_rounded_box(outlines, &transform, size,
                            object->shape == S2D_OBJECT_CAPSULE ? (s2d_vec2){radius, radius}
                                                                : (s2d_vec2){size.x / 2, size.y / 2});
}

static void add_object(s2d_outlines *outlines, const s2d_affine *to_layer, const s2d_map_object *object) {
    if (object->shape == S2D_OBJECT_POLYLINE) {
        s2d_outline_line(outlines, to_layer, object->points, object->point_count, false);
    } else if (object->shape == S2D_OBJECT_POLYGON || object->shape == S2D_OBJECT_RECTANGLE) {
        s2d_outline_solid(outlines, to_layer, object->points, object->point_count);
    } else if ((object->shape == S2D_OBJECT_ELLIPSE || object->shape == S2D_OBJECT_CAPSULE) && object->size.x > 0 &&
               object->size.y > 0) {
        add_round_object(outlines, to_layer, object);
    }
}

/* A rectangle, a diamond and a hexagon are all hexagons: their upright sides are as long as the cell, 0, or between. */
static void add_cell(s2d_outlines *outlines, const s2d_grid_layout *layout, s2d_grid_slot slot) {
    const s2d_tile_grid *grid = &layout->grid;
    const bool square = grid->orientation == S2D_ORIENTATION_ORTHOGONAL || grid->orientation == S2D_ORIENTATION_OBLIQUE;
    const bool hexagonal = grid->orientation == S2D_ORIENTATION_HEXAGONAL;
    const bool level = hexagonal && grid->stagger_columns;
    const float side = hexagonal ? grid->hex_side / (level ? grid->cell_width : grid->cell_height) : 0;
    const s2d_grid_point corner = s2d_grid_corner(layout, slot);
    const s2d_affine to_layer = {level ? 0 : grid->cell_width,
                                 level ? grid->cell_height : 0,
                                 level ? grid->cell_width : 0,
                                 level ? 0 : grid->cell_height,
                                 (float)corner.x,
                                 (float)corner.y};
    const float low = (1 - side) / 2;
    if (square) {
        s2d_outline_solid(outlines, &to_layer, (const s2d_vec2[]){{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4);
    } else {
        const s2d_vec2 points[] = {{0.5F, 0}, {1, low}, {1, 1 - low}, {0.5F, 1}, {0, 1 - low}, {0, low}};
        s2d_outline_solid(outlines, &to_layer, points, S2D_COUNT_OF(points));
    }
}

typedef struct tile_walk {
    s2d_outlines *outlines;
    const s2d_tile_layer *layer;
    bool has_shapes;
} tile_walk;

static bool add_tile(void *user, s2d_grid_slot slot, uint32_t number) {
    const tile_walk *walk = user;
    const s2d_grid_layout *layout = &walk->layer->layout;
    const s2d_tile tile = s2d_palette_entry_of(&walk->layer->palette, number)->tile;
    const s2d_tile_info *info = s2d_tileset_find(walk->layer->tileset, tile);
    if (!walk->has_shapes) {
        add_cell(walk->outlines, layout, slot);
    } else if (info->shapes) {
        const s2d_tile_pose pose = s2d_tile_pose_in_cell(&layout->grid, info, info->frame, tile);
        const s2d_affine to_layer = s2d_tile_pose_transform(&pose, info->frame, s2d_grid_picture_corner(layout, slot));
        for (const s2d_map_object *object = info->shapes; object; object = object->next) {
            add_object(walk->outlines, &to_layer, object);
        }
    }
    return !walk->outlines->failed;
}

static void add_tiles(s2d_outlines *outlines, const s2d_tile_layer *layer, s2d_box near) {
    tile_walk walk = {outlines, layer, false};
    for (size_t i = 0; i < layer->palette.entries.count; i++) {
        walk.has_shapes |= s2d_tileset_find(layer->tileset, layer->palette.entries.items[i].tile)->shapes != NULL;
    }
    const s2d_tile_grid *grid = &layer->layout.grid;
    const s2d_box reach =
        s2d_box_union(s2d_tile_layer_reach(layer), (s2d_box){0, 0, grid->cell_width, grid->cell_height});
    const s2d_box corners =
        s2d_box_intersection(s2d_box_grown(layer->corners, 1),
                             (s2d_box){near.x0 - reach.x1, near.y0 - reach.y1, near.x1 - reach.x0, near.y1 - reach.y0});
    if (!s2d_box_is_empty(corners)) {
        outlines->merges = true;
        s2d_tile_chunks_walk(&layer->cells, s2d_grid_slots_in(&layer->layout, corners), S2D_TILE_ORDER_RIGHT_DOWN,
                             add_tile, &walk);
    }
}

bool s2d_add_occluder_edges(s2d_scene *scene, uint32_t slot, s2d_box near, s2d_edge_array *edges) {
    s2d_outlines outlines = {.allocator = scene->allocator, .edges = edges, .near = near};
    if (s2d_is_shape(scene, slot)) {
        s2d_outline_shape(&outlines, scene, slot);
    } else {
        add_tiles(&outlines, s2d_data_of(scene, slot), near);
    }
    return s2d_finish_outlines(&outlines);
}

bool s2d_node_set_occluder(s2d_node node, bool occluder) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (occluder && !has_edges(node.scene, node.index)) {
        return s2d_fail(__func__, "%s is neither a shape nor a tile layer: give it a child with s2d_occluder_create()",
                        s2d_words_for_node(node).text);
    }
    return S2D_SET(node, S2D_PROP_OCCLUDER, integer, occluder);
}

bool s2d_node_get_occluder(s2d_node node) {
    return S2D_GET(node, S2D_PROP_OCCLUDER, integer);
}

s2d_node s2d_occluder_create(s2d_node parent, const s2d_vec2 *points, size_t count) {
    if (!S2D_ALIVE(parent)) {
        return (s2d_node){0};
    }
    if (count < 2) {
        s2d_fail(__func__, "an occluder needs at least 2 points, not %zu", count);
        return (s2d_node){0};
    }
    const s2d_color none = {0, 0, 0, 0};
    const s2d_node node =
        count == 2 ? s2d_shape_create_polyline(parent, points, count) : s2d_shape_create_polygon(parent, points, count);
    if (node.scene && s2d_shape_set_fill(node, none) && s2d_shape_set_stroke(node, 0, none) &&
        s2d_node_set_occluder(node, true)) {
        return node;
    }
    const s2d_error cause = s2d_error_save();
    if (node.scene) {
        s2d_node_destroy(node);
    }
    s2d_error_restore(&cause);
    s2d_fail_within(__func__);
    return (s2d_node){0};
}
