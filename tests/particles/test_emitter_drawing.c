/* What emitters draw. */
#include "flock.h"
#include "scene/scene.h"
#include "support/picture.h"

static const s2d_emitter_desc red_dot = {
    .burst = 1, .lifespan = {10}, .start_color = {255, 0, 0, 255}, .end_color = {255, 0, 0, 255}};

static s2d_image *draw(const stage *s) {
    return picture_draw(s->scene, 800, 600, s2d_rgb(40, 60, 80));
}

static s2d_rect find_red(const stage *s) {
    s2d_image *image = draw(s);
    const s2d_rect found = picture_find_color(image, RED, 0);
    s2d_image_destroy(image);
    return found;
}

static void add_sprites_like(s2d_node emitter, s2d_node parent) {
    const s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    const s2d_vec2 size = s2d_frame_get_size(desc.frame);
    const flock all = flock_of(emitter);
    for (const s2d_particle *p = all.at; p < all.at + all.count; p++) {
        const s2d_node sprite = s2d_sprite_create(parent, desc.frame);
        s2d_node_set_position(sprite, p->position.x, p->position.y);
        s2d_node_set_rotation(sprite, p->rotation);
        s2d_node_set_size(sprite, p->size, p->size * size.y / size.x);
        s2d_node_set_color(sprite, p->color);
        s2d_node_set_blend(sprite, desc.blend);
        s2d_node_set_flash(sprite, s2d_node_get_flash(emitter));
    }
}

static void a_flat_emitter_shows_nothing_with_or_without_culling(void **state) {
    const stage *s = *state;
    const s2d_node emitter = s2d_emitter_create(add_node(s->root, 400, 300), &(s2d_emitter_desc){.burst = 5});
    s2d_scene_update(s->scene, 0.1F);
    assert_true(picture_cost(s->scene, 8, 6).quads >= 5);
    assert_ok(s2d_node_set_scale(emitter, 0, 1));
    assert_int_equal(picture_cost(s->scene, 8, 6).quads, 0);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
    assert_int_equal(picture_cost(s->scene, 8, 6).quads, 0);
}

static void particles_look_like_sprites(void **state) {
    const stage *s = *state;
    const s2d_frame_desc trimmed = {{0, 0, 8, 16}, S2D_TURN_CW, {1, -2}, {12, 24}, .scale = 2};
    s2d_emitter_desc desc = busy_desc(S2D_EMITTER_GRAVITY);
    desc.frame = s2d_frame_create(texture_quarters(s->assets, 16, 8), &trimmed);
    desc.space = S2D_PARTICLES_LOCAL;
    for (desc.blend = S2D_BLEND_NORMAL; desc.blend <= S2D_BLEND_SCREEN; desc.blend++) {
        const s2d_node parent = add_node(s->root, 400, 300);
        s2d_node_set_scale(parent, -3, 2);
        s2d_node_set_rotation(parent, 20);
        s2d_node_set_color(parent, s2d_rgba(255, 200, 150, 200));
        const s2d_node emitter = add_emitter(parent, desc);
        s2d_node_set_flash(emitter, desc.blend == S2D_BLEND_SCREEN ? 0.5F : 0);
        for (int frame = 0; frame < 20; frame++) { /* so that the pool holds older quads */
            s2d_scene_update(s->scene, 0.1F);
            picture_cost(s->scene, 8, 6);
        }
        s2d_emitter_stop(emitter);
        s2d_scene_update(s->scene, 0.03F);
        s2d_image *actual = draw(s);
        add_sprites_like(emitter, parent);
        s2d_node_destroy(emitter);
        s2d_image *expected = draw(s);
        assert_true(picture_count_color(expected, s2d_rgb(40, 60, 80), 6) < 800 * 600 - 10000);
        assert_similar_picture(actual, expected, 6, 40);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
        s2d_node_destroy(parent);
    }
}

static void every_instruction_set_draws_the_same(void **state) {
    const stage *s = *state;
    const s2d_node emitter = add_emitter(s->root, busy_desc(S2D_EMITTER_RADIUS));
    s2d_node_set_position(emitter, 400, 300);
    s2d_scene_update(s->scene, 2);
    s2d_image *expected = draw(s);
    const s2d_kernels *const others[] = {
        s2d_scalar_kernels(),
#ifdef S2D_X86_KERNELS
        s2d_float4_kernels(),
#endif
    };
    for (size_t i = 0; i < S2D_COUNT_OF(others); i++) {
        s->scene->kernels = others[i];
        s2d_node_invalidate(emitter);
        s2d_image *actual = draw(s);
        assert_true(s2d_renderer_get_stats(picture_renderer()).vertex_bytes > 0);
        assert_same_picture(actual, expected, 0);
        s2d_image_destroy(actual);
    }
    s2d_image_destroy(expected);
}

