/* Tile layers, and maps with their records. */
#include "hardening/calls/turn.h"

#define LAYER node_of("tile layer")

static s2d_node map(void) {
    world.got_file = true;
    return node_of("map");
}

static s2d_tile tile(void) {
    return (s2d_tile)whole(0, 3) | (flag() ? (s2d_tile)below(16) << 28 : 0);
}

static int cell(void) {
    return whole(0, 3);
}

void change_tiles(turn *t) {
    CALL(s2d_tile_layer_set_tile(LAYER, cell(), cell(), tile()));
    CALL(s2d_tile_layer_set_tiles(LAYER, (s2d_cell_rect){cell(), cell(), 2, (int)below(3)},
                                  slips() ? NULL : (s2d_tile[]){tile(), tile(), tile(), tile()}));
    CALL(s2d_tile_layer_fill(LAYER, (s2d_cell_rect){cell(), cell(), whole(1, 6), whole(1, 5)}, tile()));
}

static void read_properties(const s2d_map_info *info) {
    const s2d_property *list = info ? info->properties : NULL;
    s2d_property_find(list, name());
    s2d_property_get_number(list, name(), 0);
    s2d_property_get_bool(list, name(), false);
    s2d_property_get_text(list, name(), NULL);
    s2d_property_get_color(list, name(), color());
}

/* The game may have destroyed the node that a record names. */
static bool keep_object(const s2d_map_object *object) {
    if (object)
        keep_node(object->node);
    return object;
}

void ask_tiles(turn *t) {
    CALL(keep_asset(TILESET, s2d_tileset_retain(s2d_tile_layer_get_tileset(LAYER))));
    ASK((s2d_tile_layer_get_grid(LAYER), s2d_tile_layer_get_tile(LAYER, cell(), cell())));
    ASK(s2d_tile_layer_list_cells(LAYER, OUT(s2d_cell), below(2)));
    ASK((s2d_tile_layer_cell_to_point(LAYER, cell(), cell()), s2d_tile_layer_point_to_cell(LAYER, place(), place())));
    ASK(s2d_tile_layer_get_tile_transform(LAYER, cell(), whole(0, 1)));
    if (!s2d_has_component(S2D_COMPONENT_FORMATS))
        return;
    ASK(read_properties(s2d_map_get_info(map())));
    CALL(s2d_map_find_layer(map(), flag() ? name() : "ground"));
    CALL(keep_object(flag() ? s2d_map_find_object(map(), name()) : s2d_map_get_object(map(), (uint32_t)whole(1, 3))));
    ASK(s2d_map_find_object_by_node(map(), node()));
    ASK(s2d_map_list_objects(map(), flag() ? name() : NULL, OUT(const s2d_map_object *), below(2)));
}
