/* What a pack stores beside the pictures: pivots, borders and animations. */
#include "workshop.h"

#include <math.h>
#include <stdio.h>

#define WRITE_ART(...) write_art((const char *const[]){__VA_ARGS__, NULL})

/* Each has 8 x 6 pixels, and a colour of its own. */
static void write_art(const char *const *names) {
    for (uint8_t i = 0; names[i]; i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "art/%s.png", names[i]);
        write_solid_png(path, 8, 6, s2d_rgb(i, 0, 0));
    }
}

static bool pack_art(const workshop *shop, s2d_pack_desc desc) {
    desc.inputs = (const char *[]){"art"};
    desc.input_count = 1;
    desc.output = "out.json";
    return s2d_atlas_pack(shop->assets, &desc, NULL);
}

static s2d_atlas *pack_and_load(const workshop *shop, s2d_pack_desc desc) {
    assert_ok(pack_art(shop, desc));
    return s2d_atlas_load(shop->assets, "out.json", NULL);
}

static void the_last_pattern_that_fits_counts(void **state) {
    WRITE_ART("folk/ada", "folk/deep/bat", "folk/bat-bat-cat", "ui/panel", "ui/icon", "old-folk/ada");
    const s2d_pack_pivot pivots[] = {{"folk/*", {0.5F, 0.0625F}}, {"*bat**", {-0.005F, 1.25F}}, {"f*-cat", {0, 0}}};
    const s2d_pack_borders borders[] = {{"ui/*", {1, 2, 3, 0.5F}}, {"ui/icon", {0, 0, 0, 0}}};
    const s2d_atlas *atlas = pack_and_load(
        *state,
        (s2d_pack_desc){
            .drop_extensions = true, .pivots = pivots, .pivot_count = 3, .borders = borders, .border_count = 2});
    assert_point(desc_of(atlas, "folk/ada").pivot, 0.5, 0.0625, 0);
    assert_point(desc_of(atlas, "folk/deep/bat").pivot, -0.005, 1.25, 1e-7);
    assert_point(desc_of(atlas, "folk/bat-bat-cat").pivot, 0, 0, 0);
    assert_false(desc_of(atlas, "old-folk/ada").has_pivot || desc_of(atlas, "ui/panel").has_pivot);
    expect_borders(desc_of(atlas, "ui/panel").borders, borders[0].borders);
    expect_borders(desc_of(atlas, "ui/icon").borders, (s2d_borders){0});
    expect_borders(desc_of(atlas, "folk/ada").borders, (s2d_borders){0});
    expect_quiet(*state);
}

static void a_bad_pattern_or_number_writes_nothing(void **state) {
    WRITE_ART("ui/panel", "hero");
    const struct {
        s2d_pack_desc desc;
        const char *message;
    } cases[] = {
        {{.pivots = &(s2d_pack_pivot){"ui/panel", {0, 0}}, .pivot_count = 1},
         "fits \"ui/panel\", the pattern of a pivot; the nearest is \"ui/panel.png\""},
        {{.borders = &(s2d_pack_borders){"iu/*", {1, 1, 1, 1}}, .border_count = 1}, "no frame's name fits \"iu/*\""},
        {{.borders = &(s2d_pack_borders){"ui/*", {4, 4, 4, 4}}, .border_count = 1},
         "art/ui/panel.png: the borders do not fit: top 4 + bottom 4"},
        {{.borders = &(s2d_pack_borders){"ui/*", {NAN, 0, 0, 0}}, .border_count = 1}, "the left border is"},
        {{.pivots = &(s2d_pack_pivot){"*", {0, NAN}}, .pivot_count = 1}, "the pivot of \"*\""},
        {{.pivots = &(s2d_pack_pivot){NULL, {0, 0}}, .pivot_count = 1}, "the pattern is null"},
        {{.borders = &(s2d_pack_borders){0}, .border_count = 1}, "the pattern is null"},
        {{.border_count = 1}, "is null"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        s2d_clear_error();
        assert_false(pack_art(*state, cases[i].desc));
        assert_error_has(cases[i].message);
        assert_false(folder_has("out.json"));
    }
}

static void expect_tag(const s2d_atlas *atlas, const char *name, const char *frames) {
    s2d_atlas_tag tag;
    char text[256] = "";
    assert_ok(s2d_atlas_find_tag(atlas, name, &tag));
    for (size_t i = 0, length = 0; i < tag.frame_count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", i ? " " : "",
                                   s2d_atlas_get_entry(atlas, tag.frames[i]).name);
    }
    assert_string_equal(text, frames);
}

static void numbered_frames_become_tags_across_pages(void **state) {
    WRITE_ART("walk_10", "walk_2", "walk_000", "walk_5_fast", "bat/0", "bat/1", "run1", "run3", "logo2", "7", "8",
              "hit.1", "hit.2");
    s2d_atlas *atlas = pack_and_load(*state, (s2d_pack_desc){.max_size = 10});
    assert_int_equal(s2d_atlas_count_pages(atlas), 13);
    assert_int_equal(s2d_atlas_count_tags(atlas), 4);
    expect_tag(atlas, "walk", "walk_000.png walk_2.png walk_10.png");
    expect_tag(atlas, "bat", "bat/0.png bat/1.png");
    expect_tag(atlas, "run", "run1.png run3.png");
    s2d_atlas_release(atlas);
    expect_tag(pack_and_load(*state, (s2d_pack_desc){.drop_extensions = true}), "hit", "hit.1 hit.2");
    expect_quiet(*state);
}

static void two_frames_of_one_number_make_no_tag(void **state) {
    WRITE_ART("walk_1", "walk_01", "walk_2");
    assert_int_equal(s2d_atlas_count_tags(pack_and_load(*state, (s2d_pack_desc){0})), 0);
    expect_logged(*state, "\"walk_01.png\" and \"walk_1.png\" have the same number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(the_last_pattern_that_fits_counts),
        workshop_test(a_bad_pattern_or_number_writes_nothing),
        workshop_test(numbered_frames_become_tags_across_pages),
        workshop_test(two_frames_of_one_number_make_no_tag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
