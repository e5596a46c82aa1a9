/* Renderers, contexts, scenes and stores in any number and any order. */
#include "support/gl.h"
#include "support/picture.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

static void emit_box(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {90, 0}, {0, 90}, {90, 90}}}, YELLOW);
}

static s2d_node fill_scene(s2d_scene *scene) {
    static const s2d_kind kind = {.name = "box", .emit = emit_box};
    s2d_assets *assets = s2d_scene_assets(scene);
    s2d_node root = s2d_scene_root(scene);
    add_sprite(root, texture_painted(assets, 700, 500, texel_pattern, &(s2d_texture_desc){.mipmaps = true}), 400, 300);
    assert_ok(s2d_node_set_size(s2d_node_create_kind(root, &kind, NULL), 90, 90));
    return add_box(s2d_batch_create(root), 400, 300, 100, 100, RED);
}

static s2d_image *capture(s2d_renderer *renderer, s2d_scene *scene) {
    s2d_image *image = s2d_renderer_capture(renderer, scene, &(s2d_draw_desc){80, 60, .background = BLACK});
    assert_ok(image);
    return image;
}

static void assert_shows(s2d_renderer *renderer, s2d_scene *scene, s2d_color color, float x) {
    s2d_image *image = capture(renderer, scene);
    assert_rect(picture_find_color(image, color, 0), x / 10 - 5, 25, 10, 10, 0);
    s2d_image_destroy(image);
}

static void without_a_context_a_renderer_is_refused(void **state) {
    stage *s = *state;
    assert_refused(s2d_renderer_create(NULL));
    assert_error_has("context");

    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *orphan = s2d_renderer_create(NULL);
    SDL_GLContext context = SDL_GL_GetCurrentContext();
    fill_scene(s->scene);
    assert_true(S2D_SDL_OK(SDL_GL_MakeCurrent(NULL, NULL)));
    assert_refused(s2d_renderer_create(NULL));
    assert_refused(s2d_renderer_draw(orphan, s->scene, NULL));
    assert_error_has("context");
    assert_refused(s2d_renderer_capture(orphan, s->scene, NULL));
    assert_int_equal(s2d_scene_get_target(s->scene).width, 0);
    assert_true(S2D_SDL_OK(SDL_GL_MakeCurrent(s2d_window_get_sdl(picture_window()), context)));
    assert_shows(orphan, s->scene, RED, 400);
    picture_teardown(NULL);
    s2d_renderer_destroy(orphan);
    s2d_renderer_destroy(NULL);
}

static void a_context_made_again_twice_gives_the_same_pixels(void **state) {
    stage *s = *state;
    fill_scene(s->scene);
    s2d_image *images[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(picture_setup(NULL), 0);
        images[i] = capture(picture_renderer(), s->scene);
        picture_teardown(NULL);
        assert_same_picture(images[i], images[0], 0);
    }
    assert_int_equal(picture_count_color(images[0], YELLOW, 0), 81);
    for (int i = 0; i < 3; i++)
        s2d_image_destroy(images[i]);
}

static void a_renderer_of_a_lost_context_leaves_the_new_one_alone(void **state) {
    stage *s = *state;
    fill_scene(s->scene);
    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *old = s2d_renderer_create(NULL);
    assert_shows(old, s->scene, RED, 400);
    picture_teardown(NULL);

    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *renewed = s2d_renderer_create(NULL);
    assert_shows(renewed, s->scene, RED, 400);
    assert_refused(s2d_renderer_draw(old, s->scene, NULL));
    s2d_renderer_destroy(old);
    assert_shows(renewed, s->scene, RED, 400);
    s2d_renderer_destroy(renewed);
    picture_teardown(NULL);
}

