/* The game's own framebuffers, in each format, and a context with small limits. A loader stands in for that driver. */
#include "support/folder.h"
#include "support/gl.h"
#include "support/picture.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 32 };

typedef struct target {
    GLuint framebuffer, storage;
} target;

/* False if this context cannot draw into that format. */
static bool bind_target(target *made, GLenum format, int samples) {
    GL(GenRenderbuffers, GENRENDERBUFFERS)(1, &made->storage);
    GL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, made->storage);
    GL(RenderbufferStorageMultisample, RENDERBUFFERSTORAGEMULTISAMPLE)(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    GL(GenFramebuffers, GENFRAMEBUFFERS)(1, &made->framebuffer);
    GL(BindFramebuffer, BINDFRAMEBUFFER)(GL_FRAMEBUFFER, made->framebuffer);
    const PFNGLFRAMEBUFFERRENDERBUFFERPROC attach = GL(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER);
    attach(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, made->storage);
    return GL(GetError, GETERROR)() == GL_NO_ERROR &&
           GL(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS)(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void delete_target(const target *made) {
    GL(DeleteFramebuffers, DELETEFRAMEBUFFERS)(1, &made->framebuffer);
    GL(DeleteRenderbuffers, DELETERENDERBUFFERS)(1, &made->storage);
}

static s2d_image *screenshot(s2d_renderer *renderer) {
    assert_ok(s2d_renderer_save_screenshot(renderer, "shot.png"));
    assert_int_equal(GL(GetError, GETERROR)(), GL_NO_ERROR);
    s2d_image *image = s2d_image_load(NULL, "shot.png");
    assert_ok(image);
    return image;
}

static s2d_scene *empty_scene(void) {
    return s2d_scene_create(&(s2d_scene_desc){.width = WIDTH, .height = HEIGHT});
}

static void a_blend_mode_reads_the_backdrop_of_a_multisampled_target(void **state) {
    (void)state;
    s2d_scene *scene = empty_scene();
    assert_ok(s2d_node_set_blend(add_box(s2d_scene_root(scene), 20, 10, 20, 10, WHITE), S2D_BLEND_DIFFERENCE));
    for (int i = 0; i < 6; i++) {
        target own;
        assert_true(bind_target(&own, (const GLenum[]){GL_RGB8, GL_RGBA8, GL_SRGB8_ALPHA8}[i / 2], i % 2 ? 4 : 0));
        assert_ok(s2d_renderer_draw(picture_renderer(), scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = GREEN}));
        s2d_image *image = screenshot(picture_renderer());
        assert_rect(picture_find_color(image, MAGENTA, 0), 10, 5, 20, 10, 0);
        s2d_image_destroy(image);
        delete_target(&own);
    }
    s2d_scene_destroy(scene);
}

static void a_screenshot_of_any_format_is_the_picture(void **state) {
    static const GLenum formats[] = {GL_RGB8,     GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGB565,  GL_RGBA4,         GL_RGB5_A1,
                                     GL_RGB10_A2, GL_RG8,   GL_RGBA16F,      GL_RGBA32F, GL_R11F_G11F_B10F};
    enum { PROMISED_BY_ES = 8 };
    (void)state;
    s2d_scene *scene = empty_scene();
    add_box(s2d_scene_root(scene), 20, 10, 20, 10, RED);
    for (size_t i = 0; i < 2 * sizeof formats / sizeof *formats; i++) {
        target own;
        if (bind_target(&own, formats[i / 2], i % 2 ? 4 : 0)) {
            assert_ok(
                s2d_renderer_draw(picture_renderer(), scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = GREEN}));
            s2d_image *image = screenshot(picture_renderer());
            assert_rect(picture_find_color(image, RED, 0), 10, 5, 20, 10, 0);
            assert_int_equal(picture_count_color(image, GREEN, 0), WIDTH * HEIGHT - 200);
            s2d_image_destroy(image);
        } else {
            assert_true(i / 2 >= PROMISED_BY_ES);
        }
        delete_target(&own);
    }
    target integers;
    assert_true(bind_target(&integers, GL_RGBA8UI, 0));
    assert_refused(s2d_renderer_save_screenshot(picture_renderer(), "shot.png"));
    assert_error_has("integers");
    delete_target(&integers);
    s2d_scene_destroy(scene);
}

