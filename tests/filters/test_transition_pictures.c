/* Transitions, against pictures worked out from those of their two scenes. */
#include "filters/model.h"

#include <math.h>

/* Each scene has a box that is off centre, on a colour of its own. */
static shade old_pixel(double x, double y) {
    return shade_of(holds((s2d_rect){10, 40, 30, 20}, x, y) ? YELLOW : RED);
}

static shade new_pixel(double x, double y) {
    return shade_of(holds((s2d_rect){50, 4, 40, 20}, x, y) ? GREEN : BLUE);
}

/* Fills the stage's scene too, and starts the transition to that. The old scene has its own store. */
static s2d_scene *start(const stage *s, s2d_transition_desc desc) {
    s2d_scene *old = s2d_scene_create(&(s2d_scene_desc){.width = WIDTH, .height = HEIGHT});
    const s2d_node box = add_box(s2d_scene_root(old), 25, 50, 30, 20, YELLOW);
    assert_ok(s2d_camera_set_background(s2d_scene_camera(old), RED) && s2d_node_set_grouped(box, true));
    s2d_scene_clear(s->scene);
    add_box(s->root, 70, 14, 40, 20, GREEN);
    desc.destroy_old = true;
    desc.seconds = 1;
    assert_ok(s2d_scene_start_transition(s->scene, old, &desc));
    return old;
}

static shade cross_faded(double x, double y, const void *data) {
    return shade_mix(old_pixel(x, y), new_pixel(x, y), *(const double *)data);
}

static shade faded(double x, double y, const void *data) {
    const double progress = *(const double *)data;
    return shade_mix(shade_of(WHITE), progress < 0.5 ? old_pixel(x, y) : new_pixel(x, y), fabs(1 - 2 * progress));
}

static void fades_mix_the_pictures(void **state) {
    const stage *s = *state;
    start(s, (s2d_transition_desc){.ease = S2D_EASE_QUAD_IN});
    assert_drawn(s->scene, BLUE, cross_faded, &(double){0}, 0, 0);
    s2d_scene_update(s->scene, 0.5F);
    assert_drawn(s->scene, BLUE, cross_faded, &(double){0.25}, 1, 0);
    start(s, (s2d_transition_desc){S2D_TRANSITION_FADE, .color = WHITE});
    s2d_scene_update(s->scene, 0.2F);
    assert_drawn(s->scene, BLUE, faded, &(double){0.2}, 1, 0);
    s2d_scene_update(s->scene, 0.4F);
    assert_drawn(s->scene, BLUE, faded, &(double){0.6}, 1, 0);
    s2d_scene_update(s->scene, 0.4F);
    assert_null(s2d_scene_get_outgoing(s->scene));
    assert_drawn(s->scene, BLUE, cross_faded, &(double){1}, 0, 0);
}

/* A quarter of the way. */
static shade slid(double x, double y, const void *data) {
    const s2d_vec2 way = *(const s2d_vec2 *)data;
    x -= way.x * WIDTH / 4;
    y -= way.y * HEIGHT / 4;
    return holds((s2d_rect){0, 0, WIDTH, HEIGHT}, x, y) ? old_pixel(x, y)
                                                        : new_pixel(x + way.x * WIDTH, y + way.y * HEIGHT);
}

static shade wiped(double x, double y, const void *data) {
    const s2d_vec2 way = *(const s2d_vec2 *)data;
    const s2d_rect uncovered = {-way.x * WIDTH * 3 / 4, -way.y * HEIGHT * 3 / 4, WIDTH, HEIGHT};
    return holds(uncovered, x, y) ? new_pixel(x, y) : old_pixel(x, y);
}

