#include "window/text_input.h"

#include <SDL.h>

void s2d_text_input_ask(s2d_text_input *input) {
    if (!input->started && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
        input->started = true;
    }
    input->asked = true;
}

void s2d_text_input_review(s2d_text_input *input) {
    if (!input->asked && !input->held) {
        s2d_text_input_stop(input);
    }
    input->asked = false;
}

void s2d_text_input_resume(const s2d_text_input *input) {
    if (input->started && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    }
}

void s2d_text_input_stop(s2d_text_input *input) {
    if (input->started && SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_StopTextInput();
    }
    input->started = input->held = false;
}
