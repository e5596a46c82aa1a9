/* The properties of skeletons and sockets. */
#include "nodes/skeleton/skeleton.h"
#include "scene/property_rows.h"
#include "scene/time_scale.h"

#define SKELETON s2d_skeleton_of(node, "a property")

/* ---- Animations ---- */

/* Its time is a property of its own, so that a layer which merely plays on is not taken for one that was changed. */
typedef struct layer {
    const char *animation, *bone;
    int times;
    float speed, weight;
    bool additive;
} layer;

/* Of a nested armature. */
typedef struct nested_animation {
    const char *animation;
    int times;
    float seconds;
} nested_animation;

static bool is_given(const char *name) {
    return name && name[0];
}

static const char *name_of(const s2d_rig *rig, const s2d_track *track) {
    return rig->names[S2D_ARMATURE_ANIMATIONS].items[track->animation - rig->animations];
}

static int times_of(const s2d_track *track) {
    return track && track->times != track->animation->times ? track->times : 0;
}

/* With the passes that are over, where those count towards an end. */
static float seconds_of(const s2d_track *track) {
    return !track ? 0 : (float)((track->times > 0 ? track->passes * track->animation->duration : 0) + track->time);
}

static void repeat(s2d_track *track, int times) {
    if (track->times != (times ? times : track->animation->times)) {
        track->times = times ? times : track->animation->times;
        s2d_seek_track(track, track->passes * track->animation->duration + track->time);
    }
}

static size_t count_layers(const s2d_skeleton *skeleton) {
    int count = S2D_MAX_SKELETON_LAYERS;
    while (count > 0 && !s2d_track_of(skeleton, count - 1) && skeleton->speeds[count - 1] == 1 &&
           skeleton->weights[count - 1] == 1) {
        count--;
    }
    return (size_t)count;
}

static s2d_variant_list layers_of(s2d_node node, const s2d_skeleton *skeleton) {
    const size_t count = count_layers(skeleton);
    layer *layers = s2d_lend(node, count, sizeof *layers);
    for (size_t i = 0; layers && i < count; i++) {
        const s2d_track *track = s2d_track_of(skeleton, (int)i);
        const bool has_bone = track && track->bone != S2D_NONE;
        layers[i] = (layer){track ? name_of(skeleton->rig, track) : NULL,
                            has_bone ? skeleton->rig->names[S2D_ARMATURE_BONES].items[track->bone] : NULL,
                            times_of(track),
                            skeleton->speeds[i],
                            skeleton->weights[i],
                            track && track->additive};
    }
    return (s2d_variant_list){layers, count};
}

static const s2d_rig_animation *find_animation(const s2d_rig *rig, const char *name, bool nested, const char *row) {
    const uint32_t index = s2d_rig_find_animation(rig, name ? name : "", row);
    return index != S2D_NONE && ((rig->animations[index].within != S2D_NONE) == nested ||
                                 s2d_fail(row, "\"%s\" is %s nested armature's", name, nested ? "no" : "a"))
               ? &rig->animations[index]
               : NULL;
}

/* A layer that keeps its animation plays on, so that its weight can be tweened. */
static bool change_layers(s2d_node node, s2d_skeleton *skeleton, const layer *layers, size_t count) {
    s2d_track tracks[S2D_MAX_SKELETON_LAYERS] = {0};
    if (count > S2D_MAX_SKELETON_LAYERS) {
        return s2d_fail("layers", "a skeleton has only %d", S2D_MAX_SKELETON_LAYERS);
    }
    for (size_t i = 0; i < count; i++) {
        const layer *given = &layers[i];
        tracks[i] = (s2d_track){.layer = (int)i, .bone = S2D_NONE, .additive = given->additive};
        if (!s2d_check_time_scale(given->speed, "layers") ||
            !((given->weight >= 0 && given->weight <= 1 && given->times >= S2D_FOREVER) ||
              s2d_fail("layers", "a weight or a count of times is out of range")) ||
            (is_given(given->animation) &&
             !(tracks[i].animation = find_animation(skeleton->rig, given->animation, false, "layers"))) ||
            (is_given(given->bone) &&
             (tracks[i].bone = s2d_rig_find(skeleton->rig, S2D_ARMATURE_BONES, given->bone, "layers")) == S2D_NONE)) {
            return false;
        }
    }
    if (!S2D_RESERVE(skeleton->allocator, &skeleton->tracks, skeleton->tracks.count + count)) {
        return false;
    }
    bool started = true;
    for (int i = 0; i < S2D_MAX_SKELETON_LAYERS; i++) {
        const layer given = (size_t)i < count ? layers[i] : (layer){.speed = 1, .weight = 1};
        s2d_track *now = s2d_track_of(skeleton, i), track = tracks[i];
        if (now && track.animation && now->animation == track.animation) {
            now->bone = track.bone;
            now->additive = track.additive;
            repeat(now, given.times);
        } else if (track.animation) {
            track.times = given.times ? given.times : track.animation->times;
            started = s2d_start_track(skeleton, track, 0) && started;
        } else if (now) {
            s2d_fade_out_layer(skeleton, i, 0);
        }
        s2d_skeleton_set_speed(node, i, given.speed);
        s2d_skeleton_set_weight(node, i, given.weight);
    }
    return s2d_skeleton_changed(skeleton) && started;
}

