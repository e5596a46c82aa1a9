/* Following, limits and shake. */
#include "support/stage.h"

#include <math.h>

static const int RATES[] = {30, 60, 144};

static s2d_vec2 view_centre(const stage *s) {
    return s2d_camera_view_to_world(s->camera, 400, 300);
}

static void run(const stage *s, int rate, double seconds) {
    for (int frame = 0; frame < lround(rate * seconds); frame++)
        s2d_scene_update(s->scene, 1.0F / (float)rate);
}

static void move(const stage *s, s2d_node node, float x) {
    assert_ok(s2d_node_set_position(node, x, 0));
    s2d_scene_update(s->scene, 1.0F / 60);
}

static void smoothing_after_a_jump_is_the_same_at_any_frame_rate(void **state) {
    stage *s = *state;
    const float half_life = logf(0.5F) / logf(0.9F) / 60;
    s2d_node hero = add_node(s->root, 0, 0);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {half_life, half_life}}));
    for (int r = 0; r < 3; r++) {
        assert_ok(s2d_node_teleport(hero, 0, 0) && s2d_node_set_position(hero, 500, 0));
        run(s, RATES[r], 0.5);
        assert_near(500 - s2d_camera_get_position(s->camera).x, 21.2, 0.01);
    }
    run(s, 60, 4);
    assert_point(s2d_camera_get_position(s->camera), 500, 0, 0);
}

static void the_lag_behind_a_runner_is_the_same_for_even_and_uneven_frames(void **state) {
    stage *s = *state;
    const float frames[][2] = {{1.0F / 30, 1.0F / 30}, {1.0F / 144, 1.0F / 144}, {0.005F, 0.04F}};
    s2d_node hero = add_node(s->root, 0, 0);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {0.1F, 0.1F}}));
    for (int r = 0; r < 3; r++) {
        assert_ok(s2d_node_teleport(hero, 0, 0));
        double time = 0;
        for (int i = 0; time < 3; i++) {
            time += frames[r][i % 2];
            assert_ok(s2d_node_set_position(hero, (float)(200 * time), 0));
            s2d_scene_update(s->scene, frames[r][i % 2]);
            if (time > 2)
                assert_near(200 * time - view_centre(s).x, 200 * 0.1 / log(2), 0.02);
        }
    }
}

static void the_dead_zone_holds_the_camera_and_look_ahead_leads(void **state) {
    stage *s = *state;
    s2d_node hero = add_sprite(s->root, s->white, 0, 0);
    s2d_follow_desc desc = {.offset = {0, 50}, .dead_zone = {40, 40}, .look_ahead = {30, 0}};
    assert_ok(s2d_camera_follow(s->camera, hero, &desc));
    assert_point(view_centre(s), 0, 50, 1e-4);
    move(s, hero, 20);
    assert_point(view_centre(s), 0, 50, 1e-4);
    move(s, hero, 40);
    assert_point(view_centre(s), 30, 50, 1e-4);
    move(s, hero, 520);
    assert_point(view_centre(s), 530, 50, 1e-4);
    move(s, hero, 481);
    assert_point(view_centre(s), 530, 50, 1e-4);
    move(s, hero, 0);
    assert_point(view_centre(s), -10, 50, 1e-4);
}

static void it_follows_the_picture_of_an_interpolated_node_and_jumps_with_a_teleport(void **state) {
    stage *s = *state;
    s2d_node cart = add_node(s->root, 0, 0);
    s2d_node hero = add_node(cart, 0, 0);
    assert_ok(s2d_node_set_interpolated(cart, true) && s2d_camera_follow(s->camera, hero, NULL));
    assert_ok(s2d_camera_set_interpolated(s->camera, true) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_position(cart, 100, 0) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    s2d_scene_update(s->scene, 0.01F);
    assert_point(view_centre(s), 50, 0, 1e-4);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {9, 9}}));
    assert_ok(s2d_node_teleport(cart, 5000, 0));
    assert_point(s2d_camera_node_to_view(s->camera, hero, 0, 0), 400, 300, 1e-3);
    assert_same_node(s2d_camera_get_followed(s->camera), hero);
    s2d_node_destroy(cart);
    run(s, 60, 0.1);
    assert_null_node(s2d_camera_get_followed(s->camera));
    assert_point(view_centre(s), 5000, 0, 1e-3);
}

