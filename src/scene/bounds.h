/* What a node covers. Bounds are not stored for sprites, but worked out from the frame, size and anchor. Each chunk has
 * a box around all its nodes, which answers most questions of culling. */
#ifndef S2D_SCENE_BOUNDS_H
#define S2D_SCENE_BOUNDS_H

#include "scene/scene.h"

/* After a change to the node's size or anchor. */
void s2d_shape_changed(s2d_scene *scene, uint32_t slot);
/* After a change to no more than the bounds that it is culled by. */
void s2d_culling_bounds_changed(s2d_scene *scene, uint32_t slot);
/* After a change to a sprite's flips. */
void s2d_flip_changed(s2d_scene *scene, uint32_t slot);
/* After a change to a kind's data: has its bounds and geometry asked for again. */
void s2d_invalidate_content(s2d_scene *scene, uint32_t slot);
/* Gives a sprite its frame's size and anchor, unless the game has set them. True if that changed any. */
bool s2d_fit_frame(s2d_scene *scene, uint32_t slot);
/* The same for one that is new, and so has no flip or material, and is dirty in every way. */
void s2d_fit_new_sprite(s2d_scene *scene, uint32_t slot, const s2d_frame *frame);
/* Takes over one use of the frame number `id`, and drops the sprite's old one. */
void s2d_show_frame(s2d_scene *scene, uint32_t slot, uint32_t id);
/* Asks the node's kind, if its bounds are dirty. The caller has entered the scene. */
void s2d_update_bounds(s2d_scene *scene, uint32_t slot);

/* For a kind's bounds function: it draws up to so many pixels of the target beyond them, whatever the zoom. */
void s2d_set_pixel_margin(s2d_scene *scene, uint32_t slot, float pixels);
float s2d_pixel_margin_of(const s2d_scene *scene, uint32_t slot);

/* Around what the node draws now, in its own coordinates. It leaves out a frame's fringe. */
s2d_box s2d_local_bounds(const s2d_scene *scene, uint32_t slot);
/* The same in its space. Transforms are up to date. */
s2d_corners s2d_node_quad(const s2d_scene *scene, uint32_t slot);
/* The same around every frame of its animation, so that it holds while the animation sleeps. */
s2d_corners s2d_culling_quad(const s2d_scene *scene, uint32_t slot);

/* The box around that quad. */
s2d_box s2d_culling_box(const s2d_scene *scene, uint32_t slot);

/* Fetches what those read. */
static S2D_INLINE void s2d_prefetch_quad(const s2d_nodes *nodes, uint32_t slot) {
    S2D_PREFETCH(&nodes->space_positions[slot]);
    S2D_PREFETCH(&nodes->space_axes[slot]);
    S2D_PREFETCH(&nodes->shapes[slot]);
    S2D_PREFETCH(&nodes->frames[slot]);
    S2D_PREFETCH(&nodes->traits[slot]);
}

/* How far a culling quad of the chunk may be from its node's position, on each axis, with room for rounding. */
static inline float s2d_chunk_reach(const s2d_chunk *chunk) {
    const s2d_box box = chunk->box;
    const float farthest = s2d_max(s2d_max(-box.x0, box.x1), s2d_max(-box.y0, box.y1));
    return chunk->extent * chunk->stretch * 1.0001F + farthest * 1e-6F;
}

/* Measures a chunk's extent afresh. */
void s2d_tighten_extent(s2d_scene *scene, uint32_t chunk);

#endif
