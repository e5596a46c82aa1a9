/* What the player asks for. The keyboard, a gamepad and the autopilot all speak through it. */
#ifndef SIDESCROLLER_INPUT_H
#define SIDESCROLLER_INPUT_H

#include <scene2d/scene2d.h>

typedef struct Input {
    float run; /* From -1 to 1. */
    bool jump_held;
    bool jump, pause, retry; /* Pressed in this frame. */
} Input;

typedef struct Controls {
    Input presses;   /* Of gamepad buttons, gathered during a poll. */
    int32_t gamepad; /* SDL's id for the one that was used last. */
} Controls;

/* Starts to listen for gamepads. The keyboard works whether or not that succeeds. */
void controls_open(void);
/* For s2d_window_desc.on_event, with the Controls as its user pointer. */
void controls_on_event(void *user, const union SDL_Event *event);
/* Polls the window, and obeys the keys for full screen and the overlay. False when it is time to quit. */
bool controls_poll(s2d_window *window);
/* What was asked for since the last call. Call it after each poll. */
Input controls_read(Controls *controls, const s2d_window *window);

#endif
