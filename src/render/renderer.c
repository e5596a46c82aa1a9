/* A renderer's life, and the checks before a draw. */
#include "render/renderer.h"

#include "render/scene_mirror.h"
#include "render/store_mirror.h"

static void create_vertex_array(s2d_renderer *renderer) {
    const GladGLContext *gl = &renderer->context.gl;
    GLint bound = 0;
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &bound);
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->BindVertexArray(renderer->vertex_array);
    for (GLuint attribute = 0; attribute < S2D_ATTRIBUTES; attribute++) {
        gl->EnableVertexAttribArray(attribute);
    }
    gl->BindVertexArray((GLuint)bound);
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
        if (s2d_program_build(&renderer->context, &renderer->program, __func__)) {
            create_vertex_array(renderer);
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
    s2d_free_scene_mirrors(renderer, current);
    s2d_free_store_mirrors(renderer, current);
    if (current) {
        renderer->context.gl.DeleteVertexArrays(1, &renderer->vertex_array);
        renderer->context.gl.DeleteProgram(renderer->program.name);
        s2d_context_close(&renderer->context);
    }
    S2D_FREE_ARRAY(&allocator, &renderer->extruded);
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
    return s2d_draw_scene(renderer, scene, area, &given, __func__);
}

s2d_renderer_stats s2d_renderer_get_stats(const s2d_renderer *renderer) {
    return S2D_PRESENT(renderer, "renderer") ? renderer->stats : (s2d_renderer_stats){0};
}
