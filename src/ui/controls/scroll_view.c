#include "ui/controls/scroll_view.h"

#include "scene/writer.h"
#include "ui/input/events.h"

#include <scene2d/transform.h>

#define GUTTER 0.7F /* in text sizes: the bar's room beside the content */
/* Seconds in which the way that is left shrinks to 1 / e. */
#define GLIDE_TIME 0.05
#define COAST_TIME 0.33

static float length_of(s2d_node node, const s2d_scroller *self) {
    return s2d_on_axis(s2d_node_get_size(node), self->axis);
}

static double limit(s2d_node node, const s2d_scroller *self, double offset) {
    return fmax(fmin(offset, self->extent - length_of(node, self)), 0);
}

/* A point of the view, from the side where the content starts. */
static float from_start(s2d_node node, const s2d_scroller *self, s2d_vec2 point) {
    const float at = s2d_on_axis(point, self->axis);
    return self->axis == S2D_AXIS_X && !self->control.mirrored ? at : length_of(node, self) - at;
}

/* The way that content moves in the view as the offset rises. */
static s2d_vec2 direction_of(const s2d_scroller *self) {
    return self->axis == S2D_AXIS_Y ? (s2d_vec2){0, 1} : (s2d_vec2){self->control.mirrored ? 1 : -1, 0};
}

static void place_content(s2d_node node, const s2d_scroller *self) {
    const double offset = length_of(node, self) >= 16 ? round(self->offset) : self->offset;
    const double pitch = self->list.fill_row ? s2d_row_pitch(node) : 0;
    const s2d_vec2 direction = direction_of(self);
    S2D_FOR_EACH_IN_FLOW(child, node) {
        const s2d_vec2 at = s2d_item_of(node.scene, child)->position;
        const float by = s2d_clamp((float)(offset - s2d_row_offset(node.scene, child, pitch)), -1e30F, 1e30F);
        s2d_node_set_position(s2d_handle(node.scene, child), at.x + direction.x * by, at.y + direction.y * by);
    }
}

static void scroll_to(s2d_node node, s2d_scroller *self, double offset) {
    if (offset != self->offset) {
        self->offset = offset;
        place_content(node, self);
        s2d_repaint_control(node);
        s2d_activate_control(node);
    }
}

/* False if it can go no further. */
static bool glide_to(s2d_node node, s2d_scroller *self, double target) {
    const double old = self->target;
    self->target = limit(node, self, target);
    self->coasts = false;
    s2d_activate_control(node);
    return self->target != old;
}

typedef struct thumb {
    float start, length;
    float travel; /* from one end to the other */
} thumb;

static thumb thumb_of(s2d_node node, const s2d_scroller *self, const s2d_theme *theme) {
    const float view = length_of(node, self);
    const float length = s2d_max((float)(view * (view / self->extent)), s2d_min(s2d_ems(theme, 1.5F), view / 2));
    return (thumb){(float)((view - length) * s2d_clamp((float)(self->offset / (self->extent - view)), 0, 1)), length,
                   view - length};
}

static bool can_scroll(s2d_node node, const s2d_scroller *self) {
    return self->extent > length_of(node, self) + 0.01;
}

void s2d_emit_scroller(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_scroller *self = data;
    s2d_painter painter;
    if (!s2d_start_painting(&painter, node, geometry, self->control.mirrored)) {
        return;
    }
    if (can_scroll(node, self)) {
        const thumb bar = thumb_of(node, self, &painter.theme);
        const float width = s2d_ems(&painter.theme, 0.3F);
        const s2d_vec2 size = painter.size;
        const bool is_upright = self->axis == S2D_AXIS_Y;
        const s2d_rect track =
            is_upright ? (s2d_rect){size.x - width, 0, width, size.y} : (s2d_rect){0, 0, size.x, width};
        s2d_paint_round_part(&painter, S2D_THEME_TRACK, track);
        s2d_color *color = &painter.theme.colors[S2D_THEME_KNOB];
        const bool is_faint = !painter.theme.frames[S2D_THEME_KNOB] && !s2d_node_is_hovered(node);
        color->a = (uint8_t)(is_faint ? color->a / 2 : color->a);
        s2d_paint_round_part(&painter, S2D_THEME_KNOB,
                             is_upright ? (s2d_rect){track.x, size.y - bar.start - bar.length, width, bar.length}
                                        : (s2d_rect){bar.start, 0, bar.length, width});
    }
    if (s2d_has_focus(node)) {
        s2d_paint_edge(&painter, S2D_THEME_FOCUS);
    }
}

void s2d_adjust_scroller(s2d_node node, s2d_rules *rules) {
    const s2d_scroller *self = s2d_control_data(node);
    const s2d_theme theme = s2d_resolve_theme(node);
    rules->desc.flow = S2D_FLOW_STACK;
    *(self->axis == S2D_AXIS_Y ? &rules->desc.padding.right : &rules->desc.padding.bottom) += s2d_ems(&theme, GUTTER);
    rules->scrolls[self->axis] = true;
    rules->least[self->axis] = s2d_ems(&theme, 2);
}

