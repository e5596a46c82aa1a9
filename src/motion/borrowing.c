#include "motion/borrowing.h"

#include "motion/motion.h"
#include "scene/bounds.h"

/* A walk over the steps of a node's runs that change one property, from the last that was written to the first. */
typedef struct step_walk {
    s2d_scene *scene;
    s2d_action_type property;
    s2d_run *run; /* NULL at the end */
    s2d_task *task;
} step_walk;

static step_walk walk_steps(s2d_node node, s2d_action_type type) {
    return (step_walk){node.scene, s2d_property_of(type), s2d_first_run(node), NULL};
}

static bool next_step(step_walk *walk) {
    while (walk->run) {
        walk->task = s2d_step_before(walk->run, walk->task);
        if (!walk->task) {
            walk->run = s2d_next_run(walk->scene, walk->run);
        } else if (s2d_property_of(walk->task->type) == walk->property) {
            return true;
        }
    }
    return false;
}

/* NULL unless it is under way. */
static s2d_tween *tween_of(const step_walk *at) {
    const s2d_task *task = at->task;
    return task->tweening || (task->turning && task->by) ? &at->scene->motion->tweens.all.items[task->tween - 1] : NULL;
}

/* Of a step in a group that goes back and forth: its whole passes that are still to be retraced. */
static uint32_t passes_made(const step_walk *at) {
    const s2d_task *task = at->task;
    return task->reversible ? s2d_options_of(at->run, at->task)->forward_passes - (task->tweening && !task->backward)
                            : 0;
}

/* A bit for each channel that is not as expected. The way back of a "by" step leaves rounding errors. A colour is only
 * ever set as a whole. */
static unsigned changed_channels(s2d_action_type type, s2d_channels value, s2d_channels expected) {
    const bool is_fraction = type == S2D_ACTION_FADE || type == S2D_ACTION_FLASH;
    unsigned changed = 0;
    for (int i = 0; i < S2D_CHANNELS; i++) {
        const float wanted = is_fraction ? s2d_clamp(expected.at[i], 0, 1) : expected.at[i];
        changed |= (unsigned)(fabsf(value.at[i] - wanted) > 1e-4F + 1e-5F * fabsf(wanted)) << i;
    }
    return changed && type == S2D_ACTION_TINT ? (1U << S2D_CHANNELS) - 1 : changed;
}

static s2d_channels choose(unsigned channels, s2d_channels for_those, s2d_channels for_others) {
    S2D_FOR_EACH_LANE (i, 0, channels) {
        for_others.at[i] = for_those.at[i];
    }
    return for_others;
}

static s2d_channels without_to_step(const step_walk *at, s2d_channels value) {
    const s2d_tween *tween = tween_of(at);
    if (!s2d_returns(at->task) || (!tween && passes_made(at) == 0)) {
        return value;
    }
    const unsigned changed =
        (tween ? changed_channels(at->property, value, s2d_tween_written(tween)) : ~0U) &
        (passes_made(at) > 0 ? changed_channels(at->property, value, s2d_value_of(at->task)) : ~0U);
    return choose(changed, value,
                  tween && !at->task->reversible ? s2d_tween_from(tween) : s2d_options_of(at->run, at->task)->origin);
}

/* In a group that repeats, this step may have set off from the goal of one that is written after it. */
static s2d_channels without_last_writer(const step_walk *at, s2d_channels value) {
    return at->task->tweening ? without_to_step(at, value) : value;
}

static s2d_channels without_passes(s2d_action_type type, s2d_channels value, s2d_channels from, s2d_channels reached,
                                   float passes) {
    for (int i = 0; i < S2D_CHANNELS; i++) {
        if (reached.at[i] == from.at[i]) {
            continue;
        }
        value.at[i] = type == S2D_ACTION_SCALE && reached.at[i] != 0
                          ? value.at[i] / powf(reached.at[i], passes) * powf(from.at[i], passes)
                          : value.at[i] - reached.at[i] * passes + from.at[i] * passes;
    }
    return value;
}

/* Without what a step that is under way has added for a while. */
static s2d_channels without_offset(const step_walk *at, const s2d_tween *tween, s2d_channels value) {
    if (s2d_is_round_trip(at->task)) {
        return at->task->by ? without_passes(at->property, value, s2d_tween_from(tween), s2d_tween_written(tween), 1)
                            : value;
    }
    value.at[1] -= at->task->type == S2D_ACTION_JUMP ? tween->arc : 0;
    return value;
}

