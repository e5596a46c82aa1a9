#include "batch/prepare.h"

#include "scene/automatic_spaces.h"
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/outdated.h"
#include "scene/profile.h"
#include "scene/sleep.h"
#include "visibility/draw_layers.h"

static bool catch_up(s2d_scene *scene) {
    return s2d_sync(scene) && s2d_index_follow(scene, scene->cameras->index);
}

/* A sleeper that comes into view wakes, and is then culled again by its true bounds. */
static bool cull_one(s2d_camera *camera) {
    if (camera->scene->cameras->catch_up_pins) {
        camera->scene->cameras->catch_up_pins(camera);
    }
    do {
        if (!catch_up(camera->scene) || !s2d_cull(camera)) {
            return false;
        }
    } while (s2d_woke_in_view(camera->scene));
    return true;
}

bool s2d_begin_query(s2d_camera *camera) {
    return cull_one(camera) && s2d_meshes_update(camera);
}

void s2d_end_query(s2d_camera *camera) {
    /* It would keep textures alive and animations awake for as long as it stays off. */
    if (!camera->enabled) {
        s2d_meshes_drop_all(camera);
        s2d_empty_visible_set(camera);
    }
}

bool s2d_cull_all(s2d_scene *scene) {
    const s2d_cameras *cameras = scene->cameras;
    do {
        if (!catch_up(scene)) {
            return false;
        }
        for (size_t i = 0; i < cameras->all.count; i++) {
            if (cameras->all.items[i]->enabled && !s2d_cull(cameras->all.items[i])) {
                return false;
            }
        }
    } while (s2d_woke_in_view(scene));
    return true;
}

bool s2d_prepare_cameras(s2d_scene *scene) {
    s2d_begin_phase(scene, S2D_PHASE_CULLING);
    s2d_review_automatic_spaces(scene);
    /* Every camera is culled before a kind's code runs, which could move what the index has just taken in. */
    if (!s2d_cull_all(scene)) {
        return false;
    }
    s2d_begin_phase(scene, S2D_PHASE_BATCHING);
    const s2d_cameras *cameras = scene->cameras;
    s2d_trim_sorter(scene->allocator, cameras->sorter);
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !s2d_meshes_update(cameras->all.items[i])) {
            return false;
        }
    }
    /* None of the game's code runs from here on, so the records and the lists agree. */
    if (!s2d_publish(scene) || !s2d_pack_sprites(scene)) {
        return false;
    }
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i]->enabled && !s2d_draw_list_update(cameras->all.items[i])) {
            return false;
        }
    }
    return (s2d_set_is_empty(&scene->changes[S2D_CHANGED_FRAME_RECORD]) &&
            s2d_set_is_empty(&scene->changes[S2D_CHANGED_POOL])) ||
           s2d_publish(scene);
}

/* An animated sprite or a skeleton is culled by a box around all that it will show, which may be out of view now. */
static bool shows(const s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    const bool is_loose =
        S2D_IS(&scene->nodes, animated, slot) || scene->kinds.items[scene->nodes.traits[slot].kind].drawn_bounds;
    if (!is_loose || !s2d_is_on(scene, S2D_OPTIMIZE_CULLING)) {
        return true;
    }
    const s2d_corners quad = s2d_node_quad(scene, slot);
    return s2d_view_sees(&camera->visible->views.items[scene->nodes.spaces[slot]], &quad);
}

size_t s2d_camera_list_visible(s2d_camera *camera, s2d_node *nodes, size_t capacity) {
    if (!S2D_PRESENT(camera, "camera") || (capacity > 0 && !S2D_PRESENT(nodes, "node array")) ||
        !s2d_check_unlocked(camera->scene, __func__)) {
        return 0;
    }
    s2d_scene *scene = camera->scene;
    s2d_scene_enter(scene);
    s2d_catch_up_flat(scene);
    const s2d_slot_array *order =
        cull_one(camera) ? s2d_sort_by_draw_layer(scene, scene->cameras->sorter, &camera->visible->order) : NULL;
    if (!order) {
        s2d_fail_within(__func__);
    }
    size_t count = 0;
    for (size_t i = 0; order && i < order->count; i++) {
        const uint32_t slot = order->items[i];
        if (shows(camera, slot) && count++ < capacity) {
            nodes[count - 1] = s2d_handle(scene, slot);
        }
    }
    s2d_end_query(camera);
    return s2d_scene_leave(scene) ? count : 0;
}
