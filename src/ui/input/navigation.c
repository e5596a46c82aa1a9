/* Finding the next node to focus, by where nodes are in the window. */
#include "camera/camera.h"
#include "scene/effects.h"
#include "ui/input/events.h"
#include "ui/input/focus.h"

#include <scene2d/transform.h>

s2d_node s2d_scroller_around(s2d_node node) {
    const s2d_control_type *type = NULL;
    do {
        node = s2d_node_get_parent(node);
        type = s2d_control_type_of(node);
    } while (node.scene && !(type && type->reveal));
    return node;
}

s2d_box s2d_focus_box(s2d_node node) {
    const s2d_vec2 size = s2d_node_get_size(node);
    s2d_wide_affine from_world;
    if (size.x > 0 || size.y > 0 || !s2d_wide_invert(s2d_widen(s2d_node_get_world_transform(node)), &from_world)) {
        return (s2d_box){0, 0, size.x, size.y};
    }
    const s2d_rect drawn = s2d_node_get_subtree_bounds(node);
    return drawn.w > 0 || drawn.h > 0
               ? s2d_box_around(s2d_wide_apply_box(&from_world, s2d_widen_box(s2d_box_of_rect(drawn))))
               : (s2d_box){0, 0, 0, 0};
}

static bool box_in_window(s2d_node node, s2d_box local, s2d_wide_box *box) {
    s2d_wide_affine to_window;
    const bool drawn = s2d_is_alive(node) && s2d_node_to_window(node, 0, &to_window) == S2D_MAPPED;
    *box = drawn ? s2d_wide_apply_box(&to_window, s2d_widen_box(local)) : *box;
    return drawn;
}

bool s2d_focus_box_in_window(s2d_node node, s2d_wide_box *box) {
    return box_in_window(node, s2d_focus_box(node), box);
}

static uint32_t step_through_shown(const s2d_nodes *nodes, uint32_t top, uint32_t slot) {
    return s2d_walk(nodes, top, slot, !s2d_is_hidden(nodes, slot));
}

s2d_node s2d_first_focusable(const s2d_ui *ui, s2d_node top) {
    uint32_t slot = s2d_is_alive(top) ? top.index : S2D_NO_SLOT;
    while (slot && !s2d_can_take_focus(ui, s2d_handle(ui->scene, slot))) {
        slot = step_through_shown(&ui->scene->nodes, top.index, slot);
    }
    return s2d_handle(ui->scene, slot);
}

static s2d_node next_in_tree(const s2d_ui *ui, s2d_node top, bool backwards) {
    s2d_node first = {0};
    s2d_node before = {0};
    bool passed = false;
    for (uint32_t slot = top.index; slot; slot = step_through_shown(&ui->scene->nodes, top.index, slot)) {
        const s2d_node node = s2d_handle(ui->scene, slot);
        if (!s2d_can_take_focus(ui, node)) {
            continue;
        }
        if (passed && !backwards) {
            return node;
        }
        if (s2d_node_equal(node, ui->focus.node) && backwards && before.scene) {
            return before;
        }
        passed |= s2d_node_equal(node, ui->focus.node);
        first = first.scene ? first : node;
        before = node;
    }
    return backwards ? before : first;
}

