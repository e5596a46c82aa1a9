/* A renderer's life, and the checks before a draw. */
#include "render/renderer.h"

#include "render/layers.h"
#include "render/upload.h"

static GLuint create_sampler(const GladGLContext *gl, GLint filter) {
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

static void create_objects(s2d_renderer *renderer) {
    const s2d_context *context = &renderer->context;
    s2d_draw_state saved;
    s2d_borrow_draw_state(context, &saved);
    s2d_create_vertex_arrays(renderer);
    context->gl.GenFramebuffers(1, &renderer->framebuffer);
    renderer->samplers[S2D_SAMPLE_NEAREST] = create_sampler(&context->gl, GL_NEAREST);
    renderer->samplers[S2D_SAMPLE_SHARP] = create_sampler(&context->gl, GL_LINEAR);
    s2d_reserve_layer_texture(context, &renderer->white, 1, 1, &(s2d_color){255, 255, 255, 255});
    s2d_reserve_layer_texture(context, &renderer->blank, 1, 1, &(s2d_color){0, 0, 0, 0});
    s2d_return_draw_state(context, &saved);
}

static void delete_objects(const s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    for (int i = 0; i < S2D_MAX_CLIP_DEPTH; i++) {
        gl->DeleteTextures(1, &renderer->layer_textures[i].name);
    }
    gl->DeleteTextures(2, (const GLuint[]){renderer->white.name, renderer->blank.name});
    gl->DeleteSamplers(S2D_SAMPLINGS, renderer->samplers);
    gl->DeleteFramebuffers(1, &renderer->framebuffer);
    gl->DeleteVertexArrays(2, (const GLuint[]){renderer->vertex_array, renderer->patch_array});
    gl->DeleteBuffers(1, &renderer->patch_buffer);
}

s2d_renderer *s2d_renderer_create(const s2d_renderer_desc *desc) {
    const s2d_renderer_desc given = desc ? *desc : (s2d_renderer_desc){0};
    s2d_allocator allocator;
    if (!s2d_allocator_resolve(&given.allocator, &allocator, __func__)) {
        return NULL;
    }
    s2d_renderer *renderer = s2d_allocate(&allocator, 1, sizeof *renderer);
    if (!renderer) {
        s2d_fail_within(__func__);
        return NULL;
    }
    renderer->allocator = allocator;
    if (s2d_context_open(&renderer->context, given.get_proc_address, __func__)) {
        if (s2d_shader_variant(&renderer->context, &allocator, &renderer->plain, 0, __func__)) {
            create_objects(renderer);
            return renderer;
        }
        s2d_context_close(&renderer->context);
    }
    s2d_free(&allocator, renderer);
    return NULL;
}

void s2d_renderer_destroy(s2d_renderer *renderer) {
    if (!renderer) {
        return;
    }
    const s2d_allocator allocator = renderer->allocator;
    const bool current = s2d_context_is_current(&renderer->context);
    s2d_overlay_destroy(renderer->overlay);
    s2d_free_scene_mirrors(renderer, current);
    s2d_free_store_mirrors(renderer, current);
    s2d_shader_free_variants(current ? &renderer->context : NULL, &allocator, &renderer->plain);
    if (current) {
        delete_objects(renderer);
        s2d_context_close(&renderer->context);
    }
    S2D_FREE_ARRAY(&allocator, &renderer->extruded);
    S2D_FREE_ARRAY(&allocator, &renderer->range_lengths);
    S2D_FREE_ARRAY(&allocator, &renderer->range_offsets);
    S2D_FREE_ARRAY(&allocator, &renderer->layers);
    S2D_FREE_ARRAY(&allocator, &renderer->calls);
    S2D_FREE_ARRAY(&allocator, &renderer->overlay_calls);
    s2d_free(&allocator, renderer);
}

bool s2d_check_renderer(const s2d_renderer *renderer, const char *call) {
    return s2d_context_is_current(&renderer->context) ||
           s2d_fail(call, "the renderer's GL context is not current. If it was lost, make a new renderer");
}

bool s2d_find_area(const s2d_renderer *renderer, const s2d_draw_desc *desc, s2d_area *area, const char *call) {
    GLint viewport[4] = {0};
    if (desc->width == 0 || desc->height == 0) {
        renderer->context.gl.GetIntegerv(GL_VIEWPORT, viewport);
    }
    *area = (s2d_area){desc->width ? 0 : viewport[0], desc->height ? 0 : viewport[1],
                       desc->width ? desc->width : viewport[2], desc->height ? desc->height : viewport[3]};
    if (area->width <= 0 || area->height <= 0) {
        return s2d_fail(call, "a target of %d x %d has no area: give a size, or set GL's viewport", area->width,
                        area->height);
    }
    const int longest = renderer->context.longest_target_side;
    return (area->width <= longest && area->height <= longest) ||
           s2d_fail(call, "a target of %d x %d is too large: this GL context allows %d a side", area->width,
                    area->height, longest);
}

bool s2d_renderer_draw(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc) {
    const s2d_draw_desc given = desc ? *desc : (s2d_draw_desc){0};
    s2d_area area;
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(scene, "scene") || !s2d_check_renderer(renderer, __func__) ||
        !s2d_find_area(renderer, &given, &area, __func__)) {
        return false;
    }
    const GLenum status = renderer->context.gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        return s2d_fail(__func__, "the bound framebuffer is incomplete (status 0x%04X)", status);
    }
    renderer->drawn = area;
    return s2d_draw_scene(renderer, scene, area, &given, S2D_FOR_DISPLAY, __func__);
}
