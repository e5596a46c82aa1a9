/* Whole, unusual and damaged image files. */
#include "images/samples.h"
#include "support/hooks.h"
#include "support/picture.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static counted_heap heap;

/* `refused` is the allocation to fail, or 0. */
static s2d_image *decode_refusing(const sample *file, size_t refused) {
    memory_files files = {0};
    memory_files_add(&files, "picture", file->bytes, file->size);
    heap = (counted_heap){0};
    s2d_assets *assets = s2d_assets_create(
        &(s2d_assets_desc){.allocator = counted_heap_hook(&heap), .files = memory_files_hook(&files)});
    heap.fail_at = refused ? heap.requests + refused : 0;
    s2d_image *image = s2d_image_load(assets, "picture");
    s2d_assets_destroy(assets);
    assert_int_equal(heap.blocks, image ? 2 : 0);
    return image;
}

static void expect_refused(const sample *file, const char *cause) {
    assert_null(decode_refusing(file, 0));
    assert_error_has("picture: ");
    assert_error_has(cause);
    assert_true(heap.peak_bytes < 1 << 18);
}

static void expect_pixels(const sample *file, int width, int height, const s2d_color *pixels) {
    s2d_image *image = decode_refusing(file, 0);
    assert_ok(image);
    assert_same_picture(image, (&(s2d_image){width, height, (uint8_t *)pixels}), 0);
    s2d_image_destroy(image);
}

static uint8_t *find_marker(sample *file, uint8_t marker) {
    size_t at = 2;
    while (file->bytes[at + 1] != marker) {
        at += 2 + (size_t)(file->bytes[at + 2] << 8 | file->bytes[at + 3]);
    }
    return file->bytes + at;
}

static void each_format_decodes(void **state) {
    (void)state;
    for (sample_format format = 0; format < SAMPLE_FORMATS; format++) {
        const sample file = sample_of(format);
        s2d_image *image = decode_refusing(&file, 0);
        assert_ok(image);
        for (int i = 0; i < SAMPLE_SIDE * SAMPLE_SIDE; i++) {
            const int x = i % SAMPLE_SIDE;
            const int y = i / SAMPLE_SIDE;
            assert_pixel(image, x, SAMPLE_SIDE - 1 - y, sample_pixel(x, y), format == SAMPLE_JPEG ? 3 : 0);
        }
        s2d_image_destroy(image);
    }
}

static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    for (sample_format format = 0; format < SAMPLE_FORMATS; format++) {
        sample file = sample_of(format);
        while (file.size-- > 0) {
            expect_refused(&file, file.size >= 18 ? "cut off" : "");
        }
    }
}

static void a_failed_allocation_says_so(void **state) {
    (void)state;
    for (sample_format format = 0; format < SAMPLE_FORMATS; format++) {
        const sample file = sample_of(format);
        s2d_image *image = NULL;
        for (size_t refused = 1; !(image = decode_refusing(&file, refused)); refused++) {
            assert_error_has("picture: out of memory");
        }
        assert_int_equal(heap.refusals, 0);
        s2d_image_destroy(image);
    }
}

static void a_small_file_cannot_claim_a_huge_size(void **state) {
    (void)state;
    sample file = sample_start_png(16000, 16000, 8, 6);
    sample_finish_png(&file, "\0\0\0\0\0", 5);
    expect_refused(&file, "too little data for 16000 x 16000");
    file = sample_start_png(40000, 1, 8, 6);
    expect_refused(&file, "past the limit");
    file = sample_of(SAMPLE_JPEG);
    memset(find_marker(&file, 0xC0) + 5, 0x3F, 4);
    expect_refused(&file, "too little data for 16191 x 16191");
    file = sample_gif(16000, SAMPLE_SIDE * SAMPLE_SIDE);
    expect_refused(&file, "too little data");
    file = sample_start_bmp(40, 16000, 16000, 24, 0, 0);
    expect_refused(&file, "too little data");
    file = sample_start_bmp(40, 16000, 16000, 8, 1, 4);
    sample_add(&file, "\0\0\0\0\0\1", 6);
    expect_refused(&file, "too little data");
    file = sample_of(SAMPLE_TGA_RUNS);
    memset(file.bytes + 12, 0x3F, 4);
    expect_refused(&file, "cut off");
}

static void a_png_may_not_unpack_without_end(void **state) {
    (void)state;
    static const uint8_t zeros[1 << 19];
    sample file = sample_start_png(1, 1, 8, 6);
    sample_finish_png(&file, zeros, sizeof zeros);
    expect_refused(&file, "far more than its size needs");
}

static void no_changed_byte_of_a_png_goes_unnoticed(void **state) {
    (void)state;
    sample file = sample_of(SAMPLE_PNG);
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 4;
        expect_refused(&file, "");
        file.bytes[i] ^= 4;
    }
}

static void damaged_jpeg_tables_are_refused(void **state) {
    (void)state;
    sample file = sample_of(SAMPLE_JPEG);
    memset(find_marker(&file, 0xC4) + 5, 0xFF, 16);
    expect_refused(&file, "Huffman table");
    for (const char *marker = "\xC4\xDB"; *marker; marker++) {
        file = sample_of(SAMPLE_JPEG);
        find_marker(&file, (uint8_t)*marker)[1] = 0xFE; /* now a comment */
        expect_refused(&file, "not defined");
    }
    file = sample_of(SAMPLE_JPEG);
    find_marker(&file, 0xDA)[1] = 0xD9;
    expect_refused(&file, "ends before");
}

