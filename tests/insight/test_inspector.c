/* The inspector, driven through a window as a person would drive it. */
#include "inspector/inspector.h"
#include "support/folder.h"
#include "support/picture.h"
#include "support/random.h"
#include "support/setting.h"
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

typedef struct desk {
    counted_heap heap; /* the inspector's */
    s2d_window *window;
    s2d_scene *scene;
    s2d_node root, back, box;
    s2d_inspector *inspector;
} desk;

/* One window serves all the tests, since its shaders take long to compile. */
static int open_window(void **state) {
    static desk d;
    d.window = s2d_window_create(&(s2d_window_desc){
        .width = 800, .height = 420, .hidden = true, .gles = picture_uses_gles(), .skip_idle_frames = true});
    d.inspector = s2d_window_add_inspector(d.window, &(s2d_inspector_desc){.allocator = counted_heap_hook(&d.heap)});
    *state = &d;
    return d.inspector ? 0 : -1;
}

static int close_window(void **state) {
    desk *d = *state;
    assert_ok(s2d_inspector_set_open(d->inspector, true));
    s2d_window_destroy(d->window);
    assert_int_equal(d->heap.blocks, 0);
    return 0;
}

static int open_desk(void **state) {
    desk *d = *state;
    d->scene = s2d_scene_create(NULL);
    d->root = s2d_scene_root(d->scene);
    d->back = add_box(d->root, 400, 200, 150, 150, BLUE);
    d->box = add_box(d->root, 400, 200, 40, 40, RED);
    assert_ok(s2d_node_set_name(d->back, "back") && s2d_node_set_name(d->box, "box"));
    return folder_setup(&(void *){NULL});
}

static int close_desk(void **state) {
    desk *d = *state;
    assert_ok(s2d_inspector_set_open(d->inspector, false));
    s2d_scene_destroy(d->scene);
    assert_int_equal(d->heap.blocks, 1);
    return folder_teardown(&(void *){NULL});
}

static void take_frame(const desk *d) {
    if (d->inspector->open)
        d->inspector->open->refreshed_at = 0; /* as if a while had passed */
    assert_ok(s2d_window_poll(d->window));
    s2d_scene_update(d->scene, s2d_window_get_seconds(d->window));
    assert_ok(s2d_window_draw(d->window, d->scene));
}

static void open_on(const desk *d, s2d_node node) {
    assert_ok(s2d_inspector_set_selection(d->inspector, node));
    take_frame(d);
}

static void press(const desk *d, s2d_key key) {
    assert_ok(s2d_test_send_key(d->window, key, true) && s2d_test_send_key(d->window, key, false));
    take_frame(d);
}

static void click_at(const desk *d, float x, float y) {
    assert_ok(s2d_test_send_mouse_move(d->window, x, y));
    assert_ok(s2d_test_send_mouse_button(d->window, S2D_MOUSE_LEFT, true));
    assert_ok(s2d_test_send_mouse_button(d->window, S2D_MOUSE_LEFT, false));
    take_frame(d);
}

/* A control of that name or a label with those words in it, which is in view. */
static s2d_node find(const desk *d, const char *words) {
    static s2d_node seen[4096];
    const size_t count =
        s2d_camera_list_visible(s2d_scene_camera(s2d_inspector_get_controls(d->inspector)), seen, 4096);
    for (size_t i = 0; i < count; i++) {
        const bool is_label = strcmp(s2d_node_get_kind(seen[i])->name, "label") == 0;
        if (strcmp(s2d_node_get_name(seen[i]), words) == 0 || (is_label && strstr(s2d_label_get_text(seen[i]), words)))
            return seen[i];
    }
    return (s2d_node){0};
}

#define assert_shown(d, words) assert_non_null(find(d, words).scene)

static s2d_vec2 place_of(s2d_node control) {
    assert_non_null(control.scene);
    const s2d_vec2 size = s2d_node_get_size(control), world = s2d_node_to_world(control, size.x / 2, size.y / 2);
    return s2d_camera_world_to_window(s2d_scene_camera(control.scene), world.x, world.y);
}

