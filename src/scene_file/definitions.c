#include "scene_file/definitions.h"

#include "assets/named_file.h"
#include "base/path.h"
#include "formats/number.h"
#include "platform/any_case.h"
#include "platform/system.h"

#include <scene2d/scene.h>
#include <scene2d/scene_file.h>
#include <string.h>

const s2d_definition *const s2d_asset_definitions[] = {&s2d_texture_definition,   &s2d_atlas_definition,
                                                       &s2d_frame_definition,     &s2d_animation_definition,
                                                       &s2d_font_definition,      &s2d_material_definition,
                                                       &s2d_tileset_definition,   &s2d_armature_definition,
                                                       &s2d_keyframes_definition, NULL};

const s2d_definition *const s2d_node_definitions[] = {&s2d_level_definition, &s2d_map_definition, &s2d_world_definition,
                                                      &s2d_particles_definition, NULL};

const char *const s2d_filter_names[] = {"default", "linear", "nearest", NULL};

static const s2d_property_desc normal_pair_members[] = {
    {"frame", S2D_VARIANT_FRAME, S2D_FIELD(s2d_normal_pair, frame)},
    {"normals", S2D_VARIANT_FRAME, S2D_FIELD(s2d_normal_pair, normals)}};
const s2d_property_desc s2d_normal_pair_desc = {"normal map", S2D_VARIANT_RECORD, .size = sizeof(s2d_normal_pair),
                                                S2D_MEMBERS(normal_pair_members)};

const s2d_definition *s2d_definition_of(s2d_variant_type type) {
    const s2d_definition *const *definition = s2d_asset_definitions;
    while (*definition && (*definition)->record.type != type) {
        definition++;
    }
    return *definition;
}

const s2d_definition *s2d_definition_of_node(s2d_node node) {
    const s2d_definition *const *definition = s2d_node_definitions;
    while (*definition && !(*definition)->fits(node)) {
        definition++;
    }
    return *definition;
}

const char *s2d_cause_of(const char *error) {
    for (;;) {
        const size_t length = strspn(error, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (!memchr(error, '_', length) || strncmp(error + length, ": ", 2) != 0) {
            return error;
        }
        error += length + 2;
    }
}

const s2d_property_desc *s2d_desc_of_type(s2d_variant_type type) {
    static const s2d_property_desc plain[] = {{"bool", S2D_VARIANT_BOOL, .size = sizeof(bool)},
                                              {"number", S2D_VARIANT_FLOAT, .size = sizeof(double)},
                                              {"vec2", S2D_VARIANT_VEC2, .size = sizeof(s2d_vec2)},
                                              {"vec4", S2D_VARIANT_VEC4, .size = 4 * sizeof(float)},
                                              {"rect", S2D_VARIANT_RECT, .size = sizeof(s2d_rect)},
                                              {"affine", S2D_VARIANT_AFFINE, .size = sizeof(s2d_affine)},
                                              {"color", S2D_VARIANT_COLOR, .size = sizeof(s2d_color)},
                                              {"text", S2D_VARIANT_TEXT, .size = sizeof(char *)}};
    for (size_t i = 0; i < S2D_COUNT_OF(plain); i++) {
        if (plain[i].type == type) {
            return &plain[i];
        }
    }
    const s2d_definition *definition = s2d_definition_of(type);
    return definition ? &definition->record : NULL;
}

s2d_variant_type s2d_plain_type_of(s2d_element_type type, const char *text, size_t count) {
    static const s2d_variant_type arrays[] = {[2] = S2D_VARIANT_VEC2, [4] = S2D_VARIANT_VEC4, [6] = S2D_VARIANT_AFFINE};
    switch (type) {
    case S2D_ELEMENT_BOOLEAN:
        return S2D_VARIANT_BOOL;
    case S2D_ELEMENT_NUMBER:
        return S2D_VARIANT_FLOAT;
    case S2D_ELEMENT_STRING:
        return s2d_parse_hex_color(text, &(s2d_color){0}) ? S2D_VARIANT_COLOR : S2D_VARIANT_TEXT;
    default:
        return type == S2D_ELEMENT_NUMBERS && count < S2D_COUNT_OF(arrays) ? arrays[count] : S2D_VARIANT_NONE;
    }
}

s2d_scene *s2d_create_model_scene(s2d_assets *assets) {
    const s2d_heard_failures heard = assets->heard; /* which a new level would forget */
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = assets});
    assets->heard = heard;
    assets->holds -= scene != NULL;
    return scene;
}

