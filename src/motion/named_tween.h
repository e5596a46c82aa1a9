/* A step that tweens a property by its name. To the rest of this folder it is a setter's tween from 0 to 1, whose
 * `user` is this struct, which lies in the run after the step's options. */
#ifndef S2D_MOTION_NAMED_TWEEN_H
#define S2D_MOTION_NAMED_TWEEN_H

#include <scene2d/reflection.h>

typedef struct s2d_named_tween {
    const struct s2d_tween_driver *driver;
    s2d_binding binding;
    s2d_variant from, goal;
    s2d_variant origin;  /* where the first of its forward passes began */
    s2d_variant written; /* if the property is something else now, something else has changed it */
} s2d_named_tween;

/* An action brings this, so that a program which has no such action links no properties. */
typedef struct s2d_tween_driver {
    bool (*prepare)(s2d_node node, const s2d_action *action, s2d_named_tween *tween, const char *call);
    /* `passes` are the forward ones that are not undone yet, with this one. */
    void (*begin)(s2d_named_tween *tween, bool backward, uint32_t passes);
    /* For a round trip that ends early. It runs none of the game's code. */
    void (*give_back)(s2d_named_tween *tween);
    bool (*same_target)(const s2d_named_tween *tween, const s2d_named_tween *other);
} s2d_tween_driver;

#endif
