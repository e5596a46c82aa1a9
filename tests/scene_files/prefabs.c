/* Spawning, and saving instances as instances. */
#include "scene_files/fixture.h"

#include <string.h>

static void an_instance_plays_its_animations_from_when_it_is_spawned(void **state) {
    stage *s = *state;
    s2d_prefab *prefab = s2d_prefab_load(s->assets, "./art/../runner.scene.json");
    assert_ptr_equal(s2d_prefab_load(s->assets, "runner.scene.json"), prefab);
    assert_string_equal(s2d_prefab_get_path(prefab), "runner.scene.json");
    const s2d_node first = s2d_prefab_spawn(prefab, s->root);
    s2d_scene_update(s->scene, 0.15F);
    const s2d_node second = s2d_prefab_spawn(prefab, s->root);
    s2d_scene_update(s->scene, 0.1F);
    assert_int_equal(s2d_sprite_get_animation_index(first), 2);
    assert_int_equal(s2d_sprite_get_animation_index(second), 1);
    assert_ptr_equal(s2d_sprite_get_animation(first), s2d_sprite_get_animation(second));
    assert_string_equal(s2d_label_get_text(s2d_node_find(second, "head/tag")), "ab");
    assert_ptr_equal(s2d_node_get_prefab(second), prefab);
    assert_null(s2d_node_get_prefab(s2d_node_find(second, "head")));
}

static void spawning_takes_one_block_more_than_cloning(void **state) {
    stage *s = *state;
    s2d_prefab *prefab = s2d_prefab_load(s->assets, "runner.scene.json");
    const s2d_node original = s2d_prefab_spawn(prefab, s->root);
    size_t blocks[3] = {s->heap.blocks};
    for (int i = 0; i < 200; i++)
        s2d_sprite_play(s2d_node_clone(original, s->root), s2d_sprite_get_animation(original));
    blocks[1] = s->heap.blocks;
    for (int i = 0; i < 200; i++)
        s2d_prefab_spawn(prefab, s->root);
    blocks[2] = s->heap.blocks;
    assert_in_range(blocks[2] - blocks[1], 200, blocks[1] - blocks[0] + 200 + 20);
}

static void a_prefab_and_its_assets_go_with_their_last_user(void **state) {
    stage *s = *state;
    const s2d_node instance = spawn(s->root, "runner.scene.json");
    assert_true(s2d_assets_uses_file(s->assets, "runner.scene.json"));
    s2d_node_destroy(instance);
    assert_false(s2d_assets_uses_file(s->assets, "runner.scene.json"));
    assert_false(s2d_assets_uses_file(s->assets, "art/atlas.json"));
}

static void references_lead_into_the_instance_itself(void **state) {
    stage *s = *state;
    write_root("post.json", "{'kind': 'guard', 'health': 7, 'mood': 'angry', 'motto': 'halt', 'target': 'gate/#1',"
                            "'posts': [{'node': '.', 'seconds': 2}, {'node': 'gate'}], 'pin': {'point': [1, 1]},"
                            "'children': [{'name': 'gate', 'clip-mask': 'hole', 'children': [{}, {}]}, {'kind': "
                            "'shape', 'name': 'hole'}]}");
    for (int i = 0; i < 2; i++) {
        const s2d_node top = i ? spawn(s->root, "post.json") : s2d_node_load(s->root, "post.json");
        assert_ok(top.scene);
        const guard *data = s2d_node_get_kind_data(top, &guard_kind);
        assert_true(data->health == 7 && data->mood == 1 && strcmp(data->motto, "halt") == 0 &&
                    data->posts[0].seconds == 2);
        assert_same_node(data->target, s2d_node_get_last_child(s2d_node_find(top, "gate")));
        assert_same_node(data->posts[0].node, top);
        assert_same_node(data->posts[1].node, s2d_node_find(top, "gate"));
        assert_same_node(s2d_node_get_clip_mask(data->posts[1].node), s2d_node_find(top, "hole"));
        assert_true(s2d_node_is_pinned(top));
        assert_int_equal(s2d_node_get_prefab(top) != NULL, i);
    }
}

