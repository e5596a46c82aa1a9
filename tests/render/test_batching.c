/* Mixtures that games often draw take few draw calls and quads, and look no different for it. */
#include "spied.h"
#include "support/random.h"

static s2d_node add_anywhere(s2d_node parent, rng *random) {
    const float x = (float)rng_int(random, 20, 780);
    return add_node(parent, x, (float)rng_int(random, 20, 580));
}

static s2d_node add_number(s2d_node parent, int number) {
    const s2d_node label = s2d_label_create(parent, "", NULL);
    assert_ok(s2d_label_format_text(label, "%d", number));
    return label;
}

/* The first frame also draws its records into place. */
static gl_spy_counts second_frame(stage *s) {
    spied_frame(s, 800, 600);
    return spied_frame(s, 800, 600);
}

static void assert_batching_changes_no_pixel(stage *s) {
    s2d_image *batched = spied_picture(s, 800, 600);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_BATCHING));
    assert_true(spied_frame(s, 800, 600).draw_calls >= 128);
    s2d_image *unbatched = spied_picture(s, 800, 600);
    assert_same_picture(batched, unbatched, 0);
    s2d_image_destroy(batched);
    s2d_image_destroy(unbatched);
}

static void nearest_icons_with_labels_take_two_draw_calls(void **state) {
    stage *s = *state;
    rng random = {1};
    for (int i = 0; i < 64; i++) {
        const s2d_node slot = add_anywhere(s->root, &random);
        assert_ok(s2d_node_set_scale(add_sprite(slot, texture_quarters(s->assets, 8, 8), 0, 0), 4, 4));
        add_number(slot, i);
    }
    assert_in_range(second_frame(s).draw_calls, 1, 2);
    assert_batching_changes_no_pixel(s);
}

static void sorted_shadows_under_bodies_with_a_material_take_four_draw_calls(void **state) {
    stage *s = *state;
    rng random = {2};
    s2d_material *material = s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).bgra; }");
    s2d_texture *body = texture_solid(s->assets, 8, 12, RED), *shadow = texture_solid(s->assets, 12, 4, YELLOW);
    assert_ok(s2d_node_set_y_sort(s->root, true));
    for (int i = 0; i < 2000; i++) {
        const s2d_node figure = add_anywhere(s->root, &random);
        add_sprite(figure, shadow, 0, -6);
        assert_ok(s2d_node_set_material(add_sprite(figure, body, 0, 0), material));
    }
    assert_in_range(second_frame(s).draw_calls, 1, 4);
    assert_batching_changes_no_pixel(s);
}

static void check_small_groups(stage *s, bool on_whole_pixels) {
    enum { COUNT = 300 };
    rng random = {3};
    s2d_node labels[COUNT];
    for (int i = 0; i < COUNT; i++) {
        labels[i] = add_number(add_anywhere(s->root, &random), i);
        if (!on_whole_pixels)
            assert_ok(s2d_node_set_position(labels[i], rng_float(&random, 0, 1), (float)i / COUNT));
        assert_ok(s2d_node_set_grouped(labels[i], true) && s2d_node_set_opacity(labels[i], 0.7F) &&
                  s2d_node_set_color(labels[i], texel_pattern(i % 61, i % 59)) &&
                  s2d_label_set_shadow(labels[i], 1, -1, RED));
    }
    const gl_spy_counts gl = second_frame(s);
    assert_in_range(gl.draw_calls, 1, 8);
    assert_in_range(gl.returns, 0, 3);
    s2d_image *together = spied_picture(s, 800, 600);

    /* A group that is alone in its frame does not use the atlas. */
    for (int i = 0; i < COUNT; i++) {
        for (int other = 0; other < COUNT; other++)
            assert_ok(s2d_node_set_visible(labels[other], other == i));
        spied_draw(s, (s2d_draw_desc){.width = 800, .height = 600, .background = BLACK, .keep_contents = i > 0});
    }
    s2d_image *apart = spied_picture(s, 800, 600);
    assert_true(picture_count_color(apart, BLACK, 0) < 800 * 600 - COUNT * 50);
    /* Between pixels, a corner that is shifted into the atlas rounds differently. */
    assert_same_picture(together, apart, on_whole_pixels ? 0 : 1);
    s2d_image_destroy(together);
    s2d_image_destroy(apart);
}

