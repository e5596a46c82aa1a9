/** @file
 * A scene: a tree of nodes, and the cameras that look at it. Needs no GL context. */
#ifndef SCENE2D_SCENE_H
#define SCENE2D_SCENE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Options for s2d_scene_create(). */
typedef struct s2d_scene_desc {
    s2d_assets *assets;  /**< Default: a store of the scene's own. */
    float width, height; /**< Design size of the scene's first camera. Default: it follows the target. */
} s2d_scene_desc;

/** Counts of a scene's work. Reading them does none. */
typedef struct s2d_scene_stats {
    uint64_t nodes;               /**< Alive now, the root included. */
    uint64_t transforms_computed; /**< Since the scene was created. */
    uint64_t quads_built;         /**< Likewise. */
    uint64_t cull_tests;          /**< Likewise: nodes tested against a camera's view. */
    uint64_t nodes_sorted;        /**< Likewise: nodes whose place in a camera's draw order was worked out. */
} s2d_scene_stats;

/** What the cameras fit into. */
typedef struct s2d_target {
    int width, height; /**< In pixels. 0 until it is set or drawn to. */
    float pixel_ratio; /**< Pixels to a point: 2 on a typical HiDPI screen. */
} s2d_target;

/** A scene with a root node and one camera. */
S2D_API s2d_scene *s2d_scene_create(const s2d_scene_desc *desc);
/** Ends the scene, its handles and its cameras, as free() ends a pointer. NULL is ignored. Called from one of the
 * scene's callbacks, it takes effect when the call that ran the callback returns. */
S2D_API void s2d_scene_destroy(s2d_scene *scene);
/** Destroys all nodes but the root. Old handles become stale, which makes this the safe way to change level. The root
 * and the cameras keep their settings, except that the root's pause ends. Emitters' default seeds go on counting. */
S2D_API void s2d_scene_clear(s2d_scene *scene);
/** The node that all others descend from. It cannot be destroyed or given a parent. */
S2D_API s2d_node s2d_scene_root(s2d_scene *scene);
/** The scene's store, borrowed. */
S2D_API s2d_assets *s2d_scene_assets(s2d_scene *scene);
/** Counts of the scene's work. */
S2D_API s2d_scene_stats s2d_scene_get_stats(s2d_scene *scene);
/** Advances all that moves by itself, in this order: fixed steps, actions, frame animation, kinds' updates, cameras,
 * controls and layout, pins. Getters and drawing are up to date without it, and drawing runs no game logic. */
S2D_API void s2d_scene_update(s2d_scene *scene, float seconds);

/** Whether the picture may differ from that of the last s2d_renderer_draw(): by a node in view, a camera, the target,
 * or a texture or material of the store. A capture does not count as a draw. The next draw reuses the work done here.
 * It cannot know that your s2d_draw_desc changed. With S2D_OPTIMIZE_RETAINING off, it is always true. */
S2D_API bool s2d_scene_needs_draw(s2d_scene *scene);

/** Sets what the cameras fit into, in pixels and pixels to a point. Drawing sets the size too. Until then, each
 * camera's target is its own design size. */
S2D_API bool s2d_scene_set_target(s2d_scene *scene, int width, int height, float pixel_ratio);
/** What the cameras fit into. */
S2D_API s2d_target s2d_scene_get_target(s2d_scene *scene);

/** Shortcuts that never change the picture. Switch one off to rule it out when hunting a fault. */
typedef enum s2d_optimization {
    S2D_OPTIMIZE_CULLING = 1 << 0,       /**< Leave out what a camera cannot see. */
    S2D_OPTIMIZE_SPATIAL_INDEX = 1 << 1, /**< Find what it can see without testing every node. */
    S2D_OPTIMIZE_RETAINING = 1 << 2,     /**< Keep transforms, records and draw lists between frames. */
    S2D_OPTIMIZE_BATCHING = 1 << 3,      /**< Draw neighbours in one call. */
    S2D_OPTIMIZE_SPRITE_LOOP = 1 << 4,   /**< Have the shader build sprites' quads, and not their kind. */
    S2D_OPTIMIZE_VECTORS = 1 << 5,       /**< Use the processor's vector instructions. */
    S2D_OPTIMIZE_CHILD_INDEX = 1 << 6,   /**< Count many children, and find one by name, without visiting each. */
    S2D_OPTIMIZE_GETTERS = 1 << 7,       /**< Have a getter compute only the transforms that it depends on. */
    S2D_OPTIMIZE_LOOPS = 1 << 8,         /**< Take the steps of actions that cannot affect each other in any order. */
    S2D_OPTIMIZE_SLEEPING = 1 << 9,      /**< Put off the updates of what is unseen, paused or at rest. */
    S2D_OPTIMIZE_STYLES = 1 << 10,   /**< Pass colour and visibility down a large subtree only to what is in view. */
    S2D_OPTIMIZE_SPACES = 1 << 11,   /**< Move a large subtree as a batch node, which may round a pixel otherwise. */
    S2D_OPTIMIZE_ALL = (1 << 12) - 1 /**< Every flag, those of later releases too. */
} s2d_optimization;

/** Switches off the s2d_optimization flags given, and switches on all others. */
S2D_API bool s2d_scene_set_disabled_optimizations(s2d_scene *scene, uint32_t flags);
/** The s2d_optimization flags that are off. */
S2D_API uint32_t s2d_scene_get_disabled_optimizations(s2d_scene *scene);
/** The vector instructions in use: "avx2", "sse2", "neon" or "scalar". All give the same bits. */
S2D_API const char *s2d_scene_get_instruction_set(s2d_scene *scene);

S2D_END_DECLS

#endif
