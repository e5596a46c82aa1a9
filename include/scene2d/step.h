/** @file
 * A fixed time step for physics, and interpolation between steps, so that what is simulated at one rate moves smoothly
 * at any other. The picture is one step behind, and culling, y-sort, picking, pins and following go by it. Getters
 * return the game's own values, except for the two that have "drawn" in their names. */
#ifndef SCENE2D_STEP_H
#define SCENE2D_STEP_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Advances the game by one step. It may call anything. */
typedef void (*s2d_step_fn)(void *user, float seconds);

/** Options for s2d_scene_set_fixed_step(). */
typedef struct s2d_step_desc {
    s2d_step_fn step; /**< Called for each step. Required. */
    void *user;       /**< Given to `step`. */
    float seconds;    /**< Of a step. Default: 1/60. */
    int max_steps;    /**< In one update. Time beyond them is dropped, so a slow frame cannot snowball. Default: 15. */
    s2d_node clock;   /**< Steps obey its pause and time scale, and end when it is destroyed. Default: the root. */
} s2d_step_desc;

/** Has each s2d_scene_update() begin with as many steps as its time holds. NULL ends that. */
S2D_API bool s2d_scene_set_fixed_step(s2d_scene *scene, const s2d_step_desc *desc);

/** For a game that runs its own steps: call this before each one. */
S2D_API bool s2d_scene_begin_step(s2d_scene *scene);
/** And this after each frame's steps, if there were none too: the time left over, from 0 to 1 of a step. */
S2D_API bool s2d_scene_set_step_fraction(s2d_scene *scene, float fraction);
/** How far between the last two steps the picture is. 1 until there are steps. */
S2D_API float s2d_scene_get_step_fraction(s2d_scene *scene);

/** Draws its position, rotation and scale between their values before and after the last step. Its subtree goes with
 * it. What changes outside a step shows at once, and so does a node that was just created, shown, given a new parent or
 * turned round. */
S2D_API bool s2d_node_set_interpolated(s2d_node node, bool interpolated);
/** Whether it is interpolated. Default: false. */
S2D_API bool s2d_node_get_interpolated(s2d_node node);
/** From its own space to the world, where it is drawn: s2d_node_get_world_transform() with the interpolation of the
 * node and its ancestors. Use it for what must line up with the picture. Like that call, it leaves out parallax. */
S2D_API s2d_affine s2d_node_get_drawn_transform(s2d_node node);
/** Where a point of its own space is drawn in the world: s2d_node_to_world() with interpolation. */
S2D_API s2d_vec2 s2d_node_to_drawn_world(s2d_node node, float x, float y);
/** Sets its position with no motion in between: for it, its subtree, and the cameras that follow any of them. A
 * shake or a jump that is made of "by" steps comes to rest around the new position. */
S2D_API bool s2d_node_teleport(s2d_node node, float x, float y);

/** Likewise for a camera's position, zoom and rotation. One that follows an interpolated node is smooth without it. */
S2D_API bool s2d_camera_set_interpolated(s2d_camera *camera, bool interpolated);
/** Whether it is interpolated. Default: false. */
S2D_API bool s2d_camera_get_interpolated(s2d_camera *camera);

S2D_END_DECLS

#endif
