#include "batch/states.h"

#include "base/hash.h"

/* The bucket that has the state, or the free one where it belongs. */
static uint32_t *find_bucket(const s2d_states *states, s2d_state state) {
    for (size_t at = (size_t)s2d_hash_bytes(&state, sizeof state);; at++) {
        uint32_t *bucket = &states->buckets[at & (states->bucket_count - 1)];
        if (!*bucket || memcmp(&states->all.items[*bucket - 1], &state, sizeof state) == 0) {
            return bucket;
        }
    }
}

static bool grow(const s2d_allocator *allocator, s2d_states *states) {
    const size_t count = states->bucket_count ? 2 * states->bucket_count : 16;
    uint32_t *buckets = s2d_allocate(allocator, count, sizeof *buckets);
    if (!buckets) {
        return false;
    }
    s2d_free(allocator, states->buckets);
    states->buckets = buckets;
    states->bucket_count = count;
    for (uint32_t id = 0; id < states->all.count; id++) {
        *find_bucket(states, states->all.items[id]) = id + 1;
    }
    return true;
}

bool s2d_intern_state(const s2d_allocator *allocator, s2d_states *states, s2d_state state, uint32_t *id) {
    if (2 * states->all.count >= states->bucket_count && !grow(allocator, states)) {
        return false;
    }
    uint32_t *bucket = find_bucket(states, state);
    if (!*bucket) {
        if (!S2D_PUSH(allocator, &states->all, state)) {
            return false;
        }
        *bucket = (uint32_t)states->all.count;
    }
    *id = *bucket - 1;
    return true;
}

void s2d_states_free(const s2d_allocator *allocator, s2d_states *states) {
    S2D_FREE_ARRAY(allocator, &states->all);
    s2d_free(allocator, states->buckets);
}
