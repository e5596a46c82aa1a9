#include "motion/speculation.h"

#include "motion/reach.h"
#include "motion/turns.h"

#include <string.h>

enum { MOST_TWEENS = 4, LARGEST_RECORD = 2048 };

/* What the turn does to a property, as long as it finds it as expected. */
typedef struct property_change {
    s2d_vec2 before[2]; /* the path of the tween that ends, or else the value */
    s2d_vec2 after;
    uint32_t ending; /* that tween, plus 1 */
    s2d_action_type type;
} property_change;

typedef struct tween_state {
    s2d_tween tween;
    uint32_t index;
    bool moving;
} tween_state;

/* Meanwhile, the run's tweens are not among the owners. */
typedef struct s2d_speculation {
    double due; /* after the turn */
    uint32_t slot;
    uint8_t tween_count, change_count;
    bool taken;
    property_change changes[MOST_TWEENS];
    tween_state tweens[MOST_TWEENS];
    double next;
    size_t size;
    char record[]; /* from the root task on */
} speculation;

static const s2d_action_type fast_types[MOST_TWEENS] = {S2D_ACTION_MOVE, S2D_ACTION_ROTATE, S2D_ACTION_SCALE,
                                                        S2D_ACTION_FADE};

static char *record_of(s2d_run *run) {
    return (char *)run + offsetof(s2d_run, root);
}

/* 0 unless all its steps are fast or wait, and take time. */
static size_t measure_record(s2d_run *run) {
    size_t end = 0;
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (!(step->fast || step->type == S2D_ACTION_WAIT) || step->seconds < S2D_TIME_TOLERANCE) {
            return 0;
        }
        const size_t own = s2d_as_subtask(step)->options + (step->has_options ? sizeof(s2d_task_options) : 0);
        end = own > end ? own : end;
    }
    return end - offsetof(s2d_run, root);
}

static void for_each_owner(s2d_tweens *tweens, s2d_run *run, void (*visit)(s2d_tweens *tweens, uint32_t index)) {
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (task->tweening && !task->by) {
            visit(tweens, task->tween - 1);
        }
    }
}

static tween_state state_of(const s2d_tweens *tweens, uint32_t index) {
    return (tween_state){tweens->all.items[index], index, s2d_set_has(&tweens->fast, index)};
}

static void restore(s2d_tweens *tweens, const tween_state *state) {
    tweens->all.items[state->index] = state->tween;
    (state->moving ? s2d_set_add : s2d_set_remove)(&tweens->fast, state->index);
}

static size_t list_tweens(const s2d_tweens *tweens, s2d_run *run, tween_state states[MOST_TWEENS]) {
    size_t count = 0;
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (task->tweening || task->turning) {
            states[count++] = state_of(tweens, task->tween - 1);
        }
    }
    for (uint32_t link = run->root.tween; link; link = tweens->all.items[link - 1].next_spare) {
        states[count++] = state_of(tweens, link - 1);
    }
    return count;
}

static bool goes_on(const tween_state *before, const tween_state *after) {
    return before->moving && after->moving && before->tween.task == after->tween.task &&
           before->tween.start == after->tween.start && before->tween.speed == after->tween.speed;
}

/* Notes what firing has done to the tweens and the properties, and undoes it. */
static void take_back(s2d_scene *scene, speculation *own, const tween_state *before, size_t count,
                      const s2d_vec2 values[MOST_TWEENS]) {
    s2d_tweens *tweens = &scene->motion->tweens;
    const s2d_tween *ending[S2D_ACTION_FLASH] = {NULL};
    uint32_t indices[S2D_ACTION_FLASH] = {0};
    unsigned touched = 0;
    for (size_t i = 0; i < count; i++) {
        const tween_state after = state_of(tweens, before[i].index);
        if (goes_on(&before[i], &after)) {
            continue;
        }
        own->tweens[own->tween_count++] = after;
        restore(tweens, &before[i]);
        touched |= after.moving ? 1U << after.tween.type : 0;
        if (before[i].moving) {
            touched |= 1U << before[i].tween.type;
            ending[before[i].tween.type] = &before[i].tween;
            indices[before[i].tween.type] = before[i].index + 1;
        }
    }
    for (size_t i = 0; i < MOST_TWEENS; i++) {
        const s2d_action_type type = fast_types[i];
        if (touched & 1U << type) {
            const s2d_tween *tween = ending[type];
            own->changes[own->change_count++] =
                (property_change){{tween ? tween->from : values[i], tween ? tween->change : values[i]},
                                  s2d_read_fast(&scene->nodes, own->slot, type),
                                  indices[type],
                                  type};
            s2d_write_fast(scene, own->slot, type, values[i]);
        }
    }
}

