#include "base/radix_sort.h"
#include "support/check.h"
#include "support/random.h"

static void keys_are_sorted_and_equal_ones_keep_their_order(void **state) {
    enum { MOST = 6000 };
    static const uint32_t varying_bits[] = {0, 1, 0x80000000, 0x00FF0000, 0x01000100, 0xFFF, UINT32_MAX, 0x800003FF};
    static s2d_sort_item items[MOST], spare[MOST];
    static uint32_t keys[MOST];
    (void)state;
    rng random = {6};
    for (size_t trial = 0; trial < 350; trial++) {
        const size_t count = trial < 280 ? trial / 4 : rng_below(&random, MOST);
        const uint32_t base = rng_next(&random), mask = varying_bits[trial % 8];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = trial % 5 ? base ^ (rng_next(&random) & mask) : base / 2 + (i & mask);
            items[i] = (s2d_sort_item){keys[i], i};
        }
        const s2d_sort_item *sorted = s2d_radix_sort(items, spare, count);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(sorted[i].key, keys[sorted[i].value]);
            assert_true(i == 0 || sorted[i - 1].key < sorted[i].key ||
                        (sorted[i - 1].key == sorted[i].key && sorted[i - 1].value < sorted[i].value));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_are_sorted_and_equal_ones_keep_their_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
