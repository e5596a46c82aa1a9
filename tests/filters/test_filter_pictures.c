/* Filters, against pictures worked out from their formulas. */
#include "filters/model.h"

#include <math.h>

static const s2d_color ORANGE = {240, 120, 40, 255};

/* A box of one colour, blurred, on another. */
typedef struct blurred_box {
    s2d_rect box;
    s2d_vec2 deviation;
    s2d_color color, ground;
} blurred_box;

static double cover_of(const blurred_box *b, double x, double y) {
    return normal_share(x, b->deviation.x, b->box.x, b->box.x + b->box.w) *
           normal_share(y, b->deviation.y, b->box.y, b->box.y + b->box.h);
}

static shade blurred_pixel(double x, double y, const void *data) {
    const blurred_box *b = data;
    return shade_mix(shade_of(b->ground), shade_of(b->color), cover_of(b, x, y));
}

static void a_blur_is_gaussian_at_any_radius(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 40, 30, 30, 20, ORANGE);
    for (int i = 0; i < 5; i++) {
        const float radius = (const float[]){1, 2.9F, 3.1F, 7, 14}[i];
        const s2d_filter_desc blur = s2d_filter_blur(radius);
        const blurred_box expected = {{25, 20, 30, 20}, {radius, radius}, ORANGE, BLUE};
        assert_ok(s2d_node_set_filters(box, &blur, 1));
        assert_drawn(s->scene, BLUE, blurred_pixel, &expected, 4, 0);
        if (radius < 10) {
            assert_ok(s2d_node_set_filters(box, NULL, 0) && s2d_camera_set_filters(s->camera, &blur, 1));
            assert_drawn(s->scene, BLUE, blurred_pixel, &expected, 4, 0);
            assert_ok(s2d_camera_set_filters(s->camera, NULL, 0));
        }
    }
}

static void lengths_follow_the_fit_and_the_zoom(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 12, 32, 8, 20, ORANGE);
    assert_ok(s2d_camera_set_design_size(s->camera, 24, 64) && s2d_camera_set_fit(s->camera, S2D_FIT_STRETCH));
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_blur(2)));
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{32, 22, 32, 20}, {8, 2}, ORANGE, BLACK}), 4, 0);
    assert_ok(s2d_camera_set_zoom(s->camera, 0.5F));
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{40, 27, 16, 10}, {8, 2}, ORANGE, BLACK}), 4, 0);
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0) && s2d_node_add_filter(box, s2d_filter_blur(4)));
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{40, 27, 16, 10}, {8, 2}, ORANGE, BLACK}), 4, 0);
}

static void what_is_outside_the_view_or_a_clip_blurs_into_it(void **state) {
    const stage *s = *state;
    const s2d_node clipped = add_node(s->root, 0, 0);
    const s2d_node filtered = add_node(clipped, 0, 0);
    const s2d_node box = add_box(filtered, -24, 30, 40, 20, WHITE);
    assert_ok(s2d_node_add_filter(filtered, s2d_filter_blur(6)));
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{-44, 20, 40, 20}, {6, 6}, WHITE, BLACK}), 4, 0);
    assert_ok(s2d_node_set_position(box, 16, 30) && s2d_node_set_clip_rect(clipped, &(s2d_rect){40, 0, 50, 64}));
    const double cover = normal_share(41.5, 6, -4, 36) * normal_share(30.5, 6, 20, 40);
    assert_drawn_at(s->scene, 41, 30, color_of((shade){{cover, cover, cover}}), 4);
    assert_drawn_at(s->scene, 39, 30, BLACK, 0);
    assert_ok(s2d_node_set_position(box, -500, 30));
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 0);
}

/* An orange box at (30, 20) to (50, 40), over a shadow. */
static shade shadowed_pixel(double x, double y, const void *data) {
    return holds((s2d_rect){30, 20, 20, 20}, x, y) ? shade_of(ORANGE) : blurred_pixel(x, y, data);
}

static shade glowing_pixel(double x, double y, const void *data) {
    const double cover = fmin(3 * cover_of(data, x, y), 1) * 0.6;
    return holds((s2d_rect){30, 20, 20, 20}, x, y) ? shade_of(ORANGE)
                                                   : shade_mix(shade_of(BLUE), shade_of(GREEN), cover);
}

