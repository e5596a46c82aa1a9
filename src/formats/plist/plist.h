/* Apple's property lists, XML or binary, as the tree that JSON gives: a <dict> is an object whose members are named by
 * their keys, and <integer> and <real> are numbers. <data> is a string of base64. An array always has children, never
 * `numbers`. The XML form needs the formats component. */
#ifndef S2D_FORMATS_PLIST_PLIST_H
#define S2D_FORMATS_PLIST_PLIST_H

#include "formats/document/document.h"

/* As s2d_document_read_as(), but a property list comes as described above, and sets `is_plist`. Other XML and JSON come
 * as they are, for callers that take several formats. */
s2d_document *s2d_document_read_with_plist(const s2d_hooks *hooks, const s2d_document_format *format, const char *path,
                                           const uint8_t *bytes, size_t size, bool *is_plist);
bool s2d_is_binary_plist(const uint8_t *bytes, size_t size);

/* Reads exactly `count` numbers from a string such as "{1, 2}" or "{{1, 2}, {3, 4}}". An absent field succeeds. */
bool s2d_plist_numbers(const s2d_element *dictionary, const char *key, float *numbers, size_t count);

/* For plist.c. */
bool s2d_parse_binary_plist(const s2d_document_format *format, s2d_document *document, const uint8_t *bytes,
                            size_t size);

#endif