static speculation *allocate(s2d_scene *scene, const s2d_run *run, size_t size) {
    s2d_speculations *all = &scene->motion->speculations;
    const s2d_error earlier = s2d_error_save();
    const bool has_room = S2D_RESERVE(scene->allocator, all, (size_t)run->timer.entry + 1);
    speculation *own = has_room ? s2d_reallocate(scene->allocator, NULL, 1, sizeof *own + size) : NULL;
    s2d_error_restore(&earlier);
    while (own && all->count <= run->timer.entry) {
        all->items[all->count++] = NULL;
    }

    return own;
}

/* Leaves the run an ordinary one, and returns what it had. */
static speculation *catch_up(s2d_scene *scene, s2d_run *run) {
    speculation *own = scene->motion->speculations.items[run->timer.entry];
    if (own->taken) {
        memcpy(record_of(run), own->record, own->size);
        run->timer.next = own->next;
    }
    for_each_owner(&scene->motion->tweens, run, s2d_add_owner);
    run->timer.prepared = run->timer.speculated = false;
    scene->motion->speculations.items[run->timer.entry] = NULL;
    return own;
}

void s2d_speculate(s2d_scene *scene, s2d_run *run) {
    s2d_timer *timer = &run->timer;
    speculation *own = timer->speculated ? catch_up(scene, run) : NULL;
    s2d_tweens *tweens = &scene->motion->tweens;
    const bool suits = s2d_is_group(run->root.type) && run->root.group.count > 0 &&
                       run->root.most_tweens <= MOST_TWEENS && s2d_is_free_to_turn(scene, timer) &&
                       s2d_end_of_run(run) > timer->next && !(timer->properties & 1U << S2D_ACTION_RESIZE) &&
                       s2d_is_predictable(run, false) && s2d_tweens_are_undisturbed(scene, run, false);
    const size_t size = suits ? measure_record(run) : 0;
    const bool fits = size > 0 && size <= LARGEST_RECORD;
    own = fits && !own ? allocate(scene, run, size) : own;
    if (!fits || !own) {
        s2d_free(scene->allocator, own);
        return;
    }
    *own = (speculation){.slot = timer->slot, .size = size};
    scene->motion->speculations.items[timer->entry] = own;
    char record[LARGEST_RECORD];
    tween_state before[MOST_TWEENS];
    s2d_vec2 values[MOST_TWEENS];
    const size_t count = list_tweens(tweens, run, before);
    const double next = timer->next, due = s2d_scene_time(timer, next);
    memcpy(record, record_of(run), size);
    for (size_t i = 0; i < MOST_TWEENS; i++) {
        values[i] = s2d_read_fast(&scene->nodes, timer->slot, fast_types[i]);
    }
    while (s2d_scene_time(timer, timer->next) <= due) {
        s2d_run_timer.fire(scene, timer);
    }
    own->next = timer->next;
    own->due = s2d_scene_time(timer, timer->next);
    for_each_owner(tweens, run, s2d_remove_owner);
    take_back(scene, own, before, count, values);
    memcpy(own->record, record_of(run), size);
    memcpy(record_of(run), record, size);
    timer->next = next;
    timer->prepared = timer->speculated = true;
}

static bool is_as_expected(const s2d_scene *scene, uint32_t slot, const property_change *change) {
    const s2d_vec2 value = s2d_read_fast(&scene->nodes, slot, change->type);
    if (!change->ending) {
        return s2d_pair_bits(&value) == s2d_pair_bits(&change->before[0]);
    }
    const s2d_tween *tween = &scene->motion->tweens.all.items[change->ending - 1];
    return s2d_pair_bits(&value) == s2d_pair_bits(&tween->written) &&
           s2d_pair_bits(&tween->from) == s2d_pair_bits(&change->before[0]) &&
           s2d_pair_bits(&tween->change) == s2d_pair_bits(&change->before[1]);
}

static speculation *speculation_at(const s2d_motion *motion, size_t place) {
    const size_t entry = place < motion->actions.count ? motion->actions.heap.items[place].entry : SIZE_MAX;
    return entry < motion->speculations.count ? motion->speculations.items[entry] : NULL;
}

bool s2d_take_speculated_turn(s2d_scene *scene, size_t place) {
    enum { AHEAD = 16 };
    s2d_motion *motion = scene->motion;
    speculation *own = speculation_at(motion, place);
    const speculation *ahead = speculation_at(motion, place + AHEAD);
    if (ahead) {
        s2d_prefetch(ahead, offsetof(speculation, tweens) + 2 * sizeof(tween_state));
    }
    if (!own || own->taken || own->due <= motion->actions.horizon) {
        return false;
    }
    for (size_t i = 0; i < own->change_count; i++) {
        if (!is_as_expected(scene, own->slot, &own->changes[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < own->change_count; i++) {
        s2d_write_fast(scene, own->slot, own->changes[i].type, own->changes[i].after);
    }
    for (size_t i = 0; i < own->tween_count; i++) {
        restore(&motion->tweens, &own->tweens[i]);
    }
    motion->actions.heap.items[place].due = own->due;
    own->taken = true;
    return true;
}

void s2d_end_speculation(s2d_scene *scene, s2d_run *run) {
    s2d_free(scene->allocator, catch_up(scene, run));
}
