/* A least-recently-used cache of glyph images. Each is a small texture, so it shares pages with sprites, and a mesh
 * that holds it keeps it alive after eviction. */
#ifndef S2D_TEXT_GLYPH_CACHE_H
#define S2D_TEXT_GLYPH_CACHE_H

#include "text/font.h"

typedef struct s2d_cached_glyph s2d_cached_glyph;

typedef struct s2d_glyph_cache {
    s2d_list *buckets;
    size_t bucket_count; /* a power of two */
    s2d_cached_glyph *newest, *oldest;
    size_t limit;
    uint64_t assets_revision; /* the store's, when bitmap fonts' glyphs were last checked */
} s2d_glyph_cache;

/* How a label wants its glyphs, in the label's units. */
typedef struct s2d_glyph_style {
    float size;
    float pixel_scale; /* target pixels to a unit */
    float spread;      /* grows the shape, for an outline */
    bool silhouette;   /* white, even if the font has colours */
} s2d_glyph_style;

/* Styles that round to the same key share an image. */
typedef struct s2d_glyph_key {
    s2d_font *font;
    uint32_t glyph;
    uint16_t resolution; /* texels to the em; 0 for a bitmap font's own */
    uint16_t spread;     /* in fractions of a texel */
    bool silhouette, as_field;
} s2d_glyph_key;

typedef struct s2d_glyph_image {
    s2d_frame *frame; /* NULL if there is nothing to draw */
    s2d_rect box;     /* from the glyph's origin, in font units */
} s2d_glyph_image;

/* All but the glyph. */
s2d_glyph_key s2d_make_glyph_key(s2d_font *font, const s2d_glyph_style *style);
/* Borrowed until the next call. NULL on failure. */
const s2d_glyph_image *s2d_glyph_cache_get(const s2d_glyph_key *key);
/* Texels to the em. Images depend on the pixel scale only through this. */
float s2d_glyph_resolution(float size, float pixel_scale);

typedef struct s2d_scale_range {
    float least, most;
} s2d_scale_range;

/* Pixel scales around one, that all have its resolution. */
s2d_scale_range s2d_scales_of_resolution(float size, float pixel_scale);
/* How far an image's box may reach beyond the glyph's ink and its spread. */
float s2d_glyph_image_margin(float size);

void s2d_glyph_cache_trim(s2d_text_store *store);
/* Once in each draw. */
void s2d_glyph_cache_release_unused(s2d_text_store *store);
void s2d_glyph_cache_evict_font(s2d_text_store *store, const s2d_font *font);
void s2d_glyph_cache_free(s2d_text_store *store);

#endif
