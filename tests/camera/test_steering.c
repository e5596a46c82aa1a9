/* Panning and zooming by hand. */
#include "support/stage.h"

#include <math.h>

static void what_is_under_the_pointer_stays_there(void **state) {
    stage *s = *state;
    for (s2d_fit fit = S2D_FIT_LETTERBOX; fit <= S2D_FIT_EXPAND; fit++) {
        s2d_camera *camera = s2d_camera_create(
            s->scene, &(s2d_camera_desc){.width = 320, .height = 200, .fit = fit, .viewport = {0.25F, 0, 0.5F, 0.8F}});
        assert_ok(s2d_scene_set_target(s->scene, 2000, 1000, 2) && s2d_camera_set_rotation(camera, 30));
        const s2d_vec2 held = s2d_camera_window_to_world(camera, 400, 200);
        assert_ok(s2d_camera_zoom_at(camera, 3, 400, 200));
        assert_near(s2d_camera_get_zoom(camera), 3, 0);
        assert_point(s2d_camera_world_to_window(camera, held.x, held.y), 400, 200, 1e-2);
        assert_ok(s2d_camera_pan(camera, 70, -20));
        assert_point(s2d_camera_world_to_window(camera, held.x, held.y), 470, 180, 1e-2);
    }
}

static void a_drag_back_from_the_limits_moves_at_once(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, 1600, 1500}, 0));
    assert_ok(s2d_camera_set_position(s->camera, -5000, 300) && s2d_camera_pan(s->camera, -10, -900));
    assert_point(s2d_camera_get_position(s->camera), 410, 300, 1e-3);
    assert_ok(s2d_camera_zoom_at(s->camera, 0.1F, 0, 600));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, 0, 1600, 1200, 1e-2);

    assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, 0, 0}, 0));
    assert_ok(s2d_camera_zoom_at(s->camera, 0.1F, 0, 0));
    assert_near(s2d_camera_get_zoom(s->camera), 0.5, 1e-6);
}

static void snapping_and_shake_leave_no_trace(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_pixel_art(s->camera, true));
    assert_ok(s2d_camera_shake(s->camera, &(s2d_shake_desc){.distance = 9, .degrees = 5, .seconds = 5}));
    for (int frame = 0; frame < 100; frame++) {
        s2d_scene_update(s->scene, 0.01F);
        assert_ok(s2d_camera_pan(s->camera, -0.4F, 0));
    }
    assert_point(s2d_camera_get_position(s->camera), 440, 300, 1e-2);
}

static void bad_input_changes_nothing(void **state) {
    stage *s = *state;
    assert_refused(s2d_camera_pan(s->camera, NAN, 0));
    assert_refused(s2d_camera_zoom_at(s->camera, 0, 0, 0));
    assert_refused(s2d_camera_zoom_at(s->camera, 1e-38F, 1e30F, 0));
    assert_affine(s2d_camera_get_view_transform(s->camera), s2d_affine_identity(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(what_is_under_the_pointer_stays_there),
        stage_test(a_drag_back_from_the_limits_moves_at_once),
        stage_test(snapping_and_shake_leave_no_trace),
        stage_test(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
