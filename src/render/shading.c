#include "render/shading.h"

static void attach(const s2d_context *context, GLuint program, GLenum stage, const char *before, const char *source) {
    const GladGLContext *gl = &context->gl;
    const char *parts[] = {context->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                       : "#version 330 core\n",
                           before, source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, S2D_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static bool build(const s2d_context *context, s2d_own_program *program, const s2d_shading *shading) {
    static const char *const macros[S2D_SHADING_TYPES] = {[S2D_SHADE_COPY] = "#define COPY\n",
                                                          [S2D_SHADE_BLUR] = "#define BLUR\n",
                                                          [S2D_SHADE_BRIGHT] = "#define BRIGHT\n",
                                                          [S2D_SHADE_BLOOM] = "#define BLOOM\n",
                                                          [S2D_SHADE_SHADOW] = "#define SHADOW\n",
                                                          [S2D_SHADE_MATRIX] = "#define MATRIX\n",
                                                          [S2D_SHADE_TABLE] = "#define TABLE\n",
                                                          [S2D_SHADE_VIGNETTE] = "#define VIGNETTE\n",
                                                          [S2D_SHADE_AVERAGE] = "#define AVERAGE\n",
                                                          [S2D_SHADE_BLOCKS] = "#define BLOCKS\n",
                                                          [S2D_SHADE_NORMALS] = "#define NORMALS\n",
                                                          [S2D_SHADE_LIT] = "#define LIT\n",
                                                          [S2D_SHADE_FADE] = "#define FADE\n",
                                                          [S2D_SHADE_SLIDE] = "#define SLIDE\n",
                                                          [S2D_SHADE_WIPE] = "#define WIPE\n",
                                                          [S2D_SHADE_LIGHTS] = "",
                                                          [S2D_SHADE_SHADOW_MAP] = ""};
    const GladGLContext *gl = &context->gl;
    const GLuint name = gl->CreateProgram();
    GLint linked = GL_FALSE;
    attach(context, name, GL_VERTEX_SHADER, shading->source->before_vertex, shading->source->vertex);
    attach(context, name, GL_FRAGMENT_SHADER, macros[shading->type], shading->source->fragment);
    gl->LinkProgram(name);
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        gl->GetProgramInfoLog(name, sizeof log, NULL, log);
        gl->DeleteProgram(name);
        return s2d_fail("a shader of the library's own", "it does not link: %.*s", (int)strcspn(log, "\n"), log);
    }
    *program =
        (s2d_own_program){name, gl->GetUniformLocation(name, "u_area"), gl->GetUniformLocation(name, "u_numbers")};
    gl->UseProgram(name);
    static const char *const samplers[S2D_SHADING_INPUTS] = {"u_first", "u_second", "u_third"};
    for (GLint unit = 0; unit < S2D_SHADING_INPUTS; unit++) {
        gl->Uniform1iv(gl->GetUniformLocation(name, samplers[unit]), 1, &unit);
    }
    gl->Uniform1iv(gl->GetUniformLocation(name, "u_table"), 1, &(GLint){S2D_TABLE_UNIT});
    return true;
}

/* Makes it current, and tells it where the pass lies. */
static bool use_program(const s2d_context *context, s2d_own_program *program, const s2d_shading *shading,
                        const s2d_pass *pass) {
    if (!program->name && !build(context, program, shading)) {
        return false;
    }
    const s2d_vec2 half = {(float)pass->width / 2, (float)pass->height / 2};
    context->gl.UseProgram(program->name);
    context->gl.Uniform4f(program->area, (float)pass->x + half.x, (float)pass->y + half.y, half.x,
                          pass->top_down ? -half.y : half.y);
    return true;
}

void s2d_delete_own_program(const GladGLContext *gl, const s2d_own_program *program) {
    if (program->name) {
        gl->DeleteProgram(program->name);
    }
}

bool s2d_shade(const s2d_context *context, s2d_own_program programs[S2D_SHADING_TYPES], const s2d_shading *shading,
               const s2d_pass *pass) {
    const GladGLContext *gl = &context->gl;
    s2d_own_program *program = &programs[shading->type];
    if (!use_program(context, program, shading, pass)) {
        return false;
    }
    float numbers[sizeof shading->numbers / sizeof(float)];
    memcpy(numbers, &shading->numbers, sizeof numbers);
    const GLenum kept = shading->blends ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO;
    const bool nearest_wins = shading->type == S2D_SHADE_SHADOW_MAP;
    gl->Uniform4fv(program->numbers, S2D_COUNT_OF(numbers) / 4, numbers);
    gl->BlendFuncSeparate(GL_ONE, kept, GL_ONE, kept);
    if (nearest_wins) {
        gl->Enable(GL_DEPTH_TEST);
    }
    if (shading->instances > 0) {
        gl->DrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)shading->quads * 6, (GLsizei)shading->instances);
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    if (nearest_wins) {
        gl->Disable(GL_DEPTH_TEST);
    }
    return true;
}
