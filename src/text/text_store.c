#include "text/text_store.h"

#include "assets/store.h"
#include "base/error.h"
#include "text/builtin_font.h"
#include "text/markup.h"

enum { DEFAULT_GLYPH_CACHE_LIMIT = 32 << 20 };

void s2d_text_store_free_scratch(s2d_text_store *store) {
    const s2d_allocator *allocator = &store->hooks->allocator;
    S2D_FREE_ARRAY(allocator, &store->scratch.characters);
    S2D_FREE_ARRAY(allocator, &store->scratch.runs);
    S2D_FREE_ARRAY(allocator, &store->scratch.glyphs);
    s2d_shaper_trim(store->shaper);
}

static void end_text_store(s2d_dependent *dependent) {
    s2d_text_store *store = S2D_OWNER(dependent, s2d_text_store, dependent);
    const s2d_allocator *allocator = &store->hooks->allocator;
    s2d_free_tags(store);
    s2d_glyph_cache_free(store);
    for (s2d_link *link = s2d_list_pop(&store->fonts); link; link = s2d_list_pop(&store->fonts)) {
        s2d_font_free(S2D_OWNER(link, s2d_font, in_store));
    }
    s2d_string_map_free(allocator, &store->font_cache);
    s2d_text_store_free_scratch(store);
    s2d_shaper_destroy(store->shaper);
    store->assets->text = NULL;
    s2d_free(allocator, store);
}

s2d_text_store *s2d_text_store_of(s2d_assets *assets, const char *where) {
    if (assets->text) {
        return assets->text;
    }
    s2d_text_store *store = s2d_allocate(&assets->hooks.allocator, 1, sizeof *store);
    s2d_shaper *shaper = store ? s2d_shaper_create(&assets->hooks) : NULL;
    if (!shaper) {
        s2d_free(&assets->hooks.allocator, store);
        s2d_fail_within(where);
        return NULL;
    }
    *store = (s2d_text_store){.dependent.end = end_text_store,
                              .assets = assets,
                              .hooks = &assets->hooks,
                              .glyphs.limit = DEFAULT_GLYPH_CACHE_LIMIT,
                              .shaper = shaper};
    s2d_list_push(&assets->dependents, &store->dependent.link);
    assets->text = store;
    assets->release_unused_glyphs = s2d_glyph_cache_release_unused;
    return store;
}

s2d_font *s2d_builtin_font(s2d_text_store *store) {
    if (!store->builtin && (store->builtin = s2d_builtin_font_create(store)) != NULL) {
        s2d_font_hold(store->builtin);
        s2d_font_release(store->builtin);
    }
    return store->builtin;
}

s2d_font *s2d_font_get_builtin(s2d_assets *assets) {
    s2d_text_store *store = S2D_PRESENT(assets, "store") ? s2d_text_store_of(assets, __func__) : NULL;
    return store ? s2d_builtin_font(store) : NULL;
}

s2d_text_stats s2d_assets_get_text_stats(const s2d_assets *assets) {
    return S2D_PRESENT(assets, "store") && assets->text ? assets->text->stats : (s2d_text_stats){0};
}

bool s2d_assets_set_glyph_cache_limit(s2d_assets *assets, size_t bytes) {
    s2d_text_store *store = S2D_PRESENT(assets, "store") ? s2d_text_store_of(assets, __func__) : NULL;
    if (store) {
        store->glyphs.limit = bytes;
        s2d_glyph_cache_trim(store);
    }
    return store != NULL;
}

size_t s2d_assets_get_glyph_cache_limit(const s2d_assets *assets) {
    if (!S2D_PRESENT(assets, "store")) {
        return 0;
    }
    return assets->text ? assets->text->glyphs.limit : DEFAULT_GLYPH_CACHE_LIMIT;
}
