/* From a skeleton's tracks to its pose. */
#include "nodes/skeleton/skeleton.h"

/* One track's turn. */
typedef struct mixer {
    const s2d_rig *rig;
    const s2d_track *track;
    const float *below; /* the values as the lower layers left them */
    float weight;
    float earlier;        /* the weight of this layer's earlier tracks */
    uint32_t first, size; /* the places of the bones that it may change */
} mixer;

typedef struct sample {
    const float *values; /* of a key, and then of the next */
    float progress;
} sample;

/* `latest` is 0 in the last pass, whose last key leads nowhere, and is otherwise infinite. */
static S2D_INLINE sample sample_at(const s2d_rig_timeline *timeline, uint32_t bucket, float time, float latest) {
    const s2d_rig_key *key = timeline->keys + timeline->buckets[bucket];
    while (time >= key[1].time) {
        key++;
    }
    float progress = s2d_max((s2d_min(time, timeline->last + latest) - key->time) * key->rate, 0);
    if (key->curve) {
        const float place = s2d_min(progress, 1) * (float)(int32_t)key->segments;
        const int32_t whole = (int32_t)place;
        progress = key->curve[whole] + (key->curve[whole + 1] - key->curve[whole]) * (place - (float)whole);
    }
    return (sample){key->values, progress};
}

static void mix_timeline(const mixer *m, const s2d_rig_timeline *timeline, sample at) {
    float *values = m->rig->values + timeline->first;
    const s2d_timeline_type type = timeline->type;
    if (m->rig->bones[timeline->bone].place - m->first >= m->size) {
        return;
    }
    if (type == S2D_TIMELINE_ATTACHMENT || type == S2D_TIMELINE_ORDER || type == S2D_TIMELINE_IK_BEND) {
        *values = m->track->leaving ? *values : *at.values;
        return;
    }
    const float *from = (m->track->additive ? m->rig->setup : m->below) + timeline->first;
    float turns = 0;
    /* A bone takes the shorter way from where the layer has had it so far. */
    if (type == S2D_TIMELINE_ROTATION && !m->track->additive && m->weight < 1) {
        const float so_far = m->earlier > 0 ? (*values - *from) / m->earlier : 0;
        const float apart = at.values[0] + (at.values[2] - at.values[0]) * at.progress - *from - so_far;
        turns = fabsf(apart) > 180 ? roundf(apart / 360) : 0;
    }
    for (uint32_t i = 0, place = 0; i < timeline->width; i++, place += timeline->stride) {
        const float value = at.values[i] + (at.values[timeline->width + i] - at.values[i]) * at.progress;
        values[place] += (value - 360 * turns - from[place]) * m->weight;
    }
}

/* For a timeline that is out of step with its animation. */
static float own_time(const s2d_track *track, const s2d_rig_timeline *timeline) {
    const double duration = track->animation->duration;
    const double time = (track->passes * duration + track->time) * timeline->speed + timeline->phase * duration;
    if (duration == 0 || (track->times != S2D_FOREVER && time >= track->times * duration)) {
        return (float)duration;
    }
    return s2d_clamp((float)(time - floor(time / duration) * duration), 0, (float)duration);
}

static void mix_track(const mixer *m) {
    const s2d_track *track = m->track;
    const s2d_rig_animation *animation = track->animation;
    const float time = (float)track->time;
    const float latest = track->times == S2D_FOREVER || track->passes + 1 < track->times ? INFINITY : 0;
    const uint32_t bucket = (uint32_t)(time * animation->bucket_rate);
    const s2d_rig_timeline *timeline = animation->timelines;
    const s2d_rig_timeline *plain_end = timeline + animation->plain_count, *end = timeline + animation->timeline_count;
    if (m->weight == 1 && !track->additive && track->bone == S2D_NONE) {
        float *restrict first = m->rig->values, *restrict second = first + m->rig->stride;
        for (; timeline < plain_end; timeline++) {
            const sample at = sample_at(timeline, bucket, time, latest);
            first[timeline->first] = at.values[0] + (at.values[2] - at.values[0]) * at.progress;
            second[timeline->first] = at.values[1] + (at.values[3] - at.values[1]) * at.progress;
        }
    }
    for (; timeline < end; timeline++) {
        const float own = timeline->phase == 0 && timeline->speed == 1 ? time : own_time(track, timeline);
        mix_timeline(m, timeline, sample_at(timeline, (uint32_t)(own * animation->bucket_rate), own, latest));
    }
}

s2d_rig_timeline s2d_aim_override(const s2d_rig *rig, const s2d_override *override) {
    const uint32_t target = override->target;
    switch (override->type) {
    case S2D_TIMELINE_COLOR:
        return (s2d_rig_timeline){s2d_slot_value(rig, target, S2D_SLOT_COLOR), 1, .width = 4};
    case S2D_TIMELINE_ATTACHMENT:
        return (s2d_rig_timeline){s2d_slot_value(rig, target, S2D_SLOT_ATTACHMENT), 1, .width = 1};
    case S2D_TIMELINE_IK_WEIGHT:
        return (s2d_rig_timeline){s2d_ik_value(rig, target, S2D_IK_WEIGHT), 1, .width = 1};
    default:
        return (s2d_rig_timeline){s2d_bone_value(rig, target, s2d_channel_of(override->type)), rig->stride, .width = 2};
    }
}

