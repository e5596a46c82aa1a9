#include "motion/motion.h"

#include "motion/borrowing.h"
#include "motion/retiming.h"
#include "motion/sleeping_runs.h"
#include "motion/swept_bounds.h"

static void close_schedule(s2d_scene *scene, s2d_schedule *schedule) {
    for (size_t entry = 0; entry < schedule->entries.count; entry++) {
        if (schedule->entries.items[entry].timer) {
            s2d_timer_end(scene, schedule->entries.items[entry].timer);
        }
    }
    s2d_schedule_free(scene->allocator, schedule);
}

static void close_motion(s2d_dependent *dependent) {
    s2d_motion *motion = S2D_OWNER(dependent, s2d_motion, of_scene);
    s2d_scene *scene = motion->scene;
    s2d_list_remove(&motion->of_store.link);
    close_schedule(scene, &motion->actions);
    close_schedule(scene, &motion->animations);
    s2d_tweens_free(scene->allocator, &motion->tweens);
    S2D_FREE_ARRAY(scene->allocator, &motion->speculations);
    s2d_free(scene->allocator, motion);
    scene->motion = NULL;
    scene->clocks.read_motion = NULL;
}

s2d_motion *s2d_open_motion(s2d_scene *scene, const char *call) {
    if (scene->motion) {
        return scene->motion;
    }
    scene->motion = s2d_allocate(scene->allocator, 1, sizeof *scene->motion);
    if (!scene->motion) {
        s2d_fail_within(call);
        return NULL;
    }
    *scene->motion =
        (s2d_motion){.of_scene.end = close_motion, .of_store.replay = s2d_replay_animations, .scene = scene};
    scene->motion->advance_actions = s2d_advance_actions;
    scene->motion->advance_animations = s2d_advance_animations;
    scene->restore_clone = s2d_restore_clone;
    scene->sweep_bounds = s2d_sweep_bounds;
    scene->wake_actions = s2d_wake_runs;
    scene->put_actions_to_sleep = s2d_put_pinned_runs_to_sleep;
    scene->clocks.read_motion = s2d_read_motion;
    s2d_list_push(&scene->dependents, &scene->motion->of_scene.link);
    s2d_list_push(&scene->assets->animation_users, &scene->motion->of_store.link);
    return scene->motion;
}

void s2d_advance_actions(s2d_scene *scene, float seconds) {
    /* A longer update would leave the clock too coarse for the frames that follow it. */
    const float longest_update = 1e6F;
    s2d_motion *motion = scene->motion;
    if (motion) {
        if (seconds < 1) {
            s2d_put_runs_to_sleep(scene);
        }
        motion->updates++;
        motion->end += s2d_min(seconds, longest_update);
        if (s2d_is_on(scene, S2D_OPTIMIZE_LOOPS)) {
            s2d_prepare_turns(scene, seconds);
        }
        s2d_fire_timers(scene, &motion->actions);
        motion->sampled = motion->end;
        motion->sleepers_time = scene->sleepers.time;
        motion->passed.due = nextafter(motion->actions.horizon, INFINITY);
        s2d_advance_tweens(scene);
    }
}

void s2d_advance_animations(s2d_scene *scene) {
    if (scene->motion) {
        s2d_retime_pending(scene);
        s2d_release_starting_playbacks(scene);
        s2d_fire_timers(scene, &scene->motion->animations);
        /* Listeners may have started more. */
        s2d_release_starting_playbacks(scene);
        scene->playbacks.time = scene->motion->end;
    }
}
