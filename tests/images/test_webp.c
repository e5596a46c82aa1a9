/* WebP files, which files/make.py writes. */
#include "support/folder.h"
#include "support/hooks.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

#define FILES TEST_SOURCE_DIR "/files/"

static const s2d_color faint_blue = {0, 0, 255, 128};

static s2d_image *load(const char *path, int width, int height) {
    s2d_image *image = s2d_image_load(NULL, path);
    assert_ok(image);
    assert_true(image && image->width == width && image->height == height);
    return image;
}

static void a_plain_file_loads(void **state) {
    (void)state;
    s2d_image *image = load(FILES "halves.webp", 32, 16);
    assert_pixel(image, 0, 0, RED, 0);
    assert_pixel(image, 31, 0, BLUE, 0);
    s2d_image_destroy(image);
}

static void lossy_and_lossless_files_keep_their_alpha(void **state) {
    (void)state;
    for (int lossy = 0; lossy <= 1; lossy++) {
        s2d_image *image = load(lossy ? FILES "lossy.webp" : FILES "lossless.webp", 32, 16);
        assert_pixel(image, 4, 8, RED, lossy * 4);
        assert_pixel(image, 28, 8, faint_blue, lossy * 4);
        s2d_image_destroy(image);
    }
}

static void an_animation_gives_its_first_frame_in_its_place(void **state) {
    (void)state;
    s2d_image *image = load(FILES "animated.webp", 40, 20);
    assert_pixel(image, 8, 15, RED, 0);
    assert_pixel(image, 39, 0, faint_blue, 0);
    assert_int_equal(picture_count_color(image, CLEAR, 0), 40 * 20 - 32 * 16);
    s2d_image_destroy(image);
}

static void exif_turns_it(void **state) {
    (void)state;
    s2d_image *image = load(FILES "turned.webp", 16, 32);
    assert_pixel(image, 0, 31, RED, 0);
    assert_pixel(image, 0, 0, faint_blue, 0);
    s2d_image_destroy(image);
}

static void damage_and_a_huge_canvas_are_refused(void **state) {
    (void)state;
    counted_heap heap = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&heap)});
    size_t size = 0;
    char *bytes = folder_read(FILES "animated.webp", &size);
    for (size_t length = 12; length < size; length++) {
        assert_null(s2d_texture_decode(assets, bytes, length, NULL));
        assert_error_has("the WebP image is cut off");
    }
    enum { CANVAS_WIDTH_AT = 24 };
    bytes[CANVAS_WIDTH_AT + 2] = 1;
    assert_null(s2d_texture_decode(assets, bytes, size, NULL));
    assert_error_has("65576 x 20 is past the limit");
    memset(bytes + CANVAS_WIDTH_AT, 0, 3);
    assert_null(s2d_texture_decode(assets, bytes, size, NULL));
    assert_error_has("the WebP image is damaged");
    assert_true(heap.peak_bytes < 1 << 18);
    free(bytes);
    s2d_assets_destroy(assets);
}

static void a_failed_allocation_says_so(void **state) {
    (void)state;
    s2d_image *image = NULL;
    counted_heap heap;
    for (size_t refused = 1; !image; refused++) {
        heap = (counted_heap){0};
        s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&heap)});
        heap.fail_at = heap.requests + refused;
        image = s2d_image_load(assets, FILES "turned.webp");
        if (!image) {
            assert_error_has("out of memory");
        }
        s2d_assets_destroy(assets);
        assert_int_equal(heap.blocks, image ? 2 : 0);
    }
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_file_loads),
        cmocka_unit_test(lossy_and_lossless_files_keep_their_alpha),
        cmocka_unit_test(an_animation_gives_its_first_frame_in_its_place),
        cmocka_unit_test(exif_turns_it),
        cmocka_unit_test(damage_and_a_huge_canvas_are_refused),
        cmocka_unit_test(a_failed_allocation_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
