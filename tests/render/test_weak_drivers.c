/* Drivers that give no more than GL promises. A loader stands in for one. */
#include "support/gl.h"
#include "support/picture.h"
#include "support/stage.h"

#include <string.h>

enum { LEAST_SIDE = 2048 };

#define BACKDROP s2d_rgb(1, 2, 3)

static int refused_width; /* of colour textures */

static void APIENTRY get_integers(GLenum name, GLint *values) {
    GL(GetIntegerv, GETINTEGERV)(name, values);
    values[0] = name == GL_MAX_TEXTURE_SIZE ? LEAST_SIDE : name == GL_SUBPIXEL_BITS ? 4 : values[0];
}

/* Rounds each corner to a sixteenth of a pixel. */
static void APIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths) {
    const GLchar *all[32];
    GLsizei used = 0;
    bool places_quads = false;
    for (GLsizei i = 0; i < count; i++) {
        const bool is_quad_shader = strstr(parts[i], "invariant gl_Position") != NULL;
        if (is_quad_shader)
            all[used++] = "#define main exact_main\n";
        all[used++] = parts[i];
        places_quads |= is_quad_shader;
    }
    if (places_quads)
        all[used++] = "\n#undef main\nvoid main() { exact_main(); vec2 grid = abs(s2d_u_viewport.zw) * 16.0;"
                      "gl_Position.xy = round(gl_Position.xy * grid) / grid; }";
    GL(ShaderSource, SHADERSOURCE)(shader, used, all, lengths);
}

static void APIENTRY tex_image(GLenum target, GLint level, GLint internal_format, GLsizei width, GLsizei height,
                               GLint border, GLenum format, GLenum type, const void *pixels) {
    assert_true(width <= LEAST_SIDE && height <= LEAST_SIDE);
    if (width != refused_width || type != GL_UNSIGNED_BYTE)
        GL(TexImage2D, TEXIMAGE2D)(target, level, internal_format, width, height, border, format, type, pixels);
}

static void *weak_loader(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0    ? (void *)get_integers
           : strcmp(name, "glShaderSource") == 0 ? (void *)shader_source
           : strcmp(name, "glTexImage2D") == 0   ? (void *)tex_image
                                                 : find_gl_function(name);
}

static const s2d_renderer_desc weak = {.get_proc_address = weak_loader};
static const s2d_texture_desc nearest = {.filter = S2D_FILTER_NEAREST};

static s2d_image *capture(s2d_renderer *renderer, const stage *s, int width, int height) {
    assert_ok(s2d_camera_set_design_size(s->camera, (float)width, (float)height));
    return s2d_renderer_capture(renderer, s->scene, &(s2d_draw_desc){width, height, .background = BACKDROP});
}

static void assert_same_as_here(s2d_renderer *renderer, const stage *s, int tolerance) {
    s2d_image *actual = capture(renderer, s, 48, 48);
    s2d_image *expected = capture(picture_renderer(), s, 48, 48);
    assert_ok(actual && expected);
    assert_true(picture_count_color(expected, BACKDROP, 0) < 48 * 48);
    assert_same_picture(actual, expected, tolerance);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
}

static void four_bits_below_a_pixel_lose_no_texel(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&weak);
    s2d_node sprite = add_sprite(s->root, texture_painted(s->assets, 5, 5, texel_pattern, &nearest), 0, 0);
    for (int step = -8; step <= 8; step++) {
        assert_ok(s2d_node_set_position(sprite, 24 + (float)step / 100, 24 - (float)step / 100) &&
                  s2d_node_set_scale(sprite, step & 1 ? 3 : 1, 1) && s2d_sprite_set_flip(sprite, step & 2, step & 4));
        assert_same_as_here(renderer, s, 0);
        s2d_image *image = capture(renderer, s, 48, 48);
        for (int i = 0; i < 25; i++)
            assert_int_equal(picture_count_color(image, texel_pattern(i % 5, i / 5), 0), step & 1 ? 3 : 1);
        s2d_image_destroy(image);
    }
    s2d_renderer_destroy(renderer);
}

