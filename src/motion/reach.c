#include "motion/reach.h"

#include "motion/easing.h"
#include "motion/motion.h"

#include <float.h>
#include <limits.h>

/* NULL above the root. */
static s2d_task *group_of(s2d_run *run, s2d_task *task) {
    return task == &run->root ? NULL : s2d_task_at(run, s2d_as_subtask(task)->parent);
}

s2d_task *s2d_loop_over(s2d_run *run, s2d_task *task) {
    while (task && !s2d_is_endless(run, s2d_index_of_task(run, task))) {
        task = group_of(run, task);
    }
    return task;
}

unsigned s2d_numbers_of(const s2d_task *step) {
    if (s2d_property_of(step->type) != S2D_ACTION_MOVE) {
        return 1U << s2d_property_of(step->type);
    }
    const bool both = !step->by || step->type == S2D_ACTION_BEZIER;
    return (both || step->value.x != 0 ? S2D_MOVES_X : 0U) |
           (both || step->value.y != 0 || step->type == S2D_ACTION_JUMP ? S2D_MOVES_Y : 0U);
}

bool s2d_is_silent(s2d_run *run) {
    s2d_task *step = s2d_step_before(run, NULL);
    while (step && step->type != S2D_ACTION_CALL && step->type != S2D_ACTION_DESTROY) {
        step = s2d_step_before(run, step);
    }
    return !step;
}

double s2d_end_of_run(const s2d_run *run) {
    const double round = s2d_round_length(&run->root), hair = 1e-6;
    if (run->root.passes_left == S2D_FOREVER || isinf(round)) {
        return INFINITY;
    }
    return fmax(run->timer.next, (ceil(run->timer.next / round - hair) - 1 - hair + run->root.passes_left) * round);
}

/* How often a step adds its value in one round of its loop, and whether a round trip takes that off again. */
static float count_passes(s2d_run *run, s2d_task *task, bool *undone) {
    float passes = 1;
    *undone = false;
    for (const s2d_task *loop = s2d_loop_over(run, task); task; task = task == loop ? NULL : group_of(run, task)) {
        *undone |= task->back_and_forth;
        if (!*undone && task != loop) {
            passes *= (float)(task == &run->root ? task->passes_left : s2d_as_subtask(task)->times);
        }
    }
    return passes;
}

float s2d_swing_of(s2d_run *run, s2d_task *loop, s2d_action_type property) {
    float swing = 0;
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        bool undone = false;
        if (s2d_property_of(step->type) == property && s2d_loop_over(run, step) == loop) {
            swing += (fabsf(step->value.x) + fabsf(step->value.y)) * count_passes(run, step, &undone);
        }
    }
    return swing;
}

/* A loop in which "by" steps may add up, or at least gather rounding errors. */
typedef struct drift {
    s2d_task *loop;
    s2d_vec2 in_a_round;
    float roundings;
} drift;

/* What the steps do to the position, or to the logarithm of the scale, to which a factor adds. */
typedef struct range {
    s2d_box goals; /* with the values that it has had */
    s2d_vec2 swing;
    float overshoot; /* in lengths of a path */
    drift drifts[2]; /* each axis may have a loop of its own */
} range;

static s2d_vec2 on_range(s2d_action_type type, s2d_vec2 value) {
    return type != S2D_ACTION_SCALE
               ? value
               : (s2d_vec2){logf(s2d_max(fabsf(value.x), FLT_MIN)), logf(s2d_max(fabsf(value.y), FLT_MIN))};
}

static void add_goal(range *r, s2d_action_type type, float x, float y) {
    r->goals = s2d_box_with_point(r->goals, on_range(type, (s2d_vec2){x, y}));
}

static void add_swing(range *r, s2d_vec2 value, float passes) {
    r->swing = (s2d_vec2){r->swing.x + fabsf(value.x) * passes, r->swing.y + fabsf(value.y) * passes};
}

static float overshoot_of(s2d_run *run, s2d_task *step) {
    return s2d_most_overshoot(step->ease, step->has_parameter ? *s2d_ease_parameter_of(run, step) : 0);
}