static void slides_and_wipes_go_each_way(void **state) {
    const stage *s = *state;
    static const s2d_vec2 ways[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    for (int i = 0; i < 8; i++) {
        start(s, (s2d_transition_desc){i < 4 ? S2D_TRANSITION_SLIDE : S2D_TRANSITION_WIPE,
                                       .direction = (s2d_transition_direction)(i % 4)});
        s2d_scene_update(s->scene, 0.25F);
        assert_drawn(s->scene, BLUE, i < 4 ? slid : wiped, &ways[i % 4], 0, 0);
    }
}

static s2d_color gradient_texel(int x, int y) {
    return s2d_rgb((uint8_t)(x + 2 * y), 255, 0);
}

static shade wiped_softly(double x, double y, const void *data) {
    (void)data;
    const double level = (floor(x) + 2 * floor(HEIGHT - y)) / 255;
    return shade_mix(old_pixel(x, y), new_pixel(x, y), fmin(fmax((0.5 * 1.25 - level) / 0.25, 0), 1));
}

static void a_wipe_follows_its_gradient(void **state) {
    const stage *s = *state;
    s2d_texture *gradient = texture_painted(s->assets, WIDTH, HEIGHT, gradient_texel, NULL);
    start(s, (s2d_transition_desc){S2D_TRANSITION_WIPE, .gradient = gradient, .softness = 0.25F});
    s2d_texture_release(gradient);
    s2d_scene_update(s->scene, 0.5F);
    assert_drawn(s->scene, BLUE, wiped_softly, NULL, 1, 0);
}

static void a_material_reads_both_pictures(void **state) {
    const stage *s = *state;
    s2d_material *material = s2d_material_create(
        s->assets, "uniform sampler2D outgoing; uniform float progress;"
                   "vec4 s2d_effect(vec2 uv) { return uv.y < progress ? s2d_sample(uv) : texture(outgoing, uv); }");
    start(s, (s2d_transition_desc){S2D_TRANSITION_MATERIAL, .material = material});
    s2d_material_release(material);
    s2d_scene_update(s->scene, 0.25F);
    assert_drawn(s->scene, BLUE, wiped, (&(s2d_vec2){0, -1}), 1, 0);
}

static void count_end(void *data) {
    ++*(int *)data;
}

static s2d_scene *start_counted(const stage *s, int *ends) {
    s2d_scene *old = start(s, (s2d_transition_desc){0});
    assert_ok(s2d_node_set_user_data(s2d_scene_root(old), ends, count_end));
    return old;
}

static void both_scenes_live_and_either_may_end_it(void **state) {
    stage *s = *state;
    int ends = 0;
    s2d_scene *old = start_counted(s, &ends);
    const s2d_node mover = add_node(s2d_scene_root(old), 0, 0);
    assert_ok(s2d_action_run(mover, s2d_move_by(100, 0, 1, S2D_EASE_LINEAR)).scene &&
              s2d_node_set_paused(s->root, true));
    s2d_scene_update(s->scene, 0.25F);
    assert_point(s2d_node_get_position(mover), 25, 0, 1e-3);
    assert_near(s2d_scene_get_transition_progress(s->scene), 0.25, 1e-6);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = WIDTH, .height = HEIGHT}));
    assert_true(s2d_scene_needs_draw(s->scene));
    assert_ok(s2d_scene_end_transition(s->scene) && s2d_scene_needs_draw(s->scene));
    assert_int_equal(ends, 1);

    s2d_scene_destroy(start_counted(s, &ends));
    assert_null(s2d_scene_get_outgoing(s->scene));
    old = start_counted(s, &ends);
    assert_ok(s2d_scene_start_transition(old, s->scene, NULL)); /* turning back spares it */
    assert_null(s2d_scene_get_outgoing(s->scene));
    assert_ok(s2d_scene_start_transition(s->scene, old, &(s2d_transition_desc){.destroy_old = true}));
    assert_int_equal(ends, 2);
    s2d_scene_destroy(s->scene);
    s->scene = NULL;
    assert_int_equal(ends, 3);
}

static void bad_transitions_are_refused(void **state) {
    const stage *s = *state;
    s2d_scene *old = start(s, (s2d_transition_desc){0});
    s2d_texture *foreign = texture_solid(s2d_scene_assets(old), 2, 2, RED);
    const struct {
        s2d_transition_desc desc;
        const char *cause;
    } bad[] = {{{.seconds = -1}, "negative"},
               {{.seconds = NAN}, "NaN"},
               {{.softness = 2}, "softness of 2"},
               {{.type = (s2d_transition_type)9}, "s2d_transition_type"},
               {{.direction = (s2d_transition_direction)9}, "s2d_transition_direction"},
               {{.ease = (s2d_ease)99}, "s2d_ease"},
               {{.type = S2D_TRANSITION_MATERIAL}, "material"},
               {{.gradient = s->white}, "S2D_TRANSITION_WIPE"},
               {{S2D_TRANSITION_WIPE, .gradient = foreign}, "another store"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        s2d_clear_error();
        assert_false(s2d_scene_start_transition(s->scene, old, &bad[i].desc));
        assert_error_has(bad[i].cause);
    }
    assert_refused(s2d_scene_start_transition(old, old, NULL));
    assert_ptr_equal(s2d_scene_get_outgoing(s->scene), old);
}

static void end_transition(const stage *s) {
    assert_ok(s2d_scene_end_transition(s->scene));
}

static void textures_are_released_and_a_new_renderer_draws_the_same(void **state) {
    const stage *s = *state;
    start(s, (s2d_transition_desc){0});
    s2d_scene_update(s->scene, 0.5F);
    assert_rebuilt_and_released(s, end_transition, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_test(fades_mix_the_pictures),
        small_test(slides_and_wipes_go_each_way),
        small_test(a_wipe_follows_its_gradient),
        small_test(a_material_reads_both_pictures),
        small_test(both_scenes_live_and_either_may_end_it),
        small_test(bad_transitions_are_refused),
        small_test(textures_are_released_and_a_new_renderer_draws_the_same),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
