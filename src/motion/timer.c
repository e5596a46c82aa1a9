#include "motion/timer.h"

#include "motion/motion.h"
#include "motion/retiming.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"

/* A timer that has fired this often in one update waits for the next, so that no loop can hang the game. A timer that a
 * callback starts inherits the caller's count, and more, which stops a chain of them too. */
enum { MOST_FIRINGS = 100000, FIRINGS_TO_START = 100 };

s2d_timer *s2d_first_timer(const s2d_scene *scene, uint32_t slot) {
    s2d_timer *const *first = s2d_side_get(scene, S2D_SIDE_TIMERS, slot);
    return first ? *first : NULL;
}

static void set_first_timer(s2d_scene *scene, uint32_t slot, s2d_timer *timer) {
    *(s2d_timer **)s2d_side_get(scene, S2D_SIDE_TIMERS, slot) = timer;
}

static s2d_schedule *schedule_of(const s2d_scene *scene, const s2d_timer *timer) {
    return timer->is_animation ? &scene->motion->animations : &scene->motion->actions;
}

static const s2d_timer_type *type_of(const s2d_scene *scene, const s2d_timer *timer) {
    return scene->motion->timer_types[timer->is_animation];
}

/* A link is half the size of a pointer: the entry plus 1, and in its lowest bit which schedule that is in. */
static uint32_t link_to(const s2d_timer *timer) {
    return timer ? (timer->entry + 1) << 1 | timer->is_animation : 0;
}

static s2d_timer *follow_link(const s2d_scene *scene, uint32_t link) {
    const s2d_schedule *schedule = link & 1 ? &scene->motion->animations : &scene->motion->actions;
    return link ? schedule->entries.items[(link >> 1) - 1].timer : NULL;
}

s2d_timer *s2d_next_timer(const s2d_scene *scene, const s2d_timer *timer) {
    return follow_link(scene, timer->older);
}

unsigned s2d_properties_of_node(const s2d_scene *scene, uint32_t slot) {
    unsigned properties = 0;
    for (const s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
        properties |= timer->properties;
    }
    return properties;
}

static void add_to_node(s2d_scene *scene, s2d_timer *timer) {
    s2d_timer *older = s2d_first_timer(scene, timer->slot);
    /* The newcomer may share their properties. No run is prepared beside more timers than this. */
    s2d_timer *other = older;
    for (int i = 0; other && i < S2D_MOST_TIMERS_COMPARED; i++, other = s2d_next_timer(scene, other)) {
        s2d_settle_timer(scene, other);
    }
    if (older) {
        older->newer = link_to(timer);
    }
    timer->older = link_to(older);
    set_first_timer(scene, timer->slot, timer);
}

static void remove_from_node(s2d_scene *scene, const s2d_timer *timer) {
    s2d_timer *newer = follow_link(scene, timer->newer);
    s2d_timer *older = follow_link(scene, timer->older);
    if (older) {
        older->newer = timer->newer;
    }
    if (newer) {
        newer->older = timer->older;
    } else {
        set_first_timer(scene, timer->slot, older);
    }
}

static void end_timers_of_node(s2d_scene *scene, uint32_t slot, void *first) {
    S2D_MARK(&scene->nodes, size_borrowed, slot, false);
    for (s2d_timer *timer = *(s2d_timer **)first; timer;) {
        s2d_timer *older = s2d_next_timer(scene, timer);
        s2d_timer_end(scene, timer);
        timer = older;
    }
}

static double due_time(const s2d_timer *timer) {
    const double next = timer->asleep ? timer->alarm : timer->next;
    if (timer->rate > 0) {
        return s2d_scene_time(timer, next);
    }
    /* What was due before the pause began still happens. */
    return next < timer->own_anchor - S2D_TIME_TOLERANCE ? timer->anchor : INFINITY;
}

static double rate_of(s2d_scene *scene, const s2d_timer *timer) {
    return timer->paused ? 0 : s2d_multiply_time_scales(timer->speed, s2d_time_scale_of(scene, timer->slot));
}

