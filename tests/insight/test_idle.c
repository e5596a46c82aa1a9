/* Whether a scene needs drawing, and a window that skips the frames that do not. */
#include "support/picture.h"
#include "support/sdl.h"
#include "support/stage.h"

#define assert_noticed(s, change) (assert_ok(change), check_noticed(s, #change))
#define assert_ignored(s, change) (assert_ok(change), assert_false(s2d_scene_needs_draw((s)->scene)))

static void draw(const stage *s) {
    picture_cost(s->scene, 80, 60);
}

/* It says so until the scene is drawn, whatever else looks at the scene meanwhile. */
static void check_noticed(const stage *s, const char *change) {
    s2d_scene_pick(s->scene, 40, 30, NULL);
    for (int i = 0; i < 2; i++)
        if (!s2d_scene_needs_draw(s->scene))
            fail_msg("%s was not noticed", change);
    draw(s);
    if (s2d_scene_needs_draw(s->scene))
        fail_msg("%s is still noticed after a draw", change);
}

static void changes_to_nodes_count(void **state) {
    stage *s = *state;
    s2d_node parent = s2d_batch_create(s->root), box = add_box(parent, 400, 300, 50, 50, RED);
    s2d_node other = add_box(parent, 400, 300, 50, 50, BLUE), label = s2d_label_create(box, "a", NULL);
    check_noticed(s, "a new scene");
    assert_noticed(s, s2d_node_set_position(box, 410, 300));
    assert_noticed(s, s2d_node_set_rotation(parent, 5));
    assert_noticed(s, s2d_node_set_opacity(parent, 0.5F));
    assert_noticed(s, s2d_node_set_flash(box, 1));
    assert_noticed(s, s2d_node_raise(box));
    assert_noticed(s, s2d_node_set_y_sort(parent, true));
    assert_noticed(s, s2d_node_set_blend(box, S2D_BLEND_ADDITIVE));
    assert_noticed(s, s2d_sprite_set_flip(box, true, false));
    assert_noticed(s, s2d_sprite_set_frame(box, s2d_sprite_get_frame(other)));
    assert_noticed(s, s2d_label_set_text(label, "b"));
    assert_noticed(s, s2d_label_set_text_color(label, RED));
    assert_noticed(s, s2d_node_set_parallax(parent, 0.5F, 1));
    assert_noticed(s, s2d_node_set_parallax_origin(parent, 10, 0));
    assert_noticed(s, s2d_node_set_parallax_view_point(parent, 0.1F, 0));
    assert_noticed(s, s2d_node_set_repeat(parent, 200, 0));
    assert_noticed(s, s2d_node_set_camera_mask(label, 2));
    assert_noticed(s, s2d_node_set_visible(other, false));
    assert_noticed(s, s2d_node_set_position(box, 400, 9000));
    assert_noticed(s, s2d_node_set_position(box, 400, 300));
    assert_noticed(s, (s2d_node_destroy(box), true));
}

static void changes_to_effects_and_assets_count(void **state) {
    stage *s = *state;
    s2d_node group = add_node(s->root, 0, 0), mask = add_box(s->root, 400, 300, 50, 50, WHITE);
    s2d_node sprite = add_sprite(group, s->white, 400, 300);
    s2d_material *material =
        s2d_material_create(s->assets, "uniform float a; vec4 s2d_effect(vec2 uv) { return vec4(a); }");
    const s2d_color pixels[64] = {{0}};
    assert_noticed(s, s2d_node_set_visible(mask, false));
    assert_noticed(s, s2d_node_set_clip_rect(group, &(s2d_rect){0, 0, 500, 500}));
    assert_noticed(s, s2d_node_set_clip_rect(group, &(s2d_rect){0, 0, 400, 500}));
    assert_noticed(s, s2d_node_set_clip_mask(group, mask, false));
    assert_noticed(s, s2d_node_set_clip_mask(group, mask, true));
    assert_noticed(s, s2d_node_set_position(mask, 420, 300));
    assert_noticed(s, s2d_node_set_opacity(mask, 0.5F));
    assert_noticed(s, (s2d_node_destroy(mask), true));
    assert_noticed(s, s2d_node_set_grouped(group, true));
    assert_noticed(s, s2d_node_set_opacity(group, 0.5F));
    assert_noticed(s, s2d_node_set_color(s->root, RED));
    assert_noticed(s, s2d_node_set_flash(group, 0.5F));
    assert_noticed(s, s2d_node_set_blend(group, S2D_BLEND_SCREEN));
    assert_noticed(s, s2d_node_set_material(group, material));
    assert_noticed(s, s2d_node_set_material(sprite, material));
    assert_noticed(s, s2d_material_set_float(material, "a", 1));
    assert_ignored(s, s2d_material_set_float(material, "a", 1));
    assert_noticed(s, s2d_material_set_source(material, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv); }"));
    assert_noticed(s, s2d_texture_set_pixels(s->white, pixels));
}

