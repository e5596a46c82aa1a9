#include "filters/model.h"
#include "hardening/gl_census.h"

#include <math.h>

shade shade_of(s2d_color color) {
    return (shade){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

shade shade_mix(shade from, shade to, double share) {
    for (int i = 0; i < 3; i++)
        from.at[i] += (to.at[i] - from.at[i]) * share;
    return from;
}

static uint8_t byte_of(double value) {
    return (uint8_t)lround(255 * fmin(fmax(value, 0), 1));
}

s2d_color color_of(shade value) {
    return s2d_rgb(byte_of(value.at[0]), byte_of(value.at[1]), byte_of(value.at[2]));
}

double normal_share(double centre, double deviation, double low, double high) {
    return (erf((high - centre) / (deviation * sqrt(2))) - erf((low - centre) / (deviation * sqrt(2)))) / 2;
}

void check_drawn(s2d_scene *scene, s2d_color background, pixel_fn expected, const void *data, int tolerance,
                 size_t outliers, const char *file, int line) {
    static s2d_color pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            pixels[HEIGHT - 1 - y][x] = color_of(expected(x + 0.5, y + 0.5, data));
    }
    s2d_image *actual = picture_draw(scene, WIDTH, HEIGHT, background);
    check_picture(actual, &(s2d_image){WIDTH, HEIGHT, (uint8_t *)pixels}, tolerance, outliers, file, line);
    s2d_image_destroy(actual);
}

void check_drawn_at(s2d_scene *scene, int x, int y, s2d_color color, int tolerance, const char *file, int line) {
    s2d_image *image = picture_draw(scene, WIDTH, HEIGHT, BLACK);
    check_pixel(image, x, y, color, tolerance, file, line);
    s2d_image_destroy(image);
}

void check_nothing_stale(s2d_scene *scene, const char *file, int line) {
    s2d_image *kept = picture_draw(scene, WIDTH, HEIGHT, BLACK);
    assert_ok(s2d_scene_set_disabled_optimizations(scene, S2D_OPTIMIZE_ALL));
    s2d_image *fresh = picture_draw(scene, WIDTH, HEIGHT, BLACK);
    assert_ok(s2d_scene_set_disabled_optimizations(scene, 0));
    check_picture(kept, fresh, 1, 0, file, line);
    s2d_image_destroy(kept);
    s2d_image_destroy(fresh);
    picture_cost(scene, WIDTH, HEIGHT);
}

size_t count_calls(s2d_scene *scene, s2d_draw_reason reason) {
    s2d_image_destroy(picture_draw(scene, WIDTH, HEIGHT, BLACK));
    size_t count = 0;
    for (size_t i = 0; i < s2d_renderer_get_stats(picture_renderer()).draw_calls; i++) {
        s2d_draw_call_info info;
        assert_ok(s2d_renderer_get_draw_call(picture_renderer(), i, &info));
        count += info.reason == reason;
    }
    return count;
}

int small_setup(void **state) {
    const int result = stage_setup(state);
    const stage *s = *state;
    assert_ok(s2d_camera_set_design_size(s->camera, WIDTH, HEIGHT) && s2d_scene_set_target(s->scene, WIDTH, HEIGHT, 1));
    return result;
}

bool holds(s2d_rect box, double x, double y) {
    return x > box.x && x < box.x + box.w && y > box.y && y < box.y + box.h;
}

void assert_rebuilt_and_released(const stage *s, void (*calm)(const stage *s), long textures) {
    const s2d_draw_desc desc = {.width = WIDTH, .height = HEIGHT, .background = BLACK};
    s2d_image *first = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_census_loader});
    s2d_image *second = s2d_renderer_capture(renderer, s->scene, &desc);
    assert_same_picture(second, first, 0);
    s2d_image_destroy(first);
    s2d_image_destroy(second);

    calm(s);
    const s2d_draw_desc tiny = {.width = 1, .height = 1, .keep_contents = true};
    assert_ok(s2d_node_set_visible(s->root, false) && s2d_renderer_draw(renderer, s->scene, &tiny));
    const long held = gl_census_take().textures;
    for (int i = 0; i < 501; i++)
        assert_ok(s2d_renderer_draw(renderer, s->scene, &tiny));
    assert_true(gl_census_take().textures <= held - textures);
    s2d_renderer_destroy(renderer);
    assert_int_equal(gl_census_take().textures + gl_census_take().others, 0);
}
