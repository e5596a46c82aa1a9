/* Counting many children and finding them by name, against a walk over them. */
#include "scene/child_index.h"
#include "support/random.h"
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

enum { NODES = 600, CROWD = 20000 };

static const char *const names[] = {"", "coin", "Coin", "coins", "a/b", "a\\", "\xC3\xA9"};
static const char *const paths[] = {"none", "coin", "Coin", "coins", "a\\/b", "a\\\\", "\xC3\xA9"};

static void check_parent(s2d_node parent, const char *name, const char *path) {
    s2d_node first = {0};
    size_t count = 0;
    for (s2d_node child = s2d_node_get_first_child(parent); child.scene; child = s2d_node_get_next_sibling(child)) {
        first = !first.scene && name[0] && strcmp(s2d_node_get_name(child), name) == 0 ? child : first;
        count++;
    }
    assert_same_node(s2d_node_find(parent, path), first);
    assert_int_equal(s2d_node_count_children(parent), count);
}

static void the_index_follows_every_edit_and_survives_a_shortage(void **state) {
    stage *s = *state;
    const s2d_node parents[] = {s2d_node_create(s->root), s2d_node_create(s->root)};
    s2d_node nodes[NODES] = {0};
    rng random = {1};
    size_t indexed = 0;
    for (int step = 0; step < 30000; step++) {
        s2d_node *node = &nodes[rng_below(&random, NODES)];
        const s2d_node parent = parents[rng_below(&random, 2)];
        const size_t choice = rng_below(&random, 14);
        char numbered[16];
        (void)snprintf(numbered, sizeof numbered, "n%d", rng_int(&random, 0, 300));
        const char *name = choice < 7 ? names[choice] : numbered;
        s->heap.fail_at = rng_one_in(&random, 20) ? s->heap.requests + 1 + rng_below(&random, 3) : 0;
        switch (s2d_node_is_valid(*node) ? rng_below(&random, 7) : 7) {
        case 0:
            s2d_node_destroy(*node);
            break;
        case 1:
            s2d_node_raise(*node);
            break;
        case 2:
            s2d_node_lower(*node);
            break;
        case 3:
            s2d_node_set_parent(*node, parent);
            break;
        case 7:
            *node = s2d_node_is_valid(nodes[0]) ? s2d_node_clone(nodes[0], parent) : s2d_node_create(parent);
            break;
        default:
            s2d_node_set_name(*node, name);
        }
        if (rng_one_in(&random, 5000))
            s2d_node_destroy_children(parent);
        if (rng_one_in(&random, 100))
            s2d_scene_set_disabled_optimizations(s->scene, rng_one_in(&random, 4) ? S2D_OPTIMIZE_CHILD_INDEX : 0);
        check_parent(parent, name, choice < 7 ? paths[choice] : name);
        const s2d_child_index *index = s2d_child_index_of(s->scene, parent.index);
        indexed += index && index->has_names;
    }
    s->heap.fail_at = 0;
    assert_true(indexed > 20000 && s->heap.refusals > 100);
}

static void add_crowd(s2d_node parent, int count) {
    for (int i = 0; i < count; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, i % 2 ? "enemy %d" : "coin", i);
        assert_ok(s2d_node_set_name(s2d_node_create(parent), name));
    }
}

static void a_miss_among_many_still_suggests_a_name(void **state) {
    stage *s = *state;
    add_crowd(s->root, CROWD);
    assert_ok(s2d_node_set_name(s2d_node_create(s->root), "player"));
    assert_refused(s2d_node_find(s->root, "Playre").scene);
    assert_error_has("the nearest is \"player\"");
    assert_refused(s2d_node_find(s->root, "Enemy 777").scene);
    assert_error_has("the nearest is \"enemy 777\"");
    assert_refused(s2d_node_find(s->root, "boin").scene);
    assert_error_has("the nearest is \"coin\"");
}

static void no_search_goes_far_down_the_index(void **state) {
    stage *s = *state;
    add_crowd(s->root, CROWD);
    assert_null_node(s2d_node_find(s->root, "none"));
    static struct {
        uint32_t slot;
        int depth;
    } queue[CROWD];
    size_t count = 1;
    queue[0].slot = s2d_child_index_of(s->scene, s->root.index)->root;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *below = s2d_side_get(s->scene, S2D_SIDE_NAME_LINKS, queue[i].slot);
        for (int side = 0; side < 2; side++) {
            if (below[side]) {
                queue[count].slot = below[side];
                queue[count++].depth = queue[i].depth + 1;
            }
        }
    }
    assert_int_equal(count, CROWD);
    assert_in_range(queue[count - 1].depth, 14, 45);
}

static void few_children_and_one_search_get_no_index_of_names(void **state) {
    stage *s = *state;
    const s2d_node few = s2d_node_create(s->root), many = s2d_node_create(s->root);
    add_crowd(few, 60);
    add_crowd(many, CROWD);
    const size_t before = s->heap.bytes;
    assert_null_node(s2d_node_find(few, "none"));
    assert_int_equal(s2d_node_count_children(few), 60);
    assert_int_equal(s->heap.bytes, before);
    assert_ok(s2d_node_find(many, "enemy 19999").scene);
    assert_true(s->heap.bytes - before < 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_index_follows_every_edit_and_survives_a_shortage),
        stage_test(a_miss_among_many_still_suggests_a_name),
        stage_test(no_search_goes_far_down_the_index),
        stage_test(few_children_and_one_search_get_no_index_of_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
