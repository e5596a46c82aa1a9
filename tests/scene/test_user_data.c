/* User data, and destroy callbacks that call back into the scene. */
#include "support/stage.h"

typedef struct witness {
    int calls, turn;
    s2d_node node, other;
    bool node_was_valid;
    void (*act)(struct witness *self);
} witness;

static int turns;

static void on_destroy(void *data) {
    witness *w = data;
    w->calls++;
    w->turn = ++turns;
    w->node_was_valid = s2d_node_is_valid(w->node);
    if (w->act)
        w->act(w);
}

static s2d_node watched(s2d_node parent, witness *w) {
    w->node = s2d_node_create(parent);
    assert_ok(s2d_node_set_user_data(w->node, w, on_destroy));
    return w->node;
}

static void destroy_other(witness *w) {
    s2d_node_destroy(w->other);
}

static void clear_scene(witness *w) {
    s2d_scene_clear(w->node.scene);
}

static void destroy_scene(witness *w) {
    s2d_scene_destroy(w->node.scene);
    assert_true(s2d_node_is_valid(s2d_scene_root(w->node.scene)));
}

static void create_many(witness *w) {
    for (int i = 0; i < 3000; i++)
        w->other = s2d_node_create(s2d_scene_root(w->node.scene));
}

static void the_callback_runs_once_after_the_node_is_gone_children_first(void **state) {
    stage *s = *state;
    witness top = {0}, middle = {0}, bottom = {0};
    watched(watched(watched(s->root, &top), &middle), &bottom);
    assert_ptr_equal(s2d_node_get_user_data(middle.node), &middle);
    s2d_node_destroy(top.node);
    assert_true(top.calls == 1 && middle.calls == 1 && bottom.calls == 1);
    assert_true(bottom.turn < middle.turn && middle.turn < top.turn);
    assert_false(top.node_was_valid || middle.node_was_valid || bottom.node_was_valid);
}

static void the_callback_runs_when_another_pointer_takes_its_place(void **state) {
    stage *s = *state;
    witness first = {0}, second = {0};
    s2d_node node = watched(s->root, &first);
    assert_ok(s2d_node_set_user_data(node, &first, on_destroy));
    assert_int_equal(first.calls, 0);
    assert_ok(s2d_node_set_user_data(node, &second, NULL));
    assert_int_equal(first.calls, 1);
    assert_ptr_equal(s2d_node_get_user_data(node), &second);
    s2d_node_destroy(node);
    assert_true(first.calls == 1 && second.calls == 0);
}

static void a_replaced_pointers_callback_may_destroy_the_node(void **state) {
    stage *s = *state;
    witness first = {.act = destroy_other}, second = {0};
    first.other = watched(s->root, &first);
    s2d_node_set_user_data(first.node, &second, on_destroy);
    assert_false(s2d_node_is_valid(first.node));
    assert_true(first.calls == 1 && second.calls == 1);
}

static void clearing_and_destroying_a_scene_run_the_callbacks(void **state) {
    stage *s = *state;
    witness cleared = {0}, ended = {0}, root = {0};
    assert_ok(s2d_node_set_user_data(s->root, &root, on_destroy));
    watched(s->root, &cleared);
    s2d_scene_clear(s->scene);
    assert_true(cleared.calls == 1 && root.calls == 0);
    watched(s->root, &ended);
    s2d_scene_destroy(s->scene);
    s->scene = NULL;
    assert_true(cleared.calls == 1 && ended.calls == 1 && root.calls == 1);
}

static void callbacks_may_destroy_siblings_ancestors_and_each_other(void **state) {
    stage *s = *state;
    witness parent = {0}, a = {.act = destroy_other}, b = {.act = destroy_other}, c = {.act = destroy_other};
    watched(s->root, &parent);
    b.other = watched(parent.node, &a);
    a.other = watched(parent.node, &b);
    watched(b.node, &c);
    c.other = parent.node;
    s2d_node_destroy(a.node);
    assert_true(parent.calls == 1 && a.calls == 1 && b.calls == 1 && c.calls == 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
}

static void a_long_chain_of_callbacks_does_not_exhaust_the_stack(void **state) {
    enum { COUNT = 100000 };
    stage *s = *state;
    witness *chain = test_calloc(COUNT, sizeof *chain);
    watched(s->root, &chain[0]);
    for (int i = 1; i < COUNT; i++) {
        chain[i - 1].other = watched(s->root, &chain[i]);
        chain[i - 1].act = destroy_other;
    }
    s2d_node_destroy(chain[0].node);
    assert_int_equal(chain[COUNT - 1].calls, 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
    test_free(chain);
}

static void a_callback_may_create_nodes(void **state) {
    stage *s = *state;
    witness parent = {0}, child = {.act = create_many}, at_the_end = {.act = create_many};
    watched(watched(s->root, &parent), &child);
    s2d_node_destroy(parent.node);
    assert_true(parent.calls == 1 && !parent.node_was_valid);
    assert_true(s2d_node_is_valid(child.other));
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 3001);

    watched(s->root, &at_the_end);
    s2d_scene_destroy(s->scene);
    s->scene = NULL;
    assert_int_equal(at_the_end.calls, 1);
}

static void a_callback_may_clear_the_scene(void **state) {
    stage *s = *state;
    witness first = {.act = clear_scene}, second = {.act = clear_scene};
    watched(s->root, &first);
    watched(s->root, &second);
    s2d_node_destroy(first.node);
    assert_true(first.calls == 1 && second.calls == 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
}

static void a_callback_may_destroy_the_scene(void **state) {
    stage *s = *state;
    witness parent = {0}, child = {.act = destroy_scene}, bystander = {0};
    watched(watched(s->root, &parent), &child);
    watched(s->root, &bystander);
    s2d_node_destroy(parent.node);
    s->scene = NULL;
    assert_true(parent.calls == 1 && child.calls == 1 && bystander.calls == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_callback_runs_once_after_the_node_is_gone_children_first),
        stage_test(the_callback_runs_when_another_pointer_takes_its_place),
        stage_test(a_replaced_pointers_callback_may_destroy_the_node),
        stage_test(clearing_and_destroying_a_scene_run_the_callbacks),
        stage_test(callbacks_may_destroy_siblings_ancestors_and_each_other),
        stage_test(a_long_chain_of_callbacks_does_not_exhaust_the_stack),
        stage_test(a_callback_may_create_nodes),
        stage_test(a_callback_may_clear_the_scene),
        stage_test(a_callback_may_destroy_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
