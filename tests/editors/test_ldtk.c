/* LDtk's levels through the map API. */
#include "editors/project.h"
#include "maps/fixture.h"

#include "support/random.h"

#include <stdio.h>

static s2d_image *draw(const fixture *f, int side) {
    s2d_camera_set_design_size(s2d_scene_camera(f->scene), (float)side, (float)side);
    s2d_camera_set_position(s2d_scene_camera(f->scene), (float)side / 2, (float)side / 2);
    return picture_draw(f->scene, side, side, BLACK);
}

static s2d_color texel_noise(int x, int y) {
    return (s2d_color){(uint8_t)(x * 37), (uint8_t)(y * 59), (uint8_t)(x * y), 255};
}

/* Sprites in the file's order are what the editor draws. */
static void any_list_of_tiles_keeps_its_order(void **state) {
    fixture *f = *state;
    add_image(f, "sheet.tga", 32, 32, texel_noise);
    s2d_texture *sheet = s2d_texture_load(f->assets, "sheet.tga", NULL);
    for (int round = 0; round < 6; round++) {
        rng random = {(uint64_t)round + 1};
        const float opacity = round & 1 ? 0.5F : 1;
        char tiles[4096] = "", text[8192];
        for (size_t i = 0, length = 0; i < 30; i++) {
            const int step = rng_below(&random, 2) ? 16 : 1, flips = (int)rng_below(&random, 4),
                      id = (int)rng_below(&random, 4);
            const int x = ((int)rng_below(&random, 40) - 10) / step * step,
                      y = ((int)rng_below(&random, 40) - 10) / step * step;
            const float alpha = rng_below(&random, 3) ? 1 : 0.5F;
            length +=
                (size_t)snprintf(tiles + length, sizeof tiles - length, "%s" TILE("%d,%d", "%d,%d", ",'f':%d,'a':%g"),
                                 i ? "," : "", x, y, (id & 1) * 16, (id & 2) * 8, flips, alpha);
            s2d_frame *frame =
                s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {(float)(id & 1) * 16, (float)(id & 2) * 8, 16, 16}});
            const s2d_node sprite = s2d_sprite_create(f->root, frame);
            s2d_node_set_position(sprite, (float)x + 8 + 3, 32 - (float)y - 8 + 2);
            s2d_node_set_opacity(sprite, alpha * opacity);
            s2d_sprite_set_flip(sprite, flips & 1, flips & 2);
        }
        s2d_image *expected = draw(f, 32);
        s2d_scene_clear(f->scene);
        (void)snprintf(
            text, sizeof text,
            PROJECT(LEVEL("A", "", TILES("'__opacity':%g,'__pxTotalOffsetX':3,'__pxTotalOffsetY':-2,", "%s"))), opacity,
            tiles);
        load_map(f, text);
        s2d_image *actual = draw(f, 32);
        assert_same_picture(actual, expected, 1);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
        s2d_scene_clear(f->scene);
    }
}

static void a_layer_is_a_tile_layer_with_values(void **state) {
    const s2d_node map = load_map(
        *state,
        "{" DEFS(",'intGridValues':[{'value':7,'identifier':'lava','color':'#FF0000'}]", "",
                 ",'enumTags':[{'enumValueId':'Solid','tileIds':[1,99]}],'customData':[{'tileId':1,'data':'hot'"
                 "}]") ",'levels':[" LEVEL("A", "",
                                           LAYER("IntGrid",
                                                 "'visible':false,'__tilesetDefUid':1,'intGridCsv':[0,0,7,0],'"
                                                 "autoLayerTiles':[" TILE("0,16", "16,0", ",'f':1") "," TILE(
                                                     "0,16", "0,16", "") "," TILE("0,0", "64,0", "") "]")) "]}");
    const s2d_map_layer *layer = s2d_map_find_layer(map, "IntGrid");
    assert_false(s2d_node_get_visible(layer->node));
    assert_int_equal(s2d_tile_layer_get_tile(layer->node, 0, 1), 2 | S2D_TILE_FLIP_X);
    assert_int_equal(s2d_tile_layer_get_tile(s2d_node_get_first_child(layer->node), 0, 1), 3);
    assert_int_equal(s2d_map_layer_get_value(layer, 0, 1), 7);
    assert_int_equal(s2d_map_layer_get_value(layer, 2, 0), 0);
    assert_near(s2d_property_get_number(layer->properties, "lava", 0), 7, 0);
    const s2d_tile_info *tile = s2d_tileset_get_tile_info(s2d_map_get_info(map)->tileset, 2);
    assert_true(s2d_property_get_bool(tile->properties, "Solid", false));
    assert_string_equal(s2d_property_get_text(tile->properties, "data", ""), "hot");
    assert_warned((fixture *)*state, "layerInstances[0]: 1 of its tiles are not in the tileset's image");
}

