/* The inside of s2d_font, and the table that each type of font fills in. Lengths are in font units, y up. */
#ifndef S2D_TEXT_FONT_H
#define S2D_TEXT_FONT_H

#include "base/geometry.h"
#include "base/hooks.h"
#include "base/list.h"
#include "base/refcount.h"
#include "text/characters.h"
#include "text/coverage.h"

enum { S2D_DEFAULT_FONT_SIZE = 24, S2D_MISSING_GLYPH = 0 };

typedef struct s2d_text_store s2d_text_store;

/* Characters of one font, script and bidi level. The rest of the paragraph is context for joining. */
typedef struct s2d_text_run {
    s2d_character *paragraph;
    size_t paragraph_length;
    size_t start, end;
    const char *language; /* or NULL */
    bool spaced;          /* letters will be moved apart, so optional ligatures would look wrong */
    bool kerned;
} s2d_text_run;

typedef struct s2d_shaped_glyph {
    s2d_font *font;
    uint32_t id;
    uint32_t cluster; /* its first character, in the paragraph */
    float advance;
    s2d_vec2 offset;
    bool blank; /* draws nothing, whatever the font has for this id */
} s2d_shaped_glyph;

typedef S2D_ARRAY(s2d_shaped_glyph) s2d_shaped_glyphs;

/* One of the plain glyphs that a colour glyph is stacked from. */
typedef struct s2d_glyph_layer {
    uint32_t glyph;
    s2d_color color;
    bool in_text_color;
} s2d_glyph_layer;

typedef struct s2d_font_type {
    /* S2D_MISSING_GLYPH if it has none. */
    uint32_t (*find_glyph)(const s2d_font *font, uint32_t code);
    /* Appends a run's glyphs from left to right. If NULL, `advance` and `kerning` are used instead. */
    bool (*shape)(s2d_font *font, const s2d_text_run *run, s2d_shaped_glyphs *glyphs);
    float (*advance)(const s2d_font *font, uint32_t glyph);
    float (*kerning)(const s2d_font *font, uint32_t left, uint32_t right);
    /* The glyph's bounding box. S2D_EMPTY_BOX if it draws nothing. */
    s2d_box (*ink)(s2d_font *font, uint32_t glyph);
    /* The glyph's shape. A picture comes at its own scale, and as a field only from a font of those. The caller frees
     * `coverage`, on failure too. */
    bool (*rasterize_glyph)(s2d_font *font, uint32_t glyph, s2d_raster_request request, s2d_coverage *coverage);
    /* These two are for a font that `has_colors`. Layers count from the bottom, and it is false past the last. */
    bool (*layer)(const s2d_font *font, uint32_t glyph, uint32_t index, s2d_glyph_layer *layer);
    bool (*is_picture)(s2d_font *font, uint32_t glyph);
    /* For a font with a weight axis: a new font that borrows this one's file. */
    s2d_font *(*vary_weight)(s2d_font *font, float weight);
    /* Optional: a new frame of the glyph in its own colours, which covers its ink. NULL if it is only a mask. */
    bool (*color_frame)(s2d_font *font, uint32_t glyph, s2d_frame **frame);
    /* Frees what the type added to the font. */
    void (*close)(s2d_font *font);
} s2d_font_type;

/* A type's own struct starts with this one. */
struct s2d_font {
    const s2d_font_type *type; /* NULL for a chain */
    s2d_text_store *store;
    char *name;      /* for messages */
    char *cache_key; /* NULL if it came from no file */
    s2d_refcount refs;
    s2d_link in_store;
    struct s2d_font_file *file; /* NULL if it came from none */
    size_t size;                /* of its type's struct */

    float units_per_em, default_size;
    float ascent, line_height;
    s2d_filter filter;
    bool is_bitmap, is_distance_field, has_colors;

    float weight, heaviest;        /* on its weight axis, or 0 */
    S2D_ARRAY(s2d_font *) weights; /* its instances, which it owns */
    s2d_font *origin;              /* of such an instance */

    S2D_ARRAY(s2d_font *) members; /* of a chain, held, and none a chain itself */
    S2D_ARRAY(uint32_t) reported;  /* the missing characters that were logged */
};

/* `size` zeroed bytes that start with a font, which has one reference. On a later failure, release it. */
s2d_font *s2d_font_new(s2d_text_store *store, const s2d_font_type *type, size_t size, const char *name);
/* Frees it even if it is in use, and does not drop its members. */
void s2d_font_free(s2d_font *font);

static inline void s2d_font_hold(s2d_font *font) {
    s2d_ref_hold(&font->refs);
}

void s2d_font_drop(s2d_font *font);

/* The nearest instance of a font with a weight axis, which lives as long as that does. NULL on failure. */
s2d_font *s2d_font_at_weight(s2d_font *font, float weight);

/* From a TrueType font's figures. The gap between lines is shared out above and below. */
static inline void s2d_font_set_extents(s2d_font *font, float ascender, float descender, float gap) {
    font->ascent = ascender + s2d_max(gap, 0) / 2;
    font->line_height = ascender + fabsf(descender) + s2d_max(gap, 0);
}

/* The fonts to try in turn: a chain's members, or else the font itself. */
static inline size_t s2d_font_member_count(const s2d_font *font) {
    return font->type ? 1 : font->members.count;
}

static inline s2d_font *s2d_font_member(s2d_font *font, size_t index) {
    return font->type ? font : font->members.items[index];
}

/* For a font that is no chain. */
static inline bool s2d_font_has(const s2d_font *font, uint32_t code) {
    return font->type->find_glyph(font, code) != S2D_MISSING_GLYPH;
}

/* An outline font whose glyphs are drawn at one texel to a unit. */
static inline bool s2d_is_pixel_font(const s2d_font *font) {
    return !font->is_bitmap && font->filter == S2D_FILTER_NEAREST;
}

/* Its glyphs are drawn on a grid of texels. */
static inline bool s2d_has_fixed_texels(const s2d_font *font) {
    return font->is_bitmap || s2d_is_pixel_font(font);
}

/* From this size up, a unit is assumed to be about a pixel, so lines are snapped to whole units. */
static inline bool s2d_uses_whole_units(float size) {
    return size >= 8;
}

/* How much wider a bold glyph is: as in FreeType, or a whole texel of a font that has fixed ones. */
static inline float s2d_bold_growth(const s2d_font *font, float size) {
    return font->is_bitmap ? size / font->units_per_em : s2d_is_pixel_font(font) ? 1 : size / 24;
}

bool s2d_check_font_size(float size, const char *call);

#endif
