/* Why a node is not on screen. */
#include "support/stage.h"

#include <string.h>

#define assert_reason(node, camera, reason, words) check_reason(node, camera, S2D_VISIBILITY_##reason, words, __LINE__)

static void check_reason(s2d_node node, s2d_camera *camera, s2d_visibility reason, const char *words, int line) {
    char text[512];
    s2d_visibility found = s2d_node_explain_visibility(node, camera, text, sizeof text);
    if (found != reason || !strstr(text, words))
        fail_msg("line %d: the reason is %d, \"%s\"", line, found, text);
}

static s2d_node named(s2d_node node, const char *name) {
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static s2d_node add_coin(const stage *s) {
    s2d_node cave = named(add_node(s->root, 400, 300), "cave");
    return named(add_box(add_node(cave, 0, 0), 0, 0, 20, 20, YELLOW), "coin");
}

static void the_ancestor_at_fault_is_named(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s), cave = s2d_node_find(s->root, "cave");
    assert_reason(coin, s->camera, ON_SCREEN, "sprite \"coin\" is on screen, at (");
    assert_reason(cave, s->camera, EMPTY, "ask about its children");
    assert_ok(s2d_camera_set_enabled(s->camera, false));
    assert_reason(coin, s->camera, CAMERA_DISABLED, "disabled");
    assert_ok(s2d_node_set_camera_mask(cave, 6));
    assert_reason(coin, s->camera, CAMERA_MASK, "node \"cave\" has the camera mask 0x6, which shares no bit");
    assert_ok(s2d_node_set_size(coin, 0, 20));
    assert_reason(coin, s->camera, EMPTY, "0 x 20");
    assert_ok(s2d_node_set_skew(cave, 45, 45));
    assert_reason(coin, s->camera, ZERO_SCALE, "\"cave\" has a skew");
    assert_ok(s2d_node_set_scale(cave, 0, 2));
    assert_reason(coin, s->camera, ZERO_SCALE, "\"cave\" has a scale of 0 x 2");
    assert_ok(s2d_node_set_color(coin, CLEAR));
    assert_reason(coin, s->camera, TRANSPARENT, "it has a colour with an alpha of 0");
    assert_ok(s2d_node_set_color(coin, WHITE) && s2d_node_set_opacity(cave, 0) && s2d_node_set_grouped(cave, true));
    assert_reason(coin, s->camera, TRANSPARENT, "\"cave\" has an opacity of 0");
    assert_ok(s2d_node_set_visible(cave, false));
    assert_reason(coin, s->camera, HIDDEN, "sprite \"coin\" is hidden by its ancestor node \"cave\"");
}

static void it_says_where_a_node_outside_the_view_is(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s);
    assert_ok(s2d_node_set_position(coin, 500, -400));
    assert_reason(coin, s->camera, OUTSIDE_VIEW, "90 to the right and 90 below: in view space it spans (890, -110)");
    assert_ok(s2d_node_set_position(coin, 0, 0) && s2d_node_set_parallax(coin, 3, 1));
    assert_ok(s2d_camera_set_position(s->camera, 1000, 300) && s2d_node_set_parallax_origin(coin, -400, 0));
    assert_reason(coin, s->camera, OUTSIDE_VIEW, "1390 to the left:");
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
    assert_reason(coin, s->camera, OUTSIDE_VIEW, "1390 to the left:");
    assert_ok(s2d_node_set_repeat(coin, 100, 0));
    assert_reason(coin, s->camera, ON_SCREEN, "on screen");
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){1, 0, 1, 1}));
    assert_reason(coin, s->camera, OUTSIDE_VIEW, "viewport");
}

static void the_clip_that_leaves_nothing_is_named(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s), cave = s2d_node_find(s->root, "cave"), inner = s2d_node_get_parent(coin);
    assert_ok(s2d_node_set_rotation(cave, 30) && s2d_node_set_clip_rect(inner, &(s2d_rect){8, 8, 50, 50}));
    assert_reason(coin, s->camera, ON_SCREEN, "on screen");
    assert_ok(s2d_node_set_clip_rect(cave, &(s2d_rect){-50, -50, 50, 50}));
    assert_reason(coin, s->camera, CLIPPED, "\"cave\" has a clip rectangle from (-50, -50) to (0, 0)");
    assert_ok(s2d_node_set_clip_mask(inner, named(add_box(s->root, 400, 300, 90, 90, WHITE), "hole"), true));
    assert_reason(coin, s->camera, CLIPPED, "has the inverted mask sprite \"hole\"");
}

static void blank_pictures_and_covers_are_noticed(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s), label = s2d_label_create(coin, "Hi", NULL);
    assert_reason(add_box(s->root, 400, 300, 20, 20, CLEAR), s->camera, TRANSPARENT, "texture");
    assert_reason(label, s->camera, ON_SCREEN, "label #");
    assert_ok(s2d_label_set_revealed(label, 0));
    assert_reason(label, s->camera, EMPTY, "draws nothing");
    named(add_box(s->root, 400, 300, 800, 600, BLUE), "sky");
    assert_reason(coin, s->camera, ON_SCREEN, "where sprite \"sky\" is drawn over it");
}

