/* A window's keyboard and mouse, built up from SDL's events. */
#ifndef S2D_WINDOW_INPUT_H
#define S2D_WINDOW_INPUT_H

#include <SDL.h>
#include <scene2d/window.h>

typedef struct s2d_key_state {
    bool down, pressed, released;
} s2d_key_state;

typedef struct s2d_input {
    s2d_key_state keys[S2D_KEY_LAST + 1];
    s2d_mouse mouse;
} s2d_input;

void s2d_input_apply(s2d_input *input, const SDL_Event *event);
/* Keeps what is held, and forgets presses, releases and movement. */
void s2d_input_forget_changes(s2d_input *input);

#endif
