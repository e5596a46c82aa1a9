/* Image files made in memory. */
#ifndef TESTS_IMAGES_SAMPLES_H
#define TESTS_IMAGES_SAMPLES_H

#include <scene2d/scene2d.h>

typedef struct sample {
    uint8_t bytes[8192];
    size_t size;
} sample;

typedef enum sample_format {
    SAMPLE_PNG,
    SAMPLE_PNG_16,
    SAMPLE_JPEG,
    SAMPLE_BMP,
    SAMPLE_TGA,
    SAMPLE_TGA_RUNS,
    SAMPLE_GIF,
    SAMPLE_FORMATS
} sample_format;

enum { SAMPLE_SIDE = 16 };

/* Red and green quarters above blue and yellow ones. */
s2d_color sample_pixel(int x, int y);
sample sample_of(sample_format format);

void sample_add(sample *file, const void *bytes, size_t size);
/* Little-endian. */
void sample_add_number(sample *file, uint32_t value, size_t size);

sample sample_start_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type);
void sample_add_chunk(sample *file, const char *type, const void *data, size_t size);
/* Compresses the rows, each with its filter byte first, and ends the file. */
void sample_finish_png(sample *file, const void *rows, size_t size);

/* All before the masks or the palette, which are `extra` bytes beyond the header. */
sample sample_start_bmp(uint32_t header_size, int width, int height, uint32_t depth, uint32_t compression,
                        uint32_t extra);
/* A frame of SAMPLE_SIDE at the top-left of the canvas, whose data ends after `pixels`. */
sample sample_gif(uint32_t canvas_side, int pixels);

#endif
