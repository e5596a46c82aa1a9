#include "text/glyph_cache.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "text/glyph_picture.h"
#include "text/text_store.h"

struct s2d_cached_glyph {
    s2d_glyph_recipe recipe;
    s2d_glyph_picture picture; /* its frame is held, and its box in font units */
    size_t bytes;
    s2d_link in_bucket;
    s2d_cached_glyph *newer, *older;
};

static s2d_list *bucket_of(const s2d_glyph_cache *cache, const s2d_glyph_recipe *recipe) {
    const uint64_t shape = recipe->glyph | (uint64_t)recipe->resolution << 24 | (uint64_t)recipe->spread << 36;
    const uint64_t hash = ((uintptr_t)recipe->font * 31 + shape) * 0x9E3779B97F4A7C15U;
    return &cache->buckets[(hash >> 40) & (cache->bucket_count - 1)];
}

static s2d_cached_glyph *find(const s2d_glyph_cache *cache, const s2d_glyph_recipe *recipe) {
    for (s2d_link *link = cache->buckets ? bucket_of(cache, recipe)->first : NULL; link; link = link->next) {
        s2d_cached_glyph *entry = S2D_OWNER(link, s2d_cached_glyph, in_bucket);
        const s2d_glyph_recipe *other = &entry->recipe;
        if (other->glyph == recipe->glyph && other->font == recipe->font && other->resolution == recipe->resolution &&
            other->spread == recipe->spread && other->silhouette == recipe->silhouette) {
            return entry;
        }
    }
    return NULL;
}

static void leave_queue(s2d_glyph_cache *cache, const s2d_cached_glyph *entry) {
    *(entry == cache->newest ? &cache->newest : &entry->newer->older) = entry->older;
    *(entry == cache->oldest ? &cache->oldest : &entry->older->newer) = entry->newer;
}

static void join_queue(s2d_glyph_cache *cache, s2d_cached_glyph *entry) {
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void forget(s2d_text_store *store, s2d_cached_glyph *entry) {
    leave_queue(&store->glyphs, entry);
    s2d_list_remove(&entry->in_bucket);
    if (entry->picture.frame) {
        s2d_frame_drop(entry->picture.frame);
    }
    store->stats.cached_glyphs--;
    store->stats.cached_bytes -= entry->bytes;
    s2d_free(&store->hooks->allocator, entry);
}

/* Stops short of `spared`, which is NULL or the newest. */
static void trim_until(s2d_text_store *store, const s2d_cached_glyph *spared) {
    s2d_cached_glyph *entry = store->glyphs.oldest;
    while (entry && entry != spared && store->stats.cached_bytes > store->glyphs.limit) {
        s2d_cached_glyph *newer = entry->newer;
        forget(store, entry);
        entry = newer;
    }
}

void s2d_glyph_cache_trim(s2d_text_store *store) {
    trim_until(store, NULL);
}

static bool make_room_for_one(s2d_text_store *store) {
    s2d_glyph_cache *cache = &store->glyphs;
    if (store->stats.cached_glyphs < cache->bucket_count) {
        return true;
    }
    const size_t count = cache->bucket_count ? cache->bucket_count * 2 : 128;
    s2d_list *buckets = s2d_allocate(&store->hooks->allocator, count, sizeof *buckets);
    if (!buckets) {
        return false;
    }
    s2d_free(&store->hooks->allocator, cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (s2d_cached_glyph *entry = cache->oldest; entry; entry = entry->newer) {
        s2d_list_push(bucket_of(cache, &entry->recipe), &entry->in_bucket);
    }
    return true;
}

static s2d_cached_glyph *add(s2d_text_store *store, const s2d_glyph_recipe *recipe) {
    const s2d_allocator *allocator = &store->hooks->allocator;
    s2d_cached_glyph *entry = make_room_for_one(store) ? s2d_allocate(allocator, 1, sizeof *entry) : NULL;
    if (!entry || !s2d_glyph_picture_make(recipe, &entry->picture, &entry->bytes)) {
        s2d_free(allocator, entry);
        return NULL;
    }
    if (entry->picture.frame) {
        s2d_frame_hold(entry->picture.frame);
        s2d_frame_release(entry->picture.frame);
    }
    entry->recipe = *recipe;
    entry->bytes += sizeof *entry;
    s2d_list_push(bucket_of(&store->glyphs, recipe), &entry->in_bucket);
    join_queue(&store->glyphs, entry);
    store->stats.cached_glyphs++;
    store->stats.cached_bytes += entry->bytes;
    trim_until(store, entry);
    return entry;
}

/* A reload may have moved or repainted the pages that bitmap fonts' pictures came from. */
static void follow_pages(s2d_text_store *store) {
    if (store->glyphs.assets_revision == store->assets->revision) {
        return;
    }
    store->glyphs.assets_revision = store->assets->revision;
    for (s2d_cached_glyph *entry = store->glyphs.oldest; entry;) {
        s2d_cached_glyph *newer = entry->newer;
        if (entry->recipe.font->is_bitmap) {
            forget(store, entry);
        }
        entry = newer;
    }
}

bool s2d_glyph_cache_get(s2d_font *font, uint32_t glyph, const s2d_glyph_look *look, s2d_glyph_picture *picture) {
    s2d_text_store *store = font->store;
    const s2d_glyph_recipe recipe = s2d_glyph_recipe_for(font, glyph, look);
    follow_pages(store);
    s2d_cached_glyph *entry = find(&store->glyphs, &recipe);
    if (entry) {
        leave_queue(&store->glyphs, entry);
        join_queue(&store->glyphs, entry);
    } else if ((entry = add(store, &recipe)) == NULL) {
        return false;
    }
    const float scale = look->size / font->units_per_em;
    const s2d_rect box = entry->picture.box;
    *picture = (s2d_glyph_picture){entry->picture.frame, {box.x * scale, box.y * scale, box.w * scale, box.h * scale}};
    return true;
}

/* NULL stands for every font. */
void s2d_glyph_cache_forget_font(s2d_text_store *store, const s2d_font *font) {
    for (s2d_cached_glyph *entry = store->glyphs.oldest; entry;) {
        s2d_cached_glyph *newer = entry->newer;
        if (!font || entry->recipe.font == font) {
            forget(store, entry);
        }
        entry = newer;
    }
}

void s2d_glyph_cache_free(s2d_text_store *store) {
    s2d_glyph_cache_forget_font(store, NULL);
    s2d_free(&store->hooks->allocator, store->glyphs.buckets);
}
