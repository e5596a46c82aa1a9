#include "motion/tween_values.h"

#include "motion/easing.h"
#include "motion/motion.h"
#include "motion/task.h"

static inline float time_of(const s2d_tween *tween, double now) {
    return s2d_clamp((float)(now - tween->start) * tween->speed, 0, 1);
}

/* Moves one channel's whole path by what others did to the property. Summing each update's difference instead would
 * gather rounding errors, and end somewhere else at each frame rate. */
static void absorb_channel(float *from, float *change, float written, float current, bool multiplies) {
    if (multiplies && written != 0) {
        *from *= current / written;
        *change *= current / written;
    } else {
        *from += current - written;
    }
}

static void absorb(s2d_tween *tween, s2d_vec2 current) {
    const bool multiplies = tween->type == S2D_ACTION_SCALE;
    absorb_channel(&tween->from.x, &tween->change.x, tween->written.x, current.x, multiplies);
    absorb_channel(&tween->from.y, &tween->change.y, tween->written.y, current.y, multiplies);
}

static inline s2d_vec2 along(s2d_vec2 from, s2d_vec2 change, float progress) {
    return (s2d_vec2){from.x + change.x * progress, from.y + change.y * progress};
}

static float progress_at(s2d_scene *scene, const s2d_action *action, float t) {
    if (!action->curve) {
        return t > 0 && t < 1 ? s2d_ease_inside(action->ease, action->ease_parameter, t) : t;
    }
    scene->sealed++;
    scene->motion->in_curve = true;
    const float progress = action->curve(t, action->curve_data);
    scene->motion->in_curve = false;
    scene->sealed--;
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
    s2d_vec2 point = along(tween->from, tween->change, t * t * t);
    for (int i = 0; i < 2; i++) {
        point =
            along(point, (s2d_vec2){action->controls[i].x - origin.x, action->controls[i].y - origin.y}, weights[i]);
    }
    return point;
}

static s2d_vec2 along_path(const s2d_tween *tween, const s2d_action *action, float progress) {
    const s2d_vec2 straight = along(tween->from, tween->change, progress);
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
        absorb(tween, (s2d_vec2){current.at[0], current.at[1]});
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
    const float progress = progress_at(scene, action, time_of(tween, now));
    absorb_all_channels(tween, rest);
    write_value(tween, rest,
                s2d_join_channels(along_path(tween, action, progress), along(rest->from, rest->change, progress)));
}

void s2d_complete_tween(s2d_scene *scene, uint32_t index) {
    s2d_tween *tween = &scene->motion->tweens.all.items[index];
    s2d_tween_rest *rest = &scene->motion->tweens.rests.items[index];
    const s2d_task *task = rest->task;
    absorb_all_channels(tween, rest);
    if (task->backward || tween->type == S2D_ACTION_BLINK) {
        write_value(tween, rest, s2d_join_channels(tween->from, rest->from));
    } else if (tween->by) {
        write_value(tween, rest,
                    s2d_join_channels(along(tween->from, tween->change, 1), along(rest->from, rest->change, 1)));
    } else {
        write_value(tween, rest, s2d_action_channels(&task->action));
    }
}

/* Stores a plain tween's value in a pair of the node's columns. True if that changed them. */
static inline bool store(s2d_tween *tween, float progress, float *x, float *y) {
    const s2d_vec2 current = {*x, *y};
    if (tween->by && (current.x != tween->written.x || current.y != tween->written.y)) {
        absorb(tween, current);
    }
    const s2d_vec2 value = along(tween->from, tween->change, progress);
    tween->written = s2d_finite2(value.x, value.y) ? value : current;
    *x = tween->written.x;
    *y = tween->written.y;
    return (tween->written.x != current.x) | (tween->written.y != current.y);
}

/* s2d_sample_tween() for a move, a turn or a scale, without the calls. */
static inline void sample_plain(s2d_scene *scene, s2d_tween *tween, double now) {
    s2d_nodes *nodes = &scene->nodes;
    const uint32_t slot = tween->slot;
    const float progress = s2d_ease_polynomial((s2d_ease)tween->ease, time_of(tween, now));
    if (tween->type == S2D_ACTION_MOVE) {
        if (store(tween, progress, &nodes->positions[slot].x, &nodes->positions[slot].y)) {
            s2d_mark_moved(scene, slot);
        }
    } else if (tween->type == S2D_ACTION_ROTATE
                   ? store(tween, progress, &nodes->rotations_x[slot], &nodes->rotations_y[slot])
                   : store(tween, progress, &nodes->scales_x[slot], &nodes->scales_y[slot])) {
        s2d_mark_turned(scene, slot);
    }
}

void s2d_advance_tweens(s2d_scene *scene) {
    s2d_tweens *tweens = &scene->motion->tweens;
    const double now = scene->motion->end;
    S2D_FOR_EACH_CHUNK (chunk, &tweens->moving) {
        for (uint64_t lanes = scene->doomed ? 0 : tweens->moving.words[chunk]; lanes; lanes &= lanes - 1) {
            const uint32_t index = chunk * S2D_LANES + s2d_lowest_bit(lanes);
            if (tweens->all.items[index].plain) {
                sample_plain(scene, &tweens->all.items[index], now);
                continue;
            }
            s2d_sample_tween(scene, index, now);
            /* A setter of the game's may have stopped those that follow. */
            lanes &= (scene->doomed ? 0 : tweens->moving.words[chunk]) | s2d_bit_of(index);
        }
    }
}
