/* A camera's chain of filters. */
#include "camera/camera.h"

static bool set_filters(s2d_camera *camera, const s2d_filter_desc *filters, size_t count, const char *call) {
    if (!s2d_reserve_filters(camera->scene, &camera->filters, filters, count, call)) {
        return false;
    }
    s2d_replace_filters(camera->scene, &camera->filters, filters, count);
    return true;
}

bool s2d_camera_set_filters(s2d_camera *camera, const s2d_filter_desc *filters, size_t count) {
    return S2D_PRESENT(camera, "camera") && set_filters(camera, filters, count, __func__);
}

bool s2d_camera_add_filter(s2d_camera *camera, s2d_filter_desc filter) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    s2d_filter_desc filters[S2D_MAX_FILTERS + 1];
    const size_t count = s2d_camera_list_filters(camera, filters, S2D_MAX_FILTERS);
    filters[count] = filter;
    return set_filters(camera, filters, count + 1, __func__);
}

size_t s2d_camera_list_filters(s2d_camera *camera, s2d_filter_desc *filters, size_t capacity) {
    return S2D_PRESENT(camera, "camera") ? s2d_list_filters(&camera->filters, filters, capacity, __func__) : 0;
}
