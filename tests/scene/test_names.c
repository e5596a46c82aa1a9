/* Names, and finding nodes by path. */
#include "support/stage.h"

#include <string.h>

static s2d_node named(s2d_node parent, const char *name) {
    s2d_node node = s2d_node_create(parent);
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static void a_name_is_copied_and_can_be_removed(void **state) {
    stage *s = *state;
    char text[] = "h\xC3\xA9ro";
    s2d_node node = named(s->root, text);
    text[0] = 'z';
    assert_string_equal(s2d_node_get_name(node), "h\xC3\xA9ro");
    assert_ok(s2d_node_set_name(node, s2d_node_get_name(node) + 3));
    assert_string_equal(s2d_node_get_name(node), "ro");
    assert_ok(s2d_node_set_name(node, NULL));
    assert_string_equal(s2d_node_get_name(node), "");
    assert_ok(s2d_node_set_name(node, "again") && s2d_node_set_name(node, ""));
    assert_null_node(s2d_node_find(s->root, "again"));
}

static void a_name_stays_at_its_address_while_the_scene_grows(void **state) {
    stage *s = *state;
    const char *name = s2d_node_get_name(named(s->root, "first"));
    for (int i = 0; i < 5000; i++)
        named(s->root, "other");
    assert_string_equal(name, "first");
}

static void paths_go_down_up_and_from_the_root(void **state) {
    stage *s = *state;
    s2d_node hud = named(s->root, "hud"), score = named(hud, "score"), lives = named(hud, "lives");
    assert_same_node(s2d_node_find(s->root, "hud/score"), score);
    assert_same_node(s2d_node_find(score, ".."), hud);
    assert_same_node(s2d_node_find(score, "../lives"), lives);
    assert_same_node(s2d_node_find(score, "/hud/lives"), lives);
    assert_same_node(s2d_node_find(score, "/"), s->root);
}

static void the_first_child_of_a_name_is_taken(void **state) {
    stage *s = *state;
    named(s->root, "coins");
    s2d_node first = named(s->root, "coin"), second = named(s->root, "coin");
    assert_same_node(s2d_node_find(s->root, "coin"), first);
    assert_ok(s2d_node_lower(second));
    assert_same_node(s2d_node_find(s->root, "coin"), second);
}

static void a_backslash_makes_a_separator_part_of_a_name(void **state) {
    stage *s = *state;
    s2d_node slash = named(s->root, "a/b"), backslash = named(slash, "c\\d");
    assert_same_node(s2d_node_find(s->root, "a\\/b"), slash);
    assert_same_node(s2d_node_find(s->root, "a\\/b/c\\\\d"), backslash);
    assert_null_node(s2d_node_find(s->root, "a/b"));
    assert_null_node(s2d_node_find(s->root, "a\\"));
}

static void a_path_that_leads_nowhere_is_an_error_that_shows_it(void **state) {
    stage *s = *state;
    named(named(s->root, "hud"), "score");
    assert_refused(s2d_node_find(s->root, "hud/scor").scene);
    assert_error_has("scor");
    assert_refused(s2d_node_find(s->root, "score").scene);
    assert_refused(s2d_node_find(s->root, "..").scene);
    assert_null_node(s2d_node_find(s->root, NULL));
}

static void names_have_no_length_limit(void **state) {
    stage *s = *state;
    char name[5000] = {0};
    memset(name, 'n', sizeof name - 1);
    s2d_node node = named(s->root, name);
    assert_same_node(s2d_node_find(s->root, name), node);
    name[4990] = 'm';
    assert_null_node(s2d_node_find(s->root, name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_name_is_copied_and_can_be_removed),
        stage_test(a_name_stays_at_its_address_while_the_scene_grows),
        stage_test(paths_go_down_up_and_from_the_root),
        stage_test(the_first_child_of_a_name_is_taken),
        stage_test(a_backslash_makes_a_separator_part_of_a_name),
        stage_test(a_path_that_leads_nowhere_is_an_error_that_shows_it),
        stage_test(names_have_no_length_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
