#include "nodes/tiles/chunks.h"

#include "base/search.h"

#include <string.h>

enum { SIDE = S2D_TILE_CHUNK_SIDE, AREA = SIDE * SIDE };

static int32_t within(int32_t coordinate) {
    return coordinate & (SIDE - 1);
}

static s2d_grid_slot chunk_start(s2d_grid_slot slot) {
    return (s2d_grid_slot){slot.u - within(slot.u), slot.v - within(slot.v)};
}

static bool precedes(s2d_grid_slot a, s2d_grid_slot b) {
    return a.v < b.v || (a.v == b.v && a.u < b.u);
}

/* The index of the first chunk that starts at `start` or later. */
static size_t lower_bound(const s2d_tile_chunks *chunks, s2d_grid_slot start) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, chunks->sorted.count, precedes(chunks->sorted.items[middle].first, start));
    return low;
}

static bool recent_starts_at(const s2d_tile_chunks *chunks, s2d_grid_slot start) {
    return chunks->recent < chunks->sorted.count && chunks->sorted.items[chunks->recent].first.u == start.u &&
           chunks->sorted.items[chunks->recent].first.v == start.v;
}

/* Leaves `recent` where the chunk is or would be. */
static s2d_tile_chunk *find(s2d_tile_chunks *chunks, s2d_grid_slot slot) {
    const s2d_grid_slot start = chunk_start(slot);
    if (!recent_starts_at(chunks, start)) {
        chunks->recent = lower_bound(chunks, start);
    }
    return recent_starts_at(chunks, start) ? &chunks->sorted.items[chunks->recent] : NULL;
}

static uint32_t *value_at(const s2d_tile_chunk *chunk, s2d_grid_slot slot) {
    return &chunk->values[within(slot.v) * SIDE + within(slot.u)];
}

uint32_t s2d_tile_chunks_get(s2d_tile_chunks *chunks, s2d_grid_slot slot) {
    const s2d_tile_chunk *chunk = find(chunks, slot);
    return chunk ? *value_at(chunk, slot) : 0;
}

bool s2d_tile_chunks_reserve(const s2d_allocator *allocator, s2d_tile_chunks *chunks, s2d_grid_slot slot) {
    if (find(chunks, slot)) {
        return true;
    }
    const bool has_room = S2D_RESERVE(allocator, &chunks->sorted, chunks->sorted.count + 1);
    uint32_t *values = has_room ? s2d_allocate(allocator, AREA, sizeof *values) : NULL;
    if (!values) {
        return false;
    }
    s2d_tile_chunk *place = &chunks->sorted.items[chunks->recent];
    memmove(place + 1, place, (chunks->sorted.count++ - chunks->recent) * sizeof *place);
    *place = (s2d_tile_chunk){.first = chunk_start(slot), .values = values};
    chunks->empty++;
    return true;
}

uint32_t s2d_tile_chunks_set(s2d_tile_chunks *chunks, s2d_grid_slot slot, uint32_t value) {
    s2d_tile_chunk *chunk = find(chunks, slot);
    if (!chunk) {
        return 0;
    }
    const uint32_t old = *value_at(chunk, slot);
    *value_at(chunk, slot) = value;
    if (value && !old) {
        chunks->empty -= chunk->filled++ == 0;
    } else if (old && !value) {
        chunks->empty += --chunk->filled == 0;
    }
    return old;
}

void s2d_tile_chunks_prune(const s2d_allocator *allocator, s2d_tile_chunks *chunks) {
    if (chunks->empty == 0) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        if (chunks->sorted.items[i].filled) {
            chunks->sorted.items[kept++] = chunks->sorted.items[i];
        } else {
            s2d_free(allocator, chunks->sorted.items[i].values);
        }
    }
    chunks->sorted.count = kept;
    chunks->empty = 0;
}

