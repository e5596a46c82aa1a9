/* Agreement with numbers that cocos2d-x computed. There is no GL context here. */
#include "reference/table.h"
#include "support/stage.h"

#include <stdlib.h>

enum { TRANSFORM_ROWS = 600, QUAD_ROWS = 200, PARALLAX_ROWS = 60 };

static s2d_vec2 pair(const table *t, const char *first) {
    const float *cells = table_cells(t, first);
    return (s2d_vec2){cells[0], cells[1]};
}

static s2d_affine matrix(const table *t, const char *first) {
    const float *m = table_cells(t, first);
    return (s2d_affine){m[0], m[1], m[2], m[3], m[4], m[5]};
}

static void set_pair(bool (*set)(s2d_node, float, float), s2d_node node, const table *t, const char *first) {
    assert_ok(set(node, pair(t, first).x, pair(t, first).y));
}

static void expect_pair(s2d_vec2 actual, const table *t, const char *first, double tolerance) {
    char what[64];
    (void)snprintf(what, sizeof what, "%s of row %d", first, t->rows_read - 1);
    check_point(actual, pair(t, first).x, pair(t, first).y, tolerance, what, __FILE__, __LINE__);
}

static void expect_transforms(s2d_node node, const table *t) {
    s2d_affine local = s2d_node_get_local_transform(node), world = s2d_node_get_world_transform(node);
    expect_pair((s2d_vec2){local.a, local.b}, t, "local_a", 2e-5);
    expect_pair((s2d_vec2){local.c, local.d}, t, "local_c", 2e-5);
    expect_pair((s2d_vec2){local.tx, local.ty}, t, "local_tx", 2e-3);
    expect_pair((s2d_vec2){world.a, world.b}, t, "world_a", 2e-5);
    expect_pair((s2d_vec2){world.c, world.d}, t, "world_c", 2e-5);
    expect_pair((s2d_vec2){world.tx, world.ty}, t, "world_tx", 1e-2);
}

static void check_transform_table(stage *s, s2d_node (*create)(s2d_node)) {
    s2d_node nodes[TRANSFORM_ROWS] = {0};
    table t;
    for (table_open(&t, TEST_SOURCE_DIR "/data/transforms.tsv"); table_next(&t);) {
        int parent = (int)*table_cells(&t, "parent");
        assert_true(t.rows_read <= TRANSFORM_ROWS);
        s2d_node node = nodes[t.rows_read - 1] = create(parent < 0 ? s->root : nodes[parent]);
        set_pair(s2d_node_set_position, node, &t, "x");
        set_pair(s2d_node_set_size, node, &t, "width");
        set_pair(s2d_node_set_anchor, node, &t, "anchor_x");
        set_pair(s2d_node_set_rotation_xy, node, &t, "rotation_x");
        set_pair(s2d_node_set_scale, node, &t, "scale_x");
        set_pair(s2d_node_set_skew, node, &t, "skew_x");
        assert_ok(s2d_node_set_ignore_anchor(node, *table_cells(&t, "ignore_anchor") != 0));
        s2d_affine extra = matrix(&t, "extra_a");
        assert_ok(s2d_node_set_additional_transform(node, *table_cells(&t, "has_extra") != 0 ? &extra : NULL));
        expect_transforms(node, &t);
    }
    assert_int_equal(t.rows_read, TRANSFORM_ROWS);

    /* A camera's question runs the pass over all nodes, which is another path than the getters above took. */
    count_visible(s->camera);
    for (table_open(&t, TEST_SOURCE_DIR "/data/transforms.tsv"); table_next(&t);)
        expect_transforms(nodes[t.rows_read - 1], &t);
}

static void transforms_of_plain_nodes_agree(void **state) {
    check_transform_table(*state, s2d_node_create);
}

static void transforms_of_batch_nodes_agree(void **state) {
    check_transform_table(*state, s2d_batch_create);
}

