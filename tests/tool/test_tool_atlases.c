/* render, list and pack on images and atlases. */
#include "command.h"

#include <stdio.h>

#include "support/picture.h"
#include <stdlib.h>

static void expect_rendered(const char *arguments, int width, int height, texel_fn paint, int tolerance) {
    s2d_image *expected = paint_image(width, height, paint);
    s2d_image *actual = render_picture(arguments);
    assert_same_picture(actual, expected, tolerance);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
}

static s2d_color half_clear(int x, int y) {
    s2d_color color = texel_pattern(x, y);
    color.a = 128;
    return color;
}

static s2d_color with_margins(int x, int y) {
    return x >= 2 && x < 5 && y >= 1 && y < 5 ? texel_pattern(x, y) : CLEAR;
}

static s2d_color with_margins_stored_clockwise(int x, int y) {
    return with_margins(2 + y, 4 - x);
}

static s2d_color with_margins_stored_anticlockwise(int x, int y) {
    return with_margins(4 - y, 1 + x);
}

static s2d_color three_colors(int x, int y) {
    (void)y;
    return x == 0 ? RED : x == 1 ? GREEN : BLUE;
}

static void an_image_gives_itself_at_any_size(void **state) {
    (void)state;
    write_painted_png("small.png", 7, 5, half_clear);
    expect_rendered("small.png", 7, 5, half_clear, 1);
    write_painted_png("long.png", 20001, 3, texel_pattern); /* past what GL takes in one texture */
    expect_rendered("long.png", 20001, 3, texel_pattern, 0);
}

static void a_frame_is_upright_and_untrimmed_whatever_its_scale(void **state) {
    (void)state;
    write_painted_png("cw.png", 4, 3, with_margins_stored_clockwise);
    folder_write_text("cw.xml",
                      "<TextureAtlas scale='2'><SubTexture name='a' x='0' y='0' width='4' height='3' "
                      "rotated='true' frameX='-2' frameY='-1' frameWidth='9' frameHeight='7'/></TextureAtlas>");
    expect_rendered("cw.xml --frame a", 9, 7, with_margins, 0);
    write_painted_png("ccw.png", 4, 3, with_margins_stored_anticlockwise);
    folder_write_text("ccw.atlas", "ccw.png\na\nindex:4\nbounds:0,0,3,4\noffsets:2,2,9,7\nrotate:90\n");
    expect_rendered("ccw.atlas --frame a#4", 9, 7, with_margins, 0);
    expect_command("render ccw.atlas -o ./ccw.png", 2, "would be overwritten");
    expect_command("list ccw.atlas", 0, "\na#4\tccw.png\t0\t0\t3\t4\tccw\t2\t1\t9\t7\t");
    expect_command("render ccw.atlas --frame a#5 -o out.png", 1, "the nearest is \"a#4\"");
}

static void a_sheet_shows_all_frames_and_a_tag_plays(void **state) {
    (void)state;
    write_painted_png("a.png", 3, 1, three_colors);
    folder_write_text("a.json",
                      "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1},\"duration\":100},"
                      "{\"frame\":{\"x\":1,\"y\":0,\"w\":1,\"h\":1},\"duration\":200},"
                      "{\"frame\":{\"x\":2,\"y\":0,\"w\":1,\"h\":1},\"duration\":100}],\"meta\":{\"frameTags\":"
                      "[{\"name\":\"t\",\"from\":0,\"to\":2,\"direction\":\"pingpong_reverse\"}]}}");
    s2d_image *sheet = render_picture("a.json");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(picture_count_color(sheet, three_colors(i, 0), 0), 1);
    }
    s2d_image_destroy(sheet);
    const char *const times[] = {"a.json --frame t --time 0.3", "a.json --frame t --time 0.5",
                                 "a.json --frame t --time 0.65"};
    for (int i = 0; i < 3; i++) {
        s2d_image *frame = render_picture(times[i]);
        assert_filled(frame, three_colors(i, 0), 0);
        s2d_image_destroy(frame);
    }
    expect_command("list a.json --tags", 0, "name\tdirection\trepeat\tframes\nt\tpingpong_reverse\t0\t0 1 2\n");
}

static void a_packed_image_renders_as_it_was(void **state) {
    (void)state;
    write_painted_png("art/hero/idle.png", 9, 7, with_margins);
    write_painted_png("art/copy.png", 5, 5, with_margins);
    write_painted_png("art/wall.png", 14, 14, texel_pattern);
    expect_command("pack art -o out.json --max-size 16 --no-extensions", 0, "3 frames (1 duplicate) on 2 pages");
    expect_rendered("out.json --frame hero/idle", 9, 7, with_margins, 0);
    expect_rendered("out-1.json --frame wall", 14, 14, texel_pattern, 0);
}

static void expect_same_pack(const char *options, s2d_pack_desc desc) {
    char command[256];
    (void)snprintf(command, sizeof command, "pack art 'more/a\\b=c.png' -o out.json %s", options);
    expect_command(command, 0, "3 frames");
    char *by_command = folder_read("out.json", NULL);
    desc.inputs = (const char *[]){"art", "more/a\\b=c.png"};
    desc.input_count = 2;
    desc.output = "out.json";
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    char *by_call = folder_read("out.json", NULL);
    assert_string_equal(by_command, by_call);
    free(by_command);
    free(by_call);
}

static void the_command_and_the_call_pack_alike(void **state) {
    (void)state;
    write_painted_png("art/hero/idle.png", 9, 7, with_margins);
    write_painted_png("art/wall.png", 14, 14, texel_pattern);
    write_painted_png("more/a\\b=c.png", 8, 8, texel_pattern);
    expect_same_pack("", (s2d_pack_desc){0});
    expect_same_pack("--padding 0 --extrude 0 --no-trim",
                     (s2d_pack_desc){.padding = S2D_PACK_NONE, .extrude = S2D_PACK_NONE, .no_trim = true});
    const s2d_pack_pivot pivots[] = {{"*", {0, 1}}, {"hero/*", {0.5F, -0.25F}}};
    const s2d_pack_borders borders[] = {{"wall.png", {1, 2, 3, 4}}, {"a\\b=c.png", {3, 3, 3, 3}}};
    expect_same_pack("--pivot '*=0,1' --borders wall.png=1,2,3,4 --pivot='hero/*=.5,-.25' --borders 'a\\b=c.png=3'",
                     (s2d_pack_desc){.pivots = pivots, .pivot_count = 2, .borders = borders, .border_count = 2});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(an_image_gives_itself_at_any_size),
        command_test(a_frame_is_upright_and_untrimmed_whatever_its_scale),
        command_test(a_sheet_shows_all_frames_and_a_tag_plays),
        command_test(a_packed_image_renders_as_it_was),
        command_test(the_command_and_the_call_pack_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
