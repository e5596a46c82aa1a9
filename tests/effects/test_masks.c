/* What counts as part of a mask, and with what opacity. */
#include "effects/tilted.h"

enum { SIDE = 100 };

static s2d_image *draw(const stage *s) {
    assert_ok(s2d_camera_set_design_size(s->camera, SIDE, SIDE));
    return picture_draw(s->scene, SIDE, SIDE, BLACK);
}

static size_t count_grey(const stage *s, uint8_t level) {
    s2d_image *image = draw(s);
    const size_t count = picture_count_color(image, s2d_rgb(level, level, level), 1);
    s2d_image_destroy(image);
    return count;
}

static s2d_node add_sheet(s2d_node parent) {
    s2d_node sheet = add_box(parent, 0, 0, SIDE, SIDE, WHITE);
    assert_ok(s2d_node_set_anchor(sheet, 0, 0));
    return sheet;
}

static s2d_node add_square(s2d_node parent, float x, float y) {
    s2d_node square = add_box(parent, x, y, 20, 20, RED);
    assert_ok(s2d_node_set_anchor(square, 0, 0));
    return square;
}

static bool is_picked(const stage *s, s2d_node node, float x, float y) {
    assert_ok(s2d_scene_set_target(s->scene, SIDE, SIDE, 1));
    return s2d_node_equal(s2d_scene_pick(s->scene, x, SIDE - y, NULL).node, node);
}

static void a_panel_that_holds_its_mask_fades_once(void **state) {
    stage *s = *state;
    s2d_node holder = add_node(s->root, 0, 0);
    s2d_node panel = add_sheet(holder);
    s2d_node mask = add_square(panel, 10, 10);
    assert_ok(s2d_node_set_visible(mask, false));
    for (int way = 0; way < 8; way++) {
        const bool inverted = way & 1;
        assert_ok(s2d_node_set_clip_mask(panel, mask, inverted) && s2d_node_set_opacity(panel, way < 2 ? 0.5F : 1) &&
                  s2d_node_set_opacity(holder, way < 2 ? 1 : 0.5F) &&
                  s2d_node_set_parent(mask, way < 4 ? panel : holder) && s2d_node_set_grouped(mask, way >= 6));
        assert_int_equal(count_grey(s, 128), inverted ? 9600 : 400);
        assert_int_equal(count_grey(s, 0), inverted ? 400 : 9600);
        assert_true(is_picked(s, panel, 20, 20) != inverted);
    }
    assert_ok(s2d_node_set_clip_mask(panel, mask, false) && s2d_node_set_opacity(mask, 0.5F));
    assert_int_equal(count_grey(s, 64), 400);
}

static void a_mask_takes_in_its_descendants_as_they_change(void **state) {
    stage *s = *state;
    s2d_node sheet = add_sheet(s->root);
    s2d_node mask = add_square(s->root, 10, 10);
    s2d_node child = add_square(mask, 30, 0);
    assert_ok(s2d_node_set_visible(mask, false) && s2d_node_set_clip_mask(sheet, mask, false));
    assert_int_equal(count_grey(s, 255), 800);
    assert_true(is_picked(s, sheet, 50, 20) && !is_picked(s, sheet, 35, 20));

    s2d_node grandchild = add_square(s2d_batch_create(child), 0, 30);
    assert_int_equal(count_grey(s, 255), 1200);
    assert_ok(s2d_node_set_position(grandchild, 0, 10));
    assert_int_equal(count_grey(s, 255), 1000);
    assert_ok(s2d_node_set_visible(child, false));
    assert_int_equal(count_grey(s, 255), 400);
    assert_ok(s2d_node_set_visible(child, true) && s2d_node_set_clip_rect(child, &(s2d_rect){0, 0, 10, 25}));
    assert_int_equal(count_grey(s, 255), 650);
    assert_true(is_picked(s, sheet, 45, 20) && !is_picked(s, sheet, 55, 20));
    assert_ok(s2d_node_set_parent(grandchild, mask));
    assert_int_equal(count_grey(s, 255), 800);
    assert_same_unoptimized(s);
    s2d_node_destroy(child);
    assert_int_equal(count_grey(s, 255), 600);
    assert_ok(s2d_node_set_parent(grandchild, s->root) && s2d_node_set_position(grandchild, 500, 0));
    assert_int_equal(count_grey(s, 255), 400);
}

static void a_plain_parent_is_a_mask_and_is_cloned_as_one(void **state) {
    stage *s = *state;
    s2d_node holder = add_node(s->root, 0, 0);
    s2d_node sheet = add_sheet(holder);
    s2d_node mask = add_node(holder, 0, 0);
    assert_ok(s2d_node_set_visible(mask, false) && s2d_node_set_clip_mask(sheet, mask, false));
    assert_int_equal(count_grey(s, 255), 0);
    add_square(mask, 10, 10);
    assert_ok(s2d_node_set_blend(add_square(mask, 40, 10), S2D_BLEND_ADDITIVE));
    assert_int_equal(count_grey(s, 255), 800);
    assert_ok(s2d_node_set_position(s2d_node_clone(holder, s->root), 0, 50));
    assert_int_equal(count_grey(s, 255), 1600);
}

static void what_a_mask_clips_is_no_part_of_it(void **state) {
    stage *s = *state;
    s2d_node window = add_square(s->root, 10, 10);
    s2d_node sheet = add_sheet(window);
    assert_ok(s2d_node_set_clip_mask(sheet, window, false));
    assert_int_equal(count_grey(s, 255), 400);
    assert_ok(s2d_node_set_clip_mask(sheet, (s2d_node){0}, false) && s2d_node_set_clip_mask(window, window, false));
    assert_int_equal(count_grey(s, 255), 400);
}

static void masks_may_have_masks_and_even_each_other(void **state) {
    stage *s = *state;
    s2d_node sheet = add_sheet(s->root);
    s2d_node masks[] = {add_square(s->root, 10, 10), add_square(s->root, 20, 10)};
    assert_ok(s2d_node_set_visible(masks[0], false) && s2d_node_set_visible(masks[1], false) &&
              s2d_node_set_clip_mask(sheet, masks[0], false) && s2d_node_set_clip_mask(masks[0], masks[1], false));
    assert_int_equal(count_grey(s, 255), 200);
    assert_ok(s2d_node_set_clip_mask(masks[1], masks[0], true));
    assert_int_equal(count_grey(s, 255), 200);
    assert_true(is_picked(s, sheet, 25, 20) && !is_picked(s, sheet, 15, 20));
}

static void a_soft_mask_outside_multiplies_overlapping_parts_once(void **state) {
    stage *s = *state;
    s2d_node holder = add_node(s->root, 0, 0);
    s2d_node outer = add_sheet(s->root);
    s2d_node inner = add_square(s->root, 10, 10);
    add_square(inner, 10, 0);
    assert_ok(s2d_node_set_visible(outer, false) && s2d_node_set_visible(inner, false) &&
              s2d_node_set_opacity(outer, 0.5F) && s2d_node_set_clip_mask(holder, outer, false) &&
              s2d_node_set_clip_mask(add_sheet(holder), inner, false));
    assert_int_equal(count_grey(s, 128), 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(a_panel_that_holds_its_mask_fades_once),
                                       stage_test(a_mask_takes_in_its_descendants_as_they_change),
                                       stage_test(a_plain_parent_is_a_mask_and_is_cloned_as_one),
                                       stage_test(what_a_mask_clips_is_no_part_of_it),
                                       stage_test(masks_may_have_masks_and_even_each_other),
                                       stage_test(a_soft_mask_outside_multiplies_overlapping_parts_once)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
