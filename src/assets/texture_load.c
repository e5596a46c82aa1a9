/* Textures from image files, and their cache. */
#include "assets/source.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"

#include <stdio.h>
#include <string.h>

/* A cache key starts with UPRIGHT or AS_STORED, a letter for the desc, and the colour key in hexadecimal. */
enum { KEY_PREFIX = 10, UPRIGHT = 'u', AS_STORED = 's' };

char s2d_texture_desc_letter(const s2d_texture_desc *desc) {
    return (char)('A' + (int)desc->filter + 4 * desc->mipmaps + 8 * desc->standalone + 16 * desc->premultiplied);
}

const char *s2d_texture_path(const s2d_texture *texture) {
    return texture->cache_key ? texture->cache_key + KEY_PREFIX : NULL;
}

bool s2d_texture_is_as_stored(const s2d_texture *texture) {
    return texture->cache_key && texture->cache_key[0] == AS_STORED;
}

const char *s2d_texture_get_path(const s2d_texture *texture) {
    return S2D_PRESENT(texture, "texture") && texture->cache_key ? s2d_texture_path(texture) : "";
}

static bool decode_file(const s2d_assets *assets, const char *key, s2d_color color_key, const s2d_file *file,
                        s2d_image *image, bool *turned) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    const char *path = key + KEY_PREFIX;
    if (!(key[0] == AS_STORED ? s2d_decode_image(allocator, path, file->bytes, file->size, image)
                              : s2d_decode_upright_image(allocator, path, file->bytes, file->size, image, turned))) {
        return false;
    }
    s2d_clear_color_key(image, color_key);
    return true;
}

bool s2d_texture_decode_again(const s2d_texture *texture, const s2d_file *file, s2d_image *image) {
    return decode_file(texture->assets, texture->cache_key, texture->color_key, file, image, NULL);
}

static s2d_texture *read_and_decode(s2d_assets *assets, const char *key, const s2d_texture_desc *desc,
                                    s2d_color color_key) {
    const char *path = key + KEY_PREFIX;
    s2d_file file;
    s2d_file_stamp stamp;
    if (!s2d_store_open_file(assets, path, &file, &stamp)) {
        return NULL;
    }
    s2d_image image;
    bool turned = false;
    const bool decoded = decode_file(assets, key, color_key, &file, &image, &turned);
    s2d_store_close_file(assets, path, &file);
    s2d_texture *texture = decoded ? s2d_texture_adopt(assets, image, desc, path) : NULL;
    if (texture) {
        texture->stamp = stamp;
        texture->turned = turned;
    }
    return texture;
}

static bool has_ready_pixels(const s2d_contents *contents, const s2d_texture_desc *desc) {
    return contents->was_premultiplied == desc->premultiplied &&
           (contents->image.pixels || (contents->texture && contents->texture->changed == contents->texture_changed));
}

/* From the pixels that a loader has decoded, or else a copy of the texture that has taken them. */
static s2d_texture *take_ready_pixels(s2d_source *source, const s2d_texture_desc *desc, s2d_color color_key) {
    s2d_contents *contents = &source->contents;
    const s2d_allocator *allocator =
        contents->image.pixels ? s2d_default_allocator() : &source->assets->hooks.allocator;
    s2d_image image = contents->image;
    const size_t size = (size_t)image.width * (size_t)image.height * 4;
    contents->image.pixels = NULL;
    image.pixels = image.pixels ? image.pixels
                                : (uint8_t *)s2d_copy_text(allocator, (const char *)contents->texture->pixels, size);
    if (!image.pixels) {
        s2d_fail_within(source->path);
        return NULL;
    }
    s2d_clear_color_key(&image, color_key);
    s2d_texture *texture = s2d_texture_adopt_ready(source->assets, image, allocator, desc, source->path);
    if (texture) {
        texture->stamp = source->stamp;
        texture->turned = contents->turned;
    }
    return texture;
}

/* Takes `key` on success. */
static s2d_texture *load_uncached(s2d_assets *assets, char *key, const s2d_texture_desc *desc, s2d_color color_key) {
    const char *path = key + KEY_PREFIX;
    s2d_source *source = key[0] == UPRIGHT ? s2d_source_find(assets, path) : NULL;
    s2d_texture *texture = source && has_ready_pixels(&source->contents, desc)
                               ? take_ready_pixels(source, desc, color_key)
                               : read_and_decode(assets, key, desc, color_key);
    if (!texture) {
        return NULL;
    }
    if (!s2d_string_map_put(&assets->hooks.allocator, &assets->texture_cache, key, texture)) {
        s2d_texture_free(texture);
        s2d_fail_within(path);
        return NULL;
    }
    texture->cache_key = key;
    texture->color_key = color_key;
    return texture;
}

static s2d_texture *load(s2d_assets *assets, const char *path, const s2d_texture_desc *desc, s2d_color color_key,
                         char orientation, const char *call) {
    if (!assets || !path) {
        s2d_fail_null(call, assets ? "path" : "store");
        return NULL;
    }
    s2d_texture_desc resolved;
    if (!s2d_texture_resolve_desc(assets, desc, &resolved, call)) {
        return NULL;
    }
    char prefix[KEY_PREFIX + 1];
    (void)snprintf(prefix, sizeof prefix, "%c%c%02x%02x%02x%02x", orientation, s2d_texture_desc_letter(&resolved),
                   color_key.r, color_key.g, color_key.b, color_key.a);
    char *key = s2d_path_key(&assets->hooks.allocator, prefix, path);
    if (!key) {
        s2d_fail_within(path);
        return NULL;
    }
    s2d_texture *cached = s2d_string_map_get(&assets->texture_cache, key);
    s2d_texture *texture = cached ? s2d_texture_retain(cached) : load_uncached(assets, key, &resolved, color_key);
    if (cached || !texture) {
        s2d_free(&assets->hooks.allocator, key);
    }
    return texture;
}

/* Nearly every file is upright as it is stored, and then one texture serves the game and its data files. */
s2d_texture *s2d_texture_load_keyed(s2d_assets *assets, const char *path, const s2d_texture_desc *desc,
                                    s2d_color color_key, const char *call) {
    s2d_texture *texture = load(assets, path, desc, color_key, UPRIGHT, call);
    if (!texture || !texture->turned) {
        return texture;
    }
    s2d_texture_release(texture);
    return load(assets, path, desc, color_key, AS_STORED, call);
}

s2d_texture *s2d_texture_load_for(s2d_assets *assets, const char *path, const s2d_texture_desc *desc,
                                  const char *call) {
    return load(assets, path, desc, (s2d_color){0}, UPRIGHT, call);
}

s2d_texture *s2d_texture_load(s2d_assets *assets, const char *path, const s2d_texture_desc *desc) {
    return s2d_texture_load_for(assets, path, desc, __func__);
}

s2d_texture *s2d_texture_decode(s2d_assets *assets, const void *bytes, size_t size, const s2d_texture_desc *desc) {
    s2d_texture_desc resolved;
    s2d_image image;
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(bytes, "byte pointer") ||
        !s2d_texture_resolve_desc(assets, desc, &resolved, __func__) ||
        !s2d_decode_upright_image(&assets->hooks.allocator, __func__, bytes, size, &image, NULL)) {
        return NULL;
    }
    return s2d_texture_adopt(assets, image, &resolved, __func__);
}
