#include "text/glyph_cache.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "text/text_store.h"

#include <string.h>

enum {
    FIRST_STEP = 8,
    LOWEST_RESOLUTION = 12,
    DOUBLED_UP_TO = 128,      /* from half of this on, glyphs are sharp enough at fewer texels to a pixel */
    FIELD_RESOLUTION = 160,   /* all larger ones are drawn from one distance field */
    HIGHEST_RESOLUTION = 512, /* of a pixel font */
    WIDEST_SPREAD = 128,
    WIDEST_FIELD_SPREAD = 32
};

#define TEXELS_TO_A_PIXEL 1.7F
#define NEAR_A_QUARTER 1e-3F

/* Four sizes to each doubling, so that a smooth zoom seldom needs new images. */
static float step_at(float resolution) {
    float step = 2;
    while (8 * step <= resolution) {
        step *= 2;
    }
    return step;
}

/* At two texels to a pixel, linear filtering at any subpixel offset is close to rasterising at that offset. So text
 * stays sharp without snapping to pixels as it moves. */
static bool is_doubled(float size, float pixel_scale) {
    const float quarters = pixel_scale * 4;
    return quarters >= 1 && quarters < 1e6F && 2 * size * pixel_scale <= DOUBLED_UP_TO &&
           fabsf(quarters - (float)(int)(quarters + 0.5F)) < NEAR_A_QUARTER;
}

float s2d_glyph_resolution(float size, float pixel_scale) {
    const float pixels = size * pixel_scale;
    if (is_doubled(size, pixel_scale)) {
        return 2 * roundf(pixels);
    }
    if (pixels > DOUBLED_UP_TO) {
        return FIELD_RESOLUTION;
    }
    const float wanted = s2d_clamp(TEXELS_TO_A_PIXEL * pixels, FIRST_STEP, DOUBLED_UP_TO);
    const float step = step_at(wanted), below = (float)(int)(wanted / step) * step;
    return below < wanted ? below + step : below;
}

s2d_scale_range s2d_scales_of_resolution(float size, float pixel_scale) {
    const float rounding = 1 + 1e-5F, resolution = s2d_glyph_resolution(size, pixel_scale);
    if (is_doubled(size, pixel_scale)) {
        return (s2d_scale_range){pixel_scale, pixel_scale};
    }
    if (resolution == FIELD_RESOLUTION) {
        return (s2d_scale_range){DOUBLED_UP_TO / size * rounding, INFINITY};
    }
    const float texels = TEXELS_TO_A_PIXEL * size, quarter = floorf(pixel_scale * 4);
    float least = resolution > FIRST_STEP ? (resolution - step_at(resolution - 1)) / texels : 0;
    float most = resolution < DOUBLED_UP_TO ? resolution / texels : DOUBLED_UP_TO / size;
    if (2 * size * least <= DOUBLED_UP_TO * rounding) {
        least = s2d_max(least, (quarter + NEAR_A_QUARTER) / 4);
        most = s2d_min(most, (quarter + 1 - NEAR_A_QUARTER) / 4);
    }
    return (s2d_scale_range){least * rounding, most / rounding};
}

/* Of its spread, to a texel. */
static float steps_of(const s2d_glyph_key *key) {
    return key->as_field ? 32 : 4;
}

s2d_glyph_key s2d_make_glyph_key(s2d_font *font, const s2d_glyph_style *style) {
    s2d_glyph_key key = {.font = font, .silhouette = style->silhouette && (font->is_bitmap || font->has_colors)};
    const float spread_in_ems = style->spread / style->size;
    float resolution = font->units_per_em;
    if (s2d_is_pixel_font(font)) {
        resolution = style->spread > 0 ? s2d_min(style->size, WIDEST_SPREAD / spread_in_ems) : style->size;
        resolution = roundf(s2d_clamp(resolution, 4, HIGHEST_RESOLUTION));
        key.resolution = (uint16_t)resolution;
    } else if (!font->is_bitmap || font->is_distance_field) {
        float wanted = s2d_glyph_resolution(style->size, style->pixel_scale);
        key.as_field = wanted > DOUBLED_UP_TO || (font->is_distance_field && wanted >= font->units_per_em);
        key.silhouette &= font->has_colors;
        if (!(font->is_distance_field && key.as_field)) {
            const float widest = (float)(key.as_field ? WIDEST_FIELD_SPREAD : WIDEST_SPREAD);
            wanted = style->spread > 0 ? s2d_min(wanted, widest / spread_in_ems) : wanted;
            resolution = roundf(s2d_max(wanted, LOWEST_RESOLUTION));
            key.resolution = (uint16_t)resolution;
        }
    }
    key.spread = (uint16_t)lrintf(s2d_clamp(spread_in_ems * resolution, 0, WIDEST_SPREAD) * steps_of(&key));
    return key;
}

