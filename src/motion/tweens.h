/* The steps that are changing a property now. They lie in one array, with all that the common ones need, so that an
 * update is one pass over it. */
#ifndef S2D_MOTION_TWEENS_H
#define S2D_MOTION_TWEENS_H

#include "motion/property.h"

struct s2d_task;

/* The first two channels are apart from the others, which only colours have. */
typedef struct s2d_tween {
    double start;  /* the scene's time at which its progress is 0 */
    float speed;   /* progress in one of the scene's seconds. Negative on the way back */
    uint32_t slot; /* while it is free, the next free tween plus 1 */
    s2d_vec2 from, change;
    s2d_vec2 written; /* if the property is something else now, another hand has changed it */
    uint8_t type;     /* s2d_action_type */
    uint8_t ease;     /* s2d_ease */
    bool by;
    bool plain; /* it needs nothing from its task */
} s2d_tween;

typedef struct s2d_tween_rest {
    struct s2d_task *task;
    s2d_vec2 from, change, written;
} s2d_tween_rest;

/* All zero is empty. */
typedef struct s2d_tweens {
    S2D_ARRAY(s2d_tween) all;
    S2D_ARRAY(s2d_tween_rest) rests; /* beside `all` */
    s2d_slot_set plain, elaborate;   /* those that are not paused */
    uint32_t free_tween;             /* plus 1 */
    size_t promised;                 /* to runs, which may all want theirs at once */
    s2d_list *claims;                /* a hash table of the "to" tasks, by the property that each has taken */
    size_t claim_buckets;
} s2d_tweens;

/* Makes room for `count` more, so that beginning a tween cannot fail. */
bool s2d_tweens_promise(const s2d_allocator *allocator, s2d_tweens *tweens, size_t count);
void s2d_tweens_free(const s2d_allocator *allocator, s2d_tweens *tweens);

/* For a task that is in the agenda to finish. */
void s2d_begin_tween(struct s2d_task *task);

/* These do nothing for a task that has no tween, and call no setter of the game's. */

/* Writes its last value, and lets go. */
void s2d_finish_tween(struct s2d_task *task);
/* Lets go, and undoes a blink. */
void s2d_abandon_tween(struct s2d_task *task);
/* While a timer fires, tweens are still where the last update left them. This brings one to the present moment, unless
 * that would undo what the game has set since. */
void s2d_catch_up_tween(struct s2d_task *task);
/* Catches up and lets go. */
void s2d_stop_tween(struct s2d_task *task);
/* After a change to its run's clock. */
void s2d_retime_tween(struct s2d_task *task);

/* Fetches what finishing it will touch. */
void s2d_prefetch_tween(const struct s2d_task *task);

/* Brings all to the end of the update. */
void s2d_advance_tweens(s2d_scene *scene);

#endif
