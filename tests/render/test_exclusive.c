/* An exclusive draw asks GL nothing, and gives the picture of a plain one. */
#include "spied.h"
#include "support/gl.h"

/* Something for each kind of pass. Returns the node that holds it all. */
static s2d_node add_medley(stage *s) {
    const s2d_node all = add_node(s->root, 0, 0);
    for (int i = 0; i < 2000; i++)
        add_sprite(all, s->white, (float)(i * 37 % 1600), (float)(i * 53 % 600));
    for (int i = 0; i < 3; i++) {
        const s2d_node label = s2d_label_create(add_node(all, 100, 100 + 50 * (float)i), "group", NULL);
        assert_ok(s2d_node_set_grouped(label, true) && s2d_node_set_opacity(label, 0.5F));
    }
    const s2d_node masked = add_box(all, 400, 300, 200, 200, RED), shaded = add_box(all, 600, 300, 90, 90, YELLOW);
    assert_ok(s2d_node_set_clip_mask(masked, s2d_shape_create_circle(add_node(all, 330, 300), 60), true));
    assert_ok(s2d_node_set_clip_rect(shaded, &(s2d_rect){0, 0, 50, 70}));
    assert_ok(s2d_node_set_material(
        shaded, s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).bgra; }")));
    assert_ok(s2d_node_set_blend(add_box(all, 450, 350, 99, 99, GREEN), S2D_BLEND_MULTIPLY));
    assert_ok(s2d_node_add_filter(add_box(all, 200, 500, 40, 40, BLUE), s2d_filter_glow(4, 2, GREEN)));
    assert_ok(s2d_light_create(all, &(s2d_light_desc){.shadows = true}).scene);
    assert_ok(s2d_occluder_create(all, (const s2d_vec2[]){{10, 20}, {20, 10}}, 2).scene);
    return all;
}

static void a_steady_exclusive_draw_makes_no_query(void **state) {
    stage *s = *state;
    const s2d_node all = add_medley(s), walker = add_sprite(s->root, s->white, 9, 9);
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(s2d_node_translate(frame % 2 ? all : walker, 1, 0));
        const gl_spy_counts gl = spied_frame(s, 800, 600);
        assert_true(gl.uploads > 0 && gl.draw_calls > 0);
        if (frame > 0)
            assert_int_equal(gl.queries, 0);
    }
    assert_true(spied_draw(s, (s2d_draw_desc){.width = 800, .height = 600}).queries > 0);
}

/* A browser charges much for each. The limit is desktop GL's, which has the most switches. */
static void a_frame_of_sprites_makes_few_calls(void **state) {
    stage *s = *state;
    const s2d_node walker = add_sprite(s->root, s->white, 9, 9);
    spied_frame(s, 800, 600);
    assert_ok(s2d_node_translate(walker, 1, 0));
    assert_in_range(spied_frame(s, 800, 600).calls, 1, 92);
}

static void an_exclusive_draw_needs_a_size(void **state) {
    stage *s = *state;
    const s2d_draw_desc descs[] = {
        {.exclusive = true}, {.width = 8, .exclusive = true}, {.height = 6, .exclusive = true}};
    for (size_t i = 0; i < sizeof descs / sizeof descs[0]; i++) {
        assert_refused(s2d_renderer_draw(spied_renderer(), s->scene, &descs[i]));
        assert_error_has("give a size");
    }
}

static void an_exclusive_draw_gives_the_picture_of_a_plain_one(void **state) {
    stage *s = *state;
    const s2d_node all = add_medley(s);
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(s2d_node_translate(all, 7, 3));
        spied_frame(s, 800, 600);
        s2d_image *exclusive = spied_picture(s, 800, 600);
        spied_draw(s, (s2d_draw_desc){.width = 800, .height = 600, .background = BLACK});
        s2d_image *plain = spied_picture(s, 800, 600);
        assert_true(picture_count_color(plain, RED, 0) > 0);
        assert_same_picture(exclusive, plain, 0);
        s2d_image_destroy(exclusive);
        s2d_image_destroy(plain);
    }
}

/* A window takes no loader, but only a draw that has asked for the state can put it back. */
static void the_window_draws_exclusively(void **state) {
    stage *s = *state;
    add_sprite(s->root, s->white, 9, 9);
    GL(Enable, ENABLE)(GL_BLEND);
    picture_cost(s->scene, 800, 600);
    assert_true(GL(IsEnabled, ISENABLED)(GL_BLEND));
    assert_ok(s2d_window_draw(picture_window(), s->scene));
    assert_false(GL(IsEnabled, ISENABLED)(GL_BLEND));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        spied_test(a_steady_exclusive_draw_makes_no_query),
        spied_test(a_frame_of_sprites_makes_few_calls),
        spied_test(an_exclusive_draw_needs_a_size),
        spied_test(an_exclusive_draw_gives_the_picture_of_a_plain_one),
        stage_test(the_window_draws_exclusively),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
