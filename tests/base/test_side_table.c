#include "base/side_table.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/random.h"

enum { SLOTS = 3 * S2D_LANES };

/* A value of 0 is none. */
static void check_values(const s2d_side_table *table, const uint32_t *values) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const uint32_t *value = s2d_table_get(table, slot);
        assert_int_equal(value != NULL, values[slot] != 0);
        assert_int_equal(value ? *value : 0, values[slot]);
    }
    assert_null(s2d_table_get(table, 100 * SLOTS));
}

static void random_changes_and_failures_agree_with_an_array(void **state) {
    (void)state;
    uint32_t values[SLOTS] = {0};
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    s2d_side_table table = {0};
    rng random = {1};
    for (uint32_t step = 0; step < 9000; step++) {
        /* It fills, churns and drains, because full and empty chunks have code of their own. */
        const bool adds = step < 3000 || (step < 6000 && rng_one_in(&random, 2));
        const uint32_t slot = (uint32_t)rng_below(&random, SLOTS);
        if (!adds) {
            s2d_table_remove(&allocator, &table, slot);
            values[slot] = 0;
        } else if (!values[slot]) {
            const size_t refusals = heap.refusals;
            heap.fail_at = step % 5 ? 0 : heap.requests + 1;
            uint32_t *value = s2d_table_add(&allocator, &table, slot, sizeof *value);
            assert_int_equal(value == NULL, heap.refusals > refusals);
            if (value) {
                assert_int_equal(*value, 0);
                *value = values[slot] = step + 1;
            }
        }
        check_values(&table, values);
        if (step == 2999)
            assert_int_equal(s2d_table_lanes(&table, 1), UINT64_MAX);
    }
    assert_int_equal(heap.blocks, 1); /* the rows */
    assert_ok(s2d_table_add(&allocator, &table, 70, sizeof(uint32_t)));
    s2d_table_free(&allocator, &table);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_changes_and_failures_agree_with_an_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
