/* Making animations, and the frames that they show. */
#include "actions/playing.h"

/* The frame that shows in the middle of each tenth of a second, and "." once it has ended. */
static void assert_plays(const stage *s, s2d_animation *animation, const char *expected) {
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    diary seen = {0};
    assert_ok(s2d_sprite_play(sprite, animation));
    s2d_animation_release(animation);
    for (size_t i = 0; i < strlen(expected); i++) {
        s2d_scene_update(s->scene, i == 0 ? 0.05F : 0.1F);
        const size_t frame = s2d_sprite_get_animation_index(sprite);
        assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_animation_get_frame(animation, frame));
        write_down(&seen, (char[]){(char)('0' + frame), '\0'});
        write_down(&seen, s2d_sprite_is_playing(sprite) ? "" : ".");
        i += !s2d_sprite_is_playing(sprite);
    }
    assert_string_equal(seen.text, expected);
    s2d_node_destroy(sprite);
}

static void directions_and_times_give_the_order(void **state) {
    const stage *s = *state;
    const struct {
        int frames;
        s2d_play_direction direction;
        int times;
        const char *order;
    } cases[] = {{3, S2D_PLAY_DEFAULT, 0, "01201201"},  {3, S2D_PLAY_FORWARD, 1, "0122."},
                 {3, S2D_PLAY_REVERSE, 2, "2102100."},  {4, S2D_PLAY_PING_PONG, S2D_FOREVER, "0123210123210"},
                 {3, S2D_PLAY_PING_PONG, 1, "012100."}, {3, S2D_PLAY_PING_PONG_REVERSE, 2, "2101210122."},
                 {2, S2D_PLAY_PING_PONG, 0, "010101"},  {1, S2D_PLAY_PING_PONG, 2, "000."}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const s2d_animation_desc desc = {.direction = cases[i].direction, .times = cases[i].times};
        assert_plays(s, s2d_animation_from_tag(make_strip(s, cases[i].frames), NULL, &desc), cases[i].order);
    }
}

static void a_tag_can_be_played_by_name_in_every_frame(void **state) {
    stage *s = *state;
    const s2d_atlas *atlas = make_strip(s, 4), *other = make_strip(s, 2);
    const s2d_node first = add_sprite(s->root, s->white, 0, 0), second = add_sprite(s->root, s->white, 0, 0);
    for (int i = 0; i < 5; i++) {
        assert_ok(s2d_sprite_play_tag(first, atlas, NULL));
        s2d_scene_update(s->scene, 0.05F);
    }
    assert_int_equal(s2d_sprite_get_animation_index(first), 2);
    assert_ok(s2d_sprite_play_tag(second, atlas, NULL));
    assert_ptr_equal(s2d_sprite_get_animation(second), s2d_sprite_get_animation(first));
    assert_refused(s2d_sprite_play_tag(second, atlas, "absent"));
    assert_true(s2d_sprite_is_playing(second));

    assert_ok(s2d_sprite_play_tag(first, other, NULL) && s2d_sprite_play_tag(second, other, NULL));
    assert_int_equal(s2d_animation_count_frames(s2d_sprite_get_animation(first)), 2);
    const size_t blocks = s->heap.blocks;
    for (int i = 0; i < 10; i++)
        assert_ok(s2d_sprite_play_tag(first, i % 2 ? other : atlas, NULL));
    assert_int_equal(s->heap.blocks, blocks);
}

static void each_frame_may_have_its_own_duration(void **state) {
    const stage *s = *state;
    s2d_frame *frame = s2d_atlas_get_frame(make_strip(s, 1), 0);
    const s2d_animation_desc desc = {.fps = 5, .durations = (float[]){0.1F, 0, 0.3F}, .duration_count = 3};
    s2d_animation *animation = s2d_animation_create((s2d_frame *[]){frame, frame, frame}, 3, &desc);
    assert_int_equal(s2d_animation_count_frames(animation), 3);
    assert_near(s2d_animation_get_duration(animation), 0.6, 1e-6);
    assert_plays(s, animation, "011222011");
}

