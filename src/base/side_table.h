/* A value for each of a few slots among many. A chunk's values are packed in slot order, so adding or removing one
 * moves its neighbours. All zero is empty. */
#ifndef S2D_BASE_SIDE_TABLE_H
#define S2D_BASE_SIDE_TABLE_H

#include "base/memory.h"
#include "base/slot_set.h"

typedef struct s2d_side_row {
    uint64_t lanes; /* that have a value */
    char *values;
} s2d_side_row;

typedef struct s2d_side_table {
    S2D_ARRAY(s2d_side_row) rows; /* by chunk */
    size_t value_size;
} s2d_side_table;

static inline uint64_t s2d_table_lanes(const s2d_side_table *table, uint32_t chunk) {
    return chunk < table->rows.count ? table->rows.items[chunk].lanes : 0;
}

/* NULL if the slot has none. */
static inline void *s2d_table_get(const s2d_side_table *table, uint32_t slot) {
    const uint64_t lanes = s2d_table_lanes(table, s2d_chunk_of(slot));
    if (!(lanes & s2d_bit_of(slot))) {
        return NULL;
    }
    const uint32_t place = lanes == UINT64_MAX ? slot % S2D_LANES : s2d_count_bits(lanes & (s2d_bit_of(slot) - 1));
    return table->rows.items[s2d_chunk_of(slot)].values + place * table->value_size;
}

/* Gives a slot that has none a zeroed value. All values of a table have one size. */
void *s2d_table_add(const s2d_allocator *allocator, s2d_side_table *table, uint32_t slot, size_t size);
/* Does nothing if the slot has none. */
void s2d_table_remove(const s2d_allocator *allocator, s2d_side_table *table, uint32_t slot);
void s2d_table_free(const s2d_allocator *allocator, s2d_side_table *table);

#endif
