#include "effects/tilted.h"

#include <math.h>
#include <string.h>

static const char SWAP[] = "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).grba; }";
static const char FILL[] = "uniform vec3 fill;\nvec4 s2d_effect(vec2 uv) { return vec4(fill, 1.0); }";
static const char BROKEN[] = "vec4 s2d_effect(vec2 uv) {\n    vec4 c = s2d_sample(uv);\n    return nonsense;\n}\n";

static s2d_material *give(const stage *s, s2d_node node, const char *source) {
    s2d_material *material = s2d_material_create(s->assets, source);
    assert_ok(s2d_node_set_material(node, material));
    s2d_material_release(material);
    return material;
}

static void a_material_draws_one_node_and_the_nodes_look_applies_on_top(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node box = add_box(parent, 0, 0, 40, 40, RED);
    add_box(box, 80, 20, 20, 20, RED);
    s2d_material *material = give(s, box, SWAP);
    assert_ok(s2d_renderer_compile_material(picture_renderer(), material));
    assert_shows(s, parent, 0, 0, GREEN, 0);
    assert_shows(s, parent, 60, 0, RED, 0);
    assert_ok(s2d_node_set_opacity(box, 0.5F) && s2d_node_set_clip_rect(box, &(s2d_rect){0, 0, 30, 40}));
    assert_shows(s, parent, 0, 0, s2d_rgb(0, 128, 0), 1);
    assert_shows(s, parent, 15, 0, BLACK, 0);
    assert_same_unoptimized(s);
    s2d_node copy = s2d_node_clone(box, parent);
    assert_ptr_equal(s2d_node_get_material(copy), material);
    s2d_node_destroy(box);
    assert_shows(s, parent, 0, 0, s2d_rgb(0, 128, 0), 1);
    assert_ok(s2d_node_set_material(copy, NULL));
    assert_shows(s, parent, 0, 0, s2d_rgb(128, 0, 0), 1);
}

static void a_drawn_sprite_takes_a_material_without_the_sprite_loop_too(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node box = add_box(parent, 0, 0, 40, 40, RED);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_SPRITE_LOOP));
    assert_shows(s, parent, 0, 0, RED, 0);
    give(s, box, SWAP);
    assert_shows(s, parent, 0, 0, GREEN, 0);
}

static void materials_with_one_source_keep_their_own_uniforms(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_material *blue = give(s, add_box(parent, -50, 0, 30, 30, WHITE), FILL);
    assert_ok(s2d_node_set_material(add_box(parent, 0, 0, 30, 30, WHITE), blue));
    s2d_material *unset = give(s, add_box(parent, 50, 0, 30, 30, WHITE), FILL);
    assert_ok(s2d_material_set_color(blue, "fill", BLUE));
    assert_shows(s, parent, 0, 0, BLUE, 0);
    assert_shows(s, parent, 50, 0, BLACK, 0);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 2);
    assert_ok(s2d_material_set_vec2(unset, "fill", 1, 1) && s2d_material_set_float(unset, "fil", 1));
    assert_shows(s, parent, 50, 0, YELLOW, 0);
    assert_shows(s, parent, -50, 0, BLUE, 0);
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
    assert_non_null(
        strstr(s->log.text, "\"fil\" was set, but the source uses no such uniform; the nearest is \"fill\""));
    float numbers[3] = {0};
    assert_int_equal(s2d_material_get_floats(blue, "fill", numbers, 3), 4);
    assert_near(numbers[2], 1, 0);
}

static void every_type_of_uniform_can_be_set(void **state) {
    stage *s = *state;
    s2d_node box = add_box(tilt(s), 0, 0, 80, 80, WHITE);
    s2d_material *material = give(s, box,
                                  "uniform int index; uniform bool on; uniform float levels[3]; uniform mat2 swap;\n"
                                  "uniform sampler2D first, second;\n"
                                  "vec4 s2d_effect(vec2 uv) {\n"
                                  "    vec4 both = texture(first, swap * uv) + texture(second, uv);\n"
                                  "    return vec4(on ? both.rgb * levels[index] : vec3(0.0), 1.0);\n"
                                  "}\n");
    s2d_color texels[] = {RED, GREEN, BLUE, YELLOW};
    s2d_texture *texture =
        s2d_texture_create(s->assets, 2, 2, texels, &(s2d_texture_desc){S2D_FILTER_NEAREST, .standalone = true});
    assert_ok(s2d_material_set_float(material, "index", 2) && s2d_material_set_float(material, "on", 1));
    assert_ok(s2d_material_set_floats(material, "levels", (const float[]){0, 1, 0.5F}, 3));
    assert_ok(s2d_material_set_floats(material, "swap", (const float[]){0, 1, 1, 0}, 4));
    assert_ok(s2d_material_set_texture(material, "first", texture));
    s2d_texture_release(texture);
    assert_shows(s, box, 60, 60, s2d_rgb(0, 0, 128), 1);
    assert_shows(s, box, 20, 60, s2d_rgb(128, 0, 0), 1);
}

