/* Keeps the parts of one node's picture from showing through each other. Quads that overlap are right as long as they
 * are opaque and blended normally. Otherwise the node is isolated: drawn into a picture of its own, like a group. */
#ifndef S2D_BATCH_ISOLATION_H
#define S2D_BATCH_ISOLATION_H

#include "batch/geometry.h"

/* Whether the node's opacity, its blend mode or a mask that clips it would let one of its parts show through another.
 */
bool s2d_shows_through(const s2d_geometry *geometry);

/* Whether any two of the quads added so far overlap, from number `first` on. Among very many, it may wrongly say yes.
 */
bool s2d_quads_overlap(const s2d_geometry *geometry, uint32_t first);
/* Discards what has been added. What follows is drawn with neither the node's opacity nor its blend mode. */
void s2d_isolate(s2d_geometry *geometry);
/* Returns the colour to add the next quads with. In an isolated node, they replace what they cover with `color`. */
s2d_color s2d_knock_out(s2d_geometry *geometry, s2d_color color);

#endif
