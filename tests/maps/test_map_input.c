/* Damaged, unusual and oversized maps. */
#include "fixture.h"

#include "support/random.h"

#include <locale.h>

static void check_nothing_added(fixture *f) {
    assert_int_equal(s2d_node_count_children(f->root), 0);
    s2d_assets_trim(f->assets);
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 0);
}

static void check_refused(fixture *f, const char *text, const char *message) {
    add_text(f, "map", text);
    assert_null(s2d_map_load(f->root, "map", NULL).scene);
    assert_error_has(message);
    check_nothing_added(f);
}

#define DATA_TMX(fields, data) MAP_TMX("", SHEET_TMX "\n<layer><data " fields ">" data "</data></layer>")
#define OBJECT_TMX(fields, content)                                                                                    \
    MAP_TMX("", SHEET_TMX "<objectgroup><object " fields ">" content "</object></objectgroup>")

static void damage_is_named_with_its_place(void **state) {
    static const char *const cases[][2] = {
        {"", "map: the file is empty"},
        {"<tileset/>", "map: not a Tiled map, but a \"tileset\""},
        {"<map width='2' height='2' tilewidth='16'/>", "\"tileheight\" is missing"},
        {"<map width='2' height='2' tilewidth='0' tileheight='1'/>",
         "map:1: <map> tilewidth: expected a whole number from 1"},
        {MAP_TMX("orientation='round'", ""), "not \"round\""},
        {DATA_TMX("encoding='csv'", "1,2,3"), "map:2: <data>: it has 3 tiles, but 2 x 2 cells need 4"},
        {DATA_TMX("encoding='csv'", "1,2,-3,4"), "tile 3 is \"-3\""},
        {DATA_TMX("encoding='csv'", "1,2,3,4294967296"), "tile 4 is \"4294967296\""},
        {DATA_TMX("encoding='csv'", ""), "no tile data"},
        {DATA_TMX("encoding='base64'", "AQAA*AAA"), "damaged at character 5"},
        {DATA_TMX("encoding='base64' compression='zlib'", "eJxjZIAAZgaG"), "cut short"},
        {DATA_TMX("encoding='base64' compression='lzma'", "AAAA"), "not \"lzma\""},
        {MAP_JSON("'layers':[{'type':'tilelayer','data':[1,2,3.5,4]}]"), "map: layers[0].data: tile 3 is \"3.5\""},
        {MAP_JSON("'layers':[{'type':'tilelayer','data':[1,2,'3',4]}]"), "map: layers[0].data[2]: expected a gid"},
        {DATA_TMX("", "<tile/><tile gid='1,2'/><tile/>"), "map:2: a <tile> has a gid that is not a number (1,2)"},
        {DATA_TMX("", "<tile/><tile gid='1'/><tile/>"), "it has 3 tiles"},
        {MAP_JSON("'layers':7"), "layers: expected an array"},
        {OBJECT_TMX("x='1,5'", ""), "<object> x: expected a number, not \"1,5\""},
        {OBJECT_TMX("", "<polygon points='0,0 1;2'/>"), "expected a point"},
        {OBJECT_TMX("id='3' x='3e38' width='3e38'", ""), "object 3 is too large"},
        {OBJECT_TMX("template='gone.tx'", ""), "gone.tx"},
        {OBJECT_TMX("", "<properties><property name='a' type='int' value='many'/></properties>"), "not \"many\""},
        {MAP_TMX("", "<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx"},
        {MAP_TMX("", "<tileset firstgid='1' tilewidth='40' tileheight='1'><image source='sheet.tga'/></tileset>"),
         "no tile of 40 x 1 fits"},
        {MAP_TMX("", "<tileset firstgid='1'><tile id='0' x='32'><image source='sheet.tga'/></tile></tileset>"),
         "outside its image"},
        {MAP_TMX("", SHEET_TMX LAYER_TMX("", "1,1,1,1") "<imagelayer><image source='gone.png'/></imagelayer>"),
         "cannot find the image \"gone.png\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        check_refused(*state, cases[i][0], cases[i][1]);
    }
}

static void loops_are_errors(void **state) {
    fixture *f = *state;
    add_text(f, "a.tsx", "<tileset source='a.tsx'/>");
    check_refused(f, MAP_TMX("", "<tileset firstgid='1' source='a.tsx'/>"), "loop");
    add_text(f, "a.tx", "<template><object template='a.tx'/></template>");
    check_refused(f, OBJECT_TMX("template='a.tx'", ""), "loop");
    check_refused(f, MAP_TMX("", "<tileset firstgid='1' source='map'/>"), "not a Tiled tileset, but a \"map\"");
    add_text(
        f, "project",
        "{'propertyTypes':[{'name':'A','type':'class','members':[{'name':'a','type':'class','propertyType':'A'}]}]}");
    assert_null(s2d_map_load(f->root, "map", &(s2d_map_desc){.project = "project"}).scene);
    assert_error_has("loop");
}

static void a_damaged_project_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"{'frames':[]}", "project: not a Tiled project"},
        {"{'propertyTypes':[{'type':'class'}]}", "propertyTypes[0]: the type has no name"},
        {"{'propertyTypes':[{'name':'A','type':'Class'}]}", "not \"Class\""}};
    fixture *f = *state;
    add_text(f, "map", MAP_TMX("", ""));
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        add_text(f, "project", cases[i][0]);
        assert_null(s2d_map_load(f->root, "map", &(s2d_map_desc){.project = "project"}).scene);
        assert_error_has(cases[i][1]);
    }
}

