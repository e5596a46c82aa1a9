/* The public calls for a skeleton's bones, constraints and slots. */
#include "nodes/skeleton/skeleton.h"
#include "scene/spaces.h"

/* A skeleton, and one thing in it. */
typedef struct part {
    s2d_skeleton *skeleton; /* NULL if either was not found */
    uint32_t index;
    const char *call;
} part;

static part find(s2d_node node, s2d_armature_list list, const char *name, const char *call) {
    s2d_skeleton *skeleton = s2d_skeleton_of(node, call);
    const uint32_t index = skeleton ? s2d_rig_find(skeleton->rig, list, name, call) : S2D_NONE;
    return (part){index != S2D_NONE ? skeleton : NULL, index, call};
}

static bool hold(part held, s2d_override override) {
    s2d_skeleton *skeleton = held.skeleton;
    if (!skeleton) {
        return false;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(override.values); i++) {
        if (!(fabsf(override.values[i]) <= S2D_LARGEST_RIG_NUMBER)) {
            return s2d_fail(held.call, "%g is NaN, or beyond %.0f", override.values[i], S2D_LARGEST_RIG_NUMBER);
        }
    }
    override.target = held.index;
    s2d_override *old = skeleton->overrides.items;
    size_t place = 0;
    while (place < skeleton->overrides.count && (old[place].type != override.type || old[place].target != held.index)) {
        place++;
    }
    if (place == skeleton->overrides.count) {
        return S2D_PUSH(skeleton->allocator, &skeleton->overrides, override) ? s2d_skeleton_changed(skeleton)
                                                                             : s2d_fail_within(held.call);
    }
    bool same = true;
    for (size_t i = 0; i < S2D_COUNT_OF(override.values); i++) {
        same &= old[place].values[i] == override.values[i];
    }
    old[place] = override;
    if (!same && override.type == S2D_TIMELINE_ROTATION) { /* which its reach does not depend on */
        s2d_skeleton_moved(skeleton);
        return true;
    }
    return same || s2d_skeleton_changed(skeleton);
}

static bool let_go(part held, s2d_timeline_type first, s2d_timeline_type last) {
    s2d_skeleton *skeleton = held.skeleton;
    if (!skeleton) {
        return false;
    }
    const size_t count = skeleton->overrides.count;
    for (size_t i = count; i-- > 0;) {
        s2d_override *override = &skeleton->overrides.items[i];
        if (override->target == held.index && override->type >= first && override->type <= last) {
            *override = skeleton->overrides.items[--skeleton->overrides.count];
        }
    }
    return count == skeleton->overrides.count || s2d_skeleton_changed(skeleton);
}

bool s2d_skeleton_set_bone_position(s2d_node skeleton, const char *bone, float x, float y) {
    return hold(find(skeleton, S2D_ARMATURE_BONES, bone, __func__),
                (s2d_override){S2D_TIMELINE_POSITION, .values = {x, y}});
}

bool s2d_skeleton_set_bone_world_position(s2d_node skeleton, const char *bone, float x, float y) {
    const part found = find(skeleton, S2D_ARMATURE_BONES, bone, __func__);
    if (!found.skeleton) {
        return false;
    }
    const s2d_rig_bone *moved = &found.skeleton->rig->bones[found.index];
    s2d_wide_affine to_world = s2d_world_transform(skeleton.scene, skeleton.index), from_world;
    const uint32_t placer = s2d_inherited_from(moved, moved->ignores_position);
    if (placer != S2D_NONE) {
        s2d_pose_skeleton(found.skeleton);
        to_world = s2d_wide_multiply(to_world, s2d_widen(found.skeleton->pose.bones[placer]));
    }
    if (!s2d_wide_invert(to_world, &from_world)) {
        return s2d_fail(__func__, "the bone's parent or the node has a scale of zero");
    }
    const s2d_vec2 at = s2d_narrow_point(s2d_wide_apply(&from_world, x, y));
    return hold(found, (s2d_override){S2D_TIMELINE_POSITION, .values = {at.x, at.y}});
}

bool s2d_skeleton_set_bone_rotation(s2d_node skeleton, const char *bone, float degrees) {
    return hold(find(skeleton, S2D_ARMATURE_BONES, bone, __func__),
                (s2d_override){S2D_TIMELINE_ROTATION, .values = {degrees, degrees}});
}

bool s2d_skeleton_set_bone_scale(s2d_node skeleton, const char *bone, float x, float y) {
    return hold(find(skeleton, S2D_ARMATURE_BONES, bone, __func__),
                (s2d_override){S2D_TIMELINE_SCALE, .values = {x, y}});
}

bool s2d_skeleton_reset_bone(s2d_node skeleton, const char *bone) {
    return let_go(find(skeleton, S2D_ARMATURE_BONES, bone, __func__), S2D_TIMELINE_ROTATION, S2D_TIMELINE_SCALE);
}

