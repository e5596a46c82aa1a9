#include "assets/named_file.h"

#include "assets/source.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"
#include "formats/image/image_file.h"
#include "platform/any_case.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

typedef struct file_search {
    const s2d_hooks *hooks;
    const char *data_file;
    bool no_memory; /* stops the search */
    char found[S2D_LONGEST_PATH];
} file_search;

/* `length` bytes of `name`, then a dot and `extension` if there is one, as seen from the data file. */
static bool try_name(file_search *search, const char *name, size_t length, const char *extension) {
    char relative[S2D_LONGEST_PATH];
    if (search->no_memory || length + 1 + strlen(extension) >= sizeof relative) {
        return false;
    }
    (void)snprintf(relative, sizeof relative, "%.*s%s%s", (int)length, name, extension[0] ? "." : "", extension);
    char *path = s2d_path_beside(&search->hooks->allocator, search->data_file, relative);
    const bool found = path && s2d_find_in_any_case(search->hooks, path, search->found);
    search->no_memory = !path;
    s2d_free(&search->hooks->allocator, path);
    return found;
}

static bool try_ends(file_search *search, const char *name) {
    enum { MOST_PARTS = 64 };
    const char *end = name;
    for (int i = 0; i < MOST_PARTS && *end; i++) {
        if (try_name(search, end, strlen(end), "")) {
            return true;
        }
        end += strcspn(end, "/\\");
        end += strspn(end, "/\\");
    }
    return false;
}

/* "a.pvr.ccz" gives "a.pvr.png" and "a.png", and a name with no extension gets one. */
static bool try_image_extensions(file_search *search, const char *path) {
    static const char *const extensions[] = {S2D_IMAGE_EXTENSIONS};
    const char *name = s2d_path_file_name(path);
    size_t length = strlen(name);
    for (int dropped = 0; dropped <= 2 && length > 0; dropped++) {
        for (size_t i = 0; i < S2D_COUNT_OF(extensions); i++) {
            if (try_name(search, name, length, extensions[i])) {
                return true;
            }
        }
        while (length > 0 && name[--length] != '.') {
        }
    }
    return false;
}

static void warn_of_substitute(const file_search *search, const char *name) {
    s2d_log(search->hooks, S2D_LOG_WARNING, "%s: there is no \"%s\", so %s is used instead", search->data_file, name,
            search->found);
}

char *s2d_find_named_file(const s2d_hooks *hooks, const char *data_file, const char *name) {
    char *path = s2d_path_beside(&hooks->allocator, data_file, name);
    if (path && name[0] != '\0' && s2d_file_exists(hooks, path)) {
        return path;
    }
    file_search search = {.hooks = hooks, .data_file = data_file, .no_memory = !path};
    char *found = NULL;
    if (try_ends(&search, name)) {
        warn_of_substitute(&search, name);
        found = s2d_copy_text(&hooks->allocator, search.found, strlen(search.found));
    } else if (!search.no_memory) {
        s2d_fail("cannot find the file that it names", "\"%s\" would be at %s", name, path);
    }
    s2d_free(&hooks->allocator, path);
    if (!found) {
        s2d_fail_within(data_file);
    }
    return found;
}

/* A reload may be about to give it another size. */
static bool has_stated_size(const s2d_texture *texture, const s2d_named_image *image) {
    const s2d_texture *next = texture->update.resized ? texture->update.resized : texture;
    return (texture->width == image->width && texture->height == image->height) ||
           (next->width == image->width && next->height == image->height);
}

static s2d_texture *load_found(s2d_assets *assets, const s2d_named_image *image, const file_search *search,
                               bool check_size) {
    s2d_texture *texture =
        s2d_texture_load_keyed(assets, search->found, &image->desc, image->color_key, image->data_file);
    if (texture && check_size && !has_stated_size(texture, image)) {
        s2d_fail(image->data_file, "cannot find the image \"%s\" of %d x %d, and %s is not it: that is %d x %d",
                 image->name, image->width, image->height, search->found, texture->width, texture->height);
        s2d_texture_release(texture);
        return NULL;
    }
    if (texture && image->name && image->name[0]) {
        warn_of_substitute(search, image->name);
    }
    return texture;
}

static s2d_texture *load_substitute(s2d_assets *assets, const s2d_named_image *image, const char *expected) {
    file_search search = {.hooks = &assets->hooks, .data_file = image->data_file};
    const bool states_size = expected && image->width > 0 && image->height > 0;
    if (expected && try_ends(&search, image->name)) {
        return load_found(assets, image, &search, false);
    }
    if ((expected && try_image_extensions(&search, image->name)) ||
        (image->or_own_name && (states_size || !expected) && try_image_extensions(&search, image->data_file))) {
        return load_found(assets, image, &search, states_size);
    }
    if (search.no_memory) {
        s2d_fail_within(image->data_file);
    } else if (expected) {
        s2d_fail(image->data_file, "cannot find the image \"%s\": it is not at %s, nor beside this file", image->name,
                 expected);
    } else {
        s2d_fail(image->data_file, "it names no image%s",
                 image->or_own_name ? ", and none beside it has its name" : "");
    }
    return NULL;
}

s2d_texture *s2d_texture_load_named(s2d_assets *assets, const s2d_named_image *image) {
    if (!image->name || image->name[0] == '\0') {
        return load_substitute(assets, image, NULL);
    }
    char *path = s2d_path_beside(&assets->hooks.allocator, image->data_file, image->name);
    if (!path) {
        s2d_fail_within(image->data_file);
        return NULL;
    }
    /* Tries to load before it searches, so that the usual case opens the file once, or not at all if it is cached. */
    const s2d_error earlier = s2d_error_save();
    s2d_texture *texture = s2d_texture_load_keyed(assets, path, &image->desc, image->color_key, image->data_file);
    if (!texture && !s2d_file_exists(&assets->hooks, path)) {
        s2d_error_restore(&earlier);
        texture = load_substitute(assets, image, path);
    }
    s2d_free(&assets->hooks.allocator, path);
    return texture;
}

char *s2d_store_find_file(const s2d_assets *assets, const char *data_file, const char *name) {
    char *path = s2d_path_beside(&assets->hooks.allocator, data_file, name);
    if (!path) {
        s2d_fail_within(data_file);
        return NULL;
    }
    const s2d_source *source = s2d_source_find(assets, path);
    if (source && source->contents.file.bytes) {
        return path;
    }
    s2d_free(&assets->hooks.allocator, path);
    return s2d_find_named_file(&assets->hooks, data_file, name);
}
