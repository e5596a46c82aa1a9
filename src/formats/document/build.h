/* Between a document and the two parsers that fill it. Errors name the document. */
#ifndef S2D_FORMATS_DOCUMENT_BUILD_H
#define S2D_FORMATS_DOCUMENT_BUILD_H

#include "formats/document/document.h"

/* With no elements yet. */
s2d_document *s2d_document_create(const s2d_allocator *allocator, const char *path);

/* `text` is UTF-8. */
bool s2d_parse_xml(const s2d_document_format *format, s2d_document *document, const char *text);
/* Of the document's own text, which it writes into. */
bool s2d_parse_json(const s2d_hooks *hooks, s2d_document *document);

/* A new element that knows its parent but is in no list yet. With no parent, the root. `name` is copied. */
s2d_element *s2d_document_add(s2d_document *document, const s2d_element *parent, const char *name);
/* Links `child` after `*last`, which is NULL for a parent's first, and makes it the last. */
void s2d_element_append(s2d_element *parent, s2d_element **last, s2d_element *child);
bool s2d_element_set_text(s2d_document *document, s2d_element *element, const char *text, size_t length);

#endif
