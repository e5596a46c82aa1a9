/* A subtree that wakes plays what it has missed. What leaves a trail in it retraces its last moves. */
#include "motion/claims.h"
#include "motion/motion.h"
#include "motion/replay.h"
#include "motion/retiming.h"
#include "motion/sleeping_runs.h"
#include "scene/bounds.h"
#include "scene/interpolation.h"
#include "scene/space_paths.h"
#include "scene/transform_pass.h"

typedef struct trails {
    uint32_t top;
    uint32_t slots[S2D_MOST_SLEEPING_NODES];
    size_t count;
    uint32_t movers[S2D_MOST_SLEEPING_NODES]; /* skeletons and keyframe players */
    size_t mover_count;
} trails;

/* Plays a node and its ancestors as far as `seconds` before the moment that its kind is at. Returns its place then, in
 * the coordinates of the top's parent. */
static s2d_wide_affine place_before(s2d_scene *scene, uint32_t top, const s2d_sleep *sleep, double seconds) {
    const s2d_motion *motion = scene->motion;
    /* Within an update, runs and animations may be at its end while the kinds are still at its start. */
    const double lead = fmax(motion->sleepers_time - sleep->since, 0) * sleep->rate;
    s2d_wide_affine place = S2D_WIDE_IDENTITY;
    for (uint32_t slot = sleep->slot; slot != scene->nodes.parents[top]; slot = scene->nodes.parents[slot]) {
        for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
            if (timer->asleep) {
                s2d_replay_until(s2d_handle(scene, slot), (s2d_run *)timer, lead + seconds);
            }
        }
        if (s2d_may_reshape(scene, slot)) {
            s2d_replay_playback(scene, slot, (scene->playbacks.time == motion->sampled ? lead : 0) + seconds);
        }
        place = s2d_wide_multiply(s2d_widen(s2d_local_transform(scene, slot)), place);
    }
    return place;
}

/* `point` is where the space around them was then, if they are on its path. */
static void take_step(s2d_scene *scene, const trails *all, double seconds_left, const s2d_path_point *point,
                      bool skips) {
    for (size_t i = 0; i < all->mover_count; i++) {
        s2d_sleep *mover = s2d_count_owed(scene, all->movers[i]);
        const double played = fmax(mover->owed - seconds_left, 0);
        mover->owed -= played;
        s2d_sleep_type_of(scene, all->movers[i])->replay(mover, played);
    }
    for (size_t i = 0; i < all->count; i++) {
        s2d_world_watch *watch = s2d_data_of(scene, all->slots[i]);
        s2d_sleep *sleep = &watch->sleep;
        s2d_wide_affine home = s2d_wide_multiply(
            watch->above, place_before(scene, watch->in_parent ? sleep->slot : all->top, sleep, seconds_left));
        home = point && watch->path ? s2d_wide_multiply(point->place, home) : home;
        const double seconds = fmax(sleep->owed - seconds_left, 0);
        s2d_sleep_type_of(scene, sleep->slot)->retrace(watch->node, watch, &home, seconds, skips);
        sleep->owed -= seconds;
    }
}

/* In the steps of the updates that its space has recorded. */
static void retrace_path(s2d_scene *scene, const trails *all, const s2d_world_watch *watch, double life) {
    size_t count = 0;
    const s2d_path_point *points = s2d_missed_points(watch, life, &count) - 1;
    for (size_t i = points->seconds > watch->joined.seconds ? 0U : 1U; i <= count; i++) {
        take_step(scene, all, points[count].seconds - points[i].seconds, &points[i], i == 0);
    }
}

/* In steps like the last update's. */
static void retrace_evenly(s2d_scene *scene, const trails *all, const s2d_sleep *sleep, double life) {
    enum { MOST_STEPS = 1024 };
    const double update = (scene->sleepers.time - scene->sleepers.before) * (sleep->rate > 0 ? sleep->rate : 1);
    const double step = fmax(fmin(fmax(update, 1.0 / 240), 1.0 / 30), life / MOST_STEPS);
    const bool skips = sleep->owed > life + step;
    const int steps = (int)(skips ? ceil(life / step) : ceil(sleep->owed / step - 1e-3) - 1);
    for (int left = steps; left >= 0; left--) {
        take_step(scene, all, left * step, NULL, skips && left == steps);
    }
}

/* Only the last lifespan is played. */
static void retrace(s2d_scene *scene, const trails *all) {
    const s2d_world_watch *leader = s2d_data_of(scene, all->slots[0]);
    double life = 0;
    for (size_t i = 0; i < all->count; i++) {
        const s2d_world_watch *watch = s2d_data_of(scene, all->slots[i]);
        s2d_count_owed(scene, all->slots[i]);
        life = fmax(life, s2d_sleep_type_of(scene, all->slots[i])->trail_seconds(watch));
        leader = watch->path ? watch : leader;
    }
    if (leader->path) {
        retrace_path(scene, all, leader, life);
    } else {
        retrace_evenly(scene, all, &leader->sleep, life);
    }
}

/* Returns whether it had any. */
static bool wake_runs_of(s2d_scene *scene, uint32_t slot) {
    bool any = false;
    for (s2d_timer *timer = s2d_first_timer(scene, slot), *next = NULL; timer; timer = next) {
        next = s2d_next_timer(scene, timer);
        if (timer->asleep) {
            s2d_wake_run(s2d_handle(scene, slot), (s2d_run *)timer);
            any = true;
        }
    }
    if (any) {
        s2d_exempt_from_lag(scene, slot);
    }
    return any;
}

void s2d_wake_runs(s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_node player = s2d_claim_on(scene, top) ? s2d_claim_on(scene, top)->player : (s2d_node){0};
    trails all;
    all.top = top;
    all.count = all.mover_count = 0;
    bool swept = false;
    for (uint32_t slot = top; slot; slot = s2d_walk(nodes, top, slot, true)) {
        swept |= s2d_claim_on(scene, slot) || s2d_may_reshape(scene, slot);
        s2d_drop_claim(scene, slot);
        s2d_follow_timer_clock(scene, slot);
        if (s2d_watch_with_actions(scene, slot)) {
            all.slots[all.count++] = slot;
        } else if (s2d_sleeps_with_actions(scene, slot)) {
            all.movers[all.mover_count++] = slot;
        }
    }
    if (all.count > 0) {
        retrace(scene, &all);
    }
    for (uint32_t slot = top; slot; slot = s2d_walk(nodes, top, slot, true)) {
        swept |= wake_runs_of(scene, slot);
    }
    for (size_t i = 0; i < all.mover_count; i++) {
        s2d_wake_with_actions(scene, all.movers[i]);
    }
    if (s2d_is_alive(player)) {
        s2d_catch_up(scene, player.index);
    }
    for (size_t i = 0; i < all.count; i++) {
        s2d_leave_path(s2d_data_of(scene, all.slots[i]));
        s2d_wake_with_actions(scene, all.slots[i]);
    }
    for (uint32_t slot = swept ? top : S2D_NO_SLOT; slot; slot = s2d_walk(nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
        s2d_review_reshaping(scene, slot);
    }
}
