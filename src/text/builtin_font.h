/* The font that needs no file. */
#ifndef S2D_TEXT_BUILTIN_FONT_H
#define S2D_TEXT_BUILTIN_FONT_H

#include "text/font.h"

/* With one reference. Its glyph ids are code points. */
s2d_font *s2d_builtin_font_create(s2d_text_store *store);

#endif
