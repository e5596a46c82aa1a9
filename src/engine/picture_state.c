/* Whether a draw would give the pixels of the last one. */
#include "base/hash.h"
#include "batch/effects.h"
#include "batch/prepare.h"
#include "engine/cameras.h"
#include "nodes/lights/gather.h"
#include "scene/callbacks.h"
#include "ui/pins.h"
#include "ui/ui.h"

static uint64_t with_camera(uint64_t state, const s2d_camera *camera) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const bool has_root = /* whose material shows with no node in view */
        !s2d_has_flag(nodes, S2D_ROOT_SLOT, S2D_HIDDEN) && (nodes->camera_masks[S2D_ROOT_SLOT] & camera->desc.mask);
    const s2d_color background = camera->desc.background;
    const uint64_t facts[] = {state,
                              camera->serial,
                              has_root,
                              camera->drawn.revision,
                              camera->lighting.version,
                              camera->visible->revision,
                              camera->visible->edits,
                              s2d_shows_time(camera) ? s2d_float_bits((float)camera->scene->shader_time) : 0,
                              s2d_hash_bytes(&background, sizeof background),
                              camera->render_target ? camera->render_target->placement.page->created : 0};
    return s2d_hash_bytes(facts, sizeof facts);
}

uint64_t s2d_picture_state(const s2d_scene *scene) {
    const uint64_t facts[] = {(uintptr_t)scene,       (uint64_t)scene->target.width, (uint64_t)scene->target.height,
                              scene->masks_revision,  scene->groups_revision,        scene->assets->clock,
                              scene->playbacks.steps, scene->poses_revision};
    uint64_t state = s2d_hash_bytes(facts, sizeof facts);
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        const s2d_camera *camera = scene->cameras->all.items[i];
        state = camera->enabled ? with_camera(state, camera) : state;
    }
    return state;
}

static bool has_lagging_meshes(const s2d_cameras *cameras) {
    bool lags = false;
    for (size_t i = 0; i < cameras->all.count; i++) {
        lags |= cameras->all.items[i]->enabled && !s2d_set_is_empty(&cameras->all.items[i]->meshes->lagging);
    }
    return lags;
}

bool s2d_scene_needs_draw(s2d_scene *scene) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    /* In doubt it says yes, and the draw reports what is wrong. */
    if (scene->locked) {
        return true;
    }
    s2d_scene_enter(scene);
    const bool looked = s2d_prepare_with_lights(scene, s2d_cull_all) || s2d_fail_within(__func__);
    const bool needed = !looked || scene->cameras->transition.old ||
                        (scene->ui && scene->ui->passes->is_behind(scene)) || s2d_pins_are_behind(scene) ||
                        has_lagging_meshes(scene->cameras) || s2d_picture_state(scene) != scene->cameras->drawn_state;
    return s2d_scene_leave(scene) && needed;
}