float s2d_glyph_image_margin(float size) {
    return size * 3 / LOWEST_RESOLUTION;
}

static s2d_texture *texture_of(const s2d_font *font, const s2d_coverage *coverage, bool hard_edged) {
    const size_t count = (size_t)coverage->width * (size_t)coverage->height;
    uint8_t *pixels = s2d_reallocate(&font->store->hooks->allocator, NULL, count, 4);
    if (!pixels) {
        return NULL;
    }
    const uint8_t *alpha = coverage->alpha;
    for (size_t i = 0; i < count; i++) {
        const uint32_t white = (!hard_edged ? alpha[i] : alpha[i] < 128 ? 0U : 255U) * 0x01010101U;
        memcpy(pixels + i * 4, &white, 4);
    }
    for (size_t i = 0; coverage->rgb && i < count; i++) {
        memcpy(pixels + i * 4, coverage->rgb + i * 3, 3);
    }
    return s2d_texture_adopt_glyph(font->store->assets, (s2d_image){coverage->width, coverage->height, pixels},
                                   font->filter, font->name);
}

/* Brings what the font gave to the scale and the spread that were asked for. */
static bool adjust(const s2d_glyph_key *key, s2d_raster_request request, s2d_coverage *coverage) {
    const s2d_allocator *allocator = &key->font->store->hooks->allocator;
    if (request.as_field) {
        return true;
    }
    if (key->silhouette || key->spread > 0) {
        s2d_free(allocator, coverage->rgb);
        coverage->rgb = NULL;
    }
    return (coverage->scale <= request.scale || s2d_coverage_shrink(allocator, coverage, request.scale)) &&
           (key->spread == 0 || s2d_coverage_dilate(allocator, coverage, request.spread * coverage->scale));
}

static bool copy_coverage(const s2d_allocator *allocator, const s2d_coverage *from, s2d_coverage *to) {
    *to = *from;
    to->alpha = s2d_reallocate(allocator, NULL, (size_t)from->width, (size_t)from->height);
    return to->alpha && memcpy(to->alpha, from->alpha, (size_t)from->width * (size_t)from->height);
}

/* `shared` keeps what the font gave for an outline, so that it need not draw the glyph again for the fill. */
static bool draw_glyph(const s2d_glyph_key *key, s2d_raster_request request, s2d_coverage *shared, s2d_coverage *made) {
    s2d_font *font = key->font;
    if (shared->alpha) {
        *made = *shared;
        *shared = (s2d_coverage){0};
        return true;
    }
    const bool is_plain = key->spread > 0 && !key->as_field && !font->is_bitmap && !font->has_colors;
    return font->type->rasterize_glyph(font, key->glyph, request, made) &&
           (!is_plain || !made->alpha || made->rgb || copy_coverage(&font->store->hooks->allocator, made, shared));
}

static bool rasterize(const s2d_glyph_key *key, s2d_coverage *shared, s2d_glyph_image *image, size_t *bytes) {
    s2d_font *font = key->font;
    const float scale = key->resolution == 0 ? 1 : (float)key->resolution / font->units_per_em;
    const bool is_picture = font->has_colors && font->type->is_picture(font, key->glyph);
    /* A picture has no distance field, and makes do with more texels. */
    const s2d_raster_request request = {key->as_field && is_picture ? 2 * scale : scale, key->as_field && !is_picture,
                                        (float)key->spread / steps_of(key) / scale};
    s2d_coverage made = {0};
    const bool drawn = draw_glyph(key, request, shared, &made);
    const bool hard_edged =
        !is_picture && (s2d_is_pixel_font(font) || (key->spread > 0 && font->filter == S2D_FILTER_NEAREST));
    const bool is_blank = drawn && !made.alpha;
    s2d_texture *texture =
        drawn && !is_blank && adjust(key, request, &made) ? texture_of(font, &made, hard_edged) : NULL;
    if (texture) {
        const s2d_vec2 size = {(float)made.width, (float)made.height};
        texture->is_distance_field = request.as_field;
        image->frame = &texture->frame;
        image->box = (s2d_rect){made.left / made.scale, (made.top - size.y) / made.scale, size.x / made.scale,
                                size.y / made.scale};
        *bytes = sizeof *texture + (size_t)made.width * (size_t)made.height * 4;
        font->store->stats.glyphs_rasterized++;
    }
    s2d_coverage_free(&font->store->hooks->allocator, &made);
    return texture || is_blank;
}