static s2d_frame *frame_of_row(s2d_assets *assets, const table *t) {
    const float *rect = table_cells(t, "rect_x");
    s2d_vec2 size = pair(t, "tex_w");
    void *pixels = calloc((size_t)(size.x * size.y), 4);
    s2d_texture *texture = s2d_texture_create(assets, (int)size.x, (int)size.y, pixels, NULL);
    free(pixels);
    s2d_frame *frame = s2d_frame_create(
        texture, &(s2d_frame_desc){.rect = {rect[0], rect[1], rect[2], rect[3]},
                                   .turn = *table_cells(t, "rotated") != 0 ? S2D_TURN_CW : S2D_TURN_NONE,
                                   .offset = pair(t, "offset_x"),
                                   .source_size = pair(t, "orig_w")});
    s2d_texture_release(texture);
    return frame;
}

static void quads_agree_in_and_out_of_a_batch(void **state) {
    static const char *const corners[4][2] = {{"bl_x", "bl_u"}, {"br_x", "br_u"}, {"tl_x", "tl_u"}, {"tr_x", "tr_u"}};
    stage *s = *state;
    const s2d_node parents[] = {s->root, s2d_batch_create(s->root)};
    table t;
    for (table_open(&t, TEST_SOURCE_DIR "/data/quads.tsv"); table_next(&t);) {
        s2d_frame *frame = frame_of_row(s->assets, &t);
        s2d_node sprite = s2d_sprite_create(s->root, frame);
        s2d_frame_release(frame);
        assert_ok(s2d_sprite_set_flip(sprite, pair(&t, "flip_x").x != 0, pair(&t, "flip_x").y != 0));
        set_pair(s2d_node_set_anchor, sprite, &t, "anchor_x");
        set_pair(s2d_node_set_position, sprite, &t, "x");
        set_pair(s2d_node_set_scale, sprite, &t, "scale_x");
        assert_ok(s2d_node_set_rotation(sprite, *table_cells(&t, "rotation")));
        for (int parent = 0; parent < 2; parent++) {
            s2d_quad quad;
            assert_ok(s2d_node_set_parent(sprite, parents[parent]));
            assert_ok(s2d_sprite_get_quad(sprite, &quad));
            for (int i = 0; i < 4; i++) {
                expect_pair(quad.position[i], &t, corners[i][0], 1e-3);
                expect_pair(quad.uv[i], &t, corners[i][1], 1e-6);
            }
        }
        s2d_node_destroy(sprite);
    }
    assert_int_equal(t.rows_read, QUAD_ROWS);
}

static void parallax_agrees_whether_the_parent_or_the_camera_scrolls(void **state) {
    stage *s = *state;
    s2d_node parent = s2d_node_create(s->root), holder = s2d_node_create(parent), child = s2d_node_create(holder);
    table t;
    for (table_open(&t, TEST_SOURCE_DIR "/data/parallax.tsv"); table_next(&t);) {
        set_pair(s2d_node_set_position, parent, &t, "parent_x");
        set_pair(s2d_node_set_position, holder, &t, "x");
        set_pair(s2d_node_set_position, child, &t, "offset_x");
        set_pair(s2d_node_set_parallax, child, &t, "ratio_x");
        assert_ok(s2d_camera_set_position(s->camera, 400, 300));
        s2d_vec2 drawn = s2d_camera_node_to_view(s->camera, child, 0, 0), local;
        expect_pair(drawn, &t, "world_x", 2e-3);
        assert_ok(s2d_camera_view_to_node(s->camera, holder, drawn.x, drawn.y, &local));
        expect_pair(local, &t, "local_x", 2e-3);

        assert_ok(s2d_node_set_position(holder, 0, 0));
        assert_ok(s2d_camera_set_position(s->camera, 400 - pair(&t, "x").x, 300 - pair(&t, "x").y));
        expect_pair(s2d_camera_node_to_view(s->camera, child, 0, 0), &t, "world_x", 2e-3);
    }
    assert_int_equal(t.rows_read, PARALLAX_ROWS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(transforms_of_plain_nodes_agree),
        stage_test(transforms_of_batch_nodes_agree),
        stage_test(quads_agree_in_and_out_of_a_batch),
        stage_test(parallax_agrees_whether_the_parent_or_the_camera_scrolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
