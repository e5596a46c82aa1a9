/* Fonts from files and bytes, and their cache. */
#include "assets/atlas.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"
#include "text/bitmap_font.h"
#include "text/font_reload.h"
#include "text/text_store.h"

#include <stdio.h>
#include <string.h>

static bool check_desc(const s2d_assets *assets, const s2d_font_desc *desc, const char *call) {
    if (desc->face < 0) {
        return s2d_fail(call, "the face is negative");
    }
    if (desc->page_count > 0 && !desc->pages) {
        return s2d_fail(call, "the desc has a page count, but no pages");
    }
    for (size_t i = 0; i < desc->page_count; i++) {
        if (!desc->pages[i]) {
            return s2d_fail_null(call, "frame");
        }
        if (desc->pages[i]->texture->assets != assets) {
            return s2d_fail(call, "page %zu belongs to another store", i);
        }
    }
    if (desc->atlas && (desc->pages || desc->atlas->assets != assets)) {
        return s2d_fail(call,
                        desc->pages ? "the desc has both pages and an atlas" : "the atlas belongs to another store");
    }
    if (desc->pages && desc->page_count == 0) {
        return s2d_fail(call, "the desc has pages, but no page count");
    }
    return s2d_check_filter(desc->filter, call);
}

static const char *variations_of(const s2d_font_desc *desc) {
    return desc->variations && desc->variations[0] ? desc->variations : NULL;
}

static s2d_font *open_outlines(s2d_text_store *store, const char *name, const s2d_file *file,
                               const s2d_font_desc *desc) {
    if (desc->page_count > 0 || desc->atlas) {
        s2d_fail(name, "pages were given, but it is not a bitmap font");
        return NULL;
    }
    s2d_sfnt sfnt;
    s2d_font *font = s2d_read_sfnt(name, file->bytes, file->size, (uint32_t)desc->face, &sfnt)
                         ? s2d_shaper_open_font(store, name, &sfnt, variations_of(desc))
                         : NULL;
    if (!font) {
        return NULL;
    }
    font->units_per_em = (float)sfnt.units_per_em;
    font->filter = desc->filter == S2D_FILTER_NEAREST ? S2D_FILTER_NEAREST : S2D_FILTER_LINEAR;
    if (!(font->ascent > 0 && font->line_height > 0)) {
        font->ascent = font->units_per_em;
        font->line_height = font->units_per_em * 1.25F;
    }

    return font;
}

s2d_font *s2d_font_open(s2d_text_store *store, const char *name, bool is_path, const s2d_file *file,
                        const s2d_font_desc *desc) {
    if (s2d_is_sfnt(file->bytes, file->size)) {
        return open_outlines(store, name, file, desc);
    }
    if (file->size == 0 || desc->face > 0) {
        s2d_fail(name, file->size ? "a face was given, but it is not a TrueType collection" : "the file is empty");
        return NULL;
    }
    if (variations_of(desc)) {
        s2d_fail(name, "variations were given, but it is not a variable font");
        return NULL;
    }
    s2d_font_desc filled = *desc;
    filled.filter = desc->filter == S2D_FILTER_DEFAULT ? store->assets->filter : desc->filter;
    return s2d_bitmap_font_open(store, name, is_path, file->bytes, file->size, &filled);
}

/* A bitmap font depends on the store's filter at the time. Its pages stay alive, so their addresses tell them apart. */
static char *make_cache_key(const s2d_assets *assets, const char *path, const s2d_font_desc *desc) {
    enum { LONGEST_NUMBER = 24 };
    const char *variations = desc->variations ? desc->variations : "";
    const size_t size = strlen(path) + strlen(variations) + (desc->page_count + 5) * LONGEST_NUMBER;
    char *key = s2d_allocate(&assets->hooks.allocator, size, 1);
    if (!key) {
        return NULL;
    }

    const bool inherits_nearest = desc->filter == S2D_FILTER_DEFAULT && assets->filter == S2D_FILTER_NEAREST;
    size_t length = (size_t)snprintf(key, size, "%d %d %p", desc->face, inherits_nearest ? -1 : (int)desc->filter,
                                     (const void *)desc->atlas);
    for (size_t i = 0; i < desc->page_count; i++) {
        length += (size_t)snprintf(key + length, size - length, " %p", (void *)desc->pages[i]);
    }
    (void)snprintf(key + length, size - length, " %zu %s:%s", strlen(variations), variations, path);
    return key;
}

/* Takes `key`. */
static s2d_font *load(s2d_text_store *store, const char *path, char *key, const s2d_font_desc *desc) {
    const s2d_allocator *allocator = &store->hooks->allocator;
    s2d_font *cached = s2d_string_map_get(&store->font_cache, key);
    s2d_font *font = cached ? s2d_font_retain(cached) : s2d_font_open_file(store, path, desc);
    if (cached || !font) {
        s2d_free(allocator, key);
        return font;
    }
    font->cache_key = key;
    if (!s2d_string_map_put(allocator, &store->font_cache, key, font)) {
        s2d_font_release(font);
        s2d_fail_within(path);
        return NULL;
    }
    return font;
}

s2d_font *s2d_font_load(s2d_assets *assets, const char *path, const s2d_font_desc *desc) {
    const s2d_font_desc given = desc ? *desc : (s2d_font_desc){0};
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path") || !check_desc(assets, &given, __func__) ||
        !s2d_text_store_of(assets, path)) {
        return NULL;
    }
    char *normal = s2d_path_normalize(&assets->hooks.allocator, path);
    char *key = normal ? make_cache_key(assets, normal, &given) : NULL;
    s2d_font *font = key ? load(assets->text, normal, key, &given) : NULL;
    if (!key) {
        s2d_fail_within(path);
    }
    s2d_free(&assets->hooks.allocator, normal);
    return font;
}

s2d_font *s2d_font_decode(s2d_assets *assets, const void *bytes, size_t size, const s2d_font_desc *desc) {
    const s2d_font_desc given = desc ? *desc : (s2d_font_desc){0};
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(bytes, "byte pointer") || !check_desc(assets, &given, __func__) ||
        !s2d_text_store_of(assets, __func__)) {
        return NULL;
    }
    return s2d_font_open(assets->text, __func__, false, &(s2d_file){bytes, size}, &given);
}
