#include "window/clock.h"

#include <SDL.h>
#include <math.h>

static const double longest_frame = 0.25;

static double read_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void s2d_clock_tick(s2d_clock *clock) {
    const double now = read_seconds();
    clock->seconds = clock->last_tick > 0 ? (float)fmin(fmax(now - clock->last_tick, 0), longest_frame) : 0;
    clock->last_tick = now;
}

void s2d_clock_keep_pace(s2d_clock *clock, int refresh_rate) {
    /* SDL gives 59 for 59.94 Hz, and a pace slower than the display's would miss a refresh now and then. */
    const double period = 1.0 / (refresh_rate + 1);
    const double now = read_seconds();
    const double early = fmin(clock->next_frame - now, period);
    if (early >= 0.001) {
        SDL_Delay((Uint32)(early * 1000));
    }
    /* One late frame is caught up with, and a stall is not. */
    clock->next_frame = fmax(clock->next_frame, now - period) + period;
}