static void limits_allow_for_zoom_and_rotation_and_leave_the_position_alone(void **state) {
    stage *s = *state;
    s2d_rect limits;
    assert_false(s2d_camera_get_limits(s->camera, &limits));
    assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, 2000, 1000}, 0));
    assert_ok(s2d_camera_set_position(s->camera, -50, 5000));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, 400, 800, 600, 1e-3);
    assert_ok(s2d_camera_set_zoom(s->camera, 2));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, 700, 400, 300, 1e-3);
    assert_ok(s2d_camera_set_rotation(s->camera, 90));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, 600, 300, 400, 1e-3);
    assert_ok(s2d_camera_set_rotation(s->camera, 0) && s2d_camera_set_zoom(s->camera, 0.5F));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, -100, 1600, 1200, 1e-3);
    assert_point(s2d_camera_get_position(s->camera), -50, 5000, 0);
    assert_true(s2d_camera_get_limits(s->camera, &limits));
    assert_rect(limits, 0, 0, 2000, 1000, 0);
    assert_ok(s2d_camera_set_limits(s->camera, NULL, 0));
    assert_point(view_centre(s), -50, 5000, 1e-3);
}

static void the_view_glides_from_room_to_room(void **state) {
    stage *s = *state;
    const s2d_rect rooms[] = {{0, 0, 800, 600}, {800, 0, 800, 600}};
    s2d_node hero = add_node(s->root, 800, 100);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {0.2F, 0.2F}}));
    for (int r = 0; r < 3; r++) {
        assert_ok(s2d_camera_set_limits(s->camera, &rooms[0], 0) && s2d_camera_set_limits(s->camera, &rooms[1], 1));
        assert_point(view_centre(s), 400, 300, 1e-3);
        run(s, RATES[r], 0.5);
        assert_ok(s2d_camera_set_limits(s->camera, &rooms[1], 1));
        assert_point(view_centre(s), 800, 300, 1e-2);
        run(s, RATES[r], 0.5);
        assert_point(view_centre(s), 1200, 300, 1e-2);
    }
    assert_ok(s2d_camera_set_limits(s->camera, &rooms[0], 1));
    run(s, 60, 0.5);
    assert_ok(s2d_camera_set_limits(s->camera, &rooms[1], 1));
    assert_point(view_centre(s), 800, 300, 1e-2);
}

static void new_limits_that_do_not_touch_the_view_leave_a_run_smooth(void **state) {
    stage *s = *state;
    s2d_node hero = add_node(s->root, 0, 0);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {0.1F, 0.1F}}));
    for (int frame = 1; frame <= 240; frame++) {
        const float before = view_centre(s).x;
        if (frame == 150 || frame > 200)
            assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){(float)frame - 900, -900, 9000, 9000}, 0.5F));
        move(s, hero, 4.0F * (float)frame);
        if (frame > 120)
            assert_near(view_centre(s).x - before, 4, 0.01);
    }
}

static void a_teleport_into_another_room_takes_the_view_there_at_once(void **state) {
    stage *s = *state;
    const s2d_rect rooms[] = {{0, 0, 2000, 600}, {5000, 0, 2000, 600}};
    s2d_node hero = add_node(s->root, 0, 0);
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.half_life = {0.2F, 0.2F}}));
    for (int i = 0; i < 4; i++) {
        assert_ok(s2d_camera_set_limits(s->camera, &rooms[0], 1) && s2d_node_teleport(hero, 1000, 300));
        assert_point(view_centre(s), 1000, 300, 1e-3);
        run(s, 60, 0.1);
        assert_ok(s2d_node_teleport(hero, 6000, 300));
        run(s, 60, i / 2 ? 0.05 : 0);
        assert_ok(s2d_camera_set_limits(s->camera, &rooms[1], (float)(i % 2)));
        assert_point(view_centre(s), 6000, 300, 1e-3);
    }
    /* A teleport within the room does not cut short a later glide. */
    assert_ok(s2d_node_teleport(hero, 6100, 300));
    run(s, 60, 0.1);
    assert_ok(s2d_camera_set_limits(s->camera, &rooms[0], 1));
    assert_point(view_centre(s), 6100, 300, 1e-3);
}

