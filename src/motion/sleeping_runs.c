#include "motion/sleeping_runs.h"

#include "motion/claims.h"
#include "motion/motion.h"
#include "motion/retiming.h"
#include "motion/swept_bounds.h"
#include "scene/bounds.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"
#include "scene/world_watch.h"

/* A tween is looked at once in so many updates. A run lets some of those turns pass once it has been woken, as it may
 * soon be again, or has been found unfit. */
enum { UPDATES_TO_A_TURN = 64 };

/* A node's bounds take a step for each level above it. This limits the sum for a subtree. */
enum { MOST_DEPTHS = 8192, MOST_RUNS = S2D_MOST_SLEEPING_NODES };

typedef struct sleeping_run {
    s2d_run *run;
    double alarm;
    bool waits; /* it changes nothing before then */
} sleeping_run;

/* The subtrees that fall asleep together. There is one, unless a keyframe player cannot sleep with its parent. */
typedef struct sleepers {
    struct {
        uint32_t slot, top;
    } nodes[S2D_MOST_SLEEPING_NODES];
    size_t count, depths;
    uint32_t player; /* the first top, if the others are its targets */
    bool has_trails, has_clocks;
    sleeping_run runs[MOST_RUNS];
    size_t run_count;
} sleepers;

/* The run's own time at which a sleep that began now would have paid for its waking. */
static double soonest_alarm(const s2d_scene *scene, const s2d_timer *timer) {
    const double shortest_sleep = 2; /* seconds */
    return s2d_own_time(timer, scene->motion->end + shortest_sleep);
}

/* When it must be awake, in its own time: before it calls the game, leaves its bounds or ends. */
static bool find_alarm(s2d_scene *scene, s2d_run *run, double *alarm) {
    const s2d_timer *timer = &run->timer;
    s2d_reach reach;
    *alarm = s2d_is_silent(run) ? s2d_end_of_run(run) : timer->next;
    const double soonest = soonest_alarm(scene, timer);
    if (*alarm < soonest || !s2d_measure_run(scene, run, &reach) ||
        !s2d_tweens_are_undisturbed(scene, run, timer->rate > 0)) {
        return false;
    }
    *alarm = fmin(*alarm, reach.until);
    return *alarm >= soonest;
}

/* Such a run can sleep until its next step, whatever that will do. */
static bool waits_long(const s2d_scene *scene, s2d_run *run) {
    s2d_task *task = s2d_first_queued(run);
    while (task && !task->tweening) {
        task = s2d_next_queued(run, task);
    }
    return !task && run->timer.next >= soonest_alarm(scene, &run->timer);
}

static bool must_stay_awake(const s2d_scene *scene, uint32_t slot) {
    return slot == S2D_ROOT_SLOT || s2d_set_has(&scene->in_view, slot) || s2d_set_has(&scene->lagging, slot) ||
           s2d_side_get(scene, S2D_SIDE_SNAPPERS, slot) ||
           (s2d_may_reshape(scene, slot) && s2d_side_get(scene, S2D_SIDE_LAYOUT, slot)) ||
           (!s2d_sleep_type_of(scene, slot) && s2d_set_has(&scene->updating, slot));
}

static bool add_subtree(const s2d_scene *scene, uint32_t top, sleepers *all) {
    const s2d_nodes *nodes = &scene->nodes;
    size_t depth = 0;
    all->has_clocks |= all->count > 0;
    for (uint32_t slot = top, above = nodes->parents[top]; slot; slot = s2d_walk(nodes, top, slot, true)) {
        for (; above != nodes->parents[slot]; above = nodes->parents[above]) {
            depth--;
        }
        above = slot;
        all->depths += ++depth;
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        all->has_trails |= type && type->retrace;
        all->has_clocks |=
            slot != top && (s2d_own_time_scale(scene, slot) != 1 || s2d_has_flag(nodes, slot, S2D_IGNORES_PARENT_TIME));
        if (all->count == S2D_MOST_SLEEPING_NODES || all->depths > MOST_DEPTHS || must_stay_awake(scene, slot)) {
            return false;
        }
        all->nodes[all->count].top = top;
        all->nodes[all->count++].slot = slot;
    }
    return !(all->has_clocks && all->has_trails);
}

