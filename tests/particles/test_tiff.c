/* The TIFF reader. tiff/make.py writes the packed samples. */
#include "base/memory.h"
#include "formats/tiff/tiff.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/hooks.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *path;
    bool grey, opaque;
} samples[] = {
    {TEST_SOURCE_DIR "/tiff/rgba-lzw.tif", false, false},
    {TEST_SOURCE_DIR "/tiff/rgb-packbits-strips.tif", false, true},
    {TEST_SOURCE_DIR "/tiff/grey-lzw-predictor.tif", true, false},
#ifdef S2D_HAS_FORMATS
    {TEST_SOURCE_DIR "/tiff/rgba-deflate-predictor.tif", false, false},
#endif
};

enum { SAMPLE_COUNT = sizeof samples / sizeof samples[0] };

static bool decode(counted_heap *heap, const void *bytes, size_t size, s2d_image *image) {
    const s2d_allocator allocator = counted_heap_hook(heap);
    uint8_t *exact = memcpy(malloc(size + !size), bytes, size); /* so that a sanitizer sees a read past the end */
    const bool decoded = s2d_decode_tiff(&allocator, "a.tif", exact, size, image);
    free(exact);
    assert_int_equal(heap->blocks, decoded);
    return decoded;
}

static void discard(counted_heap *heap, const s2d_image *image) {
    const s2d_allocator allocator = counted_heap_hook(heap);
    s2d_free(&allocator, image->pixels);
}

static s2d_color texel(int x, int y) {
    return y >= 34 ? s2d_rgba(9, 9, 9, 9)
                   : s2d_rgba((uint8_t)(x * x * 7 + y * 13), (uint8_t)(x * y * 5 + 31), (uint8_t)(x * 3 + y * y * 11),
                              (uint8_t)(x * 29 + y * 53));
}

static void packed_samples_come_out_exactly(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        counted_heap heap = {0};
        s2d_image image;
        size_t size = 0;
        char *bytes = folder_read(samples[i].path, &size);
        assert_ok(decode(&heap, bytes, size, &image));
        assert_true(image.width == 50 && image.height == 40);
        for (int at = 0; at < 50 * 40; at++) {
            s2d_color expected = texel(at % 50, at / 50);
            expected = samples[i].grey ? s2d_rgba(expected.r, expected.r, expected.r, expected.a) : expected;
            expected.a = samples[i].opaque ? 255 : expected.a;
            assert_memory_equal(image.pixels + at * 4, &expected, 4);
        }
        discard(&heap, &image);
        free(bytes);
    }
}

enum { FIELD_COUNT = 11, PIXELS_AT = 8 + 2 + FIELD_COUNT * 12 + 4, PLAIN_SIZE = PIXELS_AT + 16 };

/* As Particle Designer's: big-endian, plain RGBA, here of 1 x 2 pixels. One of its tags gets another value. */
static bool decode_plain(counted_heap *heap, int changed_tag, int value, s2d_image *image) {
    static const int fields[FIELD_COUNT][2] = {{256, 1}, {257, 2}, {258, 8},  {259, 1}, {262, 2}, {273, PIXELS_AT},
                                               {274, 1}, {277, 4}, {279, 16}, {284, 1}, {338, 2}};
    static const uint8_t pixels[] = {10, 20, 30, 51, 1, 2, 3, 255, 9, 0, 8, 0, 7, 0, 6, 0};
    uint8_t bytes[PLAIN_SIZE] = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, FIELD_COUNT};
    for (int i = 0; i < FIELD_COUNT; i++) {
        const int tag = fields[i][0];
        const int own = tag == changed_tag ? value : fields[i][1];
        const uint8_t entry[] = {(uint8_t)(tag >> 8), (uint8_t)tag, 0, 3, 0, 0, 0, 1,
                                 (uint8_t)(own >> 8), (uint8_t)own};
        memcpy(bytes + 10 + i * 12, entry, sizeof entry);
    }
    memcpy(bytes + PIXELS_AT, pixels, sizeof pixels);
    return decode(heap, bytes, sizeof bytes, image);
}

static void alpha_depth_and_orientation_are_honoured(void **state) {
    (void)state;
    static const struct {
        int tag, value;
        uint8_t pixels[8];
    } cases[] = {
        {0, 0, {10, 20, 30, 51, 1, 2, 3, 255}},    {338, 1, {50, 100, 150, 51, 1, 2, 3, 255}},
        {338, 0, {10, 20, 30, 255, 1, 2, 3, 255}}, {274, 4, {1, 2, 3, 255, 10, 20, 30, 51}},
        {258, 16, {10, 30, 1, 3, 9, 8, 7, 6}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        counted_heap heap = {0};
        s2d_image image;
        assert_ok(decode_plain(&heap, cases[i].tag, cases[i].value, &image));
        assert_memory_equal(image.pixels, cases[i].pixels, 8);
        discard(&heap, &image);
    }
}

static void what_is_not_read_is_named(void **state) {
    (void)state;
    static const struct {
        int tag, value;
        const char *cause;
    } cases[] = {
        {256, 0, "no pixels"},    {256, 30000, "too little data"},
        {258, 4, "8 or 16 bits"}, {259, 7, "compression"},
        {259, 5, "LZW data"},     {259, 32773, "PackBits data"},
        {262, 5, "grey or RGB"},  {273, 9000, "cut off"},
        {274, 6, "orientation"},  {284, 2, "planes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        counted_heap heap = {0};
        s2d_image image;
        assert_false(decode_plain(&heap, cases[i].tag, cases[i].value, &image));
        assert_error_has(cases[i].cause);
    }
}

static void damage_is_survived(void **state) {
    (void)state;
    rng random = {1};
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        size_t size = 0;
        char *bytes = folder_read(samples[i].path, &size);
        counted_heap heap = {0};
        s2d_image image;
        for (size_t length = 0; length < size - 100; length += 37) {
            assert_false(decode(&heap, bytes, length, &image));
        }
        for (int round = 0; round < 600; round++) {
            const size_t at = size - 1 - rng_below(&random, round % 2 ? size : 250); /* the directory is at the end */
            const char kept = bytes[at];
            bytes[at] = (char)rng_below(&random, 256);
            if (decode(&heap, bytes, size, &image)) {
                discard(&heap, &image);
            }
            bytes[at] = kept;
        }
        assert_true(heap.peak_bytes < 30000000);
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_samples_come_out_exactly),
        cmocka_unit_test(alpha_depth_and_orientation_are_honoured),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
