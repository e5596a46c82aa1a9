/* Reloading maps, materials, emitters and fonts, with the game's nodes and handles kept. */
#include "editors/project.h"
#include "maps/fixture.h"

#include "support/folder.h"

#include <stdlib.h>
#include <string.h>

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

static void tiles_that_the_game_set_stay_unless_the_save_changed_their_cells(void **state) {
    static const char renumbered[] = MAP_TMX(
        "", "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.tga'/></tileset>"
            "<tileset firstgid='99' tilewidth='16' tileheight='16'><image source='sheet.tga'/></tileset>" LAYER_TMX(
                "id='1' name='ground'", "99,100,0,99"));
    fixture *f = *state;
    const s2d_node ground =
        s2d_node_find(load_map(f, MAP_TMX("", SHEET_TMX LAYER_TMX("id='1' name='ground'", "1,1,0,0"))), "ground");
    assert_ok(s2d_tile_layer_fill(ground, (s2d_cell_rect){0, 0, 2, 1}, 0));
    assert_ok(s2d_tile_layer_set_tile(ground, 0, 1, 3 | S2D_TILE_FLIP_X));
    for (int round = 0; round < 3; round++) {
        const char *same = MAP_TMX("", SHEET_TMX LAYER_TMX("id='1' name='ground'", "1,2,0,1"));
        assert_int_equal(save(f, "map", round == 1 ? renumbered : same).maps, 1);
        s2d_tileset *tiles = s2d_tile_layer_get_tileset(ground);
        const s2d_rect expected[] = {{0}, {16, 0, 16, 16}, {0, 16, 16, 16}, {0, 0, 16, 16}};
        assert_int_equal(s2d_tile_layer_get_tile(ground, 0, 0), 0);
        assert_true(s2d_tile_layer_get_tile(ground, 0, 1) & S2D_TILE_FLIP_X);
        for (int i = 1; i < 4; i++) {
            const s2d_tile_info *tile = s2d_tileset_get_tile_info(tiles, s2d_tile_layer_get_tile(ground, i % 2, i / 2));
            assert_non_null(tile);
            assert_rect(s2d_frame_get_desc(tile->frame).rect, expected[i].x, expected[i].y, 16, 16);
        }
    }
}

#define GROUND(tiles) MAP_TMX("", SHEET_TMX LAYER_TMX("id='1' name='ground'", tiles))

static void expect_tiles(s2d_node layer, const char *ids) {
    for (int i = 0; i < 4; i++)
        assert_int_equal(s2d_tile_layer_get_tile(layer, i % 2, i / 2), ids[i] - '0');
}

static void a_layer_that_was_given_another_grid_still_keeps_the_games_tiles(void **state) {
    fixture *f = *state;
    const s2d_node ground = s2d_node_find(load_map(f, GROUND("1,1,0,0")), "ground");
    assert_ok(s2d_tile_layer_set_tile(ground, 1, 1, 2) && s2d_tile_layer_set_tile(ground, 0, 0, 0));
    assert_ok(s2d_node_set_property(ground, "grid.infinite", s2d_variant_from_number(1)) &&
              s2d_node_set_property(ground, "grid.orientation", s2d_variant_from_number(S2D_ORIENTATION_ISOMETRIC)));
    assert_ok(s2d_tile_layer_set_tile(ground, 0, 1, 3) && s2d_tile_layer_set_tile(ground, -5, 7, 4));
    assert_int_equal(save(f, "map", GROUND("1,4,0,0")).maps, 1);
    expect_tiles(ground, "0432");
    assert_int_equal(save(f, "map", GROUND("1,1,0,1")).maps, 1);
    expect_tiles(ground, "0131");
    assert_int_equal(s2d_tile_layer_get_tile(ground, -5, 7), 4);

    assert_int_equal(
        save(f, "map", MAP_TMX("renderorder='left-up'", SHEET_TMX LAYER_TMX("id='1' name='ground'", "1,1,0,1"))).maps,
        1);
    expect_tiles(ground, "0131");
    assert_int_equal(s2d_tile_layer_get_grid(ground).order, S2D_TILE_ORDER_LEFT_UP);
}

static void a_layer_keeps_the_games_tileset_and_its_tiles(void **state) {
    fixture *f = *state;
    add_image(f, "snow.tga", 48, 16, texel_white);
    s2d_tileset *snow = s2d_tileset_from_sheet(s2d_texture_load(f->assets, "snow.tga", NULL),
                                               &(s2d_tile_sheet_desc){.tile_width = 16, .tile_height = 16});
    const s2d_node ground = s2d_node_find(load_map(f, GROUND("4,1,1,0")), "ground");
    assert_ok(s2d_tile_layer_set_tile(ground, 0, 0, 2));
    assert_ok(s2d_node_set_property(ground, "tileset", (s2d_variant){S2D_VARIANT_TILESET, .tileset = snow}));
    assert_ok(s2d_tile_layer_set_tile(ground, 1, 0, 3));
    assert_int_equal(save(f, "map", GROUND("4,1,0,1")).maps, 1);
    expect_tiles(ground, "2301");
    assert_int_equal(f->log.counts[S2D_LOG_ERROR], 0);

    save(f, "map", GROUND("4,1,4,0"));
    assert_non_null(strstr(f->log.text, "the tileset has no tile 4"));
    expect_tiles(ground, "2301");
    assert_int_equal(save(f, "map", GROUND("4,1,3,0")).maps, 1);
    expect_tiles(ground, "2330");
    assert_ptr_equal(s2d_tile_layer_get_tileset(ground), snow);
}