/* Gives a frame with one reference, its box in font units, and the memory that it takes. */
static bool make_image(const s2d_glyph_key *key, s2d_coverage *shared, s2d_glyph_image *image, size_t *bytes) {
    s2d_font *font = key->font;
    *image = (s2d_glyph_image){0};
    *bytes = 0;
    const bool in_own_colors = font->type->color_frame && !key->silhouette && key->spread == 0;
    if (in_own_colors && !font->type->color_frame(font, key->glyph, &image->frame)) {
        return false;
    }
    if (!image->frame) {
        return rasterize(key, shared, image, bytes);
    }
    image->box = s2d_rect_of_box(font->type->ink(font, key->glyph));
    const s2d_texture *texture = image->frame->texture;
    *bytes = image->frame == &texture->frame ? sizeof *texture + (size_t)texture->width * (size_t)texture->height * 4
                                             : sizeof *image->frame;
    return true;
}

struct s2d_cached_glyph {
    s2d_glyph_key key;
    s2d_glyph_image image; /* its frame is held, and its box in font units */
    size_t bytes;
    uint64_t used; /* by the store's draws */
    s2d_link in_bucket;
    s2d_cached_glyph *newer, *older;
};

static s2d_list *bucket_of(const s2d_glyph_cache *cache, const s2d_glyph_key *key) {
    const uint64_t shape = key->glyph | (uint64_t)key->resolution << 24 | (uint64_t)key->spread << 36;
    const uint64_t hash = ((uintptr_t)key->font * 31 + shape) * 0x9E3779B97F4A7C15U;
    return &cache->buckets[(hash >> 40) & (cache->bucket_count - 1)];
}

static s2d_cached_glyph *find(const s2d_glyph_cache *cache, const s2d_glyph_key *key) {
    for (s2d_link *link = cache->buckets ? bucket_of(cache, key)->first : NULL; link; link = link->next) {
        s2d_cached_glyph *entry = S2D_OWNER(link, s2d_cached_glyph, in_bucket);
        const s2d_glyph_key *other = &entry->key;
        if (other->glyph == key->glyph && other->font == key->font && other->resolution == key->resolution &&
            other->spread == key->spread && other->silhouette == key->silhouette && other->as_field == key->as_field) {
            return entry;
        }
    }
    return NULL;
}

static void lru_remove(s2d_glyph_cache *cache, const s2d_cached_glyph *entry) {
    *(entry == cache->newest ? &cache->newest : &entry->newer->older) = entry->older;
    *(entry == cache->oldest ? &cache->oldest : &entry->older->newer) = entry->newer;
}

