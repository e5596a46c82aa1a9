/* Worlds from LDtk and Tiled, and streaming their levels. */
#include "editors/project.h"
#include "maps/fixture.h"

#include "support/folder.h"

#include <stdio.h>

#define AT(name, x, more) LEVEL(name, "'worldX':" x ",'worldY':0," more, TILES("", TILE("0,0", "0,0", "")))

static const char road[] =
    PROJECT(AT("A", "0", "") "," AT("B", "100", "") "," AT("C", "110", "") "," AT("Cellar", "0", "'worldDepth':-1,"));

static void note(void *user, s2d_node world, const s2d_world_level *level) {
    (void)world;
    char *events = user;
    assert_ok(s2d_map_get_info(level->map));
    (void)snprintf(events + strlen(events), 64 - strlen(events), "%s ", level->name);
}

static s2d_node load_world(fixture *f, const char *text, const s2d_world_desc *desc) {
    add_text(f, "world", text);
    const s2d_node world = s2d_world_load(f->root, "world", desc);
    assert_ok(world.scene);
    return world;
}

static bool look_at(s2d_node world, float x, int depth) {
    s2d_camera *camera = s2d_scene_camera(world.scene);
    s2d_camera_set_design_size(camera, 20, 20);
    s2d_camera_set_position(camera, x, 0);
    return s2d_world_stream(world, &camera, 1, &(s2d_stream_desc){.margin = 25, .depth = depth});
}

static void levels_come_and_go_around_a_camera(void **state) {
    fixture *f = *state;
    char events[64] = "";
    const s2d_node world = load_world(f, road, &(s2d_world_desc){.on_load = note, .on_drop = note, .user = events});
    static const struct {
        float x;
        int depth;
        const char *events;
    } steps[] = {{0, 0, "A "},  {80, 0, "B "}, {80, 0, "C "},           {80, 0, ""},
                 {95, 0, "A "}, {55, 0, "A "}, {0, -1, "Cellar A C B "}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++, events[0] = '\0') {
        assert_ok(look_at(world, steps[i].x, steps[i].depth));
        assert_string_equal(events, steps[i].events);
    }
    assert_int_equal(f->files.opened, 2); /* the project and the sheet, once each */
    const s2d_node pinned = s2d_world_load_level(world, "iB");
    assert_point(s2d_node_to_world(pinned, 0, 32), 100, 0, 0);
    assert_ok(look_at(world, -999, 0));
    assert_int_equal(s2d_node_count_children(world), 1);
    assert_ok(s2d_world_drop_level(world, "B"));
    assert_false(s2d_node_is_valid(pinned));
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 0);
}

static void levels_are_found_by_place(void **state) {
    const s2d_node world = load_world(*state, road, NULL);
    assert_rect(s2d_world_get_info(world)->bounds, 0, -32, 142, 32);
    assert_string_equal(s2d_world_find_level_at(world, 0, -32, -1)->name, "Cellar");
    assert_string_equal(s2d_world_find_level_at(world, 132, -1, 0)->name, "C");
    assert_null(s2d_world_find_level_at(world, 50, -1, 0));
}

static void rows_of_levels_touch(void **state) {
    const s2d_node world =
        load_world(*state,
                   "{" DEFS("", "", "") ",'worlds':[{'identifier':'One'},{'identifier':'Two','worldLayout':'"
                                        "LinearVertical','levels':[" AT("A", "-1", "") "," AT("B", "-1", "") "]}]}",
                   &(s2d_world_desc){.name = "Two"});
    assert_rect(s2d_world_find_level(world, "B")->bounds, 0, -64, 32, 32);
    assert_int_equal(s2d_world_get_info(world)->world_count, 2);
    assert_null(s2d_world_load(world, "world", &(s2d_world_desc){.name = "Too"}).scene);
    assert_error_has("there is no world \"Too\"; the nearest is \"Two\"");
}

