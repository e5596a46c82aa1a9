#include "nodes/tiles/tileset.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/search.h"

#include <scene2d/tile_layer.h>

static void truncate_tiles(s2d_tileset *tileset, size_t count) {
    while (tileset->tiles.count > count) {
        s2d_frame_drop(tileset->tiles.items[--tileset->tiles.count].frame);
    }
}

static void free_tileset(s2d_dependent *in_store) {
    s2d_tileset *tileset = S2D_OWNER(in_store, s2d_tileset, in_store);
    const s2d_allocator *allocator = &tileset->assets->hooks.allocator;
    s2d_list_remove(&in_store->link);
    truncate_tiles(tileset, 0);
    S2D_FREE_ARRAY(allocator, &tileset->tiles);
    s2d_arena_free(&tileset->arena);
    s2d_free(allocator, tileset);
}

static s2d_tileset *create(s2d_assets *assets, const char *call) {
    s2d_tileset *tileset = s2d_allocate(&assets->hooks.allocator, 1, sizeof *tileset);
    if (!tileset) {
        s2d_fail_within(call);
        return NULL;
    }
    *tileset = (s2d_tileset){.assets = assets,
                             .in_store.end = free_tileset,
                             .refs.references = 1,
                             .arena.allocator = assets->hooks.allocator};
    s2d_list_push(&assets->dependents, &tileset->in_store.link);
    return tileset;
}

s2d_tileset *s2d_tileset_create(s2d_assets *assets) {
    return S2D_PRESENT(assets, "store") ? create(assets, __func__) : NULL;
}

s2d_tileset *s2d_tileset_from_sheet(s2d_texture *texture, const s2d_tile_sheet_desc *desc) {
    s2d_tileset *tileset = S2D_PRESENT(texture, "texture") ? create(texture->assets, __func__) : NULL;
    if (tileset && !s2d_tileset_append_sheet(tileset, 1, texture, desc, 0, UINT32_MAX, __func__)) {
        s2d_tileset_release(tileset);
        return NULL;
    }
    return tileset;
}

s2d_tileset *s2d_tileset_retain(s2d_tileset *tileset) {
    if (S2D_PRESENT(tileset, "tileset")) {
        s2d_ref_retain(&tileset->refs);
    }
    return tileset;
}

void s2d_tileset_release(s2d_tileset *tileset) {
    if (tileset && s2d_ref_release(&tileset->refs, "tileset", __func__)) {
        free_tileset(&tileset->in_store);
    }
}

void s2d_tileset_hold(s2d_tileset *tileset) {
    s2d_ref_hold(&tileset->refs);
}

void s2d_tileset_drop(s2d_tileset *tileset) {
    if (s2d_ref_drop(&tileset->refs)) {
        free_tileset(&tileset->in_store);
    }
}

/* The index of the first tile whose id is at least `id`. */
static size_t lower_bound(const s2d_tileset *tileset, s2d_tile id) {
    if (id - 1 < tileset->tiles.count && tileset->tiles.items[id - 1].id == id) { /* as in any tileset without gaps */
        return id - 1;
    }
    size_t low = 0;
    S2D_LOWER_BOUND(low, tileset->tiles.count, tileset->tiles.items[middle].id < id);
    return low;
}

s2d_tile_info *s2d_tileset_find(const s2d_tileset *tileset, s2d_tile tile) {
    const size_t index = lower_bound(tileset, S2D_TILE_ID(tile));
    const bool found = index < tileset->tiles.count && tileset->tiles.items[index].id == S2D_TILE_ID(tile);
    return found ? &tileset->tiles.items[index] : NULL;
}

const s2d_tile_info *s2d_tileset_get_tile_info(const s2d_tileset *tileset, s2d_tile tile) {
    return S2D_PRESENT(tileset, "tileset") ? s2d_tileset_find(tileset, tile) : NULL;
}

s2d_tile s2d_tileset_get_next_tile(const s2d_tileset *tileset, s2d_tile tile) {
    if (!S2D_PRESENT(tileset, "tileset")) {
        return 0;
    }
    const size_t index = lower_bound(tileset, S2D_TILE_ID(tile) + 1);
    return index < tileset->tiles.count ? tileset->tiles.items[index].id : 0;
}

