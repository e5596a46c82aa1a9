/* Layout. */
#include "actions/reshaping.h"
#include "script.h"
#include "support/random.h"

#include <math.h>

#define LAYOUT(parent, ...) s2d_layout_create(parent, &(s2d_layout_desc){__VA_ARGS__})
#define SET(node, ...) assert_ok(s2d_node_set_layout(node, &(s2d_layout_desc){__VA_ARGS__}))

static s2d_node block(s2d_node parent, float width, float height) {
    return s2d_hit_area_create(parent, width, height);
}

static void a_row_fits_its_content_and_mirrors(void **state) {
    stage *s = *state;
    const s2d_node above = s2d_node_create(s->root);
    const s2d_node row = LAYOUT(above, S2D_FLOW_ROW, .gap = 10, .padding = {1, 2, 3, 4});
    const s2d_node a = block(row, 30, 40), b = block(row, 50, 20), c = block(row, 10, 10);
    s2d_node_set_anchor(b, 0.2F, 1);
    SET(c, .self_y = S2D_ALIGN_END);
    assert_box(row, -56.5F, -23.5F, 113, 47);
    assert_box(a, 1, 4, 30, 40);
    assert_box(b, 41, 14, 50, 20);
    assert_box(c, 101, 4, 10, 10);
    SET(above, .direction = S2D_TEXT_DIRECTION_RTL);
    assert_box(a, 82, 4, 30, 40);
    assert_box(c, 2, 4, 10, 10);
    s2d_node_set_parent(row, s->root);
    s2d_node_set_visible(b, false);
    assert_box(c, 41, 4, 10, 10);
    s2d_node_lower(c);
    s2d_node_set_size(a, 5, 10);
    assert_box(a, 21, 4, 5, 10);
    s2d_node_destroy(c);
    assert_box(row, -4, -8.5F, 8, 17);
}

static void a_row_follows_frames_that_differ_in_size(void **state) {
    stage *s = *state;
    const s2d_node row = LAYOUT(s->root, .flow = S2D_FLOW_ROW), icon = add_sprite(row, s->white, 0, 0);
    const s2d_node next = block(row, 10, 10);
    s2d_animation *walk = make_reshaping_walk(s->white);
    assert_ok(s2d_sprite_play(icon, walk));
    s2d_animation_release(walk);
    for (int step = 1; step <= 4; step++) {
        s2d_scene_update(s->scene, 0.25F);
        assert_near(s2d_node_get_position(next).x, 20 + 90 * (step % 3) + 5, 0);
    }
}

static void spare_room_is_aligned_spread_or_shared(void **state) {
    stage *s = *state;
    const s2d_node column = LAYOUT(s->root, .width = 100, .height = 200, .align_y = S2D_ALIGN_CENTER);
    const s2d_node a = block(column, 20, 10), b = block(column, 20, 30), inner = LAYOUT(column, .height = 20);
    assert_box(a, 40, 120, 20, 10);
    assert_box(inner, 0, 70, 100, 20);
    SET(column, S2D_FLOW_COLUMN, .width = 100, .height = 200, .align_x = S2D_ALIGN_END, .align_y = S2D_ALIGN_STRETCH);
    assert_box(b, 80, 90, 20, 30);
    SET(a, .grow = 1, .self_x = S2D_ALIGN_STRETCH);
    SET(b, .grow = 2);
    assert_box(a, 0, 140, 100, 60);
    assert_box(b, 80, 20, 20, 120);
    s2d_node_set_size(column, 100, 62);
    assert_box(a, 0, 50, 100, 12);
    assert_box(b, 80, 20, 20, 30);
    s2d_node_set_parent(a, s->root);
    assert_true(box_in_parent(a).w == 20 && box_in_parent(a).h == 10);
}

static void a_grid_wraps_at_its_width(void **state) {
    stage *s = *state;
    const s2d_node grid = LAYOUT(s->root, S2D_FLOW_GRID, .gap = 4, .align_x = S2D_ALIGN_START, .width = 130);
    s2d_node cells[7];
    for (int i = 0; i < 7; i++)
        cells[i] = block(grid, 40, i == 4 ? 30 : 20);
    assert_box(grid, -65, -39, 130, 78);
    assert_box(cells[2], 88, 58, 40, 20);
    assert_box(cells[3], 0, 29, 40, 20);
    assert_box(cells[6], 0, 0, 40, 20);
    SET(grid, S2D_FLOW_GRID, .columns = 2, .direction = S2D_TEXT_DIRECTION_RTL);
    assert_box(grid, -40, -45, 80, 90);
    assert_box(cells[6], 40, 0, 40, 20);
}