static void lru_push(s2d_glyph_cache *cache, s2d_cached_glyph *entry) {
    entry->used = entry->key.font->store->assets->draws;
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void evict(s2d_text_store *store, s2d_cached_glyph *entry) {
    lru_remove(&store->glyphs, entry);
    s2d_list_remove(&entry->in_bucket);
    if (entry->image.frame) {
        s2d_frame_drop(entry->image.frame);
    }
    store->stats.cached_glyphs--;
    store->stats.cached_bytes -= entry->bytes;
    s2d_free(&store->hooks->allocator, entry);
}

/* Evicts the oldest until the cache is within its limit, but never `kept`, which is NULL or the newest. */
static void trim_until(s2d_text_store *store, const s2d_cached_glyph *kept) {
    s2d_cached_glyph *entry = store->glyphs.oldest;
    while (entry && entry != kept && store->stats.cached_bytes > store->glyphs.limit) {
        s2d_cached_glyph *newer = entry->newer;
        evict(store, entry);
        entry = newer;
    }
}

void s2d_glyph_cache_trim(s2d_text_store *store) {
    trim_until(store, NULL);
}

/* A label that does not change never asks for its glyphs again, but its mesh holds them. */
static bool is_held_elsewhere(const s2d_cached_glyph *entry) {
    const s2d_frame *frame = entry->image.frame;
    return frame && frame == &frame->texture->frame && frame->texture->refs.holds > 1;
}

void s2d_glyph_cache_release_unused(s2d_text_store *store) {
    enum { MOST = 128 }; /* in one draw, which must not hitch */
    s2d_glyph_cache *cache = &store->glyphs;
    s2d_cached_glyph *entry = cache->oldest;
    for (int i = 0; i < MOST && entry && store->assets->draws - entry->used >= S2D_LONG_UNUSED; i++) {
        s2d_cached_glyph *newer = entry->newer;
        if (is_held_elsewhere(entry)) {
            lru_remove(cache, entry);
            lru_push(cache, entry);
        } else {
            evict(store, entry);
        }
        entry = newer;
    }
    s2d_shrink_pages(store->assets);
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
        s2d_list_push(bucket_of(cache, &entry->key), &entry->in_bucket);
    }
    return true;
}

static s2d_cached_glyph *add(s2d_text_store *store, const s2d_glyph_key *key, s2d_coverage *shared) {
    const s2d_allocator *allocator = &store->hooks->allocator;
    s2d_cached_glyph *entry = make_room_for_one(store) ? s2d_allocate(allocator, 1, sizeof *entry) : NULL;
    if (!entry || !make_image(key, shared, &entry->image, &entry->bytes)) {
        s2d_free(allocator, entry);
        return NULL;
    }
    if (entry->image.frame) {
        s2d_frame_hold(entry->image.frame);
        s2d_frame_release(entry->image.frame);
    }
    entry->key = *key;
    entry->bytes += sizeof *entry;
    s2d_list_push(bucket_of(&store->glyphs, key), &entry->in_bucket);
    lru_push(&store->glyphs, entry);
    store->stats.cached_glyphs++;
    store->stats.cached_bytes += entry->bytes;
    trim_until(store, entry);
    return entry;
}

static s2d_cached_glyph *add_with_fill(s2d_text_store *store, const s2d_glyph_key *key) {
    s2d_glyph_key fill = *key;
    fill.spread = 0;
    s2d_coverage shared = {0};
    s2d_cached_glyph *entry = add(store, key, &shared);
    /* The fill is the smaller, so with this much room it evicts nothing. */
    const bool adds_fill =
        entry && shared.alpha && store->stats.cached_bytes <= store->glyphs.limit / 2 && !find(&store->glyphs, &fill);
    entry = !adds_fill || add(store, &fill, &shared) ? entry : NULL;
    s2d_coverage_free(&store->hooks->allocator, &shared);
    return entry;
}

/* NULL stands for every font, or with `only_bitmaps` for every bitmap font. */
static void evict_font(s2d_text_store *store, const s2d_font *font, bool only_bitmaps) {
    for (s2d_cached_glyph *entry = store->glyphs.oldest; entry;) {
        s2d_cached_glyph *newer = entry->newer;
        if (font ? entry->key.font == font : !only_bitmaps || entry->key.font->is_bitmap) {
            evict(store, entry);
        }
        entry = newer;
    }
}

const s2d_glyph_image *s2d_glyph_cache_get(const s2d_glyph_key *key) {
    s2d_text_store *store = key->font->store;
    if (store->glyphs.assets_revision !=
        store->assets->revision) { /* a reload may have moved or repainted their pages */
        store->glyphs.assets_revision = store->assets->revision;
        evict_font(store, NULL, true);
    }
    s2d_cached_glyph *entry = find(&store->glyphs, key);
    if (entry) {
        lru_remove(&store->glyphs, entry);
        lru_push(&store->glyphs, entry);
    } else {
        entry = add_with_fill(store, key);
    }
    return entry ? &entry->image : NULL;
}

void s2d_glyph_cache_evict_font(s2d_text_store *store, const s2d_font *font) {
    evict_font(store, font, false);
}

void s2d_glyph_cache_free(s2d_text_store *store) {
    evict_font(store, NULL, false);
    s2d_free(&store->hooks->allocator, store->glyphs.buckets);
}
