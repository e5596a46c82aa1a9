/* Stepping through UTF-8 that may be broken. s2d_escape_text() is here too. */
#ifndef S2D_BASE_UTF8_H
#define S2D_BASE_UTF8_H

#include <scene2d/debug.h>

enum { S2D_REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads one code point from terminated UTF-8 and steps past it. Each broken sequence gives one U+FFFD. */
uint32_t s2d_next_code_point(const char **text);

/* C0, DEL and C1. */
static inline bool s2d_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

#endif
