/* The JSON of TexturePacker, PixiJS, Phaser and Aseprite. */
#include "workshop.h"

#define TURNED                                                                                                         \
    "'frame':{'x':2,'y':3,'w':10,'h':20},'rotated':true,'spriteSourceSize':{'x':1,'y':6,'w':10,'h':20},"               \
    "'sourceSize':{'w':16,'h':30}"
#define PLAIN "'frame':{'x':0,'y':0,'w':8,'h':8}"
#define META "'meta':{'image':'sheet.png'"

static void hash_array_and_textures_agree(void **state) {
    const char *const forms[] = {"{'frames':{'hero':{" TURNED "}}," META "}}",
                                 "{'frames':[{'filename':'hero'," TURNED "}]," META "}}",
                                 "{'textures':[{'image':'sheet.png','frames':[{'filename':'hero'," TURNED "}]}]}"};
    for (size_t i = 0; i < 3; i++) {
        s2d_atlas *atlas = load_quoted(*state, forms[i]);
        expect_frame(atlas, "hero", (frame_layout){2, 3, 10, 20, S2D_TURN_CW, 1, 6, 16, 30});
        s2d_atlas_release(atlas);
    }
    expect_quiet(*state);
}

static void pivots_borders_and_scale_carry_through(void **state) {
    const s2d_atlas *atlas = load_quoted(
        *state, "{'frames':{'a':{" TURNED ",'pivot':{'x':0.25,'y':1},'scale9Borders':{'x':1,'y':2,'w':10,'h':20}},"
                "'b':{" PLAIN ",'anchor':{'x':1,'y':0.25},'borders':{'left':1,'top':2,'right':3,'bottom':4}},"
                "'c':{" PLAIN "}}," META ",'scale':'0.5','premultiplyAlpha':true}}");
    assert_point(desc_of(atlas, "a").pivot, 0.25, 0, 0);
    assert_point(desc_of(atlas, "b").pivot, 1, 0.75, 0);
    assert_point(desc_of(atlas, "c").pivot, 0.5, 0.5, 0);
    expect_borders(desc_of(atlas, "a").borders, (s2d_borders){1, 5, 2, 8});
    expect_borders(desc_of(atlas, "b").borders, (s2d_borders){1, 3, 2, 4});
    expect_borders(desc_of(atlas, "c").borders, (s2d_borders){0});
    assert_point(s2d_frame_get_size(s2d_atlas_find_frame(atlas, "a")), 32, 60, 0);
    assert_true(s2d_texture_get_desc(s2d_atlas_get_page(atlas, 0)).premultiplied);
}

static void a_multipack_loads_whole_and_its_animations_span_pages(void **state) {
    write_solid_png("more.png", 8, 8, GREEN);
    write_quoted("more.json", "{'frames':{'b':{" PLAIN "}},'meta':{'related_multi_packs':['atlas.txt','more.json']}}");
    const s2d_atlas *atlas = load_quoted(*state, "{'frames':{'a':{" PLAIN "}},'animations':{'spin':['b','x','a']}," META
                                                 ",'related_multi_packs':['more.json']}}");
    assert_int_equal(s2d_atlas_count_frames(atlas), 2);
    assert_string_equal(s2d_texture_get_path(s2d_frame_get_texture(s2d_atlas_find_frame(atlas, "b"))), "more.png");
    const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, 0);
    assert_true(tag.frame_count == 2 && tag.frames[0] == 1 && tag.frames[1] == 0);
    expect_logged(*state, "lists \"x\", which is not a frame");
}

static void an_animate_sprite_map_gives_the_stored_size(void **state) {
    const s2d_atlas *atlas = load_quoted(
        *state, "\xEF\xBB\xBF{'ATLAS':{'SPRITES':[{'SPRITE':{'name':'0000','x':1,'y':2,'w':8,'h':4,'rotated':false}},"
                "{'SPRITE':{'name':'0001','x':2,'y':3,'w':20,'h':10,'rotated':true}}]}," META
                ",'size':{'w':64,'h':32},'resolution':'2'}}");
    expect_frame(atlas, "0000", (frame_layout){1, 2, 8, 4, S2D_TURN_NONE, 0, 0, 8, 4});
    expect_frame(atlas, "0001", (frame_layout){2, 3, 10, 20, S2D_TURN_CW, 0, 0, 10, 20});
    assert_near(desc_of(atlas, "0001").scale, 2, 0);
    expect_quiet(*state);
}