static bool can_be_swept(const s2d_scene *scene, const sleepers *all) {
    size_t i = 0;
    while (i < all->count && s2d_can_be_swept(scene, all->nodes[i].top, all->nodes[i].slot)) {
        i++;
    }
    return i == all->count;
}

/* Claims tell the named ones apart. */
static unsigned numbers_changed_by(s2d_timer *timer) {
    enum { MOVES = 1 << S2D_ACTION_MOVE };
    s2d_run *run = (s2d_run *)timer;
    unsigned numbers = timer->properties & ~(unsigned)(MOVES | S2D_NAMED_PROPERTIES);
    for (s2d_task *step = timer->properties & MOVES ? s2d_step_before(run, NULL) : NULL; step;
         step = s2d_step_before(run, step)) {
        numbers |= s2d_property_of(step->type) == S2D_ACTION_MOVE ? s2d_numbers_of(step) : 0;
    }
    return numbers;
}

/* What two runs make of one number depends on how updates cut up their time, so one of them must be waiting. */
static bool list_runs_of(s2d_scene *scene, uint32_t slot, sleepers *all) {
    unsigned changed = 0, shared = 0, taken = 0, count = 0;
    for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
        const unsigned own = numbers_changed_by(timer);
        shared |= changed & own;
        changed |= own;
        if (++count > S2D_MOST_TIMERS_COMPARED) {
            return false;
        }
    }
    for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
        if (!timer->properties) {
            continue;
        }
        sleeping_run added = {.run = (s2d_run *)timer};
        if (!timer->asleep) {
            s2d_settle_timer(scene, timer);
            const unsigned own = shared ? numbers_changed_by(timer) : 0;
            const bool may_wait = waits_long(scene, added.run);
            added.waits = (may_wait && (own & shared)) || (own & taken) || !find_alarm(scene, added.run, &added.alarm);
            if (timer->rate > S2D_FASTEST_SLEEP || (added.waits && !may_wait)) {
                return false;
            }
            added.alarm = added.waits ? timer->next : added.alarm;
            taken |= added.waits ? 0 : own;
        }
        if (all->run_count == MOST_RUNS) {
            return false;
        }
        all->runs[all->run_count++] = added;
    }
    return true;
}

/* Those that sleep already are taken to be fit. */
static bool list_runs(s2d_scene *scene, sleepers *all) {
    all->run_count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (!list_runs_of(scene, all->nodes[i].slot, all)) {
            return false;
        }
    }
    return can_be_swept(scene, all);
}

static bool make_claims(s2d_scene *scene, const sleepers *all) {
    const s2d_claim apart = {.player = s2d_handle(scene, all->nodes[0].slot)};
    s2d_claims claims;
    claims.owner = NULL;
    claims.count = 0;
    bool made = true;
    for (size_t i = 0; made && i < all->run_count; i++) {
        s2d_run *run = all->runs[i].run;
        made = all->runs[i].waits || !(run->timer.properties & S2D_NAMED_PROPERTIES) || s2d_claim_for_run(&claims, run);
    }
    for (size_t i = 0; made && i < all->count; i++) {
        const uint32_t slot = all->nodes[i].slot;
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        if (type && type->claim && s2d_node_get_updating(s2d_handle(scene, slot)) &&
            s2d_time_scale_of(scene, slot) > 0) {
            claims.owner = s2d_data_of(scene, slot);
            made = (!type->next_target || slot != all->nodes[i].top || slot == all->player) &&
                   type->claim(s2d_handle(scene, slot), s2d_data_of(scene, slot), &claims);
        }
        made = made && (i == 0 || slot != all->nodes[i].top || s2d_claim_node(s2d_handle(scene, slot), &apart));
    }
    return made && (!claims.owner || can_be_swept(scene, all));
}

/* With its claims and its kinds, or none of them. */
static bool put_kinds_to_sleep(s2d_scene *scene, const sleepers *all) {
    bool asleep = make_claims(scene, all);
    for (size_t i = 0; asleep && i < all->count; i++) {
        asleep = s2d_sleep_with_actions(scene, all->nodes[i].slot);
    }
    for (size_t i = 0; !asleep && i < all->count; i++) {
        s2d_drop_claim(scene, all->nodes[i].slot);
        if (s2d_sleeps_with_actions(scene, all->nodes[i].slot)) {
            s2d_wake_with_actions(scene, all->nodes[i].slot);
        }
    }
    return asleep;
}

