/* libGDX's and Spine's text. It needs no optional component, so names and the cache are tested here too. */
#include "workshop.h"

static void the_old_and_new_forms_agree(void **state) {
    const char *const forms[] = {
        "\nsheet.png\nsize: 64,32\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
        "hero\n  rotate: true\n  xy: 2, 3\n  size: 10, 20\n  orig: 16, 30\n  offset: 1, 4\n  index: -1\n",
        "sheet.png\nsize:64,32\nhero\nbounds:2,3,10,20\noffsets:1,4,16,30\nrotate:90",
        "\xEF\xBB\xBFsheet.png\r\n\tsize: 64, 32\r\nhero\r\n\trotate: 90\r\n\tspeed: 3\r\n\tbounds: 2, 3, 10, 20\r\n"
        "\toffsets: 1, 4, 16, 30\r\n\r\n"};
    for (size_t i = 0; i < 3; i++) {
        s2d_atlas *atlas = load_quoted(*state, forms[i]);
        assert_int_equal(s2d_atlas_count_frames(atlas), 1);
        expect_frame(atlas, "hero", (frame_layout){2, 3, 10, 20, S2D_TURN_CCW, 1, 6, 16, 30});
        s2d_atlas_release(atlas);
    }
    expect_quiet(*state);
}

static void each_page_has_its_own_settings(void **state) {
    write_solid_png("art/second page.png", 16, 16, GREEN);
    const s2d_atlas *atlas = load_quoted(*state, "sheet.png\nfilter:Nearest,Nearest\npma:true\nscale:0.5\n"
                                                 "a\nbounds:0,0,4,4\nrotate:180\n\n"
                                                 "art\\second page.png\nfilter:MipMapLinearLinear,Linear\n"
                                                 "ui:b\nbounds:0,0,4,2\nrotate:270\n");
    assert_int_equal(s2d_atlas_count_pages(atlas), 2);
    const s2d_texture_desc first = s2d_texture_get_desc(s2d_atlas_get_page(atlas, 0));
    const s2d_texture_desc second = s2d_texture_get_desc(s2d_atlas_get_page(atlas, 1));
    assert_true(first.filter == S2D_FILTER_NEAREST && first.premultiplied && !first.mipmaps);
    assert_true(second.filter == S2D_FILTER_LINEAR && !second.premultiplied && second.mipmaps);
    assert_ptr_equal(s2d_frame_get_texture(s2d_atlas_find_frame(atlas, "ui:b")), s2d_atlas_get_page(atlas, 1));
    assert_true(desc_of(atlas, "a").turn == S2D_TURN_HALF && desc_of(atlas, "ui:b").turn == S2D_TURN_CW);
    assert_point(s2d_frame_get_size(s2d_atlas_find_frame(atlas, "a")), 8, 8, 0);
    assert_point(s2d_frame_get_size(s2d_atlas_find_frame(atlas, "ui:b")), 4, 2, 0);
}

static void indexed_regions_form_a_tag_in_the_order_of_their_indices(void **state) {
    const s2d_atlas *atlas = load_quoted(*state, "sheet.png\nwalk\nindex:10\nbounds:0,0,4,4\nidle\nbounds:4,0,4,4\n"
                                                 "walk\nindex:2\nbounds:8,0,4,4\n");
    s2d_atlas_tag tag;
    assert_int_equal(s2d_atlas_count_tags(atlas), 1);
    assert_ok(s2d_atlas_find_tag(atlas, "walk", &tag));
    assert_true(tag.frame_count == 2 && tag.frames[0] == 2 && tag.frames[1] == 0);
    assert_string_equal(s2d_atlas_get_entry(atlas, 0).name, "walk#10");
    assert_ptr_equal(s2d_atlas_find_frame(atlas, "walk"), s2d_atlas_get_frame(atlas, 2));
}

static void nine_patches_give_borders_and_padding(void **state) {
    const s2d_atlas *atlas = load_quoted(*state, "sheet.png\na\nbounds:0,0,20,20\nsplit:1,2,3,4\npad:-1,-1,7,8\n"
                                                 "b\nbounds:0,0,20,20\nsplit:4,3,2,1\n"
                                                 "c\nbounds:0,0,20,20\nsplit:15,15,0,0\n");
    expect_borders(desc_of(atlas, "a").borders, (s2d_borders){1, 2, 3, 4});
    expect_borders(s2d_atlas_get_entry(atlas, 0).padding, (s2d_borders){1, 2, 7, 8});
    expect_borders(s2d_atlas_get_entry(atlas, 1).padding, (s2d_borders){4, 3, 2, 1});
    expect_borders(desc_of(atlas, "c").borders, (s2d_borders){0});
    expect_logged(*state, "atlas.txt:9: \"c\": its nine-slice borders do not fit");
}

