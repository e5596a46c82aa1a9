/* What a sprite hears from its animation, and what it may do about it. */
#include "actions/playing.h"

static void write_event(void *book, s2d_node sprite, const s2d_animation_event *event) {
    assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_animation_get_frame(event->animation, event->frame));
    const char digit[] = {(char)('0' + event->frame), '\0'};
    write_down(book, event->type == S2D_ANIMATION_EVENT_FRAME  ? digit
                     : event->type == S2D_ANIMATION_EVENT_LOOP ? "|"
                                                               : ".");
    write_down(book, event->mark);
}

/* The sprite alone keeps the animation and its atlas alive. */
static s2d_node add_player(const stage *s, s2d_animation_desc desc, s2d_animation_fn callback, void *data) {
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_atlas *strip = make_strip(s, 3);
    s2d_animation *animation = s2d_animation_from_tag(strip, NULL, &desc);
    assert_ok(s2d_sprite_play(sprite, animation) && s2d_sprite_set_animation_callback(sprite, callback, data));
    s2d_animation_release(animation);
    s2d_atlas_release(strip);
    return sprite;
}

static void no_event_is_skipped_at_any_rate(void **state) {
    const stage *s = *state;
    const int rates[] = {1, 30, 60, 144};
    for (int i = 0; i < 4; i++) {
        diary twice = {0};
        diary swinging = {0};
        add_player(s, (s2d_animation_desc){.times = 2, .marks = &(s2d_animation_mark){1, "step"}, .mark_count = 1},
                   write_event, &twice);
        add_player(s, (s2d_animation_desc){.times = 2, .direction = S2D_PLAY_PING_PONG}, write_event, &swinging);
        play_for(s->scene, 1, rates[i]);
        assert_string_equal(twice.text, "01step2|01step2.");
        assert_string_equal(swinging.text, "0121|01210.");
    }
}

static void play_next_at_end(void *next, s2d_node sprite, const s2d_animation_event *event) {
    if (event->type == S2D_ANIMATION_EVENT_END) {
        assert_false(s2d_sprite_is_playing(sprite));
        s2d_sprite_play(sprite, next);
        assert_int_equal(s2d_animation_count_frames(event->animation), 3);
    }
}

static void the_next_animation_gets_the_leftover_time(void **state) {
    const stage *s = *state;
    s2d_animation *idle = s2d_animation_from_tag(make_strip(s, 8), NULL, NULL);
    const s2d_node sprite = add_player(s, (s2d_animation_desc){.times = 1}, play_next_at_end, idle);
    s2d_scene_update(s->scene, 0.85F);
    assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_animation_get_frame(idle, 5));
}

static void destroy_on_second_frame(void *book, s2d_node sprite, const s2d_animation_event *event) {
    write_event(book, sprite, event);
    if (event->frame == 1) {
        s2d_node_destroy(sprite);
        write_down(book, event->mark);
    }
}

static void stop_on_loop(void *book, s2d_node sprite, const s2d_animation_event *event) {
    write_event(book, sprite, event);
    if (event->type == S2D_ANIMATION_EVENT_LOOP)
        s2d_sprite_stop(sprite);
}

static void a_callback_may_stop_or_destroy_its_sprite(void **state) {
    const stage *s = *state;
    diary destroyed = {0};
    diary stopped = {0};
    add_player(s, (s2d_animation_desc){.marks = &(s2d_animation_mark){1, "x"}, .mark_count = 1},
               destroy_on_second_frame, &destroyed);
    add_player(s, (s2d_animation_desc){0}, stop_on_loop, &stopped);
    s2d_scene_update(s->scene, 5);
    assert_string_equal(destroyed.text, "01xx");
    assert_string_equal(stopped.text, "012|");
}

static void restart(void *calls, s2d_node sprite, const s2d_animation_event *event) {
    count_call(calls, sprite);
    s2d_sprite_play_from(sprite, event->animation, 0);
}

static void neither_restarting_nor_a_tiny_duration_can_hang(void **state) {
    const stage *s = *state;
    int calls = 0;
    add_player(s, (s2d_animation_desc){0}, restart, &calls);
    add_player(s, (s2d_animation_desc){.fps = 1e30F}, NULL, NULL);
    s2d_scene_update(s->scene, 0.1F);
    const int at_first = calls;
    s2d_scene_update(s->scene, 0.1F);
    assert_true(at_first > 0 && calls > at_first);
}

static void write_update(s2d_node node, void *data, float seconds) {
    (void)data;
    (void)seconds;
    write_down(s2d_node_get_user_data(node), "kind");
}

static void actions_go_first_then_animations_then_kinds(void **state) {
    const stage *s = *state;
    static const s2d_kind writer = {.name = "writer", .update = write_update};
    diary book = {0};
    s2d_node_set_user_data(s2d_node_create_kind(s->root, &writer, NULL), &book, NULL);
    add_player(s, (s2d_animation_desc){0}, write_event, &book);
    run(add_node(s->root, 0, 0), S2D_SEQUENCE(s2d_wait(0.04F), NOTE(&book, "action")));
    s2d_scene_update(s->scene, 0.05F);
    assert_string_equal(book.text, "action0kind");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(no_event_is_skipped_at_any_rate),
        stage_test(the_next_animation_gets_the_leftover_time),
        stage_test(a_callback_may_stop_or_destroy_its_sprite),
        stage_test(neither_restarting_nor_a_tiny_duration_can_hang),
        stage_test(actions_go_first_then_animations_then_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
