/* A map's grid, layers and tile data. */
#include "fixture.h"

#include <stdio.h>

static void check_cells(s2d_node layer, int column, int row) {
    assert_int_equal(s2d_tile_layer_list_cells(layer, NULL, 0), 3);
    assert_int_equal(s2d_tile_layer_get_tile(layer, column, row), 1);
    assert_int_equal(s2d_tile_layer_get_tile(layer, column, row + 1), 3 | S2D_TILE_FLIP_X);
    assert_int_equal(s2d_tile_layer_get_tile(layer, column + 1, row + 1), 4);
}

/* `pattern` has a %s for the encoding's fields, and one for the data. */
#define check_map(f, pattern, fields, data, column, row)                                                               \
    do {                                                                                                               \
        char text[1024];                                                                                               \
        (void)snprintf(text, sizeof text, pattern, fields, data);                                                      \
        check_cells(s2d_node_find(load_map(f, text), "a"), column, row);                                               \
    } while (0)

static void check_tmx(fixture *f, const char *fields, const char *data) {
    check_map(f, MAP_TMX("", SHEET_TMX "<layer name='a'><data %s>\n  %s\n</data></layer>"), fields, data, 0, 0);
    check_map(f,
              MAP_TMX("infinite='1'", SHEET_TMX
                      "<layer name='a'><data %s><chunk x='-17' y='31' width='2' height='2'>%s</chunk></data></layer>"),
              fields, data, -17, 31);
}

static void check_json(fixture *f, const char *fields, const char *data) {
    check_map(f, MAP_JSON("'tilesets':[" SHEET_JSON "],'layers':[{'type':'tilelayer','name':'a',%s,'data':%s}]"),
              fields, data, 0, 0);
    check_map(f,
              MAP_JSON("'infinite':true,'tilesets':[" SHEET_JSON "],'layers':[{'type':'tilelayer','name':'a',%s,"
                       "'chunks':[{'x':-17,'y':31,'width':2,'height':2,'data':%s}]}]"),
              fields, data, -17, 31);
}

static void every_encoding_gives_the_same_cells(void **state) {
    static const char *const packed[][2] = {{"", "AQAAAAAAAAADAACABAAAAA=="},
                                            {"zlib", "eJxjZIAAZgaGBhYgDQACyACJ"},
                                            {"gzip", "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"},
                                            {"zstd", "KLUv/SAQgQAAAQAAAAAAAAADAACABAAAAA=="}};
    fixture *f = *state;
    check_tmx(f, "", "<tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='4'/>");
    check_tmx(f, "encoding='csv'", "1,0,\n2147483651,4");
    check_json(f, "'encoding':'csv'", "[1,0,2147483651,4]");
    for (size_t i = 0; i < 4; i++) {
        char fields[64], quoted[64];
        (void)snprintf(fields, sizeof fields, "encoding='base64' compression='%s'", packed[i][0]);
        check_tmx(f, fields, packed[i][1]);
        (void)snprintf(fields, sizeof fields, "'encoding':'base64','compression':'%s'", packed[i][0]);
        (void)snprintf(quoted, sizeof quoted, "'%s'", packed[i][1]);
        check_json(f, fields, quoted);
    }
    assert_string_equal(f->log.text, "");
}

static void a_layer_has_its_own_blend_mode_or_its_groups(void **state) {
    const s2d_node map = load_map(*state, MAP_TMX("", "<group name='a' mode='soft-light'><imagelayer name='b'/>"
                                                      "<imagelayer name='c' mode='color-burn'/></group>"));
    assert_int_equal(s2d_node_get_blend(s2d_node_find(map, "a/b")), S2D_BLEND_SOFT_LIGHT);
    assert_int_equal(s2d_node_get_blend(s2d_node_find(map, "a/c")), S2D_BLEND_COLOR_BURN);
}