static void a_context_that_shares_objects_is_another_context(void **state) {
    stage *s = *state;
    fill_scene(s->scene);
    assert_int_equal(picture_setup(NULL), 0);
    SDL_Window *window = s2d_window_get_sdl(picture_window());
    SDL_GLContext first = SDL_GL_GetCurrentContext();
    s2d_renderer *renderer = s2d_renderer_create(NULL);
    assert_shows(renderer, s->scene, RED, 400);
    assert_true(S2D_SDL_OK(SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1)));
    SDL_GLContext second = SDL_GL_CreateContext(window);
    assert_true(S2D_SDL_OK(SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 0)));
    assert_non_null(second);
    assert_true(GL(IsSampler, ISSAMPLER)(1));

    GLuint arrays[16]; /* the game's own, with the names that the renderer's have in the first context */
    GL(GenVertexArrays, GENVERTEXARRAYS)(16, arrays);
    for (int i = 0; i < 16; i++)
        GL(BindVertexArray, BINDVERTEXARRAY)(arrays[i]);
    assert_refused(s2d_renderer_draw(renderer, s->scene, NULL));
    assert_error_has("context is not current");
    assert_refused(s2d_renderer_draw(renderer, s->scene, &(s2d_draw_desc){80, 60, .exclusive = true}));
    assert_refused(s2d_renderer_capture(renderer, s->scene, NULL));
    assert_refused(s2d_renderer_save_screenshot(renderer, "never.png"));
    assert_refused(s2d_renderer_compile_material(renderer, s2d_material_create(s->assets, "")));
    s2d_renderer_destroy(renderer);
    GLint bound = 0;
    GL(GetIntegerv, GETINTEGERV)(GL_VERTEX_ARRAY_BINDING, &bound);
    assert_int_equal(bound, arrays[15]);
    for (int i = 0; i < 16; i++)
        assert_true(GL(IsVertexArray, ISVERTEXARRAY)(arrays[i]));
    assert_int_equal(GL(GetError, GETERROR)(), GL_NO_ERROR);
    SDL_GL_DeleteContext(second);
    assert_true(S2D_SDL_OK(SDL_GL_MakeCurrent(window, first)));
    picture_teardown(NULL);
}

static void each_renderer_catches_up_with_the_changes_that_it_missed(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *seldom = s2d_renderer_create(NULL);
    s2d_node box = fill_scene(s->scene);
    s2d_texture *texture = s2d_frame_get_texture(s2d_sprite_get_frame(box));
    for (int frame = 0; frame < 20; frame++) {
        const s2d_color color = frame / 4 % 2 ? GREEN : RED;
        const int place = frame / 2;
        assert_ok(s2d_node_set_position(box, 200 + 10 * (float)place, 300));
        if (frame % 4 == 0)
            assert_ok(s2d_texture_set_pixels(texture, (s2d_color[]){color, color, color, color}));
        assert_shows(picture_renderer(), s->scene, color, 200 + 10 * (float)place);
        if (frame % 6 == 1)
            assert_shows(seldom, s->scene, color, 200 + 10 * (float)place);
    }
    s2d_renderer_destroy(seldom);
    picture_teardown(NULL);
}

static void one_renderer_keeps_several_scenes_and_stores(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    add_box(s->root, 100, 300, 100, 100, RED);
    assert_shows(picture_renderer(), s->scene, RED, 100);
    for (int i = 0; i < 6; i++) {
        s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){i % 2 ? s->assets : NULL, 800, 600});
        add_box(s2d_scene_root(other), 200 + 100 * (float)i, 300, 100, 100, i % 4 ? BLUE : GREEN);
        assert_shows(picture_renderer(), other, i % 4 ? BLUE : GREEN, 200 + 100 * (float)i);
        assert_shows(picture_renderer(), s->scene, RED, 100);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).bytes_uploaded, 0);
        s2d_scene_destroy(other);
    }
    picture_teardown(NULL);
}

static void renderer_scene_and_store_end_in_any_order(void **state) {
    (void)state;
    static const char *const orders[] = {"rsa", "ras", "sra", "sar", "ars", "asr"};
    assert_int_equal(picture_setup(NULL), 0);
    for (int i = 0; i < 6; i++) {
        counted_heap store_heap = {0}, renderer_heap = {0};
        s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&store_heap)});
        s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){assets, 800, 600});
        s2d_renderer *renderer =
            s2d_renderer_create(&(s2d_renderer_desc){.allocator = counted_heap_hook(&renderer_heap)});
        fill_scene(scene);
        s2d_image *image = capture(renderer, scene);
        for (const char *next = orders[i]; *next; next++) {
            s2d_renderer_destroy(*next == 'r' ? renderer : NULL);
            s2d_scene_destroy(*next == 's' ? scene : NULL);
            s2d_assets_destroy(*next == 'a' ? assets : NULL);
        }
        assert_true(renderer_heap.blocks > 0);
        s2d_image_destroy(image);
        assert_int_equal(store_heap.blocks + renderer_heap.blocks, 0);
    }
    picture_teardown(NULL);
}

static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 500; name++)
        count += GL(IsTexture, ISTEXTURE)(name) + GL(IsBuffer, ISBUFFER)(name);
    return count;
}