static void uv_runs_from_the_top_left_of_a_frame_a_group_or_a_target_and_samples_stay_inside(void **state) {
    stage *s = *state;
    const char *source = "vec4 s2d_effect(vec2 uv) { return s2d_sample(vec2(-5.0, uv.y < 0.5 ? 9.0 : 0.3)); }";
    s2d_node sprite = add_sprite(s->root, texture_quarters(s->assets, 8, 8), 400, 300);
    assert_ok(s2d_node_set_size(sprite, 800, 600));
    s2d_material *material = s2d_material_retain(give(s, sprite, source));
    for (int way = 0; way < 3; way++) {
        assert_shows(s, s->root, 700, 500, BLUE, 0);
        assert_shows(s, s->root, 700, 100, RED, 0);
        assert_ok(s2d_node_set_grouped(sprite, true));
        if (way == 1) {
            s2d_texture *target = s2d_texture_create_render_target(s->assets, 800, 600, NULL);
            s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
            assert_ok(s2d_camera_set_render_target(camera, target) && s2d_node_set_camera_mask(sprite, 2));
            add_sprite(s->root, target, 400, 300);
        }
    }
    assert_ok(s2d_node_set_grouped(sprite, false));
    assert_ok(s2d_material_set_source(
        material, "vec4 s2d_effect(vec2 uv) { return vec4(s2d_quad_point(), s2d_frame_size().x / 16.0, 1.0); }"));
    assert_shows(s, s->root, 600, 150, s2d_rgb(191, 64, 128), 2);
}

static void a_material_applies_to_a_render_targets_sprite(void **state) {
    stage *s = *state;
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 64, 64, NULL);
    s2d_camera *camera = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2, .background = BLUE});
    assert_ok(s2d_camera_set_render_target(camera, target));
    assert_ok(s2d_node_set_camera_mask(add_box(s->root, 32, 48, 64, 32, RED), 2));
    s2d_node screen = add_sprite(tilt(s), target, 0, 0);
    give(s, screen, SWAP);
    assert_shows(s, screen, 32, 48, GREEN, 0);
    assert_shows(s, screen, 32, 16, BLUE, 0);
}

static void an_error_has_the_users_line_and_the_node_draws_as_before(void **state) {
    stage *s = *state;
    s2d_node box = add_box(tilt(s), 0, 0, 40, 40, RED);
    memory_files_add_text(&s->files, "fx/glow.frag", BROKEN);
    s2d_material *material = s2d_material_load(s->assets, "fx/glow.frag");
    assert_ok(s2d_node_set_material(box, material));
    plant_error();
    assert_shows(s, box, 20, 20, RED, 0);
    assert_shows(s, box, 20, 20, RED, 0);
    assert_true(planted_error_remains());
    assert_int_equal(s->log.counts[S2D_LOG_ERROR], 1);
    assert_non_null(strstr(s->log.text, "fx/glow.frag"));

    assert_ok(s2d_material_set_source(material, SWAP));
    assert_shows(s, box, 20, 20, GREEN, 0);
    assert_ok(s2d_material_set_source(material, BROKEN));
    assert_false(s2d_renderer_compile_material(picture_renderer(), material));
    assert_error_has("nonsense");
    assert_true(strstr(s2d_last_error(), "0:3") || strstr(s2d_last_error(), "0(3)"));
    assert_shows(s, box, 20, 20, GREEN, 0);

    assert_ok(s2d_material_set_source(material, "float unused;"));
    assert_false(s2d_renderer_compile_material(picture_renderer(), material));
    assert_error_has("s2d_effect");
    assert_ok(
        s2d_material_set_source(material, "uniform mat2x3 m; vec4 s2d_effect(vec2 uv) { return vec4(m * uv, 1.0); }"));
    assert_false(s2d_renderer_compile_material(picture_renderer(), material));
    assert_error_has("\"m\" cannot be set");
    assert_shows(s, box, 20, 20, GREEN, 0);
}

