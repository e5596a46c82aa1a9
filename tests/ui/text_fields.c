/* Text fields. */
#include "script.h"

#include <stdio.h>

#define assert_text(field, expected) assert_string_equal(s2d_text_field_get_text(field), expected)
#define assert_selection(field, from, to)                                                                              \
    (assert_int_equal(s2d_text_field_get_selection(field).anchor, from),                                               \
     assert_int_equal(s2d_text_field_get_selection(field).caret, to))

static s2d_node field_of(const stage *s, s2d_text_field_desc desc) {
    const s2d_node field = s2d_node_place(s2d_text_field_create(s->root, &desc), 100, 100, 0, 0);
    assert_ok(s2d_scene_set_focus(s->scene, field));
    return field;
}

static void keys_edit_by_graphemes_and_words(void **state) {
    stage *s = *state;
    int changes = 0;
    const s2d_node field = field_of(s, (s2d_text_field_desc){.on_change = count_call, .user = &changes});
    stroke(s, S2D_KEY_BACKSPACE);
    assert_true(s2d_scene_send_text(s->scene, "one two e\xCC\x81"));
    stroke(s, S2D_KEY_BACKSPACE);
    assert_text(field, "one two ");
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_LEFT);
    chord(s, S2D_KEY_RIGHT_SHIFT, S2D_KEY_RIGHT);
    assert_selection(field, 4, 5);
    s2d_scene_send_text(s->scene, "T");
    stroke(s, S2D_KEY_HOME);
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_DELETE);
    assert_text(field, " Two ");
    chord(s, S2D_KEY_LEFT_SHIFT, S2D_KEY_END);
    stroke(s, S2D_KEY_LEFT);
    assert_selection(field, 0, 0);
    assert_ok(s2d_text_field_set_text(field, "\xC3\xA9\xC3\xA9"));
    assert_ok(s2d_text_field_set_selection(field, (s2d_text_selection){99, 3}));
    assert_selection(field, 4, 2);
    assert_int_equal(changes, 4);

    s2d_text_field_set_text(field, "\xD7\x90\xD7\x91");
    stroke(s, S2D_KEY_RIGHT);
    /* Only the unicode component knows that Hebrew runs leftwards. */
    const size_t caret = s2d_has_component(S2D_COMPONENT_UNICODE) ? 2 : 4;
    assert_selection(field, caret, caret);
}

static void return_submits_and_space_does_not(void **state) {
    stage *s = *state;
    int submits = 0;
    field_of(s, (s2d_text_field_desc){.on_submit = count_call, .user = &submits});
    assert_true(stroke(s, S2D_KEY_SPACE) && stroke(s, S2D_KEY_RETURN));
    assert_int_equal(submits, 1);
}

static const char *read_board(void *board) {
    return board;
}

static void write_board(void *board, const char *text) {
    (void)snprintf(board, 64, "%s", text);
}

static void pasted_text_is_made_fit_for_one_line(void **state) {
    stage *s = *state;
    char board[64] = "a\r\nb\t\x01\xFF\xC3\xA9 too much";
    const s2d_node field = field_of(s, (s2d_text_field_desc){.text = "xy", .max_length = 8});
    chord(s, S2D_KEY_LEFT_SHIFT, S2D_KEY_LEFT);
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_X);
    stroke(s, S2D_KEY_HOME);
    chord(s, S2D_KEY_LEFT_GUI, S2D_KEY_V);
    assert_text(field, "yx");
    assert_ok(s2d_scene_set_clipboard(s->scene, &(s2d_clipboard){read_board, write_board, board}));
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_V);
    s2d_scene_send_text(s->scene, "z");
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_A);
    chord(s, S2D_KEY_LEFT_CTRL, S2D_KEY_C);
    assert_string_equal(board, "ya b \xEF\xBF\xBD\xC3\xA9x");
}