static s2d_atlas *load_names(stage *s, const char *const *names) {
    static diary file;
    file = (diary){"tiny.png\nsize: 2,2\n"};
    for (; *names; names++) {
        write_down(&file, *names);
        write_down(&file, "\nbounds: 0,0,1,1\n");
    }
    memory_files_add_text(&s->files, "names.atlas", file.text);
    s2d_atlas *atlas = s2d_atlas_load(s->assets, "names.atlas", NULL);
    assert_ok(atlas);
    return atlas;
}

static void assert_picks(const s2d_atlas *atlas, const char *pattern, const char *const *names) {
    const s2d_animation *animation = s2d_animation_from_pattern(atlas, pattern, NULL);
    size_t count = 0;
    assert_ok(animation);
    for (; names[count]; count++)
        assert_ptr_equal(s2d_animation_get_frame(animation, count), s2d_atlas_find_frame(atlas, names[count]));
    assert_int_equal(s2d_animation_count_frames(animation), count);
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void a_pattern_picks_frames_in_the_order_of_their_numbers(void **state) {
    const s2d_atlas *atlas = load_names(*state, NAMES("run_10", "run_fast_1", "run_9", "run_007", "run_", "run_3.png",
                                                      "5%_2", "a12x", "a22x", "run_99999999999999999999999"));
    assert_picks(atlas, "run_%d", NAMES("run_007", "run_9", "run_10", "run_99999999999999999999999"));
    assert_picks(atlas, "run_%03d", NAMES("run_007", "run_99999999999999999999999"));
    assert_picks(atlas, "run_%d.png", NAMES("run_3.png"));
    assert_picks(atlas, "5%%_%d", NAMES("5%_2"));
    assert_picks(atlas, "a%d2x", NAMES("a12x", "a22x"));
    assert_refused(s2d_animation_from_pattern(atlas, "rum_fast_%d", NULL));
    assert_error_has("the nearest is \"run_fast_1\"");
    for (const char *const *bad = NAMES("run_*", "%d_%d", "run_%s", "run_%", "%%d"); *bad; bad++) {
        assert_refused(s2d_animation_from_pattern(atlas, *bad, NULL));
        assert_error_has("needs one %d");
    }
}

#define CEL(name, duration)                                                                                            \
    "{\"filename\": \"" name "\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": " #duration "}"

static void an_aseprite_tag_brings_its_durations_direction_and_repeats(void **state) {
    stage *s = *state;
    memory_files_add_text(
        &s->files, "hero.json",
        "{\"frames\": [" CEL("a", 500) "," CEL("b", 100) "," CEL("c", 200) "," CEL(
            "d",
            100) "],"
                 "\"meta\": {\"image\": \"tiny.png\", \"frameTags\": ["
                 "{\"name\": \"back\", \"from\": 1, \"to\": 3, \"direction\": \"reverse\"},"
                 "{\"name\": \"wave\", \"from\": 1, \"to\": 3, \"direction\": \"pingpong\", \"repeat\": \"3\"}]}}");
    const s2d_atlas *atlas = s2d_atlas_load(s->assets, "hero.json", NULL);
    if (!atlas) {
        assert_error_has("install"); /* built without the formats component */
        skip();
    }
    assert_plays(s, s2d_animation_from_tag(atlas, "back", NULL), "211021102");
    assert_plays(s, s2d_animation_from_tag(atlas, "wave", NULL), "01121101122.");
    assert_near(s2d_animation_get_duration(s2d_animation_from_tag(atlas, "wave", NULL)), 1, 1e-6);
    const s2d_animation_desc own = {.fps = 10, .direction = S2D_PLAY_FORWARD, .times = S2D_FOREVER};
    assert_plays(s, s2d_animation_from_tag(atlas, "wave", &own), "012012012012");
    assert_null(s2d_animation_from_tag(atlas, "wav", NULL));
    assert_error_has("the nearest is \"wave\"");
}

