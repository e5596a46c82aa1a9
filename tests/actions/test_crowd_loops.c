/* Crowds whose steps end together are not sorted, and must behave as if they were. */
#include "actions/playing.h"
#include "hardening/hash.h"
#include "motion/motion.h"
#include "support/random.h"

enum { CROWD = 400, UNLIKE_SEEDS = 12, PLAIN_SEEDS = 40, SEEDS = 64 };

typedef struct world {
    s2d_scene *scene;
    s2d_node nodes[CROWD];
    s2d_action_id last[CROWD];
    rng random;
    uint64_t first_shape, shapes; /* of loops. Few make crowds that are in step */
    bool nested;                  /* its loops are of parallels */
    uint64_t seen;                /* by callbacks, and after updates */
} world;

static void look_at(world *w, s2d_node node) {
    HASH(&w->seen, s2d_vec2, s2d_node_get_position(node), s2d_node_get_scale(node), s2d_node_get_rotation_xy(node));
    HASH(&w->seen, double, s2d_node_get_opacity(node), s2d_node_get_color(node).r,
         (double)s2d_node_count_actions(node));
}

static s2d_action any_step(rng *random) {
    const float seconds = 0.25F * (float)rng_int(random, 1, 2), x = rng_float(random, 0.5F, 1.25F);
    const s2d_ease ease = S2D_EASE_SINE_IN_OUT;
    const s2d_action to_steps[] = {s2d_move_to(x, 3, seconds, ease), s2d_scale_to(x, 2, seconds, ease),
                                   s2d_rotate_to(x, seconds, ease), s2d_fade_to(x, seconds, ease), s2d_wait(seconds)};
    const s2d_action by_steps[] = {s2d_move_by(x, 3, seconds, ease), s2d_scale_by(x, 1, seconds, ease),
                                   s2d_rotate_by(x, seconds, ease), s2d_tint_by(-9, 0, 0, seconds, ease)};
    const s2d_action step = rng_one_in(random, 2) ? by_steps[rng_below(random, 4)] : to_steps[rng_below(random, 5)];
    return rng_one_in(random, 2) ? s2d_back_and_forth(step) : step;
}

static void start_loop(world *w, size_t index) {
    rng *random = w->shapes ? &(rng){w->first_shape + rng_below(&w->random, w->shapes)} : &w->random;
    s2d_action steps[] = {any_step(random), any_step(random)};
    const size_t form = rng_below(random, 7);
    if (rng_one_in(random, 2)) {
        steps[1] = s2d_repeat(steps[0], rng_int(random, 1, 2));
        steps[1].value[0] *= 0.9F;
        steps[1].back_and_forth = rng_one_in(random, 3);
        steps[1].ease = LINEAR;
    }
    steps[0].value[0] *= steps[0].type == S2D_ACTION_WAIT ? 1 : rng_float(&w->random, 0.9F, 1.1F);
    const s2d_action others[] = {any_step(random), any_step(random)};
    const s2d_action parallels[] = {s2d_parallel((s2d_action[]){steps[0], others[0]}, 2), s2d_parallel(others, 2)};
    const s2d_action nests[] = {s2d_back_and_forth(parallels[0]), s2d_sequence(parallels, 2), parallels[1]};
    const s2d_action group = form == 4 ? s2d_parallel(steps, 2) : s2d_sequence(steps, form == 0 ? 1 : 2);
    const s2d_action plain = form == 1 ? s2d_back_and_forth(group) : form < 5 ? group : steps[0];
    const s2d_action action = w->nested ? nests[form % 3] : plain;
    w->last[index] = run(w->nodes[index], rng_one_in(random, 4) ? s2d_repeat(action, 3) : s2d_forever(action));
}