static void shadows_and_glows_go_behind(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 40, 30, 20, 20, ORANGE);
    const s2d_filter_desc shadow = s2d_filter_drop_shadow(14, -9, 2, GREEN);
    const blurred_box expected = {{44, 11, 20, 20}, {2, 2}, GREEN, BLUE};
    assert_ok(s2d_node_add_filter(box, shadow) && s2d_node_set_rotation(box, 90) && s2d_node_set_scale(box, -1, 1));
    assert_drawn(s->scene, BLUE, shadowed_pixel, &expected, 3, 0);
    assert_ok(s2d_node_set_filters(box, NULL, 0) && s2d_camera_add_filter(s->camera, shadow));
    assert_drawn(s->scene, BLUE, shadowed_pixel, &expected, 3, 0);
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0));
    assert_ok(s2d_node_add_filter(box, s2d_filter_glow(2.5F, 3, s2d_rgba(0, 255, 0, 153))));
    assert_drawn(s->scene, BLUE, glowing_pixel, (&(blurred_box){.box = {30, 20, 20, 20}, .deviation = {2.5F, 2.5F}}), 4,
                 0);
}

static shade bloomed_pixel(double x, double y, const void *data) {
    const blurred_box *bright = data;
    const double share = 1.5 * (240 / 255.0 - 0.5) / 0.5 * cover_of(bright, x, y);
    shade color = shade_of(holds(bright->box, x, y)                  ? ORANGE
                           : holds((s2d_rect){65, 25, 10, 10}, x, y) ? s2d_rgb(0, 120, 0)
                                                                     : BLACK);
    for (int i = 0; i < 3; i++)
        color.at[i] += share * shade_of(ORANGE).at[i];
    return color;
}

static void only_what_is_bright_blooms(void **state) {
    const stage *s = *state;
    add_box(s->root, 30, 30, 10, 10, ORANGE);
    add_box(s->root, 70, 30, 10, 10, s2d_rgb(0, 120, 0));
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_bloom(5, 0.5F, 1.5F)));
    assert_drawn(s->scene, BLACK, bloomed_pixel, (&(blurred_box){.box = {25, 25, 10, 10}, .deviation = {5, 5}}), 5, 0);
}

/* Four squares of 4 x 4, two to a row. It turns (red, green, blue) into (blue, red, 1 - green). */
static s2d_color table_texel(int x, int y) {
    return s2d_rgb((uint8_t)(85 * (x / 4 + y / 4 * 2)), (uint8_t)(85 * (x % 4)), (uint8_t)(255 - 85 * (y % 4)));
}

static void colours_are_graded_in_order(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 40, 30, 20, 20, ORANGE);
    s2d_texture *table =
        texture_painted(s->assets, 8, 8, table_texel, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_color_table(table)));
    s2d_texture_release(table);
    assert_drawn_at(s->scene, 40, 30, s2d_rgb(40, 240, 135), 1);
    assert_drawn_at(s->scene, 1, 1, BLUE, 0); /* the background is graded too */
    const float swap[20] = {0, 0.5F, 0, 0, 0, 1, 0, 0, 0, 0.2F, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_color_matrix(swap)));
    assert_drawn_at(s->scene, 40, 30, s2d_rgb(120, 91, 135), 1);

    /* 0.213 * 240 + 0.715 * 120 + 0.072 * 40 = 139.8, and (139.8 * 0.5 - 127.5) * 1.5 + 127.5 = 41.1 */
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0) &&
              s2d_node_add_filter(box, s2d_filter_color_grade(0.5F, 1.5F, 0)));
    assert_drawn_at(s->scene, 40, 30, s2d_rgb(41, 41, 41), 1);
    assert_ok(s2d_node_set_opacity(box, 0.5F));
    assert_drawn_at(s->scene, 40, 30, s2d_rgb(21, 21, 21), 1);
}

/* The camera has the right half, and is letterboxed there to 48 x 32. */
static shade vignetted_pixel(double x, double y, const void *data) {
    (void)data;
    const double t = fmax((hypot((x - 72) / 24, (y - 32) / 16) / sqrt(2) - 0.4) / 0.6, 0);
    const bool inside = holds((s2d_rect){48, 16, 48, 32}, x, y);
    return shade_mix(shade_of(ORANGE), shade_of(BLACK), inside ? 0.8 * t * t * (3 - 2 * t) : 0);
}

