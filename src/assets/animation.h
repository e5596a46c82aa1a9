/* The inside of s2d_animation. Playing it is a series of turns, each of which shows one frame. */
#ifndef S2D_ASSETS_ANIMATION_H
#define S2D_ASSETS_ANIMATION_H

#include "assets/store.h"
#include "base/refcount.h"

#include <scene2d/animation.h>

#define S2D_ENDLESS_TURNS UINT64_MAX

typedef struct s2d_animation_frame {
    s2d_frame *frame; /* held */
    double seconds;
    char *mark;
} s2d_animation_frame;

struct s2d_animation {
    s2d_dependent of_store;
    s2d_assets *assets;
    s2d_refcount refs;
    bool reversed, returns;
    uint64_t turns;
    size_t count;
    s2d_animation_frame frames[];
};

/* The turns before it comes round to its start again. */
static inline size_t s2d_animation_cycle(const s2d_animation *animation) {
    return animation->returns ? 2 * animation->count - 2 : animation->count;
}

static inline size_t s2d_frame_of_turn(const s2d_animation *animation, uint64_t turn) {
    const size_t within = (size_t)(turn % s2d_animation_cycle(animation));
    const size_t outward = within < animation->count ? within : s2d_animation_cycle(animation) - within;
    return animation->reversed ? animation->count - 1 - outward : outward;
}

/* The seconds before a turn begins. */
double s2d_start_of_turn(const s2d_animation *animation, uint64_t turn);

/* An animation is made in three steps. This gives one with room for `count` frames. */
s2d_animation *s2d_animation_begin(s2d_assets *assets, size_t count, const char *call);
/* `seconds` are the atlas's, or 0. */
void s2d_animation_append(s2d_animation *animation, s2d_frame *frame, float seconds);
/* Applies the desc over the tag's direction and repeats. On failure it frees the animation. */
s2d_animation *s2d_animation_finish(s2d_animation *animation, const s2d_animation_desc *desc, s2d_atlas_tag tag,
                                    const char *call);

void s2d_animation_drop(s2d_animation *animation);

#endif
