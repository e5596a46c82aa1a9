/* Custom properties, and what they inherit. */
#include "fixture.h"

static void check_typed(fixture *f, const char *text) {
    add_text(f, "levels/one", text);
    const s2d_node map = s2d_map_load(f->root, "levels/one", NULL);
    assert_ok(map.scene);
    const s2d_property *list = s2d_map_get_info(map)->properties;
    assert_string_equal(s2d_property_get_text(list, "story", ""), "two\nlines");
    assert_near(s2d_property_get_number(list, "lives", 0), -3, 0);
    assert_int_equal(s2d_property_find(list, "lives")->type, S2D_PROPERTY_INT);
    assert_near(s2d_property_get_number(list, "gravity", 0), 9.81, 0);
    assert_true(s2d_property_get_bool(list, "dark", false));
    assert_true(picture_colors_match(s2d_property_get_color(list, "fog", RED), s2d_rgba(1, 2, 3, 128), 0));
    assert_string_equal(s2d_property_get_text(list, "music", ""), "sound/a.ogg");
    assert_int_equal(s2d_property_find(list, "boss")->type, S2D_PROPERTY_OBJECT);
    assert_string_equal(s2d_property_find(list, "body")->custom_type, "Body");
    assert_near(s2d_property_get_number(list, "body.size.x", 0), 2.5, 0);
    assert_near(s2d_property_find(list, "waves")->members->next->number, 8, 0);

    assert_near(s2d_property_get_number(list, "story", 7), 7, 0);
    assert_true(s2d_property_get_bool(list, "body.size.z", true));
    assert_null(s2d_property_find(list, "live"));
    assert_null(s2d_property_find(NULL, "lives"));
}

static void every_type_reads_alike_from_both_formats(void **state) {
    check_typed(
        *state,
        MAP_TMX(
            "",
            "<properties><property name='story'>two\nlines</property>"
            "<property name='lives' type='int' value='-3'/><property name='gravity' type='float' value='9.81'/>"
            "<property name='dark' type='bool' value='true'/><property name='fog' type='color' value='#80010203'/>"
            "<property name='music' type='file' value='../sound/a.ogg'/><property name='boss' type='object' value='4'/>"
            "<property name='body' type='class' propertytype='Body'><properties><property name='size' type='class' "
            "propertytype='Size'>"
            "<properties><property name='x' type='float' value='2.5'/></properties></property></properties></property>"
            "<property name='waves' type='list'><item type='int' value='5'/><item type='int' "
            "value='8'/></property></properties>"));
    check_typed(
        *state,
        MAP_JSON(
            "'properties':[{'name':'story','type':'string','value':'two\\nlines'},"
            "{'name':'lives','type':'int','value':-3},{'name':'gravity','type':'float','value':9.81},"
            "{'name':'dark','type':'bool','value':true},{'name':'fog','type':'color','value':'#80010203'},"
            "{'name':'music','type':'file','value':'..\\/sound\\/a.ogg'},{'name':'boss','type':'object','value':4},"
            "{'name':'body','type':'class','propertytype':'Body','value':{'size':{'x':2.5}}},"
            "{'name':'waves','type':'list','value':[{'type':'int','value':5},{'type':'int','value':8}]}]"));
}

static void json_from_before_tiled_1_2_is_read(void **state) {
    const s2d_node map = load_map(
        *state,
        MAP_JSON(
            "'properties':{'fog':'#010203','a.b':4},'propertytypes':{'fog':'color'},"
            "'tilesets':[{'firstgid':1,'tilewidth':16,'tileheight':16,'image':'sheet.tga','tiles':{'2':{'type':'ice'}},"
            "'tileproperties':{'2':{'grip':0.5},'3':{'fog':'#010203'}},'tilepropertytypes':{'3':{'fog':'color'}}}]"));
    const s2d_map_info *info = s2d_map_get_info(map);
    assert_int_equal(s2d_property_get_color(info->properties, "fog", RED).b, 3);
    assert_near(s2d_property_get_number(info->properties, "a.b", 0), 4, 0);
    const s2d_tile_info *ice = s2d_tileset_get_tile_info(info->tileset, 3);
    assert_string_equal(ice->class_name, "ice");
    assert_near(s2d_property_get_number(ice->properties, "grip", 0), 0.5, 0);
    assert_int_equal(s2d_property_get_color(s2d_tileset_get_tile_info(info->tileset, 4)->properties, "fog", RED).b, 3);
}

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

static void an_object_inherits_from_its_template_then_its_tile_then_its_class(void **state) {
    fixture *f = *state;
    add_text(f, "game.tiled-project",
             "{'propertyTypes':[{'name':'Bat','type':'class','members':["
             "{'name':'c','type':'string','value':'class'},{'name':'d','type':'string','value':'class'},"
             "{'name':'size','type':'class','propertyType':'Size','value':{'y':4}}]},"
             "{'name':'Size','type':'class','members':[{'name':'x','type':'float','value':1},{'name':'y','type':'float'"
             ",'value':2}]}]}");
    add_text(f, "set.tsx",
             "<tileset tilewidth='16' tileheight='16'><image source='sheet.tga'/><tile id='0' "
             "type='Bat'><properties>" PROPERTY("b", "tile") PROPERTY("c", "tile") "</properties></tile></tileset>");
    add_text(f, "bat.tx",
             "<template><tileset firstgid='1' source='set.tsx'/><object gid='1'><properties>" PROPERTY("a", "template")
                 PROPERTY("b", "template") "</properties></object></template>");
    add_text(f, "map",
             MAP_TMX("", "<objectgroup><object id='1' template='bat.tx'><properties>" PROPERTY(
                             "a", "own") "</properties></object><object id='2' template='bat.tx'/></objectgroup>"));
    const s2d_node map = s2d_map_load(f->root, "map", &(s2d_map_desc){.project = "game.tiled-project"});
    assert_ok(map.scene);
    const s2d_map_object *bat = s2d_map_get_object(map, 1);
    assert_string_equal(bat->class_name, "Bat");
    const char *const expected[][2] = {{"a", "own"}, {"b", "template"}, {"c", "tile"}, {"d", "class"}};
    for (int i = 0; i < 4; i++) {
        assert_string_equal(s2d_property_get_text(bat->properties, expected[i][0], ""), expected[i][1]);
    }
    assert_near(s2d_property_get_number(bat->properties, "size.x", 0), 1, 0);
    assert_near(s2d_property_get_number(bat->properties, "size.y", 0), 4, 0);
    assert_string_equal(s2d_property_get_text(s2d_map_get_object(map, 2)->properties, "a", ""), "template");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(every_type_reads_alike_from_both_formats),
        fixture_test(json_from_before_tiled_1_2_is_read),
        fixture_test(an_object_inherits_from_its_template_then_its_tile_then_its_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
