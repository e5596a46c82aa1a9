#include "motion/schedule.h"

#include <math.h>

enum { BRANCHES = 4 }; /* a cache line of appointments */

/* Arrivals are compared by their difference, which survives the count wrapping round. */
static inline bool is_before(const s2d_appointment *a, const s2d_appointment *b) {
    return (a->due < b->due) | ((a->due == b->due) & (a->arrival - b->arrival > UINT32_MAX / 2));
}

static void put(s2d_schedule *schedule, size_t place, s2d_appointment appointment) {
    schedule->heap.items[place] = appointment;
    schedule->seats.items[appointment.seat].place = (uint32_t)place;
}

/* Fills the hole at `place`. */
static void settle(s2d_schedule *schedule, size_t place, s2d_appointment appointment) {
    const s2d_appointment *heap = schedule->heap.items;
    const size_t count = schedule->heap.count;
    for (; place > 0 && is_before(&appointment, &heap[(place - 1) / BRANCHES]); place = (place - 1) / BRANCHES) {
        put(schedule, place, heap[(place - 1) / BRANCHES]);
    }
    for (size_t first = place * BRANCHES + 1; first < count; first = place * BRANCHES + 1) {
        size_t earliest = first;
        for (size_t child = first + 1; child < first + BRANCHES && child < count; child++) {
            earliest = is_before(&heap[child], &heap[earliest]) ? child : earliest;
        }
        if (!is_before(&heap[earliest], &appointment)) {
            break;
        }
        put(schedule, place, heap[earliest]);
        place = earliest;
    }
    put(schedule, place, appointment);
}

bool s2d_schedule_reserve(const s2d_allocator *allocator, s2d_schedule *schedule) {
    return S2D_RESERVE(allocator, &schedule->heap, schedule->heap.count + 1) &&
           (schedule->free_seat || S2D_RESERVE(allocator, &schedule->seats, schedule->seats.count + 1));
}

uint32_t s2d_schedule_add(s2d_schedule *schedule, s2d_timer *timer) {
    if (!schedule->free_seat) {
        schedule->seats.items[schedule->seats.count++] = (s2d_seat){.generation = 1};
        schedule->free_seat = (uint32_t)schedule->seats.count;
    }
    const uint32_t seat = schedule->free_seat - 1;
    schedule->free_seat = schedule->seats.items[seat].place;
    schedule->seats.items[seat].timer = timer;
    settle(schedule, schedule->heap.count++, (s2d_appointment){INFINITY, schedule->arrivals++, seat});
    return seat;
}

void s2d_schedule_move(s2d_schedule *schedule, uint32_t seat, double due) {
    const uint32_t place = schedule->seats.items[seat].place;
    settle(schedule, place, (s2d_appointment){due, schedule->heap.items[place].arrival, seat});
}

void s2d_schedule_remove(s2d_schedule *schedule, uint32_t seat) {
    s2d_seat *freed = &schedule->seats.items[seat];
    if (freed->place != --schedule->heap.count) {
        settle(schedule, freed->place, schedule->heap.items[schedule->heap.count]);
    }
    freed->timer = NULL;
    /* A seat that has run out of generations is retired, so that no id ever names a second timer. */
    if (++freed->generation != 0) {
        freed->place = schedule->free_seat;
        schedule->free_seat = seat + 1;
    }
}

void s2d_schedule_free(const s2d_allocator *allocator, s2d_schedule *schedule) {
    S2D_FREE_ARRAY(allocator, &schedule->heap);
    S2D_FREE_ARRAY(allocator, &schedule->seats);
}
