/* Armatures from DragonBones files, and reloading those. */
#include "base/path.h"
#include "formats/dragonbones/dragonbones.h"
#include "formats/number.h"
#include "nodes/skeleton/skeleton.h"

#include <stdio.h>
#include <stdlib.h>

/* The first `length` bytes of `start`, and then `end`. */
static char *join_path(const s2d_allocator *allocator, const char *start, size_t length, const char *end) {
    char *path = s2d_allocate(allocator, length + strlen(end) + 1, 1);
    if (path) {
        memcpy(path, start, length);
        memcpy(path + length, end, strlen(end) + 1);
    }
    return path;
}

static bool exists(const s2d_assets *assets, const char *path) {
    const s2d_source *source = s2d_source_find(assets, path);
    return (source && source->contents.file.bytes) || s2d_file_exists(&assets->hooks, path);
}

static size_t length_without_extension(const char *path) {
    const char *dot = strrchr(s2d_path_file_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

bool s2d_find_armature_atlas(const s2d_assets *assets, const char *path, char **atlas) {
    /* The editor's names for it, over the years. The last are in its folder, whatever its own name is. */
    static const char *const endings[] = {"_tex.json",       "_tex_0.json",     "_tex_1.json",  "_texture.json",
                                          "_texture_0.json", "_texture_1.json", "texture.json", "texture_1.json"};
    size_t stem = length_without_extension(path);
    stem -= stem >= 4 && memcmp(path + stem - 4, "_ske", 4) == 0 ? 4 : 0;
    for (size_t i = 0; i < S2D_COUNT_OF(endings); i++) {
        const size_t length = endings[i][0] == '_' ? stem : (size_t)(s2d_path_file_name(path) - path);
        *atlas = join_path(&assets->hooks.allocator, path, length, endings[i]);
        if (!*atlas || exists(assets, *atlas)) {
            return *atlas || s2d_fail_within(path);
        }
        s2d_free(&assets->hooks.allocator, *atlas);
    }
    *atlas = NULL;
    return true;
}

bool s2d_find_next_atlas(const s2d_assets *assets, char **atlas) {
    enum { MOST_DIGITS = 4 };
    char *old = *atlas;
    const size_t end = length_without_extension(old);
    size_t first = end;
    while (first > 0 && end - first < MOST_DIGITS && s2d_is_digit(old[first - 1])) {
        first--;
    }
    const bool is_numbered = first > 0 && first < end && old[first - 1] == '_';
    char ending[32] = "";
    (void)snprintf(ending, sizeof ending, "%0*ld%.16s", (int)(end - first),
                   is_numbered ? strtol(old + first, NULL, 10) + 1 : 0, old + end);
    *atlas = is_numbered ? join_path(&assets->hooks.allocator, old, first, ending) : NULL;
    const bool worked = *atlas || !is_numbered || s2d_fail_within(old);
    if (*atlas && !exists(assets, *atlas)) {
        s2d_free(&assets->hooks.allocator, *atlas);
        *atlas = NULL;
    }
    s2d_free(&assets->hooks.allocator, old);
    return worked;
}

/* One of the atlases of an armature that is being read. */
typedef struct loaded_atlas {
    s2d_atlas *atlas;
} loaded_atlas;

typedef S2D_ARRAY(loaded_atlas) atlas_array;

/* The armature watches them too, as one may gain an image that it lacked. */
static bool load_atlas(s2d_armature *armature, const char *path, atlas_array *atlases) {
    s2d_assets *assets = armature->assets;
    s2d_file file;
    if (!(S2D_RESERVE(&assets->hooks.allocator, atlases, atlases->count + 1) || s2d_fail_within(path)) ||
        !s2d_reloadable_open_file(&armature->reader, path, &file)) {
        return false;
    }
    s2d_store_close_file(assets, path, &file);
    const s2d_filter filter = assets->filter;
    assets->filter = armature->store_filter;
    s2d_atlas *atlas = s2d_atlas_load(assets, path, &(s2d_atlas_desc){.texture = armature->desc.texture});
    assets->filter = filter;
    atlases->items[atlases->count].atlas = atlas;
    atlases->count += atlas != NULL;
    return atlas != NULL;
}

static bool load_atlases(s2d_armature *armature, atlas_array *atlases) {
    const s2d_assets *assets = armature->assets;
    const char *given = armature->desc.atlas;
    char *path = given ? s2d_copy_text(&assets->hooks.allocator, given, strlen(given)) : NULL;
    bool loaded = given ? path || s2d_fail_within(given) : s2d_find_armature_atlas(assets, armature->path, &path);
    if (loaded && !path) {
        return s2d_fail(armature->path,
                        "there is no atlas beside it, such as NAME_tex.json for NAME_ske.json: give its path");
    }
    while (loaded && path) {
        loaded = load_atlas(armature, path, atlases) && s2d_find_next_atlas(assets, &path);
    }
    s2d_free(&assets->hooks.allocator, path);
    return loaded;
}

/* An image that no atlas has shows nothing, as in the editor. */
static bool find_frames(s2d_armature *armature, s2d_dragonbones *file, atlas_array *atlases) {
    const char *first_missing = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < file->attachments.count; i++) {
        s2d_attachment_desc *attachment = &file->attachments.items[i];
        if (attachment->image && atlases->count == 0 && !load_atlases(armature, atlases)) {
            return false;
        }
        for (size_t k = 0; attachment->image && !attachment->frame && k < atlases->count; k++) {
            const s2d_atlas *atlas = atlases->items[k].atlas;
            attachment->frame =
                s2d_atlas_has_frame(atlas, attachment->image) ? s2d_atlas_find_frame(atlas, attachment->image) : NULL;
        }
        if (attachment->image && !attachment->frame) {
            first_missing = missing++ ? first_missing : attachment->image;
            attachment->image = NULL;
        }
    }
    if (missing > 0) {
        s2d_log(&armature->assets->hooks, S2D_LOG_WARNING, "%s: its atlas lacks %zu of its images, such as \"%.200s\"",
                armature->path, missing, first_missing);
    }
    return true;
}

static s2d_rig *read_rig(s2d_armature *armature) {
    s2d_assets *assets = armature->assets;
    s2d_document *document = s2d_reloadable_open_document(&armature->reader, &s2d_dragonbones_format, armature->path);
    s2d_dragonbones file = {.arena.allocator = assets->hooks.allocator};
    atlas_array atlases = {0};
    s2d_rig *rig = NULL;
    if (document && s2d_read_dragonbones(&assets->hooks, &document->root, armature->desc.name, &file) &&
        find_frames(armature, &file, &atlases)) {
        const s2d_armature_desc desc = {file.bones.items,
                                        file.bones.count,
                                        file.slots.items,
                                        file.slots.count,
                                        file.attachments.items,
                                        file.attachments.count,
                                        file.ik.items,
                                        file.ik.count,
                                        file.animations.items,
                                        file.animations.count,
                                        NULL};
        rig = s2d_rig_build(assets, &desc, file.armatures.items, file.armatures.count, armature->path);
    }
    for (size_t i = 0; i < atlases.count; i++) {
        s2d_atlas_release(atlases.items[i].atlas);
    }
    S2D_FREE_ARRAY(&assets->hooks.allocator, &atlases);
    s2d_dragonbones_free(&file);
    s2d_document_free(document);
    return rig;
}

static bool reload(s2d_reloadable *reader, s2d_reload_stats *stats) {
    s2d_armature *armature = S2D_OWNER(reader, s2d_armature, reader);
    s2d_rig *rig = read_rig(armature);
    if (!rig || !(s2d_replace_rig(armature, rig) || s2d_fail_within(armature->path))) {
        return false;
    }
    stats->armatures++;
    s2d_log(&armature->assets->hooks, S2D_LOG_INFO, "reloaded %s", armature->path);
    return true;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static s2d_armature *find_loaded(const s2d_armature *wanted) {
    const s2d_texture_desc own = wanted->desc.texture;
    for (s2d_link *link = wanted->assets->reloadables.first; link; link = link->next) {
        s2d_reloadable *reader = S2D_OWNER(link, s2d_reloadable, in_store);
        s2d_armature *other = reader->reload == reload ? S2D_OWNER(reader, s2d_armature, reader) : NULL;
        const s2d_texture_desc *texture = other ? &other->desc.texture : NULL;
        if (other && same_text(other->path, wanted->path) && same_text(other->desc.name, wanted->desc.name) &&
            same_text(other->desc.atlas, wanted->desc.atlas) && other->store_filter == wanted->store_filter &&
            texture->filter == own.filter && texture->mipmaps == own.mipmaps && texture->standalone == own.standalone &&
            texture->premultiplied == own.premultiplied) {
            return other;
        }
    }
    return NULL;
}

s2d_armature *s2d_armature_load(s2d_assets *assets, const char *path, const s2d_armature_file_desc *desc) {
    const s2d_armature_file_desc given = desc ? *desc : (s2d_armature_file_desc){0};
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path") ||
        !s2d_check_filter(given.texture.filter, __func__)) {
        return NULL;
    }
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_armature *armature = s2d_armature_begin(assets, path);
    if (!armature) {
        return NULL;
    }
    armature->path = s2d_path_normalize(allocator, path);
    armature->desc =
        (s2d_armature_file_desc){given.name ? s2d_copy_text(allocator, given.name, strlen(given.name)) : NULL,
                                 given.atlas ? s2d_path_normalize(allocator, given.atlas) : NULL, given.texture};
    armature->store_filter = assets->filter;
    armature->reader = (s2d_reloadable){assets, .reload = reload};
    const bool named =
        (armature->path && !armature->desc.name == !given.name && !armature->desc.atlas == !given.atlas) ||
        s2d_fail_within(path);
    s2d_armature *loaded = named ? find_loaded(armature) : NULL;
    armature->rig = named && !loaded ? read_rig(armature) : NULL;
    if (armature->rig) {
        s2d_reloadable_start(&armature->reader);
        return armature;
    }
    s2d_armature_release(armature);
    return loaded ? s2d_armature_retain(loaded) : NULL;
}
