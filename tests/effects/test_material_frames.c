/* A packer's choices never change what a material draws. */
#include "effects/tilted.h"

enum { SIDE = 96, WIDTH = 16, HEIGHT = 12, LEFT = 3, TOP = 2, KEPT_WIDTH = 9, KEPT_HEIGHT = 6, KINDS = 6 };

static s2d_color picture(int x, int y) {
    const bool kept = x >= LEFT && x < LEFT + KEPT_WIDTH && y >= TOP && y < TOP + KEPT_HEIGHT;
    return kept ? texel_pattern(x, y) : CLEAR;
}

static s2d_turn packed_turn;

/* The trimmed picture at (2, 2), among opaque neighbours. */
static s2d_color sheet(int x, int y) {
    x -= 2;
    y -= 2;
    const int across[] = {x, y, KEPT_WIDTH - 1 - x, KEPT_WIDTH - 1 - y};
    const int down[] = {y, KEPT_HEIGHT - 1 - x, KEPT_HEIGHT - 1 - y, x};
    const s2d_color color = picture(LEFT + across[packed_turn], TOP + down[packed_turn]);
    return color.a ? color : MAGENTA;
}

static const s2d_borders BORDERS = {.left = 5, .right = 6, .top = 3, .bottom = 3};

static s2d_frame *plain_frame(const stage *s, s2d_filter filter) {
    return s2d_frame_create(texture_painted(s->assets, WIDTH, HEIGHT, picture, &(s2d_texture_desc){.filter = filter}),
                            &(s2d_frame_desc){.borders = BORDERS});
}

static s2d_frame *packed_frame(const stage *s, s2d_filter filter, s2d_turn turn) {
    packed_turn = turn;
    return s2d_frame_create(
        texture_painted(s->assets, 14, 14, sheet, &(s2d_texture_desc){.filter = filter}),
        &(s2d_frame_desc){.rect = {2, 2, KEPT_WIDTH, KEPT_HEIGHT},
                          .turn = turn,
                          .source_size = {WIDTH, HEIGHT},
                          .borders = BORDERS,
                          .offset = {LEFT + (KEPT_WIDTH - WIDTH) / 2.0F, (HEIGHT - KEPT_HEIGHT) / 2.0F - TOP}});
}

static s2d_node create(const stage *s, int kind, s2d_frame *frame) {
    s2d_node node;
    switch (kind) {
    case 0:
    case 1:
        node = s2d_sprite_create(s->root, frame);
        assert_ok(s2d_sprite_set_flip(node, kind == 1, false));
        return node;
    case 2:
        return s2d_nine_slice_create(s->root, frame, 21, 18);
    case 3:
        return s2d_tiled_sprite_create(s->root, frame, 22, 20);
    case 4:
        node = s2d_emitter_create(
            s->root,
            &(s2d_emitter_desc){.frame = frame, .stopped = true, .constant_size = true, .start_size = {WIDTH, 0}});
        assert_ok(s2d_emitter_burst(node, 1));
        return node;
    default:
        node = s2d_sprite_create(s->root, frame);
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
        return node;
    }
}

static s2d_image *draw(const stage *s, s2d_node node, s2d_material *material) {
    assert_ok(s2d_camera_set_design_size(s->camera, SIDE / 4.0F, SIDE / 4.0F) &&
              s2d_camera_set_position(s->camera, 0, 0) && s2d_node_set_material(node, material));
    s2d_image *image = picture_draw(s->scene, SIDE, SIDE, BLACK);
    s2d_node_destroy(node);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0));
    return image;
}

static void compare_packed_with_plain(const stage *s, s2d_material *material, int least_texels) {
    for (s2d_filter filter = S2D_FILTER_LINEAR; filter <= S2D_FILTER_NEAREST; filter++) {
        for (int kind = 0; kind < KINDS; kind++) {
            s2d_image *expected = draw(s, create(s, kind, plain_frame(s, filter)), material);
            assert_in_range(picture_count_color(expected, BLACK, 0), 0, SIDE * SIDE - 16 * least_texels);
            for (s2d_turn turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
                s2d_image *actual = draw(s, create(s, kind, packed_frame(s, filter, turn)), material);
                assert_same_picture(actual, expected, 3);
                s2d_image_destroy(actual);
            }
            s2d_image_destroy(expected);
        }
    }
}

static void turned_and_trimmed_frames_look_as_plain_ones_do(void **state) {
    stage *s = *state;
    s2d_material *material = s2d_material_create(
        s->assets,
        "vec4 s2d_effect(vec2 uv) { vec4 moved = s2d_sample(uv + vec2(2.0, 1.0) / s2d_frame_size());"
        "  return moved + (1.0 - moved.a) * vec4(uv, s2d_quad_point().x * s2d_frame_size().y / 16.0, 1.0); }");
    compare_packed_with_plain(s, material, WIDTH * HEIGHT);
}

