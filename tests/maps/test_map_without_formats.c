/* A build without the formats component. */
#include "fixture.h"

static void loading_a_map_names_the_packages(void **state) {
    fixture *f = *state;
    add_text(f, "map", MAP_TMX("", ""));
    assert_null(s2d_map_load(f->root, "map", NULL).scene);
    assert_error_has("libexpat1-dev");
    assert_int_equal(s2d_node_count_children(f->root), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {fixture_test(loading_a_map_names_the_packages)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
