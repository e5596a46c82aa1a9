/* Keyframes and their players. */
#include "support/random.h"
#include "support/setting.h"
#include "support/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NUMBER s2d_variant_from_number
#define TRACKS(...)                                                                                                    \
    .tracks = (const s2d_keyframe_track[]){__VA_ARGS__},                                                               \
    .track_count = sizeof((const s2d_keyframe_track[]){__VA_ARGS__}) / sizeof(s2d_keyframe_track)
#define CLIP(s, ...) s2d_keyframes_create((s)->assets, &(s2d_keyframes_desc){__VA_ARGS__})
#define SLIDE(name, from, to, seconds)                                                                                 \
    { name, "position.x", S2D_KEYS({0, .value = NUMBER(from)}, {seconds, .value = NUMBER(to)}) }

static s2d_node add_named(s2d_node parent, const char *name) {
    const s2d_node node = add_box(parent, 0, 0, 10, 10, RED);
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static float x_of(s2d_node node) {
    return s2d_node_get_position(node).x;
}

static void values_blend_step_and_hold(void **state) {
    stage *s = *state;
    const s2d_node box = add_named(s->root, "box"), label = s2d_label_create(box, "", NULL);
    assert_ok(s2d_node_set_name(label, "line"));
    char text[] = "Hello";
    s2d_keyframes *clip = CLIP(
        s, TRACKS({"box", "position",
                   S2D_KEYS({1, .value = s2d_variant_from_vec2(10, 20)},
                            {3, .value = s2d_variant_from_vec2(30, 60), S2D_EASE_QUAD_IN})},
                  {"box", "color",
                   S2D_KEYS({0, .value = s2d_variant_from_color(RED)}, {4, .value = s2d_variant_from_color(BLUE)})},
                  {"box", "rotation", S2D_KEYS({0, .value = NUMBER(5)}, {3, .value = NUMBER(90), .step = true})},
                  {"box", "blend", S2D_KEYS({0, .value = s2d_variant_from_text("screen")})},
                  {"box", "z", S2D_KEYS({0, .value = NUMBER(0)}, {4, .value = NUMBER(9)})},
                  {"box", "opacity", S2D_KEYS({0, .value = NUMBER(0)}, {2.5F, .value = NUMBER(1), S2D_EASE_BACK_OUT})},
                  {"box/line", "visible", S2D_KEYS({0, .value = NUMBER(0)}, {1, .value = NUMBER(1)})},
                  {"box/line", "text",
                   S2D_KEYS({0, .value = s2d_variant_from_text(text)}, {3, .value = s2d_variant_from_text("Bye")})}));
    text[0] = 'J';
    const s2d_node player = s2d_keyframe_player_create(s->root, clip);
    s2d_keyframes_release(clip);
    assert_point(s2d_node_get_position(box), 10, 20, 0);
    assert_string_equal(s2d_label_get_text(label), "Hello");
    assert_true(!s2d_node_get_visible(label) && s2d_node_get_blend(box) == S2D_BLEND_SCREEN);

    assert_ok(s2d_label_set_text(label, "the game's"));
    s2d_scene_update(s->scene, 2);
    assert_point(s2d_node_get_position(box), 15, 30, 1e-5);
    assert_true(s2d_node_get_color(box).r == 128 && s2d_node_get_color(box).b == 128 && s2d_node_get_z(box) == 5);
    assert_true(s2d_node_get_rotation(box) == 5 && s2d_node_get_opacity(box) == 1 && s2d_node_get_visible(label));
    assert_string_equal(s2d_label_get_text(label), "the game's");

    s2d_scene_update(s->scene, 100);
    assert_point(s2d_node_get_position(box), 30, 60, 0);
    assert_true(s2d_node_get_rotation(box) == 90 && !s2d_keyframe_player_get_playing(player));
    assert_string_equal(s2d_label_get_text(label), "Bye");
    assert_true(s2d_keyframe_player_get_time(player) == 4 && !s2d_node_get_updating(player));
    assert_int_equal(s->log.counts[S2D_LOG_ERROR] + s->log.counts[S2D_LOG_WARNING], 0);
}

static void the_content_reads_back_and_holds_its_assets(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_frame_create(s->white, &(s2d_frame_desc){.rect = {0, 0, 2, 2}});
    s2d_keyframes *clip = CLIP(s, TRACKS({NULL, "frame", S2D_KEYS({1, .value = {S2D_VARIANT_FRAME, .frame = frame}})}),
                               .marks = &(s2d_keyframe_mark){3, "late"}, .mark_count = 1);
    s2d_frame_release(frame);
    const s2d_keyframes_desc desc = s2d_keyframes_get_desc(clip);
    assert_true(desc.seconds == 3 && desc.times == 1 && desc.track_count == 1 && desc.tracks->key_count == 1);
    assert_string_equal(desc.tracks->node, "");
    assert_string_equal(desc.marks->name, "late");
    const s2d_node box = add_named(s->root, "box");
    assert_ok(s2d_keyframe_player_create(box, s2d_keyframes_create(s->assets, &desc)).scene);
    assert_point(s2d_frame_get_size(s2d_sprite_get_frame(box)), 2, 2, 0);
}

typedef struct listener {
    s2d_node watched;
    char heard[256];
    s2d_keyframes *next;
    bool destroys;
} listener;

static void listen(void *user, s2d_node player, const s2d_keyframe_event *event) {
    listener *l = user;
    const char *name = event->type == S2D_KEYFRAME_EVENT_MARK   ? event->mark
                       : event->type == S2D_KEYFRAME_EVENT_LOOP ? "loop"
                                                                : "end";
    const size_t length = strlen(l->heard);
    (void)snprintf(l->heard + length, sizeof l->heard - length, "%s@%g ", name, x_of(l->watched));
    if (l->destroys)
        s2d_node_destroy(player);
    else if (l->next && event->type == S2D_KEYFRAME_EVENT_END)
        assert_ok(s2d_keyframe_player_play(player, l->next, 0));
}

static s2d_node start_marked(stage *s, listener *l, int times) {
    static const s2d_keyframe_mark marks[] = {{0, "a"}, {0.25F, "b"}, {1, "c"}};
    *l = (listener){.watched = add_named(s->root, "box")};
    const s2d_node player = s2d_keyframe_player_create(
        l->watched, CLIP(s, TRACKS(SLIDE("", 0, 100, 1)), .marks = marks, .mark_count = 3, .times = times));
    assert_ok(s2d_keyframe_player_set_callback(player, listen, l));
    return player;
}

static void events_come_at_their_own_moments_at_any_frame_rate(void **state) {
    stage *s = *state;
    static const int rates[] = {1, 7, 60, 144};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        listener l;
        start_marked(s, &l, 2);
        for (int frame = 0; frame < rates[i]; frame++)
            s2d_scene_update(s->scene, 2.0F / (float)rates[i]);
        assert_string_equal(l.heard, "a@0 b@25 c@100 loop@0 a@0 b@25 c@100 end@100 ");
        s2d_scene_clear(s->scene);
    }
}

