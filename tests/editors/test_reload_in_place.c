/* Reloading maps, materials, emitters and fonts, with the game's nodes and handles kept. */
#include "editors/project.h"
#include "maps/fixture.h"

#define COIN(id, more) "<object id='" id "' gid='1' " more "/>"
#define THINGS(objects) "<objectgroup id='2' name='things'>" objects "</objectgroup>"

static s2d_reload_stats save(fixture *f, const char *path, const char *text) {
    add_text(f, path, text);
    return s2d_assets_reload(f->assets);
}

static s2d_node add_named(s2d_node parent, const char *name) {
    const s2d_node node = s2d_node_create(parent);
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static void expect_children(s2d_node parent, const char *initials) {
    for (s2d_node child = s2d_node_get_first_child(parent); child.scene; child = s2d_node_get_next_sibling(child))
        assert_int_equal(s2d_node_get_name(child)[0], *initials++);
    assert_string_equal(initials, "");
}

static const char first[] =
    MAP_TMX("", SHEET_TMX LAYER_TMX("id='1' name='ground'", "1,0,0,0") THINGS(COIN("1", "name='a'") COIN(
                    "2", "name='b'") COIN("3", "name='c'") "<object id='4' name='sign'><text>Old</text></object>"));
static const char second[] =
    MAP_TMX("", SHEET_TMX LAYER_TMX("id='1' name='floor' opacity='0.5'", "0,2,0,0") "<group id='3' name='new'/>" THINGS(
                    COIN("5", "name='e'") "<object id='1' gid='3' name='a' x='9'/>" COIN(
                        "2", "name='b' x='1'") "<object id='4' name='sign'><text>New</text></object>"));

static void a_map_keeps_what_the_game_did(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(f, first), ground = s2d_node_find(map, "ground"),
                   things = s2d_node_find(map, "things");
    const s2d_map_object *a = s2d_map_get_object(map, 1);
    const s2d_node coin = a->node, sign = s2d_node_find(things, "sign"),
                   rider = add_named(s2d_node_find(things, "c"), "rider");
    add_named(map, "hero");
    s2d_node_raise(things);
    s2d_node_set_visible(ground, false);
    s2d_node_set_rotation(coin, 30);
    s2d_node_destroy(s2d_node_find(things, "b"));
    assert_int_equal(s2d_assets_reload(f->assets).maps, 0);

    for (int round = 0; round < 3; round++) {
        assert_int_equal(save(f, "map", round & 1 ? first : second).maps, 1);
        assert_near(a->position.x, round & 1 ? 0 : 9, 0);
    }
    expect_children(map, "fhnt");
    expect_children(things, "easr");
    assert_true(s2d_node_equal(s2d_map_find_layer(map, "floor")->node, ground) && s2d_node_is_valid(rider));
    assert_true(s2d_tile_layer_get_tile(ground, 0, 0) == 0 && s2d_tile_layer_get_tile(ground, 1, 0) == 2);
    assert_true(!s2d_node_get_visible(ground) && s2d_node_get_opacity(ground) == 0.5F);
    assert_true(s2d_node_get_position(coin).x == 9 && s2d_node_get_rotation(coin) == 30);
    assert_near(s2d_frame_get_desc(s2d_sprite_get_frame(coin)).rect.y, 16, 0);
    assert_int_equal(s2d_map_find_object_by_node(map, coin)->id, 1);
    assert_string_equal(s2d_label_get_text(sign), "New");
    assert_int_equal(s2d_node_count_children(f->root), 1);
}

static void a_broken_save_keeps_the_old_map(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(f, first);
    static const char needs_more[] =
        MAP_TMX("", "<tileset firstgid='1' source='later.tsx'/>" LAYER_TMX("id='1' name='ground'", "0,0,0,4"));
    assert_int_equal(save(f, "map", "<map").failures, 1);
    assert_int_equal(save(f, "map", needs_more).failures, 1);
    assert_int_equal(s2d_assets_reload(f->assets).failures, 1);
    assert_int_equal(f->log.counts[S2D_LOG_ERROR], 2);
    assert_int_equal(s2d_tile_layer_get_tile(s2d_node_find(map, "ground"), 0, 0), 1);
    assert_int_equal(save(f, "later.tsx", SHEET_TMX).maps, 1);
    assert_int_equal(s2d_tile_layer_get_tile(s2d_node_find(map, "ground"), 1, 1), 4);
    assert_int_equal(
        save(f, "later.tsx", "<tileset tilewidth='8' tileheight='8'><image source='sheet.tga'/></tileset>").maps, 1);
    assert_true(s2d_assets_uses_file(f->assets, "later.tsx"));
}

static void a_saved_map_cuts_a_larger_sheet_again(void **state) {
    fixture *f = *state;
    const s2d_map_info *info = s2d_map_get_info(load_map(f, first));
    add_image(f, "sheet.tga", 32, 48, texel_white);
    assert_int_equal(save(f, "map", second).maps, 1);
    assert_non_null(s2d_tileset_get_tile_info(info->tileset, 6));
}

static void entities_are_matched_by_their_iids(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(f, PROJECT(LEVEL("A", "",
                                                   ENTITIES(ENTITY("a", "0,0", SHOWS_RED)) "," TILES(
                                                       "", TILE("0,0", "0,0", "") "," TILE("0,0", "0,0", "")))));
    const s2d_node door = s2d_map_find_object(map, "a")->node, tiles = s2d_node_find(map, "Tiles");
    assert_int_equal(
        save(f, "map",
             PROJECT(LEVEL(
                 "A", "", ENTITIES(ENTITY("b", "0,0", SHOWS_RED) "," ENTITY("a", "5,0", SHOWS_RED)) "," TILES("", ""))))
            .maps,
        1);
    assert_point(s2d_node_get_position(door), 5, 32, 0);
    assert_string_equal(s2d_map_find_object_by_node(map, door)->iid, "a");
    assert_int_equal(s2d_node_count_children(tiles), 0);
}

static s2d_node doomed;

static void destroy_doomed(void *data) {
    (void)data;
    s2d_node_destroy(doomed);
}

static void a_removed_nodes_callback_may_destroy_maps(void **state) {
    fixture *f = *state;
    doomed = s2d_node_create(f->root);
    add_text(f, "map", first);
    for (int i = 0; i < 2; i++)
        s2d_node_set_user_data(s2d_node_find(s2d_map_load(doomed, "map", NULL), "things/c"), f, destroy_doomed);
    assert_int_equal(save(f, "map", second).maps, 1);
    assert_int_equal(s2d_node_count_children(f->root), 0);
}

static void every_allocation_may_fail(void **state) {
    fixture *f = *state;
    for (size_t step = 1, refusals = 0; step == 1 || f->heap.refusals > refusals; step++) {
        refusals = f->heap.refusals;
        const s2d_node map = load_map(f, first);
        f->heap.fail_at = f->heap.requests + step;
        save(f, "map", second);
        f->heap.fail_at = 0;
        assert_int_equal(s2d_assets_reload(f->assets).failures, 0);
        assert_ok(s2d_map_find_layer(map, "floor"));
        s2d_node_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_map_keeps_what_the_game_did),
        fixture_test(a_broken_save_keeps_the_old_map),
        fixture_test(a_saved_map_cuts_a_larger_sheet_again),
        fixture_test(entities_are_matched_by_their_iids),
        fixture_test(a_removed_nodes_callback_may_destroy_maps),
        fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
