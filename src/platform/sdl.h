/* SDL2 or SDL3, by SDL2's names. Where the two differ in more than a name, S2D_BY_SDL picks a form for each. */
#ifndef S2D_PLATFORM_SDL_H
#define S2D_PLATFORM_SDL_H

#include <stdbool.h>

#if S2D_SDL_VERSION == 3
#define SDL_ENABLE_OLD_NAMES
#include <SDL3/SDL.h>
#define S2D_BY_SDL(two, three) three
#else
#include <SDL.h>
#define S2D_BY_SDL(two, three) two
#endif

/* For a call that returns 0 for success in SDL2, and true in SDL3. */
#define S2D_SDL_OK(call) S2D_BY_SDL(((call) == 0), (call))

/* Of an event: the SDL_WINDOWEVENT_ name that it has if it is about a window's state, and otherwise 0. */
static inline Uint32 s2d_window_event_of(const SDL_Event *event) {
#if S2D_SDL_VERSION == 3
    return event->type >= SDL_EVENT_WINDOW_FIRST && event->type <= SDL_EVENT_WINDOW_LAST ? event->type : 0;
#else
    return event->type == SDL_WINDOWEVENT ? event->window.event : 0;
#endif
}

static inline SDL_Event s2d_make_window_event(SDL_Window *window, Uint32 which) {
    SDL_Event event = {
        .window = {.type = S2D_BY_SDL(SDL_WINDOWEVENT, (SDL_EventType)which), .windowID = SDL_GetWindowID(window)}};
#if S2D_SDL_VERSION == 2
    event.window.event = (Uint8)which;
#endif
    return event;
}

#endif
