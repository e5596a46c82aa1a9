/* Text as an array of characters, with what layout learns about each. */
#ifndef S2D_TEXT_CHARACTERS_H
#define S2D_TEXT_CHARACTERS_H

#include "base/memory.h"
#include "base/utf8.h"

#include <scene2d/font.h>

enum { S2D_SOFT_HYPHEN = 0xAD, S2D_ZERO_WIDTH_SPACE = 0x200B, S2D_ELLIPSIS = 0x2026, S2D_LAST_CODE_POINT = 0x10FFFF };

typedef struct s2d_character {
    uint32_t code;
    uint32_t shown; /* what the font is asked for: a tab is a space, and a soft hyphen may become a hyphen */
    uint32_t form;  /* of `shown`, for a font with no shaping tables; 0 if an earlier character's form includes it */
    uint32_t byte, grapheme;
    uint32_t style; /* as in s2d_placed_glyph */
    float advance;  /* of the cluster that starts here, before lines are broken */
    s2d_font *font;
    uint16_t script; /* the shaper's own number */
    uint8_t level;   /* of bidirectional embedding: odd runs right to left */
    bool starts_grapheme, starts_cluster;
    bool may_start_line;
    bool cursive; /* its script joins letters, so they must not be spaced apart */
} s2d_character;

typedef S2D_ARRAY(s2d_character) s2d_characters;

/* Replaces `characters` with those of `text`, and leaves room for `spare` more. */
bool s2d_decode_characters(const s2d_allocator *allocator, const char *text, size_t spare, s2d_characters *characters);

bool s2d_ends_paragraph(uint32_t code);
/* Starts a new line inside a paragraph. */
bool s2d_forces_line_break(uint32_t code);
/* A space that vanishes where a line wraps. */
bool s2d_is_breaking_space(uint32_t code);
/* Those, and the ones that do not break. */
bool s2d_is_any_space(uint32_t code);
/* Draws nothing and takes no room, as joiners and direction marks do. */
bool s2d_is_invisible(uint32_t code);

#endif
