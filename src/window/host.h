/* Where a desktop and a web page differ for a window: desktop/ and web/ each define these. */
#ifndef S2D_WINDOW_HOST_H
#define S2D_WINDOW_HOST_H

#include "platform/sdl.h"

#include <scene2d/window.h>

/* Adjusts the desc to what the host allows, or fails if there can be no further window. */
bool s2d_host_admit(s2d_window_desc *desc, const char *call);
/* For the window whose context has just been made. */
void s2d_host_finish_opening(bool vsync);
bool s2d_host_set_fullscreen(SDL_Window *sdl, bool fullscreen, const char *call);
bool s2d_host_is_fullscreen(SDL_Window *sdl);
/* Before a shown window takes its events. Fails if the game's loop keeps the host from showing anything. */
bool s2d_host_begin_poll(const char *call);
void s2d_host_sleep(Uint32 milliseconds);

typedef enum s2d_turn_result { S2D_TURN_GOES_ON, S2D_TURN_ENDED, S2D_TURN_FAILED } s2d_turn_result;

/* Takes turns until one ends the loop, and returns its result. A page ends the program instead. */
s2d_turn_result s2d_host_run(s2d_turn_result (*take_turn)(void *loop), void *loop);

#endif
