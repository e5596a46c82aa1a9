#include "render/state.h"

#include "base/compiler.h"

#include <string.h>

static const GLenum switches[] = {
    /* Wanted on. */
    GL_BLEND, GL_SCISSOR_TEST,
    /* Wanted off. */
    GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_DITHER, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE,
    /* Likewise, but ES may lack the first of these, and has none of the rest. */
    GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_MASK, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
    /* Wanted on, and always so in ES. */
    GL_PROGRAM_POINT_SIZE};
enum { ES_SWITCHES = 9, DITHER = 1 << 5, SRGB = 1 << ES_SWITCHES };

static uint32_t count_switches(const s2d_context *context) {
    return context->es ? ES_SWITCHES + (uint32_t)context->can_switch_srgb : (uint32_t)S2D_COUNT_OF(switches);
}

static uint32_t all_switches(const s2d_context *context) {
    return (1U << count_switches(context)) - 1;
}

static uint32_t wanted_switches(const s2d_context *context) {
    return (3U | 1U << (S2D_COUNT_OF(switches) - 1)) & all_switches(context);
}

static void flip_switches(const GladGLContext *gl, uint32_t from, uint32_t to) {
    for (uint32_t differing = from ^ to; differing; differing &= differing - 1) {
        const uint32_t i = s2d_lowest_bit(differing);
        (to >> i & 1 ? gl->Enable : gl->Disable)(switches[i]);
    }
}

static s2d_area ask_area(const GladGLContext *gl, GLenum name) {
    GLint numbers[4] = {0};
    gl->GetIntegerv(name, numbers);
    return (s2d_area){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void save(const s2d_context *context, s2d_gl_state *saved) {
    const GladGLContext *gl = &context->gl;
    *saved = (s2d_gl_state){.context = context, .polygon_mode = {GL_FILL, GL_FILL}};
    for (uint32_t i = 0; i < count_switches(context); i++) {
        saved->switches |= gl->IsEnabled(switches[i]) ? 1U << i : 0;
    }
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);

    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_texture);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->framebuffer);
    saved->now.viewport = saved->viewport = ask_area(gl, GL_VIEWPORT);
    saved->now.scissor = saved->scissor = ask_area(gl, GL_SCISSOR_BOX);
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &saved->blend_factors[0]);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &saved->blend_factors[1]);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &saved->blend_factors[2]);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &saved->blend_factors[3]);
    gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &saved->blend_equations[0]);
    gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &saved->blend_equations[1]);
    gl->GetFloatv(GL_COLOR_CLEAR_VALUE, saved->clear_color);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
    if (!context->es) {
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    }
}

static void set_area(PFNGLVIEWPORTPROC set, s2d_area *now, s2d_area area) {
    if (memcmp(now, &area, sizeof area) != 0) {
        *now = area;
        set(area.x, area.y, area.width, area.height);
    }
}

void s2d_set_viewport(s2d_gl_state *saved, s2d_area area) {
    set_area(saved->context->gl.Viewport, &saved->now.viewport, area);
}

void s2d_set_scissor(s2d_gl_state *saved, s2d_area area) {
    set_area(saved->context->gl.Scissor, &saved->now.scissor, area);
}

static void set_active_texture(s2d_gl_state *saved, GLenum texture) {
    if (saved->now.active_texture != texture) {
        saved->now.active_texture = texture;
        saved->context->gl.ActiveTexture(texture);
    }
}

void s2d_bind_page_sampler(s2d_gl_state *saved, GLuint sampler) {
    if (saved->now.page_sampler != sampler) {
        saved->now.page_sampler = sampler;
        saved->context->gl.BindSampler(S2D_PAGE_UNIT, sampler);
    }
}

void s2d_bind_texture(s2d_gl_state *saved, GLuint unit, GLuint texture) {
    const GladGLContext *gl = &saved->context->gl;
    set_active_texture(saved, GL_TEXTURE0 + unit);
    if (!(saved->units >> unit & 1)) {
        saved->units |= 1U << unit;
        if (!saved->exclusive) {
            gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &saved->textures[unit]);
            gl->GetIntegerv(GL_SAMPLER_BINDING, &saved->samplers[unit]);
        }
        if (saved->exclusive || saved->samplers[unit]) {
            gl->BindSampler(unit, 0);
        }
    }
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

void s2d_bind_texture_array(s2d_gl_state *saved, GLuint texture) {
    const GladGLContext *gl = &saved->context->gl;
    s2d_bind_texture(saved, S2D_PAGE_UNIT, 0);
    if (!saved->has_texture_array && !saved->exclusive) {
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &saved->texture_array);
    }
    saved->has_texture_array = true;
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

void s2d_set_blend_alpha(s2d_gl_state *saved, float alpha) {
    const GladGLContext *gl = &saved->context->gl;
    if (!saved->has_blend_color && !saved->exclusive) {
        gl->GetFloatv(GL_BLEND_COLOR, saved->blend_color);
    }
    saved->has_blend_color = true;
    gl->BlendColor(0, 0, 0, alpha);
}

void s2d_borrow_depth_state(s2d_gl_state *saved) {
    const GladGLContext *gl = &saved->context->gl;
    if (saved->has_depth) {
        return;
    }
    saved->has_depth = true;
    saved->depth_mask = GL_TRUE;
    saved->depth_function = GL_LESS;
    if (!saved->exclusive) {
        gl->GetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
        gl->GetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
    }
    gl->DepthMask(GL_TRUE);
    gl->DepthFunc(GL_LESS);
}

