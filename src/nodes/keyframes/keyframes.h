/* The inside of s2d_keyframes. */
#ifndef S2D_NODES_KEYFRAMES_KEYFRAMES_H
#define S2D_NODES_KEYFRAMES_KEYFRAMES_H

#include "base/arena.h"
#include "base/geometry.h"
#include "base/list.h"
#include "base/refcount.h"

#include <scene2d/keyframes.h>

struct s2d_keyframes {
    s2d_dependent of_store;
    s2d_assets *assets;
    s2d_refcount refs;
    s2d_arena arena; /* which holds all of it */
    s2d_keyframes_desc desc;
    s2d_box
        *ranges; /* for each track of floats or vectors: around all its values. A float's is the same on both axes */
    size_t tracks_held; /* whose assets it holds */
    bool has_warned;    /* of a track that it skipped */
};

/* Both ignore NULL. */
void s2d_keyframes_hold(s2d_keyframes *keyframes);
void s2d_keyframes_drop(s2d_keyframes *keyframes);

/* 0 for a value that is none. */
static inline double s2d_number_in(s2d_variant value) {
    return value.type == S2D_VARIANT_FLOAT ? value.number : value.type == S2D_VARIANT_INT ? (double)value.integer : 0;
}

/* How many of its keys have been reached at a time. */
size_t s2d_keys_until(const s2d_keyframe_track *track, float time);
/* How far the way to a key has come at a time, which is after the key before it. */
float s2d_progress_to(const s2d_keyframe *key, double time);

#endif
