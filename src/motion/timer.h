/* What a running action and a playing animation share: a clock of their own on a node, and the time when they next act.
 * Timers fire at their exact times, in order, however an update cuts time up. */
#ifndef S2D_MOTION_TIMER_H
#define S2D_MOTION_TIMER_H

#include "motion/schedule.h"
#include "scene/playback.h"

/* All timers in one schedule have the same type. */
typedef struct s2d_timer_type {
    /* Does what is due at `next`, and sets a new `next`. It may run the game's code, after which `ended` may be set. */
    void (*fire)(s2d_scene *scene, s2d_timer *timer);
    /* Optional. Follows a change of the clock. */
    void (*retimed)(s2d_scene *scene, s2d_timer *timer);
    /* Optional. Gives up what it holds. It may run none of the game's code. */
    void (*close)(s2d_scene *scene, s2d_timer *timer);
    /* Optional. Fetches what `fire` will touch: what the timer points to, and if `deep`, what that points to. */
    void (*prefetch)(const s2d_scene *scene, s2d_timer *timer, bool deep);
    /* Optional. A shortcut for the independent timers at some places of the schedule that go before `limit`. It writes
     * into the deadline of each that it can take a time after this update, and returns how many those were. */
    size_t (*turn)(s2d_scene *scene, s2d_slot_span places, const s2d_deadline *limit);
} s2d_timer_type;

/* Heads the block that is freed when it ends. It holds no pointers, since every tween pays for its size. */
struct s2d_timer {
    double anchor, own_anchor; /* one moment, in the scene's time and in its own */
    double rate;               /* its own seconds in one of the scene's */
    double next;               /* when it is due, in its own time */
    uint32_t slot;             /* its node's */
    uint32_t entry;            /* in its schedule */
    uint32_t newer, older;     /* links to its neighbours among the node's timers, or 0 */
    union {
        struct {
            uint32_t update, firings; /* the last update in which it fired, and how often it did there */
        };
        double alarm; /* while it is asleep: when it must wake, in its own time */
    };
    float speed;
    bool is_animation : 1; /* else it is an action */
    bool paused : 1, ended : 1;
    bool asleep : 1, was_independent : 1;
    bool paused_first : 1; /* while it slept, and before what was due for it at that very moment */
    bool prepared : 1;     /* see prepared_turns.h */
    bool speculated : 1;   /* that, and see speculation.h */
    uint8_t wakings : 4;   /* since its alarm last rang, or it slept long */
    uint8_t patience : 4;  /* see sleeping_runs.c. While it is asleep, the turn in which that began */
    uint16_t properties;   /* a bit for each that a run changes */
};

static inline double s2d_own_time(const s2d_timer *timer, double scene_time) {
    return timer->own_anchor + (scene_time - timer->anchor) * timer->rate;
}

/* For a rate above zero. */
static inline double s2d_scene_time(const s2d_timer *timer, double own_time) {
    const double since = own_time - timer->own_anchor;
    return timer->anchor + (S2D_LIKELY(timer->rate == 1) ? since : since / timer->rate);
}

/* A zeroed block of `size` bytes with a timer at its head, which is never due until it is restarted. */
s2d_timer *s2d_timer_create(s2d_node node, const s2d_timer_type *type, s2d_schedule *schedule, size_t size);
/* Says that its own time is `own_time` now, and that it is due at once. */
void s2d_timer_restart(s2d_scene *scene, s2d_timer *timer, double own_time);
/* After a change to `next` outside its `fire`. */
void s2d_timer_reschedule(s2d_scene *scene, s2d_timer *timer);
/* Says that its own time was `own_time` at that moment, and how fast it runs from then on. */
void s2d_timer_set_rate(s2d_scene *scene, s2d_timer *timer, const s2d_moment *moment, double own_time, double rate);
/* After a change to its speed, its pause or its node's time scale. */
void s2d_timer_review_rate(s2d_scene *scene, s2d_timer *timer);
void s2d_timer_end(s2d_scene *scene, s2d_timer *timer);

/* Until `alarm` it does not fire, and then it has its node catch up. After waking it must be rescheduled. */
void s2d_timer_sleep(s2d_scene *scene, s2d_timer *timer, double alarm);
void s2d_timer_wake(s2d_scene *scene, s2d_timer *timer);

/* A node may have thousands. With more than this, they are taken to share their properties. */
enum { S2D_MOST_TIMERS_COMPARED = 8 };

/* A node's newest timer, and then each older one. NULL at the end. */
s2d_timer *s2d_first_timer(const s2d_scene *scene, uint32_t slot);
s2d_timer *s2d_next_timer(const s2d_scene *scene, const s2d_timer *timer);
/* The `properties` of all of them. */
unsigned s2d_properties_of_node(const s2d_scene *scene, uint32_t slot);

/* Fires all that is due by the end of this update. */
void s2d_fire_timers(s2d_scene *scene, s2d_schedule *schedule);

#endif
