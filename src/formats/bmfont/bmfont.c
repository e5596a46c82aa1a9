#include "formats/bmfont/bmfont.h"

#include "base/error.h"
#include "base/search.h"
#include "base/utf8.h"
#include "formats/bmfont/reader.h"
#include "formats/number.h"
#include "formats/text_file.h"
#include "platform/encoding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_CODE_POINT = 0x10FFFF };

bool s2d_bmfont_add_glyph(s2d_bmfont_reader *reader, int64_t id, s2d_bmfont_glyph glyph) {
    if (id < -1 || id > LAST_CODE_POINT) {
        return s2d_fail(reader->where, "the char id %lld is not a Unicode code point", (long long)id);
    }
    glyph.code = id < 0 ? 0 : (uint32_t)id;
    glyph.order = (uint32_t)reader->font->glyphs.count;
    return S2D_PUSH(&reader->hooks->allocator, &reader->font->glyphs, glyph) || s2d_fail_within(reader->where);
}

bool s2d_bmfont_add_kerning(s2d_bmfont_reader *reader, int64_t left, int64_t right, float amount) {
    const s2d_bmfont_kerning pair = {(uint32_t)left, (uint32_t)right, (uint32_t)reader->font->kernings.count, amount};
    return S2D_PUSH(&reader->hooks->allocator, &reader->font->kernings, pair) || s2d_fail_within(reader->where);
}

bool s2d_bmfont_add_page(s2d_bmfont_reader *reader, uint16_t id, const char *file) {
    const s2d_allocator *allocator = &reader->hooks->allocator;
    s2d_bmfont *font = reader->font;
    if (font->pages.count == S2D_MAX_BMFONT_PAGES) {
        return s2d_fail(reader->where, "the font has more than %d pages", S2D_MAX_BMFONT_PAGES);
    }
    size_t place = 0;
    while (place < font->pages.count && font->pages.items[place].id < id) {
        place++;
    }
    if (place < font->pages.count && font->pages.items[place].id == id) {
        return s2d_fail(reader->where, "two pages have the id %d", id);
    }
    const s2d_bmfont_page page = {id, file ? s2d_copy_text(allocator, file, strlen(file)) : NULL};
    if ((file && !page.file) || !S2D_PUSH(allocator, &font->pages, page)) {
        s2d_free(allocator, page.file);
        return s2d_fail_within(reader->where);
    }
    memmove(font->pages.items + place + 1, font->pages.items + place, (font->pages.count - 1 - place) * sizeof page);
    font->pages.items[place] = page;
    return true;
}

const s2d_bmfont_charset *s2d_bmfont_find_charset(const char *name, int number) {
    static const s2d_bmfont_charset charsets[] = {
        {0, "ANSI", "CP1252"},      {2, "SYMBOL", "LATIN1"},       {77, "MAC", "MACINTOSH"},
        {128, "SHIFTJIS", "CP932"}, {129, "HANGUL", "CP949"},      {130, "JOHAB", "CP1361"},
        {134, "GB2312", "CP936"},   {136, "CHINESEBIG5", "CP950"}, {161, "GREEK", "CP1253"},
        {162, "TURKISH", "CP1254"}, {163, "VIETNAMESE", "CP1258"}, {177, "HEBREW", "CP1255"},
        {178, "ARABIC", "CP1256"},  {186, "BALTIC", "CP1257"},     {204, "RUSSIAN", "CP1251"},
        {222, "THAI", "CP874"},     {238, "EASTEUROPE", "CP1250"}, {255, "OEM", NULL}};
    const s2d_bmfont_charset *charset = charsets;
    while (charset->encoding && (name ? strcmp(charset->name, name) != 0 : charset->number != number)) {
        charset++;
    }
    return charset;
}

/* U+FFFF, which no text has, for a byte that is no character. The zeros push out one that iconv holds back in case a
 * mark follows. */
static uint32_t to_unicode(const char *encoding, uint32_t id) {
    const uint8_t bytes[4] = {(uint8_t)id};
    char text[8] = "";
    const char *first = text;
    return s2d_convert_to_utf8(encoding, bytes, sizeof bytes, text, &(size_t){0}) ? s2d_next_code_point(&first)
                                                                                  : 0xFFFF;
}

