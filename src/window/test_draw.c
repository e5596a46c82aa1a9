/* Pictures for tests, with no display. */
#include "base/error.h"
#include "window/window.h"

#include <math.h>
#include <scene2d/camera.h>
#include <scene2d/testing.h>

static int whole_side(float length) {
    return (int)fminf(fmaxf(roundf(length), 1), S2D_MAX_IMAGE_SIDE);
}

static s2d_draw_desc draw_desc_of(s2d_scene *scene, const s2d_test_draw_desc *desc) {
    s2d_target usual = s2d_scene_get_target(scene);
    if (usual.width == 0) {
        const s2d_vec2 design = s2d_camera_get_design_size(s2d_scene_camera(scene));
        usual = (s2d_target){whole_side(design.x), whole_side(design.y), 1};
    }
    return (s2d_draw_desc){.width = desc->width ? desc->width : usual.width,
                           .height = desc->height ? desc->height : usual.height,
                           .background = desc->background};
}

s2d_image *s2d_test_draw(s2d_scene *scene, const s2d_test_draw_desc *desc) {
    const s2d_test_draw_desc given = desc ? *desc : (s2d_test_draw_desc){0};
    if (!S2D_PRESENT(scene, "scene")) {
        return NULL;
    }
    const s2d_draw_desc draw = draw_desc_of(scene, &given);
    const s2d_surface before = s2d_surface_current();
    s2d_window *window =
        given.window
            ? given.window
            : s2d_window_create(&(s2d_window_desc){.width = 16, .height = 16, .hidden = true, .gles = given.gles});
    s2d_renderer *renderer = window ? s2d_window_get_renderer(window) : NULL;
    s2d_image *image = renderer ? s2d_renderer_capture(renderer, scene, &draw) : NULL;
    if (!image) {
        s2d_fail_within(__func__);
    }
    if (!given.window) {
        s2d_window_destroy(window);
        if (before.context) {
            (void)SDL_GL_MakeCurrent(before.sdl, before.context);
        }
    }
    return image;
}