static void a_gif_needs_all_its_pixels_and_is_clear_around_them(void **state) {
    (void)state;
    sample file = sample_gif(SAMPLE_SIDE, SAMPLE_SIDE * SAMPLE_SIDE - 1);
    expect_refused(&file, "too little data");
    file = sample_gif(SAMPLE_SIDE + 1, SAMPLE_SIDE * SAMPLE_SIDE);
    s2d_image *image = decode_refusing(&file, 0);
    assert_ok(image);
    assert_int_equal(picture_count_color(image, CLEAR, 0), 2 * SAMPLE_SIDE + 1);
    s2d_image_destroy(image);
}

static void an_index_past_a_png_palette_is_black(void **state) {
    (void)state;
    sample file = sample_start_png(2, 1, 8, 3);
    sample_add_chunk(&file, "PLTE", "\xFF\0\0", 3);
    sample_finish_png(&file, "\0\0\x80", 3);
    expect_pixels(&file, 2, 1, (s2d_color[]){RED, BLACK});
}

static void unusual_bmp_files_decode(void **state) {
    (void)state;
    sample file = sample_start_bmp(56, 2, 1, 32, 3, 0); /* masks inside the header, with alpha */
    sample_add(&file, "\xFF\0\0\0\0\xFF\0\0\0\0\xFF\0\0\0\0\xFF\xFF\0\0\xFF\0\0\xFF\x80", 24);
    expect_pixels(&file, 2, 1, (s2d_color[]){RED, {0, 0, 255, 128}});

    file = sample_start_bmp(40, 1, -2, 24, 0, 2); /* a gap, and the top row first */
    sample_add(&file, "..\0\0\xFF\0\xFF\0\0", 9);
    expect_pixels(&file, 1, 2, (s2d_color[]){RED, BLUE});

    file = sample_start_bmp(12, 2, 1, 1, 0, 6); /* OS/2 */
    sample_add(&file, "\0\0\xFF\xFF\0\0\x80\0\0\0", 10);
    expect_pixels(&file, 2, 1, (s2d_color[]){BLUE, RED});

    file = sample_start_bmp(40, 3, 2, 8, 1, 8); /* a run, then a literal */
    sample_add(&file, "\0\0\xFF\0\xFF\0\0\0\3\1\0\0\0\3\0\1\0\0\0\1", 20);
    expect_pixels(&file, 3, 2, (s2d_color[]){RED, BLUE, RED, BLUE, BLUE, BLUE});
    file.size -= 2;
    expect_refused(&file, "cut off");

    file = sample_start_bmp(40, 3, 2, 4, 2, 8);
    sample_add(&file, "\0\0\xFF\0\xFF\0\0\0\3\x10\0\0\0\3\x01\x10\0\1", 18);
    expect_pixels(&file, 3, 2, (s2d_color[]){RED, BLUE, BLUE, BLUE, RED, BLUE});
}

static void a_tga_may_run_leftwards_and_leave_alpha_unused(void **state) {
    (void)state;
    const sample file = {"\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x10\0\0\xFF\0\xFF\0\0\0", 26};
    expect_pixels(&file, 2, 1, (s2d_color[]){BLUE, RED});
}

static void other_formats_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<?xml version='1.0'?>\n<!-- a note -->\n<map version='1.10'>", "it is a Tiled map, not a PNG, "},
        {"\xEF\xBB\xBF<svg>", "it is an SVG drawing"},
        {"<a/>", "it is XML"},
        {" {\"frames\": {}}", "it is JSON"},
        {"Not Found", "it is text"},
        {"....ftypavif", "it is an AVIF image"},
        {"....\xE0\xA5", "the Aseprite file is cut off"},
        {"RIFF....WAVE", "it is a WAV sound"},
        {"OTTO", "it is an OpenType font"},
        {"\1\2\3", "or its header is damaged"},
#ifndef TEST_HAS_FORMATS
        {"RIFF....WEBPVP8 ", "reading WebP needs the formats component"},
#endif
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        sample file = {0};
        sample_add(&file, cases[i][0], strlen(cases[i][0]));
        expect_refused(&file, cases[i][1]);
    }
#ifndef TEST_HAS_FORMATS
    expect_refused(&(sample){"II*\0", 4}, "reading TIFF needs the formats component");
#endif
    expect_refused(&(sample){"version https://git-lfs.github.com/spec/v1", 42}, "Git LFS");
}

static void random_damage_gives_a_picture_or_a_message(void **state) {
    (void)state;
    rng random = {1};
    for (int round = 0; round < 7000; round++) {
        sample file = sample_of((sample_format)(round % SAMPLE_FORMATS));
        for (int i = rng_int(&random, 1, 3); i > 0; i--) {
            file.bytes[rng_below(&random, rng_one_in(&random, 2) ? 40 : file.size)] = (uint8_t)rng_next(&random);
        }
        s2d_image *image = decode_refusing(&file, 0);
        if (!image) {
            assert_error_has("picture: ");
        }
        s2d_image_destroy(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_decodes),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_failed_allocation_says_so),
        cmocka_unit_test(a_small_file_cannot_claim_a_huge_size),
        cmocka_unit_test(a_png_may_not_unpack_without_end),
        cmocka_unit_test(no_changed_byte_of_a_png_goes_unnoticed),
        cmocka_unit_test(damaged_jpeg_tables_are_refused),
        cmocka_unit_test(a_gif_needs_all_its_pixels_and_is_clear_around_them),
        cmocka_unit_test(an_index_past_a_png_palette_is_black),
        cmocka_unit_test(unusual_bmp_files_decode),
        cmocka_unit_test(a_tga_may_run_leftwards_and_leave_alpha_unused),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(random_damage_gives_a_picture_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
