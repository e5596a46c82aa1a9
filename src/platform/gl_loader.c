#include "platform/gl_loader.h"

#include <SDL.h>

void *s2d_default_gl_loader(const char *name) {
    return SDL_GL_GetCurrentContext() ? SDL_GL_GetProcAddress(name) : NULL;
}

const void *s2d_current_sdl_context(void) {
    return SDL_GL_GetCurrentContext();
}
