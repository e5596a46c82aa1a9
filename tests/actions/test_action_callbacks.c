/* A callback may create or destroy anything. */
#include "actions/playing.h"

typedef struct family {
    diary book;
    s2d_node parent, a, b, c, d;
    bool destroy_parent;
} family;

static void purge(void *data, s2d_node node) {
    family *f = data;
    write_down(&f->book, "A");
    if (f->destroy_parent) {
        s2d_node_destroy(f->parent);
    } else {
        s2d_node_destroy(node);
        s2d_node_destroy(f->b);
    }
    f->d = add_node(f->destroy_parent ? s2d_scene_root(node.scene) : f->parent, 0, 0);
    run(f->d, s2d_wait(9));
}

static void siblings_end_on_one_tick_and_the_first_destroys_some(void **state) {
    const stage *s = *state;
    for (int destroy_parent = 0; destroy_parent < 2; destroy_parent++) {
        family f = {.parent = add_node(s->root, 0, 0), .destroy_parent = destroy_parent};
        f.a = add_node(f.parent, 0, 0);
        f.b = add_node(f.parent, 0, 0);
        f.c = add_node(f.parent, 0, 0);
        const s2d_action move = s2d_move_by(10, 0, 0.5F, LINEAR);
        run(f.a, S2D_SEQUENCE(move, s2d_call(purge, &f), NOTE(&f.book, "after A")));
        const s2d_action_id of_b = run(f.b, S2D_SEQUENCE(move, NOTE(&f.book, "B")));
        run(f.c, S2D_SEQUENCE(move, NOTE(&f.book, "C")));
        play_for(s->scene, 1, 60);
        assert_string_equal(f.book.text, destroy_parent ? "A" : "AC");
        assert_true(s2d_node_is_valid(f.d));
        assert_false(s2d_node_is_valid(f.b) || s2d_node_equal(f.b, f.d) || s2d_action_is_running(of_b));
        assert_near(x_of(f.d), 0, 0);
    }
}

static void callbacks_run_in_order_of_time_across_nodes(void **state) {
    const stage *s = *state;
    diary book = {0};
    run(add_node(s->root, 0, 0), s2d_repeat(S2D_SEQUENCE(s2d_wait(0.3F), NOTE(&book, "3")), 2));
    run(add_node(s->root, 0, 0), s2d_repeat(S2D_SEQUENCE(s2d_wait(0.22F), NOTE(&book, "2")), 3));
    s2d_scene_update(s->scene, 1);
    assert_string_equal(book.text, "23232");
}

static void record_x(void *x, s2d_node node) {
    *(float *)x = x_of(node);
}

static void a_callback_sees_its_own_action_at_its_own_moment(void **state) {
    const stage *s = *state;
    float x = 0;
    run(s->root, S2D_PARALLEL(s2d_move_to(100, 0, 1, LINEAR), S2D_SEQUENCE(s2d_wait(0.25F), s2d_call(record_x, &x))));
    s2d_scene_update(s->scene, 0.9F);
    assert_near(x, 25, 1e-5);
}

static void hop_again(void *data, s2d_node node) {
    run(node, S2D_SEQUENCE(s2d_move_by(10, 0, 0.1F, LINEAR), s2d_call(hop_again, data)));
}

static void an_action_from_a_callback_gets_the_leftover_time(void **state) {
    const stage *s = *state;
    hop_again(NULL, s->root);
    s2d_scene_update(s->scene, 1.05F);
    assert_near(x_of(s->root), 105, 1e-3);
    assert_int_equal(s2d_node_count_actions(s->root), 1);
}

static void call_again(void *calls, s2d_node node) {
    count_call(calls, node);
    run(node, s2d_call(call_again, calls));
}

static void a_chain_of_callbacks_that_takes_no_time_cannot_hang(void **state) {
    const stage *s = *state;
    int calls = 0;
    run(s->root, s2d_call(call_again, &calls));
    s2d_scene_update(s->scene, 0.01F);
    assert_int_equal(s2d_node_count_actions(s->root), 1);
    const int at_first = calls;
    s2d_scene_update(s->scene, 0.01F);
    assert_true(at_first > 0 && calls > at_first);
}

static void stop_all(void *data, s2d_node node) {
    (void)data;
    s2d_node_stop_actions(node);
}

static void send_home_and_stop(void *data, s2d_node node) {
    s2d_node_set_position(node, -1, 0);
    stop_all(data, node);
}

