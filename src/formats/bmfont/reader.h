/* What the readers of BMFont's three syntaxes share. */
#ifndef S2D_FORMATS_BMFONT_READER_H
#define S2D_FORMATS_BMFONT_READER_H

#include "formats/bmfont/bmfont.h"

/* One of Windows's. */
typedef struct s2d_bmfont_charset {
    int number;
    const char *name;
    const char *encoding; /* as iconv calls it, or NULL if it depends on the machine that made the font */
} s2d_bmfont_charset;

/* By its name, or if that is NULL its number. An unknown one has no encoding. */
const s2d_bmfont_charset *s2d_bmfont_find_charset(const char *name, int number);

typedef struct s2d_bmfont_reader {
    const s2d_hooks *hooks;
    const char *where;
    s2d_bmfont *font;
    bool has_common, has_base;
    const s2d_bmfont_charset *charset; /* of its ids, or NULL if they are Unicode */
    bool lacks_outline;                /* it says that the outline is 0 wide */
    double promised_glyphs, promised_kernings;
} s2d_bmfont_reader;

/* `id` is as in the file, where -1 is the stand-in for missing characters. */
bool s2d_bmfont_add_glyph(s2d_bmfont_reader *reader, int64_t id, s2d_bmfont_glyph glyph);
bool s2d_bmfont_add_kerning(s2d_bmfont_reader *reader, int64_t left, int64_t right, float amount);
bool s2d_bmfont_add_page(s2d_bmfont_reader *reader, uint16_t id, const char *file);

bool s2d_read_bmfont_binary(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size);
/* Overwrites the values of `face` and `letter`. Neither is needed, and exporters leave them unescaped, as
 * in letter="<". */
void s2d_bmfont_blank_free_text(char *text);
/* These change the text. */
bool s2d_read_bmfont_text(s2d_bmfont_reader *reader, char *text);
bool s2d_read_bmfont_xml(s2d_bmfont_reader *reader, char *text);

#endif
