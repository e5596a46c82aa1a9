/* A scene's running actions and playing animations. */
#ifndef S2D_MOTION_MOTION_H
#define S2D_MOTION_MOTION_H

#include "motion/prepared_turns.h"
#include "motion/speculation.h"
#include "motion/timer.h"
#include "motion/tweens.h"

typedef struct s2d_motion {
    s2d_dependent of_scene;
    s2d_animation_user of_store;
    s2d_scene *scene;
    /* An update calls these in turn. So a program that never moves anything this way links none of this folder. */
    void (*advance_actions)(s2d_scene *scene, float seconds);
    void (*advance_animations)(s2d_scene *scene);
    s2d_schedule actions, animations;
    const s2d_timer_type *timer_types[2]; /* of those two, once they have had a timer */
    s2d_tweens tweens;
    double now; /* while a timer fires, the moment when it was due */
    double end; /* of this update, or of the last one */
    uint32_t updates;

    /* For runs that sleep. */
    double sampled;       /* the time that tweens have been brought to */
    double sleepers_time; /* the same moment, in the time of the scene's sleepers */
    s2d_deadline passed;  /* all actions that go before this have fired */
    uint32_t looks;
    uint32_t known_spaces[2]; /* how many automatic ones had started by the last look, and by the one before */
    uint64_t looked_at_draw;

    s2d_timer *firing; /* not freed until it has returned */
    bool in_curve;

    uint32_t last_plan;
    s2d_turn_plan plans[S2D_TURN_PLANS];
    s2d_speculations speculations;
    bool any_named; /* some action has tweened a property by its name */
} s2d_motion;

/* The scene's, made if need be. */
s2d_motion *s2d_open_motion(s2d_scene *scene, const char *call);

static inline double s2d_start_of_next_update(const s2d_motion *motion) {
    return nextafter(motion->end + 2 * S2D_TIME_TOLERANCE, INFINITY);
}

/* In an animation's callback, the actions are already at the end of the update, and cannot go back. */
static inline s2d_moment s2d_moment_of(const s2d_motion *motion, const s2d_schedule *schedule) {
    return (s2d_moment){fmax(motion->now, schedule->reached), motion->passed.due, motion->passed.arrival};
}

/* In animation_player.c: the `replay` of a motion's `of_store`. */
void s2d_replay_animations(s2d_animation_user *user, uint64_t serial);

/* The caller has entered the scene, and calls both, in this order. */
void s2d_advance_actions(s2d_scene *scene, float seconds);
void s2d_advance_animations(s2d_scene *scene);

#endif
