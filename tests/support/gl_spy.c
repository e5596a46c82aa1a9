#define GL_GLEXT_PROTOTYPES /* only for their types */
#include "support/gl_spy.h"

#include "support/gl.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Each row has a function's name, its parameters, and what to note before it is called. The arguments are a, b, c... */
/* clang-format off */
#define FUNCTIONS(VOID, VALUE) \
    VOID(ActiveTexture, 1, (GLenum), PLAIN) \
    VOID(AttachShader, 2, (GLuint, GLuint), PLAIN) \
    VOID(BindBuffer, 2, (GLenum, GLuint), PLAIN) \
    VOID(BindFramebuffer, 2, (GLenum, GLuint), PLAIN) \
    VOID(BindRenderbuffer, 2, (GLenum, GLuint), PLAIN) \
    VOID(BindSampler, 2, (GLuint, GLuint), PLAIN) \
    VOID(BindTexture, 2, (GLenum, GLuint), PLAIN) \
    VOID(BindVertexArray, 1, (GLuint), PLAIN) \
    VOID(BlendEquation, 1, (GLenum), PLAIN) \
    VOID(BlendEquationSeparate, 2, (GLenum, GLenum), PLAIN) \
    VOID(BlendFunc, 2, (GLenum, GLenum), PLAIN) \
    VOID(BlendFuncSeparate, 4, (GLenum, GLenum, GLenum, GLenum), PLAIN) \
    VOID(BlitFramebuffer, 10, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum), \
         note_pass()) \
    VOID(BufferData, 4, (GLenum, GLsizeiptr, const void *, GLenum), note_new_buffer(a, b, c)) \
    VOID(BufferSubData, 4, (GLenum, GLintptr, GLsizeiptr, const void *), \
         note_upload(&buffers, bound_buffer(a), (uint64_t)c)) \
    VALUE(GLenum, CheckFramebufferStatus, 1, (GLenum), QUERY) \
    VOID(Clear, 1, (GLbitfield), note_pass()) \
    VOID(ClearColor, 4, (GLfloat, GLfloat, GLfloat, GLfloat), PLAIN) \
    VALUE(GLenum, ClientWaitSync, 3, (GLsync, GLbitfield, GLuint64), counts.fence_waits++) \
    VOID(ColorMask, 4, (GLboolean, GLboolean, GLboolean, GLboolean), PLAIN) \
    VOID(CompileShader, 1, (GLuint), PLAIN) \
    VOID(CopyBufferSubData, 5, (GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr), PLAIN) \
    VALUE(GLuint, CreateProgram, 0, (), PLAIN) \
    VALUE(GLuint, CreateShader, 1, (GLenum), PLAIN) \
    VOID(DeleteBuffers, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(DeleteFramebuffers, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(DeleteProgram, 1, (GLuint), PLAIN) \
    VOID(DeleteRenderbuffers, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(DeleteSamplers, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(DeleteShader, 1, (GLuint), PLAIN) \
    VOID(DeleteSync, 1, (GLsync), counts.fences_deleted++) \
    VOID(DeleteTextures, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(DeleteVertexArrays, 2, (GLsizei, const GLuint *), PLAIN) \
    VOID(Disable, 1, (GLenum), PLAIN) \
    VOID(DisableVertexAttribArray, 1, (GLuint), PLAIN) \
    VOID(DrawArrays, 3, (GLenum, GLint, GLsizei), note_draw()) \
    VOID(DrawArraysInstanced, 4, (GLenum, GLint, GLsizei, GLsizei), note_draw()) \
    VOID(DrawElements, 4, (GLenum, GLsizei, GLenum, const void *), note_draw()) \
    VOID(DrawElementsInstanced, 5, (GLenum, GLsizei, GLenum, const void *, GLsizei), note_draw()) \
    VOID(Enable, 1, (GLenum), PLAIN) \
    VOID(EnableVertexAttribArray, 1, (GLuint), PLAIN) \
    VALUE(GLsync, FenceSync, 2, (GLenum, GLbitfield), counts.fences++) \
    VOID(Finish, 0, (), PLAIN) \
    VOID(Flush, 0, (), PLAIN) \
    VOID(FramebufferRenderbuffer, 4, (GLenum, GLenum, GLenum, GLuint), PLAIN) \
    VOID(FramebufferTexture2D, 5, (GLenum, GLenum, GLenum, GLuint, GLint), PLAIN) \
    VOID(GenBuffers, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenFramebuffers, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenRenderbuffers, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenSamplers, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenTextures, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenVertexArrays, 2, (GLsizei, GLuint *), PLAIN) \
    VOID(GenerateMipmap, 1, (GLenum), PLAIN) \
    VOID(GetActiveUniform, 7, (GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *), QUERY) \
    VALUE(GLint, GetAttribLocation, 2, (GLuint, const GLchar *), QUERY) \
    VOID(GetBooleanv, 2, (GLenum, GLboolean *), QUERY) \
    VOID(GetBufferParameteri64v, 3, (GLenum, GLenum, GLint64 *), QUERY) \
    VOID(GetBufferParameteriv, 3, (GLenum, GLenum, GLint *), QUERY) \
    VALUE(GLenum, GetError, 0, (), QUERY) \
    VOID(GetFloatv, 2, (GLenum, GLfloat *), QUERY) \
    VOID(GetFramebufferAttachmentParameteriv, 4, (GLenum, GLenum, GLenum, GLint *), QUERY) \
    VOID(GetIntegerv, 2, (GLenum, GLint *), QUERY) \
    VOID(GetProgramInfoLog, 4, (GLuint, GLsizei, GLsizei *, GLchar *), QUERY) \
    VOID(GetProgramiv, 3, (GLuint, GLenum, GLint *), QUERY) \
    VOID(GetSamplerParameterfv, 3, (GLuint, GLenum, GLfloat *), QUERY) \
    VOID(GetShaderInfoLog, 4, (GLuint, GLsizei, GLsizei *, GLchar *), QUERY) \
    VOID(GetShaderiv, 3, (GLuint, GLenum, GLint *), QUERY) \
    VALUE(const GLubyte *, GetString, 1, (GLenum), QUERY) \
    VALUE(const GLubyte *, GetStringi, 2, (GLenum, GLuint), QUERY) \
    VOID(GetTexParameteriv, 3, (GLenum, GLenum, GLint *), QUERY) \
    VALUE(GLint, GetUniformLocation, 2, (GLuint, const GLchar *), QUERY) \
    VOID(GetVertexAttribiv, 3, (GLuint, GLenum, GLint *), QUERY) \
    VALUE(GLboolean, IsBuffer, 1, (GLuint), QUERY) \
    VALUE(GLboolean, IsEnabled, 1, (GLenum), QUERY) \
    VALUE(GLboolean, IsFramebuffer, 1, (GLuint), QUERY) \
    VALUE(GLboolean, IsProgram, 1, (GLuint), QUERY) \
    VALUE(GLboolean, IsSampler, 1, (GLuint), QUERY) \
    VALUE(GLboolean, IsTexture, 1, (GLuint), QUERY) \
    VALUE(GLboolean, IsVertexArray, 1, (GLuint), QUERY) \
    VOID(LinkProgram, 1, (GLuint), PLAIN) \
    VOID(MultiDrawElements, 5, (GLenum, const GLsizei *, GLenum, const void *const *, GLsizei), note_draw()) \
    VOID(PixelStorei, 2, (GLenum, GLint), PLAIN) \
    VOID(PolygonMode, 2, (GLenum, GLenum), PLAIN) \
    VOID(ReadPixels, 7, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *), QUERY) \
    VOID(RenderbufferStorage, 4, (GLenum, GLenum, GLsizei, GLsizei), PLAIN) \
    VOID(SamplerParameterf, 3, (GLuint, GLenum, GLfloat), PLAIN) \
    VOID(SamplerParameteri, 3, (GLuint, GLenum, GLint), PLAIN) \
    VOID(Scissor, 4, (GLint, GLint, GLsizei, GLsizei), PLAIN) \
    VOID(ShaderSource, 4, (GLuint, GLsizei, const GLchar *const *, const GLint *), PLAIN) \
    VOID(TexImage2D, 9, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *), \
         note_new_texture(b, image_bytes(d, e, g, h), i)) \
    VOID(TexParameteri, 3, (GLenum, GLenum, GLint), PLAIN) \
    VOID(TexSubImage2D, 9, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *), \
         note_upload(&textures, bound_texture(), image_bytes(e, f, g, h))) \
    VOID(Uniform1f, 2, (GLint, GLfloat), PLAIN) \
    VOID(Uniform1fv, 3, (GLint, GLsizei, const GLfloat *), PLAIN) \
    VOID(Uniform1i, 2, (GLint, GLint), PLAIN) \
    VOID(Uniform1iv, 3, (GLint, GLsizei, const GLint *), PLAIN) \
    VOID(Uniform1ui, 2, (GLint, GLuint), PLAIN) \
    VOID(Uniform2f, 3, (GLint, GLfloat, GLfloat), PLAIN) \
    VOID(Uniform2fv, 3, (GLint, GLsizei, const GLfloat *), PLAIN) \
    VOID(Uniform2i, 3, (GLint, GLint, GLint), PLAIN) \
    VOID(Uniform2iv, 3, (GLint, GLsizei, const GLint *), PLAIN) \
    VOID(Uniform3f, 4, (GLint, GLfloat, GLfloat, GLfloat), PLAIN) \
    VOID(Uniform3fv, 3, (GLint, GLsizei, const GLfloat *), PLAIN) \
    VOID(Uniform3i, 4, (GLint, GLint, GLint, GLint), PLAIN) \
    VOID(Uniform3iv, 3, (GLint, GLsizei, const GLint *), PLAIN) \
    VOID(Uniform4f, 5, (GLint, GLfloat, GLfloat, GLfloat, GLfloat), PLAIN) \
    VOID(Uniform4fv, 3, (GLint, GLsizei, const GLfloat *), PLAIN) \
    VOID(Uniform4i, 5, (GLint, GLint, GLint, GLint, GLint), PLAIN) \
    VOID(Uniform4iv, 3, (GLint, GLsizei, const GLint *), PLAIN) \
    VOID(UniformMatrix2fv, 4, (GLint, GLsizei, GLboolean, const GLfloat *), PLAIN) \
    VOID(UniformMatrix3fv, 4, (GLint, GLsizei, GLboolean, const GLfloat *), PLAIN) \
    VOID(UniformMatrix4fv, 4, (GLint, GLsizei, GLboolean, const GLfloat *), PLAIN) \
    VOID(UseProgram, 1, (GLuint), PLAIN) \
    VOID(VertexAttribDivisor, 2, (GLuint, GLuint), PLAIN) \
    VOID(VertexAttribIPointer, 5, (GLuint, GLint, GLenum, GLsizei, const void *), PLAIN) \
    VOID(VertexAttribPointer, 6, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *), PLAIN) \
    VOID(Viewport, 4, (GLint, GLint, GLsizei, GLsizei), PLAIN)
/* clang-format on */

#define PLAIN (void)0
#define QUERY counts.queries++

#define PARAMETERS_0() void
#define PARAMETERS_1(A) A a
#define PARAMETERS_2(A, B) A a, B b
#define PARAMETERS_3(A, B, C) A a, B b, C c
#define PARAMETERS_4(A, B, C, D) A a, B b, C c, D d
#define PARAMETERS_5(A, B, C, D, E) A a, B b, C c, D d, E e
#define PARAMETERS_6(A, B, C, D, E, F) A a, B b, C c, D d, E e, F f
#define PARAMETERS_7(A, B, C, D, E, F, G) A a, B b, C c, D d, E e, F f, G g
#define PARAMETERS_9(A, B, C, D, E, F, G, H, I) A a, B b, C c, D d, E e, F f, G g, H h, I i
#define PARAMETERS_10(A, B, C, D, E, F, G, H, I, J) A a, B b, C c, D d, E e, F f, G g, H h, I i, J j
#define ARGUMENTS_0 ()
#define ARGUMENTS_1 (a)
#define ARGUMENTS_2 (a, b)
#define ARGUMENTS_3 (a, b, c)
#define ARGUMENTS_4 (a, b, c, d)
#define ARGUMENTS_5 (a, b, c, d, e)
#define ARGUMENTS_6 (a, b, c, d, e, f)
#define ARGUMENTS_7 (a, b, c, d, e, f, g)
#define ARGUMENTS_9 (a, b, c, d, e, f, g, h, i)
#define ARGUMENTS_10 (a, b, c, d, e, f, g, h, i, j)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define DECLARE_VALUE(type, name, count, types, note)                                                                  \
    static type(APIENTRY *real_##name)(PARAMETERS_##count types);                                                      \
    _Static_assert(_Generic(&gl##name, type(APIENTRY *)(PARAMETERS_##count types) : 1), "the row has GL's types");
#define DECLARE_VOID(name, count, types, note) DECLARE_VALUE(void, name, count, types, note)
/* NOLINTEND(bugprone-macro-parentheses) */
FUNCTIONS(DECLARE_VOID, DECLARE_VALUE)

enum { FRAMES_IN_FLIGHT = 3, TEXTURE_UNITS = 16, ATTRIBUTES = 16 };

/* By GL's name for a buffer or a texture: the first frame in which the GPU is done with it. */
typedef struct use_table {
    uint64_t *free_from;
    size_t count;
} use_table;

/* A colour attachment. Zeros for the window's. */
typedef struct attachment {
    GLint type, name;
} attachment;

typedef struct frame_state {
    bool begun, in_pass, drew_own;
    attachment own, target;
} frame_state;

static gl_spy_counts counts;
static use_table buffers, textures;
static uint64_t frame_number;
static frame_state frame;

static GLint get_integer(GLenum what) {
    GLint value = 0;
    real_GetIntegerv(what, &value);
    return value;
}

static GLint bound_texture(void) {
    return get_integer(GL_TEXTURE_BINDING_2D);
}

static GLint bound_buffer(GLenum target) {
    switch (target) {
    case GL_ARRAY_BUFFER:
        return get_integer(GL_ARRAY_BUFFER_BINDING);
    case GL_ELEMENT_ARRAY_BUFFER:
        return get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING);
    case GL_PIXEL_PACK_BUFFER:
        return get_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    case GL_PIXEL_UNPACK_BUFFER:
        return get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    case GL_UNIFORM_BUFFER:
        return get_integer(GL_UNIFORM_BUFFER_BINDING);
    case GL_TRANSFORM_FEEDBACK_BUFFER:
        return get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    default:
        return get_integer(target); /* the copy targets name their own bindings */
    }
}

static attachment bound_attachment(void) {
    attachment bound = {0};
    if (get_integer(GL_DRAW_FRAMEBUFFER_BINDING)) {
        real_GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                 GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &bound.type);
        real_GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                 GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &bound.name);
    }
    return bound;
}

static bool is_same(attachment a, attachment b) {
    return a.type == b.type && a.name == b.name;
}

static uint64_t *free_from(use_table *table, GLint name) {
    const size_t index = (GLuint)name;
    if (index >= table->count) {
        const size_t count = 2 * index + 1;
        uint64_t *grown = realloc(table->free_from, count * sizeof *grown);
        if (!grown)
            abort();
        memset(grown + table->count, 0, (count - table->count) * sizeof *grown);
        *table = (use_table){grown, count};
    }
    return &table->free_from[index];
}

static void mark_in_use(use_table *table, GLint name) {
    if (name)
        *free_from(table, name) = frame_number + FRAMES_IN_FLIGHT;
}

static uint64_t image_bytes(GLsizei width, GLsizei height, GLenum format, GLenum type) {
    const int channels = format == GL_RGBA || format == GL_RGBA_INTEGER ? 4
                         : format == GL_RGB || format == GL_RGB_INTEGER ? 3
                         : format == GL_RG || format == GL_RG_INTEGER   ? 2
                                                                        : 1;
    const uint64_t values = (uint64_t)width * (uint64_t)height * (uint64_t)channels;
    switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE:
        return values;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
        return 2 * values;
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
        return 4 * values;
    case GL_UNSIGNED_INT_2_10_10_10_REV:
        return values;
    default:
        SDL_Log("gl_spy does not know the size of pixel type 0x%X", type);
        abort();
    }
}