/* False if ids are left in a code page that differs from Unicode. Exporters that name a charset but have ids above 255
 * mean Unicode. */
static bool convert_ids(s2d_bmfont *font, const s2d_bmfont_charset *charset) {
    uint32_t highest = 0;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        highest = font->glyphs.items[i].code > highest ? font->glyphs.items[i].code : highest;
    }
    if (highest < 0x80 || highest > 0xFF) {
        return true;
    }
    if (!charset->encoding || to_unicode(charset->encoding, 'A') != 'A') {
        return charset->number == 0; /* the letters of ANSI are Latin-1's */
    }
    uint32_t codes[0x100];
    for (uint32_t id = 0; id < S2D_COUNT_OF(codes); id++) {
        codes[id] = id < 0x80 ? id : to_unicode(charset->encoding, id);
    }
    for (size_t i = 0; i < font->glyphs.count; i++) {
        font->glyphs.items[i].code = codes[font->glyphs.items[i].code];
    }
    for (size_t i = 0; i < font->kernings.count; i++) {
        s2d_bmfont_kerning *pair = &font->kernings.items[i];
        pair->left = pair->left <= 0xFF ? codes[pair->left] : 0xFFFF;
        pair->right = pair->right <= 0xFF ? codes[pair->right] : 0xFFFF;
    }
    return true;
}

/* Glyphs and kernings start with their keys, and then their order in the file. */
static int compare_two_keys(const void *a, const void *b) {
    const int order = s2d_compare_keys(a, b);
    return order ? order : s2d_compare_keys((const uint32_t *)a + 1, (const uint32_t *)b + 1);
}

static int compare_three_keys(const void *a, const void *b) {
    const int order = compare_two_keys(a, b);
    return order ? order : s2d_compare_keys((const uint32_t *)a + 2, (const uint32_t *)b + 2);
}

typedef int (*comparison)(const void *a, const void *b);

/* Sorts, keeps the last of those with the same key, and returns how many are left. */
static size_t sort_unique(void *items, size_t count, size_t size, comparison by_key_and_order, comparison by_key) {
    char *bytes = items;
    size_t kept = 0;
    if (count > 0) {
        qsort(items, count, size, by_key_and_order);
    }
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || by_key(bytes + i * size, bytes + (i + 1) * size) != 0) {
            memmove(bytes + kept++ * size, bytes + i * size, size);
        }
    }
    return kept;
}

const s2d_bmfont_glyph *s2d_bmfont_find_glyph(const s2d_bmfont *font, uint32_t code) {
    const s2d_bmfont_glyph key = {.code = code};
    return bsearch(&key, font->glyphs.items, font->glyphs.count, sizeof key, s2d_compare_keys);
}

float s2d_bmfont_find_kerning(const s2d_bmfont *font, uint32_t left, uint32_t right) {
    const s2d_bmfont_kerning key = {.left = left, .right = right};
    const s2d_bmfont_kerning *pair =
        font->kernings.count ? bsearch(&key, font->kernings.items, font->kernings.count, sizeof key, compare_two_keys)
                             : NULL;
    return pair ? pair->amount : 0;
}

static bool resolve_pages_and_channels(s2d_bmfont_reader *reader) {
    s2d_bmfont *font = reader->font;
    if (font->pages.count == 0 && !s2d_bmfont_add_page(reader, 0, NULL)) {
        return false;
    }
    const bool may_be_packed = font->packed;
    font->packed = false;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        s2d_bmfont_glyph *glyph = &font->glyphs.items[i];
        uint16_t page = 0;
        while (page < font->pages.count && font->pages.items[page].id != glyph->page) {
            page++;
        }
        const bool needs_page = glyph->rect.w > 0 && glyph->rect.h > 0 && (font->pages.count > 1 || glyph->page > 0);
        if (page == font->pages.count && needs_page) {
            return s2d_fail(reader->where, "char %u is on page %d, which the font does not list", (unsigned)glyph->code,
                            glyph->page);
        }
        glyph->page = page == font->pages.count ? 0 : page;
        glyph->channel = may_be_packed && s2d_count_bits(glyph->channel) == 1 ? glyph->channel : 0;
        font->packed = font->packed || glyph->channel != 0;
    }
    return true;
}

