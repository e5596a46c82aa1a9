/* How far a skeleton can reach. Any bone may point anywhere, so only lengths count, and IK changes none. */
#include "nodes/skeleton/skeleton.h"

static void measure_influence(s2d_rig *rig, const s2d_influence *influence, float offset) {
    s2d_rig_bone *bone = &rig->bones[influence->bone];
    if (influence->weight > 0) {
        bone->radius = s2d_max(hypotf(influence->point.x, influence->point.y) / influence->weight, bone->radius);
        bone->deform_radius = s2d_max(offset / influence->weight, bone->deform_radius);
    }
}

static void measure_vertex(s2d_rig *rig, const s2d_influence *influences, uint32_t count) {
    s2d_vec2 sum = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        sum = s2d_add_influence(sum, &rig->setup_bones[influences[i].bone], &influences[i]);
    }
    rig->setup_box = s2d_box_with_point(rig->setup_box, sum);
}

/* A reload may have given its pictures other sizes. */
static void measure_attachments(const s2d_skeleton *skeleton) {
    s2d_rig *rig = skeleton->rig;
    if (rig->frames_revision == skeleton->node.scene->assets->revision + 1) {
        return;
    }
    rig->frames_revision = skeleton->node.scene->assets->revision + 1;
    rig->setup_box = S2D_EMPTY_BOX;
    for (uint32_t i = 0; i < rig->bone_count; i++) {
        rig->bones[i].radius = -1;
    }
    for (uint32_t index = 0; index < rig->attachment_count; index++) {
        const s2d_rig_attachment *at = &rig->attachments[index];
        if (at->frame && at->vertex_count == 0) {
            s2d_influence corners[4];
            const s2d_box drawn = s2d_box_union(s2d_frame_drawn(at->frame, false), s2d_frame_drawn(at->frame, true));
            s2d_picture_influences(rig, at, drawn, corners);
            for (int i = 0; i < 4; i++) {
                measure_influence(rig, &corners[i], 0);
            }
            s2d_picture_influences(rig, at, S2D_WHOLE, corners);
            for (int i = 0; i < 4; i++) {
                measure_vertex(rig, &corners[i], 1);
            }
        }
        for (uint32_t i = 0; at->frame && at->vertex_count > 0 && i < at->starts[at->vertex_count]; i++) {
            const s2d_axes m = at->unbinds[i];
            measure_influence(rig, &at->influences[i],
                              at->farthest_offset * hypotf(hypotf(m.a, m.b), hypotf(m.c, m.d)));
        }
        for (uint32_t i = 0; at->frame && i < at->vertex_count; i++) {
            measure_vertex(rig, at->influences + at->starts[i], at->starts[i + 1] - at->starts[i]);
        }
    }
}

s2d_box s2d_skeleton_setup_box(const s2d_skeleton *skeleton) {
    measure_attachments(skeleton);
    return s2d_box_is_empty(skeleton->rig->setup_box) ? S2D_WHOLE : skeleton->rig->setup_box;
}

/* Writes a column of the bones' greatest extents for each type of timeline. */
static void measure_bones(const s2d_skeleton *skeleton, float *extents) {
    const s2d_rig *rig = skeleton->rig;
    for (s2d_timeline_type type = 0; type <= S2D_TIMELINE_SCALE; type++) {
        const float *setup = rig->setup + s2d_bone_value(rig, 0, s2d_channel_of(type));
        for (uint32_t i = 0; i < rig->bone_count; i++) {
            extents[type * rig->stride + i] = s2d_extent_of(type, setup[i], setup[rig->stride + i]);
        }
    }
    for (size_t k = 0; k < skeleton->tracks.count; k++) {
        const s2d_track *track = &skeleton->tracks.items[k];
        for (uint32_t i = 0; i < track->animation->timeline_count; i++) {
            const s2d_rig_timeline *timeline = &track->animation->timelines[i];
            if (timeline->type <= S2D_TIMELINE_SCALE) {
                extents[timeline->type * rig->stride + timeline->bone] +=
                    track->additive ? timeline->deviation : timeline->growth;
            }
        }
    }
    for (size_t i = 0; i < skeleton->overrides.count; i++) {
        const s2d_override *held = &skeleton->overrides.items[i];
        if (held->type == S2D_TIMELINE_POSITION || held->type == S2D_TIMELINE_SCALE) {
            extents[held->type * rig->stride + held->target] =
                s2d_extent_of(held->type, held->values[0], held->values[1]);
        }
    }
}

float s2d_skeleton_reach(const s2d_skeleton *skeleton) {
    const float far = 1e18F;
    s2d_rig *rig = skeleton->rig;
    if (rig->bone_count == 0) {
        return 0;
    }
    measure_attachments(skeleton);
    measure_bones(skeleton, rig->below);
    const float *skews = rig->below + (size_t)S2D_TIMELINE_ROTATION * rig->stride;
    float *distances = rig->below + (size_t)S2D_TIMELINE_POSITION * rig->stride;
    float *scales = rig->below + (size_t)S2D_TIMELINE_SCALE * rig->stride;
    float reach = 0;
    for (uint32_t k = 0; k < rig->bone_count; k++) {
        const uint32_t i = rig->bone_order[k];
        const s2d_rig_bone *bone = &rig->bones[i];
        scales[i] *= sqrtf(1 + s2d_min(skews[i] * (float)S2D_RADIANS_PER_DEGREE, 1));
        const uint32_t placer = s2d_inherited_from(bone, bone->ignores_position);
        const uint32_t scaler = s2d_inherited_from(bone, bone->ignores_scale);
        distances[i] =
            placer == S2D_NONE ? distances[i] : s2d_min(distances[i] * scales[placer] + distances[placer], far);
        scales[i] = scaler == S2D_NONE ? scales[i] : s2d_min(scales[i] * scales[scaler], far);
        const float radius = bone->radius + bone->deform_radius * (float)skeleton->tracks.count;
        reach = radius < 0 ? reach : s2d_max(s2d_min(distances[i] + radius * scales[i], far), reach);
    }
    return s2d_min(reach * rig->heaviest * 1.001F, far);
}

s2d_bone_reach s2d_reach_of_bone(const s2d_rig *rig, uint32_t bone) {
    return (s2d_bone_reach){rig->below[(size_t)S2D_TIMELINE_POSITION * rig->stride + bone] * 1.001F,
                            rig->below[(size_t)S2D_TIMELINE_SCALE * rig->stride + bone] * 1.001F};
}
