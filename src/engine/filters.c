/* The setters of filters. Only they name the code that draws filters, so a program that sets none links none. */
#include "frame/filtered_cameras.h"

static const s2d_filter_passes passes = {s2d_add_filtered_camera, s2d_begin_filtered_group, s2d_end_filtered_group};

static bool set_node_filters(s2d_node node, const s2d_filter_desc *filters, size_t count, const char *call) {
    node.scene->cameras->filter_passes = &passes;
    return s2d_set_node_filters(node, filters, count, call);
}

bool s2d_node_set_filters(s2d_node node, const s2d_filter_desc *filters, size_t count) {
    return S2D_ALIVE(node) && set_node_filters(node, filters, count, __func__);
}

bool s2d_node_add_filter(s2d_node node, s2d_filter_desc filter) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    s2d_filter_desc filters[S2D_MAX_FILTERS + 1];
    const size_t count = s2d_node_list_filters(node, filters, S2D_MAX_FILTERS);
    filters[count] = filter;
    return set_node_filters(node, filters, count + 1, __func__);
}

static bool set_camera_filters(s2d_camera *camera, const s2d_filter_desc *filters, size_t count, const char *call) {
    camera->scene->cameras->filter_passes = &passes;
    if (!s2d_reserve_filters(camera->scene, &camera->filters, filters, count, call)) {
        return false;
    }
    s2d_replace_filters(camera->scene, &camera->filters, filters, count);
    return true;
}

bool s2d_camera_set_filters(s2d_camera *camera, const s2d_filter_desc *filters, size_t count) {
    return S2D_PRESENT(camera, "camera") && set_camera_filters(camera, filters, count, __func__);
}

bool s2d_camera_add_filter(s2d_camera *camera, s2d_filter_desc filter) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    s2d_filter_desc filters[S2D_MAX_FILTERS + 1];
    const size_t count = s2d_camera_list_filters(camera, filters, S2D_MAX_FILTERS);
    filters[count] = filter;
    return set_camera_filters(camera, filters, count + 1, __func__);
}

size_t s2d_camera_list_filters(s2d_camera *camera, s2d_filter_desc *filters, size_t capacity) {
    return S2D_PRESENT(camera, "camera") ? s2d_list_filters(&camera->filters, filters, capacity, __func__) : 0;
}
