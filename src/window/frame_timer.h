/* Measures the time between frames, and limits their rate. */
#ifndef S2D_WINDOW_FRAME_TIMER_H
#define S2D_WINDOW_FRAME_TIMER_H

#include <scene2d/api.h>

/* All zero is a timer that has not started. */
typedef struct s2d_frame_timer {
    double last_tick;
    double next_frame;
    float seconds; /* between the last two ticks */
} s2d_frame_timer;

void s2d_frame_timer_tick(s2d_frame_timer *timer);
/* Sleeps if frames come faster than a display of this rate shows them. Under a working vsync they do not. */
void s2d_frame_timer_limit(s2d_frame_timer *timer, int refresh_rate);

#endif
