/* The side-scroller's assets, as they are and as somebody might edit them. */
#include "autopilot.h"
#include "support/check.h"
#include "support/folder.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>

#define ASSETS TEST_SOURCE_DIR "/../../examples/sidescroller/assets"
#define HERO "<object id='1' gid='1001' x='40' y='16' width='32' height='32'/>"

static Game game;

static void copy_asset(const char *name) {
    size_t size;
    char *bytes = folder_read(path_join(ASSETS, name).text, &size);
    folder_write(name, bytes, size);
    free(bytes);
}

/* A level of 4 x 3 tiles, with the game's own tilesets. Tile 1 is soil, and 37 the foot of a slope up. */
static bool open_level(const char *bottom_rows, const char *layer, const char *objects) {
    static const char *const names[] = {"sprites.json", "sprites.png", "font.fnt", "font.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        copy_asset(names[i]);
    char map[8192];
    snprintf(map, sizeof map,
             "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>"
             "<tileset firstgid='1' source=\"%s/tiles.tsx\"/><tileset firstgid='1001' source=\"%s/things.tsx\"/>"
             "<layer name='any' width='4' height='3' offsety='-32'><data encoding='csv'>0,0,0,0,%s</data></layer>"
             "<objectgroup name='%s'>%s</objectgroup></map>",
             ASSETS, ASSETS, bottom_rows, layer, objects);
    folder_write_text("level.tmx", map);
    game_close(&game);
    return game_open(&game, ".");
}

static double get_ground(double x) {
    Ground ground = physics_find_ground(game.space, cpv(x, 100), 100);
    return ground.found ? ground.height : -1;
}

static void the_ground_follows_flipped_tiles_and_a_moved_layer(void **state) {
    (void)state;
    assert_true(open_level("37,2147483685,0,0, 1,1,0,1", "things", HERO));
    assert_near(get_ground(4), 50, 0.01);
    assert_near(get_ground(20), 54, 0.01);
    assert_near(get_ground(40), -1, 0);
    assert_near(get_ground(56), 48, 0.01);
}

static void a_level_that_cannot_be_played_is_refused(void **state) {
    (void)state;
    const char *flat = "0,0,0,0, 1,1,1,1";
    assert_true(open_level(flat, "things", HERO));
    assert_false(open_level(flat, "stuff", HERO));
    assert_false(open_level(flat, "things", ""));
    assert_false(open_level(flat, "things", HERO "<object id='2' gid='1001' x='8' y='16'/>"));
    assert_false(open_level(flat, "things", HERO "<object id='2' gid='1002' type='dragon' x='8' y='16'/>"));
    assert_false(open_level(flat, "things", HERO "<object id='2' type='coin' x='8' y='16'/>"));
    assert_false(open_level("0,0,0", "things", HERO));
}

static void a_level_with_no_route_has_no_demo(void **state) {
    (void)state;
    const char *flat = "0,0,0,0, 1,1,1,1";
    Autopilot pilot;
    assert_true(open_level(flat, "things", HERO));
    assert_false(autopilot_init(&pilot, &game));
    assert_true(open_level(flat, "things", HERO "<object id='2' name='route' gid='1002' x='8' y='16'/>"));
    assert_false(autopilot_init(&pilot, &game));
}

static void the_font_has_every_letter_of_the_signs(void **state) {
    (void)state;
    if (!s2d_has_component(S2D_COMPONENT_UNICODE))
        skip();
    assert_true(game_open(&game, ASSETS));
    size_t mixed = 0;
    for (size_t i = 0; i < game.things.count; i++) {
        const Thing *sign = &game.things.all[i];
        size_t count = sign->kind == &SIGN ? s2d_label_count_glyphs(sign->words) : 0, leftwards = 0;
        for (size_t j = 0; j < count; j++) {
            s2d_glyph glyph = s2d_label_get_glyph(sign->words, j);
            assert_int_not_equal(glyph.id, 0);
            leftwards += glyph.right_to_left;
        }
        mixed += leftwards > 0 && leftwards < count;
    }
    assert_true(mixed >= 3);
}

static int finish(void **state) {
    game_close(&game);
    return folder_teardown(state);
}

#define level_test(name) cmocka_unit_test_setup_teardown(name, folder_setup, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        level_test(the_ground_follows_flipped_tiles_and_a_moved_layer),
        level_test(a_level_that_cannot_be_played_is_refused),
        level_test(a_level_with_no_route_has_no_demo),
        level_test(the_font_has_every_letter_of_the_signs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
