/* Finds GL's functions for a game that passes no get_proc_address. */
#ifndef S2D_PLATFORM_GL_LOADER_H
#define S2D_PLATFORM_GL_LOADER_H

/* NULL if no context is current. */
void *s2d_default_gl_loader(const char *name);
/* NULL if the current one is not SDL's. It asks GL nothing. */
const void *s2d_current_sdl_context(void);

#endif
