#include "formats/plist/plist.h"

#include "formats/document/build.h"
#include "formats/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A <dict> or an <array> whose children are being converted. */
typedef struct open_container {
    const s2d_element *next_tag;
    s2d_element *element, *last_child;
} open_container;

static bool is_tag(const s2d_element *tag, const char *name) {
    return strcmp(tag->name, name) == 0;
}

/* All but its children. */
static bool convert_value(const s2d_element *tag, s2d_element *element) {
    element->line = element->parent ? tag->line : 0;
    if (is_tag(tag, "dict") || is_tag(tag, "array")) {
        element->type = is_tag(tag, "dict") ? S2D_ELEMENT_OBJECT : S2D_ELEMENT_ARRAY;
    } else if (is_tag(tag, "true") || is_tag(tag, "false")) {
        element->type = S2D_ELEMENT_BOOLEAN;
        element->number = is_tag(tag, "true");
    } else if (is_tag(tag, "integer") || is_tag(tag, "real")) {
        /* Editors write nan in fields that nobody reads, so a bad number is an error only once it is asked for. */
        element->type = s2d_parse_number(tag->text, &element->number) ? S2D_ELEMENT_NUMBER : S2D_ELEMENT_STRING;
        element->text = element->type == S2D_ELEMENT_STRING ? tag->text : "";
    } else if (is_tag(tag, "string") || is_tag(tag, "data") || is_tag(tag, "date")) {
        element->type = S2D_ELEMENT_STRING;
        element->text = tag->text;
    } else {
        return s2d_element_fail(tag, "expected a property list's value, such as <string> or <dict>");
    }
    return true;
}

/* Leaves `tag` NULL at the container's end. */
static bool take_child(open_container *open, const s2d_element **tag, const char **name) {
    *tag = open->next_tag;
    *name = "";
    if (*tag && open->element->type == S2D_ELEMENT_OBJECT) {
        if (!is_tag(*tag, "key") || !(*tag)->next) {
            return s2d_element_fail(*tag, "expected a <key> and then its value");
        }
        *name = (*tag)->text;
        *tag = (*tag)->next;
    }
    open->next_tag = *tag ? (*tag)->next : NULL;
    return true;
}

/* The new tree takes the root's place, and borrows the old one's text. It is no deeper. */
static bool convert_xml(s2d_document *document) {
    const s2d_element old_root = document->root;
    const s2d_element *tag = is_tag(&old_root, "plist") ? old_root.first : &old_root;
    if (!tag) {
        return s2d_element_fail(&document->root, "the property list is empty");
    }
    open_container open[S2D_MAX_DOCUMENT_DEPTH];
    size_t depth = 0;
    document->element_count = 0;
    for (const char *name = ""; tag;) {
        s2d_element *element = s2d_document_add(document, depth ? open[depth - 1].element : NULL, name);
        if (!element || !convert_value(tag, element)) {
            return false;
        }
        if (depth) {
            s2d_element_append(open[depth - 1].element, &open[depth - 1].last_child, element);
        }
        if (element->type == S2D_ELEMENT_OBJECT || element->type == S2D_ELEMENT_ARRAY) {
            open[depth++] = (open_container){tag->first, element, NULL};
        }
        for (tag = NULL; depth && !tag; depth -= !tag) {
            if (!take_child(&open[depth - 1], &tag, &name)) {
                return false;
            }
        }
    }
    return true;
}

bool s2d_is_binary_plist(const uint8_t *bytes, size_t size) {
    return size >= 6 && memcmp(bytes, "bplist", 6) == 0;
}

s2d_document *s2d_document_read_with_plist(const s2d_hooks *hooks, const s2d_document_format *format, const char *path,
                                           const uint8_t *bytes, size_t size, bool *is_plist) {
    const bool binary = s2d_is_binary_plist(bytes, size);
    s2d_document *document =
        binary ? s2d_document_create(&hooks->allocator, path) : s2d_document_read_as(hooks, format, path, bytes, size);
    *is_plist = document && (binary || is_tag(&document->root, "plist") || is_tag(&document->root, "dict"));
    if (*is_plist && !(binary ? s2d_parse_binary_plist(format, document, bytes, size) : convert_xml(document))) {
        s2d_document_free(document);
        return NULL;
    }
    return document;
}

bool s2d_plist_numbers(const s2d_element *dictionary, const char *key, float *numbers, size_t count) {
    const s2d_element *field = s2d_element_field(dictionary, key);
    const char *text = "";
    if (!field || !s2d_element_text(field, &text)) {
        return !field;
    }
    for (size_t i = 0; text && i < count; i++) {
        double number = 0;
        text = s2d_scan_number(text + strspn(text, "{ \t\n"), &number);
        text = text && fabs(number) <= FLT_MAX ? text + strspn(text, "} \t\n") : NULL;
        text = text && *text == (i + 1 < count ? ',' : '\0') ? text + 1 : NULL;
        numbers[i] = text ? (float)number : 0;
    }
    return text || s2d_element_fail(field, "expected %zu numbers as in %s, not \"%.60s\"", count,
                                    count == 4 ? "{{1, 2}, {3, 4}}" : "{1, 2}", field->text);
}
