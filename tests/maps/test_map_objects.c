/* A map's objects, and their nodes. */
#include "fixture.h"

#define OBJECTS_TMX(content) "<objectgroup name='things'>" content "</objectgroup>"

static const s2d_map_object *object_of(s2d_node map, uint32_t id) {
    const s2d_map_object *object = s2d_map_get_object(map, id);
    assert_ok(object);
    return object;
}

static void check_shapes(s2d_node map) {
    const s2d_map_object *box = s2d_map_find_object(map, "door");
    assert_ptr_equal(box, object_of(map, 9));
    assert_string_equal(box->layer->name, "things");
    assert_point(box->position, 102, 32 - 5 - 10, 0);
    assert_point(box->points[0], 102 - 4, 17, 0);
    assert_rect(box->bounds, 98, 17 - 8, 4, 8);
    assert_null(box->node.scene);

    assert_int_equal(object_of(map, 2)->shape, S2D_OBJECT_ELLIPSE);
    assert_false(object_of(map, 2)->visible);
    assert_int_equal(object_of(map, 3)->point_count, 1);
    assert_point(object_of(map, 3)->points[0], 101.5, 22, 0);
    assert_int_equal(object_of(map, 4)->shape, S2D_OBJECT_POLYLINE);
    assert_point(object_of(map, 4)->points[1], 97.5, 18, 0);

    const s2d_map_object *found[1];
    assert_int_equal(s2d_map_list_objects(map, NULL, NULL, 0), 4);
    assert_int_equal(s2d_map_list_objects(map, "exit", found, 1), 2);
    assert_ptr_equal(found[0], box);
    assert_null(s2d_map_get_object(map, 5));
    assert_error_has("no object with the id 5");
    assert_null(s2d_map_find_object(map, "Door"));
    assert_error_has("map: there is no object \"Door\"; the nearest is \"door\"");
}

static void shapes_are_in_our_coordinates_with_offsets_applied(void **state) {
    check_shapes(load_map(
        *state, MAP_TMX("", "<group offsetx='100'><objectgroup/><objectgroup name='things' offsety='10'>"
                            "<object id='9' name='door' type='exit' x='2' y='5' width='8' height='4' rotation='90'/>"
                            "<object id='2' class='exit' visible='0'><ellipse/></object></objectgroup><objectgroup "
                            "offsety='10'><object id='3' x='1.5'><point/></object>"
                            "<object id='4'><polyline points='0,0 -2.5,4'/></object></objectgroup></group>")));
    check_shapes(load_map(
        *state,
        MAP_JSON("'layers':[{'type':'group','offsetx':100,'layers':[{'type':'objectgroup','name':'things','offsety':10,"
                 "'objects':["
                 "{'id':9,'name':'door','type':'exit','x':2,'y':5,'width':8,'height':4,'rotation':90,'ellipse':false},"
                 "{'id':2,'class':'exit','visible':false,'ellipse':true},{'id':3,'x':1.5,'point':true},"
                 "{'id':4,'polyline':[{'x':0,'y':0},{'x':-2.5,'y':4}]}]}]}]")));
}

static void isometric_shapes_lie_on_the_ground_and_tiles_stand_on_it(void **state) {
    const s2d_node map = load_map(
        *state,
        "<map orientation='isometric' width='3' height='2' tilewidth='32' tileheight='16'>" SHEET_TMX LAYER_TMX(
            "name='floor'", "0,0,0,0,0,0") OBJECTS_TMX("<object id='1' x='32' y='16' width='16' height='16'/><object "
                                                       "id='2' gid='1' x='40' y='24'/>") "</map>");
    const s2d_vec2 center = s2d_tile_layer_cell_to_point(s2d_node_find(map, "floor"), 2, 1);
    assert_rect(object_of(map, 1)->bounds, center.x - 16, center.y - 8, 32, 16);
    assert_rect(object_of(map, 2)->bounds, center.x - 8, center.y, 16, 16);
    assert_rect(s2d_node_get_world_bounds(object_of(map, 2)->node), center.x - 8, center.y, 16, 16);
}

