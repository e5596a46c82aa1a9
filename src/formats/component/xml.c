#include "formats/document/build.h"

#include "base/memory.h"
#include "formats/number.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

typedef struct xml_reader {
    s2d_document *document;
    XML_Parser parser;
    uint32_t skipped_lines;
    bool failed; /* expat may call a handler or two after it was stopped */
    size_t depth;
    struct {
        s2d_element *tag, *last_child;
    } open[S2D_MAX_DOCUMENT_DEPTH];
    S2D_ARRAY(char) text;
} xml_reader;

/* expat passes no user pointer to its allocator. This is set only for the length of one call. */
static S2D_THREAD_LOCAL const s2d_allocator *expat_allocator;

static void *expat_realloc(void *block, size_t size) {
    return s2d_reallocate(expat_allocator, block, size, 1);
}

static void *expat_malloc(size_t size) {
    return expat_realloc(NULL, size);
}

static void expat_free(void *block) {
    s2d_free(expat_allocator, block);
}

static uint32_t current_line(const xml_reader *reader) {
    return (uint32_t)XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines;
}

static bool fail_here(const xml_reader *reader, const char *cause, const char *detail) {
    s2d_error place;
    (void)snprintf(place.message, sizeof place.message, "%s:%u", reader->document->path, current_line(reader));
    return s2d_fail(place.message, "%s (%s)", cause, detail);
}

static void stop_unless(xml_reader *reader, bool succeeded) {
    if (!succeeded && !reader->failed) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static bool add_attributes(s2d_document *document, s2d_element *tag, const char **pairs) {
    tag->attributes = NULL;
    for (const s2d_element **link = &tag->attributes; *pairs; pairs += 2) {
        s2d_element *attribute = s2d_document_add(document, tag, pairs[0]);
        if (!attribute || !s2d_element_set_text(document, attribute, pairs[1], strlen(pairs[1]))) {
            return false;
        }
        attribute->type = S2D_ELEMENT_STRING;
        attribute->line = tag->line;
        *link = attribute;
        link = &attribute->next;
    }
    return true;
}

static bool open_tag(xml_reader *reader, const char *name, const char **attributes) {
    if (reader->depth == S2D_MAX_DOCUMENT_DEPTH) {
        return fail_here(reader, "tags are nested too deeply", "the limit is 256");
    }
    s2d_element *parent = reader->depth ? reader->open[reader->depth - 1].tag : NULL;
    s2d_element *tag = s2d_document_add(reader->document, parent, name);
    if (!tag) {
        return false;
    }
    tag->line = current_line(reader);
    if (parent) {
        s2d_element_append(parent, &reader->open[reader->depth - 1].last_child, tag);
    }
    reader->open[reader->depth].tag = tag;
    reader->open[reader->depth++].last_child = NULL;
    reader->text.count = 0;
    return add_attributes(reader->document, tag, attributes);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    stop_unless(reader, reader->failed || open_tag(reader, name, attributes));
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    s2d_element *tag = reader->failed ? NULL : reader->open[--reader->depth].tag;
    if (tag && !tag->first) {
        stop_unless(reader, s2d_element_set_text(reader->document, tag, reader->text.items, reader->text.count));
    }
    reader->text.count = 0;
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    const size_t needed = reader->text.count + (size_t)length;
    if (reader->failed || length == 0) {
        return;
    }
    if (S2D_RESERVE(expat_allocator, &reader->text, needed)) {
        memcpy(reader->text.items + reader->text.count, text, (size_t)length);
        reader->text.count = needed;
    } else {
        stop_unless(reader, s2d_fail_within(reader->document->path));
    }
}

/* No editor writes these, and they let a small file grow without bound. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public, int has_subset) {
    (void)name, (void)system, (void)public;
    stop_unless(user, !has_subset || fail_here(user, "a DOCTYPE may not declare anything", "such as an entity"));
}

static void XMLCALL on_unknown_entity(void *user, const char *name, int is_parameter) {
    (void)is_parameter;
    stop_unless(user, fail_here(user, "unknown entity", name));
}

static bool run_parser(xml_reader *reader, const char *text) {
    enum { PIECE = 1 << 24 }; /* expat copies what it is given, and counts in ints */
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    XML_SetSkippedEntityHandler(reader->parser, on_unknown_entity);
    for (size_t left = strlen(text); left > 0;) {
        const size_t piece = left < PIECE ? left : PIECE;
        left -= piece;
        if (XML_Parse(reader->parser, text, (int)piece, left == 0) != XML_STATUS_OK) {
            const enum XML_Error code = XML_GetErrorCode(reader->parser);
            const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
            return !reader->failed &&
                   fail_here(reader, "the XML cannot be read", cut ? "it is cut short" : XML_ErrorString(code));
        }
        text += piece;
    }
    return !reader->failed;
}

bool s2d_parse_xml(s2d_document *document, const char *text) {
    static const XML_Memory_Handling_Suite memory = {expat_malloc, expat_realloc, expat_free};
    xml_reader reader = {.document = document};
    for (; s2d_is_space(*text); text++) { /* XML allows none before its declaration, but files have it */
        reader.skipped_lines += *text == '\n';
    }
    expat_allocator = &document->arena.allocator;
    reader.parser = XML_ParserCreate_MM("UTF-8", &memory, NULL); /* as it is by now, whatever it declares */
    const bool parsed = reader.parser ? run_parser(&reader, text) : s2d_fail_within(document->path);
    XML_ParserFree(reader.parser);
    S2D_FREE_ARRAY(expat_allocator, &reader.text);
    expat_allocator = NULL;
    return parsed;
}
