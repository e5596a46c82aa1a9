/* The inside of s2d_window. */
#ifndef S2D_WINDOW_WINDOW_H
#define S2D_WINDOW_WINDOW_H

#include "window/feed.h"
#include "window/frame_timer.h"
#include "window/gamepads.h"
#include "window/input.h"
#include "window/surface.h"
#include "window/text_input.h"

/* The inspector, as far as the window knows it, so that only a program which asks for one links it. */
typedef struct s2d_window_tool {
    void (*begin_poll)(s2d_window *window);
    bool (*take_event)(s2d_window *window, const SDL_Event *event); /* true keeps it from the game */
    void (*end_poll)(s2d_window *window);
    bool (*is_shown)(const s2d_window *window);
    /* Over the scene that has just been drawn: in the window, or in a capture if there is one. */
    bool (*draw)(s2d_window *window, s2d_scene *scene, const s2d_draw_desc *desc, s2d_image *capture);
    void (*destroy)(s2d_window *window);
} s2d_window_tool;

struct s2d_window {
    s2d_allocator allocator;
    s2d_surface surface;
    s2d_renderer *renderer;
    s2d_color background;
    uint32_t overlay;
    bool hidden, paced, skips_idle_frames;
    uint64_t shown_state; /* the scene's drawn_state when it was last shown here, or 0 to force a redraw */
    s2d_frame_timer timer;
    bool may_run_unseen;  /* it is hidden, or the game has asked whether there is a display */
    float unseen_seconds; /* with no display, since the last input or screenshot */

    s2d_input input;         /* as of its last poll */
    s2d_input pending_input; /* for its next poll: any window's poll may take its events from SDL */
    s2d_gamepads gamepads;
    s2d_sent_input sent;
    s2d_text_input text_input;
    s2d_feed feed;
    s2d_window_tool *tool; /* or NULL */

    void (*on_event)(void *user, const SDL_Event *event);
    void *user;
    SDL_atomic_t closed; /* any thread may push SDL_QUIT */

    uint32_t holds; /* calls in progress that run the game's callbacks */
    bool destroyed; /* by one of those callbacks */
};

/* Keeps a window in memory while a callback, which may destroy it, runs. */
void s2d_window_hold(s2d_window *window);
/* False if it was destroyed meanwhile, and may be gone now. */
bool s2d_window_drop(s2d_window *window);

/* In events.c. */
bool s2d_connect_events(s2d_window *window, const char *call);
void s2d_disconnect_events(s2d_window *window);

#endif