static void limits_are_refused_before_memory_is_taken(void **state) {
    fixture *f = *state;
    check_refused(f, MAP_TMX("", LAYER_TMX("width='100000' height='100000'", "1")), "more cells than the limit");
    check_refused(f, MAP_TMX("", LAYER_TMX("width='16000' height='16000'", "1")), "it has 1 tiles");
    check_refused(
        f, DATA_TMX("encoding='base64' compression='zlib'", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
        "more than the 16 bytes allowed");
    check_refused(
        f,
        MAP_TMX("", "<tileset firstgid='268435455' tilewidth='1' tileheight='1'><image source='sheet.tga'/></tileset>"),
        "limit");
    char deep[4096] = "<map width='1' height='1' tilewidth='1' tileheight='1'>";
    for (int i = 0; i < 300; i++) {
        memcpy(deep + strlen(deep), "<group>", sizeof "<group>");
    }
    check_refused(f, deep, "nested too deeply");
    assert_true(f->heap.peak_bytes < 1 << 20);
}

static void what_is_not_drawn_gets_a_warning(void **state) {
    static const char *const cases[][2] = {
        {MAP_TMX("", "<objectgroup mode='dissolve'/>"), "\"dissolve\" is not a known blend mode"},
        {MAP_TMX("", "<videolayer/>"), "\"videolayer\" is not a known kind of layer"},
        {MAP_TMX("", "<objectgroup tintcolor='123456'/>"), "\"123456\" is not a colour"},
        {MAP_TMX("", LAYER_TMX("", "0,9,9,0")), "cell (1, 0) has the gid 9"},
        {OBJECT_TMX("id='6' gid='5'", ""), "object 6 shows a tile that no tileset has"},
        {MAP_TMX(
             "",
             "<tileset firstgid='1' tilewidth='16' tileheight='16' columns='3'><image source='sheet.tga'/></tileset>"),
         "saved with 3 columns"},
        {MAP_TMX("", "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/><tile "
                     "id='0'><animation><frame tileid='4'/></animation></tile></tileset>"),
         "tile 0 is not animated"},
        {MAP_TMX("", "<imagelayer><image source='C:\\art\\sheet.tga'/></imagelayer>"), "so sheet.tga is used instead"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        f->log = (caught_log){0};
        load_map(f, cases[i][0]);
        assert_int_equal(f->log.counts[S2D_LOG_WARNING], 1);
        assert_warned(f, cases[i][1]);
    }
}

#define RICH_TMX                                                                                                       \
    MAP_TMX(                                                                                                           \
        "",                                                                                                            \
        "\r\n<properties><property name='a' type='class'><properties><property name='b' type='file' "                  \
        "value='c'/></properties></property></properties>"                                                             \
        "<tileset firstgid='1' source='d\xC3\xA9j\xC3\xA0 vu\\set.tsx'/>\r\n<group name='g' parallaxx='0.5' "          \
        "offsetx='1.5'>"                                                                                               \
        "<layer name='a'><data encoding='base64' compression='zlib'>\r\neJxjZIAAZgaGBhYgDQACyACJ\r\n</data></layer>"   \
        "<imagelayer repeatx='1'><image source='sheet.tga' trans='ff0000'/></imagelayer></group>"                      \
        "<objectgroup><object id='1' name='o' template='a.tj' x='2.25'/><object><polygon points='0,0 "                 \
        "1,2'/></object></objectgroup>")

static void add_rich_files(fixture *f) {
    add_text(f, "d\xC3\xA9j\xC3\xA0 vu/set.tsx",
             "<tileset tilewidth='16' tileheight='16'><image source='..\\sheet.tga'/><tile id='0'>"
             "<objectgroup><object width='1'/></objectgroup><animation><frame tileid='1' duration='5'/><frame "
             "tileid='2' duration='5'/></animation></tile></tileset>");
    add_text(f, "a.tj", "{'tileset':{'firstgid':1,'source':'d\\u00e9j\\u00e0 vu/set.tsx'},'object':{'gid':1}}");
    add_text(f, "map", RICH_TMX);
}

static void check_rich_map(fixture *f) {
    const s2d_node map = s2d_map_load(f->root, "map", NULL);
    assert_ok(map.scene);
    assert_int_equal(s2d_tile_layer_get_tile(s2d_node_find(map, "g/a"), 1, 1), 4);
    assert_point(s2d_node_get_position(s2d_node_find(map, "g")), 1.5, 0, 0);
    assert_rect(s2d_map_get_object(map, 1)->bounds, 2.25, 32, 16, 16);
    assert_string_equal(f->log.text, "");
    s2d_node_destroy(map);
}

static void the_way_a_file_was_saved_changes_nothing(void **state) {
    fixture *f = *state;
    add_rich_files(f);
    check_rich_map(f);
    add_text(f, "map", "\xEF\xBB\xBF" RICH_TMX);
    check_rich_map(f);

    uint8_t wide[2 * sizeof RICH_TMX] = {0xFF, 0xFE};
    size_t size = 2;
    for (const uint8_t *c = (const uint8_t *)RICH_TMX; *c; c++, size += 2) {
        wide[size] = *c == 0xC3 ? *++c + 0x40 : *c;
    }
    add_bytes(f, "map", wide, size);
    check_rich_map(f);
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    if (!setlocale(LC_NUMERIC, "de_DE")) {
        skip();
    }
    add_rich_files(*state);
    check_rich_map(*state);
    (void)setlocale(LC_NUMERIC, "C");
}

static void any_allocation_may_fail(void **state) {
    fixture *f = *state;
    add_rich_files(f);
    for (size_t failing = 1, refusals = 0; refusals + 1 == failing; failing++, refusals = f->heap.refusals) {
        f->heap.fail_at = f->heap.requests + failing;
        const s2d_node map = s2d_map_load(f->root, "map", NULL);
        if (map.scene) {
            s2d_node_destroy(map);
        } else {
            assert_error_has("memory");
        }
        check_nothing_added(f);
    }
    assert_true(f->heap.refusals > 30);
    f->heap.fail_at = 0;
    assert_true(f->log.counts[S2D_LOG_ERROR] > 0 && f->log.counts[S2D_LOG_WARNING] == 0);
    f->log = (caught_log){0};
    check_rich_map(f);
}

static void random_damage_loads_or_is_refused(void **state) {
    static const char letters[] = "0123456789-e.,' <>/=";
    fixture *f = *state;
    add_rich_files(f);
    rng random = {5};
    size_t loaded = 0;
    for (int trial = 0; trial < 1500; trial++) {
        char text[] = RICH_TMX;
        text[rng_below(&random, sizeof text - 1)] = letters[rng_below(&random, sizeof letters)];
        add_text(f, "map", text);
        const s2d_node map = s2d_map_load(f->root, "map", NULL);
        if (map.scene) {
            loaded++;
            s2d_node_destroy(map);
        }
        check_nothing_added(f);
    }
    assert_in_range(loaded, 100, 1400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(damage_is_named_with_its_place),         fixture_test(loops_are_errors),
        fixture_test(a_damaged_project_is_refused),           fixture_test(limits_are_refused_before_memory_is_taken),
        fixture_test(what_is_not_drawn_gets_a_warning),       fixture_test(the_way_a_file_was_saved_changes_nothing),
        fixture_test(a_decimal_comma_locale_changes_nothing), fixture_test(any_allocation_may_fail),
        fixture_test(random_damage_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
