#include "formats/component.h"

#include "base/error.h"
#include "formats/decompress.h"
#include "formats/document/build.h"
#include "formats/image/inspect.h"

#include <scene2d/pack.h>

bool s2d_fail_needs_formats(const char *where, const char *what) {
    return s2d_fail(where,
                    "%s needs the formats component: install its libraries (on Debian, libexpat1-dev libjansson-dev "
                    "zlib1g-dev libzstd-dev libtiff-dev libwebp-dev) and build with -DSCENE2D_FORMATS=ON",
                    what);
}

#ifndef S2D_HAS_FORMATS
bool s2d_parse_xml(const s2d_document_format *format, s2d_document *document, const char *text) {
    (void)format, (void)text;
    return s2d_fail_needs_formats(document->path, "reading XML");
}

bool s2d_parse_json(const s2d_hooks *hooks, s2d_document *document) {
    (void)hooks;
    return s2d_fail_needs_formats(document->path, "reading JSON");
}

uint8_t *s2d_decompress(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                        size_t limit, size_t *result_size) {
    (void)allocator, (void)bytes, (void)size, (void)limit;
    *result_size = 0;
    s2d_fail_needs_formats(where, "reading compressed data");
    return NULL;
}

bool s2d_decode_tiff(s2d_inspection *file, s2d_image *image) {
    (void)image;
    return s2d_fail_needs_formats(file->where, "reading TIFF");
}

bool s2d_decode_webp(s2d_inspection *file, s2d_image *image) {
    (void)image;
    return s2d_fail_needs_formats(file->where, "reading WebP");
}

bool s2d_atlas_pack(s2d_assets *assets, const s2d_pack_desc *desc, s2d_pack_stats *stats) {
    (void)assets, (void)desc, (void)stats;
    return s2d_fail_needs_formats(__func__, "writing JSON");
}
#endif
