/* One file of each format, cut short, changed at random and loaded without enough memory. */
#include "support/random.h"
#include "workshop.h"

#include <stdlib.h>
#include <string.h>

/* Written by Python's plistlib: a turned frame "héro" with the alias "twin", and "b" in the keys of format 0. */
static const uint8_t binary_plist[] = {
    0x62, 0x70, 0x6C, 0x69, 0x73, 0x74, 0x30, 0x30, 0xD2, 0x01, 0x02, 0x03, 0x17, 0x56, 0x66, 0x72, 0x61, 0x6D, 0x65,
    0x73, 0x58, 0x6D, 0x65, 0x74, 0x61, 0x64, 0x61, 0x74, 0x61, 0xD2, 0x04, 0x05, 0x06, 0x0F, 0x51, 0x62, 0x64, 0x00,
    0x68, 0x00, 0xE9, 0x00, 0x72, 0x00, 0x6F, 0xD4, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E, 0x56, 0x68, 0x65,
    0x69, 0x67, 0x68, 0x74, 0x55, 0x77, 0x69, 0x64, 0x74, 0x68, 0x51, 0x78, 0x51, 0x79, 0x10, 0x04, 0x10, 0x03, 0x10,
    0x01, 0x23, 0x40, 0x04, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xD3, 0x10, 0x11, 0x12, 0x13, 0x15, 0x16, 0x57, 0x61,
    0x6C, 0x69, 0x61, 0x73, 0x65, 0x73, 0x55, 0x66, 0x72, 0x61, 0x6D, 0x65, 0x57, 0x72, 0x6F, 0x74, 0x61, 0x74, 0x65,
    0x64, 0xA1, 0x14, 0x54, 0x74, 0x77, 0x69, 0x6E, 0x5F, 0x10, 0x0F, 0x7B, 0x7B, 0x32, 0x2C, 0x33, 0x7D, 0x2C, 0x7B,
    0x31, 0x30, 0x2C, 0x32, 0x30, 0x7D, 0x7D, 0x09, 0xD2, 0x18, 0x19, 0x1A, 0x1B, 0x56, 0x66, 0x6F, 0x72, 0x6D, 0x61,
    0x74, 0x5F, 0x10, 0x0F, 0x74, 0x65, 0x78, 0x74, 0x75, 0x72, 0x65, 0x46, 0x69, 0x6C, 0x65, 0x4E, 0x61, 0x6D, 0x65,
    0x10, 0x02, 0x59, 0x73, 0x68, 0x65, 0x65, 0x74, 0x2E, 0x70, 0x6E, 0x67, 0x08, 0x0D, 0x14, 0x1D, 0x22, 0x24, 0x2D,
    0x36, 0x3D, 0x43, 0x45, 0x47, 0x49, 0x4B, 0x4D, 0x56, 0x5D, 0x65, 0x6B, 0x73, 0x75, 0x7A, 0x8C, 0x8D, 0x92, 0x99,
    0xAB, 0xAD, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x1C, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xB7};

static const char *const texts[] = {
    "{\"frames\":{\"a\":{\"frame\":{\"x\":2,\"y\":3,\"w\":10,\"h\":20},\"rotated\":true,\"duration\":50,"
    "\"spriteSourceSize\":{\"x\":1,\"y\":6,\"w\":10,\"h\":20},\"sourceSize\":{\"w\":16,\"h\":30}}},"
    "\"animations\":{\"n\":[\"a\"]},\"meta\":{\"image\":\"sheet.png\",\"related_multi_packs\":[\"file\"],"
    "\"frameTags\":[{\"name\":\"t\",\"from\":0,\"to\":0}],\"slices\":[{\"name\":\"s\",\"keys\":[{\"frame\":0,"
    "\"bounds\":{\"x\":1,\"y\":4,\"w\":4,\"h\":4},\"center\":{\"x\":1,\"y\":1,\"w\":1,\"h\":1}}]}]}}",
    "<plist><dict><key>frames</key><dict><key>a</key><dict><key>textureRect</key><string>{{2,3},{20,10}}</string>"
    "<key>aliases</key><array><string>b</string></array></dict></dict>"
    "<key>metadata</key><dict><key>textureFileName</key><string>sheet.png</string></dict></dict></plist>",
    "{\"frames\":[{\"filename\":\"a (x) 0.ase\",\"frame\":{\"x\":0,\"y\":0,\"w\":8,\"h\":8},"
    "\"triangles\":[[0,1,2]],\"verticesUV\":[[0,0],[8,1],[2,8]]},"
    "{\"filename\":\"b 0.ase\",\"frame\":{\"x\":0,\"y\":0,\"w\":8,\"h\":8}}],\"meta\":{\"image\":\"sheet.png\","
    "\"frameTags\":[{\"name\":\"t\n\",\"from\":0,\"to\":0},{\"name\":\"u\",\"from\":0,\"to\":0}]}}",
    "<TextureAtlas imagePath='sheet.png'><SubTexture name='a' x='2' y='3' width='20' height='10' pivotX='1' "
    "flipX='true'"
    " frameX='-1' frameY='-6' frameWidth='26' frameHeight='30'/></TextureAtlas>",
    "sheet.png\nsize:64,32\nscale:1\na\nindex:1\nbounds:2,3,10,20\nrotate:90\nsplit:1,1,1,1\n\n"
    "sheet.png\na\n  xy: 1, 1\n  size: 2, 2\n  orig: 4, 4\n  offset: 1, 1\n  index: 1\n"};

