#include "formats/text_file.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

static encoding detect_encoding(const uint8_t *bytes, size_t size, size_t *mark_size) {
    *mark_size = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (size < 2) {
        return UTF8;
    }
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0) {
        *mark_size = 2;
        return bytes[0] == 0xFF ? UTF16_LITTLE : UTF16_BIG;
    }
    /* Every format read here starts with an ASCII character, which gives away UTF-16 that has no mark. */
    return bytes[0] && !bytes[1] ? UTF16_LITTLE : !bytes[0] && bytes[1] ? UTF16_BIG : UTF8;
}

bool s2d_is_utf8(const uint8_t *bytes, size_t size) {
    static const uint32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    for (size_t i = 0; i < size;) {
        const uint8_t lead = bytes[i++];
        if (lead < 0x80) {
            continue;
        }
        const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC0 || lead > 0xF4 || more > size - i) {
            return false;
        }
        uint32_t code = lead & (0x3FU >> more);
        for (const size_t end = i + more; i < end; i++) {
            if ((bytes[i] & 0xC0) != 0x80) {
                return false;
            }
            code = code << 6 | (bytes[i] & 0x3FU);
        }
        if (code < lowest[more] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
            return false;
        }
    }
    return true;
}

static size_t put_utf8(char *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
    for (size_t i = more; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3F));
    }
    out[0] = (char)(leads[more] | code);
    return more + 1;
}

static size_t from_windows_1252(const uint8_t *bytes, size_t size, char *out) {
    static const uint16_t unlike_latin_1[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        length += put_utf8(out + length, (bytes[i] & 0xE0) == 0x80 ? unlike_latin_1[bytes[i] - 0x80] : bytes[i]);
    }
    return length;
}

static uint32_t utf16_unit(const uint8_t *bytes, encoding order) {
    return order == UTF16_BIG ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static bool from_utf16(const uint8_t *bytes, size_t size, encoding order, char *out, size_t *length) {
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, order);
        if ((code & 0xF800) == 0xD800) {
            i += 2;
            const uint32_t low = i + 1 < size ? utf16_unit(bytes + i, order) : 0;
            if (code >= 0xDC00 || (low & 0xFC00) != 0xDC00) {
                return false;
            }
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        }
        *length += put_utf8(out + *length, code);
    }
    return size % 2 == 0;
}

static size_t unify_line_ends(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (i + 1 == length || text[i + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    return kept;
}

char *s2d_decode_text(const s2d_hooks *hooks, const char *where, const uint8_t *bytes, size_t size, size_t *length) {
    size_t mark_size = 0;
    const encoding found = detect_encoding(bytes, size, &mark_size);
    bytes = mark_size ? bytes + mark_size : bytes;
    size -= mark_size;
    const bool plain = found == UTF8 && s2d_is_utf8(bytes, size);
    char *text = s2d_reallocate(&hooks->allocator, NULL, size + 1, plain ? 1 : 3);
    if (!text) {
        s2d_fail_within(where);
        return NULL;
    }
    size_t used = 0;
    bool whole = true;
    if (found != UTF8) {
        whole = from_utf16(bytes, size, found, text, &used);
    } else if (!plain) {
        used = from_windows_1252(bytes, size, text);
    } else if (size > 0) {
        memcpy(text, bytes, size);
        used = size;
    }
    while (used > 0 && (text[used - 1] == '\0' || text[used - 1] == '\x1A')) { /* as C and DOS end a text */
        used--;
    }
    if (!whole || memchr(text, '\0', used)) {
        s2d_fail(where, whole ? "not a text file: it holds zero bytes" : "not a text file, or damaged UTF-16");
        s2d_free(&hooks->allocator, text);
        return NULL;
    }
    if (found == UTF8 && !plain) {
        s2d_log(hooks, S2D_LOG_WARNING, "%s: not UTF-8, so it is read as Windows-1252", where);
    }
    used = unify_line_ends(text, used);
    text[used] = '\0';
    if (length) {
        *length = used;
    }
    return text;
}

char s2d_first_character(const uint8_t *bytes, size_t size) {
    size_t i = 0;
    detect_encoding(bytes, size, &i);
    while (i < size && strchr(" \t\r\n", bytes[i])) { /* which passes the zero bytes of UTF-16 too */
        i++;
    }
    return (char)(i < size ? bytes[i] : 0);
}