static bool touches(s2d_wide_box a, s2d_wide_box b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

/* The part of a node that shows, through the clips inside `top`. What is in a scroll view can be brought into view. */
static bool shown_box(s2d_node node, s2d_node top, s2d_wide_box *box) {
    if (!s2d_focus_box_in_window(node, box)) {
        return false;
    }
    const s2d_control_type *type = s2d_control_type_of(top);
    for (s2d_node above = node; s2d_is_alive(above) && !s2d_node_equal(above, top);
         above = s2d_node_get_parent(above)) {
        const s2d_clip *clip = s2d_clip_of(above.scene, above.index);
        s2d_wide_box clipped = *box;
        if (clip->has_rect && box_in_window(above, s2d_box_of_rect(clip->rect), &clipped)) {
            *box = s2d_wide_intersection(*box, clipped);
            if (!s2d_wide_box_has_area(*box)) {
                return false;
            }
        }
    }
    s2d_camera *camera = s2d_is_alive(node) ? s2d_camera_of(node, NULL) : NULL;
    return camera && ((type && type->reveal) || camera->render_target ||
                      touches(*box, s2d_widen_box(s2d_box_of_rect(s2d_camera_get_window_rect(camera)))));
}

/* Turned so that the direction is +x. In the window, y runs down. */
static s2d_wide_box turned(s2d_wide_box box, s2d_focus_command direction) {
    if (direction == S2D_COMMAND_UP || direction == S2D_COMMAND_DOWN) {
        box = (s2d_wide_box){box.y0, box.x0, box.y1, box.x1};
    }
    const bool backwards = direction == S2D_COMMAND_LEFT || direction == S2D_COMMAND_UP;
    return backwards ? (s2d_wide_box){-box.x1, box.y0, -box.x0, box.y1} : box;
}

static double between_centres(s2d_wide_box a, s2d_wide_box b) {
    return hypot(a.x0 + a.x1 - b.x0 - b.x1, a.y0 + a.y1 - b.y0 - b.y1) / 2;
}

/* Infinite unless `to` lies that way. A node that is in line goes before a nearer one to the side. */
static double cost_of_move(s2d_wide_box from, s2d_wide_box to) {
    const double hair = 0.01;
    const double along = to.x0 - from.x1;
    const double aside = fmax(to.y0 - from.y1, from.y0 - to.y1);
    const bool in_line = aside < -hair;
    if (to.x0 <= from.x0 + hair || to.x1 <= from.x1 + hair || (!in_line && along < -hair)) {
        return INFINITY;
    }
    const double cost = fmax(along, 0) + between_centres(from, to) / 100;
    return in_line ? cost : 2 * cost + 4 * aside + (from.x1 - from.x0);
}

/* With no direction, the nearest. */
static s2d_node search(s2d_ui *ui, s2d_node top, s2d_wide_box from, const s2d_focus_command *direction) {
    const s2d_side_table *listeners = &ui->scene->side_tables[S2D_SIDE_LISTENER];
    s2d_node best = {0};
    double least = INFINITY;
    for (uint32_t chunk = 0; chunk < listeners->rows.count; chunk++) {
        S2D_FOR_EACH_LANE (slot, chunk, s2d_table_lanes(listeners, chunk)) {
            const s2d_node node = s2d_handle(ui->scene, slot);
            s2d_wide_box box = {0};
            if (s2d_node_equal(node, ui->focus.node) || !s2d_node_is_within(node, top) ||
                !s2d_can_take_focus(ui, node) || !shown_box(node, top, &box)) {
                continue;
            }
            const double cost = direction ? cost_of_move(turned(from, *direction), turned(box, *direction))
                                          : between_centres(from, box);
            best = cost < least ? node : best;
            least = fmin(cost, least);
        }
    }
    return s2d_is_alive(best) ? best : (s2d_node){0};
}

s2d_node s2d_nearest_focusable(s2d_ui *ui, s2d_node top, s2d_wide_box box) {
    return s2d_is_alive(top) ? search(ui, top, box, NULL) : (s2d_node){0};
}

s2d_node s2d_navigate(s2d_ui *ui, s2d_focus_command direction) {
    const s2d_node focus = ui->focus.node;
    const s2d_node top = s2d_is_alive(ui->focus.dialog) ? ui->focus.dialog : s2d_handle(ui->scene, S2D_ROOT_SLOT);
    s2d_wide_box from = {0};
    if (direction == S2D_COMMAND_NEXT || direction == S2D_COMMAND_PREVIOUS) {
        return next_in_tree(ui, top, direction == S2D_COMMAND_PREVIOUS);
    }
    if (!s2d_is_alive(focus) || !s2d_focus_box_in_window(focus, &from) || !s2d_is_alive(focus)) {
        return (s2d_node){0};
    }
    /* The rest of a scroll view comes before what is beside it, though that may be nearer. */
    for (s2d_node view = s2d_scroller_around(focus); s2d_node_is_within(view, top);) {
        const s2d_node outer = s2d_scroller_around(view);
        s2d_wide_box edge = from;
        s2d_focus_box_in_window(view, &edge);
        const s2d_node found = search(ui, view, from, &direction);
        if (found.scene) {
            return found;
        }
        /* It may not have scrolled to the focus yet. */
        from = (s2d_wide_box){fmin(fmax(from.x0, edge.x0), edge.x1), fmin(fmax(from.y0, edge.y0), edge.y1),
                              fmin(fmax(from.x1, edge.x0), edge.x1), fmin(fmax(from.y1, edge.y0), edge.y1)};
        view = outer;
    }
    return search(ui, top, from, &direction);
}