enum { TEXT_COUNT = sizeof texts / sizeof texts[0], SAMPLE_COUNT = TEXT_COUNT + 1, GDX = TEXT_COUNT - 1 };

static memory_file sample(size_t index) {
    return index < TEXT_COUNT ? (memory_file){"file", texts[index], strlen(texts[index])}
                              : (memory_file){"file", binary_plist, sizeof binary_plist};
}

/* Whatever loads must have frames that lie on its page, and whatever does not must say why and leave nothing. */
static bool try_load(memory_file file, counted_heap *heap) {
    size_t png_size = 0;
    char *png = folder_read("sheet.png", &png_size);
    memory_files files = {.files = {file, {"sheet.png", png, png_size}}, .count = 2};
    caught_log log = {0};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){
        .allocator = counted_heap_hook(heap), .logger = caught_log_hook(&log), .files = memory_files_hook(&files)});
    const s2d_atlas *atlas = assets ? s2d_atlas_load(assets, "file", NULL) : NULL;
    if (assets && !atlas) {
        assert_error_has(heap->refusals ? "out of memory" : "file");
        assert_int_equal(s2d_assets_get_stats(assets).textures, 0);
    }
    for (size_t i = 0; atlas && i < s2d_atlas_count_frames(atlas); i++) {
        const frame_layout at = layout_of(s2d_atlas_get_frame(atlas, i));
        const bool sideways = at.turn == S2D_TURN_CW || at.turn == S2D_TURN_CCW;
        assert_true(at.x >= 0 && at.x + (sideways ? at.h : at.w) <= 64);
        assert_true(at.y >= 0 && at.y + (sideways ? at.w : at.h) <= 32);
    }
    s2d_assets_destroy(assets);
    assert_int_equal(heap->blocks, 0);
    assert_int_equal(files.opened, files.closed);
    free(png);
    return atlas != NULL;
}

static void a_binary_property_list_loads(void **state) {
    folder_write("a.plist", binary_plist, sizeof binary_plist);
    const s2d_atlas *atlas = s2d_atlas_load(((workshop *)*state)->assets, "a.plist", NULL);
    expect_frame(atlas, "h\xC3\xA9ro", (frame_layout){2, 3, 10, 20, S2D_TURN_CW, 0, 0, 10, 20});
    expect_frame(atlas, "b", (frame_layout){1, 2.5F, 3, 4, S2D_TURN_NONE, 0, 0, 3, 4});
    assert_true(s2d_atlas_has_frame(atlas, "twin"));
}

/* libGDX's text has no mark at its end, so some of its beginnings are sound. */
static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        memory_file file = sample(i);
        assert_ok(try_load(file, &(counted_heap){0}));
        while (file.size-- > 0) {
            assert_true(!try_load(file, &(counted_heap){0}) || i == GDX);
        }
    }
}

static void random_damage_gives_an_atlas_or_a_message(void **state) {
    (void)state;
    static const char likely[] = "0123456789-.e,:\n\"{}[]<>/ ";
    rng random = {3};
    for (int round = 0; round < 4000; round++) {
        uint8_t bytes[512];
        memory_file file = sample(rng_below(&random, SAMPLE_COUNT));
        file.bytes = memcpy(bytes, file.bytes, file.size);
        for (int changes = rng_int(&random, 1, 3); changes > 0; changes--) {
            const size_t at = rng_below(&random, file.size);
            bytes[at] = rng_one_in(&random, 2) ? (uint8_t)rng_next(&random)
                                               : (uint8_t)likely[rng_below(&random, sizeof likely - 1)];
        }
        try_load(file, &(counted_heap){0});
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        counted_heap heap = {0};
        do {
            heap = (counted_heap){.fail_at = heap.fail_at + 1};
            assert_true(try_load(sample(i), &heap) == (heap.refusals == 0));
        } while (heap.refusals);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(a_binary_property_list_loads),
        workshop_test(a_file_cut_anywhere_is_refused),
        workshop_test(random_damage_gives_an_atlas_or_a_message),
        workshop_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
