/* When particles are born, and how many. */
#include "flock.h"

static void rate_defaults_to_the_count_over_the_lifespan(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.max_particles = 200, .lifespan = {4}});
    assert_count(emitter, 0);
    run_scene(s->scene, 1, 60);
    assert_count(emitter, 50);
    run_scene(s->scene, 9, 60);
    assert_count(emitter, 200);
    assert_near(oldest_particle(emitter).age, 3.98, 1e-3);
}

static void count_defaults_to_what_is_needed(void **state) {
    const stage *s = *state;
    const s2d_node plain = s2d_emitter_create(s->root, NULL);
    const s2d_node dense = add_emitter(s->root, (s2d_emitter_desc){.rate = 400, .burst = 30, .lifespan = {2}});
    run_scene(s->scene, 1.5, 60);
    assert_count(plain, 100);
    assert_count(dense, 630);
}

static void a_lifespan_of_zero_refills_at_once(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.max_particles = 285, .lifespan = {0, 0.5F}});
    for (int frame = 0; frame < 120; frame++) {
        s2d_scene_update(s->scene, frame ? 1.0F / 60 : 0);
        assert_int_equal(flock_of(emitter).count, 285);
        assert_true(oldest_particle(emitter).age <= 0.5F);
    }
}

static void those_that_draw_no_life_use_up_their_turn(void **state) {
    const stage *s = *state;
    /* From -100 to 300 seconds: three in four live. */
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.rate = 100, .lifespan = {100, 200}, .seed = 1});
    run_scene(s->scene, 1, 60);
    assert_count(emitter, 75);
}

static void a_duration_ends_the_stream(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.rate = 100, .duration = 0.7F, .lifespan = {2}});
    run_scene(s->scene, 0.5, 30);
    assert_true(s2d_emitter_is_emitting(emitter));
    run_scene(s->scene, 0.5, 30);
    assert_false(s2d_emitter_is_emitting(emitter));
    assert_count(emitter, 70);
    assert_ok(s2d_emitter_start(emitter));
    run_scene(s->scene, 0.9, 30);
    assert_count(emitter, 140);
}

static void a_burst_comes_at_each_start(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.burst = 12, .max_particles = 30});
    s2d_node_set_position(emitter, 50, 60);
    run_scene(s->scene, 0.1, 60);
    assert_count(emitter, 12);
    assert_point(oldest_particle(emitter).position, 50, 60, 0);
    assert_near(oldest_particle(emitter).age, 0.1, 1e-6);
    assert_false(s2d_emitter_is_emitting(emitter));
    s2d_emitter_start(emitter);
    run_scene(s->scene, 0.1, 60);
    assert_count(emitter, 24);
    assert_ok(s2d_emitter_burst(emitter, 1000));
    assert_count(emitter, 30);
}

static void an_idle_emitter_is_not_updated(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.stopped = true});
    assert_false(s2d_node_get_updating(emitter));
    s2d_emitter_burst(emitter, 5);
    run_scene(s->scene, 0.5, 60);
    assert_count(emitter, 5);
    run_scene(s->scene, 0.5, 60);
    assert_count(emitter, 0);
    assert_false(s2d_node_get_updating(emitter));
}

static void a_slow_stream_survives_being_switched(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.rate = 4, .lifespan = {10}});
    for (int frame = 0; frame < 122; frame++) {
        assert_ok(frame % 2 ? s2d_emitter_stop(emitter) : s2d_emitter_start(emitter));
        s2d_scene_update(s->scene, 1.0F / 60);
    }
    assert_count(emitter, 4);
}

static void it_can_destroy_itself_when_done(void **state) {
    const stage *s = *state;
    const s2d_node blast = add_emitter(s->root, (s2d_emitter_desc){.burst = 5, .destroy_when_done = true});
    const s2d_node torch = add_emitter(s->root, (s2d_emitter_desc){.destroy_when_done = true});
    const s2d_node unlit = add_emitter(s->root, (s2d_emitter_desc){.stopped = true, .destroy_when_done = true});
    run_scene(s->scene, 0.9, 60);
    assert_true(s2d_node_is_valid(blast));
    s2d_emitter_stop(torch);
    run_scene(s->scene, 0.2, 60);
    assert_false(s2d_node_is_valid(blast));
    assert_true(s2d_node_is_valid(torch));
    run_scene(s->scene, 0.9, 60);
    assert_false(s2d_node_is_valid(torch));
    assert_true(s2d_node_is_valid(unlit));
}

