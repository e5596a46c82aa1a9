/* The spy's counts, on GL calls whose right counts are known. */
#include "support/gl.h"
#include "support/gl_spy.h"
#include "support/picture.h"

#define SPY(name, NAME) ((PFNGL##NAME##PROC)gl_spy_loader("gl" #name))

enum { SIDE = 4 };
static const uint32_t zeros[SIDE * SIDE * 4];

static void attach_shader(GLuint program, GLenum type, const char *source) {
    const char *sources[] = {picture_uses_gles() ? "#version 300 es\n" : "#version 330 core\n", source};
    const GLuint shader = GL(CreateShader, CREATESHADER)(type);
    GL(ShaderSource, SHADERSOURCE)(shader, 2, sources, NULL);
    GL(CompileShader, COMPILESHADER)(shader);
    GL(AttachShader, ATTACHSHADER)(program, shader);
}

/* A new context, in which a draw call is valid. */
static int open_context(void **state) {
    if (picture_setup(state) != 0)
        return -1;
    const GLuint program = GL(CreateProgram, CREATEPROGRAM)();
    attach_shader(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(0); }");
    attach_shader(program, GL_FRAGMENT_SHADER, "out lowp vec4 color; void main() { color = vec4(1); }");
    GL(LinkProgram, LINKPROGRAM)(program);
    GL(UseProgram, USEPROGRAM)(program);
    GLuint vertex_array = 0;
    GL(GenVertexArrays, GENVERTEXARRAYS)(1, &vertex_array);
    GL(BindVertexArray, BINDVERTEXARRAY)(vertex_array);
    gl_spy_reset();
    return 0;
}

static int close_context(void **state) {
    assert_int_equal(GL(GetError, GETERROR)(), GL_NO_ERROR);
    return picture_teardown(state);
}

static GLuint bind_new_buffer(GLenum target, const void *data) {
    GLuint buffer = 0;
    GL(GenBuffers, GENBUFFERS)(1, &buffer);
    GL(BindBuffer, BINDBUFFER)(target, buffer);
    SPY(BufferData, BUFFERDATA)(target, sizeof zeros, data, GL_DYNAMIC_DRAW);
    return buffer;
}

static void specify_texture(GLint internal_format, GLenum format, GLenum type, const void *data) {
    SPY(TexImage2D, TEXIMAGE2D)(GL_TEXTURE_2D, 0, internal_format, SIDE, SIDE, 0, format, type, data);
}

