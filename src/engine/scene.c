/* A scene's life, and its settings. */
#include "engine/cameras.h"
#include "scene/callbacks.h"
#include "scene/lifetime.h"
#include "scene/sleep.h"
#include "scene/sync.h"
#include "ui/pins.h"

#include <scene2d/time_scale.h>

static void free_scene(s2d_scene *scene) {
    s2d_assets *assets = scene->assets;
    s2d_end_dependents(&scene->dependents);
    s2d_close_cameras(scene);

    s2d_close_tree(scene);
    s2d_free(scene->allocator, scene);
    s2d_store_drop(assets);
}

static void finish(s2d_scene *scene) {
    scene->closing = true;
    s2d_scene_end_transition(scene);
    s2d_remove_children(scene, S2D_ROOT_SLOT);
    s2d_run_destroy_calls(scene);
    /* A callback may give the root user data again. */
    s2d_destroy_call *user = s2d_user_data_of(scene, S2D_ROOT_SLOT);
    while (user && user->destroy) {
        const s2d_destroy_call last = *user;
        *user = (s2d_destroy_call){0};
        last.destroy(last.data);
    }
    free_scene(scene);
}

s2d_scene *s2d_scene_create(const s2d_scene_desc *desc) {
    const s2d_scene_desc given = desc ? *desc : (s2d_scene_desc){0};
    s2d_assets *assets = given.assets ? given.assets : s2d_store_create(NULL, __func__);
    if (!assets) {
        return NULL;
    }
    s2d_store_hold(assets);
    assets->heard.count = 0; /* a level that is loaded again tells of its failures again */
    s2d_scene *scene = s2d_allocate(&assets->hooks.allocator, 1, sizeof *scene);
    if (!scene) {
        s2d_store_drop(assets);
        s2d_fail_within(__func__);
        return NULL;
    }
    *scene = (s2d_scene){.assets = assets,
                         .assets_revision = assets->revision,
                         .allocator = &assets->hooks.allocator,
                         .kernels = s2d_best_kernels(),
                         .target.pixel_ratio = 1,
                         .stepper.fraction = 1,
                         .finish = finish};
    if (!(s2d_open_tree(scene) || s2d_fail_within(__func__)) ||
        !s2d_open_cameras(scene, &(s2d_camera_desc){.width = given.width, .height = given.height}, __func__)) {
        free_scene(scene);
        return NULL;
    }
    return scene;
}

void s2d_scene_destroy(s2d_scene *scene) {
    if (scene) {
        s2d_scene_enter(scene);
        scene->destroy_pending = true;
        s2d_scene_leave(scene);
    }
}

void s2d_scene_clear(s2d_scene *scene) {
    if (S2D_PRESENT(scene, "scene") && s2d_check_unlocked(scene, __func__)) {
        /* The menu or the action that would have ended a pause is about to go. */
        s2d_node_set_paused(s2d_scene_root(scene), false);
        s2d_remove_children(scene, S2D_ROOT_SLOT);
        s2d_side_remove(scene, S2D_SIDE_INSTANCE,
                        S2D_ROOT_SLOT); /* its scene file must add nothing to the next level */
        s2d_run_destroy_calls(scene);
    }
}

s2d_node s2d_scene_root(s2d_scene *scene) {
    return s2d_handle(scene, S2D_PRESENT(scene, "scene") ? S2D_ROOT_SLOT : S2D_NO_SLOT);
}

s2d_assets *s2d_scene_assets(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->assets : NULL;
}

s2d_scene_stats s2d_scene_get_stats(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->stats : (s2d_scene_stats){0};
}

bool s2d_scene_set_target(s2d_scene *scene, int width, int height, float pixel_ratio) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    if (!isfinite(pixel_ratio)) {
        return s2d_fail_not_finite(__func__);
    }
    if (width <= 0 || height <= 0 || pixel_ratio <= 0) {
        return s2d_fail(__func__, "a size of %d x %d and a pixel ratio of %g must all be above zero", width, height,
                        pixel_ratio);
    }
    s2d_retarget(scene, (s2d_target){width, height, pixel_ratio});
    return true;
}

s2d_target s2d_scene_get_target(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->target : (s2d_target){0};
}

bool s2d_scene_set_disabled_optimizations(s2d_scene *scene, uint32_t flags) {
    if (!S2D_PRESENT(scene, "scene") || !s2d_check_unlocked(scene, __func__)) {
        return false;
    }
    if (flags & ~(uint32_t)S2D_OPTIMIZE_ALL) {
        return s2d_fail(__func__, "0x%x has bits that are no s2d_optimization", (unsigned)flags);
    }
    if (scene->disabled != flags) {
        scene->disabled = flags;
        scene->kernels = s2d_is_on(scene, S2D_OPTIMIZE_VECTORS) ? s2d_best_kernels() : s2d_scalar_kernels();
        s2d_invalidate_all(scene);
        s2d_wake_all(scene);
    }
    return true;
}

uint32_t s2d_scene_get_disabled_optimizations(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->disabled : 0;
}

const char *s2d_scene_get_instruction_set(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->kernels->name : "";
}
