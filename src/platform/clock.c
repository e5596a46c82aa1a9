#include "platform/clock.h"

#include <SDL.h>

uint64_t s2d_clock_milliseconds(void) {
    return SDL_GetTicks64();
}
