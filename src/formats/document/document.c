#include "formats/document/build.h"

#include "base/list.h"
#include "base/memory.h"
#include "formats/document/precount.h"
#include "formats/number.h"
#include "formats/text_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool parse(const s2d_hooks *hooks, const s2d_document_format *format, s2d_document *document) {
    switch (*s2d_skip_space(document->text)) {
    case '<': {
        const bool parsed = s2d_parse_xml(format, document, document->text);
        s2d_free(&hooks->allocator, document->text);
        document->text = NULL;
        return parsed;
    }
    case '{':
    case '[':
        return s2d_parse_json(hooks, document);
    case '\0':
        return s2d_fail(document->path, "the file is empty");
    default:
        return s2d_fail(document->path, "neither XML nor JSON: it does not start with <, { or [");
    }
}

s2d_document *s2d_document_create(const s2d_allocator *allocator, const char *path) {
    s2d_arena arena = {.allocator = *allocator};
    s2d_document *document = s2d_arena_allocate(&arena, 1, sizeof *document);
    const char *path_copy = document ? s2d_arena_copy_text(&arena, path, strlen(path)) : NULL;
    if (!path_copy) {
        s2d_arena_free(&arena);
        s2d_fail_within(path);
        return NULL;
    }
    *document = (s2d_document){.path = path_copy, .arena = arena};
    return document;
}

s2d_document *s2d_document_read_as(const s2d_hooks *hooks, const s2d_document_format *format, const char *path,
                                   const uint8_t *bytes, size_t size) {
    /* A small file is quick to parse whatever it holds, and its reader can then name the line. */
    const bool is_large = size > 1 << 20, is_utf16 = is_large && memchr(bytes, 0, 4);
    if (is_large && !is_utf16 && !s2d_precount(format, path, (const char *)bytes, size, NULL)) {
        return NULL;
    }
    s2d_document *document = s2d_document_create(&hooks->allocator, path);
    if (!document) {
        return NULL;
    }
    size_t length = 0;
    document->text = s2d_decode_text(hooks, path, bytes, size, &length);
    if (!document->text || (is_utf16 && !s2d_precount(format, path, document->text, length, NULL)) ||
        !parse(hooks, format, document)) {
        s2d_document_free(document);
        return NULL;
    }
    return document;
}

s2d_document *s2d_document_read(const s2d_hooks *hooks, const char *path, const uint8_t *bytes, size_t size) {
    return s2d_document_read_as(hooks, &(s2d_document_format){0}, path, bytes, size);
}

s2d_document *s2d_document_share(s2d_document *document) {
    document->shares++;
    return document;
}

void s2d_document_free(s2d_document *document) {
    if (document && document->shares-- == 0) {
        s2d_free(&document->arena.allocator, document->text);
        s2d_arena_free(&document->arena);
    }
}

s2d_element *s2d_document_add(s2d_document *document, const s2d_element *parent, const char *name) {
    if (!s2d_check_element_count(document->path, ++document->element_count)) {
        return NULL;
    }
    s2d_element *element = parent ? s2d_arena_allocate(&document->arena, 1, sizeof *element) : &document->root;
    const char *copy = name[0] ? s2d_arena_copy_text(&document->arena, name, strlen(name)) : "";
    if (!element || !copy) {
        s2d_fail_within(document->path);
        return NULL;
    }
    *element = (s2d_element){.name = copy, .text = "", .parent = parent};
    return element;
}

void s2d_element_append(s2d_element *parent, s2d_element **last, s2d_element *child) {
    *(*last ? &(*last)->next : &parent->first) = child;
    *last = child;
    parent->count++;
}

bool s2d_element_set_text(s2d_document *document, s2d_element *element, const char *text, size_t length) {
    element->text = length ? s2d_arena_copy_text(&document->arena, text, length) : "";
    return element->text || s2d_fail_within(document->path);
}

const s2d_document *s2d_element_document(const s2d_element *element) {
    while (element->parent) {
        element = element->parent;
    }
    return S2D_OWNER(element, const s2d_document, root);
}

static const s2d_element *find_from(const s2d_element *element, const char *name) {
    while (element && strcmp(element->name, name) != 0) {
        element = element->next;
    }
    return element;
}

const s2d_element *s2d_element_child(const s2d_element *element, const char *name) {
    return element ? find_from(element->first, name) : NULL;
}

const s2d_element *s2d_element_next_alike(const s2d_element *element) {
    return element ? find_from(element->next, element->name) : NULL;
}

const s2d_element *s2d_element_field(const s2d_element *element, const char *name) {
    if (element && element->type == S2D_ELEMENT_TAG) {
        return find_from(element->attributes, name);
    }
    const s2d_element *member = s2d_element_child(element, name);
    return member && member->type != S2D_ELEMENT_NULL ? member : NULL;
}

static size_t index_among_siblings(const s2d_element *element) {
    size_t index = 0;
    for (const s2d_element *other = element->parent->first; other != element; other = other->next) {
        index++;
    }
    return index;
}

/* Writes a path such as "layers[2].width" backwards from `end`, as far as there is room, and returns its start. */
static const char *write_json_path(const s2d_element *element, const char *start, char *end) {
    *end = '\0';
    for (; element->parent; element = element->parent) {
        char step[64];
        if (element->parent->type == S2D_ELEMENT_ARRAY) {
            (void)snprintf(step, sizeof step, "[%zu]", index_among_siblings(element));
        } else {
            (void)snprintf(step, sizeof step, ".%s", element->name);
        }
        const size_t length = strlen(step);
        if (length > (size_t)(end - start)) {
            break;
        }
        end -= length;
        memcpy(end, step, length); /* NOLINT(bugprone-not-null-terminated-result): the terminator is there already */
    }
    return end + (*end == '.');
}

s2d_error s2d_element_place(const s2d_element *element) {
    const char *file = s2d_element_document(element)->path;
    s2d_error place = {0};
    if (element->type == S2D_ELEMENT_TAG) {
        (void)snprintf(place.message, sizeof place.message, "%s:%u: <%.60s>", file, element->line, element->name);
    } else if (element->line && !element->parent->name[0]) { /* in a property list's top dictionary */
        (void)snprintf(place.message, sizeof place.message, "%s:%u: %.60s", file, element->line, element->name);
    } else if (element->line) {
        (void)snprintf(place.message, sizeof place.message, "%s:%u: <%.60s> %.60s", file, element->line,
                       element->parent->name, element->name);
    } else {
        char room[200] = "";
        const char *path = write_json_path(element, room, room + sizeof room - 1);
        (void)snprintf(place.message, sizeof place.message, "%s%s%s", file, path[0] ? ": " : "", path);
    }
    return place;
}

bool s2d_element_fail(const s2d_element *element, const char *format, ...) {
    s2d_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    const s2d_error place = s2d_element_place(element);
    return s2d_fail(place.message, "%s", cause.message);
}

void s2d_element_warn(const s2d_hooks *hooks, const s2d_element *element, const char *format, ...) {
    s2d_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    const s2d_error place = s2d_element_place(element);
    s2d_log(hooks, S2D_LOG_WARNING, "%s: %s", place.message, cause.message);
}
