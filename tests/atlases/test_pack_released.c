/* What a released `scene2d pack` wrote opens in every later release. Never change or remake the files in released/.
 *
 * 1.0.0: scene2d pack art -o 1.0.0.json --max-size 16 --pivot 'hero*=0.25,0.0625' --borders 'ui*=1,2,3,4' */
#include "workshop.h"

#include <stdlib.h>
#include <string.h>

typedef struct released_frame {
    const char *name, *page;
    frame_layout layout;
    s2d_vec2 pivot;
    s2d_borders borders;
    uint8_t blue; /* red is 20 times x in the trimmed picture, and green 20 times y */
} released_frame;

static const released_frame frames[] = {
    {"hero/idle.png", "1.0.0-1.png", {8, 1, 4, 9, S2D_TURN_NONE, 2, 5, 8, 16}, {0.25F, 0.0625F}, {0, 0, 0, 0}, 50},
    {"hero/walk_2.png", "1.0.0-1.png", {8, 1, 4, 9, S2D_TURN_NONE, 1, 3, 8, 16}, {0.25F, 0.0625F}, {0, 0, 0, 0}, 50},
    {"hero/walk_10.png", "1.0.0-1.png", {1, 1, 3, 10, S2D_TURN_NONE, 3, 2, 8, 16}, {0.25F, 0.0625F}, {0, 0, 0, 0}, 100},
    {"ui/caf\xC3\xA9.png", "1.0.0.png", {1, 1, 12, 10, S2D_TURN_NONE, 0, 0, 12, 10}, {0.5F, 0.5F}, {1, 2, 3, 4}, 150},
};

enum { FRAME_COUNT = sizeof frames / sizeof *frames };

static void expect_pixels(const s2d_texture *texture, const released_frame *expected) {
    const char *path = s2d_texture_get_path(texture);
    assert_string_equal(strrchr(path, '/') + 1, expected->page);
    s2d_image *page = s2d_image_load(NULL, path);
    const frame_layout at = expected->layout;
    for (int y = 0; y < (int)at.h; y++) {
        for (int x = 0; x < (int)at.w; x++) {
            const s2d_color color = {(uint8_t)(20 * x), (uint8_t)(20 * y), expected->blue, 255};
            const size_t place = (size_t)((int)at.y + y) * (size_t)page->width + (size_t)((int)at.x + x);
            assert_memory_equal(page->pixels + place * 4, &color, 4);
        }
    }
    s2d_image_destroy(page);
}

static void expect_entry(const s2d_atlas *atlas, size_t index) {
    const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, index);
    size_t known = 0;
    while (known < FRAME_COUNT - 1 && strcmp(frames[known].name, entry.name) != 0) {
        known++;
    }
    const released_frame *expected = &frames[known];
    const s2d_frame_desc desc = s2d_frame_get_desc(entry.frame);
    assert_ptr_equal(s2d_atlas_find_frame(atlas, expected->name), entry.frame);
    expect_frame(atlas, expected->name, expected->layout);
    assert_point(desc.pivot, expected->pivot.x, expected->pivot.y, 0);
    assert_int_equal(desc.has_pivot, expected->pivot.x != 0.5F);
    expect_borders(desc.borders, expected->borders);
    expect_borders(entry.padding, expected->borders);
    assert_true(desc.scale == 1 && entry.duration == 0 && entry.alias_count == 0);
    expect_pixels(s2d_frame_get_texture(entry.frame), expected);
}

static void either_page_of_1_0_0_gives_every_field(void **state) {
    workshop *shop = *state;
    const char *const paths[] = {RELEASED_FOLDER "/1.0.0.json", RELEASED_FOLDER "/1.0.0-1.json"};
    for (size_t i = 0; i < 2; i++) {
        const s2d_atlas *atlas = s2d_atlas_load(shop->assets, paths[i], NULL);
        assert_ok(atlas);
        assert_int_equal(s2d_atlas_count_frames(atlas), FRAME_COUNT);
        assert_int_equal(s2d_atlas_count_pages(atlas), 2);
        assert_point(s2d_texture_get_size(s2d_atlas_get_page(atlas, i)), 14, 12, 0);
        assert_point(s2d_texture_get_size(s2d_atlas_get_page(atlas, 1 - i)), 13, 12, 0);
        for (size_t index = 0; index < FRAME_COUNT; index++) {
            expect_entry(atlas, index);
        }
        const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, 0);
        assert_true(s2d_atlas_count_tags(atlas) == 1 && s2d_atlas_count_slices(atlas) == 0);
        assert_string_equal(tag.name, "hero/walk");
        assert_true(tag.frame_count == 2 && tag.direction == S2D_PLAY_FORWARD && tag.passes == S2D_FOREVER);
        assert_string_equal(s2d_atlas_get_entry(atlas, tag.frames[0]).name, "hero/walk_2.png");
        assert_string_equal(s2d_atlas_get_entry(atlas, tag.frames[1]).name, "hero/walk_10.png");
        expect_quiet(shop);
    }
}

static void packing_over_1_0_0_removes_its_spare_page(void **state) {
    workshop *shop = *state;
    const char *const files[][2] = {{RELEASED_FOLDER "/1.0.0.json", "1.0.0.json"},
                                    {RELEASED_FOLDER "/1.0.0-1.json", "1.0.0-1.json"}};
    for (size_t i = 0; i < 2; i++) {
        char *text = folder_read(files[i][0], NULL);
        folder_write_text(files[i][1], text);
        free(text);
    }
    const s2d_pack_desc desc = {.inputs = (const char *[]){"sheet.png"}, .input_count = 1, .output = "1.0.0.json"};
    assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
    assert_false(folder_has("1.0.0-1.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(either_page_of_1_0_0_gives_every_field),
        workshop_test(packing_over_1_0_0_removes_its_spare_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
