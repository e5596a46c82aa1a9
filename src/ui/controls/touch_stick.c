/* A stick for a touch screen, which comes to wherever a finger lands on it. */
#include "scene/writer.h"
#include "ui/controls/control.h"
#include "ui/input/events.h"

typedef s2d_touch_stick touch_stick;

/* Asked of the pointers, since a stick that is cloned or disabled while it is held hears of no release. */
static bool is_held(s2d_node node, const touch_stick *self) {
    const s2d_ui *ui = node.scene->ui;
    for (size_t i = 0; i < S2D_COUNT_OF(ui->pointers); i++) {
        const s2d_pointer *pointer = &ui->pointers[i];
        if (pointer->down && pointer->finger == self->finger && s2d_node_equal(pointer->pressed, node)) {
            return s2d_is_enabled(node.scene, node.index);
        }
    }
    return false;
}

static float radius_of(s2d_node node, const touch_stick *self) {
    const s2d_theme theme = s2d_resolve_theme(node);
    return self->radius > 0 ? self->radius : s2d_ems(&theme, 2);
}

/* The centre trails a finger that goes past the rim, so that turning round takes no long way back. */
static void tilt_towards(s2d_node node, touch_stick *self, s2d_vec2 finger) {
    const float radius = radius_of(node, self);
    const s2d_vec2 way = {finger.x - self->center.x, finger.y - self->center.y};
    const float length = s2d_max(hypotf(way.x, way.y), radius);
    if (isfinite(length) && length > 0) {
        self->tilt = (s2d_vec2){way.x / length, way.y / length};
        self->center = (s2d_vec2){finger.x - self->tilt.x * radius, finger.y - self->tilt.y * radius};
    }
}

static bool handle_stick(s2d_node node, const s2d_event *event) {
    touch_stick *self = s2d_control_data(node);
    if (event->source != S2D_SOURCE_TOUCH || (event->type != S2D_EVENT_PRESS && event->type != S2D_EVENT_DRAG)) {
        return false;
    }
    if (event->type == S2D_EVENT_PRESS && (event->finger == self->finger || !is_held(node, self))) {
        *self = (touch_stick){self->control, self->radius, event->finger, event->local, {0, 0}};
    } else if (event->finger == self->finger) {
        tilt_towards(node, self, event->local);
    }
    s2d_repaint_control(node);
    return true;
}

static void paint_disc(s2d_painter *painter, s2d_theme_part part, s2d_vec2 center, float radius) {
    s2d_color *color = &painter->theme.colors[part];
    color->a = (uint8_t)(color->a * 3 / 5);
    painter->theme.corner_radius = radius;
    s2d_paint_part(painter, part, (s2d_rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius});
}

static void emit_stick(s2d_node node, void *data, s2d_geometry *geometry) {
    const touch_stick *self = data;
    s2d_painter painter;
    if (is_held(node, self) && s2d_start_painting(&painter, node, geometry, false)) {
        const float radius = radius_of(node, self);
        const s2d_vec2 knob = {self->center.x + self->tilt.x * radius, self->center.y + self->tilt.y * radius};
        paint_disc(&painter, S2D_THEME_TRACK, self->center, radius);
        paint_disc(&painter, S2D_THEME_KNOB, knob, radius / 2);
    }
}

static const s2d_control_type stick_type = {{S2D_CONTROL_KIND("touch stick", touch_stick), .emit = emit_stick},
                                            .only_for_fingers = true,
                                            .handle = handle_stick};

s2d_node s2d_touch_stick_create(s2d_node parent, float radius) {
    const bool valid = S2D_ALIVE(parent) && (isfinite(radius) || s2d_fail_not_finite(__func__)) &&
                       (radius >= 0 || s2d_fail(__func__, "the radius, %g, is negative", radius));
    return valid ? s2d_create_control(parent, &stick_type, &(touch_stick){.radius = radius},
                                      &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW}, NULL, __func__)
                 : (s2d_node){0};
}

s2d_vec2 s2d_touch_stick_get_tilt(s2d_node stick) {
    if (!S2D_ALIVE(stick) || (s2d_control_type_of(stick) != &stick_type &&
                              !s2d_fail(__func__, "%s is not a touch stick", s2d_words_for_node(stick).text))) {
        return (s2d_vec2){0, 0};
    }
    const touch_stick *self = s2d_control_data(stick);
    return is_held(stick, self) ? self->tilt : (s2d_vec2){0, 0};
}
