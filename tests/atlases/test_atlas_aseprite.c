/* Aseprite's tags and slice keys count their own sprite's frames, whatever was exported. */
#include "workshop.h"

#include <stdio.h>
#include <string.h>

#define TAG(name, from, to) "{'name':'" name "','from':" #from ",'to':" #to "}"
#define KEY(frame, x) "{'frame':" #frame ",'bounds':{'x':" #x ",'y':0,'w':2,'h':2},'pivot':{'x':0,'y':0}}"
#define SLICE(name, keys) "{'name':'" name "','keys':[" keys "]}"

/* `names` has a comma after each. */
static s2d_atlas *load_sheet(workshop *shop, const char *names, const char *tags, const char *slices) {
    char text[4096] = "{'frames':[";
    for (; *names; names += strcspn(names, ",") + 1) {
        const size_t length = strlen(text);
        (void)snprintf(text + length, sizeof text - length, "{'filename':'%.*s','frame':{'x':0,'y':0,'w':8,'h':8}},",
                       (int)strcspn(names, ","), names);
    }
    const size_t length = strlen(text) - 1;
    (void)snprintf(text + length, sizeof text - length,
                   "],'meta':{'image':'sheet.png','frameTags':[%s],'slices':[%s]}}", tags, slices);
    return load_quoted(shop, text);
}

/* `expected` is like "walk=01 run=2 ": each tag with its frames' places in the file. */
static void expect_tags(workshop *shop, const char *names, const char *tags, const char *expected) {
    s2d_atlas *atlas = load_sheet(shop, names, tags, "");
    char found[512] = "";
    size_t length = 0;
    for (size_t i = 0; i < s2d_atlas_count_tags(atlas); i++) {
        const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, i);
        length += (size_t)snprintf(found + length, sizeof found - length, "%s=", tag.name);
        for (size_t k = 0; k < tag.frame_count; k++) {
            found[length++] = (char)('0' + tag.frames[k]);
        }
        found[length++] = ' ';
    }
    assert_string_equal(found, expected);
    s2d_atlas_release(atlas);
}

#define TWO_SPRITES "hero 0.aseprite,hero 1.aseprite,slime 0.aseprite,slime 1.aseprite,"

static void tags_go_to_their_own_sprites(void **state) {
    expect_tags(*state, TWO_SPRITES, TAG("hero-walk", 0, 1) "," TAG("slime-walk", 0, 1), "hero-walk=01 slime-walk=23 ");
    expect_tags(*state, TWO_SPRITES, TAG("slime-walk", 0, 1), "slime-walk=23 ");
    expect_tags(*state, TWO_SPRITES, TAG("walk", 0, 1) "," TAG("hop", 0, 1), "walk=01 hop=23 ");
    expect_tags(*state, TWO_SPRITES, TAG("a", 0, 0) "," TAG("b", 1, 1) "," TAG("a", 0, 0) "," TAG("c", 1, 1),
                "a=0 b=1 a=2 c=3 ");
    expect_tags(*state, "coin.ase,bat 0.ase,bat 1.ase,bat 2.ase,", TAG("fly", 1, 2), "fly=23 ");
    expect_tags(*state, "a_0,a_1,b_0,b_1,", TAG("x", 0, 1) "," TAG("y", 0, 1), "x=01 y=23 ");
    expect_tags(*state, "a1.png,a2.png,b1.png,b2.png,", TAG("x", 0, 1) "," TAG("y", 0, 1), "x=01 y=23 ");
    expect_quiet(*state);
}

static void a_tag_that_fits_either_sprite_is_not_guessed(void **state) {
    expect_tags(*state, TWO_SPRITES, TAG("walk", 0, 1), "");
    expect_logged(*state, "\"walk\" is left out: the file does not show which of its sprites has it");
}

static void ignored_empty_frames_leave_gaps(void **state) {
    expect_tags(*state, "a 0.ase,a 2.ase,a 3.ase,a 4.ase,", TAG("x", 0, 2) "," TAG("y", 3, 5), "x=01 y=23 ");
    expect_tags(*state, "a 1.ase,a 2.ase,a 3.ase,", TAG("x", 0, 1) "," TAG("y", 2, 3), "x=0 y=12 ");
    expect_tags(*state, "a 1.ase,a 2.ase,a 3.ase,", TAG("x", 1, 2), "x=01 ");
    expect_quiet(*state);
}

