/* The steps that are changing a property now. They lie in one array, with all that the common ones need, so that an
 * update is one pass over it. */
#ifndef S2D_MOTION_TWEENS_H
#define S2D_MOTION_TWEENS_H

#include "motion/task.h"

typedef struct s2d_tween {
    union {
        struct {
            double start;        /* the scene's time at which its progress is 0 */
            float speed;         /* progress in one of the scene's seconds. Negative on the way back */
            uint32_t next_owner; /* in its bucket, plus 1 */
        };
        struct {
            s2d_vec2 goal, next_value; /* while it is prepared: the values of its task and of the next */
        };
    };
    union {
        struct {
            s2d_vec2 from;
            union {
                s2d_vec2 change;
                float arc; /* a jump's, whose change follows from its task: how much of `written` is height */
            };
            s2d_vec2 written; /* if the property is something else now, something else has changed it */
        };
        /* Four channels fit, because a colour is bytes and its change follows from the task. */
        struct {
            s2d_channels from;
            s2d_color written;
        } tint;
    };
    union {
        uint32_t slot;       /* its node's, or for a variable or a setter a hash */
        uint32_t next_spare; /* of its run's, plus 1 */
    };
    unsigned type : 7;  /* s2d_action_type */
    unsigned ease : 8;  /* s2d_ease */
    unsigned task : 15; /* in its run */
    unsigned by : 1;
    unsigned returns : 1; /* see s2d_returns() */
} s2d_tween;

/* All zero is empty. */
typedef struct s2d_tweens {
    S2D_ARRAY(s2d_tween) all;
    S2D_ARRAY(uint32_t) runs;   /* for each of `all`, its run's entry in the schedule */
    s2d_slot_set fast, general; /* those that are not paused. The fast ones need nothing from their tasks */
    s2d_slot_set fresh;         /* not yet looked at for sleeping */
    s2d_slot_set prepared;      /* see prepared_turns.h. They are not among the owners */
    s2d_slot_set unused;        /* by any run */
    size_t reserved;            /* by runs */
    uint32_t *owners;           /* a hash table of the "to" tweens, by property: each bucket's first, plus 1 */
    size_t buckets;
} s2d_tweens;

static inline float s2d_tween_time(const s2d_tween *tween, double now) {
    return s2d_clamp((float)(now - tween->start) * tween->speed, 0, 1);
}

/* For a pass that lasts until `end` of a running timer's own time. */
static inline void s2d_time_tween(s2d_tween *tween, const s2d_timer *timer, const s2d_task *task, double end) {
    tween->start = s2d_scene_time(timer, task->backward ? end : end - task->seconds);
    tween->speed = (float)((task->backward ? -timer->rate : timer->rate) / task->seconds);
}

static inline s2d_vec2 s2d_along(s2d_vec2 from, s2d_vec2 change, float progress) {
    return (s2d_vec2){from.x + change.x * progress, from.y + change.y * progress};
}

static inline s2d_channels s2d_tween_from(const s2d_tween *tween) {
    return tween->type == S2D_ACTION_TINT ? tween->tint.from : s2d_channels_of_pair(tween->from);
}

static inline s2d_channels s2d_tween_written(const s2d_tween *tween) {
    return tween->type == S2D_ACTION_TINT ? s2d_channels_of_color(tween->tint.written)
                                          : s2d_channels_of_pair(tween->written);
}

static inline float s2d_change_from(const s2d_task *task, float from, float value) {
    if (!task->by) {
        return task->shortest ? remainderf(value - from, 360) : value - from;
    }
    return task->type == S2D_ACTION_SCALE ? from * value - from : value;
}

static inline s2d_vec2 s2d_change_of(const s2d_task *task, s2d_vec2 from) {
    return (s2d_vec2){s2d_change_from(task, from.x, task->value.x), s2d_change_from(task, from.y, task->value.y)};
}

/* The properties of fast tweens are plain columns. */
static inline s2d_vec2 s2d_read_fast(const s2d_nodes *nodes, uint32_t slot, s2d_action_type type) {
    switch (type) {
    case S2D_ACTION_MOVE:
        return nodes->positions[slot];
    case S2D_ACTION_ROTATE:
        return (s2d_vec2){nodes->rotations_x[slot], nodes->rotations_y[slot]};
    case S2D_ACTION_SCALE:
        return (s2d_vec2){nodes->scales_x[slot], nodes->scales_y[slot]};
    default:
        return (s2d_vec2){nodes->opacities[slot], 0};
    }
}

