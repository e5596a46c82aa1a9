/* Fonts' lifetime and metrics, and fallback chains. */
#include "text/font.h"

#include "assets/store.h"
#include "base/error.h"
#include "text/font_reload.h"
#include "text/text_store.h"

#include <string.h>

s2d_font *s2d_font_new(s2d_text_store *store, const s2d_font_type *type, size_t size, const char *name) {
    const s2d_allocator *allocator = &store->hooks->allocator;
    char *copy = s2d_copy_text(allocator, name, strlen(name));
    s2d_font *font = copy ? s2d_allocate(allocator, 1, size) : NULL;
    if (!font) {
        s2d_free(allocator, copy);
        s2d_fail_within(name);
        return NULL;
    }
    *font = (s2d_font){.type = type,
                       .store = store,
                       .name = copy,
                       .size = size,
                       .refs.references = 1,
                       .default_size = S2D_DEFAULT_FONT_SIZE,
                       .filter = S2D_FILTER_LINEAR};
    s2d_list_push(&store->fonts, &font->in_store);
    store->stats.fonts++;
    return font;
}

static void free_one(s2d_font *font) {
    s2d_text_store *store = font->store;
    const s2d_allocator *allocator = &store->hooks->allocator;
    if (font->type) {
        s2d_glyph_cache_evict_font(store, font);
        font->type->close(font);
    }
    if (font->cache_key) {
        s2d_string_map_remove(&store->font_cache, font->cache_key);
    }
    s2d_list_remove(&font->in_store);
    store->stats.fonts -= !font->origin;
    S2D_FREE_ARRAY(allocator, &font->weights);
    S2D_FREE_ARRAY(allocator, &font->members);
    S2D_FREE_ARRAY(allocator, &font->reported);
    s2d_font_file_free(font->file);
    s2d_free(allocator, font->cache_key);
    s2d_free(allocator, font->name);
    s2d_free(allocator, font);
}

void s2d_font_free(s2d_font *font) {
    for (size_t i = 0; i < font->weights.count; i++) {
        free_one(font->weights.items[i]);
    }
    free_one(font);
}

s2d_font *s2d_font_at_weight(s2d_font *font, float weight) {
    const float step = 10; /* so that an animated weight makes a bounded number of instances */
    weight = s2d_min(s2d_max(roundf(weight / step), 1) * step, font->heaviest);
    if (weight == font->weight) {
        return font;
    }
    for (size_t i = 0; i < font->weights.count; i++) {
        if (font->weights.items[i]->weight == weight) {
            return font->weights.items[i];
        }
    }
    s2d_font *instance = S2D_RESERVE(&font->store->hooks->allocator, &font->weights, font->weights.count + 1)
                             ? font->type->vary_weight(font, weight)
                             : NULL;
    if (instance) {
        s2d_list_remove(&instance->in_store);
        font->store->stats.fonts--;
        instance->origin = font;
        instance->units_per_em = font->units_per_em;
        instance->filter = font->filter;
        instance->has_colors = font->has_colors;
        instance->weight = weight;
        instance->heaviest = font->heaviest;
        font->weights.items[font->weights.count++] = instance;
    }
    return instance;
}

static void free_with_members(s2d_font *font) {
    for (size_t i = 0; i < font->members.count; i++) {
        s2d_font *member = font->members.items[i];
        if (s2d_ref_drop(&member->refs)) {
            s2d_font_free(member);
        }
    }
    s2d_font_free(font);
}

void s2d_font_drop(s2d_font *font) {
    if (s2d_ref_drop(&font->refs)) {
        free_with_members(font);
    }
}

s2d_font *s2d_font_retain(s2d_font *font) {
    if (S2D_PRESENT(font, "font")) {
        s2d_ref_retain(&font->refs);
    }
    return font;
}

void s2d_font_release(s2d_font *font) {
    if (font && s2d_ref_release(&font->refs, "font", __func__)) {
        free_with_members(font);
    }
}

static bool add_members(s2d_font *chain, s2d_font *font) {
    for (size_t i = 0; i < s2d_font_member_count(font); i++) {
        s2d_font *member = s2d_font_member(font, i);
        size_t place = 0;
        while (place < chain->members.count && chain->members.items[place] != member) {
            place++;
        }
        if (place == chain->members.count) {
            if (!S2D_PUSH(&chain->store->hooks->allocator, &chain->members, member)) {
                return false;
            }
            s2d_font_hold(member);
        }
    }
    return true;
}

s2d_font *s2d_font_create_chain(s2d_font *const *fonts, size_t count) {
    if (!fonts || count == 0) {
        s2d_fail(__func__, "a chain needs at least one font");
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!S2D_PRESENT(fonts[i], "font")) {
            return NULL;
        }
        if (fonts[i]->store != fonts[0]->store) {
            s2d_fail(__func__, "%s and %s belong to different stores", fonts[0]->name, fonts[i]->name);
            return NULL;
        }
    }
    const s2d_font *first = fonts[0];
    s2d_font *chain = s2d_font_new(first->store, NULL, sizeof *chain, first->name);
    if (!chain) {
        return NULL;
    }
    chain->units_per_em = first->units_per_em;
    chain->default_size = first->default_size;
    chain->ascent = first->ascent;
    chain->line_height = first->line_height;
    for (size_t i = 0; i < count; i++) {
        if (!add_members(chain, fonts[i])) {
            s2d_font_release(chain);
            s2d_fail_within(__func__);
            return NULL;
        }
    }
    return chain;
}

bool s2d_check_font_size(float size, const char *call) {
    const float largest = 1e6F;
    if (!isfinite(size)) {
        return s2d_fail_not_finite(call);
    }
    return (size >= 0 && size <= largest) || s2d_fail(call, "the size is %g, but must be from 0 to %g", size, largest);
}

s2d_font_metrics s2d_font_get_metrics(const s2d_font *font, float size) {
    if (!S2D_PRESENT(font, "font") || !s2d_check_font_size(size, __func__)) {
        return (s2d_font_metrics){0};
    }
    size = size > 0 ? size : font->default_size;
    const float scale = size / font->units_per_em;
    s2d_font_metrics metrics = {size, font->ascent * scale, font->line_height * scale};
    if (s2d_uses_whole_units(size)) {
        metrics.ascent = roundf(metrics.ascent);
        metrics.line_height = roundf(metrics.line_height);
    }
    return metrics;
}

bool s2d_font_has_character(const s2d_font *font, uint32_t code_point) {
    if (!S2D_PRESENT(font, "font") || code_point > S2D_LAST_CODE_POINT) {
        return false;
    }
    for (size_t i = 0; i < font->members.count; i++) {
        if (s2d_font_has(font->members.items[i], code_point)) {
            return true;
        }
    }
    return font->type && s2d_font_has(font, code_point);
}
