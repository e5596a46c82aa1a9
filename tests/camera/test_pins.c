/* Nodes that are pinned to a view or to another node. */
#include "actions/reshaping.h"
#include "support/stage.h"

#include <math.h>

enum { HUD = 2 };

static s2d_camera *add_hud_camera(const stage *s) {
    return s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = HUD});
}

static s2d_node add_hud_node(const stage *s) {
    const s2d_node layer = add_node(s->root, 10, 20);
    assert_ok(s2d_node_set_camera_mask(layer, HUD));
    return add_box(layer, 0, 0, 8, 8, RED);
}

static s2d_vec2 in_window(s2d_camera *camera, s2d_node node, float x, float y) {
    const s2d_vec2 view = s2d_camera_node_to_view(camera, node, x, y);
    return s2d_camera_view_to_window(camera, view.x, view.y);
}

static void a_corner_follows_the_window_with_no_update(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node score = add_hud_node(s);
    assert_ok(s2d_scene_set_target(s->scene, 640, 360, 1) && s2d_camera_set_zoom(hud, 2));
    assert_ok(s2d_node_pin_to_view(score, &(s2d_pin_desc){.point = {1, 1}, .offset = {-8, -4}}));
    assert_point(in_window(hud, score, 4, 4), 624, 8, 1e-3);
    assert_ok(s2d_scene_set_target(s->scene, 2000, 1000, 2));
    assert_point(in_window(hud, score, 4, 4), 984, 8, 1e-3);

    assert_false(s2d_node_is_pinned(s2d_node_clone(score, s->root)));
    assert_true(s2d_node_is_pinned(score));
    const s2d_vec2 left_at = s2d_node_get_position(score);
    assert_ok(s2d_node_unpin(score) && s2d_scene_set_target(s->scene, 640, 360, 1));
    assert_point(s2d_node_get_position(score), left_at.x, left_at.y, 0);
}

static void a_tag_keeps_up_with_its_unit_and_the_camera_in_the_same_update(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node tag = add_hud_node(s);
    const s2d_node unit = add_box(s->root, 400, 300, 20, 20, BLUE);
    assert_ok(s2d_scene_set_target(s->scene, 1200, 600, 1) && s2d_node_set_parallax(unit, 0.5F, 1));
    assert_ok(s2d_camera_set_zoom(s->camera, 3) && s2d_camera_set_rotation(s->camera, 20));
    assert_ok(s2d_camera_follow(s->camera, unit, &(s2d_follow_desc){.half_life = {0.2F, 0.2F}}));
    s2d_action_run(unit, s2d_move_by(90, 30, 1, S2D_EASE_LINEAR));
    assert_ok(s2d_node_pin_to_node(tag, unit, &(s2d_pin_desc){.point = {10, 20}, .offset = {0, 6}}));
    for (int frame = 0; frame < 20; frame++) {
        s2d_scene_update(s->scene, 0.05F);
        const s2d_vec2 head = in_window(s->camera, unit, 10, 20), shown = in_window(hud, tag, 4, 4);
        assert_point(shown, head.x, head.y - 6, 0.51);
        assert_point(shown, roundf(shown.x), roundf(shown.y), 1e-3);
    }
}

static void a_pin_at_rest_costs_no_quad(void **state) {
    stage *s = *state;
    assert_ok(s2d_node_pin_to_view(add_box(s->root, 0, 0, 8, 8, RED), &(s2d_pin_desc){.point = {0.3F, 0.7F}}));
    assert_int_equal(count_visible(s->camera), 1);
    const uint64_t built = s2d_scene_get_stats(s->scene).quads_built;
    s2d_scene_update(s->scene, 1);
    assert_int_equal(count_visible(s->camera), 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).quads_built, built);
}

static void clear_and_pin_again(void *scene) {
    s2d_scene_clear(scene);
    for (int i = 0; i < 100; i++)
        assert_ok(s2d_node_pin_to_view(s2d_node_create(s2d_scene_root(scene)), NULL));
}

