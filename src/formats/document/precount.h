/* Counts a text's elements with no memory, in about the time to read it. Parsing as far as a limit would take seconds
 * and gigabytes. For a text that is not well formed, the counts are a guess. */
#ifndef S2D_FORMATS_DOCUMENT_PRECOUNT_H
#define S2D_FORMATS_DOCUMENT_PRECOUNT_H

#include "formats/document/document.h"

/* Fails if XML or JSON in UTF-8 is past a limit of its format, or of any document. `elements` may be NULL. */
bool s2d_precount(const s2d_document_format *format, const char *path, const char *text, size_t size, size_t *elements);
/* The same for one container whose size is known. */
bool s2d_check_child_count(const s2d_document_format *format, const char *path, const char *parent, size_t count);
bool s2d_check_element_count(const char *path, size_t count);

#endif