static const GLubyte *APIENTRY get_extension(GLenum name, GLuint index) {
    const GLubyte *extension = GL(GetStringi, GETSTRINGI)(name, index);
    return strstr((const char *)extension, "sRGB_write_control") ? (const GLubyte *)"GL_none" : extension;
}

static void APIENTRY get_integer(GLenum name, GLint *value) {
    GL(GetIntegerv, GETINTEGERV)(name, value);
    *value = name == GL_MAX_FRAGMENT_UNIFORM_VECTORS ? 224 : name == GL_MAX_FRAGMENT_UNIFORM_COMPONENTS ? 896 : *value;
}

/* No more than OpenGL ES 3.0 promises. */
static void *modest_loader(const char *name) {
    return strcmp(name, "glGetStringi") == 0    ? (void *)get_extension
           : strcmp(name, "glGetIntegerv") == 0 ? (void *)get_integer
                                                : find_gl_function(name);
}

/* Every grey, with a second draw blended over it in each mode, in a part of the target. */
static s2d_image *draw_greys(GLenum format, int samples, const s2d_renderer_desc *desc, bool exclusive) {
    target own;
    assert_true(bind_target(&own, format, samples));
    s2d_renderer *renderer = s2d_renderer_create(desc);
    s2d_scene *greys = empty_scene(), *veils = empty_scene();
    for (int i = 0; i < WIDTH; i++)
        add_box(s2d_scene_root(greys), (float)i + 0.5F, 18, 1, 28, s2d_rgb((uint8_t)i, (uint8_t)i, (uint8_t)i));
    for (s2d_blend blend = S2D_BLEND_NORMAL; blend <= S2D_BLEND_SCREEN; blend++) {
        const s2d_color color = s2d_rgba(200, 100, 50, 128);
        assert_ok(s2d_node_set_blend(add_box(s2d_scene_root(veils), 128, 18 + 4 * (float)blend, 256, 4, color), blend));
    }
    const s2d_color grey = s2d_rgb(128, 128, 128);
    assert_ok(s2d_renderer_draw(renderer, greys, &(s2d_draw_desc){WIDTH, HEIGHT, grey, .exclusive = exclusive}));
    GL(Viewport, VIEWPORT)(128, 8, 64, 8);
    assert_ok(s2d_renderer_draw(renderer, veils, &(s2d_draw_desc){.keep_contents = true}));
    assert_ok(s2d_renderer_draw(renderer, veils,
                                &(s2d_draw_desc){WIDTH, HEIGHT, .keep_contents = true, .exclusive = exclusive}));
    s2d_image *image = screenshot(renderer);
    assert_pixel(image, 9, 1, grey, 0);
    assert_pixel(image, 128, 6, grey, 0);
    s2d_scene_destroy(greys);
    s2d_scene_destroy(veils);
    s2d_renderer_destroy(renderer);
    delete_target(&own);
    return image;
}

static void an_srgb_target_gets_the_bytes_of_a_plain_one(void **state) {
    (void)state;
    s2d_image *expected = draw_greys(GL_RGBA8, 0, NULL, false);
    for (int way = 0; way < 8; way++) {
        const s2d_renderer_desc desc = {.get_proc_address = way & 1 ? modest_loader : NULL};
        s2d_image *image = draw_greys(GL_SRGB8_ALPHA8, way & 2 ? 4 : 0, &desc, way & 4);
        assert_same_picture(image, expected, way & 2 ? 1 : 0);
        s2d_image_destroy(image);
    }
    s2d_image_destroy(expected);
}

