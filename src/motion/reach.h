/* How far a run can take its node, worked out from its steps without playing them. */
#ifndef S2D_MOTION_REACH_H
#define S2D_MOTION_REACH_H

#include "motion/task.h"

typedef struct s2d_reach {
    s2d_box positions;
    s2d_vec2 scale; /* the largest on each axis, whatever its sign */
    float slope;    /* the tangent of the largest skew */
    float resizing; /* the most that its width or height will differ from now */
    bool shears;    /* its two rotations may come to differ */
    double until;   /* it holds to this time of the run's own */
} s2d_reach;

/* Bounds are in a node's own coordinates, so it must not be this much flatter than it will get, nor get this far. */
#define S2D_FLATTEST 16
#define S2D_FARTHEST_REACH 1e9F

/* All zero is none. */
void s2d_add_reach(s2d_reach *all, const s2d_reach *reach);

/* Above the bits of the properties. So a patrol and a bob can share a node. */
enum { S2D_MOVES_X = 1 << 16, S2D_MOVES_Y = 1 << 17 };

/* For a tweened step: the bit of its property, or for a move those of the axes that it changes. */
unsigned s2d_numbers_of(const s2d_task *step);
/* Whether no step calls the game or destroys the node. */
bool s2d_is_silent(s2d_run *run);
/* For two of its steps. */
bool s2d_may_run_together(s2d_run *run, s2d_task *a, s2d_task *b);
/* In its own time, or a little sooner. */
double s2d_end_of_run(const s2d_run *run);
/* Whether it changes only its node, and in the same way however updates cut up its time. With `by_axis`, moves along
 * different axes may run together. */
bool s2d_is_predictable(s2d_run *run, bool by_axis);
/* Its tweens by name are left to their claims. False if that cannot be told, or if what the run does depends on how
 * updates cut up its time. */
bool s2d_measure_run(const s2d_scene *scene, s2d_run *run, s2d_reach *reach);
/* The same for a property that stays within `span`. */
bool s2d_measure_span(const s2d_scene *scene, uint32_t slot, s2d_action_type property, s2d_box span, s2d_reach *reach);
/* For a run that can be measured: the sum of what the steps in one round of an endless task add to a property, whatever
 * their signs. */
float s2d_swing_of(s2d_run *run, s2d_task *loop, s2d_action_type property);

/* Whether it is hidden until a blink shows it. It must not sleep so, as no camera would find it and wake it. */
static inline bool s2d_awaits_blink(const s2d_nodes *nodes, uint32_t slot) {
    return s2d_has_flag(nodes, slot, S2D_HIDDEN) && !s2d_has_flag(nodes, slot, S2D_KEPT_HIDDEN);
}

/* The innermost endless task that is or holds `task`, or NULL. */
s2d_task *s2d_loop_over(s2d_run *run, s2d_task *task);

/* Of a pass, or of a round trip. */
static inline double s2d_round_length(const s2d_task *task) {
    return s2d_task_length(task) * (task->back_and_forth ? 2 : 1);
}

#endif
