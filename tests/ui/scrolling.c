/* Scroll views and list views. Each view here is from (100, 100) to (300, 300). */
#include "script.h"

static const s2d_vec2 MIDDLE = {200, 200};

static s2d_node view_of_buttons(const stage *s, int *clicks) {
    const s2d_node view = s2d_node_place(
        s2d_scroll_view_create(s->root, &(s2d_scroll_view_desc){.width = 200, .height = 200}), 100, 100, 0, 0);
    const s2d_node column = s2d_layout_create(view, NULL);
    for (int i = 0; i < 50; i++)
        s2d_button_create(column, "Row", count_call, clicks);
    return view;
}

static void the_wheel_and_the_bar_scroll_as_far_as_the_ends(void **state) {
    stage *s = *state;
    int clicks = 0;
    const s2d_node view = view_of_buttons(s, &clicks), column = s2d_node_get_first_child(view);
    assert_box(column, 0, -1800, 186, 2000);
    assert_true(wheel(s, MIDDLE, 1) && wheel(s, MIDDLE, -2));
    pass_frames(s, 30);
    assert_box(column, 0, -1680, 186, 2000);
    assert_false(tap(s, MOUSE, (s2d_vec2){200, 320}));
    point(s, S2D_POINTER_PRESS, MOUSE, 297, 200);
    assert_near(s2d_scroll_view_get_offset(view), 900, 0.1);
    point(s, S2D_POINTER_RELEASE, MOUSE, 500, 0);
    pass_frames(s, 30);
    assert_box(column, 0, 0, 186, 2000);
    s2d_node_destroy(s2d_node_get_first_child(column));
    assert_box(column, 0, 0, 186, 1960);
    assert_ok(s2d_scroll_view_set_offset(view, 1e300));
    pass_frames(s, 1);
    assert_near(s2d_scroll_view_get_offset(view), 1760, 0);
    assert_int_equal(clicks, 0);
}

static void swipe(const stage *s, int frames_at_rest) {
    point(s, S2D_POINTER_PRESS, FINGER, 200, 110);
    for (int i = 1; i <= 8; i++) {
        point(s, S2D_POINTER_MOVE, FINGER, 200, 110 + 20 * (float)i);
        pass_frames(s, 1);
    }
    pass_frames(s, frames_at_rest);
    point(s, S2D_POINTER_RELEASE, FINGER, 200, 270);
}

static void a_fling_coasts_until_a_touch_stops_it(void **state) {
    stage *s = *state;
    int clicks = 0;
    const s2d_node view = view_of_buttons(s, &clicks);
    s2d_node_set_paused(s->root, true);
    swipe(s, 20);
    pass_frames(s, 60);
    assert_near(s2d_scroll_view_get_offset(view), 160, 0.01);
    swipe(s, 0);
    pass_frames(s, 200);
    assert_near(s2d_scroll_view_get_offset(view), 320 + 1200 * 0.33, 20);
    swipe(s, 0);
    pass_frames(s, 5);
    const double offset = s2d_scroll_view_get_offset(view);
    tap(s, FINGER, MIDDLE);
    pass_frames(s, 30);
    assert_near(s2d_scroll_view_get_offset(view), offset, 0);
    assert_int_equal(clicks, 0);
    tap(s, FINGER, MIDDLE);
    assert_int_equal(clicks, 1);
}

static void the_view_follows_the_focus_to_its_end_before_that_leaves(void **state) {
    stage *s = *state;
    int clicks = 0;
    const s2d_node view = view_of_buttons(s, &clicks), last = s2d_node_get_last_child(s2d_node_get_first_child(view));
    const s2d_node back = s2d_node_place(s2d_button_create(s->root, "Back", NULL, NULL), 200, 99, 0.5F, 1);
    s2d_scene_set_focus(s->scene, view);
    for (int i = 1; i < 50; i++)
        stroke(s, S2D_KEY_DOWN);
    assert_focus(s, last);
    pass_frames(s, 40);
    assert_near(centre_of(last).y, 120, 0);
    stroke(s, S2D_KEY_DOWN);
    assert_focus(s, back);
    s2d_scroll_view_set_offset(view, 0);
    stroke(s, S2D_KEY_UP);
    assert_near(centre_of(s2d_scene_get_focus(s->scene)).y, 120, 0);
}

