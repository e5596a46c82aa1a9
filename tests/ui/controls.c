/* Buttons, toggles, sliders, progress bars and themes. */
#include "script.h"

#include <math.h>

static s2d_node menu_of(const stage *s) {
    return s2d_node_place(s2d_panel_create(s->root, &(s2d_layout_desc){.width = 400}), 400, 300, 0.5F, 0.5F);
}

static void a_button_works_by_mouse_touch_keys_and_pad(void **state) {
    stage *s = *state;
    int clicks = 0;
    const s2d_node button = s2d_button_create(menu_of(s), "Play", count_call, &clicks);
    const s2d_vec2 at = centre_of(button);
    s2d_scene_set_focus(s->scene, button);
    assert_true(tap(s, MOUSE, at) && tap(s, FINGER, at) && stroke(s, S2D_KEY_RETURN) && stroke(s, S2D_KEY_SPACE));
    s2d_scene_send_command(s->scene, S2D_COMMAND_CONFIRM, true);
    assert_int_equal(clicks, 5);
    for (s2d_pointer_action action = S2D_POINTER_PRESS; action <= S2D_POINTER_RELEASE; action++)
        s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){action, {at.x, at.y}, .button = S2D_MOUSE_RIGHT});
    point(s, S2D_POINTER_PRESS, MOUSE, at.x, at.y);
    point(s, S2D_POINTER_RELEASE, MOUSE, at.x, at.y + 30);
    assert_int_equal(clicks, 5);
    assert_point(centre_of(s2d_control_get_label(button)), at.x, at.y, 1);
}

static void a_toggle_tells_of_the_player_s_changes_only(void **state) {
    stage *s = *state;
    diary heard = {0};
    float value = -1;
    const s2d_node toggle = s2d_toggle_create(listen_to(menu_of(s), "menu", &heard), "Music", true, keep_value, &value);
    assert_ok(s2d_control_set_value(toggle, 0.2F));
    assert_true(s2d_control_get_value(toggle) == 0 && value == -1);
    tap(s, FINGER, centre_of(toggle));
    assert_true(value == 1);
    assert_same_node(heard.last[S2D_EVENT_CHANGE].target, toggle);
}

static void a_slider_keeps_to_its_steps_and_its_direction(void **state) {
    stage *s = *state;
    float value = -1;
    const s2d_node menu = menu_of(s);
    const s2d_node slider = s2d_slider_create(menu, "", &(s2d_slider_desc){14, 10, 35, 10, keep_value, &value});
    const s2d_vec2 at = centre_of(slider);
    assert_true(s2d_control_get_value(slider) == 10);
    s2d_scene_set_focus(s->scene, slider);
    static const float expected[] = {20, 30, 35, 35, 30, 20};
    for (int i = 0; i < 6; i++) {
        stroke(s, i < 4 ? S2D_KEY_RIGHT : S2D_KEY_LEFT);
        assert_near(value, expected[i], 0);
    }
    point(s, S2D_POINTER_PRESS, MOUSE, at.x - 160, at.y);
    assert_near(value, 10, 0);
    point(s, S2D_POINTER_RELEASE, MOUSE, 790, 10);
    assert_near(value, 35, 0);
    s2d_node_set_layout(s->root, &(s2d_layout_desc){.direction = S2D_TEXT_DIRECTION_RTL});
    tap(s, FINGER, (s2d_vec2){at.x + 160, at.y});
    assert_near(value, 10, 0);
    stroke(s, S2D_KEY_LEFT);
    assert_near(value, 20, 0);
}

static void a_slider_s_caption_and_a_scrolling_finger_leave_it_alone(void **state) {
    stage *s = *state;
    const s2d_node slider = s2d_slider_create(menu_of(s), "Volume", &(s2d_slider_desc){.value = 0.5F});
    const s2d_vec2 at = centre_of(slider);
    tap(s, MOUSE, centre_of(s2d_control_get_label(slider)));
    point(s, S2D_POINTER_PRESS, FINGER, at.x + 160, at.y);
    point(s, S2D_POINTER_RELEASE, FINGER, at.x + 160, at.y + 100);
    assert_near(s2d_control_get_value(slider), 0.5, 0);
    point(s, S2D_POINTER_PRESS, FINGER, at.x + 160, at.y);
    point(s, S2D_POINTER_RELEASE, FINGER, 0, at.y);
    assert_near(s2d_control_get_value(slider), 0, 0);
}

