/* Frames: their defaults, their limits and their references. */
#include "support/stage.h"

#include <math.h>

static void defaults_are_filled_in(void **state) {
    stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 30, 10, RED);
    const s2d_frame *frames[] = {s2d_texture_get_frame(texture), s2d_frame_create(texture, NULL)};
    for (int i = 0; i < 2; i++) {
        s2d_frame_desc desc = s2d_frame_get_desc(frames[i]);
        assert_rect(desc.rect, 0, 0, 30, 10, 0);
        assert_point(desc.source_size, 30, 10, 0);
        assert_point(desc.pivot, 0.5, 0.5, 0);
        assert_near(desc.scale, 1, 0);
        assert_ptr_equal(s2d_frame_get_texture(frames[i]), texture);
    }
    assert_point(s2d_frame_get_size(s2d_frame_create(texture, &(s2d_frame_desc){.turn = S2D_TURN_CW})), 10, 30, 0);
    assert_point(s2d_frame_get_size(s2d_frame_create(texture, &(s2d_frame_desc){.source_size = {50, 20}, .scale = 2})),
                 25, 10, 0);
}

static void a_frame_must_lie_inside_its_texture_as_it_is_stored(void **state) {
    static const s2d_frame_desc bad[] = {{.rect = {1, 0, 30, 10}},       {.rect = {-1, 0, 5, 5}},
                                         {.rect = {0, 0, 10, 30}},       {.rect = {0, 0, 30, 10}, .turn = S2D_TURN_CCW},
                                         {.rect = {9, 9, -5, 1}},        {.rect = {0, 0, 5, 0}},
                                         {.rect = {31, 0, 0, 0}},        {.offset = {NAN, 0}},
                                         {.source_size = {INFINITY, 1}}, {.scale = -1},
                                         {.turn = (s2d_turn)4}};
    stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 30, 10, RED);
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        assert_refused(s2d_frame_create(texture, &bad[i]));
    assert_ok(s2d_frame_create(texture, &(s2d_frame_desc){.rect = {0, 0, 10, 30}, .turn = S2D_TURN_CW}));
}

static void a_frame_holds_its_texture_until_its_last_reference_goes(void **state) {
    stage *s = *state;
    for (int whole = 0; whole < 2; whole++) {
        s2d_texture *texture = texture_solid(s->assets, 3, 3, RED);
        s2d_frame *frame = whole ? s2d_frame_retain(s2d_texture_get_frame(texture)) : s2d_frame_create(texture, NULL);
        assert_ptr_equal(s2d_frame_retain(frame), frame);
        s2d_texture_release(texture);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(s2d_assets_get_stats(s->assets).textures, 2);
            s2d_frame_release(frame);
        }
        assert_int_equal(s2d_assets_get_stats(s->assets).textures, 1);
    }
    s2d_frame_release(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(defaults_are_filled_in),
        stage_test(a_frame_must_lie_inside_its_texture_as_it_is_stored),
        stage_test(a_frame_holds_its_texture_until_its_last_reference_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
