/* A light's properties. */
#include "scene/property_rows.h"

/* clang-format off */
#define S2D_STRUCT s2d_light_desc
static const s2d_property_desc members[] = {
    S2D_MEMBER(type, ENUM, "type", S2D_NAMES("point", "spot", "directional")),
    S2D_MEMBER(color, COLOR, "color", .never_zero = true),
    S2D_MEMBER(intensity, FLOAT, "intensity", S2D_NOT_NEGATIVE, .never_zero = true),
    S2D_MEMBER(radius, FLOAT, "radius", S2D_NOT_NEGATIVE, .never_zero = true),
    S2D_MEMBER(falloff, FLOAT, "falloff", S2D_NOT_NEGATIVE, .never_zero = true),
    S2D_MEMBER(angle, FLOAT, "angle", .max = 360, .never_zero = true),
    S2D_MEMBER(edge, FLOAT, "edge", S2D_FRACTION, .never_zero = true),
    S2D_MEMBER(height, FLOAT, "height", S2D_NOT_NEGATIVE, .never_zero = true),
    S2D_MEMBER(texture, FRAME, "texture"),
    S2D_MEMBER(shadows, BOOL, "shadows"),
    S2D_MEMBER(softness, FLOAT, "softness", S2D_NOT_NEGATIVE)};
static const s2d_light_desc initial = {.color = {255, 255, 255, 255}, .intensity = 1, .radius = 200, .falloff = 2,
                                       .angle = 60, .edge = 0.3F, .height = 200.0F / 3};

#define ROWS(ROW) \
    ROW(light, RECORD, data, s2d_light_set_desc(node, value), \
        "light", S2D_RECORD(s2d_light_desc, members), .initial.record = &initial)
S2D_DEFINE_ROWS(s2d_light_rows, ROWS)
