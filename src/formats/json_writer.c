#include "formats/json_writer.h"

#include "formats/document/precount.h"
#include "formats/number.h"
#include "platform/files.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE = 120, SHORTEST_LINE = 60, INDENT = 2 };

s2d_json *s2d_json_create(s2d_json_writer *writer, s2d_json_type type, const char *text) {
    const size_t size = text ? strlen(text) + 1 : 0;
    s2d_json *value = writer->failed ? NULL : s2d_arena_allocate(&writer->arena, 1, sizeof *value + size);
    if (value) {
        *value = (s2d_json){.type = type, .text = text ? memcpy(value + 1, text, size) : ""};
    }
    writer->failed = !value;
    return value;
}

s2d_json *s2d_json_append(s2d_json *parent, const char *name, s2d_json *value) {
    if (parent && value) {
        value->name = name;
        value->parent = parent;
        *(parent->last ? &parent->last->next : &parent->first) = value;
        parent->last = value;
    }
    return value;
}

s2d_json *s2d_json_add(s2d_json_writer *writer, s2d_json *parent, const char *name, s2d_json_type type,
                       const char *text) {
    return s2d_json_append(parent, name, s2d_json_create(writer, type, text));
}

/* ---- Printing ---- */

typedef struct printer {
    const s2d_allocator *allocator;
    S2D_ARRAY(char) text;
    size_t line_limit; /* the length of `text` at which this line is full */
    size_t depth, values;
    bool failed;
} printer;

static void put(printer *out, const char *text, size_t length) {
    out->failed = out->failed || !S2D_RESERVE(out->allocator, &out->text, out->text.count + length + 1);
    if (!out->failed) {
        memcpy(out->text.items + out->text.count, text, length);
        out->text.count += length;
    }
}

static void start_line(printer *out) {
    const size_t indent = out->depth * INDENT;
    put(out, "\n", 1);
    out->line_limit = out->text.count + (indent + SHORTEST_LINE > LINE ? indent + SHORTEST_LINE : LINE);
    for (size_t i = 0; i < out->depth; i++) {
        put(out, "  ", INDENT);
    }
}

static void put_string(printer *out, const char *text) {
    put(out, "\"", 1);
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') {
            plain++;
        }
        put(out, text, plain);
        text += plain;
        if (*text) {
            static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
            const char *known = strchr(special, *text);
            char escape[8];
            put(out, escape,
                (size_t)(known ? snprintf(escape, sizeof escape, "\\%c", letters[known - special])
                               : snprintf(escape, sizeof escape, "\\u%04x", (unsigned)(unsigned char)*text)));
            text++;
        }
    }
    put(out, "\"", 1);
}

static void put_name(printer *out, const s2d_json *value) {
    if (value->name) {
        put_string(out, value->name);
        put(out, ": ", 2);
    }
}

/* All but its children and its closing bracket. */
static void put_start(printer *out, const s2d_json *value) {
    out->values++;
    if (value->type == S2D_JSON_STRING) {
        put_string(out, value->text);
        return;
    }
    put(out, value->type == S2D_JSON_OBJECT ? "{" : "[", value->type != S2D_JSON_LITERAL);
    put(out, value->text, strlen(value->text));
}

static void put_end(printer *out, const s2d_json *value) {
    put(out, value->type == S2D_JSON_OBJECT ? "}" : "]", value->type >= S2D_JSON_NUMBERS);
}

/* False, with nothing written, if it needs more than the rest of the line. */
static bool put_on_one_line(printer *out, const s2d_json *top) {
    const size_t start = out->text.count, values = out->values;
    for (const s2d_json *value = top; !value->spread && out->text.count < out->line_limit; put_name(out, value)) {
        put_start(out, value);
        if (value->first) {
            value = value->first;
            continue;
        }
        put_end(out, value);
        for (; value != top && !value->next; value = value->parent) {
            put_end(out, value->parent);
        }
        if (value == top) {
            if (out->text.count < out->line_limit) {
                return true;
            }
            break;
        }
        put(out, ", ", 2);
        value = value->next;
    }
    out->text.count = start;
    out->values = values;
    return false;
}

