#include "effects/tilted.h"

#include <string.h>

typedef struct expectation {
    s2d_draw_reason reason;
    s2d_node node;
} expectation;

static void each_draw_call_says_why_it_began_and_with_what(void **state) {
    stage *s = *state;
    s2d_texture *alone = texture_painted(s->assets, 8, 8, texel_pattern, &(s2d_texture_desc){.standalone = true});
    s2d_node holders[] = {s->root, s->root, s->root, s->root, s->root, s->root, s->root, s->root, s->root};
    s2d_node sprites[9];
    for (int i = 0; i < 9; i++) {
        holders[i] = s2d_node_create(s->root);
        sprites[i] = add_sprite(holders[i], i == 0 ? s->white : alone, 400, 300);
    }
    add_sprite(holders[0], s->white, 9, 9);
    s2d_node overlapping = add_sprite(holders[4], alone, 1100, 300);
    assert_ok(s2d_camera_set_background(s->camera, BLUE) && s2d_node_set_blend(sprites[2], S2D_BLEND_SCREEN));
    assert_ok(s2d_node_set_material(sprites[3],
                                    s2d_material_create(s->assets, "vec4 s2d_effect(vec2 uv) { return vec4(1.0); }")));
    assert_ok(s2d_node_set_repeat(holders[4], 500, 0) &&
              s2d_node_set_clip_rect(holders[5], &(s2d_rect){0, 0, 800, 600}));
    assert_ok(s2d_node_set_clip_mask(holders[6], sprites[0], false) && s2d_node_set_grouped(holders[7], true));
    const expectation expected[] = {
        {S2D_DRAW_BACKGROUND, {0}},     {S2D_DRAW_CAMERA, sprites[0]},   {S2D_DRAW_TEXTURE, sprites[1]},
        {S2D_DRAW_BLEND, sprites[2]},   {S2D_DRAW_MATERIAL, sprites[3]}, {S2D_DRAW_SPACE, sprites[4]},
        {S2D_DRAW_REPEAT, overlapping}, {S2D_DRAW_CLIP, sprites[5]},     {S2D_DRAW_MASK, sprites[0]},
        {S2D_DRAW_CLIP, sprites[6]},    {S2D_DRAW_GROUP, sprites[7]},    {S2D_DRAW_GROUP, holders[7]},
        {S2D_DRAW_GROUP, sprites[8]}};
    const size_t count = sizeof expected / sizeof *expected;
    s2d_renderer_stats stats = picture_cost(s->scene, 400, 300);
    assert_int_equal(stats.draw_calls, count);
    s2d_draw_call_info info;
    for (size_t i = 0; i < count; i++) {
        assert_ok(s2d_renderer_get_draw_call(picture_renderer(), i, &info));
        assert_string_equal(s2d_draw_reason_describe(info.reason), s2d_draw_reason_describe(expected[i].reason));
        assert_same_node(info.node, expected[i].node);
        assert_ptr_equal(info.camera, s->camera);
        stats.quads -= info.quads;
    }
    assert_int_equal(stats.quads, 0);
    assert_refused(s2d_renderer_get_draw_call(picture_renderer(), count, &info));

    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_BATCHING));
    picture_cost(s->scene, 400, 300);
    assert_ok(s2d_renderer_get_draw_call(picture_renderer(), 2, &info));
    assert_non_null(strstr(s2d_draw_reason_describe(info.reason), "batching"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_draw_call_says_why_it_began_and_with_what),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
