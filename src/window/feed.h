/* Sends a window's input to the nodes of the scene that it last drew. */
#ifndef S2D_WINDOW_FEED_H
#define S2D_WINDOW_FEED_H

#include "base/list.h"
#include "window/input.h"

#include <scene2d/event.h>

typedef struct s2d_feed {
    s2d_dependent dependent;        /* of the scene */
    s2d_scene *scene;               /* or NULL */
    s2d_taken_input pending, taken; /* for the next poll, and as of the last */
    s2d_vec2 wheel;                 /* of the pending input, as far as it has been sent */
    bool is_typing;                 /* it has turned text input on */
    char *pasted;                   /* SDL's copy of the clipboard */
} s2d_feed;

/* In scene_input.c. NULL ends it. */
void s2d_feed_scene(s2d_feed *feed, s2d_scene *scene);
/* These run the game's handlers, so the caller holds the window. The event has been applied to the pending input. */
void s2d_feed_event(s2d_feed *feed, const s2d_input *pending, const SDL_Event *event);
/* At the end of a poll. */
void s2d_feed_publish(s2d_window *window);

#endif
