#include "formats/sfnt/sfnt.h"

#include "base/bytes.h"
#include "base/error.h"

#include <string.h>

enum { HEADER_SIZE = 12, RECORD_SIZE = 16, MOST_TABLES = 256 };

typedef struct table {
    const uint8_t *bytes; /* NULL if the font has none */
    uint32_t size, checksum;
} table;

static bool has_tag(const uint8_t *bytes, const char *tag) {
    return memcmp(bytes, tag, 4) == 0;
}

static bool starts_face(const uint8_t *bytes) {
    return has_tag(bytes, "\0\1\0\0") || has_tag(bytes, "OTTO") || has_tag(bytes, "true");
}

static bool is_web_font(const uint8_t *bytes) {
    return has_tag(bytes, "wOFF") || has_tag(bytes, "wOF2");
}

bool s2d_is_sfnt(const uint8_t *bytes, size_t size) {
    return size >= 4 && (starts_face(bytes) || has_tag(bytes, "ttcf") || is_web_font(bytes));
}

static uint32_t table_count(const s2d_sfnt *sfnt) {
    return s2d_big16(sfnt->bytes + sfnt->directory + 4);
}

static const uint8_t *record_at(const s2d_sfnt *sfnt, size_t index) {
    return sfnt->bytes + sfnt->directory + HEADER_SIZE + index * RECORD_SIZE;
}

static table find_table(const s2d_sfnt *sfnt, const char *tag) {
    for (size_t i = 0; i < table_count(sfnt); i++) {
        const uint8_t *record = record_at(sfnt, i);
        if (has_tag(record, tag)) {
            return (table){sfnt->bytes + s2d_big32(record + 8), s2d_big32(record + 12), s2d_big32(record + 4)};
        }
    }
    return (table){0};
}

static bool find_directory(const char *where, s2d_sfnt *sfnt) {
    const bool is_collection = has_tag(sfnt->bytes, "ttcf");
    const uint32_t faces = is_collection ? s2d_big32(sfnt->bytes + 8) : 1;
    if (sfnt->face >= faces) {
        return s2d_fail(where, "there is no face %u: the file has %u, counted from 0", sfnt->face, faces);
    }
    const uint64_t entry = HEADER_SIZE + (uint64_t)sfnt->face * 4;
    if (is_collection && entry + 4 > sfnt->size) {
        return s2d_fail(where, "the font is damaged: its list of faces is cut off");
    }
    sfnt->directory = is_collection ? s2d_big32(sfnt->bytes + entry) : 0;
    if (sfnt->directory > sfnt->size - HEADER_SIZE || !starts_face(sfnt->bytes + sfnt->directory) ||
        table_count(sfnt) > MOST_TABLES ||
        (size_t)table_count(sfnt) * RECORD_SIZE > sfnt->size - HEADER_SIZE - sfnt->directory) {
        return s2d_fail(where, "the font is damaged: its list of tables is cut off or wrong");
    }
    return true;
}

static uint32_t checksum(const uint8_t *bytes, uint32_t size) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < size / 4; i++) {
        sum += s2d_big32(bytes + (size_t)i * 4);
    }
    uint8_t rest[4] = {0};
    memcpy(rest, bytes + (size - size % 4), size % 4);
    return sum + s2d_big32(rest);
}

static void name_table(const uint8_t *record, char name[5]) {
    for (int i = 0; i < 4; i++) {
        name[i] = (char)(record[i] >= ' ' && record[i] <= '~' ? record[i] : '?');
    }
    name[4] = '\0';
}

static bool check_extents(const char *where, const s2d_sfnt *sfnt) {
    for (size_t i = 0; i < table_count(sfnt); i++) {
        const uint8_t *record = record_at(sfnt, i);
        if ((uint64_t)s2d_big32(record + 8) + s2d_big32(record + 12) > sfnt->size) {
            char name[5];
            name_table(record, name);
            return s2d_fail(where, "the font is damaged or cut off: its table '%s' ends past the end of the file",
                            name);
        }
    }
    return true;
}

