/* The inside of s2d_window. */
#ifndef S2D_WINDOW_WINDOW_H
#define S2D_WINDOW_WINDOW_H

#include "window/clock.h"
#include "window/input.h"
#include "window/surface.h"

struct s2d_window {
    s2d_allocator allocator;
    s2d_surface surface;
    s2d_renderer *renderer;
    s2d_color background;
    uint32_t overlay;
    bool paced, skips_idle_frames;
    uint64_t shown_state; /* of the scene that it shows, or 0 if it must be drawn whatever the scene says */
    s2d_clock clock;

    s2d_input input;     /* as of its last poll */
    s2d_input gathering; /* for its next: any window's poll may take its events from SDL */
    s2d_sent_input sent;
    void (*on_event)(void *user, const SDL_Event *event);
    void *user;
    SDL_atomic_t closed; /* any thread may push SDL_QUIT */

    uint32_t holds; /* calls in progress that run the game's callbacks */
    bool destroyed; /* by one of those callbacks */
};

/* Keeps a window in memory while a callback, which may destroy it, runs. */
void s2d_window_hold(s2d_window *window);
/* False if it was destroyed meanwhile, and may be gone now. */
bool s2d_window_let_go(s2d_window *window);

/* Starts and stops the delivery of SDL's events to a window. */
bool s2d_window_connect_events(s2d_window *window, const char *call);
void s2d_window_disconnect_events(s2d_window *window);

#endif