s2d_tile s2d_tileset_free_id(const s2d_tileset *tileset) {
    return tileset->tiles.count ? tileset->tiles.items[tileset->tiles.count - 1].id + 1 : 1;
}

static bool make_room(s2d_tileset *tileset, s2d_tile first, size_t count, const char *where) {
    if (count > S2D_MAX_TILES - tileset->tiles.count) {
        return s2d_fail(where, "%zu tiles are more than the limit of %d", tileset->tiles.count + count, S2D_MAX_TILES);
    }
    if (first + (uint64_t)count - 1 > S2D_TILE_ID(UINT32_MAX)) {
        return s2d_fail(where, "a tile's id would pass the limit of %u", S2D_TILE_ID(UINT32_MAX));
    }
    return S2D_RESERVE(&tileset->assets->hooks.allocator, &tileset->tiles, tileset->tiles.count + count) ||
           s2d_fail_within(where);
}

s2d_tile_info *s2d_tileset_append(s2d_tileset *tileset, s2d_tile id, s2d_frame *frame, const s2d_tile_desc *desc,
                                  const char *where) {
    const s2d_tile_desc given = desc ? *desc : (s2d_tile_desc){0};
    if (frame->texture->assets != tileset->assets) {
        s2d_fail(where, "the picture belongs to another store than the tileset's");
        return NULL;
    }
    if (!(s2d_finite2(given.offset.x, given.offset.y) || s2d_fail_not_finite(where)) ||
        !make_room(tileset, id, 1, where)) {
        return NULL;
    }
    s2d_frame_hold(frame);
    s2d_tile_info *tile = &tileset->tiles.items[tileset->tiles.count++];
    *tile = (s2d_tile_info){.id = id, .frame = frame, .desc = given, .class_name = ""};
    return tile;
}

/* As in Tiled, no margin is needed after the last tile. */
int s2d_count_sheet_tiles(int side, int tile_side, const s2d_tile_sheet_desc *desc) {
    const int64_t room = (int64_t)side - desc->margin + desc->spacing;
    return room > 0 ? (int)(room / ((int64_t)tile_side + desc->spacing)) : 0;
}

bool s2d_tileset_append_sheet(s2d_tileset *tileset, s2d_tile first, s2d_texture *texture,
                              const s2d_tile_sheet_desc *desc, uint32_t start, uint32_t end, const char *where) {
    if (!desc || desc->tile_width <= 0 || desc->tile_height <= 0 || desc->margin < 0 || desc->spacing < 0) {
        return s2d_fail(where, "a sheet needs a tile width and height above 0, and no negative margin or spacing");
    }
    const size_t columns = (size_t)s2d_count_sheet_tiles(texture->width, desc->tile_width, desc);
    const size_t all = columns * (size_t)s2d_count_sheet_tiles(texture->height, desc->tile_height, desc);
    if (all == 0) {
        return s2d_fail(where, "no tile of %d x %d fits into the image of %d x %d", desc->tile_width, desc->tile_height,
                        texture->width, texture->height);
    }
    const size_t stop = all < end ? all : end, count_before = tileset->tiles.count;
    bool added = stop <= start || make_room(tileset, first, stop - start, where);
    for (size_t i = start; added && i < stop; i++) {
        const size_t x = (size_t)desc->margin + i % columns * ((size_t)desc->tile_width + (size_t)desc->spacing);
        const size_t y = (size_t)desc->margin + i / columns * ((size_t)desc->tile_height + (size_t)desc->spacing);
        const s2d_rect rect = {(float)x, (float)y, (float)desc->tile_width, (float)desc->tile_height};
        s2d_frame *frame = s2d_frame_create(texture, &(s2d_frame_desc){.rect = rect});
        added = frame ? s2d_tileset_append(tileset, first + (s2d_tile)(i - start), frame, &desc->tiles, where) != NULL
                      : s2d_fail_within(where);
        s2d_frame_release(frame);
    }
    if (!added) {
        truncate_tiles(tileset, count_before);
    }
    return added;
}