bool s2d_scroller_arranged(s2d_node node) {
    s2d_scroller *self = s2d_control_data(node);
    const s2d_rules rules = s2d_rules_of(node);
    float wanted = 0;
    float least = 0;
    s2d_note_arrangement(node);
    s2d_measure_children(node, &rules, self->axis, &wanted, &least);
    const double extent = self->list.fill_row ? (double)self->list.count * s2d_row_pitch(node) - self->list.gap +
                                                    rules.desc.padding.top + rules.desc.padding.bottom
                                              : wanted;
    if (extent != self->extent) {
        self->extent = extent;
        s2d_repaint_control(node);
    }
    self->target = limit(node, self, self->target);
    scroll_to(node, self, limit(node, self, self->offset));
    place_content(node, self);
    s2d_activate_control(node);
    const s2d_vec2 size = s2d_node_get_size(node);
    return s2d_clip_in_layout(node, &(s2d_rect){0, 0, size.x, size.y});
}

static bool is_on_bar(s2d_node node, const s2d_scroller *self, const s2d_theme *theme, s2d_vec2 point) {
    const float from_edge = self->axis == S2D_AXIS_X ? point.y
                            : self->control.mirrored ? point.x
                                                     : s2d_node_get_size(node).x - point.x;
    return from_edge < s2d_ems(theme, GUTTER);
}

/* A press beside the thumb brings that under the pointer. */
static bool press(s2d_node node, s2d_scroller *self, const s2d_event *event) {
    const s2d_theme theme = s2d_resolve_theme(node);
    const thumb bar = thumb_of(node, self, &theme);
    const float at = from_start(node, self, event->local);
    if (event->source != S2D_SOURCE_MOUSE || !is_on_bar(node, self, &theme, event->local) || bar.travel <= 0) {
        return false;
    }
    if (at < bar.start || at > bar.start + bar.length) {
        const double fraction = (at - bar.length / 2) / bar.travel;
        scroll_to(node, self, limit(node, self, fraction * (self->extent - length_of(node, self))));
    }
    self->target = self->offset;
    return true;
}

static bool drag(s2d_node node, s2d_scroller *self, const s2d_event *event) {
    const s2d_theme theme = s2d_resolve_theme(node);
    const float start = from_start(node, self, event->start);
    if (!self->held || !s2d_has_captured(node)) {
        const bool is_along = s2d_drags_sideways(event) == (self->axis == S2D_AXIS_X);
        const thumb bar = thumb_of(node, self, &theme);
        const bool on_thumb = start >= bar.start - 1 && start <= bar.start + bar.length + 1;
        const bool by_thumb = on_thumb && bar.travel > 0 && is_on_bar(node, self, &theme, event->start);
        if (!is_along && !by_thumb) {
            return false;
        }
        self->held = true;
        self->by_thumb = by_thumb;
        self->sampled = self->grabbed_at = self->offset;
        self->speed = 0;
        self->pointer = start;
    }
    const float at = from_start(node, self, event->local);
    const double ratio = (self->extent - length_of(node, self)) / thumb_of(node, self, &theme).travel;
    self->target =
        limit(node, self, self->by_thumb ? self->grabbed_at + (at - start) * ratio : self->offset + self->pointer - at);
    self->pointer = at;
    scroll_to(node, self, self->target);
    s2d_activate_control(node);
    return true;
}

/* A step is three lines. A plain wheel also moves a view that scrolls sideways. */
static bool step(s2d_node node, s2d_scroller *self, s2d_vec2 steps) {
    const s2d_theme theme = s2d_resolve_theme(node);
    const double count = self->axis == S2D_AXIS_Y ? -steps.y : (self->control.mirrored ? -steps.x : steps.x) - steps.y;
    const double length = s2d_min(s2d_ems(&theme, 3), length_of(node, self) * 0.9F);
    return count != 0 && glide_to(node, self, (self->coasts ? self->offset : self->target) + count * length);
}

static bool press_key(s2d_node node, s2d_scroller *self, s2d_key key) {
    const double page = length_of(node, self) * 0.9;
    return (key == S2D_KEY_PAGE_UP || key == S2D_KEY_PAGE_DOWN) &&
           glide_to(node, self, self->target + (key == S2D_KEY_PAGE_UP ? -page : page));
}

