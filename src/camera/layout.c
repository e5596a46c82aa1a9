#include "camera/layout.h"

#include "camera/camera.h"

static s2d_target target_of(const s2d_camera *camera) {
    const s2d_texture *texture = camera->render_target;
    return texture ? (s2d_target){texture->width, texture->height, 1} : camera->scene->target;
}

/* With no target yet, the design size stands in for one. What that leaves open is taken from a common window. */
static s2d_wide_point target_size(const s2d_camera *camera) {
    const s2d_wide_point common = {1280, 720};
    const s2d_target target = target_of(camera);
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
    if (target_of(camera).width == 0) {
        return exact;
    }
    const s2d_wide_point low = {s2d_nearest_pixel(exact.x0), s2d_nearest_pixel(exact.y0)};
    return (s2d_wide_box){low.x, low.y, fmax(s2d_nearest_pixel(exact.x1), low.x + 1),
                          fmax(s2d_nearest_pixel(exact.y1), low.y + 1)};
}

static s2d_wide_point design_size(const s2d_camera_desc *desc, s2d_wide_point room, double pixel_ratio) {
    const s2d_fit tighter = room.x * desc->height > room.y * desc->width ? S2D_FIT_FIXED_HEIGHT : S2D_FIT_FIXED_WIDTH;
    const s2d_fit fit = desc->fit == S2D_FIT_EXPAND ? tighter : desc->fit;
    const double width = fit == S2D_FIT_FIXED_HEIGHT && desc->height > 0 ? 0 : desc->width;
    const double height = fit == S2D_FIT_FIXED_WIDTH && desc->width > 0 ? 0 : desc->height;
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

static s2d_layout fit(const s2d_camera *camera) {
    const s2d_wide_point target = target_size(camera);
    const double pixel_ratio = target_of(camera).pixel_ratio;
    const s2d_wide_box viewport = viewport_pixels(camera, target);
    const s2d_wide_point room = {viewport.x1 - viewport.x0, viewport.y1 - viewport.y0};
    const s2d_wide_point design = design_size(&camera->desc, room, pixel_ratio);
    const s2d_wide_point scale = fit_scale(camera->desc.fit, design, room);
    const s2d_wide_point inset = {margin(room.x - design.x * scale.x), margin(room.y - design.y * scale.y)};
    const s2d_wide_point cut = {fmax(0 - inset.x / scale.x, 0), fmax(0 - inset.y / scale.y, 0)};
    return (s2d_layout){.design = design,
                        .home = {design.x / 2, design.y / 2},
                        .view_to_pixels = {scale.x, 0, 0, scale.y, viewport.x0 + inset.x, viewport.y0 + inset.y},
                        .shown = {cut.x, cut.y, design.x - cut.x, design.y - cut.y},
                        .target = target,
                        .pixel_ratio = pixel_ratio,
                        .pixel_art = camera->rig.pixel_art};
}

static s2d_wide_affine turn_and_zoom(double degrees, double zoom) {
    const double quarters = round(degrees / 90);
    const double rest = (degrees - quarters * 90) * S2D_RADIANS_PER_DEGREE;
    s2d_wide_point x_axis = {cos(rest) * zoom, sin(rest) * zoom};
    /* Right angles are applied apart, where they are exact. */
    for (int turns = (int)(fmod(quarters, 4) + 4) % 4; turns > 0; turns--) {
        x_axis = (s2d_wide_point){0 - x_axis.y, x_axis.x};
    }
    return (s2d_wide_affine){x_axis.x, x_axis.y, 0 - x_axis.y, x_axis.x, 0, 0};
}

static s2d_pose drawn_pose(const s2d_camera *camera) {
    s2d_pose pose = s2d_lag_apply(&camera->rig.lag, s2d_camera_pose(camera), camera->scene->stepper.fraction);
    pose.position = s2d_is_alive(camera->rig.follower.node) ? camera->position : pose.position;
    pose.scale.x = pose.scale.x > 0 ? pose.scale.x : camera->zoom;
    return pose;
}

static double keep_inside(double centre, double reach, double low, double length) {
    return length < 2 * reach ? low + length / 2 : fmin(fmax(centre, low + reach), low + length - reach);
}

/* From the view's centre to the edges of the box around it in the world, with a further turn. */
static s2d_wide_point reach_of(const s2d_camera *camera, const s2d_layout *layout, double degrees) {
    const s2d_pose pose = drawn_pose(camera);
    const s2d_wide_affine to_world = turn_and_zoom(-(pose.rotation.x + degrees), 1.0 / pose.scale.x);
    const s2d_wide_box reach =
        s2d_wide_apply_box(&to_world, s2d_wide_box_moved(layout->shown, -layout->home.x, -layout->home.y));
    return (s2d_wide_point){reach.x1, reach.y1};
}

static s2d_wide_point limit(const s2d_camera *camera, const s2d_layout *layout, s2d_wide_point position,
                            double degrees) {
    if (!camera->rig.limited) {
        return position;
    }
    const s2d_wide_point reach = reach_of(camera, layout, degrees);
    const s2d_rect limits = camera->rig.limits;
    return (s2d_wide_point){keep_inside(position.x, reach.x, limits.x, limits.w),
                            keep_inside(position.y, reach.y, limits.y, limits.h)};
}

s2d_wide_point s2d_camera_limit(const s2d_camera *camera, s2d_wide_point position) {
    const s2d_layout layout = fit(camera);
    return limit(camera, &layout, position, 0);
}

static s2d_wide_point aim_of(const s2d_camera *camera, const s2d_layout *layout, s2d_vec2 position) {
    const s2d_camera_rig *rig = &camera->rig;
    const s2d_wide_point aim =
        limit(camera, layout, camera->placed ? (s2d_wide_point){position.x, position.y} : layout->home, 0);
    const double left = rig->glide_left > 0 ? rig->glide_left / rig->glide_seconds : 0;
    const double share = left * left * (3 - 2 * left);
    return (s2d_wide_point){aim.x + rig->glide.x * share, aim.y + rig->glide.y * share};
}

/* A view that is well past `low` or `high` is gliding or does not fit, and is left there. */
static double hold_back(double snapped, double exact, double low, double high) {
    const double under_half = 0.49; /* an edge that is this far into a pixel still covers it */
    snapped = exact < high + 1 ? fmin(snapped, floor(high + under_half)) : snapped;
    return exact > low - 1 ? fmax(snapped, ceil(low - under_half)) : snapped;
}

/* Snapping must not uncover a row of pixels past the limits. Both centres are in pixels from the world's origin. */
static s2d_wide_point snap_inside(const s2d_camera *camera, const s2d_layout *layout, s2d_wide_affine view,
                                  s2d_wide_point snapped, s2d_wide_point exact) {
    if (!camera->rig.limited) {
        return snapped;
    }
    const s2d_wide_affine *m = &layout->view_to_pixels;
    const s2d_wide_affine to_pixels = s2d_wide_multiply((s2d_wide_affine){m->a, 0, 0, m->d, 0, 0}, view);
    const s2d_wide_box limits = s2d_wide_apply_box(&to_pixels, s2d_widen_box(s2d_box_of_rect(camera->rig.limits)));
    const s2d_wide_point middle = s2d_wide_apply(m, layout->home.x, layout->home.y);
    const s2d_wide_box shown = s2d_wide_box_moved(s2d_wide_apply_box(m, layout->shown), -s2d_nearest_pixel(middle.x),
                                                  -s2d_nearest_pixel(middle.y));
    return (s2d_wide_point){hold_back(snapped.x, exact.x, limits.x0 - round(shown.x0), limits.x1 - round(shown.x1)),
                            hold_back(snapped.y, exact.y, limits.y0 - round(shown.y0), limits.y1 - round(shown.y1))};
}

/* Within limits, as much of the shake's turn as they have room for. */
static double shake_turn(const s2d_camera *camera, const s2d_layout *layout) {
    const s2d_camera_rig *rig = &camera->rig;
    if (rig->shake_degrees == 0 || !rig->shake.within_limits || !rig->limited) {
        return rig->shake_degrees;
    }
    const s2d_wide_point still = reach_of(camera, layout, 0);
    double fitting = 0;
    for (int halvings = 0; halvings < 12 && fitting != rig->shake_degrees; halvings++) {
        const double tried = fitting + ldexp(rig->shake_degrees, -halvings);
        const s2d_wide_point reach = reach_of(camera, layout, tried);
        const bool fits = reach.x <= fmax(still.x, rig->limits.w / 2) && reach.y <= fmax(still.y, rig->limits.h / 2);
        fitting = fits ? tried : fitting;
    }
    return fitting;
}

/* In view space. */
static s2d_wide_point shake_offset(const s2d_camera *camera, const s2d_layout *layout, s2d_wide_affine view,
                                   s2d_wide_affine to_world, double turn) {
    const s2d_camera_rig *rig = &camera->rig;
    if (!rig->shake.within_limits) {
        return rig->shake_offset;
    }
    const s2d_wide_point push = s2d_wide_apply_linear(&to_world, rig->shake_offset);
    const s2d_wide_point from = limit(camera, layout, layout->aim, 0);
    const s2d_wide_point to = limit(camera, layout, (s2d_wide_point){from.x + push.x, from.y + push.y}, turn);
    return s2d_wide_apply_linear(&view, (s2d_wide_point){to.x - from.x, to.y - from.y});
}

/* How far the view's centre must move, in view space, to put the world's origin on a whole pixel. */
static s2d_wide_point snap(const s2d_camera *camera, const s2d_layout *layout, s2d_wide_affine view,
                           s2d_wide_point shaken_by) {
    const s2d_steadier *steadier = &camera->rig.steadier;
    const s2d_wide_affine *m = &layout->view_to_pixels;
    const s2d_wide_point middle = s2d_wide_apply(m, layout->home.x, layout->home.y);
    const s2d_wide_point shake = s2d_wide_apply_linear(m, shaken_by);
    const s2d_wide_point exact = s2d_wide_apply_linear(m, s2d_wide_apply_linear(&view, layout->aim));
    const bool steadied =
        steadier->started && fabs(exact.x - steadier->exact[0]) + fabs(exact.y - steadier->exact[1]) < 1e-4;
    const s2d_wide_point whole = {steadied ? steadier->snapped[0] : s2d_nearest_pixel(exact.x),
                                  steadied ? steadier->snapped[1] : s2d_nearest_pixel(exact.y)};
    const s2d_wide_point still = snap_inside(camera, layout, view, whole, exact);
    const s2d_wide_point shaken = {still.x + round(shake.x), still.y + round(shake.y)};
    const s2d_wide_point snapped =
        camera->rig.shake.within_limits ? snap_inside(camera, layout, view, shaken, exact) : shaken;
    return (s2d_wide_point){(snapped.x - exact.x + middle.x - s2d_nearest_pixel(middle.x)) / m->a,
                            (snapped.y - exact.y + middle.y - s2d_nearest_pixel(middle.y)) / m->d};
}

s2d_layout s2d_camera_layout(const s2d_camera *camera) {
    s2d_layout layout = fit(camera);
    const s2d_pose pose = drawn_pose(camera);
    const double turn = shake_turn(camera, &layout);
    const double degrees = pose.rotation.x + turn;
    s2d_wide_affine view = turn_and_zoom(degrees, pose.scale.x);
    layout.position = layout.aim = aim_of(camera, &layout, pose.position);

    const s2d_wide_point centre = s2d_wide_apply_linear(&view, layout.aim);
    s2d_wide_point moved = camera->rig.shake_offset;
    if (layout.pixel_art || moved.x != 0 || moved.y != 0 || turn != 0) {
        const s2d_wide_affine to_world = turn_and_zoom(-degrees, 1.0 / pose.scale.x);
        moved = shake_offset(camera, &layout, view, to_world, turn);
        moved = layout.pixel_art ? snap(camera, &layout, view, moved) : moved;
        const s2d_wide_point in_world = s2d_wide_apply_linear(&to_world, moved);
        layout.position = (s2d_wide_point){layout.aim.x + in_world.x, layout.aim.y + in_world.y};
    }
    view.tx = layout.home.x - (centre.x + moved.x);
    view.ty = layout.home.y - (centre.y + moved.y);
    layout.world_to_view = view;
    return layout;
}

/* The design size and position are left out: they show in the rest. */
bool s2d_layout_equal(const s2d_layout *a, const s2d_layout *b) {
    return s2d_wide_equal(&a->world_to_view, &b->world_to_view) &&
           s2d_wide_equal(&a->view_to_pixels, &b->view_to_pixels) && s2d_wide_box_equal(a->shown, b->shown) &&
           a->pixel_art == b->pixel_art;
}

s2d_sampling s2d_layout_sampling(const s2d_layout *layout) {
    if (!layout->pixel_art) {
        return S2D_SAMPLE_AS_SET;
    }
    const s2d_wide_affine m = s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view);
    const double unevenness =
        fabs(m.a - round(m.a)) + fabs(m.b - round(m.b)) + fabs(m.c - round(m.c)) + fabs(m.d - round(m.d));
    return unevenness < 1e-6 ? S2D_SAMPLE_NEAREST : S2D_SAMPLE_SHARP;
}
