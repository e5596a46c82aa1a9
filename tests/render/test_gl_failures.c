/* Contexts and framebuffers that cannot do what is asked. A loader stands in for a driver that fails. */
#include "support/gl.h"
#include "support/picture.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

static struct {
    const char *version; /* to report instead */
    bool spoils_shaders;
    int streams_until_refusal; /* 0 refuses none */
} driver;

static const GLubyte *APIENTRY get_string(GLenum name) {
    return name == GL_VERSION && driver.version ? (const GLubyte *)driver.version : GL(GetString, GETSTRING)(name);
}

static void APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths) {
    static const GLchar *const nonsense = "nonsense";
    if (driver.spoils_shaders)
        GL(ShaderSource, SHADERSOURCE)(shader, 1, &nonsense, NULL);
    else
        GL(ShaderSource, SHADERSOURCE)(shader, count, parts, lengths);
}

static void APIENTRY tex_image(GLenum target, GLint level, GLint internal_format, GLsizei width, GLsizei height,
                               GLint border, GLenum format, GLenum type, const void *pixels) {
    const bool refuses =
        type == GL_UNSIGNED_INT && driver.streams_until_refusal > 0 && --driver.streams_until_refusal == 0;
    GL(TexImage2D, TEXIMAGE2D)
    (target, level, internal_format, refuses ? 0 : width, height, border, format, type, pixels);
}

static void *failing_loader(const char *name) {
    return strcmp(name, "glGetString") == 0      ? (void *)get_string
           : strcmp(name, "glShaderSource") == 0 ? (void *)shader_source
           : strcmp(name, "glTexImage2D") == 0   ? (void *)tex_image
                                                 : find_gl_function(name);
}

static const s2d_renderer_desc failing = {.get_proc_address = failing_loader};
static const s2d_draw_desc small = {80, 60, .background = {0, 0, 0, 255}};

static void an_old_context_is_refused_by_its_version(void **state) {
    static const char *const versions[] = {"2.1 Mesa", "3.2 Mesa", "OpenGL ES 2.0 Mesa"};
    (void)state;
    for (int i = 0; i < 3; i++) {
        driver.version = versions[i];
        assert_refused(s2d_renderer_create(&failing));
        assert_error_has(versions[i]);
    }
    driver.version = NULL;
}

static void a_shader_that_does_not_compile_gives_the_drivers_log(void **state) {
    (void)state;
    driver.spoils_shaders = true;
    assert_refused(s2d_renderer_create(&failing));
    driver.spoils_shaders = false;
    assert_error_has("syntax error");
}

static void storage_that_gl_refuses_fails_one_draw_and_loses_nothing(void **state) {
    stage *s = *state;
    for (int refused = 1; refused <= 5; refused++) {
        s2d_renderer *renderer = s2d_renderer_create(&failing);
        add_box(s->root, 100, 100, 100, 100, RED);
        assert_ok(s2d_renderer_draw(renderer, s->scene, &small));
        for (int i = 0; i < 100 << refused; i++)
            add_sprite(s->root, s->white, 700, 500);
        driver.streams_until_refusal = refused;
        assert_refused(s2d_renderer_capture(renderer, s->scene, &small));
        assert_error_has("out of memory");
        s2d_image *image = s2d_renderer_capture(renderer, s->scene, &small);
        s2d_image *expected = picture_draw(s->scene, 80, 60, BLACK);
        assert_same_picture(image, expected, 0);
        assert_int_equal(picture_count_color(image, RED, 0), 100);
        s2d_image_destroy(image);
        s2d_image_destroy(expected);
        s2d_renderer_destroy(renderer);
        s2d_scene_clear(s->scene);
    }
}

static void a_materials_texture_that_is_too_large_fails_the_draws_that_need_it(void **state) {
    stage *s = *state;
    GLint longest = 0;
    GL(GetIntegerv, GETINTEGERV)(GL_MAX_TEXTURE_SIZE, &longest);
    if (longest >= S2D_MAX_IMAGE_SIDE)
        skip();
    s2d_node sprite = add_sprite(s->root, s->white, 0, 300);
    s2d_material *material = s2d_material_create(
        s->assets, "uniform sampler2D wide; vec4 s2d_effect(vec2 uv) { return texture(wide, uv); }");
    assert_ok(s2d_material_set_texture(
                  material, "wide",
                  texture_painted(s->assets, longest + 1, 1, texel_pattern, &(s2d_texture_desc){.standalone = true})) &&
              s2d_node_set_material(sprite, material));
    assert_refused(s2d_renderer_draw(picture_renderer(), s->scene, &small));
    assert_error_has("a side");
    assert_ok(s2d_node_set_visible(sprite, false) && s2d_renderer_draw(picture_renderer(), s->scene, &small));
}

static void an_incomplete_framebuffer_is_refused_and_a_multisampled_one_is_saved(void **state) {
    stage *s = *state;
    GLuint framebuffer = 0, storage = 0;
    add_box(s->root, 100, 100, 100, 100, RED);
    GL(GenFramebuffers, GENFRAMEBUFFERS)(1, &framebuffer);
    GL(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, framebuffer);
    assert_refused(s2d_renderer_draw(picture_renderer(), s->scene, &small));
    assert_error_has("incomplete");

    GL(GenRenderbuffers, GENRENDERBUFFERS)(1, &storage);
    GL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, storage);
    GL(RenderbufferStorageMultisample, RENDERBUFFERSTORAGEMULTISAMPLE)(GL_RENDERBUFFER, 4, GL_RGBA8, 80, 60);
    GL(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &small));
    assert_ok(s2d_renderer_save_screenshot(picture_renderer(), "multisampled.png"));
    GL(DeleteFramebuffers, DELETEFRAMEBUFFERS)(1, &framebuffer);
    GL(DeleteRenderbuffers, DELETERENDERBUFFERS)(1, &storage);
    s2d_image *image = s2d_image_load(NULL, "multisampled.png");
    assert_ok(image);
    assert_rect(picture_find_color(image, RED, 0), 5, 5, 10, 10, 0);
    s2d_image_destroy(image);
    assert_int_equal(remove("multisampled.png"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_context_is_refused_by_its_version),
        cmocka_unit_test(a_shader_that_does_not_compile_gives_the_drivers_log),
        stage_test(storage_that_gl_refuses_fails_one_draw_and_loses_nothing),
        stage_test(a_materials_texture_that_is_too_large_fails_the_draws_that_need_it),
        stage_test(an_incomplete_framebuffer_is_refused_and_a_multisampled_one_is_saved),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
