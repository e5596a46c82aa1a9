#include "formats/image/inspect.h"

#include "base/error.h"
#include "base/memory.h"

bool s2d_image_cut_off(const s2d_inspection *file) {
    return s2d_fail(file->where, "the %s image is cut off after %zu bytes", file->format, file->size);
}

bool s2d_image_damaged(const s2d_inspection *file, const char *cause) {
    return s2d_fail(file->where, "the %s image is damaged: %s", file->format, cause);
}

bool s2d_image_unsupported(const s2d_inspection *file, const char *feature) {
    return s2d_fail(file->where, "a %s image with %s is not supported: save it as a plain PNG", file->format, feature);
}

bool s2d_image_too_short_for(const s2d_inspection *file, uint64_t width, uint64_t height) {
    return s2d_fail(file->where, "the %s image is cut off or damaged: it has too little data for %llu x %llu pixels",
                    file->format, (unsigned long long)width, (unsigned long long)height);
}

bool s2d_image_start_mending(s2d_inspection *file, size_t size) {
    file->mended = s2d_allocate(file->allocator, size, 1);
    file->mended_size = size;
    return file->mended || s2d_fail_within(file->where);
}