static void a_tile_object_is_a_sprite_at_its_position(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(
        f, MAP_TMX("", "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='sheet.tga'/></tileset>"
                       "<tileset firstgid='2000' tilewidth='16' tileheight='16' objectalignment='topright'><tileoffset "
                       "x='1' y='1'/><image source='sheet.tga'/></tileset>"
                       "<objectgroup name='things' offsetx='10'><object id='1' name='bat' gid='2147483987' x='4' "
                       "y='30' width='20' height='10' opacity='0.25'/>"
                       "<object id='2' gid='2000' width='32' height='16' rotation='90'/></objectgroup>"));
    const s2d_map_object *bat = object_of(map, 1);
    assert_int_equal(s2d_tileset_get_tile_info(s2d_map_get_info(map)->tileset, bat->tile)->local_id, 338);
    assert_true(s2d_sprite_get_flip_x(bat->node) && !s2d_sprite_get_flip_y(bat->node));
    assert_true(s2d_node_equal(bat->node, s2d_node_find(map, "things/bat")));
    assert_point(s2d_node_get_position(bat->node), 4, 2, 0);
    assert_near(s2d_node_get_opacity(bat->node), 0.25, 0);
    assert_rect(s2d_node_get_world_bounds(bat->node), 14, 2, 20, 10);
    assert_point(s2d_affine_apply(bat->tile_transform, 0, 1), 34, 12, 0);

    const s2d_map_object *turned = object_of(map, 2);
    assert_rect(turned->bounds, 10 - 16, 32, 16, 32);
    assert_rect(s2d_node_get_world_bounds(turned->node), 10 - 17, 30, 16, 32);
    assert_rect(s2d_affine_apply_rect(turned->tile_transform, (s2d_rect){0, 0, 16, 16}), 10 - 17, 30, 16, 32);
    assert_true(s2d_node_get_y_sort(turned->layer->node));
}

static void templates_bring_their_own_tilesets(void **state) {
    fixture *f = *state;
    add_text(f, "kit/set.tsx",
             "<tileset name='kit' tilewidth='8' tileheight='8'><image source='../sheet.tga'/></tileset>");
    add_text(f, "kit/coin.tx",
             "<template><tileset firstgid='10' source='set.tsx'/>"
             "<object name='coin' type='loot' gid='1073741839' width='5' height='6'/></template>");
    add_text(f, "kit/zone.tj", "{'type':'template','object':{'polygon':[{'x':0,'y':0},{'x':4,'y':0},{'x':0,'y':4}]}}");
    const s2d_node map = load_map(
        f, MAP_TMX("", SHEET_TMX OBJECTS_TMX("<object id='1' template='kit/coin.tx' x='3' y='32'/>"
                                             "<object id='2' template='kit/coin.tx' name='big' gid='2' width='50' "
                                             "height='60'/><object id='3' template='kit/zone.tj' x='7'/>")));
    const s2d_map_object *coin = object_of(map, 1), *big = object_of(map, 2);
    const s2d_tile_info *tile = s2d_tileset_get_tile_info(s2d_map_get_info(map)->tileset, coin->tile);
    assert_string_equal(tile->source->name, "kit");
    assert_int_equal(tile->local_id, 5);
    assert_int_equal(coin->tile, (tile->source->first_tile + 5) | S2D_TILE_FLIP_Y);
    assert_string_equal(coin->name, "coin");
    assert_rect(coin->bounds, 3, 0, 5, 6);
    assert_string_equal(big->name, "big");
    assert_string_equal(big->class_name, "loot");
    assert_int_equal(big->tile, 2);
    assert_point(big->size, 50, 60, 0);
    assert_rect(object_of(map, 3)->bounds, 7, 28, 4, 4);
}

