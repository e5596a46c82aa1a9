/** @file
 * Fonts: TrueType and OpenType files, BMFont bitmaps, and the one that is built in. None of this needs a GL context.
 *
 * Fonts belong to a store, as textures do. Each load or create is one reference, labels hold their own, and releasing
 * is optional. */
#ifndef SCENE2D_FONT_H
#define SCENE2D_FONT_H

#include <scene2d/assets.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A typeface, for text of any size, or a chain of them. */
typedef struct s2d_font s2d_font;

/** Options for making a font. */
typedef struct s2d_font_desc {
    int face; /**< Which font of a collection (.ttc), from 0. */
    /** Default: the store's for a bitmap font, and linear for a TrueType font. Nearest makes a TrueType font a pixel
     * font: one texel to a unit at any zoom, each glyph on a whole unit. */
    s2d_filter filter;
    /** A bitmap font's pages in the order of their ids, in place of the image files that it names. They may be frames
     * of an atlas, trimmed or turned. The font holds them. */
    s2d_frame *const *pages;
    size_t page_count; /**< The length of `pages`. */
    /** In place of `pages`: an atlas that has them as frames, named as their files are. Folders and extensions may
     * differ, if only one frame then fits. */
    const struct s2d_atlas *atlas;
    /** A variable font's axes, such as "wght=700, wdth=80". A value is clamped to its axis, and an axis that the font
     * lacks is refused. Default: weight 400, and the font's own for the rest. Needs the unicode component. */
    const char *variations;
} s2d_font_desc;

/** Reads a TTF, OTF or TTC file, or a BMFont as text, XML or binary, telling which from the content. The same
 * normalised path and desc give the same font. Without the unicode component, only trusted TrueType files are safe.
 *
 * A font that is cut off or lacks a table is refused. A wrong checksum is a warning, or without the unicode component a
 * refusal. The ids of a BMFont in a Windows code page are converted to Unicode. They are read as Latin-1, with a
 * warning, if it names no code page or SDL has no iconv. */
S2D_API s2d_font *s2d_font_load(s2d_assets *assets, const char *path, const s2d_font_desc *desc);
/** The same from the bytes of a file, which are copied. A bitmap font needs its `pages` or an `atlas`. Not cached. */
S2D_API s2d_font *s2d_font_decode(s2d_assets *assets, const void *bytes, size_t size, const s2d_font_desc *desc);
/** The font of labels that name none: Latin-1 and Hebrew, in outlines. Borrowed: it lives as long as the store. */
S2D_API s2d_font *s2d_font_get_builtin(s2d_assets *assets);
/** A font that takes each character from the first of `fonts` that has it, and an emoji from the first that has it in
 * colour. All stand on one baseline, and the first gives the default size and the height of lines. They may be of any
 * type, chains too. The chain holds them. */
S2D_API s2d_font *s2d_font_create_chain(s2d_font *const *fonts, size_t count);
/** Takes one more reference, and returns `font`. */
S2D_API s2d_font *s2d_font_retain(s2d_font *font);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_font_release(s2d_font *font);

/** A font's lines at one size. From size 8 up they are whole numbers, which keeps baselines sharp. */
typedef struct s2d_font_metrics {
    float size;        /**< The one asked for, or the default. */
    float ascent;      /**< From the top of a line down to its baseline. */
    float line_height; /**< From one baseline to the next. */
} s2d_font_metrics;

/** Its metrics at `size`. 0 is its default size: a bitmap font's own, and 24 for others. */
S2D_API s2d_font_metrics s2d_font_get_metrics(const s2d_font *font, float size);
/** Whether it has a glyph for a Unicode code point. */
S2D_API bool s2d_font_has_character(const s2d_font *font, uint32_t code_point);

/** What text costs a store. */
typedef struct s2d_text_stats {
    uint64_t fonts;             /**< Alive now. The built-in one counts once it has been needed. */
    uint64_t layouts;           /**< Texts laid out since the store was created. */
    uint64_t glyphs_rasterized; /**< Likewise: glyph pictures made. */
    uint64_t cached_glyphs;     /**< Pictures in the glyph cache now. */
    uint64_t cached_bytes;      /**< The memory that they take. */
} s2d_text_stats;

/** What text costs the store. */
S2D_API s2d_text_stats s2d_assets_get_text_stats(const s2d_assets *assets);
/** Bounds the glyph cache, which forgets the pictures used longest ago, and any that 500 draws have not shown. A drawn
 * label keeps those that it shows. */
S2D_API bool s2d_assets_set_glyph_cache_limit(s2d_assets *assets, size_t bytes);
/** The bound, in bytes. Default: 32 MiB. */
S2D_API size_t s2d_assets_get_glyph_cache_limit(const s2d_assets *assets);

S2D_END_DECLS

#endif
