#include "motion/swept_bounds.h"

#include "assets/material.h"
#include "base/wide_affine.h"
#include "motion/claims.h"
#include "scene/effects.h"
#include "scene/filters.h"
#include "scene/kinds.h"
#include "scene/outdated.h"
#include "scene/sleep.h"
#include "scene/sprite_effects.h"
#include "scene/transform_pass.h"

/* Of all the node's sleeping runs together, and of its claim. False if none changes its transform. */
static bool measure_node(const s2d_scene *scene, uint32_t slot, const s2d_claim *claim, s2d_reach *all) {
    *all = claim->reach;
    for (s2d_timer *timer = s2d_first_timer(scene, slot); timer; timer = s2d_next_timer(scene, timer)) {
        s2d_reach reach;
        if (timer->asleep && (timer->properties & S2D_TRANSFORM_PROPERTIES) &&
            s2d_measure_run(scene, (s2d_run *)timer, &reach)) {
            s2d_add_reach(all, &reach);
        }
    }
    if (all->slope > 0) {
        all->scale.x = all->scale.y = s2d_max(all->scale.x, all->scale.y) * (1 + all->slope);
    }
    return all->scale.x > 0;
}

static float farthest_product(float from, float least, float most, float least_factor, float most_factor) {
    return s2d_max(s2d_max(fabsf(least * least_factor - from), fabsf(least * most_factor - from)),
                   s2d_max(fabsf(most * least_factor - from), fabsf(most * most_factor - from)));
}

/* How far the frames of its animation may take its anchor point, in its own coordinates. */
static float measure_reshaping(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    if (!s2d_may_reshape(scene, slot)) {
        return 0;
    }
    const s2d_animation_extent *extent = s2d_measure_animation(s2d_playback_of(scene, slot)->animation);
    const s2d_shape own = nodes->shapes[slot];
    const s2d_box sizes =
        s2d_has_flag(nodes, slot, S2D_SIZE_SET) ? s2d_box_with_point(S2D_EMPTY_BOX, own.size) : extent->sizes;
    const s2d_box anchors =
        s2d_has_flag(nodes, slot, S2D_ANCHOR_SET) ? s2d_box_with_point(S2D_EMPTY_BOX, own.anchor) : extent->pivots;
    const s2d_vec2 pivot = s2d_pivot_of(nodes, slot);
    return s2d_max(farthest_product(pivot.x, sizes.x0, sizes.x1, anchors.x0, anchors.x1),
                   farthest_product(pivot.y, sizes.y0, sizes.y1, anchors.y0, anchors.y1));
}

/* How far what it draws may reach from its anchor point, for each unit of its size. A frame has at least one texel. */
static float measure_overhang(const s2d_scene *scene, uint32_t slot) {
    const s2d_box pivots = s2d_may_reshape(scene, slot)
                               ? s2d_measure_animation(s2d_playback_of(scene, slot)->animation)->pivots
                               : S2D_EMPTY_BOX;
    const s2d_box anchors = s2d_box_with_point(pivots, scene->nodes.shapes[slot].anchor);
    const s2d_material *material = s2d_material_of(scene, slot);
    return 1 + S2D_SOFT_EDGE + s2d_max(s2d_max(-anchors.x0, anchors.x1), s2d_max(-anchors.y0, anchors.y1)) +
           s2d_outline_width_of(scene, slot) + (material ? material->padding : 0);
}

/* How far a change of its size or anchor may take what it draws, or its children, in its own coordinates. */
static float measure_slack(const s2d_scene *scene, uint32_t slot, float resizing, float anchoring) {
    const s2d_vec2 size = scene->nodes.shapes[slot].size;
    return measure_reshaping(scene, slot) + anchoring * (s2d_max(size.x, size.y) + resizing) +
           (resizing > 0 ? resizing * measure_overhang(scene, slot) : 0);
}

static const s2d_claim *claim_or_none(const s2d_scene *scene, uint32_t slot) {
    static const s2d_claim none;
    const s2d_claim *claim = s2d_claim_on(scene, slot);
    return claim ? claim : &none;
}

/* A box with a round margin. A box alone would grow by a factor at each joint. */
typedef struct region {
    s2d_wide_box box;
    double margin;
} region;

static region mapped(region r, s2d_wide_affine map) {
    return (region){s2d_wide_apply_box(&map, r.box), r.margin * s2d_wide_norm(map)};
}

/* Into the parent's coordinates, but for the additional transform. */
static region moved_by_runs(const s2d_nodes *nodes, uint32_t slot, const s2d_reach *reach, region r) {
    const s2d_vec2 pivot = s2d_pivot_of(nodes, slot), scale = reach->scale;
    const s2d_vec2 shift = s2d_has_flag(nodes, slot, S2D_IGNORES_ANCHOR) ? pivot : (s2d_vec2){0, 0};
    const s2d_box at = reach->positions;
    const bool shears = reach->shears || nodes->rotations_x[slot] != nodes->rotations_y[slot];
    const double rounding = 1e-6 * s2d_max(s2d_max(-at.x0, at.x1), s2d_max(-at.y0, at.y1));
    const double across = fmax(pivot.x - r.box.x0, r.box.x1 - pivot.x) * scale.x;
    const double up = fmax(pivot.y - r.box.y0, r.box.y1 - pivot.y) * scale.y;
    return (region){s2d_wide_box_moved(s2d_widen_box(at), shift.x, shift.y),
                    rounding + (shears ? r.margin * hypotf(scale.x, scale.y) + across + up
                                       : r.margin * s2d_max(scale.x, scale.y) + sqrt(across * across + up * up))};
}

