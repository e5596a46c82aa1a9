#include "render/program.h"

#include "base/error.h"

#include <s2d_shaders.h>

enum { LOG_SIZE = 512 };

static bool attach(const s2d_context *context, GLuint program, GLenum stage, const char *source, const char *call) {
    const GladGLContext *gl = &context->gl;
    const char *parts[] = {
        context->es ? "#version 300 es\nprecision highp float;\n#line 1\n" : "#version 330 core\n#line 1\n", source};
    const GLuint shader = gl->CreateShader(stage);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->ShaderSource(shader, S2D_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || s2d_fail(call, "the driver cannot compile a shader: %s", log);
}

static bool link_program(const GladGLContext *gl, GLuint program, const char *call) {
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || s2d_fail(call, "the driver cannot link the shaders: %s", log);
}

bool s2d_program_build(const s2d_context *context, s2d_program *program, const char *call) {
    const GladGLContext *gl = &context->gl;
    const GLuint name = gl->CreateProgram();
    if (!attach(context, name, GL_VERTEX_SHADER, s2d_shader_quad_vert, call) ||
        !attach(context, name, GL_FRAGMENT_SHADER, s2d_shader_quad_frag, call) || !link_program(gl, name, call)) {
        gl->DeleteProgram(name);
        return false;
    }
    *program = (s2d_program){.name = name,
                             .to_clip = gl->GetUniformLocation(name, "u_to_clip"),
                             .origin = gl->GetUniformLocation(name, "u_origin"),
                             .steps = gl->GetUniformLocation(name, "u_steps"),
                             .copies = gl->GetUniformLocation(name, "u_copies"),
                             .page = gl->GetUniformLocation(name, "u_page")};
    return true;
}
