/* Numbers for the frames that sprites show, so that a sprite names its frame in a few bits, on the GPU too. */
#ifndef S2D_ASSETS_FRAME_TABLE_H
#define S2D_ASSETS_FRAME_TABLE_H

#include "assets/store.h"

enum { S2D_FRAME_ID_BITS = 20 };

/* The frame's number, with one more user, or 0 on failure. */
uint32_t s2d_use_frame(s2d_assets *assets, s2d_frame *frame);
void s2d_drop_frame_id(s2d_frame_table *table, uint32_t id);

/* For a number that has a user already. */
static inline void s2d_hold_frame_id(s2d_frame_table *table, uint32_t id) {
    table->entries.items[id].users++;
}

#endif
