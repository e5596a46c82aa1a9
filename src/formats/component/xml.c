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
    bool failed;       /* expat may call a handler or two after it was stopped */
    bool folds_tiles;  /* see s2d_document_format */
    bool text_is_gids; /* the open tag has had a <tile> */
    size_t depth, depth_in_tile;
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
    reader->text_is_gids = false;
    return add_attributes(reader->document, tag, attributes);
}

static bool add_text(xml_reader *reader, const char *text, size_t length) {
    if (!S2D_RESERVE(expat_allocator, &reader->text, reader->text.count + length)) {
        return s2d_fail_within(reader->document->path);
    }
    memcpy(reader->text.items + reader->text.count, text, length);
    reader->text.count += length;
    return true;
}

static bool is_listed_tile(const xml_reader *reader, const char *name) {
    const char *parent = reader->folds_tiles && reader->depth ? reader->open[reader->depth - 1].tag->name : "";
    return strcmp(name, "tile") == 0 && (strcmp(parent, "data") == 0 || strcmp(parent, "chunk") == 0);
}

static bool fold_tile(xml_reader *reader, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    const char *gid = *attributes ? attributes[1] : "0";
    double number = 0;
    if ((!gid[0] || gid[strspn(gid, "0123456789")]) && !s2d_parse_number(gid, &number)) {
        return fail_here(reader, "a <tile> has a gid that is not a number", gid);
    }
    reader->text.count = reader->text_is_gids ? reader->text.count : 0;
    reader->text_is_gids = true;
    return add_text(reader, gid, strlen(gid)) && add_text(reader, ",", 1);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    if (reader->failed) {
        return;
    }
    if (reader->depth_in_tile == 0 && !is_listed_tile(reader, name)) {
        stop_unless(reader, open_tag(reader, name, attributes));
    } else if (++reader->depth_in_tile == 1) {
        stop_unless(reader, fold_tile(reader, attributes));
    } else {
        stop_unless(reader, fail_here(reader, "a <tile> of a layer has a tag inside it", name));
    }
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    if (reader->depth_in_tile > 0) {
        reader->depth_in_tile--;
        return;
    }
    s2d_element *tag = reader->failed ? NULL : reader->open[--reader->depth].tag;
    if (tag && !tag->first) {
        stop_unless(reader, s2d_element_set_text(reader->document, tag, reader->text.items, reader->text.count));
    }
    reader->text.count = 0;
    reader->text_is_gids = false;
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    if (!reader->failed && !reader->text_is_gids && length > 0) {
        stop_unless(reader, add_text(reader, text, (size_t)length));
    }
}

/* No editor writes these, and they let a small file grow without bound. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public, int has_subset) {
    (void)name, (void)system, (void)public;
    stop_unless(user, !has_subset || fail_here(user, "a DOCTYPE may not declare anything", "such as an entity"));
}

static void XMLCALL on_unknown_entity(void *user, const char *name, int is_parameter) {
    (void)is_parameter;
    stop_unless(user, fail_here(user, "the name of an entity, after &, is unknown", name));
}

static const char *describe_error(enum XML_Error code) {
    switch (code) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
    case XML_ERROR_PARTIAL_CHAR:
        return "it is cut short";
    case XML_ERROR_INVALID_TOKEN:
        return "a character is not allowed there: look for a missing quote, or a bare & or <";
    case XML_ERROR_TAG_MISMATCH:
        return "a closing tag is not that of the tag that is open";
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "a tag has an attribute twice";
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "there is more after its outermost tag has closed";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "a name after & is unknown: write the character itself, and & as &amp;";
    case XML_ERROR_BAD_CHAR_REF:
        return "a number after &# is not that of a character that XML allows";
    case XML_ERROR_MISPLACED_XML_PI:
    case XML_ERROR_XML_DECL:
        return "its <?xml ?> line is damaged, or is not the first";
    case XML_ERROR_SYNTAX:
        return "something before its first tag is out of place";
    default:
        return XML_ErrorString(code);
    }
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
            return !reader->failed &&
                   fail_here(reader, "the XML cannot be read", describe_error(XML_GetErrorCode(reader->parser)));
        }
        text += piece;
    }
    return !reader->failed;
}

bool s2d_parse_xml(const s2d_document_format *format, s2d_document *document, const char *text) {
    static const XML_Memory_Handling_Suite memory = {expat_malloc, expat_realloc, expat_free};
    xml_reader reader = {.document = document, .folds_tiles = format->most_tiles > 0};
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