static GLuint bind_new_texture(void) {
    GLuint texture = 0;
    GL(GenTextures, GENTEXTURES)(1, &texture);
    GL(BindTexture, BINDTEXTURE)(GL_TEXTURE_2D, texture);
    specify_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

static void draw(void) {
    SPY(DrawArrays, DRAWARRAYS)(GL_TRIANGLES, 0, 3);
}

static void draw_into(GLuint framebuffer, GLuint texture) {
    SPY(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer);
    if (framebuffer)
        GL(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    draw();
}

/* These two upload into it, and ask the spy. */
static bool is_buffer_in_use(GLuint buffer) {
    gl_spy_reset();
    GL(BindBuffer, BINDBUFFER)(GL_COPY_WRITE_BUFFER, buffer);
    SPY(BufferSubData, BUFFERSUBDATA)(GL_COPY_WRITE_BUFFER, 0, 4, zeros);
    return gl_spy_read().uploads_in_use;
}

static bool is_texture_in_use(GLuint texture) {
    gl_spy_reset();
    GL(BindTexture, BINDTEXTURE)(GL_TEXTURE_2D, texture);
    SPY(TexSubImage2D, TEXSUBIMAGE2D)(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    return gl_spy_read().uploads_in_use;
}

static void calls_reach_gl_and_are_counted_by_kind(void **state) {
    (void)state;
    GLint unit = 0;
    uint8_t pixel[4];
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, zeros);
    gl_spy_reset();
    SPY(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE3);
    SPY(Enable, ENABLE)(GL_BLEND);
    draw();
    SPY(DrawElements, DRAWELEMENTS)(GL_TRIANGLES, 3, GL_UNSIGNED_INT, NULL);
    SPY(DrawElementsInstanced, DRAWELEMENTSINSTANCED)(GL_TRIANGLES, 3, GL_UNSIGNED_INT, NULL, 2);
    SPY(GetIntegerv, GETINTEGERV)(GL_ACTIVE_TEXTURE, &unit);
    assert_int_equal(unit, GL_TEXTURE3);
    assert_true(SPY(IsEnabled, ISENABLED)(GL_BLEND));
    assert_int_equal(SPY(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS)(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    SPY(ReadPixels, READPIXELS)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    const gl_spy_counts expected = {.calls = 9, .queries = 4, .draw_calls = 3, .passes = 1}, counted = gl_spy_read();
    assert_memory_equal(&counted, &expected, sizeof expected);
    assert_ptr_equal(gl_spy_loader("glStencilMask"), SDL_GL_GetProcAddress("glStencilMask"));
}

static void only_calls_with_data_are_uploads(void **state) {
    (void)state;
    bind_new_buffer(GL_ARRAY_BUFFER, NULL);
    bind_new_texture();
    assert_int_equal(gl_spy_read().uploads, 0);
    bind_new_buffer(GL_ARRAY_BUFFER, zeros);
    SPY(BufferSubData, BUFFERSUBDATA)(GL_ARRAY_BUFFER, 8, 5, zeros);
    specify_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    specify_texture(GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, zeros);
    specify_texture(GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, zeros);
    specify_texture(GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, zeros);
    SPY(TexSubImage2D, TEXSUBIMAGE2D)(GL_TEXTURE_2D, 0, 1, 1, 3, 2, GL_RGBA_INTEGER, GL_UNSIGNED_INT, zeros);
    assert_int_equal(gl_spy_read().uploads, 7);
    assert_int_equal(gl_spy_read().upload_bytes, sizeof zeros + 5 + SIDE * SIDE * (4 + 4 + 8 + 16) + 3 * 2 * 16);
    assert_int_equal(gl_spy_read().uploads_in_use, 0);
}

static void storage_is_in_use_for_three_frames(void **state) {
    (void)state;
    const GLuint indices = bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, zeros);
    const GLuint vertices = bind_new_buffer(GL_ARRAY_BUFFER, zeros);
    GL(VertexAttribIPointer, VERTEXATTRIBIPOINTER)(2, 1, GL_UNSIGNED_INT, 0, NULL);
    GL(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY)(2);
    const GLuint idle_buffer = bind_new_buffer(GL_ARRAY_BUFFER, zeros), idle_texture = bind_new_texture();
    GL(BindTexture, BINDTEXTURE)(GL_TEXTURE_2D, 0);
    GL(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE15);
    const GLuint sampled = bind_new_texture();
    GL(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE0);
    draw();
    for (int frame = 0; frame < 4; frame++) {
        assert_int_equal(is_buffer_in_use(indices), frame < 3);
        assert_int_equal(is_buffer_in_use(vertices), frame < 3);
        assert_int_equal(is_texture_in_use(sampled), frame < 3);
        assert_false(is_buffer_in_use(idle_buffer));
        assert_false(is_texture_in_use(idle_texture));
        gl_spy_end_frame();
    }
}

static void new_storage_is_not_in_use(void **state) {
    (void)state;
    const GLuint indices = bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, zeros), texture = bind_new_texture();
    draw();
    assert_true(is_buffer_in_use(indices) && is_texture_in_use(texture));
    SPY(BufferData, BUFFERDATA)(GL_ELEMENT_ARRAY_BUFFER, sizeof zeros, NULL, GL_DYNAMIC_DRAW);
    specify_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_false(is_buffer_in_use(indices) || is_texture_in_use(texture));
}

static void passes_follow_the_attachment(void **state) {
    (void)state;
    GLuint framebuffer = 0;
    GL(GenFramebuffers, GENFRAMEBUFFERS)(1, &framebuffer);
    const GLuint first = bind_new_texture(), second = bind_new_texture();
    GL(BindTexture, BINDTEXTURE)(GL_TEXTURE_2D, 0);
    draw_into(framebuffer, first);
    draw_into(framebuffer, second);
    draw_into(0, 0);
    SPY(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer); /* with nothing drawn */
    draw_into(0, 0);
    assert_int_equal(gl_spy_read().passes, 3);
    assert_int_equal(gl_spy_read().returns, 0);

    SPY(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer);
    SPY(Clear, CLEAR)(GL_COLOR_BUFFER_BIT);
    draw_into(0, 0);
    assert_int_equal(gl_spy_read().passes, 5);
    assert_int_equal(gl_spy_read().returns, 1);

    gl_spy_end_frame();
    draw();
    assert_int_equal(gl_spy_read().passes, 6);
    assert_int_equal(gl_spy_read().returns, 1);

    gl_spy_end_frame();
    GL(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer); /* the next frame's own */
    draw();
    draw_into(0, 0);
    draw_into(framebuffer, second);
    assert_int_equal(gl_spy_read().passes, 9);
    assert_int_equal(gl_spy_read().returns, 2);
    assert_true(is_texture_in_use(first));
}

#define context_test(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        context_test(calls_reach_gl_and_are_counted_by_kind), context_test(only_calls_with_data_are_uploads),
        context_test(storage_is_in_use_for_three_frames),     context_test(new_storage_is_not_in_use),
        context_test(passes_follow_the_attachment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
