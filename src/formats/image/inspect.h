/* Looks over an image file before stb_image decodes it. stb trusts its input: it reads zeros past the end, skips
 * checksums, allocates whatever size is claimed, and misreads a few valid forms. Each inspection refuses what is
 * damaged, in time proportional to the file's size, and notes how to get the rest decoded rightly. */
#ifndef S2D_FORMATS_IMAGE_INSPECT_H
#define S2D_FORMATS_IMAGE_INSPECT_H

#include <scene2d/hooks.h>
#include <scene2d/image.h>

typedef struct s2d_inspection {
    const s2d_allocator *allocator;
    const char *where;
    const char *format; /* "PNG" and so on */
    const uint8_t *bytes;
    size_t size;

    uint8_t *mended; /* the same picture in a form that stb reads rightly, or NULL. The caller frees it */
    size_t mended_size;
    uint64_t largest_block; /* that decoding may ask for. 0: the image's size bounds it */

    /* How the pixels come out. Orientations are TIFF's, from 1 to 8, and any other number is upright. */
    uint32_t orientation;      /* that the format itself gives its rows */
    uint32_t exif_orientation; /* that a camera noted, which not every program heeds */
    bool bgra, premultiplied;
    bool alpha_may_be_unused; /* so that zero everywhere means opaque */
} s2d_inspection;

bool s2d_inspect_png(s2d_inspection *file);
bool s2d_inspect_jpeg(s2d_inspection *file);
bool s2d_inspect_gif(s2d_inspection *file);
bool s2d_inspect_bmp(s2d_inspection *file);
bool s2d_inspect_tga(s2d_inspection *file);
/* TGA has no signature, only a header that is plausible. */
bool s2d_looks_like_tga(const uint8_t *bytes, size_t size);

/* These formats have libraries of their own, in the formats component. The caller frees the pixels, on failure too. */
bool s2d_decode_tiff(s2d_inspection *file, s2d_image *image);
bool s2d_decode_webp(s2d_inspection *file, s2d_image *image);

/* These set the error and return false. */
bool s2d_image_cut_off(const s2d_inspection *file);
bool s2d_image_damaged(const s2d_inspection *file, const char *cause);
bool s2d_image_unsupported(const s2d_inspection *file, const char *feature);
bool s2d_image_too_short_for(const s2d_inspection *file, uint64_t width, uint64_t height);

/* Makes `mended`, zeroed. */
bool s2d_image_start_mending(s2d_inspection *file, size_t size);

static inline bool s2d_image_has_bytes(const s2d_inspection *file, uint64_t at, uint64_t count) {
    return at <= file->size && count <= file->size - at;
}

#endif
