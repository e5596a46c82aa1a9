/* The bytes of a text file as UTF-8. */
#ifndef S2D_FORMATS_TEXT_FILE_H
#define S2D_FORMATS_TEXT_FILE_H

#include "base/hooks.h"

/* A terminated copy with no byte order mark and with "\n" for every kind of line end. It reads UTF-8, and UTF-16 that
 * has its mark. The caller frees it. `length` may be NULL. */
char *s2d_decode_text(const s2d_hooks *hooks, const char *where, const uint8_t *bytes, size_t size, size_t *length);

/* The first byte that is neither white space nor part of a byte order mark, or 0: '<' for XML, '{' or '[' for JSON. */
char s2d_first_character(const uint8_t *bytes, size_t size);

#endif
