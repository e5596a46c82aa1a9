/* The W3C's rules for groups and blending, and SVG's for strokes. */
#include "effects/tilted.h"

#include <math.h>

enum { SIDE = 100 };

static s2d_image *draw(const stage *s, s2d_color background) {
    assert_ok(s2d_camera_set_design_size(s->camera, SIDE, SIDE));
    return picture_draw(s->scene, SIDE, SIDE, background);
}

#define assert_drawn(s, background, x, y, r, g, b, a)                                                                  \
    check_drawn(s, background, x, y, (s2d_color){r, g, b, a}, __LINE__)
static void check_drawn(const stage *s, s2d_color background, int x, int y, s2d_color color, int line) {
    s2d_image *image = draw(s, background);
    check_pixel(image, x, y, color, 2, __FILE__, line);
    s2d_image_destroy(image);
}

static s2d_node add_group(s2d_node parent) {
    s2d_node group = s2d_node_create(parent);
    assert_ok(s2d_node_set_grouped(group, true));
    return group;
}

static s2d_node add_multiplier(s2d_node parent, float x, s2d_color color) {
    s2d_node box = add_box(parent, x, 50, 20, 20, color);
    assert_ok(s2d_node_set_blend(box, S2D_BLEND_MULTIPLY));
    return box;
}

static void multiplying_over_nothing_shows_the_source(void **state) {
    stage *s = *state;
    s2d_node red = add_multiplier(s->root, 50, RED);
    assert_drawn(s, CLEAR, 50, 50, 255, 0, 0, 255);
    assert_ok(s2d_node_set_parent(red, add_group(s->root)));
    assert_drawn(s, WHITE, 50, 50, 255, 0, 0, 255);
    assert_ok(s2d_node_set_opacity(red, 0.5F));
    assert_drawn(s, WHITE, 50, 50, 255, 127, 127, 255);

    /* Two small groups would share a texture. */
    add_multiplier(add_group(s->root), 80, GREEN);
    assert_drawn(s, WHITE, 80, 50, 0, 255, 0, 255);
}

static void multiplying_over_half_a_backdrop_is_half_of_each(void **state) {
    stage *s = *state;
    s2d_node group = add_group(s->root);
    assert_ok(s2d_node_set_opacity(add_box(group, 50, 50, 40, 40, s2d_rgb(0, 255, 128)), 0.5F));
    s2d_node orange = add_multiplier(group, 50, s2d_rgb(200, 100, 50));
    assert_drawn(s, BLACK, 50, 50, 100, 100, 38, 255);
    assert_ok(s2d_node_set_grouped(orange, true));
    assert_drawn(s, BLACK, 50, 50, 100, 100, 38, 255);
}

static void neighbours_that_multiply_over_nothing_multiply_each_other(void **state) {
    stage *s = *state;
    s2d_node group = add_group(s->root);
    assert_ok(s2d_node_set_blend(add_box(group, 50, 70, 60, 8, BLUE), S2D_BLEND_ADDITIVE));
    add_multiplier(group, 40, YELLOW);
    add_multiplier(group, 50, MAGENTA);
    assert_ok(s2d_node_set_position(add_multiplier(group, 0, GREEN), 90, 90));
    assert_drawn(s, BLACK, 35, 50, 255, 255, 0, 255);
    assert_drawn(s, BLACK, 45, 50, 255, 0, 0, 255);
    assert_drawn(s, BLACK, 55, 50, 255, 0, 255, 255);
    assert_drawn(s, BLACK, 50, 70, 0, 0, 255, 255); /* light between them is kept */
    assert_same_unoptimized(s);
}

static void light_passes_through_a_group(void **state) {
    stage *s = *state;
    assert_ok(s2d_node_set_blend(add_box(add_group(s->root), 50, 50, 20, 20, RED), S2D_BLEND_ADDITIVE));
    assert_drawn(s, BLUE, 50, 50, 255, 0, 255, 255);
}

static void multiplying_over_what_is_opaque_takes_one_call(void **state) {
    stage *s = *state;
    add_multiplier(s->root, 40, YELLOW);
    add_multiplier(s->root, 50, MAGENTA);
    assert_drawn(s, WHITE, 45, 50, 255, 0, 0, 255);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
}

static s2d_node add_outlined(s2d_node parent, const char *text, float size, float x, float y) {
    s2d_node label = s2d_label_create(parent, text, &(s2d_text_style){.size = size});
    assert_ok(s2d_label_set_text_color(label, YELLOW) && s2d_label_set_outline(label, size / 12, BLACK) &&
              s2d_node_set_position(label, x, y));
    return label;
}

