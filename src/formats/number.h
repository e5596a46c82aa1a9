/* Decimal numbers, read alike in every locale. Nothing here sets the last error. */
#ifndef S2D_FORMATS_NUMBER_H
#define S2D_FORMATS_NUMBER_H

#include <scene2d/types.h>

static inline bool s2d_is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool s2d_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline const char *s2d_skip_space(const char *text) {
    while (s2d_is_space(*text)) {
        text++;
    }
    return text;
}

/* Reads white space and then a number such as -1.5e3, and returns what follows it. NULL if no finite number is there.
 */
const char *s2d_scan_number(const char *text, double *value);
/* Whether `text` is one number and, but for white space, nothing else. */
bool s2d_parse_number(const char *text, double *value);

/* Whether `text` is #rgb, #rgba, #rrggbb or #rrggbbaa, as in CSS. */
bool s2d_parse_hex_color(const char *text, s2d_color *color);

/* Reads the next of a list of numbers, and moves `text` past it and its comma. */
static inline bool s2d_scan_item(const char **text, double *value) {
    const char *end = s2d_scan_number(*text, value);
    if (end) {
        end = s2d_skip_space(end);
        *text = end + (*end == ',');
    }
    return end != NULL;
}

#endif