static flock after_a_second(const stage *s, s2d_node emitter) {
    run_scene(s->scene, 1, 60);
    return flock_of(emitter);
}

static void a_seed_repeats_its_run(void **state) {
    const stage *s = *state;
    s2d_emitter_desc desc = busy_desc(S2D_EMITTER_GRAVITY);
    const s2d_node emitter = add_emitter(s->root, desc);
    const flock first = after_a_second(s, emitter);
    flock other = after_a_second(s, add_emitter(s->root, desc));
    assert_true(first.count > 200);
    assert_near(flock_difference(&first, &other), 0, 0);
    assert_ok(s2d_emitter_restart(emitter));
    assert_count(emitter, 0);
    other = after_a_second(s, emitter);
    assert_near(flock_difference(&first, &other), 0, 0);
    desc.seed++;
    other = after_a_second(s, add_emitter(s->root, desc));
    assert_true(flock_difference(&first, &other) > 10);
}

static void without_a_seed_emitters_differ_and_runs_repeat(void **state) {
    const stage *s = *state;
    s2d_emitter_desc desc = busy_desc(S2D_EMITTER_RADIUS);
    desc.seed = 0;
    s2d_scene *again = s2d_scene_create(NULL);
    const s2d_node twin = add_emitter(s2d_scene_root(again), desc);
    const flock first = after_a_second(s, add_emitter(s->root, desc));
    flock other = after_a_second(s, add_emitter(s->root, desc));
    assert_true(flock_difference(&first, &other) > 10);
    run_scene(again, 1, 60);
    other = flock_of(twin);
    assert_near(flock_difference(&first, &other), 0, 0);
    s2d_scene_destroy(again);
}

static void new_settings_reach_only_new_particles(void **state) {
    const stage *s = *state;
    const s2d_node emitter =
        add_emitter(s->root, (s2d_emitter_desc){.rate = 10, .lifespan = {2}, .start_size = {5}, .end_size = {5}});
    run_scene(s->scene, 1, 60);
    s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    assert_int_equal(desc.max_particles, 0);
    desc.rate = 1000;
    desc.start_size.value = desc.end_size.value = 9;
    assert_ok(s2d_emitter_set_desc(emitter, &desc));
    const flock all = after_a_second(s, emitter);
    assert_int_equal(all.count, 1010);
    assert_near(all.at[9].size, 5, 0);
    assert_near(all.at[10].size, 9, 0);

    desc.max_particles = 20;
    assert_ok(s2d_emitter_set_desc(emitter, &desc));
    assert_count(emitter, 1010);
    run_scene(s->scene, 3, 60);
    assert_count(emitter, 20);
    desc.mode = S2D_EMITTER_RADIUS;
    assert_ok(s2d_emitter_set_desc(emitter, &desc));
    assert_count(emitter, 0);
}

static void an_endless_update_ends_in_a_steady_state(void **state) {
    const stage *s = *state;
    const s2d_node busy = add_emitter(s->root, busy_desc(S2D_EMITTER_GRAVITY));
    const s2d_node brief = add_emitter(s->root, (s2d_emitter_desc){.duration = 100});
    const s2d_node lasting = add_emitter(s->root, (s2d_emitter_desc){.lifespan = {1e6F}, .radial_acceleration = {1}});
    s2d_scene_update(s->scene, 1e30F);
    assert_in_range(flock_of(busy).count, 200, 300);
    assert_count(brief, 0);
    assert_count(lasting, 100);
    s2d_emitter_stop(busy);
    run_scene(s->scene, 1.1, 60);
    assert_count(busy, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(rate_defaults_to_the_count_over_the_lifespan),
        stage_test(count_defaults_to_what_is_needed),
        stage_test(a_lifespan_of_zero_refills_at_once),
        stage_test(those_that_draw_no_life_use_up_their_turn),
        stage_test(a_duration_ends_the_stream),
        stage_test(a_burst_comes_at_each_start),
        stage_test(an_idle_emitter_is_not_updated),
        stage_test(a_slow_stream_survives_being_switched),
        stage_test(it_can_destroy_itself_when_done),
        stage_test(a_seed_repeats_its_run),
        stage_test(without_a_seed_emitters_differ_and_runs_repeat),
        stage_test(new_settings_reach_only_new_particles),
        stage_test(an_endless_update_ends_in_a_steady_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
