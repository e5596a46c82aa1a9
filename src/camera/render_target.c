/* Cameras that draw into a texture. */
#include "camera/camera.h"

#include "base/pixels.h"
#include "scene/callbacks.h"

#include <scene2d/render_target.h>

s2d_texture *s2d_texture_create_render_target(s2d_assets *assets, int width, int height, const s2d_texture_desc *desc) {
    s2d_texture_desc resolved;
    if (!S2D_PRESENT(assets, "store") || !s2d_check_image_size(__func__, width, height) ||
        !s2d_texture_resolve_desc(assets, desc, &resolved, __func__)) {
        return NULL;
    }
    resolved.standalone = true;
    uint8_t *pixels = s2d_allocate(&assets->hooks.allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        s2d_fail_within(__func__);
        return NULL;
    }
    s2d_texture *texture = s2d_texture_adopt(assets, (s2d_image){width, height, pixels}, &resolved, __func__);
    if (texture) {
        texture->is_target = true;
    }
    return texture;
}

bool s2d_camera_set_render_target(s2d_camera *camera, s2d_texture *texture) {
    if (!S2D_PRESENT(camera, "camera") || !s2d_check_unlocked(camera->scene, __func__)) {
        return false;
    }
    if (!s2d_check_texture_store(texture, camera->scene->assets, __func__)) {
        return false;
    }
    if (texture && !texture->is_target) {
        return s2d_fail(__func__, "the texture is no render target: make one with s2d_texture_create_render_target");
    }
    if (texture) {
        s2d_texture_hold(texture);
    }
    if (camera->render_target) {
        s2d_texture_drop(camera->render_target);
    }
    camera->render_target = texture;
    return true;
}

s2d_texture *s2d_camera_get_render_target(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->render_target : NULL;
}
