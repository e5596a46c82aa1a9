/* The renderer between a game's own GL calls: it depends on no state, and leaves all as it found it. */
#include "support/gl.h"
#include "support/picture.h"
#include "support/stage.h"

#include <stdio.h>

enum { WIDTH = 80, HEIGHT = 60 };

static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE};
static const GLenum desktop_switches[] = {GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0,
                                          GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH};
static const GLenum pixel_stores[] = {GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                      GL_UNPACK_SKIP_PIXELS, GL_PACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,
                                      GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};
static const GLenum buffer_targets[] = {GL_ARRAY_BUFFER,      GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                                        GL_PIXEL_PACK_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER,
                                        GL_UNIFORM_BUFFER};
static const GLenum values[] = {GL_CURRENT_PROGRAM,
                                GL_VERTEX_ARRAY_BINDING,
                                GL_ARRAY_BUFFER_BINDING,
                                GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                GL_PIXEL_UNPACK_BUFFER_BINDING,
                                GL_PIXEL_PACK_BUFFER_BINDING,
                                GL_COPY_READ_BUFFER,
                                GL_COPY_WRITE_BUFFER,
                                GL_UNIFORM_BUFFER_BINDING,
                                GL_DRAW_FRAMEBUFFER_BINDING,
                                GL_READ_FRAMEBUFFER_BINDING,
                                GL_RENDERBUFFER_BINDING,
                                GL_ACTIVE_TEXTURE,
                                GL_VIEWPORT,
                                GL_SCISSOR_BOX,
                                GL_COLOR_WRITEMASK,
                                GL_DEPTH_WRITEMASK,
                                GL_COLOR_CLEAR_VALUE,
                                GL_BLEND_SRC_RGB,
                                GL_BLEND_DST_RGB,
                                GL_BLEND_SRC_ALPHA,
                                GL_BLEND_DST_ALPHA,
                                GL_BLEND_EQUATION_RGB,
                                GL_BLEND_EQUATION_ALPHA,
                                GL_STENCIL_FUNC,
                                GL_STENCIL_WRITEMASK,
                                GL_CULL_FACE_MODE,
                                GL_DITHER};

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef struct snapshot {
    GLenum names[80];
    GLint values[80][4];
    size_t count;
} snapshot;

static void note(snapshot *shot, const GLenum *names, size_t count) {
    for (size_t i = 0; i < count; i++, shot->count++) {
        shot->names[shot->count] = names[i];
        GL(GetIntegerv, GETINTEGERV)(names[i], shot->values[shot->count]);
    }
}

static snapshot take_snapshot(void) {
    snapshot shot = {0};
    note(&shot, values, COUNT(values));
    note(&shot, switches, COUNT(switches));
    note(&shot, pixel_stores, COUNT(pixel_stores));
    if (!picture_uses_gles()) {
        note(&shot, desktop_switches, COUNT(desktop_switches));
        note(&shot, &(GLenum){GL_POLYGON_MODE}, 1);
    }
    GLint active = 0;
    GL(GetIntegerv, GETINTEGERV)(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < 4; unit++) {
        GL(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE0 + unit);
        note(&shot, (GLenum[]){GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING}, 2);
    }
    GL(ActiveTexture, ACTIVETEXTURE)((GLenum)active);
    assert_int_equal(GL(GetError, GETERROR)(), GL_NO_ERROR);
    return shot;
}

static void assert_state_is(const snapshot *before) {
    snapshot now = take_snapshot();
    for (size_t i = 0; i < now.count; i++)
        for (int part = 0; part < 4; part++)
            if (now.values[i][part] != before->values[i][part])
                fail_msg("state 0x%04X went from %d to %d", now.names[i], before->values[i][part], now.values[i][part]);
}

static void bind_objects(void) {
    GLuint name = 0;
    GL(GenVertexArrays, GENVERTEXARRAYS)(1, &name);
    GL(BindVertexArray, BINDVERTEXARRAY)(name);
    for (size_t i = 0; i < COUNT(buffer_targets); i++) {
        GL(GenBuffers, GENBUFFERS)(1, &name);
        GL(BindBuffer, BINDBUFFER)(buffer_targets[i], name);
    }
    for (GLuint unit = 0; unit < 4; unit++) {
        GL(ActiveTexture, ACTIVETEXTURE)(GL_TEXTURE0 + unit);
        GL(GenTextures, GENTEXTURES)(1, &name);
        GL(BindTexture, BINDTEXTURE)(GL_TEXTURE_2D, name);
        GL(GenSamplers, GENSAMPLERS)(1, &name); /* wants mipmaps, so most textures would be black */
        GL(BindSampler, BINDSAMPLER)(unit, name);
    }
    GL(GenRenderbuffers, GENRENDERBUFFERS)(1, &name);
    GL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, name);
}

