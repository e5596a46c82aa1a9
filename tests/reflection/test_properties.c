/* Properties by name: paths, a game's own kinds and tweens. For the built-in rows, see rows.c. */
#include "reflection/every_kind.h"
#include "support/picture.h"

#include <math.h>
#include <string.h>

#define NUMBER s2d_variant_from_number
#define TEXT s2d_variant_from_text
#define assert_refused_for(call, reason) (assert_refused(call), assert_error_has(reason))

static double number_of(s2d_node node, const char *path) {
    const s2d_variant value = s2d_node_get_property(node, path);
    assert_ok(value.type);
    return value.type == S2D_VARIANT_FLOAT ? value.number : (double)value.integer;
}

static void a_path_leads_into_vectors_records_and_lists(void **state) {
    stage *s = *state;
    const s2d_node label = s2d_label_create(s->root, "abc", &(s2d_text_style){.size = 10, .language = "ja"});
    assert_ok(s2d_node_add_filter(label, s2d_filter_blur(2)) && s2d_node_add_filter(label, s2d_filter_glow(1, 1, RED)));
    assert_ok(s2d_node_set_property(label, "position.y", NUMBER(7)));
    assert_ok(s2d_node_set_property(label, "style.align", TEXT("center")));
    assert_ok(s2d_node_set_property(label, "filters.1.color.g", NUMBER(9)));
    assert_ok(s2d_node_set_property(label, "clip-rect.w", NUMBER(5)));
    assert_ok(s2d_node_set_property(label, "markup", TEXT("[b]x[/b]y")));
    assert_point(s2d_node_get_position(label), 0, 7, 0);
    assert_int_equal(s2d_label_get_style(label).align, S2D_TEXT_ALIGN_CENTER);
    assert_string_equal(s2d_label_get_style(label).language, "ja");
    assert_int_equal(s2d_label_count_spans(label), 1);
    char text[256];
    const s2d_binding filters = s2d_node_bind(label, "filters");
    s2d_variant_format(filters.desc, s2d_binding_get(filters), text, sizeof text);
    assert_string_equal(text, "[{radius=2} {type=glow radius=1 color=#FF0900FF}]");
    assert_ok(s2d_node_set_property(label, "filters.0", s2d_node_get_property(label, "filters.1")));
    assert_near(number_of(label, "filters.0.color.g"), 9, 0);
    assert_ok(s2d_camera_set_property(s->camera, "zoom", NUMBER(2)));
    assert_near(s2d_camera_get_property(s->camera, "zoom").number, 2, 0);
}

static void a_bad_path_or_value_is_refused_with_its_cause(void **state) {
    stage *s = *state;
    const s2d_node node = add_sprite(s->root, s->white, 1, 2);
    assert_refused_for(s2d_node_bind(node, "opacty").desc, "the nearest is \"opacity\"");
    assert_refused_for(s2d_node_bind(node, "position.z").desc, "member of \"position\"");
    assert_refused_for(s2d_node_bind(node, "z.x").desc, "member of \"z\"");
    assert_refused_for(s2d_node_bind(node, "filters.-1").desc, "an index");
    assert_refused_for(s2d_node_bind(node, "").desc, "no property");
    assert_null(s2d_node_bind(node, NULL).desc);
    assert_refused_for(s2d_node_get_property(node, "filters.0").type, "has 0 items");
    assert_refused_for(s2d_node_set_property(node, "opacity", NUMBER(2)), "at most 1");
    assert_refused_for(s2d_node_set_property(node, "z", NUMBER(0.5)), "whole number");
    assert_refused_for(s2d_node_set_property(node, "z", NUMBER(3e9)), "at most 2147483647");
    assert_refused_for(s2d_node_set_property(node, "position.x", NUMBER(1e39)), "at most");
    assert_refused_for(s2d_node_set_property(node, "rotation", NUMBER(NAN)), "NaN");
    assert_refused_for(s2d_node_set_property(node, "position", TEXT("here")), "takes a vec2, but is given a text");
    assert_refused_for(s2d_node_set_property(node, "blend", TEXT("aditive")), "the nearest is \"additive\"");
    assert_refused_for(s2d_node_set_property(node, "skew.x", NUMBER(90)), "right angle");
    assert_refused_for(s2d_node_create_by_name(s->root, "sprit").scene, "the nearest is \"sprite\"");

    s2d_binding binding = s2d_node_bind(node, "flip-x");
    binding.node = s->root;
    assert_refused_for(s2d_binding_get(binding).type, "is not a sprite");
    s2d_camera *camera = s2d_camera_create(s->scene, NULL);
    binding = s2d_camera_bind(camera, "zoom");
    s2d_camera_destroy(camera);
    assert_non_null(s2d_camera_create(s->scene, NULL));
    assert_refused_for(s2d_binding_set(binding, NUMBER(2)), "was destroyed");
}

