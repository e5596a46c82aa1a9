/* Sorted names. */
#include "base/name_index.h"
#include "support/check.h"

#include <stdio.h>

enum { COUNT = 3000 };

static void things_of_one_name_keep_their_order_and_a_miss_suggests_a_neighbour(void **state) {
    (void)state;
    static char names[COUNT][16];
    static s2d_named items[COUNT];
    s2d_name_index index = {items, 0};
    assert_int_equal(s2d_name_index_find(index, "door").count, 0);
    for (int i = 0; i < COUNT; i++) {
        (void)snprintf(names[i], sizeof names[i], i % 3 == 0 ? "door %d" : i % 3 == 1 ? "coin" : "Coin", i);
        s2d_name_index_add(&index, names[i], names[i]);
    }
    s2d_name_index_sort(&index);
    const s2d_name_index coins = s2d_name_index_find(index, "coin");
    assert_int_equal(coins.count, COUNT / 3);
    for (size_t i = 0; i < coins.count; i++)
        assert_ptr_equal(coins.items[i].thing, names[3 * i + 1]);
    assert_ptr_equal(s2d_name_index_require(index, "Coin", "map", "object"), names[2]);
    assert_null(s2d_name_index_require(index, "Door 300", "map", "object"));
    assert_error_has("map: there is no object \"Door 300\"; the nearest is \"door 300\"");
    assert_null(s2d_name_index_require(index, "boin", "map", "object"));
    assert_error_has("the nearest is \"Coin\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_of_one_name_keep_their_order_and_a_miss_suggests_a_neighbour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
