/* Batch nodes, clips, groups, repeats and parallax layers cost nothing while they are far from the view, or from a
 * pick. */
#include "support/random.h"
#include "support/stage.h"

enum { KINDS = 9 };

static int emissions;

static void count_emission(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node, (void)data;
    emissions += s2d_geometry_get_pixel_scale(geometry) > 0;
}

static const s2d_kind counted = {.name = "counted", .emit = count_emission};

static s2d_node add_space(const stage *s, s2d_node parent, int kind, float x, float y) {
    s2d_node node = kind == 0 ? s2d_batch_create(parent) : s2d_node_create(parent);
    s2d_node picture = add_sprite(node, s->white, 4, 4);
    assert_ok(s2d_node_set_position(node, x, y) && s2d_node_set_grouped(node, kind == 1));
    if (kind == 2 || kind == 3)
        assert_ok(s2d_node_set_clip_rect(node, &(s2d_rect){0, 0, 30, 30}) &&
                  s2d_node_set_repeat(picture, kind == 3 ? 16 : 0, 0));
    if (kind >= 7)
        assert_ok(s2d_node_set_repeat(node, 0, 700));
    if (kind == 4 || kind == 5 || kind == 8)
        assert_ok(s2d_node_set_parallax(node, 0.3F + (float)((int)x % 13) / 10, kind == 5 ? 0 : 1));
    if (kind == 6) {
        s2d_node mask = s2d_node_create_kind(node, &counted, NULL);
        assert_ok(s2d_node_set_size(mask, 8, 8) && s2d_node_set_clip_mask(node, mask, false));
    }
    return node;
}

static uint64_t cost_of_panning_and_zooming(const stage *s) {
    uint64_t before = 0;
    for (int frame = -40; frame < 10; frame++) { /* new nodes take a while to settle in the index */
        before = frame == 0 ? s2d_scene_get_stats(s->scene).cull_tests + (uint64_t)emissions : before;
        assert_ok(s2d_camera_set_position(s->camera, 400 + (float)frame, 300) &&
                  s2d_camera_set_zoom(s->camera, 1 + (float)frame / 100));
        assert_null_node(s2d_scene_pick(s->scene, 1, 1, NULL).node);
    }
    return s2d_scene_get_stats(s->scene).cull_tests + (uint64_t)emissions - before;
}

static void spaces_out_of_view_are_not_visited(void **state) {
    const stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    for (int kind = 0; kind < KINDS; kind++) {
        s2d_node level = s2d_batch_create(s->root);
        s2d_node near = add_space(s, level, kind, 400, 300);
        for (int i = 0; i < 5000; i++)
            add_space(s, level, kind, 20000 + 37 * (float)i, 300);
        assert_in_range(cost_of_panning_and_zooming(s), 10, 100);
        assert_int_equal(count_visible(s->camera), kind == 6 ? 2 : 1);
        s2d_node_destroy(near);
        s2d_node_destroy(level);
        assert_int_equal(cost_of_panning_and_zooming(s), 0);
    }
}

static void hidden_spaces_in_view_are_not_visited(void **state) {
    const stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    for (int count = 20; count <= 2000; count *= 100) { /* showing so many is deferred */
        s2d_node menus = add_node(s->root, 0, 0);
        s2d_node last = {0};
        for (int i = 0; i < count; i++) {
            last = add_space(s, menus, i % 3, 400, 300);
            assert_ok(s2d_node_set_visible(last, i % 2 == 0));
        }
        for (int round = 0; round < 2; round++) {
            assert_ok(s2d_node_set_visible(menus, false));
            assert_int_equal(cost_of_panning_and_zooming(s), 0);
            assert_ok(s2d_node_set_visible(menus, true));
            assert_int_equal(count_visible(s->camera), count / 2);
        }
        assert_ok(s2d_node_set_visible(last, true));
        assert_int_equal(count_visible(s->camera), count / 2 + 1);
        s2d_node_destroy(menus);
    }
}

static void a_space_follows_what_moves_inside_it(void **state) {
    const stage *s = *state;
    s2d_node inner = s2d_batch_create(add_node(s2d_batch_create(s->root), 0, 0));
    s2d_node walker = add_sprite(inner, s->white, -5000, 300);
    for (int x = -5000; x <= 5000; x += 100) {
        assert_ok(s2d_node_set_position(walker, (float)x, 300));
        assert_int_equal(count_visible(s->camera), x >= 0 && x <= 800);
    }
    assert_int_equal(s2d_node_explain_visibility(walker, NULL, NULL, 0), S2D_VISIBILITY_OUTSIDE_VIEW);
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    assert_in_range(cost_of_panning_and_zooming(s), 0, 12); /* the walker, until it has settled */
}

