/* The value that a tween gives its property. */
#ifndef S2D_MOTION_TWEEN_VALUES_H
#define S2D_MOTION_TWEEN_VALUES_H

#include "motion/tweens.h"

static inline s2d_channels s2d_join_channels(s2d_vec2 first, s2d_vec2 rest) {
    return (s2d_channels){{first.x, first.y, rest.x, rest.y}};
}

static inline void s2d_split_channels(s2d_channels value, s2d_vec2 *first, s2d_vec2 *rest) {
    *first = (s2d_vec2){value.at[0], value.at[1]};
    *rest = (s2d_vec2){value.at[2], value.at[3]};
}

/* Writes its value at a time of the scene's. */
void s2d_sample_tween(s2d_scene *scene, uint32_t index, double now);
/* Writes the value that it ends on. */
void s2d_complete_tween(s2d_scene *scene, uint32_t index);

#endif
