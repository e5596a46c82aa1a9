/* A band is those quads of one node that are sorted at one height, such as a row of tiles. It goes into an order as a
 * child of that node would, but before any node at the same height. */
#ifndef S2D_VISIBILITY_BANDS_H
#define S2D_VISIBILITY_BANDS_H

#include "visibility/order.h"

/* In an order: the rest of the item is the index of one of the sorter's bands, and no slot. */
#define S2D_BAND_ITEM (1U << 31)

typedef struct s2d_band {
    s2d_sort_place place;
    uint32_t first, end; /* among its node's quads, from the highest */
} s2d_band;

/* NULL for a node. */
static inline const s2d_band *s2d_band_of(const s2d_sorter *sorter, uint32_t item) {
    return item & S2D_BAND_ITEM ? &sorter->bands.items[item & ~S2D_BAND_ITEM] : NULL;
}

static inline uint32_t s2d_slot_of_item(const s2d_sorter *sorter, uint32_t item) {
    return item & S2D_BAND_ITEM ? s2d_band_of(sorter, item)->place.slot : item;
}

s2d_sort_context s2d_context_of_children(const s2d_scene *scene, uint32_t parent);
/* Puts the sorter's bands into an order that lacks their nodes. NULL if memory runs out. */
const s2d_slot_array *s2d_merge_bands(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_array *order);

#endif
