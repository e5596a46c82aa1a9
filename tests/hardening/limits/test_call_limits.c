/* Arguments past each limit that a header or the manual states. */
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"
#include "support/picture.h"

#include <stdlib.h>

static void images_and_textures(void **state) {
    stage *s = *state;
    assert_past(s2d_image_create(s->assets, S2D_MAX_IMAGE_SIDE + 1, 1), S2D_MAX_IMAGE_SIDE);
    assert_past(s2d_image_create(s->assets, 16385, 16384), S2D_MAX_IMAGE_PIXELS);
    assert_past(s2d_texture_create(s->assets, 1, S2D_MAX_IMAGE_SIDE + 1, "", NULL), S2D_MAX_IMAGE_SIDE);
    assert_past(s2d_texture_create_render_target(s->assets, 16384, 16385, NULL), S2D_MAX_IMAGE_PIXELS);
    assert_past(s2d_window_create(&(s2d_window_desc){.width = 16385, .hidden = true}), 16384);
    assert_stopped(
        s2d_renderer_capture(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 40000, .height = 40000}), "40000");
    const s2d_node corner = add_node(s->root, 0, 0);
    assert_ok(s2d_node_pin_to_view(corner, NULL) && s2d_node_set_position(corner, 5, 5));
    assert_stopped(s2d_test_draw(s->scene, &(s2d_test_draw_desc){.width = 40000, .window = picture_window()}), "40000");
    assert_point(s2d_node_get_position(corner), 5, 5, 0);
    add_sprite(s->root, texture_solid(s->assets, S2D_MAX_IMAGE_SIDE, 1, RED), 9, 9);
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, NULL));
    assert_ok(s2d_camera_set_render_target(s->camera,
                                           s2d_texture_create_render_target(s->assets, S2D_MAX_IMAGE_SIDE, 1, NULL)));
    assert_stopped(s2d_renderer_draw(picture_renderer(), s->scene, NULL), "32768 x 1");
}

static void filters(void **state) {
    stage *s = *state;
    for (int i = 0; i < S2D_MAX_FILTERS; i++)
        assert_ok(s2d_camera_add_filter(s->camera, s2d_filter_blur(1)) &&
                  s2d_node_add_filter(s->root, s2d_filter_blur(1)));
    assert_past(s2d_camera_add_filter(s->camera, s2d_filter_blur(1)), S2D_MAX_FILTERS);
    assert_past(s2d_node_add_filter(s->root, s2d_filter_blur(1)), S2D_MAX_FILTERS);
}

static void atlases_and_tiles(void **state) {
    stage *s = *state;
    s2d_texture *sheet = s2d_texture_create_render_target(s->assets, 1025, 1024, NULL);
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    assert_past(s2d_atlas_from_grid(sheet, &(s2d_grid_desc){.cell_width = 1, .cell_height = 1}), S2D_MAX_ATLAS_FRAMES);
    assert_past(s2d_animation_create(&frame, S2D_MAX_ATLAS_FRAMES + 1, NULL), S2D_MAX_ATLAS_FRAMES);
    assert_past(s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = 1, .tile_height = 1}),
                S2D_MAX_TILES);

    s2d_tileset *tiles = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    const s2d_node layer = s2d_tile_layer_create(s->root, tiles, &(s2d_tile_grid){.infinite = true});
    assert_past(s2d_tile_layer_create(s->root, tiles, &(s2d_tile_grid){.columns = S2D_MAX_CELL + 1, .rows = 1}).scene,
                S2D_MAX_CELL);
    assert_past(s2d_tile_layer_set_tile(layer, -S2D_MAX_CELL - 1, 0, 1), S2D_MAX_CELL);
    assert_past(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 16385, 16384}, 1), S2D_MAX_MAP_CELLS);
}

static void packing(void **state) {
    stage *s = *state;
    s2d_pack_desc desc = {.inputs = (const char *[]){"absent"}, .input_count = 1, .output = "absent/atlas.json"};
#ifdef TEST_HAS_FORMATS
    desc.max_size = S2D_MAX_PACK_SIDE + 1;
    assert_past(s2d_atlas_pack(s->assets, &desc, NULL), S2D_MAX_PACK_SIDE);
    desc.max_size = 0, desc.padding = S2D_MAX_PACK_MARGIN + 1;
    assert_past(s2d_atlas_pack(s->assets, &desc, NULL), S2D_MAX_PACK_MARGIN);
    desc.padding = 0, desc.extrude = S2D_MAX_PACK_MARGIN + 1;
    assert_past(s2d_atlas_pack(s->assets, &desc, NULL), S2D_MAX_PACK_MARGIN);
#else
    assert_false(s2d_atlas_pack(s->assets, &desc, NULL));
    assert_error_has("needs the formats component");
#endif
}

