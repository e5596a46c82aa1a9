/* A tween's storage, its values, and its life. The pass over all of them is in tween_pass.c. */
#include "motion/tweens.h"

#include "motion/borrowing.h"
#include "motion/easing.h"
#include "motion/motion.h"
#include "motion/reach.h"
#include "motion/takeover.h"

/* A tween, with all that it belongs to. Starting an action may move `tween`. */
typedef struct tween_ref {
    s2d_scene *scene;
    s2d_run *run;
    s2d_task *task;
    s2d_tween *tween;
} tween_ref;

/* For a task that holds a tween. */
static inline tween_ref ref_of_task(s2d_scene *scene, s2d_run *run, s2d_task *task) {
    return (tween_ref){scene, run, task, &scene->motion->tweens.all.items[task->tween - 1]};
}

static inline tween_ref ref_at(s2d_scene *scene, uint32_t index) {
    const s2d_motion *motion = scene->motion;
    s2d_tween *tween = &motion->tweens.all.items[index];
    s2d_run *run = (s2d_run *)motion->actions.entries.items[motion->tweens.runs.items[index]].timer;
    s2d_settle_timer(scene, &run->timer);
    return (tween_ref){scene, run, s2d_task_at(run, tween->task), tween};
}

/* Owners. Two "to" tweens of one property would fight, and the winner would depend on the frame rate, so only the later
 * one goes on. They are found by hashing, as a node may have any number of actions, and a variable any node. */

enum { OWNERS_IN_A_BUCKET = 4 }; /* at most, on average. More buckets would not fit a tween's memory budget */

/* Neighbouring nodes share a bucket, since their tweens tend to be neighbours in memory too. */
static uint32_t *bucket_of(const s2d_tweens *tweens, const s2d_tween *tween) {
    const uint32_t golden_ratio = 0x9E3779B9U; /* spreads evenly spaced keys evenly */
    const uint32_t key = tween->slot / OWNERS_IN_A_BUCKET + ((uint32_t)s2d_property_of(tween->type) << 24);
    return &tweens->owners[(uint64_t)(key * golden_ratio) * tweens->buckets >> 32];
}

void s2d_add_owner(s2d_tweens *tweens, uint32_t index) {
    uint32_t *bucket = bucket_of(tweens, &tweens->all.items[index]);
    tweens->all.items[index].next_owner = *bucket;
    *bucket = index + 1;
}

void s2d_remove_owner(s2d_tweens *tweens, uint32_t index) {
    uint32_t *link = bucket_of(tweens, &tweens->all.items[index]);
    while (*link != index + 1) {
        link = &tweens->all.items[*link - 1].next_owner;
    }
    *link = tweens->all.items[index].next_owner;
}

/* The tween that has the property which `wanted` is for, plus 1, or 0. */
static uint32_t find_owner(s2d_scene *scene, s2d_run *run, s2d_task *task, const s2d_tween *wanted) {
    const s2d_tweens *tweens = &scene->motion->tweens;
    uint32_t link = *bucket_of(tweens, wanted);
    for (; link; link = tweens->all.items[link - 1].next_owner) {
        const s2d_tween *owner = &tweens->all.items[link - 1];
        if (owner->slot == wanted->slot && s2d_property_of(owner->type) == s2d_property_of(task->type)) {
            const tween_ref found = ref_at(scene, link - 1);
            if (s2d_have_same_target(run, task, found.run, found.task)) {
                break;
            }
        }
    }
    return link;
}

static bool reserve_owners(const s2d_allocator *allocator, s2d_tweens *tweens, size_t count) {
    if (count <= tweens->buckets * OWNERS_IN_A_BUCKET) {
        return true;
    }
    const size_t buckets = count * 2 / OWNERS_IN_A_BUCKET + S2D_LANES;
    uint32_t *owners = s2d_allocate(allocator, buckets, sizeof *owners);
    if (!owners) {
        return false;
    }
    uint32_t *old_owners = tweens->owners;
    const size_t old_buckets = tweens->buckets;
    tweens->owners = owners;
    tweens->buckets = buckets;
    for (size_t i = 0; i < old_buckets; i++) {
        for (uint32_t link = old_owners[i]; link;) {
            const uint32_t index = link - 1;
            link = tweens->all.items[index].next_owner;
            s2d_add_owner(tweens, index);
        }
    }
    s2d_free(allocator, old_owners);
    return true;
}

