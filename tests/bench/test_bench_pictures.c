/* The benchmark's comparison of pictures can fail. */
#include "bench/pictures.h"
#include "support/check.h"

#include <string.h>

static void rounding_passes_but_a_lost_sprite_or_a_blank_does_not(void **state) {
    enum { SIDE = 1000, DRAWN = 20000, SPRITE = 64 };
    (void)state;
    s2d_image *a = s2d_image_create(NULL, SIDE, SIDE), *b = s2d_image_create(NULL, SIDE, SIDE);
    assert_true(bench_picture_difference(a, b) > BENCH_MOST_DIFFERENCE);
    memset(a->pixels, 100, 4 * DRAWN);
    memset(b->pixels, 102, 4 * DRAWN);
    assert_near(bench_picture_difference(a, b), 0, 0);
    memset(b->pixels, 0, 4 * SPRITE);
    assert_true(bench_picture_difference(a, b) > BENCH_MOST_DIFFERENCE);
    s2d_image_destroy(a);
    s2d_image_destroy(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rounding_passes_but_a_lost_sprite_or_a_blank_does_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
