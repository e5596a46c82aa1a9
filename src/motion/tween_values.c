#include "motion/tween_values.h"

#include "motion/easing.h"
#include "motion/motion.h"
#include "motion/task.h"

static void absorb_channel(float *from, float *change, float written, float current, bool multiplies) {
    if (multiplies && written != 0) {
        *from *= current / written;
        *change *= current / written;
    } else {
        *from += current - written;
    }
}

void s2d_absorb(s2d_tween *tween, s2d_vec2 current) {
    const bool multiplies = tween->type == S2D_ACTION_SCALE;
    absorb_channel(&tween->from.x, &tween->change.x, tween->written.x, current.x, multiplies);
    absorb_channel(&tween->from.y, &tween->change.y, tween->written.y, current.y, multiplies);
}

static float progress_at(s2d_scene *scene, const s2d_action *action, float t) {
    if (!action->curve) {
        return s2d_ease_one(action->ease, action->ease_parameter, t);
    }
    scene->locked++;
    scene->motion->in_curve = true;
    const float progress = action->curve(action->curve_user, t);
    scene->motion->in_curve = false;
    scene->locked--;
    return progress;
}

/* How far through one of `count` jumps or blinks it is. */
static float phase_of(float progress, int count) {
    const float cycles = progress * (float)count;
    return cycles - floorf(cycles);
}

static s2d_vec2 along_bezier(const s2d_tween *tween, const s2d_action *action, float t) {
    const s2d_vec2 origin = action->by ? (s2d_vec2){0, 0} : tween->from;
    const float weights[] = {3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t};
    s2d_vec2 point = s2d_along(tween->from, tween->change, t * t * t);
    for (int i = 0; i < 2; i++) {
        point = s2d_along(point, (s2d_vec2){action->controls[i].x - origin.x, action->controls[i].y - origin.y},
                          weights[i]);
    }
    return point;
}

static s2d_vec2 along_path(const s2d_tween *tween, const s2d_action *action, float progress) {
    const s2d_vec2 straight = s2d_along(tween->from, tween->change, progress);
    switch (action->type) {
    case S2D_ACTION_JUMP: {
        const float phase = phase_of(progress, action->count);
        return (s2d_vec2){straight.x, straight.y + action->value[2] * 4 * phase * (1 - phase)};
    }
    case S2D_ACTION_BEZIER:
        return along_bezier(tween, action, progress);
    case S2D_ACTION_BLINK: {
        const float rounding = 1e-6F; /* so that an update that ends on a change shows it */
        const bool flipped = progress < 1 && phase_of(progress + rounding, action->count) < 0.5F;
        return (s2d_vec2){flipped ? 1 - tween->from.x : tween->from.x, 0};
    }
    default:
        return straight;
    }
}

static void absorb_all_channels(s2d_tween *tween, s2d_tween_rest *rest) {
    if (tween->by) {
        const s2d_channels current = s2d_read_property(s2d_node_of_task(rest->task), &rest->task->action);
        s2d_absorb(tween, (s2d_vec2){current.at[0], current.at[1]});
        absorb_channel(&rest->from.x, &rest->change.x, rest->written.x, current.at[2], false);
        absorb_channel(&rest->from.y, &rest->change.y, rest->written.y, current.at[3], false);
    }
}

static void write_value(s2d_tween *tween, s2d_tween_rest *rest, s2d_channels value) {
    const s2d_node node = s2d_node_of_task(rest->task);
    const s2d_action *action = &rest->task->action;
    /* The game's setter may end the run, or move the tweens. */
    const bool calls_game = action->type == S2D_ACTION_TWEEN_WITH;
    s2d_write_property(node, action, value);
    if (!calls_game) {
        s2d_split_channels(s2d_read_property(node, action), &tween->written, &rest->written);
    }
}

void s2d_sample_tween(s2d_scene *scene, uint32_t index, double now) {
    s2d_tween *tween = &scene->motion->tweens.all.items[index];
    s2d_tween_rest *rest = &scene->motion->tweens.rests.items[index];
    const s2d_action *action = &rest->task->action;
    const float progress = progress_at(scene, action, s2d_tween_time(tween, now));
    absorb_all_channels(tween, rest);
    write_value(tween, rest,
                s2d_join_channels(along_path(tween, action, progress), s2d_along(rest->from, rest->change, progress)));
}

void s2d_complete_tween(s2d_scene *scene, uint32_t index) {
    s2d_tween *tween = &scene->motion->tweens.all.items[index];
    s2d_tween_rest *rest = &scene->motion->tweens.rests.items[index];
    const s2d_task *task = rest->task;
    absorb_all_channels(tween, rest);
    if (task->backward || tween->type == S2D_ACTION_BLINK) {
        write_value(tween, rest, s2d_join_channels(tween->from, rest->from));
    } else if (tween->by) {
        write_value(
            tween, rest,
            s2d_join_channels(s2d_along(tween->from, tween->change, 1), s2d_along(rest->from, rest->change, 1)));
    } else {
        write_value(tween, rest, s2d_action_channels(&task->action));
    }
}