void s2d_destroy_model_scene(s2d_scene *scene) {
    if (scene) {
        s2d_store_hold(s2d_scene_assets(scene));
        s2d_scene_destroy(scene);
    }
}

s2d_texture_desc s2d_describe_texture_desc(const s2d_assets *assets, s2d_texture_desc desc, s2d_filter inherited) {
    desc.filter = desc.filter == S2D_FILTER_DEFAULT ? inherited : desc.filter;
    desc.filter = desc.filter == assets->filter ? S2D_FILTER_DEFAULT : s2d_effective_filter(desc.filter);
    desc.standalone = desc.standalone && !desc.mipmaps;
    return desc;
}

static bool is_listed(const char *list, const char *key) {
    const size_t length = strlen(key);
    for (const char *at = strstr(list, key); at; at = strstr(at + 1, key)) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

bool s2d_require_one_of(const s2d_options *options, const char *keys) {
    size_t count = !options->element->first && options->file && is_listed(keys, "file");
    for (const s2d_element *member = options->element->first; member; member = member->next) {
        count += member->type != S2D_ELEMENT_NULL && is_listed(keys, member->name);
    }
    return count == 1 || s2d_fail(__func__, "it needs %s: %s", strchr(keys, ' ') ? "one of these" : "this", keys);
}

bool s2d_allow_only(const s2d_options *options, const char *key, const char *allowed) {
    const s2d_element *member = s2d_element_field(options->element, key) ? options->element->first : NULL;
    while (member && (strcmp(member->name, key) == 0 || is_listed(allowed, member->name))) {
        member = member->next;
    }
    return !member || s2d_fail(__func__, "\"%s\" does not go with \"%s\"", member->name, key);
}

bool s2d_spend_bytes(s2d_scene_file *file, size_t count, size_t size) {
    if (size > 0 && count > (S2D_MAX_SCENE_FILE_BYTES - file->bytes) / size) {
        return s2d_fail(__func__, "the file's contents come to more than the limit of %d bytes",
                        S2D_MAX_SCENE_FILE_BYTES);
    }
    file->bytes += count * size;
    return true;
}

/* Takes `path`, which may be NULL. */
static const char *keep(s2d_scene_file *file, char *path) {
    const char *kept = path ? s2d_arena_copy_text(&file->arena, path, strlen(path)) : NULL;
    s2d_free(&file->arena.allocator, path);
    return kept;
}

const char *s2d_resolve_path(s2d_scene_file *file, const char *name) {
    return keep(file, s2d_store_find_file(file->assets, file->path, name));
}

const char *s2d_relate_path(s2d_scene_file *file, const char *path) {
    const s2d_allocator *allocator = &file->arena.allocator;
    const char *from = file->path;
    if (!s2d_paths_compare(from, path)) {
        char folder[S2D_LONGEST_PATH];
        if (!s2d_system_current_folder(folder, sizeof folder - 1)) {
            s2d_fail(__func__, "the current folder is unknown, and so is the way to %s", path);
            return NULL;
        }
        memcpy(folder + strlen(folder), "/", 2);
        from = keep(file, s2d_path_beside(allocator, folder, from));
        path = from ? keep(file, s2d_path_beside(allocator, folder, path)) : NULL;
    }
    const char *name = path ? keep(file, s2d_path_relative(allocator, from, path)) : NULL;
    /* That would be the name of an asset. */
    return name && name[0] == '@' ? keep(file, s2d_path_key(allocator, "./", name)) : name;
}
