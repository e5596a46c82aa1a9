/* Trees so deep or wide that recursion would overflow the stack, and quadratic work would not end. */
#include "support/stage.h"

enum { MANY = 100000 };

static s2d_node add_chain(stage *s, s2d_node parent, int batch_every) {
    for (int i = 1; i <= MANY; i++) {
        parent = i % batch_every ? s2d_sprite_from_texture(parent, s->white) : s2d_batch_create(parent);
        assert_ok(s2d_node_set_anchor(parent, 0, 0) && s2d_node_set_position(parent, 1, 0));
    }
    return parent;
}

static void a_deep_chain_is_placed_culled_cloned_moved_and_destroyed(void **state) {
    stage *s = *state;
    s2d_node top = add_node(s->root, 0.5F, 10), leaf = add_chain(s, top, MANY + 1);
    assert_point(s2d_node_to_world(leaf, 0, 0), MANY + 0.5, 10, 0);
    assert_int_equal(count_visible(s->camera), 799);
    assert_rect(s2d_node_get_subtree_bounds(top), 1.5F, 10, MANY + 7, 8, 0);
    assert_refused(s2d_node_set_parent(top, leaf));

    s2d_node copy = s2d_node_clone(top, s->root);
    assert_int_equal(count_visible(s->camera), 2 * 799);
    assert_ok(s2d_node_set_parent(top, s2d_batch_create(s->root)) && s2d_node_set_visible(copy, false));
    assert_ok(s2d_camera_set_position(s->camera, MANY + 400, 300));
    assert_int_equal(count_visible(s->camera), 9);
    assert_point(s2d_camera_node_to_view(s->camera, leaf, 0, 0), 0.5, 10, 0);
    s2d_node_destroy(top);
    assert_false(s2d_node_is_valid(leaf));
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, MANY + 3);
}

static void batch_nodes_nest_without_limit(void **state) {
    stage *s = *state;
    s2d_node top = add_node(s->root, 0.5F, 10), leaf = add_chain(s, top, 2);
    assert_int_equal(count_visible(s->camera), 400);
    assert_ok(s2d_node_set_position(top, 0.5F - MANY, 10));
    assert_point(s2d_node_to_world(leaf, 0, 0), 0.5, 10, 0);
    assert_int_equal(count_visible(s->camera), 4);
}

static void a_chain_built_from_the_leaf_up_is_placed(void **state) {
    stage *s = *state;
    s2d_node leaf = add_sprite(s->root, s->white, 0, 10), top = leaf;
    for (int i = 0; i < MANY / 5; i++) {
        s2d_node parent = add_node(s->root, 1.0F / 64, 0);
        assert_ok(s2d_node_set_parent(top, parent));
        top = parent;
    }
    assert_visible(s->camera, leaf);
    assert_point(s2d_node_to_world(leaf, 4, 4), 312.5, 10, 0);
}

static void reading_each_node_of_a_chain_computes_each_about_once(void **state) {
    stage *s = *state;
    s2d_node node = s->root;
    for (int i = 1; i <= MANY / 5; i++) {
        node = add_node(node, 1, 0);
        assert_near(s2d_node_get_world_transform(node).tx, i, 0);
    }
    assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed, 0, 64 * MANY / 5);
}

static void many_siblings_can_be_lowered_and_raised_without_end(void **state) {
    stage *s = *state;
    s2d_node *order = test_malloc(MANY * sizeof *order);
    for (int i = 0; i < MANY; i++) {
        order[MANY - 1 - i] = add_sprite(s->root, s->white, 10, 10);
        assert_ok(s2d_node_lower(order[MANY - 1 - i]));
    }
    check_visible(s->camera, order, MANY, __FILE__, __LINE__);
    for (int i = 0; i < 3 * MANY; i++)
        assert_ok(s2d_node_raise(order[i % MANY]));
    check_visible(s->camera, order, MANY, __FILE__, __LINE__);
    assert_int_equal(s2d_node_count_children(s->root), MANY);
    test_free(order);
}

static void nodes_added_along_a_deep_chain_take_their_places(void **state) {
    stage *s = *state;
    enum { DEPTH = 400, EVERY = 10 };
    s2d_node chain[DEPTH], order[DEPTH + DEPTH / EVERY];
    size_t count = 0;
    for (int i = 0; i < DEPTH; i++)
        chain[i] = add_sprite(i ? chain[i - 1] : s->root, s->white, 4, 4);
    check_visible(s->camera, chain, DEPTH, __FILE__, __LINE__);
    for (int i = 0; i < DEPTH; i++) {
        if (i % EVERY == 0)
            assert_ok(s2d_node_set_z(order[count++] = add_sprite(chain[i], s->white, 4, 4), -1));
        order[count++] = chain[i];
    }
    check_visible(s->camera, order, count, __FILE__, __LINE__);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_deep_chain_is_placed_culled_cloned_moved_and_destroyed),
        stage_test(batch_nodes_nest_without_limit),
        stage_test(a_chain_built_from_the_leaf_up_is_placed),
        stage_test(reading_each_node_of_a_chain_computes_each_about_once),
        stage_test(many_siblings_can_be_lowered_and_raised_without_end),
        stage_test(nodes_added_along_a_deep_chain_take_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
