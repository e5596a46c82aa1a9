/* The focus, by keys and pads, and dialogs. */
#include "script.h"
#include "support/random.h"

static s2d_node spot(s2d_node parent, float x, float y) {
    const s2d_node node = add_box(parent, x, y, 40, 20, RED);
    assert_ok(s2d_node_set_focusable(node, true));
    return node;
}

static s2d_node column_of_spots(const stage *s, s2d_node *spots, int count) {
    const s2d_node column = s2d_node_place(s2d_layout_create(s->root, NULL), 400, 300, 0.5F, 0.5F);
    for (int i = 0; i < count; i++)
        spots[i] = spot(column, 0, 0);
    assert_ok(s2d_scene_set_focus(s->scene, column));
    return column;
}

static void directions_lead_to_the_nearest_node_on_the_screen(void **state) {
    stage *s = *state;
    const s2d_node middle = spot(s->root, 400, 300), left = spot(s->root, 200, 305), up = spot(s->root, 400, 400);
    const s2d_node aside = spot(s->root, 460, 350), below = spot(s->root, 520, 100);
    s2d_node_set_visible(spot(s->root, 300, 300), false);
    s2d_node_set_enabled(spot(s->root, 260, 300), false);
    spot(s->root, -200, 305);
    s2d_scene_set_focus(s->scene, middle);
    const struct {
        s2d_key key;
        s2d_node to;
    } moves[] = {{S2D_KEY_LEFT, left},   {S2D_KEY_LEFT, left},   {S2D_KEY_RIGHT, middle}, {S2D_KEY_UP, up},
                 {S2D_KEY_RIGHT, aside}, {S2D_KEY_DOWN, middle}, {S2D_KEY_DOWN, below}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        assert_true(stroke(s, moves[i].key));
        assert_focus(s, moves[i].to);
    }
    s2d_scene_set_focus(s->scene, middle);
    s2d_camera_set_rotation(s->camera, 180);
    stroke(s, S2D_KEY_DOWN);
    assert_focus(s, up);
}

static void tab_goes_round_in_the_order_of_the_tree(void **state) {
    stage *s = *state;
    s2d_node spots[3];
    column_of_spots(s, spots, 3);
    for (int i = 1; i <= 3; i++) {
        stroke(s, S2D_KEY_TAB);
        assert_focus(s, spots[i % 3]);
    }
    for (int i = 2; i >= 0; i--) {
        chord(s, S2D_KEY_LEFT_SHIFT, S2D_KEY_TAB);
        assert_focus(s, spots[i]);
    }
    pass_frames(s, 60);
    assert_focus(s, spots[0]);
}

static void a_held_direction_repeats_in_the_scene_s_own_time(void **state) {
    stage *s = *state;
    s2d_node spots[12];
    column_of_spots(s, spots, 12);
    s2d_node_set_paused(s->root, true);
    s2d_scene_send_key(s->scene, S2D_KEY_DOWN, true);
    s2d_scene_send_key(s->scene, S2D_KEY_DOWN, true); /* the system's own repeat */
    pass_frames(s, 23);
    assert_focus(s, spots[1]);
    pass_frames(s, 16);
    assert_focus(s, spots[4]);
    s2d_scene_update(s->scene, 10);
    assert_focus(s, spots[5]);
    s2d_scene_send_key(s->scene, S2D_KEY_DOWN, false);
    pass_frames(s, 60);
    assert_focus(s, spots[5]);

    static const float pushes[] = {0.3F, 0.55F, 0.45F, 0.55F, 0.2F, 0.9F, 0};
    for (size_t i = 0; i < 7; i++)
        s2d_scene_send_stick(s->scene, 0.1F, pushes[i]);
    assert_focus(s, spots[3]);
}

