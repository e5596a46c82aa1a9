/* Camera shake. */
#ifndef S2D_MOTION_SHAKE_H
#define S2D_MOTION_SHAKE_H

#include <scene2d/types.h>

void s2d_advance_shake(s2d_camera *camera, double seconds);

#endif
