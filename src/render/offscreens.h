/* The GL textures of a renderer's offscreens. Each is made when it is first drawn into. */
#ifndef S2D_RENDER_OFFSCREENS_H
#define S2D_RENDER_OFFSCREENS_H

#include "frame/offscreens.h"
#include "render/texture.h"

typedef S2D_ARRAY(s2d_gl_texture) s2d_texture_array;

/* All zero is empty. */
typedef struct s2d_gpu_offscreens {
    s2d_offscreens all;
    s2d_texture_array scratch, caches;
} s2d_gpu_offscreens;

/* Before each draw. Deletes those that have long been unused. */
void s2d_sweep_offscreens(const s2d_context *context, s2d_gpu_offscreens *gpu, uint64_t draw);
/* Its texture, with the size that the plan has given it. It may take the page unit. NULL on failure. */
s2d_gl_texture *s2d_reserve_offscreen(s2d_gl_state *state, const s2d_allocator *allocator, s2d_gpu_offscreens *gpu,
                                      s2d_surface_id surface);
/* NULL unless it has been reserved. */
s2d_gl_texture *s2d_offscreen_texture(const s2d_gpu_offscreens *gpu, s2d_surface_id surface);
/* After a frame that was drawn only in part. */
void s2d_forget_caches(s2d_offscreens *all);
/* A NULL context is one that is not current. */
void s2d_free_offscreens(const s2d_context *context, const s2d_allocator *allocator, s2d_gpu_offscreens *gpu);

#endif
