#include "formats/web/left_out.h"

#include "base/error.h"

bool s2d_fail_left_out(const s2d_inspection *file) {
    return s2d_fail(
        file->where,
        "this page was built with no %s file, and so cannot read one: pass ALL_DECODERS to scene2d_add_page",
        file->format);
}

bool __wrap_s2d_decode_tiff(s2d_inspection *file, s2d_image *image) {
    (void)image;
    return s2d_fail_left_out(file);
}

bool __wrap_s2d_decode_webp(s2d_inspection *file, s2d_image *image) {
    (void)image;
    return s2d_fail_left_out(file);
}

bool __wrap_s2d_decode_aseprite(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                                s2d_image *image) {
    (void)allocator, (void)bytes, (void)size, (void)image;
    return s2d_fail_left_out(&(s2d_inspection){.where = path, .format = "Aseprite"});
}
