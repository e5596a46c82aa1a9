/* Every row of the property table, so that a new one is tested as soon as it is added. */
#include "scene/properties.h"
#include "support/stage.h"

#include <math.h>

/* Valid, and unlike both the initial value and those of the other rows. */
static s2d_value sample_of(s2d_prop property) {
    const s2d_value_type type = s2d_property_table[property].type;
    s2d_value value = {.floats = {0}};
    value.integer = type == S2D_VALUE_BOOL ? 1 : type == S2D_VALUE_ENUM ? 2 : -100 - (int)property;
    for (size_t i = 0; i < s2d_floats_in(type); i++)
        value.floats[i] = (float)(property * 6 + i + 1) / 256;
    return value;
}

static bool holds(s2d_node node, s2d_prop property, s2d_value wanted) {
    const s2d_value value = s2d_get_property(node.scene, node.index, property);
    bool same = value.integer == wanted.integer;
    for (size_t i = 0; i < s2d_floats_in(s2d_property_table[property].type); i++)
        same = same && value.floats[i] == wanted.floats[i];
    return same;
}

/* Those in `set`, a bit for each row, have their samples. The others are as in `fresh`. */
static void check_rows(s2d_node node, uint64_t set, s2d_node fresh) {
    for (s2d_prop p = 0; p < S2D_PROPERTIES; p++)
        if (!holds(node, p, set >> p & 1 ? sample_of(p) : s2d_get_property(fresh.scene, fresh.index, p)))
            fail_msg("row %d is wrong with the rows %llx set", (int)p, (unsigned long long)set);
}

static void a_new_node_has_the_initial_values(void **state) {
    stage *s = *state;
    const s2d_node node = s2d_node_create(s->root);
    for (s2d_prop p = 0; p < S2D_PROPERTIES; p++) {
        const s2d_value sample = sample_of(p);
        assert_true(holds(node, p, s2d_property_table[p].initial));
        assert_false(s2d_is_initial_value(p, &sample));
    }
}

static void each_row_is_set_and_cloned_alone_and_with_the_others(void **state) {
    stage *s = *state;
    const s2d_node fresh = add_sprite(s->root, s->white, 0, 0), all = add_sprite(s->root, s->white, 0, 0);
    for (s2d_prop p = 0; p < S2D_PROPERTIES; p++) {
        const s2d_value sample = sample_of(p);
        const s2d_node one = add_sprite(s->root, s->white, 0, 0);
        check_rows(one, 0, fresh); /* in the slot of the last one */
        assert_ok(s2d_set_property(one, p, &sample, "test") && s2d_set_property(all, p, &sample, "test"));
        const uint64_t bit = (uint64_t)1 << p;
        check_rows(one, bit, fresh);
        check_rows(s2d_node_clone(one, s->root), bit, fresh);
        check_rows(all, bit | (bit - 1), fresh);
        check_rows(s2d_node_clone(all, s->root), bit | (bit - 1), fresh);
        s2d_node_destroy(one);
    }
    for (s2d_prop p = 0; p < S2D_PROPERTIES; p++) {
        const s2d_value value = s2d_get_property(s->scene, fresh.index, p);
        assert_ok(s2d_set_property(all, p, &value, "test"));
    }
    check_rows(all, 0, fresh);
}

static void no_row_takes_a_number_that_is_not_finite(void **state) {
    stage *s = *state;
    const s2d_node fresh = s2d_node_create(s->root), node = s2d_node_create(s->root);
    for (s2d_prop p = 0; p < S2D_PROPERTIES; p++) {
        for (size_t i = 0; i < s2d_floats_in(s2d_property_table[p].type); i++) {
            s2d_value value = sample_of(p);
            value.floats[i] = i % 2 ? INFINITY : NAN;
            assert_false(s2d_set_property(node, p, &value, "test"));
        }
    }
    check_rows(node, 0, fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_new_node_has_the_initial_values),
        stage_test(each_row_is_set_and_cloned_alone_and_with_the_others),
        stage_test(no_row_takes_a_number_that_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