static void emit_box(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {20, 0}, {0, 15}, {20, 15}}}, BLUE);
}

static void nothing_shows_under_a_scale_of_zero(void **state) {
    static const s2d_kind box = {.name = "box", .emit = emit_box};
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&weak);
    for (int i = 0; i < 40; i++) {
        const s2d_node parent = i % 4 == 1 ? s2d_batch_create(s->root) : s2d_node_create(s->root);
        const s2d_node own = s2d_node_create_kind(parent, &box, NULL);
        assert_ok(s2d_node_set_position(parent, 24, 24) && s2d_node_set_scale(parent, 1, 0) &&
                  s2d_node_set_rotation(parent, 9.1F * (float)i) && s2d_node_set_size(own, 20, 15) &&
                  s2d_node_set_rotation(own, 20) && s2d_node_set_rotation(add_box(parent, 0, 0, 40, 25, RED), 35) &&
                  s2d_node_set_rotation(s2d_shape_create_rect(parent, 20, 15), 50));
    }
    s2d_image *image = capture(renderer, s, 48, 48);
    assert_int_equal(picture_count_color(image, BACKDROP, 0), 48 * 48);
    s2d_image_destroy(image);
    s2d_renderer_destroy(renderer);
}

/* Clipping cuts a sliver along the diagonal of a quad that reaches a hair past the target. */
static void a_picture_that_fills_the_target_shows_each_texel(void **state) {
    enum { WIDTH = 577, HEIGHT = 768 };
    stage *s = *state;
    add_sprite(s->root, texture_painted(s->assets, WIDTH, HEIGHT, texel_pattern, &nearest), WIDTH / 2.0F,
               HEIGHT / 2.0F);
    s2d_image *image = capture(picture_renderer(), s, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_pixel(image, i % WIDTH, HEIGHT - 1 - i / WIDTH, texel_pattern(i % WIDTH, i / WIDTH), 0);
    s2d_image_destroy(image);
}

static void an_image_of_17000_pixels_draws_between_its_neighbours(void **state) {
    stage *s = *state;
    add_box(s->root, 10, 30, 8, 8, RED);
    s2d_node wide = add_sprite(s->root, texture_painted(s->assets, 17000, 8, texel_pattern, &nearest), 0, 4);
    add_box(s->root, 30, 30, 8, 8, GREEN);
    for (int left = 0; left <= 16000; left += 1000) {
        assert_ok(s2d_node_set_position(wide, (float)(8500 - left), 4));
        s2d_image *image = capture(picture_renderer(), s, 1000, 40);
        assert_ok(image);
        assert_pixel(image, 10, 30, RED, 0);
        assert_pixel(image, 30, 30, GREEN, 0);
        for (int x = 0; x < 1000; x++)
            assert_pixel(image, x, 7 - x % 8, texel_pattern(left + x, x % 8), 0);
        s2d_image_destroy(image);
    }
}

static void an_image_in_tiles_is_filtered_across_their_seams(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&weak);
    s2d_node sprite = add_sprite(s->root, texture_painted(s->assets, 2100, 2100, texel_pattern, NULL), 24.25F, 23.625F);
    assert_ok(s2d_node_set_scale(sprite, 1.5F, 1.5F));
    assert_same_as_here(renderer, s, 3);
    assert_ok(s2d_node_set_material(
        sprite, s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(1.0 - uv); }")));
    assert_same_as_here(renderer, s, 3);
    s2d_renderer_destroy(renderer);
}

static void *roomy_loader(const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (void *)shader_source : find_gl_function(name);
}

/* Each label is compared with itself alone, on a page that has not grown. Above 128 pixels they would share fields. */
static void text_that_outgrows_a_page_looks_the_same_and_takes_one_call(void **state) {
    enum { LABELS = 40 };
    stage *s = *state;
    s2d_renderer *renderers[] = {s2d_renderer_create(&weak),
                                 s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = roomy_loader})};
    s2d_node labels[LABELS];
    for (int i = 0; i < LABELS; i++) {
        labels[i] = s2d_label_create(s->root, "MWQ@#&%ABDEGHKNORSUXYZ", &(s2d_text_style){.size = 88 + (float)i});
        assert_ok(s2d_label_set_outline(labels[i], 20 + (float)i, RED) && s2d_node_set_position(labels[i], 24, 24));
        if (i % 13 == 0)
            s2d_image_destroy(capture(renderers[i % 2], s, 48, 48));
    }
    assert_true(s2d_assets_get_stats(s->assets).pixel_bytes > (size_t)LEAST_SIDE * LEAST_SIDE * 6);
    s2d_image_destroy(capture(renderers[0], s, 48, 48));
    assert_int_equal(s2d_renderer_get_stats(renderers[0]).draw_calls, 1);
    for (int i = 0; i < LABELS; i++)
        assert_ok(s2d_node_set_visible(labels[i], false));
    for (int i = 0; i < LABELS; i += 3) {
        s2d_scene *alone = s2d_scene_create(&(s2d_scene_desc){.width = 1200, .height = 160});
        const s2d_node copy =
            s2d_label_create(s2d_scene_root(alone), "MWQ@#&%ABDEGHKNORSUXYZ", &(s2d_text_style){.size = 88 + (float)i});
        assert_ok(s2d_label_set_outline(copy, 20 + (float)i, RED) && s2d_node_set_position(copy, 600, 80) &&
                  s2d_node_set_visible(labels[i], true) && s2d_node_set_position(labels[i], 600, 80));
        s2d_image *actual = capture(renderers[i % 2], s, 1200, 160);
        s2d_image *expected =
            s2d_renderer_capture(renderers[1], alone, &(s2d_draw_desc){1200, 160, .background = BACKDROP});
        assert_true(picture_count_color(expected, RED, 0) > 1000);
        assert_same_picture(actual, expected, 3);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
        s2d_scene_destroy(alone);
        s2d_node_destroy(labels[i]);
    }
    s2d_renderer_destroy(renderers[0]);
    s2d_renderer_destroy(renderers[1]);
}

