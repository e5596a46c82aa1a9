#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

uint32_t s2d_next_code_point(const char **text) {
    const uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return S2D_REPLACEMENT_CHARACTER;
    }
    const int trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    /* The second byte's range rules out overlong forms, surrogates and whatever lies past U+10FFFF. */
    uint8_t lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    uint32_t code = lead & (0x3FU >> trailing);
    for (int i = 0; i < trailing; i++) {
        const uint8_t byte = (uint8_t) * *text;
        if (byte < lowest || byte > highest) {
            return S2D_REPLACEMENT_CHARACTER;
        }
        code = code << 6 | (byte & 0x3FU);
        lowest = 0x80;
        highest = 0xBF;
        ++*text;
    }
    return code;
}

/* Steps past one character, or one byte that is not UTF-8, and writes how it is shown. */
static size_t show_next(const char **text, char shown[8]) {
    const char *start = *text;
    const uint32_t code = s2d_next_code_point(text);
    if (code == '\t' || code == '\n' || code == '\r') {
        return (size_t)snprintf(shown, 8, "\\%c", code == '\t' ? 't' : code == '\n' ? 'n' : 'r');
    }
    if (s2d_is_control(code)) {
        return (size_t)snprintf(shown, 8, code < 0x80 ? "\\x%02X" : "\\u%04X", (unsigned)code);
    }
    if (code == S2D_REPLACEMENT_CHARACTER && strncmp(start, "\xEF\xBF\xBD", 3) != 0) {
        *text = start + 1;
        return (size_t)snprintf(shown, 8, "\\x%02X", (uint8_t)*start);
    }
    memcpy(shown, start, (size_t)(*text - start));
    return (size_t)(*text - start);
}

size_t s2d_escape_text(const char *text, char *escaped, size_t capacity) {
    size_t length = 0;
    size_t written = 0;
    while (text && *text) {
        char shown[8];
        const size_t size = show_next(&text, shown);
        length += size;
        if (escaped && length < capacity) {
            memcpy(escaped + written, shown, size);
            written = length;
        }
    }
    if (escaped && capacity > 0) {
        escaped[written] = '\0';
    }
    return length;
}
