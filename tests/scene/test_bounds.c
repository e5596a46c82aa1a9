/* The rectangles around nodes. */
#include "support/stage.h"

static void a_plain_nodes_bounds_are_its_box(void **state) {
    stage *s = *state;
    s2d_node node = add_node(s->root, 100, 100);
    assert_ok(s2d_node_set_size(node, 40, 20) && s2d_node_set_rotation(node, 90));
    assert_rect(s2d_node_get_local_bounds(node), 0, 0, 40, 20, 0);
    assert_rect(s2d_node_get_world_bounds(node), 100, 60, 20, 40, 1e-4);
}

static void a_sprites_bounds_are_its_trimmed_picture(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_frame_create(s->white, &(s2d_frame_desc){.offset = {-4, 1}, .source_size = {20, 10}});
    s2d_node sprite = s2d_sprite_create(s->root, frame);
    assert_rect(s2d_node_get_local_bounds(sprite), 2, 2, 8, 8, 0);
    assert_ok(s2d_sprite_set_flip(sprite, true, true));
    assert_rect(s2d_node_get_local_bounds(sprite), 10, 0, 8, 8, 0);
    assert_ok(s2d_node_set_size(sprite, 40, 10));
    assert_rect(s2d_node_get_local_bounds(sprite), 20, 0, 16, 8, 0);
    assert_rect(s2d_node_get_world_bounds(sprite), 0, -5, 16, 8, 0);
}

static void subtree_bounds_hold_what_visible_descendants_draw(void **state) {
    stage *s = *state;
    s2d_node group = add_node(s->root, 1000, 0);
    assert_ok(s2d_node_set_size(group, 500, 500));
    assert_rect(s2d_node_get_subtree_bounds(group), 0, 0, 0, 0, 0);

    s2d_node batch = s2d_batch_create(group);
    add_box(group, 10, 10, 4, 4, RED);
    add_box(batch, 100, 50, 10, 10, RED);
    add_box(s->root, -500, -500, 10, 10, RED);
    assert_rect(s2d_node_get_subtree_bounds(group), 1008, 8, 97, 47, 0);
    assert_ok(s2d_node_set_position(batch, 100, 0));
    assert_rect(s2d_node_get_subtree_bounds(group), 1008, 8, 197, 47, 0);
    assert_ok(s2d_node_set_visible(batch, false));
    assert_rect(s2d_node_get_subtree_bounds(group), 1008, 8, 4, 4, 0);
}

static void parallax_is_no_part_of_world_values(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 10, 20, 4, 4, RED);
    assert_ok(s2d_node_set_parallax(box, 0.5F, 0) && s2d_camera_set_position(s->camera, 900, 900));
    count_visible(s->camera);
    assert_rect(s2d_node_get_world_bounds(box), 8, 18, 4, 4, 0);
    assert_point(s2d_node_to_world(box, 2, 2), 10, 20, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_plain_nodes_bounds_are_its_box),
        stage_test(a_sprites_bounds_are_its_trimmed_picture),
        stage_test(subtree_bounds_hold_what_visible_descendants_draw),
        stage_test(parallax_is_no_part_of_world_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
