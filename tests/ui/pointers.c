/* Pointer events on plain nodes. */
#include "script.h"

#include <math.h>

static s2d_node box(s2d_node parent, float x, float y) {
    return add_box(parent, x, y, 100, 100, RED);
}

static void a_click_is_a_press_and_a_release_on_one_node(void **state) {
    stage *s = *state;
    diary heard = {0};
    const s2d_node a = listen_to(box(s->root, 100, 100), "a", &heard);
    listen_to(box(s->root, 300, 100), "b", &heard);
    assert_false(tap(s, MOUSE, (s2d_vec2){200, 100}));
    assert_true(point(s, S2D_POINTER_PRESS, MOUSE, 60, 70));
    assert_true(s2d_node_is_hovered(a) && s2d_node_is_pressed(a));
    assert_true(point(s, S2D_POINTER_RELEASE, MOUSE, 60, 70));
    assert_heard(heard, "a:enter a:press a:release a:click ");
    assert_point(heard.last[S2D_EVENT_CLICK].local, 10, 20, 1e-3);
    assert_int_equal(heard.last[S2D_EVENT_CLICK].clicks, 1);
    tap(s, MOUSE, (s2d_vec2){61, 70});
    assert_int_equal(heard.last[S2D_EVENT_CLICK].clicks, 2);
    pass_frames(s, 30);
    heard.text[0] = '\0';

    point(s, S2D_POINTER_PRESS, MOUSE, 61, 70);
    assert_int_equal(heard.last[S2D_EVENT_PRESS].clicks, 1);
    point(s, S2D_POINTER_RELEASE, MOUSE, 300, 100);
    assert_heard(heard, "a:press a:leave b:enter a:drag a:release ");
    assert_false(s2d_node_is_pressed(a));
}

static void events_bubble_until_they_are_consumed(void **state) {
    stage *s = *state;
    diary outer = {0}, inner = {.consumes = 1 << S2D_EVENT_PRESS};
    const s2d_node parent = listen_to(add_node(s->root, 50, 0), "parent", &outer);
    const s2d_node child = listen_to(box(parent, 100, 100), "child", &inner);
    const s2d_node part = add_box(child, 50, 50, 10, 10, GREEN);
    tap(s, FINGER, (s2d_vec2){150, 100});
    assert_heard(inner, "child:enter child:press child:release child:click child:leave ");
    assert_heard(outer, "parent:enter parent:release parent:click parent:leave ");
    assert_same_node(outer.last[S2D_EVENT_CLICK].target, part);
    assert_same_node(outer.last[S2D_EVENT_ENTER].target, child);
    assert_point(outer.last[S2D_EVENT_CLICK].local, 100, 100, 1e-3);
    assert_false(wheel(s, (s2d_vec2){150, 100}, 2));
    outer.consumes = 1 << S2D_EVENT_WHEEL;
    assert_true(wheel(s, (s2d_vec2){150, 100}, 2));
    assert_point(outer.last[S2D_EVENT_WHEEL].wheel, 0, 2, 0);
}

static void order_clips_and_cameras_decide_the_target(void **state) {
    stage *s = *state;
    diary heard = {.consumes = ~0U};
    const s2d_node a = listen_to(box(s->root, 100, 100), "a", &heard);
    const s2d_node b = listen_to(box(s->root, 100, 100), "b", &heard);
    box(s->root, 100, 100); /* it does not listen */
    tap(s, FINGER, (s2d_vec2){100, 100});
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, b);
    s2d_node_set_clip_rect(b, &(s2d_rect){0, 0, 20, 20});
    tap(s, FINGER, (s2d_vec2){100, 100});
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, a);

    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){400, 300, .mask = 2});
    s2d_scene_set_target(s->scene, 1600, 1200, 2);
    const s2d_node c = listen_to(box(s->root, 50, 50), "c", &heard);
    s2d_node_set_camera_mask(c, 2);
    s2d_node_lower(c);
    tap(s, FINGER, (s2d_vec2){120, 100});
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, c);
    assert_point(heard.last[S2D_EVENT_CLICK].local, 60, 50, 1e-3);
    s2d_camera_destroy(hud);
    tap(s, FINGER, (s2d_vec2){120, 100});
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, a);
}