static void an_animated_object_goes_on_when_cloned(void **state) {
    fixture *f = *state;
    const s2d_node map =
        load_map(f, MAP_TMX("", "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/>"
                                "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
                                "duration='100'/></animation></tile></tileset>" OBJECTS_TMX(
                                    "<object id='1' gid='1' y='32' width='5' height='6'/>")));
    const s2d_node copy = s2d_node_clone(object_of(map, 1)->node, f->root);
    s2d_node_destroy(map);
    assert_rect(s2d_frame_get_desc(s2d_sprite_get_frame(copy)).rect, 16, 0, 16, 16);
    s2d_scene_update(f->scene, 0.15F);
    assert_rect(s2d_frame_get_desc(s2d_sprite_get_frame(copy)).rect, 0, 16, 16, 16);
    assert_rect(s2d_node_get_world_bounds(copy), 0, 0, 5, 6);
    s2d_node_destroy(s2d_node_find(copy, "animation"));
    s2d_scene_update(f->scene, 0.1F);
    assert_rect(s2d_frame_get_desc(s2d_sprite_get_frame(copy)).rect, 0, 16, 16, 16);
}

static void an_unseen_object_catches_up(void **state) {
    fixture *f = *state;
    const s2d_node map =
        load_map(f, MAP_TMX("", "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/>"
                                "<tile id='0'><animation><frame tileid='1' duration='950'/><frame tileid='2' "
                                "duration='1000'/></animation></tile></tileset>" OBJECTS_TMX(
                                    "<object id='1' gid='1' x='5000' y='32'/>")));
    const s2d_node sprite = object_of(map, 1)->node;
    for (int nap = 1; nap <= 3; nap++) {
        for (int frame = 0; frame < 10; frame++) {
            s2d_scene_update(f->scene, 0.1F);
        }
        assert_int_equal(s2d_camera_list_visible(s2d_scene_camera(f->scene), NULL, 0), 0);
        if (nap == 3) {
            s2d_node_destroy(s2d_node_find(sprite, "animation"));
        }
        assert_near(s2d_frame_get_desc(s2d_sprite_get_frame(sprite)).rect.y, nap % 2 * 16, 0);
    }
}

static void a_text_object_is_a_label_aligned_in_its_box(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(
        f,
        MAP_TMX(
            "",
            OBJECTS_TMX(
                "<object id='1' x='10' y='2' width='200' height='100'>"
                "<text pixelsize='20' color='#ff0000' halign='right' valign='bottom' bold='1'>Exit</text></object>")));
    const s2d_map_object *sign = object_of(map, 1);
    assert_string_equal(sign->text, "Exit");
    assert_string_equal(s2d_label_get_text(sign->node), "Exit");
    assert_near(s2d_label_get_style(sign->node).size, 20, 0);
    assert_true(picture_colors_match(s2d_label_get_text_color(sign->node), RED, 0));
    assert_point(s2d_node_to_world(sign->node, s2d_node_get_size(sign->node).x, 0), 210, -70, 1e-3);
    assert_true(s2d_label_get_style(sign->node).bold);
    assert_int_equal(f->log.counts[S2D_LOG_WARNING], 0);
    assert_null(object_of(s2d_map_load(f->root, "map", &(s2d_map_desc){.as_exported = true}), 1)->node.scene);
}

static s2d_node load_grove(fixture *f) {
    return load_map(f, MAP_TMX("", SHEET_TMX
                               "<group offsetx='100'><objectgroup offsety='50'>"
                               "<object id='1' name='start' x='4' y='6'><point/></object>"
                               "<object id='3' gid='1' x='4' y='6'/><object id='2' gid='2'/></objectgroup></group>"));
}

