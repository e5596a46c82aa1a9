#include "formats/text_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/signature.h"
#include "platform/encoding.h"

#include <string.h>

static size_t unify_line_ends(char *text, size_t length) {
    const char *first = memchr(text, '\r', length);
    size_t kept = first ? (size_t)(first - text) : length;
    for (size_t i = kept; i < length; i++) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (i + 1 == length || text[i + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    return kept;
}

/* `text` is as much as could be read. */
static void fail_at_end_of(const char *where, const char *text, const char *cause) {
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n';
    }
    s2d_fail(where, "line %zu %s: save the file as UTF-8", line, cause);
}

char *s2d_decode_text(const s2d_hooks *hooks, const char *where, const uint8_t *bytes, size_t size, size_t *length) {
    const bool is_utf16 = size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    const size_t mark = is_utf16 ? 2 : size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *encoding = !is_utf16 ? "UTF-8" : bytes[0] == 0xFF ? "UTF-16LE" : "UTF-16BE";
    char *text = s2d_reallocate(&hooks->allocator, NULL, size + (is_utf16 ? size / 2 : 0) + 1, 1);
    if (!text) {
        s2d_fail_within(where);
        return NULL;
    }
    size_t used = 0;
    const bool valid = size == 0 || s2d_convert_to_utf8(encoding, bytes + mark, size - mark, text, &used);
    while (valid && used > 0 && (text[used - 1] == '\0' || text[used - 1] == '\x1A')) { /* as C and DOS end a text */
        used--;
    }
    used = unify_line_ends(text, used);
    text[used] = '\0';
    const bool has_zeros = strlen(text) < used;
    if (valid && !has_zeros) {
        if (length) {
            *length = used;
        }
        return text;
    }
    const char *type = s2d_describe_binary_file(bytes, size);
    if (type) {
        s2d_fail(where, "not a text file: it is %s", type);
    } else if (has_zeros) {
        s2d_fail(where,
                 "not a text file: it holds zero bytes. If it is UTF-32, or UTF-16 with no byte order mark, save "
                 "it as UTF-8");
    } else {
        fail_at_end_of(where, text, is_utf16 ? "is damaged UTF-16" : "is not UTF-8, and may be in a Windows code page");
    }
    s2d_free(&hooks->allocator, text);
    return NULL;
}

char s2d_first_character(const uint8_t *bytes, size_t size) {
    size_t i = 0;
    while (i < size && strchr(" \t\r\n\xEF\xBB\xBF\xFF\xFE", bytes[i])) { /* which passes the zeros of UTF-16 too */
        i++;
    }
    return (char)(i < size ? bytes[i] : 0);
}
