/* Moving a shape, a label or a mesh builds nothing, and a large one costs only what is near the view. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 150, KINDS = 6, LONG = 20000 };

static uint64_t quads_built_by_draw(const stage *s) {
    const uint64_t before = s2d_scene_get_stats(s->scene).quads_built;
    picture_cost(s->scene, WIDTH, HEIGHT);
    return s2d_scene_get_stats(s->scene).quads_built - before;
}

static s2d_node create_small(const stage *s, s2d_node parent, int kind) {
    static const s2d_vec2 points[] = {{0, 0}, {40, 5}, {20, 30}, {30, -10}};
    const s2d_vertex vertices[] = {{{0, 0}, .color = RED}, {{40, 0}, .color = GREEN}, {{0, 40}, .color = BLUE}};
    s2d_node node;
    switch (kind) {
    case 0:
        return s2d_shape_create_circle(parent, 20);
    case 1:
        return s2d_shape_create_polyline(parent, points, 4);
    case 2:
        node = s2d_label_create(parent, "1234", NULL);
        assert_ok(s2d_label_set_outline(node, 2, BLUE));
        return node;
    case 3:
        node = s2d_mesh_create(parent, NULL);
        assert_ok(s2d_mesh_set_triangles(node, vertices, 3, NULL, 0));
        return node;
    case 4:
        return s2d_nine_slice_create(parent, s2d_texture_get_frame(s->white), 40, 30);
    default:
        return s2d_tiled_sprite_create(parent, s2d_texture_get_frame(s->white), 40, 30);
    }
}

static void moving_turning_and_tinting_build_nothing(void **state) {
    const stage *s = *state;
    for (int kind = 0; kind < KINDS; kind++) {
        const s2d_node parent = add_node(s->root, 400, 300);
        const s2d_node node = create_small(s, parent, kind);
        assert_ok(s2d_node_set_scale(parent, 4, 4) && s2d_node_set_opacity(node, 0.9F));
        assert_true(quads_built_by_draw(s) > 0);
        assert_ok(s2d_node_set_position(node, 3, 4) && s2d_node_set_rotation(parent, 30) &&
                  s2d_node_set_color(parent, YELLOW) && s2d_node_set_opacity(node, 0.6F) &&
                  s2d_node_set_flash(node, 0.25F) && s2d_camera_set_position(s->camera, 420, 310));
        assert_int_equal(quads_built_by_draw(s), 0);

        s2d_image *kept = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        assert_true(picture_count_color(kept, BLACK, 0) < WIDTH * HEIGHT - 50);
        assert_ok(s2d_node_invalidate(node));
        assert_true(quads_built_by_draw(s) > 0);
        s2d_image *rebuilt = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        assert_same_picture(kept, rebuilt, 1);
        s2d_image_destroy(kept);
        s2d_image_destroy(rebuilt);
        s2d_node_destroy(parent);
    }
}

static void circles_and_labels_that_pulse_are_seldom_built_again(void **state) {
    enum { STEPS = 40 };
    const stage *s = *state;
    for (int kind = 0; kind <= 2; kind += 2) {
        const s2d_node node = create_small(s, add_node(s->root, 400, 300), kind);
        int rebuilds = 0;
        for (int step = 0; step < STEPS; step++) {
            assert_ok(s2d_node_set_scale(node, 4.1F - (float)step / 30, 4.1F - (float)step / 20));
            rebuilds += quads_built_by_draw(s) > 0;
        }
        assert_in_range(rebuilds, 2, STEPS / 4);
        s2d_image *kept = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        assert_ok(s2d_node_invalidate(node));
        s2d_image *rebuilt = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        assert_same_picture(kept, rebuilt, (int)(256 * picture_grid_step()));
        s2d_image_destroy(kept);
        s2d_image_destroy(rebuilt);
        s2d_node_destroy(node);
    }
}

static void count_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    ++*(int *)data;
    assert_ok(s2d_geometry_add_triangles(
        geometry, NULL,
        (s2d_vertex[]){{{0, 0}, .color = WHITE}, {{200, 0}, .color = WHITE}, {{0, 200}, .color = WHITE}}, 3));
}

static void a_games_kind_is_emitted_after_a_move_unless_it_keeps_its_geometry(void **state) {
    static const s2d_kind kinds[] = {{.data_size = sizeof(int), .emit = count_emit},
                                     {.data_size = sizeof(int), .emit = count_emit, .keeps_geometry = true}};
    const stage *s = *state;
    for (int keeps = 0; keeps < 2; keeps++) {
        const s2d_node node = s2d_node_create_kind(s->root, &kinds[keeps], NULL);
        assert_ok(s2d_node_set_size(node, 200, 200));
        picture_cost(s->scene, WIDTH, HEIGHT);
        assert_ok(s2d_node_set_position(node, 400, 300) && s2d_node_set_color(node, RED));
        s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        assert_pixel(image, 110, 85, RED, 0);
        assert_int_equal(*(int *)s2d_node_get_kind_data(node, &kinds[keeps]), keeps ? 1 : 2);
        s2d_image_destroy(image);
        s2d_node_destroy(node);
    }
}

/* The same picture as when all of the node is visited. Returns how many quads were built. */
static uint64_t compare_with_whole(const stage *s, s2d_node node) {
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_SPATIAL_INDEX) && s2d_node_invalidate(node));
    s2d_image *whole = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0) && s2d_node_invalidate(node));
    const uint64_t built = quads_built_by_draw(s);
    s2d_image *part = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_same_picture(part, whole, 2);
    s2d_image_destroy(whole);
    s2d_image_destroy(part);
    return built;
}

