/* Shapes against the share of each pixel that they cover. They are half clear, so that blending twice shows. */
#include "easel.h"

#include <math.h>

#define GLASS ((s2d_color){255, 255, 255, 128})
#define GREY ((s2d_color){128, 128, 128, 255})
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void check_coverage(stage *s, s2d_node shape, oracle_fn oracle, const void *subject) {
    for (easel_pose pose = 0; pose < POSE_COUNT; pose++) {
        s2d_image *actual = easel_draw(s, pose);
        s2d_image *expected = easel_expect(s, shape, oracle, subject, 5);
        /* Without smoothing, an edge is out by up to 64. A corner covers a pixel in a way that no ramp does. */
        assert_similar_picture(actual, expected, 24, 12);
        assert_same_picture(actual, expected, 56);
        assert_int_equal(picture_count_color(actual, WHITE, 125), 0);
        assert_true(picture_count_color(actual, BLACK, 0) < (size_t)actual->width * actual->height ||
                    pose == POSE_CLOSE);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
    s2d_node_destroy(shape);
}

static s2d_node stroked(s2d_node shape, float width, s2d_stroke_style style) {
    assert_ok(s2d_shape_set_fill(shape, CLEAR));
    assert_ok(s2d_shape_set_stroke(shape, width, GLASS));
    assert_ok(s2d_shape_set_stroke_style(shape, &style));
    return shape;
}

static s2d_node filled(s2d_node shape) {
    assert_ok(s2d_shape_set_fill(shape, GLASS));
    return shape;
}

typedef struct box {
    float width, height, radius, stroke;
    s2d_join join;
} box;

static s2d_color in_box(s2d_vec2 at, const void *subject) {
    const box *b = subject;
    const float x = fabsf(at.x - b->width / 2) - b->width / 2 + b->radius;
    const float y = fabsf(at.y - b->height / 2) - b->height / 2 + b->radius;
    const bool corner = x > 0 && y > 0 && (b->radius > 0 || b->join != S2D_JOIN_MITER);
    const float distance = (!corner ? fmaxf(x, y) : b->join == S2D_JOIN_BEVEL ? x + y : hypotf(x, y)) - b->radius;
    return (b->stroke > 0 ? fabsf(distance) < b->stroke / 2 : distance < 0) ? GREY : BLACK;
}

static void rectangles_and_circles_cover_their_area(void **state) {
    stage *s = *state;
    static const box boxes[] = {{.width = 40.3f, .height = 21},  {40, 30, 9, 0, S2D_JOIN_MITER},
                                {40, 30, 2, 9, S2D_JOIN_MITER},  {30, 8, 0, 12, S2D_JOIN_MITER},
                                {30, 20, 0, 7, S2D_JOIN_ROUND},  {30, 20, 0, 7, S2D_JOIN_BEVEL},
                                {22, 22, 11, 3, S2D_JOIN_MITER}, {10, 10, 5, 16, S2D_JOIN_MITER}};
    for (size_t i = 0; i < COUNT(boxes); i++) {
        const box *b = &boxes[i];
        const s2d_node shape = b->width == 2 * b->radius
                                   ? s2d_shape_create_circle(s->root, b->radius)
                                   : s2d_shape_create_rounded_rect(s->root, b->width, b->height, b->radius);
        check_coverage(s,
                       b->stroke > 0 ? stroked(shape, b->stroke, (s2d_stroke_style){.join = b->join}) : filled(shape),
                       in_box, b);
    }
}

typedef struct path {
    const s2d_vec2 *points;
    size_t count;
    float width;
} path;

static s2d_color near_path(s2d_vec2 at, const void *subject) {
    const path *p = subject;
    for (size_t i = 1; i < p->count; i++) {
        const s2d_vec2 from = p->points[i - 1];
        const s2d_vec2 span = {p->points[i].x - from.x, p->points[i].y - from.y}, to = {at.x - from.x, at.y - from.y};
        float along = (to.x * span.x + to.y * span.y) / (span.x * span.x + span.y * span.y + 1e-20f);
        along = along < 0 ? 0 : along > 1 ? 1 : along;
        const s2d_vec2 off = {to.x - along * span.x, to.y - along * span.y};
        if (4 * (off.x * off.x + off.y * off.y) < p->width * p->width)
            return GREY;
    }
    return BLACK;
}

static s2d_color in_polygon(s2d_vec2 at, const void *subject) {
    const path *p = subject;
    bool inside = false;
    for (size_t i = 0, j = p->count - 1; i < p->count; j = i++) {
        const s2d_vec2 a = p->points[i], b = p->points[j];
        inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
    }
    return inside ? GREY : BLACK;
}

static s2d_color in_ellipse(s2d_vec2 at, const void *subject) {
    (void)subject;
    return hypotf(at.x / 25 - 1, at.y / 8 - 1) < 1 ? GREY : BLACK;
}

static void ellipses_cover_their_area(void **state) {
    stage *s = *state;
    check_coverage(s, filled(s2d_shape_create_ellipse(s->root, 50, 16)), in_ellipse, NULL);
    s2d_vec2 outline[49];
    for (size_t i = 0; i < COUNT(outline); i++)
        outline[i] = (s2d_vec2){20 + 20 * cosf((float)i * 0.1309f), 8 + 8 * sinf((float)i * 0.1309f)};
    check_coverage(s, stroked(s2d_shape_create_ellipse(s->root, 40, 16), 9, (s2d_stroke_style){0}), near_path,
                   &(path){outline, COUNT(outline), 9});
}

static void round_strokes_cover_what_is_near_the_path(void **state) {
    stage *s = *state;
    const s2d_stroke_style round = {.join = S2D_JOIN_ROUND, .cap = S2D_CAP_ROUND};
    static const s2d_vec2 zigzag[] = {{-24, -15}, {-12, 14}, {-12, 14}, {0, -12}, {9, -12}, {20, -12}, {14, 18}};
    static const s2d_vec2 loop[] = {{-20, -12}, {22, -8}, {3, 0}, {0, 20}, {-20, -12}};
    static const s2d_vec2 dot[] = {{2, 1}, {2, 1}};
    const path paths[] = {{zigzag, COUNT(zigzag), 6}, {zigzag, COUNT(zigzag), 0.3f}, {dot, 2, 15}};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const s2d_node line = s2d_shape_create_polyline(s->root, paths[i].points, paths[i].count);
        check_coverage(s, stroked(line, paths[i].width, round), near_path, &paths[i]);
    }
    check_coverage(s, stroked(s2d_shape_create_polygon(s->root, loop, 4), 4, round), near_path, &(path){loop, 5, 4});
}

