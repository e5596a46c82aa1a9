/* Emitters as nodes: bounds, culling, cloning, bad arguments and a lack of memory. */
#include "flock.h"

#include <math.h>

static void follow_bounds(const stage *s, s2d_emitter_desc desc) {
    desc.start_rotation = desc.end_rotation = (s2d_varied){0, 0};
    desc.duration = 1;
    desc.max_particles = 1400;
    desc.rate = 3000;
    const s2d_node emitter = add_emitter(s->root, desc);
    s2d_node_set_position(emitter, 300, 200);
    for (int frame = 0; frame < 400; frame++) {
        s2d_scene_update(s->scene, 1.0F / 240);
        const flock all = flock_of(emitter);
        s2d_vec2 low = {INFINITY, INFINITY};
        s2d_vec2 high = {-INFINITY, -INFINITY};
        for (const s2d_particle *p = all.at; p < all.at + all.count; p++) {
            low = (s2d_vec2){fminf(low.x, p->position.x - p->size / 2), fminf(low.y, p->position.y - p->size / 2)};
            high = (s2d_vec2){fmaxf(high.x, p->position.x + p->size / 2), fmaxf(high.y, p->position.y + p->size / 2)};
        }
        assert_rect(s2d_node_get_world_bounds(emitter), low.x, low.y, high.x - low.x, high.y - low.y, 1e-3);
    }
    run_scene(s->scene, 0.5, 30);
    assert_rect(s2d_node_get_local_bounds(emitter), 0, 0, 0, 0, 0);
}

/* Each way of moving alone too, as blocks are passed over by how fast that can be. */
static void bounds_follow_the_living(void **state) {
    const s2d_emitter_desc descs[] = {
        busy_desc(S2D_EMITTER_GRAVITY),
        busy_desc(S2D_EMITTER_RADIUS),
        {.lifespan = {0.5F, 0.5F}, .position_variance = {50, 50}, .direction = {0, 180}, .speed = {90}},
        {.lifespan = {0.5F, 0.5F}, .position_variance = {50, 50}, .gravity = {100, -100}},
        {.lifespan = {0.5F, 0.5F}, .position_variance = {50, 50}, .radial_acceleration = {0, 300}},
        {.lifespan = {0.5F, 0.5F}, .position_variance = {50, 50}, .tangential_acceleration = {0, 300}},
        {.lifespan = {0.5F, 0.5F}, .position_variance = {50, 50}, .end_size = {40, 40}},
        {.lifespan = {0.5F, 0.5F}, .mode = S2D_EMITTER_RADIUS, .direction = {0, 180}, .end_radius = {50, 50}},
        {.lifespan = {0.5F, 0.5F},
         .mode = S2D_EMITTER_RADIUS,
         .start_radius = {50, 50},
         .constant_radius = true,
         .orbit_speed = {0, 400}},
    };
    for (size_t i = 0; i < sizeof descs / sizeof descs[0]; i++) {
        follow_bounds(*state, descs[i]);
    }
}

static void bounds_hold_turned_particles(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.burst = 1, .start_rotation = {45}});
    s2d_scene_update(s->scene, 0);
    assert_near(s2d_node_get_local_bounds(emitter).w, 8 * sqrt(2), 1e-4);
}

static void a_trail_is_seen_when_its_emitter_is_not(void **state) {
    const stage *s = *state;
    const s2d_node batch = s2d_batch_create(s->root);
    const s2d_node trail = add_emitter(batch, (s2d_emitter_desc){.burst = 1});
    const s2d_node local = add_emitter(batch, (s2d_emitter_desc){.burst = 1, .space = S2D_PARTICLES_LOCAL});
    s2d_node_set_position(batch, 400, 300);
    s2d_scene_update(s->scene, 0);
    assert_visible(s->camera, trail, local);
    s2d_node_set_position(batch, 5000, 300); /* with no update to follow */
    assert_visible(s->camera, trail);
    s2d_node_set_position(batch, 6000, 300);
    assert_rect(s2d_node_get_world_bounds(trail), 396, 296, 8, 8, 1e-3);
}

static void a_clone_starts_afresh(void **state) {
    const stage *s = *state;
    s2d_emitter_desc desc = busy_desc(S2D_EMITTER_RADIUS);
    s2d_texture *texture = texture_solid(s->assets, 4, 4, RED);
    desc.frame = s2d_texture_get_frame(texture);
    desc.blend = S2D_BLEND_SCREEN;
    const s2d_node original = add_emitter(s->root, desc);
    const uint64_t textures = s2d_assets_get_stats(s->assets).textures;
    s2d_texture_release(texture);
    run_scene(s->scene, 1, 60);
    const flock expected = flock_of(original);
    s2d_emitter_stop(original);
    run_scene(s->scene, 2, 60);

    const s2d_node copy = s2d_node_clone(original, s->root);
    s2d_node_destroy(original);
    assert_count(copy, 0);
    run_scene(s->scene, 1, 60);
    const flock actual = flock_of(copy);
    assert_near(flock_difference(&expected, &actual), 0, 0);
    assert_int_equal(s2d_emitter_get_desc(copy).blend, S2D_BLEND_SCREEN);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, textures);
    s2d_node_destroy(copy);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, textures - 1);
}

