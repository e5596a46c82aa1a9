/* The inside of s2d_shaper, with ICU and HarfBuzz. Their objects are opened when they are first needed. */
#ifndef S2D_TEXT_UNICODE_UNICODE_SHAPER_H
#define S2D_TEXT_UNICODE_UNICODE_SHAPER_H

#include "text/unicode/bidi.h"

#include <hb.h>
#include <unicode/ubrk.h>

typedef enum s2d_joined_form {
    S2D_FORM_ISOLATED,
    S2D_FORM_FINAL,   /* joined to the letter before */
    S2D_FORM_INITIAL, /* joined to the letter after */
    S2D_FORM_MEDIAL,  /* both */
    S2D_FORM_COUNT
} s2d_joined_form;

enum { S2D_FIRST_ARABIC = 0x600, S2D_ARABIC_COUNT = 0x100 };

struct s2d_shaper {
    const s2d_hooks *hooks;
    S2D_ARRAY(UChar) utf16;    /* the paragraph, as ICU takes it */
    S2D_ARRAY(uint32_t) codes; /* a run and what surrounds it, as HarfBuzz takes them */
    s2d_bidi bidi;
    UBreakIterator *graphemes, *lines;
    char lines_language[S2D_LONGEST_LANGUAGE + 1];
    hb_buffer_t *buffer;

    bool knows_forms;
    uint16_t forms[S2D_ARABIC_COUNT][S2D_FORM_COUNT]; /* each Arabic letter's presentation forms, or 0 */
};

#endif
