#include "support/picture.h"
#include "support/gl.h"

#include <stdlib.h>
#include <string.h>

static s2d_window *window;

bool picture_uses_gles(void) {
    const char *setting = getenv("SCENE2D_TEST_GLES");
    return setting && strcmp(setting, "1") == 0;
}

int picture_setup(void **state) {
    (void)state;
    window = s2d_window_create(
        &(s2d_window_desc){.width = 800, .height = 600, .hidden = true, .no_vsync = true, .gles = picture_uses_gles()});
    if (!window)
        print_error("no window to draw in: %s\n", s2d_last_error());
    return window ? 0 : -1;
}

int picture_teardown(void **state) {
    (void)state;
    s2d_window_destroy(window);
    window = NULL;
    return 0;
}

s2d_window *picture_window(void) {
    return window;
}

s2d_renderer *picture_renderer(void) {
    return s2d_window_get_renderer(window);
}

float picture_grid_step(void) {
    GLint bits = 0;
    GL(GetIntegerv, GETINTEGERV)(GL_SUBPIXEL_BITS, &bits);
    return bits < 8 ? 1.0F / 16 : 1.0F / 256;
}

s2d_image *picture_draw(s2d_scene *scene, int width, int height, s2d_color background) {
    s2d_test_draw_desc desc = {.width = width,
                               .height = height,
                               .background = background,
                               .window = window,
                               .pixel_ratio = s2d_scene_get_target(scene).pixel_ratio};
    s2d_image *image = s2d_test_draw(scene, &desc);
    assert_ok(image);
    return image;
}

s2d_renderer_stats picture_cost(s2d_scene *scene, int width, int height) {
    assert_ok(s2d_renderer_draw(picture_renderer(), scene, &(s2d_draw_desc){.width = width, .height = height}));
    return s2d_renderer_get_stats(picture_renderer());
}
