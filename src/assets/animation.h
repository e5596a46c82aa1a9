/* The inside of s2d_animation. Playing it is a series of steps, each of which shows one frame. A cycle is the steps
 * until it comes round to its start again. */
#ifndef S2D_ASSETS_ANIMATION_H
#define S2D_ASSETS_ANIMATION_H

#include "assets/store.h"
#include "base/geometry.h"
#include "base/refcount.h"

#include <scene2d/animation.h>

#define S2D_ENDLESS_STEPS UINT64_MAX

typedef struct s2d_animation_frame {
    s2d_frame *frame; /* held */
    double seconds;
    char *mark;
    uint32_t id; /* in the store's frame table */
} s2d_animation_frame;

/* The range of its frames' measures. */
typedef struct s2d_animation_extent {
    s2d_box trim;      /* around their trimmed pictures, in fractions of each untrimmed one */
    s2d_box sizes;     /* from the least width and height to the greatest */
    s2d_box pivots;    /* likewise */
    bool same_shape;   /* all have one size and pivot */
    bool uniform;      /* and one page and filter, so a step changes the frame's number and nothing else */
    uint64_t revision; /* the store's when it was measured, plus 1 */
} s2d_animation_extent;

typedef struct s2d_animation_step {
    double begin, end; /* in seconds from the cycle's start */
    uint32_t frame;    /* its place in `frames` */
    uint32_t id;       /* that frame's */
} s2d_animation_step;

/* What an animation is made from again, by a reload of its atlas or by a scene file. */
typedef struct s2d_animation_source {
    const s2d_atlas *atlas;  /* held through the frames. NULL for none */
    uint64_t revision;       /* the atlas's, then */
    bool is_pattern;         /* or else `name` is a tag */
    char *name;              /* or NULL */
    s2d_animation_desc desc; /* without its marks */
    float *durations;        /* the desc's */
} s2d_animation_source;

/* In its store's list: a scene that plays animations. */
typedef struct s2d_animation_user {
    s2d_link link;
    /* Those whose serial is above `serial` have new steps. */
    void (*replay)(struct s2d_animation_user *user, uint64_t serial);
} s2d_animation_user;

struct s2d_animation {
    s2d_dependent of_store;
    s2d_link shared; /* in its atlas's list, or in none */
    s2d_assets *assets;
    s2d_refcount refs;
    uint64_t serial; /* from the frame table's series */
    bool reversed, returns;
    uint64_t step_count; /* from its start to its end */
    size_t cycle_length;
    s2d_animation_step *cycle;
    double cycle_seconds, seconds; /* the second is infinite if it is endless */
    s2d_animation_extent extent;
    size_t count;
    s2d_animation_frame *frames;
    s2d_animation_source source;
};

/* A step, by the cycles before it and its place in its own. */
typedef struct s2d_animation_place {
    uint64_t cycles;
    size_t step;
} s2d_animation_place;

/* The step that shows at a time from 0 on. Past the end, that is the last. */
static inline s2d_animation_place s2d_animation_place_at(const s2d_animation *animation, double seconds) {
    const size_t length = animation->cycle_length;
    /* A little early, or the division below might round past the end. */
    if (seconds >= animation->seconds * (1 - 1e-15)) {
        return (s2d_animation_place){(animation->step_count - 1) / length,
                                     (size_t)((animation->step_count - 1) % length)};
    }
    const double most = 1e15; /* beyond this, a double cannot tell the steps apart */
    const double exact = seconds / animation->cycle_seconds;
    const double cycles = exact < most ? exact : most;
    const int64_t whole = (int64_t)cycles;
    const double within = seconds - (double)whole * animation->cycle_seconds;
    /* Frames are usually equally long, so a guess goes before the search. */
    const s2d_animation_step *cycle = animation->cycle;
    size_t step = (size_t)(int64_t)((cycles - (double)whole) * (double)(int64_t)length);
    if (step >= length || within >= cycle[step].end || within < cycle[step].begin) {
        step = 0;
        for (size_t last = length - 1; step < last;) {
            const size_t middle = step + (last - step) / 2;
            if (within < cycle[middle].end) {
                last = middle;
            } else {
                step = middle + 1;
            }
        }
    }
    return (s2d_animation_place){(uint64_t)whole, step};
}

static inline double s2d_animation_step_end(const s2d_animation *animation, s2d_animation_place place) {
    return (double)(int64_t)place.cycles * animation->cycle_seconds + animation->cycle[place.step].end;
}

void s2d_remeasure_animation(s2d_animation *animation);

/* Measured again after a reload. */
static inline const s2d_animation_extent *s2d_measure_animation(s2d_animation *animation) {
    if (animation->extent.revision != animation->assets->revision + 1) {
        s2d_remeasure_animation(animation);
    }
    return &animation->extent;
}

/* An animation is made in three steps. This gives one with room for `count` frames. */
s2d_animation *s2d_animation_begin(s2d_assets *assets, size_t count, const char *call);
/* `seconds` are the atlas's, or 0. */
void s2d_animation_append(s2d_animation *animation, s2d_frame *frame, float seconds);
/* Applies the desc over the tag's direction and repeats. On failure it frees the animation. */
s2d_animation *s2d_animation_finish(s2d_animation *animation, const s2d_animation_desc *desc, s2d_atlas_tag tag,
                                    const char *call);

static inline void s2d_animation_hold(s2d_animation *animation) {
    s2d_ref_hold(&animation->refs);
}

/* One more reference to the animation that s2d_sprite_play_tag() plays, which is made if none is alive. */
s2d_animation *s2d_share_tag(const s2d_atlas *atlas, const char *tag);

/* After atlases were reloaded. One that can no longer be made stays as it is, and logs why. */
void s2d_reload_animations(s2d_assets *assets);

void s2d_animation_drop(s2d_animation *animation);

#endif
