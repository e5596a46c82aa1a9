/* Tells a file's type from its first bytes. */
#ifndef S2D_FORMATS_SIGNATURE_H
#define S2D_FORMATS_SIGNATURE_H

#include <scene2d/api.h>

typedef enum s2d_image_format {
    S2D_IMAGE_UNKNOWN, /* which may be TGA, as that has no signature */
    S2D_IMAGE_PNG,
    S2D_IMAGE_JPEG,
    S2D_IMAGE_GIF,
    S2D_IMAGE_BMP,
    S2D_IMAGE_TIFF,
    S2D_IMAGE_WEBP,
    S2D_IMAGE_ASEPRITE
} s2d_image_format;

/* `name` gets "PNG" and so on. */
s2d_image_format s2d_image_format_of(const uint8_t *bytes, size_t size, const char **name);

/* For the message about a file of the wrong type: "a PNG image", "a Tiled map" and so on, or NULL. */
const char *s2d_describe_file(const uint8_t *bytes, size_t size);
/* The same, but NULL for text. */
const char *s2d_describe_binary_file(const uint8_t *bytes, size_t size);

#endif
