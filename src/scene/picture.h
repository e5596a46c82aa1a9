/* What a node draws, as a box in its own coordinates. */
#ifndef S2D_SCENE_PICTURE_H
#define S2D_SCENE_PICTURE_H

#include "scene/scene.h"

/* After a change to the node's size, anchor, frame, flip or blend. */
void s2d_reshape(s2d_scene *scene, uint32_t slot);
/* Asks the node's kind, if it is S2D_UNBOUNDED. The caller has entered the scene. */
void s2d_update_bounds(s2d_scene *scene, uint32_t slot);

/* The box that a framed node's untrimmed picture fills, with a negative size for a flip. */
s2d_rect s2d_frame_box(const s2d_nodes *nodes, uint32_t slot);
/* The paint of `count` slots. Those that are not framed get zeros. */
void s2d_paint_slots(const s2d_nodes *nodes, uint32_t first, uint32_t count, s2d_paint *paints);

#endif