static void zero_alone_is_not_the_default(void **state) {
    stage *s = *state;
    const s2d_node light = s2d_light_create(s->root, NULL),
                   emitter = s2d_emitter_create(s->root, &(s2d_emitter_desc){.rate = 50});
    assert_ok(s2d_node_set_property(light, "light.intensity", NUMBER(0)));
    assert_ok(s2d_node_set_property(emitter, "emitter.rate", NUMBER(0)));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(s2d_light_get_desc(light).intensity, 0, 1e-5);
    assert_near(number_of(emitter, "particle-count"), 0, 0);
}

static void a_finished_burst_is_saved_to_run_again(void **state) {
    stage *s = *state;
    const s2d_node burst = s2d_emitter_create(s->root, &(s2d_emitter_desc){.burst = 5}),
                   stream = s2d_emitter_create(s->root, NULL);
    const s2d_node timed = s2d_emitter_create(s->root, &(s2d_emitter_desc){.duration = 0.2F});
    for (int i = 0; i < 9; i++)
        s2d_scene_update(s->scene, 0.5F);
    assert_ok(s2d_emitter_stop(stream));
    assert_false(s2d_binding_should_save(s2d_node_bind(burst, "emitting")));
    assert_false(s2d_binding_should_save(s2d_node_bind(timed, "emitting")));
    assert_true(s2d_binding_should_save(s2d_node_bind(stream, "emitting")));
}

static void a_node_whose_actions_sleep_catches_up_first(void **state) {
    stage *s = *state;
    const s2d_node node = add_sprite(s->root, s->white, 9000, 0);
    assert_ok(s2d_action_run(node, s2d_forever(s2d_move_by(10, 0, 1, S2D_EASE_LINEAR))).scene);
    for (int i = 0; i < 100; i++) {
        s2d_scene_update(s->scene, 0.1F);
        assert_int_equal(count_visible(s->camera), 0);
    }
    assert_ok(s2d_node_set_property(node, "position", s2d_variant_from_vec2(8000, 0)));
    assert_point(s2d_node_get_position(node), 8000, 0, 0);
}

typedef struct patrol {
    s2d_vec2 stops[2];
    int8_t turn;
} patrol;

typedef struct enemy {
    int health;
    double speed;
    int mood;
    char title[8];
    s2d_frame *portrait;
    patrol route;
    const char *motto;
    float armor;
} enemy;

static s2d_variant get_shield(s2d_node node, const void *data) {
    (void)node;
    return NUMBER(((const enemy *)data)->armor * 2);
}

static bool set_shield(s2d_node node, void *data, s2d_variant value) {
    ((enemy *)data)->armor = (float)value.number / 2;
    if (value.number > 90)
        s2d_node_destroy(node);
    return value.number != 13;
}

static void destroy_enemy(void *data) {
    s2d_frame_release(((enemy *)data)->portrait);
}

