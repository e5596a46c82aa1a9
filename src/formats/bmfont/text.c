/* BMFont's text and XML syntaxes, which spell the same records of named fields. */
#include "formats/bmfont/reader.h"
#include "formats/document/document.h"
#include "formats/number.h"

#include <math.h>
#include <string.h>

enum { MOST_FIELDS = 64, LONGEST = 65535 };

typedef struct field {
    const char *name, *value;
} field;

typedef struct record {
    s2d_bmfont_reader *reader;
    const char *tag;
    size_t line;
    field fields[MOST_FIELDS];
    size_t count;
    bool failed; /* the first failure has set the error, and later fields are not read */
} record;

static const char *find_field(const record *row, const char *name) {
    for (size_t i = 0; i < row->count; i++) {
        if (strcmp(row->fields[i].name, name) == 0) {
            return row->fields[i].value;
        }
    }
    return NULL;
}

/* 0 if it is absent. */
static double optional(record *row, const char *name, double lowest, double highest) {
    const char *text = find_field(row, name);
    double value = 0;
    if (text && !row->failed && !(s2d_parse_number(text, &value) && value >= lowest && value <= highest)) {
        row->failed = !s2d_fail(row->reader->where, "line %zu: %s %s is \"%.40s\", not a number from %.0f to %.0f",
                                row->line, row->tag, name, text, lowest, highest);
    }
    return row->failed ? 0 : value;
}

static double required(record *row, const char *name, double lowest, double highest) {
    if (!row->failed && !find_field(row, name)) {
        row->failed = !s2d_fail(row->reader->where, "line %zu: %s has no %s", row->line, row->tag, name);
    }
    return optional(row, name, lowest, highest);
}

static void read_info(record *row) {
    const char *charset = find_field(row, "charset");
    const char *unicode = find_field(row, "unicode");
    const char *outline = find_field(row, "outline");
    row->reader->font->size = (float)optional(row, "size", -LONGEST, LONGEST);
    const bool names_charset =
        unicode && strcmp(unicode, "0") == 0 && charset && charset[0] >= 'A' && charset[0] <= 'Z';
    row->reader->charset = names_charset ? s2d_bmfont_find_charset(charset, 0) : NULL;
    row->reader->lacks_outline = outline && strcmp(outline, "0") == 0;
}

static void read_common(record *row) {
    enum { GLYPH_AND_OUTLINE = 2 };
    s2d_bmfont *font = row->reader->font;
    font->line_height = (float)required(row, "lineHeight", 0, LONGEST);
    font->base = (float)optional(row, "base", -LONGEST, LONGEST);
    font->page_size.x = (float)optional(row, "scaleW", 0, LONGEST);
    font->page_size.y = (float)optional(row, "scaleH", 0, LONGEST);
    font->packed = optional(row, "packed", 0, 1) != 0;
    font->encoded_outline = optional(row, "alphaChnl", 0, UINT8_MAX) == GLYPH_AND_OUTLINE;
    row->reader->has_common = true;
    row->reader->has_base = find_field(row, "base") != NULL;
}

static int64_t read_id(record *row, const char *name) {
    const int64_t id = (int64_t)required(row, name, -1, UINT32_MAX);
    return id == UINT32_MAX ? -1 : id;
}

static bool read_glyph(record *row) {
    const int64_t id = read_id(row, "id");
    s2d_bmfont_glyph glyph = {0};
    glyph.rect.x = (float)required(row, "x", -LONGEST, LONGEST);
    glyph.rect.y = (float)required(row, "y", -LONGEST, LONGEST);
    glyph.rect.w = (float)required(row, "width", 0, LONGEST);
    glyph.rect.h = (float)required(row, "height", 0, LONGEST);
    glyph.offset.x = (float)optional(row, "xoffset", -LONGEST, LONGEST);
    glyph.offset.y = (float)optional(row, "yoffset", -LONGEST, LONGEST);
    glyph.advance = (float)required(row, "xadvance", -LONGEST, LONGEST);
    glyph.page = (uint16_t)optional(row, "page", 0, LONGEST);
    glyph.channel = (uint8_t)optional(row, "chnl", 0, UINT8_MAX) & 15;
    return !row->failed && s2d_bmfont_add_glyph(row->reader, id, glyph);
}

static bool read_kerning(record *row) {
    const int64_t left = read_id(row, "first");
    const int64_t right = read_id(row, "second");
    const float amount = (float)required(row, "amount", -LONGEST, LONGEST);
    return !row->failed && s2d_bmfont_add_kerning(row->reader, left, right, amount);
}

static bool read_page(record *row) {
    const uint16_t id = (uint16_t)optional(row, "id", 0, LONGEST);
    return !row->failed && s2d_bmfont_add_page(row->reader, id, find_field(row, "file"));
}

