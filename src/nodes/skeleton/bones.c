/* From the bones' values to their transforms in the node's space: inheritance and IK. */
#include "nodes/skeleton/rig.h"

static inline s2d_affine local_of(const s2d_rig *rig, uint32_t bone) {
    const s2d_local_axes *axes = &rig->locals[bone / S2D_LANES];
    const uint32_t lane = bone % S2D_LANES;
    return (s2d_affine){axes->a[lane],
                        axes->b[lane],
                        axes->c[lane],
                        axes->d[lane],
                        rig->values[s2d_bone_value(rig, bone, S2D_BONE_X)],
                        rig->values[s2d_bone_value(rig, bone, S2D_BONE_Y)]};
}

static inline s2d_affine compose(const s2d_affine *m, s2d_affine own) {
    const s2d_axes axes = s2d_compose_axes(m, (s2d_axes){own.a, own.b, own.c, own.d});
    const s2d_vec2 at = s2d_transform_point(m, own.tx, own.ty);
    return (s2d_affine){axes.a, axes.b, axes.c, axes.d, at.x, at.y};
}

/* A turn is the unit vector that it takes the x axis to. */
static s2d_vec2 turn_towards(float x, float y) {
    const float length = sqrtf(x * x + y * y);
    return length > 1e-12F ? (s2d_vec2){x / length, y / length} : (s2d_vec2){1, 0};
}

static s2d_vec2 turned(s2d_vec2 turn, float x, float y) {
    return (s2d_vec2){turn.x * x - turn.y * y, turn.y * x + turn.x * y};
}

/* About its own origin. */
static void turn_axes(s2d_affine *m, s2d_vec2 turn) {
    const s2d_vec2 x = turned(turn, m->a, m->b), y = turned(turn, m->c, m->d);
    *m = (s2d_affine){x.x, x.y, y.x, y.y, m->tx, m->ty};
}

static bool is_mirrored(const s2d_affine *m) {
    return m->a * m->d < m->b * m->c;
}

static s2d_affine inherit_some(const s2d_rig *rig, uint32_t index, const s2d_affine *bones) {
    const s2d_rig_bone *bone = &rig->bones[index];
    s2d_affine own = local_of(rig, index);
    if (bone->parent == S2D_NONE) {
        return own;
    }
    const s2d_affine *parent = &bones[bone->parent];
    const s2d_vec2 at =
        bone->ignores_position ? (s2d_vec2){own.tx, own.ty} : s2d_transform_point(parent, own.tx, own.ty);
    const s2d_vec2 heading = turn_towards(parent->a, parent->b);
    if (!bone->ignores_scale) {
        const float back = rig->values[s2d_bone_value(rig, bone->parent, S2D_BONE_SCALE_X)] < 0 ? -1 : 1;
        turn_axes(&own, bone->ignores_rotation ? (s2d_vec2){heading.x * back, -heading.y * back} : (s2d_vec2){1, 0});
        own = compose(parent, own);
    } else if (!bone->ignores_rotation) {
        const float y = bone->ignores_reflection ? -1 : 1;
        own = is_mirrored(parent) ? (s2d_affine){own.a, -own.b, own.c * y, -own.d * y, 0, 0} : own;
        turn_axes(&own, heading);
    }
    own.tx = at.x;
    own.ty = at.y;
    return own;
}

/* A share of the turn from one direction to another, by the shorter way. */
static s2d_vec2 turn_between(s2d_vec2 from, s2d_vec2 to, float share) {
    const s2d_vec2 whole = turn_towards(from.x * to.x + from.y * to.y, from.x * to.y - from.y * to.x);
    const float angle = share == 1 ? 0 : atan2f(whole.y, whole.x) * share;
    return share == 1 ? whole : (s2d_vec2){cosf(angle), sinf(angle)};
}

/* Where the joint between two bones must lie from the first. `side` is 1 for the left of the way to the target. */
static s2d_vec2 find_joint(float upper, float lower, s2d_vec2 target, float side) {
    const float squared = target.x * target.x + target.y * target.y, distance = sqrtf(squared);
    if (upper + lower <= distance || distance + lower <= upper) {
        return target;
    }
    if (distance + upper <= lower) {
        return (s2d_vec2){-target.x, -target.y};
    }
    const float along = (upper * upper - lower * lower + squared) / (2 * distance);
    return turned(target, along, side * sqrtf(s2d_max(upper * upper - along * along, 0)));
}

