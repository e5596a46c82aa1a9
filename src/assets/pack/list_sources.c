/* Finds the images to pack, and names them. */
#include "assets/pack/packer.h"
#include "base/path.h"
#include "formats/image/image_file.h"
#include "formats/number.h"

#include <errno.h>
#include <scene2d/atlas.h>
#include <stdlib.h>
#include <string.h>

typedef struct source_folder {
    const char *path;
    const char *prefix; /* of its images' names */
    s2d_file_identity identity;
    const struct source_folder *parent;
    struct source_folder *next; /* to be listed */
} source_folder;

typedef struct folder_walk {
    s2d_packer *packer;
    source_folder *current, *last;
    bool failed;
} folder_walk;

static bool has_extension(const char *name, const char *const *extensions) {
    while (*extensions && !s2d_path_has_extension(name, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

static bool add_source(s2d_packer *packer, const char *path, const char *prefix) {
    s2d_pack_source source = {.path = path, .identity = s2d_system_file_identity(path)};
    for (size_t i = 0; i < packer->old_images.count; i++) {
        if (s2d_same_file(source.identity, packer->old_images.items[i])) {
            return true;
        }
    }
    if (packer->sources.count == S2D_MAX_ATLAS_FRAMES) {
        return s2d_fail(packer->desc.output, "there are more than %d images, which is the limit", S2D_MAX_ATLAS_FRAMES);
    }
    const char *name = s2d_pack_file_name(path);
    const char *dot = strrchr(name, '.');
    const size_t stem_length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    source.stem_length = strlen(prefix) + stem_length;
    source.name = s2d_pack_format(packer, "%s%.*s", prefix,
                                  (int)(packer->desc.drop_extensions ? stem_length : strlen(name)), name);
    return source.name && s2d_pack_check_name(packer, source.name, path) &&
           (S2D_PUSH(&packer->hooks.allocator, &packer->sources, source) || s2d_fail_within(path));
}

static bool add_folder(folder_walk *walk, const char *path, const char *prefix) {
    const source_folder model = {path, prefix, s2d_system_file_identity(path), walk->current, NULL};
    for (const source_folder *above = model.parent; above; above = above->parent) {
        if (s2d_same_file(above->identity, model.identity)) {
            return s2d_fail(path, "it is a link to %s, which it lies in, so the folders form a loop", above->path);
        }
    }
    source_folder *folder = s2d_arena_allocate(&walk->packer->arena, 1, sizeof *folder);
    if (!folder) {
        return s2d_fail_within(path);
    }
    *folder = model;
    *(walk->last ? &walk->last->next : &walk->current) = folder;
    walk->last = folder;
    return true;
}

/* Whether it is an Aseprite file with its own export beside it, which then stands for it. */
static bool is_exported(s2d_packer *packer, const char *path) {
    static const char *const sources[] = {"aseprite", "ase", NULL};
    const char *png = has_extension(path, sources)
                          ? s2d_pack_format(packer, "%.*s.png", (int)(strrchr(path, '.') - path), path)
                          : NULL;
    return png && s2d_system_file_info(png).type == S2D_FILE_REGULAR;
}

static bool add_entry(folder_walk *walk, const char *name) {
    static const char *const readable[] = {S2D_IMAGE_EXTENSIONS, NULL};
    static const char *const unreadable[] = {"avif", "heic", "jxl", "dds", "ktx", "qoi", NULL};
    s2d_packer *packer = walk->packer;
    const char *path = s2d_pack_format(packer, "%s/%s", walk->current->path, name);
    if (!path) {
        return false;
    }
    if (s2d_system_file_info(path).type == S2D_FILE_FOLDER) {
        const char *prefix = s2d_pack_format(packer, "%s%s/", walk->current->prefix, name);
        return prefix && add_folder(walk, path, prefix);
    }
    if (has_extension(name, unreadable)) {
        s2d_log(&packer->hooks, S2D_LOG_WARNING, "%s: left out, as it is not a " S2D_IMAGE_FORMATS, path);
    }
    return !has_extension(name, readable) || is_exported(packer, path) ||
           add_source(packer, path, walk->current->prefix);
}

static bool visit_entry(void *user, const char *name) {
    folder_walk *walk = user;
    walk->failed = name[0] != '.' && !add_entry(walk, name); /* macOS leaves "._a.png" beside "a.png" */
    return !walk->failed;
}

static bool walk_folder(s2d_packer *packer, const char *path) {
    folder_walk walk = {.packer = packer};
    walk.failed = !add_folder(&walk, path, "");
    for (; walk.current && !walk.failed; walk.current = walk.current->next) {
        if (!s2d_system_list_folder(walk.current->path, visit_entry, &walk)) {
            return s2d_fail(walk.current->path, "cannot list the folder: %s", strerror(errno));
        }
    }
    return !walk.failed;
}

/* Outside Windows a backslash can be part of a name, and then it is no separator. */
static bool differs_as_written(const char *input, const char *normal) {
    return strchr(input, '\\') && s2d_system_file_info(input).type != S2D_FILE_ABSENT &&
           !s2d_same_file(s2d_system_file_identity(input), s2d_system_file_identity(normal));
}

static bool add_input(s2d_packer *packer, const char *input) {
    char *normal = s2d_path_normalize(&packer->hooks.allocator, input);
    if (!normal) {
        return s2d_fail_within(input);
    }
    const char *path = s2d_pack_format(packer, "%s", differs_as_written(input, normal) ? input : normal);
    s2d_free(&packer->hooks.allocator, normal);
    if (!path) {
        return false;
    }
    const s2d_file_type type = s2d_system_file_info(path).type;
    if (type == S2D_FILE_ABSENT) {
        return s2d_fail(path[0] ? path : "\"\"", "there is no such file or folder");
    }
    return type == S2D_FILE_FOLDER ? walk_folder(packer, path) : add_source(packer, path, "");
}

/* Numbers count by their value, so that "run2" comes before "run10". */
static int compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        size_t length = 1;
        if (s2d_is_digit(*a) && s2d_is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, "0123456789");
            const size_t other = strspn(b, "0123456789");
            if (length != other) {
                return length < other ? -1 : 1;
            }
        }
        const int order = memcmp(a, b, length);
        if (order != 0) {
            return order;
        }
        a += length;
        b += length;
    }
    return (*a != '\0') - (*b != '\0');
}

