#include "effects/tilted.h"

enum { MAP = 2 };

/* It looks at coloured quarters that only it sees. */
static s2d_camera *add_map_camera(const stage *s, s2d_texture *target) {
    s2d_node world = add_sprite(s->root, texture_quarters(s->assets, 40, 40), 50, 50);
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){100, 100, .mask = MAP, .background = MAGENTA});
    assert_ok(s2d_node_set_camera_mask(world, MAP) && s2d_camera_set_render_target(camera, target));
    return camera;
}

static void a_sprite_shows_upright_what_a_later_camera_drew_in_the_same_frame(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 200, 100, &(s2d_texture_desc){.mipmaps = true});
    add_box(parent, 0, 0, 300, 300, WHITE);
    add_sprite(parent, target, 0, 0);
    s2d_camera *camera = add_map_camera(s, target);
    s2d_texture_release(target);
    assert_shows(s, parent, -10, 10, RED, 0);
    assert_shows(s, parent, 10, -10, YELLOW, 0);
    assert_shows(s, parent, 35, 35, MAGENTA, 0);
    assert_shows(s, parent, 80, 0, WHITE, 0);
    assert_rect(s2d_camera_get_window_rect(camera), 50, 0, 100, 100, 0);
    assert_ok(s2d_camera_set_position(camera, 50, 30) && s2d_camera_set_background(camera, CLEAR));
    assert_shows(s, parent, -10, 10, BLUE, 0);
    assert_shows(s, parent, 10, -10, WHITE, 0);
    assert_same_unoptimized(s);
    s2d_camera_destroy(camera);
    assert_shows(s, parent, -10, 10, BLUE, 0);
}

static void clips_groups_and_viewports_are_upright_in_a_target(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node group = add_sprite(parent, texture_quarters(s->assets, 160, 160), 0, 0);
    assert_ok(s2d_node_set_grouped(group, true) && s2d_node_set_clip_rect(group, &(s2d_rect){10, 40, 120, 100}));
    assert_ok(s2d_node_set_clip_rect(s->root, &(s2d_rect){4900, -330, 400, 400}));
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0, 0.4F, 0.8F, 0.6F}));
    s2d_image *direct = picture_draw(s->scene, 400, 300, BLACK);

    s2d_texture *target = s2d_texture_create_render_target(s->assets, 400, 300, NULL);
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){s->assets, 400, 300});
    add_sprite(s2d_scene_root(other), target, 200, 150);
    assert_ok(s2d_camera_set_render_target(s->camera, target));
    s2d_image *elsewhere = picture_draw(s->scene, 40, 30, BLACK);
    s2d_image *indirect = picture_draw(other, 400, 300, BLACK);
    assert_filled(elsewhere, BLACK, 0);
    assert_similar_picture(indirect, direct, 0, 4);
    s2d_scene_destroy(other);
    s2d_image_destroy(direct);
    s2d_image_destroy(elsewhere);
    s2d_image_destroy(indirect);
}

static void a_camera_leaves_out_its_own_target(void **state) {
    stage *s = *state;
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 100, 100, NULL);
    s2d_camera *camera = add_map_camera(s, target);
    s2d_node screen = add_sprite(s->root, target, 70, 70);
    assert_ok(s2d_camera_set_mask(camera, MAP | 1));
    for (int frame = 0; frame < 2; frame++) {
        assert_shows(s, screen, 60, 60, GREEN, 0);
        assert_shows(s, screen, 80, 80, MAGENTA, 0);
    }
}

static void a_cameras_background_fills_its_view_alone(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_background(s->camera, s2d_rgba(255, 0, 0, 128)));
    s2d_image *image = picture_draw(s->scene, 100, 60, BLUE);
    assert_rect(picture_find_color(image, s2d_rgb(128, 0, 127), 1), 10, 0, 80, 60, 0);
    s2d_image_destroy(image);
}

static void bad_targets_are_refused(void **state) {
    stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    s2d_texture *foreign = s2d_texture_create_render_target(other, 4, 4, NULL);
    assert_refused(s2d_camera_set_render_target(s->camera, foreign));
    assert_refused(s2d_camera_set_render_target(s->camera, s->white));
    assert_refused(s2d_texture_create_render_target(s->assets, 0, 4, NULL));
    assert_null(s2d_camera_get_render_target(s->camera));
    s2d_assets_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_sprite_shows_upright_what_a_later_camera_drew_in_the_same_frame),
        stage_test(clips_groups_and_viewports_are_upright_in_a_target),
        stage_test(a_camera_leaves_out_its_own_target),
        stage_test(a_cameras_background_fills_its_view_alone),
        stage_test(bad_targets_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