static void joins_and_caps_have_their_outlines(void **state) {
    stage *s = *state;
    static const s2d_vec2 corner[] = {{-15, -8}, {8, -8}, {8, 15}};
    static const s2d_vec2 mitered[] = {{-15, -12}, {12, -12}, {12, 15}, {4, 15}, {4, -4}, {-15, -4}};
    static const s2d_vec2 bevelled[] = {{-19, -12}, {8, -12}, {12, -8}, {12, 19}, {4, 19}, {4, -4}, {-19, -4}};
    const s2d_stroke_style styles[] = {
        {0}, {.join = S2D_JOIN_BEVEL, .cap = S2D_CAP_SQUARE}, {.cap = S2D_CAP_SQUARE, .miter_limit = 1.4f}};
    for (size_t i = 0; i < COUNT(styles); i++)
        check_coverage(s, stroked(s2d_shape_create_polyline(s->root, corner, 3), 8, styles[i]), in_polygon,
                       i == 0 ? &(path){mitered, 6, 0} : &(path){bevelled, 7, 0});
}

static void concave_polygons_cover_their_area(void **state) {
    stage *s = *state;
    static const s2d_vec2 comb[] = {{-25, -20}, {-25, 20}, {-15, 20}, {-15, -5}, {-5, -5.01f}, {-5, 20}, {5, 20},
                                    {5, -5},    {15, -5},  {15, 20},  {25, 20},  {25, -20},    {0, -20}, {-25, -20}};
    s2d_vec2 star[10];
    for (size_t i = 0; i < COUNT(star); i++) {
        const float radius = i % 2 ? 9.5492f : 25, angle = (float)i * 0.6283185f;
        star[i] = (s2d_vec2){radius * cosf(angle), radius * sinf(angle)};
    }
    const path paths[] = {{comb, COUNT(comb), 0}, {star, COUNT(star), 0}};
    for (size_t i = 0; i < COUNT(paths); i++)
        check_coverage(s, filled(s2d_shape_create_polygon(s->root, paths[i].points, paths[i].count)), in_polygon,
                       &paths[i]);
}

