#include "formats/document/precount.h"

#include "formats/number.h"

#include <assert.h>
#include <string.h>

enum { MOST_LIMITS = 16 };

typedef struct span {
    const char *text;
    size_t length;
} span;

typedef struct container {
    uint32_t limits; /* a bit for each that applies to its children */
    size_t children;
    bool is_object, is_tile_list;
} container;

typedef struct counter {
    const s2d_document_format *format;
    const char *path, *end;
    size_t elements, numbers, totals[MOST_LIMITS];
    size_t depth;
    container open[S2D_MAX_DOCUMENT_DEPTH + 1]; /* the first stands around the root */
} counter;

static bool fail_past(const char *path, size_t most, const char *what) {
    return s2d_fail(path, "it has more than %zu %s, which is the limit", most, what);
}

bool s2d_check_element_count(const char *path, size_t count) {
    return count <= S2D_MAX_DOCUMENT_ELEMENTS || fail_past(path, S2D_MAX_DOCUMENT_ELEMENTS, "elements");
}

bool s2d_check_child_count(const s2d_document_format *format, const char *path, const char *parent, size_t count) {
    for (const s2d_document_limit *limit = format->limits; limit && limit->what; limit++) {
        if (limit->parent && !limit->name && strcmp(limit->parent, parent) == 0 && limit->used + count > limit->most) {
            return fail_past(path, limit->most, limit->what);
        }
    }
    return s2d_check_element_count(path, count);
}

static bool is_named(span name, const char *wanted) {
    return name.length > 0 && name.text[0] == wanted[0] && strlen(wanted) == name.length &&
           memcmp(name.text, wanted, name.length) == 0;
}

static bool count_child(counter *c, span name) {
    container *parent = &c->open[c->depth];
    parent->children++;
    for (uint32_t i = 0; parent->limits >> i; i++) {
        const s2d_document_limit *limit = &c->format->limits[i];
        if ((parent->limits >> i & 1) && (!limit->name || is_named(name, limit->name)) &&
            (limit->in_each ? parent->children : limit->used + ++c->totals[i]) > limit->most) {
            return fail_past(c->path, limit->most, limit->what);
        }
    }
    c->elements++;
    return true;
}

static bool enter(counter *c, span name, bool is_object) {
    if (c->depth == S2D_MAX_DOCUMENT_DEPTH) {
        return s2d_fail(c->path, "nested too deeply (the limit is %d)", S2D_MAX_DOCUMENT_DEPTH);
    }
    container *entered = &c->open[++c->depth];
    *entered =
        (container){.is_object = is_object,
                    .is_tile_list = c->format->most_tiles && (is_named(name, "data") || is_named(name, "chunk"))};
    const s2d_document_limit *limits = c->format->limits;
    for (uint32_t i = 0; limits && limits[i].what; i++) {
        assert(i < MOST_LIMITS);
        entered->limits |= (uint32_t)(!limits[i].parent || is_named(name, limits[i].parent)) << i;
    }
    return true;
}

static const char *find(const counter *c, const char *text, char wanted) {
    const char *found = memchr(text, wanted, (size_t)(c->end - text));
    return found ? found : c->end;
}

