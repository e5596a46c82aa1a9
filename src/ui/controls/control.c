/* What the controls share, and the two that have no value: the panel and the button. */
#include "ui/controls/control.h"

#include "nodes/label/label.h"
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/lifetime.h"
#include "scene/writer.h"
#include "ui/input/events.h"

#include <scene2d/clipping.h>
#include <scene2d/label.h>
#include <scene2d/transform.h>

s2d_rect s2d_control_bounds(s2d_node node, const void *data) {
    (void)data;
    const s2d_vec2 size = s2d_node_get_size(node);
    s2d_set_pixel_margin(node.scene, node.index, 1);
    if (s2d_listener_of(node.scene, node.index)) {
        (size.x > 0 || size.y > 0 ? s2d_set_add : s2d_set_remove)(&node.scene->ui->boxed, node.index);
    }
    return (s2d_rect){0, 0, size.x, size.y};
}

static bool set_up(s2d_node node, const s2d_control_type *type, const s2d_layout_desc *layout, const char *caption,
                   const char *call) {
    s2d_listener *listener = s2d_edit_listener(node, call);
    if (!listener) {
        return false;
    }
    listener->control = type;
    s2d_set_add(&node.scene->ui->controls, node.index);
    listener->focusable = type->focusable;
    const s2d_theme theme = s2d_resolve_theme(node);
    const s2d_text_style style = {.font = theme.font, .size = theme.text_size};
    return s2d_set_layout(node, layout ? layout : &(s2d_layout_desc){0}, call) &&
           ((s2d_node_set_anchor(node, 0.5F, 0.5F) &&
             (!caption || (s2d_label_create(node, caption, &style).scene && s2d_restyle_caption(node) &&
                           s2d_node_set_pick_mode(node, S2D_PICK_AS_ONE)))) ||
            s2d_fail_within(call));
}

s2d_node s2d_create_control(s2d_node parent, const s2d_control_type *type, const void *data,
                            const s2d_layout_desc *layout, const char *caption, const char *call) {
    s2d_scene *scene = parent.scene;
    const s2d_node node = s2d_handle(scene, s2d_spawn_with_data(parent, &type->kind, data, call));
    if (node.scene && set_up(node, type, layout, caption, call)) {
        s2d_arm_destroy(scene, node.index);
        return node;
    }
    if (node.scene) {
        s2d_remove_subtree(scene, node.index);
        s2d_run_destroy_calls(scene);
    }
    return (s2d_node){0};
}

s2d_node s2d_caption_of(s2d_node node) {
    const s2d_links *links = node.scene->nodes.links;
    uint32_t child = links[node.index].first_child;
    while (child && s2d_kind_of(node.scene, child) != s2d_label_kind()) {
        child = links[child].next;
    }
    return s2d_handle(node.scene, child);
}

s2d_node s2d_control_get_label(s2d_node control) {
    const s2d_control_type *type = S2D_ALIVE(control) ? s2d_control_type_of(control) : NULL;
    const s2d_node label = type && type->restyle == s2d_restyle_caption ? s2d_caption_of(control) : (s2d_node){0};
    if (!label.scene && s2d_is_alive(control)) {
        s2d_fail(__func__, "%s has no caption", s2d_words_for_node(control).text);
    }
    return label;
}

s2d_caption_parts s2d_parts_to_restyle(const s2d_control *control, s2d_node label, const s2d_theme *theme) {
    if (control->text_size != 0) {
        return (s2d_caption_parts){theme->font != control->font, theme->text_size != control->text_size,
                                   memcmp(&theme->text_color, &control->text_color, sizeof(s2d_color)) != 0};
    }
    const s2d_text_style style = s2d_label_get_style(label);
    return (s2d_caption_parts){!style.font, style.size == 0, !s2d_label_of(label, __func__)->has_color};
}

bool s2d_restyle_caption(s2d_node node) {
    s2d_control *control = s2d_control_data(node);
    const s2d_theme theme = s2d_resolve_theme(node);
    const s2d_node label = s2d_caption_of(node);
    if (!label.scene) {
        return true;
    }
    s2d_text_style style = s2d_label_get_style(label);
    const s2d_caption_parts due = s2d_parts_to_restyle(control, label, &theme);
    style.font = due.font ? theme.font : style.font;
    style.size = due.size ? theme.text_size : style.size;
    if (!s2d_label_set_style(label, &style)) {
        return false;
    }
    if (due.font || due.size) {
        s2d_mark_for_layout(node.scene, label.index, true); /* this round may have measured it already */
    }
    if (due.color) {
        s2d_label_set_text_color(label, theme.text_color);
    }
    control->font = theme.font;
    control->text_size = theme.text_size;
    control->text_color = theme.text_color;
    return true;
}

bool s2d_note_arrangement(s2d_node node) {
    s2d_control *control = s2d_control_data(node);
    const bool mirrored = s2d_is_mirrored(node.scene, node.index);
    bool has_caption = false;
    S2D_FOR_EACH_IN_FLOW(child, node) {
        has_caption |= s2d_item_of(node.scene, child)->wanted[S2D_AXIS_X] > 0;
    }
    /* One that was made by name has been given its label since. */
    if (control->text_size == 0 && s2d_control_type_of(node)->restyle == s2d_restyle_caption &&
        s2d_caption_of(node).scene) {
        s2d_item_of(node.scene, node.index)->needs_restyle = true;
        s2d_mark_for_layout(node.scene, node.index, true);
    }
    if (control->mirrored != mirrored || control->has_caption != has_caption) {
        control->mirrored = mirrored;
        control->has_caption = has_caption;
        s2d_repaint_control(node);
    }
    return true;
}