static void several_errors_are_logged_as_one_line(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 400, 300, 100, 100, RED);
    give(s, box, "vec4 s2d_effect(vec2 uv) {\n    float a = first;\n    return second;\n}\n");
    assert_shows(s, box, 50, 50, RED, 0);
    assert_non_null(strstr(s->log.text, "second"));
    assert_ptr_equal(strchr(s->log.text, '\n'), strrchr(s->log.text, '\n'));
}

static void a_source_may_set_its_own_precision_and_qualifiers(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 400, 300, 100, 100, RED);
    s2d_material *material = s2d_material_create(s->assets, "precision mediump float;\n"
                                                            "vec4 s2d_effect(const vec2 p) {\n"
                                                            "    return s2d_sample(p).grba;\n"
                                                            "} // and no newline");
    assert_ok(s2d_renderer_compile_material(picture_renderer(), material) && s2d_node_set_material(box, material));
    assert_shows(s, box, 50, 50, GREEN, 1);
}

static void bad_input_is_refused(void **state) {
    stage *s = *state;
    s2d_material *material = s2d_material_create(s->assets, FILL);
    s2d_assets *other = s2d_assets_create(NULL);
    s2d_material *foreign = s2d_material_create(other, FILL);
    assert_refused(s2d_node_set_material(s->root, foreign));
    assert_refused(s2d_material_set_float(material, "fill", NAN));
    assert_refused(s2d_material_set_floats(material, "fill", (const float[]){1}, 0));
    assert_refused(s2d_material_set_texture(material, "noise", s->white));
    assert_null(s2d_material_load(s->assets, "absent.frag"));
    assert_error_has("absent.frag");
    s2d_assets_destroy(other);
}

static void the_roots_material_runs_over_an_empty_view(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 400, 300, 40, 40, RED);
    assert_ok(s2d_material_set_color(give(s, s->root, FILL), "fill", GREEN) && s2d_node_set_grouped(s->root, true));
    assert_shows(s, s->root, 10, 10, GREEN, 0);
    assert_ok(s2d_node_set_position(box, 5000, 300));
    assert_shows(s, s->root, 10, 10, GREEN, 0);
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_visible(s->root, false));
    assert_shows(s, s->root, 10, 10, BLACK, 0);
    assert_ok(s2d_node_set_visible(s->root, true) && s2d_camera_set_mask(s->camera, 2));
    assert_shows(s, s->root, 10, 10, BLACK, 0);
    assert_ok(s2d_node_set_camera_mask(s->root, 2) && s2d_node_set_clip_rect(s->root, &(s2d_rect){0, 0, 100, 100}));
    assert_shows(s, s->root, 10, 10, GREEN, 0);
    assert_shows(s, s->root, 110, 10, BLACK, 0);
}

static void a_group_out_of_view_is_left_out_with_culling_off_too(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 400, 300, 40, 40, RED);
    assert_ok(s2d_material_set_color(give(s, box, FILL), "fill", GREEN) && s2d_node_set_grouped(box, true));
    assert_shows(s, s->root, 10, 10, GREEN, 0);
    assert_ok(s2d_node_set_position(box, 5000, 300));
    assert_int_equal(picture_cost(s->scene, 800, 600).draw_calls, 0);
    assert_same_unoptimized(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_material_draws_one_node_and_the_nodes_look_applies_on_top),
        stage_test(materials_with_one_source_keep_their_own_uniforms),
        stage_test(every_type_of_uniform_can_be_set),
        stage_test(uv_runs_from_the_top_left_of_a_frame_a_group_or_a_target_and_samples_stay_inside),
        stage_test(a_material_applies_to_a_render_targets_sprite),
        stage_test(an_error_has_the_users_line_and_the_node_draws_as_before),
        stage_test(several_errors_are_logged_as_one_line),
        stage_test(a_source_may_set_its_own_precision_and_qualifiers),
        stage_test(a_drawn_sprite_takes_a_material_without_the_sprite_loop_too),
        stage_test(bad_input_is_refused),
        stage_test(the_roots_material_runs_over_an_empty_view),
        stage_test(a_group_out_of_view_is_left_out_with_culling_off_too),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
