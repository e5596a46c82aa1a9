/* SDL2 or SDL3, by SDL2's names, as the library sees it. */
#ifndef TESTS_SUPPORT_SDL_H
#define TESTS_SUPPORT_SDL_H

#include "../../src/platform/sdl.h"

static inline void *find_gl_function(const char *name) {
    return (void *)SDL_GL_GetProcAddress(name);
}

/* In SDL2, for any window. */
#define takes_text(window) S2D_BY_SDL(SDL_IsTextInputActive(), SDL_TextInputActive(s2d_window_get_sdl(window)))

#endif
