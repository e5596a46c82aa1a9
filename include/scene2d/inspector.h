/** @file
 * The inspector: panels over a running game, with its tree, properties to edit, draw calls, times and pages.
 *
 *     s2d_window_add_inspector(window, NULL);   // F2 opens it
 *
 * It has a scene and a store of its own, and is left out of the game's statistics. While it is closed it holds neither.
 * A program that calls none of these functions does not link it. */
#ifndef SCENE2D_INSPECTOR_H
#define SCENE2D_INSPECTOR_H

#include <scene2d/window.h>

S2D_BEGIN_DECLS

/** An inspector. It looks at the scene that it was last drawn over, which may be destroyed at any time. */
typedef struct s2d_inspector s2d_inspector;

/** Options for making an inspector. */
typedef struct s2d_inspector_desc {
    bool open;               /**< It starts open. */
    s2d_key key;             /**< In an s2d_window: opens and closes it, and is kept from the game. Default: F2. */
    s2d_allocator allocator; /**< For its memory. Default: the window's, or else the C library's. */
} s2d_inspector_desc;

/** Gives a window an inspector, which lasts as long as it does, and shows in its screenshots. A second call gives the
 * same one. The game gets none of the presses and keys that the inspector takes. */
S2D_API s2d_inspector *s2d_window_add_inspector(s2d_window *window, const s2d_inspector_desc *desc);

/** Opens or closes it. Closing resumes the game, and forgets the selection. */
S2D_API bool s2d_inspector_set_open(s2d_inspector *inspector, bool open);
/** Whether it is open. */
S2D_API bool s2d_inspector_get_open(const s2d_inspector *inspector);
/** Opens it on a node, as a click on that does. The null node selects nothing. */
S2D_API bool s2d_inspector_set_selection(s2d_inspector *inspector, s2d_node node);
/** The selected node, or the null node with no error. */
S2D_API s2d_node s2d_inspector_get_selection(const s2d_inspector *inspector);
/** Pauses the game, which opens it, or resumes the game. The scene is suspended meanwhile (see time_scale.h), and
 * s2d_window_get_seconds() is 0. */
S2D_API bool s2d_inspector_set_paused(s2d_inspector *inspector, bool paused);
/** Whether the game should stand still in this frame, for what it moves without asking for the time. It is false in the
 * frame of a single step. */
S2D_API bool s2d_inspector_get_paused(const s2d_inspector *inspector);
/** Pauses the game, but lets it run for the one frame after the next draw. In an s2d_window that takes 1/60 second. */
S2D_API bool s2d_inspector_step(s2d_inspector *inspector);

/** An inspector for a game that has its own window. */
S2D_API s2d_inspector *s2d_inspector_create(const s2d_inspector_desc *desc);
/** Closes and frees one from s2d_inspector_create(). NULL is ignored. */
S2D_API void s2d_inspector_destroy(s2d_inspector *inspector);
/** Draws it, if it is open. Call it once a frame, just after s2d_renderer_draw() and with the same arguments. */
S2D_API bool s2d_inspector_draw(s2d_inspector *inspector, s2d_renderer *renderer, s2d_scene *scene,
                                const s2d_draw_desc *desc);
/** The scene of its own controls, borrowed until it closes. Send your window's input there first, with the calls of
 * input.h, and to the game only if they return false. NULL, with no error, while it is closed. */
S2D_API s2d_scene *s2d_inspector_get_controls(const s2d_inspector *inspector);

S2D_END_DECLS

#endif
