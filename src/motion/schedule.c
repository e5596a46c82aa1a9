#include "motion/schedule.h"

#include <math.h>

enum {
    BRANCHES = 4,      /* a cache line of deadlines */
    WORTH_SWEEPING = 8 /* due in one chunk */
};

static void put(s2d_schedule *schedule, size_t place, s2d_deadline deadline) {
    schedule->heap.items[place] = deadline;
    schedule->entries.items[deadline.entry].place = (uint32_t)place;
}

/* By arithmetic: a branch here would be guessed wrong half the time. */
static inline size_t earlier(const s2d_deadline *heap, size_t a, size_t b) {
    return a + ((b - a) & (0 - (size_t)s2d_is_before(&heap[b], &heap[a])));
}

static inline size_t earliest_child(const s2d_deadline *heap, size_t first, size_t count) {
    if (first + BRANCHES <= count) {
        return earlier(heap, earlier(heap, first, first + 1), earlier(heap, first + 2, first + 3));
    }
    size_t earliest = first;
    for (size_t child = first + 1; child < count; child++) {
        earliest = earlier(heap, earliest, child);
    }
    return earliest;
}

/* Fills the hole at `place` in the heap. */
static void sift(s2d_schedule *schedule, size_t place, s2d_deadline deadline) {
    const s2d_deadline *heap = schedule->heap.items;
    const size_t count = schedule->heap.count;
    for (; place > 0 && s2d_is_before(&deadline, &heap[(place - 1) / BRANCHES]); place = (place - 1) / BRANCHES) {
        put(schedule, place, heap[(place - 1) / BRANCHES]);
    }
    for (size_t first = place * BRANCHES + 1; first < count; first = place * BRANCHES + 1) {
        const size_t earliest = earliest_child(heap, first, count);
        if (!s2d_is_before(&heap[earliest], &deadline)) {
            break;
        }
        put(schedule, place, heap[earliest]);
        place = earliest;
    }
    put(schedule, place, deadline);
}

static void put_unsorted(s2d_schedule *schedule, size_t place, s2d_deadline deadline) {
    double *soonest = &schedule->soonest.items[place / S2D_LANES];
    *soonest = deadline.due < *soonest ? deadline.due : *soonest;
    put(schedule, place, deadline);
}

bool s2d_schedule_reserve(const s2d_allocator *allocator, s2d_schedule *schedule) {
    const size_t needed = schedule->entries.count + 1;
    return schedule->free_entry || (S2D_RESERVE_TIGHTLY(allocator, &schedule->entries, needed) &&
                                    S2D_RESERVE_TIGHTLY(allocator, &schedule->heap, needed) &&
                                    S2D_RESERVE(allocator, &schedule->soonest, needed / S2D_LANES + 1) &&
                                    S2D_RESERVE(allocator, &schedule->crowd_due, needed / S2D_LANES + 1));
}

static void add_free_entry(s2d_schedule *schedule) {
    if (schedule->entries.count % S2D_LANES == 0) {
        schedule->soonest.items[schedule->soonest.count++] = INFINITY;
        schedule->crowd_due.items[schedule->crowd_due.count++] = 0;
    }
    schedule->entries.items[schedule->entries.count++] = (s2d_schedule_entry){.generation = 1};
    schedule->free_entry = (uint32_t)schedule->entries.count;
}

uint32_t s2d_schedule_add(s2d_schedule *schedule, s2d_timer *timer) {
    if (!schedule->free_entry) {
        add_free_entry(schedule);
    }
    const uint32_t entry = schedule->free_entry - 1;
    schedule->free_entry = schedule->entries.items[entry].place;
    schedule->entries.items[entry].timer = timer;
    put(schedule, schedule->count++, (s2d_deadline){INFINITY, schedule->arrivals++, entry & INT32_MAX, false});
    return entry;
}

/* Adds a hole to the heap's end, and gives its place. The deadline that lay there moves to the `vacated` place. */
static size_t grow_heap(s2d_schedule *schedule, size_t vacated) {
    const size_t last = schedule->heap.count++;
    if (vacated != last) {
        put_unsorted(schedule, vacated, schedule->heap.items[last]);
    }
    return last;
}

void s2d_schedule_move(s2d_schedule *schedule, uint32_t entry, double due) {
    const size_t place = schedule->entries.items[entry].place;
    s2d_deadline deadline = schedule->heap.items[place];
    deadline.due = due;
    const bool in_heap = place < schedule->heap.count;
    if (due <= schedule->horizon) {
        sift(schedule, in_heap ? place : grow_heap(schedule, place), deadline);
    } else if (!in_heap) {
        put_unsorted(schedule, place, deadline);
    } else {
        const size_t last = --schedule->heap.count;
        if (place != last) {
            sift(schedule, place, schedule->heap.items[last]);
        }
        put_unsorted(schedule, last, deadline);
    }
}