static void a_pick_tests_only_what_is_near(void **state) {
    enum { COLUMNS = 100, ROWS = 75 };
    const stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    static s2d_node grid[ROWS][COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++)
        grid[i / COLUMNS][i % COLUMNS] = add_sprite(s->root, s->white, 0, 0);
    for (int round = 0; round < 2; round++) { /* at rest, and then all on the move */
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            const int row = i / COLUMNS, column = i % COLUMNS;
            assert_ok(s2d_node_set_position(grid[row][column], (float)(4 + 8 * column + round), (float)(4 + 8 * row)));
        }
        assert_int_equal(count_visible(s->camera), ROWS * COLUMNS);
        const uint64_t before = s2d_scene_get_stats(s->scene).nodes_sorted; /* a pick sorts what it will test */
        assert_same_node(s2d_scene_pick(s->scene, 404, 600 - 84, NULL).node, grid[10][50]);
        assert_in_range(s2d_scene_get_stats(s->scene).nodes_sorted - before, 1, 25);
    }
}

enum { NODES = 150 };

static float around(rng *random, int reach) {
    return (float)rng_int(random, -reach, reach);
}

static void edit(const stage *s, rng *random, s2d_node *nodes) {
    s2d_node *node = &nodes[rng_below(random, NODES)];
    s2d_node other = nodes[rng_below(random, NODES)];
    other = s2d_node_is_valid(other) && !rng_one_in(random, 3) ? other : s->root;
    const int reach = s2d_node_equal(other, s->root) ? 6000 : 500;
    const s2d_vec2 at = {around(random, reach), around(random, reach / 4)};
    if (!s2d_node_is_valid(*node)) {
        *node = rng_one_in(random, 3) ? add_sprite(other, s->white, at.x, at.y)
                                      : add_space(s, other, (int)rng_below(random, KINDS), at.x, at.y);
        return;
    }
    switch (rng_below(random, 14)) {
    case 0:
        s2d_node_destroy(*node);
        break;
    case 1:
        assert_ok(s2d_node_is_within(other, *node) || s2d_node_set_parent(*node, other));
        break;
    case 2:
        assert_ok(s2d_node_set_rotation(*node, rng_one_in(random, 2) ? 90 * around(random, 1) : at.x));
        break;
    case 3:
        assert_ok(s2d_node_set_scale(*node, around(random, 3), 2));
        break;
    case 4:
        assert_ok(s2d_node_set_grouped(*node, rng_one_in(random, 2)));
        break;
    case 5:
        assert_ok(s2d_node_set_clip_rect(*node, NULL));
        break;
    case 6:
        assert_ok(s2d_node_set_parallax_origin(*node, at.x, at.y) &&
                  s2d_node_set_parallax_view_point(*node, around(random, 2) / 2, 1));
        break;
    case 7:
        assert_ok(s2d_node_set_parallax(*node, around(random, 4) / 3, 1));
        break;
    case 8:
    case 9:
        assert_ok(s2d_node_set_visible(*node, !rng_one_in(random, 4)));
        break;
    default:
        assert_ok(s2d_node_set_position(*node, at.x, at.y));
    }
}

static void the_index_changes_nothing_that_a_camera_sees(void **state) {
    enum { MOST = 4 * NODES };
    stage *s = *state;
    stage twin = *s;
    twin.scene = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 600, .assets = s->assets});
    twin.root = s2d_scene_root(twin.scene);
    twin.camera = s2d_scene_camera(twin.scene);
    assert_ok(s2d_scene_set_disabled_optimizations(twin.scene, S2D_OPTIMIZE_SPATIAL_INDEX));
    static s2d_node nodes[2][NODES], seen[2][MOST];
    rng random[2] = {{7}, {7}};
    static s2d_hit hits[2][MOST];
    size_t total = 0, picked = 0;
    for (int frame = 0; frame < 17000; frame++) {
        size_t counts[2], picks[2];
        for (int i = 0; i < 2; i++) {
            const stage *each = i ? &twin : s;
            edit(each, &random[i], nodes[i]);
            const float x = around(&random[i], 4000), y = around(&random[i], 600);
            assert_ok(frame % 3 || s2d_camera_set_position(each->camera, x, y));
            assert_ok(frame % 50 || (s2d_camera_set_zoom(each->camera, 0.3F + (float)(frame % 7) / 5) &&
                                     s2d_camera_set_rotation(each->camera, frame % 200 ? 0 : x) &&
                                     s2d_camera_set_pixel_art(each->camera, frame % 300 == 0)));
            counts[i] = s2d_camera_list_visible(each->camera, seen[i], MOST);
            const s2d_rect area = {400 + around(&random[i], 400), 300 + around(&random[i], 300), 200, 200};
            picks[i] = s2d_camera_pick_rect(each->camera, area, NULL, hits[i], MOST);
        }
        assert_int_equal(picks[0], picks[1]);
        for (size_t i = 0; i < picks[0] && i < MOST; i++)
            assert_int_equal(hits[0][i].node.index, hits[1][i].node.index);
        picked += picks[0];
        assert_int_equal(counts[0], counts[1]);
        for (size_t i = 0; i < counts[0] && i < MOST; i++)
            assert_int_equal(seen[0][i].index, seen[1][i].index);
        total += counts[0];
    }
    assert_true(total > 6000 && picked > 300);
    s2d_scene_destroy(twin.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(spaces_out_of_view_are_not_visited), stage_test(hidden_spaces_in_view_are_not_visited),
        stage_test(a_space_follows_what_moves_inside_it), stage_test(a_pick_tests_only_what_is_near),
        stage_test(the_index_changes_nothing_that_a_camera_sees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
