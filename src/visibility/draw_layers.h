/* Draw layers. A camera keeps its order without them, and they are one stable sort on top of that. */
#ifndef S2D_VISIBILITY_DRAW_LAYERS_H
#define S2D_VISIBILITY_DRAW_LAYERS_H

#include "visibility/order.h"

/* A node on the way from the root to the item at hand. */
typedef struct s2d_layered_node {
    uint32_t slot;
    int32_t layer; /* among all that is in the same clip or group */
    /* For a clip or a group, in which layers begin anew. */
    bool stays_together;
    uint32_t first; /* of its items */
} s2d_layered_node;

/* Returns `order` itself if no node has had a layer, and NULL if memory runs out. It may hold bands. */
const s2d_slot_array *s2d_sort_by_draw_layer(const s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_array *order);

#endif
