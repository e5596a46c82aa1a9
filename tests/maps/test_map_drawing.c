/* What maps look like. */
#include "fixture.h"

static s2d_color texel_quarters(int x, int y) {
    return y < 8 ? (x < 8 ? RED : GREEN) : (x < 8 ? BLUE : YELLOW);
}

static s2d_image *draw_map(fixture *f, const char *text, int width, int height) {
    s2d_scene_clear(f->scene);
    load_map(f, text);
    return picture_draw(f->scene, width, height, CLEAR);
}

#define QUARTERS_TMX "<tileset firstgid='1'><tile id='0'><image source='quarters.tga'/></tile></tileset>"

static void a_turned_tile_looks_the_same_in_a_cell_and_as_an_object(void **state) {
    fixture *f = *state;
    add_image(f, "quarters.tga", 16, 16, texel_quarters);
    s2d_image *cell = draw_map(f, MAP_TMX("", QUARTERS_TMX LAYER_TMX("", "0,0,2684354561,0")), 32, 32); /* 0xA0000001 */
    assert_rect(picture_find_color(cell, BLUE, 0), 0, 8, 8, 8);
    assert_rect(picture_find_color(cell, RED, 0), 8, 8, 8, 8);
    assert_rect(picture_find_color(cell, GREEN, 0), 8, 0, 8, 8);
    s2d_image *object =
        draw_map(f, MAP_TMX("", QUARTERS_TMX "<objectgroup><object gid='2684354561' y='32'/></objectgroup>"), 32, 32);
    assert_same_picture(object, cell, 0);
    s2d_image_destroy(cell);
    s2d_image_destroy(object);
}

static void a_tall_tile_stands_on_its_cell(void **state) {
    fixture *f = *state;
    add_image(f, "tall.tga", 32, 64, texel_white);
    s2d_image *image = draw_map(
        f,
        "<map width='1' height='6' tilewidth='32' tileheight='32'><tileset firstgid='1' tilewidth='32' tileheight='64'>"
        "<image source='tall.tga'/></tileset>" LAYER_TMX("", "0,0,0,0,1,0") "</map>",
        32, 192);
    assert_rect(picture_find_color(image, WHITE, 0), 0, 192 - 160, 32, 160 - 96);
    s2d_image_destroy(image);
}

#define TWO_OBJECTS "<object gid='1' y='32'/><object gid='2' y='24'/></objectgroup>"

static void objects_are_drawn_from_the_top_down_or_in_order(void **state) {
    s2d_image *sorted = draw_map(*state, MAP_TMX("", SHEET_TMX "<objectgroup>" TWO_OBJECTS), 32, 32);
    s2d_image *in_order =
        draw_map(*state, MAP_TMX("", SHEET_TMX "<objectgroup draworder='index'>" TWO_OBJECTS), 32, 32);
    assert_pixel(sorted, 4, 12, RED, 0);
    assert_pixel(in_order, 4, 12, GREEN, 0);
    s2d_image_destroy(sorted);
    s2d_image_destroy(in_order);
}

static void an_embedded_image_is_keyed_tinted_and_repeated(void **state) {
    s2d_image *image =
        draw_map(*state,
                 MAP_TMX("", "<group tintcolor='#ff80ff'><imagelayer repeatx='1' repeaty='1' offsetx='1001'>"
                             "<image trans='ff00ff'><data "
                             "encoding='base64'>AAACAAAAAAAAAAAAAgABABgg/wD/AP8A</data></image></imagelayer></group>"),
                 40, 40); /* magenta, then green */
    assert_pixel(image, 0, 0, s2d_rgb(0, 128, 0), 0);
    assert_int_equal(picture_count_color(image, s2d_rgb(0, 128, 0), 0), 800);
    assert_int_equal(picture_count_color(image, CLEAR, 0), 800);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_turned_tile_looks_the_same_in_a_cell_and_as_an_object),
        fixture_test(a_tall_tile_stands_on_its_cell),
        fixture_test(objects_are_drawn_from_the_top_down_or_in_order),
        fixture_test(an_embedded_image_is_keyed_tinted_and_repeated),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
