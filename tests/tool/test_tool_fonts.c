/* The scene2d command on fonts. */
#include "support/picture.h"
#include "text/fonts.h"
#include "tool/command.h"

static s2d_color paint_green(int x, int y) {
    (void)x, (void)y;
    return GREEN;
}

static void write_font(const char *path) {
    write_painted_png("page.png", 8, 8, paint_green);
    folder_write_text(path, "info size=10\ncommon lineHeight=12 base=10\npage id=0 file=\"page.png\"\n"
                            "char id=32 x=0 y=0 width=0 height=0 xadvance=5\n"
                            "char id=65 x=0 y=0 width=8 height=8 xoffset=-1 yoffset=2 xadvance=10\n"
                            "char id=1488 x=0 y=0 width=8 height=8 yoffset=2 xadvance=10\n"
                            "kerning first=65 second=65 amount=-2\n");
}

static void list_prints_a_row_for_each_glyph(void **state) {
    (void)state;
    write_font("font.txt");
    expect_command("list font.txt --text 'AA A A' --width 35", 0,
                   "line\tbyte\tglyph\tx\ty\n0\t0\t65\t0\t14\n0\t1\t65\t8\t14\n0\t2\t32\t18\t14\n0\t3\t65\t23\t14\n"
                   "1\t5\t65\t0\t2\n");
    expect_command("list font.txt --text AA --size 25", 0, "0\t1\t65\t20\t5\n");
    if (s2d_has_component(S2D_COMPONENT_UNICODE)) {
        expect_command("list font.txt --text 'A\u05D0' --direction rtl", 0, "0\t1\t1488\t0\t2\n0\t0\t65\t10\t2\n");
    }
}

static void render_draws_the_box_and_the_ink_outside_it(void **state) {
    (void)state;
    write_font("font.fnt");
    s2d_image *image = render_picture("font.fnt --text A");
    assert_int_equal(image->width, 11);
    assert_int_equal(image->height, 12);
    assert_rect(picture_find_color(image, GREEN, 0), 0, 2, 8, 8, 0);
    s2d_image_destroy(image);
}

static s2d_color paint_green_on_the_right(int x, int y) {
    (void)y;
    return x < 8 ? RED : GREEN;
}

static void pages_may_be_frames_of_an_atlas(void **state) {
    (void)state;
    folder_write_text("font.fnt", "info size=10\ncommon lineHeight=12 base=10\npage id=0 file=\"page.png\"\n"
                                  "char id=65 x=0 y=0 width=8 height=8 yoffset=2 xadvance=10\n");
    write_painted_png("ui.png", 16, 8, paint_green_on_the_right);
    expect_command("list font.fnt --text A", 1, "this file\nIf its pages are frames of an atlas");
    const char *const atlases[] = {"ui.png\nold/page.png\nbounds:0,0,8,8\npage.png\nbounds:8,0,8,8\n",
                                   "ui.png\npage2\nbounds:0,0,8,8\nfonts/page\nbounds:8,0,8,8\nrotate:90\n"};
    for (int i = 0; i < 2; i++) {
        folder_write_text("ui.atlas", atlases[i]);
        s2d_image *image = render_picture("font.fnt --text A --atlas ui.atlas");
        assert_rect(picture_find_color(image, GREEN, 0), 0, 2, 8, 8, 0);
        s2d_image_destroy(image);
    }
    folder_write_text("ui.atlas", "ui.png\na/page\nbounds:0,0,8,8\nb/page\nbounds:8,0,8,8\n");
    expect_command("list font.fnt --text A --atlas ui.atlas", 1, "could be the frame \"a/page\" or \"b/page\"");
    folder_write_text("ui.atlas", "ui.png\nbutton\nbounds:0,0,8,8\n");
    expect_command("list font.fnt --text A --atlas ui.atlas", 1, "ui.atlas has no frame for its page \"page.png\"");
    expect_command("list font.fnt --text A --atlas gone.atlas", 1, "gone.atlas");
}

static void a_truetype_font_may_stand_behind_a_bitmap_one(void **state) {
    (void)state;
    require_file(DEJAVU_FILE);
    write_font("font.fnt");
    s2d_image *image = render_picture("font.fnt --text AB --size 40 --fallback '" DEJAVU_FILE "'");
    assert_int_equal(picture_count_color(image, GREEN, 0), 32 * 32);
    assert_true(picture_count_color(image, WHITE, 0) > 100);
    s2d_image_destroy(image);
    expect_command("list '" DEJAVU_FILE "' --text A", 0, "\n0\t0\t36\t0\t");
}

static void mistakes_are_named(void **state) {
    (void)state;
    write_font("font.fnt");
    expect_command("list font.fnt", 2, "needs --text");
    expect_command("list font.fnt --text A --direction up", 2, "ltr or rtl");
    expect_command("list font.fnt --text A --size 0", 2, "--size takes a number");
    expect_command("list font.fnt --text A --fallback gone.ttf", 1, "gone.ttf");
    folder_write("cut.ttf", "\0\1\0\0\0\x20\0\0\0\0\0\0", 12);
    expect_command("list cut.ttf --text A", 1, "cut.ttf: the font is damaged");
    folder_write_text("font.xml", "");
    expect_command("list font.xml --text A", 1, "font.xml: the file is empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(list_prints_a_row_for_each_glyph),
        command_test(render_draws_the_box_and_the_ink_outside_it),
        command_test(a_truetype_font_may_stand_behind_a_bitmap_one),
        command_test(pages_may_be_frames_of_an_atlas),
        command_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
