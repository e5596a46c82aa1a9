#include "touch.h"

#include <math.h>

static const float IDLE_OPACITY = 0.45f;

static const struct {
    s2d_pin_desc pin;
    float radius;
    float reach;   /* A thumb cannot feel the glass, so the nearest button within this far is meant. */
    float degrees; /* Of its arrow, from upwards. */
} LAYOUT[TOUCH_BUTTONS] = {
    [TOUCH_JUMP] = {{.point = {1, 0}, .offset = {-34, 30}}, 22, 100, 0},
    [TOUCH_PAUSE] = {{.point = {1, 1}, .offset = {-20, -36}}, 12, 20, 0},
    [TOUCH_RETRY] = {{.point = {1, 1}, .offset = {-52, -36}}, 12, 16, -90},
};

static void add_bar(s2d_node button, float x) {
    s2d_node_set_position(s2d_shape_create_rect(button, 3, 10), x, 0);
}

static s2d_node add_button(s2d_node parent, TouchButton which) {
    s2d_node button = s2d_node_create(parent);
    s2d_node_pin_to_view(button, &LAYOUT[which].pin);
    s2d_node disc = s2d_shape_create_circle(button, LAYOUT[which].radius);
    s2d_shape_set_fill(disc, s2d_rgb(34, 26, 48));
    s2d_shape_set_stroke(disc, 1, s2d_rgb(255, 244, 216));
    if (which == TOUCH_PAUSE) {
        add_bar(button, -3);
        add_bar(button, 3);
        return button;
    }
    float size = LAYOUT[which].radius * 0.4f;
    s2d_node arrow =
        s2d_shape_create_polygon(button, (s2d_vec2[]){{0, size}, {-size, -0.7f * size}, {size, -0.7f * size}}, 3);
    s2d_node_set_rotation(arrow, LAYOUT[which].degrees);
    if (which == TOUCH_RETRY)
        add_bar(button, -5);
    return button;
}

TouchPad touch_create(s2d_node parent, s2d_camera *camera) {
    TouchPad pad = {.camera = camera, .root = s2d_node_create(parent)};
    /* The stick has the left half of the screen, behind the menus. */
    s2d_node halves = s2d_layout_create(parent, &(s2d_layout_desc){.flow = S2D_FLOW_ROW, .mode = S2D_LAYOUT_OVER_VIEW});
    s2d_node_set_z(halves, -1);
    pad.stick = s2d_touch_stick_create(halves, 16);
    s2d_node_set_layout(pad.stick, &(s2d_layout_desc){.grow = 1});
    s2d_layout_create(halves, &(s2d_layout_desc){.grow = 1});
    s2d_node_set_visible(pad.root, false);
    for (int i = 0; i < TOUCH_BUTTONS; i++)
        pad.buttons[i] = add_button(pad.root, (TouchButton)i);
    return pad;
}

/* TOUCH_BUTTONS if there is none. */
static TouchButton find_button(const TouchPad *pad, s2d_vec2 finger) {
    s2d_vec2 at = s2d_camera_window_to_world(pad->camera, finger.x, finger.y);
    TouchButton nearest = TOUCH_BUTTONS;
    float least = INFINITY;
    for (int i = 0; i < TOUCH_BUTTONS; i++) {
        s2d_vec2 middle = s2d_node_to_world(pad->buttons[i], 0, 0);
        float distance = hypotf(at.x - middle.x, at.y - middle.y);
        if (distance < least && distance < LAYOUT[i].reach) {
            least = distance;
            nearest = (TouchButton)i;
        }
    }
    return nearest;
}

void touch_read(const TouchPad *pad, const s2d_window *window, Input *input) {
    s2d_touch_point fingers[S2D_TOUCH_POINT_COUNT];
    size_t count = s2d_window_list_touches(window, fingers, S2D_TOUCH_POINT_COUNT);
    if (count > 0 || input->run != 0 || input->jump)
        s2d_node_set_visible(pad->root, count > 0);

    bool held[TOUCH_BUTTONS + 1] = {0}, pressed[TOUCH_BUTTONS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        TouchButton button = find_button(pad, fingers[i].position);
        held[button] |= fingers[i].pressed || !fingers[i].released;
        pressed[button] |= fingers[i].pressed;
    }
    for (int i = 0; i < TOUCH_BUTTONS; i++)
        s2d_node_set_opacity(pad->buttons[i], held[i] ? 1 : IDLE_OPACITY);
    if (input->run == 0)
        input->run = controls_to_run(s2d_touch_stick_get_tilt(pad->stick));
    input->jump_held |= held[TOUCH_JUMP];
    input->jump |= pressed[TOUCH_JUMP];
    input->pause |= pressed[TOUCH_PAUSE];
    input->retry |= pressed[TOUCH_RETRY];
}
