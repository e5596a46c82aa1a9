#include "render/context.h"

#include "base/compiler.h"
#include "base/error.h"
#include "batch/records.h"
#include "platform/webgl.h"

#include <string.h>

/* ISO C has no cast from an object pointer to a function pointer. */
static GLADapiproc load(void *context, const char *name) {
    void *address = ((const s2d_context *)context)->loader(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool fail_function(const char *name, const char *version, const char *call) {
    return s2d_fail(call, "get_proc_address does not find %s in the GL context \"%s\"", name, version);
}

#ifdef __EMSCRIPTEN__
static bool load_api(s2d_context *context, const char *version) {
    (void)context;
    return strncmp(version, "OpenGL ES 3", strlen("OpenGL ES 3")) == 0;
}

/* It also loads them. GLAD's loader, with the sscanf() that it calls, would add 10 kB to a page. */
static bool check_functions(s2d_context *context, const char *version, const char *call) {
    static const struct {
        const char *name;
        size_t offset;
    } needed[] = {
#define FUNCTION(name) {"gl" #name, offsetof(GladGLContext, name)},
#include <s2d_gl_functions.h>
    };
    for (size_t i = 0; i < S2D_COUNT_OF(needed); i++) {
        const GLADapiproc function = load(context, needed[i].name);
        if (!function) {
            return fail_function(needed[i].name, version, call);
        }
        memcpy((char *)&context->gl + needed[i].offset, &function, sizeof function);
    }
    return true;
}
#else
/* GLAD leaves a function that it cannot find NULL. These are the ones that this folder calls. */
static bool check_functions(const s2d_context *context, const char *version, const char *call) {
    /* clang-format off */
    static const char *const needed[] = {
        "glActiveTexture", "glAttachShader", "glBindBuffer", "glBindFramebuffer", "glBindRenderbuffer", "glBindSampler",
        "glBindTexture", "glBindVertexArray", "glBlendEquation", "glBlendEquationSeparate", "glBlendFuncSeparate",
        "glBlitFramebuffer", "glBufferData", "glCheckFramebufferStatus", "glClear", "glClearColor", "glColorMask",
        "glCompileShader", "glCreateProgram", "glCreateShader", "glDeleteBuffers", "glDeleteFramebuffers",
        "glDeleteProgram", "glDeleteRenderbuffers", "glDeleteSamplers", "glDeleteShader", "glDeleteTextures",
        "glDeleteVertexArrays", "glDisable", "glDrawArrays", "glDrawElementsInstanced", "glEnable",
        "glFramebufferRenderbuffer", "glFramebufferTexture2D", "glGenBuffers",
        "glGenFramebuffers", "glGenRenderbuffers", "glGenSamplers", "glGenTextures", "glGenVertexArrays",
        "glGenerateMipmap", "glGetActiveUniform", "glGetBooleanv", "glGetFloatv", "glGetIntegerv",
        "glGetProgramInfoLog", "glGetProgramiv", "glGetSamplerParameterfv", "glGetShaderInfoLog", "glGetShaderiv",
        "glGetUniformLocation", "glIsEnabled", "glIsProgram", "glIsSampler", "glLinkProgram", "glPixelStorei",
        "glReadPixels", "glRenderbufferStorage", "glSamplerParameterf", "glSamplerParameteri", "glScissor",
        "glShaderSource", "glTexImage2D", "glTexParameteri", "glTexSubImage2D", "glUniform1fv", "glUniform1iv",
        "glUniform2fv", "glUniform2iv", "glUniform3fv", "glUniform3iv", "glUniform4f",
        "glUniform4fv", "glUniform4iv", "glUniformMatrix2fv", "glUniformMatrix3fv", "glUniformMatrix4fv",
        "glUseProgram", "glViewport", "glBlendColor", "glTexImage3D", "glTexSubImage3D",
        "glClientWaitSync", "glDeleteSync", "glFenceSync", "glGetFramebufferAttachmentParameteriv",
        "glGetRenderbufferParameteriv", "glIsVertexArray", "glFramebufferTextureLayer", "glCopyTexSubImage2D",
        "glPolygonMode" /* last, because ES lacks it */};
    /* clang-format on */
    for (size_t i = 0; i < S2D_COUNT_OF(needed) - (context->es ? 1 : 0); i++) {
        if (!context->loader(needed[i])) {
            return fail_function(needed[i], version, call);
        }
    }
    return true;
}

static bool load_api(s2d_context *context, const char *version) {
    (void)version;
    GladGLContext *gl = &context->gl;
    return context->es ? gladLoadGLES2ContextUserPtr(gl, load, context) && gl->ES_VERSION_3_0
                       : gladLoadGLContextUserPtr(gl, load, context) && gl->VERSION_3_3;
}
#endif

static bool load_functions(s2d_context *context, const char *call) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load(context, "glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        return s2d_fail(call, "no GL context is current: make one first, or use s2d_window_create");
    }
    context->es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    if (!load_api(context, version)) {
        return s2d_fail(call, "the GL context is \"%s\", and OpenGL 3.3 or OpenGL ES 3.0 is needed", version);
    }
    return check_functions(context, version, call);
}

static GLint smaller(GLint a, GLint b) {
    return a < b ? a : b;
}

static bool has_extension(const GladGLContext *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        const char *extension = (const char *)gl->GetStringi(GL_EXTENSIONS, i);
        if (extension && strcmp(extension, name) == 0) {
            return true;
        }
    }
    return false;
}