static void split_layers_each_get_the_tag(void **state) {
    expect_tags(*state, "a (body) 0.ase,a (body) 1.ase,a (arm) 0.ase,a (arm) 1.ase,", TAG("x", 1, 1),
                "x=1 x (body)=1 x (arm)=3 ");
    expect_quiet(*state);
}

static void an_exported_tag_counts_from_its_start(void **state) {
    expect_tags(*state, "a #x 0.ase,a #x 1.ase,a #hit2.ase,a #y 0.ase,a #y 1.ase,",
                TAG("x", 1, 2) "," TAG("hit2", 4, 4) "," TAG("y", 6, 7) "," TAG("end", 7, 7),
                "x=01 hit2=2 y=34 end=4 ");
    expect_tags(*state, "a #x 0.ase,a #x 1.ase,b #x 0.ase,b #x 1.ase,", TAG("x", 0, 1) "," TAG("x", 3, 4),
                "x=01 x=23 ");
    expect_quiet(*state);
    expect_tags(*state, "a #run 0.ase,a #run 1.ase,", TAG("idle", 0, 1) "," TAG("run", 2, 3), "run=01 ");
    expect_logged(*state, "the tag \"idle\" is left out");
}

static void a_frame_range_is_reported(void **state) {
    expect_tags(*state, "a 0.ase,a 1.ase,", TAG("x", 1, 3), "");
    expect_logged(*state, "If the export starts after the sprite's first frame");
}

static void other_name_formats_of_one_sprite_keep_the_files_order(void **state) {
    const char *const names[] = {"x 0,x 1,y 0,y 1,", "a_x_0,a_x_1,a_y_2,a_y_3,",         "a #x 0,a #x 1,a #y 2,a #y 3,",
                                 "001,002,003,004,", "a 1.ase,a 2.ase,a 3.ase,a 4.ase,", "north,east,south,west,"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        expect_tags(*state, names[i], TAG("x", 0, 1) "," TAG("y", 2, 3), "x=01 y=23 ");
    }
    expect_quiet(*state);
}

static float slice_x(const s2d_atlas *atlas, const char *name, size_t frame) {
    s2d_atlas_slice slice;
    return s2d_atlas_find_slice(atlas, name, frame, &slice) ? slice.bounds.x : -1;
}

static void slices_hold_only_in_their_own_sprite(void **state) {
    s2d_atlas *atlas = load_sheet(*state, TWO_SPRITES, "", SLICE("hit", KEY(0, 2)) "," SLICE("hit", KEY(1, 4)));
    const float expected[] = {2, 2, -1, 4};
    for (size_t i = 0; i < 4; i++) {
        assert_near(slice_x(atlas, "hit", i), expected[i], 0);
    }
    assert_point(desc_of(atlas, "hero 1.aseprite").pivot, 0.25, 1, 0);
    assert_point(desc_of(atlas, "slime 1.aseprite").pivot, 0.5, 1, 0);
    s2d_atlas_release(atlas);

    atlas = load_sheet(*state, "a 0.ase,a 3.ase,a 4.ase,", "",
                       SLICE("hit", KEY(0, 1) "," KEY(1, 2) "," KEY(2, 3) "," KEY(4, 5)));
    assert_true(slice_x(atlas, "hit", 0) == 1 && slice_x(atlas, "hit", 1) == 3 && slice_x(atlas, "hit", 2) == 5);
    s2d_atlas_release(atlas);
    expect_quiet(*state);

    assert_int_equal(s2d_atlas_count_slices(load_sheet(*state, TWO_SPRITES, "", SLICE("hit", KEY(0, 2)))), 0);
    expect_logged(*state, "\"hit\" is left out");
}

static void user_data_may_have_raw_line_breaks(void **state) {
    expect_tags(*state, "a 0.ase,", "{'name':'idle','from':0,'to':0,'data':'a\nb\tc'}", "idle=0 ");
    expect_quiet(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(tags_go_to_their_own_sprites),
        workshop_test(a_tag_that_fits_either_sprite_is_not_guessed),
        workshop_test(ignored_empty_frames_leave_gaps),
        workshop_test(split_layers_each_get_the_tag),
        workshop_test(an_exported_tag_counts_from_its_start),
        workshop_test(a_frame_range_is_reported),
        workshop_test(other_name_formats_of_one_sprite_keep_the_files_order),
        workshop_test(slices_hold_only_in_their_own_sprite),
        workshop_test(user_data_may_have_raw_line_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
