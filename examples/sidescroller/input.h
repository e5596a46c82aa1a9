/* What the player asks for. The keyboard, a gamepad and the autopilot all speak through it. */
#ifndef SIDESCROLLER_INPUT_H
#define SIDESCROLLER_INPUT_H

#include <scene2d/scene2d.h>

typedef struct Input {
    float run; /* From -1 to 1. */
    bool jump_held;
    bool jump, pause, retry; /* Pressed in this frame. */
} Input;

/* Polls the window, and obeys the keys for full screen and the overlay. False when it is time to quit. */
bool controls_poll(s2d_window *window);
float controls_to_run(s2d_vec2 stick);
/* What was asked for in the last poll. */
Input controls_read(s2d_window *window);

#endif