static s2d_variant_list layer_seconds_of(s2d_node node, const s2d_skeleton *skeleton) {
    float *seconds = s2d_lend(node, S2D_MAX_SKELETON_LAYERS, sizeof *seconds);
    size_t count = 0;
    for (int i = 0; seconds && i < S2D_MAX_SKELETON_LAYERS; i++) {
        seconds[i] = seconds_of(s2d_track_of(skeleton, i));
        count = seconds[i] > 0 ? (size_t)i + 1 : count;
    }
    return (s2d_variant_list){seconds, count};
}

static bool check_seconds(float seconds, const char *row) {
    return (seconds >= 0 && seconds < INFINITY) || s2d_fail(row, "%g seconds is negative, NaN or infinite", seconds);
}

static bool seek_layers(s2d_skeleton *skeleton, const float *seconds, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!check_seconds(seconds[i], "layer-seconds") ||
            !(seconds[i] == 0 || (i < S2D_MAX_SKELETON_LAYERS && s2d_track_of(skeleton, (int)i)) ||
              s2d_fail("layer-seconds", "layer %zu has no animation", i))) {
            return false;
        }
    }
    for (size_t i = 0; i < S2D_MAX_SKELETON_LAYERS; i++) {
        s2d_track *track = s2d_track_of(skeleton, (int)i);
        const float wanted = i < count ? seconds[i] : 0;
        if (track && seconds_of(track) != wanted) {
            s2d_seek_track(track, wanted);
        }
    }
    return s2d_skeleton_changed(skeleton);
}

static s2d_variant_list nested_animations_of(s2d_node node, const s2d_skeleton *skeleton) {
    nested_animation *nested = s2d_lend(node, skeleton->tracks.count, sizeof *nested);
    size_t count = 0;
    for (size_t i = 0; nested && i < skeleton->tracks.count; i++) {
        const s2d_track *track = &skeleton->tracks.items[i];
        if (track->layer >= S2D_MAX_SKELETON_LAYERS && !track->leaving) {
            nested[count++] = (nested_animation){name_of(skeleton->rig, track), times_of(track), seconds_of(track)};
        }
    }
    return (s2d_variant_list){nested, count};
}

/* Outer ones come first, as they may start those within them. */
static bool play_nested(s2d_node node, s2d_skeleton *skeleton, const nested_animation *nested, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!find_animation(skeleton->rig, nested[i].animation, true, "nested-animations") ||
            !check_seconds(nested[i].seconds, "nested-animations")) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const s2d_rig_animation *animation = find_animation(skeleton->rig, nested[i].animation, true, NULL);
        if (!s2d_skeleton_play(node, nested[i].animation, &(s2d_skeleton_play_desc){.times = nested[i].times})) {
            return false;
        }
        s2d_seek_track(s2d_track_of(skeleton, s2d_layer_for(animation, 0)), nested[i].seconds);
    }
    return s2d_skeleton_changed(skeleton);
}

static bool play(s2d_node node, const char *animation) {
    if (!is_given(animation)) {
        return s2d_skeleton_stop(node, 0, 0);
    }
    return (s2d_skeleton_is_playing(node, 0) && strcmp(animation, s2d_skeleton_get_animation(node, 0)) == 0) ||
           s2d_skeleton_play(node, animation, NULL);
}

