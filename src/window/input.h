/* A window's keyboard, mouse and touches, built up from SDL's events. */
#ifndef S2D_WINDOW_INPUT_H
#define S2D_WINDOW_INPUT_H

#include "base/memory.h"

#include "platform/sdl.h"

#include <scene2d/gamepad.h>

typedef struct s2d_key_state {
    bool down, pressed, released;
    uint16_t strokes;
} s2d_key_state;

enum { S2D_SENT_TOUCH_DEVICE = INT32_MAX }; /* in the events of a test's fingers */

typedef struct s2d_finger {
    SDL_TouchID device;
    SDL_FingerID finger;
    s2d_touch_point point;
} s2d_finger;

typedef struct s2d_touches {
    s2d_finger fingers[S2D_TOUCH_POINT_COUNT];
    size_t count;
    uint32_t last_id;
} s2d_touches;

typedef S2D_ARRAY(char) s2d_input_text; /* terminated, unless it is empty */

typedef struct s2d_input {
    s2d_key_state keys[S2D_KEY_LAST + 1];
    s2d_mouse mouse;
    bool has_pointer; /* between SDL's enter and leave events, which a drag stretches past the window's edge */
    bool was_hidden;
    s2d_touches touches;
    s2d_input_text text, composition;
    size_t caret, selected; /* as in s2d_composition */
} s2d_input;

/* What a test has sent so far, which no poll may have taken yet. */
typedef struct s2d_sent_input {
    S2D_ARRAY(SDL_Event) events;
    size_t taken; /* of those */
    bool keys[S2D_KEY_LAST + 1];
    SDL_Point position;
    bool has_moved, inside;
    Uint32 buttons;         /* a bit for each that is held */
    Uint8 button, clicks;   /* of the last press */
    S2D_ARRAY(int) fingers; /* that are down */
    bool pads[S2D_GAMEPAD_COUNT];
} s2d_sent_input;

/* False if there is no memory for its text. */
bool s2d_input_apply(const s2d_allocator *allocator, s2d_input *input, const SDL_Event *event, SDL_Window *sdl);
/* Copies `pending` to `current`. `pending` keeps what is held down, and clears presses, movement and text. False if
 * there is no memory for the composition. */
bool s2d_input_publish(const s2d_allocator *allocator, s2d_input *pending, s2d_input *current, SDL_Window *sdl);
/* Only that clearing. */
void s2d_input_clear_changes(s2d_input *input);
void s2d_input_free(const s2d_allocator *allocator, s2d_input *input);
bool s2d_check_key(s2d_key key, const char *call);
bool s2d_point_is_in_window(SDL_Window *sdl, s2d_vec2 point);

#endif
