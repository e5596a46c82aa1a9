#ifndef S2D_PLATFORM_CLOCK_H
#define S2D_PLATFORM_CLOCK_H

#include <stdint.h>

/* Real time, from an arbitrary start. It never goes back. */
uint64_t s2d_clock_milliseconds(void);
/* The same, as finely as the system tells it. */
double s2d_clock_seconds(void);

#endif