static void a_broken_level_stops_no_other(void **state) {
    fixture *f = *state;
    add_text(f, "a.tmx", MAP_TMX("", ""));
    const s2d_node world = load_world(
        f, "{'type':'world','maps':[{'fileName':'gone.tmx','width':9,'height':9},{'fileName':'a.tmx','x':-8,'y':4}]}",
        NULL);
    assert_rect(s2d_world_find_level(world, "a.tmx")->bounds, -8, -36, 32, 32);
    assert_false(look_at(world, 0, 0));
    assert_error_has("gone.tmx: cannot open");
    assert_point(s2d_node_get_position(s2d_world_find_level(world, "a.tmx")->map), -8, -36, 0);
    assert_ok(look_at(world, 0, 0));
}

static void destroy_world(void *user, s2d_node world, const s2d_world_level *level) {
    (void)user, (void)level;
    s2d_node_destroy(world);
}

static void a_callback_may_destroy_the_world(void **state) {
    s2d_node world = load_world(*state, road, &(s2d_world_desc){.on_load = destroy_world});
    look_at(world, 105, 0);
    assert_false(s2d_node_is_valid(world));
    world = load_world(*state, road, &(s2d_world_desc){.on_drop = destroy_world});
    assert_ok(look_at(world, 105, 0));
    look_at(world, 999, 0);
    assert_false(s2d_node_is_valid(world));
}

static void a_reload_moves_levels_and_drops_those_that_have_gone(void **state) {
    fixture *f = *state;
    const s2d_node world = load_world(f, road, NULL), a = s2d_world_load_level(world, "A"),
                   b = s2d_world_load_level(world, "B");
    const s2d_world_level *record = s2d_world_find_level(world, "B");
    add_text(
        f, "world",
        PROJECT("{'identifier':'Renamed','iid':'iB','worldX':7,'worldY':5,'pxWid':32,'pxHei':64,'layerInstances':[]}"));
    const s2d_reload_stats stats = s2d_assets_reload(f->assets);
    assert_true(stats.maps == 2 && stats.failures == 0);
    assert_false(s2d_node_is_valid(a));
    assert_point(s2d_node_get_position(b), 7, -69, 0);
    assert_ptr_equal(s2d_world_find_level(world, "Renamed"), record);
}

static s2d_node load_pattern(s2d_scene *scene, const char *regexp) {
    char text[256];
    (void)snprintf(text, sizeof text,
                   "{\"patterns\":[{\"regexp\":\"%s\",\"multiplierX\":100,\"multiplierY\":10,\"offsetX\":-5}]}",
                   regexp);
    folder_write_text("maps/all.world", text);
    return s2d_world_load(s2d_scene_root(scene), "maps/all.world", NULL);
}

static void patterns_find_maps_in_the_folder(void **state) {
    (void)state;
    static const char *const names[] = {"maps/ow-p007-n-2.tmx", "maps/ow-p007-n-2.tmx~", "maps/ow-p1-n1.png",
                                        "maps/other.tmx"};
    static const char *const good[] = {"ow-p0*(\\\\d+)-n(-?\\\\d+)\\\\.tmx", "^[a-z-]+?([0-9]{1,3})(?:-n)([^.]*).*$",
                                       "p(\\\\w+)\\\\W.(.\\\\d)"};
    static const char *const bad[] = {"(a|b)(c)", "(\\\\d)+(\\\\d)", "(\\\\d+)", "((a)(b)", "[a(b)(c)"};
    caught_log log = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log)});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = assets});
    for (size_t i = 0; i < 4; i++)
        folder_write_text(names[i], "");
    for (size_t i = 0; i < 3; i++) {
        const s2d_world_level *level = s2d_world_get_info(load_pattern(scene, good[i]))->levels;
        assert_true(level && !level->next);
        assert_string_equal(level->path, names[0]);
        assert_rect(level->bounds, 695, 10, 100, 10);
        s2d_scene_clear(scene);
    }
    for (size_t i = 0; i < 5; i++) {
        assert_null(load_pattern(scene, bad[i]).scene);
        assert_error_has("maps/all.world: patterns[0]: the pattern");
    }
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(levels_come_and_go_around_a_camera),
        fixture_test(levels_are_found_by_place),
        fixture_test(rows_of_levels_touch),
        fixture_test(a_broken_level_stops_no_other),
        fixture_test(a_callback_may_destroy_the_world),
        fixture_test(a_reload_moves_levels_and_drops_those_that_have_gone),
        cmocka_unit_test_setup_teardown(patterns_find_maps_in_the_folder, folder_setup, folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