s2d_tile s2d_tileset_add_sheet(s2d_tileset *tileset, s2d_texture *texture, const s2d_tile_sheet_desc *desc) {
    if (!S2D_PRESENT(tileset, "tileset") || !S2D_PRESENT(texture, "texture")) {
        return 0;
    }
    const s2d_tile first = s2d_tileset_free_id(tileset);
    return s2d_tileset_append_sheet(tileset, first, texture, desc, 0, UINT32_MAX, __func__) ? first : 0;
}

s2d_tile s2d_tileset_add_frame(s2d_tileset *tileset, s2d_frame *frame, const s2d_tile_desc *desc) {
    if (!S2D_PRESENT(tileset, "tileset") || !S2D_PRESENT(frame, "frame")) {
        return 0;
    }
    const s2d_tile id = s2d_tileset_free_id(tileset);
    return s2d_tileset_append(tileset, id, frame, desc, __func__) ? id : 0;
}

bool s2d_tileset_set_y_sort_offset(s2d_tileset *tileset, s2d_tile tile, float offset) {
    if (!S2D_PRESENT(tileset, "tileset") || !(isfinite(offset) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    s2d_tile_info *info = s2d_tileset_find(tileset, tile);
    if (!info) {
        return s2d_fail(__func__, "the tileset has no tile %u", S2D_TILE_ID(tile));
    }
    /* It does not know its layers, so scenes catch up as they do after a reload. */
    tileset->assets->revision += tileset->sorted && info->y_sort_offset != offset;
    info->y_sort_offset = offset;
    return true;
}

static bool check_steps(const s2d_tileset *tileset, const s2d_tile_step *steps, size_t count, const char *call) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(steps[i].seconds) || steps[i].seconds < 0) {
            return s2d_fail(call, "step %zu lasts %g seconds", i, steps[i].seconds);
        }
        if (!s2d_tileset_find(tileset, steps[i].tile)) {
            return s2d_fail(call, "step %zu shows tile %u, which the tileset lacks", i, S2D_TILE_ID(steps[i].tile));
        }
    }
    return count > 0 || s2d_fail(call, "an animation needs a step");
}

s2d_tile s2d_tileset_add_animation(s2d_tileset *tileset, const s2d_tile_step *steps, size_t count) {
    if (!S2D_PRESENT(tileset, "tileset") || !S2D_PRESENT(steps, "step array") ||
        !check_steps(tileset, steps, count, __func__)) {
        return 0;
    }
    s2d_tile_step *copy = s2d_arena_allocate(&tileset->arena, count, sizeof *copy);
    if (!copy) {
        return s2d_fail_within(__func__);
    }
    for (size_t i = 0; i < count; i++) {
        copy[i] = (s2d_tile_step){S2D_TILE_ID(steps[i].tile), steps[i].seconds};
    }
    const s2d_tile_info first = *s2d_tileset_find(tileset, steps[0].tile);
    s2d_tile_info *tile = s2d_tileset_append(tileset, s2d_tileset_free_id(tileset), first.frame, &first.desc, __func__);
    if (!tile) {
        return 0;
    }
    tile->steps = copy;
    tile->step_count = count;
    return tile->id;
}

/* Rounded, so that three steps of 0.1 s end exactly when one of 0.3 s does. */
static double microseconds(double seconds) {
    return floor(seconds * 1e6 + 0.5);
}

s2d_frame *s2d_tile_frame_at(const s2d_tileset *tileset, const s2d_tile_info *tile, double seconds) {
    if (tile->step_count == 0) {
        return tile->frame;
    }
    double period = 0;
    for (size_t i = 0; i < tile->step_count; i++) {
        const double length = microseconds(tile->steps[i].seconds);
        period += length > 0 ? length : INFINITY;
    }
    double left = fmod(microseconds(seconds), period);
    size_t step = 0;
    for (; step + 1 < tile->step_count; step++) {
        const double length = microseconds(tile->steps[step].seconds);
        if (left < length || length == 0) {
            break;
        }
        left -= length;
    }
    return s2d_tileset_find(tileset, tile->steps[step].tile)->frame;
}