static void damage_is_named_with_its_line(void **state) {
    expect_refused(*state, "", "atlas.txt: the file is empty");
    expect_refused(*state, "sheet.png\nsize:64,32\n", "no frames");
    expect_refused(*state, "sheet.png\na\nbounds:0,0,4\n", "atlas.txt:3: expected 4 numbers for bounds");
    expect_refused(*state, "sheet.png\na\nxy:0,0\n", "atlas.txt:2: not a libGDX atlas, or a damaged one");
    expect_refused(*state, "sheet.png\na\nbounds:0,0,4,4\nrotate:45\n", "rotated by 45 degrees");
    expect_refused(*state, "sheet.png\na\nbounds:0,0,4,4\nbounds:4,0,4,4\n", "atlas.txt:4: \"a\" has a second bounds");
    expect_refused(*state, "sheet.png\na\nbounds:0,0,40,4\nrotate:90\n", "atlas.txt:2: \"a\": the frame of 4 x 40");
    expect_refused(*state, "gone.png\na\nbounds:0,0,4,4\n", "cannot find the image \"gone.png\"");
    assert_null(s2d_atlas_load(((workshop *)*state)->assets, "sheet.png", NULL));
    assert_error_has("this is an image, not an atlas");
}

static void doubtful_files_load_with_a_warning(void **state) {
    s2d_atlas_release(load_quoted(*state, "sheet.png\nsize:128,64\na\nbounds:0,0,4,4\n"));
    expect_logged(*state, "made for an image of 128 x 64, but sheet.png is 64 x 32");
    s2d_atlas_release(load_quoted(*state, "C:\\art\\SHEET.png\na\nbounds:0,0,4,4\n"));
    expect_logged(*state, folder_ignores_case() ? "SHEET.png is used instead" : "sheet.png is used instead");
    const s2d_atlas *atlas = load_quoted(*state, "sheet.png\na\nbounds:1,0,4,4\na\nbounds:2,0,4,4\n");
    expect_logged(*state, "several frames are named \"a\"");
    assert_near(desc_of(atlas, "a").rect.x, 1, 0);
    assert_near(layout_of(s2d_atlas_get_frame(atlas, 1)).x, 2, 0);
}

static void an_unknown_name_suggests_the_nearest(void **state) {
    const s2d_atlas *atlas = load_quoted(*state, "sheet.png\nhero/run.png\nbounds:0,0,4,4\ncoin.png\nbounds:0,0,4,4\n");
    assert_null(s2d_atlas_find_frame(atlas, "hero/run"));
    assert_false(s2d_atlas_has_frame(atlas, "coins"));
    assert_error_has("atlas.txt: there is no frame \"hero/run\"; the nearest is \"hero/run.png\"");
    assert_true(s2d_atlas_has_frame(atlas, "coin.png"));
}

static void the_same_path_and_desc_give_the_same_atlas(void **state) {
    workshop *shop = *state;
    const s2d_atlas *atlas = load_quoted(shop, "sheet.png\nscale:4\na\nbounds:0,0,8,8\n");
    assert_ptr_equal(s2d_atlas_load(shop->assets, "./sub/../atlas.txt", NULL), atlas);
    const s2d_atlas *rescaled = s2d_atlas_load(shop->assets, "atlas.txt", &(s2d_atlas_desc){.scale = 2});
    assert_point(s2d_frame_get_size(s2d_atlas_get_frame(atlas, 0)), 2, 2, 0);
    assert_point(s2d_frame_get_size(s2d_atlas_get_frame(rescaled, 0)), 4, 4, 0);
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(the_old_and_new_forms_agree),
        workshop_test(each_page_has_its_own_settings),
        workshop_test(indexed_regions_form_a_tag_in_the_order_of_their_indices),
        workshop_test(nine_patches_give_borders_and_padding),
        workshop_test(damage_is_named_with_its_line),
        workshop_test(doubtful_files_load_with_a_warning),
        workshop_test(an_unknown_name_suggests_the_nearest),
        workshop_test(the_same_path_and_desc_give_the_same_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
