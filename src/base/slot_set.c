#include "base/slot_set.h"

#include "base/memory.h"

#include <string.h>

static size_t words_for(size_t bits) {
    return (bits + S2D_LANES - 1) / S2D_LANES;
}

bool s2d_set_reserve(const s2d_allocator *allocator, s2d_slot_set *set, uint32_t chunks) {
    if (chunks <= set->chunks) {
        return true;
    }
    const size_t groups = words_for(chunks);
    uint64_t *words = s2d_allocate(allocator, chunks + groups + words_for(groups), sizeof *words);
    if (!words) {
        return false;
    }
    if (set->words) {
        memcpy(words, set->words, set->chunks * sizeof *words);
        memcpy(words + chunks, set->summary, words_for(set->chunks) * sizeof *words);
        memcpy(words + chunks + groups, set->outline, words_for(words_for(set->chunks)) * sizeof *words);
        s2d_free(allocator, set->words);
    }
    set->words = words;
    set->summary = words + chunks;
    set->outline = words + chunks + groups;
    set->chunks = chunks;
    return true;
}

void s2d_set_free(const s2d_allocator *allocator, s2d_slot_set *set) {
    s2d_free(allocator, set->words);
    *set = (s2d_slot_set){0};
}

uint32_t s2d_set_next_chunk_in_later_group(const s2d_slot_set *set, uint32_t group) {
    const uint32_t first = group + 1 > set->low ? group + 1 : set->low;
    uint64_t wanted = ~(s2d_bit_of(first) - 1);
    for (uint32_t word = s2d_chunk_of(first); word < words_for(set->high); word++, wanted = UINT64_MAX) {
        S2D_FOR_EACH_LANE (later, word, set->outline[word] & wanted) {
            if (set->summary[later]) {
                return later * S2D_LANES + s2d_lowest_bit(set->summary[later]);
            }
        }
    }
    return S2D_NO_CHUNK;
}

void s2d_set_clear(s2d_slot_set *set) {
    for (uint32_t word = s2d_chunk_of(set->low); word < words_for(set->high); word++) {
        S2D_FOR_EACH_LANE (group, word, set->outline[word]) {
            S2D_FOR_EACH_LANE (chunk, group, set->summary[group]) {
                set->words[chunk] = 0;
            }
            set->summary[group] = 0;
        }
        set->outline[word] = 0;
    }
    set->low = set->high = 0;
}

void s2d_set_add_range(s2d_slot_set *set, uint32_t first, uint32_t count) {
    while (count > 0) {
        const uint32_t lane = first % S2D_LANES;
        const uint32_t here = count < S2D_LANES - lane ? count : S2D_LANES - lane;
        s2d_set_add_lanes(set, s2d_chunk_of(first), s2d_lane_range(lane, here));
        first += here;
        count -= here;
    }
}

void s2d_set_add_all(s2d_slot_set *set, const s2d_slot_set *other) {
    for (uint32_t word = s2d_chunk_of(other->low); word < words_for(other->high); word++) {
        S2D_FOR_EACH_LANE (group, word, other->outline[word]) {
            S2D_FOR_EACH_LANE (chunk, group, other->summary[group]) {
                s2d_set_add_lanes(set, chunk, other->words[chunk]);
            }
        }
    }
}

size_t s2d_set_count(const s2d_slot_set *set) {
    size_t count = 0;
    S2D_FOR_EACH_CHUNK (chunk, set) {
        count += s2d_count_bits(set->words[chunk]);
    }
    return count;
}

size_t s2d_set_count_common(const s2d_slot_set *set, const s2d_slot_set *other) {
    size_t count = 0;
    S2D_FOR_EACH_CHUNK (chunk, set) {
        const uint64_t common = set->words[chunk] & other->words[chunk];
        count += common ? s2d_count_bits(common) : 0;
    }
    return count;
}

bool s2d_set_pop(s2d_slot_set *set, uint32_t *slot) {
    const uint32_t chunk = s2d_set_next_chunk(set, 0);
    if (chunk == S2D_NO_CHUNK) {
        set->low = set->high = 0;
        return false;
    }
    set->low = s2d_chunk_of(chunk);
    *slot = chunk * S2D_LANES + s2d_lowest_bit(set->words[chunk]);
    s2d_set_remove(set, *slot);
    return true;
}

bool s2d_sets_reserve(const s2d_allocator *allocator, s2d_slot_set *const *sets, size_t count, uint32_t chunks) {
    for (size_t i = 0; i < count; i++) {
        if (!s2d_set_reserve(allocator, sets[i], chunks)) {
            return false;
        }
    }
    return true;
}

void s2d_sets_free(const s2d_allocator *allocator, s2d_slot_set *const *sets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s2d_set_free(allocator, sets[i]);
    }
}

static uint32_t highest_bit(uint64_t bits) {
    for (int shift = 1; shift < S2D_LANES; shift *= 2) {
        bits |= bits >> shift;
    }
    return s2d_count_bits(bits) - 1;
}

s2d_slot_span s2d_set_span(const s2d_slot_set *set) {
    const uint32_t first = s2d_set_next_chunk(set, 0);
    if (first == S2D_NO_CHUNK) {
        return (s2d_slot_span){0, 0};
    }
    uint32_t group = set->high - 1;
    while (!set->summary[group]) {
        group--;
    }
    const uint32_t last = group * S2D_LANES + highest_bit(set->summary[group]);
    return (s2d_slot_span){first * S2D_LANES + s2d_lowest_bit(set->words[first]),
                           last * S2D_LANES + highest_bit(set->words[last]) + 1};
}

void s2d_set_remove_range(s2d_slot_set *set, uint32_t first, uint32_t count) {
    while (count > 0) {
        const uint32_t lane = first % S2D_LANES;
        const uint32_t here = count < S2D_LANES - lane ? count : S2D_LANES - lane;
        s2d_set_remove_lanes(set, s2d_chunk_of(first), s2d_lane_range(lane, here));
        first += here;
        count -= here;
    }
}