static void meddle(void *user, s2d_node caller) {
    world *w = user;
    const size_t index = rng_below(&w->random, CROWD);
    const s2d_node node = w->nodes[index];
    (void)caller;
    for (size_t i = 0; i < CROWD; i += 7)
        look_at(w, w->nodes[i]);
    switch (rng_below(&w->random, 10)) {
    case 0:
        s2d_node_stop_actions(node);
        break;
    case 1:
        s2d_node_set_position(node, 5, 6);
        break;
    case 2:
        s2d_node_set_time_scale(node, (float)rng_int(&w->random, 0, 2));
        break;
    case 3:
        s2d_action_stop(w->last[index]);
        break;
    case 4:
        look_at(w, s2d_node_clone(node, s2d_scene_root(w->scene)));
        break;
    case 5:
        start_loop(w, index);
        break;
    case 6:
        s2d_node_set_scale(node, 2, 3);
        s2d_node_set_opacity(node, 0.5F);
        break;
    case 7:
        w->nodes[index] = s2d_node_create(s2d_scene_root(w->scene));
        s2d_node_destroy(node);
        break;
    default:
        s2d_node_stop_actions(node);
        start_loop(w, index);
        start_loop(w, index);
    }
}

static void open_world(world *w, const stage *s, uint64_t seed, uint32_t disabled) {
    *w = (world){s2d_scene_create(&(s2d_scene_desc){.assets = s->assets}), .random = {seed}, 4 * seed,
                 seed > UNLIKE_SEEDS ? 1 + seed % 3 : 0, seed > PLAIN_SEEDS};
    assert_ok(s2d_scene_set_disabled_optimizations(w->scene, disabled));
    for (size_t i = 0; i < CROWD; i++) {
        w->nodes[i] = s2d_node_create(s2d_scene_root(w->scene));
        for (size_t loop = w->shapes ? seed % 4 > 0 : rng_below(&w->random, 2); loop < 2; loop++)
            start_loop(w, i);
        if (rng_one_in(&w->random, seed % 2 ? 10 : 150))
            run(s2d_node_create(w->nodes[i]),
                s2d_forever(S2D_SEQUENCE(s2d_wait(rng_one_in(&w->random, 2) ? 0.25F : 0.11F), s2d_call(meddle, w))));
    }
}

static size_t count_prepared(const s2d_scene *scene, bool turned) {
    size_t count = 0;
    for (size_t i = 0; i < S2D_TURN_PLANS; i++)
        count += scene->motion->plans[i].runs[turned];
    return count;
}

static size_t count_speculated(const s2d_scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->motion->speculations.count; i++)
        count += scene->motion->speculations.items[i] != NULL;
    return count;
}

static void callbacks_and_values_are_the_same_with_every_timer_sorted(void **state) {
    static world quick, sorted;
    size_t prepared = 0, speculated = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        open_world(&quick, *state, seed, 0);
        open_world(&sorted, *state, seed, S2D_OPTIMIZE_LOOPS);
        rng random = {seed};
        for (int frame = 0; frame < 80; frame++) {
            const float usual = (rng_one_in(&random, 2) ? 0.0625F : 0.04F) * (quick.shapes ? 0.375F : 1);
            const float seconds = rng_one_in(&random, quick.shapes ? 50 : 10) ? 0.7F : usual;
            for (int i = 0; quick.shapes && i < 3; i++) {
                meddle(&quick, (s2d_node){0});
                meddle(&sorted, (s2d_node){0});
            }
            assert_ok(
                s2d_scene_set_disabled_optimizations(quick.scene, rng_one_in(&random, 20) ? S2D_OPTIMIZE_LOOPS : 0));
            s2d_scene_update(quick.scene, seconds);
            s2d_scene_update(sorted.scene, seconds);
            for (size_t i = 0; i < CROWD; i++) {
                look_at(&quick, quick.nodes[i]);
                look_at(&sorted, sorted.nodes[i]);
            }
            assert_int_equal(quick.seen, sorted.seen);
            prepared += count_prepared(quick.scene, true);
            speculated += count_speculated(quick.scene);
        }
        s2d_scene_destroy(quick.scene);
        s2d_scene_destroy(sorted.scene);
    }
    assert_in_range(prepared, PLAIN_SEEDS * CROWD, SIZE_MAX);
    assert_in_range(speculated, SEEDS * CROWD, SIZE_MAX);
}

static void count_sorted(void *sorted, s2d_node node) {
    *(size_t *)sorted = node.scene->motion->actions.heap.count;
}

