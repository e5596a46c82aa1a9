#include "ui/input/focus.h"

#include "scene/writer.h"
#include "ui/input/events.h"
#include "ui/layout/items.h"

#include <scene2d/transform.h>

static bool is_shown(s2d_node node) {
    return !s2d_hider_of(&node.scene->nodes, node.index);
}

bool s2d_can_take_focus(const s2d_ui *ui, s2d_node node) {
    const s2d_listener *listener = s2d_is_alive(node) ? s2d_listener_of(ui->scene, node.index) : NULL;
    return listener && listener->focusable && is_shown(node) && s2d_is_enabled(ui->scene, node.index) &&
           (!ui->focus.dialog.scene || s2d_node_is_within(node, ui->focus.dialog));
}

static s2d_node group_of(s2d_node node) {
    const s2d_node scroller = s2d_scroller_around(node);
    const s2d_node parent = s2d_node_get_parent(node);
    const s2d_flow flow = parent.scene ? s2d_rules_of(parent).desc.flow : S2D_FLOW_NONE;
    return scroller.scene || flow == S2D_FLOW_NONE || flow == S2D_FLOW_STACK ? scroller : parent;
}

void s2d_move_focus(s2d_ui *ui, s2d_node node) {
    s2d_focus *focus = &ui->focus;
    s2d_repaint_control(focus->node);
    s2d_repaint_control(node);
    focus->node = node;
    focus->needs_revealing = true;
    focus->has_own_box = false;
    focus->group = s2d_is_alive(node) ? group_of(node) : (s2d_node){0};
    focus->only_to_type &= node.scene != NULL;
}

static s2d_dialog *find_dialog(const s2d_focus *focus, s2d_node node) {
    for (size_t i = 0; i < focus->dialogs.count; i++) {
        if (s2d_node_equal(focus->dialogs.items[i].node, node)) {
            return &focus->dialogs.items[i];
        }
    }
    return NULL;
}

bool s2d_add_dialog(s2d_node node, const char *call) {
    s2d_listener *listener = s2d_listener_of(node.scene, node.index);
    listener->listed =
        listener->listed || S2D_PUSH(node.scene->allocator, &node.scene->ui->focus.dialogs, (s2d_dialog){.node = node});
    return listener->listed || s2d_fail_within(call);
}

/* One for which memory is short is tried again. */
static void list_shown_dialogs(s2d_ui *ui) {
    s2d_slot_set *unlisted = &ui->focus.unlisted;
    S2D_FOR_EACH_CHUNK (chunk, unlisted) {
        S2D_FOR_EACH_LANE (slot, chunk, unlisted->words[chunk]) {
            const s2d_listener *listener = s2d_listener_of(ui->scene, slot);
            const s2d_node node = s2d_handle(ui->scene, slot);
            if (!node.scene || !listener || !listener->modal || s2d_add_dialog(node, "opening a dialog")) {
                s2d_set_remove(unlisted, slot);
            }
        }
    }
}

/* Drops those that are none any more or that wait, and moves those that have opened to the end. */
static void sort_dialogs(s2d_ui *ui) {
    s2d_focus *focus = &ui->focus;
    list_shown_dialogs(ui);
    s2d_dialog *dialogs = focus->dialogs.items;
    size_t kept = 0;
    size_t settled = 0; /* those after these have just opened */
    for (size_t i = 0; i < focus->dialogs.count; i++) {
        const s2d_dialog dialog = dialogs[i];
        s2d_listener *listener = s2d_is_alive(dialog.node) ? s2d_listener_of(ui->scene, dialog.node.index) : NULL;
        if (!listener) {
            continue;
        }
        listener->listed = listener->modal && !s2d_wait_if_hidden(ui, dialog.node.index);
        if (!listener->listed) {
            continue;
        }
        const bool open = is_shown(dialog.node);
        if (open && !dialog.open) {
            dialogs[kept++] = (s2d_dialog){.node = dialog.node, .open = true};
        } else {
            memmove(&dialogs[settled + 1], &dialogs[settled], (kept++ - settled) * sizeof *dialogs);
            dialogs[settled++] = (s2d_dialog){dialog.node, dialog.focus, open};
        }
    }
    focus->dialogs.count = kept;
}

static s2d_node top_dialog(s2d_ui *ui) {
    const s2d_focus *focus = &ui->focus;
    sort_dialogs(ui);
    s2d_node top = {0};
    for (size_t i = focus->dialogs.count; i-- > 0;) {
        const s2d_dialog *dialog = &focus->dialogs.items[i];
        top = dialog->open && (!top.scene || s2d_node_is_within(dialog->node, top)) ? dialog->node : top;
    }
    return top;
}

static void follow_dialogs(s2d_ui *ui) {
    s2d_focus *focus = &ui->focus;
    const s2d_node top = top_dialog(ui);
    if (s2d_node_equal(top, focus->dialog)) {
        return;
    }
    s2d_dialog *covered = find_dialog(focus, focus->dialog);
    if (covered) {
        covered->focus = focus->node;
    } else if (!focus->dialog.scene) {
        focus->before_dialogs = focus->only_to_type ? (s2d_node){0} : focus->node;
    }
    const s2d_dialog *uncovered = find_dialog(focus, top);
    focus->dialog = top;
    focus->only_to_type = false;
    if (!s2d_node_is_within(focus->node, top) || (uncovered && uncovered->focus.scene)) {
        s2d_move_focus(ui, uncovered ? uncovered->focus : focus->before_dialogs);
    }
}

