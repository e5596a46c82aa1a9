/* The controls that have a value: the toggle, the slider and the progress bar. */
#include "scene/writer.h"
#include "ui/controls/control.h"
#include "ui/input/events.h"

#include <scene2d/transform.h>

/* In text sizes. */
#define SWITCH_WIDTH 2.0F
#define TRACK_WIDTH 7.0F
#define MARGIN 0.7F

typedef s2d_range range;

static float fraction_of(const s2d_slider_desc *desc) {
    return desc->max > desc->min ? (float)(((double)desc->value - desc->min) / ((double)desc->max - desc->min)) : 0;
}

/* The top of the range is a value too, even if it is no step. */
static float nearest_value(const s2d_slider_desc *desc, double value) {
    value = fmin(fmax(value, desc->min), desc->max);
    const double step = desc->step > 0 ? desc->min + round((value - desc->min) / desc->step) * desc->step : value;
    return (float)(desc->max - value < fabs(step - value) ? desc->max : fmin(step, desc->max));
}

static bool set_value(s2d_node node, range *self, double value) {
    const float old = self->desc.value;
    self->desc.value = nearest_value(&self->desc, value);
    if (self->desc.value != old) {
        s2d_repaint_control(node);
        s2d_activate_control(node);
    }
    return self->desc.value != old;
}

static void change_value(s2d_node node, double value, s2d_event_source source) {
    range *self = s2d_control_data(node);
    if (set_value(node, self, value)) {
        if (self->desc.on_change) {
            self->desc.on_change(self->desc.user, node, self->desc.value);
        }
        s2d_announce_change(node, source);
    }
}

/* At the end of a row that has a caption. Without one, it is centred or has the whole width. */
static s2d_rect track_of(const s2d_theme *theme, s2d_vec2 size, float width, float height, bool has_caption) {
    const float margin = s2d_ems(theme, MARGIN);
    return (s2d_rect){has_caption ? size.x - margin - width : (size.x - width) / 2,
                      s2d_snap((size.y - height) / 2, size.y), width, height};
}

static void paint_background(s2d_painter *painter, s2d_node node, const range *self) {
    if (self->control.has_caption || s2d_node_is_hovered(node)) {
        s2d_paint_surface(painter, node);
    }
    if (s2d_has_focus(node)) {
        s2d_paint_edge(painter, S2D_THEME_FOCUS);
    }
}

static void emit_toggle(s2d_node node, void *data, s2d_geometry *geometry) {
    const range *self = data;
    s2d_painter painter;
    if (!s2d_start_painting(&painter, node, geometry, self->control.mirrored)) {
        return;
    }
    const s2d_theme *theme = &painter.theme;
    const s2d_rect track =
        track_of(theme, painter.size, s2d_ems(theme, SWITCH_WIDTH), s2d_ems(theme, 1.1F), self->control.has_caption);
    const float inset = s2d_ems(theme, 0.15F);
    const float side = track.h - 2 * inset;
    paint_background(&painter, node, self);
    s2d_paint_round_part(&painter, self->desc.value > 0 ? S2D_THEME_FILL : S2D_THEME_TRACK, track);
    s2d_paint_round_part(&painter, S2D_THEME_KNOB,
                         (s2d_rect){track.x + inset + (track.w - track.h) * self->knob, track.y + inset, side, side});
}

/* The room between a caption and what follows it. */
static float gap_after_caption(s2d_node node) {
    S2D_FOR_EACH_IN_FLOW(child, node) {
        if (s2d_item_of(node.scene, child)->wanted[S2D_AXIS_X] > 0) {
            return MARGIN;
        }
    }
    return 0;
}

static void adjust_toggle(s2d_node node, s2d_rules *rules) {
    s2d_make_caption_row(node, rules, SWITCH_WIDTH + gap_after_caption(node));
}

static bool handle_toggle(s2d_node node, const s2d_event *event) {
    const range *self = s2d_control_data(node);
    if (s2d_is_main_click(event)) {
        change_value(node, 1 - self->desc.value, event->source);
    }
    return s2d_is_main_click(event);
}

static bool advance_toggle(s2d_node node, float seconds) {
    range *self = s2d_control_data(node);
    const float most = seconds / 0.08F;
    const float knob = s2d_clamp(self->desc.value, self->knob - most, self->knob + most);
    if (knob != self->knob) {
        self->knob = knob;
        s2d_repaint_control(node);
    }
    return knob != self->desc.value;
}

