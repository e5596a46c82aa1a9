/* Scene files that change while the game holds their nodes. */
#include "scene_files/fixture.h"

#include <stdio.h>
#include <string.h>

static void reload(stage *s, uint64_t scenes) {
    const s2d_reload_stats stats = s2d_assets_reload(s->assets);
    assert_string_equal(s->log.counts[S2D_LOG_ERROR] ? s->log.text : "", "");
    assert_int_equal(stats.failures, 0);
    assert_int_equal(stats.scenes, scenes);
}

static void what_the_file_changes_is_taken_unless_the_game_has_changed_it(void **state) {
    stage *s = *state;
    write_root("a.json",
               "{'position': [1, 1], 'opacity': 0.5, 'children': [{'kind': 'label', 'name': 'sign', 'text': 'old'}]}");
    const s2d_node tops[] = {spawn(s->root, "a.json"), spawn(s->root, "a.json"), s2d_node_load(s->root, "a.json")};
    const s2d_node sign = s2d_node_find(tops[2], "sign");
    s2d_node_set_position(tops[1], 9, 9);
    s2d_node_set_rotation(tops[1], 30);
    reload(s, 0);

    write_root("a.json", "{'position': [2, 2], 'children': [{'kind': 'label', 'name': 'sign', 'text': 'new'}]}");
    reload(s, 2);
    for (size_t i = 0; i < 3; i++) {
        assert_point(s2d_node_get_position(tops[i]), i == 1 ? 9 : 2, i == 1 ? 9 : 2, 0);
        assert_near(s2d_node_get_opacity(tops[i]), 1, 0);
        assert_string_equal(s2d_label_get_text(s2d_node_find(tops[i], "sign")), "new");
    }
    assert_near(s2d_node_get_rotation(tops[1]), 30, 0);
    assert_same_node(s2d_node_find(tops[2], "sign"), sign);
    assert_int_equal(s2d_node_count_children(s->root), 3);
    assert_near(s2d_node_get_opacity(spawn(s->root, "a.json")), 1, 0);
    reload(s, 0);
}

static void nodes_come_go_and_move_around_the_games_own(void **state) {
    stage *s = *state;
    write_root("a.json", "{'children': [{'name': 'back'}, {'name': 'gone', 'position': [5, 0]}, {'name': 'front'}, "
                         "{'name': 'mover'}, {'name': 'dead'}]}");
    const s2d_node top = s2d_node_load(s->root, "a.json"), hero = s2d_node_create(top);
    const s2d_node gone = s2d_node_find(top, "gone"), coin = s2d_node_create(gone), mover = s2d_node_find(top, "mover");
    s2d_node_set_name(hero, "hero");
    s2d_node_set_name(coin, "coin");
    s2d_node_raise(s2d_node_find(top, "front"));
    s2d_node_destroy(s2d_node_find(top, "dead"));

    write_root("a.json", "{'children': [{'name': 'sky'}, {'name': 'back'}, {'name': 'dead', 'children': [{}]},"
                         "{'kind': 'guard', 'name': 'box', 'target': 'back', 'children': [{'name': 'mover'}, {'name': "
                         "'lid'}]}, {'name': 'front'}]}");
    reload(s, 1);
    assert_string_equal(child_names(top), "sky back hero box coin front ");
    assert_string_equal(child_names(s2d_node_find(top, "box")), "mover lid ");
    assert_false(s2d_node_is_valid(gone));
    assert_point(s2d_node_get_position(coin), 5, 0, 0);
    assert_same_node(s2d_node_find(top, "box/mover"), mover);
    assert_same_node(s2d_node_get_property(s2d_node_find(top, "box"), "target").node, s2d_node_find(top, "back"));
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 10);
}

