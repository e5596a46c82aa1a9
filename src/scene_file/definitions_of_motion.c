/* Armatures in scene files. */
#include "scene_file/definitions.h"

#include "nodes/skeleton/armature.h"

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
    options->desc.texture = s2d_describe_texture_desc(file->assets, armature->desc.texture);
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