static void click(const desk *d, s2d_node control) {
    click_at(d, place_of(control).x, place_of(control).y);
}

/* The first control in the row of a property. */
static s2d_node editor_of(const desk *d, const char *property) {
    const s2d_node list = d->inspector->open->details.list;
    for (s2d_node row = s2d_node_get_first_child(list); row.scene; row = s2d_node_get_next_sibling(row)) {
        const s2d_node name = s2d_node_get_first_child(row);
        if (strcmp(s2d_label_get_text(s2d_node_get_last_child(name)), property) == 0)
            return s2d_node_get_next_sibling(name);
    }
    return (s2d_node){0};
}

static void type_into(const desk *d, s2d_node field, const char *text, s2d_key last) {
    click(d, field);
    assert_ok(s2d_test_send_text(d->window, text));
    press(d, last);
}

static s2d_image *screenshot(const desk *d) {
    assert_ok(s2d_window_save_screenshot(d->window, d->scene, "shot.png"));
    return s2d_image_load(s2d_scene_assets(d->scene), "shot.png");
}

static void a_key_opens_it_and_closed_it_costs_nothing(void **state) {
    desk *d = *state;
    const size_t requests = d->heap.requests;
    click_at(d, 400, 220);
    assert_true(s2d_window_get_mouse(d->window).pressed[S2D_MOUSE_LEFT]);
    assert_true(d->heap.requests == requests && d->heap.blocks == 1 && !s2d_scene_get_profiling(d->scene));
    s2d_image *before = screenshot(d);
    press(d, S2D_KEY_F2);
    assert_true(s2d_inspector_get_open(d->inspector) && !s2d_window_was_key_pressed(d->window, S2D_KEY_F2));
    s2d_image *open = screenshot(d);
    assert_true(picture_count_differences(before, open, 0) > 200 * 400);
    assert_pixel(open, 400, 200, RED, 0);
    click(d, find(d, "Pause"));
    click(d, find(d, "Close"));
    assert_false(s2d_inspector_get_open(d->inspector) || s2d_scene_get_suspended(d->scene));
    assert_true(d->heap.blocks == 1 && !s2d_scene_get_profiling(d->scene));
    s2d_image *after = screenshot(d);
    assert_same_picture(after, before, 0);
    s2d_image_destroy(before);
    s2d_image_destroy(open);
    s2d_image_destroy(after);
}

static void clicks_select_ever_deeper_and_are_kept_from_the_game(void **state) {
    desk *d = *state;
    assert_ok(s2d_node_place(s2d_hit_area_create(d->root, 300, 300), 400, 200, 0.5F, 0.5F).scene);
    assert_ok(s2d_node_set_pick_mode(d->box, S2D_PICK_NEVER));
    open_on(d, (s2d_node){0});
    click_at(d, 400, 220);
    assert_same_node(s2d_inspector_get_selection(d->inspector), d->box);
    const s2d_mouse mouse = s2d_window_get_mouse(d->window);
    assert_false(mouse.pressed[S2D_MOUSE_LEFT] || mouse.released[S2D_MOUSE_LEFT]);
    click_at(d, 400, 220);
    assert_same_node(s2d_inspector_get_selection(d->inspector), d->back);
    click(d, find(d, "camera 1"));
    type_into(d, editor_of(d, "rotation"), "30", S2D_KEY_RETURN);
    assert_near(s2d_camera_get_rotation(s2d_scene_camera(d->scene)), 30, 0);
    assert_false(s2d_window_was_key_pressed(d->window, S2D_KEY_RETURN));

    press(d, S2D_KEY_SPACE);
    assert_true(s2d_window_was_key_pressed(d->window, S2D_KEY_SPACE));
    click(d, find(d, "Pick"));
    click_at(d, 400, 220);
    assert_true(s2d_window_get_mouse(d->window).pressed[S2D_MOUSE_LEFT]);
    /* A key that was held as typing began must not stick. */
    assert_ok(s2d_test_send_key(d->window, S2D_KEY_D, true));
    click(d, d->inspector->open->tree.search_field);
    press(d, S2D_KEY_D);
    assert_false(s2d_window_is_key_down(d->window, S2D_KEY_D));
}