static void each_space_keeps_its_particles(void **state) {
    const stage *s = *state;
    const s2d_rect expected[] = {[S2D_PARTICLES_IN_WORLD] = {112, 92, 16, 16},
                                 [S2D_PARTICLES_IN_PARENT] = {318, 188, 24, 24},
                                 [S2D_PARTICLES_LOCAL] = {378, 188, 24, 24}};
    for (int variant = 0; variant < 9; variant++) {
        s2d_emitter_desc desc = red_dot;
        desc.space = (s2d_particle_space)(variant % 3);
        const s2d_node parent = variant / 3 == 1 ? s2d_batch_create(s->root) : s2d_node_create(s->root);
        const s2d_node emitter = add_emitter(parent, desc);
        if (variant / 3 == 2) {
            s2d_node_set_repeat(emitter, 5000, 0); /* which gives it a space of its own */
        }
        s2d_node_set_position(parent, 100, 100);
        s2d_node_set_scale(parent, 2, 2);
        s2d_node_set_position(emitter, 10, 0);
        s2d_scene_update(s->scene, 0.1F);
        assert_rect(find_red(s), 112, 92, 16, 16, 0);

        s2d_node_set_position(parent, 300, 200);
        s2d_node_set_scale(parent, 3, 3);
        s2d_node_set_position(emitter, 30, 0);
        const s2d_rect place = expected[desc.space];
        assert_rect(find_red(s), place.x, place.y, place.w, place.h, 0);
        s2d_scene_update(s->scene, 0.1F);
        assert_rect(find_red(s), place.x, place.y, place.w, place.h, 0);
        s2d_node_destroy(parent);
    }
}

static void particles_scroll_with_their_parallax_layer(void **state) {
    const stage *s = *state;
    for (s2d_particle_space space = S2D_PARTICLES_IN_WORLD; space <= S2D_PARTICLES_LOCAL; space++) {
        s2d_emitter_desc desc = red_dot;
        desc.space = space;
        const s2d_node layer = add_node(s->root, 100, 0);
        s2d_node_set_parallax(layer, 0.25F, 1);
        s2d_node_set_position(add_emitter(layer, desc), 400, 100);
        s2d_camera_set_position(s->camera, 800, 300);
        s2d_scene_update(s->scene, 0.1F);
        assert_rect(find_red(s), 396, 96, 8, 8, 0);
        s2d_camera_set_position(s->camera, 2000, 300);
        s2d_scene_update(s->scene, 0.1F);
        assert_rect(find_red(s), 96, 96, 8, 8, 0);
        s2d_node_destroy(layer);
    }
}

static void walk(void *node, float seconds) {
    const s2d_node hero = *(s2d_node *)node;
    s2d_node_set_position(hero, s2d_node_get_position(hero).x + 400 * seconds, 100);
}

static void a_trail_lies_still_behind_an_interpolated_parent(void **state) {
    const stage *s = *state;
    s2d_node hero = s2d_batch_create(s->root);
    s2d_node_set_position(hero, 0, 100);
    s2d_node_set_interpolated(hero, true);
    s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = walk, .user = &hero, .seconds = 0.25F});
    s2d_scene_update(s->scene, 0.25F);
    add_emitter(hero, red_dot);
    for (int frame = 0; frame < 6; frame++) {
        s2d_scene_update(s->scene, 0.125F);
        assert_rect(find_red(s), 46, 96, 8, 8, 0);
    }
}

static void a_steady_stream_is_one_call_and_seldom_sends_indices(void **state) {
    const stage *s = *state;
    s2d_emitter_desc desc = busy_desc(S2D_EMITTER_GRAVITY);
    desc.max_particles = 1000;
    desc.blend = S2D_BLEND_ADDITIVE;
    s2d_node_set_position(add_emitter(s->root, desc), 400, 300);
    add_sprite(s->root, s->white, 10, 10);
    run_scene(s->scene, 2, 60);
    picture_cost(s->scene, 8, 6);
    int rebuilds = 0;
    for (int frame = 0; frame < 100; frame++) { /* its count changes in nearly all */
        s2d_scene_update(s->scene, 1.0F / 60);
        const s2d_renderer_stats stats = picture_cost(s->scene, 8, 6);
        assert_int_equal(stats.draw_calls, 1);
        rebuilds += stats.index_bytes > 0;
    }
    assert_in_range(rebuilds, 0, 5);
    s2d_scene_update(s->scene, 0);
    assert_int_equal(picture_cost(s->scene, 8, 6).vertex_bytes, 0);
}

static void nothing_is_left_of_the_dead(void **state) {
    const stage *s = *state;
    s2d_node_set_position(add_emitter(s->root, red_dot), 100, 100);
    s2d_scene_update(s->scene, 9);
    assert_rect(find_red(s), 96, 96, 8, 8, 0);
    s2d_scene_update(s->scene, 2);
    assert_rect(find_red(s), 0, 0, 0, 0, 0);
}

static void a_draw_survives_a_lack_of_memory(void **state) {
    stage *s = *state;
    s2d_emitter_desc desc = red_dot;
    desc.burst = 300;
    s2d_node_set_position(add_emitter(s->root, desc), 100, 100);
    s2d_scene_update(s->scene, 0);
    s2d_image *image = NULL;
    for (size_t attempt = 1; !image; attempt++) {
        s->heap.fail_at = s->heap.requests + 1 + attempt / 4;
        image = s2d_renderer_capture(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 800, .height = 600});
        if (!image) {
            assert_error_has("out of memory");
        }
    }
    assert_true(s->heap.refusals > 10);
    assert_rect(picture_find_color(image, RED, 0), 96, 96, 8, 8, 0);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(particles_look_like_sprites),
        stage_test(a_flat_emitter_shows_nothing_with_or_without_culling),
        stage_test(every_instruction_set_draws_the_same),
        stage_test(each_space_keeps_its_particles),
        stage_test(particles_scroll_with_their_parallax_layer),
        stage_test(a_trail_lies_still_behind_an_interpolated_parent),
        stage_test(a_steady_stream_is_one_call_and_seldom_sends_indices),
        stage_test(nothing_is_left_of_the_dead),
        stage_test(a_draw_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
