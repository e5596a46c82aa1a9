#include "render/offscreens.h"

static void sweep(const GladGLContext *gl, s2d_offscreen_array *array, s2d_texture_array *textures, uint64_t before) {
    for (size_t i = 0; i < array->count; i++) {
        if (array->items[i].used < before) {
            array->items[i] = (s2d_offscreen){0};
            if (i < textures->count) {
                s2d_delete_texture(gl, &textures->items[i]);
            }
        }
    }
    while (array->count > 0 && !array->items[array->count - 1].used) {
        array->count--;
    }
}

void s2d_sweep_offscreens(const s2d_context *context, s2d_gpu_offscreens *gpu, uint64_t draw) {
    gpu->all.draw = draw;
    gpu->all.longest_side = context->longest_texture_side;
    if (draw > S2D_LONG_UNUSED) {
        sweep(&context->gl, &gpu->all.scratch, &gpu->scratch, draw - S2D_LONG_UNUSED);
        sweep(&context->gl, &gpu->all.caches, &gpu->caches, draw - S2D_LONG_UNUSED);
    }
}

s2d_gl_texture *s2d_reserve_offscreen(s2d_gl_state *state, const s2d_allocator *allocator, s2d_gpu_offscreens *gpu,
                                      s2d_surface_id surface) {
    const char *what = "a filter, a light or a transition";
    s2d_texture_array *textures = surface.kind == S2D_SURFACE_CACHE ? &gpu->caches : &gpu->scratch;
    while (textures->count <= surface.index) {
        if (!S2D_PUSH(allocator, textures, (s2d_gl_texture){0})) {
            return NULL;
        }
    }
    s2d_gl_texture *texture = &textures->items[surface.index];
    const s2d_offscreen_desc desc = s2d_offscreen_of(&gpu->all, surface)->desc;
    if (texture->width == desc.width && texture->height == desc.height) {
        return texture;
    }
    if (!s2d_check_texture_size(state->context, desc.width, desc.height, what)) {
        return NULL;
    }
    const s2d_texture_format light = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, GL_LINEAR, GL_LINEAR};
    s2d_allocate_texture(state, S2D_PAGE_UNIT, texture,
                         desc.format == S2D_OFFSCREEN_LIGHT ? light : S2D_COLOR_FORMAT(GL_LINEAR, GL_LINEAR),
                         desc.width, desc.height, NULL);
    const bool made = s2d_check_texture(&state->context->gl, texture, what) &&
                      (desc.format != S2D_OFFSCREEN_DISTANCES || s2d_attach_depth(state, texture, what));
    return made ? texture : NULL;
}

s2d_gl_texture *s2d_offscreen_texture(const s2d_gpu_offscreens *gpu, s2d_surface_id surface) {
    const s2d_texture_array *textures = surface.kind == S2D_SURFACE_CACHE ? &gpu->caches : &gpu->scratch;
    return surface.index < textures->count && textures->items[surface.index].name ? &textures->items[surface.index]
                                                                                  : NULL;
}

void s2d_forget_caches(s2d_offscreens *all) {
    for (size_t i = 0; i < all->caches.count; i++) {
        all->caches.items[i].content = 0;
    }
}

void s2d_free_offscreens(const s2d_context *context, const s2d_allocator *allocator, s2d_gpu_offscreens *gpu) {
    if (context) {
        sweep(&context->gl, &gpu->all.scratch, &gpu->scratch, UINT64_MAX);
        sweep(&context->gl, &gpu->all.caches, &gpu->caches, UINT64_MAX);
    }
    S2D_FREE_ARRAY(allocator, &gpu->all.scratch);
    S2D_FREE_ARRAY(allocator, &gpu->all.caches);
    S2D_FREE_ARRAY(allocator, &gpu->scratch);
    S2D_FREE_ARRAY(allocator, &gpu->caches);
}
