/* A camera's ambient light. */
#include "frame/lit_cameras.h"

static s2d_color inverse_of(s2d_color color, uint8_t alpha) {
    return (s2d_color){(uint8_t)(UINT8_MAX - color.r), (uint8_t)(UINT8_MAX - color.g), (uint8_t)(UINT8_MAX - color.b),
                       alpha};
}

bool s2d_camera_set_ambient_light(s2d_camera *camera, s2d_color color) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    const s2d_color darkness = inverse_of(color, 0);
    camera->lighting.version += memcmp(&darkness, &camera->lighting.darkness, sizeof darkness) != 0;
    camera->lighting.darkness = darkness;
    camera->scene->cameras->add_lit_picture = s2d_add_lit_picture;
    return true;
}

s2d_color s2d_camera_get_ambient_light(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? inverse_of(camera->lighting.darkness, UINT8_MAX) : (s2d_color){0, 0, 0, 0};
}