/* In pixels, down the middle column. */
static double thickness_of(stage *s) {
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    double sum = 0;
    for (int y = 0; y < image->height; y++)
        sum += picture_pixel(image, 400, y).r / 255.0;
    s2d_image_destroy(image);
    return sum;
}

static void a_width_follows_the_zoom_unless_it_is_in_pixels(void **state) {
    stage *s = *state;
    const s2d_node line = s2d_shape_create_line(s->root, 0, 300.2f, 800, 300.2f);
    const s2d_node bar = s2d_shape_create_rect(s->root, 800, 1);
    assert_ok(s2d_node_set_position(bar, 400, 310.3f));
    static const float zooms[] = {0.2f, 1, 7};
    for (size_t i = 0; i < COUNT(zooms); i++) {
        assert_ok(s2d_camera_set_zoom(s->camera, zooms[i]));
        assert_near(thickness_of(s), 2 * zooms[i], 0.03);
    }
    assert_ok(s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.in_pixels = true}));
    for (size_t i = 0; i < COUNT(zooms); i++) {
        assert_ok(s2d_camera_set_zoom(s->camera, zooms[i]));
        assert_near(thickness_of(s), 1 + zooms[i], 0.03);
    }
}

static void the_fringe_follows_a_view_that_is_squeezed_one_way(void **state) {
    stage *s = *state;
    assert_ok(s2d_shape_create_line(s->root, 0, 300.2f, 800, 300.2f).scene);
    assert_ok(s2d_camera_set_fit(s->camera, S2D_FIT_STRETCH));
    assert_near(thickness_of(s), 1, 0.03);
    assert_ok(s2d_camera_set_design_size(s->camera, 800, 2400));
    assert_ok(s2d_camera_set_position(s->camera, 400, 300));
    assert_near(thickness_of(s), 0.25, 0.03);
}

static void a_long_path_costs_what_is_in_view(void **state) {
    stage *s = *state;
    static s2d_vec2 wave[50000];
    for (size_t i = 0; i < COUNT(wave); i++)
        wave[i] = (s2d_vec2){(float)i * 10, (float)(300 + i % 2)};
    assert_ok(s2d_shape_create_polyline(s->root, wave, COUNT(wave)).scene);
    for (int i = 1; i < 4; i++) {
        assert_ok(s2d_camera_set_position(s->camera, (float)i * 30000, 300));
        assert_near(thickness_of(s), 1, 0.05);
        assert_in_range(picture_cost(s->scene, 800, 600).quads, 160, 600);
    }
}

static void odd_input_is_drawn_without_failing(void **state) {
    stage *s = *state;
    static const s2d_vec2 odd[] = {{0, 0}, {9, 0}, {0, 0}, {1e-30f, 0}, {3e38f, 3e38f}, {-3e38f, 1}, {5, 5}};
    for (size_t i = 0; i < 3 * COUNT(odd); i++) {
        const s2d_stroke_style style = {.join = (s2d_join)(i % 3), .cap = (s2d_cap)(i % 3)};
        assert_ok(s2d_shape_set_closed(stroked(s2d_shape_create_polyline(s->root, odd, i / 3), 3, style), i % 2));
        stroked(s2d_shape_create_rect(s->root, odd[i / 3].y, 0), odd[i / 3].y + 1, style);
    }
    filled(s2d_shape_create_polygon(s->root, odd, 3));
    filled(s2d_shape_create_circle(s->root, 0));
    assert_ok(s2d_node_set_scale(s2d_shape_create_circle(s->root, 5), 0, 1));
    for (easel_pose pose = 0; pose < POSE_COUNT; pose++)
        s2d_image_destroy(easel_draw(s, pose));
}