static bool add_by_step(range *r, s2d_run *run, s2d_task *step) {
    bool undone = false;
    const float passes = count_passes(run, step, &undone);
    const s2d_vec2 value = on_range(step->type, step->value);
    s2d_task *loop = s2d_loop_over(run, step);
    add_swing(r, value, passes);
    /* A step's own round trip ends where it began, to the bit. */
    if (!loop || step->back_and_forth) {
        return true;
    }
    drift *own = &r->drifts[r->drifts[0].loop && r->drifts[0].loop != loop];
    own->in_a_round = undone ? own->in_a_round : s2d_along(own->in_a_round, value, passes);
    own->roundings += passes;
    own->loop = own->loop ? own->loop : loop;
    return own->loop == loop;
}

static bool add_step(range *r, const s2d_scene *scene, s2d_run *run, s2d_task *step) {
    const s2d_task_options *options = step->has_options ? s2d_options_of(run, step) : NULL;
    const float overshoot = overshoot_of(run, step);
    r->overshoot = s2d_max(r->overshoot, overshoot);
    if (step->tweening || step->turning) {
        const s2d_vec2 from = scene->motion->tweens.all.items[step->tween - 1].from;
        add_goal(r, step->type, from.x, from.y);
    }
    for (int i = 0; options && step->type == S2D_ACTION_BEZIER && i < 2; i++) {
        if (step->by) {
            add_swing(r, options->controls[i], 1);
        } else {
            add_goal(r, step->type, options->controls[i].x, options->controls[i].y);
        }
    }
    add_swing(r, (s2d_vec2){0, step->type == S2D_ACTION_JUMP ? step->height : 0}, 1);
    if (!step->by) {
        add_goal(r, step->type, step->value.x, step->value.y);
    }
    if (!step->by && options && options->forward_passes > 0) {
        add_goal(r, step->type, options->origin.at[0], options->origin.at[1]);
        add_goal(r, step->type, options->from.at[0], options->from.at[1]);
    }
    const bool bends = step->type == S2D_ACTION_BEZIER || step->type == S2D_ACTION_JUMP;
    return !(bends && overshoot > 0) && (!step->by || add_by_step(r, run, step));
}

/* A loop that drifts is bounded for as many rounds as take it about `most` further. */
static s2d_box with_drift(s2d_box box, const drift *own, const s2d_timer *timer, float most, double *until) {
    enum { MOST_ROUNDS = 4096 };
    const float farthest = s2d_max(s2d_max(-box.x0, box.x1), s2d_max(-box.y0, box.y1)) + most;
    const float error = farthest * FLT_EPSILON * own->roundings;
    const float step = s2d_max(fabsf(own->in_a_round.x), fabsf(own->in_a_round.y)) + error;
    /* So that a crowd does not wake together. */
    const float share = 1 - (float)(timer->slot * 0x9E3779B9U >> 24) / 512;
    const float rounds = s2d_min(most / step, MOST_ROUNDS) * share;
    *until = fmin(*until, timer->next + rounds * s2d_round_length(own->loop));
    const s2d_vec2 way = s2d_along((s2d_vec2){0, 0}, own->in_a_round, rounds + 1);
    return s2d_box_grown((s2d_box){box.x0 + s2d_min(way.x, 0), box.y0 + s2d_min(way.y, 0), box.x1 + s2d_max(way.x, 0),
                                   box.y1 + s2d_max(way.y, 0)},
                         error * (rounds + 1));
}

static s2d_box bound(const range *r, const s2d_timer *timer, float most, double *until) {
    s2d_box box = {r->goals.x0 - r->swing.x, r->goals.y0 - r->swing.y, r->goals.x1 + r->swing.x,
                   r->goals.y1 + r->swing.y};
    for (size_t i = 0; i < S2D_COUNT_OF(r->drifts) && r->drifts[i].loop; i++) {
        box = with_drift(box, &r->drifts[i], timer, most, until);
    }
    return box;
}

