#include "render/srgb.h"

#include "base/error.h"

#include <s2d_shaders.h>

bool s2d_target_encodes_srgb(const s2d_context *context) {
    return !context->can_switch_srgb &&
           s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

static void attach(const GladGLContext *gl, GLuint program, GLenum stage, const char *source) {
    const char *parts[] = {"#version 300 es\nprecision highp float;\n", source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, S2D_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static bool build_program(const GladGLContext *gl, s2d_srgb_pass *pass) {
    const GLuint program = gl->CreateProgram();
    GLint linked = GL_FALSE;
    attach(gl, program, GL_VERTEX_SHADER, s2d_shader_srgb_vert);
    attach(gl, program, GL_FRAGMENT_SHADER, s2d_shader_srgb_frag);
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        gl->DeleteProgram(program);
        return s2d_fail("an sRGB target", "the shader that copies to it does not link");
    }
    pass->program = program;
    pass->to_srgb = gl->GetUniformLocation(program, "s2d_u_to_srgb");
    return true;
}

/* The texture reaches to the area's far corner, so that a pixel has the same place in it as in the target. */
static bool draw_into(s2d_gl_state *state, s2d_gl_texture *texture, GLint format, s2d_area area) {
    const GladGLContext *gl = &state->context->gl;
    const int width = area.x + area.width > texture->width ? area.x + area.width : texture->width;
    const int height = area.y + area.height > texture->height ? area.y + area.height : texture->height;
    const bool grows = !texture->name || width > texture->width || height > texture->height;
    if (grows) {
        s2d_allocate_texture(state, S2D_PAGE_UNIT, texture,
                             (s2d_texture_format){format, GL_RGBA, GL_UNSIGNED_BYTE, GL_NEAREST, GL_NEAREST},
                             width > 0 ? width : 1, height > 0 ? height : 1, NULL);
    }
    s2d_draw_into(gl, texture);
    if (grows && gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        s2d_delete_texture(gl, texture);
        return s2d_fail("out of memory", "GL has no room for a copy of the sRGB target, of %d x %d", width, height);
    }
    return true;
}

/* Into the bound framebuffer. */
static void copy(const s2d_srgb_pass *pass, s2d_gl_state *state, const s2d_gl_texture *source, s2d_area area) {
    const GladGLContext *gl = &state->context->gl;
    s2d_set_viewport(state, area);
    s2d_set_scissor(state, area);
    gl->BlendFuncSeparate(GL_ONE, GL_ZERO, GL_ONE, GL_ZERO);
    gl->UseProgram(pass->program);
    gl->Uniform1iv(pass->to_srgb, 1, &(GLint){source == &pass->picture});
    s2d_bind_texture(state, S2D_PAGE_UNIT, source->name);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}

static bool read_contents(s2d_srgb_pass *pass, s2d_gl_state *state, s2d_area area) {
    const GladGLContext *gl = &state->context->gl;
    if (!draw_into(state, &pass->contents, GL_SRGB8_ALPHA8, area)) {
        return false;
    }
    GLint reading = pass->target;
    if (!state->exclusive) {
        gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &reading);
    }
    const int right = area.x + area.width;
    const int top = area.y + area.height;
    s2d_set_scissor(state, area);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)pass->target);
    gl->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)reading);
    return true;
}

bool s2d_begin_srgb_pass(s2d_srgb_pass *pass, s2d_gl_state *state, s2d_area area, bool keep_contents) {
    pass->target = state->framebuffer;
    if (!(pass->program || build_program(&state->context->gl, pass)) ||
        (keep_contents && !read_contents(pass, state, area)) || !draw_into(state, &pass->picture, GL_RGBA8, area)) {
        return false;
    }
    if (keep_contents) {
        copy(pass, state, &pass->contents, area);
    }
    state->framebuffer = (GLint)pass->picture.framebuffer;
    return true;
}

void s2d_end_srgb_pass(const s2d_srgb_pass *pass, s2d_gl_state *state, s2d_area area, bool drawn) {
    state->framebuffer = pass->target;
    if (drawn) {
        state->context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)pass->target);
        copy(pass, state, &pass->picture, area);
    }
}

void s2d_delete_srgb_pass(const GladGLContext *gl, s2d_srgb_pass *pass) {
    s2d_delete_texture(gl, &pass->picture);
    s2d_delete_texture(gl, &pass->contents);
    gl->DeleteProgram(pass->program);
}
