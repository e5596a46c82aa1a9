#include "motion/sleeping_runs.h"

#include "motion/motion.h"
#include "motion/reach.h"
#include "motion/retiming.h"
#include "motion/swept_bounds.h"
#include "scene/bounds.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"
#include "scene/world_watch.h"

/* A tween is looked at once in so many updates. A run lets some of those turns pass once it has been woken, as it may
 * soon be again, or has been found unfit. */
enum { UPDATES_TO_A_TURN = 64 };

/* A node's bounds take a step for each level above it. This limits the sum for a subtree. */
enum { MOST_DEPTHS = 8192, MOST_RUNS = S2D_MOST_SLEEPING_NODES };

/* The runs of a subtree. */
typedef struct run_list {
    s2d_run *runs[MOST_RUNS];
    double alarms[MOST_RUNS];
    size_t count;
} run_list;

/* When it must be awake, in its own time: before it calls the game, leaves its bounds or ends. */
static bool find_alarm(s2d_scene *scene, s2d_run *run, double *alarm) {
    const double shortest_sleep = 2; /* seconds. For less, waking costs more than is saved */
    const s2d_timer *timer = &run->timer;
    s2d_reach reach;
    s2d_settle_timer(scene, &run->timer);
    *alarm = s2d_deadline_of(&scene->motion->actions, timer->entry)->independent ? s2d_end_of_run(run) : timer->next;
    const double soonest = s2d_own_time(timer, scene->motion->end + shortest_sleep);
    if (*alarm < soonest || timer->rate > S2D_FASTEST_SLEEP || !s2d_measure_run(scene, run, &reach) ||
        !s2d_tweens_are_undisturbed(scene, run)) {
        return false;
    }
    *alarm = fmin(*alarm, reach.until);
    return *alarm >= soonest;
}

static bool must_stay_awake(const s2d_scene *scene, uint32_t top, uint32_t slot) {
    const s2d_pin_links *pins = s2d_side_get(scene, S2D_SIDE_PIN, slot);
    return s2d_set_has(&scene->in_view, slot) || s2d_set_has(&scene->lagging, slot) ||
           s2d_side_get(scene, S2D_SIDE_SNAPPERS, slot) ||
           (s2d_may_reshape(scene, slot) && s2d_side_get(scene, S2D_SIDE_LAYOUT, slot)) ||
           (pins && pins->own && (slot != top || (s2d_properties_of_node(scene, slot) & 1U << S2D_ACTION_MOVE))) ||
           (!s2d_sleep_type_of(scene, slot) && s2d_set_has(&scene->updating, slot));
}

static bool is_free_to_sleep(const s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    size_t count = 0, depth = 0, depths = 0;
    bool has_trails = false, one_clock = true;
    for (uint32_t slot = top, above = nodes->parents[top]; slot; slot = s2d_walk(nodes, top, slot, true)) {
        for (; above != nodes->parents[slot]; above = nodes->parents[above]) {
            depth--;
        }
        above = slot;
        depths += ++depth;
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        has_trails |= type && type->retrace;
        one_clock &= slot == top ||
                     (s2d_own_time_scale(scene, slot) == 1 && !s2d_has_flag(nodes, slot, S2D_IGNORES_PARENT_TIME));
        if (++count > S2D_MOST_SLEEPING_NODES || depths > MOST_DEPTHS || must_stay_awake(scene, top, slot)) {
            return false;
        }
    }
    return top != S2D_ROOT_SLOT && (one_clock || !has_trails);
}

/* Those that sleep already are taken to be fit. */
static bool list_runs(s2d_scene *scene, uint32_t top, run_list *list) {
    list->count = 0;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        unsigned properties = 0, seen = 0;
        for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
            if (++seen > S2D_MOST_TIMERS_COMPARED || (properties & timer->properties)) {
                return false;
            }
            if (!timer->properties) {
                continue;
            }
            double alarm = 0;
            if (list->count == MOST_RUNS || !(timer->asleep || find_alarm(scene, (s2d_run *)timer, &alarm))) {
                return false;
            }
            properties |= timer->properties;
            list->alarms[list->count] = alarm;
            list->runs[list->count++] = (s2d_run *)timer;
        }
        if (!s2d_can_be_swept(scene, top, slot)) {
            return false;
        }
    }
    return true;
}

