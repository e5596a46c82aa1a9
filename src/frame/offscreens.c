#include "frame/offscreens.h"

/* So that a box which changes a little from frame to frame keeps its texture. */
static s2d_offscreen_desc with_slack(const s2d_offscreens *all, s2d_offscreen_desc desc) {
    enum { STEP = 32 };
    int *sides[] = {&desc.width, &desc.height};
    for (size_t i = 0; desc.format != S2D_OFFSCREEN_EXACT && i < S2D_COUNT_OF(sides); i++) {
        const int rounded = (*sides[i] + STEP - 1) / STEP * STEP;
        *sides[i] = rounded <= all->longest_side ? rounded : *sides[i];
    }
    return desc;
}

static bool suits(const s2d_offscreens *all, s2d_offscreen_desc own, s2d_offscreen_desc wanted) {
    const s2d_offscreen_desc made = with_slack(all, wanted);
    return own.format == wanted.format && own.width >= wanted.width && own.height >= wanted.height &&
           (int64_t)own.width * own.height <=
               (wanted.format == S2D_OFFSCREEN_EXACT ? 1 : 3) * (int64_t)made.width * made.height;
}

/* One that has been idle for a while is taken over, so that a resize or a scroll leaves no trail of textures. */
static bool find_room(const s2d_allocator *allocator, const s2d_offscreens *all, s2d_offscreen_array *array,
                      s2d_offscreen_format format, size_t *place) {
    enum { A_WHILE = 16 };
    for (*place = 0; *place < array->count; ++*place) {
        const s2d_offscreen *one = &array->items[*place];
        if (!one->used || (one->used + A_WHILE < all->draw && one->desc.format == format)) {
            return true;
        }
    }
    return S2D_PUSH(allocator, array, (s2d_offscreen){0});
}

bool s2d_take_scratch(const s2d_allocator *allocator, s2d_offscreens *all, s2d_offscreen_desc desc,
                      s2d_surface_id *surface) {
    s2d_offscreen_array *array = &all->scratch;
    size_t place = 0;
    while (place < array->count && ((array->items[place].taken && array->items[place].used == all->draw) ||
                                    !suits(all, array->items[place].desc, desc))) {
        place++;
    }
    if (place == array->count) {
        if (!find_room(allocator, all, array, desc.format, &place)) {
            return false;
        }
        array->items[place].desc = with_slack(all, desc);
    }
    array->items[place].used = all->draw;
    array->items[place].taken = true;
    *surface = (s2d_surface_id){S2D_SURFACE_SCRATCH, (uint32_t)place};
    return true;
}

static bool find_cache(s2d_offscreens *all, uint64_t key, bool taken, size_t *place) {
    const s2d_offscreen_array *array = &all->caches;
    for (size_t tries = 1; tries <= array->count; tries++) {
        *place = (all->last_cache + tries) % array->count;
        if (array->items[*place].key == key && (array->items[*place].used == all->draw) == taken) {
            all->last_cache = *place;
            return true;
        }
    }
    return false;
}

bool s2d_find_taken_cache(s2d_offscreens *all, uint64_t key, s2d_surface_id *surface) {
    size_t place = 0;
    const bool found = find_cache(all, key, true, &place);
    *surface = (s2d_surface_id){found ? S2D_SURFACE_CACHE : S2D_SURFACE_NONE, found ? (uint32_t)place : 0};
    return found;
}

/* What is drawn twice in a frame, as a mask may be, gets two. */
bool s2d_take_cache(const s2d_allocator *allocator, s2d_offscreens *all, s2d_offscreen_desc desc, uint64_t key,
                    s2d_surface_id *surface) {
    s2d_offscreen_array *array = &all->caches;
    size_t place = 0;
    const bool found = find_cache(all, key, false, &place);
    if (!found && !find_room(allocator, all, array, desc.format, &place)) {
        return false;
    }
    s2d_offscreen *cache = &array->items[place];
    if (!found || !suits(all, cache->desc, desc)) {
        *cache = (s2d_offscreen){.desc = with_slack(all, desc), .key = key};
    }
    cache->used = all->draw;
    *surface = (s2d_surface_id){S2D_SURFACE_CACHE, (uint32_t)place};
    return true;
}

void s2d_release_scratch(const s2d_offscreens *all, s2d_surface_id surface) {
    if (surface.kind == S2D_SURFACE_SCRATCH) {
        s2d_offscreen_of(all, surface)->taken = false;
    }
}
