/* A sprite's frame as a function of time. It catches up when it is asked about, or while it is awake: see awake.h. */
#ifndef S2D_SCENE_PLAYBACK_H
#define S2D_SCENE_PLAYBACK_H

#include "assets/animation.h"
#include "scene/clocks.h"
#include "scene/outdated.h"

/* How early something may happen. Sixty floats of 1/60 need not add up to a whole second. */
#define S2D_TIME_TOLERANCE 1e-5

typedef struct s2d_playback {
    s2d_animation *animation; /* held, or NULL */
    double start;             /* the scene's time at which its own was 0. While `rate` is 0, its own time instead */
    float rate;               /* its own seconds in one of the scene's */
    uint32_t step, cycles;    /* the step that shows, and the low bits of the cycles before it */
    unsigned slot : 26;
    unsigned overridden : 1; /* the game has set another frame, which shows until the next step */
    unsigned starting : 1;   /* no update has moved it yet */
    unsigned ended : 1;
    unsigned has_listener : 1; /* whose timer steps it instead, event by event */
} s2d_playback;

/* Or NULL. It moves when any animation starts, stops, wakes or goes to sleep. */
static inline s2d_playback *s2d_playback_of(const s2d_scene *scene, uint32_t slot) {
    const uint32_t *place = s2d_side_get(scene, S2D_SIDE_PLAYBACK, slot);
    return place ? &scene->playbacks.all.items[*place] : NULL;
}

static inline size_t s2d_place_of(const s2d_playbacks *playbacks, const s2d_playback *playback) {
    return (size_t)(playback - playbacks->all.items);
}

static inline bool s2d_is_awake(const s2d_playbacks *playbacks, const s2d_playback *playback) {
    return s2d_place_of(playbacks, playback) < playbacks->frames.count;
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

/* Gives it the rate that its speed and time scale make, from `now` on. See s2d_retime_fn. */
bool s2d_retime_playback(s2d_scene *scene, uint32_t slot, double now);
/* Before its clock is read, or its speed changes: its retiming may have been deferred. */
void s2d_follow_playback_clock(s2d_scene *scene, uint32_t slot);

static inline double s2d_playback_seconds(const s2d_playback *playback, double now) {
    return playback->rate > 0 ? (now - playback->start) * playback->rate : playback->start;
}

/* Stores a frame's number that is not its animation's doing, and repaints the sprite. */
void s2d_store_frame_id(s2d_scene *scene, uint32_t slot, uint32_t id);
void s2d_show_step(s2d_scene *scene, s2d_playback *playback, s2d_animation_place place);
/* Before an update moves the time on. */
void s2d_release_starting_playbacks(s2d_scene *scene);

/* Brings one animated sprite up to the time. */
void s2d_catch_up_playback(s2d_scene *scene, uint32_t slot);
/* The same, and returns when its next frame is due, which may be never. */
double s2d_evaluate_playback(s2d_scene *scene, s2d_playback *playback);

/* It is brought only as far as `seconds` of its node's time before that. */
void s2d_replay_playback(s2d_scene *scene, uint32_t slot, double seconds);

/* Whether an animation may change its size or its anchor. */
static inline bool s2d_may_reshape(const s2d_scene *scene, uint32_t slot) {
    const s2d_playback *playback = S2D_IS(&scene->nodes, animated, slot) ? s2d_playback_of(scene, slot) : NULL;
    return playback && (playback->overridden || !playback->animation->extent.same_shape);
}

/* Whether the size of its frame moves a transform: its own, a child's, or others in a layout. */
static inline bool s2d_shape_moves_transforms(const s2d_scene *scene, uint32_t slot) {
    return S2D_IS(&scene->nodes, has_children, slot) || S2D_IS(&scene->nodes, scalar_transform, slot) ||
           s2d_side_get(scene, S2D_SIDE_LAYOUT, slot);
}

/* After a sprite gained a child, a scalar transform or a layout: its frame's size may now move things that are in view.
 */
static inline void s2d_review_playback(s2d_scene *scene, uint32_t slot) {
    if (S2D_IS(&scene->nodes, animated, slot)) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_PLAYBACK], slot);
    }
}

/* After a node has become outdated, or has caught up. */
static inline void s2d_review_reshaping(s2d_scene *scene, uint32_t slot) {
    if (s2d_may_reshape(scene, slot)) {
        s2d_review_playback(scene, slot);
    }
}

/* After the game set a sprite's frame: the next step may change its size, even if its animation has only one. */
static inline void s2d_review_override(s2d_scene *scene, uint32_t slot) {
    s2d_catch_up(scene, slot);
    scene->playbacks.any_reshapes |= S2D_IS(&scene->nodes, animated, slot);
    s2d_review_playback(scene, slot);
}

#endif
