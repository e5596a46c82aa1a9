#include "assets/frame_table.h"

#include "assets/texture.h"
#include "base/error.h"

#include <assert.h>

/* Returns how many numbers are free now. */
static size_t reclaim_unused(s2d_frame_table *table) {
    size_t freed = 0;
    for (size_t id = table->entries.count; id-- > 1;) {
        if (table->entries.items[id].users == 0) {
            table->entries.items[id] = (s2d_frame_entry){.next_free = table->first_free};
            table->first_free = (uint32_t)id;
            freed++;
        }
    }
    return freed;
}

static bool make_room(const s2d_allocator *allocator, s2d_frame_table *table) {
    enum { FEWEST = 16, MOST = 1 << S2D_FRAME_ID_BITS };
    const size_t had = table->entries.count;
    /* Growing when little was freed spreads the cost of searching. */
    if (reclaim_unused(table) > had / 4 || (had == MOST && table->first_free)) {
        return true;
    }
    if (had == MOST) {
        return s2d_fail("too many frames", "a store's sprites and animations show at most %d", MOST - 1);
    }
    const size_t count = had ? 2 * had : FEWEST;
    if (!S2D_RESERVE(allocator, &table->entries, count)) {
        return false;
    }
    for (size_t id = count; id-- > had;) {
        table->entries.items[id] = (s2d_frame_entry){.next_free = table->first_free};
        table->first_free = id ? (uint32_t)id : table->first_free;
    }
    table->entries.count = count;
    return true;
}

uint32_t s2d_use_frame(s2d_assets *assets, s2d_frame *frame) {
    s2d_frame_table *table = &assets->frames;
    if (!frame->id || table->entries.items[frame->id].frame != frame) {
        if (!table->first_free && !make_room(&assets->hooks.allocator, table)) {
            return 0;
        }
        frame->id = table->first_free;
        table->first_free = table->entries.items[frame->id].next_free;
        table->entries.items[frame->id] = (s2d_frame_entry){.frame = frame, .serial = ++table->serials};
    }
    if (table->entries.items[frame->id].users++ == 0) {
        s2d_frame_hold(frame);
    }
    return frame->id;
}

void s2d_drop_frame_id(s2d_frame_table *table, uint32_t id) {
    s2d_frame_entry *entry = &table->entries.items[id];
    assert(entry->users > 0);
    if (--entry->users == 0) {
        s2d_frame_drop(entry->frame);
    }
}
