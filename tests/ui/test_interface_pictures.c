/* How controls are drawn, and the window's sending of its input. */
#include "support/picture.h"
#include "support/sdl.h"
#include "support/stage.h"

#include <string.h>

typedef struct menu {
    s2d_node panel, button, toggle, slider, field;
    int clicks;
} menu;

static void count_click(void *user, s2d_node button) {
    (void)button;
    ((menu *)user)->clicks++;
}

static void build(menu *m, s2d_node parent) {
    *m = (menu){.panel = s2d_panel_create(parent, &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_VIEW})};
    m->button = s2d_button_create(m->panel, "Play", count_click, m);
    m->toggle = s2d_toggle_create(m->panel, "Music", true, NULL, NULL);
    m->slider = s2d_slider_create(m->panel, "Volume", &(s2d_slider_desc){.value = 0.5F});
    m->field = s2d_text_field_create(m->panel, &(s2d_text_field_desc){.placeholder = "Name"});
    assert_ok(s2d_scene_set_focus(parent.scene, m->panel));
}

static void a_menu_takes_few_draw_calls_and_rests(void **state) {
    stage *s = *state;
    menu m;
    build(&m, s->root);
    s2d_label_create(m.panel, "A title", &(s2d_text_style){.size = 48});
    assert_in_range(picture_cost(s->scene, 800, 600).draw_calls, 1, 3);
    s2d_scene_update(s->scene, 1);
    const s2d_draw_desc desc = {.width = 800, .height = 600};
    assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &desc));
    s2d_scene_update(s->scene, 1);
    assert_false(s2d_scene_needs_draw(s->scene));
    s2d_node_set_layout(m.button, &(s2d_layout_desc){.width = 100});
    assert_true(s2d_scene_needs_draw(s->scene));
    s2d_node_set_opacity(m.panel, 0.5F);
    assert_in_range(picture_cost(s->scene, 800, 600).draw_calls, 1, 3);
}

static s2d_rect find(stage *s, s2d_color color) {
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    const s2d_rect found = picture_find_color(image, color, 2);
    s2d_image_destroy(image);
    return found;
}

static void parts_show_values_states_and_frames(void **state) {
    stage *s = *state;
    s2d_theme theme = {.corner_radius = -1, .colors = {[S2D_THEME_FILL] = GREEN, [S2D_THEME_HOVERED] = BLUE}};
    s2d_node_set_theme(s->root, &theme);
    const s2d_node bar = s2d_node_place(s2d_progress_bar_create(s->root, 0.25F), 100, 100, 0, 0);
    s2d_node_set_size(bar, 200, 20);
    assert_rect(find(s, GREEN), 100, 100, 50, 20, 0);
    s2d_node_set_layout(bar, &(s2d_layout_desc){.direction = S2D_TEXT_DIRECTION_RTL});
    s2d_control_set_value(bar, 0.5F);
    assert_rect(find(s, GREEN), 200, 100, 100, 20, 0);

    const s2d_node button = s2d_node_place(s2d_button_create(s->root, "Go", NULL, NULL), 100, 300, 0, 0);
    s2d_node_set_size(button, 120, 50);
    assert_rect(find(s, BLUE), 0, 0, 0, 0, 0);
    s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){.position = {110, 290}});
    assert_rect(find(s, BLUE), 100, 300, 120, 50, 0);
    theme.frames[S2D_THEME_HOVERED] = s2d_frame_create(s->white, &(s2d_frame_desc){.borders = {2, 2, 2, 2}});
    theme.colors[S2D_THEME_HOVERED] = RED;
    s2d_node_set_theme(s->root, &theme);
    s2d_frame_release(theme.frames[S2D_THEME_HOVERED]);
    assert_rect(find(s, RED), 100, 300, 120, 50, 0);
    s2d_node_set_enabled(s->root, false);
    assert_rect(find(s, RED), 0, 0, 0, 0, 0);
}

static void send_stroke(s2d_window *window, s2d_key key) {
    assert_ok(s2d_test_send_key(window, key, true) && s2d_test_send_key(window, key, false));
}

static void a_window_sends_all_its_input_in_order(void **state) {
    stage *s = *state;
    menu m;
    build(&m, s->root);
    s2d_window *window = picture_window();
    assert_ok(s2d_window_frame(window, s->scene));
    s2d_vec2 at = s2d_node_to_world(m.button, 30, 20);
    at = s2d_camera_world_to_window(s->camera, at.x, at.y);
    for (int down = 1; down >= 0; down--) {
        s2d_test_send_touch(window, 3, at.x, at.y, down);
        s2d_test_send_gamepad_button(window, 1, S2D_GAMEPAD_SOUTH, down);
    }
    assert_ok(s2d_window_poll(window));
    assert_int_equal(m.clicks, 2);
    assert_true(s2d_window_get_taken_input(window).pointer && s2d_window_get_taken_input(window).keys);
    assert_ok(s2d_window_poll(window));
    assert_false(s2d_window_get_taken_input(window).pointer || s2d_window_get_taken_input(window).keys);

    s2d_test_send_mouse_move(window, at.x, at.y);
    s2d_test_send_mouse_button(window, S2D_MOUSE_LEFT, true);
    s2d_test_send_mouse_button(window, S2D_MOUSE_LEFT, false);
    s2d_test_send_mouse_move(window, -5, -5);
    s2d_test_send_gamepad_stick(window, 1, S2D_GAMEPAD_LEFT_STICK, 0, -1);
    assert_ok(s2d_window_poll(window));
    assert_true(m.clicks == 3 && s2d_node_equal(s2d_scene_get_focus(s->scene), m.toggle));
    s2d_test_send_gamepad(window, 1, false);
    assert_ok(s2d_window_poll(window));

    send_stroke(window, S2D_KEY_DOWN);
    send_stroke(window, S2D_KEY_TAB);
    s2d_test_send_text(window, "ab");
    send_stroke(window, S2D_KEY_BACKSPACE);
    s2d_test_send_text(window, "c");
    s2d_test_send_key(window, S2D_KEY_LEFT_CTRL, true);
    send_stroke(window, S2D_KEY_A);
    send_stroke(window, S2D_KEY_X);
    send_stroke(window, S2D_KEY_V);
    send_stroke(window, S2D_KEY_V);
    s2d_test_send_key(window, S2D_KEY_LEFT_CTRL, false);
    s2d_test_send_composition(window, "d");
    assert_ok(s2d_window_poll(window));
    assert_string_equal(s2d_text_field_get_text(m.field), "acac");
    assert_string_equal(s2d_label_get_text(s2d_node_get_first_child(m.field)), "acacd");
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, "ac");
    SDL_free(copied);
}

static void end_all(void *user, s2d_node button) {
    s2d_scene_destroy(button.scene);
    s2d_window_destroy(user);
}

static void a_click_may_destroy_the_scene_and_the_window(void **state) {
    stage *s = *state;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.width = 64, .height = 48, .hidden = true});
    s2d_scene_set_focus(s->scene, s2d_button_create(s->root, "Quit", end_all, window));
    assert_ok(s2d_window_draw(window, s->scene));
    s->scene = NULL;
    send_stroke(window, S2D_KEY_RETURN);
    assert_false(s2d_window_poll(window));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_menu_takes_few_draw_calls_and_rests),
        stage_test(parts_show_values_states_and_frames),
        stage_test(a_window_sends_all_its_input_in_order),
        stage_test(a_click_may_destroy_the_scene_and_the_window),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