static void confirm_clicks_and_cancel_bubbles(void **state) {
    stage *s = *state;
    diary heard = {0};
    s2d_node spots[2];
    listen_to(column_of_spots(s, spots, 2), "menu", &heard);
    assert_true(s2d_scene_send_command(s->scene, S2D_COMMAND_CONFIRM, true));
    assert_true(s2d_node_is_pressed(spots[0]));
    pass_frames(s, 60);
    s2d_scene_send_command(s->scene, S2D_COMMAND_CONFIRM, false);
    assert_false(s2d_node_is_pressed(spots[0]));
    assert_false(stroke(s, S2D_KEY_ESCAPE));
    assert_false(chord(s, S2D_KEY_LEFT_ALT, S2D_KEY_RETURN));
    assert_false(stroke(s, S2D_KEY_W));
    stroke(s, S2D_KEY_DOWN);
    assert_heard(heard, "menu:focus menu:click menu:cancel menu:navigate menu:blur menu:focus ");
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, spots[0]);
    heard.consumes = 1 << S2D_EVENT_NAVIGATE | 1 << S2D_EVENT_CANCEL;
    assert_true(stroke(s, S2D_KEY_ESCAPE) && stroke(s, S2D_KEY_UP));
    assert_focus(s, spots[1]);
}

static void a_hud_leaves_the_keys_to_the_game(void **state) {
    stage *s = *state;
    int clicks = 0;
    const s2d_node button = s2d_node_place(s2d_button_create(s->root, "Map", count_call, &clicks), 50, 50, 0, 0);
    const s2d_node chat = s2d_node_place(s2d_text_field_create(s->root, NULL), 300, 50, 0, 0);
    tap(s, MOUSE, centre_of(button));
    assert_false(stroke(s, S2D_KEY_SPACE) || stroke(s, S2D_KEY_RIGHT) || stroke(s, S2D_KEY_TAB));
    tap(s, MOUSE, centre_of(chat));
    assert_true(stroke(s, S2D_KEY_W));
    tap(s, MOUSE, centre_of(button));
    assert_false(stroke(s, S2D_KEY_SPACE));
    tap(s, FINGER, centre_of(chat));
    assert_true(stroke(s, S2D_KEY_ESCAPE));
    assert_false(stroke(s, S2D_KEY_W));
    assert_int_equal(clicks, 2);
}

static void dialogs_keep_the_focus_and_the_pointer_and_give_them_back(void **state) {
    stage *s = *state;
    diary heard = {0};
    s2d_node spots[3];
    listen_to(column_of_spots(s, spots, 3), "menu", &heard);
    stroke(s, S2D_KEY_DOWN);
    const s2d_node first = add_node(s->root, 0, 0), yes = spot(first, 100, 300), no = spot(first, 200, 300);
    const s2d_node second = add_node(s->root, 0, 0), ok = spot(second, 700, 300);
    s2d_node_set_modal(second, true);
    s2d_node_set_visible(second, false);
    s2d_node_set_modal(first, true);
    pass_frames(s, 1);
    assert_focus(s, yes);
    heard.text[0] = '\0';
    stroke(s, S2D_KEY_RIGHT);
    stroke(s, S2D_KEY_RIGHT);
    assert_true(tap(s, MOUSE, centre_of(spots[0])) && stroke(s, S2D_KEY_ESCAPE));
    assert_refused(s2d_scene_set_focus(s->scene, spots[0]));
    assert_focus(s, no);
    assert_heard(heard, "");

    s2d_node_set_visible(second, true);
    stroke(s, S2D_KEY_TAB);
    assert_focus(s, ok);
    s2d_node_destroy(second);
    pass_frames(s, 1);
    assert_focus(s, no);
    s2d_node_set_visible(first, false);
    pass_frames(s, 1);
    assert_focus(s, spots[1]);
    s2d_node_set_visible(first, true);
    assert_ok(s2d_scene_set_focus(s->scene, no));
    pass_frames(s, 1);
    assert_focus(s, no);
}

static void a_lost_focus_goes_to_a_neighbour_or_away(void **state) {
    stage *s = *state;
    s2d_node spots[5];
    const s2d_node column = column_of_spots(s, spots, 5);
    spot(s->root, 700, 500);
    s2d_scene_set_focus(s->scene, spots[4]);
    pass_frames(s, 1);
    s2d_node_destroy(spots[4]);
    pass_frames(s, 1);
    assert_focus(s, spots[3]);
    s2d_node_set_enabled(spots[3], false);
    pass_frames(s, 1);
    assert_focus(s, spots[2]);
    s2d_node_set_visible(column, false);
    assert_false(stroke(s, S2D_KEY_UP));
    assert_null_node(s2d_scene_get_focus(s->scene));
}

