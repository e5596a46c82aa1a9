/* What the player asks for. The keyboard, a gamepad and the autopilot all speak through it. */
#ifndef SIDESCROLLER_INPUT_H
#define SIDESCROLLER_INPUT_H

#include <scene2d/scene2d.h>

typedef struct Input {
    float run; /* From -1 to 1. */
    bool jump_held;
    bool jump, pause, retry; /* Presses. They wait here until a step takes them. */
} Input;

typedef struct Controls {
    Input input;
    int32_t gamepad; /* SDL's id for the one that was used last. */
} Controls;

/* Starts to listen for gamepads. The keyboard works whether or not that succeeds. */
void controls_open(void);
/* For s2d_window_desc.on_event, with the Controls as its user pointer. */
void controls_on_event(void *user, const union SDL_Event *event);
/* Call it after each poll. */
void controls_read(Controls *controls, const s2d_window *window);

#endif
