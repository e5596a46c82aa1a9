#include "render/gpu_store.h"

#include "assets/texture.h"
#include "base/error.h"
#include "render/materials.h"
#include "render/state.h"

#include <string.h>

static void lose_store(s2d_dependent *dependent) {
    S2D_OWNER(dependent, s2d_gpu_store, of_store)->assets = NULL;
}

s2d_gpu_store *s2d_gpu_store_of(s2d_renderer *renderer, s2d_assets *assets) {
    for (s2d_link *link = renderer->stores.first; link; link = link->next) {
        s2d_gpu_store *gpu = S2D_OWNER(link, s2d_gpu_store, in_renderer);
        if (gpu->assets == assets) {
            return gpu;
        }
    }
    s2d_gpu_store *gpu = s2d_allocate(&renderer->allocator, 1, sizeof *gpu);
    if (gpu) {
        *gpu = (s2d_gpu_store){.assets = assets, .of_store.end = lose_store};
        s2d_list_push(&renderer->stores, &gpu->in_renderer);
        s2d_list_push(&assets->dependents, &gpu->of_store.link);
    }
    return gpu;
}

bool s2d_check_page_fits(const s2d_context *context, const s2d_page *page, const char *what) {
    return !s2d_page_is_tiled(context, page) || s2d_fail(what, "it is %d x %d, and this GL context allows %d a side",
                                                         page->width, page->height, context->longest_texture_side);
}

static bool create_texture(s2d_gl_state *state, GLuint unit, s2d_gpu_page *copy, const s2d_page *page) {
    const GLint filter = page->filter == S2D_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    const s2d_texture_format format = S2D_COLOR_FORMAT(page->mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter, filter);
    if (s2d_page_is_tiled(state->context, page)) {
        s2d_allocate_tiles(state, &copy->texture, format, page->width, page->height);
    } else {
        s2d_allocate_texture(state, unit, &copy->texture, format, page->width, page->height, NULL);
    }
    const char *path = s2d_texture_path(S2D_OWNER(page->textures.first, s2d_texture, in_page));
    const bool made =
        s2d_check_texture(&state->context->gl, &copy->texture, path && !page->shared ? path : "a texture");
    copy->created = made ? page->created : 0;
    return made;
}

/* A rectangle of a texture's pixels, which repeats the edge where it reaches past that. NULL on failure. */
static const uint8_t *extrude(s2d_renderer *renderer, const s2d_texture *texture, s2d_area area) {
    const size_t row_size = (size_t)area.width * 4;
    if (!S2D_RESERVE(&renderer->allocator, &renderer->extruded, row_size * (size_t)area.height)) {
        return NULL;
    }
    const size_t left = area.x < 0 ? (size_t)-area.x * 4 : 0;
    const size_t right = area.x + area.width > texture->width ? (size_t)(texture->width - area.x) * 4 : row_size;
    uint8_t *to = renderer->extruded.items;
    for (int y = area.y; y < area.y + area.height; y++, to += row_size) {
        const int inside = y < 0 ? 0 : y >= texture->height ? texture->height - 1 : y;
        memcpy(to + left,
               texture->pixels + ((size_t)inside * (size_t)texture->width + (size_t)(area.x > 0 ? area.x : 0)) * 4,
               right - left);
        for (size_t x = 0; x < left; x += 4) {
            memcpy(to + x, to + left, 4);
        }
        for (size_t x = right; x < row_size; x += 4) {
            memcpy(to + x, to + right - 4, 4);
        }
    }
    return renderer->extruded.items;
}

/* One side of a tile, and the part of it that a texture fills. */
typedef struct tile_span {
    int start, from, to; /* in the page */
} tile_span;

/* A texture that stands alone fills all of every tile. */
static tile_span span_in_tile(s2d_tiling tiling, int tile, bool shared, int place, int length) {
    const int start = tile * tiling.step - tiling.border;
    const int end = start + tiling.step + 2 * tiling.border;
    const int from = place - S2D_EXTRUSION;
    const int to = place + length + S2D_EXTRUSION;
    return (tile_span){start, shared && from > start ? from : start, shared && to < end ? to : end};
}

