/* Nodes in world space: transforms, points and bounds. */
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/interpolation.h"
#include "scene/outdated.h"
#include "scene/spaces.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"
#include "scene/world_watch.h"

#include <scene2d/transform.h>

s2d_affine s2d_node_get_world_transform(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_narrow(s2d_world_transform(node.scene, node.index)) : S2D_IDENTITY;
}

s2d_vec2 s2d_node_to_world(s2d_node node, float x, float y) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y)) {
        return (s2d_vec2){0, 0};
    }
    const s2d_wide_affine world = s2d_world_transform(node.scene, node.index);
    return s2d_narrow_point(s2d_wide_apply(&world, x, y));
}

s2d_affine s2d_node_get_drawn_transform(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_narrow(s2d_drawn_transform(node.scene, node.index)) : S2D_IDENTITY;
}

s2d_vec2 s2d_node_to_drawn_world(s2d_node node, float x, float y) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y)) {
        return (s2d_vec2){0, 0};
    }
    const s2d_wide_affine drawn = s2d_drawn_transform(node.scene, node.index);
    return s2d_narrow_point(s2d_wide_apply(&drawn, x, y));
}

bool s2d_node_from_world(s2d_node node, float x, float y, s2d_vec2 *local) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y) || !S2D_PRESENT(local, "result pointer")) {
        return false;
    }
    s2d_wide_affine inverse;
    if (!s2d_wide_invert(s2d_world_transform(node.scene, node.index), &inverse)) {
        s2d_fail(__func__, "the node's transform is singular: it or an ancestor has a scale of zero");
        return s2d_mark_miss();
    }
    *local = s2d_narrow_point(s2d_wide_apply(&inverse, x, y));
    return true;
}

static s2d_box bounds_of(s2d_scene *scene, uint32_t slot) {
    s2d_refresh_node(scene, slot);
    s2d_update_bounds(scene, slot);
    return s2d_local_bounds(scene, slot);
}

static s2d_box world_bounds_of(s2d_scene *scene, uint32_t slot) {
    const s2d_box picture = bounds_of(scene, slot);
    const s2d_affine world = s2d_narrow(s2d_world_transform(scene, slot));
    const s2d_corners corners = s2d_box_corners(&world, picture);
    return s2d_corners_box(&corners);
}

static s2d_box subtree_bounds_of(s2d_scene *scene, uint32_t top) {
    s2d_box all = S2D_EMPTY_BOX;
    for (uint32_t slot = top; slot;) {
        s2d_catch_up(scene, slot); /* a blink may have hidden it */
        const bool counts = slot == top || !s2d_has_flag(&scene->nodes, slot, S2D_HIDDEN);
        if (counts && S2D_IS(&scene->nodes, drawable, slot) &&
            !scene->kinds.items[scene->nodes.traits[slot].kind].has_no_picture) {
            all = s2d_box_union(all, world_bounds_of(scene, slot));
        }
        slot = s2d_walk(&scene->nodes, top, slot, counts);
    }
    return all;
}

static s2d_rect measure(s2d_node node, s2d_box (*box_of)(s2d_scene *scene, uint32_t slot)) {
    s2d_scene_enter(node.scene);
    if (S2D_IS(&node.scene->nodes, has_children, node.index) || s2d_kind_of(node.scene, node.index)->bounds) {
        s2d_check_world_watches(node.scene);
    }
    const s2d_box box = box_of(node.scene, node.index);
    s2d_scene_leave(node.scene);
    return s2d_rect_of_box(box);
}

s2d_rect s2d_node_get_local_bounds(s2d_node node) {
    return S2D_ALIVE(node) ? measure(node, bounds_of) : (s2d_rect){0, 0, 0, 0};
}

s2d_rect s2d_node_get_world_bounds(s2d_node node) {
    return S2D_ALIVE(node) ? measure(node, world_bounds_of) : (s2d_rect){0, 0, 0, 0};
}

s2d_rect s2d_node_get_subtree_bounds(s2d_node node) {
    return S2D_ALIVE(node) ? measure(node, subtree_bounds_of) : (s2d_rect){0, 0, 0, 0};
}

/* Splits Translate * Rotate * Scale. Two rotations can express any shear. The old scale's signs stay where they can. */
static s2d_pose split(s2d_wide_affine m, s2d_vec2 old_scale) {
    const double sign_y = old_scale.y < 0 ? -1 : 1;
    const double determinant = m.a * m.d - m.b * m.c;
    const double sign_x = determinant == 0 ? (old_scale.x < 0 ? -1 : 1) : (determinant < 0 ? -sign_y : sign_y);
    const double length_x = hypot(m.a, m.b);
    const double length_y = hypot(m.c, m.d);
    double rotation_y = atan2(-m.b * sign_x, m.a * sign_x) / S2D_RADIANS_PER_DEGREE;
    double rotation_x = atan2(m.c * sign_y, m.d * sign_y) / S2D_RADIANS_PER_DEGREE;
    if (length_y == 0 || fabs(remainder(rotation_x - rotation_y, 360)) < 1e-4) {
        rotation_x = rotation_y;
    } else if (length_x == 0) {
        rotation_y = rotation_x;
    }
    return (s2d_pose){{(float)m.tx, (float)m.ty},
                      {(float)rotation_x + 0, (float)rotation_y + 0},
                      {(float)(length_x * sign_x), (float)(length_y * sign_y)}};
}

/* The node's skew and additional transform stay, so the rest must make up for them. */
static bool place_under(s2d_node node, uint32_t parent, s2d_pose *result) {
    const s2d_vec2 skew = s2d_skew_tangents(node.scene, node.index);
    const s2d_wide_affine outer =
        s2d_wide_multiply(s2d_world_transform(node.scene, parent), s2d_widen(s2d_node_get_additional_transform(node)));
    s2d_wide_affine undo_outer;
    s2d_wide_affine undo_skew;
    if (!s2d_wide_invert(outer, &undo_outer) ||
        !s2d_wide_invert((s2d_wide_affine){1, skew.y, skew.x, 1, 0, 0}, &undo_skew)) {
        return false;
    }
    s2d_refresh_node(node.scene, node.index);
    const s2d_vec2 pivot = s2d_pivot_of(&node.scene->nodes, node.index);
    s2d_wide_affine m = s2d_wide_multiply(undo_outer, s2d_world_transform(node.scene, node.index));
    m = s2d_wide_multiply(s2d_wide_multiply(m, (s2d_wide_affine){1, 0, 0, 1, pivot.x, pivot.y}), undo_skew);
    if (s2d_node_get_ignore_anchor(node)) {
        m.tx -= pivot.x;
        m.ty -= pivot.y;
    }
    *result = split(m, s2d_node_get_scale(node));
    return s2d_finite2(result->position.x, result->position.y) && s2d_finite2(result->scale.x, result->scale.y);
}

bool s2d_node_set_parent_in_place(s2d_node node, s2d_node parent) {
    if (!S2D_ALIVE(node) || !S2D_ALIVE(parent) || !s2d_check_new_parent(node, parent, __func__)) {
        return false;
    }
    s2d_pose local;
    if (!place_under(node, parent.index, &local)) {
        return s2d_fail(__func__, "the parent's transform is singular, as with a scale of zero, or the node's skew or "
                                  "additional transform is");
    }
    s2d_reparent(node.scene, node.index, parent.index);
    s2d_node_set_position(node, local.position.x, local.position.y);
    s2d_node_set_rotation_xy(node, local.rotation.x, local.rotation.y);
    return s2d_node_set_scale(node, local.scale.x, local.scale.y);
}