static bool is_nearly_flat(const s2d_scene *scene, uint32_t slot) {
    const float x = fabsf(scene->nodes.scales_x[slot]), y = fabsf(scene->nodes.scales_y[slot]);
    s2d_wide_affine inverse;
    return !(s2d_min(x, y) > 1e-4F * s2d_max(s2d_max(x, y), 1e-2F)) ||
           (S2D_IS(&scene->nodes, scalar_transform, slot) &&
            !s2d_wide_invert(s2d_widen(s2d_local_transform(scene, slot)), &inverse));
}

/* The count of turns goes round, so now and then a long sleep is taken for a short one. */
bool s2d_has_slept_long(const s2d_scene *scene, const s2d_timer *timer) {
    return ((scene->motion->looks / UPDATES_TO_A_TURN - timer->patience) & 15U) > 1;
}

static void mark_asleep(s2d_scene *scene, const sleepers *all) {
    for (size_t i = 0; i < all->run_count; i++) {
        s2d_halt_tweens(scene, all->runs[i].run);
        s2d_timer_sleep(scene, &all->runs[i].run->timer, all->runs[i].alarm);
        all->runs[i].run->timer.patience = scene->motion->looks / UPDATES_TO_A_TURN & 15U;
    }
    bool watched = true;
    for (size_t i = 0; i < all->count; i++) {
        const uint32_t slot = all->nodes[i].slot, top = all->nodes[i].top;
        if (slot == top) {
            s2d_mark_outdated(scene, top, true);
        }
        s2d_world_watch *watch = s2d_watch_with_actions(scene, slot);
        watched &= !watch || s2d_watch_from_above(watch, top);
        watched &= !is_nearly_flat(scene, slot) || s2d_note_flat(scene, slot);
        s2d_show_if_claimed(scene, slot);
        s2d_culling_bounds_changed(scene, slot);
        s2d_review_reshaping(scene, slot);
        s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot); /* so that a level's go into the index at once */
    }
    if (!watched) {
        s2d_catch_up(scene, all->nodes[0].slot);
    }
}

/* None of the tops is under another. */
static bool try_to_sleep(s2d_scene *scene, const uint32_t *tops, size_t count, uint32_t player) {
    sleepers all;
    all.player = player;
    all.count = all.depths = 0;
    all.has_trails = all.has_clocks = false;
    for (size_t i = 0; i < count; i++) {
        if (!add_subtree(scene, tops[i], &all)) {
            return false;
        }
    }
    if (all.count == 0 || !list_runs(scene, &all)) {
        return false;
    }
    /* Parts that sleep already begin again, with the rest. */
    bool woke = false;
    for (size_t i = 0; i < all.count; i++) {
        woke |= s2d_is_outdated(scene, all.nodes[i].slot);
        s2d_catch_up(scene, all.nodes[i].slot);
    }
    if ((woke && !list_runs(scene, &all)) || !put_kinds_to_sleep(scene, &all)) {
        return false;
    }
    mark_asleep(scene, &all);
    return true;
}

static bool has_slot(const uint32_t *slots, size_t count, uint32_t slot) {
    while (count > 0 && slots[count - 1] != slot) {
        count--;
    }
    return count > 0;
}

/* A player sleeps with its parent. If that is too large or is seen, as a level is, it takes only its targets, each with
 * what moves it. */
static void put_player_to_sleep(s2d_scene *scene, uint32_t player) {
    enum { MOST_TARGETS = 256 };
    const uint32_t parent = scene->nodes.parents[player];
    uint32_t targets[MOST_TARGETS] = {player}, tops[MOST_TARGETS];
    size_t index = 0, count = 1, top_count = 0;
    for (uint32_t slot; count < MOST_TARGETS &&
                        (slot = s2d_sleep_type_of(scene, player)->next_target(s2d_data_of(scene, player), &index));) {
        if (s2d_set_has(&scene->in_view, slot) || !s2d_is_within(&scene->nodes, slot, parent)) {
            return;
        }
        targets[count] = slot;
        count += !has_slot(targets, count, slot);
    }
    if (try_to_sleep(scene, &parent, 1, S2D_NO_SLOT) || count == MOST_TARGETS || has_slot(targets, count, parent)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        tops[top_count] = targets[i];
        for (uint32_t slot = targets[i]; slot != parent; slot = scene->nodes.parents[slot]) {
            const bool moves = s2d_properties_of_node(scene, slot) || has_slot(targets, count, slot);
            tops[top_count] = moves ? slot : tops[top_count];
        }
        top_count += !has_slot(tops, top_count, tops[top_count]);
    }
    try_to_sleep(scene, tops, top_count, player);
}

