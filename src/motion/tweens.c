/* A tween's life. Its values are in tween_values.c, and the pass over all of them in tween_pass.c. */
#include "motion/tweens.h"

#include "motion/claims.h"
#include "motion/motion.h"
#include "motion/tween_values.h"

bool s2d_tweens_promise(const s2d_allocator *allocator, s2d_tweens *tweens, size_t count) {
    s2d_slot_set *const sets[] = {&tweens->plain, &tweens->elaborate};
    const size_t needed = tweens->promised + count;
    if (!S2D_RESERVE(allocator, &tweens->all, needed) || !S2D_RESERVE(allocator, &tweens->rests, needed) ||
        !s2d_sets_reserve(allocator, sets, S2D_COUNT_OF(sets), (uint32_t)(tweens->all.capacity / S2D_LANES + 1)) ||
        !s2d_reserve_claims(allocator, tweens, needed)) {
        return false;
    }
    tweens->promised = needed;
    return true;
}

void s2d_tweens_free(const s2d_allocator *allocator, s2d_tweens *tweens) {
    S2D_FREE_ARRAY(allocator, &tweens->all);
    S2D_FREE_ARRAY(allocator, &tweens->rests);
    s2d_set_free(allocator, &tweens->plain);
    s2d_set_free(allocator, &tweens->elaborate);
    s2d_free(allocator, tweens->claims);
}

static s2d_tweens *tweens_of(const s2d_task *task) {
    return &task->run->timer.scene->motion->tweens;
}

static s2d_slot_set *moving_set(const s2d_task *task) {
    s2d_tweens *tweens = tweens_of(task);
    return tweens->all.items[task->tween - 1].plain ? &tweens->plain : &tweens->elaborate;
}

/* The one that was freed last, so that a run's next step takes the place of its last, and the order in memory holds. */
static uint32_t take_tween(s2d_tweens *tweens) {
    if (!tweens->free_tween) {
        return (uint32_t)tweens->all.count++;
    }
    const uint32_t index = tweens->free_tween - 1;
    tweens->free_tween = tweens->all.items[index].slot;
    return index;
}

static void release_tween(s2d_task *task) {
    s2d_tweens *tweens = tweens_of(task);
    const uint32_t index = task->tween - 1;
    s2d_tween *tween = &tweens->all.items[index];
    if (!task->backward) {
        const s2d_tween_rest *rest = &tweens->rests.items[index];
        task->from = s2d_join_channels(tween->from, rest->from);
        task->reached = s2d_join_channels(tween->written, rest->written);
    }
    s2d_set_remove(moving_set(task), index);
    s2d_list_remove(&task->claim);
    tween->slot = tweens->free_tween;
    tweens->free_tween = task->tween;
    task->tween = 0;
}

static s2d_channels change_from(const s2d_action *action, s2d_channels from) {
    s2d_channels change = s2d_action_channels(action);
    for (int i = 0; i < S2D_CHANNELS; i++) {
        if (!action->by) {
            change.at[i] -= from.at[i];
            change.at[i] = action->shortest ? remainderf(change.at[i], 360) : change.at[i];
        } else if (action->type == S2D_ACTION_SCALE) {
            change.at[i] = from.at[i] * change.at[i] - from.at[i];
        }
    }
    return change;
}

/* Where its path starts: the end that a backward pass comes to last. */
static s2d_channels start_of_path(s2d_task *task, s2d_channels current) {
    if (!task->backward) {
        task->origin = task->advances++ == 0 ? current : task->origin;
        return current;
    }
    return --task->advances == 0 && !task->action.by ? task->origin : task->from;
}

static bool is_plain(const s2d_action *action) {
    const s2d_action_type type = action->type;
    return (type == S2D_ACTION_MOVE || type == S2D_ACTION_ROTATE || type == S2D_ACTION_SCALE ||
            type == S2D_ACTION_FADE) &&
           !action->curve && action->ease_parameter == 0;
}

