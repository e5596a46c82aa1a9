/* The properties of nine-slices and tiled sprites. */
#include "nodes/panels/panel.h"
#include "scene/property_rows.h"

static bool saves_borders(s2d_node node, const void *data) {
    (void)node;
    return s2d_nine_slice_has_borders(data);
}

/* clang-format off */
#define MODES S2D_NAMES("stretch", "tile", "tile-whole")
#define NINE_SLICE_ROWS(ROW) \
    ROW(slice_frame, FRAME, s2d_unless_white(s2d_nine_slice_get_frame(node)), \
        s2d_nine_slice_set_frame(node, s2d_or_white(node, value)), "frame") \
    ROW(borders, RECORD, S2D_LEND(s2d_borders, s2d_nine_slice_get_borders(node)), \
        s2d_nine_slice_set_borders(node, value), \
        "borders", S2D_RECORD(s2d_borders, s2d_borders_members), .should_save = saves_borders) \
    ROW(mode_x, ENUM, s2d_nine_slice_get_mode_x(node), \
        s2d_nine_slice_set_mode(node, (s2d_slice_mode)value, s2d_nine_slice_get_mode_y(node)), "mode-x", MODES) \
    ROW(mode_y, ENUM, s2d_nine_slice_get_mode_y(node), \
        s2d_nine_slice_set_mode(node, s2d_nine_slice_get_mode_x(node), (s2d_slice_mode)value), "mode-y", MODES) \
    ROW(hollow, BOOL, s2d_nine_slice_get_hollow(node), s2d_nine_slice_set_hollow(node, value), "hollow")
S2D_DEFINE_ROWS(s2d_nine_slice_rows, NINE_SLICE_ROWS)

#define TILED_SPRITE_ROWS(ROW) \
    ROW(tiled_frame, FRAME, s2d_unless_white(s2d_tiled_sprite_get_frame(node)), \
        s2d_tiled_sprite_set_frame(node, s2d_or_white(node, value)), "frame") \
    ROW(offset, VEC2, s2d_tiled_sprite_get_offset(node), s2d_tiled_sprite_set_offset(node, value.x, value.y), \
        "offset") \
    ROW(tile_scale, VEC2, s2d_tiled_sprite_get_tile_scale(node), \
        s2d_tiled_sprite_set_tile_scale(node, value.x, value.y), "tile-scale", S2D_POSITIVE, .initial.vec2 = {1, 1})
S2D_DEFINE_ROWS(s2d_tiled_sprite_rows, TILED_SPRITE_ROWS)