static void an_instance_is_saved_as_what_differs_from_its_prefab(void **state) {
    stage *s = *state;
    const s2d_node level = s2d_node_create(s->root), plain = spawn(level, "runner.scene.json");
    const s2d_node edited = spawn(level, "runner.scene.json"), head = s2d_node_find(edited, "head");
    s2d_node_set_position(edited, 5, 6);
    s2d_node_destroy(s2d_node_find(edited, "shadow"));
    s2d_node_set_property(s2d_node_find(head, "tag"), "style.size", s2d_variant_from_number(6));
    s2d_node_set_scale(s2d_node_find(head, "hat"), 1, 1);
    s2d_node_set_name(s2d_node_create(head), "feather");
    s2d_node_raise(s2d_node_find(head, "hat"));
    folder_write_text("levels/folder", "");
    assert_ok(s2d_node_save(level, "levels/one.json") && s2d_node_is_valid(plain));
    write_json("expected.json", "{\n"
                                "  'scene2d': 1,\n"
                                "  'root': {\n"
                                "    'children': [\n"
                                "      {'prefab': '../runner.scene.json'},\n"
                                "      {\n"
                                "        'prefab': '../runner.scene.json',\n"
                                "        'position': [5, 6],\n"
                                "        'overrides': {\n"
                                "          'shadow': null,\n"
                                "          'head': {\n"
                                "            'children': [\n"
                                "              {'name': 'feather'},\n"
                                "              'hat'\n"
                                "            ]\n"
                                "          },\n"
                                "          'head/hat': {'scale': [1, 1]},\n"
                                "          'head/tag': {'style': {'size': 6}}\n"
                                "        }\n"
                                "      }\n"
                                "    ]\n"
                                "  }\n"
                                "}\n");
    assert_same_files("levels/one.json", "expected.json");

    const s2d_node loaded = s2d_node_get_last_child(s2d_node_load(s->root, "levels/one.json"));
    assert_ptr_equal(s2d_node_get_prefab(loaded), s2d_node_get_prefab(edited));
    assert_string_equal(child_names(loaded), "head ");
    assert_string_equal(child_names(s2d_node_find(loaded, "head")), "tag feather hat ");
    const s2d_text_style style = s2d_label_get_style(s2d_node_find(loaded, "head/tag"));
    assert_true(style.size == 6 && style.font == s2d_font_load(s->assets, "art/font.fnt", NULL));
}

static void another_animation_keeps_the_time_that_both_have(void **state) {
    stage *s = *state;
    write_root("a.json", "{'kind': 'sprite', 'animation': {'atlas': 'art/atlas.json'}, 'animation-time': 0.25}");
    const s2d_node sprite = spawn(s->root, "a.json");
    s2d_sprite_play_from(sprite, s2d_sprite_get_animation(spawn(s->root, "runner.scene.json")), 0.25F);
    assert_ok(s2d_node_save(sprite, "b.json"));
    assert_near(s2d_sprite_get_animation_time(s2d_node_load(s->root, "b.json")), 0.25, 0);
}

static void a_spawned_control_takes_the_theme_around_it(void **state) {
    stage *s = *state;
    write_root("written.json", "{'kind': 'button', 'caption': 'a'}");
    assert_ok(s2d_node_save(s2d_button_create(s->root, "a", NULL, NULL), "saved.json"));
    assert_ok(s2d_node_set_property(s->root, "theme.text-color", s2d_variant_from_color(RED)));
    const s2d_node buttons[] = {spawn(s->root, "written.json"), spawn(s->root, "saved.json"),
                                s2d_node_load(s->root, "saved.json")};
    s2d_scene_update(s->scene, 0);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(s2d_label_get_text_color(s2d_node_get_first_child(buttons[i])).g, 0);
}

static void a_prefab_can_be_a_variant_of_another(void **state) {
    stage *s = *state;
    const s2d_node red = spawn(s->root, "runner.scene.json");
    s2d_node_set_color(red, RED);
    assert_ok(s2d_node_save(red, "red.json"));
    assert_file_has("red.json", "'prefab': 'runner.scene.json',\n    'color': '#ff0000'\n");
    const s2d_node instance = spawn(s->root, "red.json"), loaded = s2d_node_load(s->root, "red.json");
    assert_string_equal(s2d_prefab_get_path(s2d_node_get_prefab(instance)), "red.json");
    assert_string_equal(s2d_prefab_get_path(s2d_node_get_prefab(loaded)), "runner.scene.json");
    assert_true(s2d_sprite_is_playing(instance) && s2d_node_get_color(instance).g == 0);
}

