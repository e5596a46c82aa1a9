/* Input that a test sends, and what a window makes of it. */
#include "support/stage.h"
#include "windows.h"

#include <math.h>

static s2d_mouse polled_mouse(s2d_window *window) {
    assert_ok(s2d_window_poll(window));
    return s2d_window_get_mouse(window);
}

static void click(s2d_window *window, s2d_mouse_button button) {
    assert_ok(s2d_test_send_mouse_button(window, button, true) && s2d_test_send_mouse_button(window, button, false));
}

static void a_drag_within_one_poll_keeps_both_its_ends(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_test_send_mouse_move(window, 10, 11.4F) && s2d_test_send_mouse_button(window, S2D_MOUSE_LEFT, true));
    assert_ok(s2d_test_send_mouse_move(window, 30, 31) && s2d_test_send_mouse_button(window, S2D_MOUSE_LEFT, false));
    assert_ok(s2d_test_send_mouse_move(window, 50, 52) && s2d_test_send_mouse_wheel(window, -0.5F, 2));
    s2d_mouse mouse = polled_mouse(window);
    assert_true(mouse.pressed[S2D_MOUSE_LEFT] && mouse.released[S2D_MOUSE_LEFT] && !mouse.down[S2D_MOUSE_LEFT]);
    assert_point(mouse.position, 50, 52, 0);
    assert_point(mouse.motion, 40, 41, 0);
    assert_point(mouse.wheel, -0.5, 2, 0);
    mouse = polled_mouse(window);
    assert_point(mouse.pressed_at[S2D_MOUSE_LEFT], 10, 11, 0);
    assert_point(mouse.released_at[S2D_MOUSE_LEFT], 30, 31, 0);
    assert_near(mouse.wheel.x, 0, 0);
    s2d_window_destroy(window);
}

static void clicks_count_up_until_a_move_or_another_button(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    for (int i = 1; i <= 3; i++) {
        click(window, S2D_MOUSE_BACK);
        assert_int_equal(polled_mouse(window).clicks[S2D_MOUSE_BACK], i);
        assert_int_equal(polled_mouse(window).clicks[S2D_MOUSE_BACK], 0);
    }
    click(window, S2D_MOUSE_LEFT);
    assert_int_equal(polled_mouse(window).clicks[S2D_MOUSE_LEFT], 1);
    assert_ok(s2d_test_send_mouse_move(window, 0, 0));
    click(window, S2D_MOUSE_LEFT);
    assert_int_equal(polled_mouse(window).clicks[S2D_MOUSE_LEFT], 1);
    s2d_window_destroy(window);
}

static void the_pointer_is_inside_only_while_it_is_over_the_window(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_false(polled_mouse(window).inside);
    assert_ok(s2d_test_send_mouse_move(window, 79, 0));
    assert_true(polled_mouse(window).inside && polled_mouse(window).inside);
    assert_ok(s2d_test_send_mouse_move(window, 80, 0));
    assert_false(polled_mouse(window).inside);
    assert_ok(s2d_test_send_mouse_move(window, 5, 5));
    assert_true(polled_mouse(window).inside);
    /* SDL sends no leave event while a drag has the pointer captured. */
    push_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = -3, .y = 5}});
    assert_false(polled_mouse(window).inside);
    s2d_window_destroy(window);
}

static void repeats_are_keystrokes_but_not_presses(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_test_send_key(window, S2D_KEY_DELETE, true) && s2d_window_poll(window));
    assert_true(s2d_window_was_key_pressed(window, S2D_KEY_DELETE));
    assert_int_equal(s2d_window_count_keystrokes(window, S2D_KEY_DELETE), 1);
    assert_ok(s2d_test_send_key(window, S2D_KEY_DELETE, true));
    assert_ok(s2d_test_send_key(window, S2D_KEY_DELETE, true) && s2d_window_poll(window));
    assert_false(s2d_window_was_key_pressed(window, S2D_KEY_DELETE));
    assert_int_equal(s2d_window_count_keystrokes(window, S2D_KEY_DELETE), 2);
    assert_ok(s2d_test_send_key(window, S2D_KEY_DELETE, false) && s2d_window_poll(window));
    assert_true(s2d_window_was_key_released(window, S2D_KEY_DELETE));
    assert_int_equal(s2d_window_count_keystrokes(window, S2D_KEY_DELETE), 0);
    s2d_window_destroy(window);
}

static void count_texts(void *count, const SDL_Event *event) {
    *(int *)count += event->type == SDL_TEXTINPUT;
}