static void shake_moves_only_the_view_by_time_and_dies_away(void **state) {
    stage *s = *state;
    s2d_vec2 halfway[3];
    for (int r = 0; r < 3; r++) {
        s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600});
        assert_ok(s2d_camera_shake(camera, &(s2d_shake_desc){.distance = 20, .seconds = 1}));
        assert_ok(s2d_camera_shake(camera, &(s2d_shake_desc){.distance = 1, .seconds = 0.01F}));
        double farthest = 0;
        for (int frame = 1; frame <= RATES[r] + 1; frame++) {
            s2d_scene_update(s->scene, 1.0F / (float)RATES[r]);
            s2d_vec2 centre = s2d_camera_view_to_world(camera, 400, 300);
            halfway[r] = frame == RATES[r] / 2 ? centre : halfway[r];
            farthest = fmax(farthest, fmaxf(fabsf(centre.x - 400), fabsf(centre.y - 300)));
            assert_point(s2d_camera_get_position(camera), 400, 300, 0);
        }
        assert_near(farthest, 14, 6);
        assert_point(halfway[r], halfway[0].x, halfway[0].y, 1e-2);
        assert_point(s2d_camera_view_to_world(camera, 400, 300), 400, 300, 0);
    }
    assert_ok(s2d_camera_shake(s->camera, &(s2d_shake_desc){.degrees = 5}));
    assert_true(s2d_camera_get_view_transform(s->camera).b != 0);
    assert_ok(s2d_camera_shake(s->camera, NULL));
    assert_affine(s2d_camera_get_view_transform(s->camera), s2d_affine_identity(), 0);
}

static void a_shake_within_limits_shows_nothing_past_them(void **state) {
    stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 1000, 750, 1));
    assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, 2000, 2000}, 0));
    for (int variant = 0; variant < 4; variant++) {
        const bool within = variant & 1;
        assert_ok(s2d_camera_set_pixel_art(s->camera, variant & 2));
        assert_ok(s2d_camera_shake(s->camera, &(s2d_shake_desc){.distance = 20, .within_limits = within}));
        float lowest = 0;
        float highest = 0;
        for (int frame = 0; frame < 60; frame++) {
            s2d_scene_update(s->scene, 0.01F);
            const s2d_rect view = s2d_camera_get_world_bounds(s->camera);
            lowest = fminf(lowest, fminf(view.x, view.y));
            highest = fmaxf(highest, fmaxf(view.x, view.y));
        }
        assert_true(highest > 5);
        assert_true(within ? lowest > -1e-3F : lowest < -5);
    }
}

static void bad_input_is_refused(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(NULL);
    s2d_node foreign = s2d_scene_root(other);
    assert_refused(s2d_camera_follow(s->camera, foreign, NULL));
    assert_refused(s2d_camera_follow(s->camera, s->root, &(s2d_follow_desc){.half_life = {-1, 0}}));
    assert_refused(s2d_camera_follow(s->camera, s->root, &(s2d_follow_desc){.offset = {NAN, 0}}));
    assert_refused(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, -1, 1}, 0));
    assert_refused(s2d_camera_set_limits(s->camera, NULL, INFINITY));
    assert_refused(s2d_camera_shake(s->camera, &(s2d_shake_desc){.distance = -1}));
    assert_null_node(s2d_camera_get_followed(s->camera));
    s2d_scene_destroy(other);
}

static s2d_vec2 centre_of(s2d_camera *camera) {
    return s2d_camera_view_to_world(camera, 400, 300);
}

