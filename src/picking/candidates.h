/* The nodes that a pick must probe: those that a camera sees near an area of its target. */
#ifndef S2D_PICKING_CANDIDATES_H
#define S2D_PICKING_CANDIDATES_H

#include "picking/overlap.h"

/* In draw order, until the next call, or NULL for want of memory. `work` has room for every slot. */
const s2d_slot_array *s2d_find_candidates(s2d_camera *camera, s2d_wide_box area, s2d_slot_set *work);

#endif
