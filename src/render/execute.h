/* Carries out a frame plan, and changes only the GL state that differs from the last command's. */
#ifndef S2D_RENDER_EXECUTE_H
#define S2D_RENDER_EXECUTE_H

#include "render/gpu_scene.h"
#include "render/gpu_store.h"

/* The GL state is borrowed, and the scene uploaded. `area` is where the plan's own target lies. */
bool s2d_execute_plan(s2d_renderer *renderer, s2d_gpu_scene *scene, s2d_gpu_store *store, s2d_area area);
/* Deletes the textures for groups, masks and backdrops that have long been unused, or far too large. */
void s2d_release_unused_surfaces(s2d_renderer *renderer);

#endif
