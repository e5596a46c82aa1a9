/* Builds a rig's animations. Keys get absolute values, and every curve becomes a table. */
#include "base/search.h"
#include "motion/easing.h"
#include "nodes/skeleton/rig_builder.h"

#include <stdlib.h>

enum { EASE_SEGMENTS = 128, BUCKETS_TO_A_KEY = 8, MOST_BUCKETS = 256 };

static bool is_of_bone(s2d_timeline_type type) {
    return type <= S2D_TIMELINE_SCALE;
}

static bool is_plain(const s2d_timeline_desc *desc) {
    return is_of_bone(desc->type) && desc->phase == 0 && (desc->speed == 0 || desc->speed == 1);
}

static s2d_rig_attachment *find_mesh(const s2d_rig *rig, const s2d_timeline_desc *desc, uint32_t slot) {
    const uint32_t skin = desc->skin ? s2d_rig_find(rig, S2D_ARMATURE_SKINS, desc->skin, S2D_IN_RIG) : 0;
    uint32_t index = desc->attachment ? s2d_rig_find_attachment(rig, slot, desc->attachment, S2D_IN_RIG) : 0;
    if (skin == S2D_NONE || index == S2D_NONE) {
        return NULL;
    }
    while (index < rig->attachment_count &&
           (rig->attachments[index].slot != slot || rig->attachments[index].skin != skin)) {
        index = desc->attachment ? rig->attachments[index].next : index + 1;
    }
    if (index >= rig->attachment_count || rig->attachments[index].vertex_count == 0) {
        s2d_fail(S2D_IN_RIG, "that skin has no such mesh to deform");
        return NULL;
    }
    return &rig->attachments[index];
}

typedef struct timeline_builder {
    s2d_rig_builder *b;
    const s2d_timeline_desc *desc;
    s2d_rig_timeline *timeline;
    uint32_t target;
    s2d_rig_attachment *mesh;
} timeline_builder;

static bool aim_at_mesh(timeline_builder *t) {
    s2d_rig *rig = t->b->rig;
    s2d_rig_attachment *mesh = t->mesh = find_mesh(rig, t->desc, t->target);
    if (!mesh) {
        return false;
    }
    if (mesh->offsets == 0) {
        mesh->offsets = rig->value_count;
        mesh->points = rig->texel_count;
        rig->value_count += 2 * mesh->vertex_count;
        rig->texel_count += mesh->vertex_count;
        rig->deforms = true;
    }
    t->timeline->first = mesh->offsets;
    t->timeline->width = 2 * mesh->vertex_count;
    return true;
}

/* Finds the values that it writes. */
static bool aim(timeline_builder *t) {
    const s2d_rig *rig = t->b->rig;
    const s2d_timeline_type type = t->desc->type;
    s2d_rig_timeline *timeline = t->timeline;
    if ((unsigned)type > S2D_TIMELINE_IK_BEND) {
        return s2d_fail(S2D_IN_RIG, "%d is no type of timeline", type);
    }
    const s2d_armature_list list = is_of_bone(type)              ? S2D_ARMATURE_BONES
                                   : type <= S2D_TIMELINE_DEFORM ? S2D_ARMATURE_SLOTS
                                                                 : S2D_ARMATURE_IK;
    const uint32_t target = t->target = s2d_rig_find(rig, list, t->desc->target, S2D_IN_RIG);
    if (target == S2D_NONE) {
        return false;
    }
    *timeline = (s2d_rig_timeline){.stride = 1,
                                   .width = 1,
                                   .type = type,
                                   .phase = t->desc->phase,
                                   .speed = t->desc->speed != 0 ? t->desc->speed : 1};
    if (list == S2D_ARMATURE_BONES) {
        timeline->first = s2d_bone_value(rig, target, s2d_channel_of(type));
        timeline->stride = rig->stride;
        timeline->width = 2;
        timeline->bone = target;
    } else if (list == S2D_ARMATURE_IK) {
        timeline->first = s2d_ik_value(rig, target, type == S2D_TIMELINE_IK_BEND ? S2D_IK_BEND : S2D_IK_WEIGHT);
        timeline->bone = rig->ik[target].root;
    } else {
        timeline->first = s2d_slot_value(rig, target,
                                         type == S2D_TIMELINE_COLOR   ? S2D_SLOT_COLOR
                                         : type == S2D_TIMELINE_ORDER ? S2D_SLOT_ORDER
                                                                      : S2D_SLOT_ATTACHMENT);
        timeline->width = type == S2D_TIMELINE_COLOR ? S2D_SLOT_CHANNELS - S2D_SLOT_COLOR : 1;
        timeline->bone = rig->slots[target].bone;
    }
    return type != S2D_TIMELINE_DEFORM || aim_at_mesh(t);
}

