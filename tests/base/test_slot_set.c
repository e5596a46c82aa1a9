#include "base/memory.h"
#include "base/slot_set.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/random.h"

#include <string.h>

/* Several words of the summary. */
enum { CHUNKS = 200, SLOTS = CHUNKS * S2D_LANES };

static void check_members(const s2d_slot_set *set, const bool *members) {
    size_t walked = 0, count = 0;
    S2D_FOR_EACH_CHUNK (chunk, set) {
        assert_true(set->words[chunk] != 0);
        S2D_FOR_EACH_LANE (slot, chunk, set->words[chunk]) {
            assert_true(members[slot]);
            walked++;
        }
    }
    for (size_t slot = 0; slot < SLOTS; slot++)
        count += members[slot];
    assert_int_equal(walked, count);
    assert_int_equal(s2d_set_count(set), count);
    assert_int_equal(s2d_set_is_empty(set), count == 0);
}

static void pop_lowest(s2d_slot_set *set, bool *members) {
    uint32_t lowest = 0, popped = 0;
    while (lowest < SLOTS && !members[lowest])
        lowest++;
    assert_int_equal(s2d_set_pop(set, &popped), lowest < SLOTS);
    if (lowest < SLOTS) {
        assert_int_equal(popped, lowest);
        members[lowest] = false;
    }
}

static void random_changes_agree_with_an_array_while_the_set_grows(void **state) {
    (void)state;
    static bool members[SLOTS];
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    s2d_slot_set set = {0}, copy = {0};
    rng random = {8};
    for (uint32_t step = 0; step < 10 * CHUNKS; step++) {
        const uint32_t chunks = step / 10 + 1, slot = (uint32_t)rng_below(&random, (size_t)chunks * S2D_LANES);
        const uint32_t run = (uint32_t)rng_below(&random, chunks * S2D_LANES - slot + 1) % 300;
        assert_ok(s2d_set_reserve(&allocator, &set, chunks) && s2d_set_reserve(&allocator, &copy, chunks));
        const int choice = rng_int(&random, 0, 20);
        if (choice == 0) {
            s2d_set_clear(&set);
            memset(members, 0, sizeof members);
        } else if (choice == 1) {
            s2d_set_add_range(&set, slot, run);
            memset(members + slot, true, run);
        } else if (choice < 8) {
            pop_lowest(&set, members);
        } else {
            members[slot] = choice < 17;
            (members[slot] ? s2d_set_add : s2d_set_remove)(&set, slot);
        }
        check_members(&set, members);
        s2d_set_clear(&copy);
        s2d_set_add_all(&copy, &set);
        check_members(&copy, members);
    }
    s2d_set_free(&allocator, &set);
    s2d_set_free(&allocator, &copy);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_changes_agree_with_an_array_while_the_set_grows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
