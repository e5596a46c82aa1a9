/* Packing and then loading gives back every image. */
#include "support/random.h"
#include "workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IMAGES = 60, COPIES = 5 };

static uint8_t *pixel_at(const s2d_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

/* Noise inside clear margins. The first is wholly clear, and the last few repeat others with other margins. */
static s2d_image *make_image(int number) {
    rng margins = {(uint64_t)number + 1000};
    rng noise = {(uint64_t)(number < IMAGES - COPIES ? number : number - 20)};
    const int width = rng_int(&noise, 1, 40);
    const int height = rng_int(&noise, 1, 40);
    const int left = rng_int(&margins, 0, 3);
    const int top = rng_int(&margins, 0, 3);
    s2d_image *image = s2d_image_create(NULL, left + width + number % 3, top + height + number % 2);
    for (int i = 0; number > 0 && i < width * height; i++) {
        const uint32_t bits = rng_next(&noise) | 0x01000001U;
        memcpy(pixel_at(image, left + i % width, top + i / width), &bits, 4);
    }
    return image;
}

static void write_images(void) {
    for (int i = 0; i < IMAGES; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "art/%d.png", i);
        s2d_image *image = make_image(i);
        folder_write_png(path, image);
        s2d_image_destroy(image);
    }
}

static int clamp(int value, int highest) {
    return value < 0 ? 0 : value > highest ? highest : value;
}

/* The frame with its extrusion around it, and clear space around that. */
static void expect_surroundings(const s2d_image *page, frame_layout at, const s2d_pack_desc *desc) {
    const int reach = desc->extrude + desc->padding;
    for (int y = -reach; y < (int)at.h + reach; y++) {
        for (int x = -reach; x < (int)at.w + reach; x++) {
            const int inner_x = clamp(x, (int)at.w - 1);
            const int inner_y = clamp(y, (int)at.h - 1);
            const int page_x = (int)at.x + x;
            const int page_y = (int)at.y + y;
            const bool on_page = page_x == clamp(page_x, page->width - 1) && page_y == clamp(page_y, page->height - 1);
            if (abs(x - inner_x) <= desc->extrude && abs(y - inner_y) <= desc->extrude) {
                assert_true(on_page);
                assert_memory_equal(pixel_at(page, page_x, page_y),
                                    pixel_at(page, (int)at.x + inner_x, (int)at.y + inner_y), 4);
            } else if (on_page) {
                assert_int_equal(pixel_at(page, page_x, page_y)[3], 0);
            }
        }
    }
}

static void expect_image_back(const s2d_atlas *atlas, int number, const s2d_pack_desc *desc) {
    char name[32];
    (void)snprintf(name, sizeof name, "%d.png", number);
    const s2d_frame *frame = s2d_atlas_find_frame(atlas, name);
    const frame_layout at = layout_of(frame);
    s2d_image *page = s2d_image_load(NULL, s2d_texture_get_path(s2d_frame_get_texture(frame)));
    s2d_image *expected = make_image(number);
    s2d_image *rebuilt = s2d_image_create(NULL, (int)at.full_w, (int)at.full_h);
    for (int y = 0; y < (int)at.h; y++) {
        memcpy(pixel_at(rebuilt, (int)at.left, (int)at.top + y), pixel_at(page, (int)at.x, (int)at.y + y),
               (size_t)at.w * 4);
    }
    assert_true(rebuilt->width == expected->width && rebuilt->height == expected->height);
    assert_memory_equal(rebuilt->pixels, expected->pixels, (size_t)expected->width * (size_t)expected->height * 4);
    expect_surroundings(page, at, desc);
    assert_true(!desc->max_size || (page->width <= desc->max_size && page->height <= desc->max_size));
    assert_true(!desc->power_of_two || ((page->width & (page->width - 1)) | (page->height & (page->height - 1))) == 0);
    s2d_image_destroy(rebuilt);
    s2d_image_destroy(expected);
    s2d_image_destroy(page);
}

static s2d_pack_stats pack_and_check(workshop *shop, s2d_pack_desc desc) {
    s2d_pack_stats stats;
    desc.inputs = (const char *[]){"art"};
    desc.input_count = 1;
    desc.output = "out.json";
    assert_ok(s2d_atlas_pack(shop->assets, &desc, &stats));
    desc.padding = desc.padding == S2D_PACK_NONE ? 0 : desc.padding ? desc.padding : 2;
    desc.extrude = desc.extrude == S2D_PACK_NONE ? 0 : desc.extrude ? desc.extrude : 1;
    s2d_atlas *atlas = s2d_atlas_load(shop->assets, "out.json", NULL);
    assert_int_equal(s2d_atlas_count_frames(atlas), IMAGES);
    assert_int_equal(s2d_atlas_count_pages(atlas), stats.pages);
    for (int i = 0; i < IMAGES; i++) {
        expect_image_back(atlas, i, &desc);
    }
    s2d_atlas_release(atlas);
    expect_quiet(shop);
    return stats;
}