static void a_pointer_goes_through_the_sprite_that_shows_a_render_target(void **state) {
    stage *s = *state;
    diary heard = {0};
    s2d_texture *texture = s2d_texture_create_render_target(s->assets, 200, 150, NULL);
    s2d_camera *inner = s2d_camera_create(s->scene, &(s2d_camera_desc){200, 150, .mask = 2});
    assert_ok(s2d_camera_set_render_target(inner, texture));
    const s2d_node screen = add_sprite(s->root, texture, 400, 300);
    s2d_node_set_scale(screen, 2, 2);
    s2d_node_set_camera_mask(listen_to(box(s->root, 50, 50), "a", &heard), 2);
    assert_false(tap(s, FINGER, (s2d_vec2){50, 50}));
    assert_false(tap(s, FINGER, (s2d_vec2){500, 300}));
    assert_true(tap(s, FINGER, (s2d_vec2){220, 190}));
    assert_point(heard.last[S2D_EVENT_CLICK].local, 10, 20, 1e-3);
    listen_to(screen, "screen", &heard);
    tap(s, FINGER, (s2d_vec2){220, 190});
    assert_same_node(heard.last[S2D_EVENT_CLICK].target, screen);
}

static bool follow(void *user, s2d_node node, const s2d_event *event) {
    *(s2d_event *)user = *event;
    assert_int_not_equal(event->type, S2D_EVENT_CLICK);
    return event->type == S2D_EVENT_DRAG && s2d_node_translate(node, event->motion.x, event->motion.y);
}

static void a_drag_captures_the_pointer_and_says_where_it_drops(void **state) {
    stage *s = *state;
    diary heard = {0};
    s2d_event last;
    const s2d_node slot = listen_to(box(s->root, 500, 400), "slot", &heard);
    const s2d_node turned = add_node(s->root, 100, 100);
    s2d_node_set_rotation(turned, 30);
    s2d_node_set_scale(turned, 2, 0.5F);
    const s2d_node item = box(turned, 0, 0);
    s2d_node_set_event_handler(item, follow, &last);
    point(s, S2D_POINTER_PRESS, MOUSE, 100, 100);
    point(s, S2D_POINTER_MOVE, MOUSE, 102, 101);
    assert_point(centre_of(item), 100, 100, 1e-3);
    point(s, S2D_POINTER_MOVE, MOUSE, 110, 105);
    assert_true(point(s, S2D_POINTER_MOVE, MOUSE, -50, 900));
    assert_point(centre_of(item), -50, 900, 0.01);
    point(s, S2D_POINTER_MOVE, MOUSE, 500, 400);
    pass_frames(s, 1);
    assert_heard(heard, "");
    assert_true(point(s, S2D_POINTER_RELEASE, MOUSE, 500, 400));
    assert_int_equal(last.type, S2D_EVENT_RELEASE);
    assert_same_node(last.over, slot);
}

static void an_ancestor_that_takes_the_drag_cancels_the_press(void **state) {
    stage *s = *state;
    diary outer = {.consumes = 1 << S2D_EVENT_DRAG}, inner = {0};
    listen_to(box(listen_to(add_node(s->root, 0, 0), "list", &outer), 100, 100), "row", &inner);
    point(s, S2D_POINTER_PRESS, FINGER, 100, 100);
    point(s, S2D_POINTER_MOVE, FINGER, 100, 120);
    point(s, S2D_POINTER_RELEASE, FINGER, 100, 130);
    assert_heard(inner, "row:enter row:press row:drag row:release row:leave ");
    assert_true(inner.last[S2D_EVENT_RELEASE].cancelled);
    assert_false(outer.last[S2D_EVENT_RELEASE].cancelled);
    assert_int_equal(outer.last[S2D_EVENT_CLICK].clicks, 0);
}

static void fingers_are_told_apart_and_a_drag_from_the_game_stays_there(void **state) {
    stage *s = *state;
    diary heard = {0};
    const s2d_node a = listen_to(box(s->root, 100, 100), "a", &heard),
                   b = listen_to(box(s->root, 300, 100), "b", &heard);
    point(s, S2D_POINTER_PRESS, 1, 100, 100);
    point(s, S2D_POINTER_PRESS, 2, 300, 100);
    assert_true(s2d_node_is_pressed(a) && s2d_node_is_pressed(b));
    point(s, S2D_POINTER_CANCEL, 1, 0, 0);
    point(s, S2D_POINTER_RELEASE, 2, 300, 100);
    assert_heard(heard, "a:enter a:press b:enter b:press a:leave a:release b:release b:click b:leave ");
    assert_false(point(s, S2D_POINTER_PRESS, MOUSE, 200, 100));
    assert_false(point(s, S2D_POINTER_RELEASE, MOUSE, 100, 100));
    for (uint32_t finger = 1; finger <= S2D_TOUCH_POINT_COUNT + 1; finger++)
        assert_int_equal(point(s, S2D_POINTER_PRESS, finger, 100, 100), finger <= S2D_TOUCH_POINT_COUNT);
}

static void hover_follows_nodes_that_move_or_go(void **state) {
    stage *s = *state;
    diary heard = {0};
    const s2d_node a = listen_to(box(listen_to(add_node(s->root, 0, 0), "p", &heard), 300, 100), "a", &heard);
    point(s, S2D_POINTER_MOVE, MOUSE, 100, 100);
    s2d_node_set_position(a, 100, 100);
    pass_frames(s, 2);
    assert_heard(heard, "a:enter p:enter ");
    s2d_node_destroy(a);
    pass_frames(s, 2);
    assert_heard(heard, "p:leave ");
}

