/* How a scene file gives an asset, or a node that comes from another file: as a record of the options that make it. */
#ifndef S2D_SCENE_FILE_DEFINITIONS_H
#define S2D_SCENE_FILE_DEFINITIONS_H

#include "assets/store.h"
#include "formats/document/document.h"

#include <scene2d/variant.h>

/* The file that is being read or written. */
typedef struct s2d_scene_file {
    s2d_assets *assets;
    const char *path; /* normalised */
    s2d_arena arena;  /* for options and values */
    size_t bytes;     /* towards S2D_MAX_SCENE_FILE_BYTES */
} s2d_scene_file;

/* The start of every definition's options. */
typedef struct s2d_options {
    const char *file; /* as the store knows it. A path alone stands for options that have nothing else */
    /* From `describe`. */
    const char *label;      /* what to name it by, if not by `file` */
    const char *zero_shown; /* a member that is written even if it is zero */
    bool is_cached;         /* the same options give the same asset, so it needs no name */
    /* For `create`. */
    const s2d_element *element;
} s2d_options;

typedef struct s2d_definition {
    const char *key;          /* of its table in a file, or in a node */
    s2d_property_desc record; /* the options. Its `type` is the asset's */
    /* Fills in zeroed options, or says why no file can give it. */
    bool (*describe)(s2d_scene_file *file, s2d_variant thing, s2d_options *options);
    /* An asset with one reference, or a child of `parent`. On failure it is null. */
    s2d_variant (*create)(s2d_scene_file *file, const s2d_options *options, s2d_node parent);
    /* For nodes: whether one came from such a file. */
    bool (*fits)(s2d_node node);
} s2d_definition;

extern const s2d_definition s2d_texture_definition, s2d_atlas_definition, s2d_frame_definition,
    s2d_animation_definition, s2d_font_definition, s2d_material_definition, s2d_tileset_definition,
    s2d_armature_definition, s2d_keyframes_definition;
extern const s2d_definition s2d_map_definition, s2d_world_definition, s2d_level_definition, s2d_particles_definition;

enum { S2D_MOST_ASSET_TYPES = 16 };

/* Each ends with NULL. An asset refers only to those of its own type and earlier ones. */
extern const s2d_definition *const s2d_asset_definitions[];
extern const s2d_definition *const s2d_node_definitions[];

/* NULL for a type that is no asset. */
const s2d_definition *s2d_definition_of(s2d_variant_type type);
/* NULL for a node that came from no editor's file. */
const s2d_definition *s2d_definition_of_node(s2d_node node);
/* A member of the type S2D_VARIANT_NONE is an s2d_variant. This describes what one of some type holds, or is NULL. */
const s2d_property_desc *s2d_desc_of_type(s2d_variant_type type);
/* The type of such a member that is not named in the file, or S2D_VARIANT_NONE. */
s2d_variant_type s2d_plain_type_of(s2d_element_type type, const char *text, size_t count);

typedef struct s2d_normal_pair {
    s2d_frame *frame, *normals;
} s2d_normal_pair;

extern const s2d_property_desc s2d_normal_pair_desc;

/* A scene for the library's own use, which does not keep its store alive. NULL is ignored. */
s2d_scene *s2d_create_model_scene(s2d_assets *assets);
void s2d_destroy_model_scene(s2d_scene *scene);
/* The records of a node that is a map, or NULL. */
const struct s2d_map_records *s2d_records_of(s2d_node node);

/* An error without the names of the functions that it starts with. */
const char *s2d_cause_of(const char *error);

/* ---- For the definitions ---- */

extern const char *const s2d_filter_names[];

#define S2D_FILE_MEMBER                                                                                                \
    { "file", S2D_VARIANT_TEXT, S2D_FIELD(s2d_options, file) }
/* NOLINTBEGIN(bugprone-macro-parentheses): a field's name cannot take them */
#define S2D_TEXTURE_MEMBERS(type, desc)                                                                                \
    {"filter", S2D_VARIANT_ENUM, S2D_FIELD(type, desc.filter), .names = s2d_filter_names},                             \
        {"mipmaps", S2D_VARIANT_BOOL, S2D_FIELD(type, desc.mipmaps)},                                                  \
        {"standalone", S2D_VARIANT_BOOL, S2D_FIELD(type, desc.standalone)}, {                                          \
        "premultiplied", S2D_VARIANT_BOOL, S2D_FIELD(type, desc.premultiplied)                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define S2D_LIST_FIELD(type, items, count, desc)                                                                       \
    S2D_VARIANT_LIST, .offset = offsetof(type, items), .size = sizeof(void *), .count_offset = offsetof(type, count),  \
                      .item = (desc)

/* Without what the file's own filter says. `inherited` is the store's at the load, if the desc does not have it. */
s2d_texture_desc s2d_describe_texture_desc(const s2d_assets *assets, s2d_texture_desc desc, s2d_filter inherited);
/* Fails unless the options have exactly one of the members that `keys` lists, as in "file source". */
bool s2d_require_one_of(const s2d_options *options, const char *keys);
/* Fails if they have `key`, and any member that `allowed` does not list. */
bool s2d_allow_only(const s2d_options *options, const char *key, const char *allowed);
/* Counts them, and fails past the limit. */
bool s2d_spend_bytes(s2d_scene_file *file, size_t count, size_t size);
/* These give text in the file's arena: from a name in the file to a path, and back. */
const char *s2d_resolve_path(s2d_scene_file *file, const char *name);
const char *s2d_relate_path(s2d_scene_file *file, const char *path);

#endif
