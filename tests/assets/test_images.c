/* Images in memory. */
#include "support/picture.h"
#include "support/stage.h"

#include <stdio.h>

static void a_new_image_is_transparent_and_may_outlive_its_store(void **state) {
    (void)state;
    counted_heap heap = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&heap)});
    s2d_image *image = s2d_image_create(assets, 5, 3);
    s2d_assets_destroy(assets);
    assert_filled(image, CLEAR, 0);
    assert_true(heap.bytes >= 5 * 3 * 4);
    s2d_image_destroy(image);
    s2d_image_destroy(NULL);
    assert_int_equal(heap.blocks, 0);
}

static void an_image_comes_through_the_file_hook_top_row_first(void **state) {
    stage *s = *state;
    s2d_image *image = s2d_image_load(s->assets, "./tiny.png");
    assert_memory_equal(image->pixels, ((s2d_color[]){RED, GREEN, BLUE, YELLOW}), 16);
    s2d_image_destroy(image);
}

static void a_saved_image_reads_back_and_survives_a_failed_save(void **state) {
    (void)state;
    s2d_image *image = s2d_image_create(NULL, 7, 9);
    for (int i = 0; i < 7 * 9 * 4; i++)
        image->pixels[i] = (uint8_t)(i * 37);
    assert_ok(s2d_image_save_png(image, "round-trip.png"));
    assert_refused(s2d_image_save_png(&(s2d_image){0, 9, image->pixels}, "round-trip.png"));
    s2d_image *loaded = s2d_image_load(NULL, "round-trip.png");
    assert_same_picture(loaded, image, 0);
    assert_int_equal(remove("round-trip.png"), 0);
    s2d_image_destroy(image);
    s2d_image_destroy(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_image_is_transparent_and_may_outlive_its_store),
        stage_test(an_image_comes_through_the_file_hook_top_row_first),
        cmocka_unit_test(a_saved_image_reads_back_and_survives_a_failed_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
