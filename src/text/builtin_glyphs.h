/* The drawings of the built-in font. Each is the path of a round pen, on a grid of 100 units to the em.
 *
 * A path is a list of commands, with y up:
 *   M x y            lifts the pen and puts it down there
 *   L x y            a straight line
 *   X x y, Y x y     a quarter of an oval, that sets out along the x or the y axis
 *   Q cx cy x y      a quadratic Bezier curve
 *   C ax ay bx by x y   a cubic one
 *   D x y            a dot, a little wider than the pen
 *   W width          changes the pen
 * It gives the middle of the pen, and starts at x = 0. */
#ifndef S2D_TEXT_BUILTIN_GLYPHS_H
#define S2D_TEXT_BUILTIN_GLYPHS_H

#include <scene2d/api.h>

/* The pen's width, and the heights that its middle reaches. Ascenders reach 66, and descenders -20. */
enum { S2D_PEN_WIDTH = 9, S2D_SMALL_HEIGHT = 44, S2D_HEBREW_HEIGHT = 50, S2D_CAPITAL_HEIGHT = 62 };

typedef struct s2d_drawing {
    const char *character; /* in UTF-8. "" is the box for missing ones */
    int8_t left, right;    /* the room beside its ink */
    const char *path;
} s2d_drawing;

typedef enum s2d_accent_place {
    S2D_ACCENT_ABOVE,
    S2D_ACCENT_BELOW,
    S2D_ACCENT_BELOW_RIGHT,
    S2D_ACCENT_BESIDE
} s2d_accent_place;

/* One accent on several letters. Its path starts from the middle or the corner of the letter's top or foot. */
typedef struct s2d_accent {
    const char *accented, *letters;
    s2d_accent_place place;
    const char *path;
} s2d_accent;

/* Applies to each of `lefts` before each of `rights`, and to their accented forms. */
typedef struct s2d_kerning_class {
    const char *lefts, *rights;
    int8_t amount;
} s2d_kerning_class;

typedef struct s2d_typeface {
    const s2d_drawing *drawings;
    const s2d_accent *accents;
    const s2d_kerning_class *kernings;
    size_t drawing_count, accent_count, kerning_count;
} s2d_typeface;

s2d_typeface s2d_builtin_typeface(void);

#endif
