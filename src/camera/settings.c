/* A camera's setters and getters. */
#include "camera/camera.h"

#include "scene/callbacks.h"

#define PRESENT_AND_FINITE(camera, x, y)                                                                               \
    (S2D_PRESENT(camera, "camera") && (s2d_finite2(x, y) || (s2d_fail_not_finite(__func__), false)))

bool s2d_check_design_size(float width, float height, const char *call) {
    if (!s2d_finite2(width, height)) {
        return s2d_fail_not_finite(call);
    }
    return (width >= 0 && height >= 0) || s2d_fail(call, "a design size of %g x %g is negative", width, height);
}

bool s2d_check_viewport(s2d_rect viewport, const char *call) {
    if (!s2d_finite_rect(viewport)) {
        return s2d_fail_not_finite(call);
    }
    return (viewport.w > 0 && viewport.h > 0) ||
           s2d_fail(call, "a viewport of %g x %g has no area", viewport.w, viewport.h);
}

bool s2d_check_zoom(float zoom, const char *call) {
    if (!isfinite(zoom)) {
        return s2d_fail_not_finite(call);
    }
    return zoom > 0 || s2d_fail(call, "a zoom of %g is not above zero", zoom);
}

bool s2d_check_fit(s2d_fit fit, const char *call) {
    return (unsigned)fit <= S2D_FIT_EXPAND || s2d_fail(call, "%d is not an s2d_fit", (int)fit);
}

bool s2d_camera_get_enabled(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") && camera->enabled;
}

bool s2d_camera_set_position(s2d_camera *camera, float x, float y) {
    if (!PRESENT_AND_FINITE(camera, x, y)) {
        return false;
    }
    camera->position = (s2d_vec2){x, y};
    camera->placed = true;
    return true;
}

s2d_vec2 s2d_camera_get_position(s2d_camera *camera) {
    if (!S2D_PRESENT(camera, "camera")) {
        return (s2d_vec2){0, 0};
    }
    return camera->placed ? camera->position : s2d_narrow_point(s2d_camera_layout(camera).home);
}

bool s2d_camera_set_zoom(s2d_camera *camera, float zoom) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_zoom(zoom, __func__)) {
        return false;
    }
    camera->zoom = zoom;
    return true;
}

float s2d_camera_get_zoom(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->zoom : 0;
}

bool s2d_camera_set_rotation(s2d_camera *camera, float degrees) {
    if (!PRESENT_AND_FINITE(camera, degrees, 0)) {
        return false;
    }
    camera->rotation = degrees;
    return true;
}

float s2d_camera_get_rotation(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->rotation : 0;
}

bool s2d_camera_set_design_size(s2d_camera *camera, float width, float height) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_design_size(width, height, __func__)) {
        return false;
    }
    camera->desc.width = width;
    camera->desc.height = height;
    return true;
}

s2d_vec2 s2d_camera_get_design_size(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? s2d_narrow_point(s2d_camera_layout(camera).design) : (s2d_vec2){0, 0};
}

bool s2d_camera_set_viewport(s2d_camera *camera, s2d_rect viewport) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_viewport(viewport, __func__)) {
        return false;
    }
    camera->desc.viewport = viewport;
    return true;
}

s2d_rect s2d_camera_get_viewport(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->desc.viewport : (s2d_rect){0, 0, 0, 0};
}

bool s2d_camera_set_mask(s2d_camera *camera, uint32_t mask) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    camera->desc.mask = mask;
    return true;
}

uint32_t s2d_camera_get_mask(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->desc.mask : 0;
}

bool s2d_camera_set_fit(s2d_camera *camera, s2d_fit fit) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_fit(fit, __func__)) {
        return false;
    }
    camera->desc.fit = fit;
    return true;
}

s2d_fit s2d_camera_get_fit(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->desc.fit : S2D_FIT_LETTERBOX;
}

bool s2d_camera_set_order(s2d_camera *camera, int order) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_unlocked(camera->scene, __func__)) {
        return false;
    }
    camera->desc.order = order;
    s2d_sort_cameras(camera->scene->cameras);
    return true;
}

int s2d_camera_get_order(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->desc.order : 0;
}

bool s2d_camera_set_background(s2d_camera *camera, s2d_color color) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    camera->desc.background = color;
    return true;
}

s2d_color s2d_camera_get_background(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->desc.background : (s2d_color){0, 0, 0, 0};
}

static bool draws_before(const s2d_camera *a, const s2d_camera *b) {
    return a->desc.order != b->desc.order ? a->desc.order < b->desc.order : a->serial < b->serial;
}

void s2d_sort_cameras(s2d_cameras *cameras) {
    s2d_camera **all = cameras->all.items;
    for (size_t i = 1; i < cameras->all.count; i++) {
        s2d_camera *camera = all[i];
        size_t place = i;
        for (; place > 0 && draws_before(camera, all[place - 1]); place--) {
            all[place] = all[place - 1];
        }
        all[place] = camera;
    }
}
