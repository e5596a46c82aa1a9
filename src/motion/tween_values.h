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

static inline float s2d_tween_time(const s2d_tween *tween, double now) {
    return s2d_clamp((float)(now - tween->start) * tween->speed, 0, 1);
}

static inline s2d_vec2 s2d_along(s2d_vec2 from, s2d_vec2 change, float progress) {
    return (s2d_vec2){from.x + change.x * progress, from.y + change.y * progress};
}

/* Moves a "by" tween's whole path by what others did to the property. Summing each update's difference instead would
 * gather rounding errors, and end somewhere else at each frame rate. */
void s2d_absorb(s2d_tween *tween, s2d_vec2 current);
/* Writes its value at a time of the scene's. */
void s2d_sample_tween(s2d_scene *scene, uint32_t index, double now);
/* Writes the value that it ends on. */
void s2d_complete_tween(s2d_scene *scene, uint32_t index);

#endif
