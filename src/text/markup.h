/* From markup to a text and its spans, and the tags that a store defines. */
#ifndef S2D_TEXT_MARKUP_H
#define S2D_TEXT_MARKUP_H

#include "text/spans.h"

typedef struct s2d_markup {
    char *text; /* the spans' links follow it in its block */
    S2D_ARRAY(s2d_text_span) spans;
} s2d_markup;

/* `twin` is NULL, or as long as `source`, and then a bracket is markup only where the two differ. Free the result, on
 * failure too. */
bool s2d_read_markup(s2d_text_store *store, const char *source, const char *twin, s2d_markup *markup, const char *call);
void s2d_markup_free(const s2d_allocator *allocator, s2d_markup *markup);
/* A printf() format that writes such a twin. The caller frees it. */
char *s2d_make_twin_format(const s2d_allocator *allocator, const char *format, const char *call);

void s2d_free_tags(s2d_text_store *store);

#endif
