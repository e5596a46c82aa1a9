/** @file
 * Node kinds of the game's own. A kind is a table of functions, the same table that the built-in kinds fill in, and its
 * nodes are transformed, tinted, culled, ordered, batched and cloned like any others. */
#ifndef SCENE2D_KIND_H
#define SCENE2D_KIND_H

#include <scene2d/sprite.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Collects what a node draws. It lasts for one call of s2d_kind::emit. */
typedef struct s2d_geometry s2d_geometry;

/** What the nodes of a kind do. Keep it in static storage: its address is the kind's identity. Every function is
 * optional. `bounds`, `emit` and `clone` may read the scene, but cannot create, destroy or reparent nodes. */
typedef struct s2d_kind {
    const char *name; /**< For messages. */
    size_t data_size; /**< Bytes that each node gets for its `data`. */
    /** A rectangle in the node's space that holds all that it emits. Default: (0, 0) to its size. */
    s2d_rect (*bounds)(s2d_node node, const void *data);
    /** Adds what the node draws, in its own space. Runs for each camera that sees the node: when it comes into view,
     * and after it was invalidated, moved or tinted (but see `keeps_geometry`). If its quads overlap while the node is
     * translucent, masked or blended, it runs twice, to make one picture of them. Additive quads add up one by one. */
    void (*emit)(s2d_node node, void *data, s2d_geometry *geometry);
    /** Runs in each s2d_scene_update() that begins after the node was created, unless it is paused. `seconds` follow
     * its time scale. It may call anything. */
    void (*update)(s2d_node node, void *data, float seconds);
    /** Deepens `data`, which starts as a copy of the original's bytes. On false the clone fails, and `destroy` does not
     * run for this `data`. */
    bool (*clone)(s2d_node copy, void *data);
    /** Frees what `data` points to. The node is gone by then. It may call anything. */
    void (*destroy)(void *data);
    /** Picking hits it anywhere from (0, 0) to its size, as it does a label. Default: on what it emits. */
    bool picked_by_size;
    /** Zeros are no valid `data`, so s2d_node_create_kind() refuses NULL. */
    bool needs_data;
    /** Set in the library's own kinds, whose data s2d_node_create_kind() refuses. Make such a node with its own
     * function, or by cloning. */
    bool built_in;
    /** `emit` reads no transform or colour of any node. Its quads then stay on the GPU, where moving, turning or
     * tinting the node costs as little as it does a sprite. */
    bool keeps_geometry;
    /** The size that it wants in a layout that has `width` for it, which may be 0 or infinite. The layout then sets its
     * size. It is asked again after s2d_node_invalidate(), and may call what `bounds` may. Default: its own size. */
    s2d_vec2 (*measure)(s2d_node node, const void *data, float width);
    /** What can be listed, set, tweened and saved by name, beside what all nodes have. See variant.h. */
    const struct s2d_property_desc *properties;
    size_t property_count; /**< The length of `properties`. */
} s2d_kind;

/** A node of a kind. Its data starts as a copy of `data`, or as zeros for NULL. On failure `destroy` does not run. */
S2D_API s2d_node s2d_node_create_kind(s2d_node parent, const s2d_kind *kind, const void *data);
/** A node's kind. The built-in ones are named "node", "batch", "sprite" and so on. */
S2D_API const s2d_kind *s2d_node_get_kind(s2d_node node);
/** A node's data, which stays at one address. Fails if the node is of another kind. */
S2D_API void *s2d_node_get_kind_data(s2d_node node, const s2d_kind *kind);
/** Says that its data changed, so that its bounds and geometry are asked for again. */
S2D_API bool s2d_node_invalidate(s2d_node node);
/** Stops or resumes the calls of its kind's `update`, so that an idle node costs nothing. */
S2D_API bool s2d_node_set_updating(s2d_node node, bool updating);
/** Whether its kind's `update` is called. */
S2D_API bool s2d_node_get_updating(s2d_node node);

/** A corner of a triangle. */
typedef struct s2d_vertex {
    s2d_vec2 position; /**< In the node's space. */
    s2d_vec2 uv;       /**< From 0 to 1 across the texture, with v = 0 on top. */
    s2d_color color;   /**< Multiplies the texture, and blends across the triangle. */
} s2d_vertex;

/** Adds a frame with its untrimmed picture stretched over `box`. A negative width or height mirrors it.
 *
 * The geometry holds the textures that it is given. If one of these calls fails, the draw that asked fails too. A scene
 * has room for 33,554,432 emitted quads. */
S2D_API bool s2d_geometry_add_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box, s2d_color color);
/** The same, under a transform of its own, for a turned tile or a particle. */
S2D_API bool s2d_geometry_add_transformed_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box,
                                                const s2d_affine *transform, s2d_color color);
/** Adds a quad with UVs from 0 to 1. It samples no texel outside the rectangle around them. NULL is plain white. */
S2D_API bool s2d_geometry_add_quad(s2d_geometry *geometry, s2d_texture *texture, const s2d_quad *quad, s2d_color color);
/** Adds a triangle for each three vertices. A NULL texture is plain white. */
S2D_API bool s2d_geometry_add_triangles(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex *vertices,
                                        size_t count);
/** Adds the triangles of vertices 0, 1, 2 and 1, 2, 3, for the cost of one. */
S2D_API bool s2d_geometry_add_triangle_pair(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4]);
/** The part of the node's bounds worth emitting: what the camera sees, and a margin. A huge node emits only that, and
 * is asked again when the view leaves it. */
S2D_API s2d_rect s2d_geometry_get_visible_rect(s2d_geometry *geometry);
/** Target pixels to a unit of the node's space, to choose a level of detail. The node is asked again if it changes. */
S2D_API float s2d_geometry_get_pixel_scale(s2d_geometry *geometry);
/** The same for every direction: a transform that gives a shape in the node's space its lengths and angles in target
 * pixels. It leaves out how the node is moved, turned and mirrored. The node is asked again if it changes. */
S2D_API s2d_affine s2d_geometry_get_pixel_stretch(s2d_geometry *geometry);

S2D_END_DECLS

#endif
