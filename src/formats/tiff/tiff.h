/* TIFF images, which Particle Designer embeds. Errors name `where`. */
#ifndef S2D_FORMATS_TIFF_TIFF_H
#define S2D_FORMATS_TIFF_TIFF_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>

bool s2d_is_tiff(const uint8_t *bytes, size_t size);
/* The first image, as straight-alpha RGBA8. It reads grey and RGB, with or without alpha, of 8 or 16 bits, in strips
 * that are plain or packed by LZW, PackBits or Deflate. The caller frees image->pixels with `allocator`. */
bool s2d_decode_tiff(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                     s2d_image *image);

/* For tiff.c. They are false unless they can fill `out`, and set no error. */
bool s2d_unpack_bits(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size);
bool s2d_unpack_lzw(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size);

#endif