static bool starts_with(const counter *c, const char *text, const char *start) {
    return (size_t)(c->end - text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static const char *skip_past(const counter *c, const char *text, const char *mark) {
    text = find(c, text, mark[0]);
    while (text < c->end && !starts_with(c, text, mark)) {
        text = find(c, text + 1, mark[0]);
    }
    return text < c->end ? text + strlen(mark) : text;
}

/* A list has at least as many tiles as commas. */
static bool count_tiles(counter *c, const char *text, const char *end) {
    size_t commas = 0;
    for (; text < end; text++) {
        commas += *text == ',';
    }
    c->numbers += commas;
    return c->numbers <= c->format->most_tiles || fail_past(c->path, c->format->most_tiles, "cells");
}

/* From just inside a start tag to its ">". Each quoted text is an attribute's value. */
static const char *scan_tag(const counter *c, const char *text, span *name, size_t *attributes) {
    *name = (span){text, 0};
    for (; text < c->end && !s2d_is_space(*text) && *text != '/' && *text != '>'; text++) {
        name->length++;
    }
    while (text < c->end && *text != '>') {
        const char quote = *text++;
        if (quote == '"' || quote == '\'') {
            text = find(c, text, quote);
            text += text < c->end;
            ++*attributes;
        }
    }
    return text;
}

static bool count_xml(counter *c, const char *text) {
    span key = {0}; /* in a property list, it names the next tag */
    for (bool within = true; within;) {
        const char *start = text;
        text = find(c, text, '<');
        if (c->open[c->depth].is_tile_list && !count_tiles(c, start, text)) {
            return false;
        }
        if (c->end - text < 2) {
            return true;
        }
        text++;
        if (*text == '!' || *text == '?') {
            text = skip_past(c, text, starts_with(c, text, "!--") ? "-->" : starts_with(c, text, "![") ? "]]>" : ">");
            continue;
        }
        if (*text == '/') {
            c->depth -= c->depth > 0;
            continue;
        }
        span name;
        size_t attributes = 0;
        text = scan_tag(c, text, &name, &attributes);
        const bool is_key = is_named(name, "key");
        name = key.text && !is_key ? key : name;
        key = is_key && text < c->end ? (span){text + 1, (size_t)(find(c, text, '<') - text) - 1} : (span){0};
        if (!c->open[c->depth].is_tile_list || !is_named(name, "tile")) {
            c->elements += attributes + is_key;
            within = is_key || count_child(c, name);
        }
        within = within && (text[-1] == '/' || enter(c, name, false));
    }
    return false;
}

static const char *find_string_end(const counter *c, const char *text) {
    while (text < c->end && *text != '"') {
        text += *text == '\\' && text + 1 < c->end ? 2 : 1;
    }
    return text;
}

/* A member counts by its name, so what follows a colon does not. Nor do the numbers in an array. */
static bool count_json(counter *c, const char *text) {
    span key = {0};
    bool within = true;
    for (char before = ','; within && text < c->end; text++) {
        const char now = *text;
        const bool in_object = c->open[c->depth].is_object;
        const char *start = text + 1;
        text = now == '"' ? find_string_end(c, start) : text;
        if ((before == ',' || before == '[' || before == '{') &&
            (now == '"' || now == '{' || now == '[' || now == 't' || now == 'f' || now == 'n')) {
            key = in_object && now == '"' ? (span){start, (size_t)(text - start)} : (span){0};
            within = count_child(c, key);
        }
        if (now == '{' || now == '[') {
            within = within && enter(c, key, now == '{');
        } else if (now == '}' || now == ']') {
            c->depth -= c->depth > 0;
        } else if (s2d_is_digit(now) && before == '[' && c->open[c->depth].is_tile_list) {
            const char *end = find(c, text, ']');
            within = count_tiles(c, text, end);
            text = end - 1;
        }
        if (text == c->end) {
            break;
        }
        if (!s2d_is_space(now)) {
            before = now;
        }
    }
    return within;
}

bool s2d_precount(const s2d_document_format *format, const char *path, const char *text, size_t size,
                  size_t *elements) {
    counter c = {.format = format, .path = path, .end = text + size};
    while (text < c.end && (s2d_is_space(*text) || (*text & 0x80))) { /* and a byte order mark */
        text++;
    }
    const bool within = text < c.end && *text == '<'                     ? count_xml(&c, text)
                        : text < c.end && (*text == '{' || *text == '[') ? count_json(&c, text)
                                                                         : true;
    if (elements) {
        *elements = c.elements;
    }
    return within && s2d_check_element_count(path, c.elements); /* last, as the format's own limits say more */
}