static const s2d_property_desc stop = {"stop", S2D_VARIANT_VEC2, .size = sizeof(s2d_vec2)};
static const s2d_property_desc route_members[] = {
    {"stops", S2D_VARIANT_LIST, S2D_FIELD(patrol, stops), .in_place = true, .item = &stop},
    {"turn", S2D_VARIANT_INT, S2D_FIELD(patrol, turn)}};
static const s2d_property_desc enemy_properties[] = {
    {"health", S2D_VARIANT_INT, S2D_FIELD(enemy, health), .max = 100, .initial.integer = 100},
    {"speed", S2D_VARIANT_FLOAT, S2D_FIELD(enemy, speed), .initial.number = 0.1},
    {"mood", S2D_VARIANT_ENUM, S2D_FIELD(enemy, mood), .names = (const char *const[]){"calm", "angry", NULL}},
    {"title", S2D_VARIANT_TEXT, S2D_FIELD(enemy, title), .in_place = true, .initial.text = "imp"},
    {"portrait", S2D_VARIANT_FRAME, S2D_FIELD(enemy, portrait)},
    {"route", S2D_VARIANT_RECORD, S2D_FIELD(enemy, route), S2D_MEMBERS(route_members)},
    {"motto", S2D_VARIANT_TEXT, S2D_FIELD(enemy, motto)},
    {"shield", S2D_VARIANT_FLOAT, .get = get_shield, .set = set_shield}};
static const s2d_kind enemy_kind = {"enemy", sizeof(enemy), .destroy = destroy_enemy, .properties = enemy_properties,
                                    .property_count = sizeof enemy_properties / sizeof *enemy_properties};

static s2d_node create_enemy(s2d_node parent) {
    assert_ok(s2d_assets_add_kind(s2d_scene_assets(parent.scene), &enemy_kind));
    return s2d_node_create_by_name(parent, "enemy");
}

static void a_games_kind_needs_only_offsets(void **state) {
    stage *s = *state;
    const s2d_node node = create_enemy(s->root);
    const enemy *data = s2d_node_get_kind_data(node, &enemy_kind);
    char text[256];
    s2d_node_dump(node, text, sizeof text);
    assert_string_equal(text, "enemy #2\n");
    assert_true(data->health == 100 && data->speed == 0.1 && strcmp(data->title, "imp") == 0);

    s2d_frame *frame = s2d_frame_create(s->white, NULL);
    assert_ok(s2d_node_set_property(node, "portrait", (s2d_variant){S2D_VARIANT_FRAME, .frame = frame}));
    s2d_frame_release(frame);
    assert_ok(s2d_node_set_property(node, "mood", TEXT("angry")) &&
              s2d_node_set_property(node, "title", TEXT("warlock")));
    assert_ok(s2d_node_set_property(node, "route.stops.1.y", NUMBER(4)) &&
              s2d_node_set_property(node, "route.turn", NUMBER(-3)));
    assert_ok(s2d_node_set_property(node, "shield", NUMBER(8)));
    s2d_node_dump(node, text, sizeof text);
    assert_string_equal(text, "enemy #2 mood=angry title=\"warlock\" portrait=(0 0 8 8) "
                              "route={stops=[(0 0) (0 4)] turn=-3} shield=8\n");
    assert_true(data->mood == 1 && data->route.turn == -3 && data->armor == 4);

    assert_refused_for(s2d_node_set_property(node, "title", TEXT("sorcerer")), "room for 7 bytes");
    assert_refused_for(s2d_node_set_property(node, "route.turn", NUMBER(128)), "at most 127");
    assert_refused_for(s2d_node_set_property(node, "mood", NUMBER(2)), "at most 1");
    assert_refused_for(s2d_node_set_property(node, "motto", TEXT("dangling")), "needs `set`");
    assert_refused_for(s2d_node_set_property(node, "shield", NUMBER(13)), "refused");
    const s2d_variant bad = {S2D_VARIANT_RECORD, .record = &(patrol){.stops = {{NAN, 0}}}};
    assert_refused_for(s2d_node_set_property(node, "route", bad), "NaN");
}

