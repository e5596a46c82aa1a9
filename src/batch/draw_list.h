/* The quads that a camera draws, in order, and in runs that can share a draw call. */
#ifndef S2D_BATCH_DRAW_LIST_H
#define S2D_BATCH_DRAW_LIST_H

#include "batch/meshes.h"

typedef struct s2d_draw_run {
    uint32_t first, count; /* in the list */
    uint32_t space;
    uint32_t slot;   /* of its first node */
    s2d_state state; /* with the features of all its quads. Some of them may not use its material */
    bool isolated;   /* it is of one node, whose mesh is */
} s2d_draw_run;

typedef struct s2d_listed_mask {
    uint32_t slot;       /* first, as the key */
    uint32_t first, end; /* its runs */
} s2d_listed_mask;

/* All zero is empty. */
typedef struct s2d_draw_list {
    s2d_slot_array entries; /* see S2D_ENTRY_POOL */
    S2D_ARRAY(s2d_draw_run) runs;
    size_t picture_runs;              /* the rest are of masks */
    S2D_ARRAY(s2d_listed_mask) masks; /* by slot */
    uint64_t revision;                /* advances when `entries` change */
    uint64_t sources;                 /* the sum of the revisions that it was built from */
} s2d_draw_list;

/* After s2d_meshes_update() and s2d_pack_sprites(). */
bool s2d_draw_list_update(s2d_camera *camera);
void s2d_draw_list_free(const s2d_allocator *allocator, s2d_draw_list *list);

/* For a node that is a mask. */
const s2d_listed_mask *s2d_find_listed_mask(const s2d_draw_list *list, uint32_t slot);
/* Of the quad at a place in the list. */
s2d_corners s2d_listed_corners(const s2d_camera *camera, uint32_t place);
/* The node at a place in a run, or the run's first if the quad there was emitted. */
uint32_t s2d_listed_slot(const s2d_camera *camera, const s2d_draw_run *run, uint32_t place);

#endif
