/* Running, stopping, pausing and speeding up actions. */
#include "motion/motion.h"
#include "motion/takeover.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"

static bool check_outside_curve(const s2d_scene *scene, const char *call) {
    return !scene->motion || !scene->motion->in_curve || s2d_fail(call, "not allowed inside an easing curve");
}

static s2d_timer *timer_of(s2d_action_id id) {
    const s2d_motion *motion = id.scene ? id.scene->motion : NULL;
    const s2d_schedule_entry *entry =
        motion && id.index < motion->actions.entries.count ? &motion->actions.entries.items[id.index] : NULL;
    if (entry && entry->generation == id.generation && entry->timer && entry->timer->asleep) {
        s2d_catch_up(id.scene, entry->timer->slot);
    }
    return entry && entry->generation == id.generation ? entry->timer : NULL;
}

static s2d_timer *check_running(s2d_action_id id, const char *call) {
    s2d_timer *timer = timer_of(id);
    if (!id.scene) {
        s2d_fail_null(call, "action");
    } else if (!timer) {
        s2d_fail(call, "the action has ended");
    }
    return timer;
}

s2d_action_id s2d_action_run(s2d_node node, s2d_action action) {
    const bool allowed = S2D_ALIVE(node) && check_outside_curve(node.scene, __func__);
    s2d_run *run = allowed ? s2d_start_run(node, &action, __func__) : NULL;
    if (!run) {
        return (s2d_action_id){0};
    }
    s2d_end_restarted_run(node.scene, run);
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (step->type == S2D_ACTION_BLINK) {
            node.scene->nodes.traits[node.index].flags &= (uint16_t)~S2D_KEPT_HIDDEN;
        }
    }
    const uint32_t entry = run->timer.entry;
    return (s2d_action_id){node.scene, entry, node.scene->motion->actions.entries.items[entry].generation};
}

bool s2d_action_is_running(s2d_action_id id) {
    return timer_of(id) != NULL;
}

void s2d_action_stop(s2d_action_id id) {
    s2d_timer *timer = timer_of(id);
    if (timer && check_outside_curve(id.scene, __func__)) {
        s2d_stop_runs(s2d_handle(id.scene, timer->slot), (s2d_run *)timer);
    }
}

bool s2d_action_set_paused(s2d_action_id id, bool paused) {
    s2d_timer *timer = check_running(id, __func__);
    if (!timer || !check_outside_curve(id.scene, __func__)) {
        return false;
    }
    timer->paused = paused;
    s2d_timer_review_rate(id.scene, timer);
    return true;
}

bool s2d_action_get_paused(s2d_action_id id) {
    const s2d_timer *timer = check_running(id, __func__);
    return timer && timer->paused;
}

bool s2d_action_set_speed(s2d_action_id id, float speed) {
    s2d_timer *timer = check_running(id, __func__);
    if (!timer || !s2d_check_time_scale(speed, __func__) || !check_outside_curve(id.scene, __func__)) {
        return false;
    }
    timer->speed = speed;
    s2d_timer_review_rate(id.scene, timer);
    return true;
}

float s2d_action_get_speed(s2d_action_id id) {
    const s2d_timer *timer = check_running(id, __func__);
    return timer ? timer->speed : 0;
}

bool s2d_node_stop_actions(s2d_node node) {
    if (!S2D_ALIVE(node) || !check_outside_curve(node.scene, __func__)) {
        return false;
    }
    s2d_catch_up(node.scene, node.index);
    s2d_stop_runs(node, NULL);
    return true;
}

size_t s2d_node_count_actions(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return 0;
    }
    s2d_catch_up(node.scene, node.index);
    size_t count = 0;
    for (const s2d_timer *timer = s2d_first_timer(node.scene, node.index); timer;
         timer = s2d_next_timer(node.scene, timer)) {
        count += !timer->is_animation;
    }
    return count;
}
