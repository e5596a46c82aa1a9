/** @file
 * Pausing a subtree, or changing how fast its time runs, for menus, slow motion and hit-stop. It applies to actions,
 * frame animation and every kind's update, and so to particles and animated tiles. Cameras obey the root's. */
#ifndef SCENE2D_TIME_SCALE_H
#define SCENE2D_TIME_SCALE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The highest time scale or speed. Products of them are clamped to it. */
#define S2D_MAX_TIME_SCALE 1000000

/** Stops or resumes time for the node and its subtree. They are still drawn, and setters still work. */
S2D_API bool s2d_node_set_paused(s2d_node node, bool paused);
/** Its own setting, whatever its ancestors' are. */
S2D_API bool s2d_node_get_paused(s2d_node node);
/** 0.5 is half speed, and 0 is a pause. Not negative. Multiplies down the tree. */
S2D_API bool s2d_node_set_time_scale(s2d_node node, float scale);
/** Its own time scale. Default: 1. */
S2D_API float s2d_node_get_time_scale(s2d_node node);
/** Frees a subtree from its ancestors' pauses and time scales, as a menu over a paused game wants. */
S2D_API bool s2d_node_set_ignore_parent_time(s2d_node node, bool ignore);
/** Whether it ignores them. */
S2D_API bool s2d_node_get_ignore_parent_time(s2d_node node);
/** The seconds that pass for it in each of the scene's, with its ancestors counted: 0 while it is paused. */
S2D_API float s2d_node_get_world_time_scale(s2d_node node);

/** While a scene is suspended, s2d_scene_update() does nothing to it, as under a debugger. Unlike a pause, that is no
 * setting of any node, and it stops what ignores its parent's time too. Setters, input and drawing still work. */
S2D_API bool s2d_scene_set_suspended(s2d_scene *scene, bool suspended);
/** Whether it is suspended. Default: false. */
S2D_API bool s2d_scene_get_suspended(s2d_scene *scene);

S2D_END_DECLS

#endif