static const s2d_control_type toggle_type = {{S2D_CONTROL_KIND("toggle", range), .emit = emit_toggle},
                                             .focusable = true,
                                             .restyle = s2d_restyle_caption,
                                             .adjust_rules = adjust_toggle,
                                             .arranged = s2d_note_arrangement,
                                             .handle = handle_toggle,
                                             .advance = advance_toggle};

/* As high as the knob, which stays inside it. */
static s2d_rect slider_track(const s2d_theme *theme, s2d_vec2 size, const range *self) {
    const float whole = size.x - 2 * s2d_ems(theme, MARGIN);
    const float width = self->control.has_caption ? s2d_min(s2d_ems(theme, TRACK_WIDTH), whole) : whole;
    return track_of(theme, size, width, s2d_ems(theme, 0.9F), self->control.has_caption);
}

static void emit_slider(s2d_node node, void *data, s2d_geometry *geometry) {
    const range *self = data;
    s2d_painter painter;
    if (!s2d_start_painting(&painter, node, geometry, self->control.mirrored)) {
        return;
    }
    const s2d_rect track = slider_track(&painter.theme, painter.size, self);
    const float inset = s2d_ems(&painter.theme, 0.3F);
    const float travelled = s2d_max(track.w - track.h, 0) * fraction_of(&self->desc);
    s2d_rect groove = {track.x, track.y + inset, track.w, track.h - 2 * inset};
    paint_background(&painter, node, self);
    s2d_paint_round_part(&painter, S2D_THEME_TRACK, groove);
    groove.w = s2d_min(travelled + track.h / 2, track.w);
    s2d_paint_round_part(&painter, S2D_THEME_FILL, groove);
    s2d_paint_round_part(&painter, S2D_THEME_KNOB,
                         (s2d_rect){track.x + travelled, track.y, s2d_min(track.h, track.w), track.h});
}

static void adjust_slider(s2d_node node, s2d_rules *rules) {
    s2d_make_caption_row(node, rules, TRACK_WIDTH + gap_after_caption(node));
}

/* A press on the caption leaves the value alone. */
static bool slide_to_pointer(s2d_node node, const s2d_event *event) {
    const range *self = s2d_control_data(node);
    const s2d_theme theme = s2d_resolve_theme(node);
    const s2d_vec2 size = s2d_node_get_size(node);
    const s2d_rect track = slider_track(&theme, size, self);
    const float x = self->control.mirrored ? size.x - event->local.x : event->local.x;
    const float start = self->control.mirrored ? size.x - event->start.x : event->start.x;
    if (event->button != S2D_MOUSE_LEFT || start < track.x - track.h / 2 || track.w <= track.h) {
        return false;
    }
    const double fraction = (x - track.x - track.h / 2) / (track.w - track.h);
    change_value(node, self->desc.min + fraction * ((double)self->desc.max - self->desc.min), event->source);
    return true;
}

static bool slide_by_key(s2d_node node, const s2d_event *event) {
    const range *self = s2d_control_data(node);
    const s2d_slider_desc *desc = &self->desc;
    if (event->command != S2D_COMMAND_LEFT && event->command != S2D_COMMAND_RIGHT) {
        return false;
    }
    const double step = desc->step > 0 ? desc->step : ((double)desc->max - desc->min) / 20;
    const double steps = step > 0 ? ((double)desc->value - desc->min) / step : 0;
    const bool rises = (event->command == S2D_COMMAND_RIGHT) != self->control.mirrored;
    change_value(node, desc->min + step * (rises ? floor(steps + 1.01) : ceil(steps - 1.01)), event->source);
    return true;
}

/* A finger may mean to scroll the menu, so it moves the knob only by a tap or a drag along the track. */
static bool handle_slider(s2d_node node, const s2d_event *event) {
    const bool by_finger = event->source == S2D_SOURCE_TOUCH;
    switch (event->type) {
    case S2D_EVENT_PRESS:
        return !by_finger && slide_to_pointer(node, event);
    case S2D_EVENT_CLICK:
        return by_finger && slide_to_pointer(node, event);
    case S2D_EVENT_DRAG:
        return (!by_finger || s2d_has_captured(node) || s2d_drags_sideways(event)) && slide_to_pointer(node, event);
    case S2D_EVENT_NAVIGATE:
        return slide_by_key(node, event);
    default:
        return false;
    }
}

