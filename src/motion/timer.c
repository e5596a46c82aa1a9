#include "motion/timer.h"

#include "motion/motion.h"
#include "scene/lifetime.h"
#include "scene/time_scale.h"

/* A timer that has done this much in one update waits for the next, so that no loop can hang the game. A timer that a
 * callback starts inherits the caller's effort, and more, which stops a chain of them too. */
enum { MOST_EFFORT = 100000, EFFORT_OF_STARTING = 100 };

static double due_time(const s2d_timer *timer) {
    if (timer->rate > 0) {
        return s2d_scene_time(timer, timer->next);
    }
    /* What was due before the pause began still happens. */
    return timer->next < timer->own_anchor - S2D_TIME_TOLERANCE ? timer->anchor : INFINITY;
}

static double rate_of(const s2d_timer *timer) {
    return timer->paused ? 0 : s2d_multiply_time_scales(timer->speed, s2d_time_scale_of(timer->scene, timer->slot));
}

static void end_with_node(s2d_dependent *dependent) {
    s2d_timer_end(S2D_OWNER(dependent, s2d_timer, of_node));
}

s2d_timer *s2d_timer_create(s2d_node node, const s2d_timer_type *type, s2d_schedule *schedule, size_t size) {
    s2d_scene *scene = node.scene;
    s2d_list *of_node = s2d_edit_node_dependents(scene, node.index);
    const bool has_room = of_node && s2d_schedule_reserve(scene->allocator, schedule);
    s2d_timer *timer = has_room ? s2d_allocate(scene->allocator, 1, size) : NULL;
    if (!timer) {
        return NULL;
    }
    const s2d_motion *motion = scene->motion;
    *timer = (s2d_timer){.of_node.end = end_with_node,
                         .type = type,
                         .scene = scene,
                         .schedule = schedule,
                         .slot = node.index,
                         .seat = s2d_schedule_add(schedule, timer),
                         .anchor = motion->now,
                         .next = INFINITY,
                         .update = motion->updates,
                         .effort = motion->firing ? motion->firing->effort + EFFORT_OF_STARTING : 0,
                         .speed = 1};
    timer->rate = rate_of(timer);
    s2d_list_push(of_node, &timer->of_node.link);
    return timer;
}

void s2d_timer_reschedule(s2d_timer *timer) {
    s2d_schedule_move(timer->schedule, timer->seat, due_time(timer));
}

void s2d_timer_restart(s2d_timer *timer, double own_time) {
    timer->anchor = timer->scene->motion->now;
    timer->own_anchor = timer->next = own_time;
    s2d_timer_reschedule(timer);
}

static void set_clock(s2d_timer *timer, double anchor, double own_anchor, double rate) {
    timer->anchor = anchor;
    timer->own_anchor = own_anchor;
    timer->rate = rate;
    if (timer->type->retimed) {
        timer->type->retimed(timer);
    }
    s2d_timer_reschedule(timer);
}

void s2d_timer_review_rate(s2d_timer *timer) {
    const double rate = rate_of(timer);
    if (rate != timer->rate) {
        /* Animations fire after actions, so an animation's callback lives at a time that the actions have left behind.
         */
        const double now = fmax(timer->scene->motion->now, timer->schedule->reached);
        set_clock(timer, now, s2d_own_time(timer, now), rate);
    }
}

void s2d_timer_end(s2d_timer *timer) {
    timer->type->close(timer);
    s2d_list_remove(&timer->of_node.link);
    s2d_schedule_remove(timer->schedule, timer->seat);
    timer->ended = true;
    if (timer != timer->scene->motion->firing) {
        s2d_free(timer->scene->allocator, timer);
    }
}

static s2d_timer *timer_from(s2d_link *link) {
    while (link && S2D_OWNER(link, s2d_dependent, link)->end != end_with_node) {
        link = link->next;
    }
    return link ? S2D_OWNER(link, s2d_timer, of_node.link) : NULL;
}

