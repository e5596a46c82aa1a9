#include "motion/sleeping_runs.h"

#include "motion/motion.h"
#include "motion/reach.h"
#include "motion/replay.h"
#include "motion/retiming.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/filters.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"
#include "scene/transform_pass.h"
#include "scene/world_watch.h"

/* A tween is looked at once in so many updates. A run lets some of those turns pass once it has been woken, as it may
 * soon be again, or has been found unfit. */
enum { UPDATES_TO_A_TURN = 64 };

/* What sleeps together wakes together, so it must not be much. */
enum { MOST_NODES = 1024, DEEPEST = 16, MOST_RUNS = 64, MOST_TRAILS = 16 };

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

/* A camera finds its members by their own bounds alone. */
static bool is_plain_space(const s2d_scene *scene, uint32_t slot) {
    const s2d_parallax *parallax = &scene->spaces.items[scene->nodes.spaces[slot]].parallax;

    return slot != S2D_ROOT_SLOT && !s2d_clip_of(scene, slot)->mask.scene &&
           s2d_filters_of(scene, slot)->filters.count == 0 && parallax->ratio.x == 1 && parallax->ratio.y == 1 &&
           parallax->period.x == 0 && parallax->period.y == 0 && !s2d_side_get(scene, S2D_SIDE_SNAPPERS, slot);
}

/* Of all that can complicate a transform, swept bounds allow only for a skew. */
static bool has_plain_transform(const s2d_scene *scene, uint32_t slot) {
    if (!S2D_IS(&scene->nodes, scalar_transform, slot)) {
        return true;
    }
    const s2d_value additional = s2d_get_property(scene, slot, S2D_PROP_ADDITIONAL);
    return s2d_is_initial_value(S2D_PROP_ADDITIONAL, &additional) &&
           !s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_ANCHOR) && !s2d_set_has(&scene->lagging, slot);
}

static bool lies_too_deep(const s2d_nodes *nodes, uint32_t top, uint32_t slot) {
    for (int depth = 0; depth < DEEPEST && slot != top; depth++) {
        slot = nodes->parents[slot];
    }
    return slot != top;
}

static bool is_free_to_sleep(const s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    size_t count = 0, trails = 0;
    bool one_clock = true;
    for (uint32_t slot = top; slot; slot = s2d_walk(nodes, top, slot, true)) {
        const s2d_pin_links *pins = s2d_side_get(scene, S2D_SIDE_PIN, slot);
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        trails += type && type->retrace;
        one_clock &= slot == top ||
                     (s2d_own_time_scale(scene, slot) == 1 && !s2d_has_flag(nodes, slot, S2D_IGNORES_PARENT_TIME));
        if (++count > MOST_NODES || !s2d_is_idle_and_unseen(scene, slot) || (pins && pins->own) ||
            lies_too_deep(nodes, top, slot) || (!type && s2d_set_has(&scene->updating, slot)) ||
            (S2D_IS(nodes, starts_space, slot) && !is_plain_space(scene, slot))) {
            return false;
        }
    }
    return trails == 0 || (trails <= MOST_TRAILS && one_clock && !s2d_space_around(scene, top)->path);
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
            if (list->count == MOST_RUNS || !has_plain_transform(scene, slot) ||
                !(timer->asleep || find_alarm(scene, (s2d_run *)timer, &list->alarms[list->count]))) {
                return false;
            }
            properties |= timer->properties;
            list->runs[list->count++] = (s2d_run *)timer;
        }
    }
    return true;
}

static s2d_sleep *trail_of(const s2d_scene *scene, uint32_t slot) {
    s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    return sleep && sleep->with_actions ? sleep : NULL;
}