/* Storage. */

bool s2d_reserve_tweens(const s2d_allocator *allocator, s2d_tweens *tweens, s2d_run *run) {
    s2d_slot_set *const sets[] = {&tweens->fast, &tweens->general, &tweens->fresh, &tweens->prepared, &tweens->unused};
    const size_t count = tweens->reserved + s2d_most_tweens(&run->root);
    if (!S2D_RESERVE_TIGHTLY(allocator, &tweens->all, count) || !S2D_RESERVE_TIGHTLY(allocator, &tweens->runs, count) ||
        !s2d_sets_reserve(allocator, sets, S2D_COUNT_OF(sets), (uint32_t)(tweens->all.capacity / S2D_LANES + 1)) ||
        !reserve_owners(allocator, tweens, count)) {
        return false;
    }
    for (uint32_t *link = &run->root.tween; tweens->reserved < count; tweens->reserved++) {
        uint32_t index = 0;
        if (!s2d_set_pop(&tweens->unused, &index)) {
            index = (uint32_t)tweens->all.count++;
        }
        tweens->runs.items[index] = run->timer.entry;
        s2d_set_add(&tweens->fresh, index);
        *link = index + 1;
        link = &tweens->all.items[index].next_spare;
        *link = 0;
    }
    return true;
}

void s2d_tweens_free(const s2d_allocator *allocator, s2d_tweens *tweens) {
    S2D_FREE_ARRAY(allocator, &tweens->all);
    S2D_FREE_ARRAY(allocator, &tweens->runs);
    s2d_set_free(allocator, &tweens->fast);
    s2d_set_free(allocator, &tweens->general);
    s2d_set_free(allocator, &tweens->fresh);
    s2d_set_free(allocator, &tweens->prepared);
    s2d_set_free(allocator, &tweens->unused);
    s2d_free(allocator, tweens->owners);
}

static void take_tween(const s2d_tweens *tweens, s2d_run *run, s2d_task *task) {
    if (task != &run->root) {
        task->tween = run->root.tween;
        run->root.tween = tweens->all.items[task->tween - 1].next_spare;
    }
}

static void return_tween(s2d_tweens *tweens, s2d_run *run, const s2d_task *task) {
    tweens->all.items[task->tween - 1].next_spare = task != &run->root ? run->root.tween : 0;
    run->root.tween = task->tween;
}

/* The set that its tween is in while it is not paused. */
static inline s2d_slot_set *moving_set(const tween_ref *ref) {
    s2d_tweens *tweens = &ref->scene->motion->tweens;
    return ref->task->fast ? &tweens->fast : &tweens->general;
}

/* Values. These hide how a task and a tween pack their channels. */

static inline s2d_vec2 first_two(s2d_channels value) {
    return (s2d_vec2){value.at[0], value.at[1]};
}

/* For a value that was read from a node's colour. */
static inline s2d_color to_color(s2d_channels value) {
    return (s2d_color){(uint8_t)value.at[0], (uint8_t)value.at[1], (uint8_t)value.at[2], (uint8_t)value.at[3]};
}

void s2d_set_tween_written(s2d_tween *tween, s2d_channels value) {
    if (tween->type == S2D_ACTION_TINT) {
        tween->tint.written = to_color(value);
    } else {
        tween->written = first_two(value);
    }
}

static void set_path(s2d_tween *tween, const s2d_task *task, s2d_channels from) {
    if (task->type == S2D_ACTION_TINT) {
        tween->tint.from = from;
        return;
    }
    tween->from = first_two(from);
    tween->change = task->type == S2D_ACTION_JUMP ? (s2d_vec2){0, 0} : s2d_change_of(task, tween->from);
}

