/** @file
 * Layout: rows, columns and grids that size and place their children. Any node can be one, or be in one.
 *
 *     s2d_node bar = s2d_layout_create(hud, &(s2d_layout_desc){.flow = S2D_FLOW_ROW, .gap = 8});
 *
 * Layout runs for what has changed: in s2d_scene_update(), before a draw, and before input. It goes by sizes. Anchors,
 * scales and rotations are left alone and take no room, so a button can pulse. A hidden child takes no room either.
 *
 * A node wants the size that the game gave it. Without one, a layout or a control wants what its children need, and a
 * kind what it measures. A label with no width of its own wraps where it lacks room. */
#ifndef SCENE2D_LAYOUT_H
#define SCENE2D_LAYOUT_H

#include <scene2d/assets.h>
#include <scene2d/text.h>

S2D_BEGIN_DECLS

/** How a node arranges its children, in their order of arrival. */
typedef enum s2d_flow {
    S2D_FLOW_NONE,   /**< It leaves them alone. A layout node is a column, and a control has its own way. */
    S2D_FLOW_COLUMN, /**< From the top down. */
    S2D_FLOW_ROW,    /**< Side by side. */
    S2D_FLOW_GRID,   /**< In cells of one width, which wrap into rows. */
    S2D_FLOW_STACK   /**< Each by itself in the whole box, as in the corners of a HUD. */
} s2d_flow;

/** Where something goes in the room that it has. */
typedef enum s2d_align {
    /** Along a row or column, at the start. Across it, layouts, controls and text stretch, and pictures are centred. */
    S2D_ALIGN_AUTO,
    S2D_ALIGN_START,  /**< At the top, or the side where reading starts. */
    S2D_ALIGN_CENTER, /**< In the middle. */
    S2D_ALIGN_END,    /**< At the other side. */
    S2D_ALIGN_STRETCH /**< Over all of it. Along a row or column, the gaps widen. */
} s2d_align;

/** What a node is sized and placed by. */
typedef enum s2d_layout_mode {
    S2D_LAYOUT_IN_FLOW,     /**< Its parent's layout, if there is one. */
    S2D_LAYOUT_FREE,        /**< The game places it, and it takes no room in its parent: a badge, or a dragged item. */
    S2D_LAYOUT_OVER_PARENT, /**< It covers its parent's box, and takes no room there: a background. */
    S2D_LAYOUT_OVER_VIEW    /**< It covers what its camera shows, which is chosen as for a pin. */
} s2d_layout_mode;

/** How a node arranges its children, and then how it is arranged itself. No length may be negative. */
typedef struct s2d_layout_desc {
    s2d_flow flow;       /**< How it arranges its children. */
    float gap;           /**< Between them. */
    s2d_borders padding; /**< Around them. */
    s2d_align align_x;   /**< Where they go. In a grid, the cells share the width unless this says where they go. */
    s2d_align align_y;   /**< Likewise. */
    int columns;         /**< Of a grid. Default: as many as fit. */
    /** Right to left mirrors the children, the padding and the controls. Default: as the nearest ancestor that says. */
    s2d_text_direction direction;

    s2d_layout_mode mode; /**< What it is sized and placed by. */
    float width, height;  /**< What it wants, and is not stretched from. Default: see above. */
    float grow;           /**< Its share of the length that its row or column has for those that grow. */
    s2d_align self_x;     /**< Its place across a column, or in a cell or a stack. Default: as its parent says. */
    s2d_align self_y;     /**< Likewise, across a row. */
} s2d_layout_desc;

/** A node that draws nothing and has this layout. Its flow is a column by default, and its anchor the centre. */
S2D_API s2d_node s2d_layout_create(s2d_node parent, const s2d_layout_desc *desc);
/** Replaces any node's layout. NULL is the default one. To change one field, get it first. */
S2D_API bool s2d_node_set_layout(s2d_node node, const s2d_layout_desc *desc);
/** Its layout. A later s2d_node_set_size() takes the place of the width and height. */
S2D_API s2d_layout_desc s2d_node_get_layout(s2d_node node);
/** Lays out now what has changed, for a game that needs sizes or positions before the next update. */
S2D_API bool s2d_scene_update_layout(s2d_scene *scene);

S2D_END_DECLS

#endif
