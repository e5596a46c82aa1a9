/* A scene's cameras: making, ending and readying them. */
#include "camera/camera.h"

#include "scene/callbacks.h"

#include <string.h>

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

static s2d_camera *create(s2d_scene *scene, const s2d_camera_desc *given, const char *call) {
    s2d_camera_desc desc = given ? *given : (s2d_camera_desc){0};
    desc.mask = desc.mask ? desc.mask : 1;
    if (desc.viewport.x == 0 && desc.viewport.y == 0 && desc.viewport.w == 0 && desc.viewport.h == 0) {
        desc.viewport = (s2d_rect){0, 0, 1, 1};
    }
    if (!s2d_check_design_size(desc.width, desc.height, call) || !s2d_check_viewport(desc.viewport, call) ||
        !s2d_check_fit(desc.fit, call) || !s2d_check_unsealed(scene, call)) {
        return NULL;
    }
    s2d_camera *camera = s2d_allocate(scene->allocator, 1, sizeof *camera);
    if (!camera || !S2D_PUSH(scene->allocator, &scene->cameras->all, camera)) {
        s2d_free(scene->allocator, camera);
        s2d_fail_within(call);
        return NULL;
    }
    *camera =
        (s2d_camera){.scene = scene, .serial = ++scene->cameras->created, .desc = desc, .zoom = 1, .enabled = true};
    s2d_sight_open(scene, &camera->sight);
    s2d_sort_cameras(scene->cameras);
    return camera;
}

static void free_camera(s2d_camera *camera) {
    const s2d_allocator *allocator = camera->scene->allocator;
    if (camera->render_target) {
        s2d_texture_drop(camera->render_target);
    }
    s2d_draw_list_free(allocator, &camera->list);
    s2d_meshes_free(camera);
    s2d_sight_close(camera->scene, &camera->sight);
    S2D_FREE_ARRAY(allocator, &camera->drawn.spaces);
    s2d_free(allocator, camera);
}

bool s2d_open_cameras(s2d_scene *scene, const s2d_camera_desc *desc, const char *call) {
    scene->cameras = s2d_allocate(scene->allocator, 1, sizeof *scene->cameras);
    if (!scene->cameras) {
        return s2d_fail_within(call);
    }
    s2d_index_open(scene, &scene->cameras->index);
    scene->cameras->first = create(scene, desc, call);
    return scene->cameras->first != NULL;
}

void s2d_close_cameras(s2d_scene *scene) {
    s2d_cameras *cameras = scene->cameras;
    if (!cameras) {
        return;
    }
    for (size_t i = 0; i < cameras->all.count; i++) {
        free_camera(cameras->all.items[i]);
    }
    S2D_FREE_ARRAY(scene->allocator, &cameras->all);
    S2D_FREE_ARRAY(scene->allocator, &cameras->pins);
    s2d_index_close(scene, &cameras->index);
    s2d_sorter_free(scene->allocator, &cameras->sorter);
    s2d_free(scene->allocator, cameras);
}

s2d_camera *s2d_scene_camera(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->cameras->first : NULL;
}

s2d_camera *s2d_camera_create(s2d_scene *scene, const s2d_camera_desc *desc) {
    return S2D_PRESENT(scene, "scene") ? create(scene, desc, __func__) : NULL;
}

void s2d_camera_destroy(s2d_camera *camera) {
    if (!camera || !s2d_check_unsealed(camera->scene, __func__)) {
        return;
    }
    s2d_cameras *cameras = camera->scene->cameras;
    if (camera == cameras->first) {
        s2d_fail(__func__, "the scene's first camera cannot be destroyed; disable it instead");
        return;
    }
    s2d_rig_snap_followed(camera, (s2d_node){0}, false, __func__);
    s2d_end_pins_of_camera(camera);
    size_t place = 0;
    while (cameras->all.items[place] != camera) {
        place++;
    }
    memmove(cameras->all.items + place, cameras->all.items + place + 1,
            (--cameras->all.count - place) * sizeof *cameras->all.items);
    free_camera(camera);
}

static bool catch_up(s2d_scene *scene) {
    return s2d_sync(scene) && s2d_index_follow(scene, &scene->cameras->index);
}

bool s2d_prepare_answer(s2d_camera *camera) {
    return catch_up(camera->scene) && s2d_camera_look(camera) && s2d_meshes_update(camera);
}

void s2d_finish_answer(s2d_camera *camera) {
    if (!camera->enabled) {
        s2d_meshes_drop_all(camera);
    }
}

bool s2d_let_cameras_look(s2d_scene *scene) {
    if (!catch_up(scene)) {
        return false;
    }
    const s2d_cameras *cameras = scene->cameras;
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !s2d_camera_look(cameras->all.items[i])) {
            return false;
        }
    }
    return true;
}

bool s2d_prepare_cameras(s2d_scene *scene) {
    /* Every camera looks before a kind's code runs, which could move what the index has just taken in. */
    if (!s2d_let_cameras_look(scene)) {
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
        !s2d_check_unsealed(camera->scene, __func__)) {
        return 0;
    }
    s2d_scene *scene = camera->scene;
    s2d_scene_enter(scene);
    const bool looked = (catch_up(scene) && s2d_camera_look(camera)) || s2d_fail_within(__func__);
    const size_t count = looked ? camera->sight.order.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        nodes[i] = s2d_handle(scene, camera->sight.order.items[i]);
    }
    return s2d_scene_leave(scene) ? count : 0;
}