static inline s2d_channels along_line(const tween_ref *ref, float progress) {
    const s2d_tween *tween = ref->tween;
    if (tween->type != S2D_ACTION_TINT) {
        const s2d_vec2 change = tween->type == S2D_ACTION_JUMP ? s2d_change_of(ref->task, tween->from) : tween->change;
        return s2d_channels_of_pair(s2d_along(tween->from, change, progress));
    }
    const s2d_channels value = s2d_value_of(ref->task);
    s2d_channels point = tween->tint.from;
    for (int i = 0; i < S2D_CHANNELS; i++) {
        point.at[i] += (ref->task->by ? value.at[i] : value.at[i] - point.at[i]) * progress;
    }
    return point;
}

static inline s2d_channels read_target(const tween_ref *ref) {
    if (ref->task->fast) {
        return s2d_channels_of_pair(s2d_read_fast(&ref->scene->nodes, ref->run->timer.slot, ref->task->type));
    }
    switch (ref->task->type) {
    case S2D_ACTION_TWEEN:
        return (s2d_channels){{*ref->task->variable}};
    case S2D_ACTION_TWEEN_WITH:
        return (s2d_channels){{ref->task->first_value}};
    default:
        return s2d_read_property(s2d_handle(ref->scene, ref->run->timer.slot), ref->task->type);
    }
}

static void write_target(const tween_ref *ref, s2d_channels value) {
    if (ref->task->fast && s2d_finite2(value.at[0], value.at[1])) {
        ref->tween->written = s2d_write_fast(ref->scene, ref->run->timer.slot, ref->task->type, first_two(value));
        return;
    }
    const s2d_node node = s2d_handle(ref->scene, ref->run->timer.slot);
    if (ref->task->type == S2D_ACTION_TWEEN_WITH) {
        const s2d_task_options *options = s2d_options_of(ref->run, ref->task);
        if (s2d_finite2(value.at[0], value.at[1])) {
            options->setter(options->user, node, value.at[0]);
        }
        return; /* the setter may have ended the run, or moved the tweens */
    }
    if (ref->task->type != S2D_ACTION_TWEEN) {
        s2d_write_property(node, ref->task->type, value);
    } else if (s2d_finite2(value.at[0], value.at[1])) {
        *ref->task->variable = value.at[0];
    }
    s2d_set_tween_written(ref->tween, read_target(ref));
}

static bool is_as_written(const tween_ref *ref) {
    if (s2d_is_claimable(ref->run, ref->task)) {
        const s2d_named_tween *named = s2d_named_tween_of(ref->run, ref->task);
        return named->driver->is_as_written(named);
    }
    return s2d_channels_equal(read_target(ref), s2d_tween_written(ref->tween));
}

static void rebase_channel(float *from, float *change, float written, float current, bool multiplies) {
    if (multiplies && written != 0) {
        *from *= current / written;
        *change *= current / written;
    } else {
        *from = *from == written ? current : *from + (current - written); /* exact on an axis that it leaves alone */
    }
}

void s2d_rebase_tween(s2d_tween *tween, s2d_vec2 current) {
    const bool multiplies = tween->type == S2D_ACTION_SCALE;
    rebase_channel(&tween->from.x, &tween->change.x, tween->written.x, current.x, multiplies);
    rebase_channel(&tween->from.y, &tween->change.y, tween->written.y, current.y, multiplies);
}

static void rebase(const tween_ref *ref) {
    const s2d_channels current = read_target(ref);
    if (ref->task->type != S2D_ACTION_TINT) {
        s2d_rebase_tween(ref->tween, first_two(current));
        return;
    }
    const s2d_channels written = s2d_tween_written(ref->tween);
    for (int i = 0; i < S2D_CHANNELS; i++) {
        ref->tween->tint.from.at[i] += current.at[i] - written.at[i];
    }
}

void s2d_rebase_task(s2d_scene *scene, s2d_run *run, s2d_task *task) {
    const tween_ref ref = ref_of_task(scene, run, task);
    rebase(&ref);
    s2d_set_tween_written(ref.tween, read_target(&ref));
}

