/* A set of small integers, in chunks of 64 lanes. Walking or clearing it skips 262,144 absent ones at a step. */
#ifndef S2D_BASE_SLOT_SET_H
#define S2D_BASE_SLOT_SET_H

#include "base/compiler.h"
#include "base/memory.h"

#include <scene2d/hooks.h>

enum { S2D_LANES = 64 };
#define S2D_NO_CHUNK UINT32_MAX

/* All zero is empty. Only reserving allocates, so marking a change cannot fail. */
typedef struct s2d_slot_set {
    uint64_t *words;    /* one for each chunk */
    uint64_t *summary;  /* a bit for each word that is not zero */
    uint64_t *outline;  /* a bit for each word of the summary that may not be zero */
    uint32_t chunks;    /* that there is room for */
    uint32_t low, high; /* the summary is zero outside this range */
} s2d_slot_set;

typedef S2D_ARRAY(uint32_t) s2d_slot_array;

static inline uint32_t s2d_chunk_of(uint32_t slot) {
    return slot / S2D_LANES;
}

static inline uint64_t s2d_bit_of(uint32_t slot) {
    return (uint64_t)1 << (slot % S2D_LANES);
}

/* `count` lanes from `first`, within one chunk. `count` is from 1 to 64. */
static inline uint64_t s2d_lane_range(uint32_t first, uint32_t count) {
    return UINT64_MAX >> (S2D_LANES - count) % S2D_LANES << first;
}

/* How many lanes in a row are set, starting at `first`. */
static inline uint32_t s2d_run_length(uint64_t lanes, uint32_t first) {
    const uint64_t gaps = ~(lanes >> first);
    return gaps ? s2d_lowest_bit(gaps) : S2D_LANES;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): these declare their first argument */

/* Runs with `slot` as each of a chunk's `lanes`, which is read once. */
#define S2D_FOR_EACH_LANE(slot, chunk, lanes)                                                                          \
    for (uint64_t slot##_left = (lanes); slot##_left; slot##_left &= slot##_left - 1)                                  \
        for (uint32_t slot = (chunk)*S2D_LANES + s2d_lowest_bit(slot##_left), slot##_once = 1; slot##_once;            \
             slot##_once = 0)

/* Runs with `chunk` as each one that has members, from the lowest. The set may change meanwhile. */
#define S2D_FOR_EACH_CHUNK(chunk, set)                                                                                 \
    for (uint32_t chunk = s2d_set_next_chunk(set, 0); chunk != S2D_NO_CHUNK; chunk = s2d_set_next_chunk(set, chunk + 1))

/* NOLINTEND(bugprone-macro-parentheses) */

uint32_t s2d_set_next_chunk_in_later_group(const s2d_slot_set *set, uint32_t group);

static inline uint32_t s2d_set_next_chunk(const s2d_slot_set *set, uint32_t from) {
    const uint32_t group = s2d_chunk_of(from);
    if (group >= set->high) {
        return S2D_NO_CHUNK;
    }
    const uint64_t here = set->summary[group] & ~(s2d_bit_of(from) - 1);
    return here ? group * S2D_LANES + s2d_lowest_bit(here) : s2d_set_next_chunk_in_later_group(set, group);
}

static inline bool s2d_set_is_empty(const s2d_slot_set *set) {
    return s2d_set_next_chunk(set, 0) == S2D_NO_CHUNK;
}

/* The lowest member, or else `none`. */
static inline uint32_t s2d_set_lowest(const s2d_slot_set *set, uint32_t none) {
    const uint32_t chunk = s2d_set_next_chunk(set, 0);
    return chunk == S2D_NO_CHUNK ? none : chunk * S2D_LANES + s2d_lowest_bit(set->words[chunk]);
}

/* Also for a chunk that the set has no room for. */
static inline uint64_t s2d_set_lanes(const s2d_slot_set *set, uint32_t chunk) {
    return chunk < set->chunks ? set->words[chunk] : 0;
}

static inline bool s2d_set_has(const s2d_slot_set *set, uint32_t slot) {
    return (set->words[s2d_chunk_of(slot)] & s2d_bit_of(slot)) != 0;
}

/* Adding none touches no memory. */
static inline void s2d_set_add_lanes(s2d_slot_set *set, uint32_t chunk, uint64_t lanes) {
    if (!lanes) {
        return;
    }
    const uint64_t before = set->words[chunk];
    set->words[chunk] = before | lanes;
    if (before == 0) {
        const uint32_t group = s2d_chunk_of(chunk);
        set->summary[group] |= s2d_bit_of(chunk);
        set->outline[s2d_chunk_of(group)] |= s2d_bit_of(group);
        set->low = group < set->low || set->high == 0 ? group : set->low;
        set->high = group < set->high ? set->high : group + 1;
    }
}

static inline void s2d_set_remove_lanes(s2d_slot_set *set, uint32_t chunk, uint64_t lanes) {
    set->words[chunk] &= ~lanes;
    if (set->words[chunk] == 0) {
        set->summary[s2d_chunk_of(chunk)] &= ~s2d_bit_of(chunk);
    }
}

static inline void s2d_set_add(s2d_slot_set *set, uint32_t slot) {
    uint64_t *word = &set->words[s2d_chunk_of(slot)];
    if (S2D_LIKELY(*word)) {
        *word |= s2d_bit_of(slot);
    } else {
        s2d_set_add_lanes(set, s2d_chunk_of(slot), s2d_bit_of(slot));
    }
}

static inline void s2d_set_remove(s2d_slot_set *set, uint32_t slot) {
    if (set->high > 0 && s2d_set_has(set, slot)) {
        s2d_set_remove_lanes(set, s2d_chunk_of(slot), s2d_bit_of(slot));
    }
}

bool s2d_set_reserve(const s2d_allocator *allocator, s2d_slot_set *set, uint32_t chunks);
void s2d_set_free(const s2d_allocator *allocator, s2d_slot_set *set);
/* The same, for several sets. */
bool s2d_sets_reserve(const s2d_allocator *allocator, s2d_slot_set *const *sets, size_t count, uint32_t chunks);
void s2d_sets_free(const s2d_allocator *allocator, s2d_slot_set *const *sets, size_t count);
void s2d_set_clear(s2d_slot_set *set);
void s2d_set_add_range(s2d_slot_set *set, uint32_t first, uint32_t count);
/* `set` has room for all of `other`. */
void s2d_set_add_all(s2d_slot_set *set, const s2d_slot_set *other);
size_t s2d_set_count(const s2d_slot_set *set);
/* It walks `set`, so that should be the smaller. */
size_t s2d_set_count_common(const s2d_slot_set *set, const s2d_slot_set *other);
/* Takes out the lowest member. False if there is none. */
bool s2d_set_pop(s2d_slot_set *set, uint32_t *slot);

/* The lowest member, and the one after the highest. Both are 0 for an empty set. */
typedef struct s2d_slot_span {
    uint32_t first, end;
} s2d_slot_span;

s2d_slot_span s2d_set_span(const s2d_slot_set *set);
void s2d_set_remove_range(s2d_slot_set *set, uint32_t first, uint32_t count);

#endif