static void a_disabled_subtree_stops_the_pointer_and_hears_nothing(void **state) {
    stage *s = *state;
    diary heard = {0};
    listen_to(box(s->root, 100, 100), "under", &heard);
    const s2d_node group = add_node(s->root, 0, 0);
    listen_to(box(group, 100, 100), "a", &heard);
    s2d_node_set_enabled(group, false);
    assert_true(tap(s, MOUSE, (s2d_vec2){100, 100}));
    assert_heard(heard, "");
}

typedef struct wrecker {
    stage *stage;
    s2d_event_type at;
    int what, calls;
} wrecker;

static bool wreck(void *user, s2d_node node, const s2d_event *event) {
    wrecker *w = user;
    if (event->type == w->at && w->calls++ == 0) {
        assert_refused(s2d_scene_send_key(node.scene, S2D_KEY_A, true));
        if (w->what == 3) {
            s2d_scene_destroy(node.scene);
            w->stage->scene = NULL;
        } else if (w->what == 2) {
            s2d_scene_clear(node.scene);
        } else {
            s2d_node_destroy(w->what ? s2d_node_get_parent(node) : node);
        }
    }
    return event->type == S2D_EVENT_DRAG && w->at == S2D_EVENT_DRAG;
}

static void a_handler_may_destroy_anything(void **state) {
    stage *s = *state;
    static const s2d_pointer_action actions[] = {S2D_POINTER_PRESS, S2D_POINTER_MOVE, S2D_POINTER_WHEEL,
                                                 S2D_POINTER_RELEASE, S2D_POINTER_CANCEL};
    for (int trial = 0; trial < 4 * (S2D_EVENT_KEY + 1); trial++) {
        wrecker w = {s, (s2d_event_type)(trial / 4), trial % 4, 0};
        s2d_scene_destroy(s->scene);
        s->scene = s2d_scene_create(&(s2d_scene_desc){s->assets, 800, 600});
        const s2d_node panel = s2d_node_place(s2d_panel_create(s2d_scene_root(s->scene), NULL), 100, 100, 0.5F, 0.5F);
        const s2d_node toggle = s2d_toggle_create(panel, "Toggle", false, NULL, NULL);
        s2d_node_set_event_handler(toggle, wreck, &w);
        s2d_scene_set_focus(s->scene, toggle);
        for (int i = 0; i < 5 && s->scene; i++)
            point(s, actions[i], MOUSE, 100 + 6 * (float)i, 100);
        for (int i = 0; i < 2 && s->scene; i++)
            s2d_scene_send_key(s->scene, i ? S2D_KEY_ESCAPE : S2D_KEY_UP, true);
        if (s->scene && s2d_scene_set_focus(s->scene, (s2d_node){0}))
            s2d_scene_update(s->scene, 1);
        assert_int_equal(w.calls, 1);
    }
}

static void bad_input_is_refused(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    assert_refused(s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){.position = {NAN, 0}}));
    assert_refused(s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){.action = (s2d_pointer_action)9}));
    assert_refused(s2d_scene_send_pointer(s->scene, &(s2d_pointer_input){.button = (s2d_mouse_button)8}));
    assert_refused(s2d_scene_send_key(s->scene, (s2d_key)512, true));
    assert_refused(s2d_scene_send_command(s->scene, (s2d_focus_command)8, true));
    assert_refused(s2d_scene_send_stick(s->scene, 0, INFINITY));
    assert_refused(s2d_scene_send_composition(s->scene, "ab", 3));
    assert_refused(s2d_scene_set_clipboard(s->scene, &(s2d_clipboard){0}));
    assert_refused(s2d_scene_set_focus(s->scene, s->root));
    assert_refused(s2d_scene_set_focus(s->scene, s2d_scene_root(other)));
    s2d_scene_destroy(other);
}

int run_pointer_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_click_is_a_press_and_a_release_on_one_node),
        stage_test(events_bubble_until_they_are_consumed),
        stage_test(order_clips_and_cameras_decide_the_target),
        stage_test(a_pointer_goes_through_the_sprite_that_shows_a_render_target),
        stage_test(a_drag_captures_the_pointer_and_says_where_it_drops),
        stage_test(an_ancestor_that_takes_the_drag_cancels_the_press),
        stage_test(fingers_are_told_apart_and_a_drag_from_the_game_stays_there),
        stage_test(hover_follows_nodes_that_move_or_go),
        stage_test(a_disabled_subtree_stops_the_pointer_and_hears_nothing),
        stage_test(a_handler_may_destroy_anything),
        stage_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests_name("pointers", tests, NULL, NULL);
}