static void a_new_toggle_or_slider_has_room_for_its_caption(void **state) {
    stage *s = *state;
    const s2d_node controls[] = {s2d_toggle_create(s->root, "Damage numbers", true, NULL, NULL),
                                 s2d_slider_create(s->root, "Music volume", NULL)};
    assert_ok(s2d_scene_update_layout(s->scene));
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(s2d_label_get_metrics(s2d_control_get_label(controls[i])).lines, 1);
}

static void a_progress_bar_takes_no_input(void **state) {
    stage *s = *state;
    const s2d_node bar = s2d_node_place(s2d_progress_bar_create(s->root, 7), 100, 100, 0, 0);
    assert_near(s2d_control_get_value(bar), 1, 0);
    assert_false(tap(s, MOUSE, centre_of(bar)));
    assert_refused(s2d_control_get_label(bar).scene);
    assert_refused(s2d_control_set_value(bar, NAN));
    assert_refused(s2d_control_set_value(s->root, 1));
    assert_refused(s2d_slider_create(s->root, "", &(s2d_slider_desc){.min = 2, .max = 1}).scene);
}

static void a_touch_stick_follows_its_first_finger_and_lets_the_mouse_by(void **state) {
    stage *s = *state;
    const s2d_node stick = s2d_touch_stick_create(s->root, 40);
    assert_false(tap(s, MOUSE, (s2d_vec2){100, 100}));
    assert_true(point(s, S2D_POINTER_PRESS, FINGER, 100, 100));
    assert_point(s2d_touch_stick_get_tilt(stick), 0, 0, 0);
    point(s, S2D_POINTER_MOVE, FINGER, 100, 120);
    assert_point(s2d_touch_stick_get_tilt(stick), 0, 0.5, 1e-4);
    point(s, S2D_POINTER_MOVE, FINGER, 220, 260);
    point(s, S2D_POINTER_PRESS, FINGER + 1, 500, 500);
    point(s, S2D_POINTER_RELEASE, FINGER + 1, 400, 500);
    assert_point(s2d_touch_stick_get_tilt(stick), 0.6, 0.8, 1e-4);
    point(s, S2D_POINTER_MOVE, FINGER, 156, 228); /* from the centre that it dragged along */
    assert_point(s2d_touch_stick_get_tilt(stick), -1, 0, 1e-4);

    const s2d_node copy = s2d_node_clone(stick, s->root);
    assert_point(s2d_touch_stick_get_tilt(copy), 0, 0, 0);
    s2d_node_destroy(copy);
    s2d_node_set_enabled(stick, false);
    assert_point(s2d_touch_stick_get_tilt(stick), 0, 0, 0);
    point(s, S2D_POINTER_RELEASE, FINGER, 156, 228);
    s2d_node_set_enabled(stick, true);
    assert_point(s2d_touch_stick_get_tilt(stick), 0, 0, 0);
    point(s, S2D_POINTER_PRESS, FINGER, 700, 500);
    point(s, S2D_POINTER_MOVE, FINGER, 730, 500);
    assert_point(s2d_touch_stick_get_tilt(stick), 0.75, 0, 1e-4);
    assert_refused(s2d_touch_stick_create(s->root, -1).scene);
    assert_refused(s2d_touch_stick_get_tilt(s->root).x != 0);
}

static void a_theme_passes_down_and_spares_the_game_s_own_changes(void **state) {
    stage *s = *state;
    const s2d_node themed = s2d_node_create(s->root), wrapper = s2d_node_create(s->root);
    const s2d_node button = s2d_button_create(wrapper, "Play", NULL, NULL), label = s2d_control_get_label(button);
    assert_near(box_in_parent(button).h, 40, 0);
    s2d_label_set_text_color(label, RED);
    assert_ok(s2d_node_set_theme(themed, &(s2d_theme){.text_size = 10}));
    s2d_node_set_parent(wrapper, themed);
    assert_near(box_in_parent(button).h, 20, 0);
    assert_true(s2d_label_get_style(label).size == 10 && s2d_label_get_text_color(label).g == RED.g);
    assert_ok(s2d_node_set_theme(themed, NULL));
    assert_near(box_in_parent(button).h, 40, 0);
    assert_refused(s2d_node_set_theme(themed, &(s2d_theme){.text_size = -1}));
}

static void add_row(void *user, s2d_node row, size_t index) {
    (void)index;
    s2d_button_create(row, "Row", count_call, user);
}