static void a_pin_ends_with_what_it_needs(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node unit = add_node(s->root, 5, 5);
    const s2d_node stays = add_hud_node(s), goes = add_hud_node(s), docked = add_hud_node(s);
    assert_ok(s2d_node_pin_to_node(stays, unit, NULL) && s2d_node_pin_to_view(docked, &(s2d_pin_desc){.camera = hud}));
    assert_ok(s2d_node_pin_to_node(goes, unit, &(s2d_pin_desc){.destroy_with_other = true}));
    s2d_node_destroy(unit);
    s2d_scene_update(s->scene, 0);
    assert_false(s2d_node_is_pinned(stays) || s2d_node_is_valid(goes));
    assert_true(s2d_node_is_valid(stays) && s2d_node_is_pinned(docked));
    s2d_camera_destroy(hud);
    assert_false(s2d_node_is_pinned(docked));

    assert_ok(s2d_node_pin_to_node(docked, stays, &(s2d_pin_desc){.destroy_with_other = true}));
    assert_ok(s2d_node_set_user_data(docked, s->scene, clear_and_pin_again));
    s2d_node_destroy(stays);
    s2d_scene_update(s->scene, 0);
    assert_int_equal(s2d_node_count_children(s->root), 100);
    assert_true(s2d_node_is_pinned(s2d_node_get_last_child(s->root)));
}

static void bad_pins_are_refused(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(NULL);
    const s2d_node node = add_node(s->root, 0, 0), child = add_node(node, 1, 1);
    assert_refused(s2d_node_pin_to_view(s->root, NULL));
    assert_refused(s2d_node_pin_to_view(node, &(s2d_pin_desc){.point = {NAN, 0}}));
    assert_refused(s2d_node_pin_to_view(node, &(s2d_pin_desc){.camera = s2d_scene_camera(other)}));
    assert_refused(s2d_node_pin_to_node(node, child, NULL));
    assert_refused(s2d_node_pin_to_node(node, s2d_scene_root(other), NULL));
    assert_false(s2d_node_pin_to_node(node, (s2d_node){0}, NULL) || s2d_node_is_pinned(node));
    s2d_scene_destroy(other);
}

static void a_pin_that_lacks_memory_waits_and_sets_no_error(void **state) {
    stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    assert_ok(s2d_node_pin_to_view(node, &(s2d_pin_desc){.point = {1, 1}}) && s2d_node_set_position(node, 0, 0));
    for (int i = 0; i < 99; i++)
        assert_ok(s2d_batch_create(s->root).scene);
    plant_error();
    s->heap.fail_at = s->heap.requests + 1;
    s2d_scene_update(s->scene, 0);
    assert_true(s->heap.refusals == 1 && planted_error_remains());
    s2d_scene_update(s->scene, 0);
    assert_point(s2d_node_get_position(node), 800, 600, 0);
}

static void a_pin_waits_for_those_that_it_hangs_on(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node tip = add_hud_node(s), panel = add_hud_node(s);
    const s2d_node button = add_node(panel, -30, -40), badge = add_node(button, 0, 0);
    assert_ok(s2d_node_pin_to_view(badge, &(s2d_pin_desc){.point = {0.5F, 0.5F}}));
    assert_ok(s2d_node_pin_to_node(tip, button, &(s2d_pin_desc){.point = {4, 4}}));
    assert_ok(s2d_node_pin_to_view(panel, &(s2d_pin_desc){.point = {1, 1}}));
    assert_ok(s2d_scene_set_target(s->scene, 1000, 500, 1));
    assert_point(in_window(hud, tip, 4, 4), 970, 40, 1e-3);
    assert_point(in_window(hud, badge, 0, 0), 500, 250, 1e-3);

    /* Two that hang on each other come to rest. */
    assert_ok(s2d_node_pin_to_node(panel, tip, &(s2d_pin_desc){.point = {4, 4}}));
    for (int frame = 0; frame < 3; frame++) {
        s2d_scene_update(s->scene, 0);
        assert_point(in_window(hud, tip, 4, 4), 970, 40, 1e-3);
    }
}