static void a_texture_that_gl_cannot_allocate_fails_the_draw_until_it_can(void **state) {
    stage *s = *state;
    s2d_renderer *renderer = s2d_renderer_create(&weak);
    s2d_node first = add_sprite(
        s->root, texture_painted(s->assets, 13, 13, texel_pattern, &(s2d_texture_desc){.standalone = true}), 10, 10);
    s2d_node second = add_box(s->root, 30, 30, 8, 8, GREEN);
    static const int widths[] = {13, 48, 2048}; /* a page, a layer, and the texture that small groups share */
    for (int i = 0; i < 3; i++) {
        assert_ok(s2d_node_set_grouped(first, i >= 1) && s2d_node_set_grouped(second, i >= 2));
        refused_width = widths[i];
        assert_refused(s2d_renderer_capture(renderer, s->scene, &(s2d_draw_desc){48, 48, .background = BACKDROP}));
        assert_error_has("GL has no memory for a texture of");
        refused_width = 0;
        assert_same_as_here(renderer, s, 8);
    }
    s2d_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(four_bits_below_a_pixel_lose_no_texel),
                                       stage_test(nothing_shows_under_a_scale_of_zero),
                                       stage_test(a_picture_that_fills_the_target_shows_each_texel),
                                       stage_test(an_image_of_17000_pixels_draws_between_its_neighbours),
                                       stage_test(an_image_in_tiles_is_filtered_across_their_seams),
                                       stage_test(text_that_outgrows_a_page_looks_the_same_and_takes_one_call),
                                       stage_test(a_texture_that_gl_cannot_allocate_fails_the_draw_until_it_can)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
