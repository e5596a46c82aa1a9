#include "base/string_map.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

static uint32_t hash_text(const char *text) {
    return (uint32_t)(s2d_hash_bytes(text, strlen(text)) >> 32);
}

/* The key's entry, or the free one where it would go. */
static s2d_string_entry *find_entry(const s2d_string_map *map, const char *key, uint32_t hash) {
    const size_t mask = map->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        s2d_string_entry *entry = &map->entries[i];
        if (!entry->key || (entry->hash == hash && strcmp(entry->key, key) == 0)) {
            return entry;
        }
    }
}

static bool grow(const s2d_allocator *allocator, s2d_string_map *map) {
    s2d_string_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.entries = s2d_allocate(allocator, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const s2d_string_entry *entry = &map->entries[i];
        if (entry->key) {
            *find_entry(&grown, entry->key, entry->hash) = *entry;
        }
    }
    s2d_free(allocator, map->entries);
    *map = grown;
    return true;
}

void *s2d_string_map_get(const s2d_string_map *map, const char *key) {
    return map->count ? find_entry(map, key, hash_text(key))->value : NULL;
}

bool s2d_string_map_put(const s2d_allocator *allocator, s2d_string_map *map, const char *key, void *value) {
    if (map->count * 2 >= map->capacity && !grow(allocator, map)) {
        return false;
    }
    const uint32_t hash = hash_text(key);
    s2d_string_entry *entry = find_entry(map, key, hash);
    map->count += !entry->key;
    *entry = (s2d_string_entry){key, value, hash};
    return true;
}

void s2d_string_map_remove(s2d_string_map *map, const char *key) {
    const s2d_string_entry *entry = map->count ? find_entry(map, key, hash_text(key)) : NULL;
    if (!entry || !entry->key) {
        return;
    }
    /* Later entries of the same run move back, so that no search stops early at the hole. */
    const size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t i = (hole + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        if (((i - map->entries[i].hash) & mask) >= ((i - hole) & mask)) {
            map->entries[hole] = map->entries[i];
            hole = i;
        }
    }
    map->entries[hole] = (s2d_string_entry){0};
    map->count--;
}

void s2d_string_map_free(const s2d_allocator *allocator, s2d_string_map *map) {
    s2d_free(allocator, map->entries);
    *map = (s2d_string_map){0};
}
