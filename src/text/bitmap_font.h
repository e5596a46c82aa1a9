/* Fonts whose glyphs are pictures on pages. */
#ifndef S2D_TEXT_BITMAP_FONT_H
#define S2D_TEXT_BITMAP_FONT_H

#include "text/font.h"

/* From the bytes of a BMFont file, with one reference. `desc` has its filter filled in. Unless it gives pages, they
 * are looked for beside `name`, if that `is_path`. */
s2d_font *s2d_bitmap_font_open(s2d_text_store *store, const char *name, bool is_path, const uint8_t *bytes, size_t size,
                               const s2d_font_desc *desc);

#endif