static bool repeat_first(s2d_node node, s2d_skeleton *skeleton, int times) {
    s2d_track *track = s2d_track_of(skeleton, 0);
    if (!track) {
        return times == 0 || s2d_fail("animation-times", "%s has no animation", s2d_words_for_node(node).text);
    }
    repeat(track, times);
    return s2d_skeleton_changed(skeleton);
}

/* ---- What the game holds, whatever the animations say ---- */

/* Each kind of list has two of these as its members. */
typedef struct held {
    const char *name, *attachment;
    s2d_vec2 pair;
    float number;
    s2d_color color;
} held;

static s2d_variant_list held_by(s2d_node node, s2d_timeline_type type, s2d_armature_list list) {
    const s2d_skeleton *skeleton = SKELETON;
    held *items = s2d_lend(node, skeleton->overrides.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; items && i < skeleton->overrides.count; i++) {
        const s2d_override *override = &skeleton->overrides.items[i];
        const float *v = override->values;
        if (override->type != type) {
            continue;
        }
        held *item = &items[count++];
        *item = (held){skeleton->rig->names[list].items[override->target], .pair = {v[0], v[1]}, .number = v[0]};
        if (type == S2D_TIMELINE_COLOR) {
            item->color = (s2d_color){(uint8_t)v[0], (uint8_t)v[1], (uint8_t)v[2], (uint8_t)v[3]};
        } else if (type == S2D_TIMELINE_ATTACHMENT && v[0] >= 0) {
            item->attachment = skeleton->rig->attachments[(size_t)v[0]].name;
        }
    }
    return (s2d_variant_list){items, count};
}

static bool hold(s2d_node node, s2d_timeline_type type, const held *item) {
    const char *name = item->name ? item->name : "";
    switch (type) {
    case S2D_TIMELINE_POSITION:
        return s2d_skeleton_set_bone_position(node, name, item->pair.x, item->pair.y);
    case S2D_TIMELINE_ROTATION:
        return s2d_skeleton_set_bone_rotation(node, name, item->number);
    case S2D_TIMELINE_SCALE:
        return s2d_skeleton_set_bone_scale(node, name, item->pair.x, item->pair.y);
    case S2D_TIMELINE_IK_WEIGHT:
        return s2d_skeleton_set_ik_weight(node, name, item->number);
    case S2D_TIMELINE_COLOR:
        return s2d_skeleton_set_slot_color(node, name, item->color);
    default:
        return s2d_skeleton_set_attachment(node, name, is_given(item->attachment) ? item->attachment : NULL);
    }
}

/* In place of all others of that type. */
static bool hold_all(s2d_node node, s2d_timeline_type type, s2d_variant_list given) {
    s2d_skeleton *skeleton = SKELETON, old = *skeleton;
    bool done = true;
    memset(&skeleton->overrides, 0, sizeof skeleton->overrides);
    for (size_t i = 0; done && i < old.overrides.count; i++) {
        done = old.overrides.items[i].type == type ||
               S2D_PUSH(old.allocator, &skeleton->overrides, old.overrides.items[i]);
    }
    for (size_t i = 0; done && i < given.count; i++) {
        done = hold(node, type, (const held *)given.items + i);
    }
    s2d_free(old.allocator, done ? old.overrides.items : skeleton->overrides.items);
    skeleton->overrides = done ? skeleton->overrides : old.overrides;
    return s2d_skeleton_changed(skeleton) && done;
}

/* clang-format off */
#define TIMES .min = S2D_FOREVER, .max = INT32_MAX
#define S2D_STRUCT layer
static const s2d_property_desc layer_members[] = {
    S2D_MEMBER(animation, TEXT, "animation"),
    S2D_MEMBER(times, INT, "times", TIMES),
    S2D_MEMBER(bone, TEXT, "bone"),
    S2D_MEMBER(additive, BOOL, "additive"),
    S2D_MEMBER(speed, FLOAT, "speed", .max = S2D_MAX_TIME_SCALE, .initial.number = 1),
    S2D_MEMBER(weight, FLOAT, "weight", S2D_FRACTION, .initial.number = 1)};
#undef S2D_STRUCT

#define S2D_STRUCT nested_animation
static const s2d_property_desc nested_members[] = {
    S2D_MEMBER(animation, TEXT, "animation"),
    S2D_MEMBER(times, INT, "times", TIMES),
    S2D_MEMBER(seconds, FLOAT, "seconds", S2D_NOT_NEGATIVE)};
