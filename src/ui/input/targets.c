/* Between the window and the nodes that listen, through cameras and the screens that show render targets. */
#include "assets/frame.h"
#include "camera/camera.h"
#include "camera/conversions.h"
#include "ui/input/events.h"

bool s2d_pixels_to_points(s2d_camera *camera, s2d_wide_affine *result) {
    s2d_scene *scene = camera->scene;
    s2d_screens *screens = &scene->ui->screens;
    if ((camera->render_target && !s2d_list_screens(scene, screens)) ||
        !s2d_pixels_to_window(screens, camera, (s2d_node){.scene = scene}, result)) {
        return false;
    }
    /* Until the scene has a target, each camera has one of its own. */
    const s2d_camera *direct = camera;
    for (size_t i = 0; i < scene->cameras->all.count && direct->render_target; i++) {
        direct = scene->cameras->all.items[i];
    }
    const s2d_layout layout = s2d_camera_layout(direct);
    const s2d_wide_point size = {layout.target.x / layout.pixel_ratio, layout.target.y / layout.pixel_ratio};
    *result = s2d_wide_multiply((s2d_wide_affine){size.x, 0, 0, -size.y, 0, size.y}, *result);
    return true;
}

s2d_mapping s2d_node_to_window(s2d_node node, uint64_t camera_serial, s2d_wide_affine *result) {
    const s2d_cameras *cameras = node.scene->cameras;
    s2d_camera *camera = NULL;
    for (size_t i = 0; i < cameras->all.count; i++) {
        camera = cameras->all.items[i]->serial == camera_serial ? cameras->all.items[i] : camera;
    }
    camera = camera ? camera : s2d_camera_of(node, NULL);
    if (!camera || !camera->enabled) {
        return S2D_NO_CAMERA;
    }
    if (!s2d_ready_to_convert(camera, node.index)) {
        return S2D_MAPPING_FAILED;
    }
    const s2d_wide_affine to_pixels = s2d_slot_to_pixels(camera, node.index);
    if (!s2d_pixels_to_points(camera, result)) {
        return S2D_MAPPING_FAILED;
    }
    *result = s2d_wide_multiply(*result, to_pixels);
    return S2D_MAPPED;
}

typedef struct filter {
    s2d_node dialog, excluded;
    bool takes_screens, by_finger;
} filter;

static bool is_target(const filter *wanted, s2d_node node) {
    const s2d_node listener = s2d_innermost_listener(node);
    const s2d_control_type *type = s2d_control_type_of(listener);
    return listener.scene && (wanted->by_finger || !type || !type->only_for_fingers) &&
           !s2d_node_is_within(node, wanted->excluded) &&
           (!wanted->dialog.scene || s2d_node_is_within(node, wanted->dialog));
}

/* The render target that a sprite shows, or NULL. */
static const s2d_texture *screen_of(s2d_node node) {
    const bool is_sprite = s2d_is_alive(node) && S2D_IS(&node.scene->nodes, sprites, node.index);
    const s2d_texture *texture = is_sprite ? s2d_frame_of(node.scene, node.index)->texture : NULL;
    return texture && texture->is_target ? texture : NULL;
}

static bool accept(void *user, s2d_node node) {
    const filter *wanted = user;
    return is_target(wanted, node) || (wanted->takes_screens && screen_of(node));
}

static s2d_hit pick_in_texture(s2d_scene *scene, const s2d_texture *texture, s2d_vec2 position,
                               const s2d_pick_desc *desc) {
    s2d_hit hit = {0};
    for (size_t place = scene->cameras->all.count; place-- > 0 && !hit.camera;) {
        s2d_camera *camera = scene->cameras->all.items[place];
        s2d_wide_affine m;
        if (camera->enabled && camera->render_target == texture && s2d_ready_to_convert(camera, S2D_ROOT_SLOT) &&
            s2d_pixels_to_points(camera, &m) && s2d_wide_invert(m, &m)) {
            const s2d_layout *layout = &camera->drawn.layout;
            const s2d_wide_point pixel = s2d_wide_apply(&m, position.x, position.y);
            hit = s2d_camera_pick(camera, (float)(pixel.x / layout->pixel_ratio),
                                  (float)((layout->target.y - pixel.y) / layout->pixel_ratio), desc);
        }
    }
    return hit;
}

s2d_hit s2d_find_target(s2d_ui *ui, const s2d_pointer *pointer) {
    const s2d_vec2 position = pointer->position;
    filter wanted = {ui->focus.dialog, pointer->captor, true, pointer->finger != 0};
    const s2d_pick_desc desc = {.accept = accept, .user = &wanted};
    s2d_hit hit = s2d_scene_pick(ui->scene, position.x, position.y, &desc);
    if (!screen_of(hit.node)) {
        return hit;
    }
    /* A screen that listens itself, as a minimap does, keeps the pointer from what it shows. */
    for (size_t left = ui->scene->cameras->all.count;
         left > 0 && screen_of(hit.node) && !s2d_node_equal(s2d_innermost_listener(hit.node), hit.node); left--) {
        hit = pick_in_texture(ui->scene, screen_of(hit.node), position, &desc);
    }
    wanted.takes_screens = false;
    return is_target(&wanted, hit.node) ? hit : s2d_scene_pick(ui->scene, position.x, position.y, &desc);
}
