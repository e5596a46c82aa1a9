#include "text/font_reload.h"

#include "scene/scene.h"
#include "text/text_store.h"

#include <string.h>

static s2d_font *read_font(s2d_font_file *file, s2d_text_store *store, const char *path) {
    s2d_file bytes;
    if (!s2d_reloadable_open_file(&file->reader, path, &bytes)) {
        return NULL;
    }
    s2d_font *font = s2d_font_open(store, path, true, &bytes, &file->desc);
    s2d_store_close_file(store->assets, path, &bytes);
    return font;
}

static void take_identity(s2d_font *font, const s2d_font *from) {
    font->name = from->name;
    font->cache_key = from->cache_key;
    font->refs = from->refs;
    font->in_store = from->in_store;
    font->file = from->file;
}

/* They are of one type, and so of one size. */
static void swap_contents(s2d_font *font, s2d_font *fresh) {
    const s2d_font before = *font, fresh_before = *fresh;
    uint8_t *a = (uint8_t *)font, *b = (uint8_t *)fresh;
    for (size_t i = 0; i < before.size; i++) {
        const uint8_t byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
    take_identity(font, &before);
    take_identity(fresh, &fresh_before);
}

static void update_chains(const s2d_font *font) {
    for (s2d_link *link = font->store->fonts.first; link; link = link->next) {
        s2d_font *chain = S2D_OWNER(link, s2d_font, in_store);
        if (chain->members.count > 0 && chain->members.items[0] == font) {
            chain->units_per_em = font->units_per_em;
            chain->default_size = font->default_size;
            chain->ascent = font->ascent;
            chain->line_height = font->line_height;
        }
    }
}

static bool reload(s2d_reloadable *reader, s2d_reload_stats *stats) {
    s2d_font_file *file = S2D_OWNER(reader, s2d_font_file, reader);
    s2d_font *font = file->font, *fresh = read_font(file, font->store, font->name);
    if (!fresh || fresh->type != font->type) {
        s2d_font_release(fresh);
        return fresh && s2d_fail(font->name, "a bitmap font cannot become a TrueType font, nor the other way round");
    }
    s2d_glyph_cache_evict_font(font->store, font);
    swap_contents(font, fresh);
    update_chains(font);
    bool laid_out = true;
    for (s2d_link *link = font->store->users.first; link; link = link->next) {
        const s2d_font_user *user = S2D_OWNER(link, s2d_font_user, in_store);
        laid_out = (!s2d_is_alive(user->node) || user->lay_out(user->node)) && laid_out;
    }
    if (laid_out) { /* else a layout may still point to one of the old font's weights, so the store frees it */
        s2d_font_release(fresh);
    }
    stats->fonts += laid_out;
    return laid_out || s2d_fail_within(font->name);
}

void s2d_font_file_free(s2d_font_file *file) {
    if (file) {
        s2d_reloadable_end(&file->reader);
        s2d_arena_free(&file->arena);
    }
}

s2d_font *s2d_font_open_file(s2d_text_store *store, const char *path, const s2d_font_desc *desc) {
    s2d_arena arena = {.allocator = store->hooks->allocator};
    const char *given = desc->variations ? desc->variations : "";
    const size_t pages_size = desc->page_count * sizeof(s2d_frame *);
    s2d_font_file *file = s2d_arena_allocate(&arena, 1, sizeof *file + pages_size + strlen(given) + 1);
    if (!file) {
        s2d_fail_within(path);
        return NULL;
    }
    *file = (s2d_font_file){{store->assets, .reload = reload}, NULL, *desc, arena};
    file->desc.pages = desc->pages ? memcpy(file + 1, desc->pages, pages_size) : NULL;
    file->desc.variations = memcpy((char *)(file + 1) + pages_size, given, strlen(given) + 1);
    s2d_font *font = file->font = read_font(file, store, path);
    if (font) {
        font->file = file;
        s2d_reloadable_start(&file->reader);
    } else {
        s2d_font_file_free(file);
    }
    return font;
}