static void a_pinned_node_with_parallax_is_drawn_at_its_pin(void **state) {
    stage *s = *state;
    const s2d_node moon = add_box(s->root, 0, 0, 8, 8, RED);
    assert_ok(s2d_node_set_parallax(moon, 0, 0.5F) && s2d_camera_set_position(s->camera, 1400, 900));
    assert_ok(s2d_node_pin_to_view(moon, &(s2d_pin_desc){.point = {0.25F, 0.5F}}));
    assert_point(in_window(s->camera, moon, 4, 4), 200, 300, 1e-3);
}

static void a_render_target_counts_as_covering_the_window(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node tag = add_hud_node(s), unit = add_node(s->root, 200, 450);
    s2d_texture *coarse = s2d_texture_create_render_target(s2d_scene_assets(s->scene), 400, 300, NULL);
    assert_ok(s2d_scene_set_target(s->scene, 1600, 1200, 1) && s2d_camera_set_render_target(s->camera, coarse));
    assert_ok(s2d_node_pin_to_node(tag, unit, &(s2d_pin_desc){.other_camera = s->camera}));
    assert_point(in_window(hud, tag, 4, 4), 400, 300, 1e-3);
}

static s2d_texture *divert(const stage *s, s2d_camera *camera, int width, int height) {
    s2d_texture *texture = s2d_texture_create_render_target(s->assets, width, height, NULL);
    assert_ok(texture && s2d_camera_set_render_target(camera, texture));
    return texture;
}

static s2d_node add_screen(const stage *s, s2d_texture *texture, uint32_t mask, s2d_rect place) {
    const s2d_node screen = add_sprite(s->root, texture, place.x, place.y);
    assert_ok(s2d_node_set_camera_mask(screen, mask) && s2d_node_set_anchor(screen, 0, 0) &&
              s2d_node_set_size(screen, place.w, place.h));
    return screen;
}

#define assert_placed(s, hud, tag, x, y)                                                                               \
    (s2d_scene_update((s)->scene, 0), assert_point(in_window(hud, tag, 4, 4), x, y, 1e-3))

static void a_pin_goes_through_the_sprite_that_shows_a_render_target(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node tag = add_hud_node(s), enemy = add_node(s->root, 200, 150);
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1) && s2d_node_pin_to_node(tag, enemy, NULL));
    s2d_texture *texture = divert(s, s->camera, 400, 300);
    assert_ok(s2d_node_set_position(enemy, 200, 450));
    assert_placed(s, hud, tag, 200, 150);

    const s2d_node screen = add_screen(s, texture, HUD, (s2d_rect){100, 100, 200, 100});
    assert_placed(s, hud, tag, 150, 600 - 175);
    assert_ok(s2d_sprite_set_flip(screen, true, true));
    assert_placed(s, hud, tag, 250, 600 - 125);
    s2d_frame *top_left = s2d_frame_create(texture, &(s2d_frame_desc){.rect = {0, 0, 200, 100}});
    assert_ok(s2d_sprite_set_frame(screen, top_left) && s2d_sprite_set_flip(screen, false, false));
    assert_placed(s, hud, tag, 200, 600 - 125);

    const s2d_node larger = add_sprite(s->root, s->white, 400, 300);
    assert_ok(s2d_node_set_camera_mask(larger, HUD) && s2d_node_set_size(larger, 400, 400));
    assert_placed(s, hud, tag, 200, 600 - 125);
    assert_ok(s2d_sprite_set_frame(larger, top_left));
    assert_placed(s, hud, tag, 400, 600 - 200);
    assert_ok(s2d_node_set_visible(larger, false));
    assert_placed(s, hud, tag, 200, 600 - 125);
    s2d_node_destroy(screen);
    s2d_node_destroy(larger);
    s2d_texture_release(texture);
    assert_placed(s, hud, tag, 200, 150);
    assert_ok(s2d_camera_set_render_target(s->camera, NULL) && s2d_node_set_position(enemy, 20, 500));
    assert_placed(s, hud, tag, 20, 100);
}

