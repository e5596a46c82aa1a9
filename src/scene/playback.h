/* A sprite's frame as a function of time. Animations in view are awake: a list has them, with each one's frame and the
 * time of its next. The GPU reads their frames from that list, so a step touches little else. The rest cost nothing,
 * and catch up when they are seen or asked about. */
#ifndef S2D_SCENE_PLAYBACK_H
#define S2D_SCENE_PLAYBACK_H

#include "assets/animation.h"
#include "scene/side_tables.h"

/* How early something may happen. Sixty floats of 1/60 need not add up to a whole second. */
#define S2D_TIME_TOLERANCE 1e-5

typedef struct s2d_playback {
    s2d_animation *animation; /* held, or NULL */
    double start;             /* the scene's time at which its own was 0. While `rate` is 0, its own time instead */
    float rate;               /* its own seconds in one of the scene's */
    uint32_t step, cycles;    /* the step that shows, and the low bits of the cycles before it */
    unsigned awake : 27;      /* its place among those that are, plus 1 */
    unsigned starting : 1;    /* no update has moved it yet */
    unsigned ended : 1;
    unsigned has_listener : 1; /* whose timer steps it instead, event by event */
} s2d_playback;

/* Or NULL. */
static inline s2d_playback *s2d_playback_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_PLAYBACK, slot);
}

static inline float s2d_playback_speed(const s2d_scene *scene, uint32_t slot) {
    const float *speed = s2d_side_get(scene, S2D_SIDE_PLAYBACK_SPEED, slot);
    return speed ? *speed : 1;
}

/* The sprite's, made if need be. */
s2d_playback *s2d_edit_playback(s2d_scene *scene, uint32_t slot, const char *call);

/* Shows an animation at a time within it. It holds still until s2d_set_playback_clock(). */
void s2d_start_playback(s2d_scene *scene, uint32_t slot, s2d_animation *animation, double seconds);
/* Keeps the frame that shows. */
void s2d_stop_playback(s2d_scene *scene, uint32_t slot);
/* Says that its own time is `seconds` at the scene's time `now`, and how fast it runs from then on. */
void s2d_set_playback_clock(s2d_scene *scene, uint32_t slot, double now, double seconds, double rate);

static inline double s2d_playback_seconds(const s2d_playback *playback, double now) {
    return playback->rate > 0 ? (now - playback->start) * playback->rate : playback->start;
}

/* Its place among those that are awake, plus 1, if the GPU is to find its frame there. Else 0. */
static inline uint32_t s2d_listed_place(const s2d_playback *playback) {
    return playback->awake <= 1U << S2D_FRAME_ID_BITS ? playback->awake : 0;
}

/* Stores a sprite's frame number, wherever it is kept, and repaints it. */
void s2d_store_frame_id(s2d_scene *scene, uint32_t slot, uint32_t id);
void s2d_show_step(s2d_scene *scene, uint32_t slot, s2d_playback *playback, s2d_animation_place place);
/* Before an update moves the time on. */
void s2d_release_starting_playbacks(s2d_scene *scene);

/* Brings one animated sprite up to the time. */
void s2d_catch_up_playback(s2d_scene *scene, uint32_t slot);
/* Brings all that are awake up to it. */
bool s2d_advance_playbacks(s2d_scene *scene);
/* Wakes the dirty ones that a draw needs, and puts the other dirty ones to sleep. */
bool s2d_wake_playbacks(s2d_scene *scene);

/* After a sprite gained a child or a scalar transform: its frame's size may now move things that are in view. */
static inline void s2d_review_playback(s2d_scene *scene, uint32_t slot) {
    if (S2D_IS(&scene->nodes, animated, slot)) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_PLAYBACK], slot);
    }
}

#endif