static bool put_kinds_to_sleep(s2d_scene *scene, uint32_t top) {
    uint32_t slot = top;
    while (slot && s2d_sleep_with_actions(scene, slot)) {
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    for (uint32_t other = slot ? top : S2D_NO_SLOT; other != slot; other = s2d_walk(&scene->nodes, top, other, true)) {
        if (s2d_sleeps_with_actions(scene, other)) {
            s2d_wake(scene, other);
        }
    }
    return slot == S2D_NO_SLOT;
}

static void try_to_sleep(s2d_scene *scene, uint32_t top) {
    run_list list;
    if (!is_free_to_sleep(scene, top) || !list_runs(scene, top, &list)) {
        return;
    }
    /* Parts that sleep already begin again, with the rest. */
    bool woke = false;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        woke |= s2d_is_outdated(scene, slot);
        s2d_catch_up(scene, slot);
    }
    if ((woke && !list_runs(scene, top, &list)) || !put_kinds_to_sleep(scene, top)) {
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        s2d_halt_tweens(scene, list.runs[i]);
        s2d_timer_sleep(scene, &list.runs[i]->timer, list.alarms[i]);
    }
    s2d_mark_outdated(scene, top, true);
    bool watched = true;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_world_watch *watch = s2d_watch_with_actions(scene, slot);
        watched &= !watch || s2d_watch_from_above(watch, top);
        s2d_culling_bounds_changed(scene, slot);
        s2d_review_reshaping(scene, slot);
        s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot); /* so that a level's go into the index at once */
    }
    if (!watched) {
        s2d_catch_up(scene, top);
    }
}

void s2d_put_pinned_runs_to_sleep(s2d_scene *scene, uint32_t top) {
    const s2d_motion *motion = scene->motion;
    if (motion->sampled == motion->end && !motion->firing && scene->sleepers.next_slot == UINT32_MAX) {
        s2d_retime_pending(scene);
        try_to_sleep(scene, top);
    }
}

static void look_at_tweens(s2d_scene *scene, const s2d_slot_set *moving) {
    s2d_motion *motion = scene->motion;
    s2d_tweens *tweens = &motion->tweens;
    S2D_FOR_EACH_CHUNK (chunk, moving) {
        const bool has_turn = (motion->looks + chunk) % UPDATES_TO_A_TURN == 0;
        const uint64_t fresh = tweens->fresh.words[chunk] & moving->words[chunk];
        if (fresh) {
            s2d_set_remove_lanes(&tweens->fresh, chunk, fresh);
        }
        S2D_FOR_EACH_LANE (index, chunk, has_turn ? moving->words[chunk] : fresh) {
            const s2d_tween *tween = &tweens->all.items[index];
            if (!s2d_set_has(moving, index) || tween->type > S2D_ACTION_BLINK ||
                s2d_set_has(&scene->in_view, tween->slot) || s2d_is_outdated(scene, tween->slot)) {
                continue;
            }
            if (tween->type == S2D_ACTION_BLINK && s2d_awaits_blink(&scene->nodes, tween->slot)) {
                s2d_set_add(&tweens->fresh, index); /* it keeps its turn until it shows */
                continue;
            }
            s2d_timer *timer = motion->actions.entries.items[tweens->runs.items[index]].timer;
            if (timer->patience > 0) {
                timer->patience--;
            } else {
                timer->patience = 1; /* in case it is found unfit */
                try_to_sleep(scene, tween->slot);
            }
        }
    }
}

void s2d_put_runs_to_sleep(s2d_scene *scene) {
    s2d_motion *motion = scene->motion;
    if (!s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
        return;
    }
    s2d_retime_pending(scene);
    /* Until the next draw, a new node is not known to be unseen. */
    if (motion->looked_at_draw != scene->assets->draws) {
        motion->looked_at_draw = scene->assets->draws;
        motion->looks++;
        look_at_tweens(scene, &motion->tweens.fast);
        look_at_tweens(scene, &motion->tweens.general);
    }
    for (uint32_t slot = 0; s2d_set_pop(&scene->unseen, &slot);) {
        if (S2D_IS(&scene->nodes, alive, slot) && !s2d_is_outdated(scene, slot)) {
            try_to_sleep(scene, slot);
        }
    }
}

bool s2d_reserve_for_trail(s2d_scene *scene) {
    return s2d_reserve_moves(scene, S2D_MOVES_OF_SLEEPERS) && s2d_open_motion(scene, "a trail");
}
