/* Shapes, meshes, nine-slices and tiled sprites as nodes: getters, clones, culling, bad input and no memory. */
#include "support/stage.h"

#include <math.h>

static const s2d_vec2 ARROW[] = {{0, 0}, {40, 20}, {0, 40}, {10, 20}};
static const s2d_vertex TRIANGLE[] = {
    {{0, 0}, {0, 0}, {1, 2, 3, 4}}, {{30, 0}, {1, 0}, {1, 2, 3, 4}}, {{0, 20}, {0, 1}, {1, 2, 3, 4}}};
static const uint16_t INDICES[] = {2, 1, 0};

/* A clone whose original is gone. */
static s2d_node heir_of(stage *s, s2d_node node) {
    const s2d_node copy = s2d_node_clone(node, s->root);
    assert_ok(copy.scene);
    s2d_node_destroy(node);
    return copy;
}

static void a_shape_and_its_clone_keep_what_was_set(void **state) {
    stage *s = *state;
    s2d_node shape = s2d_shape_create_polygon(s->root, ARROW, 4);
    assert_rect(s2d_node_get_local_bounds(shape), 0, 0, 40, 40, 0);
    assert_ok(s2d_shape_set_fill(shape, RED) && s2d_shape_set_stroke(shape, 6, BLUE));
    assert_ok(s2d_shape_set_stroke_style(shape, &(s2d_stroke_style){.join = S2D_JOIN_ROUND}));
    assert_ok(s2d_shape_set_points(shape, s2d_shape_get_points(shape) + 1, 3));
    shape = heir_of(s, shape);
    assert_int_equal(s2d_shape_get_type(shape), S2D_SHAPE_POLYGON);
    assert_int_equal(s2d_shape_count_points(shape), 3);
    assert_memory_equal(s2d_shape_get_points(shape), ARROW + 1, 3 * sizeof *ARROW);
    assert_true(s2d_shape_get_fill(shape).g == 0 && s2d_shape_get_stroke_color(shape).r == 0);
    assert_true(s2d_shape_get_stroke_width(shape) == 6 && s2d_shape_get_closed(shape));
    assert_true(s2d_shape_get_stroke_style(shape).join == S2D_JOIN_ROUND);
    assert_near(s2d_shape_get_stroke_style(shape).miter_limit, 4, 0);
    assert_rect(s2d_node_get_local_bounds(shape), -3, 17, 46, 26, 0);

    const s2d_node rect = s2d_shape_create_rect(s->root, 10, 20);
    assert_ok(s2d_shape_set_corner_radius(rect, 50) && s2d_node_set_size(rect, 30, 40));
    assert_near(s2d_shape_get_corner_radius(rect), 50, 0);
    assert_rect(s2d_node_get_world_bounds(rect), -15, -20, 30, 40, 0);
}

static void clones_hold_their_textures(void **state) {
    stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 8, 8, RED);
    s2d_frame *frame = s2d_frame_create(texture, &(s2d_frame_desc){.borders = {1, 2, 3, 4}});
    const s2d_node nodes[] = {heir_of(s, s2d_nine_slice_create(s->root, frame, 9, 9)),
                              heir_of(s, s2d_tiled_sprite_create(s->root, frame, 9, 9)),
                              heir_of(s, s2d_mesh_create(s->root, texture))};
    s2d_frame_release(frame);
    s2d_texture_release(texture);
    assert_true(s2d_nine_slice_get_frame(nodes[0]) == frame && s2d_tiled_sprite_get_frame(nodes[1]) == frame);
    assert_ptr_equal(s2d_mesh_get_texture(nodes[2]), texture);
    assert_ok(s2d_nine_slice_set_borders(nodes[0], &(s2d_borders){0}));
    assert_near(s2d_nine_slice_get_borders(nodes[0]).top, 0, 0);
    assert_ok(s2d_nine_slice_set_borders(nodes[0], NULL));
    assert_near(s2d_nine_slice_get_borders(nodes[0]).top, 3, 0);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(s2d_assets_get_stats(s->assets).textures, 2);
        s2d_node_destroy(nodes[i]);
    }
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 1);
}

static void they_are_culled_by_what_they_draw(void **state) {
    stage *s = *state;
    const s2d_node line = s2d_shape_create_line(s->root, 0, -10, 100, -10);
    const s2d_node mesh = s2d_mesh_create(s->root, NULL);
    const s2d_node panel = s2d_nine_slice_create(s->root, s2d_texture_get_frame(s->white), 10, 10);
    assert_ok(s2d_node_set_position(mesh, -20, 0) && s2d_node_set_position(panel, -20, 0));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_shape_set_stroke(line, 22, RED) && s2d_node_set_size(panel, 50, 10));
    assert_ok(s2d_mesh_set_triangles(mesh, TRIANGLE, 3, INDICES, 3));
    assert_visible(s->camera, line, mesh, panel);
}

