#include "render/program.h"

#include "base/error.h"

#include <s2d_shaders.h>
#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 768 };

static const char *trimmed(char *log) {
    for (size_t length = strlen(log); length > 0 && log[length - 1] == '\n'; length--) {
        log[length - 1] = '\0';
    }
    for (char *line_end = strchr(log, '\n'); line_end; line_end = strchr(line_end, '\n')) {
        *line_end = ' ';
    }
    return log;
}

static size_t count_lines(const char *text) {
    size_t lines = 1;
    for (; *text; text++) {
        lines += text[0] == '\n' && text[1];
    }
    return lines;
}

/* `effect` is a material's source, or NULL. */
static bool attach(const s2d_context *context, GLuint program, GLenum stage, const char *source, const char *effect,
                   unsigned features, const char *where) {
    const GladGLContext *gl = &context->gl;
    const char *own = stage == GL_FRAGMENT_SHADER ? effect : NULL;
    const bool normals = stage == GL_FRAGMENT_SHADER && (features & S2D_FEATURE_NORMALS);
    /* This passes for the effect's last line, so that even a missing brace is reported by its own line numbers. */
    char ending[128] = "";
    if (own) {
        (void)snprintf(ending, sizeof ending,
                       "\n#line %zu 0\nhighp vec4 s2d_call_effect(highp vec2 s2d_uv) { return s2d_effect(s2d_uv); }",
                       count_lines(own));
    }
    const char *parts[] = {
        context->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n",
        effect ? "#define S2D_MATERIAL\n" : "",
        context->stream_row_bits == 12 ? "#define S2D_ROW_BITS 12u\n" : "#define S2D_ROW_BITS 11u\n",
        context->subpixel_bits >= 8 ? "#define S2D_SUBPIXEL (1.0 / 256.0)\n" : "#define S2D_SUBPIXEL (1.0 / 16.0)\n",
        features & S2D_FEATURE_NEAREST ? "#define S2D_NEAREST\n" : "",
        features & S2D_FEATURE_ROUNDED ? "#define S2D_ROUNDED\n" : "",
        features & S2D_FEATURE_GROUPS ? "#define S2D_GROUPS\n" : "",
        features & S2D_FEATURE_SHARP ? "#define S2D_SHARP\n" : "",
        features & S2D_FEATURE_MASKED ? "#define S2D_MASKED\n" : "",
        features & S2D_FEATURE_FIELDS ? "#define S2D_FIELDS\n" : "",
        features & S2D_FEATURE_TILED ? "#define S2D_TILED\n" : "",
        features & S2D_FEATURE_MIXED ? "#define S2D_MIXED\n" : "",
        features & S2D_FEATURE_MIPMAPS ? "#define S2D_MIPMAPS\n" : "",
        features & (S2D_FEATURE_FRINGES | S2D_FEATURE_OUTLINE) ? "#define S2D_FRINGES\n" : "",
        features & S2D_FEATURE_GRADIENT ? "#define S2D_GRADIENT\n" : "",
        features & S2D_FEATURE_OUTLINE ? "#define S2D_OUTLINE\n" : "",
        features & S2D_FEATURE_PARTS ? "#define S2D_PARTS\n" : "",
        effect || features & (S2D_FEATURE_EFFECTS | S2D_FEATURE_PARTS) ? "#define S2D_EFFECTS\n" : "",
        features & S2D_FEATURE_NO_SPRITES ? "#define S2D_SPRITES false\n" : "#define S2D_SPRITES true\n",
        features & S2D_FEATURE_NO_QUADS ? "#define S2D_QUADS false\n" : "#define S2D_QUADS true\n",
        features & S2D_FEATURE_NO_PLAYING ? "#define S2D_PLAYING false\n" : "#define S2D_PLAYING true\n",
        normals ? "#define main s2d_color_main\n" : "",
        source,
        normals ? s2d_shader_normals_frag : "",
        "#line 1 0\n",
        own ? own : "",
        ending};
    const GLuint shader = gl->CreateShader(stage);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->ShaderSource(shader, S2D_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || s2d_fail(where, "the shader does not compile: %s", trimmed(log));
}

static bool link_program(const GladGLContext *gl, GLuint program, const char *where) {
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || s2d_fail(where, "the shader does not link: %s", trimmed(log));
}

static bool find_uniforms(const GladGLContext *gl, const s2d_allocator *allocator, s2d_program *program,
                          const char *where) {
    const GLuint name = program->name;
    program->to_clip = gl->GetUniformLocation(name, "s2d_u_to_clip");
    program->origin.location = gl->GetUniformLocation(name, "s2d_u_origin");
    program->steps.location = gl->GetUniformLocation(name, "s2d_u_steps");
    program->copies.location = gl->GetUniformLocation(name, "s2d_u_copies");
    program->page.location = gl->GetUniformLocation(name, "s2d_u_page");
    program->mix.location = gl->GetUniformLocation(name, "s2d_u_mix");
    program->tile.location = gl->GetUniformLocation(name, "s2d_u_tile");
    program->pixel_art.location = gl->GetUniformLocation(name, "s2d_u_pixel_art");
    program->mask_gain.location = gl->GetUniformLocation(name, "s2d_u_mask_gain");
    program->upside_down.location = gl->GetUniformLocation(name, "s2d_u_upside_down");
    program->time.location = gl->GetUniformLocation(name, "s2d_u_time");
    program->backdrop_axes.location = gl->GetUniformLocation(name, "s2d_u_backdrop_axes");
    program->backdrop_box.location = gl->GetUniformLocation(name, "s2d_u_backdrop_box");
    program->backdrop_alpha.location = gl->GetUniformLocation(name, "s2d_u_backdrop_alpha");
    program->range.location = gl->GetUniformLocation(name, "s2d_u_range");
    program->viewport.location = gl->GetUniformLocation(name, "s2d_u_viewport");
    static const char *const samplers[S2D_UNITS] = {[S2D_MASK_UNIT] = "s2d_u_mask",
                                                    [S2D_PICTURE_UNIT] = "s2d_u_picture",
                                                    [S2D_LIST_UNIT] = "s2d_u_list",
                                                    [S2D_TABLE_UNIT] = "s2d_u_table",
                                                    [S2D_PLAYING_UNIT] = "s2d_u_playing",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_POSITIONS] =
                                                        "s2d_u_positions",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_AXES] = "s2d_u_axes",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_SHAPES] = "s2d_u_shapes",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_PAINTS] = "s2d_u_paints",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_FRAMES] = "s2d_u_frames",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_POOL] = "s2d_u_pool",
                                                    [S2D_FIRST_STREAM_UNIT + (int) S2D_STREAM_POSES] = "s2d_u_poses"};
    for (int unit = 0; unit < S2D_UNITS; unit++) {
        program->samplers[unit] = samplers[unit] ? gl->GetUniformLocation(name, samplers[unit]) : -1;
    }
    program->normals.location = gl->GetUniformLocation(name, "s2d_u_normals");
    program->mask_origin.location = gl->GetUniformLocation(name, "s2d_u_mask_origin");

    GLint count = 0;
    gl->GetProgramiv(name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        s2d_uniform uniform = {.name = ""};
        GLsizei length = 0;
        gl->GetActiveUniform(name, i, sizeof uniform.name, &length, &uniform.length, &uniform.type, uniform.name);
        uniform.location = gl->GetUniformLocation(name, uniform.name);
        if (length > 3 && strcmp(uniform.name + length - 3, "[0]") == 0) {
            uniform.name[length - 3] = '\0';
        }
        const bool ours = strncmp(uniform.name, "s2d_", 4) == 0 || strncmp(uniform.name, "gl_", 3) == 0;
        if (!ours && !S2D_PUSH(allocator, &program->uniforms, uniform)) {
            return s2d_fail_within(where);
        }
    }
    return true;
}