static const s2d_control_type slider_type = {{S2D_CONTROL_KIND("slider", range), .emit = emit_slider},
                                             .focusable = true,
                                             .restyle = s2d_restyle_caption,
                                             .adjust_rules = adjust_slider,
                                             .arranged = s2d_note_arrangement,
                                             .handle = handle_slider};

static void emit_bar(s2d_node node, void *data, s2d_geometry *geometry) {
    const range *self = data;
    s2d_painter painter;
    if (s2d_start_painting(&painter, node, geometry, self->control.mirrored)) {
        s2d_paint_part(&painter, S2D_THEME_TRACK, (s2d_rect){0, 0, painter.size.x, painter.size.y});
        s2d_paint_part(&painter, S2D_THEME_FILL, (s2d_rect){0, 0, painter.size.x * self->desc.value, painter.size.y});
    }
}

static void adjust_bar(s2d_node node, s2d_rules *rules) {
    const s2d_theme theme = s2d_resolve_theme(node);
    rules->wanted[S2D_AXIS_X] = s2d_ems(&theme, TRACK_WIDTH);
    rules->least[S2D_AXIS_X] = s2d_ems(&theme, 1);
    rules->minimum[S2D_AXIS_Y] = s2d_ems(&theme, 0.6F);
    rules->keeps_height = true;
}

static const s2d_control_type bar_type = {{S2D_CONTROL_KIND("progress bar", range), .emit = emit_bar},
                                          .passive = true,
                                          .adjust_rules = adjust_bar,
                                          .arranged = s2d_note_arrangement};

static s2d_node create(s2d_node parent, const s2d_control_type *type, const char *caption, s2d_slider_desc desc,
                       const char *call) {
    if (!s2d_finite2(desc.value, desc.step) || !s2d_finite2(desc.min, desc.max)) {
        s2d_fail_not_finite(call);
        return (s2d_node){0};
    }
    if (desc.min > desc.max || desc.step < 0) {
        s2d_fail(call, "it runs from %g to %g in steps of %g, but must run upwards", desc.min, desc.max, desc.step);
        return (s2d_node){0};
    }
    desc.max = desc.min == 0 && desc.max == 0 ? 1 : desc.max;
    desc.value = nearest_value(&desc, desc.value);
    return s2d_create_control(parent, type, &(range){.desc = desc, .knob = desc.value}, NULL, caption, call);
}

s2d_node s2d_toggle_create(s2d_node parent, const char *caption, bool on, s2d_setter_fn on_change, void *user) {
    const s2d_slider_desc desc = {.value = on, .step = 1, .on_change = on_change, .user = user};
    return S2D_ALIVE(parent) && S2D_PRESENT(caption, "caption") ? create(parent, &toggle_type, caption, desc, __func__)
                                                                : (s2d_node){0};
}

s2d_node s2d_slider_create(s2d_node parent, const char *caption, const s2d_slider_desc *desc) {
    return S2D_ALIVE(parent) && S2D_PRESENT(caption, "caption")
               ? create(parent, &slider_type, caption, desc ? *desc : (s2d_slider_desc){0}, __func__)
               : (s2d_node){0};
}

s2d_node s2d_progress_bar_create(s2d_node parent, float value) {
    return S2D_ALIVE(parent) ? create(parent, &bar_type, NULL, (s2d_slider_desc){.value = value}, __func__)
                             : (s2d_node){0};
}

static range *range_of(s2d_node node, const char *call) {
    const s2d_control_type *type = s2d_control_type_of(node);
    if (type == &toggle_type || type == &slider_type || type == &bar_type) {
        return s2d_data_of_kind(node, &type->kind, call);
    }
    s2d_is_alive(node) ? s2d_fail(call, "%s is not a toggle, a slider or a progress bar", s2d_words_for_node(node).text)
                       : s2d_fail_node(node, call);
    return NULL;
}

bool s2d_control_set_value(s2d_node control, float value) {
    range *self = range_of(control, __func__);
    if (!self || !(isfinite(value) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    set_value(control, self, value);
    return true;
}

float s2d_control_get_value(s2d_node control) {
    const range *self = range_of(control, __func__);
    return self ? self->desc.value : 0;
}