static void trimmed_edges_are_filtered_as_untrimmed_ones_are(void **state) {
    compare_packed_with_plain(*state, NULL, KEPT_WIDTH * KEPT_HEIGHT);
}

static void a_trimmed_edge_that_fades_into_the_view_is_not_culled(void **state) {
    stage *s = *state;
    s2d_node sprite = s2d_sprite_create(s->root, packed_frame(s, S2D_FILTER_LINEAR, S2D_TURN_NONE));
    assert_rect(s2d_node_get_local_bounds(sprite), LEFT, HEIGHT - TOP - KEPT_HEIGHT, KEPT_WIDTH, KEPT_HEIGHT, 0);
    assert_ok(s2d_node_set_scale(sprite, 20, 20) && s2d_node_set_position(sprite, -81, 300));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_false(picture_colors_match(picture_pixel(image, 0, 320), BLACK, 10));
    assert_pixel(image, 9, 320, BLACK, 0);
    s2d_image_destroy(image);
}

static void the_trimmed_part_is_not_culled(void **state) {
    stage *s = *state;
    s2d_node sprite = s2d_sprite_create(s->root, packed_frame(s, S2D_FILTER_NEAREST, S2D_TURN_CW));
    assert_ok(s2d_node_set_position(sprite, -6, 300));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_node_set_material(sprite,
                                    s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return vec4(1.0); }")));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, WHITE, 0), 2 * HEIGHT);
    s2d_image_destroy(image);
}

static void a_material_that_does_not_compile_leaves_the_picture(void **state) {
    stage *s = *state;
    s2d_frame *frame = packed_frame(s, S2D_FILTER_NEAREST, S2D_TURN_CCW);
    s2d_image *expected = draw(s, create(s, 2, frame), NULL);
    s2d_image *actual = draw(s, create(s, 2, frame), s2d_material_create(s->assets, "nonsense"));
    assert_same_picture(actual, expected, 0);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
}

static void the_quad_point_runs_across_the_whole_node(void **state) {
    stage *s = *state;
    s2d_material *ramp =
        s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return vec4(s2d_quad_point(), 0.0, 1.0); }");
    s2d_node parent = tilt(s);
    s2d_node label = s2d_label_create(parent, "■■\n■■", &(s2d_text_style){.size = 60});
    s2d_node panel = s2d_nine_slice_create(parent, plain_frame(s, S2D_FILTER_LINEAR), 90, 70);
    s2d_node polygon =
        s2d_shape_create_polygon(parent, (const s2d_vec2[]){{0, 0}, {80, 0}, {80, 60}, {40, 55}, {0, 60}}, 5);
    const s2d_node nodes[] = {label,
                              panel,
                              polygon,
                              s2d_shape_create_circle(parent, 40),
                              s2d_shape_create_rect(parent, 90, 50),
                              s2d_shape_create_line(parent, 0, 30, 80, 30)};
    assert_ok(s2d_shape_set_stroke(polygon, 8, WHITE) && s2d_shape_set_stroke(nodes[5], 60, WHITE));
    for (int i = 0; i < 6; i++)
        assert_ok(s2d_node_set_visible(nodes[i], false) && s2d_node_set_material(nodes[i], ramp));
    for (int i = 0; i < 6; i++) {
        const s2d_vec2 size = i == 2 || i == 5 ? (s2d_vec2){80, 60} : s2d_node_get_size(nodes[i]);
        assert_ok(s2d_node_set_visible(nodes[i], true));
        assert_shows(s, nodes[i], size.x / 4, size.y / 4, s2d_rgb(64, 64, 0), 5);
        assert_shows(s, nodes[i], size.x * 3 / 4, size.y / 4, s2d_rgb(191, 64, 0), 5);
        assert_shows(s, nodes[i], size.x / 4, size.y * 3 / 4, s2d_rgb(64, 191, 0), 5);
        s2d_node_destroy(nodes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(turned_and_trimmed_frames_look_as_plain_ones_do),
                                       stage_test(trimmed_edges_are_filtered_as_untrimmed_ones_are),
                                       stage_test(a_trimmed_edge_that_fades_into_the_view_is_not_culled),
                                       stage_test(the_trimmed_part_is_not_culled),
                                       stage_test(a_material_that_does_not_compile_leaves_the_picture),
                                       stage_test(the_quad_point_runs_across_the_whole_node)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