bool s2d_may_run_together(s2d_run *run, s2d_task *a, s2d_task *b) {
    while (a != b) {
        s2d_task **later = s2d_index_of_task(run, a) > s2d_index_of_task(run, b) ? &a : &b;
        *later = s2d_task_at(run, s2d_as_subtask(*later)->parent);
    }
    return a->type == S2D_ACTION_PARALLEL;
}

static bool repeats_too_fast(s2d_run *run, s2d_task *task) {
    const double shortest_round = 0.01;
    while (task && ((task == &run->root ? task->passes_left : s2d_as_subtask(task)->times) == 1 ||
                    s2d_round_length(task) >= shortest_round)) {
        task = group_of(run, task);
    }
    return task != NULL;
}

bool s2d_is_predictable(s2d_run *run, bool by_axis) {
    enum { MOST_STEPS = 32 };
    s2d_task *last[sizeof(unsigned) * CHAR_BIT] = {NULL}; /* for each number */
    int count = 0;
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (++count > MOST_STEPS || repeats_too_fast(run, step)) {
            return false;
        }
        if (step->has_options && s2d_options_of(run, step)->curve) {
            return false;
        }
        if (!s2d_is_tweened(step->type) || s2d_is_claimable(run, step)) {
            continue;
        }
        if (s2d_property_of(step->type) > S2D_ACTION_BLINK) {
            return false;
        }
        S2D_FOR_EACH_LANE (number, 0, by_axis ? s2d_numbers_of(step) : 1U << s2d_property_of(step->type)) {
            if (last[number] && s2d_may_run_together(run, step, last[number])) {
                return false;
            }
            last[number] = step;
        }
    }
    return true;
}

static s2d_vec2 scale_of(const s2d_nodes *nodes, uint32_t slot) {
    return (s2d_vec2){fabsf(nodes->scales_x[slot]), fabsf(nodes->scales_y[slot])};
}

/* False if it may come near a right angle, or flatten the node. */
static bool measure_skew(const s2d_scene *scene, const s2d_timer *timer, range *skews, s2d_reach *reach) {
    const float most_skewing = 10, steepest = 75, flattest = 0.8F, radians = 0.017453293F;
    if (!(timer->properties & 1U << S2D_ACTION_SKEW) && !S2D_IS(&scene->nodes, scalar_transform, timer->slot)) {
        return true;
    }
    const s2d_vec2 skew = s2d_get_property(scene, timer->slot, S2D_PROP_SKEW).pair;
    add_goal(skews, S2D_ACTION_SKEW, skew.x, skew.y);
    const s2d_box box = bound(skews, timer, most_skewing, &reach->until);
    const float x = s2d_max(-box.x0, box.x1) + skews->overshoot * (box.x1 - box.x0);
    const float y = s2d_max(-box.y0, box.y1) + skews->overshoot * (box.y1 - box.y0);
    reach->slope = tanf(s2d_max(x, y) * radians);
    return x < steepest && y < steepest && tanf(x * radians) * tanf(y * radians) < flattest;
}

/* Steps turn both axes alike, but a round trip goes back to what it found. */
static bool returns_to_shear(const s2d_scene *scene, s2d_run *run, s2d_task *step) {
    const s2d_task_options *options = step->has_options ? s2d_options_of(run, step) : NULL;
    const s2d_vec2 from =
        step->tweening || step->turning ? scene->motion->tweens.all.items[step->tween - 1].from : (s2d_vec2){0, 0};
    return from.x != from.y ||
           (options && options->forward_passes > 0 && options->origin.at[0] != options->origin.at[1]);
}

/* A range for each property of the transform. A rotation's is not read. */
typedef struct ranges {
    range of[S2D_ACTION_SKEW + 1];
} ranges;

static ranges empty_ranges(void) {
    ranges all;
    for (size_t i = 0; i < S2D_COUNT_OF(all.of); i++) {
        all.of[i] = (range){.goals = S2D_EMPTY_BOX};
    }
    return all;
}

