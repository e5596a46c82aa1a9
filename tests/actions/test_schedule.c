/* The schedule of timers, against a plain search. */
#include "motion/schedule.h"
#include "support/check.h"
#include "support/random.h"

enum { MOST = 200 };

struct s2d_timer {
    bool present;
    uint32_t entry;
    double due;
    int arrival;
};

static const s2d_timer *find_first(const s2d_timer *timers, double horizon) {
    const s2d_timer *first = NULL;
    for (const s2d_timer *t = timers; t < timers + MOST; t++) {
        if (t->present && t->due <= horizon &&
            (!first || t->due < first->due || (t->due == first->due && t->arrival < first->arrival)))
            first = t;
    }
    return first;
}

static void the_soonest_is_first_and_ties_go_by_arrival(void **state) {
    (void)state;
    s2d_timer timers[MOST] = {0};
    s2d_schedule schedule = {.arrivals = UINT32_MAX - 1000}; /* so that they wrap round */
    rng random = {1};
    for (int step = 0; step < 20000; step++) {
        const bool take_first = schedule.heap.count > 0 && rng_below(&random, 2);
        s2d_timer *timer = take_first ? s2d_schedule_timer_at(&schedule, 0) : &timers[rng_below(&random, MOST)];
        if (!timer->present) {
            assert_true(s2d_schedule_reserve(s2d_default_allocator(), &schedule));
            *timer = (s2d_timer){.present = true, .entry = s2d_schedule_add(&schedule, timer), .arrival = step};
        }
        timer->due = schedule.horizon + (double)rng_below(&random, 12) - 4;
        s2d_schedule_move(&schedule, timer->entry, timer->due);
        if (rng_below(&random, 6) == 0) {
            s2d_schedule_remove(&schedule, timer->entry);
            timer->present = false;
        }
        if (rng_below(&random, 100) == 0)
            s2d_schedule_advance(&schedule, schedule.horizon + (double)rng_below(&random, 5), true);
        assert_ptr_equal(schedule.heap.count ? s2d_schedule_timer_at(&schedule, 0) : NULL,
                         find_first(timers, schedule.horizon));
    }
    assert_true(schedule.entries.count <= MOST);
    s2d_schedule_free(s2d_default_allocator(), &schedule);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_soonest_is_first_and_ties_go_by_arrival)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