static void old_values_count_from_one_and_can_be_shown(void **state) {
    fixture *f = *state;
    add_text(f, "old",
             "{" DEFS(",'intGridValues':[{'color':'#00FF00'}]", "", "") ",'levels':[" LEVEL(
                 "A", "'__bgColor':'#0000FF',", LAYER("IntGrid", "'intGrid':[{'coordId':1,'v':0}]")) "]}");
    for (int shown = 0; shown <= 1; shown++) {
        const s2d_node map = s2d_map_load(f->root, "old", &(s2d_map_desc){.int_grid_colors = shown});
        assert_int_equal(s2d_map_layer_get_value(s2d_map_find_layer(map, "IntGrid"), 1, 0), 1);
        s2d_image *image = draw(f, 32);
        assert_pixel(image, 24, 24, shown ? GREEN : BLUE, 0);
        assert_pixel(image, 8, 24, BLUE, 0);
        s2d_image_destroy(image);
    }
}

static void the_background_is_cropped_or_repeated(void **state) {
    static const char *const projects[] = {
        PROJECT(LEVEL(
            "A", "'bgRelPath':'sheet.tga','__bgPos':{'topLeftPx':[8,0],'scale':[1,2],'cropRect':[16,0,16,8]},", "")),
        PROJECT(LEVEL("A", "'bgRelPath':'small.tga','bgPos':'Repeat',", ""))};
    add_image(*state, "small.tga", 5, 5, texel_white);
    for (size_t i = 0; i < 2; i++) {
        load_map(*state, projects[i]);
        s2d_image *image = draw(*state, 32);
        assert_rect(picture_find_color(image, i ? WHITE : GREEN, 0), i ? 0 : 8, i ? 0 : 16, i ? 32 : 16, i ? 32 : 16);
        s2d_image_destroy(image);
    }
}

/* The editor draws a point p of a layer at p * scale + factor * (centre of the view - origin), with y down. */
static void parallax_is_the_editors(void **state) {
    fixture *f = *state;
    s2d_camera *camera = s2d_scene_camera(f->scene);
    s2d_camera_set_position(camera, 100, 32 - 40);
    for (int scales = 0; scales <= 1; scales++) {
        char text[1024];
        (void)snprintf(text, sizeof text,
                       "{" DEFS(",'parallaxFactorX':0.5,'parallaxFactorY':0.25,'parallaxScaling':%s", "",
                                "") ",'levels':[" LEVEL("A", "", TILES("", "")) "]}",
                       scales ? "true" : "false");
        const s2d_node layer = s2d_node_find(load_map(f, text), "Tiles");
        const s2d_vec2 view = s2d_camera_node_to_view(camera, layer, 32, 0);
        assert_point(s2d_camera_view_to_world(camera, view.x, view.y), scales ? 16 + 50 : 32 + 42,
                     32 - (scales ? 16 + 10 : 32 + 6), 1e-3);
    }
}