S2D_COLD void s2d_move_origin(s2d_scene *scene, const s2d_tween *tween) {
    const tween_ref ref = ref_at(scene, (uint32_t)(tween - scene->motion->tweens.all.items));
    const s2d_node node = s2d_handle(scene, ref.run->timer.slot);
    const s2d_channels written = s2d_tween_written(tween);
    if (ref.task->reversible) {
        s2d_task_options *options = s2d_options_of(ref.run, ref.task);
        options->origin = s2d_with_changes(node, ref.task, read_target(&ref), written, options->origin);
    }
    set_path(ref.tween, ref.task, s2d_with_changes(node, ref.task, read_target(&ref), written, s2d_tween_from(tween)));
}

/* Before it writes: takes in what others have done to the property. */
static void follow_others(const tween_ref *ref) {
    if (ref->tween->by) {
        rebase(ref);
    } else if (ref->tween->returns && !is_as_written(ref)) {
        s2d_move_origin(ref->scene, ref->tween);
    }
}

static float progress_at(const tween_ref *ref, float t) {
    s2d_task *task = ref->task;
    const s2d_task_options *options = task->has_options ? s2d_options_of(ref->run, task) : NULL;
    if (!options || !options->curve) {
        return s2d_ease_one(task->ease, task->has_parameter ? *s2d_ease_parameter_of(ref->run, task) : 0, t);
    }
    ref->scene->locked++;
    ref->scene->motion->in_curve = true;
    const float progress = options->curve(options->curve_user, t);
    ref->scene->motion->in_curve = false;
    ref->scene->locked--;
    return progress;
}

/* How far through one of `count` jumps or blinks it is. */
static float phase_of(float progress, int count) {
    const float cycles = progress * (float)count;
    return cycles - floorf(cycles);
}

static s2d_vec2 along_bezier(const s2d_tween *tween, const s2d_vec2 controls[2], float t) {
    const s2d_vec2 origin = tween->by ? (s2d_vec2){0, 0} : tween->from;
    const float weights[] = {3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t};
    s2d_vec2 point = s2d_along(tween->from, tween->change, t * t * t);
    for (int i = 0; i < 2; i++) {
        point = s2d_along(point, (s2d_vec2){controls[i].x - origin.x, controls[i].y - origin.y}, weights[i]);
    }
    return point;
}

static s2d_channels along_path(const tween_ref *ref, float progress) {
    s2d_tween *tween = ref->tween;
    s2d_task *task = ref->task;
    switch (task->type) {
    case S2D_ACTION_JUMP: {
        const s2d_channels straight = along_line(ref, progress);
        const float phase = phase_of(progress, task->count);
        tween->arc = task->height * 4 * phase * (1 - phase);
        return (s2d_channels){{straight.at[0], straight.at[1] + tween->arc}};
    }
    case S2D_ACTION_BEZIER:
        return s2d_channels_of_pair(along_bezier(tween, s2d_options_of(ref->run, task)->controls, progress));
    case S2D_ACTION_BLINK: {
        const float rounding = 1e-6F; /* so that an update that ends on a change shows it */
        const bool blinked = progress < 1 && phase_of(progress + rounding, task->count) < 0.5F;
        return (s2d_channels){{blinked ? 1.0F : 0.0F}};
    }
    default:
        return along_line(ref, progress);
    }
}

void s2d_sample_tween(s2d_scene *scene, uint32_t index, double now) {
    const tween_ref ref = ref_at(scene, index);
    const float progress = progress_at(&ref, s2d_tween_time(ref.tween, now));
    follow_others(&ref);
    write_target(&ref, along_path(&ref, progress));
}

static void write_last_value(const tween_ref *ref) {
    const s2d_task *task = ref->task;
    follow_others(ref);
    if (task->type == S2D_ACTION_BLINK) {
        write_target(ref, (s2d_channels){{0}});
    } else if (task->backward) {
        write_target(ref, s2d_tween_from(ref->tween));
    } else {
        write_target(ref, task->by ? along_line(ref, 1) : s2d_value_of(task));
    }
}