static bool read_values(const timeline_builder *t, const s2d_timeline_key *key, float *values) {
    const s2d_rig *rig = t->b->rig;
    const s2d_rig_timeline *timeline = t->timeline;
    const s2d_color color = key->color, dark = key->dark;
    const float a = is_of_bone(timeline->type) ? rig->setup[timeline->first] : 0;
    const float b = is_of_bone(timeline->type) ? rig->setup[timeline->first + rig->stride] : 0;
    switch (timeline->type) {
    case S2D_TIMELINE_ROTATION:
        memcpy(values, (float[]){a + key->degrees, b + key->degrees + key->skew}, 2 * sizeof *values);
        break;
    case S2D_TIMELINE_POSITION:
        memcpy(values, (float[]){a + key->x, b + key->y}, 2 * sizeof *values);
        break;
    case S2D_TIMELINE_SCALE:
        memcpy(values, (float[]){a * key->x, b * key->y}, 2 * sizeof *values);
        break;
    case S2D_TIMELINE_COLOR:
        memcpy(values, (float[]){color.r, color.g, color.b, color.a, dark.r, dark.g, dark.b},
               timeline->width * sizeof *values);
        break;
    case S2D_TIMELINE_ATTACHMENT: {
        const uint32_t shown =
            key->attachment ? s2d_rig_find_attachment(rig, t->target, key->attachment, S2D_IN_RIG) : S2D_NONE;
        *values = shown == S2D_NONE ? -1 : (float)shown;
        return shown != S2D_NONE || !key->attachment;
    }
    case S2D_TIMELINE_DEFORM:
        if (key->offsets) {
            memcpy(values, key->offsets, timeline->width * sizeof *values);
        }
        break;
    default:
        *values = key->x;
    }
    return s2d_rig_check_numbers(values, timeline->width);
}

static bool read_curve(s2d_rig_builder *b, const s2d_timeline_key *given, s2d_rig_key *key) {
    if (given->curve_count > 0) {
        if (given->curve_count < 2 || !given->curve) {
            return s2d_fail(S2D_IN_RIG, "a curve needs at least 2 numbers");
        }
        /* The last is there twice, for the very end. */
        float *curve = s2d_rig_allocate(b, given->curve_count + (given->curve_count < SIZE_MAX), sizeof *curve);
        if (!curve) {
            return false;
        }
        key->curve = memcpy(curve, given->curve, given->curve_count * sizeof *curve);
        key->segments = (uint32_t)given->curve_count - 1;
        curve[given->curve_count] = curve[key->segments];
        return s2d_rig_check_numbers(curve, given->curve_count);
    }
    if (!s2d_check_ease(given->ease, 0, S2D_IN_RIG)) {
        return false;
    }
    if (given->ease != S2D_EASE_LINEAR && !b->eases[given->ease]) {
        float *curve = s2d_rig_allocate(b, EASE_SEGMENTS + 2, sizeof *curve);
        if (!curve) {
            return false;
        }
        for (int i = 0; i < EASE_SEGMENTS + 2; i++) {
            curve[i] = s2d_ease_one(given->ease, 0, s2d_min((float)i / EASE_SEGMENTS, 1));
        }
        b->eases[given->ease] = curve;
    }
    key->curve = b->eases[given->ease];
    key->segments = EASE_SEGMENTS;
    return true;
}