static void follow_clock(const s2d_task *task) {
    s2d_tweens *tweens = tweens_of(task);
    const s2d_timer *timer = &task->run->timer;
    const uint32_t index = task->tween - 1;
    if (timer->rate == 0 || task->length == 0) {
        s2d_set_remove(moving_set(task), index);
        return;
    }
    s2d_tween *tween = &tweens->all.items[index];
    tween->start = s2d_scene_time(timer, task->backward ? task->at : task->at - task->length);
    tween->speed = (float)((task->backward ? -timer->rate : timer->rate) / task->length);
    s2d_set_add(moving_set(task), index);
}

void s2d_begin_tween(s2d_task *task) {
    s2d_tweens *tweens = tweens_of(task);
    const s2d_action *action = &task->action;
    s2d_task *rival = s2d_claim(tweens, task);
    if (rival) {
        s2d_catch_up_tween(rival);
        s2d_abandon_tween(rival);
    }

    const uint32_t index = take_tween(tweens);
    s2d_tween *tween = &tweens->all.items[index];
    s2d_tween_rest *rest = &tweens->rests.items[index];
    task->tween = index + 1;
    rest->task = task;
    *tween = (s2d_tween){.slot = task->run->timer.slot,
                         .type = (uint8_t)action->type,
                         .ease = (uint8_t)action->ease,
                         .by = action->by,
                         .plain = is_plain(action)};
    const s2d_channels current = s2d_read_property(s2d_node_of_task(task), action);
    const s2d_channels from = start_of_path(task, current);
    s2d_split_channels(from, &tween->from, &rest->from);
    s2d_split_channels(change_from(action, from), &tween->change, &rest->change);
    s2d_split_channels(task->backward && action->by ? task->reached : current, &tween->written, &rest->written);
    follow_clock(task);
}

void s2d_finish_tween(s2d_task *task) {
    if (task->tween) {
        if (task->action.type != S2D_ACTION_TWEEN_WITH) {
            s2d_complete_tween(task->run->timer.scene, task->tween - 1);
        }
        release_tween(task);
    }
}

void s2d_abandon_tween(s2d_task *task) {
    if (task->action.type == S2D_ACTION_BLINK) {
        s2d_finish_tween(task);
    } else if (task->tween) {
        release_tween(task);
    }
}

static bool is_as_written(const s2d_task *task) {
    const s2d_tweens *tweens = tweens_of(task);
    const s2d_channels current = s2d_read_property(s2d_node_of_task(task), &task->action);
    const s2d_channels written =
        s2d_join_channels(tweens->all.items[task->tween - 1].written, tweens->rests.items[task->tween - 1].written);
    bool same = true;
    for (int i = 0; i < S2D_CHANNELS; i++) {
        same = same && current.at[i] == written.at[i];
    }
    return same;
}

void s2d_catch_up_tween(s2d_task *task) {
    s2d_scene *scene = task->run->timer.scene;
    const s2d_motion *motion = scene->motion;
    if (task->tween && motion->firing && motion->firing->type == &s2d_run_timer &&
        task->action.type != S2D_ACTION_TWEEN_WITH && s2d_set_has(moving_set(task), task->tween - 1) &&
        (task->action.by || is_as_written(task))) {
        s2d_sample_tween(scene, task->tween - 1, motion->actions.reached);
    }
}

void s2d_stop_tween(s2d_task *task) {
    /* The game may be stopping it because it has put the node elsewhere, or because the variable is gone. */
    if (task->tween && task->action.type != S2D_ACTION_TWEEN && is_as_written(task)) {
        s2d_catch_up_tween(task);
    }
    s2d_abandon_tween(task);
}

void s2d_retime_tween(s2d_task *task) {
    if (task->tween) {
        s2d_catch_up_tween(task);
        follow_clock(task);
    }
}

void s2d_prefetch_tween(const s2d_task *task) {
    if (task->tween) {
        const s2d_timer *timer = &task->run->timer;
        s2d_prefetch(&tweens_of(task)->all.items[task->tween - 1], sizeof(s2d_tween));
        s2d_prefetch(&tweens_of(task)->rests.items[task->tween - 1], 1);
        s2d_prefetch(&timer->scene->nodes.generations[timer->slot], 1);
        s2d_prefetch(&timer->scene->nodes.positions[timer->slot], 1);
        s2d_prefetch(task->claim.from, task->claim.from != NULL);
    }
}
