/* Where particles go. */
#include "flock.h"

#include <math.h>

static void a_thrown_particle_follows_a_parabola(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.burst = 1,
                                                                     .lifespan = {4},
                                                                     .direction = {90},
                                                                     .speed = {30},
                                                                     .gravity = {0, -100},
                                                                     .start_size = {8},
                                                                     .end_size = {16},
                                                                     .end_rotation = {80},
                                                                     .face_direction = true,
                                                                     .start_color = {200, 0, 40, 255},
                                                                     .end_color = {0, 100, 40, 55}});
    run_scene(s->scene, 1, 30);
    const s2d_particle particle = oldest_particle(emitter);
    assert_point(particle.position, 30, -50, 1e-3);
    assert_near(particle.size, 10, 1e-4);
    assert_near(particle.rotation, 110, 1e-3);
    assert_memory_equal(&particle.color, (&(s2d_color){150, 25, 40, 205}), sizeof(s2d_color));
}

static s2d_particle at_half_life(const stage *s, s2d_emitter_desc desc) {
    desc.stopped = true;
    desc.seed = 5;
    const s2d_node emitter = add_emitter(s->root, desc);
    assert_ok(s2d_emitter_burst(emitter, 1) && s2d_emitter_advance(emitter, 0.5F));
    return oldest_particle(emitter);
}

static void an_end_that_is_not_given_is_nothing_and_not_black(void **state) {
    const s2d_color gold = {254, 200, 0, 200}, faded = {254, 200, 0, 100};
    const struct {
        s2d_emitter_desc desc;
        s2d_color color;
        float size;
    } cases[] = {
        {{.burst = 0}, WHITE, 8},
        {{.start_color = gold, .start_size = {6}}, faded, 3},
        {{.end_color = gold, .end_size = {6}}, faded, 3},
        {{.start_color = gold, .end_color = RED, .constant_color = true, .start_size = {6}, .constant_size = true},
         gold,
         6},
        {{.end_color = gold, .constant_color = true, .end_size = {6}, .constant_size = true}, WHITE, 8},
        {{.start_color = gold, .literal_colors = true}, {127, 100, 0, 100}, 8},
        {{.end_color = gold, .literal_colors = true}, {127, 100, 0, 100}, 8},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const s2d_particle particle = at_half_life(*state, cases[i].desc);
        assert_memory_equal(&particle.color, &cases[i].color, sizeof(s2d_color));
        assert_near(particle.size, cases[i].size, 1e-4);
    }
    s2d_emitter_desc varied = {.start_color = {128, 128, 128, 200}, .start_color_variance = {120, 120, 120, 0}};
    const s2d_color fading = at_half_life(*state, varied).color;
    varied.constant_color = true;
    const s2d_color own = at_half_life(*state, varied).color;
    assert_true(own.r != 128 && fading.r == own.r && fading.g == own.g && fading.b == own.b && fading.a == 100);
}

static void an_orbiting_particle_spirals_clockwise(void **state) {
    const stage *s = *state;
    s2d_emitter_desc desc = {.burst = 1,
                             .lifespan = {4},
                             .mode = S2D_EMITTER_RADIUS,
                             .start_radius = {100},
                             .end_radius = {20},
                             .orbit_speed = {90}};
    const s2d_node spiral = add_emitter(s->root, desc);
    desc.constant_radius = true;
    const s2d_node ellipse = add_emitter(s->root, desc);
    s2d_node_set_scale(ellipse, 2, 0.5F);
    run_scene(s->scene, 1, 30);
    assert_point(oldest_particle(spiral).position, 80, 0, 1e-3);
    assert_point(oldest_particle(ellipse).position, 200, 0, 1e-3);
    run_scene(s->scene, 1, 30);
    assert_point(oldest_particle(spiral).position, 0, -60, 1e-3);
    assert_point(oldest_particle(ellipse).position, 0, -50, 1e-3);
}

static void curving_paths_match_a_fine_integration(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.burst = 1,
                                                                     .lifespan = {3},
                                                                     .speed = {80},
                                                                     .gravity = {5, -10},
                                                                     .radial_acceleration = {-60},
                                                                     .tangential_acceleration = {15}});
    const double step = 1e-5;
    double x = 0;
    double y = 1e-9;
    double speed_x = 0;
    double speed_y = 80;
    for (int i = 0; i < 201000; i++) {
        const double length = hypot(x, y);
        speed_x += (5 + (-60 * x + 15 * y) / length) * step;
        speed_y += (-10 + (-60 * y - 15 * x) / length) * step;
        x += speed_x * step;
        y += speed_y * step;
    }
    run_scene(s->scene, 2.01, 100);
    assert_point(oldest_particle(emitter).position, x, y, 0.02);
}

static void variances_fill_their_ranges(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.burst = 1400, .position_variance = {100, -100}});
    s2d_scene_update(s->scene, 0);
    const flock all = flock_of(emitter);
    int cells[4][4] = {{0}};
    for (size_t i = 0; i < all.count; i++) {
        const s2d_vec2 at = all.at[i].position;
        assert_point(at, 0, 0, 100);
        cells[(int)((at.x + 100) / 50.001F)][(int)((at.y + 100) / 50.001F)]++;
    }
    for (int i = 0; i < 16; i++) {
        assert_in_range(cells[i / 4][i % 4], 55, 120);
    }
}

