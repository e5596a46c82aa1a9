/* A map's tilesets: their numbering, pictures, animations and collision shapes. */
#include "fixture.h"

static const s2d_tile_info *tile_of(s2d_node map, s2d_tile tile) {
    const s2d_tile_info *info = s2d_tileset_get_tile_info(s2d_map_get_info(map)->tileset, tile);
    assert_non_null(info);
    return info;
}

static void external_tilesets_of_either_format_keep_their_gids(void **state) {
    fixture *f = *state;
    add_text(f, "sets/a.tsj",
             "{'type':'tileset','name':'a','class':'rock','tilewidth':16,'tileheight':16,'image':'..\\/sheet.tga'}");
    add_text(f, "sets/b.tsx",
             "<tileset name='b' tilewidth='8' tileheight='8' margin='2' spacing='3'><tileoffset x='-1' y='2'/>"
             "<image source='../sheet.tga'/><tile id='4' type='spike'/></tileset>");
    const s2d_node maps[] = {
        load_map(
            f, MAP_TMX("", "<tileset firstgid='1' source='sets/a.tsj'/><tileset firstgid='100' source='sets/b.tsx'/>")),
        load_map(f,
                 MAP_JSON("'tilesets':[{'firstgid':100,'source':'sets/b.tsx'},{'firstgid':1,'source':'sets/a.tsj'}]"))};
    for (int i = 0; i < 2; i++) {
        const s2d_map_info *info = s2d_map_get_info(maps[i]);
        assert_string_equal(info->tilesets->class_name, "rock");
        assert_int_equal(info->tilesets->next->first_tile, 100);
        assert_int_equal(s2d_tileset_get_next_tile(info->tileset, 4), 100);
        assert_int_equal(s2d_tileset_get_next_tile(info->tileset, 108), 0);
        const s2d_tile_info *spike = tile_of(maps[i], 104);
        assert_string_equal(spike->class_name, "spike");
        assert_string_equal(spike->source->name, "b");
        assert_int_equal(spike->local_id, 4);
        assert_point(spike->desc.offset, -1, -2, 0);
        assert_rect(s2d_frame_get_desc(spike->frame).rect, 13, 13, 8, 8);
    }
    assert_int_equal(s2d_assets_get_stats(f->assets).textures, 1);
}

static void a_collection_has_holes_and_sub_rectangles(void **state) {
    const s2d_node map = load_map(
        *state,
        MAP_TMX("", "<tileset firstgid='1'><tile id='0'><image source='sheet.tga'/></tile>"
                    "<tile id='5' x='4' y='20' width='6' height='50'><image source='sheet.tga'/></tile></tileset>"));
    assert_rect(s2d_frame_get_desc(tile_of(map, 1)->frame).rect, 0, 0, 32, 32);
    assert_int_equal(s2d_tileset_get_next_tile(s2d_map_get_info(map)->tileset, 1), 6);
    assert_rect(s2d_frame_get_desc(tile_of(map, 6)->frame).rect, 4, 20, 6, 12);
}

static void a_collections_tile_follows_its_image_to_a_new_size(void **state) {
    fixture *f = *state;
    const s2d_node map =
        load_map(f, MAP_TMX("", "<tileset firstgid='1'><tile id='0'><image source='sheet.tga'/></tile></tileset>"));
    const s2d_frame *frame = tile_of(map, 1)->frame;
    add_image(f, "sheet.tga", 40, 8, texel_white);
    assert_int_equal(s2d_assets_reload(f->assets).textures, 1);
    assert_point(s2d_frame_get_size(frame), 40, 8, 0);
}

static void a_resized_sheet_keeps_its_tiles_and_a_resized_image_repeats_edge_to_edge(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(
        f, MAP_TMX("", SHEET_TMX "<imagelayer name='sky' repeatx='1'><image source='sheet.tga'/></imagelayer>"));
    add_image(f, "sheet.tga", 48, 40, texel_white);
    assert_int_equal(s2d_assets_reload(f->assets).textures, 1);
    s2d_scene_update(f->scene, 0.01F);
    assert_point(s2d_node_get_repeat(s2d_node_find(map, "sky")), 48, 0, 0);
    assert_rect(s2d_frame_get_desc(s2d_tileset_get_tile_info(s2d_map_get_info(map)->tileset, 3)->frame).rect, 0, 16, 16,
                16);
}

/* Of a tile of 8 x 32 in the bottom-left cell. */
#define tall_tile_bounds(f, fields)                                                                                    \
    s2d_node_get_local_bounds(s2d_node_get_first_child(load_map(                                                       \
        f, MAP_TMX("", "<tileset firstgid='1' tilewidth='8' tileheight='32' " fields                                   \
                       "><tileoffset x='2'/><image source='sheet.tga'/></tileset>" LAYER_TMX("", "0,0,1,0")))))

static void render_size_and_fill_mode_fit_a_tile_to_its_cell(void **state) {
    assert_rect(tall_tile_bounds(*state, ""), 2, 0, 8, 32);
    assert_rect(tall_tile_bounds(*state, "tilerendersize='grid'"), 4, 0, 16, 16);
    assert_rect(tall_tile_bounds(*state, "tilerendersize='grid' fillmode='preserve-aspect-fit'"), 7, 0, 4, 16);
}

