/* Meshes against their texture times their vertex colours, and all of these kinds in one batch. */
#include "easel.h"

static const s2d_vertex SQUARE[] = {{{-20, -20}, {0, 1}, {0, 255, 255, 255}},
                                    {{20, -20}, {1, 1}, {255, 255, 255, 255}},
                                    {{20, 20}, {1, 0}, {255, 255, 255, 255}},
                                    {{-20, 20}, {0, 0}, {0, 255, 255, 255}}};
static const uint16_t HALVES[] = {0, 1, 2, 2, 3, 0};

static s2d_color in_square(s2d_vec2 at, const void *subject) {
    (void)subject;
    if (at.x < -20 || at.x >= 20 || at.y < -20 || at.y >= 20)
        return BLACK;
    s2d_color color = at.y > 0 ? (at.x < 0 ? RED : GREEN) : (at.x < 0 ? BLUE : YELLOW);
    color.r = (uint8_t)((float)color.r * (at.x + 20) / 40);
    return color;
}

static void check_square(stage *s, s2d_node mesh) {
    for (easel_pose pose = 0; pose < POSE_COUNT; pose++) {
        s2d_image *actual = easel_draw(s, pose);
        s2d_image *expected = easel_expect(s, mesh, in_square, NULL, 1);
        assert_similar_picture(actual, expected, 2, pose == POSE_PLAIN ? 0 : 16);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
}

static void a_mesh_shows_its_texture_and_colours(void **state) {
    stage *s = *state;
    const s2d_node mesh = s2d_mesh_create(s->root, texture_quarters(s->assets, 8, 8));
    assert_ok(s2d_mesh_set_triangles(mesh, SQUARE, 4, HALVES, 6));
    check_square(s, mesh);
    assert_int_equal(picture_cost(s->scene, 128, 128).quads, 1);

    s2d_vertex listed[6];
    for (int i = 0; i < 6; i++)
        listed[i] = SQUARE[HALVES[i]];
    assert_ok(s2d_mesh_set_triangles(mesh, listed, 6, NULL, 0));
    const s2d_node copy = s2d_node_clone(mesh, s->root);
    s2d_node_destroy(mesh);
    check_square(s, copy);
}

static void feeding_a_mesh_and_a_polyline_allocates_nothing(void **state) {
    stage *s = *state;
    const s2d_node mesh = s2d_mesh_create(s->root, NULL);
    const s2d_node line = s2d_shape_create_line(s->root, 0, 0, 1, 1);
    size_t requests = 0;
    for (int frame = 0; frame < 12; frame++) {
        s2d_vertex moved[4];
        for (int i = 0; i < 4; i++)
            moved[i] =
                (s2d_vertex){{SQUARE[i].position.x + 50 * (float)(frame + 1), SQUARE[i].position.y + 90}, {0, 0}, RED};
        assert_ok(frame % 2 ? s2d_mesh_set_vertices(mesh, 0, moved, 4)
                            : s2d_mesh_set_triangles(mesh, moved, 4, HALVES, 6));
        assert_ok(s2d_shape_set_points(line, (s2d_vec2[]){{0, 300}, {50 * (float)(frame + 1), 400}}, 2));
        requests = frame == 3 ? s->heap.requests : requests;
        assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 1);
    }
    assert_int_equal(s->heap.requests, requests);
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_rect(picture_find_color(image, RED, 0), 580, 70, 40, 40, 0);
    s2d_image_destroy(image);
}

static void add_one_of_each(stage *s) {
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    const s2d_node nodes[] = {s2d_nine_slice_create(s->root, frame, 30, 30), s2d_shape_create_circle(s->root, 20),
                              s2d_tiled_sprite_create(s->root, frame, 30, 30), s2d_mesh_create(s->root, s->white),
                              s2d_sprite_create(s->root, frame)};
    assert_ok(s2d_mesh_set_triangles(nodes[3], SQUARE, 4, HALVES, 6));
    for (int i = 0; i < 5; i++)
        assert_ok(s2d_node_set_position(nodes[i], 100 * (float)(i + 1), 100));
}

static void they_share_a_draw_call_and_cost_nothing_to_scroll(void **state) {
    stage *s = *state;
    add_one_of_each(s);
    assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 1);
    const uint64_t built = s2d_scene_get_stats(s->scene).quads_built;
    assert_ok(s2d_camera_set_position(s->camera, 410, 290) && s2d_camera_set_rotation(s->camera, 3));
    assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).quads_built, built);
}

static void a_draw_that_runs_out_of_memory_can_be_tried_again(void **state) {
    stage *s = *state;
    add_one_of_each(s);
    int failures = 0;
    for (s->heap.fail_at = s->heap.requests + 1;
         !s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 800, .height = 600});) {
        assert_error_has("memory");
        s->heap.fail_at = s->heap.requests + 2 + (size_t)failures / 4;
        assert_true(++failures < 1000);
    }
    assert_true(failures > 5);
    s->heap.fail_at = 0;
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    for (int i = 1; i <= 5; i++)
        assert_int_equal(picture_pixel(image, 100 * i, 100).g, 255);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_mesh_shows_its_texture_and_colours),
        stage_test(feeding_a_mesh_and_a_polyline_allocates_nothing),
        stage_test(they_share_a_draw_call_and_cost_nothing_to_scroll),
        stage_test(a_draw_that_runs_out_of_memory_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
