/* A renderer's copy of a store's pages, as GL textures. */
#ifndef S2D_RENDER_GPU_STORE_H
#define S2D_RENDER_GPU_STORE_H

#include "assets/store.h"
#include "render/renderer.h"

typedef struct s2d_gpu_page {
    s2d_gl_texture texture;
    uint64_t created, uploaded; /* by the store's clock */
    uint64_t rows_of;           /* likewise: the version of which `rows` have been uploaded ahead of time */
    int rows;
} s2d_gpu_page;

typedef struct s2d_gpu_material {
    s2d_shader *shader;      /* for its last source that compiled, or NULL */
    uint64_t created, tried; /* by the store's clock */
} s2d_gpu_material;

typedef struct s2d_gpu_store {
    s2d_link in_renderer;
    s2d_dependent of_store;
    s2d_assets *assets; /* NULL once it is gone. The context may not be current then, so the textures wait */
    S2D_ARRAY(s2d_gpu_page) pages;
    S2D_ARRAY(s2d_gpu_material) materials;
    uint64_t pages_freed, materials_freed;
} s2d_gpu_store;

/* Made if need be. */
s2d_gpu_store *s2d_gpu_store_of(s2d_renderer *renderer, s2d_assets *assets);
/* Binds a page's texture to a unit, uploads what has changed in it, and returns it. NULL on failure. */
s2d_gl_texture *s2d_bind_page(s2d_renderer *renderer, s2d_gpu_store *gpu, GLuint unit, const s2d_page *page);

/* Uploads what the store's loaders have let through since the last draw. A failure is left to the draw that needs the
 * page. */
void s2d_upload_ahead(s2d_renderer *renderer, s2d_gpu_store *gpu);

/* Such a page can only be sampled, and only on the page unit. */
static inline bool s2d_page_is_tiled(const s2d_context *context, const s2d_page *page) {
    return page->width > context->longest_texture_side || page->height > context->longest_texture_side;
}

/* Fails, naming `what`, for one that is. */
bool s2d_check_page_fits(const s2d_context *context, const s2d_page *page, const char *what);
/* Deletes the textures of the pages and stores that are gone. */
void s2d_sweep_gpu_stores(s2d_renderer *renderer);
void s2d_free_gpu_stores(s2d_renderer *renderer, bool context_is_current);

#endif
