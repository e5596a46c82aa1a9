/* Tints, opacity and blend modes, by the pixel. */
#include "support/picture.h"
#include "support/stage.h"

static s2d_node add_cover(s2d_node parent, s2d_color color) {
    s2d_node box = add_box(parent, 0, 0, 800, 600, color);
    assert_ok(s2d_node_set_anchor(box, 0, 0));
    return box;
}

#define assert_drawn(s, background, expected)                                                                          \
    do {                                                                                                               \
        s2d_image *image = picture_draw((s)->scene, 8, 6, background);                                                 \
        assert_filled(image, expected, 1);                                                                             \
        s2d_image_destroy(image);                                                                                      \
    } while (0)

static void each_mode_follows_its_formula_at_full_and_half_opacity(void **state) {
    const s2d_color under = s2d_rgb(100, 200, 50), over = s2d_rgb(200, 100, 0);
    const s2d_color expected[][2] = {[S2D_BLEND_NORMAL] = {over, s2d_rgb(150, 150, 25)},
                                     [S2D_BLEND_ADDITIVE] = {s2d_rgb(255, 255, 50), s2d_rgb(200, 250, 50)},
                                     [S2D_BLEND_MULTIPLY] = {s2d_rgb(78, 78, 0), s2d_rgb(89, 139, 25)},
                                     [S2D_BLEND_SCREEN] = {s2d_rgb(222, 222, 50), s2d_rgb(161, 211, 50)}};
    stage *s = *state;
    s2d_node cover = add_cover(s->root, over);
    for (int mode = S2D_BLEND_NORMAL; mode <= S2D_BLEND_SCREEN; mode++) {
        assert_ok(s2d_node_set_blend(cover, (s2d_blend)mode));
        for (int half = 0; half < 2; half++) {
            assert_ok(s2d_node_set_opacity(cover, half ? 0.5F : 1));
            assert_drawn(s, under, expected[mode][half]);
        }
        assert_ok(s2d_node_set_opacity(cover, 0));
        assert_drawn(s, under, under);
    }
}

static void a_blend_mode_is_not_inherited(void **state) {
    stage *s = *state;
    s2d_node parent = add_cover(s->root, RED);
    add_cover(parent, BLUE);
    assert_ok(s2d_node_set_blend(parent, S2D_BLEND_ADDITIVE));
    assert_drawn(s, GREEN, BLUE);
}

static void normal_and_additive_share_a_draw_call(void **state) {
    stage *s = *state;
    for (int i = 0; i < 10; i++)
        assert_ok(
            s2d_node_set_blend(add_sprite(s->root, s->white, 9, 9), i % 2 ? S2D_BLEND_ADDITIVE : S2D_BLEND_NORMAL));
    assert_int_equal(picture_cost(s->scene, 80, 60).draw_calls, 1);
}

static void colour_and_opacity_multiply_down_the_tree_and_through_batches(void **state) {
    stage *s = *state;
    s2d_node batch = s2d_batch_create(s->root), cover = add_cover(s2d_node_create(batch), WHITE);
    assert_ok(s2d_node_set_color(cover, s2d_rgb(128, 255, 200)));
    assert_drawn(s, BLACK, s2d_rgb(128, 255, 200));
    assert_ok(s2d_node_set_color(s->root, s2d_rgb(128, 64, 255)));
    assert_drawn(s, BLACK, s2d_rgb(64, 64, 200));
    assert_ok(s2d_node_set_opacity(batch, 0.5F));
    assert_drawn(s, BLACK, s2d_rgb(32, 32, 100));
    assert_ok(s2d_node_set_color(batch, s2d_rgba(255, 255, 255, 128)));
    assert_drawn(s, BLACK, s2d_rgb(16, 16, 50));
    assert_ok(s2d_node_set_parent(cover, s->root));
    assert_drawn(s, BLACK, s2d_rgb(64, 64, 200));
}

static void a_parents_opacity_applies_to_each_child_in_turn(void **state) {
    stage *s = *state;
    add_cover(s->root, RED);
    add_cover(s->root, BLUE);
    assert_ok(s2d_node_set_opacity(s->root, 0.5F));
    assert_drawn(s, BLACK, s2d_rgb(64, 0, 128));
}

static void half_alpha_leaves_an_opaque_target_opaque(void **state) {
    stage *s = *state;
    add_cover(s->root, s2d_rgba(255, 0, 0, 128));
    assert_drawn(s, BLUE, s2d_rgb(128, 0, 127));
}

static void a_capture_has_straight_alpha(void **state) {
    stage *s = *state;
    assert_drawn(s, s2d_rgba(200, 100, 0, 128), s2d_rgba(200, 100, 0, 128));
    add_cover(s->root, s2d_rgba(255, 100, 0, 128));
    assert_drawn(s, CLEAR, s2d_rgba(255, 100, 0, 128));
}

static void premultiplied_pixels_are_not_multiplied_again(void **state) {
    stage *s = *state;
    s2d_texture *texture =
        s2d_texture_create(s->assets, 1, 1, &(s2d_color){100, 0, 0, 128}, &(s2d_texture_desc){.premultiplied = true});
    assert_ok(s2d_sprite_set_frame(add_cover(s->root, WHITE), s2d_texture_get_frame(texture)));
    assert_drawn(s, BLUE, s2d_rgb(100, 0, 127));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_mode_follows_its_formula_at_full_and_half_opacity),
        stage_test(a_blend_mode_is_not_inherited),
        stage_test(normal_and_additive_share_a_draw_call),
        stage_test(colour_and_opacity_multiply_down_the_tree_and_through_batches),
        stage_test(a_parents_opacity_applies_to_each_child_in_turn),
        stage_test(half_alpha_leaves_an_opaque_target_opaque),
        stage_test(a_capture_has_straight_alpha),
        stage_test(premultiplied_pixels_are_not_multiplied_again),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
