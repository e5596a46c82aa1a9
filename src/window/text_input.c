#include "window/text_input.h"

/* SDL2 has one switch for all windows. */
static void start_unless_active(s2d_text_input *input) {
    if (!S2D_BY_SDL(SDL_IsTextInputActive(), SDL_TextInputActive(input->window))) {
        S2D_BY_SDL(SDL_StartTextInput(), SDL_StartTextInput(input->window));
        input->started = true;
    }
}

void s2d_text_input_ask(s2d_text_input *input) {
    if (!input->started) {
        start_unless_active(input);
    }
    input->asked = true;
}

void s2d_text_input_hold(s2d_text_input *input, SDL_Rect caret) {
#if S2D_SDL_VERSION == 3
    (void)SDL_SetTextInputArea(input->window, &caret, 0);
#else
    /* SDL2 otherwise cuts a composition at 31 bytes. */
    input->asked_for_long_compositions |= s2d_suggest_hint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1") != NULL;
    SDL_SetTextInputRect(&caret);
#endif
    s2d_text_input_ask(input);
    input->held = true;
}

void s2d_text_input_review(s2d_text_input *input) {
    if (!input->asked && !input->held) {
        s2d_text_input_stop(input);
    }
    input->asked = false;
}

void s2d_text_input_resume(s2d_text_input *input) {
    if (input->started) {
        start_unless_active(input);
    }
}

void s2d_text_input_stop(s2d_text_input *input) {
    if (input->started && SDL_WasInit(SDL_INIT_VIDEO)) {
        S2D_BY_SDL(SDL_StopTextInput(), SDL_StopTextInput(input->window));
    }
    input->started = input->held = false;
}
