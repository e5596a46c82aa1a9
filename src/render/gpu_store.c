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

static bool create_texture(s2d_gl_state *state, GLuint unit, s2d_gpu_page *copy, const s2d_page *page) {
    const s2d_context *context = state->context;
    if (page->width > context->longest_texture_side || page->height > context->longest_texture_side) {
        const char *path = s2d_texture_path(S2D_OWNER(page->textures.first, s2d_texture, in_page));
        return s2d_fail(path ? path : "a texture", "it is %d x %d, and this GL context allows %d a side", page->width,
                        page->height, context->longest_texture_side);
    }
    const GLint filter = page->filter == S2D_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    copy->created = page->created;
    copy->uploaded = 0;
    s2d_allocate_texture(state, unit, &copy->texture,
                         S2D_COLOR_FORMAT(page->mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter, filter), page->width,
                         page->height, NULL);
    return true;
}

static void extrude(const s2d_texture *texture, uint8_t *to) {
    const size_t row_size = (size_t)texture->width * 4;
    for (int y = -S2D_EXTRUSION; y < texture->height + S2D_EXTRUSION; y++) {
        const int inside = y < 0 ? 0 : y >= texture->height ? texture->height - 1 : y;
        const uint8_t *row = texture->pixels + (size_t)inside * row_size;
        memcpy(to + S2D_EXTRUSION * 4, row, row_size);
        for (size_t x = 0; x < S2D_EXTRUSION; x++) {
            memcpy(to + x * 4, row, 4);
            memcpy(to + (S2D_EXTRUSION + x) * 4 + row_size, row + row_size - 4, 4);
        }
        to += row_size + 2 * S2D_EXTRUSION * 4;
    }
}

static bool upload_texture(s2d_renderer *renderer, const s2d_texture *texture) {
    const int border = texture->placement.page->shared ? S2D_EXTRUSION : 0;
    const int width = texture->width + 2 * border;
    const int height = texture->height + 2 * border;
    const size_t size = (size_t)width * (size_t)height * 4;
    if (border) {
        if (!S2D_RESERVE(&renderer->allocator, &renderer->extruded, size)) {
            return false;
        }
        extrude(texture, renderer->extruded.items);
    }
    renderer->context.gl.TexSubImage2D(GL_TEXTURE_2D, 0, texture->placement.x - border, texture->placement.y - border,
                                       width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                                       border ? renderer->extruded.items : texture->pixels);
    renderer->stats.texture_bytes += size;
    return true;
}

static bool upload_page(s2d_renderer *renderer, GLuint unit, s2d_gpu_page *copy, const s2d_page *page) {
    if (copy->created != page->created && !create_texture(&renderer->saved, unit, copy, page)) {
        return false;
    }
    for (const s2d_link *link = page->textures.first; link; link = link->next) {
        const s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_page);
        if (texture->changed <= copy->uploaded) {
            break;
        }
        if (!upload_texture(renderer, texture)) {
            return false;
        }
    }
    if (page->mipmaps) {
        renderer->context.gl.GenerateMipmap(GL_TEXTURE_2D);
    }
    copy->uploaded = page->changed;
    return true;
}

bool s2d_bind_page(s2d_renderer *renderer, s2d_gpu_store *gpu, GLuint unit, const s2d_page *page) {
    while (gpu->pages.count <= page->index) {
        if (!S2D_PUSH(&renderer->allocator, &gpu->pages, (s2d_gpu_page){0})) {
            return false;
        }
    }
    s2d_gpu_page *copy = &gpu->pages.items[page->index];
    s2d_bind_texture(&renderer->saved, unit, copy->texture.name);
    if (copy->created == page->created && copy->uploaded == page->changed) {
        return true;
    }
    s2d_borrow_upload_state(&renderer->saved);
    return upload_page(renderer, unit, copy, page);
}

static void delete_unused_pages(const s2d_renderer *renderer, s2d_gpu_store *gpu) {
    for (size_t i = 0; i < gpu->pages.count; i++) {
        s2d_gpu_page *copy = &gpu->pages.items[i];
        const s2d_page *page = gpu->assets ? gpu->assets->pages.items[i] : NULL;
        if (!page || page->created != copy->created) {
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