static void a_cameras_filter_stays_in_its_own_picture(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 48, 32, 8, 8, ORANGE);
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0.5F, 0, 0.5F, 1}));
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_vignette(0.8F)));
    assert_drawn(s->scene, ORANGE, vignetted_pixel, NULL, 1, 0);
    assert_same_node(s2d_scene_pick(s->scene, 72, 32, NULL).node, box);

    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_node_set_camera_mask(add_box(s->root, 92, 44, 8, 8, GREEN), 2));
    assert_drawn_at(s->scene, 95, 47, GREEN, 0);
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0) &&
              s2d_camera_add_filter(hud, s2d_filter_color_grade(0.2F, 1, 1)));
    assert_drawn_at(s->scene, 95, 47, s2d_rgb(0, 51, 0), 1);
    assert_drawn_at(s->scene, 72, 32, ORANGE, 0);
}

static shade pixelated_pixel(double x, double y, const void *data) {
    const s2d_vec2 origin = *(const s2d_vec2 *)data;
    const double left = origin.x + floor((x - origin.x) / 8) * 8, bottom = origin.y + floor((y - origin.y) / 8) * 8;
    const double across = fmax(fmin(left + 8, 47) - fmax(left, 21), 0),
                 up = fmax(fmin(bottom + 8, 37) - fmax(bottom, 19), 0);
    return shade_mix(shade_of(BLACK), shade_of(ORANGE), across * up / 64);
}

static void blocks_are_averages(void **state) {
    const stage *s = *state;
    const s2d_node parent = add_node(s->root, 3, 6);
    add_box(parent, 31, 22, 26, 18, ORANGE);
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_pixelate(8)));
    assert_drawn(s->scene, BLACK, pixelated_pixel, (&(s2d_vec2){0, 0}), 1, 0);
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0) && s2d_node_add_filter(parent, s2d_filter_pixelate(8)));
    assert_drawn(s->scene, BLACK, pixelated_pixel, (&(s2d_vec2){3, 6}), 1, 0);
}

static void a_material_gets_the_box_and_its_padding(void **state) {
    const stage *s = *state;
    s2d_material *material = s2d_material_create(
        s->assets,
        "uniform float blue; vec4 s2d_effect(vec2 uv) { return vec4(s2d_sample(uv).g, step(uv.y, 0.5), blue, 1.0); }");
    const s2d_node box = add_box(s->root, 40, 30, 20, 20, GREEN);
    assert_ok(s2d_node_add_filter(box, s2d_filter_material(material, 5)));
    assert_ok(s2d_material_set_float(material, "blue", 1));
    assert_drawn_at(s->scene, 40, 35, WHITE, 0);
    assert_drawn_at(s->scene, 54, 16, BLUE, 0);
    assert_drawn_at(s->scene, 58, 16, BLACK, 0);
    assert_ok(s2d_material_set_float(material, "blue", 0));
    assert_drawn_at(s->scene, 40, 25, RED, 0);
    s2d_material_release(material);
}

/* Small groups, a mask, a turned clip, a blend mode and pixel art, none of them symmetrical. */
static s2d_node add_busy_subtree(const stage *s) {
    const s2d_node top = add_node(s->root, 50, 30);
    add_sprite(top, texture_quarters(s->assets, 60, 40), 0, 0);
    for (int i = 0; i < 3; i++) {
        const s2d_node group = add_sprite(top, texture_quarters(s->assets, 8, 8), 12.0F * (float)i - 20, 9);
        assert_ok(s2d_node_set_grouped(group, true) && s2d_node_set_opacity(group, 0.7F));
    }
    const s2d_node mask = add_box(top, -10, -12, 8, 6, WHITE);
    assert_ok(s2d_node_set_visible(mask, false) &&
              s2d_node_set_clip_mask(add_box(top, -8, -8, 20, 20, ORANGE), mask, false));
    const s2d_node turned = add_box(top, 15, -8, 20, 20, MAGENTA);
    assert_ok(s2d_node_set_rotation(turned, 30) && s2d_node_set_clip_rect(turned, &(s2d_rect){3, 5, 9, 7}));
    assert_ok(s2d_node_set_blend(add_box(top, 20, 10, 10, 6, ORANGE), S2D_BLEND_DIFFERENCE));
    return top;
}