static void every_image_comes_back_whatever_the_options(void **state) {
    write_images();
    const s2d_pack_stats tight =
        pack_and_check(*state, (s2d_pack_desc){.padding = S2D_PACK_NONE, .extrude = S2D_PACK_NONE});
    assert_true(tight.frames == IMAGES && tight.duplicates == COPIES && tight.pages == 1);
    assert_true(tight.image_pixels > tight.page_pixels * 85 / 100);
    assert_int_equal(pack_and_check(*state, (s2d_pack_desc){0}).image_pixels, tight.image_pixels);
    const s2d_pack_desc whole = {.no_trim = true, .padding = 3, .extrude = S2D_PACK_NONE};
    assert_true(pack_and_check(*state, whole).image_pixels > tight.image_pixels);
    assert_true(pack_and_check(*state, (s2d_pack_desc){.padding = 1, .extrude = 2, .max_size = 99}).pages > 2);
    assert_true(pack_and_check(*state, (s2d_pack_desc){.no_trim = true, .max_size = 200, .power_of_two = true}).pages >
                1);
}

#ifdef _WIN32
#define AWKWARD_NAME "\xC3\xA9" /* Windows allows no quote or tab */
#else
#define AWKWARD_NAME "\"\xC3\xA9\t"
#endif

static void frames_are_named_by_path_in_natural_order(void **state) {
    workshop *shop = *state;
    const char *const paths[] = {"art/run10.png", "art/run2.PNG", ("art/ui/" AWKWARD_NAME ".png"), "art/._run2.png"};
    for (size_t i = 0; i < 4; i++) {
        write_solid_png(paths[i], 2, 2, BLUE);
    }
    folder_write_text("art/notes.txt", "");
    folder_write_text("art/photo.avif", "");
    const s2d_pack_desc desc = {.inputs = (const char *[]){"sheet.png", "art\\", "./art/run10.png"},
                                .input_count = 3,
                                .output = "out.json",
                                .drop_extensions = true};
    assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
    expect_logged(shop, "art/photo.avif: left out");
    const s2d_atlas *atlas = s2d_atlas_load(shop->assets, "out.json", NULL);
    const char *const names[] = {"run2", "run10", "sheet", ("ui/" AWKWARD_NAME)};
    assert_int_equal(s2d_atlas_count_frames(atlas), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(s2d_atlas_get_entry(atlas, i).name, names[i]);
    }
}

static void a_backslash_in_a_file_name_is_kept(void **state) {
#ifdef _WIN32
    skip();
#endif
    workshop *shop = *state;
    write_solid_png("art/a/b.png", 1, 1, RED);
    write_solid_png("wide.png", 2, 1, RED);
    assert_int_equal(rename("wide.png", "art/a\\b.png"), 0);
    const char *const inputs[] = {"art", "art/a\\b.png"};
    for (size_t i = 0; i < 2; i++) {
        const s2d_pack_desc desc = {.inputs = &inputs[i], .input_count = 1, .output = i ? "file.json" : "folder.json"};
        assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
        const s2d_atlas *atlas = s2d_atlas_load(shop->assets, desc.output, NULL);
        assert_point(desc_of(atlas, "a\\b.png").source_size, 2, 1, 0);
    }
    write_solid_png("more/in/walk0.png", 1, 1, RED);
    write_solid_png("more/in/walk1.png", 1, 1, BLUE);
    assert_int_equal(rename("more/in", "more/x\\y"), 0);
    const s2d_pack_desc desc = {.inputs = (const char *[]){"more"}, .input_count = 1, .output = "more.json"};
    assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
    assert_string_equal(s2d_atlas_get_tag(s2d_atlas_load(shop->assets, "more.json", NULL), 0).name, "x\\y/walk");
}

static void an_image_as_wide_as_the_page_still_fits(void **state) {
    workshop *shop = *state;
    const s2d_pack_desc desc = {
        .inputs = (const char *[]){"sheet.png"}, .input_count = 1, .output = "out.json", .max_size = 64};
    assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
    const s2d_atlas *atlas = s2d_atlas_load(shop->assets, "out.json", NULL);
    expect_frame(atlas, "sheet.png", (frame_layout){0, 1, 64, 32, S2D_TURN_NONE, 0, 0, 64, 32});
    assert_point(s2d_texture_get_size(s2d_atlas_get_page(atlas, 0)), 64, 34, 0);
}

static void too_many_pages_are_refused_before_any_is_written(void **state) {
    workshop *shop = *state;
    for (int i = 0; i <= S2D_MAX_ATLAS_PAGES; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "art/%d.png", i);
        write_solid_png(path, 1, 1, s2d_rgb((uint8_t)i, (uint8_t)(i >> 8), 0));
    }
    const s2d_pack_desc desc = {
        .inputs = (const char *[]){"art"}, .input_count = 1, .output = "out.json", .max_size = 3};
    assert_false(s2d_atlas_pack(shop->assets, &desc, NULL));
    assert_error_has("1024");
    assert_false(folder_has("out.json") || folder_has("out.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(every_image_comes_back_whatever_the_options),
        workshop_test(frames_are_named_by_path_in_natural_order),
        workshop_test(a_backslash_in_a_file_name_is_kept),
        workshop_test(an_image_as_wide_as_the_page_still_fits),
        workshop_test(too_many_pages_are_refused_before_any_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
