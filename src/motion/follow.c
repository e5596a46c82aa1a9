#include "motion/follow.h"

#include "camera/camera.h"
#include "scene/callbacks.h"
#include "scene/spaces.h"

static double on_axis(s2d_vec2 v, int axis) {
    return axis ? v.y : v.x;
}

static double within(double value, double centre, double reach) {
    return fmin(fmax(value, centre - reach), centre + reach);
}

/* Where its anchor is drawn, so that the camera and an interpolated node move as one. */
static bool find_anchor(s2d_node node, double at[2]) {
    if (!s2d_is_alive(node)) {
        return false;
    }
    const s2d_wide_affine world = s2d_drawn_transform(node.scene, node.index);
    const s2d_vec2 pivot = s2d_pivot_of(&node.scene->nodes, node.index);
    const s2d_wide_point anchor = s2d_wide_apply(&world, pivot.x, pivot.y);
    at[0] = anchor.x;
    at[1] = anchor.y;
    return s2d_finite2((float)anchor.x, (float)anchor.y);
}

/* Inside the limits, so that smoothing eases the camera up to them. */
static void find_goal(const s2d_camera *camera, double goal[2]) {
    const s2d_follower *f = &camera->rig.follower;
    const s2d_wide_point limited =
        s2d_camera_limit(camera, (s2d_wide_point){f->focus[0] + f->lead[0] + f->desc.offset.x,
                                                  f->focus[1] + f->lead[1] + f->desc.offset.y});
    goal[0] = limited.x;
    goal[1] = limited.y;
}

static void place(s2d_camera *camera) {
    const double *position = camera->rig.follower.position;
    if (s2d_finite2((float)position[0], (float)position[1])) {
        camera->position = (s2d_vec2){(float)position[0], (float)position[1]};
        camera->placed = true;
    }
}

/* Rounding the camera and the node to pixels each by itself would let their distance flicker by one. So a moving camera
 * is put a whole number of pixels from the node, and that number changes only when it must. */
static void steady(s2d_camera *camera, const double node[2]) {
    s2d_steadier *s = &camera->rig.steadier;
    const s2d_layout layout = s2d_camera_layout(camera);
    const s2d_wide_affine to_pixels = s2d_wide_multiply(layout.view_to_pixels, layout.world_to_view);
    const s2d_wide_point centre = s2d_wide_apply_linear(&to_pixels, layout.aim);
    const s2d_wide_point anchor = s2d_wide_apply_linear(&to_pixels, (s2d_wide_point){node[0], node[1]});
    for (int axis = 0; axis < 2; axis++) {
        const double exact = axis ? centre.y : centre.x;
        const double node_exact = axis ? anchor.y : anchor.x;
        if (!s->started || fabs(exact - node_exact - s->from_node[axis]) > 0.75) {
            s->from_node[axis] = s2d_nearest_pixel(exact - node_exact);
        }
        /* It never steps against the way that it is going. */
        const double snapped = s2d_nearest_pixel(node_exact) + s->from_node[axis];
        if (!s->started || (snapped - s->snapped[axis]) * (exact - s->exact[axis]) > 0) {
            s->snapped[axis] = snapped;
        }
        s->exact[axis] = exact;
    }
    s->started = true;
}

/* Writes how far `at` is from a node's anchor, and returns whether that is what was there. */
static bool keeps_distance(s2d_node from, const double at[2], double distance[2]) {
    double anchor[2] = {0, 0};
    const bool found = find_anchor(from, anchor);
    const double change = fabs(at[0] - anchor[0] - distance[0]) + fabs(at[1] - anchor[1] - distance[1]);
    distance[0] = at[0] - anchor[0];
    distance[1] = at[1] - anchor[1];
    return found && change < 1e-4 + 3e-7 * (fabs(at[0]) + fabs(at[1])); /* what floats lose */
}

static s2d_node parent_of(s2d_node node) {
    return s2d_is_alive(node) ? s2d_handle(node.scene, node.scene->nodes.parents[node.index]) : (s2d_node){0};
}

/* A node that only rides on its parent, as a camera's target does on a hero, must be snapped with that parent, or the
 * parent would jitter. This climbs one level in each update. Without the memory for it, nothing changes. */
