/* The time between frames, and their pace. */
#ifndef S2D_WINDOW_CLOCK_H
#define S2D_WINDOW_CLOCK_H

#include <scene2d/api.h>

/* All zero is a clock that has not started. */
typedef struct s2d_clock {
    double last_tick;
    double next_frame;
    float seconds; /* between the last two ticks */
} s2d_clock;

void s2d_clock_tick(s2d_clock *clock);
/* Sleeps if frames come faster than a display of this rate shows them. Under a working vsync they do not. */
void s2d_clock_keep_pace(s2d_clock *clock, int refresh_rate);

#endif
