#include "batch/prepare.h"

#include "scene/callbacks.h"

static bool catch_up(s2d_scene *scene) {
    return s2d_sync(scene) && s2d_index_follow(scene, scene->cameras->index);
}

bool s2d_begin_query(s2d_camera *camera) {
    return catch_up(camera->scene) && s2d_cull(camera) && s2d_meshes_update(camera);
}

void s2d_end_query(s2d_camera *camera) {
    if (!camera->enabled) {
        s2d_meshes_drop_all(camera);
    }
}

bool s2d_cull_all(s2d_scene *scene) {
    if (!catch_up(scene)) {
        return false;
    }
    const s2d_cameras *cameras = scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !s2d_cull(cameras->all.items[i])) {
            return false;
        }
    }
    return true;
}

bool s2d_prepare_cameras(s2d_scene *scene) {
    /* Every camera looks before a kind's code runs, which could move what the index has just taken in. */
    if (!s2d_cull_all(scene)) {
        return false;
    }
    const s2d_cameras *cameras = scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->enabled && !(s2d_meshes_update(camera) && s2d_draw_list_update(camera))) {
            return false;
        }
    }
    return s2d_publish(scene);
}

size_t s2d_camera_list_visible(s2d_camera *camera, s2d_node *nodes, size_t capacity) {
    if (!S2D_PRESENT(camera, "camera") || (capacity > 0 && !S2D_PRESENT(nodes, "node array")) ||
        !s2d_check_unlocked(camera->scene, __func__)) {
        return 0;
    }
    s2d_scene *scene = camera->scene;
    s2d_scene_enter(scene);
    const bool looked = (catch_up(scene) && s2d_cull(camera)) || s2d_fail_within(__func__);
    const size_t count = looked ? camera->visible->order.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        nodes[i] = s2d_handle(scene, camera->visible->order.items[i]);
    }
    return s2d_scene_leave(scene) ? count : 0;
}
