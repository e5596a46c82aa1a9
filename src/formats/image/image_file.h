/* Image files to and from straight-alpha RGBA8. Errors name `where`. */
#ifndef S2D_FORMATS_IMAGE_IMAGE_FILE_H
#define S2D_FORMATS_IMAGE_IMAGE_FILE_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>

/* PNG, JPEG, BMP, TGA or GIF. The caller frees image->pixels with `allocator`. */
bool s2d_decode_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                      s2d_image *image);

/* The caller frees the result with `allocator`. */
uint8_t *s2d_encode_png(const s2d_allocator *allocator, const char *where, const s2d_image *image, size_t *size);

#endif