static bool upload_tiles(s2d_renderer *renderer, const s2d_texture *texture) {
    const s2d_placement at = texture->placement;
    const s2d_tiling columns = s2d_tiling_of(at.page->width);
    const s2d_tiling rows = s2d_tiling_of(at.page->height);
    for (int tile = 0; tile < columns.count * rows.count; tile++) {
        const tile_span x = span_in_tile(columns, tile % columns.count, at.page->shared, at.x, texture->width);
        const tile_span y = span_in_tile(rows, tile / columns.count, at.page->shared, at.y, texture->height);
        const s2d_area area = {x.from - at.x, y.from - at.y, x.to - x.from, y.to - y.from};
        if (area.width <= 0 || area.height <= 0) {
            continue;
        }
        const uint8_t *pixels = extrude(renderer, texture, area);
        if (!pixels) {
            return false;
        }
        renderer->context.gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x.from - x.start, y.from - y.start, tile, area.width,
                                           area.height, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        renderer->stats.texture_bytes += (size_t)area.width * (size_t)area.height * 4;
    }
    return true;
}

static bool upload_texture(s2d_renderer *renderer, const s2d_texture *texture) {
    const int border = texture->placement.page->shared ? S2D_EXTRUSION : 0;
    const s2d_area area = {-border, -border, texture->width + 2 * border, texture->height + 2 * border};
    const uint8_t *pixels = border ? extrude(renderer, texture, area) : texture->pixels;
    if (!pixels) {
        return false;
    }
    renderer->context.gl.TexSubImage2D(GL_TEXTURE_2D, 0, texture->placement.x - border, texture->placement.y - border,
                                       area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    renderer->stats.texture_bytes += (size_t)area.width * (size_t)area.height * 4;
    return true;
}

/* A page that has grown is copied by the GPU, as uploading all of it again would be a hitch. */
static bool replace_texture(s2d_gl_state *state, GLuint unit, s2d_gpu_page *copy, const s2d_page *page) {
    s2d_gpu_page old = *copy;
    *copy = (s2d_gpu_page){0};
    const bool made = create_texture(state, unit, copy, page);
    if (made && old.created == page->created && old.texture.height < page->height && !copy->texture.is_array) {
        s2d_copy_to_bound_texture(&state->context->gl, &old.texture);
        copy->uploaded = old.uploaded;
    }
    s2d_delete_texture(&state->context->gl, &old.texture);
    return made;
}

static bool upload_page(s2d_renderer *renderer, GLuint unit, s2d_gpu_page *copy, const s2d_page *page) {
    if ((copy->created != page->created || copy->texture.height != page->height) &&
        !replace_texture(&renderer->saved, unit, copy, page)) {
        return false;
    }
    for (const s2d_link *link = page->textures.first; link; link = link->next) {
        const s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_page);
        if (texture->changed <= copy->uploaded) {
            break;
        }
        if (!(copy->texture.is_array ? upload_tiles : upload_texture)(renderer, texture)) {
            return false;
        }
    }
    if (page->mipmaps) {
        renderer->context.gl.GenerateMipmap(copy->texture.is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D);
    }
    copy->uploaded = page->changed;
    return true;
}

s2d_gl_texture *s2d_bind_page(s2d_renderer *renderer, s2d_gpu_store *gpu, GLuint unit, const s2d_page *page) {
    while (gpu->pages.count <= page->index) {
        if (!S2D_PUSH(&renderer->allocator, &gpu->pages, (s2d_gpu_page){0})) {
            return NULL;
        }
    }
    s2d_gpu_page *copy = &gpu->pages.items[page->index];
    if (copy->texture.is_array) {
        s2d_bind_texture_array(&renderer->saved, copy->texture.name);
    } else {
        s2d_bind_texture(&renderer->saved, unit, copy->texture.name);
    }
    if (copy->created == page->created && copy->uploaded == page->changed) {
        return &copy->texture;
    }
    s2d_borrow_upload_state(&renderer->saved);
    return upload_page(renderer, unit, copy, page) ? &copy->texture : NULL;
}