static void labels_wrap_only_where_they_lack_room(void **state) {
    stage *s = *state;
    const s2d_node column = LAYOUT(s->root, .width = 150), row = LAYOUT(column, .flow = S2D_FLOW_ROW);
    block(row, 30, 10);
    const s2d_node label = s2d_label_create(row, "One two three four five six", NULL), after = block(column, 10, 10);
    const s2d_node own = s2d_label_create(column, "One two three", &(s2d_text_style){.width = 60});
    const s2d_text_metrics expected =
        s2d_text_measure(s->assets, s2d_label_get_text(label), &(s2d_text_style){.width = 120});
    assert_true(expected.lines > 1);
    assert_near(box_in_parent(label).x, 30, 1);
    assert_near(box_in_parent(row).h, expected.size.y, 0);
    assert_near(box_in_parent(after).y, box_in_parent(own).h, 0);
    const uint64_t layouts = s2d_assets_get_text_stats(s->assets).layouts;
    s2d_label_set_revealed(label, 3);
    s2d_node_set_size(after, 20, 20);
    pass_frames(s, 2);
    assert_int_equal(s2d_assets_get_text_stats(s->assets).layouts, layouts);
    s2d_node_set_size(column, 700, 0);
    pass_frames(s, 1);
    assert_int_equal(s2d_label_get_metrics(label).lines, 1);
    assert_true(s2d_label_get_style(label).width == 0 && s2d_label_get_style(own).width == 60);
}

static void wrapping_keeps_a_label_s_spans(void **state) {
    stage *s = *state;
    const s2d_node column = LAYOUT(s->root, .width = 100), label = s2d_label_create(column, "", NULL);
    assert_ok(s2d_label_set_markup(label, "One [size=48]two[/size] three"));
    assert_true(box_in_parent(label).w <= 100 && s2d_label_count_spans(label) == 1);
    assert_int_equal(s2d_label_get_metrics(label).lines, 3);
}

static void a_node_covers_its_parent_or_the_view(void **state) {
    stage *s = *state;
    s2d_camera_set_fit(s->camera, S2D_FIT_EXPAND);
    const s2d_node screen = LAYOUT(add_node(s->root, 30, 0), S2D_FLOW_STACK, .mode = S2D_LAYOUT_OVER_VIEW);
    const s2d_node corner = block(screen, 40, 20), back = block(corner, 1, 1);
    SET(corner, .self_x = S2D_ALIGN_STRETCH, .self_y = S2D_ALIGN_START);
    SET(back, .mode = S2D_LAYOUT_OVER_PARENT);
    assert_box(screen, -30, 0, 800, 600);
    assert_box(back, 0, 0, 800, 20);
    s2d_scene_set_target(s->scene, 1000, 600, 1);
    s2d_camera_set_position(s->camera, 0, 0);
    assert_box(screen, -530, -300, 1000, 600);
    assert_box(corner, 0, 580, 1000, 20);
    assert_box(back, 0, 0, 1000, 20);
    s2d_node_pin_to_view(s2d_node_get_parent(screen), NULL);
    s2d_camera_set_position(s->camera, 50, 0);
    pass_frames(s, 1);
    assert_point(s2d_node_to_world(screen, 0, 0), -450, -300, 1e-3);
}

typedef struct liquid {
    float area;
    int *measured;
} liquid;

static s2d_vec2 measure_liquid(s2d_node node, const void *data, float width) {
    const liquid *self = data;
    (void)node;
    ++*self->measured;
    width = fminf(fmaxf(width, 10), 100);
    return (s2d_vec2){width, self->area / width};
}

static const s2d_kind liquid_kind = {.name = "liquid", .data_size = sizeof(liquid), .measure = measure_liquid};

static void only_what_changed_is_measured_and_placed(void **state) {
    stage *s = *state;
    int measured = 0;
    const s2d_node row = LAYOUT(s->root, .flow = S2D_FLOW_ROW);
    s2d_node columns[10], first[10];
    for (int i = 0; i < 10; i++) {
        columns[i] = LAYOUT(row, .width = 50, .height = 500);
        for (int j = 0; j < 10; j++)
            s2d_node_create_kind(columns[i], &liquid_kind, &(liquid){1000, &measured});
        first[i] = s2d_node_get_first_child(columns[i]);
    }
    assert_box(first[3], 0, 480, 50, 20);
    /* Layout would put these back. */
    s2d_node_set_position(first[4], -1, -1);
    s2d_node_set_position(columns[4], -2, -2);
    measured = 0;
    pass_frames(s, 2);
    assert_int_equal(measured, 0);
    ((liquid *)s2d_node_get_kind_data(first[3], &liquid_kind))->area = 2000;
    s2d_node_invalidate(first[3]);
    assert_box(s2d_node_get_next_sibling(first[3]), 0, 440, 50, 20);
    assert_in_range(measured, 1, 4);
    assert_point(s2d_node_get_position(first[4]), -1, -1, 0);
    assert_point(s2d_node_get_position(columns[4]), -2, -2, 0);
}