static void entities_have_their_fields(void **state) {
    const s2d_node map = load_map(
        *state,
        PROJECT(LEVEL(
            "A", "'fieldInstances':[" FIELD("music", "FilePath", "'a/../b.ogg'") "],",
            ENTITIES(ENTITY(
                "one", "10,20",
                ",'__pivot':[0.5,1],'__tags':['loud'],'fieldInstances':[" FIELD("life", "Int", "3") "," FIELD("none", "Float", "null") "," FIELD("key", "LocalEnum.Item", "'Gold'") "," FIELD("tint", "Color", "'#102030'") "," FIELD(
                    "path", "Array<Point>",
                    "[{'cx':1,'cy':0},null]") "," FIELD("odds", "Array<Float>",
                                                        "[0.5, 2]") "," FIELD("to", "EntityRef",
                                                                              "{'entityIid':'"
                                                                              "two'}") "," FIELD("far", "EntityRef",
                                                                                                 "{'entityIid':'x','"
                                                                                                 "levelIid':'"
                                                                                                 "iB'}") "," FIELD("ico"
                                                                                                                   "n",
                                                                                                                   "Til"
                                                                                                                   "e",
                                                                                                                   "{'"
                                                                                                                   "til"
                                                                                                                   "ese"
                                                                                                                   "tUi"
                                                                                                                   "d':"
                                                                                                                   "1,'"
                                                                                                                   "x':"
                                                                                                                   "16,"
                                                                                                                   "'y'"
                                                                                                                   ":0,"
                                                                                                                   "'w'"
                                                                                                                   ":16"
                                                                                                                   ",'"
                                                                                                                   "h':"
                                                                                                                   "16"
                                                                                                                   "}") "," FIELD("open",
                                                                                                                                  "Bool",
                                                                                                                                  "true") "]") "," ENTITY("two",
                                                                                                                                                          "0,0",
                                                                                                                                                          "")))));
    const s2d_map_object *door = s2d_map_find_object(map, "Door");
    const s2d_property *fields = door->properties, *path = s2d_property_find(fields, "path")->members;
    assert_point(door->position, 11, 12, 0);
    assert_rect(door->bounds, 3, 12, 16, 8);
    assert_null(door->node.scene);
    assert_near(s2d_property_get_number(fields, "life", 0) + s2d_property_get_number(fields, "none", 40), 43, 0);
    assert_string_equal(s2d_property_find(fields, "key")->custom_type, "Item");
    assert_int_equal(s2d_property_get_color(fields, "tint", CLEAR).g, 0x20);
    assert_true(s2d_property_get_number(path->members, "x", 0) == 25 &&
                s2d_property_get_number(path->members, "y", 0) == 24 && !path->next->members);
    assert_near(s2d_property_find(fields, "odds")->members->next->number, 2, 0);
    assert_ptr_equal(s2d_map_get_object(map, (uint32_t)s2d_property_get_number(fields, "to", 0)),
                     s2d_map_find_object(map, "two"));
    assert_near(s2d_property_get_number(fields, "far", 1), 0, 0);
    assert_string_equal(s2d_property_get_text(fields, "far.level", ""), "iB");
    assert_string_equal(s2d_property_get_text(fields, "icon.image", ""), "sheet.tga");
    assert_true(s2d_property_get_bool(fields, "open", false));
    assert_string_equal(s2d_property_find(fields, "__tags")->members->text, "loud");
    assert_string_equal(s2d_property_get_text(s2d_map_get_info(map)->properties, "music", ""), "b.ogg");
}