s2d_timer *s2d_timer_create(s2d_node node, const s2d_timer_type *type, s2d_schedule *schedule, size_t size) {
    s2d_scene *scene = node.scene;
    static const s2d_side_type side = {S2D_SIDE_TIMERS, sizeof(s2d_timer *), end_timers_of_node};
    s2d_catch_up(scene, node.index);
    const bool has_room =
        s2d_side_edit(scene, &side, node.index, "a timer") && s2d_schedule_reserve(scene->allocator, schedule);
    s2d_timer *timer = has_room ? s2d_allocate(scene->allocator, 1, size) : NULL;
    if (!timer) {
        return NULL;
    }
    s2d_motion *motion = scene->motion;
    *timer = (s2d_timer){.anchor = motion->now,
                         .next = INFINITY,
                         .slot = node.index,
                         .entry = s2d_schedule_add(schedule, timer),
                         .update = motion->updates,
                         .firings = motion->firing ? motion->firing->firings + FIRINGS_TO_START : 0,
                         .speed = 1,
                         .is_animation = schedule == &motion->animations};
    timer->rate = rate_of(scene, timer);
    motion->timer_types[timer->is_animation] = type;
    add_to_node(scene, timer);
    s2d_mark_timed(scene, S2D_TIME_OF_TIMERS, node.index);
    return timer;
}

void s2d_timer_reschedule(s2d_scene *scene, s2d_timer *timer) {
    s2d_schedule_move(schedule_of(scene, timer), timer->entry, due_time(timer));
}

void s2d_timer_restart(s2d_scene *scene, s2d_timer *timer, double own_time) {
    timer->anchor = scene->motion->now;
    timer->own_anchor = timer->next = own_time;
    s2d_timer_reschedule(scene, timer);
}

static void set_clock(s2d_scene *scene, s2d_timer *timer, double anchor, double own_anchor, double rate) {
    timer->anchor = anchor;
    timer->own_anchor = own_anchor;
    timer->rate = rate;
    if (type_of(scene, timer)->retimed && !timer->asleep) {
        type_of(scene, timer)->retimed(scene, timer);
    }
    s2d_timer_reschedule(scene, timer);
}

void s2d_timer_set_rate(s2d_scene *scene, s2d_timer *timer, const s2d_moment *moment, double own_time, double rate) {
    if (timer->asleep) {
        const s2d_deadline tie = {.due = moment->time, s2d_deadline_of(&scene->motion->actions, timer->entry)->arrival};
        timer->paused_first =
            rate == 0 && !s2d_is_before(&tie, &(s2d_deadline){.due = moment->passed, moment->arrival});
        timer->alarm = rate > S2D_FASTEST_SLEEP ? fmin(timer->alarm, own_time) : timer->alarm;
    }
    set_clock(scene, timer, moment->time, own_time, rate);
}

void s2d_timer_review_rate(s2d_scene *scene, s2d_timer *timer) {
    const double rate = rate_of(scene, timer);
    if (rate != timer->rate) {
        s2d_settle_timer(scene, timer);
        const s2d_moment now = s2d_moment_of(scene->motion, schedule_of(scene, timer));
        s2d_timer_set_rate(scene, timer, &now, s2d_own_time(timer, now.time), rate);
    }
}

/* A sweep could not stand what waking does to the node's other timers. */
void s2d_timer_sleep(s2d_scene *scene, s2d_timer *timer, double alarm) {
    s2d_deadline *deadline = s2d_deadline_of(schedule_of(scene, timer), timer->entry);
    timer->was_independent = deadline->independent;
    deadline->independent = false;
    timer->asleep = true;
    timer->paused_first = true; /* if it is paused now, nothing more is due */
    timer->alarm = alarm;
    s2d_timer_reschedule(scene, timer);
}

void s2d_timer_wake(s2d_scene *scene, s2d_timer *timer) {
    s2d_deadline_of(schedule_of(scene, timer), timer->entry)->independent = timer->was_independent;
    timer->asleep = false;
    timer->update = timer->firings = 0;
}