static s2d_layout_desc random_desc(rng *random, bool arranges) {
    return (s2d_layout_desc){.flow = arranges ? (s2d_flow)rng_int(random, 1, 4) : S2D_FLOW_NONE,
                             .gap = (float)rng_int(random, 0, 5),
                             .padding.left = (float)rng_int(random, 0, 5),
                             .align_x = (s2d_align)rng_int(random, 0, 4),
                             .align_y = (s2d_align)rng_int(random, 0, 4),
                             .columns = rng_int(random, 0, 2),
                             .direction = (s2d_text_direction)rng_int(random, 0, 2),
                             .width = (float)(rng_int(random, 0, 2) ? 0 : rng_int(random, 20, 300)),
                             .grow = (float)rng_int(random, 0, 1),
                             .self_y = (s2d_align)rng_int(random, 0, 4)};
}

enum { BOXES = 8, LEAVES = 16, NODES = BOXES + LEAVES };

/* What the game has asked for. A node's parent is an earlier one. */
typedef struct plan {
    int parent[NODES], words[NODES];
    s2d_layout_desc desc[NODES];
    bool hidden[NODES];
} plan;

static void apply(const plan *p, const s2d_node *nodes, int i) {
    s2d_node_set_layout(nodes[i], &p->desc[i]);
    s2d_node_set_visible(nodes[i], !p->hidden[i]);
    if (i >= BOXES && i % 2)
        s2d_label_format_text(nodes[i], "%.*s", 3 * p->words[i], "ab cd ef gh ij kl");
}

static void build(const plan *p, s2d_node root, s2d_node *nodes) {
    for (int i = 0; i < NODES; i++) {
        const s2d_node parent = i ? nodes[p->parent[i]] : root;
        nodes[i] = i < BOXES ? s2d_layout_create(parent, NULL)
                   : i % 2   ? s2d_label_create(parent, "", NULL)
                             : block(parent, (float)i, 20);
        apply(p, nodes, i);
    }
}

static void edits_give_what_building_afresh_gives(void **state) {
    stage *s = *state;
    rng random = {5};
    plan p = {0};
    s2d_node kept[NODES], fresh[NODES];
    for (int i = 0; i < NODES; i++)
        p.desc[i] = random_desc(&random, i < BOXES);
    build(&p, s->root, kept);
    for (int step = 0; step < 400; step++) {
        for (int edits = rng_int(&random, 1, 3); edits > 0; edits--) {
            const int i = rng_int(&random, 0, NODES - 1), what = rng_int(&random, 0, 3);
            p.desc[i] = what == 0 ? random_desc(&random, i < BOXES) : p.desc[i];
            p.hidden[i] = what == 1 && i > 0 && !p.hidden[i];
            p.words[i] = rng_int(&random, 0, 5);
            p.parent[i] = what == 2 && i > 0 ? rng_int(&random, 0, (i < BOXES ? i : BOXES) - 1) : p.parent[i];
            apply(&p, kept, i);
            for (int later = i; what == 2 && i > 0 && later < NODES; later++)
                if (p.parent[later] == p.parent[i])
                    s2d_node_set_parent(kept[later], kept[p.parent[i]]);
        }
        build(&p, s->root, fresh);
        for (int i = 0; i < NODES; i++) {
            int above = i;
            while (above > 0 && !p.hidden[above])
                above = p.parent[above];
            const s2d_rect box = box_in_parent(fresh[i]);
            if (above == 0)
                assert_box(kept[i], box.x, box.y, box.w, box.h);
        }
        s2d_node_destroy(fresh[0]);
    }
}

static void a_deep_tree_needs_no_deep_stack(void **state) {
    stage *s = *state;
    const s2d_node top = LAYOUT(s->root, .padding.left = 1);
    s2d_node inner = top;
    for (int i = 1; i < 2000; i++)
        inner = LAYOUT(inner, .padding.left = 1);
    block(inner, 10, 10);
    assert_box(top, -1005, -5, 2010, 10);
}