static void text_shapes_and_particles(void **state) {
    stage *s = *state;
    draft text = {0};
    draft_repeat(&text, "a", S2D_MAX_TEXT_BYTES + 1);
    draft_add(&text, "", 1);
    const s2d_node label = s2d_label_create(s->root, "", NULL), line = s2d_shape_create_line(s->root, 0, 0, 9, 9);
    assert_past(s2d_label_create(s->root, text.bytes, NULL).scene, S2D_MAX_TEXT_BYTES);
    assert_past(s2d_label_set_text(label, text.bytes), S2D_MAX_TEXT_BYTES);
    assert_past(s2d_label_format_text(label, "%s", text.bytes), S2D_MAX_TEXT_BYTES);
    assert_past(s2d_text_measure(s->assets, text.bytes, NULL).lines, S2D_MAX_TEXT_BYTES);
    free(text.bytes);

    assert_past(s2d_shape_set_points(line, &(s2d_vec2){0}, (1 << 24) + 1), 1 << 24);
    assert_past(s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.miter_limit = 2345}), 1000);
    assert_past(s2d_emitter_create(s->root, &(s2d_emitter_desc){.max_particles = S2D_MAX_PARTICLES + 1}).scene,
                S2D_MAX_PARTICLES);
    assert_past(s2d_emitter_create(s->root, &(s2d_emitter_desc){.speed = {2e6F, 0}}).scene, 1000000);
}

static void actions_and_time(void **state) {
    stage *s = *state;
    const s2d_keyframes_desc crowded = {.tracks = &(s2d_keyframe_track){0}, .track_count = S2D_MAX_KEYFRAME_TRACKS + 1};
    assert_past(s2d_keyframes_create(s->assets, &crowded), S2D_MAX_KEYFRAME_TRACKS);
    /* Each holds the next one twice, which makes 2 to the 62nd steps. */
    s2d_action doubling[63][2] = {{{0}}}, circle;
    for (int i = 0; i < 62; i++)
        doubling[i][0] = doubling[i][1] = s2d_parallel(doubling[i + 1], 2);
    circle = s2d_sequence(&circle, 1);
    assert_past(s2d_action_run(s->root, doubling[0][0]).scene, S2D_MAX_ACTION_STEPS);
    assert_past(s2d_action_run(s->root, circle).scene, S2D_MAX_ACTION_STEPS);

    assert_past(s2d_node_set_time_scale(s->root, 2 * S2D_MAX_TIME_SCALE), S2D_MAX_TIME_SCALE);
    assert_past(s2d_action_set_speed(s2d_action_run(s->root, s2d_wait(1)), 2 * S2D_MAX_TIME_SCALE), S2D_MAX_TIME_SCALE);
    assert_past(s2d_sprite_set_animation_speed(add_sprite(s->root, s->white, 0, 0), 2 * S2D_MAX_TIME_SCALE),
                S2D_MAX_TIME_SCALE);
}

static void materials(void **state) {
    stage *s = *state;
    static const float numbers[S2D_MAX_UNIFORM_NUMBERS + 1];
    s2d_material *material = s2d_material_create(
        s->assets, "uniform sampler2D a, b, c, d, e; vec4 s2d_effect(vec2 uv) {"
                   "return texture(a, uv) + texture(b, uv) + texture(c, uv) + texture(d, uv) + texture(e, uv); }");
    assert_past(s2d_material_set_floats(material, "a", numbers, S2D_MAX_UNIFORM_NUMBERS + 1), S2D_MAX_UNIFORM_NUMBERS);
    assert_stopped(s2d_renderer_compile_material(picture_renderer(), material), "5 textures");
    assert_past(s2d_renderer_compile_material(picture_renderer(), material), S2D_MAX_MATERIAL_TEXTURES);
}

static void a_store_full_of_materials(void **state) {
    stage *s = *state;
    s2d_material *last = NULL;
    for (int i = 0; i < 16383; i++)
        assert_ok(last = s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return vec4(1); }"));
    assert_past(s2d_material_create(s->assets, s2d_material_get_source(last)), 16383);
}

static void nested_groups_and_repeats(void **state) {
    stage *s = *state;
    const s2d_draw_desc small = {.width = 8, .height = 6};
    s2d_node box = s->root;
    for (int depth = 0; depth <= S2D_MAX_CLIP_DEPTH; depth++)
        assert_ok(s2d_node_set_grouped(box = add_sprite(box, s->white, 9, 9), true));
    assert_past(s2d_renderer_draw(picture_renderer(), s->scene, &small), S2D_MAX_CLIP_DEPTH);

    s2d_scene_clear(s->scene);
    assert_ok(s2d_node_set_repeat(add_box(s->root, 0, 0, 0.01F, 0.01F, RED), 0.01F, 0.01F));
    assert_in_range(picture_cost(s->scene, 8, 6).quads, 1, 262144);
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
}

/* Each of these limits takes gigabytes to reach. */
static void what_is_within_a_limit_but_past_the_cap_runs_out_of_memory(void **state) {
    stage *s = *state;
    assert_stopped(s2d_image_create(s->assets, 16384, 16384), "out of memory");
    assert_stopped(s2d_emitter_create(s->root, &(s2d_emitter_desc){.max_particles = S2D_MAX_PARTICLES}).scene,
                   "out of memory");
    while (s2d_node_create(s->root).scene)
        continue;
    assert_error_has("out of memory");
    s2d_scene_clear(s->scene);
    assert_ok(s2d_node_create(s->root).scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        capped_test(images_and_textures),
        capped_test(filters),
        capped_test(atlases_and_tiles),
        capped_test(packing),
        capped_test(text_shapes_and_particles),
        capped_test(actions_and_time),
        capped_test(materials),
        capped_test(a_store_full_of_materials),
        capped_test(nested_groups_and_repeats),
        capped_test(what_is_within_a_limit_but_past_the_cap_runs_out_of_memory),
    };
    cap_process(2048 * MIB); /* the driver's threads take their share */
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
