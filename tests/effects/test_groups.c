/* Groups, and the flash. */
#include "effects/tilted.h"

static s2d_node add_blue_over_red(s2d_node parent) {
    s2d_node both = s2d_node_create(parent);
    add_box(both, -10, 0, 60, 60, RED);
    add_box(both, 10, 0, 60, 60, BLUE);
    return both;
}

static void a_group_fades_as_a_whole(void **state) {
    stage *s = *state;
    s2d_node both = add_blue_over_red(tilt(s));
    assert_ok(s2d_node_set_opacity(both, 0.5F));
    assert_shows(s, both, 0, 0, s2d_rgb(64, 0, 128), 1);
    assert_ok(s2d_node_set_grouped(both, true));
    assert_shows(s, both, 0, 0, s2d_rgb(0, 0, 128), 1);
    assert_shows(s, both, -37, 27, s2d_rgb(128, 0, 0), 1);
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_grouped(both, false));
    assert_shows(s, both, 0, 0, s2d_rgb(64, 0, 128), 1);
}

static void an_opaque_group_looks_like_no_group(void **state) {
    stage *s = *state;
    s2d_node both = add_blue_over_red(tilt(s));
    add_sprite(both, texture_painted(s->assets, 31, 17, texel_pattern, NULL), 60, 40);
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0.1F, 0.3F, 0.7F, 0.6F}));
    s2d_image *plain = picture_draw(s->scene, 500, 400, BLACK);
    assert_ok(s2d_node_set_grouped(both, true) && s2d_node_set_grouped(s->root, true));
    s2d_image *grouped = picture_draw(s->scene, 500, 400, BLACK);
    assert_same_picture(grouped, plain, 1);
    s2d_image_destroy(plain);
    s2d_image_destroy(grouped);
}

static void groups_nest_with_each_other_and_with_clips(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node outer = add_node(parent, 0, 0);
    add_box(outer, 0, 0, 200, 200, GREEN);
    s2d_node inner = add_blue_over_red(outer);
    assert_ok(s2d_node_set_grouped(outer, true) && s2d_node_set_opacity(parent, 0.5F));
    assert_ok(s2d_node_set_grouped(inner, true) && s2d_node_set_opacity(inner, 0.5F));
    assert_ok(s2d_node_set_clip_rect(outer, &(s2d_rect){-80, -80, 160, 90}));
    assert_ok(s2d_node_set_clip_rect(inner, &(s2d_rect){-10, -80, 160, 160}));
    assert_shows(s, parent, 0, 0, s2d_rgb(0, 64, 64), 1);
    assert_shows(s, parent, -15, 0, s2d_rgb(0, 128, 0), 1);
    assert_shows(s, parent, 0, 20, BLACK, 0);
    assert_same_unoptimized(s);
}

static void a_groups_blend_mode_applies_to_its_picture(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(parent, 0, 0, 200, 200, GREEN);
    s2d_node group = add_box(parent, 0, 0, 60, 60, RED);
    add_box(group, 30, 30, 20, 20, BLUE);
    assert_ok(s2d_node_set_blend(group, S2D_BLEND_ADDITIVE) && s2d_node_set_grouped(group, true));
    assert_int_equal(s2d_node_get_blend(s2d_node_clone(group, add_node(parent, 9999, 0))), S2D_BLEND_ADDITIVE);
    assert_shows(s, parent, 0, 0, s2d_rgb(0, 255, 255), 0);
    assert_shows(s, parent, 20, 20, YELLOW, 0);
    assert_ok(s2d_node_set_blend(group, S2D_BLEND_MULTIPLY) && s2d_node_set_grouped(group, false));
    assert_int_equal(s2d_node_get_blend(group), S2D_BLEND_MULTIPLY);
}

static void fading_a_group_repaints_none_of_its_quads(void **state) {
    stage *s = *state;
    s2d_node group = s2d_node_create(s->root);
    for (int i = 0; i < 500; i++)
        add_sprite(group, s->white, (float)i, 300);
    assert_ok(s2d_node_set_grouped(group, true));
    picture_cost(s->scene, 80, 60);
    assert_ok(s2d_node_set_opacity(group, 0.3F));
    s2d_renderer_stats cost = picture_cost(s->scene, 80, 60);
    assert_in_range(cost.bytes_uploaded, 1, 128);
    assert_int_equal(cost.draw_calls, 2);
}

static void a_flash_whitens_a_subtree_within_its_outline_and_its_batch(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(parent, -70, 0, 20, 20, GREEN);
    s2d_node hero = add_box(parent, 0, 0, 40, 40, WHITE);
    add_box(hero, 80, 20, 20, 20, s2d_rgba(255, 0, 0, 128));
    assert_ok(s2d_node_set_color(hero, RED) && s2d_node_set_flash(hero, 1));
    assert_shows(s, parent, 0, 0, WHITE, 0);
    assert_shows(s, parent, 60, 0, s2d_rgb(128, 128, 128), 1);
    assert_shows(s, parent, -70, 0, GREEN, 0);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
    assert_ok(s2d_node_set_flash(hero, 0.25F) && s2d_node_set_opacity(hero, 0.5F));
    assert_shows(s, parent, 0, 0, s2d_rgb(128, 32, 32), 1);
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_grouped(hero, true));
    assert_shows(s, parent, 0, 0, s2d_rgb(128, 32, 32), 1);
    assert_ok(s2d_node_set_flash(hero, -1));
    assert_near(s2d_node_get_flash(hero), 0, 0);
    assert_shows(s, parent, 0, 0, s2d_rgb(128, 0, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_group_fades_as_a_whole),
        stage_test(an_opaque_group_looks_like_no_group),
        stage_test(groups_nest_with_each_other_and_with_clips),
        stage_test(a_groups_blend_mode_applies_to_its_picture),
        stage_test(fading_a_group_repaints_none_of_its_quads),
        stage_test(a_flash_whitens_a_subtree_within_its_outline_and_its_batch),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