/* Notes how far a key goes. That is at one of the two ends of its progress. */
static void measure_key(const timeline_builder *t, const s2d_rig_key *key) {
    s2d_rig_timeline *timeline = t->timeline;
    float ends[2] = {0, key->rate > 0 ? 1 : 0};
    for (uint32_t i = 0; key->curve && i <= key->segments; i++) {
        ends[0] = s2d_min(key->curve[i], ends[0]);
        ends[1] = s2d_max(key->curve[i], ends[1]);
    }
    for (uint32_t i = 0; i < 2 * (timeline->width / 2); i++) {
        const float *from = key->values + i / 2 * 2, *to = from + timeline->width;
        const float a = from[0] + (to[0] - from[0]) * ends[i % 2], b = from[1] + (to[1] - from[1]) * ends[i % 2];
        if (t->mesh) {
            t->mesh->farthest_offset = s2d_max(sqrtf(a * a + b * b), t->mesh->farthest_offset);
        } else if (is_of_bone(timeline->type)) {
            const float *setup = &t->b->rig->setup[timeline->first];
            const float rest = s2d_extent_of(timeline->type, setup[0], setup[timeline->stride]);
            timeline->growth = s2d_max(s2d_extent_of(timeline->type, a, b) - rest, timeline->growth);
            timeline->deviation =
                s2d_max(s2d_extent_of(timeline->type, a - setup[0], b - setup[timeline->stride]), timeline->deviation);
        }
    }
}

static bool add_keys(const timeline_builder *t, float duration) {
    const s2d_timeline_desc *desc = t->desc;
    s2d_rig_timeline *timeline = t->timeline;
    const size_t count = desc->key_count, width = timeline->width;
    const bool steps =
        desc->type == S2D_TIMELINE_ATTACHMENT || desc->type == S2D_TIMELINE_ORDER || desc->type == S2D_TIMELINE_IK_BEND;
    s2d_rig_key *keys = s2d_rig_allocate(t->b, count + 1, sizeof *keys);
    float *values = keys ? s2d_rig_allocate(t->b, count + 1, width * sizeof *values) : NULL;
    for (size_t i = 0; values && i < count; i++) {
        const s2d_timeline_key *given = &desc->keys[i];
        const float length = (i + 1 < count ? given[1].time : duration) - given->time;
        const bool holds = steps || given->hold || !(length > 1e-9F);
        if (!(given->time >= (i > 0 ? given[-1].time : 0))) {
            return s2d_fail(S2D_IN_RIG, "the time of key %zu is negative, or before that of the one before", i);
        }
        keys[i] = (s2d_rig_key){given->time, holds ? 0 : 1 / length, .values = values + i * width};
        if (!read_values(t, given, values + i * width) || (!holds && !read_curve(t->b, given, &keys[i]))) {
            return false;
        }
    }
    if (!values) {
        return false;
    }
    /* The last leads to the first, by the shorter way round. */
    float *closing = memcpy(values + count * width, values, width * sizeof *values);
    for (int i = 0; desc->type == S2D_TIMELINE_ROTATION && i < 2; i++) {
        closing[i] += 360 * roundf((closing[i - 2] - closing[i]) / 360);
    }
    keys[count].time = INFINITY;
    timeline->keys = keys;
    timeline->last = keys[count - 1].time;
    for (size_t i = 0; i < count; i++) {
        measure_key(t, &keys[i]);
    }
    return true;
}

static bool add_buckets(s2d_rig_builder *b, s2d_rig_timeline *timeline, uint32_t count, float duration) {
    uint32_t *buckets = s2d_rig_allocate(b, count + 1, sizeof *buckets);
    for (uint32_t i = 1, key = 0; buckets && i <= count; i++) {
        /* A time may be rounded up into its bucket. */
        while (timeline->keys[key + 1].time < duration * ((float)i - 0.01F) / (float)count) {
            key++;
        }
        buckets[i] = key;
    }
    timeline->buckets = buckets;
    return buckets != NULL;
}