static void a_composition_shows_but_is_no_text_yet(void **state) {
    stage *s = *state;
    const s2d_node field = field_of(s, (s2d_text_field_desc){.text = "ad"}), label = s2d_node_get_first_child(field);
    s2d_rect before = {0}, during = {0};
    stroke(s, S2D_KEY_LEFT);
    assert_true(s2d_scene_get_caret(s->scene, &before) && s2d_scene_send_composition(s->scene, "bc", 2));
    assert_true(stroke(s, S2D_KEY_BACKSPACE) && s2d_scene_get_caret(s->scene, &during));
    assert_string_equal(s2d_label_get_text(label), "abcd");
    assert_text(field, "ad");
    assert_true(before.x > 110 && during.x > before.x + 10 && during.y > 460 && during.y + during.h < 500);
    s2d_scene_send_text(s->scene, "X");
    assert_string_equal(s2d_label_get_text(label), "aXd");
    s2d_scene_send_composition(s->scene, "bc", 0);
    s2d_scene_set_focus(s->scene, (s2d_node){0});
    assert_false(s2d_scene_send_text(s->scene, "Y") || s2d_scene_get_caret(s->scene, &during));
    assert_string_equal(s2d_label_get_text(label), "aXd");
}

static void the_mouse_selects_and_the_caret_stays_in_view(void **state) {
    stage *s = *state;
    const s2d_node field = field_of(s, (s2d_text_field_desc){.text = "one two"}),
                   label = s2d_node_get_first_child(field);
    pass_frames(s, 1);
    const float five = s2d_node_to_world(label, s2d_label_get_caret_rect(label, 5).x, 0).x;
    point(s, S2D_POINTER_PRESS, MOUSE, five, 120);
    point(s, S2D_POINTER_RELEASE, MOUSE, 0, 500);
    assert_selection(field, 5, 0);
    static const size_t expected[][2] = {{5, 5}, {4, 7}, {0, 7}};
    for (int i = 0; i < 3; i++) {
        tap(s, MOUSE, (s2d_vec2){five, 120});
        assert_selection(field, expected[i][0], expected[i][1]);
    }
    s2d_rect caret = {0}, clip;
    assert_false(s2d_node_get_clip_rect(label, &clip));
    s2d_scene_send_text(s->scene, "a text that is far too long for so small a field");
    assert_true(s2d_scene_get_caret(s->scene, &caret) && s2d_node_get_clip_rect(label, &clip));
    assert_near(caret.x, 290, 1);
    stroke(s, S2D_KEY_HOME);
    s2d_scene_get_caret(s->scene, &caret);
    assert_near(caret.x, 110, 1);
}

static void a_failure_is_told_from_having_no_caret(void **state) {
    stage *s = *state;
    const s2d_node field = field_of(s, (s2d_text_field_desc){0});
    s2d_rect caret;
    s2d_clear_error();
    assert_ok(s2d_camera_set_enabled(s->camera, false));
    assert_false(s2d_scene_get_caret(s->scene, &caret));
    assert_string_equal(s2d_last_error(), "");

    assert_ok(s2d_camera_set_enabled(s->camera, true) && s2d_scene_get_caret(s->scene, &caret));
    for (int i = 0; i < 100; i++) /* spaces, which the camera needs room for */
        s2d_batch_create(field);
    s->heap.fail_at = s->heap.requests + 1;
    assert_false(s2d_scene_get_caret(s->scene, &caret));
    assert_error_has("s2d_scene_get_caret: out of memory");
    assert_ok(s2d_scene_get_caret(s->scene, &caret));
}

int run_text_field_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_failure_is_told_from_having_no_caret), stage_test(keys_edit_by_graphemes_and_words),
        stage_test(return_submits_and_space_does_not),      stage_test(pasted_text_is_made_fit_for_one_line),
        stage_test(a_composition_shows_but_is_no_text_yet), stage_test(the_mouse_selects_and_the_caret_stays_in_view),
    };
    return cmocka_run_group_tests_name("text fields", tests, NULL, NULL);
}
