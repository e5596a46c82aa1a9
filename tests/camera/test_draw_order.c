/* The order in which a camera lists nodes. */
#include "support/stage.h"

#include <limits.h>

static s2d_node at_z(stage *s, s2d_node parent, int z) {
    s2d_node sprite = add_sprite(parent, s->white, 20, 20);
    assert_ok(s2d_node_set_z(sprite, z));
    return sprite;
}

static void negative_children_draw_before_their_parent(void **state) {
    stage *s = *state;
    s2d_node parent = at_z(s, s->root, 0), top = at_z(s, parent, INT_MAX), over = at_z(s, parent, 0);
    s2d_node under = at_z(s, parent, -1), bottom = at_z(s, parent, INT_MIN);
    s2d_node later = at_z(s, s->root, 0), deep = at_z(s, later, -1000);
    assert_visible(s->camera, bottom, under, parent, over, top, deep, later);
}

static void equal_z_keeps_its_order_while_another_nodes_z_changes(void **state) {
    stage *s = *state;
    for (int batched = 0; batched < 2; batched++) {
        s2d_node parent = batched ? s2d_batch_create(s->root) : s2d_node_create(s->root), siblings[100], expected[101];
        s2d_node restless = {0};
        for (int i = 0; i < 100; i++) {
            restless = i == 40 ? at_z(s, parent, 0) : restless;
            siblings[i] = at_z(s, parent, 0);
        }
        for (int frame = 0; frame < 30; frame++) {
            int z = frame % 3 - 1, place = z < 0 ? 0 : z == 0 ? 40 : 100;
            assert_ok(s2d_node_set_z(restless, z) && s2d_node_set_z(siblings[frame], 0));
            for (int i = 0; i < 100; i++)
                expected[i + (i >= place)] = siblings[i];
            expected[place] = restless;
            check_visible(s->camera, expected, 101, __FILE__, __LINE__);
        }
        s2d_node_destroy(parent);
    }
}

static void raising_and_lowering_stay_within_a_z(void **state) {
    stage *s = *state;
    s2d_node a = at_z(s, s->root, 0), b = at_z(s, s->root, 0), c = at_z(s, s->root, 1);
    assert_visible(s->camera, a, b, c);
    assert_ok(s2d_node_raise(a));
    assert_visible(s->camera, b, a, c);
    assert_ok(s2d_node_lower(c) && s2d_node_lower(a));
    assert_visible(s->camera, a, b, c);
}

static void a_batch_node_draws_in_its_place_among_its_siblings(void **state) {
    stage *s = *state;
    s2d_node before = at_z(s, s->root, 0), batch = s2d_batch_create(s->root), after = at_z(s, s->root, 0);
    s2d_node inside = at_z(s, batch, 0);
    assert_visible(s->camera, before, inside, after);
    assert_ok(s2d_node_set_parent(before, batch));
    assert_visible(s->camera, inside, before, after);
    assert_ok(s2d_node_set_z(batch, 1));
    assert_visible(s->camera, after, inside, before);
}

static void y_sorted_children_draw_from_the_top_within_each_z(void **state) {
    stage *s = *state;
    s2d_node low = add_sprite(s->root, s->white, 50, 10), high = add_sprite(s->root, s->white, 50, 90);
    s2d_node tied = add_sprite(s->root, s->white, 60, 90), bird = add_sprite(s->root, s->white, 50, 500);
    s2d_node hat = add_sprite(low, s->white, 0, 300);
    assert_ok(s2d_node_set_z(bird, 1));
    assert_visible(s->camera, low, hat, high, tied, bird);
    assert_ok(s2d_node_set_y_sort(s->root, true));
    assert_visible(s->camera, high, tied, low, hat, bird);
    assert_ok(s2d_node_set_position(low, 50, 100));
    assert_visible(s->camera, low, hat, high, tied, bird);
    assert_ok(s2d_node_set_sibling_positions(low, (s2d_vec2[]){{50, 1}, {50, 2}, {50, 3}}, 3));
    assert_visible(s->camera, tied, high, low, hat, bird);
    assert_ok(s2d_node_set_y_sort(s->root, false));
    assert_visible(s->camera, low, hat, high, tied, bird);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(negative_children_draw_before_their_parent),
        stage_test(equal_z_keeps_its_order_while_another_nodes_z_changes),
        stage_test(raising_and_lowering_stay_within_a_z),
        stage_test(a_batch_node_draws_in_its_place_among_its_siblings),
        stage_test(y_sorted_children_draw_from_the_top_within_each_z),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
