/* A TIFF file's first picture, through libtiff. It has no allocator hook, so its work space is the C library's. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

typedef struct tiff_reader {
    TIFFRGBAImage rgba; /* first, since it is all that libtiff hands to put_with_alpha() */
    tileContigRoutine put_colors;
    uint16_t color_samples;
    s2d_inspection *file;
    uint64_t position;
    bool past_end;
    char error[1024]; /* libtiff's first, in a buffer of the size that it demands */
} tiff_reader;

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    tiff_reader *reader = handle;
    if (!s2d_image_has_bytes(reader->file, reader->position, (uint64_t)size)) {
        reader->past_end = true;
        return 0;
    }
    memcpy(bytes, reader->file->bytes + reader->position, (size_t)size);
    reader->position += (uint64_t)size;
    return size;
}

static toff_t get_size(thandle_t handle) {
    return ((tiff_reader *)handle)->file->size;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    tiff_reader *reader = handle;
    return reader->position = offset + (origin == SEEK_CUR   ? reader->position
                                        : origin == SEEK_END ? get_size(handle)
                                                             : 0);
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Returning 1 keeps a message from the global handlers, which print it. Warnings come with no `user`. */
static S2D_PRINTF(4, 0) int note_error(TIFF *tiff, void *user, const char *module, const char *format, va_list list) {
    (void)tiff, (void)module;
    tiff_reader *reader = user;
    if (reader && reader->error[0] == '\0') {
        (void)vsnprintf(reader->error, sizeof reader->error, format, list);
    }
    return 1;
}

static bool fail_damaged(const tiff_reader *reader) {
    return reader->past_end
               ? s2d_image_cut_off(reader->file)
               : s2d_image_damaged(reader->file, reader->error[0] ? reader->error : "it cannot be decoded");
}

/* libtiff would allocate and unpack whatever the header claims, and let many strips go over the same bytes. */
static bool check_claims(TIFF *tiff, const s2d_inspection *file, uint32_t width, uint32_t height) {
    const bool tiled = TIFFIsTiled(tiff);
    const uint32_t count = tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    const double unpacked = (double)count * (double)(tiled ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff));
    uint16_t method = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &method);
    if (!TIFFIsCODECConfigured(method)) {
        return s2d_image_unsupported(file, "an unknown compression");
    }
    const bool is_classic = method == COMPRESSION_LZW || method == COMPRESSION_PACKBITS ||
                            method == COMPRESSION_DEFLATE || method == COMPRESSION_ADOBE_DEFLATE;
    const double best_ratio = method == COMPRESSION_NONE ? 2 : is_classic ? 4096 : 65536; /* with a short last strip */
    if (unpacked > best_ratio * (double)file->size) {
        return s2d_image_too_short_for(file, width, height);
    }
    double packed = 0;
    for (uint32_t i = 0; i < count; i++) {
        packed += (double)TIFFGetStrileByteCount(tiff, i);
    }
    return (unpacked <= 32.0 * width * height + (1 << 26) && packed <= 2 * unpacked + (double)file->size) ||
           s2d_image_damaged(file, "its strips or tiles are far larger than its size needs");
}

/* libtiff drops the alpha of palettes, CMYK and 16-bit grey. */
static void put_with_alpha(TIFFRGBAImage *rgba, uint32_t *to, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                           int32_t from_skip, int32_t to_skip, unsigned char *from) {
    const tiff_reader *reader = (const tiff_reader *)rgba;
    const ptrdiff_t step = (ptrdiff_t)rgba->samplesperpixel * (rgba->bitspersample / 8);
    for (ptrdiff_t row = 0; row < (ptrdiff_t)height; row++) {
        uint32_t *pixels = to + row * ((ptrdiff_t)width + to_skip);
        unsigned char *samples = from + row * ((ptrdiff_t)width + from_skip) * step;
        reader->put_colors(rgba, pixels, x, y, width, 1, 0, 0, samples);
        for (uint32_t i = 0; i < width; i++, samples += step) {
            const uint32_t alpha = rgba->bitspersample == 8
                                       ? samples[reader->color_samples]
                                       : ((uint16_t *)(void *)samples)[reader->color_samples] >> 8U;
            pixels[i] = (pixels[i] & 0xFFFFFFU) | alpha << 24;
        }
    }
}