static void text_lasts_one_poll_of_its_own_window(void **state) {
    stage *s = *state;
    int seen = 0;
    s2d_window *other = open_small_window();
    s2d_window *window = open_window((s2d_window_desc){
        .hidden = true, .on_event = count_texts, .user = &seen, .allocator = counted_heap_hook(&s->heap)});
    s->heap.fail_at = s->heap.requests + 1;
    assert_refused(s2d_test_send_text(window, "lost"));
    assert_ok(s2d_test_send_text(window, "x"));
    s->heap.fail_at = s->heap.requests + 1;
    assert_false(s2d_window_poll(window) || s2d_window_is_closed(window));
    assert_error_has("out of memory");
    seen = 0;
    assert_ok(s2d_test_send_text(window, "Zoë ") && s2d_test_send_text(window, "שלום") && s2d_window_poll(window));
    const char *first = s2d_window_get_typed_text(window);
    assert_int_equal(seen, 8);
    assert_ok(s2d_test_send_text(window, "next") && s2d_window_poll(other));
    assert_string_equal(first, "Zoë שלום");
    assert_string_equal(s2d_window_get_typed_text(other), "");
    assert_ok(s2d_window_poll(window));
    assert_string_equal(s2d_window_get_typed_text(window), "next");
    assert_ok(s2d_window_poll(window));
    assert_string_equal(s2d_window_get_typed_text(window), "");
    s2d_window_destroy(window);
    s2d_window_destroy(other);
}

static void send_again(void *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEWHEEL)
        assert_ok(s2d_test_send_mouse_wheel(*(s2d_window **)window, 0, event->wheel.S2D_BY_SDL(preciseY, y) / 2));
}

static void sent_input_bypasses_sdls_queue(void **state) {
    (void)state;
    s2d_window *window = NULL;
    window = open_window((s2d_window_desc){.hidden = true, .on_event = send_again, .user = &window});
    assert_ok(s2d_window_poll(window));
    assert_ok(s2d_test_send_text(window, "é") && s2d_test_send_key(window, S2D_KEY_A, true));
    assert_ok(s2d_test_send_mouse_move(window, 3, 4) && s2d_test_send_mouse_wheel(window, 0, -0.5F));
    click(window, S2D_MOUSE_LEFT);
    assert_false(SDL_HasEvents(S2D_BY_SDL(SDL_WINDOWEVENT, SDL_EVENT_WINDOW_FIRST), SDL_MOUSEWHEEL));
    const s2d_mouse mouse = polled_mouse(window);
    assert_true(mouse.pressed[S2D_MOUSE_LEFT] && mouse.inside && s2d_window_is_key_down(window, S2D_KEY_A));
    assert_near(mouse.wheel.y, -0.5, 0);
    assert_string_equal(s2d_window_get_typed_text(window), "é");
    assert_near(polled_mouse(window).wheel.y, -0.25, 0);
    s2d_window_destroy(window);
}

static void text_input_is_on_only_while_the_game_reads_text(void **state) {
    (void)state;
    s2d_window *window = open_window((s2d_window_desc){.width = 80, .height = 60});
    assert_ok(s2d_window_poll(window));
    assert_false(takes_text(window));
    for (int frame = 0; frame < 3; frame++) {
        assert_string_equal(s2d_window_get_typed_text(window), "");
        s2d_window_destroy(open_small_window());
        assert_ok(s2d_window_poll(window));
        assert_true(takes_text(window));
    }
    assert_ok(s2d_window_poll(window));
    assert_false(takes_text(window));

    SDL_StartTextInput(S2D_BY_SDL(, s2d_window_get_sdl(window))); /* by the game, which will stop it too */
    assert_string_equal(s2d_window_get_typed_text(window), "");
    assert_ok(s2d_window_poll(window) && s2d_window_poll(window));
    assert_true(takes_text(window));
    s2d_window_destroy(window);
}

static void bad_input_is_not_sent(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_refused(s2d_test_send_key(window, (s2d_key)(S2D_KEY_LAST + 1), true));
    assert_refused(s2d_test_send_mouse_button(window, (s2d_mouse_button)S2D_MOUSE_BUTTON_COUNT, true));
    assert_refused(s2d_test_send_mouse_move(window, NAN, 0));
    assert_refused(s2d_test_send_mouse_wheel(window, 0, 1e30F));
    assert_refused(s2d_test_send_text(window, "ab\xC3"));
    assert_error_has("not UTF-8 at byte 2");
    assert_refused(s2d_test_send_text(window, "ab\n"));
    assert_false(s2d_test_send_text(window, NULL) || s2d_test_send_key(NULL, S2D_KEY_A, true));
    assert_ok(s2d_window_poll(window));
    assert_string_equal(s2d_window_get_typed_text(window), "");
    s2d_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_within_one_poll_keeps_both_its_ends),
        cmocka_unit_test(clicks_count_up_until_a_move_or_another_button),
        cmocka_unit_test(the_pointer_is_inside_only_while_it_is_over_the_window),
        cmocka_unit_test(repeats_are_keystrokes_but_not_presses),
        stage_test(text_lasts_one_poll_of_its_own_window),
        cmocka_unit_test(sent_input_bypasses_sdls_queue),
        cmocka_unit_test(text_input_is_on_only_while_the_game_reads_text),
        cmocka_unit_test(bad_input_is_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
