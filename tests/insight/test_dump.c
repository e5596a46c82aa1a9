/* The tree as text. */
#include "support/stage.h"

#include <string.h>

static void each_node_has_a_line_with_what_was_set(void **state) {
    stage *s = *state;
    s2d_node level = s2d_batch_create(s->root), hero = s2d_sprite_load(level, "tiny.png"),
             hat = add_node(hero, 1, 2.5F);
    s2d_node label = s2d_label_create(s->root, "A \"b\"\nc", NULL);
    assert_ok(s2d_node_set_name(hero, "hero") && s2d_node_set_rotation(hero, 45) && s2d_node_set_z(hero, -3));
    assert_ok(s2d_node_set_name(level, "level") && s2d_node_set_parallax(level, 0.5F, 1));
    assert_ok(s2d_node_set_clip_mask(level, hero, true) && s2d_node_set_visible(hat, false));
    assert_ok(s2d_node_set_color(hat, RED) && s2d_node_set_opacity(hat, 0.25F) && s2d_node_set_name(label, "sign"));
    const char *expected = "root\n"
                           "  batch \"level\" parallax=(0.5 1) clip-mask=(sprite \"hero\") clip-inverted=true\n"
                           "    sprite \"hero\" frame=\"tiny.png\" size=(2 2) rotation=45 z=-3\n"
                           "      node #4 position=(1 2.5) visible=false color=#FF0000FF opacity=0.25\n"
                           "  label \"sign\" text=\"A \\\"b\\\"\\nc\" size=";
    char text[1024];
    size_t length = s2d_node_dump(s->root, text, sizeof text);
    assert_int_equal(length, strlen(text));
    text[strlen(expected)] = '\0';
    assert_string_equal(text, expected);
    s2d_node_dump(hat, text, sizeof text);
    assert_string_equal(text, "node #4 position=(1 2.5) visible=false color=#FF0000FF opacity=0.25\n");
    assert_ok(s2d_node_set_pick_mode(hat, S2D_PICK_NEVER) && s2d_node_pin_to_view(hat, NULL));
    s2d_node_dump(hat, text, sizeof text);
    assert_non_null(strstr(text, " pick-mode=never pin={}\n"));
}

static void a_small_buffer_gets_the_start(void **state) {
    stage *s = *state;
    assert_ok(s2d_node_set_name(add_node(s->root, 1, 2), "menu"));
    char whole[64], part[64];
    size_t length = s2d_node_dump(s->root, whole, sizeof whole);
    assert_int_equal(s2d_node_dump(s->root, NULL, 0), length);
    for (size_t capacity = 1; capacity <= length + 1; capacity++) {
        memset(part, '!', sizeof part);
        assert_int_equal(s2d_node_dump(s->root, part, capacity), length);
        assert_int_equal(strlen(part), capacity - 1);
        assert_memory_equal(part, whole, capacity - 1);
        assert_int_equal(part[capacity], '!');
    }
}

static void a_deep_chain_takes_linear_room(void **state) {
    stage *s = *state;
    s2d_node node = s->root;
    for (int i = 0; i < 20000; i++)
        node = s2d_node_create(node);
    assert_in_range(s2d_node_dump(s->root, NULL, 0), 20000, 20000 * 100);
    s2d_node_destroy(node);
    char text[8] = "old";
    assert_refused(s2d_node_dump(node, text, sizeof text));
    assert_string_equal(text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(each_node_has_a_line_with_what_was_set),
                                       stage_test(a_small_buffer_gets_the_start),
                                       stage_test(a_deep_chain_takes_linear_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
