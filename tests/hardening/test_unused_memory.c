/* What is only kept to save time is released once it has long been unused, and not before. */
#include "hardening/gl_census.h"
#include "support/picture.h"
#include "support/stage.h"

enum { SOON = 400, LATER = 200 }; /* draws */

static const s2d_draw_desc small = {32, 32, .background = {0, 0, 0, 255}};

static void draw(s2d_renderer *renderer, const stage *s, int times) {
    for (int i = 0; i < times; i++)
        assert_ok(s2d_renderer_draw(renderer, s->scene, &small));
}

static void the_textures_of_groups_masks_and_backdrops_come_back(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_census_loader});
    const s2d_node effects = s2d_node_create(s->root);
    const s2d_node masked = add_box(effects, 200, 200, 200, 200, RED);
    assert_ok(s2d_node_set_clip_mask(masked, add_box(effects, 250, 250, 200, 200, BLUE), false));
    assert_ok(s2d_node_set_blend(add_box(effects, 300, 300, 200, 200, GREEN), S2D_BLEND_DIFFERENCE));
    for (int i = 0; i < 3; i++)
        assert_ok(s2d_node_set_grouped(add_box(effects, 500, 100 + 150 * (float)i, 100, 100, GREEN), true));
    s2d_image *first = s2d_renderer_capture(renderer, s->scene, &small);
    draw(renderer, s, SOON + LATER);
    const long in_use = gl_census_take().textures;

    assert_ok(s2d_node_set_visible(effects, false));
    draw(renderer, s, SOON);
    const long kept = gl_census_take().textures;
    assert_true(kept >= in_use);
    draw(renderer, s, LATER);
    assert_true(gl_census_take().textures <= kept - 3);

    assert_ok(s2d_node_set_visible(effects, true));
    s2d_image *again = s2d_renderer_capture(renderer, s->scene, &small);
    assert_same_picture(again, first, 0);
    s2d_image_destroy(first);
    s2d_image_destroy(again);
    s2d_renderer_destroy(renderer);
}

static void glyphs_and_their_page_come_back_unless_a_label_shows_them(void **state) {
    stage *s = *state;
    s2d_texture_release(s->white);
    const s2d_node gone = s2d_label_create(s->root, "abcdef", NULL), still = s2d_label_create(s->root, "xyz", NULL);
    assert_ok(s2d_node_set_position(gone, 400, 300) && s2d_node_set_position(still, 400, 200));
    draw(picture_renderer(), s, 1);
    s2d_node_destroy(gone);
    draw(picture_renderer(), s, SOON);
    assert_int_equal(s2d_assets_get_text_stats(s->assets).cached_glyphs, 9);
    draw(picture_renderer(), s, LATER);
    assert_int_equal(s2d_assets_get_text_stats(s->assets).cached_glyphs, 3);
    s2d_node_destroy(still);
    draw(picture_renderer(), s, SOON + LATER);
    assert_int_equal(s2d_assets_get_text_stats(s->assets).cached_bytes, 0);
    assert_int_equal(s2d_assets_get_stats(s->assets).pages, 0);
}

static void an_emptied_page_and_the_overlay_give_their_textures_back(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_census_loader});
    s2d_texture_release(s->white);
    const s2d_node label = s2d_label_create(s->root, "abcdef", NULL);
    assert_ok(s2d_node_set_position(label, 400, 300));
    draw(renderer, s, 1);
    s2d_node_destroy(label);
    draw(renderer, s, SOON);
    const long with_page = gl_census_take().textures;
    draw(renderer, s, LATER);
    const long bare = gl_census_take().textures;
    assert_true(bare < with_page);

    for (int round = 0; round < 2; round++) {
        assert_ok(s2d_renderer_draw(renderer, s->scene, &(s2d_draw_desc){320, 240, .overlay = S2D_OVERLAY_STATISTICS}));
        draw(renderer, s, SOON);
        assert_true(gl_census_take().textures > bare);
        draw(renderer, s, LATER);
        assert_int_equal(gl_census_take().textures, bare);
    }
    s2d_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(the_textures_of_groups_masks_and_backdrops_come_back),
                                       stage_test(glyphs_and_their_page_come_back_unless_a_label_shows_them),
                                       stage_test(an_emptied_page_and_the_overlay_give_their_textures_back)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