static void small_groups_share_passes_and_look_as_they_do_one_at_a_time(void **state) {
    check_small_groups(*state, true);
}

static void so_do_groups_between_pixels(void **state) {
    check_small_groups(*state, false);
}

static s2d_node add_round(s2d_node parent, rng *random, int index) {
    const s2d_node place = add_anywhere(parent, random);
    assert_ok(s2d_node_set_rotation(place, index % 4 == 1 ? (float)index : 0));
    return index % 2 ? s2d_shape_create_rounded_rect(place, 48, 24, 8) : s2d_shape_create_circle(place, 12);
}

static void a_circle_or_a_rounded_rectangle_takes_two_quads(void **state) {
    stage *s = *state;
    rng random = {4};
    for (int i = 0; i < 1000; i++)
        add_round(s->root, &random, i);
    second_frame(s);
    assert_in_range(s2d_renderer_get_stats(spied_renderer()).quads, 1000, 2000);
}

/* Of four points just around a pixel's centre, so that an outline through the centre itself settles nothing. */
static int count_hits(stage *s, s2d_node node, int x, int y) {
    const s2d_pick_desc desc = {.min_alpha = s2d_node_is_valid(s2d_node_get_clip_mask(node)) ? 0.5F : 0};
    int hits = 0;
    for (int i = 0; i < 4; i++) {
        const s2d_vec2 at = s2d_camera_world_to_window(s->camera, (float)x + (i & 1 ? 0.52F : 0.48F),
                                                       (float)y + (i & 2 ? 0.52F : 0.48F));
        hits += s2d_node_equal(s2d_scene_pick(s->scene, at.x, at.y, &desc).node, node);
    }
    return hits;
}

/* Pixels on the soft edge may go either way. */
static void assert_picking_agrees(stage *s, const s2d_image *image, s2d_node node, s2d_rect around) {
    size_t hits = 0;
    for (int y = (int)around.y - 3; y < (int)(around.y + around.h) + 3; y++) {
        for (int x = (int)around.x - 3; x < (int)(around.x + around.w) + 3; x++) {
            const uint8_t cover = picture_pixel(image, x, y).r;
            const bool hit = count_hits(s, node, x, y) == 4;
            if ((cover == 255 && !hit) || (cover == 0 && hit))
                fail_msg("(%d, %d) is %s, but has a cover of %d", x, y, hit ? "hit" : "missed", cover);
            hits += hit;
        }
    }
    assert_true(hits > 100);
}

/* Their quads reach beyond their outlines, at the corners most of all. */
static void round_shapes_are_picked_and_mask_where_they_are_drawn(void **state) {
    stage *s = *state;
    rng random = {5};
    for (int i = 0; i < 8; i++) {
        const s2d_node shape = add_round(s->root, &random, i * 11);
        assert_ok(s2d_node_set_position(s2d_node_get_parent(shape), 400.3F, 300.6F));
        if (i >= 4)
            assert_ok(s2d_node_set_scale(shape, 2, 1.5F));
        if (i >= 6)
            assert_ok(s2d_shape_set_fill(shape, CLEAR) && s2d_shape_set_stroke(shape, 4, WHITE));
        const s2d_rect around = s2d_node_get_world_bounds(shape);
        s2d_image *drawn = picture_draw(s->scene, 800, 600, BLACK);
        assert_picking_agrees(s, drawn, shape, around);

        const s2d_node sheet = add_box(s->root, 400, 300, 800, 600, WHITE);
        assert_ok(s2d_node_set_visible(shape, false) && s2d_node_set_clip_mask(sheet, shape, false));
        s2d_image *masked = picture_draw(s->scene, 800, 600, BLACK);
        assert_same_picture(masked, drawn, 1);
        assert_picking_agrees(s, masked, sheet, around);
        s2d_image_destroy(drawn);
        s2d_image_destroy(masked);
        s2d_node_destroy_children(s->root);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        spied_test(nearest_icons_with_labels_take_two_draw_calls),
        spied_test(sorted_shadows_under_bodies_with_a_material_take_four_draw_calls),
        spied_test(small_groups_share_passes_and_look_as_they_do_one_at_a_time),
        spied_test(so_do_groups_between_pixels),
        spied_test(a_circle_or_a_rounded_rectangle_takes_two_quads),
        stage_test(round_shapes_are_picked_and_mask_where_they_are_drawn),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
