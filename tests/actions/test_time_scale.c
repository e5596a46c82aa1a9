/* Pause and time scale for a subtree. */
#include "actions/playing.h"

static void add_seconds(s2d_node node, void *total, float seconds) {
    (void)node;
    *(float *)total += seconds;
}

static const s2d_kind stopwatch = {.name = "stopwatch", .data_size = sizeof(float), .update = add_seconds};

/* Three things that tell the time: a tween, an animation and a kind. */
static s2d_node add_clocks(const stage *s, s2d_node parent) {
    const s2d_node sprite = add_sprite(parent, s->white, 0, 0);
    run(sprite, s2d_move_by(100, 0, 100, LINEAR));
    assert_ok(s2d_sprite_play(sprite, s2d_animation_from_tag(make_strip(s, 8), NULL, &(s2d_animation_desc){.fps = 1})));
    assert_ok(s2d_node_create_kind(sprite, &stopwatch, NULL).scene);
    return sprite;
}

static void assert_clocks(s2d_node sprite, double seconds) {
    assert_near(x_of(sprite), seconds, 1e-5);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), (int)seconds);
    assert_near(*(float *)s2d_node_get_kind_data(s2d_node_get_first_child(sprite), &stopwatch), seconds, 1e-5);
}

static void scales_multiply_and_a_pause_holds_a_subtree(void **state) {
    const stage *s = *state;
    const s2d_node world = add_node(s->root, 0, 0);
    const s2d_node hero = add_clocks(s, world);
    const s2d_node menu = add_clocks(s, s->root);
    assert_ok(s2d_node_set_time_scale(world, 0.5F) && s2d_node_set_time_scale(hero, 3));
    assert_near(s2d_node_get_world_time_scale(hero), 1.5, 0);
    s2d_scene_update(s->scene, 1);
    assert_clocks(hero, 1.5);

    assert_ok(s2d_node_set_paused(world, true));
    const s2d_node latecomer = add_clocks(s, world);
    s2d_scene_update(s->scene, 2);
    assert_clocks(hero, 1.5);
    assert_clocks(latecomer, 0);
    assert_clocks(menu, 3);
    assert_false(s2d_node_get_paused(hero));

    s2d_node_set_paused(world, false);
    s2d_scene_update(s->scene, 1);
    assert_clocks(hero, 3);
    assert_clocks(latecomer, 0.5);
}

static void a_menu_ignores_the_pause_above_it(void **state) {
    const stage *s = *state;
    const s2d_node menu = add_node(s->root, 0, 0);
    const s2d_node button = add_clocks(s, menu);
    const s2d_node hero = add_clocks(s, s->root);
    s2d_node_set_paused(s->root, true);
    assert_ok(s2d_node_set_ignore_parent_time(menu, true) && s2d_node_set_time_scale(menu, 2));
    s2d_scene_update(s->scene, 1);
    assert_clocks(button, 2);
    assert_clocks(hero, 0);
}

static void a_node_takes_the_time_of_its_new_parent(void **state) {
    const stage *s = *state;
    const s2d_node freezer = add_node(s->root, 0, 0);
    const s2d_node group = add_node(s->root, 0, 0);
    const s2d_node hero = add_clocks(s, group);
    s2d_node_set_paused(freezer, true);
    s2d_scene_update(s->scene, 1);
    s2d_node_set_parent(group, freezer);
    s2d_scene_update(s->scene, 1);
    assert_clocks(hero, 1);
    s2d_node_set_parent(hero, s->root);
    s2d_scene_update(s->scene, 1);
    assert_clocks(hero, 2);
}

static void a_pause_reaches_a_few_movers_among_many_still_nodes(void **state) {
    const stage *s = *state;
    s2d_node deepest = s->root;
    for (int i = 0; i < 5000; i++)
        deepest = add_node(deepest, 0, 0);
    const s2d_node hero = add_clocks(s, deepest);
    s2d_scene_update(s->scene, 1);
    s2d_node_set_paused(s->root, true);
    s2d_scene_update(s->scene, 1);
    assert_clocks(hero, 1);
}

static void a_clone_keeps_the_settings_and_a_reused_slot_does_not(void **state) {
    const stage *s = *state;
    const s2d_node slow = add_node(s->root, 0, 0);
    s2d_node_set_time_scale(slow, 0.25F);
    assert_near(s2d_node_get_time_scale(s2d_node_clone(slow, s->root)), 0.25, 0);
    assert_near(s2d_node_get_world_time_scale(add_node(slow, 0, 0)), 0.25, 0);
    s2d_node_destroy(slow);
    assert_near(s2d_node_get_world_time_scale(add_node(add_node(s->root, 0, 0), 0, 0)), 1, 0);
}

static void count_step(void *steps, float seconds) {
    (void)seconds;
    ++*(int *)steps;
}

static void fixed_steps_follow_their_clock(void **state) {
    const stage *s = *state;
    const s2d_node world = add_node(s->root, 0, 0);
    int steps = 0;
    const s2d_step_desc desc = {.step = count_step, .user = &steps, .seconds = 0.01F, .clock = world};
    assert_ok(s2d_scene_set_fixed_step(s->scene, &desc));
    s2d_node_set_time_scale(s->root, 0.5F);
    play_for(s->scene, 1, 60);
    assert_int_equal(steps, 50);
    s2d_node_set_paused(world, true);
    play_for(s->scene, 1, 60);
    s2d_node_destroy(world);
    play_for(s->scene, 1, 60);
    assert_int_equal(steps, 50);
}

static void bad_scales_are_refused(void **state) {
    const stage *s = *state;
    assert_refused(s2d_node_set_time_scale(s->root, -1));
    assert_refused(s2d_node_set_time_scale(s->root, NAN));
    assert_refused(s2d_node_set_time_scale(s->root, 1e30F));
    assert_near(s2d_node_get_time_scale(s->root), 1, 0);
}

static void a_level_that_replaces_a_paused_one_runs(void **state) {
    const stage *s = *state;
    assert_ok(s2d_node_set_paused(s->root, true));
    s2d_scene_clear(s->scene);
    const s2d_node hero = add_node(s->root, 0, 0);
    run(hero, s2d_move_to(8, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(hero), 8, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(scales_multiply_and_a_pause_holds_a_subtree),
        stage_test(a_menu_ignores_the_pause_above_it),
        stage_test(a_node_takes_the_time_of_its_new_parent),
        stage_test(a_pause_reaches_a_few_movers_among_many_still_nodes),
        stage_test(a_clone_keeps_the_settings_and_a_reused_slot_does_not),
        stage_test(fixed_steps_follow_their_clock),
        stage_test(bad_scales_are_refused),
        stage_test(a_level_that_replaces_a_paused_one_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