static void layers_become_nested_nodes(void **state) {
    const s2d_node map = load_map(*state, MAP_TMX("backgroundcolor='#80112233' class='cave'",
                                                  "<group name='outer' offsetx='3' offsety='-4.5' opacity='0.5'>"
                                                  "<group name='inner' tintcolor='#ff8000'><objectgroup id='7' "
                                                  "name='things' class='loot' visible='0'/></group>"
                                                  "<group name='empty'/><imagelayer name='sky' offsetx='-10' "
                                                  "repeatx='1' mode='add'><image source='sheet.tga'/></imagelayer>"
                                                  "</group><imagelayer name='blank'/>"));
    const s2d_map_info *info = s2d_map_get_info(map);
    assert_string_equal(info->class_name, "cave");
    assert_true(picture_colors_match(info->background, s2d_rgba(0x11, 0x22, 0x33, 0x80), 0));
    assert_point(s2d_node_get_size(map), 32, 32, 0);
    assert_rect(info->bounds, 0, 0, 32, 32);
    assert_rect(info->canvas, -7, 0, 42, 37);

    const char *const paths[] = {"outer", "outer/inner", "outer/inner/things", "outer/empty", "outer/sky", "blank"};
    const s2d_map_layer *layer = info->layers;
    for (size_t i = 0; i < 6; i++, layer = layer->next) {
        assert_true(s2d_node_equal(layer->node, s2d_node_find(map, paths[i])));
        assert_true(s2d_node_equal(s2d_node_get_parent(layer->node), layer->group ? layer->group->node : map));
    }
    assert_null(layer);
    const s2d_map_layer *things = s2d_map_find_layer(map, "things");
    assert_int_equal(things->id, 7);
    assert_string_equal(things->class_name, "loot");
    assert_false(s2d_node_get_visible(things->node));
    assert_true(picture_colors_match(s2d_node_get_color(things->group->node), s2d_rgb(255, 128, 0), 0));
    assert_near(s2d_node_get_opacity(info->layers->node), 0.5, 0);

    const s2d_node sky = s2d_node_find(map, "outer/sky");
    assert_rect(s2d_node_get_world_bounds(sky), -7, 4.5, 32, 32);
    assert_point(s2d_node_get_repeat(sky), 32, 0, 0);
    assert_int_equal(s2d_node_get_blend(sky), S2D_BLEND_ADDITIVE);
    assert_null(s2d_map_find_layer(map, "sea"));
    assert_error_has("map: there is no layer \"sea\"; the nearest is");
}

static s2d_vec2 parallax_shift(fixture *f, s2d_node node, float x, float y) {
    s2d_camera *camera = s2d_scene_camera(f->scene);
    s2d_camera_set_position(camera, x, y);
    const s2d_vec2 home = s2d_node_to_world(node, 0, 0);
    const s2d_vec2 plain = s2d_camera_world_to_view(camera, home.x, home.y),
                   drawn = s2d_camera_node_to_view(camera, node, 0, 0);
    return (s2d_vec2){drawn.x - plain.x, drawn.y - plain.y};
}

static void parallax_is_measured_from_the_views_centre(void **state) {
    fixture *f = *state;
    const s2d_node map =
        load_map(f, MAP_TMX("parallaxoriginx='400' parallaxoriginy='100'",
                            "<group name='a' parallaxx='0.5' offsetx='70' offsety='9'>"
                            "<objectgroup name='b' parallaxx='0.5' parallaxy='0' offsetx='5'/></group>"));
    for (int width = 320; width <= 800; width += 480) {
        s2d_camera_set_design_size(s2d_scene_camera(f->scene), (float)width, 600);
        assert_point(parallax_shift(f, s2d_node_find(map, "a/b"), 400, 32 - 100), 0, 0, 1e-3);
        assert_point(parallax_shift(f, s2d_node_find(map, "a/b"), 800, 32 - 90), 300, 10, 1e-3);
    }
    const s2d_node exported = s2d_map_load(f->root, "map", &(s2d_map_desc){.as_exported = true});
    assert_point(parallax_shift(f, s2d_node_find(exported, "a/b"), 800, 0), 0, 0, 1e-3);
}

static void an_infinite_map_is_bounded_by_chunks_that_hold_tiles(void **state) {
    const s2d_node map = load_map(*state, MAP_TMX("infinite='1'", SHEET_TMX
                                                  "<layer name='a'><data encoding='csv'>"
                                                  "<chunk x='-1' y='15' width='2' height='2'>1,0,1,0</chunk><chunk "
                                                  "x='99' y='99' width='1' height='1'>0</chunk></data></layer>"
                                                  "<layer name='empty'><data encoding='csv'/></layer>"));
    assert_rect(s2d_map_get_info(map)->bounds, -256, 32 - 512, 256, 512);
    assert_ok(s2d_tile_layer_set_tile(s2d_node_find(map, "empty"), -5000, 5000, 1));
}

static void odd_hexagons_are_rounded_as_in_tiled(void **state) {
    const s2d_node map =
        load_map(*state, "<map orientation='hexagonal' width='3' height='4' tilewidth='15' tileheight='13'"
                         " hexsidelength='5' staggeraxis='y' staggerindex='odd'/>");
    const s2d_rect canvas = s2d_map_get_info(map)->canvas;
    assert_point(((s2d_vec2){canvas.w, canvas.h}), 3 * 14 + 7, 4 * 8 + 3, 0);
}

/* Checks how far apart the shifted columns or rows are, and that cells and points convert both ways. */
static void check_pitch(fixture *f, const char *version, const char *orientation, int length, int side, float pitch) {
    static const char *const forms[] = {
        "<map tiledversion='%s' orientation='%s' staggeraxis='%c' tilewidth='%d' tileheight='%d' hexsidelength='%d'"
        " width='101' height='101' infinite='1'><layer/></map>",
        "{'tiledversion':'%s','orientation':'%s','staggeraxis':'%c','tilewidth':%d,'tileheight':%d,'hexsidelength':%d,"
        "'width':101,'height':101,'infinite':true,'layers':[{'type':'tilelayer'}]}"};
    for (int i = 0; i < 4; i++) {
        const bool columns = i & 1;
        char text[512];
        (void)snprintf(text, sizeof text, forms[i / 2], version, orientation, columns ? 'x' : 'y',
                       columns ? length : 21, columns ? 21 : length, side);
        const s2d_node layer = s2d_node_get_first_child(load_map(f, text));
        const s2d_vec2 first = s2d_tile_layer_cell_to_point(layer, 0, 0);
        const s2d_vec2 last = s2d_tile_layer_cell_to_point(layer, 100, 100);
        assert_near(last.x - first.x, 100 * (columns ? pitch : 20), 0);
        assert_near(first.y - last.y, 100 * (columns ? 20 : pitch), 0);
        const s2d_cell cell = s2d_tile_layer_point_to_cell(layer, last.x + 2, last.y - 2);
        assert_true(cell.column == 100 && cell.row == 100);
    }
}

