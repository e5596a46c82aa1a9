/* Tiled's maps in XML and JSON, with their tilesets, templates and project, and LDtk's levels. */
#include "fuzz/trial.h"

#define PROJECT_PATH "project"

static void read_properties(const s2d_property *list) {
    for (const s2d_property *property = list; property; property = property->next) {
        REQUIRE(s2d_property_find(list, property->name));
        touch_text(property->text);
        touch_text(property->custom_type);
        for (const s2d_property *member = property->members; member; member = member->next) {
            touch_text(member->name);
        }
    }
}

static void read_objects(const s2d_map_object *object) {
    for (; object; object = object->next) {
        touch_text(object->name);
        touch_text(object->class_name);
        touch_text(object->text);
        read_properties(object->properties);
        REQUIRE(is_finite_point(object->position) && is_finite_point(object->size) && is_finite_rect(object->bounds));
        for (size_t i = 0; i < object->point_count; i++) {
            REQUIRE(is_finite_point(object->points[i]));
        }
    }
}

static void read_tiles(const s2d_tileset *tileset) {
    enum { MOST_READ = 32 };
    s2d_tile tile = s2d_tileset_get_next_tile(tileset, 0);
    for (int i = 0; tile && i < MOST_READ; i++, tile = s2d_tileset_get_next_tile(tileset, tile)) {
        const s2d_tile_info *info = s2d_tileset_get_tile_info(tileset, tile);
        REQUIRE(info && info->id == tile);
        touch_bytes(info->steps, info->step_count * sizeof *info->steps);
        read_properties(info->properties);
        read_objects(info->shapes);
    }
}

static void read_cells(s2d_node layer) {
    s2d_cell cell;
    if (s2d_tile_layer_list_cells(layer, &cell, 1) > 0) {
        const s2d_tile tile = s2d_tile_layer_get_tile(layer, cell.column, cell.row);
        REQUIRE(s2d_tileset_get_tile_info(s2d_tile_layer_get_tileset(layer), tile));
        const s2d_vec2 point = s2d_tile_layer_cell_to_point(layer, cell.column, cell.row);
        REQUIRE(is_finite_point(point));
        s2d_tile_layer_point_to_cell(layer, point.x, point.y);
        s2d_tile_layer_get_tile_transform(layer, cell.column, cell.row);
    }
}

bool try_input(trial *t) {
    const s2d_map_desc desc = {.project = input_files_has(&t->files, PROJECT_PATH) ? PROJECT_PATH : NULL};
    const s2d_node map = s2d_map_load(t->root, INPUT_PATH, &desc);
    if (!s2d_node_is_valid(map)) {
        return false;
    }
    const s2d_map_info *info = s2d_map_get_info(map);
    REQUIRE(is_finite_point(info->origin) && is_finite_rect(info->bounds) && is_finite_rect(info->canvas));
    read_properties(info->properties);
    read_tiles(info->tileset);
    for (const s2d_map_layer *layer = info->layers; layer; layer = layer->next) {
        REQUIRE(s2d_node_is_valid(layer->node) && s2d_map_find_layer(map, layer->name));
        read_properties(layer->properties);
        touch_bytes(layer->values, (size_t)layer->columns * (size_t)layer->rows * sizeof *layer->values);
        read_objects(layer->objects);
        for (const s2d_map_object *object = layer->objects; object; object = object->next) {
            REQUIRE(object->id == 0 || s2d_map_get_object(map, object->id));
        }
        if (layer->type == S2D_MAP_LAYER_TILES) {
            read_cells(layer->node);
        }
    }
    play_scene(t, map);
    s2d_node_clone(map, t->root);
    return true;
}