static void changes_to_cameras_count(void **state) {
    stage *s = *state;
    add_box(s->root, 400, 300, 50, 50, RED);
    draw(s);
    s2d_camera *second = s2d_camera_create(s->scene, NULL);
    check_noticed(s, "a new camera");
    assert_noticed(s, s2d_camera_set_position(s->camera, 401, 300));
    assert_noticed(s, s2d_camera_set_zoom(s->camera, 2));
    assert_noticed(s, s2d_camera_set_viewport(s->camera, (s2d_rect){0, 0, 0.5F, 1}));
    assert_noticed(s, s2d_camera_set_fit(s->camera, S2D_FIT_FILL));
    assert_noticed(s, s2d_camera_set_pixel_art(s->camera, true));
    assert_noticed(s, s2d_camera_set_mask(s->camera, 2));
    assert_noticed(s, s2d_camera_set_background(second, BLUE));
    assert_noticed(s, s2d_camera_set_order(second, -1));
    assert_noticed(s, s2d_scene_set_target(s->scene, 81, 60, 1));
    assert_noticed(s, s2d_scene_set_target(s->scene, 80, 60, 2));
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 80, 60, NULL);
    draw(s);
    assert_noticed(s, s2d_camera_set_render_target(second, target));
    assert_noticed(s, s2d_camera_set_enabled(second, false));
    assert_ignored(s, s2d_camera_set_zoom(second, 3));
}

static void another_scene_drawing_into_a_texture_counts(void **state) {
    stage *s = *state;
    s2d_scene *map = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 16, 16, NULL);
    assert_ok(s2d_camera_set_render_target(s2d_scene_camera(map), target));
    add_sprite(s->root, target, 400, 300);
    draw(s);
    assert_noticed(s, s2d_renderer_draw(picture_renderer(), map, &(s2d_draw_desc){.width = 8, .height = 8}));
    s2d_scene_destroy(map);
}

static void step(void *user, float seconds) {
    (void)user, (void)seconds;
}

static void a_menu_at_rest_needs_no_draw(void **state) {
    stage *s = *state;
    s2d_node button = add_box(s->root, 400, 300, 50, 50, RED), label = s2d_label_create(button, "Start", NULL);
    s2d_node spinner = add_box(s->root, 100, 100, 9, 9, RED), far = add_box(s->root, 9000, 0, 9, 9, RED);
    s2d_tileset *tiles = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    assert_ok(
        s2d_tile_layer_set_tile(s2d_tile_layer_create(button, tiles, &(s2d_tile_grid){.infinite = true}), 0, 0, 1));
    assert_ok(s2d_emitter_create(button, &(s2d_emitter_desc){.burst = 5, .lifespan = {0.5F, 0}}).scene);
    assert_ok(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = step}));
    assert_ok(s2d_node_set_interpolated(button, true) && s2d_node_set_visible(spinner, false));
    s2d_action_run(spinner, s2d_forever(s2d_rotate_by(360, 1, S2D_EASE_LINEAR)));
    s2d_action_run(far, s2d_forever(s2d_rotate_by(360, 1, S2D_EASE_LINEAR)));
    s2d_action_run(button, s2d_rotate_by(20, 0.9F, S2D_EASE_LINEAR));
    for (int frame = 0; frame < 20; frame++) {
        s2d_scene_update(s->scene, 0.125F);
        assert_ok(s2d_label_set_text(label, "Start") && s2d_node_set_position(button, 400, 300));
        assert_ok(s2d_camera_set_zoom(s->camera, 1) && s2d_scene_set_target(s->scene, 80, 60, 1));
        assert_int_equal(s2d_scene_needs_draw(s->scene), frame < 8);
        draw(s);
    }
}

