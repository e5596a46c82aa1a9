/* Image files to and from straight-alpha RGBA8. Errors name `where`. */
#ifndef S2D_FORMATS_IMAGE_IMAGE_FILE_H
#define S2D_FORMATS_IMAGE_IMAGE_FILE_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>

/* What is decoded: for messages, and for looking for files. */
#define S2D_IMAGE_FORMATS "PNG, JPEG, WebP, BMP, TGA, GIF, TIFF or Aseprite"
#define S2D_IMAGE_EXTENSIONS "png", "jpg", "jpeg", "webp", "bmp", "tga", "gif", "tif", "tiff", "aseprite", "ase"

/* The pixels as they are stored, whatever EXIF says: those are what an editor's data file counts in. The caller frees
 * image->pixels with `allocator`. */
bool s2d_decode_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                      s2d_image *image);
/* The same, turned as EXIF says. `turned` tells whether that changed anything, and may be NULL. */
bool s2d_decode_upright_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                              s2d_image *image, bool *turned);

/* The caller frees the result with `allocator`. */
uint8_t *s2d_encode_png(const s2d_allocator *allocator, const char *where, const s2d_image *image, size_t *size);
/* The checksum of a chunk's type and data. */
uint32_t s2d_png_crc(const uint8_t *bytes, size_t size);

#endif