static void views_shrink_to_their_room_and_nest_by_direction(void **state) {
    stage *s = *state;
    const s2d_node column =
        s2d_node_place(s2d_layout_create(s->root, &(s2d_layout_desc){.width = 200, .height = 250}), 100, 100, 0, 0);
    s2d_hit_area_create(column, 10, 50);
    const s2d_node outer = s2d_scroll_view_create(column, NULL);
    const s2d_node inner = s2d_scroll_view_create(outer, &(s2d_scroll_view_desc){.horizontal = true});
    s2d_hit_area_create(inner, 1000, 1000);
    assert_box(outer, 0, 0, 200, 200);
    point(s, S2D_POINTER_PRESS, FINGER, 200, 200);
    point(s, S2D_POINTER_RELEASE, FINGER, 150, 205);
    point(s, S2D_POINTER_PRESS, FINGER, 200, 200);
    point(s, S2D_POINTER_RELEASE, FINGER, 195, 230);
    assert_near(s2d_scroll_view_get_offset(inner), 50, 0.01);
    assert_near(s2d_scroll_view_get_offset(outer), 30, 0.01);
}

static void fill(void *count, s2d_node row, size_t index) {
    ++*(int *)count;
    assert_int_equal(s2d_list_view_get_index(row), index);
    s2d_node_set_layout(s2d_button_create(row, "Row", NULL, NULL), &(s2d_layout_desc){.grow = 1});
}

static s2d_node list_of(const stage *s, size_t count, s2d_row_fn fill_row, void *user) {
    const s2d_list_view_desc desc = {count, fill_row, user, .width = 200, .height = 200};
    return s2d_node_place(s2d_list_view_create(s->root, &desc), 100, 100, 0, 0);
}

static void a_list_has_only_the_rows_near_its_view(void **state) {
    stage *s = *state;
    int filled = 0;
    const s2d_node list = list_of(s, 100000000, fill, &filled);
    pass_frames(s, 1);
    assert_in_range(filled, 5, 7);
    const double far = 40.0 * 99999000;
    for (int i = 0; i < 100; i++) {
        s2d_scroll_view_set_offset(list, far - 11 * i);
        pass_frames(s, 1);
        assert_in_range(s2d_node_count_children(list), 6, 8);
        const s2d_node top = s2d_scene_pick(s->scene, 200, 300.5F, NULL).node;
        assert_int_equal(s2d_list_view_get_index(top), (size_t)((far - 11 * i) / 40));
        assert_int_equal(s2d_list_view_get_index(s2d_node_get_first_child(list)), s2d_list_view_get_index(top) - 1);
    }
    assert_in_range(filled, 35, 45);
    assert_ok(s2d_list_view_set_count(list, 2));
    pass_frames(s, 1);
    assert_int_equal(s2d_node_count_children(list), 2);
    assert_box(s2d_node_get_last_child(list), 0, 120, 186, 40);
    assert_refused(s2d_list_view_get_index(list));
    assert_refused(s2d_list_view_set_count(list, SIZE_MAX));
    assert_refused(s2d_list_view_create(s->root, &(s2d_list_view_desc){.count = 1}).scene);
}

static void a_list_s_focus_outlasts_scrolling_and_new_rows(void **state) {
    stage *s = *state;
    int filled = 0;
    const s2d_node list = list_of(s, 1000, fill, &filled);
    pass_frames(s, 1);
    assert_ok(s2d_scene_set_focus(s->scene, list));
    for (int i = 0; i < 30; i++)
        stroke(s, i % 2 ? S2D_KEY_DOWN : S2D_KEY_TAB);
    s2d_scroll_view_set_offset(list, 20000);
    pass_frames(s, 5);
    stroke(s, S2D_KEY_UP);
    pass_frames(s, 60);
    s2d_list_view_set_count(list, 999);
    pass_frames(s, 60);
    assert_int_equal(s2d_list_view_get_index(s2d_scene_get_focus(s->scene)), 29);
    assert_in_range(centre_of(s2d_scene_get_focus(s->scene)).y, 120, 280);
}

static void fill_by_wrecking(void *list, s2d_node row, size_t index) {
    s2d_node_destroy(index < 3 ? row : *(s2d_node *)list);
}

static void filling_a_row_may_destroy_the_list(void **state) {
    s2d_node list = list_of(*state, 10, fill_by_wrecking, &list);
    pass_frames(*state, 2);
    assert_false(s2d_node_is_valid(list));
}

int run_scrolling_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_wheel_and_the_bar_scroll_as_far_as_the_ends),
        stage_test(a_fling_coasts_until_a_touch_stops_it),
        stage_test(the_view_follows_the_focus_to_its_end_before_that_leaves),
        stage_test(views_shrink_to_their_room_and_nest_by_direction),
        stage_test(a_list_has_only_the_rows_near_its_view),
        stage_test(a_list_s_focus_outlasts_scrolling_and_new_rows),
        stage_test(filling_a_row_may_destroy_the_list),
    };
    return cmocka_run_group_tests_name("scrolling", tests, NULL, NULL);
}
