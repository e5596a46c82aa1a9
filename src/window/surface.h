/* An SDL window and its GL context. */
#ifndef S2D_WINDOW_SURFACE_H
#define S2D_WINDOW_SURFACE_H

#include "platform/sdl.h"

#include <scene2d/window.h>

/* All zero is closed. */
typedef struct s2d_surface {
    SDL_Window *sdl;
    SDL_GLContext context;
} s2d_surface;

/* Opens it hidden, with its context current. The desc has its defaults filled in. */
bool s2d_surface_open(s2d_surface *surface, const s2d_window_desc *desc, const char *call);
void s2d_surface_close(s2d_surface *surface);

bool s2d_surface_make_current(const s2d_surface *surface, const char *call);
s2d_target s2d_surface_measure(const s2d_surface *surface);
/* Frames a second of the display that it is on. */
int s2d_surface_refresh_rate(const s2d_surface *surface);

/* Whichever window and context are current, the game's own included, to be put back later. */
s2d_surface s2d_surface_current(void);
bool s2d_video_has_display(void);

/* Sets a hint unless the game or the environment has. Returns its name if it did, or NULL. */
const char *s2d_suggest_hint(const char *name, const char *value);

/* Makes what s2d_surface_current() gave current again. */
void s2d_surface_restore(s2d_surface before);

#endif
