/* A renderer's shaders for a store's materials. */
#ifndef S2D_RENDER_MATERIALS_H
#define S2D_RENDER_MATERIALS_H

#include "assets/material.h"
#include "render/gpu_store.h"

/* The shader that a material draws with now, which has no effect until a source of its own has compiled. An error in
 * the source is logged, once. NULL if memory is short. */
s2d_shader *s2d_shader_of(s2d_renderer *renderer, s2d_gpu_store *gpu, s2d_material *material);
/* Lets go of the shaders of the materials that are gone, or of all once the store is. */
void s2d_sweep_materials(s2d_renderer *renderer, s2d_gpu_store *gpu, bool context_is_current);

#endif