static void no_camera_means_the_closest(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s);
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600, .mask = 2});
    assert_reason(coin, NULL, ON_SCREEN, "on screen");
    assert_ok(s2d_node_set_camera_mask(coin, 2) && s2d_camera_set_position(hud, 400, -400));
    assert_reason(coin, NULL, OUTSIDE_VIEW, "above");
}

static s2d_camera *add_curtain(const stage *s, s2d_rect viewport) {
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2, .background = {9, 8, 7, 255}});
    assert_ok(s2d_camera_set_viewport(camera, viewport));
    return camera;
}

static void later_opaque_backgrounds_paint_over_it(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s);
    add_curtain(s, (s2d_rect){0, 0, 0.51F, 1});
    assert_reason(coin, NULL, ON_SCREEN, "is on screen, at (40");
    s2d_camera *right = add_curtain(s, (s2d_rect){0.51F, 0, 0.0025F, 1}); /* up to the coin's edge */
    assert_reason(coin, NULL, PAINTED_OVER, "mask 0x2, has the opaque background (9, 8, 7)");
    assert_reason(coin, s->camera, PAINTED_OVER, "painted over");
    assert_ok(s2d_camera_set_enabled(right, false));
    assert_reason(coin, NULL, ON_SCREEN, "on screen");
    assert_ok(s2d_camera_set_enabled(right, true) && s2d_camera_set_background(right, (s2d_color){0, 0, 0, 254}));
    assert_reason(coin, NULL, ON_SCREEN, "on screen");
    assert_ok(s2d_camera_set_background(right, RED) && s2d_camera_set_order(right, -1));
    assert_reason(coin, NULL, ON_SCREEN, "on screen");
}

static void a_render_target_is_not_the_screen(void **state) {
    stage *s = *state;
    s2d_node coin = add_coin(s);
    s2d_texture *texture = s2d_texture_create_render_target(s->assets, 200, 150, NULL);
    s2d_camera *minimap =
        s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 1600, .height = 1200, .mask = 5, .background = RED});
    assert_ok(s2d_camera_set_render_target(minimap, texture));
    assert_reason(coin, NULL, ON_SCREEN, "in the window");
    assert_ok(s2d_node_set_position(coin, 1000, 0));
    assert_reason(coin, NULL, OUTSIDE_VIEW, "(800, 600). Another camera draws it into a render target");
    assert_reason(coin, minimap, ON_SCREEN, "in a camera's render target");
    assert_ok(s2d_node_set_camera_mask(coin, 4));
    assert_reason(coin, NULL, IN_RENDER_TARGET, "is drawn, at (");
    add_curtain(s, (s2d_rect){0, 0, 1, 1});
    assert_reason(coin, NULL, IN_RENDER_TARGET, "render target");
    assert_ok(s2d_camera_set_render_target(add_curtain(s, (s2d_rect){0, 0, 1, 1}), texture));
    assert_reason(coin, NULL, PAINTED_OVER, "painted over");
}

static void the_buffer_may_be_small_and_the_node_gone(void **state) {
    stage *s = *state;
    s2d_node coin = named(add_coin(s), "\xE2\x82\xAC");
    char text[11];
    assert_int_equal(s2d_node_explain_visibility(coin, NULL, NULL, 0), S2D_VISIBILITY_ON_SCREEN);
    assert_int_equal(s2d_node_explain_visibility(coin, NULL, text, sizeof text), S2D_VISIBILITY_ON_SCREEN);
    assert_string_equal(text, "sprite \"");
    s2d_scene *other = s2d_scene_create(NULL);
    assert_reason(coin, s2d_scene_camera(other), UNKNOWN, "another scene");
    s2d_scene_destroy(other);
    s2d_camera *fresh = s2d_camera_create(s->scene, NULL);
    s->heap.fail_at = s->heap.requests + 1;
    assert_reason(coin, fresh, UNKNOWN, "memory");
    s2d_node_destroy(coin);
    assert_reason(coin, NULL, UNKNOWN, "destroyed");
}

static void a_camera_that_takes_the_node_answers_before_one_that_masks_it_out(void **state) {
    stage *s = *state;
    const s2d_node area = s2d_hit_area_create(add_node(s->root, 400, 300), 20, 20);
    const s2d_node glass = add_coin(s);
    const s2d_color clear = CLEAR;
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(s->scene), 1, 1, &clear, NULL);
    assert_ok(s2d_sprite_set_frame(glass, s2d_texture_get_frame(texture)));
    assert_ok(s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2}));
    assert_reason(area, NULL, EMPTY, "draws nothing");
    assert_reason(glass, NULL, TRANSPARENT, "its texture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_ancestor_at_fault_is_named),
        stage_test(it_says_where_a_node_outside_the_view_is),
        stage_test(the_clip_that_leaves_nothing_is_named),
        stage_test(blank_pictures_and_covers_are_noticed),
        stage_test(no_camera_means_the_closest),
        stage_test(later_opaque_backgrounds_paint_over_it),
        stage_test(a_render_target_is_not_the_screen),
        stage_test(the_buffer_may_be_small_and_the_node_gone),
        stage_test(a_camera_that_takes_the_node_answers_before_one_that_masks_it_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
