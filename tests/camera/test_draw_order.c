/* The order in which a camera lists nodes. */
#include "support/random.h"
#include "support/stage.h"

#include <limits.h>
#include <string.h>

static s2d_node at_z(stage *s, s2d_node parent, int z) {
    s2d_node sprite = add_sprite(parent, s->white, 20, 20);
    assert_ok(s2d_node_set_z(sprite, z));
    return sprite;
}

static void negative_children_draw_before_their_parent(void **state) {
    stage *s = *state;
    s2d_node parent = at_z(s, s->root, 0), top = at_z(s, parent, INT_MAX), over = at_z(s, parent, 0);
    s2d_node under = at_z(s, parent, -1), bottom = at_z(s, parent, INT_MIN);
    s2d_node later = at_z(s, s->root, 0), deep = at_z(s, later, -1000);
    assert_visible(s->camera, bottom, under, parent, over, top, deep, later);
}

static void equal_z_keeps_its_order_while_another_nodes_z_changes(void **state) {
    stage *s = *state;
    for (int batched = 0; batched < 2; batched++) {
        s2d_node parent = batched ? s2d_batch_create(s->root) : s2d_node_create(s->root), siblings[100], expected[101];
        s2d_node restless = {0};
        for (int i = 0; i < 100; i++) {
            restless = i == 40 ? at_z(s, parent, 0) : restless;
            siblings[i] = at_z(s, parent, 0);
        }
        for (int frame = 0; frame < 30; frame++) {
            int z = frame % 3 - 1, place = z < 0 ? 0 : z == 0 ? 40 : 100;
            assert_ok(s2d_node_set_z(restless, z) && s2d_node_set_z(siblings[frame], 0));
            for (int i = 0; i < 100; i++)
                expected[i + (i >= place)] = siblings[i];
            expected[place] = restless;
            check_visible(s->camera, expected, 101, __FILE__, __LINE__);
        }
        s2d_node_destroy(parent);
    }
}

static void raising_and_lowering_stay_within_a_z(void **state) {
    stage *s = *state;
    s2d_node a = at_z(s, s->root, 0), b = at_z(s, s->root, 0), c = at_z(s, s->root, 1);
    assert_visible(s->camera, a, b, c);
    assert_ok(s2d_node_raise(a));
    assert_visible(s->camera, b, a, c);
    assert_ok(s2d_node_lower(c) && s2d_node_lower(a));
    assert_visible(s->camera, a, b, c);
}

static void a_batch_node_draws_in_its_place_among_its_siblings(void **state) {
    stage *s = *state;
    s2d_node before = at_z(s, s->root, 0), batch = s2d_batch_create(s->root), after = at_z(s, s->root, 0);
    s2d_node inside = at_z(s, batch, 0);
    assert_visible(s->camera, before, inside, after);
    assert_ok(s2d_node_set_parent(before, batch));
    assert_visible(s->camera, inside, before, after);
    assert_ok(s2d_node_set_z(batch, 1));
    assert_visible(s->camera, after, inside, before);
}

static void y_sorted_children_draw_from_the_top_within_each_z(void **state) {
    stage *s = *state;
    s2d_node low = add_sprite(s->root, s->white, 50, 10), high = add_sprite(s->root, s->white, 50, 90);
    s2d_node tied = add_sprite(s->root, s->white, 60, 90), bird = add_sprite(s->root, s->white, 50, 500);
    s2d_node hat = add_sprite(low, s->white, 0, 300);
    assert_ok(s2d_node_set_z(bird, 1));
    assert_visible(s->camera, low, hat, high, tied, bird);
    assert_ok(s2d_node_set_y_sort(s->root, true));
    assert_visible(s->camera, high, tied, low, hat, bird);
    assert_ok(s2d_node_set_position(low, 50, 100));
    assert_visible(s->camera, low, hat, high, tied, bird);
    assert_ok(s2d_node_set_sibling_positions(low, (s2d_vec2[]){{50, 1}, {50, 2}, {50, 3}}, 3));
    assert_visible(s->camera, tied, high, low, hat, bird);
    assert_ok(s2d_node_set_y_sort(s->root, false));
    assert_visible(s->camera, low, hat, high, tied, bird);
}