s2d_timer *s2d_first_timer(const s2d_scene *scene, uint32_t slot) {
    const s2d_list *list = s2d_table_get(&scene->node_dependents, slot);
    return list ? timer_from(list->first) : NULL;
}

s2d_timer *s2d_next_timer(const s2d_timer *timer) {
    return timer_from(timer->of_node.link.next);
}

static void review_all_rates(const s2d_schedule *schedule) {
    for (size_t seat = 0; seat < schedule->seats.count; seat++) {
        if (schedule->seats.items[seat].timer) {
            s2d_timer_review_rate(schedule->seats.items[seat].timer);
        }
    }
}

/* Walks the subtrees while that is the cheaper way, so that pausing a million still sprites costs only what moves. */
void s2d_retime_pending(s2d_scene *scene) {
    enum { NODES_FOR_A_TIMER = 8 };
    s2d_motion *motion = scene->motion;
    size_t budget = (motion->actions.count + motion->animations.count) * NODES_FOR_A_TIMER;
    for (uint32_t top = 0; s2d_set_pop(&scene->pending[S2D_RETIMED], &top);) {
        for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
            if (budget-- == 0) {
                s2d_set_clear(&scene->pending[S2D_RETIMED]);
                review_all_rates(&motion->actions);
                review_all_rates(&motion->animations);
                return;
            }
            for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(timer)) {
                s2d_timer_review_rate(timer);
            }
        }
    }
}

/* Fires a timer for as long as it is due at this one moment. */
static void fire(s2d_scene *scene, s2d_timer *timer) {
    s2d_motion *motion = scene->motion;
    timer->effort = timer->update == motion->updates ? timer->effort : 0;
    timer->update = motion->updates;
    motion->firing = timer;
    do {
        if (++timer->effort > MOST_EFFORT) {
            set_clock(timer, s2d_start_of_next_update(motion), timer->next, timer->rate);
            break;
        }
        timer->type->fire(timer);
        if (!s2d_set_is_empty(&scene->pending[S2D_RETIMED])) {
            s2d_retime_pending(scene);
        }
    } while (!timer->ended && !scene->destroy_pending && due_time(timer) <= motion->now);
    motion->firing = NULL;
    if (timer->ended) {
        s2d_free(scene->allocator, timer);
    } else {
        s2d_timer_reschedule(timer);
    }
}

static void prefetch(const s2d_timer *timer, bool deep) {
    if (timer && timer->type->prefetch) {
        timer->type->prefetch(timer, deep);
    }
}

/* Those that are due lie all over memory. Waiting for each in turn would take longer than all the rest of their work.
 */
static void prefetch_due(const s2d_schedule *schedule) {
    enum { MOST = 2048 }; /* more would not stay in the cache */
    for (size_t place = 0; place < schedule->heap.count && place < MOST; place++) {
        s2d_prefetch(s2d_schedule_timer_at(schedule, place), sizeof(s2d_timer) + sizeof(void *));
    }
    for (int deep = 0; deep <= 1; deep++) {
        for (size_t place = 0; place < schedule->heap.count && place < MOST; place++) {
            prefetch(s2d_schedule_timer_at(schedule, place), deep);
        }
    }
}

void s2d_fire_timers(s2d_scene *scene, s2d_schedule *schedule) {
    s2d_motion *motion = scene->motion;
    s2d_retime_pending(scene);
    s2d_schedule_advance(schedule, motion->end + S2D_TIME_TOLERANCE);
    prefetch_due(schedule);
    while (!scene->destroy_pending && schedule->heap.count > 0) {
        motion->now = schedule->heap.items[0].due;
        schedule->reached = motion->now > schedule->reached ? motion->now : schedule->reached;
        fire(scene, s2d_schedule_timer_at(schedule, 0));
    }
    motion->now = schedule->reached = motion->end;
}
