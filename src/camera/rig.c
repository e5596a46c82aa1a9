#include "camera/rig.h"

#include "camera/camera.h"
#include "scene/callbacks.h"
#include "scene/spaces.h"

s2d_pose s2d_camera_pose(const s2d_camera *camera) {
    return (s2d_pose){camera->position, {camera->rotation, 0}, {camera->zoom, 1}};
}

bool s2d_camera_rig_snap(s2d_camera *camera, s2d_node node, const char *call) {
    s2d_follower *follower = &camera->rig.follower;
    if (s2d_is_alive(node) && !s2d_count_snapper(camera->scene, node.index, 1, call)) {
        return false;
    }
    if (s2d_is_alive(follower->snapped)) {
        s2d_count_snapper(camera->scene, follower->snapped.index, -1, call);
    }
    follower->snapped = node;
    camera->rig.steadier.started = false;
    return true;
}

bool s2d_camera_rig_snap_followed(s2d_camera *camera, s2d_node followed, bool pixel_art, const char *call) {
    if (!s2d_camera_rig_snap(camera, pixel_art ? followed : (s2d_node){0}, call)) {
        return false;
    }
    camera->rig.follower.node = followed;
    camera->rig.pixel_art = pixel_art;
    return true;
}

bool s2d_camera_set_pixel_art(s2d_camera *camera, bool pixel_art) {
    return S2D_PRESENT(camera, "camera") && s2d_check_unlocked(camera->scene, __func__) &&
           (camera->rig.pixel_art == pixel_art ||
            s2d_camera_rig_snap_followed(camera, camera->rig.follower.node, pixel_art, __func__));
}

bool s2d_camera_get_pixel_art(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") && camera->rig.pixel_art;
}