static void a_marker_keeps_up_with_a_minimap_that_is_pinned_too(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    s2d_camera *above = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 1000, .height = 1000});
    const s2d_node marker = add_hud_node(s), enemy = add_node(s->root, 300, 600);
    const s2d_node minimap = add_screen(s, divert(s, above, 64, 64), HUD, (s2d_rect){0, 0, 100, 100});
    assert_ok(s2d_node_pin_to_node(marker, enemy, &(s2d_pin_desc){.other_camera = above}));
    assert_ok(s2d_node_pin_to_view(minimap, &(s2d_pin_desc){.point = {1, 1}, .offset = {-100, -100}}));
    assert_ok(s2d_scene_set_target(s->scene, 1600, 1200, 2));
    assert_point(in_window(hud, marker, 4, 4), 730, 40, 1e-3);

    s2d_camera_destroy(above);
    assert_placed(s, hud, marker, 300, 0);
}

static void pins_work_in_and_across_render_targets(void **state) {
    enum { MIDDLE = 4, LAST = 8 };
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s), *middle = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = MIDDLE});
    const s2d_node tag = add_hud_node(s), corner = add_hud_node(s), enemy = add_node(s->root, 400, 300);
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1) &&
              s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = LAST}));
    s2d_texture *world = divert(s, s->camera, 400, 300);
    add_screen(s, world, MIDDLE, (s2d_rect){0, 0, 100, 100});
    add_screen(s, divert(s, middle, 200, 200), LAST, (s2d_rect){0, 0, 800, 400});
    add_screen(s, divert(s, hud, 400, 300), LAST, (s2d_rect){100, 0, 400, 600});
    assert_ok(s2d_node_pin_to_node(tag, enemy, NULL) && s2d_node_pin_to_view(corner, &(s2d_pin_desc){.point = {1, 1}}));
    assert_placed(s, hud, tag, 100, 300 - 50);
    assert_placed(s, hud, corner, 400, 0);
    assert_ok(s2d_camera_set_render_target(hud, world));
    assert_placed(s, hud, tag, 200, 150);
}

static void a_pin_follows_while_no_enabled_camera_draws_the_other_node(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node tag = add_hud_node(s), enemy = add_node(s->root, 0, 0);
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1) && s2d_node_pin_to_node(tag, enemy, NULL));
    assert_ok(s2d_camera_set_enabled(s->camera, false) && s2d_node_set_position(enemy, 10, 500));
    assert_placed(s, hud, tag, 10, 100);
    assert_ok(s2d_node_set_camera_mask(enemy, 64) && s2d_node_set_position(enemy, 20, 400));
    assert_placed(s, hud, tag, 20, 200);
}

static void a_pin_that_comes_to_hold_its_other_node_ends_and_says_so(void **state) {
    stage *s = *state;
    const s2d_node tag = add_node(s->root, 0, 0), enemy = add_node(s->root, 5, 5);
    assert_ok(s2d_node_pin_to_node(tag, enemy, NULL) && s2d_node_set_parent(enemy, tag));
    s2d_scene_update(s->scene, 0);
    s2d_scene_update(s->scene, 0);
    assert_false(s2d_node_is_pinned(tag));
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
}

static void an_interpolated_node_is_drawn_at_its_pin(void **state) {
    stage *s = *state;
    const s2d_node tag = add_box(s->root, 0, 0, 8, 8, RED);
    assert_ok(s2d_node_set_interpolated(tag, true) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_pin_to_view(tag, &(s2d_pin_desc){.point = {0.5F, 0.5F}}));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_placed(s, s->camera, tag, 400, 300);
}

