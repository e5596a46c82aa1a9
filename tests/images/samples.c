#include "images/samples.h"

#include "support/check.h"
#include "support/textures.h"

#ifndef __clang_analyzer__ /* it is not ours to lint */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>
#include <string.h>

/* stb's header defines this without declaring it. */
unsigned char *stbi_zlib_compress(unsigned char *data, int data_len, int *out_len, int quality);

static int quarter(int x, int y) {
    return (x >= SAMPLE_SIDE / 2) + 2 * (y >= SAMPLE_SIDE / 2);
}

s2d_color sample_pixel(int x, int y) {
    return (s2d_color[]){RED, GREEN, BLUE, YELLOW}[quarter(x, y)];
}

void sample_add(sample *file, const void *bytes, size_t size) {
    assert_true(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void sample_add_number(sample *file, uint32_t value, size_t size) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    sample_add(file, bytes, size);
}

static void add_big_endian(sample *file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        sample_add_number(file, value >> shift, 1);
    }
}

void sample_add_chunk(sample *file, const char *type, const void *data, size_t size) {
    add_big_endian(file, (uint32_t)size);
    sample_add(file, type, 4);
    sample_add(file, data, size);
    uint32_t crc = UINT32_MAX;
    for (size_t bit = (file->size - size - 4) * 8; bit < file->size * 8; bit++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)file->bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    }
    add_big_endian(file, ~crc);
}

sample sample_start_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type) {
    sample header = {0};
    add_big_endian(&header, width);
    add_big_endian(&header, height);
    sample_add(&header, (uint8_t[]){depth, color_type, 0, 0, 0}, 5);
    sample file = {"\x89PNG\r\n\x1A\n", 8};
    sample_add_chunk(&file, "IHDR", header.bytes, header.size);
    return file;
}

void sample_finish_png(sample *file, const void *rows, size_t size) {
    int packed_size = 0;
    unsigned char *packed = stbi_zlib_compress((unsigned char *)rows, (int)size, &packed_size, 8);
    sample_add_chunk(file, "IDAT", packed, (size_t)packed_size);
    sample_add_chunk(file, "IEND", "", 0);
    free(packed);
}

sample sample_start_bmp(uint32_t header_size, int width, int height, uint32_t depth, uint32_t compression,
                        uint32_t extra) {
    const size_t field = header_size == 12 ? 2 : 4;
    sample file = {"BM", 10};
    sample_add_number(&file, 14 + header_size + extra, 4);
    sample_add_number(&file, header_size, 4);
    sample_add_number(&file, (uint32_t)width, field);
    sample_add_number(&file, (uint32_t)height, field);
    sample_add_number(&file, 1 | depth << 16, 4);
    sample_add_number(&file, compression, 4);
    file.size = header_size == 12 ? 26 : 54;
    return file;
}

sample sample_gif(uint32_t canvas_side, int pixels) {
    sample file = {"GIF89a", 6};
    sample_add_number(&file, canvas_side | canvas_side << 16, 4);
    sample_add(&file, (uint8_t[]){0x81, 1, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0}, 15);
    sample_add(&file, (uint8_t[]){0x2C, 0, 0, 0, 0, SAMPLE_SIDE, 0, SAMPLE_SIDE, 0, 0, 7}, 11);
    /* With a clear code before each pixel, every code is one byte. */
    for (int i = 0; i < pixels; i++) {
        sample_add(&file, (uint8_t[]){2, 128, (uint8_t)quarter(i % SAMPLE_SIDE, i / SAMPLE_SIDE)}, 3);
    }
    sample_add(&file, (uint8_t[]){1, 129, 0}, 3);
    return file;
}

static sample deep_png(void) {
    sample rows = {0};
    for (int i = 0; i < SAMPLE_SIDE * SAMPLE_SIDE; i++) {
        const s2d_color c = sample_pixel(i % SAMPLE_SIDE, i / SAMPLE_SIDE);
        rows.size += i % SAMPLE_SIDE == 0;
        sample_add(&rows, (uint8_t[]){c.r, c.r, c.g, c.g, c.b, c.b}, 6);
    }
    sample file = sample_start_png(SAMPLE_SIDE, SAMPLE_SIDE, 16, 2);
    sample_finish_png(&file, rows.bytes, rows.size);
    return file;
}

static void collect(void *context, void *data, int size) {
    sample_add(context, data, (size_t)size);
}

sample sample_of(sample_format format) {
    s2d_color pixels[SAMPLE_SIDE * SAMPLE_SIDE];
    for (int i = 0; i < SAMPLE_SIDE * SAMPLE_SIDE; i++) {
        pixels[i] = sample_pixel(i % SAMPLE_SIDE, i / SAMPLE_SIDE);
    }
    sample file = {0};
    stbi_write_tga_with_rle = format == SAMPLE_TGA_RUNS;
    switch (format) {
    case SAMPLE_PNG:
        stbi_write_png_to_func(collect, &file, SAMPLE_SIDE, SAMPLE_SIDE, 4, pixels, 0);
        return file;
    case SAMPLE_JPEG:
        stbi_write_jpg_to_func(collect, &file, SAMPLE_SIDE, SAMPLE_SIDE, 4, pixels, 100);
        return file;
    case SAMPLE_BMP:
        stbi_write_bmp_to_func(collect, &file, SAMPLE_SIDE, SAMPLE_SIDE, 4, pixels);
        return file;
    case SAMPLE_TGA:
    case SAMPLE_TGA_RUNS:
        stbi_write_tga_to_func(collect, &file, SAMPLE_SIDE, SAMPLE_SIDE, 4, pixels);
        return file;
    default:
        return format == SAMPLE_GIF ? sample_gif(SAMPLE_SIDE, SAMPLE_SIDE * SAMPLE_SIDE) : deep_png();
    }
}