static void free_program(const s2d_context *context, const s2d_allocator *allocator, s2d_program *program) {
    if (program && context) {
        context->gl.DeleteProgram(program->name);
    }
    if (program) {
        S2D_FREE_ARRAY(allocator, &program->uniforms);
        s2d_free(allocator, program);
    }
}

s2d_program *s2d_shader_variant(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader,
                                unsigned features, const char *where) {
    for (s2d_program *variant = shader->variants; variant; variant = variant->next) {
        if (variant->features == features) {
            return variant;
        }
    }
    s2d_program *program = s2d_allocate(allocator, 1, sizeof *program);
    if (!program) {
        s2d_fail_within(where);
        return NULL;
    }
    program->name = context->gl.CreateProgram();
    if (attach(context, program->name, GL_VERTEX_SHADER, s2d_shader_quad_vert, shader->effect, features, where) &&
        attach(context, program->name, GL_FRAGMENT_SHADER, s2d_shader_quad_frag, shader->effect, features, where) &&
        link_program(&context->gl, program->name, where) && find_uniforms(&context->gl, allocator, program, where)) {
        program->next = shader->variants;
        program->features = features;
        return shader->variants = program;
    }
    free_program(context, allocator, program);
    return NULL;
}

void s2d_shader_free_variants(const s2d_context *context, const s2d_allocator *allocator, s2d_shader *shader) {
    while (shader->variants) {
        s2d_program *variant = shader->variants;
        shader->variants = variant->next;
        free_program(context, allocator, variant);
    }
}

s2d_program s2d_build_scatter_program(const s2d_context *context, const char *where) {
    const GladGLContext *gl = &context->gl;
    const GLuint name = gl->CreateProgram();
    if (attach(context, name, GL_VERTEX_SHADER, s2d_shader_scatter_vert, NULL, 0, where) &&
        attach(context, name, GL_FRAGMENT_SHADER, s2d_shader_scatter_frag, NULL, 0, where) &&
        link_program(gl, name, where)) {
        s2d_program program = {.name = name, .range.location = gl->GetUniformLocation(name, "s2d_u_range")};
        for (int unit = 0; unit < S2D_UNITS; unit++) {
            program.samplers[unit] = unit == S2D_LIST_UNIT ? gl->GetUniformLocation(name, "s2d_u_points") : -1;
        }
        return program;
    }
    gl->DeleteProgram(name);
    return (s2d_program){0};
}

void s2d_use_program(const GladGLContext *gl, s2d_program *program) {
    gl->UseProgram(program->name);
    for (GLint unit = 0; !program->has_units && unit < S2D_UNITS; unit++) {
        gl->Uniform1iv(program->samplers[unit], 1, &unit);
    }
    program->has_units = true;
}

/* Notes the value, and returns whether GL lacks it. */
static bool takes_new_value(s2d_own_uniform *uniform, const void *value, size_t size) {
    const bool is_new = uniform->location >= 0 && memcmp(uniform->bits, value, size) != 0;
    memcpy(uniform->bits, value, size);
    return is_new;
}

void s2d_set_floats(const GladGLContext *gl, s2d_own_uniform *uniform, const GLfloat *values, size_t count) {
    if (takes_new_value(uniform, values, count * sizeof *values)) {
        const PFNGLUNIFORM1FVPROC setters[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        setters[count - 1](uniform->location, 1, values);
    }
}

void s2d_set_integers(const GladGLContext *gl, s2d_own_uniform *uniform, const GLint *values, size_t count) {
    if (takes_new_value(uniform, values, count * sizeof *values)) {
        const PFNGLUNIFORM1IVPROC setters[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
        setters[count - 1](uniform->location, 1, values);
    }
}