static void look_near(const stage *s, rng *random, s2d_vec2 at) {
    assert_ok(
        s2d_camera_set_position(s->camera, at.x + rng_float(random, -200, 200), at.y + rng_float(random, -200, 200)) &&
        s2d_camera_set_rotation(s->camera, rng_float(random, 0, 360)) &&
        s2d_camera_set_zoom(s->camera, rng_float(random, 0.5F, 3)));
}

/* A band that winds outwards and comes back, so that its outline passes a view many times and in both directions. */
static void wind_spiral(s2d_vec2 *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const float angle = 40 * (float)i / (float)count * 2;
        const float radius = 100 + 50 * angle + 20 * sinf((float)i);
        points[i] = (s2d_vec2){radius * cosf(angle), radius * sinf(angle)};
        points[count - 1 - i] = (s2d_vec2){(radius + 150) * cosf(angle), (radius + 150) * sinf(angle)};
    }
}

static void a_part_of_a_large_shape_looks_as_in_the_whole(void **state) {
    enum { COUNT = 1500 };
    const stage *s = *state;
    rng random = {1};
    s2d_vec2 points[COUNT];
    wind_spiral(points, COUNT);
    for (int kind = 0; kind < 4; kind++) {
        const s2d_node shape =
            (kind < 2 ? s2d_shape_create_polygon : s2d_shape_create_polyline)(s->root, points, COUNT);
        assert_ok(s2d_shape_set_stroke(shape, kind == 0 ? 0 : 12, RED) && s2d_shape_set_closed(shape, kind != 3));
        for (int view = 0; view < 12; view++) {
            look_near(s, &random, points[view < 3 ? 0 : rng_int(&random, 0, COUNT - 1)]);
            assert_true(compare_with_whole(s, shape) > 0);
        }
        s2d_node_destroy(shape);
    }
}

static void a_path_that_changes_at_its_end_keeps_true_bounds_and_pictures(void **state) {
    enum { COUNT = 1500 };
    const stage *s = *state;
    rng random = {2};
    s2d_vec2 points[COUNT];
    wind_spiral(points, COUNT);
    const s2d_node shape = s2d_shape_create_polyline(s->root, points, 300);
    for (int step = 0; step < 24; step++) {
        const int count =
            step % 2 ? rng_int(&random, 200, COUNT / 2) : (int)s2d_shape_count_points(shape) + rng_int(&random, -2, 2);
        points[count - 1].y += 300;
        assert_ok(s2d_shape_set_points(shape, points, (size_t)count));
        const s2d_node fresh = s2d_shape_create_polyline(s->root, points, (size_t)count);
        const s2d_rect bounds = s2d_node_get_local_bounds(fresh);
        s2d_node_destroy(fresh);
        assert_rect(s2d_node_get_local_bounds(shape), bounds.x, bounds.y, bounds.w, bounds.h, 0);
        look_near(s, &random, points[count - 1]);
        compare_with_whole(s, shape);
    }
}

static float ground_at(size_t index) {
    return 300 + 100 * sinf((float)index / 3);
}