/* `switched_on` is what GL has now. */
static void set_for_drawing(const s2d_context *context, uint32_t switched_on) {
    const GladGLContext *gl = &context->gl;
    flip_switches(gl, switched_on, wanted_switches(context));
    gl->BlendEquation(GL_FUNC_ADD);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (!context->es) {
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

void s2d_borrow_state(const s2d_context *context, s2d_gl_state *saved) {
    save(context, saved);
    set_for_drawing(context, saved->switches);
}

void s2d_take_state(const s2d_context *context, s2d_gl_state *saved, int width, int height) {
    *saved = (s2d_gl_state){.context = context,
                            .exclusive = true,
                            .switches = DITHER | (context->es && context->can_switch_srgb ? SRGB : 0),
                            .framebuffer = context->first_framebuffer,
                            .active_texture = GL_TEXTURE0,
                            .viewport = {0, 0, width, height},
                            .scissor = {0, 0, width, height},
                            .blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                            .now = {.viewport.width = -1, .scissor.width = -1}};
    /* The game may have changed anything since the last draw, so every switch is set. */
    set_for_drawing(context, all_switches(context) ^ wanted_switches(context));
}

void s2d_return_state(s2d_gl_state *saved) {
    const s2d_context *context = saved->context;
    if (saved->uploading && !saved->exclusive) {
        s2d_return_transfer_state(context, &saved->upload);
    }
    const GladGLContext *gl = &context->gl;
    flip_switches(gl, wanted_switches(context), saved->switches);
    /* A program that the game deleted while it was in use ended when ours took its place. */
    gl->UseProgram(saved->program && gl->IsProgram((GLuint)saved->program) ? (GLuint)saved->program : 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->framebuffer);
    gl->BindVertexArray((GLuint)saved->vertex_array);

    /* Binding the same streams again in the next frame costs the driver least. */
    const uint32_t kept = saved->exclusive ? UINT32_MAX << S2D_LIST_UNIT : 0;
    for (uint32_t units = saved->units & ~kept; units; units &= units - 1) {
        const GLuint unit = s2d_lowest_bit(units);
        set_active_texture(saved, GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)saved->textures[unit]);
        if (saved->samplers[unit] || (unit == S2D_PAGE_UNIT && saved->now.page_sampler)) {
            gl->BindSampler(unit, (GLuint)saved->samplers[unit]);
        }
    }
    if (saved->has_texture_array) {
        set_active_texture(saved, GL_TEXTURE0 + S2D_PAGE_UNIT);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)saved->texture_array);
    }
    if (saved->has_depth) {
        gl->DepthMask(saved->depth_mask);
        gl->DepthFunc((GLenum)saved->depth_function);
    }
    if (saved->has_blend_color) {
        gl->BlendColor(saved->blend_color[0], saved->blend_color[1], saved->blend_color[2], saved->blend_color[3]);
    }
    set_active_texture(saved, (GLenum)saved->active_texture);
    s2d_set_viewport(saved, saved->viewport);
    s2d_set_scissor(saved, saved->scissor);
    gl->BlendFuncSeparate((GLenum)saved->blend_factors[0], (GLenum)saved->blend_factors[1],
                          (GLenum)saved->blend_factors[2], (GLenum)saved->blend_factors[3]);
    gl->ClearColor(saved->clear_color[0], saved->clear_color[1], saved->clear_color[2], saved->clear_color[3]);
    if (saved->exclusive) {
        return; /* drawing leaves the rest as GL's defaults */
    }
    gl->BlendEquationSeparate((GLenum)saved->blend_equations[0], (GLenum)saved->blend_equations[1]);
    gl->ColorMask(saved->color_mask[0], saved->color_mask[1], saved->color_mask[2], saved->color_mask[3]);
    if (!context->es) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
    }
}

typedef struct transfer_names {
    GLenum buffer, binding;
    GLenum settings[4]; /* the alignment first */
} transfer_names;

static const transfer_names transfers[] = {
    [S2D_UPLOAD] = {GL_PIXEL_UNPACK_BUFFER,
                    GL_PIXEL_UNPACK_BUFFER_BINDING,
                    {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}},
    [S2D_DOWNLOAD] = {GL_PIXEL_PACK_BUFFER,
                      GL_PIXEL_PACK_BUFFER_BINDING,
                      {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}}};

static void apply_transfer_state(const GladGLContext *gl, const s2d_transfer_state *state) {
    const transfer_names *names = &transfers[state->direction];
    gl->BindBuffer(names->buffer, (GLuint)state->buffer);
    for (size_t i = 0; i < S2D_COUNT_OF(names->settings); i++) {
        gl->PixelStorei(names->settings[i], state->settings[i]);
    }
}

s2d_transfer_state s2d_borrow_transfer_state(const s2d_context *context, s2d_transfer direction) {
    const transfer_names *names = &transfers[direction];
    s2d_transfer_state saved = {.direction = direction};
    context->gl.GetIntegerv(names->binding, &saved.buffer);
    for (size_t i = 0; i < S2D_COUNT_OF(names->settings); i++) {
        context->gl.GetIntegerv(names->settings[i], &saved.settings[i]);
    }
    apply_transfer_state(&context->gl, &(s2d_transfer_state){.direction = direction, .settings = {4}});
    return saved;
}

void s2d_return_transfer_state(const s2d_context *context, const s2d_transfer_state *saved) {
    apply_transfer_state(&context->gl, saved);
}

void s2d_borrow_upload_state(s2d_gl_state *saved) {
    if (saved->uploading) {
        return;
    }
    saved->uploading = true;
    if (saved->exclusive) {
        saved->upload = (s2d_transfer_state){.direction = S2D_UPLOAD, .settings = {4}};
        apply_transfer_state(&saved->context->gl, &saved->upload);
    } else {
        saved->upload = s2d_borrow_transfer_state(saved->context, S2D_UPLOAD);
    }
}