/* Life. */

static void follow_clock(const tween_ref *ref) {
    s2d_task *task = ref->task;
    const s2d_timer *timer = &ref->run->timer;
    if (timer->rate == 0 || task->seconds == 0) {
        s2d_set_remove(moving_set(ref), task->tween - 1);
        return;
    }
    s2d_time_tween(ref->tween, timer, task, s2d_task_due(ref->run, task));
    s2d_set_add(moving_set(ref), task->tween - 1);
}

static void catch_up(const tween_ref *ref) {
    const s2d_motion *motion = ref->scene->motion;
    const s2d_task *task = ref->task;
    if (motion->firing && !motion->firing->is_animation &&
        (task->type != S2D_ACTION_TWEEN_WITH || s2d_is_claimable(ref->run, ref->task)) &&
        s2d_set_has(moving_set(ref), task->tween - 1) && (task->by || is_as_written(ref))) {
        s2d_sample_tween(ref->scene, task->tween - 1, motion->actions.reached);
    }
}

/* Keeps what a backward pass will need of it. */
static void end_tween(const tween_ref *ref) {
    s2d_tweens *tweens = &ref->scene->motion->tweens;
    s2d_task *task = ref->task;
    s2d_set_remove(moving_set(ref), task->tween - 1);
    task->tweening = false;
    task->turning = task->back_and_forth && !task->backward && !task->reversible;
    if (!task->by) {
        s2d_remove_owner(tweens, task->tween - 1);
    } else if (!task->turning && s2d_changes_value_of_node(task->type)) {
        /* A round trip must not take this step's last change for the game's. */
        const uint32_t owner = find_owner(ref->scene, ref->run, task, ref->tween);
        if (owner && tweens->all.items[owner - 1].returns) {
            s2d_set_tween_written(&tweens->all.items[owner - 1], read_target(ref));
        }
    }
    if (task->reversible && !task->backward) {
        s2d_task_options *options = s2d_options_of(ref->run, task);
        options->from = s2d_tween_from(ref->tween);
        if (task->by) {
            options->reached = s2d_tween_written(ref->tween);
        }
    }
    if (!task->turning) {
        return_tween(tweens, ref->run, task);
    }
}

/* Ends it early. A blink leaves its node as the game has set it. */
static void cancel(const tween_ref *ref) {
    if (ref->task->type == S2D_ACTION_BLINK) {
        write_last_value(ref);
    }
    end_tween(ref);
}

/* Where a pass's path starts. A backward pass takes the path of the forward one, and so comes there last. */
static s2d_channels start_of_path(const tween_ref *ref, s2d_channels current, bool takes_over) {
    s2d_task *task = ref->task;
    if (!task->reversible) {
        return ref->tween ? s2d_tween_from(ref->tween) : current;
    }
    s2d_task_options *options = s2d_options_of(ref->run, task);
    if (!task->backward) {
        if (options->forward_passes++ == 0 && !task->by) {
            options->origin = current;
        }
        return current;
    }
    /* The game may have set the property while the step waited for its way back. */
    if (s2d_returns(task) && !task->back_and_forth && !takes_over) {
        const s2d_node node = s2d_handle(ref->scene, ref->run->timer.slot);
        options->origin = s2d_with_changes(node, task, current, s2d_value_of(task), options->origin);
        options->from = s2d_with_changes(node, task, current, s2d_value_of(task), options->from);
    }
    return --options->forward_passes == 0 && !task->by ? options->origin : options->from;
}

/* What a tween is filed under among the owners. For a fast one it is the node's slot. */
static uint32_t key_of(s2d_run *run, s2d_task *task) {
    if (task->named) {
        const s2d_binding *binding = &s2d_named_tween_of(run, task)->binding;
        return binding->node.index + binding->steps[0] + (uint32_t)((uintptr_t)binding->top / sizeof(float));
    }
    if (task->type == S2D_ACTION_TWEEN_WITH) {
        return run->timer.slot + (uint32_t)((uintptr_t)s2d_options_of(run, task)->user / sizeof(float));
    }
    return task->type == S2D_ACTION_TWEEN ? (uint32_t)((uintptr_t)task->variable / sizeof(float)) : run->timer.slot;
}