static void a_finger_on_a_panel_is_not_the_games(void **state) {
    desk *d = *state;
    open_on(d, d->box);
    const s2d_vec2 at = place_of(find(d, "back"));
    assert_ok(s2d_test_send_touch(d->window, 1, at.x, at.y, true) &&
              s2d_test_send_touch(d->window, 1, at.x, at.y, false));
    take_frame(d);
    assert_same_node(s2d_inspector_get_selection(d->inspector), d->back);
    assert_int_equal(s2d_window_list_touches(d->window, NULL, 0), 0);
}

static void properties_are_edited_live(void **state) {
    desk *d = *state;
    open_on(d, d->box);
    type_into(d, editor_of(d, "position"), "390.5", S2D_KEY_TAB);
    assert_point(s2d_node_get_position(d->box), 390.5, 200, 0);
    type_into(d, editor_of(d, "rotation"), "77", S2D_KEY_ESCAPE);
    assert_near(s2d_node_get_rotation(d->box), 0, 0);
    type_into(d, s2d_node_get_next_sibling(editor_of(d, "color")), "#10203040", S2D_KEY_RETURN);
    assert_true(picture_colors_match(s2d_node_get_color(d->box), s2d_rgba(16, 32, 48, 64), 0));
    type_into(d, editor_of(d, "name"), "a\\nb", S2D_KEY_RETURN);
    assert_string_equal(s2d_node_get_name(d->box), "a\nb");

    const s2d_vec2 at = place_of(editor_of(d, "rotation"));
    assert_ok(s2d_test_send_mouse_move(d->window, at.x, at.y));
    assert_ok(s2d_test_send_mouse_button(d->window, S2D_MOUSE_LEFT, true));
    assert_ok(s2d_test_send_mouse_move(d->window, at.x - 40, at.y));
    assert_ok(s2d_test_send_mouse_button(d->window, S2D_MOUSE_LEFT, false));
    take_frame(d);
    assert_near(s2d_node_get_rotation(d->box), -20, 0);

    click(d, editor_of(d, "visible"));
    assert_false(s2d_node_get_visible(d->box));
    assert_shown(d, "is hidden");
    assert_ok(s2d_node_set_scale(d->box, 1234, 1));
    take_frame(d);
    assert_string_equal(s2d_text_field_get_text(editor_of(d, "scale")), "1234");
}

static void a_bad_value_is_explained_and_changes_nothing(void **state) {
    desk *d = *state;
    open_on(d, d->box);
    plant_error();
    type_into(d, editor_of(d, "size"), "-3", S2D_KEY_RETURN);
    assert_shown(d, "cannot be -3");
    type_into(d, editor_of(d, "size"), "wide", S2D_KEY_RETURN);
    assert_shown(d, "\"wide\" is not a number");
    assert_point(s2d_node_get_size(d->box), 40, 40, 0);
    assert_true(planted_error_remains());
}

static void the_selection_is_saved_and_replaces_no_file_unasked(void **state) {
    desk *d = *state;
    open_on(d, d->box);
    click(d, find(d, "Save"));
    assert_shown(d, "texture");
    assert_false(folder_has("box.scene.json"));

    const s2d_node disc = s2d_shape_create_circle(d->root, 17);
    assert_ok(s2d_node_set_name(disc, "disc"));
    folder_write_text("disc.scene.json", "precious");
    open_on(d, disc);
    for (int saves = 0; saves < 2; saves++) {
        click(d, s2d_node_get_last_child(d->inspector->open->details.saving));
        assert_shown(d, saves ? "Saved disc.scene.json" : "exists");
        char *text = folder_read("disc.scene.json", NULL);
        assert_non_null(strstr(text, saves ? "\"shape\"" : "precious"));
        free(text);
    }
}