/* Checks the arrays and the times, and finds the duration. */
static bool measure(s2d_rig_animation *animation, const s2d_skeleton_animation_desc *desc, size_t *keys) {
    float last = 0;
    if (!s2d_rig_check_array(desc->timelines, desc->timeline_count, "timelines") ||
        !s2d_rig_check_array(desc->marks, desc->mark_count, "marks")) {
        return false;
    }
    for (const s2d_timeline_desc *at = desc->timelines;
         desc->timeline_count && at < desc->timelines + desc->timeline_count; at++) {
        if (!at->keys || at->key_count == 0 || !(at->speed >= 0)) {
            s2d_fail(S2D_IN_RIG, "it has no keys, or a negative speed");
            return s2d_rig_fail_within("timeline of", at->target);
        }
        if (!s2d_rig_check_numbers((const float[]){at->keys[at->key_count - 1].time, at->phase, at->speed}, 3)) {
            return s2d_rig_fail_within("timeline of", at->target);
        }
        last = s2d_max(at->keys[at->key_count - 1].time, last);
        animation->plain_count += is_plain(at);
        animation->keys_slots |= !is_of_bone(at->type);
        *keys += at->key_count;
    }
    for (size_t i = 0; i < desc->mark_count; i++) {
        last = s2d_max(desc->marks[i].time, last);
    }
    animation->duration = desc->duration != 0 ? desc->duration : last;
    if (animation->duration < 0 || desc->fade < 0 || desc->times < S2D_FOREVER) {
        return s2d_fail(S2D_IN_RIG, "its duration, fade or times is out of range");
    }
    animation->duration = animation->duration < 1e-6F ? 0 : animation->duration;
    return s2d_rig_check_numbers((const float[]){animation->duration, desc->fade}, 2);
}

static bool copy_mark(s2d_rig_builder *b, s2d_skeleton_mark *mark) {
    if (!s2d_rig_check_array(mark->numbers, mark->number_count, "numbers") ||
        !s2d_rig_check_array((const void *)mark->strings, mark->string_count, "strings")) {
        return false;
    }
    double *numbers = s2d_rig_allocate(b, mark->number_count, sizeof *numbers);
    const char **strings = (const char **)s2d_rig_allocate(b, mark->string_count, sizeof *strings);
    mark->name = s2d_rig_copy_text(b, mark->name);
    mark->bone = s2d_rig_copy_text(b, mark->bone);
    bool copied = numbers && strings && mark->name && mark->bone;
    for (size_t i = 0; copied && i < mark->number_count; i++) {
        numbers[i] = mark->numbers[i];
    }
    for (size_t i = 0; copied && i < mark->string_count; i++) {
        strings[i] = s2d_rig_copy_text(b, mark->strings[i]);
        copied = strings[i] != NULL;
    }
    mark->numbers = numbers;
    mark->strings = strings;
    return copied;
}

/* Those that start other animations along with this one come first. */
static int compare_marks(const void *first, const void *second) {
    const s2d_rig_mark *a = first, *b = second;
    const int by_time = S2D_COMPARE(a->mark.time, b->mark.time);
    const int by_kind = a->mark.time == 0 ? b->mark.plays - a->mark.plays : a->mark.plays - b->mark.plays;
    return by_time ? by_time : by_kind ? by_kind : S2D_COMPARE(a->order, b->order);
}

