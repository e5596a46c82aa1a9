/* Pictures whose EXIF data says which way is up. */
#include "images/samples.h"
#include "support/hooks.h"
#include "support/picture.h"

#include <string.h>

/* A directory with a resolution unit and an orientation. */
static sample exif_of(uint8_t orientation, bool big_endian) {
    sample exif = {"II*\0\x08\0\0\0\2\0\x28\1\3\0\1\0\0\0\2\0\0\0\x12\1\3\0\1\0\0\0\0\0\0\0\0\0\0\0", 38};
    if (big_endian) {
        exif = (sample){"MM\0*\0\0\0\x08\0\2\1\x28\0\3\0\0\0\1\0\2\0\0\1\x12\0\3\0\0\0\1\0\0\0\0\0\0\0\0", 38};
    }
    exif.bytes[30 + big_endian] = orientation;
    return exif;
}

/* Grey levels 1, 2 and 3 above 4, 5 and 6. */
static sample png_with(const sample *exif) {
    sample file = sample_start_png(3, 2, 8, 0);
    sample_add_chunk(&file, "eXIf", exif->bytes, exif->size);
    sample_finish_png(&file, "\0\1\2\3\0\4\5\6", 8);
    return file;
}

static sample jpeg_with(const sample *exif) {
    const sample plain = sample_of(SAMPLE_JPEG);
    sample file = {"\xFF\xD8\xFF\xE1\0\7http:\xFF\xE1\0", 14}; /* XMP has the same marker */
    sample_add_number(&file, (uint32_t)exif->size + 8, 1);
    sample_add(&file, "Exif\0", 6);
    sample_add(&file, exif->bytes, exif->size);
    sample_add(&file, plain.bytes + 2, plain.size - 2);
    return file;
}

static s2d_image *load(const sample *file) {
    memory_files files = {0};
    memory_files_add(&files, "picture", file->bytes, file->size);
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.files = memory_files_hook(&files)});
    s2d_image *image = s2d_image_load(assets, "picture");
    assert_ok(image);
    s2d_assets_destroy(assets);
    return image;
}

static void expect_levels(const sample *file, int width, const char *levels) {
    s2d_image *image = load(file);
    assert_int_equal(image->width, width);
    assert_int_equal(image->height, 6 / width);
    for (size_t i = 0; i < 6; i++) {
        assert_int_equal(image->pixels[i * 4], levels[i] - '0');
    }
    s2d_image_destroy(image);
}

static void all_eight_come_out_upright_in_both_byte_orders(void **state) {
    (void)state;
    static const char *const upright[] = {"123456", "321654", "654321", "456123",
                                          "142536", "415263", "635241", "362514"};
    const s2d_color top_left[] = {sample_pixel(0, 0), sample_pixel(15, 0), sample_pixel(15, 15), sample_pixel(0, 15),
                                  sample_pixel(0, 0), sample_pixel(0, 15), sample_pixel(15, 15), sample_pixel(15, 0)};
    for (int i = 0; i < 16; i++) {
        const sample exif = exif_of((uint8_t)(i % 8 + 1), i >= 8);
        const sample png = png_with(&exif);
        expect_levels(&png, i % 8 < 4 ? 3 : 2, upright[i % 8]);
        const sample jpeg = jpeg_with(&exif);
        s2d_image *image = load(&jpeg);
        assert_pixel(image, 0, SAMPLE_SIDE - 1, top_left[i % 8], 3);
        s2d_image_destroy(image);
    }
}

static void a_photograph_taken_sideways_is_upright(void **state) {
    (void)state;
    s2d_image *image = s2d_image_load(NULL, TEST_SOURCE_DIR "/files/turned.jpg");
    assert_ok(image);
    assert_true(image && image->width == 16 && image->height == 32);
    assert_pixel(image, 8, 28, RED, 4);
    s2d_image_destroy(image);
}

static void damaged_exif_is_passed_over(void **state) {
    (void)state;
    for (size_t size = 0; size < 34; size++) {
        sample exif = exif_of(6, size % 2);
        exif.size = size;
        const sample file = png_with(&exif);
        expect_levels(&file, 3, "123456");
    }
    static const uint8_t changes[][2] = {{0, 'M'}, {4, 37}, {7, 0xFF}, {8, 1}, {24, 2}, {26, 2}, {30, 0}, {30, 9}};
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        sample exif = exif_of(6, false);
        exif.bytes[changes[i][0]] = changes[i][1];
        const sample file = png_with(&exif);
        expect_levels(&file, 3, "123456");
    }
}

/* Tiled, the packers and the font tools all count in the pixels as they are stored. */
static void a_data_file_gets_the_pixels_as_stored(void **state) {
    (void)state;
    sample exif = exif_of(6, false);
    sample file = png_with(&exif);
    memory_files files = {0};
    memory_files_add(&files, "a.png", file.bytes, file.size);
    memory_files_add_text(&files, "a.atlas", "a.png\nsize:3,2\nall\nbounds:0,0,3,2\n");
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.files = memory_files_hook(&files)});
    const s2d_texture *own = s2d_texture_load(assets, "a.png", NULL);
    s2d_atlas *atlas = s2d_atlas_load(assets, "a.atlas", NULL);
    assert_ok(atlas);
    const s2d_texture *page = s2d_frame_get_texture(s2d_atlas_find_frame(atlas, "all"));
    assert_point(s2d_texture_get_size(own), 2, 3, 0);
    assert_point(s2d_texture_get_size(page), 3, 2, 0);
    assert_point(s2d_texture_get_size(s2d_texture_decode(assets, file.bytes, file.size, NULL)), 2, 3, 0);

    exif = exif_of(8, false);
    file = png_with(&exif);
    memory_files_add(&files, "a.png", file.bytes, file.size);
    assert_int_equal(s2d_assets_reload(assets).textures, 2);
    assert_point(s2d_texture_get_size(own), 2, 3, 0);
    assert_point(s2d_texture_get_size(page), 3, 2, 0);
    s2d_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_come_out_upright_in_both_byte_orders),
        cmocka_unit_test(a_photograph_taken_sideways_is_upright),
        cmocka_unit_test(damaged_exif_is_passed_over),
        cmocka_unit_test(a_data_file_gets_the_pixels_as_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