static s2d_channels without_step(const step_walk *at, s2d_channels value, unsigned kept) {
    const s2d_tween *tween = tween_of(at);
    s2d_channels rest = tween ? without_offset(at, tween, value) : value;
    if (at->task->by && passes_made(at) > 0) {
        const s2d_task_options *options = s2d_options_of(at->run, at->task);
        rest = without_passes(at->property, rest, options->from, options->reached, (float)passes_made(at));
    }
    return without_to_step(at, choose(kept, value, rest));
}

/* The channels of a property's present value that no step has written. */
static unsigned set_by_game(s2d_node node, s2d_action_type property, s2d_channels current) {
    unsigned channels = (1U << S2D_CHANNELS) - 1;
    for (step_walk at = walk_steps(node, property); next_step(&at);) {
        if (tween_of(&at)) {
            channels &= changed_channels(property, current, s2d_tween_written(tween_of(&at)));
        } else if (passes_made(&at) > 0) {
            channels &= changed_channels(
                property, current, at.task->by ? s2d_options_of(at.run, at.task)->reached : s2d_value_of(at.task));
        }
    }
    return channels;
}

/* Round trips that move a node for ever are a patrol, and not an effect. */
static bool is_patrol(const step_walk *at) {
    uint32_t index = s2d_index_of_task(at->run, at->task);
    while (index && !s2d_is_endless(at->run, index)) {
        index = at->run->subtasks[index - 1].parent;
    }
    return at->task->type != S2D_ACTION_JUMP && at->property == S2D_ACTION_MOVE && s2d_is_endless(at->run, index);
}

static bool is_size_away(s2d_node node, const s2d_run *ignored) {
    for (step_walk at = walk_steps(node, S2D_ACTION_RESIZE); next_step(&at);) {
        if (at.run != ignored && (tween_of(&at) || passes_made(&at) > 0)) {
            return true;
        }
    }
    return false;
}

static void give_back_size(s2d_node sprite) {
    S2D_MARK(&sprite.scene->nodes, size_borrowed, sprite.index, false);
    sprite.scene->nodes.traits[sprite.index].flags &= (uint16_t)~S2D_SIZE_SET;
    s2d_fit_frame(sprite.scene, sprite.index);
    s2d_shape_changed(sprite.scene, sprite.index);
}

void s2d_begin_resize(s2d_node node, const s2d_task *task) {
    s2d_nodes *nodes = &node.scene->nodes;
    if (S2D_IS(nodes, sprites, node.index) &&
        (!s2d_is_round_trip(task) || !s2d_has_flag(nodes, node.index, S2D_SIZE_SET))) {
        S2D_MARK(nodes, size_borrowed, node.index, s2d_is_round_trip(task));
    }
}

void s2d_end_resize(s2d_node node) {
    if (S2D_IS(&node.scene->nodes, size_borrowed, node.index) && !is_size_away(node, NULL)) {
        give_back_size(node);
    }
}

/* Writes to `to`, which is the node or a copy. False if nothing was borrowed. */
static bool restore(s2d_node node, const s2d_run *run, s2d_action_type property, bool halts_patrols, s2d_node to) {
    const s2d_channels current = s2d_read_property(node, property);
    const unsigned kept = set_by_game(node, property, current);
    s2d_channels value = current;
    for (int round = 0; round < 2; round++) {
        for (step_walk at = walk_steps(node, property); next_step(&at);) {
            if ((!run || at.run == run) && !(halts_patrols && is_patrol(&at))) {
                value = round ? without_step(&at, value, kept) : without_last_writer(&at, value);
            }
        }
    }
    const bool borrowed = !s2d_channels_equal(value, current);
    if (borrowed) {
        s2d_write_property(to, property, value);
    }
    if (property == S2D_ACTION_RESIZE && S2D_IS(&node.scene->nodes, size_borrowed, node.index) &&
        !(run && is_size_away(node, run))) {
        give_back_size(to);
    }
    return borrowed;
}

