/* Draw layers, sorting by y, sprite effects, trails, and the gradients and holes of shapes. */
#include "hardening/calls/turn.h"

#define TRAIL node_of("trail")
#define SHAPE node_of("shape")

static s2d_trail_desc trail_desc(void) {
    return (s2d_trail_desc){optional(0.1F, 2), optional(1, 20), optional(1, 9), color(),
                            color(),           flag(),          one_in(4),      flag() ? frame() : NULL};
}

static bool set_gradient(bool (*set)(s2d_node, const s2d_gradient *)) {
    const s2d_gradient_stop stops[] = {{optional(0, 0.5F), color()}, {real(0.5F, 1), color()}, {1, color()}};
    const s2d_gradient gradient = {slips() ? NULL : stops,
                                   2 + below(2),
                                   (s2d_gradient_type)choice(2),
                                   {optional(0, 1), optional(0, 1)},
                                   {optional(0, 1), optional(0, 1)}};
    return set(SHAPE, one_in(6) ? NULL : &gradient);
}

static bool cut_hole(s2d_node shape) {
    return s2d_shape_set_holes(shape, &(s2d_hole){ITEMS(points()), 3}, !one_in(4));
}

static void add_polygon_with_hole(void) {
    const s2d_node polygon = s2d_shape_create_polygon(parent(), (s2d_vec2[]){{-900, -900}, {900, -900}, {0, 900}}, 3);
    if (keep_node(polygon))
        cut_hole(polygon);
}

void change_looks(turn *t) {
    CALL(keep_node(s2d_trail_create(parent(), MAYBE(s2d_trail_desc, trail_desc()))));
    CALL(s2d_trail_set_desc(TRAIL, MAYBE(s2d_trail_desc, trail_desc())));
    CALL(one_in(4) ? s2d_trail_clear(TRAIL) : s2d_trail_set_emitting(TRAIL, !one_in(3)));
    ASK((s2d_trail_get_desc(TRAIL), s2d_trail_get_emitting(TRAIL)));
    CALL(set_gradient(flag() ? s2d_shape_set_fill_gradient : s2d_shape_set_stroke_gradient));
    CALL(cut_hole(SHAPE));
    SEVERAL(add_polygon_with_hole());
    ASK((s2d_shape_get_fill_gradient(SHAPE), s2d_shape_get_stroke_gradient(SHAPE)));
    ASK(s2d_shape_count_holes(SHAPE) && s2d_shape_get_hole(SHAPE, below(2)).point_count);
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