static bool add_mark(s2d_rig_builder *b, s2d_rig_animation *animation, const s2d_skeleton_mark *given) {
    s2d_rig_mark *mark = &animation->marks[animation->mark_count];
    *mark = (s2d_rig_mark){*given, S2D_NONE, animation->mark_count++};
    if (!(given->time >= 0 && given->time <= animation->duration)) {
        return s2d_fail(S2D_IN_RIG, "its time is not from 0 to the duration, %g", animation->duration);
    }
    if (given->plays) {
        mark->animation = s2d_rig_find(b->rig, S2D_ARMATURE_ANIMATIONS, given->name, S2D_IN_RIG);
        if (mark->animation == S2D_NONE) {
            return false;
        }
        /* Or animations could start each other without end. */
        const s2d_skeleton_animation_desc *all = b->desc->animations;
        if (all[mark->animation].within < all[animation - b->rig->animations].within + (given->time == 0)) {
            return s2d_fail(S2D_IN_RIG, "it plays on a lower layer, or at the very start on its own");
        }
        animation->plays_more |= given->time > 0 || !given->once;
    }
    return copy_mark(b, &mark->mark);
}

static bool add_animation(s2d_rig_builder *b, s2d_rig_animation *animation, const s2d_skeleton_animation_desc *desc) {
    size_t keys = 0;
    if (desc->within > b->desc->attachment_count) {
        return s2d_fail(S2D_IN_RIG, "it is within attachment %zu, of %zu", desc->within, b->desc->attachment_count);
    }
    *animation = (s2d_rig_animation){.fade = desc->fade,
                                     .times = desc->times ? desc->times : S2D_FOREVER,
                                     .within = desc->within > 0 ? (uint32_t)desc->within - 1 : S2D_NONE,
                                     .is_default = desc->is_default,
                                     .timelines = s2d_rig_allocate(b, desc->timeline_count, sizeof(s2d_rig_timeline)),
                                     .marks = s2d_rig_allocate(b, desc->mark_count, sizeof(s2d_rig_mark))};
    if (!animation->timelines || !animation->marks || !measure(animation, desc, &keys)) {
        return false;
    }
    const size_t wanted = desc->timeline_count ? keys / desc->timeline_count * BUCKETS_TO_A_KEY : 0;
    const uint32_t buckets = wanted < MOST_BUCKETS ? (uint32_t)wanted : MOST_BUCKETS;
    animation->bucket_rate = animation->duration > 0 ? (float)buckets / animation->duration : 0;
    animation->timeline_count = (uint32_t)desc->timeline_count;
    for (uint32_t i = 0, plain = 0, other = animation->plain_count; i < animation->timeline_count; i++) {
        const s2d_timeline_desc *given = &desc->timelines[i];
        timeline_builder t = {b, given, .timeline = &animation->timelines[is_plain(given) ? plain++ : other++]};
        if (!aim(&t) || !add_keys(&t, animation->duration) ||
            !add_buckets(b, t.timeline, buckets, animation->duration)) {
            return s2d_rig_fail_within("timeline of", given->target);
        }
    }
    for (size_t i = 0; i < desc->mark_count; i++) {
        if (!add_mark(b, animation, &desc->marks[i])) {
            return s2d_rig_fail_within("mark", desc->marks[i].name);
        }
    }
    qsort(animation->marks, animation->mark_count, sizeof *animation->marks, compare_marks);
    return true;
}

bool s2d_rig_add_animations(s2d_rig_builder *b) {
    s2d_rig *rig = b->rig;
    const uint32_t known = rig->value_count;
    for (uint32_t i = 0; i < b->desc->animation_count; i++) {
        const s2d_skeleton_animation_desc *desc = &b->desc->animations[i];
        if (!add_animation(b, &rig->animations[i], desc)) {
            return s2d_rig_fail_within("animation", desc->name);
        }
        rig->default_animation = desc->is_default && desc->within == 0 ? i : rig->default_animation;
    }
    /* The meshes' offsets have been added. The kernels read a whole chunk. */
    const size_t length = (size_t)rig->value_count + S2D_LANES;
    float *values = s2d_rig_allocate(b, length, 3 * sizeof *values);
    if (values) {
        rig->setup = memcpy(values, rig->setup, known * sizeof *values);
        rig->values = values + length;
        rig->below = values + 2 * length;
    }
    return values != NULL;
}