/* libtiff premultiplies straight alpha, which loses colour. Told that this is done already, it copies the samples.
 * Returns how many extra samples there are, if the first is alpha, and else 0. */
static uint16_t keep_alpha_as_stored(TIFF *tiff, s2d_inspection *file) {
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    /* A writer that leaves the tag out means alpha, but libtiff reports that as a sample of no known use. */
    if (count == 0 || (kinds[0] == EXTRASAMPLE_UNSPECIFIED &&
                       s2d_find_tiff_tag(file->bytes, file->size, TIFFTAG_EXTRASAMPLES, &(uint32_t){0}))) {
        return 0;
    }
    file->premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    kinds[0] = EXTRASAMPLE_ASSOCALPHA;
    return count;
}

static bool read_pixels(TIFF *tiff, tiff_reader *reader, s2d_image *image) {
    s2d_inspection *file = reader->file;
    TIFFRGBAImage *rgba = &reader->rgba;
    const uint16_t extra_samples = keep_alpha_as_stored(tiff, file);
    if (!TIFFRGBAImageOK(tiff, reader->error) || !TIFFRGBAImageBegin(rgba, tiff, 1, reader->error)) {
        return s2d_fail(file->where, "this kind of TIFF image is not supported (%s): save it as a PNG", reader->error);
    }
    file->orientation = rgba->req_orientation = rgba->orientation; /* libtiff would flip, but not transpose */
    if (extra_samples > 0 && rgba->isContig && rgba->bitspersample >= 8 && rgba->photometric != PHOTOMETRIC_RGB &&
        TIFFScanlineSize64(tiff) == (uint64_t)rgba->width * rgba->samplesperpixel * (rgba->bitspersample / 8) &&
        extra_samples < rgba->samplesperpixel && rgba->photometric != PHOTOMETRIC_YCBCR) {
        reader->color_samples = (uint16_t)(rgba->samplesperpixel - extra_samples);
        reader->put_colors = rgba->put.contig;
        rgba->put.contig = put_with_alpha;
    }
    const size_t count = (size_t)rgba->width * rgba->height;
    uint32_t *pixels = s2d_allocate(file->allocator, count, sizeof *pixels);
    *image = (s2d_image){(int)rgba->width, (int)rgba->height, (uint8_t *)pixels};
    const bool read = pixels && TIFFRGBAImageGet(rgba, pixels, rgba->width, rgba->height) && !reader->error[0];
    TIFFRGBAImageEnd(rgba);
    for (size_t i = 0; read && i < count; i++) {
        s2d_put_little32(image->pixels + i * 4, pixels[i] | (extra_samples ? 0 : 0xFF000000U));
    }
    return read || (pixels ? fail_damaged(reader) : s2d_fail_within(file->where));
}

bool s2d_decode_tiff(s2d_inspection *file, s2d_image *image) {
    tiff_reader reader = {.file = file};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return s2d_fail(file->where, "out of memory while reading a TIFF image");
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, &reader);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_error, NULL);
    /* It demands a function for writing, and in this mode never calls it. */
    TIFF *tiff = TIFFClientOpenExt("", "rm", &reader, read_bytes, read_bytes, seek, close_nothing, get_size, NULL, NULL,
                                   options);
    TIFFOpenOptionsFree(options);
    if (!tiff) {
        return fail_damaged(&reader);
    }
    reader.error[0] = '\0'; /* it was about a tag that is not needed */
    reader.past_end = false;
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    const bool decoded = s2d_check_image_size(file->where, width, height) && check_claims(tiff, file, width, height) &&
                         read_pixels(tiff, &reader, image);
    TIFFClose(tiff);
    return decoded;
}