static void a_filter_that_changes_nothing_leaves_any_picture_alone(void **state) {
    const stage *s = *state;
    const s2d_node top = add_busy_subtree(s);
    s2d_texture *target = s2d_texture_create_render_target(s->assets, WIDTH, HEIGHT, NULL);
    s2d_camera *viewer = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_node_set_camera_mask(add_sprite(s->root, target, 48, 32), 2));
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0.125F, 0.25F, 1, 1}));
    const s2d_filter_desc same[] = {s2d_filter_color_matrix(NULL), s2d_filter_pixelate(1)};
    for (int in_texture = 0; in_texture < 2; in_texture++) {
        assert_ok(s2d_camera_set_render_target(s->camera, in_texture ? target : NULL));
        assert_ok(s2d_camera_set_enabled(viewer, in_texture));
        s2d_image *plain = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
        for (size_t which = 1; which <= 4; which++) {
            assert_ok(s2d_camera_set_filters(s->camera, same, which & 1 ? 2 : 0) &&
                      s2d_node_set_filters(top, same, which & 2));
            s2d_image *filtered = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
            assert_similar_picture(filtered, plain, 1, 2);
            s2d_image_destroy(filtered);
        }
        s2d_image_destroy(plain);
    }
}

static void an_unchanged_subtree_is_not_drawn_again(void **state) {
    const stage *s = *state;
    const s2d_node top = add_node(s->root, 40, 30);
    const s2d_node box = add_box(top, 0, 0, 10, 10, ORANGE);
    const s2d_node label = s2d_label_create(top, "ab", &(s2d_text_style){.size = 12});
    const s2d_node other = add_box(s->root, 5, 5, 4, 4, GREEN);
    assert_ok(s2d_node_add_filter(top, s2d_filter_blur(1)) && s2d_node_add_filter(top, s2d_filter_glow(4, 1, RED)));
    assert_true(count_calls(s->scene, S2D_DRAW_FILTER) > 4);
    assert_ok(s2d_node_set_position(other, 6, 5) && s2d_node_set_position(top, 43, 31) &&
              s2d_node_set_opacity(top, 0.8F));
    assert_ok(s2d_camera_set_position(s->camera, 50, 33));
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 2);
    assert_nothing_stale(s->scene);

    assert_ok(s2d_node_add_filter(box, s2d_filter_drop_shadow(3, 3, 0, BLUE)));
    assert_nothing_stale(s->scene);
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 2);
    assert_ok(s2d_node_set_color(box, GREEN));
    assert_nothing_stale(s->scene);
    assert_ok(s2d_label_set_text(label, "ba"));
    assert_nothing_stale(s->scene);
    assert_ok(s2d_node_set_color(label, RED));
    assert_nothing_stale(s->scene);
    assert_ok(s2d_node_set_position(top, 43.5F, 31));
    assert_nothing_stale(s->scene);
    assert_ok(s2d_sprite_set_frame(box, s2d_texture_get_frame(texture_solid(s->assets, 1, 1, WHITE))));
    assert_nothing_stale(s->scene);

    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_blur(2)));
    assert_true(s2d_scene_needs_draw(s->scene));
    assert_true(count_calls(s->scene, S2D_DRAW_FILTER) > 2);
    assert_int_equal(count_calls(s->scene, S2D_DRAW_FILTER), 1);
    assert_ok(s2d_node_set_position(other, 20, 5));
    assert_nothing_stale(s->scene);
}

