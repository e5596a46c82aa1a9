/* What stands in for a decoder that a page is linked without. */
#ifndef S2D_FORMATS_WEB_LEFT_OUT_H
#define S2D_FORMATS_WEB_LEFT_OUT_H

#include "formats/image/inspect.h"

/* Always false. */
bool s2d_fail_left_out(const s2d_inspection *file);

bool __wrap_s2d_decode_tiff(s2d_inspection *file, s2d_image *image);
bool __wrap_s2d_decode_aseprite(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                                s2d_image *image);
bool __wrap_s2d_decode_webp(s2d_inspection *file, s2d_image *image);

#endif