static void a_callback_stops_actions_at_its_moment_and_keeps_what_it_set(void **state) {
    const stage *s = *state;
    const s2d_call_fn callbacks[] = {stop_all, send_home_and_stop};
    for (int i = 0; i < 2; i++) {
        const s2d_node node = add_node(s->root, 0, 0);
        run(node, s2d_move_to(100, 0, 1, LINEAR));
        run(node, S2D_SEQUENCE(s2d_wait(0.25F), s2d_call(callbacks[i], NULL), s2d_destroy_self()));
        s2d_scene_update(s->scene, 0.9F);
        assert_near(x_of(node), i == 0 ? 25 : -1, 1e-5);
    }
}

static void spawn_crowd(void *data, s2d_node node) {
    (void)data;
    for (int i = 0; i < 500; i++)
        run(add_node(node, 0, 0), s2d_move_to(100, 0, 1, LINEAR));
}

static void spawn_crowd_and_stop(void *data, s2d_node node, float value) {
    (void)value;
    spawn_crowd(data, node);
    stop_all(data, node);
}

static void callbacks_and_setters_may_make_all_storage_grow(void **state) {
    const stage *s = *state;
    const s2d_node by_call = add_node(s->root, 0, 0);
    const s2d_node by_setter = add_node(s->root, 0, 0);
    const s2d_action move = s2d_move_to(100, 0, 1, LINEAR);
    run(by_call, S2D_PARALLEL(move, s2d_call(spawn_crowd, NULL)));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(by_call), 50, 0);
    assert_near(x_of(s2d_node_get_last_child(by_call)), 50, 0);

    const s2d_action spawning = s2d_tween_with(spawn_crowd_and_stop, NULL, 0, 1, 1, LINEAR);
    run(by_setter, S2D_PARALLEL(spawning, spawning, move));
    s2d_scene_update(s->scene, 0.25F);
    assert_int_equal(s2d_node_count_children(by_setter), 500);
    assert_near(x_of(by_call), 75, 0);
    s2d_scene_update(s->scene, 0.25F);
    assert_near(x_of(by_setter), 25, 0); /* moves go before setters */
}

static void note_farewell(void *book) {
    write_down(book, "gone");
}

static void a_destroy_step_ends_the_node_and_all_after_it(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    diary book = {0};
    s2d_node_set_user_data(node, &book, note_farewell);
    run(node, S2D_SEQUENCE(s2d_wait(0.5F), s2d_destroy_self(), NOTE(&book, "never")));
    run(node, S2D_SEQUENCE(s2d_wait(0.6F), NOTE(&book, "never")));
    s2d_scene_update(s->scene, 1);
    assert_false(s2d_node_is_valid(node));
    assert_string_equal(book.text, "gone");
}

static void destroy_scene(void *data, s2d_node node) {
    s2d_scene_destroy(node.scene);
    ((stage *)data)->scene = NULL;
}

static void a_callback_may_destroy_the_scene(void **state) {
    stage *s = *state;
    diary book = {0};
    float value = 0;
    run(s->root, s2d_tween_to(&value, 1, 9, LINEAR));
    run(s->root, S2D_SEQUENCE(s2d_call(destroy_scene, s), NOTE(&book, "never")));
    run(add_node(s->root, 0, 0), NOTE(&book, "never"));
    s2d_scene_update(s->scene, 1);
    assert_null(s->scene);
    assert_string_equal(book.text, "");
    assert_near(value, 0, 0);
}

static float meddle(void *data, float t) {
    const s2d_node node = *(s2d_node *)data;
    assert_refused(s2d_action_run(node, s2d_wait(1)).scene);
    assert_refused(s2d_node_stop_actions(node));
    s2d_node_destroy(node);
    assert_error_has("easing curve");
    return t;
}

static void a_curve_cannot_pull_the_ground_away(void **state) {
    const stage *s = *state;
    s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_with_curve(s2d_move_to(100, 0, 1, LINEAR), meddle, &node));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(node), 50, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(siblings_end_on_one_tick_and_the_first_destroys_some),
        stage_test(callbacks_run_in_order_of_time_across_nodes),
        stage_test(a_callback_sees_its_own_action_at_its_own_moment),
        stage_test(an_action_from_a_callback_gets_the_leftover_time),
        stage_test(a_chain_of_callbacks_that_takes_no_time_cannot_hang),
        stage_test(a_callback_stops_actions_at_its_moment_and_keeps_what_it_set),
        stage_test(callbacks_and_setters_may_make_all_storage_grow),
        stage_test(a_destroy_step_ends_the_node_and_all_after_it),
        stage_test(a_callback_may_destroy_the_scene),
        stage_test(a_curve_cannot_pull_the_ground_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
