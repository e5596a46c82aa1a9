/* The command's help, its exit status, and what it says of bad usage and bad files. */
#include "command.h"

static void help_and_version_succeed(void **state) {
    (void)state;
    expect_command("--help", 0, "scene2d pack IMAGES_OR_FOLDERS");
    expect_command("render --help", 0, "--frame NAME");
    expect_command("pack -h", 0, "--extrude");
    expect_command("--version", 0, "scene2d " S2D_VERSION "\n");
}

static void bad_usage_exits_with_2(void **state) {
    (void)state;
    write_painted_png("a.png", 2, 2, texel_pattern);
    expect_command("", 2, "expected view, render, list or pack");
    expect_command("draw a.png", 2, "not draw");
    expect_command("list", 2, "needs one file");
    expect_command("list a.png a.png", 2, "needs one file");
    expect_command("list a.png --colour", 2, "no option --colour");
    expect_command("render a.png", 2, "needs -o");
    expect_command("render a.png -o", 2, "-o needs a value");
    expect_command("render a.png -o b.png --time=1,5", 2, "--time takes a number");
    expect_command("render a.png -o b.png --frame x", 2, "--frame does not apply to a.png, which is an image");
    expect_command("render a.png -o b.jpg", 2, "-o must end in .png");
    expect_command("render a.png -o \"$PWD/a.png\"", 2, "would be overwritten");
    expect_command("pack a.png -o b.png", 2, "must end in .json");
    expect_command("pack a.png -o b.json --pivot 0.5,0", 2, "--pivot takes a pattern and two numbers");
    expect_command("pack a.png -o b.json --pivot a=0,5,0,5", 2, "--pivot takes");
    expect_command("pack a.png -o b.json --pivot a=nan,0", 2, "--pivot takes");
    expect_command("pack a.png -o b.json --borders a=1,2", 2, "--borders takes");
    expect_command("pack a.png -o b.json --borders a=1,2,3,4,5", 2, "--borders takes");
    expect_command("pack a.png -o b.json --borders a=6px", 2, "--borders takes");
    expect_command("pack a.png -o b.json --padding 1.5", 2, "takes a whole number");
    assert_false(folder_has("b.png"));
}

static void a_bad_file_exits_with_1(void **state) {
    (void)state;
    folder_write_text("empty.dat", "");
    folder_write_text("notes.txt", "hello");
    folder_write_text("art/cut.png", "\x89PNG\r\n\x1A\n");
    expect_command("list gone.png", 1, "gone.png: cannot open: No such file");
    expect_command("list art", 1, "art: cannot open: it is a folder");
    expect_command("list empty.dat", 1, "empty.dat: the file is empty");
    expect_command("list notes.txt", 1, "notes.txt: not a kind of file that scene2d reads");
    expect_command("view art/cut.png", 1, "art/cut.png: ");
    expect_command("render art/cut.png -o out.png", 1, "art/cut.png: ");
#ifdef TEST_HAS_FORMATS
    expect_command("pack art -o out.json", 1, "art/cut.png: ");
#else
    expect_command("pack art -o out.json", 1, "needs the formats component");
#endif
    assert_false(folder_has("out.png"));
    folder_write_text("a.atlas", "a.tmx\nall\nbounds:0,0,1,1\n");
    folder_write_text("a.tmx", "<map version='1.10'/>");
    expect_command("list a.atlas", 1, "a.tmx: it is a Tiled map, not a PNG");
}

static void the_content_tells_the_type(void **state) {
    (void)state;
    write_painted_png("-odd name.json", 3, 2, texel_pattern);
    expect_command("list -- '-odd name.json'", 0, "clear_pixels\n3\t2\t6\t0\t0\n");
}

static void control_characters_are_printed_as_escapes(void **state) {
    (void)state;
    write_painted_png("a\x1B.png", 3, 2, texel_pattern);
    folder_write_text("a.atlas", "a\x1B.png\nred\x1B[31m\x7F\xC2\x9B.\nbounds:0,0,1,1\n");
    expect_command("list a.atlas", 0, "\nred\\x1B[31m\\x7F\\u009B.\ta\\x1B.png\t");
    expect_command("render a.atlas --frame red -o out.png", 1, "red\\x1B[31m\\x7F\\u009B.");
    expect_command("list 'gone\x1B\x9B.png'", 1, "gone\\x1B\\x9B.png: cannot open");
    expect_command("list '--\x1B'", 2, "no option --\\x1B");
#ifdef TEST_HAS_FORMATS
    expect_command("pack 'a\x1B.png' -o 'o\x1B.json'", 0, "o\\x1B.json: 1 frame");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(help_and_version_succeed),   command_test(bad_usage_exits_with_2),
        command_test(a_bad_file_exits_with_1),    command_test(control_characters_are_printed_as_escapes),
        command_test(the_content_tells_the_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
