/* What a store keeps for text: its fonts, the glyph cache, and the working memory of layout. */
#ifndef S2D_TEXT_TEXT_STORE_H
#define S2D_TEXT_TEXT_STORE_H

#include "base/string_map.h"
#include "text/font.h"
#include "text/glyph_cache.h"
#include "text/shaper.h"

typedef struct s2d_run_span {
    uint32_t start, end;
    uint8_t level;
} s2d_run_span;

/* Kept between layouts, so that a changing score allocates little. */
typedef struct s2d_text_scratch {
    s2d_characters characters;
    S2D_ARRAY(s2d_run_span) runs;
    s2d_shaped_glyphs glyphs;
} s2d_text_scratch;

struct s2d_text_store {
    s2d_dependent dependent;
    s2d_assets *assets;
    const s2d_hooks *hooks;
    s2d_text_stats stats;

    s2d_list fonts;
    s2d_list users; /* see font_reload.h */
    s2d_string_map font_cache;
    s2d_font *builtin;

    s2d_list tags; /* of markup */
    s2d_string_map tags_by_name;

    s2d_glyph_cache glyphs;
    s2d_shaper *shaper;
    s2d_text_scratch scratch;
};

/* Makes it at the first call. Errors name `where`. */
s2d_text_store *s2d_text_store_of(s2d_assets *assets, const char *where);
/* Made at the first call, and borrowed. */
s2d_font *s2d_builtin_font(s2d_text_store *store);
void s2d_text_store_free_scratch(s2d_text_store *store);

#endif