static void an_entitys_tile_is_fitted_to_its_box(void **state) {
    fixture *f = *state;
    static const struct {
        const char *mode;
        s2d_rect red;
    } cases[] = {{"Stretch", {9, 8, 16, 8}},  {"FitInside", {13, 8, 8, 8}},       {"Cover", {9, 8, 16, 8}},
                 {"Repeat", {9, 8, 16, 8}},   {"FullSizeCropped", {9, 8, 16, 8}}, {"FullSizeUncropped", {9, 8, 16, 16}},
                 {"NineSlice", {9, 8, 16, 8}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[1024];
        (void)snprintf(text, sizeof text,
                       "{" DEFS("", ",'tileRenderMode':'%s','nineSliceBorders':[1,2,3,4]", "") ",'levels':[" LEVEL(
                           "A", "", ENTITIES(ENTITY("e", "16,24", ",'__pivot':[0.5,1]" SHOWS_RED))) "]}",
                       cases[i].mode);
        const s2d_node map = load_map(f, text);
        s2d_image *image = draw(f, 32);
        assert_rect(picture_find_color(image, RED, 0), cases[i].red.x, cases[i].red.y, cases[i].red.w, cases[i].red.h);
        s2d_image_destroy(image);
        s2d_node_destroy(map);
    }
}

static const char two_worlds[] = "{" DEFS("", "", "") ",'levels':[],'worlds':[{'identifier':'Up','levels':[" LEVEL(
    "A", "", "") "]},"
                 "{'identifier':'Down','levels':[{'identifier':'A','iid':'deep','layerInstances':null,'externalRelPath'"
                 ":'levels/a.ldtkl'}]}]}";

static void levels_are_found_in_any_world_and_file(void **state) {
    fixture *f = *state;
    add_text(f, "levels/a.ldtkl", LEVEL("A", "", TILES("", TILE("0,0", "0,0", ""))));
    assert_null(s2d_map_get_info(load_map(f, two_worlds))->layers->next);
    assert_ok(s2d_map_find_layer(s2d_map_load(f->root, "map", &(s2d_map_desc){.level = "Down/A"}), "Tiles"));
    assert_ok(s2d_map_find_layer(s2d_map_load(f->root, "map", &(s2d_map_desc){.level = "deep"}), "Tiles"));
    assert_null(s2d_map_load(f->root, "map", &(s2d_map_desc){.level = "a"}).scene);
    assert_error_has("map: there is no level \"a\"; the nearest is \"A\"");
    assert_null(s2d_map_load(f->root, "levels/a.ldtkl", NULL).scene);
    assert_error_has("load the .ldtk file, and name the level \"A\"");
}

static void damage_is_refused_with_its_place(void **state) {
    fixture *f = *state;
    static const char *const cases[][2] = {
        {PROJECT(""), "map: the project has no level"},
        {PROJECT(LEVEL("A", "", TILES("", TILE("0", "0,0", "")))),
         "map: levels[0].layerInstances[0].gridTiles[0].px: expected an array of 2"},
        {PROJECT(LEVEL("A", "", LAYER("IntGrid", "'intGridCsv':[1,2,3]"))),
         "intGridCsv: it has 3 values, but 2 x 2 cells need 4"},
        {PROJECT(LEVEL("A", "", LAYER("Tiles", "'__tilesetDefUid':9"))),
         "__tilesetDefUid: the project has no tileset with the uid 9"},
        {PROJECT(LEVEL("A", "'__bgColor':'red',", "")), "levels[0].__bgColor: expected a colour"},
        {PROJECT(LEVEL("A", "'bgRelPath':'gone.png',", "")), "map: cannot find the image \"gone.png\""},
        {PROJECT(LEVEL("A", "'fieldInstances':[" FIELD("n", "Int", "'x'") "],", "")),
         "fieldInstances[0].__value: expected a number"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        add_text(f, "map", cases[i][0]);
        assert_null(s2d_map_load(f->root, "map", NULL).scene);
        assert_error_has(cases[i][1]);
        assert_int_equal(s2d_node_count_children(f->root) + s2d_assets_get_stats(f->assets).textures, 0);
    }
}

static void every_allocation_may_fail(void **state) {
    fixture *f = *state;
    add_text(
        f, "map",
        PROJECT(LEVEL(
            "A", "'bgRelPath':'sheet.tga',",
            ENTITIES(ENTITY("e", "0,0", SHOWS_RED ",'fieldInstances':[" FIELD("f", "FilePath", "'a'") "]")) "," TILES(
                "", TILE("0,0", "0,0", "") "," TILE("3,0", "0,0", "")))));
    for (size_t step = 1; s2d_node_count_children(f->root) == 0; step++) {
        f->heap.fail_at = f->heap.requests + step;
        assert_true(s2d_map_load(f->root, "map", NULL).scene || strstr(s2d_last_error(), "out of memory"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(any_list_of_tiles_keeps_its_order),
        fixture_test(a_layer_is_a_tile_layer_with_values),
        fixture_test(old_values_count_from_one_and_can_be_shown),
        fixture_test(the_background_is_cropped_or_repeated),
        fixture_test(parallax_is_the_editors),
        fixture_test(entities_have_their_fields),
        fixture_test(an_entitys_tile_is_fitted_to_its_box),
        fixture_test(levels_are_found_in_any_world_and_file),
        fixture_test(damage_is_refused_with_its_place),
        fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