static void it_pauses_everything_and_steps_one_frame(void **state) {
    desk *d = *state;
    assert_ok(s2d_node_set_ignore_parent_time(d->box, true));
    open_on(d, d->box);
    click(d, find(d, "Pause"));
    assert_ok(s2d_action_run(d->box, s2d_move_by(600, 0, 1, S2D_EASE_LINEAR)).scene);
    s2d_scene_update(d->scene, 0.5F);
    take_frame(d);
    assert_true(s2d_window_get_seconds(d->window) == 0 && !s2d_node_get_paused(d->root));
    assert_point(s2d_node_get_position(d->box), 400, 200, 0);
    click(d, find(d, "Step"));
    for (int i = 0; i < 3; i++)
        take_frame(d);
    assert_point(s2d_node_get_position(d->box), 410, 200, 1e-3);
    assert_ok(s2d_inspector_set_paused(d->inspector, false));
    s2d_scene_update(d->scene, 1);
    assert_point(s2d_node_get_position(d->box), 1000, 200, 1e-3);
}

static void every_panel_leaves_the_games_counts_alone(void **state) {
    desk *d = *state;
    assert_ok(s2d_node_set_blend(d->box, S2D_BLEND_MULTIPLY));
    take_frame(d);
    const s2d_renderer_stats drawn = s2d_renderer_get_stats(s2d_window_get_renderer(d->window));
    const s2d_scene_stats work = s2d_scene_get_stats(d->scene);
    const s2d_assets_stats held = s2d_assets_get_stats(s2d_scene_assets(d->scene));
    open_on(d, d->root);
    click_at(d, 400, 220);
    click(d, find(d, "Draws"));
    assert_shown(d, s2d_draw_reason_describe(S2D_DRAW_BLEND));
    click(d, find(d, "1  back"));
    assert_same_node(s2d_inspector_get_selection(d->inspector), d->back);
    click(d, find(d, "Time"));
    assert_shown(d, "Transforms and culling");
    const s2d_scene_times times = s2d_scene_get_times(d->scene);
    assert_true(times.seconds[S2D_PHASE_GL] > 0 && d->inspector->open->time.recorded > 2);
    click(d, find(d, "Pages"));
    assert_shown(d, "2048 x 2048");
    s2d_image *image = screenshot(d);
    assert_true(picture_count_color(image, RED, 0) > 0); /* the box is multiplied to black, so this is its texture */
    s2d_image_destroy(image);

    const s2d_renderer_stats drawn_now = s2d_renderer_get_stats(s2d_window_get_renderer(d->window));
    const s2d_scene_stats work_now = s2d_scene_get_stats(d->scene);
    const s2d_assets_stats held_now = s2d_assets_get_stats(s2d_scene_assets(d->scene));
    assert_true(drawn_now.draw_calls == drawn.draw_calls && drawn_now.quads == drawn.quads);
    assert_memory_equal(&work_now, &work, sizeof work);
    assert_memory_equal(&held_now, &held, sizeof held);
}

static void a_page_is_copied_as_its_textures_lie(void **state) {
    desk *d = *state;
    s2d_assets *assets = s2d_scene_assets(d->scene);
    const s2d_color pixels[4] = {RED, GREEN, BLUE, YELLOW};
    s2d_texture *alone = s2d_texture_create(assets, 4, 1, pixels, &(s2d_texture_desc){.standalone = true});
    s2d_page_info pages[2];
    assert_int_equal(s2d_assets_list_pages(assets, pages, 2), 2);
    assert_true(!pages[0].alone && pages[0].textures == 2 && pages[1].alone == alone && pages[1].used_width == 4);
    s2d_image *image = s2d_assets_capture_page(assets, pages[1].number, 3);
    assert_int_equal(image->width, 2);
    assert_pixel(image, 1, 0, BLUE, 0);
    s2d_image_destroy(image);
    assert_refused(s2d_assets_capture_page(assets, 2, 64));
}

