/* Draw layers, sorting by y, and sprite effects. */
#include "hardening/calls/turn.h"

void change_looks(turn *t) {
    CALL(s2d_node_set_draw_layer(node(), whole(-2, 2)));
    CALL(s2d_node_set_y_sort_offset(node(), place()));
    CALL(s2d_tile_layer_set_sorted(node_of("tile layer"), !one_in(4)));
    CALL(s2d_tileset_set_y_sort_offset(tileset(), (s2d_tile)whole(1, 3), place()));
    CALL(s2d_node_set_flash_color(node(), color()));
    CALL(s2d_sprite_set_outline(node_of("sprite"), optional(0.5F, 3), color()));
    CALL(s2d_node_set_material_value(node(), whole(0, 3), real(0, 1)));
    CALL(s2d_material_set_padding(material(), optional(1, 4)));
    ASK((s2d_node_get_flash_color(node()), s2d_node_get_material_value(node(), whole(0, 3))));
    ASK((s2d_sprite_get_outline_width(node_of("sprite")), s2d_sprite_get_outline_color(node_of("sprite"))));
    ASK(s2d_material_get_padding(material()));
    ASK((s2d_node_get_draw_layer(node()), s2d_node_get_y_sort_offset(node())));
    ASK(s2d_tile_layer_get_sorted(node_of("tile layer")));
}
