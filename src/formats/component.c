#include "formats/component.h"

#include "base/error.h"
#include "formats/decompress.h"
#include "formats/document/build.h"

bool s2d_fail_needs_formats(const char *where, const char *what) {
    return s2d_fail(where,
                    "reading %s needs the formats component: install expat, jansson, zlib and zstd (on Debian, "
                    "libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev) and build with -DSCENE2D_FORMATS=ON",
                    what);
}

#ifndef S2D_HAS_FORMATS
bool s2d_parse_xml(s2d_document *document, const char *text) {
    (void)text;
    return s2d_fail_needs_formats(document->path, "XML");
}

bool s2d_parse_json(const s2d_hooks *hooks, s2d_document *document, const char *text) {
    (void)hooks, (void)text;
    return s2d_fail_needs_formats(document->path, "JSON");
}

uint8_t *s2d_decompress(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                        size_t limit, size_t *result_size) {
    (void)allocator, (void)bytes, (void)size, (void)limit;
    *result_size = 0;
    s2d_fail_needs_formats(where, "compressed data");
    return NULL;
}
#endif
