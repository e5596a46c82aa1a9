#include "window/frame_timer.h"

#include "platform/clock.h"
#include "window/host.h"

#include <math.h>

static const double longest_frame = 0.25;

void s2d_frame_timer_tick(s2d_frame_timer *timer) {
    const double now = s2d_clock_seconds();
    timer->seconds = timer->last_tick > 0 ? (float)fmin(fmax(now - timer->last_tick, 0), longest_frame) : 0;
    timer->last_tick = now;
}

void s2d_frame_timer_limit(s2d_frame_timer *timer, int refresh_rate) {
    /* SDL gives 59 for 59.94 Hz, and a pace slower than the display's would miss a refresh now and then. */
    const double period = 1.0 / (refresh_rate + 1);
    const double now = s2d_clock_seconds();
    const double early = fmin(timer->next_frame - now, period);
    if (early >= 0.001) {
        s2d_host_sleep((Uint32)(early * 1000));
    }
    /* Catches up after one late frame, but not after a long stall. */
    timer->next_frame = fmax(timer->next_frame, now - period) + period;
}
