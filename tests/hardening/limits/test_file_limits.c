/* Files past each limit, in the formats that need no component. */
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"
#include "images/samples.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_FILE = 1 << 30 };

static const void *open_huge_file(void *user, const char *path, size_t *size) {
    (void)user, (void)path;
    *size = (size_t)LARGEST_FILE + 1;
    return "not to be read";
}

static void check_loaders_refuse(s2d_file_reader files) {
    counted_heap heap = {.most_bytes = MIB};
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&heap), .files = files});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = assets});
    assert_past(s2d_image_load(assets, "huge"), LARGEST_FILE);
    assert_past(s2d_texture_load(assets, "huge", NULL), LARGEST_FILE);
    assert_past(s2d_atlas_load(assets, "huge", NULL), LARGEST_FILE);
    assert_past(s2d_font_load(assets, "huge", NULL), LARGEST_FILE);
    assert_past(s2d_material_load(assets, "huge"), LARGEST_FILE);
    if (s2d_has_component(S2D_COMPONENT_FORMATS)) {
        assert_past(s2d_map_load(s2d_scene_root(scene), "huge", NULL).scene, LARGEST_FILE);
        assert_past(s2d_emitter_load(s2d_scene_root(scene), "huge").scene, LARGEST_FILE);
    }
    s2d_scene_destroy(scene);
    s2d_assets_destroy(assets);
}

static void a_file_of_more_than_a_gibibyte(void **state) {
    (void)state;
    FILE *sparse = fopen("huge", "wb");
    assert_true(sparse && fseek(sparse, LARGEST_FILE, SEEK_SET) == 0 && fputc(0, sparse) == 0 && fclose(sparse) == 0);
    check_loaders_refuse((s2d_file_reader){0});
    check_loaders_refuse((s2d_file_reader){.open = open_huge_file});
}

static s2d_texture *decode(const stage *s, sample file) {
    return s2d_texture_decode(s->assets, file.bytes, file.size, NULL);
}

/* A small image whose header says that it is `side` pixels each way. */
static sample inflated(sample_format format, uint16_t side) {
    const uint8_t low = (uint8_t)side, high = (uint8_t)(side >> 8);
    sample file = sample_of(format);
    uint8_t *at = file.bytes + (format == SAMPLE_GIF ? 6 : 12);
    if (format == SAMPLE_PNG) {
        file = sample_start_png(side, side, 8, 6);
        sample_finish_png(&file, "\0abcd", 5);
    } else if (format == SAMPLE_BMP) {
        file.bytes[18] = file.bytes[22] = low, file.bytes[19] = file.bytes[23] = high;
    } else if (format == SAMPLE_JPEG) {
        while (at[0] != 0xFF || at[1] != 0xC0)
            at++;
        at[5] = at[7] = high, at[6] = at[8] = low;
    } else {
        at[0] = at[2] = low, at[1] = at[3] = high;
    }
    return file;
}

static void images_whose_headers_promise_too_much(void **state) {
    stage *s = *state;
    const sample_format formats[] = {SAMPLE_PNG, SAMPLE_JPEG, SAMPLE_BMP, SAMPLE_TGA, SAMPLE_TGA_RUNS, SAMPLE_GIF};
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        assert_past(decode(s, inflated(formats[i], S2D_MAX_IMAGE_SIDE + 1)), S2D_MAX_IMAGE_SIDE);
        assert_past(decode(s, inflated(formats[i], 16385)), S2D_MAX_IMAGE_PIXELS);
        assert_null(decode(s, inflated(formats[i], 16384)));
        assert_int_equal(s->heap.refusals, 0);
    }
}

static void a_png_that_unpacks_to_far_more_than_its_pixels(void **state) {
    stage *s = *state;
    sample file = sample_start_png(1, 1, 8, 6);
    const draft bomb = zlib_bomb(MIB);
    sample_add_chunk(&file, "IDAT", bomb.bytes, bomb.size);
    sample_add_chunk(&file, "IEND", "", 0);
    free(bomb.bytes);
    s->heap.most_bytes = s->heap.bytes + MIB / 4;
    assert_stopped(decode(s, file), "far more than its size needs");
}

static void atlases_and_fonts_with_too_many_parts(void **state) {
    stage *s = *state;
    draft pages = {0}, font = {0}, frames = {0};
    draft_repeat(&pages, "tiny.png\nsize: 2,2\na\nbounds: 0,0,1,1\n\n", S2D_MAX_ATLAS_PAGES + 1);
    assert_past(s2d_atlas_load(s->assets, draft_publish(s, "file", pages), NULL), S2D_MAX_ATLAS_PAGES);

    draft_print(&font, "info size=8\ncommon lineHeight=8 base=8\n");
    for (int page = 0; page <= 1024; page++)
        draft_print(&font, "page id=%d file='tiny.png'\n", page);
    assert_past(s2d_font_load(s->assets, draft_publish(s, "file", font), NULL), 1024);

    s->heap.most_bytes = 64 * MIB;
    draft_print(&frames, "tiny.png\nsize: 2,2\n");
    draft_repeat(&frames, "a\nbounds:0,0,1,1\n", S2D_MAX_ATLAS_FRAMES + 1);
    assert_past(s2d_atlas_load(s->assets, draft_publish(s, "file", frames), NULL), S2D_MAX_ATLAS_FRAMES);
}

/* Array i holds `width` references to array i + 1, and the last holds `last`. */
static draft binary_plist(uint8_t arrays, uint8_t width, uint8_t last) {
    draft file = {0};
    draft_add(&file, "bplist00", 8);
    for (uint8_t i = 0; i < arrays; i++) {
        const uint8_t next = i + 1 < arrays ? i + 1 : last;
        draft_add(&file, (uint8_t[]){0xA0 | width, next, next}, 3);
    }
    draft_add(&file, "\x09\0\0", 3);
    const uint8_t table = (uint8_t)file.size;
    for (uint8_t i = 0; i <= arrays; i++)
        draft_add(&file, (uint8_t[]){8 + 3 * i}, 1);
    draft_add(&file, (uint8_t[32]){[6] = 1, [7] = 1, [15] = arrays + 1, [31] = table}, 32);
    return file;
}

static void binary_property_lists_that_unfold_without_end(void **state) {
    stage *s = *state;
    assert_stopped(s2d_atlas_load(s->assets, draft_publish(s, "file", binary_plist(60, 2, 60)), NULL),
                   "far more than its size");
    assert_stopped(s2d_atlas_load(s->assets, draft_publish(s, "file", binary_plist(60, 1, 0)), NULL),
                   "contains itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_file_of_more_than_a_gibibyte, folder_setup, folder_teardown),
        capped_test(images_whose_headers_promise_too_much),
        capped_test(a_png_that_unpacks_to_far_more_than_its_pixels),
        capped_test(atlases_and_fonts_with_too_many_parts),
        capped_test(binary_property_lists_that_unfold_without_end),
    };
    cap_process(512 * MIB);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
