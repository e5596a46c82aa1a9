#include "motion/retiming.h"

#include "motion/motion.h"
#include "motion/reach.h"

static s2d_moment moment_of_playbacks(const s2d_scene *scene) {
    return (s2d_moment){.time = fmax(scene->motion->now, scene->playbacks.time), .passed = scene->playbacks.time};
}

void s2d_read_motion(const s2d_scene *scene, s2d_moment moments[S2D_TIMELINES]) {
    moments[S2D_TIME_OF_TIMERS] = s2d_moment_of(scene->motion, &scene->motion->actions);
    moments[S2D_TIME_OF_PLAYBACKS] = moment_of_playbacks(scene);
}

bool s2d_review_playback_rate(s2d_scene *scene, uint32_t slot) {
    return scene->motion && s2d_retime_playback(scene, slot, moment_of_playbacks(scene).time);
}

void s2d_follow_timer_clock(s2d_scene *scene, uint32_t slot) {
    if (!s2d_is_deferred(scene, S2D_TIME_OF_TIMERS, slot)) {
        return;
    }
    s2d_retiming missed;
    const bool changed = s2d_end_deferral(scene, S2D_TIME_OF_TIMERS, slot, &missed);
    const s2d_moment moment = missed.scale == 0 ? missed.stopped : (s2d_moment){.time = missed.until};
    for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
        if (changed && !timer->paused && timer->speed > 0) {
            const double own_time = s2d_own_time(timer, missed.since) + missed.seconds * timer->speed;
            s2d_timer_set_rate(scene, timer, &moment, own_time, missed.scale * timer->speed);
        } else {
            s2d_timer_reschedule(scene, timer);
        }
    }
}

/* Each alarm rings while it is still early at any rate that the timer can reach. */
static void defer_timers(s2d_scene *scene, uint32_t slot, double speed) {
    const double margin = 0.5; /* seconds */
    s2d_schedule *actions = &scene->motion->actions;
    const double now = s2d_moment_of(scene->motion, actions).time;
    scene->clocks.retime_deferred[S2D_TIME_OF_TIMERS] = s2d_follow_timer_clock;
    const double fastest = s2d_defer_retiming(scene, S2D_TIME_OF_TIMERS, slot, speed, S2D_NO_SLOT);
    for (s2d_timer *timer = s2d_first_timer(scene, slot); timer && fastest > 0; timer = s2d_next_timer(scene, timer)) {
        const double wait = (timer->alarm - s2d_own_time(timer, now)) / fastest - margin;
        if (wait < margin) {
            s2d_follow_timer_clock(scene, slot);
            return;
        }
        s2d_schedule_move(actions, timer->entry, now + wait);
    }
}

/* A timer that will call the game keeps its exact time, which decides its turn among others. */
static bool retime_timers(s2d_scene *scene, uint32_t slot) {
    s2d_timer *first = s2d_first_timer(scene, slot);
    bool all_sleep = first != NULL;
    double speed = 0;
    for (s2d_timer *timer = first; timer; timer = s2d_next_timer(scene, timer)) {
        s2d_timer_review_rate(scene, timer);
        all_sleep = all_sleep && timer->asleep && s2d_is_silent((s2d_run *)timer);
        speed = fmax(speed, timer->speed);
    }
    if (all_sleep) {
        defer_timers(scene, slot, speed);
    }
    return first != NULL;
}

void s2d_retime_pending(s2d_scene *scene) {
    bool all_timers = false, all_playbacks = false;
    for (uint32_t top = 0; s2d_set_pop(&scene->dirty[S2D_DIRTY_TIME], &top);) {
        all_playbacks = all_playbacks || scene->playbacks.all.count == 0 ||
                        s2d_retime_subtree(scene, S2D_TIME_OF_PLAYBACKS, top, s2d_review_playback_rate);
        all_timers = all_timers || s2d_retime_subtree(scene, S2D_TIME_OF_TIMERS, top, retime_timers);
    }
}
