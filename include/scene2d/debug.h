/** @file
 * Seeing into a scene: why a node does not show, the tree as text, an overlay, where its time goes, and its store's
 * pages. For why each draw call began, see renderer.h. inspector.h shows all of that over the running game.
 *
 * Text goes into the caller's buffer as snprintf() writes it: always terminated, and cut between characters if it does
 * not fit. With a capacity of 0 the buffer may be NULL. */
#ifndef SCENE2D_DEBUG_H
#define SCENE2D_DEBUG_H

#include <scene2d/image.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Whether a node is on screen, or the first of these reasons why not. */
typedef enum s2d_visibility {
    S2D_VISIBILITY_UNKNOWN,          /**< The call failed. */
    S2D_VISIBILITY_HIDDEN,           /**< It or an ancestor is hidden. */
    S2D_VISIBILITY_TRANSPARENT,      /**< By its own or an ancestor's opacity or colour, or by its texture. */
    S2D_VISIBILITY_ZERO_SCALE,       /**< Its own or an ancestor's transform flattens it. */
    S2D_VISIBILITY_EMPTY,            /**< It draws nothing itself, has no area, or has nothing in the part in view. */
    S2D_VISIBILITY_CAMERA_MASK,      /**< Its camera mask shares no bit with the camera's. */
    S2D_VISIBILITY_CAMERA_DISABLED,  /**< The camera is disabled. */
    S2D_VISIBILITY_OUTSIDE_VIEW,     /**< The camera looks elsewhere. */
    S2D_VISIBILITY_CLIPPED,          /**< A clip rectangle or a mask leaves nothing of it. */
    S2D_VISIBILITY_PAINTED_OVER,     /**< The opaque backgrounds of later cameras cover all of it. */
    S2D_VISIBILITY_IN_RENDER_TARGET, /**< Asked with no camera: it is drawn, but only into a texture. */
    S2D_VISIBILITY_ON_SCREEN         /**< The camera draws it, though perhaps under something else. */
} s2d_visibility;

/** Says why a camera does not show a node, in a sentence such as `sprite "coin" is hidden by its ancestor node "cave"`.
 * With a NULL camera, it answers for the window's camera that comes closest to showing it. One with a render target
 * answers only if all of the window's are disabled or mask the node out. On failure the text is the error. */
S2D_API s2d_visibility s2d_node_explain_visibility(s2d_node node, s2d_camera *camera, char *text, size_t capacity);

/** Writes a subtree, a line to a node in order of arrival, with the properties that are not at their defaults. Returns
 * the length of the whole text, without its terminator, whether or not it fits. The wording is for people, and may
 * change. */
S2D_API size_t s2d_node_dump(s2d_node node, char *text, size_t capacity);

/** Copies a name from a file so that it is safe to print: control characters, and bytes that are not UTF-8, become C's
 * escapes. The library's own messages are escaped already. Returns the length of the whole result, without its
 * terminator, whether or not it fits. NULL counts as "". */
S2D_API size_t s2d_escape_text(const char *text, char *escaped, size_t capacity);

/** What s2d_draw_desc::overlay and s2d_window_set_overlay() draw over a scene. It adds nothing to the scene, or to the
 * renderer's statistics. It marks each camera's top 50,000 nodes, and none in a render target. */
typedef enum s2d_overlay {
    S2D_OVERLAY_BOUNDS = 1 << 0,     /**< Of each node in view in green, and of clip rectangles in magenta. */
    S2D_OVERLAY_ANCHORS = 1 << 1,    /**< A yellow cross at the anchor of each node in view. */
    S2D_OVERLAY_STATISTICS = 1 << 2, /**< What the frame cost, in the bottom-left corner. */
    S2D_OVERLAY_ALL = (1 << 3) - 1   /**< Every flag, those of later releases too. */
} s2d_overlay;

/** What a scene spends time on. The game's callbacks count for the phase that runs them. */
typedef enum s2d_phase {
    S2D_PHASE_STEPS,    /**< The game's fixed steps. */
    S2D_PHASE_MOTION,   /**< Actions and frame animation. */
    S2D_PHASE_KINDS,    /**< The kinds' updates, such as particles, skeletons and keyframes. */
    S2D_PHASE_LAYOUT,   /**< Cameras, controls, layout and pins. */
    S2D_PHASE_CULLING,  /**< A draw's transforms, styles, culling and sorting. */
    S2D_PHASE_BATCHING, /**< Geometry, records, draw lists and the plan of the frame. */
    S2D_PHASE_GL        /**< Uploads and GL calls. The GPU's own work is no part of it, unless the driver waits. */
} s2d_phase;

/** The length of s2d_scene_times' array, in every release. */
#define S2D_PHASE_COUNT 16

/** Real time that a scene has taken. */
typedef struct s2d_scene_times {
    double seconds[S2D_PHASE_COUNT]; /**< By s2d_phase, summed over all the time that profiling was on. */
} s2d_scene_times;

/** Starts or stops timing the scene's updates and draws, which reads the clock about a dozen times a frame. */
S2D_API bool s2d_scene_set_profiling(s2d_scene *scene, bool profiling);
/** Whether it is timed. Default: false. */
S2D_API bool s2d_scene_get_profiling(s2d_scene *scene);
/** Its times so far. Those of one frame are the difference between two readings. */
S2D_API s2d_scene_times s2d_scene_get_times(s2d_scene *scene);

/** What becomes one GL texture: many small textures and glyphs side by side, or one texture that stands alone. */
typedef struct s2d_page_info {
    uint32_t number;             /**< It keeps this for life. A later page may get it then. */
    int width, height;           /**< In pixels. */
    int used_width, used_height; /**< From its top-left corner, as far as its textures reach. */
    size_t textures;             /**< On it, with each glyph counted. */
    s2d_texture *alone;          /**< The texture that has it to itself, borrowed. NULL for a shared page. */
    uint64_t revision;           /**< Differs once its pixels have changed. */
} s2d_page_info;

/** Lists a store's pages by their numbers. Writes at most `capacity` and returns how many there are. */
S2D_API size_t s2d_assets_list_pages(const s2d_assets *assets, s2d_page_info *pages, size_t capacity);
/** Copies the used part of a page into a new image, for s2d_image_destroy(). If a side would be longer than
 * `longest_side`, it takes every second pixel, or every third and so on. What cameras have drawn into a render target
 * is only on the GPU, and is left out. */
S2D_API s2d_image *s2d_assets_capture_page(s2d_assets *assets, uint32_t number, int longest_side);

S2D_END_DECLS

#endif