static void default_to(s2d_layout_desc *desc, s2d_flow flow, float gap, s2d_vec2 padding) {
    const s2d_borders given = desc->padding;
    desc->flow = desc->flow == S2D_FLOW_NONE ? flow : desc->flow;
    desc->gap = desc->gap > 0 ? desc->gap : gap;
    if (given.left + given.right + given.top + given.bottom == 0) {
        desc->padding = (s2d_borders){padding.x, padding.x, padding.y, padding.y};
    }
}

void s2d_make_caption_row(s2d_node node, s2d_rules *rules, float reserved) {
    const s2d_theme theme = s2d_resolve_theme(node);
    default_to(&rules->desc, S2D_FLOW_ROW, s2d_ems(&theme, 0.4F),
               (s2d_vec2){s2d_ems(&theme, 0.7F), s2d_ems(&theme, 0.25F)});
    rules->desc.padding.right += reserved > 0 ? s2d_ems(&theme, reserved) : 0;
    rules->minimum[S2D_AXIS_Y] = s2d_ems(&theme, 2);
    rules->keeps_height = true;
}

/* Layout locks the tree against kinds' code, and is not itself disturbed by a new space. */
bool s2d_clip_in_layout(s2d_node node, const s2d_rect *rect) {
    node.scene->locked--;
    const bool clipped = s2d_node_set_clip_rect(node, rect);
    node.scene->locked++;
    return clipped;
}

bool s2d_has_focus(s2d_node node) {
    return s2d_node_equal(node.scene->ui->focus.node, node);
}

void s2d_paint_surface(s2d_painter *painter, s2d_node node) {
    const s2d_theme_part part = s2d_node_is_pressed(node)   ? S2D_THEME_PRESSED
                                : s2d_node_is_hovered(node) ? S2D_THEME_HOVERED
                                                            : S2D_THEME_BUTTON;
    s2d_paint_part(painter, part, (s2d_rect){0, 0, painter->size.x, painter->size.y});
}

bool s2d_is_main_click(const s2d_event *event) {
    return event->type == S2D_EVENT_CLICK && event->button == S2D_MOUSE_LEFT;
}

bool s2d_drags_sideways(const s2d_event *event) {
    return fabsf(event->local.x - event->start.x) > fabsf(event->local.y - event->start.y);
}

void s2d_announce_change(s2d_node node, s2d_event_source source) {
    s2d_bubble(node.scene->ui, (s2d_event){.type = S2D_EVENT_CHANGE, .source = source, .target = node}, NULL);
}

static void emit_panel(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)data;
    s2d_painter painter;
    if (s2d_start_painting(&painter, node, geometry, false)) {
        s2d_paint_part(&painter, S2D_THEME_PANEL, (s2d_rect){0, 0, painter.size.x, painter.size.y});
        s2d_paint_edge(&painter, s2d_has_focus(node) ? S2D_THEME_FOCUS : S2D_THEME_PANEL);
    }
}

static void adjust_panel(s2d_node node, s2d_rules *rules) {
    const s2d_theme theme = s2d_resolve_theme(node);
    const float padding = s2d_ems(&theme, 0.8F);
    default_to(&rules->desc, S2D_FLOW_COLUMN, s2d_ems(&theme, 0.4F), (s2d_vec2){padding, padding});
}

s2d_node s2d_panel_create(s2d_node parent, const s2d_layout_desc *desc) {
    static const s2d_control_type type = {{S2D_CONTROL_KIND("panel", s2d_control), .emit = emit_panel},
                                          .adjust_rules = adjust_panel};
    return S2D_ALIVE(parent) ? s2d_create_control(parent, &type, NULL, desc, NULL, __func__) : (s2d_node){0};
}

typedef struct button {
    s2d_control control;
    s2d_call_fn on_click;
    void *user;
} button;

static void emit_button(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)data;
    s2d_painter painter;
    if (s2d_start_painting(&painter, node, geometry, false)) {
        s2d_paint_surface(&painter, node);
        if (s2d_has_focus(node)) {
            s2d_paint_edge(&painter, S2D_THEME_FOCUS);
        }
    }
}

static void adjust_button(s2d_node node, s2d_rules *rules) {
    s2d_make_caption_row(node, rules, 0);
    rules->desc.align_x = rules->desc.align_x == S2D_ALIGN_AUTO ? S2D_ALIGN_CENTER : rules->desc.align_x;
}

/* With no callback, the click is left to the handlers of its ancestors. */
static bool handle_button(s2d_node node, const s2d_event *event) {
    const button *self = s2d_control_data(node);
    const bool acts = s2d_is_main_click(event) && self->on_click;
    if (acts) {
        self->on_click(self->user, node);
    }
    return acts;
}

s2d_node s2d_button_create(s2d_node parent, const char *caption, s2d_call_fn on_click, void *user) {
    static const s2d_control_type type = {{S2D_CONTROL_KIND("button", button), .emit = emit_button},
                                          .focusable = true,
                                          .restyle = s2d_restyle_caption,
                                          .adjust_rules = adjust_button,
                                          .arranged = s2d_note_arrangement,
                                          .handle = handle_button};
    return S2D_ALIVE(parent) && S2D_PRESENT(caption, "caption")
               ? s2d_create_control(parent, &type, &(button){.on_click = on_click, .user = user}, NULL, caption,
                                    __func__)
               : (s2d_node){0};
}
