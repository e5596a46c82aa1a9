/* SDL's text input is on only while the game asks for text, because an input method swallows the keys that it uses. */
#ifndef S2D_WINDOW_TEXT_INPUT_H
#define S2D_WINDOW_TEXT_INPUT_H

#include "window/surface.h"

typedef struct s2d_text_input {
    SDL_Window *window;
    bool asked_for_long_compositions; /* of SDL2, and so must free their events' text */
    bool asked;                       /* since the last poll */
    bool held;                        /* by s2d_window_start_text_input() */
    bool started; /* by this window, and not by the game or another window. So a screen keyboard that was closed stays
                         so */
} s2d_text_input;

void s2d_text_input_ask(s2d_text_input *input);
/* Keeps it on until it is stopped. */
void s2d_text_input_hold(s2d_text_input *input, SDL_Rect caret);
/* At each poll. It stops if nobody has asked since the last. */
void s2d_text_input_review(s2d_text_input *input);
/* When the window gets the keyboard back. A window that was opened meanwhile has turned it off. */
void s2d_text_input_resume(s2d_text_input *input);
void s2d_text_input_stop(s2d_text_input *input);

#endif
