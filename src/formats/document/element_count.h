/* How many elements a text would make, found with no memory. For a text that is not well formed, it is a guess. */
#ifndef S2D_FORMATS_DOCUMENT_ELEMENT_COUNT_H
#define S2D_FORMATS_DOCUMENT_ELEMENT_COUNT_H

#include <stddef.h>

/* Tags and attributes. */
size_t s2d_count_xml_elements(const char *text);
/* Values, but not the numbers in arrays, which are no elements if the array holds nothing else. */
size_t s2d_count_json_elements(const char *text);

#endif