static void snap_carrier(s2d_camera *camera, const double at[2]) {
    s2d_follower *f = &camera->rig.follower;
    const s2d_node above = parent_of(f->snapped);
    const bool moved = fabs(at[0] - f->at[0]) + fabs(at[1] - f->at[1]) > 1e-3 + 1e-6 * (fabs(at[0]) + fabs(at[1]));
    const bool rides = keeps_distance(f->snapped, at, f->from_snapped);
    const bool rides_above = keeps_distance(above, at, f->from_above) && moved;
    const s2d_node carrier = !rides ? f->node : rides_above ? above : f->snapped;
    f->at[0] = at[0];
    f->at[1] = at[1];
    if (!s2d_node_equal(carrier, f->snapped)) {
        const s2d_error earlier = s2d_error_save();
        s2d_camera_rig_snap(camera, carrier, __func__);
        s2d_error_restore(&earlier);
        keeps_distance(f->snapped, at, f->from_snapped);
        keeps_distance(parent_of(f->snapped), at, f->from_above);
    }
}

static void restart(s2d_camera *camera, const double node[2]) {
    s2d_follower *f = &camera->rig.follower;
    for (int axis = 0; axis < 2; axis++) {
        f->focus[axis] = node[axis];
        f->lead[axis] = f->velocity[axis] = 0;
    }
    find_goal(camera, f->goal);
    f->jumped = false;
}

void s2d_jump_to_followed(s2d_camera *camera) {
    s2d_follower *f = &camera->rig.follower;
    double node[2];
    if (find_anchor(f->node, node)) {
        camera->rig.lag = (s2d_lag){0};
        camera->rig.glide_left = 0;
        camera->rig.steadier.started = false;
        restart(camera, node);
        f->position[0] = f->goal[0];
        f->position[1] = f->goal[1];
        f->jumped = true;
        place(camera);
    }
}

/* The exact answer for a goal that moves evenly, which makes the lag the same at any frame rate. What the goal moved
 * beyond its last frame's pace counts as a jump at the start of this one. */
static void ease(s2d_follower *f, int axis, double goal, double seconds) {
    const double half_life = on_axis(f->desc.half_life, axis);
    const double velocity = seconds > 0 ? (goal - f->goal[axis]) / seconds : f->velocity[axis];
    const double even =
        velocity * f->velocity[axis] > 0 ? copysign(fmin(fabs(velocity), fabs(f->velocity[axis])), velocity) : 0;
    const double trail = even * half_life / log(2);
    const double away = f->position[axis] - (goal - even * seconds - trail);
    const double eased = half_life > 0 ? goal - trail + away * exp2(-seconds / half_life) : goal;
    /* It arrives, so that a scene at rest is seen to be. */
    f->position[axis] = fabs(eased - goal) < 1e-4 ? goal : eased;
    f->goal[axis] = goal;
    f->velocity[axis] = velocity;
}

static bool is_shut_out(const s2d_camera_rig *rig, const double node[2]) {
    const s2d_box room = s2d_box_of_rect(rig->limits);
    return rig->limited && (node[0] < room.x0 || node[0] > room.x1 || node[1] < room.y0 || node[1] > room.y1);
}

static void advance(s2d_camera *camera, double seconds) {
    s2d_follower *f = &camera->rig.follower;
    camera->rig.glide_left = fmax(camera->rig.glide_left - seconds, 0);
    double node[2];
    if (!find_anchor(f->node, node)) {
        if (!s2d_is_alive(f->node)) {
            s2d_camera_rig_snap(camera, (s2d_node){0}, __func__);
        }
        return;
    }
    f->jumped = f->jumped && is_shut_out(&camera->rig, node);
    for (int axis = 0; axis < 2; axis++) {
        const double focus = within(f->focus[axis], node[axis], on_axis(f->desc.dead_zone, axis) / 2);
        f->lead[axis] = within(f->lead[axis] + (focus - f->focus[axis]) / 2, 0, on_axis(f->desc.look_ahead, axis));
        f->focus[axis] = focus;
    }
    double goal[2];
    find_goal(camera, goal);
    for (int axis = 0; axis < 2; axis++) {
        /* The game may have moved the camera meanwhile. */
        if ((float)f->position[axis] != on_axis(camera->position, axis)) {
            f->position[axis] = on_axis(camera->position, axis);
        }
        ease(f, axis, goal[axis], seconds);
    }
    place(camera);
    if (camera->rig.pixel_art) {
        snap_carrier(camera, node);
        find_anchor(f->snapped, node);
        steady(camera, node);
    }
}