static void bad_settings_are_refused_by_name(void **state) {
    const stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    const struct {
        s2d_emitter_desc desc;
        const char *cause;
    } cases[] = {
        {{.max_particles = -1}, "max_particles"},
        {{.max_particles = S2D_MAX_PARTICLES + 1}, "max_particles"},
        {{.burst = -1}, "burst"},
        {{.rate = INFINITY}, "rate"},
        {{.rate = NAN}, "rate"},
        {{.lifespan = {-1}}, "lifespan"},
        {{.duration = -1}, "duration"},
        {{.speed = {1, NAN}}, "speed"},
        {{.gravity = {0, 1e20F}}, "gravity"},
        {{.end_size = {-1}}, "end_size"},
        {{.mode = (s2d_emitter_mode)2}, "mode"},
        {{.space = (s2d_particle_space)3}, "space"},
        {{.blend = (s2d_blend)99}, "blend"},
        {{.frame = s2d_texture_get_frame(texture_solid(other, 1, 1, RED))}, "another store"},
    };
    const s2d_node emitter = add_emitter(s->root, (s2d_emitter_desc){.rate = 3});
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(s2d_emitter_create(s->root, &cases[i].desc).scene);
        assert_error_has(cases[i].cause);
        assert_refused(s2d_emitter_set_desc(emitter, &cases[i].desc));
        assert_near(s2d_emitter_get_desc(emitter).rate, 3, 0);
    }
    assert_refused(s2d_emitter_burst(emitter, -1));
    assert_refused(s2d_emitter_advance(emitter, -1));
    assert_refused(s2d_emitter_advance(emitter, NAN));
    assert_false(s2d_emitter_list_particles(emitter, NULL, 1));
    s2d_assets_destroy(other);
}

static void other_nodes_are_refused(void **state) {
    const stage *s = *state;
    const s2d_node stale = s2d_emitter_create(s->root, NULL);
    assert_refused(s2d_node_create_kind(s->root, s2d_node_get_kind(stale), NULL).scene);
    s2d_node_destroy(stale);
    const s2d_node nodes[] = {s->root, stale};
    s2d_scene_update(s->scene, 1);
    for (size_t i = 0; i < sizeof nodes / sizeof nodes[0]; i++) {
        assert_refused(s2d_emitter_start(nodes[i]));
        assert_refused(s2d_emitter_stop(nodes[i]));
        assert_refused(s2d_emitter_restart(nodes[i]));
        assert_refused(s2d_emitter_burst(nodes[i], 1));
        assert_refused(s2d_emitter_count_particles(nodes[i]));
        assert_refused(s2d_emitter_set_desc(nodes[i], NULL));
    }
}

static void updates_allocate_nothing(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, busy_desc(S2D_EMITTER_GRAVITY));
    const size_t requests = s->heap.requests;
    run_scene(s->scene, 3, 60);
    assert_true(flock_of(emitter).count > 200);
    assert_int_equal(s->heap.requests, requests);
}

static void each_allocation_may_fail(void **state) {
    stage *s = *state;
    const s2d_emitter_desc larger = {.max_particles = 1000};
    size_t attempt = 0;
    for (bool done = false; !done; attempt++) {
        s->heap.refusals = 0;
        s->heap.fail_at = s->heap.requests + attempt + 1;
        const s2d_node emitter = s2d_emitter_create(s->root, NULL);
        s2d_scene_update(s->scene, 0.5F);
        done = s2d_node_clone(emitter, s->root).scene && s2d_emitter_set_desc(emitter, &larger);
        assert_int_equal(s->heap.refusals, !done);
        if (!done) {
            assert_error_has("out of memory");
        }
        s2d_scene_update(s->scene, 1.5F);
        assert_count(emitter, done ? 1000 : emitter.scene ? 100 : 0);
        s2d_scene_clear(s->scene);
    }
    assert_true(attempt >= 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(bounds_follow_the_living),
        stage_test(bounds_hold_turned_particles),
        stage_test(a_trail_is_seen_when_its_emitter_is_not),
        stage_test(a_clone_starts_afresh),
        stage_test(bad_settings_are_refused_by_name),
        stage_test(other_nodes_are_refused),
        stage_test(updates_allocate_nothing),
        stage_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