/* Fading the node, or its parent, looks like fading it as a group. So does blending it, if `blends`. */
static void assert_acts_as_one(const stage *s, s2d_node node, bool blends) {
    s2d_node parent = s2d_node_get_parent(node);
    for (int way = 0; way < (blends ? 5 : 2); way++) {
        assert_ok(s2d_node_set_opacity(way == 1 ? parent : node, way < 2 ? 0.5F : 1) &&
                  s2d_node_set_blend(node, way < 2 ? S2D_BLEND_NORMAL : (s2d_blend)(way - 1)));
        s2d_image *alone = draw(s, s2d_rgb(60, 120, 180));
        assert_ok(s2d_node_set_grouped(node, true));
        s2d_image *grouped = draw(s, s2d_rgb(60, 120, 180));
        assert_same_picture(alone, grouped, 2);
        assert_true(picture_count_color(alone, s2d_rgb(60, 120, 180), 2) < SIDE * SIDE - 100);
        s2d_image_destroy(alone);
        s2d_image_destroy(grouped);
        assert_ok(s2d_node_set_grouped(node, false) && s2d_node_set_opacity(parent, 1) &&
                  s2d_node_set_opacity(node, 1));
    }
    s2d_node_destroy(node);
}

static void outlined_text_fades_without_turning_olive(void **state) {
    stage *s = *state;
    s2d_node label = add_outlined(s->root, "■", 60, 50, 50);
    assert_drawn(s, WHITE, 50, 50, 255, 255, 0, 255);
    assert_ok(s2d_node_set_opacity(label, 0.5F));
    assert_drawn(s, WHITE, 50, 50, 255, 255, 128, 255);
    assert_same_node(s2d_scene_pick(s->scene, 50, 50, NULL).node, label);
    assert_ok(s2d_node_set_opacity(label, 1) && s2d_label_set_text_color(label, s2d_rgba(255, 255, 0, 128)));
    assert_drawn(s, WHITE, 50, 50, 255, 255, 127, 255);
    assert_ok(s2d_label_set_text_color(label, YELLOW) && s2d_label_set_range_color(label, 0, 3, CLEAR));
    assert_drawn(s, WHITE, 50, 50, 255, 255, 255, 255);
}

static void overlapping_letters_and_outlines_blend_once(void **state) {
    stage *s = *state;
    s2d_node label = s2d_label_create(s->root, "■■", &(s2d_text_style){.size = 50, .letter_spacing = -25});
    assert_ok(s2d_node_set_position(label, 50, 50) && s2d_label_set_text_color(label, s2d_rgba(255, 255, 255, 128)));
    for (int outlined = 0; outlined < 2; outlined++) {
        s2d_image *image = draw(s, BLACK);
        assert_true(picture_count_color(image, s2d_rgb(128, 128, 128), 2) > 400);
        assert_int_equal(picture_count_color(image, s2d_rgb(192, 192, 192), 50), 0);
        s2d_image_destroy(image);
        assert_ok(s2d_label_set_outline(label, 4, s2d_rgba(255, 255, 255, 128)));
    }
}

static void letters_blend_once_across_a_space(void **state) {
    stage *s = *state;
    s2d_node label = s2d_label_create(s->root, "H H H", &(s2d_text_style){.size = 40, .letter_spacing = -13});
    assert_ok(s2d_node_set_position(label, 50, 50) && s2d_node_set_opacity(label, 0.5F));
    s2d_image *image = draw(s, BLACK);
    assert_true(picture_count_color(image, s2d_rgb(128, 128, 128), 2) > 100);
    assert_int_equal(picture_count_color(image, WHITE, 124), 0);
    s2d_image_destroy(image);
}

static void a_soft_mask_fades_a_node_as_one_picture(void **state) {
    stage *s = *state;
    s2d_node list = s2d_batch_create(s->root), other = s2d_batch_create(s->root);
    s2d_node mask = add_box(s->root, 50, 50, 100, 100, s2d_rgba(255, 255, 255, 128));
    add_outlined(list, "■", 30, 25, 50);
    s2d_node later = add_outlined(other, "■", 30, 75, 50);
    assert_ok(s2d_node_set_visible(mask, false));
    assert_drawn(s, WHITE, 25, 50, 255, 255, 0, 255);
    assert_ok(s2d_node_set_clip_mask(list, mask, false));
    assert_drawn(s, WHITE, 25, 50, 255, 255, 127, 255);
    assert_ok(s2d_node_set_parent(other, list));
    assert_drawn(s, WHITE, 75, 50, 255, 255, 127, 255);
    assert_ok(s2d_node_set_parent(other, s->root) && s2d_node_invalidate(later));
    assert_drawn(s, WHITE, 75, 50, 255, 255, 0, 255);
    assert_ok(s2d_node_set_parent(later, list));
    assert_drawn(s, WHITE, 75, 50, 255, 255, 127, 255);
}