static bool measure_ranges(const s2d_scene *scene, const s2d_timer *timer, ranges *all, s2d_reach *reach) {
    const float most_move = 1024, most_resizing = 128, most_scaling = 0.7F, farthest = S2D_FARTHEST_REACH;
    const s2d_vec2 position = scene->nodes.positions[timer->slot], scale = scale_of(&scene->nodes, timer->slot);
    range *moves = &all->of[S2D_ACTION_MOVE], *scales = &all->of[S2D_ACTION_SCALE];
    range *sizes = &all->of[S2D_ACTION_RESIZE];
    *reach = (s2d_reach){.scale = scale, .until = INFINITY};
    add_goal(moves, S2D_ACTION_MOVE, position.x, position.y);
    const s2d_box box = bound(moves, timer, most_move, &reach->until);
    reach->positions = s2d_box_grown(box, moves->overshoot * s2d_max(box.x1 - box.x0, box.y1 - box.y0));
    if (timer->properties & 1U << S2D_ACTION_SCALE) {
        add_goal(scales, S2D_ACTION_SCALE, scale.x, scale.y);
        const s2d_box logs = bound(scales, timer, most_scaling, &reach->until);
        const float gain = 1 + 2 * scales->overshoot;
        reach->scale = (s2d_vec2){expf(logs.x1) * gain, expf(logs.y1) * gain};
    }
    if (timer->properties & 1U << S2D_ACTION_RESIZE) {
        const s2d_vec2 size = scene->nodes.shapes[timer->slot].size;
        add_goal(sizes, S2D_ACTION_RESIZE, size.x, size.y);
        const s2d_box span = bound(sizes, timer, most_resizing, &reach->until);
        reach->resizing = s2d_max(span.x1 - span.x0, span.y1 - span.y0) * (1 + sizes->overshoot);
    }
    const bool stays_flat = s2d_min(reach->scale.x, reach->scale.y) == 0;
    return measure_skew(scene, timer, &all->of[S2D_ACTION_SKEW], reach) && reach->resizing < farthest &&
           s2d_box_contains((s2d_box){-farthest, -farthest, farthest, farthest}, reach->positions) &&
           (stays_flat || (reach->scale.x < S2D_FLATTEST * scale.x && reach->scale.y < S2D_FLATTEST * scale.y));
}

bool s2d_measure_run(const s2d_scene *scene, s2d_run *run, s2d_reach *reach) {
    ranges all = empty_ranges();
    bool known = s2d_is_predictable(run, true), shears = false;
    for (s2d_task *step = s2d_step_before(run, NULL); step && known; step = s2d_step_before(run, step)) {
        const s2d_action_type property = s2d_property_of(step->type);
        if (property == S2D_ACTION_ROTATE) {
            shears |= returns_to_shear(scene, run, step);
        } else if (S2D_TRANSFORM_PROPERTIES & 1U << property) {
            known = add_step(&all.of[property], scene, run, step);
        } else if (property == S2D_ACTION_BLINK) {
            known = !s2d_awaits_blink(&scene->nodes, run->timer.slot);
        }
    }
    known &= measure_ranges(scene, &run->timer, &all, reach);
    reach->shears = shears;
    return known;
}

bool s2d_measure_span(const s2d_scene *scene, uint32_t slot, s2d_action_type property, s2d_box span, s2d_reach *reach) {
    ranges all = empty_ranges();
    add_goal(&all.of[property], property, span.x0, span.y0);
    add_goal(&all.of[property], property, span.x1, span.y1);
    return measure_ranges(scene, &(s2d_timer){.slot = slot, .properties = (uint16_t)(1U << property)}, &all, reach);
}

void s2d_add_reach(s2d_reach *all, const s2d_reach *reach) {
    if (reach->scale.x > 0) {
        all->positions = all->scale.x > 0 ? s2d_box_union(all->positions, reach->positions) : reach->positions;
    }
    all->scale = (s2d_vec2){s2d_max(all->scale.x, reach->scale.x), s2d_max(all->scale.y, reach->scale.y)};
    all->slope = s2d_max(all->slope, reach->slope);
    all->resizing += reach->resizing;
    all->shears |= reach->shears;
}
