/* Counters that take days of play to run out. They are wound forward from the inside. */
#include "scene/scene.h"
#include "support/stage.h"

static void order_survives_the_arrival_numbers_running_out_at_either_end(void **state) {
    stage *s = *state;
    s2d_node a = add_sprite(s->root, s->white, 9, 9), b = add_sprite(s->root, s->white, 9, 9);
    s2d_node c = add_sprite(s->root, s->white, 9, 9);
    s->scene->nodes.ranks[c.index].arrival = UINT32_MAX - 2;
    assert_ok(s2d_node_raise(a) && s2d_node_raise(b) && s2d_node_raise(c) && s2d_node_raise(a));
    assert_visible(s->camera, b, c, a);
    s->scene->nodes.ranks[b.index].arrival = 2;
    assert_ok(s2d_node_lower(a) && s2d_node_lower(c) && s2d_node_lower(b) && s2d_node_lower(a));
    assert_visible(s->camera, a, b, c);
}

static void a_slot_whose_generations_have_run_out_is_never_used_again(void **state) {
    stage *s = *state;
    const s2d_node first = s2d_node_create(s->root);
    s2d_node last = first;
    last.generation = s->scene->nodes.generations[first.index] = UINT32_MAX;
    s2d_node_destroy(last);
    for (int i = 0; i < 200; i++)
        assert_int_not_equal(s2d_node_create(s->root).index, first.index);
    assert_false(s2d_node_is_valid(first) || s2d_node_is_valid(last));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(order_survives_the_arrival_numbers_running_out_at_either_end),
        stage_test(a_slot_whose_generations_have_run_out_is_never_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