static void a_long_terrain_builds_only_what_is_near_the_view(void **state) {
    const stage *s = *state;
    s2d_vec2 *points = calloc(LONG + 2, sizeof *points);
    assert_non_null(points);
    for (size_t i = 0; i < LONG; i++) {
        points[i] = (s2d_vec2){10 * (float)i, ground_at(i)};
    }
    points[LONG] = (s2d_vec2){10 * (LONG - 1), -5000};
    points[LONG + 1] = (s2d_vec2){0, -5000};
    const s2d_node shape = s2d_shape_create_polygon(s->root, points, LONG + 2);
    assert_ok(s2d_camera_set_position(s->camera, 70000, 300));
    assert_in_range(compare_with_whole(s, shape), 100, 400);

    assert_ok(s2d_camera_set_position(s->camera, 70000, -2000));
    s2d_image *underground = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_filled(underground, WHITE, 0);
    s2d_image_destroy(underground);
    free(points);
}

static void a_long_mesh_builds_only_what_is_near_the_view_and_follows_edits(void **state) {
    enum { CORNERS = 3 * (LONG - 2) };
    const stage *s = *state;
    s2d_vertex *vertices = calloc(LONG + CORNERS, sizeof *vertices);
    uint16_t *indices = calloc(CORNERS, sizeof *indices);
    assert_true(vertices && indices);
    for (size_t i = 0; i < LONG; i++) {
        vertices[i] = (s2d_vertex){{5 * (float)i, i % 2 ? ground_at(i) : 0}, .color = GREEN};
    }
    for (size_t i = 0; i < CORNERS; i++) {
        indices[i] = (uint16_t)(i / 3 + i % 3);
        vertices[LONG + i] = vertices[indices[i]];
    }
    assert_ok(s2d_camera_set_position(s->camera, 70000, 300));
    for (int indexed = 0; indexed < 2; indexed++) {
        const s2d_node mesh = s2d_mesh_create(s->root, NULL);
        assert_ok(indexed ? s2d_mesh_set_triangles(mesh, vertices, LONG, indices, CORNERS)
                          : s2d_mesh_set_triangles(mesh, vertices + LONG, CORNERS, NULL, 0));
        const uint64_t built = compare_with_whole(s, mesh);
        assert_in_range(built, 80, 300);

        const s2d_vertex pulled[] = {
            {{69700, 500}, .color = RED}, {{70300, 500}, .color = RED}, {{70000, 900}, .color = RED}};
        assert_ok(s2d_mesh_set_vertices(mesh, 999, pulled, 3));
        assert_true(compare_with_whole(s, mesh) > built);
        assert_near(s2d_node_get_local_bounds(mesh).h, 900, 0);
        s2d_node_destroy(mesh);
    }
    free(vertices);
    free(indices);
}

static void the_middle_of_a_long_line_looks_as_a_short_line_does(void **state) {
    const stage *s = *state;
    char text[LONG + 1] = "";
    for (size_t i = 0; i < LONG; i++) {
        text[i] = "Wy.A"[i % 4];
    }
    s2d_image *images[2];
    for (int is_long = 0; is_long < 2; is_long++) {
        const size_t length = is_long ? LONG : 200;
        const s2d_node label = s2d_label_create(s->root, text + LONG - length,
                                                &(s2d_text_style){.size = 64, .italic = true, .underline = true});
        assert_ok(s2d_node_set_anchor(label, 0, 0) &&
                  s2d_node_set_position(label, -s2d_label_get_glyph(label, 100).pen.x, 300));
        assert_in_range(quads_built_by_draw(s), 20, 400);
        images[is_long] = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        s2d_node_destroy(label);
    }
    assert_same_picture(images[1], images[0], 0);
    s2d_image_destroy(images[0]);
    s2d_image_destroy(images[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(moving_turning_and_tinting_build_nothing),
        stage_test(circles_and_labels_that_pulse_are_seldom_built_again),
        stage_test(a_games_kind_is_emitted_after_a_move_unless_it_keeps_its_geometry),
        stage_test(a_part_of_a_large_shape_looks_as_in_the_whole),
        stage_test(a_path_that_changes_at_its_end_keeps_true_bounds_and_pictures),
        stage_test(a_long_terrain_builds_only_what_is_near_the_view),
        stage_test(a_long_mesh_builds_only_what_is_near_the_view_and_follows_edits),
        stage_test(the_middle_of_a_long_line_looks_as_a_short_line_does),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