void s2d_timer_end(s2d_scene *scene, s2d_timer *timer) {
    s2d_settle_timer(scene, timer);
    if (timer->asleep && s2d_is_outdated(scene, timer->slot)) {
        s2d_mark_outdated(scene, timer->slot, false); /* the scene is closing */
    }
    if (type_of(scene, timer)->close) {
        type_of(scene, timer)->close(scene, timer);
    }
    remove_from_node(scene, timer);
    s2d_schedule_remove(schedule_of(scene, timer), timer->entry);
    timer->ended = true;
    if (timer != scene->motion->firing) {
        s2d_free(scene->allocator, timer);
    }
}

/* Fires a timer for as long as it is due at this one moment. */
static void fire(s2d_scene *scene, s2d_timer *timer) {
    s2d_motion *motion = scene->motion;
    s2d_settle_timer(scene, timer);
    timer->firings = timer->update == motion->updates ? timer->firings : 0;
    timer->update = motion->updates;
    motion->firing = timer;
    do {
        if (++timer->firings > MOST_FIRINGS) {
            set_clock(scene, timer, s2d_start_of_next_update(motion), timer->next, timer->rate);
            break;
        }
        type_of(scene, timer)->fire(scene, timer);
        if (!s2d_set_is_empty(&scene->dirty[S2D_DIRTY_TIME])) {
            s2d_retime_pending(scene);
        }
    } while (!timer->ended && !scene->destroy_pending && due_time(timer) <= motion->now);
    motion->firing = NULL;
    if (timer->ended) {
        s2d_free(scene->allocator, timer);
    } else {
        s2d_timer_reschedule(scene, timer);
    }
}

/* The timers that are due lie all over memory, and waiting for each in turn would take longer than firing it. */
static void prefetch_due(const s2d_scene *scene, const s2d_schedule *schedule) {
    enum { MOST = 2048 }; /* more would not stay in the cache */
    const size_t count = schedule->heap.count < MOST ? schedule->heap.count : MOST;
    const s2d_timer_type *type = scene->motion->timer_types[schedule == &scene->motion->animations];
    for (size_t place = 0; place < count; place++) {
        s2d_prefetch(s2d_schedule_timer_at(schedule, place), sizeof(s2d_timer) + S2D_CACHE_LINE / 2);
    }
    for (int deep = 0; deep <= 1; deep++) {
        for (size_t place = 0; place < count && type->prefetch; place++) {
            type->prefetch(scene, s2d_schedule_timer_at(schedule, place), deep);
        }
    }
}

/* One update of a schedule. */
typedef struct firing_round {
    s2d_scene *scene;
    s2d_schedule *schedule;
    size_t (*turn)(s2d_scene *scene, s2d_slot_span places,
                   const s2d_deadline *limit); /* NULL unless independent timers may fire out of order */
    double reached;                            /* by those that are not independent */
    size_t searched;                           /* deadlines, by sweeps */
} firing_round;

static inline void fire_deadline(firing_round *round, s2d_deadline deadline) {
    s2d_schedule *schedule = round->schedule;
    s2d_timer *timer = schedule->entries.items[deadline.entry].timer;
    round->scene->motion->now = deadline.due;
    schedule->reached = deadline.due > round->reached ? deadline.due : round->reached;
    round->reached = deadline.independent ? round->reached : schedule->reached;
    if (!deadline.independent && !timer->is_animation && s2d_is_before(&round->scene->motion->passed, &deadline)) {
        round->scene->motion->passed = deadline;
    }
    if (s2d_is_deferred(round->scene, S2D_TIME_OF_TIMERS, timer->slot)) {
        s2d_follow_timer_clock(round->scene, timer->slot); /* its alarm allowed for its time running faster */
    } else if (timer->asleep) {
        s2d_catch_up(round->scene, timer->slot);
    } else {
        fire(round->scene, timer);
    }
}

