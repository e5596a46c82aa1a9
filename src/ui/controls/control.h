/* What the controls share. */
#ifndef S2D_UI_CONTROLS_CONTROL_H
#define S2D_UI_CONTROLS_CONTROL_H

#include "scene/kinds.h"
#include "ui/controls/theme.h"
#include "ui/layout/items.h"

/* Parts of a caption's look. */
typedef struct s2d_caption_parts {
    bool font, size, color;
} s2d_caption_parts;

/* The start of each control's data. */
typedef struct s2d_control {
    bool mirrored, has_caption; /* as of its last layout */
    /* What the theme last gave its label. Until the theme changes them, the game's own changes stay. */
    const s2d_font *font;
    float text_size;
    s2d_color text_color;
} s2d_control;

/* The data of a toggle, a slider or a progress bar. */
typedef struct s2d_range {
    s2d_control control;
    s2d_slider_desc desc;
    float knob; /* of a toggle, on its way to the value */
} s2d_range;

typedef struct s2d_touch_stick {
    s2d_control control;
    float radius;
    uint32_t finger;       /* that last took it */
    s2d_vec2 center, tilt; /* the tilt is in radii */
} s2d_touch_stick;

/* The part of a kind that all controls have. */
#define S2D_CONTROL_KIND(kind_name, data_type)                                                                         \
    .name = (kind_name), .data_size = sizeof(data_type), .bounds = s2d_control_bounds, .picked_by_size = true,         \
    .built_in = true, .keeps_geometry = true

static inline void *s2d_control_data(s2d_node node) {
    return s2d_data_of(node.scene, node.index);
}

s2d_rect s2d_control_bounds(s2d_node node, const void *data);
/* `caption` is NULL for one that has no label. On failure the kind's `destroy` does not run. */
s2d_node s2d_create_control(s2d_node parent, const s2d_control_type *type, const void *data,
                            const s2d_layout_desc *layout, const char *caption, const char *call);
/* Its first child that is a label. The game may have destroyed that. */
s2d_node s2d_caption_of(s2d_node node);
/* Those that the theme is about to set: at first those that the label was not given, and later those that change. */
s2d_caption_parts s2d_parts_to_restyle(const s2d_control *control, s2d_node label, const s2d_theme *theme);
/* For s2d_control_type. */
bool s2d_restyle_caption(s2d_node node);
bool s2d_note_arrangement(s2d_node node);
/* Makes the rules those of a row with a caption, where the game's say nothing. `reserved` text sizes stay free at its
 * end. */
void s2d_make_caption_row(s2d_node node, s2d_rules *rules, float reserved);
/* For `arranged`. NULL ends the clipping. */
bool s2d_clip_in_layout(s2d_node node, const s2d_rect *rect);
bool s2d_has_focus(s2d_node node);
/* A button's background, for the state that it is in. */
void s2d_paint_surface(s2d_painter *painter, s2d_node node);
/* Whether it is a click or a confirmation that a control should act on. */
bool s2d_is_main_click(const s2d_event *event);
/* Whether a drag has gone further along x than along y. */
bool s2d_drags_sideways(const s2d_event *event);
/* After the control's callback, which may have destroyed it. */
void s2d_announce_change(s2d_node node, s2d_event_source source);

#endif