/* A bit for each property that one run, or any, may have borrowed. */
static unsigned borrowed_properties(s2d_node node, s2d_run *only, bool with_arcs) {
    unsigned properties = 0;
    for (s2d_run *run = only ? only : s2d_first_run(node); run; run = only ? NULL : s2d_next_run(node.scene, run)) {
        for (s2d_task *task = s2d_step_before(run, NULL); task; task = s2d_step_before(run, task)) {
            const bool borrows = s2d_is_round_trip(task) || (with_arcs && task->type == S2D_ACTION_JUMP);
            properties |= borrows && s2d_changes_value_of_node(task->type) ? 1U << s2d_property_of(task->type) : 0;
        }
    }
    return properties;
}

static void restore_variables(s2d_node node, s2d_run *run) {
    for (step_walk at = {node.scene, S2D_ACTION_TWEEN, run, NULL}; next_step(&at) && at.run == run;) {
        const s2d_tween *tween = tween_of(&at);
        const bool away = tween ? s2d_is_round_trip(at.task) : passes_made(&at) > 0;
        if (away && *at.task->variable == (tween ? tween->written.x : at.task->value.x)) {
            *at.task->variable = at.task->reversible ? s2d_options_of(run, at.task)->origin.at[0] : tween->from.x;
        }
    }
}

static void restore_named(s2d_node node, s2d_run *run) {
    step_walk at = {node.scene, S2D_ACTION_TWEEN_WITH, run ? run : s2d_first_run(node), NULL};
    while (next_step(&at) && (!run || at.run == run)) {
        if (at.task->named && (at.task->tweening ? s2d_is_round_trip(at.task) : passes_made(&at) > 0)) {
            s2d_named_tween *tween = s2d_named_tween_of(at.run, at.task);
            tween->driver->give_back(tween);
        }
    }
}

void s2d_give_back(s2d_node node, s2d_run *run, bool stopping) {
    if (node.scene->motion && node.scene->motion->any_named) {
        restore_named(node, run);
    }
    /* A game may stop an action because its variable is gone. One that is run again still has it. */
    if (!stopping) {
        restore_variables(node, run);
    }
    S2D_FOR_EACH_LANE (property, 0, borrowed_properties(node, run, stopping)) {
        if (!restore(node, run, (s2d_action_type)property, stopping, node)) {
            continue;
        }
        /* The steps that go on must not take this for the game's doing. */
        for (step_walk at = walk_steps(node, (s2d_action_type)property); next_step(&at);) {
            if (at.task->tweening && at.task->by) {
                s2d_rebase_task(node.scene, at.run, at.task);
            }
        }
    }
}

void s2d_restore_clone(s2d_node original, s2d_node copy) {
    s2d_write_property(copy, S2D_ACTION_BLINK, (s2d_channels){{0}});
    S2D_FOR_EACH_LANE (property, 0, borrowed_properties(original, NULL, true)) {
        restore(original, NULL, (s2d_action_type)property, true, copy);
    }
}

void s2d_rest_at_position(s2d_node node) {
    for (step_walk at = walk_steps(node, S2D_ACTION_MOVE); next_step(&at);) {
        s2d_tween *tween = tween_of(&at);
        if (tween && at.task->by) {
            s2d_set_tween_written(tween, without_offset(&at, tween, s2d_tween_written(tween)));
            s2d_rebase_task(node.scene, at.run, at.task);
            if (tween->type == S2D_ACTION_JUMP) {
                tween->arc = 0;
            }
        }
    }
}

s2d_channels s2d_value_at_rest(s2d_scene *scene, const s2d_run *run, const s2d_task *task, s2d_channels current) {
    for (int round = 0; round < 2; round++) {
        for (step_walk at = walk_steps(s2d_handle(scene, run->timer.slot), task->type); next_step(&at);) {
            if (at.run != run) {
                current = round ? without_to_step(&at, current) : without_last_writer(&at, current);
            }
        }
    }
    return current;
}

s2d_channels s2d_with_changes(s2d_node node, const s2d_task *task, s2d_channels current, s2d_channels expected,
                              s2d_channels origin) {
    const unsigned changed = changed_channels(task->type, current, expected);
    /* What a "by" step adds cannot be told from what the game sets. */
    for (step_walk at = walk_steps(node, task->type); changed && next_step(&at);) {
        if (at.task->by) {
            return origin;
        }
    }
    return choose(changed, current, origin);
}