static void the_manuals_recipe_heeds_a_layers_offset(void **state) {
    fixture *f = *state;
    const s2d_node map = load_grove(f), hero = s2d_node_create(f->root);
    const s2d_map_object *start = s2d_map_find_object(map, "start");
    assert_ok(s2d_node_set_position(map, 1000, 0) && s2d_node_set_parent(hero, map) &&
              s2d_node_set_position(hero, start->position.x, start->position.y) &&
              s2d_node_set_parent_in_place(hero, start->layer->node));
    assert_point(s2d_node_to_world(hero, 0, 0), 1104, 32 - 56, 1e-3);
    const s2d_vec2 tree = s2d_node_get_position(object_of(map, 3)->node);
    assert_point(s2d_node_get_position(hero), tree.x, tree.y, 1e-3);
}

static void a_node_leads_to_its_object(void **state) {
    fixture *f = *state;
    const s2d_node map = load_grove(f), tree = object_of(map, 3)->node;
    assert_ok(s2d_node_set_parent_in_place(tree, f->root));
    assert_ptr_equal(s2d_map_find_object_by_node(map, tree), object_of(map, 3));
    assert_ptr_equal(s2d_map_find_object_by_node(map, object_of(map, 2)->node), object_of(map, 2));
    s2d_clear_error();
    assert_null(s2d_map_find_object_by_node(map, (s2d_node){0}));
    assert_null(s2d_map_find_object_by_node(map, s2d_node_clone(tree, map)));
    assert_string_equal(s2d_last_error(), "");
    s2d_node_destroy(tree);
    assert_null(s2d_map_find_object_by_node(map, tree));
    assert_error_has("s2d_map_find_object_by_node: the node handle is stale");
}

static void text_has_its_style_and_the_font_given_for_its_family(void **state) {
    fixture *f = *state;
    add_text(
        f, "map",
        MAP_JSON(
            "'layers':[{'type':'objectgroup','objects':["
            "{'id':1,'width':90,'text':{'text':'a','fontfamily':'Serif','italic':true,'underline':true,'bold':false}},"
            "{'id':2,'width':90,'text':{'text':'a','strikeout':true,'kerning':false,'halign':'justify','wrap':true}}]}"
            "]"));
    s2d_font *builtin = s2d_font_get_builtin(f->assets);
    const s2d_map_font fonts[] = {{"Serif", s2d_font_create_chain(&builtin, 1)},
                                  {NULL, s2d_font_create_chain(&builtin, 1)}};
    for (size_t count = 0; count <= 2; count++) {
        const s2d_node map = s2d_map_load(f->root, "map", &(s2d_map_desc){.fonts = fonts, .font_count = count});
        const s2d_text_style first = s2d_label_get_style(object_of(map, 1)->node),
                             second = s2d_label_get_style(object_of(map, 2)->node);
        assert_ptr_equal(first.font, count > 0 ? fonts[0].font : NULL);
        assert_ptr_equal(second.font, count > 1 ? fonts[1].font : NULL);
        assert_true(first.italic && first.underline && !first.bold && !first.strikeout && !first.no_kerning);
        assert_true(second.strikeout && second.no_kerning && !second.italic && !second.underline);
        assert_true(second.align == S2D_TEXT_ALIGN_JUSTIFY && second.width == 90);
    }
    assert_int_equal(f->log.counts[S2D_LOG_WARNING], 0);
    s2d_clear_error();
    assert_null(s2d_map_load(f->root, "map", &(s2d_map_desc){.font_count = 1}).scene);
    assert_error_has("font array");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(shapes_are_in_our_coordinates_with_offsets_applied),
        fixture_test(isometric_shapes_lie_on_the_ground_and_tiles_stand_on_it),
        fixture_test(a_tile_object_is_a_sprite_at_its_position),
        fixture_test(the_manuals_recipe_heeds_a_layers_offset),
        fixture_test(a_node_leads_to_its_object),
        fixture_test(templates_bring_their_own_tilesets),
        fixture_test(an_animated_object_goes_on_when_cloned),
        fixture_test(an_unseen_object_catches_up),
        fixture_test(a_text_object_is_a_label_aligned_in_its_box),
        fixture_test(text_has_its_style_and_the_font_given_for_its_family),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