static void a_callback_may_play_another_clip_or_destroy_the_player(void **state) {
    stage *s = *state;
    listener l;
    s2d_node player = start_marked(s, &l, 1);
    l.next = CLIP(s, TRACKS(SLIDE("", 200, 300, 1)));
    s2d_scene_update(s->scene, 1.5F);
    assert_near(x_of(l.watched), 250, 1e-3);
    s2d_node_destroy(player);
    player = start_marked(s, &l, S2D_FOREVER);
    l.destroys = true;
    s2d_scene_update(s->scene, 5);
    assert_string_equal(l.heard, "a@0 ");
    assert_false(s2d_node_is_valid(player));
    player = start_marked(s, &l, S2D_FOREVER);
    s2d_scene_update(s->scene, 1e9F);
    assert_true(s2d_keyframe_player_get_playing(player));
}

static void it_seeks_stops_and_plays_backwards(void **state) {
    stage *s = *state;
    listener l;
    const s2d_node player = start_marked(s, &l, 1);
    assert_ok(s2d_keyframe_player_set_playing(player, false) && s2d_keyframe_player_set_time(player, 0.5F));
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(l.watched), 50, 0);
    assert_ok(s2d_keyframe_player_set_speed(player, -2) && s2d_keyframe_player_set_playing(player, true));
    s2d_scene_update(s->scene, 1);
    assert_string_equal(l.heard, "b@25 a@0 end@0 ");
    assert_ok(s2d_keyframe_player_play(player, s2d_keyframe_player_get_keyframes(player), 0));
    assert_near(x_of(l.watched), 100, 0);
    assert_ok(s2d_keyframe_player_set_time(player, -5) && s2d_keyframe_player_set_speed(player, 1));
    s2d_scene_update(s->scene, 0.125F);
    assert_ok(s2d_keyframe_player_play(player, s2d_keyframe_player_get_keyframes(player), 0));
    assert_near(x_of(l.watched), 12.5, 0);
}

