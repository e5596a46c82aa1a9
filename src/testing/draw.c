/* Pictures for tests, with no display. */
#include "base/error.h"
#include "render/renderer.h"
#include "scene/callbacks.h"
#include "ui/pins.h"
#include "window/window.h"

#include <math.h>
#include <scene2d/camera.h>
#include <scene2d/testing.h>

static int whole_side(float length) {
    return (int)fminf(fmaxf(roundf(length), 1), S2D_MAX_IMAGE_SIDE);
}

static s2d_target target_of(s2d_scene *scene, const s2d_test_draw_desc *desc) {
    s2d_target usual = s2d_scene_get_target(scene);
    const bool keeps_ratio = usual.width != 0 && desc->width == 0 && desc->height == 0;
    const float usual_ratio = keeps_ratio ? usual.pixel_ratio : 1;
    const float ratio = desc->pixel_ratio != 0 ? desc->pixel_ratio : usual_ratio;
    if (usual.width == 0) {
        const s2d_vec2 design = s2d_camera_get_design_size(s2d_scene_camera(scene));
        usual = (s2d_target){whole_side(design.x * ratio), whole_side(design.y * ratio), ratio};
    }
    return (s2d_target){desc->width ? desc->width : usual.width, desc->height ? desc->height : usual.height, ratio};
}

static s2d_image *capture(s2d_renderer *renderer, s2d_scene *scene, const s2d_test_draw_desc *desc) {
    const s2d_target before = scene->target;
    const s2d_target target = target_of(scene, desc);
    const s2d_draw_desc draw = {.width = target.width, .height = target.height, .background = desc->background};
    s2d_area area;
    /* The size is checked first, because a new target moves the pins. */
    if (!s2d_find_area(renderer, &draw, &area, "its image") ||
        !s2d_scene_set_target(scene, target.width, target.height, target.pixel_ratio)) {
        return NULL;
    }
    s2d_scene_enter(scene); /* a kind's code may destroy it */
    s2d_image *image = s2d_renderer_capture(renderer, scene, &draw);
    if (!image) {
        s2d_retarget(scene, before);
    }
    s2d_scene_leave(scene);
    return image;
}

s2d_image *s2d_test_draw(s2d_scene *scene, const s2d_test_draw_desc *desc) {
    const s2d_test_draw_desc given = desc ? *desc : (s2d_test_draw_desc){0};
    if (!S2D_PRESENT(scene, "scene")) {
        return NULL;
    }
    const s2d_surface before = s2d_surface_current();
    s2d_window *window =
        given.window
            ? given.window
            : s2d_window_create(&(s2d_window_desc){.width = 16, .height = 16, .hidden = true, .gles = given.gles});
    s2d_renderer *renderer = window ? s2d_window_get_renderer(window) : NULL;
    s2d_image *image = renderer ? capture(renderer, scene, &given) : NULL;
    if (!image) {
        s2d_fail_within(__func__);
    }
    if (!given.window) {
        s2d_window_destroy(window);
        s2d_surface_restore(before);
    }
    return image;
}