static void bad_shapes_are_refused(void **state) {
    stage *s = *state;
    const s2d_node polygon = s2d_shape_create_polygon(s->root, ARROW, 4);
    const s2d_node line = s2d_shape_create_line(s->root, 0, 0, 1, 1);
    assert_refused(s2d_shape_set_points(polygon, (s2d_vec2[]){{0, 0}, {9, 9}, {9, 0}, {0, 9}}, 4));
    assert_error_has("points 0 and 2");
    assert_refused(s2d_shape_set_points(polygon, (s2d_vec2[]){{0, 0}, {NAN, 9}}, 2));
    assert_error_has("point 1");
    assert_false(s2d_shape_set_points(polygon, NULL, 3));
    assert_memory_equal(s2d_shape_get_points(polygon), ARROW, sizeof ARROW);
    assert_refused(s2d_shape_create_rect(s->root, -1, 1).scene);
    assert_refused(s2d_shape_create_ellipse(s->root, 1, INFINITY).scene);
    assert_refused(s2d_shape_create_circle(s->root, -1).scene);
    assert_refused(s2d_shape_create_rounded_rect(s->root, 1, 1, NAN).scene);
    assert_refused(s2d_shape_set_stroke(line, -1, RED));
    assert_refused(s2d_shape_set_fill(line, RED));
    assert_refused(s2d_shape_set_fill(s->root, RED));
    assert_refused(s2d_shape_set_corner_radius(line, 1));
    assert_refused(s2d_shape_set_closed(polygon, false));
    assert_refused(s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.join = (s2d_join)3}));
    assert_refused(s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.cap = (s2d_cap)3}));
    assert_refused(s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.miter_limit = NAN}));
    const s2d_node circle = s2d_shape_create_circle(s->root, 1);
    assert_refused(s2d_shape_set_points(circle, ARROW, 4));
}

static void bad_meshes_are_refused(void **state) {
    stage *s = *state;
    const s2d_node mesh = s2d_mesh_create(s->root, NULL);
    assert_ok(s2d_mesh_set_triangles(mesh, TRIANGLE, 3, INDICES, 3));
    assert_refused(s2d_mesh_set_triangles(mesh, TRIANGLE, 2, INDICES, 3));
    assert_error_has("index 0 is 2");
    assert_refused(s2d_mesh_set_triangles(mesh, TRIANGLE, 3, INDICES, 2));
    assert_refused(s2d_mesh_set_triangles(mesh, TRIANGLE, 2, NULL, 0));
    assert_false(s2d_mesh_set_triangles(mesh, NULL, 3, NULL, 0) || s2d_mesh_set_triangles(mesh, TRIANGLE, 3, NULL, 3));
    assert_refused(s2d_mesh_set_vertices(mesh, 1, TRIANGLE, 3));
    assert_refused(s2d_mesh_set_vertices(mesh, 0, &(s2d_vertex){.uv = {2, 0}}, 1));
    assert_refused(s2d_mesh_set_vertices(mesh, 0, &(s2d_vertex){.position = {0, NAN}}, 1));
    assert_refused(s2d_mesh_reserve(mesh, SIZE_MAX, 0));
    assert_true(s2d_mesh_count_vertices(mesh) == 3 && s2d_mesh_count_indices(mesh) == 3);
    assert_memory_equal(s2d_mesh_get_vertices(mesh), TRIANGLE, sizeof TRIANGLE);
    assert_memory_equal(s2d_mesh_get_indices(mesh), INDICES, sizeof INDICES);
}

static void bad_frames_and_slices_are_refused(void **state) {
    stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    s2d_texture *foreign = texture_solid(other, 2, 2, RED);
    s2d_frame *own = s2d_texture_get_frame(s->white), *strange = s2d_texture_get_frame(foreign);
    const s2d_node panel = s2d_nine_slice_create(s->root, own, 9, 9),
                   tiles = s2d_tiled_sprite_create(s->root, own, 9, 9);
    assert_refused(s2d_mesh_create(s->root, foreign).scene);
    assert_refused(s2d_nine_slice_create(s->root, strange, 9, 9).scene);
    assert_refused(s2d_tiled_sprite_set_frame(tiles, strange));
    assert_refused(s2d_tiled_sprite_create(s->root, own, -1, 9).scene);
    assert_null_node(s2d_tiled_sprite_create(s->root, NULL, 9, 9));
    assert_refused(s2d_nine_slice_set_borders(panel, &(s2d_borders){.left = 5, .right = 4}));
    assert_refused(s2d_nine_slice_set_borders(panel, &(s2d_borders){.top = NAN}));
    assert_refused(s2d_nine_slice_set_mode(panel, S2D_SLICE_TILE, (s2d_slice_mode)3));
    assert_refused(s2d_nine_slice_set_hollow(tiles, true));
    assert_refused(s2d_tiled_sprite_set_offset(tiles, NAN, 0));
    assert_refused(s2d_tiled_sprite_set_tile_scale(tiles, 0, 1));
    assert_int_equal(s2d_nine_slice_get_mode_x(panel), S2D_SLICE_STRETCH);
    assert_point(s2d_tiled_sprite_get_tile_scale(tiles), 1, 1, 0);
    s2d_assets_destroy(other);
}

static bool build_and_clone(stage *s, s2d_node group) {
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    return s2d_shape_set_points(s2d_shape_create_polygon(group, ARROW, 3), ARROW, 4) &&
           s2d_mesh_set_triangles(s2d_mesh_create(group, s->white), TRIANGLE, 3, INDICES, 3) &&
           s2d_shape_create_circle(group, 4).scene && s2d_nine_slice_create(group, frame, 9, 9).scene &&
           s2d_tiled_sprite_create(group, frame, 9, 9).scene && s2d_node_clone(group, s->root).scene;
}

static void any_allocation_may_fail(void **state) {
    stage *s = *state;
    size_t step = 0;
    for (bool built = false; !built;) {
        const s2d_node group = s2d_node_create(s->root);
        s->heap.fail_at = s->heap.requests + ++step;
        built = build_and_clone(s, group);
        s->heap.fail_at = 0;
        if (!built)
            assert_error_has("memory");
        s2d_node_destroy(group);
    }
    assert_true(step > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_shape_and_its_clone_keep_what_was_set),
        stage_test(clones_hold_their_textures),
        stage_test(they_are_culled_by_what_they_draw),
        stage_test(bad_shapes_are_refused),
        stage_test(bad_meshes_are_refused),
        stage_test(bad_frames_and_slices_are_refused),
        stage_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
