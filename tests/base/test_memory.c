/* Allocation through the hooks. */
#include "base/memory.h"
#include "support/check.h"
#include "support/hooks.h"

static void blocks_are_zeroed_and_never_of_size_zero(void **state) {
    (void)state;
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    void *block = s2d_allocate(&allocator, 3, 5), *empty = s2d_allocate(&allocator, 0, 5);
    assert_memory_equal(block, (char[15]){0}, 15);
    assert_non_null(empty);
    s2d_free(&allocator, block);
    s2d_free(&allocator, empty);
    s2d_free(&allocator, NULL);
    assert_int_equal(heap.blocks, 0);
}

static void a_size_that_overflows_never_reaches_the_allocator(void **state) {
    (void)state;
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    assert_null(s2d_allocate(&allocator, SIZE_MAX / 4 + 2, 4));
    assert_error_has("out of memory");
    assert_int_equal(heap.requests, 0);
}

static void an_array_grows_in_few_steps_and_survives_a_refusal(void **state) {
    (void)state;
    counted_heap heap = {.fail_at = 5};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    S2D_ARRAY(size_t) numbers = {0};
    size_t failures = 0;
    while (numbers.count < 1000000)
        failures += !S2D_PUSH(&allocator, &numbers, numbers.count * 3);
    assert_int_equal(failures, 1);
    assert_in_range(heap.requests, 1, 50);
    assert_in_range(numbers.capacity, 1000000, 1130000);
    for (size_t i = 0; i < numbers.count; i++)
        assert_int_equal(numbers.items[i], i * 3);
    S2D_FREE_ARRAY(&allocator, &numbers);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_and_never_of_size_zero),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_allocator),
        cmocka_unit_test(an_array_grows_in_few_steps_and_survives_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
