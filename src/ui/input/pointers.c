/* From what the mouse and fingers do, to hovers, presses, clicks and drags. */
#include "camera/camera.h"
#include "ui/input/events.h"
#include "ui/input/focus.h"

/* How far a pointer may stray, in points, and still count as in one place. */
static float slop_of(const s2d_pointer *pointer) {
    return pointer->finger ? 10 : 4;
}

static float distance(s2d_vec2 a, s2d_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static s2d_event event_of(const s2d_pointer *pointer, s2d_event_type type, s2d_node target) {
    return (s2d_event){.type = type,
                       .source = pointer->finger ? S2D_SOURCE_TOUCH : S2D_SOURCE_MOUSE,
                       .target = target,
                       .position = pointer->position,
                       .finger = pointer->finger};
}

static s2d_event event_of_press(const s2d_ui *ui, const s2d_pointer *pointer, s2d_event_type type, s2d_node target) {
    s2d_event event = event_of(pointer, type, target);
    event.button = pointer->button;
    event.clicks = ui->clicks.count;
    return event;
}

static void tell_entered(const s2d_pointer *pointer, s2d_event_type type, s2d_node target) {
    s2d_repaint_control(target);
    bool consumed = false;
    for (size_t i = 0; i < pointer->entered.count && !consumed; i++) {
        consumed = s2d_deliver(pointer->entered.items[i], event_of(pointer, type, target), pointer);
    }
}

static void hover(s2d_ui *ui, s2d_pointer *pointer, s2d_node node) {
    const s2d_node old = pointer->hovered;
    if (s2d_node_equal(node, old)) {
        return;
    }
    pointer->hovered = node;
    tell_entered(pointer, S2D_EVENT_LEAVE, old);
    pointer->entered.count = 0;
    s2d_list_path(ui, node, &pointer->entered);
    tell_entered(pointer, S2D_EVENT_ENTER, node);
}

/* Returns what it is over. While it is captured, no other node is entered. */
static s2d_node look(s2d_ui *ui, s2d_pointer *pointer) {
    const s2d_hit hit = pointer->present ? s2d_find_target(ui, pointer) : (s2d_hit){0};
    if (hit.camera && !pointer->down) {
        pointer->camera = hit.camera->serial;
    }
    hover(ui, pointer, s2d_is_alive(pointer->captor) ? pointer->captor : s2d_innermost_listener(hit.node));
    return hit.node;
}

static s2d_node holder_of(const s2d_pointer *pointer) {
    return pointer->captor.scene ? pointer->captor : s2d_is_alive(pointer->hit) ? pointer->hit : pointer->pressed;
}

static void count_click(s2d_ui *ui, const s2d_pointer *pointer) {
    const double longest_pause = 0.4;
    const s2d_clicks last = ui->clicks;
    const bool again = last.button == pointer->button && ui->time - last.time <= longest_pause &&
                       distance(last.position, pointer->position) <= 2 * slop_of(pointer) && last.count < INT16_MAX;
    ui->clicks = (s2d_clicks){again ? last.count + 1 : 1, ui->time, pointer->position, pointer->button};
}

/* A press on a list that is coasting stops it, and clicks nothing. */
static s2d_node intercept(s2d_node hit) {
    s2d_node target = hit;
    for (s2d_node node = hit; s2d_is_alive(node); node = s2d_node_get_parent(node)) {
        const s2d_control_type *type = s2d_control_type_of(node);
        target = type && type->intercepts && type->intercepts(node) ? node : target;
    }
    return target;
}

static void press(s2d_ui *ui, s2d_pointer *pointer, s2d_mouse_button button, s2d_node hit) {
    pointer->down = true;
    pointer->dragging = false;
    pointer->button = button;
    pointer->pressed_at = pointer->dragged_to = pointer->position;
    pointer->hit = intercept(hit);
    pointer->pressed = s2d_innermost_listener(pointer->hit);
    s2d_repaint_control(pointer->pressed);
    count_click(ui, pointer);
    /* A finger may be about to scroll, which should raise no keyboard. */
    if (!pointer->finger) {
        s2d_focus_by_pointer(ui, pointer->hit);
    }
    s2d_bubble(ui, event_of_press(ui, pointer, S2D_EVENT_PRESS, pointer->hit), pointer);
}

/* The nodes under the captor will hear no more of this press. */
static void capture(s2d_ui *ui, s2d_pointer *pointer, s2d_node captor) {
    s2d_event event = event_of_press(ui, pointer, S2D_EVENT_RELEASE, holder_of(pointer));
    event.cancelled = true;
    s2d_node node = pointer->pressed;
    pointer->captor = pointer->pressed = captor;
    ui->clicks.time = -INFINITY;
    s2d_repaint_control(node);
    s2d_repaint_control(captor);
    const size_t first = ui->path.count;
    s2d_list_path(ui, node, &ui->path);
    const size_t end = ui->path.count;
    for (size_t i = first; i < end && !s2d_node_equal(ui->path.items[i], captor); i++) {
        s2d_deliver(ui->path.items[i], event, pointer);
    }
    ui->path.count = first;
    hover(ui, pointer, captor);
}

static void drag(s2d_ui *ui, s2d_pointer *pointer, s2d_node over) {
    pointer->dragging |= distance(pointer->position, pointer->pressed_at) > slop_of(pointer);
    if (!pointer->dragging || distance(pointer->position, pointer->dragged_to) == 0) {
        return;
    }
    s2d_event event = event_of_press(ui, pointer, S2D_EVENT_DRAG, holder_of(pointer));
    event.motion = (s2d_vec2){pointer->position.x - pointer->dragged_to.x, pointer->position.y - pointer->dragged_to.y};
    pointer->dragged_to = pointer->position;
    if (pointer->captor.scene) {
        event.over = over;
        if (s2d_is_alive(event.target) && s2d_is_enabled(ui->scene, event.target.index)) {
            s2d_deliver(event.target, event, pointer);
        }
        return;
    }
    event.over = s2d_node_is_within(over, pointer->pressed) ? (s2d_node){0} : over;
    const s2d_node consumer = s2d_bubble(ui, event, pointer);
    if (consumer.scene) {
        capture(ui, pointer, consumer);
    }
}

static s2d_node common_ancestor(s2d_node a, s2d_node b) {
    while (s2d_is_alive(a) && !s2d_node_is_within(b, a)) {
        a = s2d_node_get_parent(a);
    }
    return s2d_is_alive(a) ? a : (s2d_node){0};
}

static void release(s2d_ui *ui, s2d_pointer *pointer, s2d_node over, bool cancelled) {
    const bool clicks = !cancelled && !pointer->captor.scene;
    s2d_event event = event_of_press(ui, pointer, S2D_EVENT_RELEASE, holder_of(pointer));
    event.over = over;
    event.cancelled = cancelled;
    s2d_repaint_control(pointer->pressed);
    pointer->down = false;
    pointer->captor = pointer->pressed = pointer->hit = (s2d_node){0};
    s2d_bubble(ui, event, pointer);
    if (clicks) {
        const s2d_node clicked = common_ancestor(event.target, over);
        if (pointer->finger) {
            s2d_focus_by_pointer(ui, clicked);
        }
        s2d_bubble(ui, event_of_press(ui, pointer, S2D_EVENT_CLICK, clicked), pointer);
    }
}

static bool turn_wheel(s2d_ui *ui, const s2d_pointer *pointer, s2d_vec2 wheel, s2d_node over) {
    bool on_control = false;
    for (s2d_node node = over; s2d_is_alive(node); node = s2d_node_get_parent(node)) {
        on_control |= s2d_control_type_of(node) != NULL;
    }
    s2d_event event = event_of(pointer, S2D_EVENT_WHEEL, over);
    event.wheel = wheel;
    return s2d_bubble(ui, event, pointer).scene || on_control;
}

/* NULL for a finger that is not down, or is one too many. */
static s2d_pointer *find_pointer(s2d_ui *ui, const s2d_pointer_input *input) {
    s2d_pointer *unused = NULL;
    for (size_t i = 1; i < S2D_COUNT_OF(ui->pointers) && input->finger; i++) {
        s2d_pointer *pointer = &ui->pointers[i];
        if (pointer->present && pointer->finger == input->finger) {
            return pointer;
        }
        unused = pointer->present || input->action != S2D_POINTER_PRESS ? unused : pointer;
    }
    return input->finger ? unused : &ui->pointers[0];
}

static bool apply(s2d_ui *ui, s2d_pointer *pointer, const s2d_pointer_input *input) {
    const bool cancels = input->action == S2D_POINTER_CANCEL;
    const bool of_held_button = pointer->down && (pointer->button == input->button || pointer->finger);
    const bool ends = input->action == S2D_POINTER_RELEASE && of_held_button;
    pointer->finger = input->finger;
    pointer->present = !cancels;
    pointer->position = cancels ? pointer->position : input->position;
    /* Its release went missing. */
    if (input->action == S2D_POINTER_PRESS && of_held_button) {
        release(ui, pointer, (s2d_node){0}, true);
    }
    const s2d_node over = look(ui, pointer);
    /* A drag that began in the game stays the game's. */
    const bool taken = pointer->down ? pointer->pressed.scene != NULL : over.scene != NULL;
    if (input->action == S2D_POINTER_WHEEL) {
        return turn_wheel(ui, pointer, input->wheel, over);
    }
    if (pointer->down && !cancels) {
        drag(ui, pointer, over);
    }
    if (input->action == S2D_POINTER_PRESS && !pointer->down) {
        press(ui, pointer, input->finger ? S2D_MOUSE_LEFT : input->button, over);
    } else if (ends || (cancels && pointer->down)) {
        release(ui, pointer, s2d_node_is_within(over, pointer->captor) ? (s2d_node){0} : over, cancels);
        pointer->present &= !pointer->finger;
        look(ui, pointer);
    }
    return taken;
}

static bool check_input(const s2d_pointer_input *input, const char *call) {
    if (!s2d_finite2(input->position.x, input->position.y) || !s2d_finite2(input->wheel.x, input->wheel.y)) {
        return s2d_fail_not_finite(call);
    }
    if ((unsigned)input->action > S2D_POINTER_CANCEL) {
        return s2d_fail(call, "%d is not an s2d_pointer_action", (int)input->action);
    }
    return (unsigned)input->button < S2D_MOUSE_BUTTON_COUNT ||
           s2d_fail(call, "%d is not an s2d_mouse_button", (int)input->button);
}

bool s2d_scene_send_pointer(s2d_scene *scene, const s2d_pointer_input *input) {
    const bool valid = S2D_PRESENT(scene, "scene") && S2D_PRESENT(input, "input") && check_input(input, __func__);
    s2d_ui *ui = valid ? s2d_begin_input(scene, __func__) : NULL;
    if (!ui) {
        return false;
    }
    const bool in_dialog = ui->focus.dialog.scene != NULL;
    s2d_pointer *pointer = find_pointer(ui, input);
    const bool taken = (pointer && apply(ui, pointer, input)) || in_dialog;
    s2d_end_input(ui);
    return taken;
}

void s2d_review_hovers(s2d_ui *ui) {
    for (size_t i = 0; i < S2D_COUNT_OF(ui->pointers); i++) {
        s2d_pointer *pointer = &ui->pointers[i];
        if (!pointer->present && pointer->down) {
            release(ui, pointer, (s2d_node){0}, true);
        }
        if (!s2d_is_alive(pointer->captor)) {
            look(ui, pointer);
        }
    }
}

static bool any_pointer(s2d_node node, bool (*test)(const s2d_pointer *pointer, s2d_node node)) {
    const s2d_ui *ui = node.scene->ui;
    for (size_t i = 0; ui && i < S2D_COUNT_OF(ui->pointers); i++) {
        if (test(&ui->pointers[i], node)) {
            return true;
        }
    }
    return false;
}

static bool hovers(const s2d_pointer *pointer, s2d_node node) {
    return s2d_node_equal(pointer->hovered, node);
}

static bool presses(const s2d_pointer *pointer, s2d_node node) {
    return hovers(pointer, node) && s2d_node_equal(pointer->pressed, node) && pointer->button == S2D_MOUSE_LEFT;
}

static bool is_captured_by(const s2d_pointer *pointer, s2d_node node) {
    return s2d_node_equal(pointer->captor, node);
}

bool s2d_node_is_hovered(s2d_node node) {
    return S2D_ALIVE(node) && any_pointer(node, hovers) && s2d_is_enabled(node.scene, node.index);
}

bool s2d_node_is_pressed(s2d_node node) {
    return S2D_ALIVE(node) && node.scene->ui &&
           (any_pointer(node, presses) || s2d_node_equal(node.scene->ui->keys.confirmed, node)) &&
           s2d_is_enabled(node.scene, node.index);
}

bool s2d_has_captured(s2d_node node) {
    return any_pointer(node, is_captured_by);
}

bool s2d_holds_pointer(const s2d_ui *ui) {
    bool holds = ui->focus.dialog.scene != NULL;
    for (size_t i = 0; i < S2D_COUNT_OF(ui->pointers); i++) {
        const s2d_pointer *pointer = &ui->pointers[i];
        holds |= (pointer->down ? pointer->pressed : pointer->hovered).scene != NULL;
    }
    return holds;
}
