#include "engine/cameras.h"

#include "batch/prepare.h"
#include "ui/pins.h"

#include "nodes/lights/gather.h"
#include "scene/callbacks.h"
#include "ui/ui.h"

#include <string.h>

/* The camera comes first, so that freeing it frees the rest. */
typedef struct camera_block {
    s2d_camera camera;
    s2d_visible_set visible;
    s2d_meshes meshes;
    s2d_draw_list list;
} camera_block;

typedef struct cameras_block {
    s2d_cameras cameras;
    s2d_index index;
    s2d_batch batch;
    s2d_sorter sorter;
    s2d_pins pins;
} cameras_block;

static s2d_camera *create(s2d_scene *scene, const s2d_camera_desc *given, const char *call) {
    s2d_camera_desc desc = given ? *given : (s2d_camera_desc){0};
    desc.mask = desc.mask ? desc.mask : 1;
    if (desc.viewport.x == 0 && desc.viewport.y == 0 && desc.viewport.w == 0 && desc.viewport.h == 0) {
        desc.viewport = (s2d_rect){0, 0, 1, 1};
    }
    if (!s2d_check_design_size(desc.width, desc.height, call) || !s2d_check_viewport(desc.viewport, call) ||
        !s2d_check_fit(desc.fit, call) || !s2d_check_unlocked(scene, call)) {
        return NULL;
    }
    camera_block *block = s2d_allocate(scene->allocator, 1, sizeof *block);
    s2d_camera *camera = block ? &block->camera : NULL;
    if (!camera || !S2D_PUSH(scene->allocator, &scene->cameras->all, camera)) {
        s2d_free(scene->allocator, camera);
        s2d_fail_within(call);
        return NULL;
    }
    *camera = (s2d_camera){.scene = scene,
                           .serial = ++scene->cameras->created,
                           .desc = desc,
                           .zoom = 1,
                           .enabled = true,
                           .visible = &block->visible,
                           .meshes = &block->meshes,
                           .list = &block->list};
    s2d_visible_set_open(scene, camera->visible);
    s2d_sort_cameras(scene->cameras);
    return camera;
}

static void free_camera(s2d_camera *camera) {
    const s2d_allocator *allocator = camera->scene->allocator;
    if (camera->render_target) {
        s2d_texture_drop(camera->render_target);
    }
    s2d_free_filters(camera->scene, &camera->filters);
    s2d_free_lighting(camera);
    s2d_draw_list_free(allocator, camera->list);
    s2d_meshes_free(camera);
    s2d_visible_set_close(camera->scene, camera->visible);
    S2D_FREE_ARRAY(allocator, &camera->drawn.spaces);
    s2d_free(allocator, camera);
}

bool s2d_open_cameras(s2d_scene *scene, const s2d_camera_desc *desc, const char *call) {
    cameras_block *block = s2d_allocate(scene->allocator, 1, sizeof *block);
    if (!block) {
        return s2d_fail_within(call);
    }
    block->cameras = (s2d_cameras){.index = &block->index, .sorter = &block->sorter, .pins = &block->pins};
    scene->cameras = &block->cameras;
    scene->batch = &block->batch;
    s2d_batch_open(scene, scene->batch);
    s2d_index_open(scene, scene->cameras->index);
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
    s2d_pins_free(scene->allocator, cameras->pins);
    s2d_set_free(scene->allocator, &cameras->picked);
    S2D_FREE_ARRAY(scene->allocator, &cameras->candidates);
    s2d_batch_close(scene, scene->batch);
    s2d_index_close(scene, cameras->index);
    s2d_sorter_free(scene->allocator, cameras->sorter);
    s2d_free(scene->allocator, cameras);
}

s2d_camera *s2d_scene_camera(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->cameras->first : NULL;
}

s2d_camera *s2d_camera_create(s2d_scene *scene, const s2d_camera_desc *desc) {
    return S2D_PRESENT(scene, "scene") ? create(scene, desc, __func__) : NULL;
}

size_t s2d_scene_list_cameras(s2d_scene *scene, s2d_camera **cameras, size_t capacity) {
    if (!S2D_PRESENT(scene, "scene") || (capacity > 0 && !S2D_PRESENT(cameras, "camera array"))) {
        return 0;
    }
    for (size_t i = 0; i < capacity && i < scene->cameras->all.count; i++) {
        cameras[i] = scene->cameras->all.items[i];
    }
    return scene->cameras->all.count;
}

void s2d_camera_destroy(s2d_camera *camera) {
    if (!camera || !s2d_check_unlocked(camera->scene, __func__)) {
        return;
    }
    s2d_cameras *cameras = camera->scene->cameras;
    if (camera == cameras->first) {
        s2d_fail(__func__, "the scene's first camera cannot be destroyed; disable it instead");
        return;
    }
    s2d_camera_rig_snap_followed(camera, (s2d_node){0}, false, __func__);
    s2d_detach_pins_from_camera(camera);
    s2d_empty_visible_set(camera);
    size_t place = 0;
    while (cameras->all.items[place] != camera) {
        place++;
    }
    memmove(cameras->all.items + place, cameras->all.items + place + 1,
            (--cameras->all.count - place) * sizeof *cameras->all.items);
    free_camera(camera);
}

bool s2d_camera_set_enabled(s2d_camera *camera, bool enabled) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_unlocked(camera->scene, __func__)) {
        return false;
    }
    camera->enabled = enabled;
    s2d_end_query(camera);
    return true;
}

bool s2d_prepare_draw(s2d_scene *scene, int width, int height) {
    const s2d_target target = {width, height, scene->target.pixel_ratio};
    s2d_retarget(scene, target);
    if (scene->ui && !scene->ui->passes->place(scene)) {
        return false;
    }
    if (s2d_pins_are_behind(scene)) {
        s2d_place_pins(scene);
    }
    if (!s2d_prepare_with_lights(scene, s2d_prepare_cameras)) {
        return false;
    }
    scene->target = target; /* a kind's code may have set another */
    return true;
}