static int textures_deleted;

static void APIENTRY delete_textures(GLsizei count, const GLuint *names) {
    for (GLsizei i = 0; i < count; i++)
        textures_deleted += names[i] != 0;
    GL(DeleteTextures, DELETETEXTURES)(count, names);
}

static void *counting_loader(const char *name) {
    return strcmp(name, "glDeleteTextures") == 0 ? (void *)delete_textures : modest_loader(name);
}

static int count_deleted_in_draws(s2d_renderer *renderer, s2d_scene *scene, GLenum format, bool keep_contents) {
    enum { LONG = 520 };
    target own;
    assert_true(bind_target(&own, format, 0));
    textures_deleted = 0;
    for (int i = 0; i < LONG; i++)
        assert_ok(s2d_renderer_draw(renderer, scene, &(s2d_draw_desc){4, 4, .keep_contents = keep_contents}));
    delete_target(&own);
    return textures_deleted;
}

/* Only ES makes them. */
static void the_copies_of_an_srgb_target_come_back(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = counting_loader});
    assert_int_equal(count_deleted_in_draws(renderer, s->scene, GL_SRGB8_ALPHA8, true), 0);
    assert_int_equal(count_deleted_in_draws(renderer, s->scene, GL_RGBA8, false), picture_uses_gles() ? 2 : 0);
    s2d_renderer_destroy(renderer);
}

static bool compiles(s2d_renderer *renderer, s2d_assets *assets, const char *uniforms, const char *number) {
    char source[256];
    (void)snprintf(source, sizeof source, "%s vec4 s2d_effect(vec2 uv) { int i = int(uv.x); return vec4(%s); }",
                   uniforms, number);
    return s2d_renderer_compile_material(renderer, s2d_material_create(assets, source));
}

static void uniforms_must_fit_the_context(void **state) {
    stage *s = *state;
    s2d_renderer *modest = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = modest_loader});
    assert_ok(compiles(modest, s->assets, "uniform vec4 a[220];", "a[i]"));
    assert_false(compiles(modest, s->assets, "uniform vec4 a[221];", "a[i]"));
    assert_error_has("take 221 vectors of four numbers, and this GL context allows 224, of which the library needs 4");
    assert_false(compiles(modest, s->assets, "uniform float a[1024];", "a[i]"));
    assert_false(compiles(modest, s->assets, "uniform mat4 a[30], b[30];", "a[i][0] + b[i][0]"));
    assert_ok(compiles(modest, s->assets, "uniform float a[200], b[200];", "a[i] + b[i]"));
    assert_int_equal(compiles(modest, s->assets, "uniform float a[300];", "a[i]"), !picture_uses_gles());
    assert_ok(compiles(picture_renderer(), s->assets, "uniform vec4 a[221];", "a[i]"));
    s2d_renderer_destroy(modest);
}

static void a_failed_draw_is_logged_once_until_a_draw_succeeds(void **state) {
    stage *s = *state;
    for (size_t spell = 1; spell <= 2; spell++) {
        for (int frame = 1; frame < 9; frame++)
            assert_false(
                s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = -frame, .height = 9}));
        assert_int_equal(s->log.counts[S2D_LOG_ERROR], spell);
        assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 9, .height = 9}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_screenshot_of_any_format_is_the_picture, folder_setup, folder_teardown),
        cmocka_unit_test_setup_teardown(an_srgb_target_gets_the_bytes_of_a_plain_one, folder_setup, folder_teardown),
        cmocka_unit_test_setup_teardown(a_blend_mode_reads_the_backdrop_of_a_multisampled_target, folder_setup,
                                        folder_teardown),
        stage_test(the_copies_of_an_srgb_target_come_back),
        stage_test(uniforms_must_fit_the_context),
        stage_test(a_failed_draw_is_logged_once_until_a_draw_succeeds),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