static void put_numbers(printer *out, const s2d_json *array) {
    put(out, "[", 1);
    out->values++;
    out->depth++;
    for (const char *text = array->text; *text;) {
        const size_t length = strcspn(text, " ");
        if (text == array->text || out->text.count + length >= out->line_limit) {
            start_line(out);
        } else {
            put(out, " ", 1);
        }
        put(out, text, length);
        text += length + (text[length] != '\0');
    }
    out->depth--;
    start_line(out);
    put(out, "]", 1);
}

/* True if its children are still to come. */
static bool put_value(printer *out, const s2d_json *value) {
    put_name(out, value);
    if (put_on_one_line(out, value)) {
        return false;
    }
    if (value->type == S2D_JSON_NUMBERS) {
        put_numbers(out, value);
        return false;
    }
    put_start(out, value);
    if (!value->first) {
        put_end(out, value);
    }
    return value->first != NULL;
}

char *s2d_json_print(const s2d_json_writer *writer, const s2d_json *root, const char *where, size_t *size) {
    printer out = {.allocator = &writer->arena.allocator, .line_limit = LINE, .failed = writer->failed};
    for (const s2d_json *value = root; value && !out.failed && out.text.count <= S2D_MAX_FILE_BYTES;) {
        if (put_value(&out, value)) {
            out.depth++;
            value = value->first;
        } else {
            for (; value != root && !value->next; value = value->parent) {
                out.depth--;
                start_line(&out);
                put_end(&out, value->parent);
            }
            value = value == root ? NULL : value->next;
            put(&out, ",", value != NULL);
        }
        start_line(&out);
    }
    *size = out.text.count;
    if (out.failed ? s2d_fail(where, "out of memory while writing the JSON")
        : out.text.count > S2D_MAX_FILE_BYTES
            ? s2d_fail(where, "it would be larger than the limit of %u bytes", S2D_MAX_FILE_BYTES)
            : s2d_check_element_count(where, out.values)) {
        return out.text.items;
    }
    S2D_FREE_ARRAY(out.allocator, &out.text);
    return NULL;
}

/* ---- Numbers ---- */

/* Lays "-1.2500e+02" out as "-125". The locale's decimal point is passed over, whatever it is. */
static s2d_number_text lay_out_digits(const char *scientific) {
    enum { LEAST_PLAIN = -5, MOST_PLAIN = 15 };
    char digits[24];
    int count = 0;
    const char *at = scientific;
    for (; *at != 'e'; at++) {
        digits[count] = *at;
        count += s2d_is_digit(*at);
    }
    while (count > 1 && digits[count - 1] == '0') {
        count--;
    }
    const int exponent = (int)strtol(at + 1, NULL, 10);
    const bool plain = exponent >= LEAST_PLAIN && exponent <= MOST_PLAIN;
    const int point = plain ? exponent + 1 : 1; /* the digits before it */
    s2d_number_text number = {"-"};
    size_t length = scientific[0] == '-';
    for (int i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point) {
            number.text[length++] = '.';
        }
        number.text[length++] = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!plain) {
        (void)snprintf(number.text + length, sizeof number.text - length, "e%d", exponent);
    }
    return number;
}

s2d_number_text s2d_format_number(double value, bool is_float) {
    s2d_number_text number;
    if (value == floor(value) && fabs(value) < (is_float ? 0x1p24 : 0x1p53)) {
        (void)snprintf(number.text, sizeof number.text, "%lld", (long long)value);
        return number;
    }
    /* Any number of fewer digits than a type always keeps comes out with zeros after it. */
    for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
        char scientific[64];
        (void)snprintf(scientific, sizeof scientific, "%.*e", digits - 1, value);
        number = lay_out_digits(scientific);
        double read = 0;
        if (digits == DBL_DIG + 2 || (s2d_parse_number(number.text, &read) &&
                                      (is_float ? fabs(read) <= FLT_MAX && (float)read == value : read == value))) {
            return number;
        }
    }
}
