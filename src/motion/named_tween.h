/* A step that tweens a property by its name. To the rest of this folder it is a setter's tween from 0 to 1, whose
 * `user` is this struct, which lies in the run after the step's options. */
#ifndef S2D_MOTION_NAMED_TWEEN_H
#define S2D_MOTION_NAMED_TWEEN_H

#include "base/geometry.h"

#include <scene2d/keyframes.h>
#include <scene2d/reflection.h>

struct s2d_claims;

/* In claims.c. Whether one is the other, or a part of it. */
bool s2d_bindings_overlap(const s2d_binding *a, const s2d_binding *b);
/* A float is the same on both axes. Any other than a number or a vector is 0. */
s2d_vec2 s2d_point_of_variant(s2d_variant value);

/* Those that a property will take, as such points. */
typedef struct s2d_values {
    s2d_box box;
    float overshoot;                 /* in lengths of the way to them from the present one */
    const s2d_keyframe_track *track; /* that has them, or NULL */
} s2d_values;

typedef struct s2d_named_tween {
    const struct s2d_tween_driver *driver;
    s2d_binding binding;
    s2d_variant from, goal;
    s2d_variant origin;  /* where the first of its forward passes began */
    s2d_variant written; /* if the property is something else now, something else has changed it */
    bool claimable;
} s2d_named_tween;

/* An action brings this, so that a program which has no such action links no properties. */
typedef struct s2d_tween_driver {
    bool (*prepare)(s2d_node node, const s2d_action *action, s2d_named_tween *tween, const char *call);
    /* `passes` are the forward ones that are not undone yet, with this one. */
    void (*begin)(s2d_named_tween *tween, bool backward, uint32_t passes);
    /* For a round trip that ends early. It runs none of the game's code. */
    void (*give_back)(s2d_named_tween *tween);
    /* These are for one that is `claimable`. */
    bool (*is_as_written)(const s2d_named_tween *tween);
    bool (*claim)(struct s2d_claims *claims, const s2d_binding *binding, s2d_values values);
} s2d_tween_driver;

#endif