/* Sets a camera shaking, gliding to new limits, and easing after a node. */
static s2d_camera *add_restless_camera(const stage *s, s2d_node followed) {
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600});
    assert_ok(s2d_camera_set_position(camera, 0, 0) && s2d_camera_shake(camera, &(s2d_shake_desc){.distance = 20}));
    assert_ok(s2d_camera_follow(camera, followed, &(s2d_follow_desc){.half_life = {0.3F, 0.3F}}));
    assert_ok(s2d_camera_set_limits(camera, &(s2d_rect){0, 0, 5000, 5000}, 1));
    return camera;
}

static void a_camera_obeys_the_roots_pause_and_time_scale(void **state) {
    stage *s = *state;
    s2d_node hero = add_node(s->root, 2000, 1000);
    s2d_camera *usual = add_restless_camera(s, hero);
    s2d_scene_update(s->scene, 0.1F);
    const s2d_vec2 wanted = centre_of(usual);

    s2d_camera *slowed = add_restless_camera(s, hero);
    assert_ok(s2d_node_set_time_scale(s->root, 0.25F));
    s2d_scene_update(s->scene, 0.4F);
    assert_point(centre_of(slowed), wanted.x, wanted.y, 1e-3);
    assert_ok(s2d_node_set_paused(s->root, true));
    s2d_scene_update(s->scene, 5);
    assert_point(centre_of(slowed), wanted.x, wanted.y, 1e-3);

    s2d_node menu = s2d_node_create(s->root);
    assert_ok(s2d_node_set_ignore_parent_time(menu, true));
    s2d_camera *of_menu = add_restless_camera(s, add_node(menu, 2000, 1000));
    s2d_scene_update(s->scene, 0.1F);
    assert_point(centre_of(of_menu), wanted.x, wanted.y, 1e-3);
}

static void a_turning_shake_within_limits_shows_no_corner_past_them(void **state) {
    stage *s = *state;
    const float sides[] = {2000, 610, 600};
    for (int variant = 0; variant < 6; variant++) {
        const s2d_rect limits = {0, 0, sides[variant / 2] + 200, sides[variant / 2]};
        assert_ok(s2d_camera_set_limits(s->camera, &limits, 0) && s2d_scene_set_target(s->scene, 800, 600, 1));
        assert_ok(s2d_camera_set_pixel_art(s->camera, variant % 2));
        const s2d_shake_desc shake = {.distance = variant % 4 ? 20 : 0, .degrees = 5, .within_limits = true};
        assert_ok(s2d_camera_shake(s->camera, &shake));
        float turn = 0;
        for (int frame = 0; frame < 60; frame++) {
            s2d_scene_update(s->scene, 0.01F);
            const s2d_rect view = s2d_camera_get_world_bounds(s->camera);
            const float slack = variant % 2 ? 1.1F : 0.01F; /* the view and the shake are each snapped */
            assert_true(fminf(view.x, view.y) > -slack);
            assert_true(view.x + view.w < limits.w + slack && view.y + view.h < limits.h + slack);
            turn = fmaxf(turn, fabsf(s2d_camera_get_view_transform(s->camera).b));
        }
        assert_true(variant >= 4 || turn > (variant < 2 ? 0.03F : 0.01F));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(smoothing_after_a_jump_is_the_same_at_any_frame_rate),
        stage_test(the_lag_behind_a_runner_is_the_same_for_even_and_uneven_frames),
        stage_test(the_dead_zone_holds_the_camera_and_look_ahead_leads),
        stage_test(it_follows_the_picture_of_an_interpolated_node_and_jumps_with_a_teleport),
        stage_test(limits_allow_for_zoom_and_rotation_and_leave_the_position_alone),
        stage_test(the_view_glides_from_room_to_room),
        stage_test(new_limits_that_do_not_touch_the_view_leave_a_run_smooth),
        stage_test(a_teleport_into_another_room_takes_the_view_there_at_once),
        stage_test(shake_moves_only_the_view_by_time_and_dies_away),
        stage_test(a_shake_within_limits_shows_nothing_past_them),
        stage_test(bad_input_is_refused),
        stage_test(a_camera_obeys_the_roots_pause_and_time_scale),
        stage_test(a_turning_shake_within_limits_shows_no_corner_past_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