static void replace_lost_focus(s2d_ui *ui) {
    s2d_focus *focus = &ui->focus;
    if (s2d_can_take_focus(ui, focus->node) || (!focus->node.scene && !focus->dialog.scene)) {
        return;
    }
    s2d_node node = focus->only_to_type ? (s2d_node){0} : s2d_nearest_focusable(ui, focus->group, focus->box);
    node = node.scene ? node : s2d_first_focusable(ui, focus->dialog);
    s2d_move_focus(ui, node);
}

static void reveal(s2d_node node) {
    s2d_box box = s2d_focus_box(node);
    for (; s2d_scroller_around(node).scene; node = s2d_node_get_parent(node)) {
        const s2d_affine to_parent = s2d_node_get_local_transform(node);
        const s2d_corners corners = s2d_box_corners(&to_parent, box);
        const s2d_node parent = s2d_node_get_parent(node);
        const s2d_control_type *type = s2d_control_type_of(parent);
        box = type && type->reveal ? type->reveal(parent, s2d_corners_box(&corners)) : s2d_corners_box(&corners);
    }
}

/* A node with no size costs its subtree to measure, so that is done only as it takes the focus. */
static void note_box(s2d_focus *focus) {
    const s2d_vec2 size = s2d_node_get_size(focus->node);
    if (!focus->has_own_box || size.x > 0 || size.y > 0) {
        focus->has_own_box = true;
        focus->own_box = s2d_focus_box(focus->node);
    }
    s2d_box_in_window(focus->node, focus->own_box, &focus->box);
}

void s2d_settle_focus(s2d_ui *ui) {
    enum { MOST_ROUNDS = 8 }; /* handlers may pass it back and forth */
    s2d_focus *focus = &ui->focus;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        follow_dialogs(ui);
        replace_lost_focus(ui);
        if (s2d_node_equal(focus->node, focus->announced)) {
            break;
        }
        const bool blurs = focus->announced.scene != NULL;
        const s2d_event event = {.type = blurs ? S2D_EVENT_BLUR : S2D_EVENT_FOCUS,
                                 .target = blurs ? focus->announced : focus->node};
        focus->announced = blurs ? (s2d_node){0} : focus->node;
        if (s2d_control_type_of(event.target)) {
            s2d_activate_control(event.target);
        }
        s2d_bubble(ui, event, NULL);
    }
    if (s2d_is_alive(focus->node)) {
        if (focus->needs_revealing) {
            focus->needs_revealing = false;
            reveal(focus->node);
        }
    }
    if (s2d_is_alive(focus->node) && focus->group.scene) {
        note_box(focus);
    }
}

void s2d_focus_by_pointer(s2d_ui *ui, s2d_node hit) {
    s2d_focus *focus = &ui->focus;
    s2d_node node = hit;
    while (s2d_is_alive(node) && !s2d_can_take_focus(ui, node)) {
        node = s2d_node_get_parent(node);
    }
    const s2d_control_type *type = s2d_control_type_of(node);
    /* Otherwise a click on a button of the HUD would take the arrows and Space from the game. */
    const bool is_navigating = focus->dialog.scene || (focus->node.scene && !focus->only_to_type);
    if (s2d_is_alive(node) && (is_navigating || (type && type->type))) {
        s2d_move_focus(ui, node);
        focus->only_to_type = !is_navigating;
        focus->needs_revealing = false;
    } else if (!is_navigating) {
        s2d_move_focus(ui, (s2d_node){0});
    }
    s2d_settle_focus(ui);
}

bool s2d_scene_set_focus(s2d_scene *scene, s2d_node node) {
    if (!S2D_PRESENT(scene, "scene") || (node.scene && !S2D_ALIVE(node))) {
        return false;
    }
    if (node.scene && node.scene != scene) {
        return s2d_fail(__func__, "the node is in another scene");
    }
    s2d_ui *ui = scene->ui;
    s2d_node taker = {0};
    if (ui) {
        /* The game may have shown or hidden a dialog just now. */
        const s2d_node dialog = ui->focus.dialog;
        ui->focus.dialog = top_dialog(ui);
        taker = s2d_first_focusable(ui, node);
        ui->focus.dialog = dialog;
    }
    if (node.scene && !taker.scene) {
        return s2d_fail(__func__, "nothing in %s is focusable, shown, enabled and inside the open dialog",
                        s2d_words_for_node(node).text);
    }
    if (ui) {
        follow_dialogs(ui);
        s2d_move_focus(ui, taker);
        ui->focus.only_to_type = false;
    }
    return true;
}

s2d_node s2d_scene_get_focus(s2d_scene *scene) {
    const bool has = S2D_PRESENT(scene, "scene") && scene->ui && s2d_can_take_focus(scene->ui, scene->ui->focus.node);
    return has ? scene->ui->focus.node : (s2d_node){0};
}
