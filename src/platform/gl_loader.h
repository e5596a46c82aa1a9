/* What the renderer needs of the window library. */
#ifndef S2D_PLATFORM_GL_LOADER_H
#define S2D_PLATFORM_GL_LOADER_H

#include <stdbool.h>

typedef void *(*s2d_gl_loader)(const char *name);

/* Fails if the program has mixed up SDL2 and SDL3. */
bool s2d_check_platform(const char *call);
/* For a game that passes no get_proc_address. It finds nothing while no context is current. Without SDL, this fails,
 * except on the web. */
s2d_gl_loader s2d_default_gl_loader(const char *call);
/* NULL if the current one is not SDL's. It asks GL nothing. */
const void *s2d_current_sdl_context(void);

#endif
