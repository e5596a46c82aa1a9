/* The container of TrueType and OpenType fonts: finding a face in it, and checking that its tables are all there. */
#ifndef S2D_FORMATS_SFNT_SFNT_H
#define S2D_FORMATS_SFNT_SFNT_H

#include "formats/sfnt/colr.h"

typedef struct s2d_sfnt {
    const uint8_t *bytes; /* the whole file, borrowed */
    size_t size;
    uint32_t face, directory; /* which one, and where its list of tables starts */
    uint32_t units_per_em;
    bool has_outlines, has_colors, is_variable;
    s2d_colr colr;         /* among those bytes */
    char altered_table[5]; /* the first whose checksum is wrong, or "" */
} s2d_sfnt;

/* Whether the bytes start as such a font does, or as a web font. */
bool s2d_is_sfnt(const uint8_t *bytes, size_t size);
bool s2d_read_sfnt(const char *where, const uint8_t *bytes, size_t size, uint32_t face, s2d_sfnt *sfnt);

#endif