static void playing_the_same_animation_does_not_restart_it(void **state) {
    const stage *s = *state;
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_animation *animation = s2d_animation_from_tag(make_strip(s, 8), NULL, &(s2d_animation_desc){.times = 1});
    for (int frame = 0; frame < 33; frame++) {
        assert_ok(s2d_sprite_play(sprite, animation));
        s2d_scene_update(s->scene, 1.0F / 60);
    }
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 5);
    s2d_scene_update(s->scene, 1);
    assert_ptr_equal(s2d_sprite_get_animation(sprite), animation);
    assert_false(s2d_sprite_is_playing(sprite));
    s2d_sprite_play(sprite, animation);
    assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_animation_get_frame(animation, 0));
}

static void an_animation_plays_from_any_time(void **state) {
    const stage *s = *state;
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_animation *loop = s2d_animation_from_tag(make_strip(s, 4), NULL, NULL);
    s2d_animation *twice = s2d_animation_from_tag(make_strip(s, 4), NULL, &(s2d_animation_desc){.times = 2});
    assert_ok(s2d_sprite_play_from(sprite, loop, 4.25F));
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 2);
    s2d_scene_update(s->scene, 0.05F);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 3);
    s2d_sprite_play_from(sprite, loop, 0);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 0);

    s2d_sprite_play_from(sprite, twice, 0.7F);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 3);
    s2d_scene_update(s->scene, 0.1F);
    assert_false(s2d_sprite_is_playing(sprite));
    s2d_sprite_play_from(sprite, twice, 1e30F);
    s2d_scene_update(s->scene, 0);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 3);
    assert_false(s2d_sprite_is_playing(sprite));
}

static void speed_outlasts_an_animation_and_stopping_keeps_the_frame(void **state) {
    const stage *s = *state;
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_atlas *strip = make_strip(s, 8);
    assert_near(s2d_sprite_get_animation_speed(sprite), 1, 0);
    assert_ok(s2d_sprite_set_animation_speed(sprite, 2));
    s2d_animation *animation = s2d_animation_from_tag(strip, NULL, NULL);
    s2d_sprite_play(sprite, animation);
    s2d_animation_release(animation);
    s2d_atlas_release(strip);
    s2d_scene_update(s->scene, 0.125F);
    s2d_sprite_set_animation_speed(sprite, 0);
    s2d_scene_update(s->scene, 9);
    s2d_sprite_set_animation_speed(sprite, 0.5F);
    s2d_scene_update(s->scene, 0.1F);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 3);
    assert_ok(s2d_sprite_stop(sprite));
    s2d_scene_update(s->scene, 1);
    assert_null(s2d_sprite_get_animation(sprite));
    assert_near(s2d_frame_get_desc(s2d_sprite_get_frame(sprite)).rect.x, 3, 0);
    assert_near(s2d_sprite_get_animation_speed(sprite), 0.5, 0);
}