bool s2d_handle_scroller(s2d_node node, const s2d_event *event) {
    s2d_scroller *self = s2d_control_data(node);
    const bool is_target = s2d_node_equal(event->target, node);
    if (!can_scroll(node, self) || event->button != S2D_MOUSE_LEFT) {
        return false;
    }
    switch (event->type) {
    case S2D_EVENT_PRESS:
        return is_target && press(node, self, event);
    case S2D_EVENT_DRAG:
        return drag(node, self, event);
    case S2D_EVENT_WHEEL:
        return step(node, self, event->wheel);
    case S2D_EVENT_KEY:
        return press_key(node, self, event->key);
    case S2D_EVENT_NAVIGATE: {
        const s2d_focus_command to = event->command;
        const s2d_vec2 across = {(float)((to == S2D_COMMAND_RIGHT) - (to == S2D_COMMAND_LEFT)), 0};
        const s2d_vec2 up = {0, (float)((to == S2D_COMMAND_UP) - (to == S2D_COMMAND_DOWN))};
        return is_target && step(node, self, self->axis == S2D_AXIS_X ? across : up);
    }
    default:
        return false;
    }
}

static void follow_drag(s2d_node node, s2d_scroller *self, float seconds) {
    const bool is_released = !s2d_has_captured(node);
    if (seconds > 0) {
        const double speed = (self->offset - self->sampled) / seconds;
        self->speed = speed + (self->speed - speed) * exp(-seconds / 0.04);
        self->sampled = self->offset;
    }
    if (is_released) {
        const double fling = self->by_thumb ? 0 : self->speed * COAST_TIME;
        self->held = false;
        /* A hand that has all but stopped means to leave it there. */
        glide_to(node, self, self->offset + (fabs(fling) > length_of(node, self) / 16 ? fling : 0));
        self->coasts = true;
    }
}

bool s2d_advance_scroller(s2d_node node, float seconds) {
    s2d_scroller *self = s2d_control_data(node);
    if (self->held) {
        follow_drag(node, self, seconds);
    }
    const double left = (self->target - self->offset) * exp(-seconds / (self->coasts ? COAST_TIME : GLIDE_TIME));
    if (seconds > 0) {
        scroll_to(node, self, fabs(left) > length_of(node, self) / 1000 ? self->target - left : self->target);
    }
    return self->held || self->offset != self->target;
}

bool s2d_scroller_intercepts(s2d_node node) {
    s2d_scroller *self = s2d_control_data(node);
    const bool is_fast = self->coasts && fabs(self->target - self->offset) > length_of(node, self) / 16;
    self->target = self->coasts ? self->offset : self->target;
    return is_fast;
}

s2d_box s2d_scroller_reveal(s2d_node node, s2d_box box) {
    s2d_scroller *self = s2d_control_data(node);
    const double a = self->offset + from_start(node, self, (s2d_vec2){box.x0, box.y0});
    const double b = self->offset + from_start(node, self, (s2d_vec2){box.x1, box.y1});
    const double length = length_of(node, self);
    /* A little of what comes next shows that there is more. */
    const double margin = fmax(fmin(fabs(b - a), length - fabs(b - a)) / 2, 0);
    glide_to(node, self, fmin(fmax(self->target, fmax(a, b) + margin - length), fmin(a, b) - margin));
    const s2d_vec2 direction = direction_of(self);
    const float by = (float)(self->target - self->offset);
    return (s2d_box){box.x0 + direction.x * by, box.y0 + direction.y * by, box.x1 + direction.x * by,
                     box.y1 + direction.y * by};
}

s2d_node s2d_scroll_view_create(s2d_node parent, const s2d_scroll_view_desc *desc) {
    static const s2d_control_type type = {S2D_SCROLLER_TYPE("scroll view"), .adjust_rules = s2d_adjust_scroller,
                                          .advance = s2d_advance_scroller};
    const s2d_scroll_view_desc given = desc ? *desc : (s2d_scroll_view_desc){0};
    const s2d_scroller self = {.axis = given.horizontal ? S2D_AXIS_X : S2D_AXIS_Y};
    const s2d_layout_desc layout = {.width = given.width, .height = given.height};
    return S2D_ALIVE(parent) ? s2d_create_control(parent, &type, &self, &layout, NULL, __func__) : (s2d_node){0};
}

static s2d_scroller *scroller_of(s2d_node node, const char *call) {
    const s2d_control_type *type = s2d_control_type_of(node);
    if (type && type->reveal == s2d_scroller_reveal) {
        return s2d_control_data(node);
    }
    s2d_is_alive(node) ? s2d_fail(call, "%s is not a scroll view or a list view", s2d_words_for_node(node).text)
                       : s2d_fail_node(node, call);
    return NULL;
}

bool s2d_scroll_view_set_offset(s2d_node view, double offset) {
    s2d_scroller *self = scroller_of(view, __func__);
    if (!self || !(isfinite(offset) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    /* Its content may be about to grow, so the end is not known yet. */
    self->target = fmax(offset, 0);
    if (self->target != self->offset) {
        self->offset = self->target;
        s2d_mark_for_layout(view.scene, view.index, true);
        s2d_repaint_control(view);
    }
    return true;
}

double s2d_scroll_view_get_offset(s2d_node view) {
    const s2d_scroller *self = scroller_of(view, __func__);
    return self ? self->offset : 0;
}
