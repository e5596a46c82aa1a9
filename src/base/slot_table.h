/* A pointer for each of a few slots among many. Chunks that have none cost one pointer. All zero is empty. */
#ifndef S2D_BASE_SLOT_TABLE_H
#define S2D_BASE_SLOT_TABLE_H

#include "base/memory.h"
#include "base/slot_set.h"

typedef struct s2d_slot_row {
    void *values[S2D_LANES];
} s2d_slot_row;

typedef S2D_ARRAY(s2d_slot_row *) s2d_slot_table;

/* NULL if the slot has none. */
static inline void *s2d_table_get(const s2d_slot_table *table, uint32_t slot) {
    const s2d_slot_row *row = s2d_chunk_of(slot) < table->count ? table->items[s2d_chunk_of(slot)] : NULL;
    return row ? row->values[slot % S2D_LANES] : NULL;
}

/* Makes the row that holds a slot's pointer. */
bool s2d_table_reserve(const s2d_allocator *allocator, s2d_slot_table *table, uint32_t slot);
/* Gives a slot that has none a zeroed block of `size` bytes. */
void *s2d_table_add(const s2d_allocator *allocator, s2d_slot_table *table, uint32_t slot, size_t size);
/* The slot's block, or NULL. The caller frees it. */
void *s2d_table_take(s2d_slot_table *table, uint32_t slot);
/* With the blocks that are left. */
void s2d_table_free(const s2d_allocator *allocator, s2d_slot_table *table);

#endif
