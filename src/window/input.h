/* A window's keyboard and mouse, built up from SDL's events. */
#ifndef S2D_WINDOW_INPUT_H
#define S2D_WINDOW_INPUT_H

#include "base/memory.h"

#include <SDL.h>
#include <scene2d/window.h>

typedef struct s2d_key_state {
    bool down, pressed, released;
    uint16_t strokes;
} s2d_key_state;

typedef struct s2d_input {
    s2d_key_state keys[S2D_KEY_LAST + 1];
    s2d_mouse mouse;
    bool has_pointer;     /* between SDL's enter and leave events, which a drag stretches past the window's edge */
    S2D_ARRAY(char) text; /* terminated, unless it is empty */
} s2d_input;

/* What a test has sent so far, which no poll may have taken yet. */
typedef struct s2d_sent_input {
    S2D_ARRAY(SDL_Event) events;
    size_t taken; /* of those */
    bool keys[S2D_KEY_LAST + 1];
    SDL_Point position;
    bool has_moved, inside;
    Uint32 buttons;       /* a bit for each that is held */
    Uint8 button, clicks; /* of the last press */
} s2d_sent_input;

/* False if there is no memory for its text. */
bool s2d_input_apply(const s2d_allocator *allocator, s2d_input *input, const SDL_Event *event);
/* Copies `pending` to `current`. `pending` keeps what is held down, and clears presses, movement and text. */
void s2d_input_publish(s2d_input *pending, s2d_input *current, SDL_Window *sdl);
bool s2d_check_key(s2d_key key, const char *call);
bool s2d_point_is_in_window(SDL_Window *sdl, s2d_vec2 point);

#endif
