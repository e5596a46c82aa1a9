/* Images from files, for the rest of the library. */
#ifndef S2D_ASSETS_IMAGE_H
#define S2D_ASSETS_IMAGE_H

#include "base/hooks.h"

#include <scene2d/image.h>

/* `path` is normalised already. The caller frees image->pixels with the hooks' allocator. */
bool s2d_read_image(const s2d_hooks *hooks, const char *path, s2d_image *image);
/* A transparent image for s2d_image_destroy(). */
s2d_image *s2d_new_image(const s2d_allocator *allocator, int width, int height, const char *call);

#endif
