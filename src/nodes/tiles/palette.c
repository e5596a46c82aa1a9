#include "nodes/tiles/palette.h"

/* Where a tile's number is, or would go. */
static uint32_t *place_of(const s2d_palette *palette, s2d_tile tile) {
    size_t place = (size_t)(((tile * 0x9E3779B1U) * (uint64_t)palette->table_size) >> 32);
    while (palette->table[place] && s2d_palette_entry_of(palette, palette->table[place])->tile != tile) {
        place = (place + 1) & (palette->table_size - 1);
    }
    return &palette->table[place];
}

uint32_t s2d_palette_find(const s2d_palette *palette, s2d_tile tile) {
    return palette->table ? *place_of(palette, tile) : 0;
}

static bool grow_table(const s2d_allocator *allocator, s2d_palette *palette) {
    const size_t size = palette->table ? 2 * palette->table_size : 64;
    uint32_t *table = s2d_allocate(allocator, size, sizeof *table);
    if (!table) {
        return false;
    }
    s2d_free(allocator, palette->table);
    palette->table = table;
    palette->table_size = size;
    for (uint32_t number = 1; number <= palette->entries.count; number++) {
        *place_of(palette, s2d_palette_entry_of(palette, number)->tile) = number;
    }
    return true;
}

bool s2d_palette_add(const s2d_allocator *allocator, s2d_palette *palette, s2d_palette_entry entry) {
    const size_t number = palette->entries.count + 1;
    if ((2 * number > palette->table_size && !grow_table(allocator, palette)) ||
        !S2D_RESERVE(allocator, &palette->entries, number) ||
        (entry.animated && !S2D_PUSH(allocator, &palette->animated, (uint32_t)number))) {
        return false;
    }
    palette->entries.items[palette->entries.count++] = entry;
    *place_of(palette, entry.tile) = (uint32_t)number;
    return true;
}

bool s2d_palette_copy(const s2d_allocator *allocator, const s2d_palette *palette, s2d_palette *copy) {
    *copy = (s2d_palette){0};
    for (size_t i = 0; i < palette->entries.count; i++) {
        if (!s2d_palette_add(allocator, copy, palette->entries.items[i])) {
            s2d_palette_free(allocator, copy);
            return false;
        }
    }
    return true;
}

void s2d_palette_free(const s2d_allocator *allocator, s2d_palette *palette) {
    s2d_free(allocator, palette->entries.items);
    s2d_free(allocator, palette->animated.items);
    s2d_free(allocator, palette->table);
    *palette = (s2d_palette){0};
}