static void set_awkward_state(void) {
    bind_objects();
    for (size_t i = 0; i < COUNT(switches); i++)
        GL(Enable, ENABLE)(switches[i]);
    for (size_t i = 0; i < COUNT(pixel_stores); i++)
        GL(PixelStorei, PIXELSTOREI)(pixel_stores[i], 8);
    GL(BlendFuncSeparate, BLENDFUNCSEPARATE)(GL_ZERO, GL_DST_COLOR, GL_DST_ALPHA, GL_ZERO);
    GL(BlendEquationSeparate, BLENDEQUATIONSEPARATE)(GL_FUNC_SUBTRACT, GL_MIN);
    GL(CullFace, CULLFACE)(GL_FRONT_AND_BACK);
    GL(DepthFunc, DEPTHFUNC)(GL_NEVER);
    GL(DepthMask, DEPTHMASK)(GL_FALSE);
    GL(StencilFunc, STENCILFUNC)(GL_NEVER, 1, 1);
    GL(SampleCoverage, SAMPLECOVERAGE)(0, GL_FALSE);
    GL(Scissor, SCISSOR)(1, 2, 3, 4);
    GL(Viewport, VIEWPORT)(5, 6, 7, 8);
    GL(ColorMask, COLORMASK)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    GL(ClearColor, CLEARCOLOR)(0.1F, 0.2F, 0.3F, 0.4F);
    if (picture_uses_gles())
        return;
    for (size_t i = 0; i < COUNT(desktop_switches); i++)
        GL(Enable, ENABLE)(desktop_switches[i]);
    GL(LogicOp, LOGICOP)(GL_INVERT);
    GL(PrimitiveRestartIndex, PRIMITIVERESTARTINDEX)(2);
    GL(PolygonMode, POLYGONMODE)(GL_FRONT_AND_BACK, GL_LINE);
}

/* The game's own target, with depth and stencil. */
static void bind_framebuffer(void) {
    GLuint framebuffer = 0, parts[2];
    GL(GenFramebuffers, GENFRAMEBUFFERS)(1, &framebuffer);
    GL(BindFramebuffer, BINDFRAMEBUFFER)(GL_DRAW_FRAMEBUFFER, framebuffer);
    GL(GenRenderbuffers, GENRENDERBUFFERS)(2, parts);
    for (int i = 0; i < 2; i++) {
        GL(BindRenderbuffer, BINDRENDERBUFFER)(GL_RENDERBUFFER, parts[i]);
        GL(RenderbufferStorage, RENDERBUFFERSTORAGE)
        (GL_RENDERBUFFER, i ? GL_DEPTH24_STENCIL8 : GL_RGBA8, WIDTH, HEIGHT);
        GLenum role = i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0;
        GL(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER)(GL_DRAW_FRAMEBUFFER, role, GL_RENDERBUFFER, parts[i]);
    }
}

static s2d_image *screenshot(s2d_renderer *renderer) {
    assert_ok(s2d_renderer_save_screenshot(renderer, "gl_state.png"));
    s2d_image *image = s2d_image_load(NULL, "gl_state.png");
    assert_ok(image);
    assert_int_equal(remove("gl_state.png"), 0);
    return image;
}

static void fill_scene(stage *s) {
    add_sprite(s->root, texture_painted(s->assets, 333, 301, texel_pattern, NULL), 300, 300);
    add_sprite(s->root, texture_painted(s->assets, 201, 99, texel_pattern, &(s2d_texture_desc){.mipmaps = true}), 600,
               99);
    assert_ok(s2d_node_set_blend(add_box(s->root, 400, 300, 300, 500, s2d_rgba(0, 99, 255, 128)), S2D_BLEND_SCREEN));
}