static void solve(const s2d_rig *rig, uint32_t index, s2d_affine *bones) {
    const s2d_rig_ik *ik = &rig->ik[index];
    const float weight = s2d_clamp(rig->values[s2d_ik_value(rig, index, S2D_IK_WEIGHT)], 0, 1);
    s2d_affine *root = &bones[ik->root];
    const s2d_vec2 target = {bones[ik->target].tx - root->tx, bones[ik->target].ty - root->ty};
    if (ik->tip == S2D_NONE) {
        turn_axes(root, turn_between((s2d_vec2){root->a, root->b}, target, weight));
        return;
    }
    s2d_affine *tip = &bones[ik->tip];
    *tip = inherit_some(rig, ik->tip, bones);
    const uint32_t above = rig->bones[ik->root].parent;
    const bool mirrored = above != S2D_NONE && is_mirrored(&bones[above]);
    const bool clockwise = rig->values[s2d_ik_value(rig, index, S2D_IK_BEND)] >= 0;
    const s2d_vec2 upper = {tip->tx - root->tx, tip->ty - root->ty}, lower = {tip->a, tip->b};
    const s2d_vec2 wanted = find_joint(sqrtf(upper.x * upper.x + upper.y * upper.y),
                                       sqrtf(lower.x * lower.x + lower.y * lower.y) * fabsf(rig->bones[ik->tip].length),
                                       target, clockwise != mirrored ? 1 : -1);
    const s2d_vec2 turn = turn_between(upper, wanted, weight), joint = turned(turn, upper.x, upper.y);
    turn_axes(root, turn);
    turn_axes(tip, turn);
    /* The lower bone's share is measured as if the upper one had gone all the way, as DragonBones does. */
    turn_axes(tip, turn_between(turned(turn_between(upper, wanted, 1), lower.x, lower.y),
                                (s2d_vec2){target.x - joint.x, target.y - joint.y}, weight));
    tip->tx = root->tx + joint.x;
    tip->ty = root->ty + joint.y;
}

static void place_other(const s2d_rig *rig, uint32_t index, s2d_affine *bones) {
    if (!rig->bones[index].follows_ik) {
        bones[index] = inherit_some(rig, index, bones);
    }
    for (uint32_t ik = rig->bones[index].first_ik; ik != S2D_NONE; ik = rig->ik[ik].next) {
        solve(rig, ik, bones);
    }
}

void s2d_place_bones(const s2d_rig *rig, const s2d_kernels *kernels, s2d_affine *bones) {
    for (uint32_t first = 0; first < rig->bone_count; first += S2D_LANES) {
        const float *values = rig->values + first;
        const uint32_t left = rig->bone_count - first;
        const s2d_turn_input input = {
            values + s2d_bone_value(rig, 0, S2D_BONE_ROTATION_X), values + s2d_bone_value(rig, 0, S2D_BONE_ROTATION_Y),
            values + s2d_bone_value(rig, 0, S2D_BONE_SCALE_X), values + s2d_bone_value(rig, 0, S2D_BONE_SCALE_Y)};
        kernels->turn(&input, s2d_lane_range(0, left < S2D_LANES ? left : S2D_LANES), &rig->locals[first / S2D_LANES]);
    }
    for (uint32_t i = 0; i < rig->bone_count; i++) {
        const uint32_t index = rig->bone_order[i];
        const s2d_rig_bone *bone = &rig->bones[index];
        if (S2D_LIKELY(bone->is_plain)) {
            bones[index] =
                bone->parent == S2D_NONE ? local_of(rig, index) : compose(&bones[bone->parent], local_of(rig, index));
        } else {
            place_other(rig, index, bones);
        }
    }
    for (uint32_t i = 0; rig->nests && i < rig->bone_count; i++) {
        const uint32_t index = rig->bone_order[i], holder = rig->bones[index].holder;
        bones[index] = holder == S2D_NONE ? bones[index] : compose(&bones[holder], bones[index]);
    }
}

void s2d_picture_influences(const s2d_rig *rig, const s2d_rig_attachment *picture, s2d_box part,
                            s2d_influence corners[4]) {
    const s2d_vec2 size = s2d_frame_world_size(picture->frame);
    const s2d_vec2 pivot = picture->has_pivot ? picture->pivot : picture->frame->desc.pivot;
    const s2d_corners placed =
        s2d_box_corners(&picture->transform, (s2d_box){(part.x0 - pivot.x) * size.x, (part.y0 - pivot.y) * size.y,
                                                       (part.x1 - pivot.x) * size.x, (part.y1 - pivot.y) * size.y});
    for (int i = 0; i < 4; i++) {
        corners[i] = (s2d_influence){placed.at[i], 1, rig->slots[picture->slot].bone};
    }
}