static void bad_animations_are_refused_with_their_cause(void **state) {
    const stage *s = *state;
    const s2d_atlas *strip = make_strip(s, 2);
    const struct {
        s2d_animation_desc desc;
        const char *cause;
    } cases[] = {{{.fps = -1}, "fps"},
                 {{.durations = (float[]){1}, .duration_count = 1}, "1 durations for 2 frames"},
                 {{.duration_count = 2}, "at NULL"},
                 {{.durations = (float[]){1, NAN}, .duration_count = 2}, "duration of frame 1"},
                 {{.direction = (s2d_play_direction)9}, "not an s2d_play_direction"},
                 {{.times = -2}, "negative"},
                 {{.mark_count = 1}, "is NULL"},
                 {{.marks = (s2d_animation_mark[]){{2, "hit"}}, .mark_count = 1}, "\"hit\" is on frame 2"},
                 {{.marks = (s2d_animation_mark[]){{1, "a"}, {1, "b"}}, .mark_count = 2}, "two marks"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(s2d_animation_from_tag(strip, NULL, &cases[i].desc));
        assert_error_has(cases[i].cause);
    }
    assert_refused(s2d_animation_create(NULL, 0, NULL));

    s2d_animation *animation = s2d_animation_from_tag(strip, NULL, NULL);
    s2d_scene *other = s2d_scene_create(NULL);
    const s2d_node stranger = add_box(s2d_scene_root(other), 0, 0, 1, 1, RED);
    assert_refused(s2d_sprite_play(stranger, animation));
    assert_refused(s2d_animation_create(
        (s2d_frame *[]){s2d_animation_get_frame(animation, 0), s2d_sprite_get_frame(stranger)}, 2, NULL));
    assert_error_has("another store");
    s2d_scene_destroy(other);
    assert_refused(s2d_sprite_play(s->root, animation));
    assert_refused(s2d_sprite_play_from(add_sprite(s->root, s->white, 0, 0), animation, -1));
    assert_refused(s2d_animation_get_frame(animation, 2));
}

static void a_frame_set_by_hand_lasts_only_on_a_stopped_sprite(void **state) {
    const stage *s = *state;
    const s2d_atlas *strip = make_strip(s, 3);
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_frame *pose = s2d_sprite_get_frame(sprite);
    assert_ok(s2d_sprite_play(sprite, s2d_animation_from_tag(strip, NULL, NULL)) && s2d_sprite_set_frame(sprite, pose));
    s2d_scene_update(s->scene, 0.15F);
    assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_atlas_get_frame(strip, 1));
    assert_ok(s2d_sprite_stop(sprite) && s2d_sprite_set_frame(sprite, pose));
    s2d_scene_update(s->scene, 0.15F);
    assert_ptr_equal(s2d_sprite_get_frame(sprite), pose);
}

/* An 8 x 8 frame, until an animation of 1 x 1 frames takes its next step. */
static s2d_node add_posing_sprite(const stage *s, float x, float y) {
    const s2d_node sprite = add_sprite(s->root, s->white, x, y);
    assert_ok(s2d_sprite_play(sprite, s2d_animation_from_tag(make_strip(s, 3), NULL, NULL)));
    s2d_scene_update(s->scene, 0.05F);
    (void)count_visible(s->camera);
    assert_ok(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(s->white)));
    return sprite;
}

static void transforms_follow_the_step_after_a_frame_set_by_hand(void **state) {
    const stage *s = *state;
    const s2d_node sprite = add_posing_sprite(s, 100, 100);
    assert_near(s2d_node_to_world(sprite, 0, 0).x, 96, 0);
    s2d_scene_update(s->scene, 0.1F);
    assert_near(s2d_node_to_world(sprite, 0, 0).x, 99.5, 0);
}

static void children_follow_that_step_while_their_parent_is_out_of_view(void **state) {
    const stage *s = *state;
    const s2d_node parent = add_posing_sprite(s, -100, 100);
    const s2d_node child = add_box(parent, 101, 0, 2, 2, WHITE);
    assert_int_equal(count_visible(s->camera), 0);
    s2d_scene_update(s->scene, 0.1F);
    assert_visible(s->camera, child);

    assert_ok(s2d_sprite_set_frame(parent, s2d_texture_get_frame(s->white)));
    assert_int_equal(count_visible(s->camera), 0);
    s2d_scene_update(s->scene, 0.1F);
    assert_visible(s->camera, child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(directions_and_times_give_the_order),
        stage_test(a_tag_can_be_played_by_name_in_every_frame),
        stage_test(each_frame_may_have_its_own_duration),
        stage_test(a_pattern_picks_frames_in_the_order_of_their_numbers),
        stage_test(an_aseprite_tag_brings_its_durations_direction_and_repeats),
        stage_test(playing_the_same_animation_does_not_restart_it),
        stage_test(an_animation_plays_from_any_time),
        stage_test(speed_outlasts_an_animation_and_stopping_keeps_the_frame),
        stage_test(a_frame_set_by_hand_lasts_only_on_a_stopped_sprite),
        stage_test(transforms_follow_the_step_after_a_frame_set_by_hand),
        stage_test(children_follow_that_step_while_their_parent_is_out_of_view),
        stage_test(bad_animations_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
