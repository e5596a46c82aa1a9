/* Subtrees that are picked as one or never, and hit areas. The window's y runs down. */
#include "support/stage.h"

static void a_subtree_picked_as_one_is_given_once_with_its_own_local_point(void **state) {
    stage *s = *state;
    const s2d_node panel = add_box(s->root, 400, 300, 400, 400, BLUE);
    const s2d_node button = s2d_batch_create(panel);
    assert_ok(s2d_node_set_position(button, 100, 100) && s2d_node_set_scale(button, 2, 2));
    const s2d_node caption = add_box(s2d_batch_create(button), 10, 10, 10, 10, RED);
    add_box(button, 10, 10, 20, 20, RED);
    add_box(panel, 120, 120, 4, 4, RED);
    assert_ok(s2d_node_set_pick_mode(panel, S2D_PICK_AS_ONE) && s2d_node_set_pick_mode(button, S2D_PICK_AS_ONE));

    s2d_hit hits[4];
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(s2d_scene_pick_all(s->scene, 320, 380, NULL, hits, 4), 2);
        assert_same_node(hits[0].node, panel);
        assert_same_node(hits[1].node, button);
        assert_point(hits[0].local, 120, 120, 1e-3);
        assert_point(hits[1].local, 10, 10, 1e-3);
    }
    assert_same_node(s2d_scene_pick(s->scene, 320, 380, &(s2d_pick_desc){.within = button}).node, button);
    assert_true(s2d_node_is_within(caption, panel) && s2d_node_is_within(panel, panel));
    plant_error();
    assert_false(s2d_node_is_within(panel, caption) || s2d_node_is_within((s2d_node){0}, panel));
    assert_true(planted_error_remains());
    assert_int_equal(s2d_node_get_pick_mode(s2d_node_clone(button, s->root)), S2D_PICK_AS_ONE);
}

static void a_subtree_that_is_never_picked_lets_the_pointer_through(void **state) {
    stage *s = *state;
    const s2d_node ground = add_box(s->root, 400, 300, 100, 100, BLUE);
    const s2d_node tooltip = add_node(s->root, 400, 300);
    const s2d_node text = add_box(tooltip, 0, 0, 50, 50, RED);
    assert_ok(s2d_node_set_pick_mode(text, S2D_PICK_AS_ONE) && s2d_node_set_pick_mode(tooltip, S2D_PICK_NEVER));
    assert_same_node(s2d_scene_pick(s->scene, 400, 300, NULL).node, ground);
    assert_ok(s2d_node_set_pick_mode(tooltip, S2D_PICK_EACH));
    assert_same_node(s2d_scene_pick(s->scene, 400, 300, NULL).node, text);
    assert_refused(s2d_node_set_pick_mode(tooltip, (s2d_pick_mode)3));
}

static void a_hit_area_is_hit_in_its_size_until_it_is_hidden(void **state) {
    stage *s = *state;
    const s2d_node area = s2d_hit_area_create(s->root, 100, 40);
    assert_ok(s2d_node_translate(area, 150, 100) && s2d_node_translate(area, 250, 200));
    assert_point(s2d_scene_pick(s->scene, 440, 310, &(s2d_pick_desc){.min_alpha = 0.5F}).local, 90, 10, 1e-3);
    assert_null_node(s2d_scene_pick(s->scene, 460, 300, NULL).node);
    assert_ok(s2d_node_set_size(area, 200, 40));
    assert_same_node(s2d_scene_pick(s->scene, 460, 300, NULL).node, area);
    assert_ok(s2d_node_set_visible(area, false));
    assert_null_node(s2d_scene_pick(s->scene, 400, 300, NULL).node);
    assert_refused(s2d_hit_area_create(s->root, -1, 1).scene);
}

static void the_local_point_leaves_out_only_the_repeats_of_the_node_that_is_given(void **state) {
    stage *s = *state;
    const s2d_node fence = add_node(s->root, 0, 0);
    const s2d_node post = add_box(fence, 50, 50, 20, 20, RED);
    assert_ok(s2d_node_set_repeat(post, 200, 0) && s2d_node_set_pick_mode(fence, S2D_PICK_AS_ONE));
    assert_point(s2d_scene_pick(s->scene, 450, 550, NULL).local, 450, 50, 1e-3);
    assert_ok(s2d_node_set_repeat(fence, 0, 100));
    assert_point(s2d_scene_pick(s->scene, 450, 250, NULL).local, 450, 50, 1e-3);
    assert_ok(s2d_node_set_pick_mode(fence, S2D_PICK_EACH));
    assert_point(s2d_scene_pick(s->scene, 450, 250, NULL).local, 10, 10, 1e-3);
}

static void a_particle_is_hit_only_while_it_shows(void **state) {
    stage *s = *state;
    for (int alpha = 0; alpha < 2; alpha++) {
        const s2d_emitter_desc desc = {.burst = 1,
                                       .blend = S2D_BLEND_ADDITIVE,
                                       .start_size = {50, 0},
                                       .start_color = {255, 255, 255, (uint8_t)(alpha * 100)}};
        const s2d_node emitter = s2d_emitter_create(s->root, &desc);
        assert_ok(s2d_node_set_position(emitter, 400, 300));
        s2d_scene_update(s->scene, 0.1F);
        assert_same_node(s2d_scene_pick(s->scene, 400, 300, NULL).node, alpha ? emitter : (s2d_node){0});
        assert_same_node(s2d_scene_pick(s->scene, 400, 300, &(s2d_pick_desc){.include_transparent = true}).node,
                         emitter);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_subtree_picked_as_one_is_given_once_with_its_own_local_point),
        stage_test(a_subtree_that_is_never_picked_lets_the_pointer_through),
        stage_test(a_hit_area_is_hit_in_its_size_until_it_is_hidden),
        stage_test(the_local_point_leaves_out_only_the_repeats_of_the_node_that_is_given),
        stage_test(a_particle_is_hit_only_while_it_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