/* Only the tables that drawing reads. Tools disagree on the sum of 'head', so that is left out. */
static void find_altered_table(s2d_sfnt *sfnt) {
    static const char tags[][5] = {"cmap", "hhea", "hmtx", "maxp", "loca", "glyf", "CFF ", "kern", "GPOS", "GSUB"};
    for (size_t i = 0; i < S2D_COUNT_OF(tags); i++) {
        const table found = find_table(sfnt, tags[i]);
        if (found.bytes && checksum(found.bytes, found.size) != found.checksum) {
            memcpy(sfnt->altered_table, tags[i], sizeof sfnt->altered_table);
            return;
        }
    }
}

static bool require(const char *where, const s2d_sfnt *sfnt, const char *tag, uint32_t least_size, table *found) {
    *found = find_table(sfnt, tag);
    if (found->bytes && found->size >= least_size) {
        return true;
    }
    s2d_fail(where, "the font is damaged: its table '%s' is %s", tag, found->bytes ? "too short" : "missing");
    return false;
}

static bool check_tables(const char *where, s2d_sfnt *sfnt) {
    const bool has_curves = find_table(sfnt, "CFF ").bytes || find_table(sfnt, "CFF2").bytes;
    const bool has_pictures = find_table(sfnt, "CBDT").bytes || find_table(sfnt, "sbix").bytes;
    sfnt->has_outlines = has_curves || find_table(sfnt, "glyf").size > 0;
    sfnt->has_colors = has_pictures || find_table(sfnt, "COLR").bytes || find_table(sfnt, "SVG ").bytes;
    sfnt->colr = (s2d_colr){find_table(sfnt, "COLR").bytes, find_table(sfnt, "COLR").size};
    sfnt->is_variable = find_table(sfnt, "fvar").bytes != NULL;
    if (!sfnt->has_outlines && !has_pictures) {
        return s2d_fail(
            where, "the font has no outlines and no colour bitmaps: it is damaged, or holds pictures of another kind");
    }
    table head;
    table hhea;
    table maxp;
    table other;
    if (!require(where, sfnt, "head", 54, &head) || !require(where, sfnt, "hhea", 36, &hhea) ||
        !require(where, sfnt, "maxp", 6, &maxp) || !require(where, sfnt, "cmap", 12, &other)) {
        return false;
    }
    sfnt->units_per_em = s2d_big16(head.bytes + 18);
    const uint32_t long_offsets = s2d_big16(head.bytes + 50);
    const uint32_t glyphs = s2d_big16(maxp.bytes + 4);
    const uint32_t advances = s2d_big16(hhea.bytes + 34);
    if (sfnt->units_per_em < 16 || sfnt->units_per_em > 16384 || long_offsets > 1 || glyphs == 0 || advances == 0) {
        return s2d_fail(where, "the font is damaged: its header holds impossible values");
    }
    return require(where, sfnt, "hmtx", advances * 4, &other) &&
           (has_curves || !sfnt->has_outlines ||
            require(where, sfnt, "loca", (glyphs + 1) * (long_offsets ? 4 : 2), &other));
}

bool s2d_read_sfnt(const char *where, const uint8_t *bytes, size_t size, uint32_t face, s2d_sfnt *sfnt) {
    *sfnt = (s2d_sfnt){.bytes = bytes, .size = size, .face = face};
    if (size < HEADER_SIZE || size > INT32_MAX) {
        return s2d_fail(where, size < HEADER_SIZE ? "the font is cut off inside its header" : "the font is too large");
    }
    if (is_web_font(bytes)) {
        return s2d_fail(where, "WOFF web fonts cannot be read: convert it to TTF or OTF");
    }
    if (!find_directory(where, sfnt) || !check_extents(where, sfnt) || !check_tables(where, sfnt)) {
        return false;
    }

    find_altered_table(sfnt);
    return true;
}