static void an_asset_that_is_defined_as_before_stays_and_plays_on(void **state) {
    stage *s = *state;
    write_root(
        "a.json",
        "{'kind': 'sprite', 'material': 'art/wave.glsl', 'animation': {'atlas': 'art/atlas.json', 'tag': 'run'}}");
    const s2d_node sprite = spawn(s->root, "a.json");
    const s2d_material *material = s2d_node_get_material(sprite);
    s2d_scene_update(s->scene, 0.25F);
    write_root("a.json", "{'kind': 'sprite', 'z': 1, 'material': 'art/wave.glsl', 'animation': {'atlas': "
                         "'art/atlas.json', 'tag': 'run'}}");
    reload(s, 1);
    assert_int_equal(s2d_sprite_get_animation_index(sprite), 2);
    assert_ptr_equal(s2d_node_get_material(sprite), material);
    assert_ptr_equal(s2d_node_get_material(spawn(s->root, "a.json")), material);

    write_root("a.json", "{'kind': 'sprite', 'animation': {'atlas': 'art/atlas.json', 'tag': 'run', 'fps': 2}}");
    reload(s, 1);
    assert_near(s2d_animation_get_duration(s2d_sprite_get_animation(sprite)), 2, 0);
    assert_null(s2d_node_get_material(sprite));
}

static void a_change_reaches_instances_inside_other_files_but_not_their_overrides(void **state) {
    stage *s = *state;
    write_root("orc.json", "{'z': 1, 'children': [{'name': 'club', 'rotation': 10}]}");
    write_root("pair.json", "{'children': [{'prefab': 'orc.json', 'name': 'a'}, {'prefab': 'orc.json', 'name': 'b', "
                            "'overrides': {'club': {'rotation': 45}}}]}");
    write_root("level.json", "{'children': [{'prefab': 'pair.json', 'name': 'pair'}]}");
    const s2d_node level = s2d_node_load(s->root, "level.json"), a = s2d_node_find(level, "pair/a");
    const s2d_node pair = spawn(s->root, "pair.json"), stray = s2d_node_find(pair, "a");
    s2d_node_set_parent(stray, s->root);
    s2d_node_destroy(pair);

    write_root("orc.json", "{'z': 2, 'children': [{'name': 'club', 'rotation': 20}, {'name': 'hat'}]}");
    reload(s, 3);
    assert_near(s2d_node_get_rotation(s2d_node_find(a, "club")), 20, 0);
    assert_near(s2d_node_get_rotation(s2d_node_find(level, "pair/b/club")), 45, 0);
    assert_string_equal(child_names(a), "club hat ");
    assert_string_equal(child_names(stray), "club hat ");
    assert_ok(s2d_node_save(a, "a.json") && s2d_node_save(level, "again.json"));
    assert_file_has("a.json", "'prefab': 'orc.json',\n    'name': 'a'\n");
    assert_file_has("again.json", "{'prefab': 'pair.json', 'name': 'pair'}\n");
}

static void a_broken_save_keeps_the_old_and_is_logged_once(void **state) {
    stage *s = *state;
    static const char *const broken[] = {"{'z': 2", "{'z': 2, 'colour': '#fff'}",
                                         "{'children': [{'prefab': 'b.json'}]}"};
    write_root("a.json", "{'z': 1}");
    write_root("b.json", "{'prefab': 'a.json'}");
    const s2d_node a = spawn(s->root, "a.json"), b = spawn(s->root, "b.json");
    for (size_t i = 0; i < 3; i++) {
        write_root("a.json", broken[i]);
        assert_int_equal(s2d_assets_reload(s->assets).failures + s2d_assets_reload(s->assets).failures, 2);
        assert_int_equal(s->log.counts[S2D_LOG_ERROR], i + 1);
        assert_int_equal(s2d_node_get_z(a) + s2d_node_get_z(spawn(s->root, "a.json")), 2);
    }
    assert_non_null(strstr(s->log.text, "cycle"));
    s->log = (caught_log){0};
    write_root("a.json", "{'z': 3}");
    reload(s, 2);
    assert_int_equal(s2d_node_get_z(a) + s2d_node_get_z(b), 6);

    write_root("a.json", "{'kind': 'label'}");
    assert_int_equal(s2d_assets_reload(s->assets).failures, 2);
    assert_non_null(strstr(s->log.text, "its top node is of another kind"));
    assert_int_equal(s2d_node_get_z(a), 3);
}