static void gl_objects_of_what_has_gone_are_freed(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    const int at_first = count_gl_objects();
    s2d_renderer *renderer = s2d_renderer_create(NULL);
    int steady = 0;
    for (int i = 0; i < 10; i++) {
        s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 600});
        s2d_texture *large = texture_solid(s->assets, 600, 600, RED);
        fill_scene(other);
        add_sprite(s->root, large, 0, 0);
        assert_ok(s2d_renderer_draw(renderer, other, NULL) && s2d_renderer_draw(renderer, s->scene, NULL));
        s2d_scene_destroy(other);
        s2d_scene_clear(s->scene);
        s2d_texture_release(large);
        /* By then, each ring of textures has been round once. */
        steady = i == 3 ? count_gl_objects() : steady;
    }
    assert_int_equal(count_gl_objects(), steady);
    s2d_renderer_destroy(renderer);
    assert_int_equal(count_gl_objects(), at_first);
    picture_teardown(NULL);
}

static uint64_t draws_seen;

static void APIENTRY count_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    draws_seen++;
    GL(DrawElements, DRAWELEMENTS)(mode, count, type, indices);
}

static void APIENTRY count_instanced_draw(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                          GLsizei copies) {
    draws_seen++;
    GL(DrawElementsInstanced, DRAWELEMENTSINSTANCED)(mode, count, type, indices, copies);
}

static void *watching_loader(const char *name) {
    return strcmp(name, "glDrawElements") == 0            ? (void *)count_draw
           : strcmp(name, "glDrawElementsInstanced") == 0 ? (void *)count_instanced_draw
                                                          : find_gl_function(name);
}

static void gl_calls_go_through_the_games_loader_and_match_the_stats(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = watching_loader});
    fill_scene(s->scene);
    assert_shows(renderer, s->scene, RED, 400);
    assert_true(draws_seen > 1);
    assert_int_equal(s2d_renderer_get_stats(renderer).draw_calls, draws_seen);
    s2d_renderer_destroy(renderer);
    picture_teardown(NULL);
}

static char granted[4096] = " glGetString glGetStringi glGetIntegerv ";

static void *grudging_loader(const char *name) {
    char word[80];
    (void)snprintf(word, sizeof word, " %s ", name);
    return strstr(granted, word) ? find_gl_function(name) : NULL;
}

/* A crash here is a GL function that the renderer calls, but that context.c does not list. */
static void a_missing_gl_function_is_named_and_those_named_are_enough(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *renderer = NULL;
    while (!(renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = grudging_loader}))) {
        assert_error_has("does not find gl");
        const char *name = strstr(s2d_last_error(), " gl") + 1;
        const size_t used = strlen(granted), length = strcspn(name, " ") + 1;
        assert_true(used + length < sizeof granted);
        memcpy(granted + used, name, length);
    }
    fill_scene(s->scene);
    assert_shows(renderer, s->scene, RED, 400);
    s2d_renderer_destroy(renderer);
    picture_teardown(NULL);
}

static void bad_draws_are_refused(void **state) {
    stage *s = *state;
    assert_int_equal(picture_setup(NULL), 0);
    s2d_renderer *renderer = picture_renderer();
    assert_refused(s2d_renderer_save_screenshot(renderer, "nothing-was-drawn.png"));
    assert_refused(s2d_renderer_draw(renderer, s->scene, &(s2d_draw_desc){.width = -1, .height = 5}));
    assert_refused(s2d_renderer_capture(renderer, s->scene, &(s2d_draw_desc){.width = 1 << 20, .height = 1}));
    assert_false(s2d_renderer_draw(NULL, s->scene, NULL) || s2d_renderer_draw(renderer, NULL, NULL));
    assert_int_equal(s2d_renderer_get_stats(NULL).draw_calls, 0);
    picture_cost(s->scene, 8, 6);
    assert_false(s2d_renderer_save_screenshot(renderer, "no/such/folder.png"));
    assert_error_has("no/such/folder.png");
    picture_teardown(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(without_a_context_a_renderer_is_refused),
        stage_test(a_context_made_again_twice_gives_the_same_pixels),
        stage_test(a_renderer_of_a_lost_context_leaves_the_new_one_alone),
        stage_test(a_context_that_shares_objects_is_another_context),
        stage_test(each_renderer_catches_up_with_the_changes_that_it_missed),
        stage_test(one_renderer_keeps_several_scenes_and_stores),
        cmocka_unit_test(renderer_scene_and_store_end_in_any_order),
        stage_test(gl_objects_of_what_has_gone_are_freed),
        stage_test(gl_calls_go_through_the_games_loader_and_match_the_stats),
        stage_test(a_missing_gl_function_is_named_and_those_named_are_enough),
        stage_test(bad_draws_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
