/* A renderer's life, and what its last draw cost. */
#include "render/renderer.h"

#include "render/gpu_scene.h"
#include "render/gpu_store.h"

static GLuint create_sampler(const GladGLContext *gl, GLint filter) {
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

static void create_vertex_array(s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    /* Whichever end of a triangle GL takes flat values from, it is corner 0 or 1 in the first, and 2 or 3 in the
     * second. */
    static const uint16_t corners[6] = {1, 2, 0, 2, 1, 3};
    uint16_t indices[S2D_BLOCK_QUADS * 6];
    for (size_t i = 0; i < S2D_COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    gl->GenVertexArrays(1, &renderer->quad_array);
    gl->BindVertexArray(renderer->quad_array);
    gl->GenBuffers(1, &renderer->index_buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->index_buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void create_objects(s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    s2d_gl_state *state = &renderer->saved;
    const s2d_texture_format color = S2D_COLOR_FORMAT(GL_LINEAR, GL_LINEAR);
    const s2d_texture_format words = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_NEAREST, GL_NEAREST};
    s2d_borrow_state(&renderer->context, state);
    create_vertex_array(renderer);
    renderer->samplers[S2D_SAMPLE_NEAREST] = create_sampler(gl, GL_NEAREST);
    renderer->samplers[S2D_SAMPLE_SHARP] = create_sampler(gl, GL_LINEAR);
    s2d_allocate_texture(state, S2D_PAGE_UNIT, &renderer->white, color, 1, 1, &(s2d_color){255, 255, 255, 255});
    s2d_allocate_texture(state, S2D_PAGE_UNIT, &renderer->blank, color, 1, 1, &(s2d_color){0, 0, 0, 0});
    s2d_allocate_texture(state, S2D_PAGE_UNIT, &renderer->no_records, words, 1, 1, &(s2d_texel){{0}});
    s2d_return_state(state);
}

static void delete_objects(s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    for (size_t i = 0; i < S2D_COUNT_OF(renderer->layers); i++) {
        s2d_delete_texture(gl, &renderer->layers[i]);
    }
    s2d_delete_texture(gl, &renderer->group_atlas);
    s2d_delete_texture(gl, &renderer->backdrop);
    s2d_delete_texture(gl, &renderer->opaque_backdrop);
    s2d_delete_texture(gl, &renderer->white);
    s2d_delete_texture(gl, &renderer->blank);
    s2d_delete_texture(gl, &renderer->no_records);
    gl->DeleteSamplers(S2D_SAMPLINGS, renderer->samplers);
    gl->DeleteVertexArrays(1, &renderer->quad_array);
    gl->DeleteBuffers(1, &renderer->index_buffer);
    gl->DeleteProgram(renderer->scatter.name);
    for (size_t i = 0; i < S2D_COUNT_OF(renderer->shadings); i++) {
        s2d_delete_own_program(gl, &renderer->shadings[i]);
    }
}

/* It has only its allocator so far. */
static bool open_renderer(s2d_renderer *renderer, s2d_gl_loader loader, const char *call) {
    if (s2d_context_open(&renderer->context, loader, call)) {
        renderer->scatter = s2d_build_scatter_program(&renderer->context, call);
        if (renderer->scatter.name &&
            s2d_shader_variant(&renderer->context, &renderer->allocator, &renderer->plain, 0, call)) {
            create_objects(renderer);
            renderer->srgb.first_framebuffer_encodes = s2d_target_encodes_srgb(&renderer->context);
            return true;
        }
        renderer->context.gl.DeleteProgram(renderer->scatter.name);
        s2d_context_close(&renderer->context);
    }
    return false;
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
    if (open_renderer(renderer, given.get_proc_address, __func__)) {
        return renderer;
    }
    s2d_free(&allocator, renderer);
    return NULL;
}

static void close_renderer(s2d_renderer *renderer) {
    const s2d_allocator allocator = renderer->allocator;
    const bool current = s2d_context_is_current(&renderer->context);
    s2d_overlay_destroy(renderer->overlay);
    s2d_free_gpu_scenes(renderer, current);
    s2d_free_gpu_stores(renderer, current);
    s2d_string_map_free(&renderer->allocator, &renderer->shaders);
    s2d_shader_free_variants(current ? &renderer->context : NULL, &allocator, &renderer->plain);
    s2d_free_offscreens(current ? &renderer->context : NULL, &allocator, &renderer->offscreens);
    if (current) {
        delete_objects(renderer);
        s2d_delete_srgb_pass(&renderer->context.gl, &renderer->srgb);
        s2d_context_close(&renderer->context);
    }
    S2D_FREE_ARRAY(&allocator, &renderer->extruded);
    S2D_FREE_ARRAY(&allocator, &renderer->points);
    S2D_FREE_ARRAY(&allocator, &renderer->calls);
    S2D_FREE_ARRAY(&allocator, &renderer->spare_calls);
}

void s2d_renderer_destroy(s2d_renderer *renderer) {
    if (renderer && s2d_check_not_drawing(renderer, __func__)) {
        const s2d_allocator allocator = renderer->allocator;
        close_renderer(renderer);
        s2d_free(&allocator, renderer);
    }
}

/* Starts afresh in a restored context. If that fails, it is left empty, for the next call to try again. */
static bool reopen_renderer(s2d_renderer *renderer, const char *call) {
    const s2d_renderer empty = {.context = renderer->context, .allocator = renderer->allocator};
    close_renderer(renderer);
    *renderer = empty;
    if (open_renderer(renderer, empty.context.loader, call)) {
        return true;
    }
    *renderer = empty;
    return false;
}

bool s2d_check_not_drawing(const s2d_renderer *renderer, const char *call) {
    return !renderer->drawing || s2d_fail(call, "not allowed while the renderer is drawing");
}

bool s2d_check_renderer(s2d_renderer *renderer, const char *call) {
    if (!s2d_check_not_drawing(renderer, call)) {
        return false;
    }
    if (s2d_context_is_lost(&renderer->context)) {
        return s2d_fail(call, "the browser has taken the WebGL context away, and has not yet given it back");
    }
    if (s2d_context_was_restored(&renderer->context)) {
        return reopen_renderer(renderer, call);
    }
    return s2d_context_is_current(&renderer->context) ||
           s2d_fail(call, "the renderer's GL context is not current. If it was lost, make a new renderer");
}

s2d_renderer_stats s2d_renderer_get_stats(const s2d_renderer *renderer) {
    return S2D_PRESENT(renderer, "renderer") ? renderer->stats : (s2d_renderer_stats){0};
}

bool s2d_renderer_get_draw_call(const s2d_renderer *renderer, size_t index, s2d_draw_call_info *info) {
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(info, "result pointer")) {
        return false;
    }
    if (index >= renderer->calls.count) {
        return s2d_fail(__func__, "there is no call %zu: the last draw made %zu", index, renderer->calls.count);
    }
    *info = renderer->calls.items[index];
    return true;
}

const char *s2d_draw_reason_describe(s2d_draw_reason reason) {
    static const char *const words[] = {
        [S2D_DRAW_CAMERA] = "it is the camera's first",
        [S2D_DRAW_BACKGROUND] = "it paints the camera's background",
        [S2D_DRAW_TEXTURE] = "its texture is on another page",
        [S2D_DRAW_BLEND] = "it has another blend mode",
        [S2D_DRAW_MATERIAL] = "it has another material",
        [S2D_DRAW_SPACE] = "it enters or leaves a batch node, a parallax layer, or a node followed for pixel art",
        [S2D_DRAW_REPEAT] = "its repeats would overlap those before it",
        [S2D_DRAW_CLIP] = "it enters or leaves a clipped subtree",
        [S2D_DRAW_MASK] = "it draws the shape of a clip",
        [S2D_DRAW_GROUP] = "it enters, leaves or draws a group",
        [S2D_DRAW_UNBATCHED] = "batching is switched off",
        [S2D_DRAW_FILTER] = "it is a step of a filter, or draws a filtered picture",
        [S2D_DRAW_LIGHT] = "it is a step of lighting the camera's picture",
        [S2D_DRAW_TRANSITION] = "it combines the pictures of two scenes"};
    if ((unsigned)reason >= S2D_COUNT_OF(words)) {
        s2d_fail(__func__, "%d is not an s2d_draw_reason", (int)reason);
        return "";
    }
    return words[reason];
}