s2d_box s2d_sweep_bounds(const s2d_scene *scene, uint32_t slot, s2d_box bounds) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_wide_affine to_above = S2D_WIDE_IDENTITY, from_above;
    const float margin = claim_or_none(scene, slot)->margin;
    region r = {s2d_wide_box_grown(s2d_widen_box(bounds), margin, margin), 0};
    bool moves = margin > 0;
    for (; S2D_IS(nodes, outdated, slot); slot = nodes->parents[slot]) {
        const s2d_wide_affine local = s2d_widen(s2d_local_transform(scene, slot));
        const bool is_plain = !S2D_IS(nodes, scalar_transform, slot);
        const s2d_wide_affine additional =
            is_plain ? S2D_WIDE_IDENTITY : s2d_widen(s2d_get_property(scene, slot, S2D_PROP_ADDITIONAL).affine);
        const s2d_claim *claim = claim_or_none(scene, slot);
        s2d_reach reach;
        const bool has_runs = measure_node(scene, slot, claim, &reach);
        const double slack = measure_slack(scene, slot, reach.resizing, claim->anchoring);
        r.box = s2d_wide_box_grown(r.box, slack, slack);
        r = has_runs ? mapped(moved_by_runs(nodes, slot, &reach, r), additional) : mapped(r, local);
        r.margin += s2d_has_flag(nodes, slot, S2D_IGNORES_ANCHOR) ? 2 * slack * s2d_wide_norm(additional) : 0;
        /* A camera allows for a filter as it is scaled now. */
        if (!is_plain && S2D_IS(nodes, outdated, nodes->parents[slot])) {
            r.margin += s2d_reach_of_filters(s2d_filters_of(scene, slot));
        }
        r.margin += claim->filter_margin;
        to_above = s2d_wide_multiply(local, to_above);
        moves |= has_runs || slack > 0 || claim->filter_margin > 0;
    }
    /* With no inverse it has no area, wherever it is. */
    return moves && s2d_wide_invert(to_above, &from_above)
               ? s2d_box_around(s2d_wide_apply_box(&from_above, s2d_wide_box_grown(r.box, r.margin, r.margin)))
               : bounds;
}

static unsigned properties_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_properties_of_node(scene, slot) | claim_or_none(scene, slot)->properties;
}

/* A change of its shape counts as a move. */
static unsigned changes_to(const s2d_scene *scene, uint32_t slot) {
    return properties_of(scene, slot) | (s2d_may_reshape(scene, slot) ? 1U << S2D_ACTION_MOVE : 0);
}

/* Repeats move as their node does, unless it turns or scales. Parallax takes a share off each move above it, so it
 * stays within that move if the share is from 0 to 1, and is taken along the same axes. */
static bool space_can_be_swept(const s2d_scene *scene, uint32_t top, uint32_t slot) {
    const s2d_parallax *parallax = &scene->spaces.items[scene->nodes.spaces[slot]].parallax;
    const s2d_vec2 ratio = parallax->ratio;
    const bool repeats = parallax->period.x != 0 || parallax->period.y != 0, shifts = ratio.x != 1 || ratio.y != 1;
    bool stays_within = s2d_min(ratio.x, ratio.y) >= 0 && s2d_max(ratio.x, ratio.y) <= 1;
    if (repeats && (changes_to(scene, slot) & S2D_AXES_PROPERTIES)) {
        return false;
    }
    while (slot != top && (repeats || shifts)) {
        slot = scene->nodes.parents[slot];
        const s2d_affine local = s2d_local_transform(scene, slot);
        const unsigned changes = changes_to(scene, slot) & S2D_TRANSFORM_PROPERTIES;
        stays_within &= ratio.x == ratio.y || (local.b == 0 && local.c == 0);
        if ((changes & S2D_AXES_PROPERTIES) || (changes && !stays_within)) {
            return false;
        }
    }
    return true;
}

/* Not if a layout, a game's bounds function or the frame's own size comes into it. */
static bool can_be_resized(const s2d_scene *scene, uint32_t slot) {
    const s2d_kind *kind = s2d_kind_of(scene, slot);
    const bool has_own_size =
        s2d_has_flag(&scene->nodes, slot, S2D_SIZE_SET) && !S2D_IS(&scene->nodes, size_borrowed, slot);
    return (!kind->bounds || kind->built_in) && (has_own_size || !s2d_may_reshape(scene, slot)) &&
           !s2d_side_get(scene, S2D_SIDE_LAYOUT, slot);
}

bool s2d_can_be_swept(const s2d_scene *scene, uint32_t top, uint32_t slot) {
    const s2d_pin_links *pins = s2d_side_get(scene, S2D_SIDE_PIN, slot);
    const unsigned properties = properties_of(scene, slot);
    return !(pins && pins->own && (slot != top || (properties & 1U << S2D_ACTION_MOVE))) &&
           (!(properties & 1U << S2D_ACTION_RESIZE) || can_be_resized(scene, slot)) &&
           (!S2D_IS(&scene->nodes, starts_space, slot) || space_can_be_swept(scene, top, slot));
}