static bool put_kinds_to_sleep(s2d_scene *scene, uint32_t top) {
    uint32_t slot = top;
    while (slot && s2d_sleep_with_actions(scene, slot)) {
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    for (uint32_t other = slot ? top : S2D_NO_SLOT; other != slot; other = s2d_walk(&scene->nodes, top, other, true)) {
        if (trail_of(scene, other)) {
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
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
        s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot); /* so that a level's go into the index at once */
        if (trail_of(scene, slot)) {
            s2d_watch_from_above(s2d_data_of(scene, slot));
        }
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
    /* Until the next draw, a new node is not known to be unseen. */
    if (motion->looked_at_draw != scene->assets->draws && s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
        motion->looked_at_draw = scene->assets->draws;
        motion->looks++;
        s2d_retime_pending(scene);
        look_at_tweens(scene, &motion->tweens.fast);
        look_at_tweens(scene, &motion->tweens.general);
    }
}

/* From a node's coordinates to those of the top's parent. */
static s2d_wide_affine place_in(const s2d_scene *scene, uint32_t top, uint32_t slot) {
    s2d_wide_affine place = s2d_widen(s2d_local_transform(scene, slot));
    while (slot != top) {
        slot = scene->nodes.parents[slot];
        place = s2d_wide_multiply(s2d_widen(s2d_local_transform(scene, slot)), place);
    }
    return place;
}

typedef struct trail {
    s2d_sleep *sleep;
    s2d_wide_affine from_above; /* as it fell asleep */
    uint32_t top;               /* the highest node whose moves count for it */
} trail;

/* Plays the last lifespan of the trails in steps like the last update's, with the runs at each step's end. */
static void retrace(s2d_scene *scene, const run_list *list, const trail *trails, size_t count) {
    enum { MOST_STEPS = 1024 };
    const s2d_sleepers *sleepers = &scene->sleepers;
    const s2d_sleep *first = trails[0].sleep;
    /* Within an update, the runs may be at its end while the kinds are still at its start. */
    const double lead =
        scene->motion->sampled == scene->motion->end ? (sleepers->time - first->since) * first->rate : 0;
    double life = 0;
    for (size_t i = 0; i < count; i++) {
        life = fmax(life, s2d_sleep_type_of(scene, trails[i].sleep->slot)->trail_seconds(trails[i].sleep));
    }
    const double update = (sleepers->time - sleepers->before) * (first->rate > 0 ? first->rate : 1);
    const double step = fmax(fmin(fmax(update, 1.0 / 240), 1.0 / 30), life / MOST_STEPS);
    const bool skips = first->owed > life + step;
    const int steps = (int)(skips ? ceil(life / step) : ceil(first->owed / step - 1e-3) - 1);
    for (int left = steps; left >= 0; left--) {
        for (size_t i = 0; i < list->count; i++) {
            s2d_replay_until(s2d_handle(scene, list->runs[i]->timer.slot), list->runs[i], lead + left * step);
        }
        for (size_t i = 0; i < count; i++) {
            s2d_sleep *sleep = trails[i].sleep;
            const s2d_wide_affine moved =
                s2d_wide_multiply(trails[i].from_above, place_in(scene, trails[i].top, sleep->slot));
            const double seconds = fmax(sleep->owed - left * step, 0);
            s2d_sleep_type_of(scene, sleep->slot)
                ->retrace(s2d_handle(scene, sleep->slot), sleep, &moved, seconds, skips && left == steps);
            sleep->owed -= seconds;
        }
    }
}

void s2d_wake_runs(s2d_scene *scene, uint32_t top) {
    run_list list;
    trail trails[MOST_TRAILS];
    size_t trail_count = list.count = 0;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_follow_timer_clock(scene, slot);
        for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
            if (timer->asleep) {
                list.runs[list.count++] = (s2d_run *)timer;
            }
        }
        if (trail_of(scene, slot)) {
            trail *added = &trails[trail_count++];
            *added = (trail){s2d_count_owed(scene, slot), S2D_WIDE_IDENTITY, top};
            const bool in_parent = ((const s2d_world_watch *)added->sleep)->in_parent;
            added->top = in_parent ? slot : top;
            s2d_wide_invert(place_in(scene, added->top, slot), &added->from_above);
        }
    }
    if (trail_count > 0) {
        retrace(scene, &list, trails, trail_count);
    }
    for (size_t i = 0; i < list.count; i++) {
        s2d_wake_run(s2d_handle(scene, list.runs[i]->timer.slot), list.runs[i]);
    }
    for (size_t i = 0; i < trail_count; i++) {
        s2d_wake(scene, trails[i].sleep->slot);
    }
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
    }
}
