/* Sprites' frames, sizes and quads. */
#include "support/stage.h"

static s2d_quad quad_of(s2d_node sprite) {
    s2d_quad quad;
    assert_ok(s2d_sprite_get_quad(sprite, &quad));
    return quad;
}

static void size_and_anchor_follow_the_frame_until_they_are_set(void **state) {
    stage *s = *state;
    s2d_frame *tall = s2d_frame_create(s->white, &(s2d_frame_desc){.source_size = {10, 30}, .has_pivot = true});
    s2d_node sprite = s2d_sprite_from_texture(s->root, s->white);
    assert_point(s2d_node_get_size(sprite), 8, 8, 0);
    assert_point(s2d_node_get_anchor(sprite), 0.5, 0.5, 0);
    assert_ok(s2d_sprite_set_frame(sprite, tall));
    assert_ptr_equal(s2d_sprite_get_frame(sprite), tall);
    assert_point(s2d_node_get_size(sprite), 10, 30, 0);
    assert_point(s2d_node_get_anchor(sprite), 0, 0, 0);

    /* Setting the value that it has already counts as setting it. */
    assert_ok(s2d_node_set_size(sprite, 10, 30));
    assert_ok(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(s->white)));
    assert_point(s2d_node_get_size(sprite), 10, 30, 0);
    assert_point(s2d_node_get_anchor(sprite), 0.5, 0.5, 0);
    assert_ok(s2d_node_set_anchor(sprite, 0.5F, 0.5F) && s2d_sprite_set_frame(sprite, tall));
    assert_point(s2d_node_get_anchor(sprite), 0.5, 0.5, 0);
}

static void a_new_frame_moves_the_children_with_the_box(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 100, 100), child = s2d_node_create(sprite);
    assert_point(s2d_node_to_world(child, 0, 0), 96, 96, 0);
    assert_ok(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(texture_solid(s->assets, 20, 40, RED))));
    assert_point(s2d_node_to_world(child, 0, 0), 90, 80, 0);
}

static void a_frames_scale_shrinks_the_sprite(void **state) {
    stage *s = *state;
    s2d_node sprite = s2d_sprite_create(s->root, s2d_frame_create(s->white, &(s2d_frame_desc){.scale = 2}));
    assert_point(s2d_node_get_size(sprite), 4, 4, 0);
    assert_point(quad_of(sprite).position[3], 2, 2, 0);
}

static void each_turn_reads_the_right_corners(void **state) {
    /* Where the picture's bottom-left and bottom-right corners are stored. */
    static const s2d_vec2 corners[4][2] = {{{0, 1}, {1, 1}}, {{0, 0}, {0, 1}}, {{1, 0}, {0, 0}}, {{1, 1}, {1, 0}}};
    stage *s = *state;
    for (int turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
        s2d_frame *frame = s2d_frame_create(s->white, &(s2d_frame_desc){.turn = (s2d_turn)turn});
        s2d_quad quad = quad_of(s2d_sprite_create(s->root, frame));
        assert_point(quad.uv[0], corners[turn][0].x, corners[turn][0].y, 0);
        assert_point(quad.uv[1], corners[turn][1].x, corners[turn][1].y, 0);
    }
}

static void a_flip_mirrors_a_trimmed_picture_in_its_box_and_leaves_children(void **state) {
    stage *s = *state;
    s2d_texture *sheet = texture_solid(s->assets, 64, 64, RED);
    for (int turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
        s2d_frame_desc desc = {
            .rect = {0, 0, 34, 50}, .turn = (s2d_turn)turn, .offset = {-28, 0}, .source_size = {100, 50}};
        s2d_node sprite = s2d_sprite_create(s->root, s2d_frame_create(sheet, &desc));
        s2d_node child = add_node(sprite, 10, 0);
        assert_ok(s2d_node_set_position(sprite, 50, 25));
        assert_rect(s2d_node_get_world_bounds(sprite), 5, 0, 34, 50, 1e-4);

        assert_ok(s2d_sprite_set_flip(sprite, true, false));
        assert_true(s2d_sprite_get_flip_x(sprite) && !s2d_sprite_get_flip_y(sprite));
        assert_point(quad_of(sprite).position[0], 61, 0, 1e-4);
        assert_point(quad_of(sprite).position[3], 95, 50, 1e-4);
        assert_point(s2d_node_to_world(child, 0, 0), 10, 0, 0);

        assert_ok(s2d_sprite_set_flip(sprite, false, false) && s2d_node_set_scale(sprite, -1, 1));
        assert_rect(s2d_node_get_world_bounds(sprite), 61, 0, 34, 50, 1e-4);
        assert_point(s2d_node_to_world(child, 0, 0), 90, 0, 0);
    }
}

static void a_sprite_holds_its_frame_and_texture(void **state) {
    stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 4, 4, RED);
    s2d_frame *frame = s2d_frame_create(texture, NULL);
    s2d_node sprite = s2d_sprite_create(s->root, frame);
    s2d_frame_release(frame);
    s2d_texture_release(texture);
    assert_ok(s2d_sprite_set_frame(sprite, s2d_sprite_get_frame(sprite)));
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 2);
    assert_visible(s->camera, sprite);
    s2d_node_destroy(sprite);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 1);
}

static void a_loaded_file_is_kept_until_the_store_is_trimmed(void **state) {
    stage *s = *state;
    s2d_node_destroy(s2d_sprite_load(s->root, "tiny.png"));
    s2d_node sprite = s2d_sprite_load(s->root, "./art/../tiny.png");
    assert_point(s2d_node_get_size(sprite), 2, 2, 0);
    assert_int_equal(s->files.opened, 1);
    s2d_assets_trim(s->assets);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 2);
    s2d_node_destroy(sprite);
    s2d_assets_trim(s->assets);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 1);
}

static void a_failed_load_is_still_the_error_after_the_calls_that_follow(void **state) {
    stage *s = *state;
    s2d_node sprite = s2d_sprite_load(s->root, "missing.png");
    assert_null_node(sprite);
    assert_false(s2d_node_set_position(sprite, 1, 2) || s2d_sprite_set_flip(sprite, true, true));
    assert_null_node(s2d_node_create(sprite));
    assert_null_node(s2d_sprite_from_texture(s->root, NULL));
    assert_null_node(s2d_sprite_create(s->root, NULL));
    assert_error_has("missing.png");
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
}

static void sprite_calls_refuse_other_nodes(void **state) {
    stage *s = *state;
    s2d_node node = s2d_batch_create(s->root);
    s2d_quad quad;
    assert_refused(s2d_sprite_set_frame(node, s2d_texture_get_frame(s->white)));
    assert_refused(s2d_sprite_get_frame(node));
    assert_refused(s2d_sprite_set_flip(node, true, true));
    assert_refused(s2d_sprite_get_flip_x(node));
    assert_refused(s2d_sprite_get_flip_y(node));
    assert_refused(s2d_sprite_get_quad(node, &quad));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(size_and_anchor_follow_the_frame_until_they_are_set),
        stage_test(a_new_frame_moves_the_children_with_the_box),
        stage_test(a_frames_scale_shrinks_the_sprite),
        stage_test(each_turn_reads_the_right_corners),
        stage_test(a_flip_mirrors_a_trimmed_picture_in_its_box_and_leaves_children),
        stage_test(a_sprite_holds_its_frame_and_texture),
        stage_test(a_loaded_file_is_kept_until_the_store_is_trimmed),
        stage_test(a_failed_load_is_still_the_error_after_the_calls_that_follow),
        stage_test(sprite_calls_refuse_other_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
