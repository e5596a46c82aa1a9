#include "formats/tiled/pattern.h"

#include "formats/number.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 255 };

static const char unsupported[] = "it has an alternative, a repeated group or an escape that is not supported";

static void add_range(s2d_pattern_step *step, unsigned first, unsigned last) {
    for (unsigned byte = first; byte <= last; byte++) {
        step->bytes[byte / 8] |= (uint8_t)(1U << byte % 8);
    }
}

static bool is_word_byte(unsigned byte) {
    return s2d_is_digit((char)byte) || byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

/* Adds one character or escape, and returns what follows it, or NULL. */
static const char *read_member(const char *text, s2d_pattern_step *step) {
    const bool escaped = *text == '\\';
    const unsigned letter = (uint8_t)text[escaped], kind = letter | 0x20;
    if (escaped && is_word_byte(letter) && letter != '_') {
        for (unsigned byte = 1; byte < 256; byte++) {
            const bool fits = kind == 'd'   ? s2d_is_digit((char)byte)
                              : kind == 'w' ? is_word_byte(byte)
                                            : s2d_is_space((char)byte);
            add_range(step, fits == (letter == kind) ? byte : 256, byte);
        }
        return kind == 'd' || kind == 'w' || kind == 's' ? text + 2 : NULL;
    }
    add_range(step, letter, letter);
    return letter ? text + escaped + 1 : NULL;
}

static const char *read_class(const char *text, s2d_pattern_step *step) {
    const bool negated = *text == '^';
    text += negated;
    do {
        const bool is_range = text[0] && text[0] != '\\' && text[1] == '-' && text[2] && text[2] != ']';
        if (is_range) {
            add_range(step, (uint8_t)text[0], (uint8_t)text[2]);
        }
        text = is_range ? text + 3 : read_member(text, step);
    } while (text && *text != ']');
    for (size_t i = 0; negated && i < sizeof step->bytes; i++) {
        step->bytes[i] ^= 0xFF;
    }
    return text ? text + 1 : NULL;
}

static const char *read_count(const char *text, s2d_pattern_step *step) {
    step->least = step->most = 1;
    if (*text == '{' && s2d_is_digit(text[1])) {
        char *end = NULL;
        step->least = step->most = strtoul(text + 1, &end, 10);
        if (*end == ',') {
            step->most = s2d_is_digit(*++end) ? strtoul(end, &end, 10) : LONGEST_NAME;
        }
        text = *end == '}' ? end : NULL;
    } else if (*text && strchr("*+?", *text)) {
        step->least = *text == '+';
        step->most = *text == '?' ? 1 : LONGEST_NAME;
    } else {
        return text;
    }
    step->lazy = text && text[1] == '?';
    return text ? text + 1 + step->lazy : NULL;
}

static const char *read_bytes(const char *text, s2d_pattern_step *step) {
    if (*text == '.') {
        add_range(step, 1, 255);
    }
    text = strchr("|*+?", *text) ? NULL
           : *text == '.'        ? text + 1
           : *text == '['        ? read_class(text + 1, step)
                                 : read_member(text, step);
    return text ? read_count(text, step) : NULL;
}

const char *s2d_pattern_compile(const char *text, s2d_pattern *pattern) {
    int open[S2D_PATTERN_STEPS]; /* the marks that end the open groups, or -1 */
    size_t depth = 0;
    for (pattern->step_count = 0, pattern->group_count = 0; text && *text;) {
        if (pattern->step_count == S2D_PATTERN_STEPS) {
            return "it is too long";
        }
        s2d_pattern_step *step = &pattern->steps[pattern->step_count++];
        *step = (s2d_pattern_step){.type = S2D_STEP_MARK, .mark = -1};
        if (*text == '(') {
            const bool captures = strncmp(text, "(?:", 3) != 0;
            step->mark = captures ? 2 * pattern->group_count++ : -1;
            open[depth++] = captures ? step->mark + 1 : -1;
            text += captures ? 1 : 3;
        } else if (*text == ')') {
            step->mark = depth ? open[depth - 1] : -1;
            text = depth && text[1] != '{' ? text + 1 : NULL;
            depth -= depth > 0;
        } else {
            step->type = *text == '^' ? S2D_STEP_START : *text == '$' ? S2D_STEP_END : S2D_STEP_BYTES;
            text = step->type == S2D_STEP_BYTES ? read_bytes(text, step) : text + 1;
        }
    }
    return !text || depth > 0 ? unsupported : pattern->group_count != 2 ? "it needs two groups, for x and y" : NULL;
}

/* Where a step that starts at `at` ends, such that the steps after it match too, or else SIZE_MAX. `rest` says where
 * they do. */
static size_t find_end(const s2d_pattern_step *step, const char *name, size_t at, const bool *rest) {
    if (step->type != S2D_STEP_BYTES) {
        const bool fits = step->type == S2D_STEP_MARK || (step->type == S2D_STEP_START ? at == 0 : !name[at]);
        return fits && rest[at] ? at : SIZE_MAX;
    }
    size_t found = SIZE_MAX;
    for (size_t end = at;; end++) {
        found = end - at >= step->least && rest[end] && !(step->lazy && found != SIZE_MAX) ? end : found;
        const uint8_t byte = (uint8_t)name[end];
        if (!byte || end - at == step->most || !(step->bytes[byte / 8] >> byte % 8 & 1)) {
            return found;
        }
    }
}

/* It works out from the end where each step can start, so no pattern makes it backtrack. */
bool s2d_pattern_match(const s2d_pattern *pattern, const char *name, size_t marks[4]) {
    bool can_start[S2D_PATTERN_STEPS + 1][LONGEST_NAME + 1] = {{false}};
    const size_t length = strlen(name);
    if (length > LONGEST_NAME) {
        return false;
    }
    for (size_t i = pattern->step_count + 1; i-- > 0;) {
        for (size_t at = 0; at <= length; at++) {
            can_start[i][at] =
                i == pattern->step_count || find_end(&pattern->steps[i], name, at, can_start[i + 1]) != SIZE_MAX;
        }
    }
    size_t at = 0;
    while (at <= length && !can_start[0][at]) {
        at++;
    }
    for (size_t i = 0; at <= length && i < pattern->step_count; i++) {
        const s2d_pattern_step *step = &pattern->steps[i];
        if (step->mark >= 0) {
            marks[step->mark] = at;
        }
        at = find_end(step, name, at, can_start[i + 1]);
    }
    return at <= length;
}
