/* Moving a camera by hand, as with a mouse. */
#include "camera/camera.h"

/* A length in the window as a length in the world. Shake is left out, so that it leaves no trace in the position. */
static s2d_wide_point in_world(const s2d_camera *camera, const s2d_layout *layout, s2d_wide_point points) {
    const double x = points.x * layout->pixel_ratio / layout->view_to_pixels.a / camera->zoom;
    const double y = -points.y * layout->pixel_ratio / layout->view_to_pixels.d / camera->zoom;
    const double angle = camera->rotation * S2D_RADIANS_PER_DEGREE;
    return (s2d_wide_point){x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)};
}

static s2d_wide_point limited_position(s2d_camera *camera) {
    const s2d_vec2 position = s2d_camera_get_position(camera);
    return s2d_camera_limit(camera, (s2d_wide_point){position.x, position.y});
}

static bool move_to(s2d_camera *camera, double x, double y, const char *call) {
    const s2d_vec2 position = s2d_narrow_point(s2d_camera_limit(camera, (s2d_wide_point){x, y}));
    return s2d_finite2(position.x, position.y) ? s2d_camera_set_position(camera, position.x, position.y)
                                               : s2d_fail(call, "the camera would go further than a float reaches");
}

bool s2d_camera_pan(s2d_camera *camera, float x, float y) {
    if (!S2D_PRESENT(camera, "camera") || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    const s2d_layout layout = s2d_camera_layout(camera);
    const s2d_wide_point from = limited_position(camera);
    const s2d_wide_point drag = in_world(camera, &layout, (s2d_wide_point){x, y});
    return move_to(camera, from.x - drag.x, from.y - drag.y, __func__);
}

/* The least zoom at which the view is inside the limits. Limits that are too small already do not zoom it in. */
static double least_zoom(const s2d_camera *camera, const s2d_layout *layout) {
    if (!camera->rig.limited) {
        return 0;
    }
    const double width = layout->shown.x1 - layout->shown.x0;
    const double height = layout->shown.y1 - layout->shown.y0;
    const double along = fabs(cos(camera->rotation * S2D_RADIANS_PER_DEGREE));
    const double across = fabs(sin(camera->rotation * S2D_RADIANS_PER_DEGREE));
    return fmin(camera->zoom, fmax((width * along + height * across) / camera->rig.limits.w,
                                   (width * across + height * along) / camera->rig.limits.h));
}

bool s2d_camera_zoom_at(s2d_camera *camera, float zoom, float x, float y) {
    if (!S2D_PRESENT(camera, "camera") || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__)) ||
        !s2d_check_zoom(zoom, __func__)) {
        return false;
    }
    const s2d_layout layout = s2d_camera_layout(camera);
    const s2d_wide_point centre = s2d_wide_apply(&layout.view_to_pixels, layout.home.x, layout.home.y);
    const s2d_wide_point reach = in_world(
        camera, &layout,
        (s2d_wide_point){x - centre.x / layout.pixel_ratio, y - (layout.target.y - centre.y) / layout.pixel_ratio});
    const s2d_wide_point from = limited_position(camera);
    const float old_zoom = camera->zoom;
    camera->zoom = (float)fmax(zoom, least_zoom(camera, &layout));
    const double share = 1 - (double)old_zoom / camera->zoom;
    const bool moved = move_to(camera, from.x + reach.x * share, from.y + reach.y * share, __func__);
    camera->zoom = moved ? camera->zoom : old_zoom;
    return moved;
}
