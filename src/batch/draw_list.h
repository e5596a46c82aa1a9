/* The quads that a camera draws, in order, and in runs that can share a draw call. */
#ifndef S2D_BATCH_DRAW_LIST_H
#define S2D_BATCH_DRAW_LIST_H

#include "visibility/order.h"

/* Marks a quad of the pool. Any other is the quad of the node in that slot. */
#define S2D_POOLED (1U << 31)

typedef struct s2d_run {
    uint32_t first, count; /* in the list */
    uint32_t space;
    s2d_batch_key key;
    uint32_t slot; /* of its first node */
} s2d_run;

/* All zero is empty. */
typedef struct s2d_draw_list {
    s2d_slot_array quads;
    S2D_ARRAY(s2d_run) runs;
    size_t picture_runs;               /* The rest are of the scene's masks, each apart, by slot */
    uint64_t version;                  /* advances when `quads` change */
    uint32_t changed_from, changed_to; /* where they differ from the version before */
    uint64_t sources;                  /* the sum of the revisions that it was built from */
} s2d_draw_list;

/* After s2d_meshes_update(). */
bool s2d_draw_list_update(s2d_camera *camera);
/* Around the quad at a place in the list. */
s2d_box s2d_listed_box(const s2d_camera *camera, uint32_t place);
void s2d_draw_list_free(const s2d_allocator *allocator, s2d_draw_list *list);

#endif