static void a_capture_is_not_a_draw(void **state) {
    stage *s = *state;
    draw(s);
    add_box(s->root, 400, 300, 50, 50, RED);
    s2d_image_destroy(picture_draw(s->scene, 80, 60, BLACK));
    check_noticed(s, "a change before a capture");
}

/* Drawing an empty scene first makes the renderer's count tell whether the frame was drawn. */
static bool draws_frame(s2d_window *window, s2d_scene *scene) {
    s2d_scene *empty = s2d_scene_create(NULL);
    s2d_image_destroy(s2d_test_draw(empty, &(s2d_test_draw_desc){.width = 1, .height = 1, .window = window}));
    s2d_scene_destroy(empty);
    assert_ok(s2d_window_frame(window, scene));
    return s2d_renderer_get_stats(s2d_window_get_renderer(window)).draw_calls > 0;
}

#define assert_draws_once(window, scene)                                                                               \
    (assert_true(draws_frame(window, scene)), assert_false(draws_frame(window, scene)))

static void a_window_skips_idle_frames(void **state) {
    stage *s = *state;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){
        .width = 80, .height = 60, .hidden = true, .gles = picture_uses_gles(), .skip_idle_frames = true});
    s2d_node box = add_box(s->root, 400, 300, 50, 50, RED);
    assert_ok(s2d_window_poll(window));
    assert_draws_once(window, s->scene);
    assert_ok(s2d_node_set_rotation(box, 5));
    assert_draws_once(window, s->scene);
    assert_ok(s2d_window_set_background(window, BLUE));
    assert_draws_once(window, s->scene);
    assert_ok(s2d_window_set_overlay(window, S2D_OVERLAY_BOUNDS));
    assert_draws_once(window, s->scene);

    SDL_Event exposed = s2d_make_window_event(s2d_window_get_sdl(window), SDL_WINDOWEVENT_EXPOSED);
    assert_true(SDL_PushEvent(&exposed) == 1 && s2d_window_poll(window));
    assert_draws_once(window, s->scene);

    assert_ok(s2d_node_set_rotation(box, 10));
    draw(s);
    assert_draws_once(window, s->scene);
    s2d_scene *other = s2d_scene_create(NULL);
    assert_ok(s2d_window_frame(window, other));
    s2d_scene_destroy(other);
    assert_draws_once(window, s->scene);
    s2d_window_destroy(window);
    assert_true(draws_frame(picture_window(), s->scene));
    assert_true(draws_frame(picture_window(), s->scene));
}

static void a_draw_places_the_pins_of_what_moved_after_the_update(void **state) {
    stage *s = *state;
    s2d_node unit = add_node(s->root, 0, 0), tag = add_box(s->root, 0, 0, 20, 20, RED);
    s2d_node score = add_box(s->root, 0, 0, 20, 20, BLUE), stranger = add_node(s->root, 0, 0);
    assert_ok(s2d_node_pin_to_node(tag, unit, NULL) && s2d_node_pin_to_view(score, NULL));
    draw(s);
    /* While they are active, and once they rest. */
    for (int round = 1; round <= 6; round++) {
        for (int update = 0; update < round - 1; update++)
            s2d_scene_update(s->scene, 0.01F);
        const float x = 10 * (float)round;
        assert_noticed(s, s2d_node_set_position(unit, x, 50));
        assert_point(s2d_node_get_position(tag), x, 50, 1e-3);
        assert_noticed(s, s2d_camera_set_position(s->camera, 400 + x, 300));
        assert_point(s2d_node_get_position(score), x, 0, 1e-3);
    }
    for (int update = 0; update < 3; update++)
        s2d_scene_update(s->scene, 0.01F);
    draw(s);
    assert_ignored(s, s2d_node_set_position(stranger, 1, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(changes_to_nodes_count),       stage_test(changes_to_effects_and_assets_count),
        stage_test(changes_to_cameras_count),     stage_test(another_scene_drawing_into_a_texture_counts),
        stage_test(a_menu_at_rest_needs_no_draw), stage_test(a_capture_is_not_a_draw),
        stage_test(a_window_skips_idle_frames),   stage_test(a_draw_places_the_pins_of_what_moved_after_the_update),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
