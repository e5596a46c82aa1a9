#include "camera/rig.h"

#include "camera/camera.h"
#include "scene/callbacks.h"
#include "scene/spaces.h"

s2d_pose s2d_camera_pose(const s2d_camera *camera) {
    return (s2d_pose){camera->position, {camera->rotation, 0}, {camera->zoom, 1}};
}

bool s2d_rig_snap_followed(s2d_camera *camera, s2d_node followed, bool pixel_art, const char *call) {
    s2d_scene *scene = camera->scene;
    s2d_follower *follower = &camera->rig.follower;
    const bool snapped = pixel_art && s2d_is_alive(followed);
    if (snapped && !s2d_count_snapper(scene, followed.index, 1, call)) {
        return false;
    }
    if (follower->snapped && s2d_is_alive(follower->node)) {
        s2d_count_snapper(scene, follower->node.index, -1, call);
    }
    follower->node = followed;
    follower->snapped = snapped;
    camera->rig.pixel_art = pixel_art;
    camera->rig.steadier.started = false;
    return true;
}

bool s2d_camera_set_pixel_art(s2d_camera *camera, bool pixel_art) {
    return S2D_PRESENT(camera, "camera") && s2d_check_unlocked(camera->scene, __func__) &&
           (camera->rig.pixel_art == pixel_art ||
            s2d_rig_snap_followed(camera, camera->rig.follower.node, pixel_art, __func__));
}

bool s2d_camera_get_pixel_art(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") && camera->rig.pixel_art;
}