/* Ends the tween that has the property, if there is one. Returns the property's value, which for a round trip leaves
 * out what those of other runs have done. */
static s2d_channels take_over(const tween_ref *ref, uint32_t owner) {
    s2d_scene *scene = ref->scene;
    const tween_ref earlier = owner ? ref_at(scene, owner - 1) : (tween_ref){0};
    if (owner) {
        catch_up(&earlier);
    }
    const s2d_channels rest = s2d_returns(ref->task) && s2d_shares_properties(scene, &ref->run->timer, false)
                                  ? s2d_value_at_rest(scene, ref->run, ref->task, read_target(ref))
                                  : read_target(ref);
    if (owner) {
        follow_others(&earlier);
        cancel(&earlier);
        if (earlier.run != ref->run) {
            s2d_end_run_if_idle(scene, earlier.run);
        }
    }
    return rest;
}

static S2D_INLINE s2d_tween fresh_tween(s2d_run *run, s2d_task *task, uint32_t key) {
    return (s2d_tween){.slot = key,
                       .type = task->type & 0x7FU,
                       .ease = task->ease,
                       .task = s2d_index_of_task(run, task) & 0x7FFFU,
                       .by = task->by,
                       .returns = s2d_returns(task)};
}

void s2d_begin_tween(s2d_scene *scene, s2d_run *run, s2d_task *task) {
    s2d_tweens *tweens = &scene->motion->tweens;
    const s2d_tween fresh = fresh_tween(run, task, key_of(run, task));
    const uint32_t owner = task->by ? 0 : find_owner(scene, run, task, &fresh);
    tween_ref ref = task->turning ? ref_of_task(scene, run, task) : (tween_ref){scene, run, task, NULL};
    const s2d_channels from = start_of_path(&ref, take_over(&ref, owner), owner != 0);
    const s2d_channels current = read_target(&ref);
    if (task->type == S2D_ACTION_RESIZE) {
        s2d_begin_resize(s2d_handle(scene, run->timer.slot), task);
    }
    if (task->named) {
        s2d_named_tween *named = s2d_named_tween_of(run, task);
        named->driver->begin(named, task->backward, s2d_options_of(run, task)->forward_passes);
    }
    if (!task->turning) {
        take_tween(tweens, run, task);
        ref = ref_of_task(scene, run, task);
        *ref.tween = fresh;
        /* On its way back, a "by" step counts what has changed since its forward pass as the work of others. */
        s2d_set_tween_written(ref.tween, task->backward && task->by ? s2d_options_of(run, task)->reached : current);
    }
    if (!task->by) {
        s2d_set_tween_written(ref.tween, current);
        s2d_add_owner(tweens, task->tween - 1);
    }
    task->turning = false;
    task->tweening = true;
    set_path(ref.tween, task, from);
    follow_clock(&ref);
}

void s2d_finish_tween(s2d_scene *scene, s2d_run *run, s2d_task *task) {
    if (!task->tweening) {
        return;
    }
    const tween_ref ref = ref_of_task(scene, run, task);
    if (task->type != S2D_ACTION_TWEEN_WITH) {
        write_last_value(&ref);
    }
    end_tween(&ref);
    if (task->type == S2D_ACTION_RESIZE && task->backward) {
        s2d_end_resize(s2d_handle(scene, run->timer.slot));
    }
}

