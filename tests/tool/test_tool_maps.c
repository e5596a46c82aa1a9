/* render and list, on Tiled maps. */
#include "command.h"

#include "support/picture.h"

static s2d_color red_and_green(int x, int y) {
    (void)y;
    return x < 4 ? RED : GREEN;
}

static void write_level(void) {
    write_painted_png("a.png", 8, 4, red_and_green);
    folder_write_text(
        "level.xml",
        "<map width='2' height='1' tilewidth='4' tileheight='4' backgroundcolor='#0000ff'>"
        "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='a.png'/><tile id='0'><animation>"
        "<frame tileid='0' duration='100'/><frame tileid='1' duration='100'/></animation></tile></tileset>"
        "<layer id='1' name='ground' offsetx='0.5' offsety='-3' parallaxx='0.1'><data encoding='csv'>1,0</data></layer>"
        "<objectgroup id='2' name='things'><object id='5' name='a&#9;b' type='sign' x='1' y='3' width='7' height='2'>"
        "<properties><property name='c' type='class'><properties><property name='d' type='bool' value='true'/>"
        "</properties></property><property name='e' type='float' value='0.1'/></properties><text>Hello</text>"
        "</object></objectgroup></map>");
}

static void render_draws_tileds_canvas_at_a_time(void **state) {
    (void)state;
    write_level();
    for (int later = 0; later <= 1; later++) {
        s2d_image *image = render_picture(later ? "level.xml --time 0.15" : "level.xml");
        assert_int_equal(image->width, 9);
        assert_int_equal(image->height, 7);
        const s2d_rect tile = picture_find_color(image, later ? GREEN : RED, 0);
        assert_point(((s2d_vec2){tile.x, tile.y}), 1, 3, 0);
        assert_int_equal(picture_count_color(image, CLEAR, 0), 9 * 7 - 16);
        s2d_image_destroy(image);
    }
}

static void list_has_a_row_for_each_layer_and_object(void **state) {
    (void)state;
    write_level();
    expect_command(
        "list level.xml", 0,
        "kind\ttype\tid\tname\tclass\tparent\tvisible\tx\ty\twidth\theight\trotation\ttile\tcount\tproperties\n"
        "map\torthogonal\t0\t\t\t\ttrue\t0\t0\t8\t4\t0\t\t\t\n"
        "layer\ttiles\t1\tground\t\t\ttrue\t0.5\t3\t8\t4\t0\t\t1\t\n"
        "layer\tobjects\t2\tthings\t\t\ttrue\t0\t0\t0\t0\t0\t\t1\t\n"
        "object\ttext\t5\ta\\tb\tsign\tthings\ttrue\t1\t1\t7\t2\t0\t0\t\tc={d=true}; e=0.1\n");
}

static void a_bad_file_is_named(void **state) {
    (void)state;
    folder_write_text("set.json", "{\"type\":\"tileset\",\"tilewidth\":4}");
    expect_command("list set.json", 1, "set.json: not a Tiled map, but a \"tileset\"");
    folder_write_text("cut.json", "{\"layers\":[{\"data\":[1,");
    expect_command("render cut.json -o out.png", 1, "cut short");
    assert_false(folder_has("out.png"));
    write_level();
    expect_command("list level.xml --project gone.tiled-project", 1, "gone.tiled-project");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(render_draws_tileds_canvas_at_a_time),
        command_test(list_has_a_row_for_each_layer_and_object),
        command_test(a_bad_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
