/* Setting many positions or rotations in one call. */
#include "support/stage.h"

#include <math.h>

enum { COUNT = 203 }; /* no multiple of any vector's width */

typedef struct crowd {
    s2d_node nodes[COUNT];
    s2d_vec2 positions[COUNT];
    float degrees[COUNT];
} crowd;

/* With `scattered`, the siblings are not neighbours in memory. */
static void gather(stage *s, crowd *c, bool scattered) {
    s2d_node parent = s2d_node_create(s->root);
    for (int i = 0; i < COUNT; i++) {
        c->nodes[i] = add_sprite(parent, s->white, -100, -100);
        c->positions[i] = (s2d_vec2){(float)i * 3, (float)i + 20};
        c->degrees[i] = (float)i + 1;
        if (scattered && i % 5 == 0)
            add_node(i % 2 ? c->nodes[i] : s->root, -100, -100);
    }
    assert_int_equal(count_visible(s->camera), 0);
}

static void assert_only_set(const crowd *c, int first, int count) {
    for (int i = 0; i < COUNT; i++) {
        bool set = i >= first && i < first + count;
        s2d_vec2 place = set ? c->positions[i] : (s2d_vec2){-100, -100};
        assert_point(s2d_node_to_world(c->nodes[i], 4, 4), place.x, place.y, 1e-3);
        assert_point(s2d_node_get_rotation_xy(c->nodes[i]), set ? c->degrees[i] : 0, set ? c->degrees[i] : 0, 0);
    }
    assert_int_equal(count_visible(s2d_scene_camera(c->nodes[0].scene)), count);
}

static void arrays_of_handles_are_set(void **state) {
    crowd c;
    gather(*state, &c, true);
    assert_ok(s2d_node_set_rotation_xy(c.nodes[9], c.degrees[9], 77));
    assert_ok(s2d_node_set_positions(c.nodes + 3, c.positions + 3, 150));
    assert_ok(s2d_node_set_rotations(c.nodes + 3, c.degrees + 3, 150));
    assert_only_set(&c, 3, 150);
}

static void runs_of_siblings_are_set(void **state) {
    stage *s = *state;
    for (int variant = 0; variant < 8; variant++) {
        int first = variant & 2 ? 61 : 0, count = variant & 4 ? 70 : COUNT - first;
        crowd c;
        gather(s, &c, variant & 1);
        assert_ok(s2d_node_set_rotation_xy(c.nodes[65], c.degrees[65], 77));
        assert_ok(s2d_node_set_sibling_positions(c.nodes[first], c.positions + first, (size_t)count));
        assert_ok(s2d_node_set_sibling_rotations(c.nodes[first], c.degrees + first, (size_t)count));
        assert_only_set(&c, first, count);
        s2d_scene_clear(s->scene);
    }
}

static void a_run_follows_arrival_after_siblings_were_moved_or_destroyed(void **state) {
    crowd c;
    gather(*state, &c, false);
    assert_ok(s2d_node_raise(c.nodes[10]) && s2d_node_lower(c.nodes[100]));
    s2d_node_destroy(c.nodes[50]);
    assert_ok(s2d_node_set_sibling_positions(c.nodes[100], c.positions, COUNT - 1));
    int i = 0;
    for (s2d_node n = c.nodes[100]; n.scene; n = s2d_node_get_next_sibling(n), i++)
        assert_point(s2d_node_get_position(n), c.positions[i].x, c.positions[i].y, 0);
    assert_int_equal(i, COUNT - 1);
}

static void children_follow_a_bulk_move(void **state) {
    stage *s = *state;
    crowd c;
    gather(s, &c, false);
    s2d_node child = add_sprite(c.nodes[70], s->white, 4, 4);
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_node_set_sibling_positions(c.nodes[0], c.positions, COUNT));
    assert_point(s2d_node_to_world(child, 4, 4), 210, 90, 0);
    assert_int_equal(count_visible(s->camera), COUNT + 1);
}

static void one_bad_value_changes_none(void **state) {
    crowd c;
    gather(*state, &c, false);
    for (int bad = 0; bad < COUNT; bad += 101) {
        crowd spoilt = c;
        spoilt.positions[bad].y = NAN;
        spoilt.degrees[bad] = -INFINITY;
        assert_refused(s2d_node_set_positions(c.nodes, spoilt.positions, COUNT));
        assert_refused(s2d_node_set_rotations(c.nodes, spoilt.degrees, COUNT));
        assert_refused(s2d_node_set_sibling_positions(c.nodes[0], spoilt.positions, COUNT));
        assert_refused(s2d_node_set_sibling_rotations(c.nodes[0], spoilt.degrees, COUNT));
    }
    assert_only_set(&c, 0, 0);
}

static void one_bad_handle_or_too_few_siblings_changes_none(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(NULL);
    crowd c;
    gather(s, &c, false);
    s2d_node stale = s2d_node_create(s->root);
    s2d_node_destroy(stale);
    crowd spoilt = c;
    spoilt.nodes[COUNT - 1] = stale;
    assert_refused(s2d_node_set_positions(spoilt.nodes, c.positions, COUNT));
    spoilt.nodes[COUNT - 1] = s2d_scene_root(other);
    assert_refused(s2d_node_set_rotations(spoilt.nodes, c.degrees, COUNT));
    spoilt.nodes[COUNT - 1] = (s2d_node){0};
    assert_false(s2d_node_set_positions(spoilt.nodes, c.positions, COUNT));
    assert_refused(s2d_node_set_sibling_positions(c.nodes[1], c.positions, COUNT));
    assert_refused(s2d_node_set_sibling_rotations(c.nodes[1], c.degrees, COUNT));
    assert_false(s2d_node_set_positions(NULL, c.positions, 1) || s2d_node_set_positions(c.nodes, NULL, 1));
    assert_false(s2d_node_set_sibling_rotations(c.nodes[0], NULL, 1));
    assert_only_set(&c, 0, 0);
    s2d_scene_destroy(other);
}

static void setting_no_nodes_succeeds(void **state) {
    stage *s = *state;
    assert_ok(s2d_node_set_positions(NULL, NULL, 0));
    assert_ok(s2d_node_set_rotations(NULL, NULL, 0));
    assert_ok(s2d_node_set_sibling_positions(s2d_node_create(s->root), NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(arrays_of_handles_are_set),
        stage_test(runs_of_siblings_are_set),
        stage_test(a_run_follows_arrival_after_siblings_were_moved_or_destroyed),
        stage_test(children_follow_a_bulk_move),
        stage_test(one_bad_value_changes_none),
        stage_test(one_bad_handle_or_too_few_siblings_changes_none),
        stage_test(setting_no_nodes_succeeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