static void add_lit_and_filtered_corner(stage *s) {
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.viewport = {0, 0, 0.125F, 0.125F}, .mask = 2});
    const s2d_node lit = add_box(s->root, 30, 30, 60, 60, WHITE);
    assert_ok(s2d_node_set_camera_mask(lit, 2) && s2d_camera_set_ambient_light(camera, BLUE));
    assert_ok(s2d_light_create(lit, &(s2d_light_desc){.shadows = true}).scene);
    assert_ok(s2d_occluder_create(lit, (const s2d_vec2[]){{10, 20}, {20, 10}}, 2).scene);
    assert_ok(s2d_camera_add_filter(camera, s2d_filter_blur(1)));
}

static void awkward_state_changes_no_pixel_and_is_put_back(void **state) {
    stage *s = *state;
    fill_scene(s);
    add_lit_and_filtered_corner(s);
    s2d_image *expected = picture_draw(s->scene, WIDTH, HEIGHT, RED);
    const s2d_draw_desc desc = {WIDTH, HEIGHT, .background = RED};

    bind_framebuffer();
    set_awkward_state();
    const snapshot before = take_snapshot();
    s2d_renderer *renderer = s2d_renderer_create(NULL);
    assert_state_is(&before);
    assert_ok(s2d_renderer_draw(renderer, s->scene, &desc));
    assert_state_is(&before);
    s2d_image *drawn = screenshot(renderer);
    assert_state_is(&before);
    s2d_image *captured = s2d_renderer_capture(renderer, s->scene, &desc);
    assert_state_is(&before);
    s2d_renderer_destroy(renderer);
    assert_state_is(&before);

    /* A capture may be drawn upside down, which rounds the filter's weights the other way. */
    assert_same_picture(drawn, expected, 2);
    assert_same_picture(captured, expected, 0);
    s2d_image_destroy(expected);
    s2d_image_destroy(drawn);
    s2d_image_destroy(captured);
}

static void default_state_is_put_back(void **state) {
    stage *s = *state;
    fill_scene(s);
    const snapshot before = take_snapshot();
    picture_cost(s->scene, WIDTH, HEIGHT);
    assert_state_is(&before);
}

static void a_pending_error_of_the_games_does_not_fail_the_draw(void **state) {
    stage *s = *state;
    fill_scene(s);
    GL(Enable, ENABLE)(0xFFFF);
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).quads, 3);
}

static void by_default_a_draw_fills_the_viewport_and_may_keep_what_is_there(void **state) {
    stage *s = *state;
    bind_framebuffer();
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = BLUE}));
    s2d_node box = add_box(s->root, 200, 150, 400, 300, RED);
    GL(Viewport, VIEWPORT)(30, 20, 40, 30);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.background = GREEN}));
    assert_int_equal(s2d_scene_get_target(s->scene).width, 40);
    s2d_image *part = screenshot(picture_renderer());
    assert_true(part->width == 40 && part->height == 30);
    assert_rect(picture_find_color(part, RED, 0), 0, 0, 20, 15, 0);

    s2d_node_destroy(box);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){WIDTH, HEIGHT, .keep_contents = true}));
    s2d_image *whole = screenshot(picture_renderer());
    assert_rect(picture_find_color(whole, RED, 0), 30, 20, 20, 15, 0);
    assert_rect(picture_find_color(whole, GREEN, 0), 30, 20, 40, 30, 0);
    assert_int_equal(picture_count_color(whole, BLUE, 0), WIDTH * HEIGHT - 40 * 30);
    s2d_image_destroy(part);
    s2d_image_destroy(whole);
}

static void each_draw_clears_the_windows_own_framebuffer(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 400, 300, 200, 200, RED);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = BLUE}));
    s2d_node_destroy(box);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = GREEN}));
    s2d_image *image = screenshot(picture_renderer());
    assert_filled(image, GREEN, 0);
    s2d_image_destroy(image);
}

/* Each test leaves its context in a mess, so each gets a new one. */
static int fresh_setup(void **state) {
    return picture_setup(state) || stage_setup(state);
}

static int fresh_teardown(void **state) {
    return picture_teardown(state) || stage_teardown(state);
}

#define fresh_test(test) cmocka_unit_test_setup_teardown(test, fresh_setup, fresh_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        fresh_test(awkward_state_changes_no_pixel_and_is_put_back),
        fresh_test(default_state_is_put_back),
        fresh_test(a_pending_error_of_the_games_does_not_fail_the_draw),
        fresh_test(each_draw_clears_the_windows_own_framebuffer),
        fresh_test(by_default_a_draw_fills_the_viewport_and_may_keep_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