static void polygons_that_touch_themselves_cover_their_area(void **state) {
    stage *s = *state;
    static const s2d_vec2 waist[] = {{-20, -20}, {20, -20}, {0, 0}, {20, 20}, {-20, 20}, {0, 0}};
    static const s2d_vec2 notch[] = {{-20, -20}, {20, -10}, {20, 20}, {0, -15}, {-20, 20}};
    static const s2d_vec2 loop[] = {{-25, -20}, {25, -20}, {25, 20}, {0, 20}, {12, -5}, {-12, -5}, {0, 20}, {-25, 20}};
    static const s2d_vec2 both[] = {{-25, -25}, {25, -25}, {25, 10},   {28, 28}, {15, 25}, {25, 10},
                                    {0, 10},    {12, -15}, {-12, -15}, {0, 10},  {-25, 10}};
    const path paths[] = {
        {waist, COUNT(waist), 0}, {notch, COUNT(notch), 0}, {loop, COUNT(loop), 0}, {both, COUNT(both), 0}};
    for (size_t i = 0; i < COUNT(paths); i++) {
        s2d_node shape = filled(s2d_shape_create_polygon(s->root, paths[i].points, paths[i].count));
        for (easel_pose pose = 0; pose < POSE_COUNT; pose++) {
            s2d_image *actual = easel_draw(s, pose);
            s2d_image *expected = easel_expect(s, shape, in_polygon, &paths[i], 5);
            /* Their edges are smoothed only outwards, and nothing blends twice but where they meet. */
            assert_similar_picture(actual, expected, 80, 2);
            assert_in_range(picture_count_color(actual, WHITE, 120), 0, 2);
            s2d_image_destroy(actual);
            s2d_image_destroy(expected);
        }
        s2d_node_destroy(shape);
    }
}

static void a_polygon_may_reach_a_hole_by_a_cut(void **state) {
    stage *s = *state;
    static const s2d_vec2 ring[] = {{0, 0},   {90, 0},  {90, 90}, {0, 90},  {0, 0},
                                    {30, 30}, {30, 60}, {60, 60}, {60, 30}, {30, 30}};
    assert_ok(s2d_shape_set_fill(s2d_shape_create_polygon(s->root, ring, COUNT(ring)), WHITE));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, WHITE, 0), 90 * 90 - 30 * 30);
    assert_int_equal(picture_count_color(image, BLACK, 0), 800 * 600 - 90 * 90 + 30 * 30);
    s2d_image_destroy(image);
}

static void a_polygon_that_crosses_itself_at_a_corner_is_refused(void **state) {
    stage *s = *state;
    static const s2d_vec2 eight[] = {{-20, -20}, {20, -20}, {0, 0}, {-30, 20}, {30, 20}, {0, 0}};
    assert_refused(s2d_shape_create_polygon(s->root, eight, COUNT(eight)).scene);
    assert_error_has("crosses itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(rectangles_and_circles_cover_their_area),
        stage_test(ellipses_cover_their_area),
        stage_test(round_strokes_cover_what_is_near_the_path),
        stage_test(joins_and_caps_have_their_outlines),
        stage_test(concave_polygons_cover_their_area),
        stage_test(a_width_follows_the_zoom_unless_it_is_in_pixels),
        stage_test(the_fringe_follows_a_view_that_is_squeezed_one_way),
        stage_test(a_long_path_costs_what_is_in_view),
        stage_test(odd_input_is_drawn_without_failing),
        stage_test(polygons_that_touch_themselves_cover_their_area),
        stage_test(a_polygon_may_reach_a_hole_by_a_cut),
        stage_test(a_polygon_that_crosses_itself_at_a_corner_is_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
