#include "camera/layout.h"

#include "camera/camera.h"

/* With no target yet, the design size stands in for one. What that leaves open is taken from a common window. */
static s2d_wide_point target_size(const s2d_camera *camera) {
    const s2d_wide_point common = {1280, 720};
    const s2d_target target = camera->scene->target;
    const double width = camera->desc.width;
    const double height = camera->desc.height;
    if (target.width > 0) {
        return (s2d_wide_point){target.width, target.height};
    }
    if (width == 0 && height == 0) {
        return common;
    }
    return (s2d_wide_point){width > 0 ? width : height * common.x / common.y,
                            height > 0 ? height : width * common.y / common.x};
}

/* Each edge is rounded by itself, so that viewports that touch share one. */
static s2d_wide_box viewport_pixels(const s2d_camera *camera, s2d_wide_point target) {
    const s2d_rect part = camera->desc.viewport;
    const s2d_wide_box exact = {part.x * target.x, part.y * target.y, ((double)part.x + part.w) * target.x,
                                ((double)part.y + part.h) * target.y};
    if (camera->scene->target.width == 0) {
        return exact;
    }
    const double slack = 0.501; /* an edge on a pixel's middle must not hang on how a float was rounded */
    const s2d_wide_point low = {floor(exact.x0 + slack), floor(exact.y0 + slack)};
    return (s2d_wide_box){low.x, low.y, fmax(floor(exact.x1 + slack), low.x + 1),
                          fmax(floor(exact.y1 + slack), low.y + 1)};
}

static s2d_wide_point design_size(const s2d_camera_desc *desc, s2d_wide_point room, double pixel_ratio) {
    const double width = desc->fit == S2D_FIT_FIXED_HEIGHT && desc->height > 0 ? 0 : desc->width;
    const double height = desc->fit == S2D_FIT_FIXED_WIDTH && desc->width > 0 ? 0 : desc->height;
    if (width == 0 && height == 0) {
        return (s2d_wide_point){room.x / pixel_ratio, room.y / pixel_ratio};
    }
    return (s2d_wide_point){width > 0 ? width : height * room.x / room.y,
                            height > 0 ? height : width * room.y / room.x};
}

static s2d_wide_point fit_scale(s2d_fit fit, s2d_wide_point design, s2d_wide_point room) {
    const s2d_wide_point stretch = {room.x / design.x, room.y / design.y};
    double scale = fit == S2D_FIT_FILL ? fmax(stretch.x, stretch.y) : fmin(stretch.x, stretch.y);
    if (fit == S2D_FIT_INTEGER && scale + 1e-9 >= 1) {
        scale = floor(scale + 1e-9);
    }
    return fit == S2D_FIT_STRETCH ? stretch : (s2d_wide_point){scale, scale};
}

/* Bars are whole pixels, so that texels stay on the pixel grid. */
static double margin(double spare) {
    return spare > -1e-6 ? floor(spare / 2 + 1e-6) : spare / 2;
}

static s2d_wide_affine look_at(const s2d_camera *camera, s2d_wide_point position, s2d_wide_point design) {
    const double quarters = round(camera->rotation / 90.0);
    const double rest = (camera->rotation - quarters * 90) * S2D_RADIANS_PER_DEGREE;
    s2d_wide_point x_axis = {cos(rest) * camera->zoom, sin(rest) * camera->zoom};
    /* Right angles are applied apart, where they are exact. */
    for (int turns = (int)(fmod(quarters, 4) + 4) % 4; turns > 0; turns--) {
        x_axis = (s2d_wide_point){0 - x_axis.y, x_axis.x};
    }
    s2d_wide_affine view = {x_axis.x, x_axis.y, 0 - x_axis.y, x_axis.x, 0, 0};
    const s2d_wide_point centre = s2d_wide_apply_linear(&view, position);
    view.tx = design.x / 2 - centre.x;
    view.ty = design.y / 2 - centre.y;
    return view;
}

s2d_layout s2d_camera_layout(const s2d_camera *camera) {
    const s2d_wide_point target = target_size(camera);
    const double pixel_ratio = camera->scene->target.pixel_ratio;
    const s2d_wide_box viewport = viewport_pixels(camera, target);
    const s2d_wide_point room = {viewport.x1 - viewport.x0, viewport.y1 - viewport.y0};
    const s2d_wide_point design = design_size(&camera->desc, room, pixel_ratio);
    const s2d_wide_point scale = fit_scale(camera->desc.fit, design, room);
    const s2d_wide_point inset = {margin(room.x - design.x * scale.x), margin(room.y - design.y * scale.y)};
    const s2d_wide_point cut = {fmax(0 - inset.x / scale.x, 0), fmax(0 - inset.y / scale.y, 0)};
    const s2d_wide_point position = camera->placed ? (s2d_wide_point){camera->position.x, camera->position.y}
                                                   : (s2d_wide_point){design.x / 2, design.y / 2};
    return (s2d_layout){.design = design,
                        .position = position,
                        .world_to_view = look_at(camera, position, design),
                        .view_to_pixels = {scale.x, 0, 0, scale.y, viewport.x0 + inset.x, viewport.y0 + inset.y},
                        .shown = {cut.x, cut.y, design.x - cut.x, design.y - cut.y},
                        .target = target,
                        .pixel_ratio = pixel_ratio};
}

/* The design size and position are left out: they show in the rest. */
bool s2d_layout_equal(const s2d_layout *a, const s2d_layout *b) {
    return s2d_wide_equal(&a->world_to_view, &b->world_to_view) &&
           s2d_wide_equal(&a->view_to_pixels, &b->view_to_pixels) && s2d_wide_box_equal(a->shown, b->shown);
}
