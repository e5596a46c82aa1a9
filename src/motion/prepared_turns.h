/* Reading every run's record would make a hitch of the update in which a crowd's steps all end. So in the updates
 * before it, a share at a time, each run puts its next step into its tween. There is room, as the crowd shares the
 * times in a plan. The turn is then a sweep over the tweens, and a record catches up when it is next needed. */
#ifndef S2D_MOTION_PREPARED_TURNS_H
#define S2D_MOTION_PREPARED_TURNS_H

#include "motion/task.h"

enum { S2D_TURN_PLANS = 32 };

typedef struct s2d_planned_pass {
    double start, due; /* in the scene's time */
    float speed;       /* as a tween's */
    float seconds;
    uint8_t type, ease;
    bool by, returns, shortest, backward;
} s2d_planned_pass;

/* A prepared tween's `task` is twice the index of its plan, plus that of the pass which it is in. */
typedef struct s2d_turn_plan {
    double anchor, own_anchor, rate, next; /* of their timers */
    s2d_planned_pass passes[2];            /* before the turn and after it */
    uint32_t runs[2];                      /* in each */
    uint32_t first_chunk, last_chunk;      /* of their tweens */
} s2d_turn_plan;

/* Does this update's share. It goes before the timers fire. */
void s2d_prepare_turns(s2d_scene *scene, double seconds);
/* Takes the prepared turns of unsorted deadlines that go before `limit`. Returns how many tweens it searched. */
size_t s2d_take_prepared_turns(s2d_scene *scene, const s2d_deadline *limit);
/* Brings a prepared run's record up to date, and makes its tween an ordinary one again. */
void s2d_settle_run(s2d_scene *scene, s2d_run *run);

/* Before anything that depends on how far a timer has come, or that changes its course. */
static inline void s2d_settle_timer(s2d_scene *scene, s2d_timer *timer) {
    if (timer->prepared) {
        s2d_settle_run(scene, (s2d_run *)timer);
    }
}

#endif
