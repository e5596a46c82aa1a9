/* All that layout needs to know about scripts and TrueType files. unicode/ answers with ICU and HarfBuzz, and plain/
 * with stb_truetype alone. A build has one of the two. */
#ifndef S2D_TEXT_SHAPER_H
#define S2D_TEXT_SHAPER_H

#include "formats/sfnt/sfnt.h"
#include "text/font.h"

#include <scene2d/text.h>

enum { S2D_LONGEST_LANGUAGE = 63 };

typedef struct s2d_shaper s2d_shaper;

/* Without the characters that end it. */
typedef struct s2d_paragraph {
    s2d_character *characters;
    size_t length;
    uint8_t level; /* 1 if its base direction is right to left */
} s2d_paragraph;

s2d_shaper *s2d_shaper_create(const s2d_hooks *hooks);
/* Frees the memory that a long text needed. */
void s2d_shaper_trim(s2d_shaper *shaper);
void s2d_shaper_destroy(s2d_shaper *shaper);

/* Sets the paragraph's level, and each character's `level`, `script`, `cursive` and `starts_grapheme`. */
bool s2d_shaper_analyze(s2d_shaper *shaper, s2d_paragraph *paragraph, s2d_text_direction direction);
/* Sets each character's `may_start_line`. `language` may be NULL. */
bool s2d_shaper_find_line_breaks(s2d_shaper *shaper, s2d_paragraph *paragraph, const char *language);

/* Whether a font can draw a character, if only through another form of it. */
bool s2d_shaper_can_draw(s2d_shaper *shaper, const s2d_font *font, const s2d_character *character);
/* Whether a grapheme is an emoji by default, or by the characters that follow its first. */
bool s2d_shaper_is_emoji(const s2d_character *grapheme, size_t count);
/* For a font with no shaping tables: turns each `form` in the run, which starts as `shown`, into the joined, composed
 * or mirrored one, where the font has that. */
void s2d_shaper_choose_forms(s2d_shaper *shaper, const s2d_font *font, const s2d_text_run *run);

/* A TrueType or OpenType font with one reference. It copies the file. `variations` may be NULL. */
s2d_font *s2d_shaper_open_font(s2d_text_store *store, const char *name, const s2d_sfnt *sfnt, const char *variations);

#endif