static void a_games_unsound_row_is_refused(void **state) {
    static s2d_property_desc row;
    static const s2d_kind kind = {"bad", 8, .properties = &row, .property_count = 1};
    const struct {
        s2d_property_desc row;
        const char *reason;
    } cases[] = {{{"a", S2D_VARIANT_INT, .offset = 6, .size = 4}, "outside its struct"},
                 {{"a", S2D_VARIANT_VEC2, .size = 4}, "does not fit its type"},
                 {{"a", S2D_VARIANT_ENUM, .size = 4}, "has no names"},
                 {{"a", S2D_VARIANT_RECORD, .size = 8, .members = &row, .member_count = 1}, "more than 8 deep"},
                 {{"a", .size = 4}, "has no type"},
                 {{"z", S2D_VARIANT_INT, .size = 4}, "all nodes have"}};
    const s2d_node node = s2d_node_create_kind(((stage *)*state)->root, &kind, NULL);
    assert_ok(s2d_assets_add_kind(s2d_scene_assets(node.scene), &kind));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        row = cases[i].row;
        assert_refused_for(s2d_node_bind(node, row.name).desc, cases[i].reason);
        assert_refused_for(s2d_node_list_properties(node, NULL, 0), cases[i].reason);
        assert_refused_for(s2d_node_create_by_name(node, "bad").scene, cases[i].reason);
    }
}

static s2d_action to(const char *path, double goal) {
    return s2d_tween_property(path, NUMBER(goal), 1, S2D_EASE_LINEAR);
}

static void a_tween_starts_from_the_value_that_it_finds(void **state) {
    stage *s = *state;
    const s2d_node node = create_enemy(s->root), shape = s2d_shape_create_rect(s->root, 4, 4);
    char path[] = "health";
    assert_ok(s2d_action_run(node, S2D_SEQUENCE(to(path, 50), to("health", 0), to("mood", 1))).scene);
    path[0] = '?';
    assert_ok(s2d_action_run(shape, s2d_tween_property("fill", s2d_variant_from_color(RED), 2, S2D_EASE_LINEAR)).scene);
    assert_ok(s2d_action_run(shape, s2d_tween_camera_property(s->camera, "zoom", NUMBER(3), 1, S2D_EASE_LINEAR)).scene);
    assert_ok(s2d_node_set_property(node, "health", NUMBER(90)));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(number_of(node, "health"), 70, 0);
    assert_near(s2d_camera_get_zoom(s->camera), 2, 1e-5);
    s2d_scene_update(s->scene, 1);
    assert_near(number_of(node, "health"), 25, 0);
    assert_near(s2d_shape_get_fill(shape).g, 64, 0);
    s2d_scene_update(s->scene, 1);
    assert_near(number_of(node, "mood"), 0, 0);
    s2d_scene_update(s->scene, 1);
    assert_true(number_of(node, "mood") == 1 && number_of(node, "health") == 0 && s2d_camera_get_zoom(s->camera) == 3);

    /* It overshoots only as far as the range. */
    assert_ok(s2d_action_run(node, s2d_tween_property("health", NUMBER(100), 1, S2D_EASE_BACK_OUT)).scene);
    s2d_scene_update(s->scene, 0.7F);
    assert_near(number_of(node, "health"), 100, 0);
    assert_int_equal(s->log.counts[S2D_LOG_ERROR], 0);
    assert_refused_for(s2d_action_run(node, to("helth", 1)).scene, "the nearest is \"health\"");
    assert_refused_for(s2d_action_run(node, to("health", 101)).scene, "at most 100");
    assert_refused_for(s2d_action_run(node, to("route", 1)).scene, "name one of its members");
}

