/* render and list, on Aseprite files, LDtk projects, worlds, skeletons and scene files, and choosing layers. */
#include "command.h"

#include "support/picture.h"

#define ART TEST_SOURCE_DIR "/../../examples/editors/"

static size_t count_in(const char *arguments, s2d_color color, int width) {
    s2d_image *image = render_picture(arguments);
    const size_t count = picture_count_color(image, color, 0);
    assert_int_equal(image->width, width);
    s2d_image_destroy(image);
    return count;
}

static s2d_color red(int x, int y) {
    (void)x, (void)y;
    return RED;
}

static void aseprite_files_have_layers(void **state) {
    (void)state;
    assert_int_equal(count_in("'" ART "slime.aseprite' --frame 0 --show-layer crown", CLEAR, 32), 32 * 32 - 20);
    expect_command("list '" ART "slime.aseprite' --tags", 0, "hop\tforward\t0\t2 3 4 5 6\n");
    expect_command("list '" ART "slime.aseprite' --hide-layer crwn", 1, "the nearest is \"crown\"");
}

static void a_project_is_its_levels(void **state) {
    (void)state;
    expect_command("list '" ART "island.ldtk'", 0, "Shore_SM\t\tlevel-SM\t0\t192\t-256\t192\t128\t\n");
    expect_command("list '" ART "island.ldtk' --level Shore_NM", 0, "gold=60\n");
    assert_int_equal(
        count_in("'" ART "island.ldtk' --show-layer '(background)'", (s2d_color){0x3E, 0x8A, 0xC8, 255}, 576),
        576 * 256);
}

static void a_skeleton_has_poses(void **state) {
    (void)state;
    write_painted_png("a_tex.png", 4, 4, red);
    folder_write_text(
        "a_tex.json",
        "{\"imagePath\":\"a_tex.png\",\"SubTexture\":[{\"name\":\"box\",\"x\":0,\"y\":0,\"width\":4,\"height\":4}]}");
    folder_write_text("a_ske.json", "{\"version\":\"5.5\",\"frameRate\":1,\"armature\":[{\"bone\":[{\"name\":\"b\"}],"
                                    "\"slot\":[{\"name\":\"s\",\"parent\":\"b\"}],\"skin\":[{\"slot\":[{\"name\":\"s\","
                                    "\"display\":[{\"name\":\"box\"}]}]}],"
                                    "\"animation\":[{\"name\":\"slide\",\"duration\":2,\"bone\":[{\"name\":\"b\","
                                    "\"translateFrame\":[{\"duration\":2,\"tweenEasing\":0},{\"x\":20}]}]}]}]}");
    expect_command("list a_ske.json --time 1", 0, "s\tbox\t#ffffffff\t8.000 ");
    expect_command("list a_ske.json --names", 0, "animation\tslide\t2\n");
    expect_command("list a_ske.json --animation slid", 1, "the nearest is \"slide\"");
    assert_int_equal(count_in("a_ske.json --time 1", RED, 28), 16);
    assert_int_equal(count_in("a_ske.json --animation ''", RED, 8), 16);
}

static void tiled_layers_can_be_chosen(void **state) {
    (void)state;
    write_painted_png("a.png", 1, 1, red);
    folder_write_text("a.tmx",
                      "<map width='4' height='1' tilewidth='1' tileheight='1'><imagelayer name='a'><image "
                      "source='a.png'/></imagelayer>"
                      "<group name='g' visible='0'><imagelayer name='b' x='1'><image source='a.png'/></imagelayer>"
                      "<imagelayer name='c' x='2'><image source='a.png'/></imagelayer></group></map>");
    folder_write_text("all.world", "{\"maps\":[{\"fileName\":\"a.tmx\"},{\"fileName\":\"./a.tmx\",\"x\":4}]}");
    assert_int_equal(count_in("a.tmx --show-layer g/b", RED, 6), 1);
    assert_int_equal(count_in("all.world --show-layer g --show-layer a --hide-layer c", RED, 8), 4);
    expect_command("list a.tmx --hide-layer d", 1, "a.tmx: there is no layer \"d\"");
}

static void scene_files_are_drawn_and_listed(void **state) {
    (void)state;
    folder_write_text(
        "box.json", "{\"scene2d\":1,\"root\":{\"kind\":\"shape\",\"size\":[6,4],\"fill\":\"#f00\",\"name\":\"box\"}}");
    folder_write_text(
        "all.json",
        "{\"scene2d\":1,\"cameras\":[{\"design-size\":[20,10],\"zoom\":2,\"position\":[0,0]}],\"frames\":{},"
        "\"root\":{\"children\":[{\"prefab\":\"box.json\"},{\"kind\":\"orc\",\"rage\":1}]}}");
    folder_write_text("bad.scene.json", "{\"root\":{}}");
    assert_int_equal(count_in("box.json", RED, 6), 6 * 4);
    assert_int_equal(count_in("all.json --any-kind", RED, 20), 12 * 8);
    expect_command("list all.json --any-kind", 0, "1\tshape\tbox\tbox.json\tfill=#FF0000FF size=(6 4)\n");
    expect_command("list all.json --any-kind", 0, "0\tcamera\t\t\tdesign-size=");
    expect_command("render all.json -o a.png", 1, "all.json: root.children[1].kind: there is no kind \"orc\"");
    expect_command("list bad.scene.json", 1, "not a scene file");
}

int main(void) {
    const struct CMUnitTest tests[] = {command_test(aseprite_files_have_layers), command_test(a_project_is_its_levels),
                                       command_test(a_skeleton_has_poses), command_test(tiled_layers_can_be_chosen),
                                       command_test(scene_files_are_drawn_and_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
