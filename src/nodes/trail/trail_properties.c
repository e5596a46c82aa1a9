/* A trail's properties. */
#include "scene/property_rows.h"

/* clang-format off */
#define S2D_STRUCT s2d_trail_desc
static const s2d_property_desc members[] = {
    S2D_MEMBER(seconds, FLOAT, "seconds", .max = 1e6, .never_zero = true),
    S2D_MEMBER(width, FLOAT, "width", .max = 1e6, .never_zero = true),
    S2D_MEMBER(end_width, FLOAT, "end-width", .max = 1e6),
    S2D_MEMBER(color, COLOR, "color", .never_zero = true),
    S2D_MEMBER(end_color, COLOR, "end-color"),
    S2D_MEMBER(in_parent, BOOL, "in-parent"),
    S2D_MEMBER(destroy_when_done, BOOL, "destroy-when-done"),
    S2D_MEMBER(frame, FRAME, "frame")};
static const s2d_trail_desc initial = {.seconds = 0.5F, .width = 8, .color = {255, 255, 255, 255}};

#define ROWS(ROW) \
    ROW(trail, RECORD, S2D_LEND(s2d_trail_desc, s2d_trail_get_desc(node)), s2d_trail_set_desc(node, value), \
        "trail", S2D_RECORD(s2d_trail_desc, members), .initial.record = &initial) \
    ROW(emitting, BOOL, s2d_trail_get_emitting(node), s2d_trail_set_emitting(node, value), \
        "emitting", .initial.boolean = true)
S2D_DEFINE_ROWS(s2d_trail_rows, ROWS)