/* Exporters add records of their own, which are passed over. */
static bool read_record(record *row) {
    s2d_bmfont_reader *reader = row->reader;
    if (strcmp(row->tag, "char") == 0) {
        return read_glyph(row);
    }
    if (strcmp(row->tag, "kerning") == 0) {
        return read_kerning(row);
    }
    if (strcmp(row->tag, "page") == 0) {
        return read_page(row);
    }
    if (strcmp(row->tag, "info") == 0) {
        read_info(row);
    } else if (strcmp(row->tag, "common") == 0) {
        read_common(row);
    } else if (strcmp(row->tag, "distanceField") == 0) {
        reader->font->distance_range = fmaxf((float)optional(row, "distanceRange", 0, LONGEST), 1);
        reader->font->is_multi_channel = find_field(row, "fieldType") && find_field(row, "fieldType")[0] == 'm';
    } else if (strcmp(row->tag, "chars") == 0 && find_field(row, "count")) {
        s2d_parse_number(find_field(row, "count"), &reader->promised_glyphs);
    } else if (strcmp(row->tag, "kernings") == 0 && find_field(row, "count")) {
        s2d_parse_number(find_field(row, "count"), &reader->promised_kernings);
    }
    return !row->failed;
}

static void add_field(record *row, const char *name, const char *value) {
    if (row->count < MOST_FIELDS) {
        row->fields[row->count++] = (field){name, value};
    }
}

/* Nothing is escaped, as in letter=""" and letter="\". A quote closes a value only if one of `followers` or the end of
 * the line comes next. Gives the end of the line if none does. */
static char *find_closing_quote(char *value, const char *followers) {
    while (*value && *value != '\n' && *value != '\r' && !(*value == '"' && strchr(followers, value[1]))) {
        value++;
    }
    return value;
}

/* Terminates the word or value that ends at `end`, and gives what follows. */
static char *cut_at(char *end) {
    const bool is_last = *end == '\0';
    *end = '\0';
    return is_last ? end : end + 1;
}

static void split_line(record *row, char *line) {
    static const char blanks[] = " \t";
    line += strspn(line, blanks);
    row->tag = line;
    row->count = 0;
    for (char *at = cut_at(line + strcspn(line, blanks)); *(at += strspn(at, blanks));) {
        const char *name = at;
        char *name_end = at + strcspn(at, " \t=");
        char *sign = name_end + strspn(name_end, blanks);
        const bool has_value = *sign == '=';
        at = cut_at(name_end);
        if (has_value) {
            /* `x= 5` has a value, but `charset= unicode=1` has none. */
            char *word = sign + 1 + strspn(sign + 1, blanks);
            char *value = *word == '"' || word[strcspn(word, " \t=")] != '=' ? word : sign + 1;
            const bool quoted = *value == '"';
            add_field(row, name, value + quoted);
            at = cut_at(quoted ? find_closing_quote(value + 1, blanks) : value + strcspn(value, blanks));
        }
    }
}

bool s2d_read_bmfont_text(s2d_bmfont_reader *reader, char *text) {
    record row = {.reader = reader};
    while (*text) {
        char *line = text;
        text = cut_at(text + strcspn(text, "\n"));
        row.line++;
        split_line(&row, line);
        if (!read_record(&row)) {
            return false;
        }
    }
    return true;
}

void s2d_bmfont_blank_free_text(char *text) {
    for (char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        const size_t before = (size_t)(sign - text);
        if ((before >= 6 && memcmp(sign - 6, "letter", 6) == 0) || (before >= 4 && memcmp(sign - 4, "face", 4) == 0)) {
            char *value = sign + 1 + (sign[1] == '"' || sign[1] == '\'');
            const size_t length = sign[1] == '"' ? (size_t)(find_closing_quote(value, " \t\r\n/>") - value)
                                                 : strcspn(value, sign[1] == '\'' ? "'\r\n" : " \t\r\n");
            memset(value, '_', length);
        }
    }
}

static bool read_element(s2d_bmfont_reader *reader, const s2d_element *element) {
    record row;
    row.reader = reader;
    row.tag = element->name;
    row.line = element->line;
    row.count = 0;
    row.failed = false;
    for (const s2d_element *attribute = element->attributes; attribute; attribute = attribute->next) {
        add_field(&row, attribute->name, attribute->text);
    }
    return read_record(&row);
}

bool s2d_read_bmfont_xml(s2d_bmfont_reader *reader, char *text) {
    s2d_bmfont_blank_free_text(text); /* again, for UTF-16 */
    s2d_document *document = s2d_document_read(reader->hooks, reader->where, (const uint8_t *)text, strlen(text));
    bool read = document != NULL;
    for (const s2d_element *child = read ? document->root.first : NULL; child && read; child = child->next) {
        read = read_element(reader, child);
        for (const s2d_element *inner = child->first; inner && read; inner = inner->next) {
            read = read_element(reader, inner);
        }
    }
    s2d_document_free(document);
    return read;
}