/* For a texture that stands alone. */
static void upload_rows(s2d_renderer *renderer, s2d_gpu_page *copy, GLuint unit, const s2d_texture *texture) {
    const s2d_page *page = texture->placement.page;
    s2d_bind_texture(&renderer->saved, unit, copy->texture.name);
    s2d_borrow_upload_state(&renderer->saved);
    if (copy->created != page->created && !replace_texture(&renderer->saved, unit, copy, page)) {
        return;
    }
    const int first = copy->rows_of == page->changed ? copy->rows : 0;
    const size_t row_size = (size_t)texture->width * 4;
    if (copy->uploaded == page->changed || first >= texture->rows_due) {
        return;
    }
    copy->rows_of = page->changed;
    copy->rows = texture->rows_due < texture->height ? texture->rows_due : texture->height;
    renderer->context.gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first, texture->width, copy->rows - first, GL_RGBA,
                                       GL_UNSIGNED_BYTE, texture->pixels + (size_t)first * row_size);
    renderer->stats.texture_bytes += (size_t)(copy->rows - first) * row_size;
    if (copy->rows == texture->height) {
        copy->uploaded = texture->changed;
        upload_page(renderer, unit, copy, page); /* for the mipmaps */
    }
}

void s2d_upload_ahead(s2d_renderer *renderer, s2d_gpu_store *gpu) {
    const GLuint unit = S2D_PAGE_UNIT;
    for (s2d_link *link; (link = s2d_list_pop(&gpu->assets->uploads)) != NULL;) {
        const s2d_error earlier = s2d_error_save();
        const s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_uploads);
        const s2d_page *page = texture->placement.page;
        if (page->shared) {
            s2d_bind_page(renderer, gpu, unit, page);
        } else if (!s2d_page_is_tiled(&renderer->context, page) &&
                   S2D_EXTEND(&renderer->allocator, &gpu->pages, page->index + (size_t)1)) {
            upload_rows(renderer, &gpu->pages.items[page->index], unit, texture);
        }
        s2d_error_restore(&earlier);
    }
}

static void delete_unused_pages(const s2d_renderer *renderer, s2d_gpu_store *gpu) {
    for (size_t i = 0; i < gpu->pages.count; i++) {
        s2d_gpu_page *copy = &gpu->pages.items[i];
        const s2d_page *page = gpu->assets ? gpu->assets->pages.items[i] : NULL;
        if (!page || page->created != copy->created || page->height < copy->texture.height) {
            s2d_delete_texture(&renderer->context.gl, &copy->texture);
            *copy = (s2d_gpu_page){0};
        }
    }
}

static void free_gpu_store(s2d_renderer *renderer, s2d_gpu_store *gpu, bool context_is_current) {
    gpu->assets = NULL;
    if (context_is_current) {
        delete_unused_pages(renderer, gpu);
    }
    s2d_sweep_materials(renderer, gpu, context_is_current);
    S2D_FREE_ARRAY(&renderer->allocator, &gpu->materials);
    s2d_list_remove(&gpu->of_store.link);
    s2d_list_remove(&gpu->in_renderer);
    S2D_FREE_ARRAY(&renderer->allocator, &gpu->pages);
    s2d_free(&renderer->allocator, gpu);
}

void s2d_sweep_gpu_stores(s2d_renderer *renderer) {
    for (s2d_link *link = renderer->stores.first; link;) {
        s2d_gpu_store *gpu = S2D_OWNER(link, s2d_gpu_store, in_renderer);
        link = link->next;
        if (!gpu->assets) {
            free_gpu_store(renderer, gpu, true);
        } else if (gpu->pages_freed != gpu->assets->pages_freed ||
                   gpu->materials_freed != gpu->assets->materials_freed) {
            gpu->materials_freed = gpu->assets->materials_freed;
            s2d_sweep_materials(renderer, gpu, true);
            gpu->pages_freed = gpu->assets->pages_freed;
            delete_unused_pages(renderer, gpu);
        }
    }
}

void s2d_free_gpu_stores(s2d_renderer *renderer, bool context_is_current) {
    for (s2d_link *link = s2d_list_pop(&renderer->stores); link; link = s2d_list_pop(&renderer->stores)) {
        free_gpu_store(renderer, S2D_OWNER(link, s2d_gpu_store, in_renderer), context_is_current);
    }
}
