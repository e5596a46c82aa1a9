/** @file
 * Trails: nodes that leave a ribbon behind them as they move, for a missile, a blade or a cursor. Make one a child of
 * what it is to follow, at the point where it should start:
 *
 *     s2d_node trail = s2d_trail_create(missile, &(s2d_trail_desc){.seconds = 0.4F, .width = 6});
 *
 * Each s2d_scene_update() notes where the node is, in the node's own time, so a pause holds the ribbon still.
 * s2d_node_teleport() leaves a gap. The node's colour, opacity, blend mode and material apply. Where the ribbon crosses
 * itself, it blends twice. A clone starts with none. */
#ifndef SCENE2D_TRAIL_H
#define SCENE2D_TRAIL_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A trail's settings. Its width and colour blend evenly with age, from the node to the ribbon's end. */
typedef struct s2d_trail_desc {
    float seconds;          /**< How long each part lasts, up to a million. Default: 0.5. */
    float width;            /**< At the node, in units of the world, or of the parent, up to a million. Default: 8. */
    float end_width;        /**< Default: it tapers to a point. */
    s2d_color color;        /**< At the node. Default: opaque white. */
    s2d_color end_color;    /**< Default: it fades out. */
    bool in_parent;         /**< The ribbon goes along with the node's parent. Default: it stays in the world. */
    bool destroy_when_done; /**< The node is destroyed once it is not emitting and its ribbon is gone. */
    /** Stretched over the ribbon, with its left side at the node. The trail holds it. Default: none, and smooth edges.
     */
    s2d_frame *frame;
} s2d_trail_desc;

/** A trail that is emitting. */
S2D_API s2d_node s2d_trail_create(s2d_node parent, const s2d_trail_desc *desc);
/** Changes its settings, for the ribbon that is there too. A change of `in_parent` clears that. */
S2D_API bool s2d_trail_set_desc(s2d_node trail, const s2d_trail_desc *desc);
/** Its settings, defaults filled in. */
S2D_API s2d_trail_desc s2d_trail_get_desc(s2d_node trail);
/** Stops or resumes adding to the ribbon. What is there goes on ageing. To let it outlast its parent, give it another
 * with s2d_node_set_parent_in_place(), and stop it. */
S2D_API bool s2d_trail_set_emitting(s2d_node trail, bool emitting);
/** Whether it adds to the ribbon. */
S2D_API bool s2d_trail_get_emitting(s2d_node trail);
/** Removes the ribbon at once. */
S2D_API bool s2d_trail_clear(s2d_node trail);

S2D_END_DECLS

#endif