static s2d_node sorting(s2d_node node) {
    assert_ok(s2d_node_set_y_sort(node, true));
    return node;
}

static s2d_node at_y(stage *s, s2d_node parent, float y) {
    return add_sprite(parent, s->white, 100, y);
}

static void nested_y_sorts_merge(void **state) {
    stage *s = *state;
    s2d_node trees = sorting(s2d_node_create(sorting(s->root)));
    s2d_node near = add_box(trees, 100, 80, 60, 60, RED), far = add_box(trees, 100, 120, 60, 60, RED);
    s2d_node hero = add_box(s->root, 100, 100, 60, 60, BLUE);
    assert_visible(s->camera, far, hero, near);
    assert_same_node(s2d_scene_pick(s->scene, 100, 600 - 120, NULL).node, hero);
    assert_same_node(s2d_scene_pick(s->scene, 100, 600 - 100, NULL).node, near);
    char text[256];
    assert_ok(s2d_node_set_name(hero, "hero") && s2d_node_set_position(far, 100, 101));
    assert_ok(s2d_node_set_position(near, 300, 80));
    s2d_node_explain_visibility(far, NULL, text, sizeof text);
    assert_non_null(strstr(text, "\"hero\" is drawn over it"));

    assert_ok(s2d_node_set_y_sort(trees, false));
    assert_visible(s->camera, hero, near, far);
}

static void merged_nodes_go_by_their_place_in_the_outermost_sort(void **state) {
    stage *s = *state;
    s2d_node wood = sorting(s2d_batch_create(sorting(s->root))), grove = sorting(s2d_node_create(wood));
    s2d_node near = at_y(s, grove, 80), far = at_y(s, grove, 120), hero = at_y(s, s->root, 100);
    assert_visible(s->camera, far, hero, near);
    assert_ok(s2d_node_set_position(wood, 0, 30));
    assert_visible(s->camera, far, near, hero);
    assert_ok(s2d_node_set_scale(grove, 1, 0.5F));
    assert_visible(s->camera, hero, far, near);
    assert_ok(s2d_node_set_scale(grove, 1, -1) && s2d_node_set_position(grove, 0, 170));
    assert_visible(s->camera, near, hero, far);
    s2d_node_destroy(hero);
    assert_ok(s2d_node_set_position(near, 100, 130));
    assert_visible(s->camera, far, near);
}

static void z_adds_up_through_merged_sorts(void **state) {
    stage *s = *state;
    s2d_node ground = sorting(at_y(s, s->root, 4)), trees = sorting(add_node(ground, 0, 0));
    s2d_node bird = at_y(s, trees, 300), tree = at_y(s, trees, 80), hero = at_y(s, ground, 100);
    s2d_node bat = at_y(s, ground, 200), hole = at_y(s, trees, 10);
    assert_ok(s2d_node_set_z(bird, 1) && s2d_node_set_z(bat, 1) && s2d_node_set_z(hole, -1));
    assert_visible(s->camera, hole, ground, hero, tree, bird, bat);
    assert_ok(s2d_node_set_z(trees, 1));
    assert_visible(s->camera, ground, hero, hole, bat, tree, bird);
    assert_ok(s2d_node_set_z(trees, INT_MAX));
    assert_visible(s->camera, ground, hero, bat, hole, bird, tree);
}

static void a_group_or_a_clip_sorts_as_one(void **state) {
    stage *s = *state;
    s2d_node trees = sorting(s2d_batch_create(sorting(s->root)));
    s2d_node near = at_y(s, trees, 80), far = at_y(s, trees, 120), hero = at_y(s, s->root, 100);
    assert_visible(s->camera, far, hero, near);
    assert_ok(s2d_node_set_grouped(trees, true));
    assert_visible(s->camera, hero, far, near);
    assert_ok(s2d_node_set_grouped(trees, false));
    assert_visible(s->camera, far, hero, near);
    assert_ok(s2d_node_set_clip_rect(trees, &(s2d_rect){0, 0, 800, 600}));
    assert_visible(s->camera, hero, far, near);
}