s2d_tween *s2d_exchange_fast_tweens(s2d_scene *scene, s2d_run *run, s2d_task *task, s2d_task *next) {
    s2d_tweens *tweens = &scene->motion->tweens;
    if (task->tweening) {
        task->tweening = false;
        s2d_set_remove(&tweens->fast, task->tween - 1);
        if (!task->by) {
            s2d_remove_owner(tweens, task->tween - 1);
        }
        return_tween(tweens, run, task);
    }
    if (!next->fast) {
        return NULL;
    }
    take_tween(tweens, run, next);
    s2d_tween *tween = &tweens->all.items[next->tween - 1];
    *tween = fresh_tween(run, next, run->timer.slot);
    tween->written = s2d_read_fast(&scene->nodes, run->timer.slot, next->type);
    if (!next->by) {
        s2d_add_owner(tweens, next->tween - 1);
    }
    s2d_set_add(&tweens->fast, next->tween - 1);
    next->tweening = true;
    return tween;
}

void s2d_prefetch_tween(const s2d_scene *scene, const s2d_run *run, const s2d_task *task) {
    if (task->tweening) {
        const s2d_tweens *tweens = &scene->motion->tweens;
        s2d_prefetch(&tweens->all.items[task->tween - 1], sizeof(s2d_tween));
        S2D_PREFETCH(&scene->nodes.generations[run->timer.slot]);
        S2D_PREFETCH(&scene->nodes.positions[run->timer.slot]);
    }
}

static void for_each_tween(s2d_scene *scene, s2d_run *run, void (*visit)(const tween_ref *ref)) {
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (task->tweening) {
            const tween_ref ref = ref_of_task(scene, run, task);
            visit(&ref);
        }
    }
}

void s2d_catch_up_tweens(s2d_scene *scene, s2d_run *run) {
    for_each_tween(scene, run, catch_up);
}

static void retime(const tween_ref *ref) {
    catch_up(ref);
    follow_clock(ref);
}

void s2d_retime_tweens(s2d_scene *scene, s2d_run *run) {
    for_each_tween(scene, run, retime);
}

static void halt(const tween_ref *ref) {
    s2d_set_remove(moving_set(ref), ref->task->tween - 1);
}

void s2d_halt_tweens(s2d_scene *scene, s2d_run *run) {
    for_each_tween(scene, run, halt);
}

void s2d_sample_tweens(s2d_scene *scene, s2d_run *run, double now) {
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (task->tweening && task->seconds > 0) {
            s2d_sample_tween(scene, task->tween - 1, now);
        }
    }
}

bool s2d_tweens_are_undisturbed(s2d_scene *scene, s2d_run *run, bool but_moves_by) {
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        const tween_ref ref = task->tweening ? ref_of_task(scene, run, task) : (tween_ref){0};
        const bool excused = but_moves_by && task->by && s2d_property_of(task->type) == S2D_ACTION_MOVE;
        if (task->tweening && !excused && !is_as_written(&ref)) {
            return false;
        }
    }
    return true;
}

/* Another move may have the other axis. */
static bool has_its_numbers_as_written(const tween_ref *ref) {
    const unsigned numbers = s2d_numbers_of(ref->task);
    if (numbers != S2D_MOVES_X && numbers != S2D_MOVES_Y) {
        return is_as_written(ref);
    }
    const int axis = numbers == S2D_MOVES_Y;
    return read_target(ref).at[axis] == s2d_tween_written(ref->tween).at[axis];
}

static void catch_up_for_stop(const tween_ref *ref) {
    /* The game may be stopping it because it has put the node elsewhere, or because the variable is gone. */
    if (ref->task->type != S2D_ACTION_TWEEN && has_its_numbers_as_written(ref)) {
        catch_up(ref);
    }
}

void s2d_catch_up_for_stop(s2d_scene *scene, s2d_run *run) {
    for_each_tween(scene, run, catch_up_for_stop);
}

void s2d_close_tweens(s2d_scene *scene, s2d_run *run) {
    s2d_tweens *tweens = &scene->motion->tweens;
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (task->tweening) {
            const tween_ref ref = ref_of_task(scene, run, task);
            cancel(&ref);
        }
        if (task->turning) {
            task->turning = false;
            return_tween(tweens, run, task);
        }
    }
    for (uint32_t link = run->root.tween; link; link = tweens->all.items[link - 1].next_spare) {
        s2d_set_add(&tweens->unused, link - 1);
        tweens->reserved--;
    }
}