static void a_map_in_a_file_has_its_records_and_keeps_the_games_changes(void **state) {
    stage *s = *state;
    const s2d_node map = s2d_map_load(s->root, "art/room.tmx", NULL);
    s2d_node_set_name(s2d_sprite_load(map, "art/dot.png"), "hero");
    s2d_node_raise(s2d_node_find(map, "roof"));
    s2d_node_destroy(s2d_map_find_object(map, "chest")->node);
    assert_ok(s2d_node_save(map, "level.json"));
    assert_file_has("level.json", "'map': 'art/room.tmx'");
    assert_file_lacks("level.json", "'tiles'");
    s2d_tile_layer_set_tile(s2d_node_find(map, "roof"), 1, 0, 3);
    assert_ok(s2d_node_save(map, "level.json"));

    for (int i = 0; i < 2; i++) {
        const s2d_node loaded = i ? spawn(s->root, "level.json") : s2d_node_load(s->root, "level.json");
        assert_string_equal(child_names(loaded), "ground things hero roof ");
        assert_point(s2d_map_find_object(loaded, "start")->position, 8, 8, 0);
        assert_false(s2d_node_is_valid(s2d_map_find_object(loaded, "chest")->node));
        assert_int_equal(s2d_tile_layer_get_tile(s2d_node_find(loaded, "roof"), 1, 0), 3);
    }
}

static void a_layer_can_have_a_maps_tileset(void **state) {
    stage *s = *state;
    const s2d_node map = s2d_map_load(s->root, "art/room.tmx", NULL);
    assert_ok(s2d_node_save(s2d_node_find(map, "ground"), "ground.json"));
    assert_file_has("ground.json", "'room': 'art/room.tmx'");
    const s2d_node layer = s2d_node_load(s->root, "ground.json");
    assert_int_equal(s2d_tile_layer_get_tile(layer, 3, 1), 8);
    assert_int_equal(s2d_tileset_get_tile_info(s2d_tile_layer_get_tileset(layer), 1)->step_count, 2);
}

static void a_worlds_streamed_levels_are_still_dropped(void **state) {
    stage *s = *state;
    s2d_scene_set_target(s->scene, 64, 64, 1);
    const s2d_node world = s2d_world_load(s->root, "art/rooms.world", NULL);
    assert_ok(s2d_world_stream(world, &s->camera, 1, NULL) && s2d_node_save(world, "world.json"));
    const s2d_node loaded = s2d_node_load(s->root, "world.json");
    assert_ok(s2d_map_find_object(s2d_world_find_level(loaded, "room.tmx")->map, "start"));
    assert_ok(s2d_world_stream(loaded, NULL, 0, NULL));
    assert_int_equal(s2d_node_count_children(loaded), 0);
}

static void a_loader_reads_all_that_a_scene_file_names(void **state) {
    stage *s = *state;
    write_json("levels/one.json",
               "{'scene2d': 1, 'materials': {'wave': '../art/wave.glsl'}, 'root': {'name': 'a.png', 'children': ["
               "{'prefab': '../runner.scene.json'}, {'map': '../art/room.tmx'}, {'particles': '../art/sparks.pex'},"
               "{'kind': 'label', 'text': 'b.png'}, {'kind': 'sprite', 'frame': '../art/normals.png', 'material': "
               "'@wave'}]}}");
    s2d_loader *loader = s2d_loader_create(s->assets, NULL);
    assert_ok(s2d_loader_add(loader, "levels/one.json"));
    while (!s2d_loader_update(loader).done) {
    }
    assert_int_equal(s2d_loader_get_progress(loader).failed, 0);
    assert_int_equal(s2d_loader_get_progress(loader).files, 10);
    static const char *const paths[] = {"levels/one.json", "runner.scene.json", "art/atlas.json", "art/sheet.png",
                                        "art/font.fnt",    "art/room.tmx",      "art/sparks.pex", "art/dot.png",
                                        "art/normals.png", "art/wave.glsl"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        folder_write_text(paths[i], "not to be read again");
    assert_ok(s2d_node_load(s->root, "levels/one.json").scene);

    write_root("broken.json", "{'kind': 'sprite', 'frame': 'absent.png'}");
    assert_ok(s2d_loader_add(loader, "broken.json"));
    while (!s2d_loader_update(loader).done) {
    }
    assert_non_null(strstr(s2d_loader_get_failure(loader, 0), "absent.png"));
}

int test_prefabs(void) {
    const struct CMUnitTest tests[] = {
        disk_test(an_instance_plays_its_animations_from_when_it_is_spawned),
        disk_test(spawning_takes_one_block_more_than_cloning),
        disk_test(a_prefab_and_its_assets_go_with_their_last_user),
        disk_test(references_lead_into_the_instance_itself),
        disk_test(an_instance_is_saved_as_what_differs_from_its_prefab),
        disk_test(another_animation_keeps_the_time_that_both_have),
        disk_test(a_spawned_control_takes_the_theme_around_it),
        disk_test(a_prefab_can_be_a_variant_of_another),
        disk_test(a_map_in_a_file_has_its_records_and_keeps_the_games_changes),
        disk_test(a_layer_can_have_a_maps_tileset),
        disk_test(a_worlds_streamed_levels_are_still_dropped),
        disk_test(a_loader_reads_all_that_a_scene_file_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