static void a_picture_of_the_atlas_own_name_needs_the_stated_size(void **state) {
    write_solid_png("atlas.png", 8, 8, GREEN);
    expect_refused(*state, "{'frames':{'a':{" PLAIN "}},'meta':{'image':'enemies.png','size':{'w':16,'h':8}}}",
                   "atlas.png is not it");
    expect_logged(*state, "atlas.png is not it");
    load_quoted(*state, "{'frames':{'a':{" PLAIN "}},'meta':{'image':'enemies.png','size':{'w':8,'h':8}}}");
    expect_logged(*state, "atlas.png is used instead");
}

static void a_name_given_twice_in_a_hash_gets_a_warning(void **state) {
    s2d_atlas *atlas = load_quoted(*state, "{'frames':{'a':{" TURNED "},\n'a':{" PLAIN "}}," META "}}");
    assert_near(desc_of(atlas, "a").rect.w, 8, 0);
    expect_logged(*state, "atlas.txt:2: '\"a\"' is named twice");
    s2d_atlas_release(atlas);
    load_quoted(*state, "{'frames':{'a':{" PLAIN "}}," META ",'version':'1.0','version':'1.0'}}");
    expect_quiet(*state);
}

static void aseprite_tags_count_frames_in_the_files_order(void **state) {
    const s2d_atlas *atlas = load_quoted(
        *state, "{'frames':{'10':{" PLAIN ",'duration':50},'2':{" PLAIN ",'duration':1500},'1':{" PLAIN "}}," META
                ",'frameTags':[{'name':'a','from':0,'to':1,'direction':'forward'},"
                "{'name':'b','from':1,'to':2,'direction':'reverse','repeat':'3'},"
                "{'name':'c','from':0,'to':2,'direction':'pingpong'},"
                "{'name':'d','from':2,'to':2,'direction':'pingpong_reverse'},{'name':'e','from':2,'to':3}]}}");
    const s2d_play_direction directions[] = {S2D_PLAY_FORWARD, S2D_PLAY_REVERSE, S2D_PLAY_PING_PONG,
                                             S2D_PLAY_PING_PONG_REVERSE};
    assert_int_equal(s2d_atlas_count_tags(atlas), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(s2d_atlas_get_tag(atlas, i).direction, directions[i]);
    }
    const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, 1);
    assert_true(tag.frame_count == 2 && tag.passes == 3);
    assert_string_equal(s2d_atlas_get_entry(atlas, tag.frames[0]).name, "2");
    assert_near(s2d_atlas_get_entry(atlas, tag.frames[0]).duration, 1.5, 0);
    expect_logged(*state, "the tag \"e\" is left out");
}

static void aseprite_inner_padding_and_empty_frames_are_understood(void **state) {
    const s2d_atlas *atlas = load_quoted(
        *state, "{'frames':{'a':{'frame':{'x':4,'y':4,'w':12,'h':8},'spriteSourceSize':{'x':6,'y':0,'w':10,'h':6},"
                "'sourceSize':{'w':16,'h':16},'duration':100},"
                "'b':{'frame':{'x':0,'y':0,'w':0,'h':0},'sourceSize':{'w':16,'h':16},'duration':100}}," META "}}");
    expect_frame(atlas, "a", (frame_layout){5, 5, 10, 6, S2D_TURN_NONE, 6, 0, 16, 16});
    expect_frame(atlas, "b", (frame_layout){0, 0, 0, 0, S2D_TURN_NONE, 0, 0, 16, 16});
}