static void tiles_that_were_set_by_property_are_the_games(void **state) {
    fixture *f = *state;
    const s2d_node ground = s2d_node_find(load_map(f, GROUND("1,1,1,0")), "ground"),
                   other = s2d_node_clone(ground, f->root);
    assert_ok(s2d_tile_layer_set_tiles(other, (s2d_cell_rect){0, 0, 2, 2}, (s2d_tile[]){0, 2, 1, 3}));
    assert_ok(s2d_node_set_property(ground, "tiles", s2d_node_get_property(other, "tiles")));
    assert_int_equal(save(f, "map", GROUND("1,1,4,0")).maps, 1);
    expect_tiles(ground, "0243");
}

#define SEASON(image)                                                                                                  \
    MAP_TMX("", "<tileset firstgid='1' name='land' tilewidth='16' tileheight='16'><image source='" image               \
                "'/></tileset>" LAYER_TMX("id='1' name='ground'", "1,1,0,0"))

static void tiles_that_the_game_set_follow_a_new_image_and_keep_their_steps(void **state) {
    fixture *f = *state;
    add_image(f, "snow.tga", 32, 32, texel_white);
    const s2d_node ground = s2d_node_find(load_map(f, SEASON("sheet.tga")), "ground");
    const s2d_tile_step steps[] = {{2, 0.25F}, {3, 0.5F}};
    const s2d_tile water = s2d_tileset_add_animation(s2d_tile_layer_get_tileset(ground), steps, 2);
    assert_ok(s2d_tile_layer_set_tile(ground, 0, 0, 4));
    assert_ok(s2d_tile_layer_fill(ground, (s2d_cell_rect){0, 1, 2, 1}, water | S2D_TILE_FLIP_X));
    assert_ok(s2d_tileset_set_y_sort_offset(s2d_tile_layer_get_tileset(ground), 1, -3) &&
              s2d_tileset_set_y_sort_offset(s2d_tile_layer_get_tileset(ground), water, 5));
    for (int round = 0; round < 2; round++) {
        assert_int_equal(save(f, "map", round ? SEASON("sheet.tga") : SEASON("snow.tga")).maps, 1);
        assert_int_equal(s2d_tile_layer_get_tile(ground, 0, 0), 4);
        assert_int_equal(s2d_tile_layer_get_tile(ground, 0, 1), water | S2D_TILE_FLIP_X);
        assert_int_equal(s2d_tile_layer_get_tile(ground, 1, 1), water | S2D_TILE_FLIP_X);
        const s2d_tile_info *info = s2d_tileset_get_tile_info(s2d_tile_layer_get_tileset(ground), water);
        assert_int_equal(info->step_count, 2);
        assert_memory_equal(info->steps, steps, sizeof steps);
        assert_near(info->y_sort_offset, 5, 0);
        for (s2d_tile tile = 1; tile <= 4; tile++)
            assert_near(s2d_tileset_get_tile_info(s2d_tile_layer_get_tileset(ground), tile)->y_sort_offset,
                        tile == 1 ? -3 : 0, 0);
    }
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

static void a_material_keeps_its_uniforms(void **state) {
    fixture *f = *state;
    add_text(f, "a.glsl", "// old");
    s2d_material *material = s2d_material_load(f->assets, "a.glsl");
    assert_ok(s2d_material_set_float(material, "amount", 2));
    assert_int_equal(save(f, "a.glsl", " ").failures, 1);
    assert_string_equal(s2d_material_get_source(material), "// old");
    assert_int_equal(save(f, "a.glsl", "// new").materials, 1);
    assert_string_equal(s2d_material_get_source(material), "// new");
    assert_int_equal(s2d_material_get_floats(material, "amount", NULL, 0), 1);
}

#define SPARKS(speed)                                                                                                  \
    "{'maxParticles':9,'particleLifespan':5,'angle':90,'speed':" speed ",'textureFileName':'sheet.tga'}"

static void emitters_and_their_clones_take_what_has_changed(void **state) {
    fixture *f = *state;
    add_text(f, "sparks", SPARKS("10"));
    const s2d_node loaded = s2d_emitter_load(f->root, "sparks"), clone = s2d_node_clone(loaded, f->root);
    s2d_emitter_desc desc = s2d_emitter_get_desc(clone);
    desc.lifespan.value = 7;
    assert_ok(s2d_emitter_set_desc(clone, &desc) && s2d_emitter_burst(clone, 3));
    assert_int_equal(save(f, "sparks", "{").failures, 1);
    assert_int_equal(save(f, "sparks", SPARKS("20")).emitters, 2);
    s2d_node_destroy(loaded);
    assert_int_equal(save(f, "sparks", SPARKS("30")).emitters, 1);
    desc = s2d_emitter_get_desc(clone);
    assert_true(desc.speed.value == 30 && desc.lifespan.value == 7 && s2d_emitter_count_particles(clone) == 3);
    s2d_node_destroy(clone);
    assert_false(s2d_assets_uses_file(f->assets, "sparks") || s2d_assets_uses_file(f->assets, "sheet.tga"));
}

#define FONT(height, advance)                                                                                          \
    "info size=8\ncommon lineHeight=" height                                                                           \
    " base=8\npage id=0 file='sheet.tga'\nchar id=65 x=0 y=0 width=8 height=8 xadvance=" advance

static void labels_are_laid_out_in_the_new_font(void **state) {
    fixture *f = *state;
    add_text(f, "a.fnt", FONT("10", "9"));
    s2d_font *font = s2d_font_load(f->assets, "a.fnt", NULL), *chain = s2d_font_create_chain(&font, 1);
    const s2d_node plain = s2d_label_create(f->root, "AA", &(s2d_text_style){.font = font});
    const s2d_node clone = s2d_node_clone(s2d_label_create(f->root, "AAA", &(s2d_text_style){.font = chain}), f->root);
    assert_int_equal(save(f, "a.fnt", "nonsense").failures, 1);
    assert_point(s2d_node_get_size(plain), 18, 10, 0);
    assert_int_equal(save(f, "a.fnt", FONT("14", "12")).fonts, 1);
    assert_point(s2d_node_get_size(plain), 24, 14, 0);
    assert_point(s2d_node_get_size(clone), 36, 14, 0);
    assert_ptr_equal(s2d_font_load(f->assets, "a.fnt", NULL), font);
}

static void a_truetype_font_is_replaced(void **state) {
    fixture *f = *state;
    static const char *const seeds[] = {TEST_SOURCE_DIR "/../fuzz/seeds/truetype/glyf.ttf",
                                        TEST_SOURCE_DIR "/../fuzz/seeds/truetype/cff.otf"};
    s2d_node label = {0};
    for (size_t i = 0; i < 3; i++) {
        size_t size = 0;
        char *bytes = folder_read(seeds[i % 2], &size);
        add_bytes(f, "a.ttf", bytes, size);
        free(bytes);
        assert_int_equal(s2d_assets_reload(f->assets).fonts, i > 0);
        label = i ? label
                  : s2d_label_create(f->root, "AV", &(s2d_text_style){.font = s2d_font_load(f->assets, "a.ttf", NULL)});
        s2d_node_set_position(label, 50, 50);
        s2d_image *image = picture_draw(f->scene, 800, 600, BLACK);
        assert_true(picture_count_color(image, BLACK, 0) < (size_t)800 * 600);
        s2d_image_destroy(image);
    }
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
        const s2d_node map = load_map(f, first), ground = s2d_node_find(map, "ground");
        assert_ok(s2d_tile_layer_set_tile(ground, 1, 1, 3));
        f->heap.fail_at = f->heap.requests + step;
        s2d_node_set_property(ground, "grid.infinite", s2d_variant_from_number(1));
        save(f, "map", second);
        f->heap.fail_at = 0;
        assert_int_equal(s2d_assets_reload(f->assets).failures, 0);
        assert_ok(s2d_map_find_layer(map, "floor"));
        assert_int_equal(s2d_tile_layer_get_tile(ground, 1, 1), 3);
        s2d_node_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_map_keeps_what_the_game_did),
        fixture_test(tiles_that_the_game_set_stay_unless_the_save_changed_their_cells),
        fixture_test(tiles_that_the_game_set_follow_a_new_image_and_keep_their_steps),
        fixture_test(a_layer_that_was_given_another_grid_still_keeps_the_games_tiles),
        fixture_test(a_layer_keeps_the_games_tileset_and_its_tiles),
        fixture_test(tiles_that_were_set_by_property_are_the_games),
        fixture_test(a_broken_save_keeps_the_old_map),
        fixture_test(a_saved_map_cuts_a_larger_sheet_again),
        fixture_test(entities_are_matched_by_their_iids),
        fixture_test(a_material_keeps_its_uniforms),
        fixture_test(emitters_and_their_clones_take_what_has_changed),
        fixture_test(labels_are_laid_out_in_the_new_font),
        fixture_test(a_truetype_font_is_replaced),
        fixture_test(a_removed_nodes_callback_may_destroy_maps),
        fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