bool s2d_tile_chunks_copy(const s2d_allocator *allocator, const s2d_tile_chunks *chunks, s2d_tile_chunks *copy) {
    *copy = (s2d_tile_chunks){.empty = chunks->empty};
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        s2d_tile_chunk chunk = chunks->sorted.items[i];
        chunk.values = s2d_reallocate(allocator, NULL, AREA, sizeof *chunk.values);
        if (!chunk.values || !S2D_PUSH(allocator, &copy->sorted, chunk)) {
            s2d_free(allocator, chunk.values);
            s2d_tile_chunks_free(allocator, copy);
            return false;
        }
        memcpy(chunk.values, chunks->sorted.items[i].values, AREA * sizeof *chunk.values);
    }
    return true;
}

void s2d_tile_chunks_free(const s2d_allocator *allocator, s2d_tile_chunks *chunks) {
    for (size_t i = 0; i < chunks->sorted.count; i++) {
        s2d_free(allocator, chunks->sorted.items[i].values);
    }
    s2d_free(allocator, chunks->sorted.items);
    *chunks = (s2d_tile_chunks){0};
}

typedef struct slot_walk {
    const s2d_tile_chunks *chunks;
    s2d_grid_slot_range range;
    bool leftward, upward;
    s2d_grid_slot_visitor visit;
    void *user;
} slot_walk;

/* The part of `low` to `high` that lies in a chunk's side, in one direction or the other. */
typedef struct span {
    int32_t first, count, step;
} span;

static span span_in_chunk(int32_t start, int32_t low, int32_t high, bool backward) {
    low = low > start ? low : start;
    high = high < start + SIDE - 1 ? high : start + SIDE - 1;
    return (span){backward ? high : low, high - low + 1, backward ? -1 : 1};
}

static bool walk_line(const slot_walk *walk, const s2d_tile_chunk *chunk, int32_t v) {
    span along = span_in_chunk(chunk->first.u, walk->range.first.u, walk->range.last.u, walk->leftward);
    for (s2d_grid_slot slot = {along.first, v}; along.count > 0; along.count--, slot.u += along.step) {
        const uint32_t value = *value_at(chunk, slot);
        if (value && !walk->visit(walk->user, slot, value)) {
            return false;
        }
    }
    return true;
}

/* Walks the chunks whose first line is `start`. */
static bool walk_chunk_row(const slot_walk *walk, int32_t start) {
    const size_t first = lower_bound(walk->chunks, (s2d_grid_slot){chunk_start(walk->range.first).u, start});
    const size_t end = lower_bound(walk->chunks, (s2d_grid_slot){walk->range.last.u + 1, start});
    span lines = span_in_chunk(start, walk->range.first.v, walk->range.last.v, walk->upward);
    for (int32_t v = lines.first; lines.count > 0; lines.count--, v += lines.step) {
        for (size_t i = first; i < end; i++) {
            if (!walk_line(walk, &walk->chunks->sorted.items[walk->leftward ? end - 1 - (i - first) : i], v)) {
                return false;
            }
        }
    }
    return true;
}

void s2d_tile_chunks_walk(const s2d_tile_chunks *chunks, s2d_grid_slot_range range, s2d_tile_order order,
                          s2d_grid_slot_visitor visit, void *user) {
    const bool upward = s2d_runs_upward(order);
    const slot_walk walk = {chunks, range, s2d_runs_leftward(order), upward, visit, user};
    size_t first = lower_bound(chunks, (s2d_grid_slot){INT32_MIN, chunk_start(range.first).v});
    size_t end = lower_bound(chunks, (s2d_grid_slot){INT32_MIN, range.last.v + 1});
    while (first < end) {
        const int32_t start = chunks->sorted.items[upward ? end - 1 : first].first.v;
        if (!walk_chunk_row(&walk, start)) {
            return;
        }
        if (upward) {
            end = lower_bound(chunks, (s2d_grid_slot){INT32_MIN, start});
        } else {
            first = lower_bound(chunks, (s2d_grid_slot){INT32_MIN, start + 1});
        }
    }
}