/* Where a letter that has no descender stands. */
static float guess_base(const s2d_bmfont *font) {
    for (const char *letter = "HEAx1"; *letter; letter++) {
        const s2d_bmfont_glyph *glyph = s2d_bmfont_find_glyph(font, (uint32_t)*letter);
        if (glyph && glyph->rect.h > 0) {
            return glyph->offset.y + glyph->rect.h;
        }
    }
    return font->line_height;
}

static void warn(const s2d_bmfont_reader *reader, bool applies, const char *message) {
    if (applies) {
        s2d_log(reader->hooks, S2D_LOG_WARNING, "%s: %s", reader->where, message);
    }
}

static bool finish(s2d_bmfont_reader *reader) {
    s2d_bmfont *font = reader->font;
    if (!reader->has_common && font->glyphs.count == 0) {
        return s2d_fail(reader->where, "not a TrueType, OpenType or BMFont file");
    }
    if (!reader->has_common || font->glyphs.count == 0) {
        return s2d_fail(reader->where, "the BMFont has no %s record", reader->has_common ? "char" : "common");
    }
    /* Exporters are often out by one. */
    const bool falls_short = (double)font->glyphs.count + 1 < reader->promised_glyphs ||
                             (double)font->kernings.count + 1 < reader->promised_kernings;
    const bool is_unicode = !reader->charset || convert_ids(font, reader->charset);
    font->encoded_outline = font->encoded_outline && !reader->lacks_outline && font->distance_range == 0;
    font->glyphs.count = sort_unique(font->glyphs.items, font->glyphs.count, sizeof *font->glyphs.items,
                                     compare_two_keys, s2d_compare_keys);
    font->kernings.count = sort_unique(font->kernings.items, font->kernings.count, sizeof *font->kernings.items,
                                       compare_three_keys, compare_two_keys);
    font->size = fabsf(font->size) >= 1 ? fabsf(font->size) : font->line_height;
    font->line_height = font->line_height > 0 ? font->line_height : font->size;
    font->base = reader->has_base ? font->base : guess_base(font);
    if (font->size < 1) {
        return s2d_fail(reader->where, "the BMFont has neither a size nor a line height");
    }
    if (!resolve_pages_and_channels(reader)) {
        return false;
    }
    warn(reader, falls_short, "it has fewer records than its counts say, so it may be cut off");
    warn(reader, !is_unicode,
         "its ids are in a code page that it does not name, or that this system lacks, so they are read as "
         "Latin-1: export it with the Unicode charset");

    return true;
}

static bool read_syntax(s2d_bmfont_reader *reader, const uint8_t *bytes, size_t size) {
    if (size >= 4 && memcmp(bytes, "BMF", 3) == 0) {
        return s2d_read_bmfont_binary(reader, bytes, size);
    }
    /* BMFont writes the face's name in the system's code page, so it must go before the rest is read as UTF-8. */
    char *copy = s2d_copy_text(&reader->hooks->allocator, (const char *)bytes, size);
    if (!copy) {
        return s2d_fail_within(reader->where);
    }
    s2d_bmfont_blank_free_text(copy);
    char *text = s2d_decode_text(reader->hooks, reader->where, (const uint8_t *)copy, size, NULL);
    s2d_free(&reader->hooks->allocator, copy);
    const bool read =
        text && (*s2d_skip_space(text) == '<' ? s2d_read_bmfont_xml(reader, text) : s2d_read_bmfont_text(reader, text));
    s2d_free(&reader->hooks->allocator, text);
    return read;
}

bool s2d_read_bmfont(const s2d_hooks *hooks, const char *where, const uint8_t *bytes, size_t size, s2d_bmfont *font) {
    *font = (s2d_bmfont){0};
    s2d_bmfont_reader reader = {.hooks = hooks, .where = where, .font = font};
    const bool read = read_syntax(&reader, bytes, size) && finish(&reader);
    if (!read) {
        s2d_bmfont_free(&hooks->allocator, font);
    }
    return read;
}

void s2d_bmfont_free(const s2d_allocator *allocator, s2d_bmfont *font) {
    for (size_t i = 0; i < font->pages.count; i++) {
        s2d_free(allocator, font->pages.items[i].file);
    }
    S2D_FREE_ARRAY(allocator, &font->pages);
    S2D_FREE_ARRAY(allocator, &font->glyphs);
    S2D_FREE_ARRAY(allocator, &font->kernings);
}