s2d_bone_pose s2d_skeleton_get_bone_pose(s2d_node skeleton, const char *bone) {
    const part found = find(skeleton, S2D_ARMATURE_BONES, bone, __func__);
    if (!found.skeleton) {
        return (s2d_bone_pose){0};
    }
    const s2d_rig *rig = found.skeleton->rig;
    float own[S2D_BONE_CHANNELS];
    s2d_mix_values(found.skeleton);
    for (s2d_bone_channel channel = 0; channel < S2D_BONE_CHANNELS; channel++) {
        own[channel] = rig->values[s2d_bone_value(rig, found.index, channel)];
    }
    return (s2d_bone_pose){own[S2D_BONE_X],          own[S2D_BONE_Y],
                           own[S2D_BONE_ROTATION_Y], own[S2D_BONE_ROTATION_X] - own[S2D_BONE_ROTATION_Y],
                           own[S2D_BONE_SCALE_X],    own[S2D_BONE_SCALE_Y]};
}

static part find_posed(s2d_node node, s2d_armature_list list, const char *name, const char *call) {
    const part found = find(node, list, name, call);
    if (found.skeleton) {
        s2d_pose_skeleton(found.skeleton);
    }
    return found;
}

s2d_affine s2d_skeleton_get_bone_transform(s2d_node skeleton, const char *bone) {
    const part found = find_posed(skeleton, S2D_ARMATURE_BONES, bone, __func__);
    return found.skeleton ? found.skeleton->pose.bones[found.index] : S2D_IDENTITY;
}

bool s2d_skeleton_set_ik_weight(s2d_node skeleton, const char *constraint, float weight) {
    const part found = find(skeleton, S2D_ARMATURE_IK, constraint, __func__);
    if (found.skeleton && weight > 1) {
        return s2d_fail(__func__, "the weight is %g, which is above 1", weight);
    }
    return weight < 0 ? let_go(found, S2D_TIMELINE_IK_WEIGHT, S2D_TIMELINE_IK_WEIGHT)
                      : hold(found, (s2d_override){S2D_TIMELINE_IK_WEIGHT, .values = {weight}});
}

bool s2d_skeleton_set_skin(s2d_node skeleton, const char *skin) {
    const part found = find(skeleton, S2D_ARMATURE_SKINS, skin, __func__);
    if (!found.skeleton || found.skeleton->skin == found.index) {
        return found.skeleton != NULL;
    }
    found.skeleton->skin = found.index;
    return s2d_skeleton_changed(found.skeleton);
}

const char *s2d_skeleton_get_skin(s2d_node skeleton) {
    const s2d_skeleton *data = s2d_data_of_kind(skeleton, s2d_skeleton_kind(), __func__);
    return !data ? "" : data->skin > 0 ? data->rig->names[S2D_ARMATURE_SKINS].items[data->skin] : "default";
}

bool s2d_skeleton_set_attachment(s2d_node skeleton, const char *slot, const char *attachment) {
    const part found = find(skeleton, S2D_ARMATURE_SLOTS, slot, __func__);
    const bool shows = found.skeleton && attachment;
    const uint32_t shown = shows ? s2d_rig_find_attachment(found.skeleton->rig, found.index, attachment, __func__) : 0;
    return shown != S2D_NONE &&
           hold(found, (s2d_override){S2D_TIMELINE_ATTACHMENT, .values = {shows ? (float)shown : -1}});
}

bool s2d_skeleton_set_slot_color(s2d_node skeleton, const char *slot, s2d_color color) {
    return hold(find(skeleton, S2D_ARMATURE_SLOTS, slot, __func__),
                (s2d_override){S2D_TIMELINE_COLOR, .values = {color.r, color.g, color.b, color.a}});
}

bool s2d_skeleton_reset_slot(s2d_node skeleton, const char *slot) {
    return let_go(find(skeleton, S2D_ARMATURE_SLOTS, slot, __func__), S2D_TIMELINE_COLOR, S2D_TIMELINE_ATTACHMENT);
}

static const s2d_rig_attachment *shown_in(part slot) {
    const uint32_t shown = slot.skeleton ? slot.skeleton->pose.shown[slot.index] : S2D_NONE;
    return shown != S2D_NONE ? &slot.skeleton->rig->attachments[shown] : NULL;
}

s2d_slot_state s2d_skeleton_get_slot(s2d_node skeleton, const char *slot) {
    const part found = find_posed(skeleton, S2D_ARMATURE_SLOTS, slot, __func__);
    const s2d_rig_attachment *shown = shown_in(found);
    s2d_slot_state state = {shown ? shown->name : "", shown ? shown->image : "", .frame = shown ? shown->frame : NULL};
    if (found.skeleton) {
        const s2d_skeleton_pose *pose = &found.skeleton->pose;
        state.color = pose->colors[found.index][0];
        state.dark = pose->colors[found.index][1];
        while (pose->order[state.order] != found.index) {
            state.order++;
        }
    }
    return state;
}

size_t s2d_skeleton_list_vertices(s2d_node skeleton, const char *slot, s2d_vec2 *vertices, size_t capacity) {
    const part found = find_posed(skeleton, S2D_ARMATURE_SLOTS, slot, __func__);
    const s2d_rig_attachment *shown = shown_in(found);
    if (!found.skeleton || (capacity > 0 && !S2D_PRESENT(vertices, "vertex array")) || !shown) {
        return 0;
    }
    const uint32_t count = s2d_count_vertices(shown);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        vertices[i] = s2d_posed_vertex(found.skeleton, shown, i);
    }
    return count;
}