static void note_call(void) {
    counts.calls++;
    if (!frame.begun)
        frame = (frame_state){.begun = true, .own = bound_attachment()};
}

static void note_upload(use_table *table, GLint name, uint64_t bytes) {
    counts.uploads++;
    counts.upload_bytes += bytes;
    counts.uploads_in_use += frame_number < *free_from(table, name);
}

static void note_new_buffer(GLenum target, GLsizeiptr size, const void *data) {
    *free_from(&buffers, bound_buffer(target)) = 0;
    if (data)
        note_upload(&buffers, 0, (uint64_t)size);
}

static void note_new_texture(GLint level, uint64_t bytes, const void *data) {
    if (level == 0)
        *free_from(&textures, bound_texture()) = 0;
    if (data)
        note_upload(&textures, 0, bytes);
}

static void note_pass(void) {
    const attachment target = bound_attachment();
    if (frame.in_pass && is_same(target, frame.target))
        return;
    counts.passes++;
    if (is_same(target, frame.own)) {
        counts.returns += frame.drew_own;
        frame.drew_own = true;
    }
    frame.in_pass = true;
    frame.target = target;
}

static void note_draw(void) {
    counts.draw_calls++;
    note_pass();
    if (frame.target.type == GL_TEXTURE)
        mark_in_use(&textures, frame.target.name);

    mark_in_use(&buffers, bound_buffer(GL_ELEMENT_ARRAY_BUFFER));
    for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++) {
        GLint enabled = 0, buffer = 0;
        real_GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        real_GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
        mark_in_use(&buffers, enabled ? buffer : 0);
    }

    const GLenum active = (GLenum)get_integer(GL_ACTIVE_TEXTURE);
    for (GLenum unit = 0; unit < TEXTURE_UNITS; unit++) {
        real_ActiveTexture(GL_TEXTURE0 + unit);
        mark_in_use(&textures, bound_texture());
    }
    real_ActiveTexture(active);
}