static bool check_desc(const s2d_follow_desc *desc, const char *call) {
    const s2d_vec2 sizes[] = {desc->dead_zone, desc->look_ahead, desc->half_life};
    static const char *const names[] = {"dead zone", "look-ahead", "half-life"};
    for (size_t i = 0; i < S2D_COUNT_OF(sizes); i++) {
        if (!s2d_finite2(sizes[i].x, sizes[i].y) || !s2d_finite2(desc->offset.x, desc->offset.y)) {
            return s2d_fail_not_finite(call);
        }
        if (sizes[i].x < 0 || sizes[i].y < 0) {
            return s2d_fail(call, "a %s of (%g, %g) is negative", names[i], sizes[i].x, sizes[i].y);
        }
    }
    return true;
}

bool s2d_camera_follow(s2d_camera *camera, s2d_node node, const s2d_follow_desc *desc) {
    const s2d_follow_desc given = desc ? *desc : (s2d_follow_desc){0};
    if (!S2D_PRESENT(camera, "camera") || (node.scene && !S2D_ALIVE(node)) || !check_desc(&given, __func__) ||
        !s2d_check_unlocked(camera->scene, __func__)) {
        return false;
    }
    if (node.scene && node.scene != camera->scene) {
        return s2d_fail(__func__, "the node is in another scene than the camera");
    }
    const bool same = s2d_node_equal(node, camera->rig.follower.node);
    if (!same && !s2d_camera_rig_snap_followed(camera, node, camera->rig.pixel_art, __func__)) {
        return false;
    }
    camera->rig.follower.desc = given;
    camera->rig.advance_follow = advance;
    double at[2];
    if (!camera->placed) {
        s2d_jump_to_followed(camera);
    } else if (!same && find_anchor(node, at)) {
        restart(camera, at);
    }
    return true;
}

s2d_node s2d_camera_get_followed(s2d_camera *camera) {
    const bool following = S2D_PRESENT(camera, "camera") && s2d_is_alive(camera->rig.follower.node);
    return following ? camera->rig.follower.node : (s2d_node){0};
}

s2d_follow_desc s2d_camera_get_follow_desc(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") ? camera->rig.follower.desc : (s2d_follow_desc){0};
}

/* A glide covers just what the goal moved. The camera keeps its distance behind that, and so its pace. */
static void carry_into_limits(s2d_camera *camera, const double old_goal[2], bool glides) {
    s2d_follower *f = &camera->rig.follower;
    find_goal(camera, f->goal);
    const s2d_wide_point inside =
        s2d_camera_limit(camera, (s2d_wide_point){camera->position.x + (glides ? f->goal[0] - old_goal[0] : 0),
                                                  camera->position.y + (glides ? f->goal[1] - old_goal[1] : 0)});
    f->position[0] = inside.x;
    f->position[1] = inside.y;
    place(camera);
}

bool s2d_camera_set_limits(s2d_camera *camera, const s2d_rect *limits, float seconds) {
    const s2d_rect given = limits ? *limits : (s2d_rect){0, 0, 0, 0};
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    if (!s2d_finite_rect(given) || !isfinite(seconds)) {
        return s2d_fail_not_finite(__func__);
    }
    if (given.w < 0 || given.h < 0 || seconds < 0) {
        return s2d_fail(__func__, "limits of %g x %g, or %g seconds, are negative", given.w, given.h, seconds);
    }
    s2d_camera_rig *rig = &camera->rig;
    /* A game may well name the hero's room in every frame. */
    if (rig->limited == (limits != NULL) && s2d_box_equal(s2d_box_of_rect(given), s2d_box_of_rect(rig->limits))) {
        return true;
    }
    const s2d_wide_point before = s2d_camera_layout(camera).aim;
    double old_goal[2];
    find_goal(camera, old_goal);
    rig->limited = limits != NULL;
    rig->limits = given;
    rig->glide_left = 0;
    rig->advance_follow = advance;
    /* The node went through a door, and this is the room behind it. */
    if (rig->follower.jumped && s2d_is_alive(rig->follower.node)) {
        s2d_jump_to_followed(camera);
        rig->follower.jumped = false;
        return true;
    }
    if (s2d_is_alive(rig->follower.node)) {
        carry_into_limits(camera, old_goal, seconds > 0);
    }
    const s2d_wide_point after = s2d_camera_layout(camera).aim;
    rig->glide = (s2d_wide_point){before.x - after.x, before.y - after.y};
    rig->glide_left = rig->glide_seconds = seconds;
    return true;
}

bool s2d_camera_get_limits(s2d_camera *camera, s2d_rect *limits) {
    if (!S2D_PRESENT(camera, "camera") || !S2D_PRESENT(limits, "result pointer") || !camera->rig.limited) {
        return false;
    }
    *limits = camera->rig.limits;
    return true;
}