#undef S2D_STRUCT

#define S2D_STRUCT held
static const s2d_property_desc
    positions[] = {S2D_MEMBER(name, TEXT, "bone"), S2D_MEMBER(pair, VEC2, "position")},
    rotations[] = {S2D_MEMBER(name, TEXT, "bone"), S2D_MEMBER(number, FLOAT, "rotation")},
    scales[] = {S2D_MEMBER(name, TEXT, "bone"), S2D_MEMBER(pair, VEC2, "scale", .initial.vec2 = {1, 1})},
    weights[] = {S2D_MEMBER(name, TEXT, "constraint"), S2D_MEMBER(number, FLOAT, "weight", S2D_FRACTION)},
    attachments[] = {S2D_MEMBER(name, TEXT, "slot"), S2D_MEMBER(attachment, TEXT, "attachment")},
    colors[] = {S2D_MEMBER(name, TEXT, "slot"), S2D_MEMBER(color, COLOR, "color")};

#define HELD(ROW, members, type, list, row) \
    ROW(members, LIST, held_by(node, S2D_TIMELINE_##type, S2D_ARMATURE_##list), \
        hold_all(node, S2D_TIMELINE_##type, value), row, S2D_ITEM(RECORD, held, .name = "item", S2D_MEMBERS(members)))

#define ROWS(ROW) \
    ROW(armature, ARMATURE, s2d_skeleton_get_armature(node), s2d_skeleton_set_armature(node, value), "armature") \
    ROW(skin, TEXT, s2d_skeleton_get_skin(node), \
        strcmp(value, s2d_skeleton_get_skin(node)) == 0 || s2d_skeleton_set_skin(node, value), \
        "skin", .initial.text = "default") \
    ROW(layers, LIST, layers_of(node, SKELETON), change_layers(node, SKELETON, value.items, value.count), \
        "layers", S2D_ITEM(RECORD, layer, .name = "layer", S2D_MEMBERS(layer_members))) \
    ROW(animation, TEXT, s2d_skeleton_get_animation(node, 0), play(node, value), "animation", .transient = true) \
    ROW(times, INT, times_of(s2d_track_of(SKELETON, 0)), repeat_first(node, SKELETON, (int)value), \
        "animation-times", TIMES, .transient = true) \
    ROW(speed, FLOAT, s2d_skeleton_get_speed(node, 0), s2d_skeleton_set_speed(node, 0, value), \
        "animation-speed", .max = S2D_MAX_TIME_SCALE, .initial.number = 1, .transient = true) \
    ROW(seconds, LIST, layer_seconds_of(node, SKELETON), seek_layers(SKELETON, value.items, value.count), \
        "layer-seconds", S2D_ITEM(FLOAT, float, .name = "seconds", S2D_NOT_NEGATIVE)) \
    ROW(time, FLOAT, seconds_of(s2d_track_of(SKELETON, 0)), \
        (value == 0 && !s2d_skeleton_get_animation(node, 0)[0]) || s2d_skeleton_set_time(node, 0, value), \
        "animation-time", S2D_NOT_NEGATIVE, .transient = true) \
    ROW(nested, LIST, nested_animations_of(node, SKELETON), play_nested(node, SKELETON, value.items, value.count), \
        "nested-animations", S2D_ITEM(RECORD, nested_animation, .name = "item", S2D_MEMBERS(nested_members))) \
    HELD(ROW, positions, POSITION, BONES, "bone-positions") \
    HELD(ROW, rotations, ROTATION, BONES, "bone-rotations") \
    HELD(ROW, scales, SCALE, BONES, "bone-scales") \
    HELD(ROW, weights, IK_WEIGHT, IK, "ik-weights") \
    HELD(ROW, attachments, ATTACHMENT, SLOTS, "attachments") \
    HELD(ROW, colors, COLOR, SLOTS, "slot-colors")
S2D_DEFINE_ROWS(s2d_skeleton_rows, ROWS)

#define SOCKET_ROWS(ROW) \
    ROW(bone, TEXT, s2d_socket_get_bone(node), s2d_socket_name_bone(node, value), "bone", .initial.text = "")
S2D_DEFINE_ROWS(s2d_socket_rows, SOCKET_ROWS)