static void a_layout_node_stays_a_column_by_default(void **state) {
    stage *s = *state;
    const s2d_node column = s2d_layout_create(s->root, NULL);
    SET(column, .gap = 4);
    s2d_shape_create_rect(column, 10, 10);
    const s2d_node last = s2d_shape_create_rect(column, 10, 20);
    assert_box(last, 0, 0, 10, 20);
    assert_point(s2d_node_get_size(column), 10, 34, 0);
}

static void bad_layouts_are_refused(void **state) {
    stage *s = *state;
    assert_refused(s2d_node_set_layout(s->root, &(s2d_layout_desc){.gap = -1}));
    assert_error_has("gap");
    assert_refused(s2d_node_set_layout(s->root, &(s2d_layout_desc){.grow = NAN}));
    assert_refused(s2d_layout_create(s->root, &(s2d_layout_desc){.self_x = (s2d_align)5}).scene);
    assert_refused(s2d_node_place(s->root, 1, 1, NAN, 0).scene);
    assert_point(s2d_node_get_position(s->root), 0, 0, 0);
}

static void hidden_layouts_follow_the_view_only_once_they_show(void **state) {
    stage *s = *state;
    const s2d_node shelf = s2d_node_create(s->root);
    s2d_node screens[400];
    for (int i = 0; i < 400; i++) {
        screens[i] = LAYOUT(i < 4 ? s->root : shelf, .mode = S2D_LAYOUT_OVER_VIEW);
        s2d_node_set_visible(i < 4 ? screens[i] : shelf, false);
    }
    pass_frames(s, 1);
    s2d_camera_set_position(s->camera, 70, 0);
    pass_frames(s, 1);
    s2d_node_set_visible(screens[0], true);
    s2d_node_set_parent(screens[4], s->root);
    s2d_camera_list_visible(s->camera, NULL, 0);
    const uint64_t built = s2d_scene_get_stats(s->scene).transforms_computed;
    s2d_camera_set_position(s->camera, 90, 0);
    pass_frames(s, 1);
    assert_point(s2d_node_to_world(screens[0], 0, 0), -310, -300, 0);
    assert_point(s2d_node_to_world(screens[4], 0, 0), -310, -300, 0);
    assert_point(s2d_node_to_world(screens[399], 0, 0), 0, 0, 0);
    assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed - built, 2, 10);
    s2d_node_set_visible(shelf, true);
    pass_frames(s, 1);
    assert_point(s2d_node_to_world(screens[399], 0, 0), -310, -300, 0);
    assert_box(screens[1], -310, -300, 800, 600);
}

static void a_layout_over_the_view_may_be_inside_a_newer_one(void **state) {
    stage *s = *state;
    const s2d_node inner = LAYOUT(s->root, .mode = S2D_LAYOUT_OVER_VIEW);
    s2d_node_set_parent(inner, LAYOUT(s->root, .mode = S2D_LAYOUT_OVER_VIEW));
    pass_frames(s, 1);
    s2d_camera_set_position(s->camera, 90, 0);
    assert_box(inner, 0, 0, 800, 600);
}

static void a_label_follows_its_alignment_alone(void **state) {
    stage *s = *state;
    const s2d_node label = s2d_label_create(LAYOUT(s->root, .width = 300), "ab", NULL);
    const s2d_rect box = box_in_parent(label);
    assert_near(box.x, 0, 1);
    s2d_label_set_style(label, &(s2d_text_style){.align = S2D_TEXT_ALIGN_END});
    assert_near(box_in_parent(label).x, 300 - box.w, 1);
}

int run_layout_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_row_fits_its_content_and_mirrors),
        stage_test(a_row_follows_frames_that_differ_in_size),
        stage_test(spare_room_is_aligned_spread_or_shared),
        stage_test(a_grid_wraps_at_its_width),
        stage_test(labels_wrap_only_where_they_lack_room),
        stage_test(wrapping_keeps_a_label_s_spans),
        stage_test(a_node_covers_its_parent_or_the_view),
        stage_test(only_what_changed_is_measured_and_placed),
        stage_test(edits_give_what_building_afresh_gives),
        stage_test(a_deep_tree_needs_no_deep_stack),
        stage_test(a_layout_node_stays_a_column_by_default),
        stage_test(bad_layouts_are_refused),
        stage_test(hidden_layouts_follow_the_view_only_once_they_show),
        stage_test(a_layout_over_the_view_may_be_inside_a_newer_one),
        stage_test(a_label_follows_its_alignment_alone),
    };
    return cmocka_run_group_tests_name("layouts", tests, NULL, NULL);
}