static void a_tween_takes_over_and_a_round_trip_leaves_no_trace(void **state) {
    stage *s = *state;
    const s2d_node node = s2d_light_create(s->root, NULL);
    const s2d_action_id first = s2d_action_run(node, to("light.radius", 400)),
                        other = s2d_action_run(node, to("light.angle", 80));
    const s2d_action_id move = s2d_action_run(node, s2d_move_to(9, 9, 1, S2D_EASE_LINEAR));
    s2d_scene_update(s->scene, 0.5F);
    assert_ok(s2d_action_run(node, S2D_SEQUENCE(s2d_wait(0), to("light.radius", 100))).scene);
    assert_ok(
        s2d_action_run(node, s2d_tween_property("position", s2d_variant_from_vec2(0, 0), 1, S2D_EASE_LINEAR)).scene);
    s2d_scene_update(s->scene, 0.25F);
    assert_true(!s2d_action_is_running(first) && !s2d_action_is_running(move) && s2d_action_is_running(other));
    assert_near(number_of(node, "light.radius"), 250, 1e-3);
    s2d_scene_update(s->scene, 1);

    const s2d_action pulse = s2d_back_and_forth(to("light.intensity", 3));
    for (int i = 0; i < 3; i++) {
        assert_ok(s2d_action_run(node, pulse).scene);
        s2d_scene_update(s->scene, 0.5F);
        assert_near(number_of(node, "light.intensity"), 2, 1e-5);
    }
    assert_ok(s2d_node_stop_actions(node));
    assert_near(number_of(node, "light.intensity"), 1, 0);
    const s2d_action steps[] = {to("light.intensity", 3), to("light.intensity", 0)};
    assert_ok(s2d_action_run(node, s2d_back_and_forth(s2d_sequence(steps, 2))).scene);
    s2d_scene_update(s->scene, 2.5F);
    assert_near(number_of(node, "light.intensity"), 1.5, 1e-5);
    s2d_scene_update(s->scene, 2);
    assert_near(number_of(node, "light.intensity"), 1, 0);
}

static void a_tween_outlasts_what_it_changes(void **state) {
    stage *s = *state;
    const s2d_node node = create_enemy(s->root), filtered = s2d_node_create(s->root);
    s2d_camera *camera = s2d_camera_create(s->scene, NULL);
    assert_ok(s2d_action_run(node, to("shield", 100)).scene && s2d_node_add_filter(filtered, s2d_filter_blur(1)));
    assert_ok(s2d_action_run(filtered, to("filters.0.radius", 5)).scene);
    assert_ok(s2d_action_run(filtered, s2d_tween_camera_property(camera, "zoom", NUMBER(3), 1, S2D_EASE_LINEAR)).scene);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(number_of(filtered, "filters.0.radius"), 3, 1e-5);
    s2d_camera_destroy(camera);
    assert_ok(s2d_node_set_filters(filtered, NULL, 0));
    s2d_scene_update(s->scene, 0.45F);
    s2d_scene_update(s->scene, 0.45F);
    assert_false(s2d_node_is_valid(node));
    assert_int_equal(s->log.counts[S2D_LOG_ERROR], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(every_row_reads_back_what_it_was_given),
                                       stage_test(the_rows_to_save_rebuild_the_picture),
                                       stage_test(all_rows_rebuild_the_picture),
                                       stage_test(a_new_node_has_the_initial_values_and_nothing_to_save),
                                       stage_test(a_failed_allocation_leaves_a_row_as_it_was),
                                       stage_test(a_path_leads_into_vectors_records_and_lists),
                                       stage_test(a_bad_path_or_value_is_refused_with_its_cause),
                                       stage_test(zero_alone_is_not_the_default),
                                       stage_test(a_finished_burst_is_saved_to_run_again),
                                       stage_test(a_node_whose_actions_sleep_catches_up_first),
                                       stage_test(a_games_kind_needs_only_offsets),
                                       stage_test(a_games_unsound_row_is_refused),
                                       stage_test(a_tween_starts_from_the_value_that_it_finds),
                                       stage_test(a_tween_takes_over_and_a_round_trip_leaves_no_trace),
                                       stage_test(a_tween_outlasts_what_it_changes)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