static void find_uniform_limits(s2d_context *context) {
    GLint numbers = 0;
    context->gl.GetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &context->fragment_textures);
    context->gl.GetIntegerv(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, &numbers);
    GLint vectors = numbers / 4;
    if (context->es) {
        context->gl.GetIntegerv(GL_MAX_FRAGMENT_UNIFORM_VECTORS, &vectors);
    }
    context->fragment_uniform_vectors = smaller(vectors, numbers / 4);
}

/* Returns the one that was bound. */
static GLuint swap_vertex_array(const GladGLContext *gl, GLuint array) {
    GLint before = 0;
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &before);
    gl->BindVertexArray(array);
    return (GLuint)before;
}

static void create_witnesses(s2d_context *context) {
    const GladGLContext *gl = &context->gl;
    /* No two living renderers have one address. A float holds 24 bits of it. */
    context->token = -1024 - (float)((uintptr_t)context / 16 % 16000003);
    context->is_sampler = context->loader("glIsSampler");
    context->sdl_context = s2d_current_sdl_context();
    gl->GenSamplers(1, &context->witness);
    gl->SamplerParameterf(context->witness, GL_TEXTURE_MIN_LOD, context->token);
    gl->GenVertexArrays(1, &context->witness_array);
    gl->GenBuffers(1, &context->witness_buffer);
    const GLuint before = swap_vertex_array(gl, context->witness_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, context->witness_buffer);
    gl->BindVertexArray(before);
}

bool s2d_context_open(s2d_context *context, s2d_gl_loader loader, const char *call) {
    *context = (s2d_context){.loader = loader ? loader : s2d_default_gl_loader(call)};
    if (!context->loader || !s2d_check_platform(call)) {
        return false;
    }
    if (!load_functions(context, call)) {
        return false;
    }
    const GladGLContext *gl = &context->gl;

    GLint sides[3] = {0};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->longest_texture_side);
    gl->GetIntegerv(GL_SUBPIXEL_BITS, &context->subpixel_bits);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, sides);
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, sides + 2);
    context->longest_texture_side = smaller(context->longest_texture_side, S2D_LONGEST_DRAWN_SIDE);
    context->longest_target_side = smaller(smaller(sides[0], sides[1]), sides[2]);

    context->stream_row_bits = context->longest_texture_side >= 4096 ? 12 : 11;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &context->first_framebuffer);
    context->can_switch_srgb = !context->es || has_extension(gl, "GL_EXT_sRGB_write_control");
    find_uniform_limits(context);
    create_witnesses(context);
    context->webgl = s2d_webgl_watch();
    context->generation = s2d_webgl_generation(context->webgl);
    return true;
}

bool s2d_context_is_current(const s2d_context *context) {
    if (context->loader("glIsSampler") != context->is_sampler || !context->gl.IsSampler(context->witness)) {
        return false;
    }
    float token = 0;
    context->gl.GetSamplerParameterfv(context->witness, GL_TEXTURE_MIN_LOD, &token);
    if (token != context->token || !context->gl.IsVertexArray(context->witness_array)) {
        return false;
    }
    GLint buffer = 0;
    const GLuint before = swap_vertex_array(&context->gl, context->witness_array);
    context->gl.GetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &buffer);
    context->gl.BindVertexArray(before);
    return (GLuint)buffer == context->witness_buffer;
}

bool s2d_context_was_left(const s2d_context *context) {
    return context->sdl_context && context->sdl_context != s2d_current_sdl_context();
}

bool s2d_context_is_lost(const s2d_context *context) {
    return s2d_webgl_generation(context->webgl) % 2 != 0;
}

bool s2d_context_was_restored(const s2d_context *context) {
    const int generation = s2d_webgl_generation(context->webgl);
    return generation != context->generation && generation % 2 == 0 && s2d_webgl_watch() == context->webgl;
}

void s2d_context_close(const s2d_context *context) {
    context->gl.DeleteSamplers(1, &context->witness);
    context->gl.DeleteVertexArrays(1, &context->witness_array);
    context->gl.DeleteBuffers(1, &context->witness_buffer);
    for (size_t i = 0; i < S2D_FRAMES_IN_FLIGHT; i++) {
        if (context->fences[i]) {
            context->gl.DeleteSync(context->fences[i]);
        }
    }
}

void s2d_limit_frames_in_flight(s2d_context *context) {
#ifdef __EMSCRIPTEN__
    (void)context; /* WebGL allows no wait, and paces frames by itself */
#else
    const GLuint64 nanoseconds = 10000000000U; /* so that a GPU that has hung does not hang the game */
    const GladGLContext *gl = &context->gl;
    GLsync *fences = context->fences;
    if (fences[0]) {
        gl->ClientWaitSync(fences[0], GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds);
        gl->DeleteSync(fences[0]);
    }
    memmove(fences, fences + 1, (S2D_FRAMES_IN_FLIGHT - 1) * sizeof *fences);
    fences[S2D_FRAMES_IN_FLIGHT - 1] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
#endif
}
