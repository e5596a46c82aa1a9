/* The rectangle packer behind shared pages. */
#include "assets/shelves.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/random.h"

enum { SIDE = 256, SLOTS = 200 };

typedef struct taken {
    int x, y, width, height;
} taken;

static void assert_free_room(const taken *slots, taken room) {
    assert_true(room.x >= 0 && room.y >= 0 && room.x + room.width <= SIDE && room.y + room.height <= SIDE);
    for (const taken *t = slots; t < slots + SLOTS; t++)
        assert_false(t->x < room.x + room.width && room.x < t->x + t->width && t->y < room.y + room.height &&
                     room.y < t->y + t->height);
}

static void rectangles_never_overlap_and_all_room_comes_back(void **state) {
    (void)state;
    counted_heap heap = {0};
    const s2d_allocator allocator = counted_heap_hook(&heap);
    s2d_shelves shelves = {.width = SIDE, .height = SIDE};
    taken slots[SLOTS] = {0};
    size_t results[3] = {0};
    rng random = {1};
    for (int step = 0; step < 30000 + SLOTS; step++) {
        taken *slot = &slots[step < 30000 ? rng_below(&random, SLOTS) : (size_t)step - 30000];
        if (slot->width > 0) {
            s2d_shelves_give_back(&allocator, &shelves, slot->x, slot->y, slot->width);
            *slot = (taken){0};
        } else if (step < 30000) {
            taken room = {.width = rng_int(&random, 1, 50)};
            room.height = rng_int(&random, 1, 50);
            heap.fail_at = heap.requests + rng_one_in(&random, 3);
            s2d_shelf_result result =
                s2d_shelves_take(&allocator, &shelves, room.width, room.height, SIDE, &room.x, &room.y);
            results[result]++;
            if (result == S2D_SHELF_PLACED) {
                assert_free_room(slots, room);
                *slot = room;
            }
        }
    }
    assert_true(results[S2D_SHELF_PLACED] > 5000 && results[S2D_SHELF_FULL] > 0 && results[S2D_SHELF_NO_MEMORY] > 0);
    taken all = {0};
    heap.fail_at = 0;
    assert_int_equal(s2d_shelves_take(&allocator, &shelves, SIDE, SIDE, SIDE, &all.x, &all.y), S2D_SHELF_PLACED);
    s2d_shelves_free(&allocator, &shelves);
    assert_int_equal(heap.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_never_overlap_and_all_room_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
