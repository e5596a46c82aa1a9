#include "script.h"

#include <stdio.h>
#include <string.h>

bool point(const stage *s, s2d_pointer_action action, uint32_t finger, float x, float y) {
    return s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){action, {x, 600 - y}, .finger = finger});
}

bool tap(const stage *s, uint32_t finger, s2d_vec2 at) {
    const bool taken = point(s, S2D_POINTER_PRESS, finger, at.x, at.y);
    point(s, S2D_POINTER_RELEASE, finger, at.x, at.y);
    return taken;
}

bool wheel(const stage *s, s2d_vec2 at, float notches) {
    return s2d_scene_send_pointer(s->scene,
                                  &(s2d_pointer_input){S2D_POINTER_WHEEL, {at.x, 600 - at.y}, .wheel = {0, notches}});
}

bool stroke(const stage *s, s2d_key key) {
    const bool taken = s2d_scene_send_key(s->scene, key, true);
    s2d_scene_send_key(s->scene, key, false);
    return taken;
}

bool chord(const stage *s, s2d_key modifier, s2d_key key) {
    s2d_scene_send_key(s->scene, modifier, true);
    const bool taken = stroke(s, key);
    s2d_scene_send_key(s->scene, modifier, false);
    return taken;
}

void pass_frames(const stage *s, int count) {
    for (int i = 0; i < count; i++)
        s2d_scene_update(s->scene, 1.0F / 60);
}

s2d_vec2 centre_of(s2d_node node) {
    assert_ok(s2d_scene_update_layout(node.scene));
    const s2d_vec2 size = s2d_node_get_size(node);
    return s2d_node_to_world(node, size.x / 2, size.y / 2);
}

s2d_rect box_in_parent(s2d_node node) {
    assert_ok(s2d_scene_update_layout(node.scene));
    const s2d_vec2 size = s2d_node_get_size(node);
    return s2d_affine_apply_rect(s2d_node_get_local_transform(node), (s2d_rect){0, 0, size.x, size.y});
}

static bool write_down(void *user, s2d_node node, const s2d_event *event) {
    static const char *const names[] = {"enter", "leave", "press",    "release", "click", "drag",  "wheel",
                                        "focus", "blur",  "navigate", "cancel",  "key",   "change"};
    diary *heard = user;
    const size_t used = strlen(heard->text);
    if (event->type != S2D_EVENT_KEY)
        (void)snprintf(heard->text + used, sizeof heard->text - used, "%s:%s ", s2d_node_get_name(node),
                       names[event->type]);
    heard->last[event->type] = *event;
    return heard->consumes >> event->type & 1;
}

s2d_node listen_to(s2d_node node, const char *name, diary *heard) {
    assert_ok(s2d_node_set_name(node, name) && s2d_node_set_event_handler(node, write_down, heard));
    return node;
}

void count_call(void *count, s2d_node node) {
    assert_true(s2d_node_is_valid(node));
    ++*(int *)count;
}

void keep_value(void *kept, s2d_node node, float value) {
    assert_true(s2d_control_get_value(node) == value);
    *(float *)kept = value;
}
