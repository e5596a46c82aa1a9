/* Handlers, and bubbling. */
#include "ui/input/events.h"
#include "ui/input/focus.h"

static const s2d_listener *read_listener(s2d_node node) {
    static const s2d_listener none = {0};
    const s2d_listener *listener = s2d_listener_of(node.scene, node.index);
    return listener ? listener : &none;
}

s2d_listener *s2d_edit_listener(s2d_node node, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_LISTENER, sizeof(s2d_listener), NULL};
    s2d_scene *scene = node.scene;
    s2d_ui *ui = s2d_ui_of(scene, call);
    if (!ui) {
        return NULL;
    }
    ui->any_listener = true;
    if (!s2d_listener_of(scene, node.index)) {
        s2d_set_remove(&ui->boxed, node.index); /* the slot may have been a control's */
    }
    return s2d_side_edit(scene, &type, node.index, call);
}

bool s2d_clone_listener(s2d_node original, s2d_node copy, const char *call) {
    if (!s2d_listener_of(original.scene, original.index)) {
        return true;
    }
    s2d_listener *listener = s2d_edit_listener(copy, call);
    if (!listener) {
        return false;
    }
    *listener = *read_listener(original);
    listener->listed = false;
    if (listener->control) {
        s2d_set_add(&copy.scene->ui->controls, copy.index);
    }
    copy.scene->ui->any_inherited |= listener->disabled;
    return !listener->modal || s2d_add_dialog(copy, call);
}

bool s2d_node_set_event_handler(s2d_node node, s2d_event_fn handler, void *user) {
    s2d_listener *listener = S2D_ALIVE(node) ? s2d_edit_listener(node, __func__) : NULL;
    if (listener) {
        listener->handler = handler;
        listener->user = user;
    }
    return listener != NULL;
}

bool s2d_node_set_enabled(s2d_node node, bool enabled) {
    s2d_listener *listener = S2D_ALIVE(node) ? s2d_edit_listener(node, __func__) : NULL;
    if (listener && listener->disabled == enabled) {
        listener->disabled = !enabled;
        node.scene->ui->any_inherited = true;
        s2d_set_add(&node.scene->ui->toggled, node.index);
    }
    return listener != NULL;
}

bool s2d_node_get_enabled(s2d_node node) {
    return S2D_ALIVE(node) && !read_listener(node)->disabled;
}

bool s2d_node_set_focusable(s2d_node node, bool focusable) {
    s2d_listener *listener = S2D_ALIVE(node) ? s2d_edit_listener(node, __func__) : NULL;
    if (listener) {
        listener->focusable = focusable;
    }
    return listener != NULL;
}

bool s2d_node_get_focusable(s2d_node node) {
    return S2D_ALIVE(node) && read_listener(node)->focusable;
}

bool s2d_node_set_modal(s2d_node node, bool modal) {
    s2d_listener *listener = S2D_ALIVE(node) ? s2d_edit_listener(node, __func__) : NULL;
    if (!listener || (modal && !listener->modal && !s2d_add_dialog(node, __func__))) {
        return false;
    }
    listener->modal = modal;
    return true;
}

bool s2d_node_get_modal(s2d_node node) {
    return S2D_ALIVE(node) && read_listener(node)->modal;
}

bool s2d_is_enabled(const s2d_scene *scene, uint32_t slot) {
    for (; slot; slot = scene->nodes.parents[slot]) {
        const s2d_listener *listener = s2d_listener_of(scene, slot);
        if (listener && listener->disabled) {
            return false;
        }
    }
    return true;
}

static bool listens(const s2d_scene *scene, uint32_t slot) {
    const s2d_listener *own = s2d_listener_of(scene, slot);
    return own && (own->handler || own->focusable || own->modal || (own->control && !own->control->passive));
}

s2d_node s2d_innermost_listener(s2d_node node) {
    uint32_t slot = s2d_is_alive(node) ? node.index : S2D_NO_SLOT;
    while (slot && !listens(node.scene, slot)) {
        slot = node.scene->nodes.parents[slot];
    }
    return s2d_handle(node.scene, slot);
}