static void put_to_sleep(s2d_scene *scene, uint32_t top) {
    const s2d_sleep_type *type = s2d_sleep_type_of(scene, top);
    if (type && type->next_target) {
        put_player_to_sleep(scene, top);
    } else {
        try_to_sleep(scene, &top, 1, S2D_NO_SLOT);
    }
}

void s2d_put_pinned_runs_to_sleep(s2d_scene *scene, uint32_t top) {
    const s2d_motion *motion = scene->motion;
    if (motion->sampled == motion->end && !motion->firing && scene->sleepers.next_slot == UINT32_MAX) {
        s2d_retime_pending(scene);
        put_to_sleep(scene, top);
    }
}

static void look_at_tween(s2d_scene *scene, uint32_t index) {
    s2d_tweens *tweens = &scene->motion->tweens;
    const s2d_tween *tween = &tweens->all.items[index];
    s2d_timer *timer = scene->motion->actions.entries.items[tweens->runs.items[index]].timer;
    /* A crowd in view is passed over without reading its timers. */
    const bool is_plain = tween->type <= S2D_ACTION_BLINK;
    const uint32_t slot = is_plain ? tween->slot : timer->slot;
    if (s2d_set_has(&scene->in_view, slot) || s2d_is_outdated(scene, slot) ||
        !(is_plain || (timer->properties & S2D_NAMED_PROPERTIES))) {
        return;
    }
    if (tween->type == S2D_ACTION_BLINK && s2d_awaits_blink(&scene->nodes, slot)) {
        s2d_set_add(&tweens->fresh, index); /* it keeps its turn until it shows */
    } else if (timer->patience > 0) {
        timer->patience--;
    } else {
        timer->patience = 1; /* in case it is found unfit */
        put_to_sleep(scene, slot);
    }
}

/* The moves of a level keep waking what leaves a trail or has a pin, until they earn it a space. Its runs need not
 * wait any longer then. They get two looks, as a trail must first be seen at its place in that space. */
static void end_waits_in_new_spaces(s2d_scene *scene, const s2d_slot_set *moving) {
    s2d_motion *motion = scene->motion;
    S2D_FOR_EACH_CHUNK (chunk, moving) {
        S2D_FOR_EACH_LANE (index, chunk, moving->words[chunk]) {
            s2d_timer *timer = motion->actions.entries.items[motion->tweens.runs.items[index]].timer;
            if (s2d_space_around(scene, timer->slot)->number > motion->known_spaces[1]) {
                timer->patience = timer->wakings = 0;
                s2d_set_add(&motion->tweens.fresh, index);
            }
        }
    }
}

static void look_at_tweens(s2d_scene *scene, const s2d_slot_set *moving) {
    s2d_motion *motion = scene->motion;
    s2d_tweens *tweens = &motion->tweens;
    if (motion->known_spaces[1] != scene->automatic_spaces.started) {
        end_waits_in_new_spaces(scene, moving);
    }
    S2D_FOR_EACH_CHUNK (chunk, moving) {
        const bool has_turn = (motion->looks + chunk) % UPDATES_TO_A_TURN == 0;
        const uint64_t fresh = tweens->fresh.words[chunk] & moving->words[chunk];
        if (fresh) {
            s2d_set_remove_lanes(&tweens->fresh, chunk, fresh);
        }
        S2D_FOR_EACH_LANE (index, chunk, has_turn ? moving->words[chunk] : fresh) {
            if (s2d_set_has(moving, index)) {
                look_at_tween(scene, index);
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
        motion->known_spaces[1] = motion->known_spaces[0];
        motion->known_spaces[0] = scene->automatic_spaces.started;
    }
    for (uint32_t slot = 0; s2d_set_pop(&scene->unseen, &slot);) {
        if (S2D_IS(&scene->nodes, alive, slot) && !s2d_is_outdated(scene, slot)) {
            put_to_sleep(scene, slot);
        }
    }
}

bool s2d_reserve_for_trail(s2d_scene *scene) {
    return s2d_reserve_moves(scene, S2D_MOVES_OF_SLEEPERS) && s2d_open_motion(scene, "a trail");
}