static void a_scenes_cameras_follow_too(void **state) {
    stage *s = *state;
    write_json("a.json", "{'scene2d': 1, 'cameras': [{'zoom': 2}], 'root': {'children': [{'name': 'hero'}]}}");
    s2d_scene *scene = s2d_scene_load(s->assets, "a.json");
    write_json("a.json",
               "{'scene2d': 1, 'cameras': [{'zoom': 3, 'followed': 'hero'}, {'mask': 2}], 'root': {'opacity': 0.5,"
               "'children': [{'name': 'hero'}, {'name': 'hud', 'pin': {'camera': 1}}]}}");
    reload(s, 1);
    const s2d_node root = s2d_scene_root(scene);
    s2d_camera *second = s2d_node_get_property(s2d_node_find(root, "hud"), "pin.camera").camera;
    assert_near(s2d_camera_get_zoom(s2d_scene_camera(scene)) + s2d_node_get_opacity(root), 3.5, 0);
    assert_same_node(s2d_camera_get_followed(s2d_scene_camera(scene)), s2d_node_find(root, "hero"));
    assert_int_equal(s2d_camera_get_mask(second), 2);

    write_json("a.json", "{'scene2d': 1, 'cameras': [{}], 'root': {}}");
    reload(s, 1);
    assert_false(s2d_camera_get_enabled(second));
    assert_int_equal(s2d_scene_get_stats(scene).nodes, 1);

    s2d_scene_clear(scene);
    write_json("a.json", "{'scene2d': 1, 'cameras': [{}], 'root': {'children': [{}]}}");
    reload(s, 0);
    s2d_scene_destroy(scene);
}

static void a_map_and_the_file_that_has_it_each_follow_their_own(void **state) {
    stage *s = *state;
    write_root("a.json",
               "{'children': [{'map': 'art/room.tmx', 'name': 'room', 'overrides': {'roof': {'opacity': 0.5}}}]}");
    const s2d_node top = spawn(s->root, "a.json"), map = s2d_node_find(top, "room");
    write_json("art/room.tmx",
               "<map width='1' height='1' tilewidth='8' tileheight='8'><group id='9' name='sky'/>"
               "<layer id='3' name='roof' width='1' height='1'><data encoding='csv'>0</data></layer></map>");
    reload(s, 0);
    assert_ok(s2d_node_save(top, "b.json"));
    assert_file_lacks("b.json", "overrides");

    write_root("a.json", "{'children': [{'map': 'art/room.tmx', 'name': 'room', 'overrides': {'sky': {'z': 4}}}]}");
    reload(s, 1);
    assert_string_equal(child_names(map), "sky roof ");
    assert_near(s2d_node_get_opacity(s2d_map_find_layer(map, "roof")->node), 1, 0);
    assert_int_equal(s2d_node_get_z(s2d_map_find_layer(map, "sky")->node), 4);
}

static void a_map_and_its_file_may_change_at_once(void **state) {
    stage *s = *state;
    char text[256];
    write_root("a.json", "{'children': [{'map': 'art/room.tmx', 'name': 'room'}]}");
    const s2d_node tops[] = {s2d_node_load(s->root, "a.json"), spawn(s->root, "a.json")};
    for (int round = 1; round <= 3; round++) {
        (void)snprintf(text, sizeof text,
                       "<map width='1' height='1' tilewidth='8' tileheight='8'><group id='1%d' name='a%d'/></map>",
                       round, round);
        write_json("art/room.tmx", text);
        (void)snprintf(text, sizeof text, "{'z': %d, 'children': [{'map': 'art/room.tmx', 'name': 'room'}]}", round);
        write_root("a.json", text);
        reload(s, 2);
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(s2d_node_get_z(tops[i]), round);
            assert_int_equal(s2d_node_count_children(s2d_node_find(tops[i], "room")), 1);
        }
    }
}

static void a_load_that_no_longer_fits_its_map_says_so_and_stays(void **state) {
    stage *s = *state;
    write_root("a.json", "{'map': 'art/room.tmx', 'overrides': {'roof': {'z': 1}}}");
    const s2d_node map = s2d_node_load(s->root, "a.json");
    write_json("art/room.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><group id='9' name='a'/></map>");
    write_root("a.json", "{'map': 'art/room.tmx', 'z': 2}");
    assert_int_equal(s2d_assets_reload(s->assets).failures + s2d_assets_reload(s->assets).failures, 2);
    assert_int_equal(s->log.counts[S2D_LOG_ERROR], 1);
    assert_non_null(strstr(s->log.text, "a.json: load it again"));
    assert_string_equal(child_names(map), "a ");
    assert_int_equal(s2d_node_get_z(map), 0);
}