static void a_fade_blends_from_the_clip_that_plays_on(void **state) {
    stage *s = *state;
    const s2d_node box = add_named(s->root, "box");
    const s2d_node player = s2d_keyframe_player_create(s->root, CLIP(s, TRACKS(SLIDE("box", 0, 400, 4))));
    s2d_scene_update(s->scene, 1);
    s2d_keyframes *second =
        CLIP(s, TRACKS(SLIDE("box", 1000, 1000, 0.5F), {"box", "opacity", S2D_KEYS({0, .value = NUMBER(0)})}));
    assert_ok(s2d_keyframe_player_play(player, second, 2));
    assert_near(x_of(box), 100, 0);
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(box), (200 + 1000) / 2.0, 1e-3);
    assert_near(s2d_node_get_opacity(box), 0.5, 1e-6);
    /* One that interrupts another starts from what shows. */
    assert_ok(s2d_keyframe_player_play(player, CLIP(s, TRACKS(SLIDE("box", 0, 0, 9))), 1));
    assert_near(x_of(box), 600, 1e-3);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(box), 300, 1e-3);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(box), 0, 0);
}

static void it_obeys_time_and_plays_on_in_a_clone(void **state) {
    stage *s = *state;
    const s2d_node group = add_node(s->root, 0, 0);
    assert_ok(s2d_keyframe_player_create(group, NULL).scene);
    const s2d_node box = add_named(group, "box"), player = s2d_node_get_first_child(group);
    assert_ok(s2d_keyframe_player_play(player, CLIP(s, TRACKS(SLIDE("box", 0, 100, 10))), 0));
    assert_ok(s2d_node_set_time_scale(group, 2));
    s2d_scene_update(s->scene, 1);
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    const s2d_node copy = s2d_node_clone(group, s2d_scene_root(other));
    assert_ok(s2d_node_set_paused(group, true));
    for (int i = 0; i < 16; i++) {
        s2d_scene_update(s->scene, 0.125F);
        s2d_scene_update(other, 0.125F);
    }
    assert_near(x_of(box), 20, 1e-4);
    assert_near(x_of(s2d_node_find(copy, "box")), 60, 1e-4);
    assert_ok(s2d_node_set_paused(group, false));
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(box), 40, 1e-4);
    s2d_scene_destroy(other);
}

static void missing_and_destroyed_nodes_are_skipped(void **state) {
    stage *s = *state;
    const s2d_node first = add_named(s->root, "first"), second = add_named(s->root, "second");
    s2d_keyframes *clip = CLIP(s, TRACKS(SLIDE("frist", 0, 1, 1), SLIDE("first", 0, 8, 1), SLIDE("second", 0, 8, 1)));
    assert_ok(s2d_keyframe_player_create(s->root, clip).scene && s2d_keyframe_player_create(s->root, clip).scene);
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
    assert_non_null(strstr(s->log.text, "\"frist\""));
    s2d_node_destroy(first);
    const s2d_node successor = add_named(s->root, "first");
    s2d_scene_update(s->scene, 0.5F);
    assert_true(x_of(second) == 4 && x_of(successor) == 0 && s->log.counts[S2D_LOG_ERROR] == 0);
}

