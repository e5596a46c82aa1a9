/* A far pin lets the actions of its other node sleep, and is in its place when that matters. */
#include "actions/sleeping.h"
#include "batch/prepare.h"

static void a_pin_lets_its_other_node_sleep_and_is_where_that_was_last(void **state) {
    const stage *s = *state;
    s2d_node units[3], bars[3];
    for (int i = 0; i < 3; i++) {
        units[i] = add_node(s->root, 50000 * (float)(i + 1), 0);
        bars[i] = add_sprite(s->root, s->white, 0, 0);
        assert_ok(s2d_node_pin_to_node(bars[i], units[i], NULL));
        run(units[i], s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    }
    play(s->scene, 4, 0.25F);
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    play(s->scene, 400, 0.25F);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, before);
    assert_near(x_of(bars[0]), 54000, 0);
    s2d_node_destroy(units[1]);
    assert_near(x_of(bars[1]), 104000, 0);
    s2d_camera_set_position(s2d_scene_camera(s->scene), 153000, 0);
    play(s->scene, 1, 0.25F);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(x_of(bars[2]), 153000, 0);
}

static void pins_on_patrols_cost_nothing_as_their_level_scrolls(void **state) {
    const stage *s = *state;
    const s2d_node level = s2d_batch_create(s->root), unit = add_node(level, 50000, 0);
    const s2d_node bar = add_sprite(level, s->white, 0, 0);
    assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    for (int frame = 1; frame <= 100; frame++) {
        s2d_node_translate(level, frame < 100 ? -10 : -53000, 0);
        const uint64_t computed = transforms_in(s->scene, 1);
        assert_true(frame < 10 || frame == 100 || computed == 1);
    }
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(x_of(bar), 54000, 0);
}

static void pins_on_patrols_sleep_while_they_are_far_from_each_camera_that_draws_them(void **state) {
    const stage *s = *state;
    s2d_camera *second = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 400, .height = 300});
    const s2d_node unit = add_node(s->root, 50000, 0), bar = add_sprite(s->root, s->white, 0, 0);
    assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 4, 0.25F);
    assert_int_equal(transforms_in(s->scene, 400), 0);
    assert_ok(s2d_camera_set_position(second, 54000, 0));
    assert_int_equal(s2d_camera_list_visible(second, NULL, 0), 1);
    assert_near(x_of(bar), 54000, 0);
}

/* By the bits of `variant`: the level has been scrolling, the pinned node is outside it, and the level is what jumps.
 */
static void a_query_after_a_jump_finds_a_pin_where_it_was_last_placed(void **state) {
    enum { SCROLLS = 1, OUTSIDE = 2, LEVEL_JUMPS = 4 };
    const stage *s = *state;
    for (int variant = 0; variant < 6; variant++) {
        s2d_scene_clear(s->scene);
        assert_ok(s2d_camera_set_position(s->camera, 0, 0));
        const s2d_node level = s2d_batch_create(s->root), unit = add_node(level, 50000, 0);
        const s2d_node bar = add_sprite(variant & OUTSIDE ? s->root : level, s->white, 0, 0);
        assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
        for (int frame = 0; frame < 100; frame++) {
            assert_ok(s2d_node_translate(level, variant & SCROLLS ? -10 : 0, 0));
            play(s->scene, 1, 0.25F);
        }
        assert_int_equal(s->scene->nodes.outdated, 2);
        const float x = 54000 + x_of(level);
        assert_ok(variant & LEVEL_JUMPS ? s2d_node_translate(level, -x, 0) : s2d_camera_set_position(s->camera, x, 0));
        assert_int_equal(cull(s->scene, NULL, 0), 1);
    }
}

static void a_wipe_or_a_changing_filter_over_a_level_leaves_its_pins_alone(void **state) {
    const stage *s = *state;
    const s2d_node level = s2d_node_create(s->root), unit = add_node(level, 50000, 0);
    assert_ok(s2d_node_pin_to_node(add_sprite(s->root, s->white, 0, 0), unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(s2d_node_set_clip_rect(level, &(s2d_rect){0, 0, (float)frame + 1, 99}));
        assert_ok(s2d_node_set_filters(level, (s2d_filter_desc[]){s2d_filter_blur((float)frame + 1)}, 1));
        const uint64_t computed = transforms_in(s->scene, 1);
        assert_true(frame < 10 || computed == 0);
    }
}

static void switching_a_camera_wakes_only_pins_that_would_use_another(void **state) {
    const stage *s = *state;
    const s2d_node unit = add_node(s->root, 50000, 0), bar = add_sprite(s->root, s->white, 0, 0);
    s2d_camera *map = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 400, .height = 300});
    assert_ok(map && s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 8, 0.25F);
    for (int frame = 0; frame < 8; frame++) {
        assert_ok(s2d_camera_set_enabled(map, frame % 2));
        assert_int_equal(transforms_in(s->scene, 1), 0);
    }
    assert_ok(s2d_camera_set_enabled(s2d_scene_camera(s->scene), false));
    assert_in_range(transforms_in(s->scene, 1), 1, 8);
}

static void far_pins_are_placed_as_a_travelling_camera_comes_to_each(void **state) {
    enum { PINS = 40, APART = 3000, STEPS = 10 };
    const stage *s = *state;
    for (int i = 0; i < PINS; i++) {
        const s2d_node unit = add_node(s->root, (float)(i + 1) * APART - 400, 0);
        assert_ok(s2d_node_pin_to_node(add_sprite(s->root, s->white, 0, 0), unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(400, 0, 1.25F, LINEAR))));
    }
    play(s->scene, 5, 0.25F);
    for (int step = 1; step <= PINS * STEPS; step++) {
        s2d_camera_set_position(s2d_scene_camera(s->scene), (float)step * APART / STEPS, 0);
        s2d_scene_update(s->scene, 0.25F);
        s->scene->assets->draws++;
        assert_ok(s2d_cull_all(s->scene));
        assert_true(step % STEPS != 0 || s2d_set_count(&s->scene->in_view) == 1);
    }
}

static void tags_of_any_kind_sleep_with_the_patrols_that_they_are_pinned_to(void **state) {
    const stage *s = *state;
    for (size_t form = 0; form < TAGS; form++) {
        const s2d_node unit = add_node(s->root, 50000, 0), tag = add_tag(s->root, s->white, form);
        assert_ok(s2d_node_pin_to_node(tag, unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
        play(s->scene, 4, 0.25F);
        assert_int_equal(transforms_in(s->scene, 400), 0);
        assert_near(x_of(tag), 54000, 0);
        s2d_node_destroy(unit);
        s2d_node_destroy(tag);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_pin_lets_its_other_node_sleep_and_is_where_that_was_last),
        stage_test(pins_on_patrols_cost_nothing_as_their_level_scrolls),
        stage_test(pins_on_patrols_sleep_while_they_are_far_from_each_camera_that_draws_them),
        stage_test(a_query_after_a_jump_finds_a_pin_where_it_was_last_placed),
        stage_test(a_wipe_or_a_changing_filter_over_a_level_leaves_its_pins_alone),
        stage_test(switching_a_camera_wakes_only_pins_that_would_use_another),
        stage_test(far_pins_are_placed_as_a_travelling_camera_comes_to_each),
        stage_test(tags_of_any_kind_sleep_with_the_patrols_that_they_are_pinned_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