static void y_sorts_nest_to_any_depth(void **state) {
    enum { DEPTH = 50000, EVERY = 500, COUNT = DEPTH / EVERY };
    stage *s = *state;
    s2d_node parent = sorting(s->root), expected[COUNT + 1];
    for (int i = 0; i < DEPTH; i++) {
        parent = sorting(add_node(parent, 0, i % EVERY ? 0 : 2));
        if (i % EVERY == 0)
            expected[COUNT - i / EVERY] = at_y(s, parent, 0);
    }
    check_visible(s->camera, expected + 1, COUNT, __FILE__, __LINE__);
    expected[0] = at_y(s, parent, 1);
    check_visible(s->camera, expected, COUNT + 1, __FILE__, __LINE__);
}

/* One that moves is put into the order that there is, which must give what a fresh camera sorts. */
static void a_mover_among_merged_nodes_is_the_only_one_sorted(void **state) {
    enum { PARENTS = 12, COUNT = 400 };
    stage *s = *state;
    rng r = {7};
    s2d_node nodes[COUNT] = {sorting(at_y(s, s->root, 200))}, expected[COUNT];
    for (int i = 1; i < COUNT; i++) {
        nodes[i] = add_sprite(nodes[rng_int(&r, 0, i < PARENTS ? i - 1 : PARENTS - 1)], s->white, 4, 4);
        assert_ok(s2d_node_set_y_sort(nodes[i], i % 4 != 3) && s2d_node_set_z(nodes[i], rng_int(&r, -2, 2) / 2));
    }
    assert_int_equal(count_visible(s->camera), COUNT);
    for (int frame = 0; frame < 600; frame++) {
        const int mover = rng_int(&r, 1, frame % 2 ? PARENTS : COUNT - 1);
        assert_ok(s2d_node_set_position(nodes[mover], 4, (float)rng_int(&r, 2, 6)));
        s2d_camera *fresh = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600});
        assert_int_equal(s2d_camera_list_visible(fresh, expected, COUNT), COUNT);
        s2d_camera_destroy(fresh);
        const uint64_t sorted = s2d_scene_get_stats(s->scene).nodes_sorted;
        check_visible(s->camera, expected, COUNT, __FILE__, __LINE__);
        if (mover >= PARENTS)
            assert_in_range(s2d_scene_get_stats(s->scene).nodes_sorted - sorted, 0, 1);
    }
}

static void interpolated_nodes_are_sorted_where_they_are_drawn(void **state) {
    stage *s = *state;
    s2d_node cart = sorting(s2d_node_create(sorting(s->root))), rider = at_y(s, cart, 70);
    s2d_node tree = at_y(s, s->root, 100), hero = at_y(s, s->root, 80);
    assert_ok(s2d_node_set_interpolated(hero, true) && s2d_node_set_interpolated(cart, true));
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_node_translate(hero, 0, 40) && s2d_node_translate(cart, 0, 40));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.25F));
    assert_visible(s->camera, tree, hero, rider);
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.9F));
    assert_visible(s->camera, hero, rider, tree);
    s2d_node_destroy(cart);
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.25F));
    assert_visible(s->camera, tree, hero);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(negative_children_draw_before_their_parent),
        stage_test(equal_z_keeps_its_order_while_another_nodes_z_changes),
        stage_test(raising_and_lowering_stay_within_a_z),
        stage_test(a_batch_node_draws_in_its_place_among_its_siblings),
        stage_test(y_sorted_children_draw_from_the_top_within_each_z),
        stage_test(nested_y_sorts_merge),
        stage_test(merged_nodes_go_by_their_place_in_the_outermost_sort),
        stage_test(z_adds_up_through_merged_sorts),
        stage_test(a_group_or_a_clip_sorts_as_one),
        stage_test(y_sorts_nest_to_any_depth),
        stage_test(a_mover_among_merged_nodes_is_the_only_one_sorted),
        stage_test(interpolated_nodes_are_sorted_where_they_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