static s2d_node build_everything(s2d_node parent, int *clicks) {
    const s2d_node menu = s2d_panel_create(parent, &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW});
    s2d_node_set_theme(menu, &(s2d_theme){.text_size = 16});
    s2d_node_set_modal(menu, true);
    s2d_text_field_create(menu, &(s2d_text_field_desc){.text = "ab"});
    s2d_button_create(menu, "Go", count_call, clicks);
    s2d_slider_create(menu, "A", NULL);
    s2d_list_view_create(menu, &(s2d_list_view_desc){2, add_row, .user = clicks});
    return menu;
}

static void a_clone_works_in_another_scene(void **state) {
    stage *s = *state;
    int clicks = 0;
    s2d_scene *prefabs = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    const s2d_node original = build_everything(s2d_scene_root(prefabs), &clicks);
    s2d_scene_update(prefabs, 0);
    const s2d_node menu = s2d_node_clone(original, s->root);
    s2d_scene_destroy(prefabs);
    assert_box(menu, 0, 0, 800, 600);
    assert_true(s2d_scene_send_text(s->scene, "c"));
    assert_string_equal(s2d_text_field_get_text(s2d_node_get_first_child(menu)), "abc");
    for (int i = 0; i < 4; i++) {
        stroke(s, S2D_KEY_DOWN);
        stroke(s, S2D_KEY_RETURN);
    }
    assert_int_equal(clicks, 3);
}

static void each_allocation_may_fail(void **state) {
    stage *s = *state;
    assert_ok(s2d_text_measure(s->assets, "abcGoARow", NULL).lines);
    for (size_t failing = 1;; failing++) {
        int clicks = 0;
        s2d_scene_destroy(s->scene);
        s->scene = s2d_scene_create(&(s2d_scene_desc){s->assets, 800, 600});
        const size_t refusals = s->heap.refusals;
        s->heap.fail_at = s->heap.requests + failing;
        const s2d_node menu = build_everything(s2d_scene_root(s->scene), &clicks);
        s2d_scene_send_text(s->scene, "c");
        chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_A);
        chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_X);
        s2d_scene_send_composition(s->scene, "a", 1);
        tap(s, FINGER, (s2d_vec2){400, 530});
        s2d_node_destroy(s2d_node_clone(menu, s2d_scene_root(s->scene)));
        s->heap.fail_at = 0;
        if (menu.scene)
            assert_box(menu, 0, 0, 800, 600);
        if (s->heap.refusals == refusals) {
            assert_true(clicks == 1 && failing > 50);
            return;
        }
    }
}

static void disabling_greys_captions_and_lays_nothing_out(void **state) {
    stage *s = *state;
    for (int others = 0; others <= 1000; others += 1000) {
        const s2d_node level = s2d_node_create(s->root), column = s2d_layout_create(level, NULL);
        for (int i = 0; i < others; i++)
            s2d_node_create(level);
        const s2d_node button = s2d_button_create(column, "A", NULL, NULL), copy = s2d_node_clone(button, column);
        const s2d_node leaver = s2d_button_create(level, "B", NULL, NULL),
                       outside = s2d_button_create(s->root, "C", NULL, NULL);
        pass_frames(s, 1);
        s2d_node_set_position(button, -1, -1); /* layout would put it back */
        for (int enabled = 0; enabled < 2; enabled++) {
            s2d_node_set_enabled(level, enabled);
            s2d_node_set_parent(leaver, enabled ? s->root : level);
            pass_frames(s, 1);
            const s2d_node inside[] = {button, copy, leaver};
            for (int i = 0; i < 3; i++)
                assert_int_equal(s2d_label_get_text_color(s2d_control_get_label(inside[i])).a, enabled ? 255 : 102);
            assert_int_equal(s2d_label_get_text_color(s2d_control_get_label(outside)).a, 255);
            assert_point(s2d_node_get_position(button), -1, -1, 0);
        }
    }
}

int run_control_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_button_works_by_mouse_touch_keys_and_pad),
        stage_test(a_toggle_tells_of_the_player_s_changes_only),
        stage_test(a_slider_keeps_to_its_steps_and_its_direction),
        stage_test(a_slider_s_caption_and_a_scrolling_finger_leave_it_alone),
        stage_test(a_new_toggle_or_slider_has_room_for_its_caption),
        stage_test(a_progress_bar_takes_no_input),
        stage_test(a_touch_stick_follows_its_first_finger_and_lets_the_mouse_by),
        stage_test(a_theme_passes_down_and_spares_the_game_s_own_changes),
        stage_test(a_clone_works_in_another_scene),
        stage_test(each_allocation_may_fail),
        stage_test(disabling_greys_captions_and_lays_nothing_out),
    };
    return cmocka_run_group_tests_name("controls", tests, NULL, NULL);
}