static void what_it_looks_at_may_be_destroyed(void **state) {
    desk *d = *state;
    open_on(d, d->box);
    click(d, editor_of(d, "rotation"));
    assert_ok(s2d_test_send_text(d->window, "5") && s2d_window_poll(d->window) && s2d_inspector_step(d->inspector));
    s2d_scene_destroy(d->scene);
    d->scene = s2d_scene_create(NULL);
    assert_null_node(s2d_inspector_get_selection(d->inspector));
    press(d, S2D_KEY_RETURN);
    take_frame(d);
    assert_true(s2d_scene_get_suspended(d->scene) && !find(d, "box").scene);
    d->box = add_box(s2d_scene_root(d->scene), 0, 0, 1, 1, RED);
    open_on(d, d->box);
    s2d_node_destroy(d->box);
    take_frame(d);
    assert_null(find(d, "rotation").scene);
}

static uint64_t visits_in_a_frame(const desk *d) {
    const uint64_t before = d->inspector->open->visits;
    take_frame(d);
    return d->inspector->open->visits - before;
}

static void a_million_siblings_cost_what_a_hundred_do(void **state) {
    desk *d = *state;
    const s2d_node crowd = add_node(d->root, 0, 0);
    s2d_node middle = {0};
    for (int i = 0; i < 1000000; i++) {
        const s2d_node node = s2d_node_create(crowd);
        middle = i == 50000 ? node : middle;
    }
    assert_ok(s2d_node_set_name(middle, "needle") && s2d_node_set_name(s2d_node_get_last_child(crowd), "straw"));
    open_on(d, middle);
    assert_shown(d, "needle");
    assert_in_range(d->inspector->open->visits, 100, 400);
    assert_true(s2d_scene_get_stats(s2d_inspector_get_controls(d->inspector)).nodes < 500);
    open_on(d, crowd);
    assert_in_range(visits_in_a_frame(d), 100, 2500);

    assert_ok(s2d_scroll_view_set_offset(d->inspector->open->tree.listing.list, 1e9));
    take_frame(d);
    click(d, find(d, "last children"));
    assert_ok(s2d_scroll_view_set_offset(d->inspector->open->tree.listing.list, 1e9));
    take_frame(d);
    assert_shown(d, "straw");

    click(d, d->inspector->open->tree.search_field);
    assert_ok(s2d_test_send_text(d->window, "NEED"));
    for (int i = 0; i < 3; i++)
        assert_in_range(visits_in_a_frame(d), 20000, 22500);
    click(d, find(d, "needle"));
    assert_same_node(s2d_inspector_get_selection(d->inspector), middle);
}

static void a_deep_selection_shows_only_its_nearest_ancestors(void **state) {
    desk *d = *state;
    s2d_node leaf = d->root;
    for (int i = 0; i < 20000; i++)
        leaf = s2d_node_create(leaf);
    assert_ok(s2d_node_set_name(leaf, "leaf"));
    open_on(d, leaf);
    assert_true(d->inspector->open->tree.listing.lines.count < 30);
    assert_true(d->inspector->open->tree.listing.lines.items[26].selected);
}

static void each_allocation_may_fail(void **state) {
    desk *d = *state;
    s2d_renderer *renderer = s2d_window_get_renderer(d->window);
    take_frame(d);
    for (size_t n = 1, refusals = 1; refusals > 0; n += 1 + n / 6) {
        counted_heap heap = {.fail_at = n};
        s2d_inspector *own = s2d_inspector_create(&(s2d_inspector_desc){.allocator = counted_heap_hook(&heap)});
        if (own && s2d_inspector_set_selection(own, d->box) &&
            !s2d_inspector_draw(own, renderer, d->scene, &(s2d_draw_desc){.width = 8, .height = 8}))
            assert_error_has("memory");
        s2d_inspector_destroy(own);
        assert_int_equal(heap.blocks, 0);
        refusals = heap.refusals;
    }
}

