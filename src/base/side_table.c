#include "base/side_table.h"

#include <assert.h>
#include <string.h>

void *s2d_table_add(const s2d_allocator *allocator, s2d_side_table *table, uint32_t slot, size_t size) {
    assert(!s2d_table_get(table, slot) && (table->value_size == 0 || table->value_size == size));
    const size_t chunk = s2d_chunk_of(slot);
    if (!S2D_RESERVE(allocator, &table->rows, chunk + 1)) {
        return NULL;
    }
    while (table->rows.count <= chunk) {
        table->rows.items[table->rows.count++] = (s2d_side_row){0};
    }
    s2d_side_row *row = &table->rows.items[chunk];
    const size_t count = s2d_count_bits(row->lanes);
    char *values = s2d_reallocate(allocator, row->values, count + 1, size);
    if (!values) {
        return NULL;
    }
    const size_t place = s2d_count_bits(row->lanes & (s2d_bit_of(slot) - 1));
    memmove(values + (place + 1) * size, values + place * size, (count - place) * size);
    *row = (s2d_side_row){row->lanes | s2d_bit_of(slot), values};
    table->value_size = size;
    return memset(values + place * size, 0, size);
}

void s2d_table_remove(const s2d_allocator *allocator, s2d_side_table *table, uint32_t slot) {
    char *value = s2d_table_get(table, slot);
    if (!value) {
        return;
    }
    s2d_side_row *row = &table->rows.items[s2d_chunk_of(slot)];
    row->lanes &= ~s2d_bit_of(slot);
    memmove(value, value + table->value_size, s2d_count_bits(row->lanes >> slot % S2D_LANES) * table->value_size);
    if (!row->lanes) {
        s2d_free(allocator, row->values);
        row->values = NULL;
    }
}

void s2d_table_free(const s2d_allocator *allocator, s2d_side_table *table) {
    for (size_t chunk = 0; chunk < table->rows.count; chunk++) {
        s2d_free(allocator, table->rows.items[chunk].values);
    }
    S2D_FREE_ARRAY(allocator, &table->rows);
}
