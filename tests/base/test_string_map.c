/* The hash table, against an array. */
#include "base/string_map.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/random.h"

#include <stdio.h>

enum { KEYS = 300 };

static void random_changes_agree_with_an_array_though_allocations_fail(void **state) {
    (void)state;
    char keys[KEYS][8];
    void *expected[KEYS] = {0};
    for (int i = 0; i < KEYS; i++)
        (void)snprintf(keys[i], sizeof keys[i], "%.0d", i);
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    s2d_string_map map = {0};
    rng random = {1};
    for (int step = 0; step < 5000; step++) {
        size_t key = rng_below(&random, KEYS), count = 0;
        void *value = keys[rng_below(&random, KEYS)];
        heap.fail_at = heap.requests + (step % 8 != 0);
        if (rng_one_in(&random, 3)) {
            s2d_string_map_remove(&map, keys[key]);
            expected[key] = NULL;
        } else if (s2d_string_map_put(&allocator, &map, keys[key], value)) {
            expected[key] = value;
        }
        for (int i = 0; i < KEYS; i++) {
            assert_ptr_equal(s2d_string_map_get(&map, keys[i]), expected[i]);
            count += expected[i] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    assert_true(map.count > KEYS / 2 && heap.refusals > 0);
    s2d_string_map_free(&allocator, &map);
    assert_int_equal(heap.blocks, 0);
    assert_null(s2d_string_map_get(&map, "1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_agree_with_an_array_though_allocations_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