/* Whichever way the last thing that hid it goes. */
static void a_dialog_that_was_hidden_opens_as_it_shows(void **state) {
    stage *s = *state;
    const s2d_node outside = spot(s->root, 100, 100);
    for (int way = 0; way < 5; way++) {
        const s2d_node outer = s2d_node_create(s->root), inner = s2d_node_create(outer);
        for (int i = 0; i < (way == 1 ? 500 : 0); i++)
            s2d_node_create(inner);
        const s2d_node dialog = s2d_node_create(inner), inside = spot(dialog, 400, 300);
        s2d_node_set_modal(dialog, true);
        s2d_node_set_visible(outer, false);
        s2d_node_set_visible(dialog, way != 0);
        assert_ok(s2d_scene_set_focus(s->scene, outside));
        pass_frames(s, 2);
        s2d_node_set_visible(dialog, true);
        pass_frames(s, 2);
        assert_focus(s, outside);
        if (way == 2) {
            s2d_node_set_parent(inner, s->root);
        } else if (way == 3) {
            s2d_action_run(outer, s2d_blink(1, 1));
            pass_frames(s, 5);
            assert_focus(s, outside);
        }
        s2d_node_set_visible(outer, way != 2);
        if (way == 4)
            assert_false(s2d_scene_set_focus(s->scene, outside));
        pass_frames(s, 1);
        assert_focus(s, inside);
        s2d_node_destroy(inner);
        pass_frames(s, 1);
        assert_focus(s, outside);
    }
}

static void an_arrow_key_weighs_only_what_is_near(void **state) {
    stage *s = *state;
    enum { COUNT = 600 };
    const s2d_node view = s2d_scroll_view_create(s->root, &(s2d_scroll_view_desc){.width = 200, .height = 300});
    const s2d_node column = s2d_layout_create(s2d_node_place(view, 400, 300, 0.5F, 0.5F), NULL);
    s2d_node rows[COUNT];
    for (int i = 0; i < COUNT; i++) {
        rows[i] = s2d_button_create(column, "", NULL, NULL);
        spot(s->root, 2000, (float)i * 30);
    }
    const struct {
        int from;
        s2d_key key;
        int to;
    } moves[] = {{300, S2D_KEY_DOWN, 301}, {300, S2D_KEY_UP, 299}, {0, S2D_KEY_UP, 0}, {599, S2D_KEY_DOWN, 599}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        s2d_scene_set_focus(s->scene, rows[moves[i].from]);
        pass_frames(s, 1);
        const uint64_t before = s2d_scene_get_stats(s->scene).cull_tests;
        stroke(s, moves[i].key);
        assert_focus(s, rows[moves[i].to]);
        assert_in_range(s2d_scene_get_stats(s->scene).cull_tests - before, 0, 50);
    }
}

static s2d_node scatter(s2d_node node, rng *random, int spread) {
    s2d_node_set_position(node, (float)rng_int(random, -spread, spread), (float)rng_int(random, -spread, spread));
    s2d_node_set_rotation(node, rng_int(random, 0, 3) ? 0 : (float)rng_int(random, 0, 360));
    return node;
}

