#include "hardening/gl_census.h"

#include "support/gl.h"

#include <string.h>

static gl_census census;

static long count_names(GLsizei count, const GLuint *names) {
    long named = 0;
    for (GLsizei i = 0; i < count; i++)
        named += names[i] != 0;
    return named;
}

#define COUNT_BY_NAMES(Things, THINGS, field)                                                                          \
    static void APIENTRY gen_##Things(GLsizei count, GLuint *names) {                                                  \
        GL(Gen##Things, GEN##THINGS)(count, names);                                                                    \
        census.field += count_names(count, names);                                                                     \
    }                                                                                                                  \
    static void APIENTRY delete_##Things(GLsizei count, const GLuint *names) {                                         \
        GL(Delete##Things, DELETE##THINGS)(count, names);                                                              \
        census.field -= count_names(count, names);                                                                     \
    }

COUNT_BY_NAMES(Textures, TEXTURES, textures)
COUNT_BY_NAMES(Buffers, BUFFERS, buffers)
COUNT_BY_NAMES(Framebuffers, FRAMEBUFFERS, others)
COUNT_BY_NAMES(Renderbuffers, RENDERBUFFERS, others)
COUNT_BY_NAMES(Samplers, SAMPLERS, others)
COUNT_BY_NAMES(VertexArrays, VERTEXARRAYS, others)

static GLuint APIENTRY create_program(void) {
    census.others++;
    return GL(CreateProgram, CREATEPROGRAM)();
}

static void APIENTRY delete_program(GLuint name) {
    census.others -= name != 0;
    GL(DeleteProgram, DELETEPROGRAM)(name);
}

static GLuint APIENTRY create_shader(GLenum type) {
    census.others++;
    return GL(CreateShader, CREATESHADER)(type);
}

static void APIENTRY delete_shader(GLuint name) {
    census.others -= name != 0;
    GL(DeleteShader, DELETESHADER)(name);
}

void *gl_census_loader(const char *name) {
    const struct {
        const char *name;
        void *function;
    } counted[] = {
        {"glGenTextures", (void *)gen_Textures},
        {"glDeleteTextures", (void *)delete_Textures},
        {"glGenBuffers", (void *)gen_Buffers},
        {"glDeleteBuffers", (void *)delete_Buffers},
        {"glGenFramebuffers", (void *)gen_Framebuffers},
        {"glDeleteFramebuffers", (void *)delete_Framebuffers},
        {"glGenRenderbuffers", (void *)gen_Renderbuffers},
        {"glDeleteRenderbuffers", (void *)delete_Renderbuffers},
        {"glGenSamplers", (void *)gen_Samplers},
        {"glDeleteSamplers", (void *)delete_Samplers},
        {"glGenVertexArrays", (void *)gen_VertexArrays},
        {"glDeleteVertexArrays", (void *)delete_VertexArrays},
        {"glCreateProgram", (void *)create_program},
        {"glDeleteProgram", (void *)delete_program},
        {"glCreateShader", (void *)create_shader},
        {"glDeleteShader", (void *)delete_shader},
    };
    for (size_t i = 0; i < sizeof counted / sizeof counted[0]; i++)
        if (strcmp(name, counted[i].name) == 0)
            return counted[i].function;
    return find_gl_function(name);
}

gl_census gl_census_take(void) {
    return census;
}
