#include "window/host.h"

#include "base/error.h"

bool s2d_host_admit(s2d_window_desc *desc, const char *call) {
    (void)desc, (void)call;
    return true;
}

void s2d_host_finish_opening(bool vsync) {
    /* The driver may refuse or ignore this. The window's frame timer then limits the rate. */
    (void)SDL_GL_SetSwapInterval(vsync);
}

bool s2d_host_set_fullscreen(SDL_Window *sdl, bool fullscreen, const char *call) {
    return S2D_SDL_OK(
               SDL_SetWindowFullscreen(sdl, S2D_BY_SDL(fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0, fullscreen))) ||
           s2d_fail(call, "%s", SDL_GetError());
}

bool s2d_host_is_fullscreen(SDL_Window *sdl) {
    return (SDL_GetWindowFlags(sdl) & SDL_WINDOW_FULLSCREEN) != 0;
}

bool s2d_host_begin_poll(const char *call) {
    (void)call;
    return true;
}

void s2d_host_sleep(Uint32 milliseconds) {
    SDL_Delay(milliseconds);
}

s2d_turn_result s2d_host_run(s2d_turn_result (*take_turn)(void *loop), void *loop) {
    s2d_turn_result result = S2D_TURN_GOES_ON;
    while (result == S2D_TURN_GOES_ON) {
        result = take_turn(loop);
    }
    return result;
}
