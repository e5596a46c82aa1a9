#include "formats/base64.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/number.h"

#include <string.h>

static int digit_value(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    return s2d_is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

uint8_t *s2d_decode_base64(const s2d_allocator *allocator, const char *where, const char *text, size_t *size) {
    uint8_t *bytes = s2d_reallocate(allocator, NULL, strlen(text) / 4 + 1, 3);
    if (!bytes) {
        s2d_fail_within(where);
        return NULL;
    }
    size_t count = 0;
    uint32_t bits = 0, bit_count = 0;
    const char *c = s2d_skip_space(text);
    for (int value = digit_value(*c); value >= 0; c = s2d_skip_space(c + 1), value = digit_value(*c)) {
        bits = bits << 6 | (uint32_t)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[count++] = (uint8_t)(bits >> bit_count);
        }
    }
    c += strspn(c, "= \t\r\n");
    if (*c || bit_count == 6) {
        s2d_fail(where, "the base64 text is %s at character %zu", *c ? "damaged" : "cut short", (size_t)(c - text) + 1);
        s2d_free(allocator, bytes);
        return NULL;
    }
    *size = count;
    return bytes;
}
