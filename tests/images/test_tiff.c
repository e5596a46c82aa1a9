/* TIFF files. files/make.py writes the packed samples. */
#include "base/memory.h"
#include "formats/image/image_file.h"
#include "support/check.h"
#include "support/folder.h"
#include "support/hooks.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

static const struct {
    const char *path;
    bool grey, opaque;
} samples[] = {
    {TEST_SOURCE_DIR "/files/rgba-lzw.tif", false, false},
    {TEST_SOURCE_DIR "/files/rgb-packbits-strips.tif", false, true},
    {TEST_SOURCE_DIR "/files/grey-lzw-predictor.tif", true, false},
    {TEST_SOURCE_DIR "/files/rgba-deflate-predictor.tif", false, false},
};

enum { SAMPLE_COUNT = sizeof samples / sizeof samples[0] };

static bool decode(counted_heap *heap, const void *bytes, size_t size, s2d_image *image) {
    const s2d_allocator allocator = counted_heap_hook(heap);
    uint8_t *exact = memcpy(malloc(size + !size), bytes, size); /* so that a sanitizer sees a read past the end */
    const bool decoded = s2d_decode_image(&allocator, "a.tif", exact, size, image);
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

enum { NO_TAG = -1, FIELD_COUNT = 11, PIXELS_AT = 8 + 2 + FIELD_COUNT * 12 + 4, PLAIN_SIZE = PIXELS_AT + 16 };

/* As Particle Designer's: big-endian, plain RGBA, here of 1 x 2 pixels. One of its tags gets another value. */
static bool decode_plain(counted_heap *heap, int changed_tag, int value, s2d_image *image) {
    static const int fields[FIELD_COUNT][2] = {{256, 1}, {257, 2}, {258, 8},  {259, 1}, {262, 2}, {273, PIXELS_AT},
                                               {274, 1}, {277, 4}, {279, 16}, {284, 1}, {338, 2}};
    static const uint8_t pixels[] = {10, 20, 30, 51, 1, 2, 3, 255, 9, 0, 8, 0, 7, 0, 6, 0};
    uint8_t bytes[PLAIN_SIZE] = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, FIELD_COUNT};
    for (int i = 0; i < FIELD_COUNT; i++) {
        const int own = fields[i][0] == changed_tag ? value : fields[i][1];
        const int tag = own == NO_TAG ? 65000 : fields[i][0];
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
        {0, 0, {10, 20, 30, 51, 1, 2, 3, 255}},        {338, 1, {50, 100, 150, 51, 1, 2, 3, 255}},
        {338, 0, {10, 20, 30, 255, 1, 2, 3, 255}},     {274, 4, {1, 2, 3, 255, 10, 20, 30, 51}},
        {258, 16, {10, 30, 1, 4, 9, 8, 7, 6}},         {274, 6, {1, 2, 3, 255, 10, 20, 30, 51}},
        {338, NO_TAG, {10, 20, 30, 51, 1, 2, 3, 255}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        counted_heap heap = {0};
        s2d_image image;
        assert_ok(decode_plain(&heap, cases[i].tag, cases[i].value, &image));
        assert_memory_equal(image.pixels, cases[i].pixels, 8);
        assert_int_equal(image.width, cases[i].value == 6 ? 2 : 1);
        discard(&heap, &image);
    }
}

static void sixteen_bit_grey_keeps_its_alpha(void **state) {
    (void)state;
    TIFF *tiff = TIFFOpen("a.tif", "w");
    static const int fields[][2] = {{TIFFTAG_IMAGEWIDTH, 18},
                                    {TIFFTAG_IMAGELENGTH, 2},
                                    {TIFFTAG_BITSPERSAMPLE, 16},
                                    {TIFFTAG_SAMPLESPERPIXEL, 2},
                                    {TIFFTAG_TILEWIDTH, 16},
                                    {TIFFTAG_TILELENGTH, 16},
                                    {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        assert_true(TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]));
    }
    assert_true(TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA}));
    uint16_t tile[16][16][2] = {[1][1] = {200 * 257, 100 * 257}};
    assert_true(TIFFWriteEncodedTile(tiff, 0, tile, sizeof tile) > 0 &&
                TIFFWriteEncodedTile(tiff, 1, tile, sizeof tile) > 0);
    TIFFClose(tiff);
    s2d_image *image = s2d_image_load(NULL, "a.tif");
    assert_ok(image);
    for (int i = 0; i < 18 * 2; i++) {
        const s2d_color expected = i == 19 || i == 35 ? s2d_rgba(200, 200, 200, 100) : s2d_rgba(0, 0, 0, 0);
        assert_memory_equal(image->pixels + i * 4, &expected, 4);
    }
    s2d_image_destroy(image);
}

static void what_is_not_read_is_named(void **state) {
    (void)state;
    static const struct {
        int tag, value;
        const char *cause;
    } cases[] = {
        {256, 0, "damaged"},
        {256, 30000, "too little data"},
        {256, 40000, "past the limit"},
        {258, 32, "32-bit samples"},
        {259, 999, "unknown compression"},
        {259, 5, "damaged"},
        {262, 4, "not supported"},
        {273, 9000, "cut off"},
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

static void fail_on_message(const char *module, const char *format, va_list arguments) {
    (void)arguments;
    fail_msg("libtiff's global handler got \"%s\" from %s", format, module ? module : "");
}

int main(void) {
    TIFFSetErrorHandler(fail_on_message);
    TIFFSetWarningHandler(fail_on_message);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_samples_come_out_exactly),
        cmocka_unit_test(alpha_depth_and_orientation_are_honoured),
        cmocka_unit_test_setup_teardown(sixteen_bit_grey_keeps_its_alpha, folder_setup, folder_teardown),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
