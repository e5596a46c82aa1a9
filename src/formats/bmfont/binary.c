/* BMFont's binary syntax, version 3: blocks of little-endian records. */
#include "base/bytes.h"
#include "base/error.h"
#include "formats/bmfont/reader.h"

#include <string.h>

typedef enum block_type { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_GLYPHS, BLOCK_KERNINGS } block_type;

enum { BLOCK_HEADER_SIZE = 5, INFO_SIZE = 14, COMMON_SIZE = 15, GLYPH_SIZE = 20, KERNING_SIZE = 10 };

static float unsigned16(const uint8_t *bytes) {
    return (float)s2d_little16(bytes);
}

static float signed16(const uint8_t *bytes) {
    return unsigned16(bytes) - (bytes[1] & 0x80 ? 65536.F : 0);
}

static int64_t character_id(const uint8_t *bytes) {
    return s2d_little32(bytes) == UINT32_MAX ? -1 : (int64_t)s2d_little32(bytes);
}

/* The format counts bits from the highest, and some exporters count from the lowest. */
static bool has_bit(uint8_t flags, int bit) {
    return flags & (0x80 >> bit | 1 << bit);
}

static void read_info(s2d_bmfont_reader *reader, const uint8_t *bytes) {
    enum { UNICODE_BIT = 1 };
    reader->font->size = signed16(bytes);
    reader->charset = has_bit(bytes[2], UNICODE_BIT) ? NULL : s2d_bmfont_find_charset(NULL, bytes[3]);
    reader->lacks_outline = bytes[13] == 0;
}

static void read_common(s2d_bmfont_reader *reader, const uint8_t *bytes) {
    enum { PACKED_BIT = 7, GLYPH_AND_OUTLINE = 2 };
    s2d_bmfont *font = reader->font;
    font->line_height = unsigned16(bytes);
    font->base = signed16(bytes + 2);
    font->page_size = (s2d_vec2){unsigned16(bytes + 4), unsigned16(bytes + 6)};
    font->packed = has_bit(bytes[10], PACKED_BIT);
    font->encoded_outline = bytes[11] == GLYPH_AND_OUTLINE;
    reader->has_common = reader->has_base = true;
}

static bool read_pages(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += strlen((const char *)bytes + at) + 1) {
        if (bytes[at] && !s2d_bmfont_add_page(reader, (uint16_t)reader->font->pages.count, (const char *)bytes + at)) {
            return false;
        }
    }
    return true;
}

static bool read_glyphs(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size) {
    for (const uint8_t *at = bytes; at < bytes + size; at += GLYPH_SIZE) {
        const s2d_bmfont_glyph glyph = {
            .rect = {unsigned16(at + 4), unsigned16(at + 6), unsigned16(at + 8), unsigned16(at + 10)},
            .offset = {signed16(at + 12), signed16(at + 14)},
            .advance = signed16(at + 16),
            .page = at[18],
            .channel = at[19] & 15};
        if (!s2d_bmfont_add_glyph(reader, character_id(at), glyph)) {
            return false;
        }
    }
    return true;
}

static bool read_kernings(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size) {
    for (const uint8_t *at = bytes; at < bytes + size; at += KERNING_SIZE) {
        if (!s2d_bmfont_add_kerning(reader, character_id(at), character_id(at + 4), signed16(at + 8))) {
            return false;
        }
    }
    return true;
}

static bool read_block(s2d_bmfont_reader *reader, uint8_t type, const uint8_t *bytes, size_t size) {
    if (type == BLOCK_INFO && size >= INFO_SIZE) {
        read_info(reader, bytes);
        return true;
    }
    if (type == BLOCK_COMMON && size >= COMMON_SIZE) {
        read_common(reader, bytes);
        return true;
    }
    if (type == BLOCK_PAGES && (size == 0 || bytes[size - 1] == '\0')) {
        return read_pages(reader, bytes, size);
    }
    if (type == BLOCK_GLYPHS && size % GLYPH_SIZE == 0) {
        return read_glyphs(reader, bytes, size);
    }
    if (type == BLOCK_KERNINGS && size % KERNING_SIZE == 0) {
        return read_kernings(reader, bytes, size);
    }
    return s2d_fail(reader->where, "the BMFont is damaged: no block of type %d can have these %zu bytes", type, size);
}

bool s2d_read_bmfont_binary(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size) {
    if (bytes[3] != 3) {
        return s2d_fail(reader->where, "this is version %d of BMFont's binary format, and only 3 can be read",
                        bytes[3]);
    }
    for (size_t at = 4; at < size;) {
        if (size - at < BLOCK_HEADER_SIZE || s2d_little32(bytes + at + 1) > size - at - BLOCK_HEADER_SIZE) {
            return s2d_fail(reader->where, "the BMFont is cut off in the block at byte %zu", at);
        }
        const size_t block_size = s2d_little32(bytes + at + 1);
        if (!read_block(reader, bytes[at], bytes + at + BLOCK_HEADER_SIZE, block_size)) {
            return false;
        }
        at += BLOCK_HEADER_SIZE + block_size;
    }
    return true;
}
