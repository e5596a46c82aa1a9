#include "base/slot_table.h"

bool s2d_table_reserve(const s2d_allocator *allocator, s2d_slot_table *table, uint32_t slot) {
    const size_t chunk = s2d_chunk_of(slot);
    if (!S2D_RESERVE(allocator, table, chunk + 1)) {
        return false;
    }
    while (table->count <= chunk) {
        table->items[table->count++] = NULL;
    }
    if (!table->items[chunk]) {
        table->items[chunk] = s2d_allocate(allocator, 1, sizeof(s2d_slot_row));
    }
    return table->items[chunk] != NULL;
}

void *s2d_table_add(const s2d_allocator *allocator, s2d_slot_table *table, uint32_t slot, size_t size) {
    void *value = s2d_table_reserve(allocator, table, slot) ? s2d_allocate(allocator, 1, size) : NULL;
    if (value) {
        table->items[s2d_chunk_of(slot)]->values[slot % S2D_LANES] = value;
    }
    return value;
}

void *s2d_table_take(s2d_slot_table *table, uint32_t slot) {
    void *value = s2d_table_get(table, slot);
    if (value) {
        table->items[s2d_chunk_of(slot)]->values[slot % S2D_LANES] = NULL;
    }
    return value;
}

void s2d_table_free(const s2d_allocator *allocator, s2d_slot_table *table) {
    for (size_t chunk = 0; chunk < table->count; chunk++) {
        for (int lane = 0; table->items[chunk] && lane < S2D_LANES; lane++) {
            s2d_free(allocator, table->items[chunk]->values[lane]);
        }
        s2d_free(allocator, table->items[chunk]);
    }
    S2D_FREE_ARRAY(allocator, table);
}
