/* What the processor can do. */
#ifndef S2D_PLATFORM_CPU_H
#define S2D_PLATFORM_CPU_H

#include <stdbool.h>

bool s2d_cpu_has_avx2(void);

#endif