void s2d_schedule_remove(s2d_schedule *schedule, uint32_t entry) {
    s2d_schedule_move(schedule, entry, INFINITY);
    s2d_schedule_entry *freed = &schedule->entries.items[entry];
    put_unsorted(schedule, freed->place, schedule->heap.items[--schedule->count]);
    freed->timer = NULL;
    /* An entry that has run out of generations is retired, so that no id ever names a second timer. */
    if (++freed->generation != 0) {
        freed->place = schedule->free_entry;
        schedule->free_entry = entry + 1;
    }
}

/* Moves a chunk's due deadlines into the heap. With `sweeps` it leaves the independent ones, if they are many. */
static void gather(s2d_schedule *schedule, size_t chunk, bool sweeps) {
    const s2d_deadline *deadlines = schedule->heap.items;
    const double horizon = schedule->horizon;
    const s2d_slot_span span = s2d_unsorted_places(schedule, chunk);
    double soonest = INFINITY;
    uint64_t due = 0;
    uint64_t independent = 0;
    for (uint32_t place = span.first; place < span.end; place++) {
        if (deadlines[place].due <= horizon) {
            due |= s2d_bit_of(place);
            independent |= (uint64_t)deadlines[place].independent << place % S2D_LANES;
        } else {
            soonest = deadlines[place].due < soonest ? deadlines[place].due : soonest;
        }
    }
    if (sweeps && s2d_count_bits(independent) >= WORTH_SWEEPING) {
        due &= ~independent;
        soonest = schedule->soonest.items[chunk];
        schedule->unswept = soonest < schedule->unswept ? soonest : schedule->unswept;
    }
    schedule->soonest.items[chunk] = soonest;
    S2D_FOR_EACH_LANE (place, (uint32_t)chunk, due) {
        const s2d_deadline deadline = deadlines[place];
        sift(schedule, grow_heap(schedule, place), deadline);
    }
}

void s2d_schedule_advance(s2d_schedule *schedule, double horizon, bool sweeps) {
    schedule->horizon = horizon;
    schedule->unswept = INFINITY;
    for (size_t chunk = 0; chunk < schedule->soonest.count; chunk++) {
        if (schedule->soonest.items[chunk] <= horizon) {
            gather(schedule, chunk, sweeps);
        }
    }
}

size_t s2d_schedule_sweep(s2d_schedule *schedule, size_t chunk, const s2d_deadline *limit,
                          s2d_deadline due[S2D_LANES]) {
    const s2d_deadline *deadlines = schedule->heap.items;
    const s2d_slot_span span = s2d_unsorted_places(schedule, chunk);
    double soonest = INFINITY;
    size_t count = 0;
    for (uint32_t place = span.first; place < span.end; place++) {
        if (deadlines[place].due <= schedule->horizon && s2d_is_before(&deadlines[place], limit)) {
            due[count++] = deadlines[place];
        } else {
            soonest = deadlines[place].due < soonest ? deadlines[place].due : soonest;
        }
    }
    schedule->soonest.items[chunk] = soonest;
    return count;
}

uint64_t s2d_lanes_in_step(const s2d_schedule *schedule, size_t chunk, double after, double *soonest) {
    enum { APART = 6 }; /* which finds nodes that have one, two or three actions each */
    const s2d_deadline *deadlines = schedule->heap.items;
    const s2d_slot_span span = s2d_unsorted_places(schedule, chunk);
    double first = INFINITY;
    uint64_t lanes = 0;
    for (uint32_t place = span.first; place + APART < span.end; place++) {
        const s2d_deadline *own = &deadlines[place];
        if (own->due == own[APART].due && own->due > after && own->independent && own[APART].independent) {
            lanes |= s2d_bit_of(place);
            first = own->due < first ? own->due : first;
        }
    }
    lanes = s2d_count_bits(lanes) >= WORTH_SWEEPING ? lanes : 0; /* fewer are chance */
    *soonest = lanes && first < INFINITY ? first : 0;
    return lanes | lanes << APART;
}

void s2d_schedule_free(const s2d_allocator *allocator, s2d_schedule *schedule) {
    S2D_FREE_ARRAY(allocator, &schedule->entries);
    S2D_FREE_ARRAY(allocator, &schedule->heap);
    S2D_FREE_ARRAY(allocator, &schedule->soonest);
    S2D_FREE_ARRAY(allocator, &schedule->crowd_due);
}
