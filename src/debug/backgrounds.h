/* What the opaque backgrounds of later cameras leave of a camera's picture. All enabled cameras have looked. */
#ifndef S2D_DEBUG_BACKGROUNDS_H
#define S2D_DEBUG_BACKGROUNDS_H

#include "picking/probe.h"

/* A later camera that paints over this pixel of the camera's target, or NULL. */
const s2d_camera *s2d_background_over(const s2d_camera *camera, s2d_wide_point pixel);
/* Writes a pixel of the probe's area where the node shows and no such camera paints. */
bool s2d_probe_between_backgrounds(const s2d_probe *probe, uint32_t slot, s2d_wide_point *pixel);

#endif