static bool sweep_chunk(firing_round *round, size_t chunk, const s2d_deadline *limit) {
    enum { AHEAD = 24, LINES = 4 }; /* of the cache: enough for a run of two steps */
    s2d_schedule *schedule = round->schedule;
    s2d_deadline due[S2D_LANES];
    round->turn(round->scene, s2d_unsorted_places(schedule, chunk), limit);
    const size_t count = s2d_schedule_sweep(schedule, chunk, limit, due);
    for (size_t i = 0; i < count; i++) {
        const size_t ahead = schedule->entries.items[due[i].entry].place + AHEAD;
        if (ahead < schedule->count) {
            const char *timer = (const char *)s2d_schedule_timer_at(schedule, ahead);
            for (size_t line = 0; line < LINES; line++) {
                S2D_PREFETCH(timer + line * S2D_CACHE_LINE);
            }
        }
        fire_deadline(round, due[i]);
    }
    schedule->crowd_due.items[chunk] = S2D_CROWD_UNKNOWN;
    return count > 0;
}

/* Fires the independent timers that go before `limit`. A timer that ends may move another to where the sweep has been,
 * so it is over only once it has found none, and returns false. */
static bool sweep(firing_round *round, s2d_deadline limit) {
    s2d_schedule *schedule = round->schedule;
    double unswept = INFINITY;
    bool found = false;
    round->searched += s2d_take_prepared_turns(round->scene, &limit);
    for (size_t chunk = 0; chunk < schedule->soonest.count; chunk++) {
        if (schedule->soonest.items[chunk] <= limit.due) {
            found = sweep_chunk(round, chunk, &limit) || found;
            round->searched += S2D_LANES;
        }
        unswept = schedule->soonest.items[chunk] < unswept ? schedule->soonest.items[chunk] : unswept;
    }
    round->searched += schedule->soonest.count;
    schedule->unswept = found ? schedule->unswept : unswept;
    return found;
}

/* Whatever else is due may run the game's code, so it must find done all that was due before it, and nothing more. */
static void sweep_before_next(firing_round *round) {
    enum { SEARCHES_TO_A_SORT = 16 };
    s2d_schedule *schedule = round->schedule;
    const s2d_deadline end = {.due = nextafter(schedule->horizon, INFINITY)};
    for (bool found = true; found;) {
        const s2d_deadline next = schedule->heap.count > 0 ? schedule->heap.items[0] : end;
        if (next.independent || schedule->unswept > next.due) {
            return;
        }
        if (round->searched > SEARCHES_TO_A_SORT * schedule->count) {
            s2d_schedule_advance(schedule, schedule->horizon, false);
            return;
        }
        found = sweep(round, next);
    }
}

void s2d_fire_timers(s2d_scene *scene, s2d_schedule *schedule) {
    s2d_motion *motion = scene->motion;
    const s2d_timer_type *type = motion->timer_types[schedule == &motion->animations];
    firing_round round = {scene, schedule, type && s2d_is_on(scene, S2D_OPTIMIZE_LOOPS) ? type->turn : NULL,
                          .reached = schedule->reached};
    s2d_retime_pending(scene);
    s2d_schedule_advance(schedule, motion->end + S2D_TIME_TOLERANCE, round.turn != NULL);
    prefetch_due(scene, schedule);
    /* As when a crowd has just been started. */
    const bool sorts_many = round.turn && schedule->heap.count > schedule->count / 8;
    while (!scene->destroy_pending) {
        if (round.turn && schedule->unswept <= schedule->horizon) {
            sweep_before_next(&round);
        }
        if (schedule->heap.count == 0) {
            break;
        }
        const s2d_deadline *first = &schedule->heap.items[0];
        if (first->independent && round.turn &&
            round.turn(scene, (s2d_slot_span){0, 1}, &(s2d_deadline){.due = INFINITY})) {
            s2d_schedule_move(schedule, first->entry, first->due);
        } else {
            fire_deadline(&round, *first);
        }
    }
    for (size_t chunk = 0; sorts_many && chunk * S2D_LANES < schedule->count; chunk++) {
        schedule->crowd_due.items[chunk] = S2D_CROWD_UNKNOWN;
    }
    motion->now = schedule->reached = motion->end;
}