static void apply_override(const s2d_rig *rig, const s2d_override *override) {
    const s2d_rig_timeline aim = s2d_aim_override(rig, override);
    float *values = rig->values + aim.first;
    const float skew = override->type == S2D_TIMELINE_ROTATION ? values[aim.stride] - values[0] : 0;
    for (uint32_t i = 0; i < aim.width; i++) {
        values[(size_t)i * aim.stride] = override->values[i] + (i > 0 ? skew : 0);
    }
}

void s2d_mix_values(const s2d_skeleton *skeleton) {
    const s2d_rig *rig = skeleton->rig;
    const s2d_track *tracks = skeleton->tracks.items;
    if (rig->value_count == 0) {
        return;
    }
    memcpy(rig->values, rig->setup, rig->value_count * sizeof *rig->values);
    mixer m = {rig, .below = rig->setup};
    for (size_t i = 0; i < skeleton->tracks.count; i++) {
        const s2d_track *track = m.track = &tracks[i];
        if (i > 0 && track->layer != track[-1].layer) {
            /* A layer's only track reads each value just before it writes it. */
            const bool alone = i + 1 == skeleton->tracks.count || track[1].layer != track->layer;
            m.below = alone ? rig->values : memcpy(rig->below, rig->values, rig->value_count * sizeof *rig->values);
            m.earlier = 0;
        }
        const float layer_weight = track->layer < S2D_MAX_SKELETON_LAYERS ? skeleton->weights[track->layer] : 1;
        m.weight = track->fade * layer_weight;
        m.first = track->bone == S2D_NONE ? 0 : rig->bones[track->bone].place;
        m.size = track->bone == S2D_NONE ? rig->bone_count : rig->bones[track->bone].size;
        if (layer_weight > 0) {
            mix_track(&m);
        }
        m.earlier += m.weight;
    }
    for (size_t i = 0; i < skeleton->overrides.count; i++) {
        apply_override(rig, &skeleton->overrides.items[i]);
    }
}

/* ---- Slots ---- */

static uint32_t in_skin(const s2d_rig *rig, float value, uint32_t skin) {
    uint32_t found = S2D_NONE;
    for (uint32_t at = value < 0 ? S2D_NONE : (uint32_t)value; at != S2D_NONE; at = rig->attachments[at].next) {
        if (rig->attachments[at].skin == skin) {
            return at;
        }
        found = rig->attachments[at].skin == 0 ? at : found;
    }
    return found;
}

static uint8_t byte_of(float value) {
    return (uint8_t)(s2d_clamp(value, 0, 255) + 0.5F);
}

/* Returns whether it shows another attachment. */
static bool pose_slot(s2d_skeleton *skeleton, uint32_t slot) {
    const s2d_rig *rig = skeleton->rig;
    const s2d_skeleton_pose *pose = &skeleton->pose;
    float *values = rig->values + s2d_slot_value(rig, slot, 0);
    float *color = values + S2D_SLOT_COLOR, *dark = values + S2D_SLOT_DARK;
    const uint32_t within = rig->slots[slot].within, before = pose->shown[slot];
    const uint32_t holder = within == S2D_NONE ? slot : rig->attachments[within].slot;
    const bool is_held = within == S2D_NONE || pose->shown[holder] == within;
    pose->shown[slot] = is_held ? in_skin(rig, values[S2D_SLOT_ATTACHMENT], skeleton->skin) : S2D_NONE;
    if (within != S2D_NONE) {
        const float *light = rig->values + s2d_slot_value(rig, holder, S2D_SLOT_COLOR), *shade = light + 4;
        for (int i = 0; i < 3; i++) {
            color[i] = shade[i] + (light[i] - shade[i]) * color[i] / 255;
            dark[i] = shade[i] + (light[i] - shade[i]) * dark[i] / 255;
        }
        color[3] *= light[3] / 255;
    }
    pose->colors[slot][0] = (s2d_color){byte_of(color[0]), byte_of(color[1]), byte_of(color[2]), byte_of(color[3])};
    pose->colors[slot][1] = (s2d_color){byte_of(dark[0]), byte_of(dark[1]), byte_of(dark[2]), 0};
    return pose->shown[slot] != before;
}