static void a_crowd_turns_round_unsorted_and_unfired_even_after_a_callback(void **state) {
    stage *s = *state;
    size_t sorted = SIZE_MAX;
    run(s->root, S2D_SEQUENCE(s2d_wait(0.95F), s2d_call(count_sorted, &sorted)));
    s2d_node node = {0};
    for (int i = 0; i < CROWD; i++) {
        node = s2d_node_create(s->root);
        run(node, s2d_forever(s2d_back_and_forth(s2d_move_to(8, 0, 1, LINEAR))));
        run(node, s2d_forever(s2d_rotate_by(90, 1, LINEAR)));
    }
    s2d_scene_update(s->scene, 0.75F);
    s2d_scene_update(s->scene, 0.5F);
    assert_in_range(sorted, 0, 8);
    assert_int_equal(s2d_first_timer(s->scene, node.index)->update, 1);
    assert_near(x_of(node), 6, 0);
    assert_near(s2d_node_get_rotation(node), 112.5, 0);
}

static void a_sequence_goes_through_waits_and_unlike_steps_unfired(void **state) {
    stage *s = *state;
    const s2d_node node = s2d_node_create(s->root);
    run(node, s2d_forever(S2D_SEQUENCE(s2d_move_by(8, 0, 1, LINEAR), s2d_wait(1), s2d_rotate_to(90, 1, LINEAR),
                                       s2d_move_to(2, 0, 1, LINEAR), s2d_repeat(s2d_wait(0.5F), 2))));
    play_for(s->scene, 5.5, 4);
    assert_int_equal(s2d_first_timer(s->scene, node.index)->update, 1);
    assert_near(x_of(node), 6, 0);
    assert_near(s2d_node_get_rotation(node), 90, 0);
}

static void a_crowd_is_prepared_a_share_at_a_time_and_turns_without_its_records(void **state) {
    enum { MANY = 64 * S2D_LANES, FRAMES = 32 };
    const stage *s = *state;
    s2d_node node = {0};
    for (int i = 0; i < MANY; i++) {
        node = s2d_node_create(s->root);
        run(node, s2d_forever(S2D_SEQUENCE(s2d_move_to((float)i, 0, 1, LINEAR), s2d_wait(1),
                                           s2d_back_and_forth(s2d_rotate_by(90, 1, LINEAR)))));
    }
    const s2d_timer *timer = s2d_first_timer(s->scene, node.index);
    s2d_scene_update(s->scene, 0);
    for (int turn = 1; turn <= 5; turn++) {
        for (size_t frame = 1, before = 0; frame < FRAMES; frame++) {
            s2d_scene_update(s->scene, 1.0F / FRAMES);
            assert_in_range(count_prepared(s->scene, false) - before, 0, MANY / 4);
            before = count_prepared(s->scene, false);
        }
        s2d_scene_update(s->scene, 1.0F / FRAMES);
        assert_int_equal(count_prepared(s->scene, true), MANY);
        assert_near(timer->next, turn, 0);
        assert_near(x_of(node), MANY - 1, 0);
        assert_near(s2d_node_get_rotation(node), turn == 3 ? 90 : 0, 0);
    }
    run(node, S2D_SEQUENCE(s2d_wait(1), s2d_move_to(0, 0, 1, LINEAR)));
    assert_near(timer->next, 6, 0);
}

static void a_crowd_of_parallels_turns_unfired(void **state) {
    const stage *s = *state;
    s2d_node node = {0};
    for (int i = 0; i < CROWD; i++) {
        node = s2d_node_create(s->root);
        run(node,
            s2d_forever(s2d_back_and_forth(S2D_PARALLEL(s2d_move_by(8, 0, 1, LINEAR), s2d_fade_to(0, 1, LINEAR)))));
    }
    play_for(s->scene, 3.25, 32);
    assert_int_equal(s2d_first_timer(s->scene, node.index)->update, 1);
    assert_near(x_of(node), 6, 0);
    assert_near(s2d_node_get_opacity(node), 0.25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(callbacks_and_values_are_the_same_with_every_timer_sorted),
                                       stage_test(a_crowd_turns_round_unsorted_and_unfired_even_after_a_callback),
                                       stage_test(a_crowd_of_parallels_turns_unfired),
                                       stage_test(a_sequence_goes_through_waits_and_unlike_steps_unfired),
                                       stage_test(a_crowd_is_prepared_a_share_at_a_time_and_turns_without_its_records)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