static void a_refused_value_is_tried_again_and_fails_no_call(void **state) {
    stage *s = *state;
    const s2d_node box = add_named(s->root, "box");
    const s2d_node player = s2d_keyframe_player_create(
        box, CLIP(s, TRACKS({"", "name", S2D_KEYS(s2d_text_key(0, "old"), s2d_text_key(1, "new"))}), .seconds = 9));
    plant_error();
    s->heap.fail_at = s->heap.requests + 1;
    assert_ok(s2d_keyframe_player_set_time(player, 1));
    assert_true(planted_error_remains() && s->log.counts[S2D_LOG_WARNING] == 1);
    assert_string_equal(s2d_node_get_name(box), "old");
    s2d_scene_update(s->scene, 1);
    assert_string_equal(s2d_node_get_name(box), "new");
}

static void a_player_takes_no_room_and_may_drive_itself(void **state) {
    stage *s = *state;
    const s2d_node row = s2d_layout_create(s->root, &(s2d_layout_desc){.flow = S2D_FLOW_ROW, .gap = 7});
    add_named(row, "box");
    const s2d_node player = s2d_keyframe_player_create(row, NULL);
    assert_ok(s2d_node_set_name(player, "self"));
    assert_ok(s2d_keyframe_player_play(
        player, CLIP(s, TRACKS({"self", "time", S2D_KEYS({0, .value = NUMBER(1)}, {2, .value = NUMBER(0)})})), 0));
    s2d_scene_update(s->scene, 9);
    assert_point(s2d_node_get_size(row), 10, 10, 0);
}

static void bad_clips_are_refused(void **state) {
    stage *s = *state;
    assert_null(s2d_keyframes_create(s->assets, NULL));
    assert_null(CLIP(s, TRACKS({"", "z", S2D_KEYS({2, .value = NUMBER(0)}, {1, .value = NUMBER(0)})})));
    assert_error_has("key 1 of track 0 (\"z\"): its time is 1");
    assert_null(CLIP(s, TRACKS({"", "z", S2D_KEYS({0, .value = NUMBER(NAN)})})));
    assert_null(CLIP(s, TRACKS({"", "z", S2D_KEYS({0, .value = NUMBER(0)}, {1, .value = s2d_variant_from_text("")})})));
    assert_null(CLIP(s, TRACKS({"", "z", S2D_KEYS({0, .value = {S2D_VARIANT_NODE, .node = s->root}})})));
    assert_null(CLIP(s, TRACKS(SLIDE("", 0, 1, 2)), .seconds = 1));
    assert_null(CLIP(s, .marks = &(s2d_keyframe_mark){1, NULL}, .mark_count = 1));

    const s2d_node box = add_named(s->root, "box");
    s2d_keyframes *good = CLIP(s, TRACKS(SLIDE("", 3, 1, 2)));
    const s2d_node player = s2d_keyframe_player_create(box, good);
    assert_false(s2d_keyframe_player_play(
        player, CLIP(s, TRACKS(SLIDE("", 9, 9, 1), {"", "opactiy", S2D_KEYS({0, .value = NUMBER(0)})})), 0));
    assert_error_has("\"opacity\"");
    assert_false(
        s2d_keyframe_player_play(player, CLIP(s, TRACKS({"", "position", S2D_KEYS({0, .value = NUMBER(0)})})), 0));
    assert_error_has("takes a vec2");
    assert_refused(s2d_keyframe_player_play(player, good, -1));
    assert_refused(s2d_keyframe_player_set_time(box, 0));
    assert_true(x_of(box) == 3 && s2d_keyframe_player_get_keyframes(player) == good);
}

static void each_allocation_may_fail(void **state) {
    stage *s = *state;
    const s2d_node box = add_named(s->root, "box");
    for (size_t n = 1; n == 1 || s->heap.refusals == n - 1; n++) {
        s->heap.fail_at = s->heap.requests + n;
        s2d_keyframes *clip =
            CLIP(s, TRACKS(SLIDE("", 0, 8, 8), {"", "name", S2D_KEYS({0, .value = s2d_variant_from_text("box")})}));
        const s2d_node player = clip ? s2d_keyframe_player_create(box, clip) : (s2d_node){0};
        const s2d_node copy = s2d_node_clone(box, s->root);
        s->heap.fail_at = 0;
        s2d_scene_update(s->scene, 1);
        assert_true(!player.scene || !copy.scene || x_of(copy) == 1);
        s2d_keyframes_release(clip);
        s2d_node_destroy(copy);
        s2d_node_destroy_children(box);
    }
}