static int builds;

static bool count_build(s2d_node node, void *data, s2d_variant value) {
    (void)node;
    *(bool *)data = value.boolean;
    builds++;
    return true;
}

static void a_load_builds_its_file_once_until_there_is_a_reload(void **state) {
    stage *s = *state;
    static const s2d_property_desc row = {"on", S2D_VARIANT_BOOL, .size = sizeof(bool), .set = count_build};
    static const s2d_kind lamp = {.name = "lamp", .data_size = sizeof(bool), .properties = &row, .property_count = 1};
    assert_ok(s2d_assets_add_kind(s->assets, &lamp));
    write_root("a.json", "{'kind': 'lamp', 'on': true}");
    write_json("b.json", "{'scene2d': 1, 'cameras': [{}], 'root': {'children': [{'kind': 'lamp', 'on': true}]}}");
    s2d_scene *scene = s2d_scene_load(s->assets, "b.json");
    assert_ok(scene && s2d_node_load(s->root, "a.json").scene);
    assert_int_equal(builds, 2);
    reload(s, 0);
    reload(s, 0);
    assert_int_equal(builds, 4);
    s2d_scene_destroy(scene);
}

static void saving_over_its_own_file_adds_nothing_twice(void **state) {
    stage *s = *state;
    write_root("level.json", "{}");
    const s2d_node level = s2d_node_load(s->root, "level.json");
    const s2d_node edited = spawn(level, "runner.scene.json"), other = spawn(s->root, "runner.scene.json");
    s2d_node_set_name(s2d_node_create(edited), "sword");
    assert_ok(s2d_node_save(edited, "runner.scene.json") && s2d_node_save(level, "level.json"));
    assert_file_has("level.json", "{'prefab': 'runner.scene.json'}");
    assert_string_equal(child_names(spawn(s->root, "runner.scene.json")), "shadow head sword ");
    reload(s, 1);
    assert_string_equal(child_names(level), "runner ");
    assert_string_equal(child_names(edited), "shadow head sword ");
    assert_string_equal(child_names(other), "shadow head sword ");

    /* Now it is a part of the level's file. */
    s2d_node_create(edited);
    assert_ok(s2d_node_save(edited, "runner.scene.json"));
    reload(s, 2);
    assert_int_equal(s2d_node_count_children(edited) + s2d_node_count_children(other), 8);
}

static void destroy_scene(void *data) {
    stage *s = data;
    s2d_scene_destroy(s->scene);
    s->scene = NULL;
}

static void a_callback_may_destroy_the_scene_in_a_reload(void **state) {
    stage *s = *state;
    write_root("a.json", "{'children': [{'name': 'trap'}]}");
    for (int i = 0; i < 3; i++)
        s2d_node_set_user_data(s2d_node_find(spawn(s->root, "a.json"), "trap"), s, i == 1 ? destroy_scene : NULL);
    write_root("a.json", "{}");
    reload(s, 1);
    assert_null(s->scene);
    assert_false(s2d_assets_uses_file(s->assets, "a.json"));
}

int test_reloading(void) {
    const struct CMUnitTest tests[] = {
        disk_test(what_the_file_changes_is_taken_unless_the_game_has_changed_it),
        disk_test(nodes_come_go_and_move_around_the_games_own),
        disk_test(an_asset_that_is_defined_as_before_stays_and_plays_on),
        disk_test(a_change_reaches_instances_inside_other_files_but_not_their_overrides),
        disk_test(a_broken_save_keeps_the_old_and_is_logged_once),
        disk_test(a_scenes_cameras_follow_too),
        disk_test(a_map_and_the_file_that_has_it_each_follow_their_own),
        disk_test(a_map_and_its_file_may_change_at_once),
        disk_test(a_load_that_no_longer_fits_its_map_says_so_and_stays),
        disk_test(a_load_builds_its_file_once_until_there_is_a_reload),
        disk_test(saving_over_its_own_file_adds_nothing_twice),
        disk_test(a_callback_may_destroy_the_scene_in_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
