#include "formats/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 40, LARGEST_EXPONENT = 100000 };

/* Gives `text` back if no exponent starts there. */
static const char *scan_exponent(const char *text, long long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *c = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!s2d_is_digit(*c)) {
        return text;
    }
    long long size = 0;
    for (; s2d_is_digit(*c); c++) {
        size = size < LARGEST_EXPONENT ? size * 10 + (*c - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return c;
}

/* Only the decimal point depends on the locale, so strtod() is given "15e-1" for "1.5", and does the rounding. */
const char *s2d_scan_number(const char *text, double *value) {
    text = s2d_skip_space(text);
    const bool negative = *text == '-';
    text += negative || *text == '+';

    char digits[MOST_DIGITS + 32] = "0";
    size_t count = 1;
    long long exponent = 0;
    bool any_digit = false;
    for (bool in_fraction = false; s2d_is_digit(*text) || (*text == '.' && !in_fraction); text++) {
        if (*text == '.') {
            in_fraction = true;
            continue;
        }
        any_digit = true;
        exponent -= in_fraction;
        if (count > MOST_DIGITS) {
            exponent++;
        } else if (count > 1 || *text != '0') {
            digits[count++] = *text;
        }
    }
    text = scan_exponent(text, &exponent);
    (void)snprintf(digits + count, sizeof digits - count, "e%lld", exponent);
    const double size = strtod(digits, NULL);
    if (!any_digit || !isfinite(size)) {
        return NULL;
    }
    *value = negative ? -size : size;
    return text;
}

bool s2d_parse_number(const char *text, double *value) {
    double number = 0;
    const char *end = s2d_scan_number(text, &number);
    if (!end || *s2d_skip_space(end)) {
        return false;
    }
    *value = number;
    return true;
}

bool s2d_parse_hex_color(const char *text, s2d_color *color) {
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    const size_t width = digits > 4 ? 2 : 1;
    uint8_t channels[4] = {0, 0, 0, UINT8_MAX};
    for (size_t i = 0; i < digits / width; i++) {
        channels[i] = (uint8_t)strtoul((const char[]){text[1 + i * width], text[(i + 1) * width], '\0'}, NULL, 16);
    }
    *color = (s2d_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}