static void a_mask_keeps_its_turned_clip_and_ignores_those_around_it(void **state) {
    stage *s = *state;
    s2d_node holder = add_node(s->root, 0, 0), mask = add_box(holder, 50, 50, 40, 40, RED);
    assert_ok(s2d_node_set_clip_rect(holder, &(s2d_rect){0, 0, 1, 1}) && s2d_node_set_rotation(mask, 30) &&
              s2d_node_set_clip_rect(mask, &(s2d_rect){0, 0, 20, 40}) &&
              s2d_node_set_clip_mask(add_box(s->root, 50, 50, 100, 100, WHITE), mask, false));
    assert_drawn(s, BLACK, 40, 50, 255, 255, 255, 255);
    assert_drawn(s, BLACK, 60, 50, 0, 0, 0, 255);
}

static void a_mesh_that_fades_by_its_vertices_blends_once(void **state) {
    stage *s = *state;
    const s2d_color red = {255, 0, 0, 128}, blue = {0, 0, 255, 128};
    const s2d_vertex vertices[] = {{{10, 10}, {0, 0}, red},  {{90, 10}, {0, 0}, red},  {{50, 80}, {0, 0}, red},
                                   {{10, 60}, {0, 0}, blue}, {{90, 60}, {0, 0}, blue}, {{50, 0}, {0, 0}, blue}};
    assert_ok(s2d_mesh_set_triangles(s2d_mesh_create(s->root, NULL), vertices, 6, NULL, 0));
    assert_drawn(s, BLACK, 50, 40, 0, 0, 128, 255);
    assert_drawn(s, BLACK, 20, 12, 128, 0, 0, 255);
}

static const s2d_vec2 BOW[] = {{20, 20}, {80, 80}, {80, 20}, {20, 80}};

static void a_translucent_stroke_blends_once_where_it_crosses_or_crowds_itself(void **state) {
    stage *s = *state;
    s2d_vec2 scribble[60];
    for (int i = 0; i < 60; i++)
        scribble[i] = (s2d_vec2){50 + 3 * sinf((float)i), 20 + (float)i};
    s2d_node line = s2d_shape_create_polyline(s->root, BOW, 4);
    assert_ok(s2d_shape_set_stroke(line, 14, s2d_rgba(255, 255, 255, 128)));
    for (int i = 0; i < 6; i++) {
        assert_ok(s2d_shape_set_points(line, i < 3 ? BOW : scribble, i < 3 ? 4 : 60) &&
                  s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.join = (s2d_join)(i % 3)}));
        s2d_image *image = draw(s, BLACK);
        assert_pixel(image, 50, 50, s2d_rgb(128, 128, 128), 1);
        assert_int_equal(picture_count_color(image, WHITE, 124), 0);
        s2d_image_destroy(image);
    }
    assert_ok(s2d_shape_set_points(line, BOW, 2) && s2d_shape_set_closed(line, true));
    assert_drawn(s, BLACK, 50, 50, 128, 128, 128, 255);
}

static void a_translucent_stroke_still_shows_its_fill(void **state) {
    stage *s = *state;
    s2d_node thin = s2d_shape_create_polygon(s->root, (const s2d_vec2[]){{20, 45}, {80, 45}, {80, 55}, {20, 55}}, 4);
    assert_ok(s2d_shape_set_fill(thin, RED) && s2d_shape_set_stroke(thin, 16, s2d_rgba(0, 0, 255, 128)));
    assert_drawn(s, BLACK, 50, 50, 127, 0, 128, 255);
    assert_drawn(s, BLACK, 50, 60, 0, 0, 128, 255);
    assert_ok(s2d_node_set_opacity(thin, 0.5F));
    assert_drawn(s, BLACK, 50, 50, 64, 0, 64, 255);
}

static void emit_bar(s2d_node node, void *data, s2d_geometry *geometry) {
    s2d_frame *frame = *(s2d_frame **)data;
    (void)node;
    s2d_geometry_add_frame(geometry, frame, (s2d_rect){0, 0, 80, 60}, RED);
    s2d_geometry_add_frame(geometry, frame, (s2d_rect){10, 10, 40, 40}, GREEN);
}

