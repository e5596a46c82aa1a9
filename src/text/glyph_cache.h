/* Pictures of glyphs, made on demand. Each is a small texture of its own, so it shares pages with sprites, and
 * whatever holds it keeps it after the cache has forgotten it. */
#ifndef S2D_TEXT_GLYPH_CACHE_H
#define S2D_TEXT_GLYPH_CACHE_H

#include "text/font.h"

typedef struct s2d_cached_glyph s2d_cached_glyph;

typedef struct s2d_glyph_cache {
    s2d_list *buckets;
    size_t bucket_count; /* a power of two */
    s2d_cached_glyph *newest, *oldest;
    size_t limit;
    uint64_t assets_revision; /* when the pictures of bitmap fonts were last known to be right */
} s2d_glyph_cache;

/* How a label wants its glyphs, in the label's units. */
typedef struct s2d_glyph_look {
    float size;
    float pixel_scale; /* target pixels to a unit */
    float spread;      /* grows the shape, for an outline */
    bool silhouette;   /* white, even if the font has colours */
} s2d_glyph_look;

typedef struct s2d_glyph_picture {
    s2d_frame *frame; /* borrowed until the next call, or NULL if there is nothing to draw */
    s2d_rect box;     /* from the glyph's origin */
} s2d_glyph_picture;

bool s2d_glyph_cache_get(s2d_font *font, uint32_t glyph, const s2d_glyph_look *look, s2d_glyph_picture *picture);
/* How far a picture's box may reach beyond the glyph's ink and its spread. */
float s2d_glyph_picture_margin(float size);

void s2d_glyph_cache_trim(s2d_text_store *store);
void s2d_glyph_cache_forget_font(s2d_text_store *store, const s2d_font *font);
void s2d_glyph_cache_free(s2d_text_store *store);

#endif
