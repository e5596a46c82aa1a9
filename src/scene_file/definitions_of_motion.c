/* Armatures and keyframes in scene files. */
#include "scene_file/definitions.h"

#include "nodes/skeleton/armature.h"

#include <math.h>
#include <scene2d/keyframes.h>

/* ---- Armatures ---- */

typedef struct armature_options {
    s2d_options base;
    s2d_armature_file_desc desc;
} armature_options;

static bool describe_armature(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_armature *armature = thing.armature;
    armature_options *options = (armature_options *)base;
    if (!armature->path) {
        return s2d_fail(__func__, "its armature was built in code, not loaded from a file");
    }
    *options = (armature_options){{armature->path, .is_cached = true}, armature->desc};
    options->desc.texture = s2d_describe_texture_desc(file->assets, armature->desc.texture, armature->store_filter);
    options->desc.atlas = armature->desc.atlas ? s2d_relate_path(file, armature->desc.atlas) : NULL;
    return options->desc.atlas || !armature->desc.atlas;
}

static s2d_variant create_armature(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    s2d_armature_file_desc desc = ((const armature_options *)base)->desc;
    const bool found =
        s2d_require_one_of(base, "file") && (!desc.atlas || (desc.atlas = s2d_resolve_path(file, desc.atlas)) != NULL);
    return (s2d_variant){S2D_VARIANT_ARMATURE,
                         .armature = found ? s2d_armature_load(file->assets, base->file, &desc) : NULL};
}

static const s2d_property_desc armature_members[] = {
    S2D_FILE_MEMBER,
    {"name", S2D_VARIANT_TEXT, S2D_FIELD(armature_options, desc.name)},
    {"atlas", S2D_VARIANT_TEXT, S2D_FIELD(armature_options, desc.atlas)},
    S2D_TEXTURE_MEMBERS(armature_options, desc.texture)};

const s2d_definition s2d_armature_definition = {
    "armatures",
    {"armature", S2D_VARIANT_ARMATURE, .size = sizeof(armature_options), S2D_MEMBERS(armature_members)},
    describe_armature,
    .create = create_armature};

/* ---- Keyframes ---- */

typedef struct keyframes_options {
    s2d_options base;
    s2d_keyframes_desc desc;
} keyframes_options;

static bool describe_keyframes(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    (void)file;
    s2d_keyframes_desc desc = s2d_keyframes_get_desc(thing.keyframes);
    float last = desc.mark_count > 0 ? desc.marks[desc.mark_count - 1].time : 0;
    for (size_t i = 0; i < desc.track_count; i++) {
        last = fmaxf(last, desc.tracks[i].keys[desc.tracks[i].key_count - 1].time);
    }
    desc.seconds = desc.seconds == last ? 0 : desc.seconds;
    desc.times = desc.times == 1 ? 0 : desc.times;
    ((keyframes_options *)base)->desc = desc;
    return true;
}

static s2d_variant create_keyframes(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    return (s2d_variant){S2D_VARIANT_KEYFRAMES,
                         .keyframes = s2d_keyframes_create(file->assets, &((const keyframes_options *)base)->desc)};
}

#define EASES(name) name "-in", name "-out", name "-in-out"
static const char *const eases[] = {"linear",        EASES("sine"), EASES("quad"), EASES("cubic"), EASES("quart"),
                                    EASES("quint"),  EASES("expo"), EASES("circ"), EASES("back"),  EASES("elastic"),
                                    EASES("bounce"), EASES("rate"), NULL};
_Static_assert(S2D_COUNT_OF(eases) == S2D_EASE_RATE_IN_OUT + 2, "each curve has a name");

static const s2d_property_desc key_members[] = {
    {"time", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_keyframe, time)},
    {"value", S2D_VARIANT_NONE, S2D_FIELD(s2d_keyframe, value)},
    {"ease", S2D_VARIANT_ENUM, S2D_FIELD(s2d_keyframe, ease), .names = eases},
    {"ease-parameter", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_keyframe, ease_parameter)},
    {"step", S2D_VARIANT_BOOL, S2D_FIELD(s2d_keyframe, step)}};
static const s2d_property_desc key_item = {"key", S2D_VARIANT_RECORD, .size = sizeof(s2d_keyframe),
                                           S2D_MEMBERS(key_members)};
static const s2d_property_desc track_members[] = {
    {"node", S2D_VARIANT_TEXT, S2D_FIELD(s2d_keyframe_track, node)},
    {"property", S2D_VARIANT_TEXT, S2D_FIELD(s2d_keyframe_track, property)},
    {"keys", S2D_LIST_FIELD(s2d_keyframe_track, keys, key_count, &key_item)}};
static const s2d_property_desc track_item = {"track", S2D_VARIANT_RECORD, .size = sizeof(s2d_keyframe_track),
                                             S2D_MEMBERS(track_members)};
static const s2d_property_desc mark_members[] = {{"time", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_keyframe_mark, time)},
                                                 {"name", S2D_VARIANT_TEXT, S2D_FIELD(s2d_keyframe_mark, name)}};
static const s2d_property_desc mark_item = {"mark", S2D_VARIANT_RECORD, .size = sizeof(s2d_keyframe_mark),
                                            S2D_MEMBERS(mark_members)};
static const s2d_property_desc keyframes_members[] = {
    {"seconds", S2D_VARIANT_FLOAT, S2D_FIELD(keyframes_options, desc.seconds)},
    {"times", S2D_VARIANT_INT, S2D_FIELD(keyframes_options, desc.times)},
    {"tracks", S2D_LIST_FIELD(keyframes_options, desc.tracks, desc.track_count, &track_item)},
    {"marks", S2D_LIST_FIELD(keyframes_options, desc.marks, desc.mark_count, &mark_item)}};

const s2d_definition s2d_keyframes_definition = {
    "keyframes",
    {"keyframes", S2D_VARIANT_KEYFRAMES, .size = sizeof(keyframes_options), S2D_MEMBERS(keyframes_members)},
    describe_keyframes,
    .create = create_keyframes};