static void arrow_keys_choose_as_if_they_weighed_every_node(void **state) {
    stage *s = *state;
    enum { GROUPS = 10, EACH = 40, COUNT = GROUPS * EACH };
    rng random = {3};
    s2d_node groups[GROUPS], nodes[COUNT];
    s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 400, .height = 300, .mask = 2});
    s2d_camera_set_mask(s->camera, 1);
    for (int i = 0; i < GROUPS; i++) {
        const s2d_node above = add_node(s->root, 400, 300);
        groups[i] = i == 0
                        ? s2d_layout_create(
                              s2d_scroll_view_create(above, &(s2d_scroll_view_desc){.width = 90, .height = 90}), NULL)
                        : scatter(s2d_node_create(above), &random, 500);
        for (int j = 0; j < EACH; j++) {
            const s2d_node node = i < 7 ? s2d_button_create(groups[i], "", NULL, NULL) : spot(groups[i], 0, 0);
            nodes[i * EACH + j] = scatter(node, &random, 150);
        }
    }
    s2d_node_set_parallax(groups[1], 0.5F, 2);
    s2d_node_set_clip_rect(groups[2], &(s2d_rect){-80, -80, 160, 160});
    s2d_node_set_camera_mask(groups[3], 2);
    s2d_node_set_scale(groups[4], -3, 2);
    s2d_node_set_focusable(groups[7], true);
    s2d_action_run(groups[5], s2d_forever(s2d_back_and_forth(s2d_move_by(900, 0, 1, S2D_EASE_LINEAR))));
    int moves = 0;
    for (int round = 0; round < 200; round++) {
        pass_frames(s, 1);
        s2d_camera_list_visible(s->camera, NULL, 0);
        s2d_camera_set_position(s->camera, (float)rng_int(&random, 0, 800), (float)rng_int(&random, 0, 600));
        s2d_camera_set_rotation(s->camera, round % 3 ? 0 : (float)round);
        scatter(groups[rng_int(&random, 6, GROUPS - 1)], &random, 500);
        s2d_node_set_size(nodes[rng_int(&random, EACH, COUNT - 1)], (float)rng_int(&random, 1, 600), 20);
        const s2d_key key = (s2d_key[]){S2D_KEY_UP, S2D_KEY_DOWN, S2D_KEY_LEFT, S2D_KEY_RIGHT}[round % 4];
        const s2d_node from = nodes[rng_int(&random, 0, COUNT - 1)];
        s2d_node to[2];
        for (int off = 0; off < 2; off++) {
            s2d_scene_set_disabled_optimizations(s->scene, off ? S2D_OPTIMIZE_SPATIAL_INDEX : 0);
            assert_ok(s2d_scene_set_focus(s->scene, from));
            stroke(s, key);
            to[off] = s2d_scene_get_focus(s->scene);
        }
        s2d_scene_set_disabled_optimizations(s->scene, 0);
        assert_same_node(to[0], to[1]);
        moves += !s2d_node_equal(to[0], from);
    }
    assert_true(moves > 100);
}

static int bounds_asked;

static s2d_rect count_bounds(s2d_node node, const void *data) {
    (void)node, (void)data;
    bounds_asked++;
    return (s2d_rect){0, 0, 10, 10};
}

static void emit_nothing(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node, (void)data, (void)geometry;
}

static void a_focused_node_of_no_size_is_measured_once(void **state) {
    static const s2d_kind kind = {.name = "counted", .bounds = count_bounds, .emit = emit_nothing};
    stage *s = *state;
    s2d_node spots[5];
    const s2d_node column = column_of_spots(s, spots, 5), group = s2d_node_create(column);
    const s2d_node part = s2d_node_create_kind(group, &kind, NULL);
    s2d_node_set_position(part, 0, 43); /* beside the third spot */
    s2d_node_set_focusable(group, true);
    s2d_scene_set_focus(s->scene, group);
    pass_frames(s, 1);
    bounds_asked = 0;
    s2d_node_invalidate(part);
    pass_frames(s, 3);
    assert_int_equal(bounds_asked, 0);
    s2d_node_destroy(group);
    pass_frames(s, 1);
    assert_focus(s, spots[2]);
}

int run_focus_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(directions_lead_to_the_nearest_node_on_the_screen),
        stage_test(tab_goes_round_in_the_order_of_the_tree),
        stage_test(a_held_direction_repeats_in_the_scene_s_own_time),
        stage_test(confirm_clicks_and_cancel_bubbles),
        stage_test(a_hud_leaves_the_keys_to_the_game),
        stage_test(dialogs_keep_the_focus_and_the_pointer_and_give_them_back),
        stage_test(a_lost_focus_goes_to_a_neighbour_or_away),
        stage_test(a_dialog_that_was_hidden_opens_as_it_shows),
        stage_test(an_arrow_key_weighs_only_what_is_near),
        stage_test(arrow_keys_choose_as_if_they_weighed_every_node),
        stage_test(a_focused_node_of_no_size_is_measured_once),
    };
    return cmocka_run_group_tests_name("focus", tests, NULL, NULL);
}