/* Three seconds of an emitter that moves evenly. */
static flock run_at(const stage *s, s2d_emitter_desc desc, double hertz) {
    const s2d_node emitter = add_emitter(s->root, desc);
    s2d_scene_update(s->scene, 0);
    for (long frame = 1; frame <= lround(3 * hertz); frame++) {
        s2d_node_set_position(emitter, (float)(100.0 * (double)frame / hertz), 0);
        s2d_scene_update(s->scene, (float)(1 / hertz));
    }
    const flock all = flock_of(emitter);
    s2d_node_destroy(emitter);
    return all;
}

static void the_frame_rate_changes_nothing(void **state) {
    const stage *s = *state;
    s2d_emitter_desc descs[] = {busy_desc(S2D_EMITTER_GRAVITY),
                                busy_desc(S2D_EMITTER_RADIUS),
                                busy_desc(S2D_EMITTER_GRAVITY),
                                busy_desc(S2D_EMITTER_GRAVITY),
                                {.seed = 1, .speed = {50, 20}}};
    descs[2].rate = descs[2].lifespan.value = 0;
    descs[2].burst = 0;
    descs[3].duration = 2.9F;
    for (size_t i = 0; i < sizeof descs / sizeof descs[0]; i++) {
        const flock at_60 = run_at(s, descs[i], 60);
        assert_true(at_60.count >= 100);
        const double others[] = {30, 144, 1.0 / 3};
        for (int k = 0; k < 3; k++) {
            const flock other = run_at(s, descs[i], others[k]);
            assert_near(flock_difference(&at_60, &other), 0, 0.005);
        }
    }
}

static void advancing_is_the_same_as_updating(void **state) {
    const stage *s = *state;
    const s2d_node updated = add_emitter(s->root, busy_desc(S2D_EMITTER_GRAVITY));
    run_scene(s->scene, 5, 60);
    const s2d_node advanced = add_emitter(s->root, busy_desc(S2D_EMITTER_GRAVITY));
    assert_ok(s2d_emitter_advance(advanced, 5));
    const flock expected = flock_of(updated);
    const flock actual = flock_of(advanced);
    assert_near(flock_difference(&expected, &actual), 0, 0.005);
}

static void vector_instructions_give_the_same_bits(void **state) {
    const stage *s = *state;
    for (s2d_emitter_mode mode = S2D_EMITTER_GRAVITY; mode <= S2D_EMITTER_RADIUS; mode++) {
        s2d_scene_set_disabled_optimizations(s->scene, 0);
        const flock wide = run_at(s, busy_desc(mode), 60);
        s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_VECTORS);
        const flock narrow = run_at(s, busy_desc(mode), 60);
        assert_near(flock_difference(&wide, &narrow), 0, 0);
    }
}

static void births_are_spread_along_the_way(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.rate = 4, .lifespan = {9}});
    s2d_scene_update(s->scene, 0);
    s2d_node_set_position(emitter, 100, 0);
    s2d_scene_update(s->scene, 1);
    assert_ok(s2d_node_teleport(s->root, 800, 0));
    s2d_scene_update(s->scene, 0.5F);
    const flock all = flock_of(emitter);
    const double expected[] = {25, 50, 75, 100, 900, 900};
    assert_int_equal(all.count, 6);
    for (size_t i = 0; i < all.count; i++) {
        assert_point(all.at[i].position, expected[i], 0, 1e-3);
    }
}

static void a_turned_emitter_aims_its_particles_but_not_gravity(void **state) {
    const stage *s = *state;
    const s2d_node parent = add_node(s->root, 100, 100);
    const s2d_node emitter = add_emitter(
        parent, (s2d_emitter_desc){.burst = 1, .lifespan = {2}, .speed = {10}, .gravity = {0, -8}, .start_size = {6}});
    s2d_node_set_scale(parent, -2, 2);
    s2d_node_set_rotation(emitter, 90);
    s2d_scene_update(s->scene, 0);
    s2d_node_set_scale(parent, 5, 5);
    s2d_scene_update(s->scene, 1);
    assert_point(oldest_particle(emitter).position, 80, 92, 1e-3);
    assert_near(oldest_particle(emitter).size, 6, 1e-4);
    assert_near(oldest_particle(emitter).rotation, -90, 1e-4);
}

static void turning_round_leaves_no_shrunken_particles(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){0});
    s2d_scene_update(s->scene, 0);
    s2d_node_set_scale(emitter, -1, 1);
    s2d_scene_update(s->scene, 0.5F);
    const flock all = flock_of(emitter);
    assert_int_equal(all.count, 50);
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].size, 8, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_thrown_particle_follows_a_parabola),
        stage_test(an_end_that_is_not_given_is_nothing_and_not_black),
        stage_test(an_orbiting_particle_spirals_clockwise),
        stage_test(curving_paths_match_a_fine_integration),
        stage_test(variances_fill_their_ranges),
        stage_test(the_frame_rate_changes_nothing),
        stage_test(advancing_is_the_same_as_updating),
        stage_test(vector_instructions_give_the_same_bits),
        stage_test(births_are_spread_along_the_way),
        stage_test(a_turned_emitter_aims_its_particles_but_not_gravity),
        stage_test(turning_round_leaves_no_shrunken_particles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
