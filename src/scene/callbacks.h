/* Lets the game do anything from its callbacks, by putting off what would pull the ground from under their caller. */
#ifndef S2D_SCENE_CALLBACKS_H
#define S2D_SCENE_CALLBACKS_H

#include "scene/scene.h"

/* A public function that may run the game's code does so between these two. */
static inline void s2d_scene_enter(s2d_scene *scene) {
    scene->callers++;
}

/* Frees the scene if a callback destroyed it, and is false then. */
bool s2d_scene_leave(s2d_scene *scene);

/* While `locked`, a pass is walking the tree, and calls that would change its shape fail here. */
static inline bool s2d_check_unlocked(const s2d_scene *scene, const char *call) {
    return scene->locked == 0 ||
           s2d_fail(call, "not allowed inside a node kind's bounds, emit or clone, or an easing curve");
}

void s2d_queue_destroy_call(s2d_scene *scene, s2d_destroy_call *pending);
/* Runs the queue, unless an outer call is doing so. The scene may be gone afterwards. */
void s2d_run_destroy_calls(s2d_scene *scene);

#endif
