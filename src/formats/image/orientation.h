/* Which way up a picture is stored, by TIFF's numbers from 1 to 8, which EXIF shares. */
#ifndef S2D_FORMATS_IMAGE_ORIENTATION_H
#define S2D_FORMATS_IMAGE_ORIENTATION_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>

enum { S2D_ORIENTATION_MIRRORED = 2 };

static inline bool s2d_needs_turning(uint32_t orientation) {
    return orientation >= 2 && orientation <= 8;
}

/* Finds a tag of one whole number in the first directory of a TIFF file, which is what EXIF data is too. */
bool s2d_find_tiff_tag(const uint8_t *bytes, size_t size, uint32_t tag, uint32_t *value);
/* 0 if the data has none, or is damaged. It may start with JPEG's "Exif" label. */
uint32_t s2d_exif_orientation(const uint8_t *bytes, size_t size);

/* Replaces the pixels, if it must. A failure leaves the image as it was. */
bool s2d_turn_upright(const s2d_allocator *allocator, s2d_image *image, uint32_t orientation);

#endif
