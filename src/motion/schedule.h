/* When timers are due. Only those due in this update are sorted, in a heap that is small enough to stay in the cache.
 * The others follow the heap in the same array, which is searched a chunk at a time. All zero is empty.
 *
 * Independent timers can fire in any order among themselves. Where many are due together they are not sorted at all,
 * but are swept in the order of memory. */
#ifndef S2D_MOTION_SCHEDULE_H
#define S2D_MOTION_SCHEDULE_H

#include "base/memory.h"
#include "base/slot_set.h"

typedef struct s2d_timer s2d_timer;

typedef struct s2d_deadline {
    double due;
    uint32_t arrival; /* of two that are due together, the timer that was added first goes first */
    unsigned entry : 31;
    unsigned independent : 1;
} s2d_deadline;

/* A timer keeps its entry for life, and its public id names that. */
typedef struct s2d_schedule_entry {
    s2d_timer *timer;    /* NULL while it is free */
    uint32_t place;      /* of its deadline. While it is free, the next free entry plus 1 */
    uint32_t generation; /* of its timer, or its next one */
} s2d_schedule_entry;

/* The `crowd_due` of a chunk where many have just fired. */
#define S2D_CROWD_UNKNOWN (-1.0)

typedef struct s2d_schedule {
    S2D_ARRAY(s2d_schedule_entry) entries;
    S2D_ARRAY(s2d_deadline) heap; /* past `heap.count`, and up to `count`, are the unsorted ones */
    S2D_ARRAY(double) soonest;    /* for each chunk of deadlines: no unsorted one is due before this */
    S2D_ARRAY(double) crowd_due;  /* for each chunk: when those in step are due, until they are prepared */
    double horizon;               /* the heap has all that is due by this time, but for those left to a sweep */
    double unswept;               /* none of those is due before this */
    double reached;               /* all that was due before this time has happened */
    size_t count;                 /* of timers */
    uint32_t free_entry;          /* plus 1 */
    uint32_t arrivals;
} s2d_schedule;

/* Arrivals are compared by their difference, which survives the count wrapping round. */
static inline bool s2d_is_before(const s2d_deadline *a, const s2d_deadline *b) {
    return (a->due < b->due) | ((a->due == b->due) & (a->arrival - b->arrival > UINT32_MAX / 2));
}

/* After this, one s2d_schedule_add() cannot fail. */
bool s2d_schedule_reserve(const s2d_allocator *allocator, s2d_schedule *schedule);
/* Gives the entry of a timer that is not due yet. */
uint32_t s2d_schedule_add(s2d_schedule *schedule, s2d_timer *timer);
void s2d_schedule_move(s2d_schedule *schedule, uint32_t entry, double due);
void s2d_schedule_remove(s2d_schedule *schedule, uint32_t entry);
/* The horizon never goes back. Only with `sweeps` may it leave due timers out of the heap. */
void s2d_schedule_advance(s2d_schedule *schedule, double horizon, bool sweeps);
/* Copies a chunk's unsorted deadlines that are due and go before `limit`, and gives their number.
 * The caller must move each. */
size_t s2d_schedule_sweep(s2d_schedule *schedule, size_t chunk, const s2d_deadline *limit, s2d_deadline due[S2D_LANES]);
/* A chunk's unsorted, independent deadlines that come after a time, and together with a neighbour's. It gives the
 * soonest of them too, or 0. */
uint64_t s2d_lanes_in_step(const s2d_schedule *schedule, size_t chunk, double after, double *soonest);
void s2d_schedule_free(const s2d_allocator *allocator, s2d_schedule *schedule);

static inline s2d_deadline *s2d_deadline_of(const s2d_schedule *schedule, uint32_t entry) {
    return &schedule->heap.items[schedule->entries.items[entry].place];
}

/* The unsorted deadlines of a chunk. */
static inline s2d_slot_span s2d_unsorted_places(const s2d_schedule *schedule, size_t chunk) {
    const size_t first = chunk * S2D_LANES;
    return (s2d_slot_span){(uint32_t)(first > schedule->heap.count ? first : schedule->heap.count),
                           (uint32_t)(first + S2D_LANES < schedule->count ? first + S2D_LANES : schedule->count)};
}

/* Place 0 of the heap is the soonest. */
static inline s2d_timer *s2d_schedule_timer_at(const s2d_schedule *schedule, size_t place) {
    return schedule->entries.items[schedule->heap.items[place].entry].timer;
}

#endif
