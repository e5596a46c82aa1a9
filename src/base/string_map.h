/* A hash table from text to a pointer. It borrows its keys. All zero is empty. */
#ifndef S2D_BASE_STRING_MAP_H
#define S2D_BASE_STRING_MAP_H

#include <scene2d/hooks.h>

typedef struct s2d_string_entry {
    const char *key; /* NULL in a free entry */
    void *value;
    uint32_t hash;
} s2d_string_entry;

typedef struct s2d_string_map {
    s2d_string_entry *entries;
    size_t count, capacity;
} s2d_string_map;

/* NULL if the key is absent. */
void *s2d_string_map_get(const s2d_string_map *map, const char *key);
/* Replaces the key's value if it has one. */
bool s2d_string_map_put(const s2d_allocator *allocator, s2d_string_map *map, const char *key, void *value);
void s2d_string_map_remove(s2d_string_map *map, const char *key);
void s2d_string_map_free(const s2d_allocator *allocator, s2d_string_map *map);

#endif