static void odd_hexagons_follow_the_tiled_that_saved_them(void **state) {
    const char *const rounding[] = {"", "1.8.2", "1.9.12", "1.10", "1.10.0", "2021.03.23"};
    const char *const exact[] = {"1.10.1", "1.10.2", "1.11.0", "1.12.2", "2.0", "2024.01.05"};
    for (int i = 0; i < 6; i++) {
        check_pitch(*state, rounding[i], "hexagonal", 33, 15, 23);
        check_pitch(*state, exact[i], "hexagonal", 33, 15, 24);
    }
    check_pitch(*state, "1.12.2", "hexagonal", 32, 15, 23);
    check_pitch(*state, "1.12.2", "hexagonal", 33, 16, 24);
    check_pitch(*state, "1.12.2", "staggered", 33, 15, 16);
    check_pitch(*state, "1.8.2", "staggered", 33, 15, 16);

    const s2d_node map = load_map(*state, "<map tiledversion='1.12.2' orientation='hexagonal' width='101' height='1'"
                                          " tilewidth='33' tileheight='32' hexsidelength='15' staggeraxis='x'/>");
    assert_rect(s2d_map_get_info(map)->canvas, 0, 0, 2400 + 33, 48);
}

/* The numbers are those of Tiled's export. */
static void odd_diamonds_stand_on_whole_pixels(void **state) {
    const s2d_node map = load_map(
        *state, "<map orientation='isometric' width='2' height='3' tilewidth='21' tileheight='13'>"
                "<tileset firstgid='1' tilewidth='21' tileheight='13'><image source='sheet.tga'/></tileset>" LAYER_TMX(
                    "", "1,1,1,1,1,1") "</map>");
    assert_rect(s2d_map_get_info(map)->canvas, 0, 0.5, 52, 32);
    const s2d_vec2 top_left[] = {{21, 1}, {31, 7}, {10, 7}, {21, 14}};
    for (int i = 0; i < 4; i++) {
        const s2d_affine place = s2d_tile_layer_get_tile_transform(s2d_node_get_first_child(map), i % 2, i / 2);
        assert_point(s2d_affine_apply(place, 0, 13), top_left[i].x, 32.5 - top_left[i].y, 0);
    }
}

static void a_json_image_layer_repeats(void **state) {
    const s2d_node map =
        load_map(*state, MAP_JSON("'layers':[{'type':'imagelayer','image':'sheet.tga','repeaty':true}]"));
    assert_point(s2d_node_get_repeat(s2d_node_get_first_child(map)), 0, 32, 0);
}

static void a_layer_that_an_old_tiled_moved_keeps_its_tiles(void **state) {
    const s2d_node map =
        load_map(*state, MAP_TMX("", SHEET_TMX LAYER_TMX("name='a' x='-1' y='5'", "1,0,2147483651,4")));
    check_cells(s2d_node_find(map, "a"), -1, 5);
}

static void a_clone_outlives_its_map_but_has_no_records(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(f, MAP_TMX("", SHEET_TMX LAYER_TMX("name='a'", "1,0,2147483651,4")));
    const s2d_node copy = s2d_node_clone(map, f->root);
    s2d_node_destroy(map);
    check_cells(s2d_node_find(copy, "a"), 0, 0);
    assert_null(s2d_map_get_info(copy));
    assert_error_has("a clone of a map has no records");
    assert_null(s2d_map_get_info(f->root));
    assert_error_has("is not a map");
    s2d_node_destroy(copy);
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_encoding_gives_the_same_cells),
        fixture_test(layers_become_nested_nodes),
        fixture_test(a_layer_has_its_own_blend_mode_or_its_groups),
        fixture_test(parallax_is_measured_from_the_views_centre),
        fixture_test(an_infinite_map_is_bounded_by_chunks_that_hold_tiles),
        fixture_test(odd_hexagons_are_rounded_as_in_tiled),
        fixture_test(odd_hexagons_follow_the_tiled_that_saved_them),
        fixture_test(odd_diamonds_stand_on_whole_pixels),
        fixture_test(a_json_image_layer_repeats),
        fixture_test(a_layer_that_an_old_tiled_moved_keeps_its_tiles),
        fixture_test(a_clone_outlives_its_map_but_has_no_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