static s2d_node add_walker(s2d_node parent, s2d_keyframes *clip, float x) {
    const s2d_node body = add_node(parent, x, 300);
    add_named(add_named(body, "arm"), "hand");
    assert_ok(s2d_keyframe_player_create(body, clip).scene);
    return body;
}

static uint64_t transforms_in_frames(stage *s, int frames) {
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    for (int i = 0; i < frames; i++) {
        s2d_scene_update(s->scene, 1.0F / 64);
        count_visible(s->camera);
    }
    return s2d_scene_get_stats(s->scene).transforms_computed - before;
}

static void what_is_unseen_costs_nothing(void **state) {
    stage *s = *state;
    s2d_keyframes *clip =
        CLIP(s, .times = S2D_FOREVER,
             TRACKS(SLIDE("arm", 0, 64, 1),
                    {"arm/hand", "rotation", S2D_KEYS({0, .value = NUMBER(0)}, {1, .value = NUMBER(90)})}));
    s2d_node last = {0};
    for (int i = 0; i < 1000; i++)
        last = add_walker(s->root, clip, 2000 + 100 * (float)i);
    transforms_in_frames(s, 16);
    assert_int_equal(transforms_in_frames(s, 128), 0);
    assert_near(x_of(s2d_node_find(last, "arm")), 16, 0);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_SLEEPING));
    assert_true(transforms_in_frames(s, 1) >= 2000);
}

enum { WALKERS = 12, MOST_SEEN = 2 * WALKERS };

static s2d_keyframes *random_clip(stage *s, rng *random) {
    static const s2d_keyframe_mark mark = {1, "mark"};
    const s2d_ease ease = (s2d_ease)rng_below(random, S2D_EASE_RATE_IN_OUT + 1);
    const float far = rng_float(random, -900, 900), large = rng_float(random, 0.5F, 12);
    return CLIP(
        s, .times = rng_one_in(random, 3) ? 2 : S2D_FOREVER, .marks = &mark, .mark_count = 1,
        TRACKS(
            {"arm", "position.x",
             S2D_KEYS({0, .value = NUMBER(0)}, {1, .value = NUMBER(far), ease}, {2, .value = NUMBER(0), ease})},
            {"arm", "rotation", S2D_KEYS({0, .value = NUMBER(0)}, {2, .value = NUMBER(far)})},
            {"arm", "scale",
             S2D_KEYS({0, .value = s2d_variant_from_vec2(1, 1)}, {2, .value = s2d_variant_from_vec2(large, -2), ease})},
            {"arm/hand", "position",
             S2D_KEYS({0, .value = s2d_variant_from_vec2(9, 0)}, {2, .value = s2d_variant_from_vec2(0, 40)})},
            {rng_one_in(random, 4) ? "" : "arm", "opacity",
             S2D_KEYS({0, .value = NUMBER(0)}, {2, .value = NUMBER(1)})}));
}

static void count_event(void *user, s2d_node player, const s2d_keyframe_event *event) {
    (void)player, (void)event;
    ++*(int *)user;
}

static void meddle(s2d_node body, rng random, int *events) {
    const s2d_node player = s2d_node_get_last_child(body), arm = s2d_node_get_first_child(body);
    const bool is_whole = s2d_node_count_children(body) == 2;
    switch (rng_below(&random, is_whole ? 9 : 2)) {
    case 0:
        s2d_node_set_paused(body, !s2d_node_get_paused(body));
        break;
    case 1:
        s2d_node_set_time_scale(body, (float)rng_int(&random, 1, 4) / 2);
        break;
    case 2:
        s2d_keyframe_player_set_speed(player, (float)rng_int(&random, -2, 2));
        break;
    case 3:
        s2d_keyframe_player_set_time(player, (float)rng_below(&random, 16) / 8);
        break;
    case 4:
        s2d_keyframe_player_set_callback(player, count_event, events);
        break;
    case 5:
        s2d_node_set_position(arm, 5, rng_float(&random, -99, 99));
        break;
    case 6:
        s2d_node_stop_actions(body);
        s2d_action_run(body, s2d_forever(s2d_back_and_forth(s2d_move_by(256, 0, 2, S2D_EASE_LINEAR))));
        break;
    default:
        if (rng_one_in(&random, 4))
            s2d_node_destroy(rng_one_in(&random, 2) ? player : arm);
    }
}

