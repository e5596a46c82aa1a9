/* The blend modes that GL lacks, against the W3C's formulas. */
#include "effects/tilted.h"

#include <math.h>

static double hard_light(double backdrop, double source) {
    return source <= 0.5 ? backdrop * 2 * source : backdrop + (2 * source - 1) - backdrop * (2 * source - 1);
}

static double blend(s2d_blend mode, double b, double s) {
    const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double results[] = {hard_light(s, b),
                              fmin(b, s),
                              fmax(b, s),
                              b == 0   ? 0
                              : s == 1 ? 1
                                       : fmin(1, b / (1 - s)),
                              b == 1   ? 1
                              : s == 0 ? 0
                                       : 1 - fmin(1, (1 - b) / s),
                              hard_light(b, s),
                              s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b),
                              fabs(b - s),
                              b + s - 2 * b * s};
    return results[mode - S2D_BLEND_OVERLAY];
}

/* As it shows over black. */
static uint8_t channel(s2d_blend mode, int backdrop, double backdrop_alpha, int source, double alpha) {
    const double b = backdrop / 255.0, s = source / 255.0;
    return (uint8_t)lround(255 * (alpha * (1 - backdrop_alpha) * s + alpha * backdrop_alpha * blend(mode, b, s) +
                                  (1 - alpha) * backdrop_alpha * b));
}

static const s2d_color UNDER = {40, 200, 110, 255}, OVER = {180, 90, 0, 255};

static s2d_color expected(s2d_blend mode, double backdrop_alpha, double alpha) {
    return s2d_rgb(channel(mode, UNDER.r, backdrop_alpha, OVER.r, alpha),
                   channel(mode, UNDER.g, backdrop_alpha, OVER.g, alpha),
                   channel(mode, UNDER.b, backdrop_alpha, OVER.b, alpha));
}

static void each_mode_follows_its_formula(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node under = add_box(parent, 0, 0, 40, 40, UNDER);
    s2d_node over = add_box(parent, 20, 0, 40, 40, OVER);
    for (int way = 0; way < 3; way++) {
        const float backdrop_alpha = way ? 0.6F : 1, alpha = way ? 0.8F : 1;
        assert_ok(s2d_node_set_grouped(parent, way > 0) && s2d_node_set_grouped(over, way == 2) &&
                  s2d_node_set_opacity(under, backdrop_alpha) && s2d_node_set_opacity(over, alpha));
        for (s2d_blend mode = S2D_BLEND_OVERLAY; mode <= S2D_BLEND_EXCLUSION; mode++) {
            assert_ok(s2d_node_set_blend(over, mode));
            assert_shows(s, parent, 10, 0, expected(mode, backdrop_alpha, alpha), 3);
            assert_shows(s, parent, 30, 0,
                         way ? expected(mode, 0, alpha)
                             : s2d_rgb(channel(mode, 0, 1, OVER.r, 1), channel(mode, 0, 1, OVER.g, 1),
                                       channel(mode, 0, 1, OVER.b, 1)),
                         3);
        }
    }
}

static void neighbours_blend_with_each_other(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(parent, 0, 0, 90, 40, UNDER);
    const s2d_node inverters[] = {add_sprite(parent, s->white, -20, 0), add_sprite(parent, s->white, -20, 4),
                                  s2d_shape_create_rect(parent, 8, 8), s2d_shape_create_rect(parent, 16, 16)};
    for (int i = 0; i < 4; i++)
        assert_ok(s2d_node_set_blend(inverters[i], S2D_BLEND_DIFFERENCE));
    assert_shows(s, parent, -20, 2, UNDER, 1);
    assert_shows(s, parent, -20, -2, s2d_rgb(215, 55, 145), 1);
    assert_shows(s, parent, 0, 0, UNDER, 1);
    assert_same_unoptimized(s);
}

static void a_mode_works_in_a_render_target_and_under_a_mask(void **state) {
    stage *s = *state;
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 80, 60, NULL);
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 80, .height = 60, .mask = 2});
    s2d_node world = add_node(s->root, 0, 0);
    assert_ok(s2d_camera_set_render_target(camera, target) && s2d_node_set_camera_mask(world, 2));
    add_box(world, 20, 15, 30, 20, UNDER);
    s2d_node over = add_box(world, 20, 15, 30, 20, OVER);
    s2d_node mask = add_box(world, 10, 15, 10, 20, WHITE);
    assert_ok(s2d_node_set_blend(over, S2D_BLEND_OVERLAY) && s2d_node_set_visible(mask, false) &&
              s2d_node_set_clip_mask(over, mask, true));
    s2d_node screen = add_sprite(s->root, target, 400, 300);
    assert_shows(s, screen, 25, 15, expected(S2D_BLEND_OVERLAY, 1, 1), 2);
    assert_shows(s, screen, 10, 15, UNDER, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(each_mode_follows_its_formula),
                                       stage_test(neighbours_blend_with_each_other),
                                       stage_test(a_mode_works_in_a_render_target_and_under_a_mask)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
