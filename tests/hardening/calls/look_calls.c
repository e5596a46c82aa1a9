/* Draw layers, and sorting by y. */
#include "hardening/calls/turn.h"

void change_looks(turn *t) {
    CALL(s2d_node_set_draw_layer(node(), whole(-2, 2)));
    CALL(s2d_node_set_y_sort_offset(node(), place()));
    CALL(s2d_tile_layer_set_sorted(node_of("tile layer"), !one_in(4)));
    CALL(s2d_tileset_set_y_sort_offset(tileset(), (s2d_tile)whole(1, 3), place()));
    ASK((s2d_node_get_draw_layer(node()), s2d_node_get_y_sort_offset(node())));
    ASK(s2d_tile_layer_get_sorted(node_of("tile layer")));
}
