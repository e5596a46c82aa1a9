/* Records reach GL in few uploads, when they are needed, and never into storage that the GPU may be reading. */
#include "spied.h"
#include "support/random.h"

enum { CROWD = 100000, FRAMES = 12 };

static s2d_node crowd[CROWD];

static void scatter(stage *s, s2d_node parent, int count, float width, float height) {
    rng random = {3};
    for (int i = 0; i < count; i++) {
        const float x = rng_float(&random, 10, width - 10);
        crowd[i] = add_sprite(parent, s->white, x, rng_float(&random, 10, height - 10));
        assert_ok(s2d_node_set_color(crowd[i], texel_pattern(i % 61, i % 59)));
    }
}

static s2d_animation *create_blink(stage *s) {
    s2d_frame *frames[] = {s2d_texture_get_frame(s->white), s2d_texture_get_frame(texture_quarters(s->assets, 8, 8))};
    return s2d_animation_create(frames, 2, &(s2d_animation_desc){.fps = 12});
}

static void a_hundredth_of_a_crowd_moves_in_a_few_small_uploads(void **state) {
    stage *s = *state;
    rng random = {4};
    scatter(s, s->root, CROWD, 800, 600);
    spied_frame(s, 8, 6);
    assert_int_equal(count_visible(s->camera), CROWD);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD / 100; i++) {
            const s2d_node mover = crowd[rng_below(&random, CROWD)];
            assert_ok(s2d_node_set_position(mover, rng_float(&random, 10, 790), 300));
        }
        const gl_spy_counts gl = spied_frame(s, 8, 6);
        assert_in_range(gl.uploads, 1, 16);
        assert_in_range(gl.upload_bytes, 1, 250000);
        assert_int_equal(gl.uploads_in_use, 0);
    }
}

static void a_crowd_that_all_moves_uploads_into_no_storage_in_use(void **state) {
    stage *s = *state;
    scatter(s, s->root, CROWD / 10, 800, 600);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD / 10; i++)
            assert_ok(s2d_node_translate(crowd[i], 3, 0) && s2d_node_set_rotation(crowd[i], (float)(i + frame)));
        const gl_spy_counts gl = spied_frame(s, 8, 6);
        assert_true(gl.uploads > 0);
        assert_int_equal(gl.uploads_in_use, 0);
    }
}

static void a_scrolling_animated_level_uploads_into_no_storage_in_use(void **state) {
    stage *s = *state;
    s2d_animation *blink = create_blink(s);
    scatter(s, s->root, CROWD / 10, 16000, 600);
    for (int i = 0; i < CROWD / 10; i++)
        assert_ok(s2d_sprite_play_from(crowd[i], blink, (float)i / 1000));
    for (int frame = 0; frame < 150; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, 400 + 11 * (float)frame, 300));
        const gl_spy_counts gl = spied_frame(s, 8, 6);
        assert_true(gl.uploads > 0);
        assert_int_equal(gl.uploads_in_use, 0);
    }
}

static void the_first_frame_of_a_large_level_uploads_only_what_is_near_the_view(void **state) {
    stage *s = *state;
    scatter(s, s->root, CROWD, 400000, 600);
    assert_ok(s2d_camera_set_position(s->camera, 200000, 300));
    const uint64_t bytes = spied_frame(s, 8, 6).upload_bytes - s2d_renderer_get_stats(spied_renderer()).texture_bytes;
    const size_t visible = count_visible(s->camera);
    assert_in_range(visible, 100, 300);
    assert_in_range(bytes, visible * 16, visible * 256);
}

static void edit(stage *s, rng *random, s2d_node *sprite, s2d_vec2 centre) {
    s2d_node parent = s2d_node_get_parent(*sprite);
    const float x = centre.x + rng_float(random, -600, 600), y = centre.y + rng_float(random, -500, 500);
    switch (rng_below(random, 6)) {
    case 0:
        assert_ok(s2d_node_set_position(*sprite, x, y));
        break;
    case 1:
        assert_ok(s2d_node_set_rotation(*sprite, x) && s2d_node_set_scale(*sprite, 2, 1));
        break;
    case 2:
        assert_ok(s2d_node_set_size(*sprite, rng_float(random, 8, 40), 20));
        break;
    case 3:
        assert_ok(s2d_node_set_color(*sprite, texel_pattern(rng_int(random, 0, 60), 1)));
        break;
    case 4:
        assert_ok(s2d_node_set_visible(*sprite, !s2d_node_get_visible(*sprite)));
        break;
    default:
        s2d_node_destroy(*sprite);
        *sprite = add_sprite(parent, s->white, x, y);
    }
}

static void assert_a_fresh_renderer_agrees(stage *s) {
    s2d_image *kept = spied_picture(s, 200, 150);
    s2d_renderer *renderer = s2d_renderer_create(NULL);
    s2d_image *fresh =
        s2d_renderer_capture(renderer, s->scene, &(s2d_draw_desc){.width = 200, .height = 150, .background = BLACK});
    assert_ok(fresh);
    assert_in_range(picture_count_color(fresh, BLACK, 0), 1, 200 * 150 - 200);
    assert_same_picture(kept, fresh, 0);
    s2d_image_destroy(kept);
    s2d_image_destroy(fresh);
    s2d_renderer_destroy(renderer);
}

/* Records are uploaded ahead of the view, so an edit may find one there that has never been drawn. */
static void scroll_and_compare(stage *s, int edits) {
    enum { COUNT = 20000 };
    rng random = {6};
    s2d_animation *blink = create_blink(s);
    scatter(s, s->root, COUNT, 8000, 3000);
    for (int i = 0; i < COUNT; i += 7)
        assert_ok(s2d_sprite_play(crowd[i], blink));
    s2d_vec2 at = {4000, 1500}, velocity = {0, 0};
    for (int frame = 0; frame < 240; frame++) {
        if (frame % 20 == 0) {
            velocity.x = rng_float(&random, -30, 30);
            velocity.y = rng_float(&random, -12, 12);
        }
        at = (s2d_vec2){at.x + velocity.x + (frame == 100 ? 1500.0F : frame == 130 ? -1500.0F : 0), at.y + velocity.y};
        assert_ok(s2d_camera_set_position(s->camera, at.x, at.y));
        for (int i = 0; i < edits; i++)
            edit(s, &random, &crowd[rng_below(&random, COUNT)], at);
        spied_frame(s, 200, 150);
        if (frame % 8 == 7)
            assert_a_fresh_renderer_agrees(s);
    }
}

static void a_scrolled_level_looks_as_it_does_to_a_fresh_renderer(void **state) {
    scroll_and_compare(*state, 0);
}

static void so_does_one_that_is_edited_in_and_out_of_view(void **state) {
    scroll_and_compare(*state, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        spied_test(a_hundredth_of_a_crowd_moves_in_a_few_small_uploads),
        spied_test(a_crowd_that_all_moves_uploads_into_no_storage_in_use),
        spied_test(a_scrolling_animated_level_uploads_into_no_storage_in_use),
        spied_test(the_first_frame_of_a_large_level_uploads_only_what_is_near_the_view),
        spied_test(a_scrolled_level_looks_as_it_does_to_a_fresh_renderer),
        spied_test(so_does_one_that_is_edited_in_and_out_of_view),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