static void a_clone_has_the_pins_inside_it(void **state) {
    stage *s = *state;
    s2d_camera *hud = add_hud_camera(s);
    const s2d_node outside = add_node(s->root, 50, 60);
    const s2d_node unit = add_node(s->root, 100, 100);
    const s2d_node tag = add_node(unit, 0, 0), body = add_node(unit, 0, 0);
    assert_ok(s2d_node_set_camera_mask(tag, HUD) &&
              s2d_node_pin_to_node(tag, body, &(s2d_pin_desc){.point = {0, 20}, .camera = hud}));
    assert_ok(s2d_node_pin_to_node(add_node(unit, 0, 0), outside, NULL));
    assert_ok(s2d_node_pin_to_view(add_node(unit, 0, 0), &(s2d_pin_desc){.offset = {7, 8}}));
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    for (int same = 0; same < 2; same++) {
        const s2d_node copy = s2d_node_clone(unit, same ? s->root : s2d_scene_root(other));
        s2d_node parts[4] = {s2d_node_get_first_child(copy)};
        for (int i = 1; i < 4; i++)
            parts[i] = s2d_node_get_next_sibling(parts[i - 1]);
        assert_ok(s2d_node_set_position(copy, 300, 200) && s2d_node_set_position(parts[1], 30, 0));
        s2d_scene_update(copy.scene, 0);
        assert_point(s2d_node_to_world(parts[0], 0, 0), 330, 220, 1e-3);
        assert_int_equal(s2d_node_is_pinned(parts[2]), same);
        assert_point(s2d_node_to_world(parts[2], 0, 0), same ? 50 : 250, same ? 60 : 160, 1e-3);
        assert_point(s2d_node_to_world(parts[3], 0, 0), 7, 8, 1e-3);
    }
    s2d_scene_destroy(other);
}

static void a_pin_on_changing_frames_waits_while_its_parent_is_scaled_to_nothing(void **state) {
    const stage *s = *state;
    s2d_animation *walk = make_reshaping_walk(s->white);
    const s2d_node unit = add_sprite(s->root, s->white, 10, 20), tags = s2d_node_create(s->root);
    const s2d_node tag = add_node(tags, 1, 2);
    assert_ok(s2d_sprite_play(unit, walk) && s2d_node_set_scale(tags, 0, 0) && s2d_node_pin_to_node(tag, unit, NULL));
    s2d_scene_update(s->scene, 0.01F);
    assert_point(s2d_node_get_position(tag), 1, 2, 0);
    assert_ok(s2d_node_set_scale(tags, 1, 1));
    s2d_scene_update(s->scene, 0.01F);
    const s2d_vec2 corner = s2d_node_to_world(unit, 0, 0);
    assert_point(s2d_node_get_position(tag), corner.x, corner.y, 1e-3);
    s2d_animation_release(walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_corner_follows_the_window_with_no_update),
        stage_test(a_tag_keeps_up_with_its_unit_and_the_camera_in_the_same_update),
        stage_test(a_pin_at_rest_costs_no_quad),
        stage_test(a_pin_ends_with_what_it_needs),
        stage_test(bad_pins_are_refused),
        stage_test(a_pin_that_lacks_memory_waits_and_sets_no_error),
        stage_test(a_pin_waits_for_those_that_it_hangs_on),
        stage_test(a_pinned_node_with_parallax_is_drawn_at_its_pin),
        stage_test(a_render_target_counts_as_covering_the_window),
        stage_test(a_pin_goes_through_the_sprite_that_shows_a_render_target),
        stage_test(a_marker_keeps_up_with_a_minimap_that_is_pinned_too),
        stage_test(pins_work_in_and_across_render_targets),
        stage_test(a_pin_follows_while_no_enabled_camera_draws_the_other_node),
        stage_test(a_pin_that_comes_to_hold_its_other_node_ends_and_says_so),
        stage_test(an_interpolated_node_is_drawn_at_its_pin),
        stage_test(a_clone_has_the_pins_inside_it),
        stage_test(a_pin_on_changing_frames_waits_while_its_parent_is_scaled_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