static void aseprite_slices_are_cut_from_trimmed_and_turned_frames(void **state) {
    const s2d_atlas *atlas =
        load_quoted(*state, "{'frames':{'0':{" PLAIN "},'1':{" TURNED "},'2':{" PLAIN "}}," META ",'slices':["
                            "{'name':'button','keys':[{'frame':0,'bounds':{'x':2,'y':1,'w':6,'h':4},"
                            "'center':{'x':1,'y':1,'w':3,'h':1},'pivot':{'x':3,'y':4}}]},"
                            "{'name':'hit','keys':[{'frame':1,'bounds':{'x':0,'y':8,'w':4,'h':5}}]}]}}");
    expect_frame(atlas, "button", (frame_layout){2, 1, 6, 4, S2D_TURN_NONE, 0, 0, 6, 4});
    expect_borders(desc_of(atlas, "button").borders, (s2d_borders){1, 2, 1, 2});
    assert_point(desc_of(atlas, "button").pivot, 0.5, 0, 0);
    expect_frame(atlas, "hit", (frame_layout){15, 3, 3, 5, S2D_TURN_CW, 1, 0, 4, 5});
    s2d_atlas_slice slice;
    assert_ok(s2d_atlas_find_slice(atlas, "hit", 2, &slice));
    assert_true(slice.first_frame == 1 && slice.bounds.y == 8);
    assert_false(s2d_atlas_find_slice(atlas, "hit", 0, &slice));
    assert_error_has("starts after frame 0");
    assert_false(desc_of(atlas, "0").has_pivot);
}

static void an_only_slice_gives_the_frames_their_pivot(void **state) {
    const s2d_atlas *atlas =
        load_quoted(*state, "{'frames':{'0':{" PLAIN "},'1':{" PLAIN "}}," META ",'slices':[{'name':'feet','keys':["
                            "{'frame':0,'bounds':{'x':1,'y':4,'w':4,'h':4},'pivot':{'x':1,'y':2}}]}]}}");
    assert_point(desc_of(atlas, "1").pivot, 0.25, 0.25, 0);
}

static void damage_is_named_with_its_field(void **state) {
    expect_refused(*state, "{'frames':{'a':{" PLAIN "}\n", "the JSON cannot be read (it is cut short)");
    expect_refused(*state, "// by hand\n{'frames':{'a':{" PLAIN "}}}", "comes before its JSON");
    expect_refused(*state, "{'layers':[]}", "not an atlas");
    expect_refused(*state, "{'ATLAS':{'SPRITES':[{'name':'a'}]}}", "SPRITES[0]: \"SPRITE\" is missing");
    expect_refused(*state, "{'frames':{'a':{" PLAIN ",'triangles':[[0,1,2]]}}}", "\"vertices\" is missing");
    expect_refused(*state, "{'frames':{'a':{" PLAIN ",'triangles':[[0,1,2]],'verticesUV':[[0,0],[1,1]]}}}",
                   "a.triangles: 2 is not one of the frame's 2 vertices");
    expect_refused(*state, "{'frames':{'a':{" PLAIN ",'triangles':[0,1]}}}", "do not make groups of 3");
    expect_refused(*state, "{'frames':7}", "atlas.txt: frames: expected");
    expect_refused(*state, "{'frames':[{" PLAIN "},{'frame':{'x':0,'y':0,'w':'wide','h':1}}]}",
                   "frames[1].frame.w: expected a number, not \"wide\"");
    expect_refused(*state, "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1}}}}", "\"h\" is missing");
    expect_refused(*state, "{'frames':{'a':{'frame':{'x':60,'y':0,'w':8,'h':8}}}," META "}}", "does not lie inside");
    expect_refused(*state, "{'frames':{'a':{" PLAIN "}}," META ",'scale':'0,5'}}", "meta.scale: expected a number");
    expect_refused(*state, "{'frames':{'a':{" PLAIN "}}," META ",'related_multi_packs':['gone.json']}}", "gone.json");
    expect_refused(*state, "{'frames':{'a':{" PLAIN "}}," META ",'frameTags':[{'from':0,'to':0,'direction':'up'}]}}",
                   "the direction \"up\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(hash_array_and_textures_agree),
        workshop_test(pivots_borders_and_scale_carry_through),
        workshop_test(a_multipack_loads_whole_and_its_animations_span_pages),
        workshop_test(an_animate_sprite_map_gives_the_stored_size),
        workshop_test(a_picture_of_the_atlas_own_name_needs_the_stated_size),
        workshop_test(a_name_given_twice_in_a_hash_gets_a_warning),
        workshop_test(aseprite_tags_count_frames_in_the_files_order),
        workshop_test(aseprite_inner_padding_and_empty_frames_are_understood),
        workshop_test(aseprite_slices_are_cut_from_trimmed_and_turned_frames),
        workshop_test(an_only_slice_gives_the_frames_their_pivot),
        workshop_test(damage_is_named_with_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