static void tiles_gained_since_the_map_was_saved_can_still_be_shown(void **state) {
    fixture *f = *state;
    const s2d_node map = load_map(
        f,
        MAP_TMX("",
                "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/>"
                "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='3' "
                "duration='250'/></animation></tile></tileset>"
                "<tileset firstgid='3' tilewidth='32' tileheight='32'><image source='sheet.tga'/></tileset>" LAYER_TMX(
                    "", "1,2,3,4")));
    const s2d_tile_info *animated = tile_of(map, 1);
    assert_int_equal(animated->step_count, 2);
    assert_int_equal(animated->steps[0].tile, 2);
    assert_near(animated->steps[1].seconds, 0.25, 0);
    assert_rect(s2d_frame_get_desc(tile_of(map, animated->steps[1].tile)->frame).rect, 16, 16, 16, 16);
    assert_point(s2d_frame_get_size(tile_of(map, 3)->frame), 32, 32, 0);
    assert_int_equal(s2d_tile_layer_get_tile(s2d_node_get_first_child(map), 1, 1), 0);
    assert_warned(f, "cell (1, 1) has the gid 4, which no tileset has");
}

static void collision_shapes_are_in_the_tiles_space(void **state) {
    const s2d_node map = load_map(
        *state,
        MAP_TMX("",
                "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.tga'/>"
                "<tile id='0'><objectgroup><object x='1' y='10' width='4' height='6' type='solid'/>"
                "<object x='0' y='16'><polygon points='0,0 16,0 16,-8'/></object></objectgroup></tile></tileset>"
                "<tileset firstgid='5' tilewidth='32' tileheight='32'><grid orientation='isometric' width='32' "
                "height='16'/><image source='sheet.tga'/>"
                "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>" LAYER_TMX(
                    "", "0,2147483649,0,0")));
    const s2d_map_object *box = tile_of(map, 1)->shapes, *slope = box->next;
    assert_string_equal(box->class_name, "solid");
    assert_rect(box->bounds, 1, 0, 4, 6);
    assert_int_equal(slope->point_count, 3);
    assert_point(slope->points[2], 16, 8, 0);
    assert_null(slope->next);
    const s2d_affine mirrored = s2d_tile_layer_get_tile_transform(s2d_node_get_first_child(map), 1, 0);
    assert_rect(s2d_affine_apply_rect(mirrored, box->bounds), 27, 16, 4, 6);

    const s2d_map_object *diamond = tile_of(map, 5)->shapes;
    assert_point(diamond->position, 16, 16, 0);
    assert_rect(diamond->bounds, 0, 0, 32, 16);
}

static void collision_shapes_take_templates_from_beside_their_tileset(void **state) {
    fixture *f = *state;
    add_text(f, "box.tx", "<template><object width='9' height='9'/></template>");
    add_text(f, "kit/box.tx",
             "<template><object type='solid' width='4' height='6'><ellipse/>"
             "<properties><property name='grip' type='int' value='3'/></properties></object></template>");
    add_text(f, "kit/loop.tx",
             "<template><tileset firstgid='1' source='set.tsx'/><object gid='1' width='2' height='3'/></template>");
    add_text(f, "kit/set.tsx",
             "<tileset tilewidth='16' tileheight='16'><image source='../sheet.tga'/><tile id='0'><objectgroup>"
             "<object template='box.tx' x='1' y='10'/><object template='loop.tx' x='5' "
             "y='16'/></objectgroup></tile></tileset>");
    const s2d_node map =
        load_map(f, MAP_TMX("", "<objectgroup><object id='1' template='box.tx'/><object id='2' template='kit/loop.tx'/>"
                                "<object id='3' template='box.tx'/></objectgroup>"));
    const s2d_map_object *round = tile_of(map, s2d_map_get_object(map, 2)->tile)->shapes;
    assert_int_equal(round->shape, S2D_OBJECT_ELLIPSE);
    assert_string_equal(round->class_name, "solid");
    assert_near(s2d_property_get_number(round->properties, "grip", 0), 3, 0);
    assert_rect(round->bounds, 1, 0, 4, 6);
    assert_rect(round->next->bounds, 5, 0, 2, 3);
    assert_point(s2d_map_get_object(map, 3)->size, 9, 9, 0);
    assert_int_equal(f->log.counts[S2D_LOG_WARNING], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(external_tilesets_of_either_format_keep_their_gids),
        fixture_test(a_collection_has_holes_and_sub_rectangles),
        fixture_test(a_collections_tile_follows_its_image_to_a_new_size),
        fixture_test(a_resized_sheet_keeps_its_tiles_and_a_resized_image_repeats_edge_to_edge),
        fixture_test(render_size_and_fill_mode_fit_a_tile_to_its_cell),
        fixture_test(tiles_gained_since_the_map_was_saved_can_still_be_shown),
        fixture_test(collision_shapes_are_in_the_tiles_space),
        fixture_test(collision_shapes_take_templates_from_beside_their_tileset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