/* Returns what the property is then. The value is finite. */
static inline s2d_vec2 s2d_write_fast(s2d_scene *scene, uint32_t slot, s2d_action_type type, s2d_vec2 value) {
    s2d_nodes *nodes = &scene->nodes;
    if (type == S2D_ACTION_MOVE) {
        nodes->positions[slot] = value;
        s2d_mark_moved(scene, slot);
    } else if (type == S2D_ACTION_FADE) {
        value = (s2d_vec2){s2d_clamp(value.x, 0, 1), 0};
        nodes->opacities[slot] = value.x;
        s2d_set_add(&scene->dirty[S2D_DIRTY_TINT], slot);
    } else {
        (type == S2D_ACTION_ROTATE ? nodes->rotations_x : nodes->scales_x)[slot] = value.x;
        (type == S2D_ACTION_ROTATE ? nodes->rotations_y : nodes->scales_y)[slot] = value.y;
        s2d_mark_turned(scene, slot);
    }
    return value;
}

void s2d_set_tween_written(s2d_tween *tween, s2d_channels value);

/* For the table of "to" tweens. */
void s2d_add_owner(s2d_tweens *tweens, uint32_t index);
void s2d_remove_owner(s2d_tweens *tweens, uint32_t index);

/* Gives a run as many as it may need at once, for life. So beginning one cannot fail, and the order in which they are
 * applied does not depend on the order in which timers fire. */
bool s2d_reserve_tweens(const s2d_allocator *allocator, s2d_tweens *tweens, s2d_run *run);
void s2d_tweens_free(const s2d_allocator *allocator, s2d_tweens *tweens);

/* For a task that is queued to finish. */
void s2d_begin_tween(s2d_scene *scene, s2d_run *run, s2d_task *task);

/* For fast steps or waits, of a run that has its properties to itself. Ends the tween of one, whose last value is
 * written, and gives that of the next, if it has one. The caller sets its path and its times. */
s2d_tween *s2d_exchange_fast_tweens(s2d_scene *scene, s2d_run *run, s2d_task *task, s2d_task *next);

/* For a "by" task that holds a tween: takes in what others have done to the property. */
void s2d_rebase_task(s2d_scene *scene, s2d_run *run, s2d_task *task);

/* These skip a task that is not tweening, and call no setter of the game's. */

/* Writes its last value, and ends it. */
void s2d_finish_tween(s2d_scene *scene, s2d_run *run, s2d_task *task);
/* Fetches what finishing it will touch. */
void s2d_prefetch_tween(const s2d_scene *scene, const s2d_run *run, const s2d_task *task);
/* While a timer fires, tweens are still where the last update left them. This brings a run's to the present moment,
 * unless that would undo what the game has set since. */
void s2d_catch_up_tweens(s2d_scene *scene, s2d_run *run);
/* After a change to the run's clock. */
void s2d_retime_tweens(s2d_scene *scene, s2d_run *run);
/* Takes them out of the pass, until they are retimed. */
void s2d_halt_tweens(s2d_scene *scene, s2d_run *run);
/* Writes their values at a time of the scene's. */
void s2d_sample_tweens(s2d_scene *scene, s2d_run *run, double now);
/* Whether each property is as its tween left it. A move "by" takes in a change alike whenever it finds it. */
bool s2d_tweens_are_undisturbed(s2d_scene *scene, s2d_run *run, bool but_moves_by);
/* As s2d_catch_up_tweens(), for a run that is about to be stopped. */
void s2d_catch_up_for_stop(s2d_scene *scene, s2d_run *run);
/* Ends them where they are, undoes a blink, and gives back all that the run had reserved. */
void s2d_close_tweens(s2d_scene *scene, s2d_run *run);

/* For the pass over all tweens. */

/* Moves a "by" tween's whole path by what others did to the property. Summing each update's difference instead would
 * gather rounding errors, and end somewhere else at each frame rate. Not for a tint. */
void s2d_rebase_tween(s2d_tween *tween, s2d_vec2 current);
/* For a tween that `returns`: a value that the game has set becomes the one that it returns to. */
void s2d_move_origin(s2d_scene *scene, const s2d_tween *tween);
/* Writes its value at a time of the scene's. It may call a setter of the game's. */
void s2d_sample_tween(s2d_scene *scene, uint32_t index, double now);
/* Brings all to the end of the update. */
void s2d_advance_tweens(s2d_scene *scene);

#endif