static int compare_sources(const void *first, const void *second) {
    const s2d_pack_source *a = first;
    const s2d_pack_source *b = second;
    int order = compare_naturally(a->name, b->name);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

/* A file that was given twice counts once. */
static bool drop_repeats(s2d_packer *packer) {
    s2d_pack_source *sources = packer->sources.items;
    size_t kept = 1;
    for (size_t i = 1; i < packer->sources.count; i++) {
        const s2d_pack_source *before = &sources[kept - 1];
        if (strcmp(before->name, sources[i].name) != 0) {
            sources[kept++] = sources[i];
        } else if (!s2d_same_file(before->identity, sources[i].identity)) {
            return s2d_fail(sources[i].path,
                            "it and %s would both be named \"%s\": rename one, or pack a folder that holds both",
                            before->path, before->name);
        }
    }
    packer->sources.count = kept;
    return true;
}

bool s2d_pack_list_sources(s2d_packer *packer) {
    for (size_t i = 0; i < packer->desc.input_count; i++) {
        if (!add_input(packer, packer->desc.inputs[i])) {
            return false;
        }
    }
    if (packer->sources.count == 0) {
        return s2d_fail(packer->desc.inputs[0], "there is no " S2D_IMAGE_FORMATS " image to pack");
    }
    qsort(packer->sources.items, packer->sources.count, sizeof *packer->sources.items, compare_sources);
    return drop_repeats(packer);
}
