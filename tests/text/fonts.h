/* Fonts to test with, and reading a label back as text. */
#ifndef TESTS_TEXT_FONTS_H
#define TESTS_TEXT_FONTS_H

#include "support/stage.h"

/* Skips the test if the system lacks the file, which is one of the *_FILE definitions. */
void require_file(const char *path);
s2d_font *system_font(s2d_assets *assets, const char *path, const s2d_font_desc *desc);

typedef struct code_range {
    uint32_t first, last;
} code_range;

/* A bitmap font of size 10, with lines 12 high and the baseline 10 down. Each glyph advances 10, and all but the space
 * are white blocks of 8 x 8 on the baseline, at the pen. */
s2d_font *block_font_of(s2d_assets *assets, const code_range *ranges, size_t count);
/* One with ASCII, and the letters of Hebrew and Arabic with their presentation forms. */
s2d_font *block_font(s2d_assets *assets);

/* With its bottom-left corner at the origin. */
s2d_node add_label(s2d_node parent, const char *text, s2d_text_style style);

/* Writes UTF-8 and a terminator, and returns where that is. */
char *put_code_point(char *text, uint32_t code);

/* The code points that a label in a bitmap or the built-in font draws, from left to right, with "\n" between lines and
 * "#" for a missing one. */
#define assert_shows(label, expected) check_shows(label, expected, __FILE__, __LINE__)
void check_shows(s2d_node label, const char *expected, const char *file, int line);

#endif