static void compare_views(s2d_scene *const scenes[2]) {
    s2d_node seen[2][MOST_SEEN];
    const size_t count = s2d_camera_list_visible(s2d_scene_camera(scenes[0]), seen[0], MOST_SEEN);
    assert_int_equal(s2d_camera_list_visible(s2d_scene_camera(scenes[1]), seen[1], MOST_SEEN), count);
    for (size_t i = 0; i < count; i++) {
        const s2d_vec2 expected = s2d_node_to_world(seen[1][i], 0, 0);
        assert_point(s2d_node_to_world(seen[0][i], 0, 0), expected.x, expected.y, 0.01);
    }
}

static void compare_with_no_sleep(stage *s, rng random) {
    s2d_scene *scenes[2];
    s2d_node bodies[2][WALKERS];
    int events[2] = {0};
    for (int k = 0; k < 2; k++) {
        rng same = random;
        scenes[k] = s2d_scene_create(&(s2d_scene_desc){s->assets, 800, 600});
        assert_ok(s2d_scene_set_disabled_optimizations(scenes[k], k ? S2D_OPTIMIZE_SLEEPING : 0));
        for (int i = 0; i < WALKERS; i++)
            bodies[k][i] = add_walker(s2d_scene_root(scenes[k]), random_clip(s, &same), 1100 + 700 * (float)i);
    }
    for (int frame = 0; frame < 600; frame++) {
        const size_t chosen = rng_below(&random, WALKERS), what = rng_below(&random, 60);
        const float x = rng_float(&random, 0, 9000);
        for (int k = 0; k < 2; k++) {
            if (what < 4)
                meddle(bodies[k][chosen], random, &events[k]);
            else if (what == 4)
                s2d_camera_set_position(s2d_scene_camera(scenes[k]), x, 300);
            s2d_scene_update(scenes[k], 1.0F / 32);
        }
        compare_views(scenes);
        assert_int_equal(events[0], events[1]);
        const s2d_node arms[] = {s2d_node_get_first_child(bodies[0][chosen]),
                                 s2d_node_get_first_child(bodies[1][chosen])};
        if (what == 5) {
            assert_near(x_of(arms[0]), x_of(arms[1]), 0.01);
            assert_near(s2d_node_get_opacity(arms[0]), s2d_node_get_opacity(arms[1]), 1e-5);
        }
    }
    assert_true(s2d_scene_get_stats(scenes[0]).transforms_computed <
                s2d_scene_get_stats(scenes[1]).transforms_computed);
    s2d_scene_destroy(scenes[0]);
    s2d_scene_destroy(scenes[1]);
}

static void sleep_changes_nothing_that_a_game_can_see(void **state) {
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("SCENE2D_TEST_SEEDS", 12); seed++)
        compare_with_no_sleep(*state, (rng){seed});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(values_blend_step_and_hold),
        stage_test(the_content_reads_back_and_holds_its_assets),
        stage_test(events_come_at_their_own_moments_at_any_frame_rate),
        stage_test(a_callback_may_play_another_clip_or_destroy_the_player),
        stage_test(it_seeks_stops_and_plays_backwards),
        stage_test(a_fade_blends_from_the_clip_that_plays_on),
        stage_test(it_obeys_time_and_plays_on_in_a_clone),
        stage_test(missing_and_destroyed_nodes_are_skipped),
        stage_test(a_refused_value_is_tried_again_and_fails_no_call),
        stage_test(a_player_takes_no_room_and_may_drive_itself),
        stage_test(bad_clips_are_refused),
        stage_test(each_allocation_may_fail),
        stage_test(what_is_unseen_costs_nothing),
        stage_test(sleep_changes_nothing_that_a_game_can_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
