/* Unicode's bidirectional algorithm (UAX #9), on ICU's character properties. Comments name its rules.
 *
 * ICU's own ubidi is not used: in ICU 72 it fails 30 cases of BidiCharacterTest.txt, such as a mark after a bracket,
 * and takes quadratic time over unclosed brackets. */
#ifndef S2D_TEXT_UNICODE_BIDI_H
#define S2D_TEXT_UNICODE_BIDI_H

#include "text/shaper.h"

#include <unicode/uchar.h>

/* What the algorithm knows of one character. */
typedef struct s2d_bidi_item {
    uint32_t partner; /* of an isolate's opener: its closer's index. Of a bracket: its closer's place in the sequence.
                         0 is none */
    uint32_t outer;   /* of an isolate's opener: the index of the one around it, plus 1 */
    uint8_t original, type; /* UCharDirection: its own, and as far as it has been resolved */
    uint8_t first_strong;   /* of an isolate's opener: the first strong type inside, or U_OTHER_NEUTRAL */
    uint8_t level;          /* from embeddings and isolates alone */
    bool is_resolved;
} s2d_bidi_item;

/* Working memory. All zero is empty. */
typedef struct s2d_bidi {
    S2D_ARRAY(s2d_bidi_item) items;
    S2D_ARRAY(uint32_t) sequence; /* the indices of one isolating run sequence */
} s2d_bidi;

/* Sets the level of the paragraph, which is not empty, and of its characters. */
bool s2d_bidi_find_levels(const s2d_allocator *allocator, s2d_bidi *bidi, s2d_paragraph *paragraph,
                          s2d_text_direction direction);

/* In bidi_sequence.c: rules W1 to I2. `before` and `after` are the levels that border the sequence. */
void s2d_bidi_resolve_sequence(const s2d_bidi *bidi, s2d_character *characters, uint8_t before, uint8_t after);

static inline bool s2d_bidi_opens_isolate(uint8_t type) {
    return type == U_LEFT_TO_RIGHT_ISOLATE || type == U_RIGHT_TO_LEFT_ISOLATE || type == U_FIRST_STRONG_ISOLATE;
}

static inline bool s2d_bidi_is_isolate_control(uint8_t type) {
    return s2d_bidi_opens_isolate(type) || type == U_POP_DIRECTIONAL_ISOLATE;
}

#endif
