/* Whole-image work on RGBA8 pixels. */
#ifndef S2D_BASE_PIXELS_H
#define S2D_BASE_PIXELS_H

#include <scene2d/image.h>

/* Fails, naming `where`, for a size that no image may have. */
bool s2d_check_image_size(const char *where, int64_t width, int64_t height);

/* Makes the pixels that equal `key` transparent. A key that is not opaque is no key. */
void s2d_clear_color_key(const s2d_image *image, s2d_color key);
void s2d_premultiply(uint8_t *pixels, size_t count);
/* Light that was added onto nothing has colour beyond its alpha. Its alpha is raised to hold it. */
void s2d_unpremultiply(uint8_t *pixels, size_t count);
void s2d_flip_rows(uint8_t *pixels, int width, int height);

#endif