static void every_kind_fades_as_one_picture(void **state) {
    static const s2d_kind bar_kind = {.name = "bar", .data_size = sizeof(s2d_frame *), .emit = emit_bar};
    stage *s = *state;
    s2d_node parent = add_node(s->root, 0, 0);
    s2d_node label = add_outlined(parent, "Hi!", 48, 50, 50);
    assert_ok(s2d_label_set_shadow(label, 4, -4, s2d_rgba(0, 0, 0, 200)));
    assert_acts_as_one(s, label, true);

    s2d_node button = s2d_shape_create_rounded_rect(parent, 60, 40, 10);
    assert_ok(s2d_node_set_position(button, 50, 50) && s2d_shape_set_stroke(button, 10, RED));
    assert_acts_as_one(s, button, true);

    s2d_node line = s2d_shape_create_polyline(parent, BOW, 4);
    assert_ok(s2d_shape_set_stroke(line, 10, s2d_rgb(90, 90, 0)));
    assert_acts_as_one(s, line, true);

    s2d_node mesh = s2d_mesh_create(parent, NULL);
    const s2d_vertex vertices[] = {{{10, 10}, {0, 0}, RED},  {{90, 10}, {0, 0}, RED},  {{50, 80}, {0, 0}, RED},
                                   {{10, 60}, {0, 0}, BLUE}, {{90, 60}, {0, 0}, BLUE}, {{50, 0}, {0, 0}, BLUE}};
    assert_ok(s2d_mesh_set_triangles(mesh, vertices, 6, NULL, 0));
    assert_acts_as_one(s, mesh, true);

    s2d_frame *white = s2d_texture_get_frame(s->white);
    s2d_node bar = s2d_node_create_kind(parent, &bar_kind, (const void *)&white);
    assert_ok(s2d_node_set_size(bar, 80, 60));
    assert_acts_as_one(s, bar, false);
}

static void what_does_not_overlap_stays_in_its_batch(void **state) {
    stage *s = *state;
    s2d_vec2 graph[400];
    for (int i = 0; i < 400; i++)
        graph[i] = (s2d_vec2){2 * (float)i, 300 + 40 * sinf((float)i / 30)};
    assert_ok(s2d_shape_set_stroke(s2d_shape_create_polyline(s->root, graph, 400), 3, s2d_rgba(255, 0, 0, 100)));
    assert_ok(s2d_node_set_position(s2d_label_create(s->root, "Score: 1200", NULL), 400, 100));
    assert_ok(s2d_node_set_position(s2d_nine_slice_create(s->root, s2d_texture_get_frame(s->white), 50, 50), 99, 99));
    assert_ok(s2d_node_set_opacity(s->root, 0.5F));
    assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 1);
}

static void a_crowd_of_fading_numbers_takes_two_calls(void **state) {
    stage *s = *state;
    for (int i = 0; i < 300; i++)
        assert_ok(
            s2d_node_set_opacity(add_outlined(s->root, "-12", 16, (float)(20 + i % 20 * 39), (float)(20 + i % 15 * 37)),
                                 (float)(i + 1) / 400));
    assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 2);
    assert_same_unoptimized(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(multiplying_over_nothing_shows_the_source),
                                       stage_test(multiplying_over_half_a_backdrop_is_half_of_each),
                                       stage_test(neighbours_that_multiply_over_nothing_multiply_each_other),
                                       stage_test(multiplying_over_what_is_opaque_takes_one_call),
                                       stage_test(outlined_text_fades_without_turning_olive),
                                       stage_test(overlapping_letters_and_outlines_blend_once),
                                       stage_test(a_translucent_stroke_blends_once_where_it_crosses_or_crowds_itself),
                                       stage_test(a_translucent_stroke_still_shows_its_fill),
                                       stage_test(every_kind_fades_as_one_picture),
                                       stage_test(a_mask_keeps_its_turned_clip_and_ignores_those_around_it),
                                       stage_test(light_passes_through_a_group),
                                       stage_test(letters_blend_once_across_a_space),
                                       stage_test(a_soft_mask_fades_a_node_as_one_picture),
                                       stage_test(a_mesh_that_fades_by_its_vertices_blends_once),
                                       stage_test(what_does_not_overlap_stays_in_its_batch),
                                       stage_test(a_crowd_of_fading_numbers_takes_two_calls)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