/* They are in order already, in most frames. Returns whether any moved. */
static bool sort_slots(const s2d_rig *rig, uint32_t *sorted) {
    const float *orders = rig->values + s2d_slot_value(rig, 0, S2D_SLOT_ORDER);
    bool moved = false;
    for (uint32_t i = 1; i < rig->slot_count; i++) {
        const uint32_t slot = sorted[i];
        const float order = orders[(size_t)slot * S2D_SLOT_CHANNELS];
        uint32_t place = i;
        for (; place > 0; place--) {
            const float other = orders[(size_t)sorted[place - 1] * S2D_SLOT_CHANNELS];
            if (other < order || (other == order && sorted[place - 1] < slot)) {
                break;
            }
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = slot;
        moved |= place != i;
    }
    return moved;
}

/* Each slot is followed by those that are within it. */
static void nest_slots(const s2d_rig *rig, const s2d_skeleton_pose *pose) {
    uint32_t *places = rig->counts, *taken = rig->counts + rig->slot_count, outermost = 0;
    for (uint32_t slot = 0; slot < rig->slot_count; slot++) {
        taken[slot] = 1;
    }
    for (uint32_t i = 0; i < rig->slot_count; i++) {
        const s2d_rig_slot *slot = &rig->slots[pose->sorted[i]];
        uint32_t *next = slot->within == S2D_NONE ? &outermost : &taken[rig->attachments[slot->within].slot];
        places[pose->sorted[i]] = *next;
        *next += slot->size;
    }
    for (uint32_t slot = 0; slot < rig->slot_count; slot++) {
        const uint32_t within = rig->slots[slot].within;
        places[slot] += within == S2D_NONE ? 0 : places[rig->attachments[within].slot];
        pose->order[places[slot]] = slot;
    }
}

static void pose_slots(s2d_skeleton *skeleton) {
    const s2d_rig *rig = skeleton->rig;
    bool changed = false;
    for (uint32_t slot = 0; slot < rig->slot_count; slot++) {
        changed |= pose_slot(skeleton, slot);
    }
    if (sort_slots(rig, skeleton->pose.sorted) || skeleton->pose.order[0] == S2D_NONE) {
        nest_slots(rig, &skeleton->pose);
        changed = true;
    }
    skeleton->layout += changed;
}

static s2d_vec2 *texels_of(const s2d_skeleton *skeleton) {
    return (s2d_vec2 *)(void *)skeleton->pose.bones;
}

/* The shader would need every offset, so it is given the vertices instead. */
static void deform(const s2d_skeleton *skeleton, const s2d_rig_attachment *mesh) {
    const float *offset = skeleton->rig->values + mesh->offsets;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++, offset += 2) {
        s2d_vec2 sum = {0, 0};
        for (uint32_t i = mesh->starts[vertex]; i < mesh->starts[vertex + 1]; i++) {
            s2d_influence moved = mesh->influences[i];
            moved.point.x += mesh->unbinds[i].a * offset[0] + mesh->unbinds[i].c * offset[1];
            moved.point.y += mesh->unbinds[i].b * offset[0] + mesh->unbinds[i].d * offset[1];
            sum = s2d_add_influence(sum, &skeleton->pose.bones[moved.bone], &moved);
        }
        texels_of(skeleton)[mesh->points + vertex] = sum;
    }
}

void s2d_pose_skeleton(s2d_skeleton *skeleton) {
    const s2d_rig *rig = skeleton->rig;
    if (skeleton->posed) {
        return;
    }
    s2d_mix_values(skeleton);
    s2d_place_bones(rig, skeleton->node.scene->kernels, skeleton->pose.bones);
    if (!skeleton->slots_posed && rig->slot_count > 0) {
        pose_slots(skeleton);
    }
    for (uint32_t slot = 0; rig->deforms && slot < rig->slot_count; slot++) {
        const uint32_t shown = skeleton->pose.shown[slot];
        if (shown != S2D_NONE && rig->attachments[shown].offsets) {
            deform(skeleton, &rig->attachments[shown]);
        }
    }
    skeleton->posed = skeleton->slots_posed = true;
    skeleton->revision++;
}

uint32_t s2d_count_vertices(const s2d_rig_attachment *attachment) {
    return attachment->vertex_count > 0 ? attachment->vertex_count : attachment->frame ? 4 : 0;
}

s2d_vec2 s2d_posed_vertex(const s2d_skeleton *skeleton, const s2d_rig_attachment *attachment, uint32_t index) {
    const s2d_affine *bones = skeleton->pose.bones;
    s2d_vec2 sum = {0, 0};
    if (attachment->offsets) {
        return texels_of(skeleton)[attachment->points + index];
    }
    if (attachment->vertex_count == 0) {
        static const int clockwise[] = {2, 3, 1, 0};
        s2d_influence corners[4];
        s2d_picture_influences(skeleton->rig, attachment, s2d_frame_trim(attachment->frame), corners);
        return s2d_add_influence(sum, &bones[corners[0].bone], &corners[clockwise[index]]);
    }
    for (uint32_t i = attachment->starts[index]; i < attachment->starts[index + 1]; i++) {
        sum = s2d_add_influence(sum, &bones[attachment->influences[i].bone], &attachment->influences[i]);
    }
    return sum;
}
