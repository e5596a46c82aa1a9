#include "motion/schedule.h"

#include <math.h>

enum { BRANCHES = 4 }; /* a cache line of appointments */

/* Arrivals are compared by their difference, which survives the count wrapping round. */
static inline bool is_before(const s2d_appointment *a, const s2d_appointment *b) {
    return (a->due < b->due) | ((a->due == b->due) & (a->arrival - b->arrival > UINT32_MAX / 2));
}

static void put(s2d_schedule *schedule, size_t place, s2d_appointment appointment) {
    schedule->heap.items[place] = appointment;
    schedule->seats.items[appointment.seat].place = (uint32_t)place + 1;
}

/* By arithmetic: a branch here would be guessed wrong half the time. */
static inline size_t earlier(const s2d_appointment *heap, size_t a, size_t b) {
    return a + ((b - a) & (0 - (size_t)is_before(&heap[b], &heap[a])));
}

static inline size_t earliest_child(const s2d_appointment *heap, size_t first, size_t count) {
    if (first + BRANCHES <= count) {
        return earlier(heap, earlier(heap, first, first + 1), earlier(heap, first + 2, first + 3));
    }
    size_t earliest = first;
    for (size_t child = first + 1; child < count; child++) {
        earliest = earlier(heap, earliest, child);
    }
    return earliest;
}

/* Fills the hole at `place`. */
static void settle(s2d_schedule *schedule, size_t place, s2d_appointment appointment) {
    const s2d_appointment *heap = schedule->heap.items;
    const size_t count = schedule->heap.count;
    for (; place > 0 && is_before(&appointment, &heap[(place - 1) / BRANCHES]); place = (place - 1) / BRANCHES) {
        put(schedule, place, heap[(place - 1) / BRANCHES]);
    }
    for (size_t first = place * BRANCHES + 1; first < count; first = place * BRANCHES + 1) {
        const size_t earliest = earliest_child(heap, first, count);
        if (!is_before(&heap[earliest], &appointment)) {
            break;
        }
        put(schedule, place, heap[earliest]);
        place = earliest;
    }
    put(schedule, place, appointment);
}

bool s2d_schedule_reserve(const s2d_allocator *allocator, s2d_schedule *schedule) {
    const size_t seats = schedule->seats.count + 1;
    return schedule->free_seat ||
           (S2D_RESERVE(allocator, &schedule->seats, seats) && S2D_RESERVE(allocator, &schedule->waiting, seats) &&
            S2D_RESERVE(allocator, &schedule->soonest, seats / S2D_LANES + 1) &&
            S2D_RESERVE(allocator, &schedule->heap, seats));
}

static void add_free_seat(s2d_schedule *schedule) {
    if (schedule->seats.count % S2D_LANES == 0) {
        schedule->soonest.items[schedule->soonest.count++] = INFINITY;
    }
    schedule->waiting.items[schedule->waiting.count++] = INFINITY;
    schedule->seats.items[schedule->seats.count++] = (s2d_seat){.generation = 1};
    schedule->free_seat = (uint32_t)schedule->seats.count;
}

uint32_t s2d_schedule_add(s2d_schedule *schedule, s2d_timer *timer) {
    if (!schedule->free_seat) {
        add_free_seat(schedule);
    }
    const uint32_t index = schedule->free_seat - 1;
    s2d_seat *seat = &schedule->seats.items[index];
    schedule->free_seat = seat->place;
    *seat = (s2d_seat){.timer = timer, .generation = seat->generation, .arrival = schedule->arrivals++};
    schedule->count++;
    return index;
}

void s2d_schedule_move(s2d_schedule *schedule, uint32_t seat, double due) {
    const uint32_t place = schedule->seats.items[seat].place;
    if (due <= schedule->horizon) {
        schedule->waiting.items[seat] = INFINITY;
        settle(schedule, place ? place - 1 : schedule->heap.count++,
               (s2d_appointment){due, schedule->seats.items[seat].arrival, seat});
        return;
    }
    if (place && place - 1 != --schedule->heap.count) {
        settle(schedule, place - 1, schedule->heap.items[schedule->heap.count]);
    }
    double *soonest = &schedule->soonest.items[s2d_chunk_of(seat)];
    *soonest = due < *soonest ? due : *soonest;
    schedule->waiting.items[seat] = due;
    schedule->seats.items[seat].place = 0;
}

void s2d_schedule_remove(s2d_schedule *schedule, uint32_t seat) {
    s2d_schedule_move(schedule, seat, INFINITY);
    s2d_seat *freed = &schedule->seats.items[seat];
    freed->timer = NULL;
    schedule->count--;
    /* A seat that has run out of generations is retired, so that no id ever names a second timer. */
    if (++freed->generation != 0) {
        freed->place = schedule->free_seat;
        schedule->free_seat = seat + 1;
    }
}

/* Lists a chunk's due seats after the heap's end, and gives the new end. */
static size_t gather(s2d_schedule *schedule, size_t chunk, size_t end) {
    const double *waiting = schedule->waiting.items;
    const double horizon = schedule->horizon;
    const size_t next_chunk = (chunk + 1) * S2D_LANES;
    const size_t last = next_chunk < schedule->waiting.count ? next_chunk : schedule->waiting.count;
    double soonest = INFINITY;
    for (size_t seat = chunk * S2D_LANES; seat < last; seat++) {
        if (waiting[seat] <= horizon) {
            schedule->heap.items[end++].seat = (uint32_t)seat;
            s2d_prefetch(&schedule->seats.items[seat], sizeof(s2d_seat));
        } else {
            soonest = waiting[seat] < soonest ? waiting[seat] : soonest;
        }
    }
    schedule->soonest.items[chunk] = soonest;
    return end;
}

void s2d_schedule_advance(s2d_schedule *schedule, double horizon) {
    schedule->horizon = horizon;
    size_t end = schedule->heap.count;
    for (size_t chunk = 0; chunk < schedule->soonest.count; chunk++) {
        end = schedule->soonest.items[chunk] <= horizon ? gather(schedule, chunk, end) : end;
    }
    while (schedule->heap.count < end) {
        const uint32_t seat = schedule->heap.items[schedule->heap.count].seat;
        s2d_schedule_move(schedule, seat, schedule->waiting.items[seat]);
    }
}

void s2d_schedule_free(const s2d_allocator *allocator, s2d_schedule *schedule) {
    S2D_FREE_ARRAY(allocator, &schedule->seats);
    S2D_FREE_ARRAY(allocator, &schedule->waiting);
    S2D_FREE_ARRAY(allocator, &schedule->soonest);
    S2D_FREE_ARRAY(allocator, &schedule->heap);
}