bool s2d_list_path(s2d_ui *ui, s2d_node target, s2d_node_array *path) {
    s2d_scene *scene = ui->scene;
    const size_t first = path->count;
    for (uint32_t slot = s2d_is_alive(target) ? target.index : S2D_NO_SLOT; slot; slot = scene->nodes.parents[slot]) {
        const s2d_node node = s2d_handle(scene, slot);
        if (read_listener(node)->disabled) {
            path->count = first;
        } else if (listens(scene, slot) && !S2D_PUSH(scene->allocator, path, node)) {
            path->count = first;
            return s2d_fail_within("sending an event");
        }
        if (s2d_node_equal(node, ui->focus.dialog)) {
            break;
        }
    }
    return true;
}

/* A node that has been flattened gives zeros. */
static s2d_wide_affine from_window(s2d_node node, const s2d_pointer *pointer) {
    s2d_wide_affine m;
    return s2d_node_to_window(node, pointer->camera, &m) == S2D_MAPPED && s2d_wide_invert(m, &m) ? m
                                                                                                 : (s2d_wide_affine){0};
}

static s2d_vec2 in_range(s2d_wide_point point) {
    const double far = 1e30;
    return s2d_narrow_point((s2d_wide_point){fmin(fmax(point.x, -far), far), fmin(fmax(point.y, -far), far)});
}

static void localize(s2d_node node, const s2d_pointer *pointer, s2d_event *event) {
    const s2d_wide_affine m = from_window(node, pointer);
    event->local = in_range(s2d_wide_apply(&m, event->position.x, event->position.y));
    if (event->clicks > 0) {
        event->start = in_range(s2d_wide_apply(&m, pointer->pressed_at.x, pointer->pressed_at.y));
    }
    if (event->type == S2D_EVENT_DRAG) {
        const s2d_wide_affine above =
            from_window(node.index == S2D_ROOT_SLOT ? node : s2d_node_get_parent(node), pointer);
        event->motion = in_range(s2d_wide_apply_linear(&above, (s2d_wide_point){event->motion.x, event->motion.y}));
    }
}

bool s2d_deliver(s2d_node node, s2d_event event, const s2d_pointer *pointer) {
    if (!s2d_is_alive(node) || node.scene->destroy_pending) {
        return false;
    }
    const s2d_ui *ui = node.scene->ui;
    const s2d_listener listener = *read_listener(node);
    event.shift = s2d_key_is_down(ui, S2D_KEY_LEFT_SHIFT) || s2d_key_is_down(ui, S2D_KEY_RIGHT_SHIFT);
    /* AltGr, which types letters, arrives as Ctrl with the right Alt on Windows. */
    event.control = (s2d_key_is_down(ui, S2D_KEY_LEFT_CTRL) && !s2d_key_is_down(ui, S2D_KEY_RIGHT_ALT)) ||
                    s2d_key_is_down(ui, S2D_KEY_RIGHT_CTRL) || s2d_key_is_down(ui, S2D_KEY_LEFT_GUI) ||
                    s2d_key_is_down(ui, S2D_KEY_RIGHT_GUI);
    if (pointer) {
        localize(node, pointer, &event);
    }
    if (listener.handler && listener.handler(listener.user, node, &event)) {
        return true;
    }
    const s2d_control_type *control = node.scene->destroy_pending ? NULL : s2d_control_type_of(node);
    return control && control->handle && control->handle(node, &event);
}

s2d_node s2d_bubble(s2d_ui *ui, s2d_event event, const s2d_pointer *pointer) {
    const size_t first = ui->path.count;
    s2d_list_path(ui, event.target, &ui->path);
    const size_t end = ui->path.count;
    s2d_node consumer = {0};
    for (size_t i = first; i < end && !consumer.scene; i++) {
        const s2d_node node = ui->path.items[i];
        consumer = s2d_deliver(node, event, pointer) ? node : consumer;
    }
    ui->path.count = first;
    return consumer;
}