static void send_random_input(const desk *d, rng *random) {
    static const char *const texts[] = {"3", "-1", "0.5", "#ff000080", "e", "1e40", "\\"};
    static const s2d_key keys[] = {S2D_KEY_RETURN, S2D_KEY_TAB, S2D_KEY_ESCAPE, S2D_KEY_BACKSPACE, S2D_KEY_DOWN};
    const s2d_key key = keys[rng_below(random, S2D_COUNT_OF(keys))];
    const s2d_vec2 at = {rng_float(random, rng_one_in(random, 2) ? 500 : 0, 800), rng_float(random, 0, 385)};
    const s2d_mouse_button button = rng_one_in(random, 8) ? S2D_MOUSE_RIGHT : S2D_MOUSE_LEFT;
    assert_ok(s2d_test_send_mouse_move(d->window, at.x, at.y) && s2d_test_send_mouse_button(d->window, button, true));
    assert_ok(s2d_test_send_mouse_move(d->window, at.x + (rng_one_in(random, 4) ? 20.0F : 0), at.y));
    assert_ok(s2d_test_send_mouse_button(d->window, button, false));
    assert_ok(
        s2d_test_send_text(d->window, rng_one_in(random, 3) ? texts[rng_below(random, S2D_COUNT_OF(texts))] : ""));
    assert_ok(s2d_test_send_key(d->window, key, rng_one_in(random, 2)) && s2d_test_send_key(d->window, key, false));
    assert_ok(s2d_test_send_mouse_wheel(d->window, 0, rng_one_in(random, 4) ? rng_float(random, -6, 4) : 0));
}

/* SCENE2D_TEST_TURNS=N runs it for longer. */
static void random_input_over_every_kind_leaves_no_error(void **state) {
    desk *d = *state;
    const char *kinds[64];
    const size_t count = s2d_list_kinds(kinds, S2D_COUNT_OF(kinds));
    rng random = {(uint64_t)test_setting("SCENE2D_TEST_SEED", 1)};
    s2d_node node = d->box;
    plant_error();
    for (long turn = 0; turn < test_setting("SCENE2D_TEST_TURNS", 24); turn++) {
        if (rng_one_in(&random, 20))
            s2d_scene_clear(d->scene);
        if (turn % 12 == 0 || !s2d_inspector_get_open(d->inspector)) {
            node = s2d_node_create_by_name(s2d_node_is_valid(node) ? node : d->root, kinds[rng_below(&random, count)]);
            assert_ok(s2d_inspector_set_selection(d->inspector, node));
        }
        send_random_input(d, &random);
        take_frame(d);
        assert_string_equal(planted_error_remains() ? "" : s2d_last_error(), "");
    }
}

#define desk_test(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_key_opens_it_and_closed_it_costs_nothing),
        desk_test(clicks_select_ever_deeper_and_are_kept_from_the_game),
        desk_test(a_finger_on_a_panel_is_not_the_games),
        desk_test(properties_are_edited_live),
        desk_test(a_bad_value_is_explained_and_changes_nothing),
        desk_test(the_selection_is_saved_and_replaces_no_file_unasked),
        desk_test(it_pauses_everything_and_steps_one_frame),
        desk_test(every_panel_leaves_the_games_counts_alone),
        desk_test(a_page_is_copied_as_its_textures_lie),
        desk_test(what_it_looks_at_may_be_destroyed),
        desk_test(a_million_siblings_cost_what_a_hundred_do),
        desk_test(a_deep_selection_shows_only_its_nearest_ancestors),
        desk_test(each_allocation_may_fail),
        desk_test(random_input_over_every_kind_leaves_no_error),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
