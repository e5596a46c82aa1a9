/** @file
 * Pixels in memory, for tools, screenshots and tests. To draw them, make a texture.
 *
 * `assets` lends its hooks, and may be NULL for the default ones. An image may outlive it. */
#ifndef SCENE2D_IMAGE_H
#define SCENE2D_IMAGE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The longest side of an image or texture, in pixels. */
#define S2D_MAX_IMAGE_SIDE 32768
/** The most pixels in an image or texture: 16384 x 16384. */
#define S2D_MAX_IMAGE_PIXELS 268435456

/** RGBA8 with straight alpha, top row first, with no gap between rows. The pixels may be changed; the fields not. */
typedef struct s2d_image {
    int width, height; /**< In pixels. */
    uint8_t *pixels;   /**< Red, green, blue and alpha: width * height * 4 bytes. */
} s2d_image;

/** A transparent image. */
S2D_API s2d_image *s2d_image_create(s2d_assets *assets, int width, int height);
/** Reads a PNG, JPEG, BMP, TGA or GIF file, or with the formats component a WebP, TIFF or Aseprite file. It is turned
 * upright as its EXIF data says, and an animation gives its first frame. Colour profiles are ignored. An image that an
 * atlas, a map, a font or a particle file names is not turned, since its editor did not turn it. */
S2D_API s2d_image *s2d_image_load(s2d_assets *assets, const char *path);
/** Writes a PNG file. A failure leaves an existing file as it was. */
S2D_API bool s2d_image_save_png(const s2d_image *image, const char *path);
/** Frees an image that the library made. NULL is ignored. */
S2D_API void s2d_image_destroy(s2d_image *image);

S2D_END_DECLS

#endif