#define WRAP_VOID(name, count, types, note)                                                                            \
    static void APIENTRY spy_##name(PARAMETERS_##count types) {                                                        \
        note_call();                                                                                                   \
        note;                                                                                                          \
        real_##name ARGUMENTS_##count;                                                                                 \
    }
#define WRAP_VALUE(type, name, count, types, note)                                                                     \
    static type APIENTRY spy_##name(PARAMETERS_##count types) {                                                        \
        note_call();                                                                                                   \
        note;                                                                                                          \
        return real_##name ARGUMENTS_##count;                                                                          \
    }
FUNCTIONS(WRAP_VOID, WRAP_VALUE)

#define LIST_VOID(name, count, types, note) {"gl" #name, (void *)spy_##name, (void *)&real_##name},
#define LIST_VALUE(type, name, count, types, note) LIST_VOID(name, count, types, note)
static const struct {
    const char *name;
    void *spy;
    void *real; /* points to the function pointer */
} wrapped[] = {FUNCTIONS(LIST_VOID, LIST_VALUE)};

/* Returns what to hand out for `name`. */
static void *load(const char *name) {
    void *real = find_gl_function(name);
    for (size_t i = 0; real && i < SDL_arraysize(wrapped); i++) {
        if (strcmp(name, wrapped[i].name) == 0) {
            memcpy(wrapped[i].real, &real, sizeof real);
            return wrapped[i].spy;
        }
    }
    return real;
}

void *gl_spy_loader(const char *name) {
    static const char *const own_calls[] = {"glActiveTexture", "glGetFramebufferAttachmentParameteriv", "glGetIntegerv",
                                            "glGetVertexAttribiv"};
    if (!SDL_GL_GetCurrentContext())
        return NULL;
    for (size_t i = 0; i < SDL_arraysize(own_calls); i++)
        load(own_calls[i]);
    return load(name);
}

void gl_spy_reset(void) {
    counts = (gl_spy_counts){0};
    frame.begun = false;
}

void gl_spy_end_frame(void) {
    frame_number++;
    frame.begun = false;
}

gl_spy_counts gl_spy_read(void) {
    return counts;
}