static void numbers_are_tweened(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 40, 30, 30, 20, ORANGE);
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_node_add_filter(box, s2d_filter_blur(0)) && s2d_camera_add_filter(camera, s2d_filter_blur(0)) &&
              s2d_camera_add_filter(camera, s2d_filter_vignette(0)));
    assert_int_equal(count_calls(s->scene, S2D_DRAW_FILTER), 0);
    assert_ok(
        s2d_action_run(box, s2d_tween_property("filters.0.radius", s2d_variant_from_number(4), 1, S2D_EASE_LINEAR))
            .scene);
    assert_ok(s2d_action_run(box, s2d_tween_camera_property(camera, "filters.1.amount", s2d_variant_from_number(1), 1,
                                                            S2D_EASE_LINEAR))
                  .scene);
    s2d_scene_update(s->scene, 0.5F);
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{25, 20, 30, 20}, {2, 2}, ORANGE, BLACK}), 3, 0);
    s2d_filter_desc filters[2];
    assert_int_equal(s2d_camera_list_filters(camera, filters, 2), 2);
    assert_near(filters[1].amount, 0.5, 0);
    s2d_camera_destroy(camera);
    s2d_scene_update(s->scene, 0.5F);

    const s2d_node copy = s2d_node_clone(box, s->root);
    assert_int_equal(s2d_node_list_filters(copy, filters, 2), 1);
    assert_near(filters[0].radius, 4, 0);
    assert_false(s2d_node_get_grouped(copy));
    s2d_node_destroy(box);
    assert_ok(s2d_node_set_grouped(copy, false));
    assert_drawn(s->scene, BLACK, blurred_pixel, (&(blurred_box){{25, 20, 30, 20}, {4, 4}, ORANGE, BLACK}), 4, 0);
    assert_ok(s2d_node_set_filters(copy, NULL, 0));
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).draw_calls, 1);
}

static void bad_filters_are_refused(void **state) {
    const stage *s = *state;
    const struct {
        s2d_filter_desc filter;
        const char *cause;
    } bad[] = {{s2d_filter_blur(-1), "negative"},
               {s2d_filter_blur(NAN), "finite"},
               {s2d_filter_drop_shadow(INFINITY, 0, 1, RED), "finite"},
               {s2d_filter_color_grade(NAN, 1, 1), "finite"},
               {s2d_filter_bloom(1, 1.5F, 1), "threshold of 1.5"},
               {s2d_filter_glow(1, -2, RED), "amount of -2"},
               {s2d_filter_vignette(2), "above 1"},
               {s2d_filter_color_table(texture_solid(s->assets, 16, 16, RED)), "16 x 16"},
               {s2d_filter_color_table(NULL), "colour table"},
               {s2d_filter_material(NULL, 0), "material"},
               {{.type = (s2d_filter_type)99}, "99"}};
    assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_blur(1)));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        s2d_clear_error();
        assert_false(s2d_node_add_filter(s->root, bad[i].filter));
        assert_error_has(bad[i].cause);
        assert_false(s2d_camera_set_filters(s->camera, &bad[i].filter, 1));
    }
    assert_int_equal(s2d_camera_list_filters(s->camera, NULL, 0), 1);
    assert_int_equal(s2d_node_list_filters(s->root, NULL, 0), 0);

    const s2d_filter_desc huge[] = {s2d_filter_blur(3e38F), s2d_filter_pixelate(3e38F),
                                    s2d_filter_drop_shadow(3e38F, -3e38F, 0, RED), s2d_filter_bloom(0, 1, 3e38F)};
    assert_ok(s2d_camera_set_filters(s->camera, huge, 4) && s2d_node_set_filters(add_node(s->root, 0, 0), huge, 4));
    assert_drawn_at(s->scene, 9, 9, BLACK, 0);
}

static void end_filters(const stage *s) {
    assert_ok(s2d_camera_set_filters(s->camera, NULL, 0));
}

static void textures_are_released_and_a_new_renderer_draws_the_same(void **state) {
    const stage *s = *state;
    const s2d_node box = add_box(s->root, 40, 30, 30, 20, ORANGE);
    assert_ok(s2d_node_add_filter(box, s2d_filter_blur(4)) && s2d_camera_add_filter(s->camera, s2d_filter_vignette(1)));
    assert_rebuilt_and_released(s, end_filters, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_test(a_blur_is_gaussian_at_any_radius),
        small_test(lengths_follow_the_fit_and_the_zoom),
        small_test(what_is_outside_the_view_or_a_clip_blurs_into_it),
        small_test(shadows_and_glows_go_behind),
        small_test(only_what_is_bright_blooms),
        small_test(colours_are_graded_in_order),
        small_test(a_cameras_filter_stays_in_its_own_picture),
        small_test(blocks_are_averages),
        small_test(a_material_gets_the_box_and_its_padding),
        small_test(a_filter_that_changes_nothing_leaves_any_picture_alone),
        small_test(an_unchanged_subtree_is_not_drawn_again),
        small_test(numbers_are_tweened),
        small_test(bad_filters_are_refused),
        small_test(textures_are_released_and_a_new_renderer_draws_the_same),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
