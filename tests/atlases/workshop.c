#include "workshop.h"

#include <string.h>

int workshop_setup(void **state) {
    static workshop shop;
    shop = (workshop){0};
    shop.assets = s2d_assets_create(
        &(s2d_assets_desc){.allocator = counted_heap_hook(&shop.heap), .logger = caught_log_hook(&shop.log)});
    *state = &shop;
    if (folder_setup(state) != 0) {
        return -1;
    }
    write_solid_png("sheet.png", 64, 32, RED);
    return 0;
}

int workshop_teardown(void **state) {
    workshop *shop = *state;
    s2d_assets_destroy(shop->assets);
    return folder_teardown(state) == 0 && shop->heap.blocks == 0 ? 0 : -1;
}

void write_solid_png(const char *path, int width, int height, s2d_color color) {
    s2d_image *image = s2d_image_create(NULL, width, height);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        memcpy(image->pixels + i * 4, &color, 4);
    }
    folder_write_png(path, image);
    s2d_image_destroy(image);
}

void write_quoted(const char *path, const char *text) {
    char copy[4096];
    const size_t length = strlen(text);
    assert_true(length < sizeof copy);
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    folder_write(path, copy, length);
}

s2d_atlas *load_quoted(workshop *shop, const char *text) {
    write_quoted("atlas.txt", text);
    s2d_atlas *atlas = s2d_atlas_load(shop->assets, "atlas.txt", NULL);
    assert_ok(atlas);
    return atlas;
}

void expect_refused(workshop *shop, const char *text, const char *message) {
    const uint64_t textures = s2d_assets_get_stats(shop->assets).textures;
    write_quoted("atlas.txt", text);
    if (s2d_atlas_load(shop->assets, "atlas.txt", NULL)) {
        fail_msg("this was accepted: %s", text);
    }
    assert_error_has(message);
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, textures);
}

void expect_logged(workshop *shop, const char *text) {
    if (shop->log.counts[S2D_LOG_WARNING] + shop->log.counts[S2D_LOG_ERROR] != 1 || !strstr(shop->log.text, text)) {
        fail_msg("expected one message with \"%s\", but the log is:\n%s", text, shop->log.text);
    }
    shop->log = (caught_log){0};
}

void expect_quiet(const workshop *shop) {
    if (shop->log.counts[S2D_LOG_WARNING] + shop->log.counts[S2D_LOG_ERROR] != 0) {
        fail_msg("expected no message, but the log is:\n%s", shop->log.text);
    }
}

frame_layout layout_of(const s2d_frame *frame) {
    assert_ok(frame);
    const s2d_frame_desc desc = s2d_frame_get_desc(frame);
    const s2d_rect rect = desc.rect;
    const s2d_vec2 full = desc.source_size;
    const float left = (full.x - rect.w) / 2 + desc.offset.x;
    const float top = (full.y - rect.h) / 2 - desc.offset.y;
    return (frame_layout){rect.x, rect.y, rect.w, rect.h, desc.turn, left, top, full.x, full.y};
}

void expect_frame(const s2d_atlas *atlas, const char *name, frame_layout expected) {
    const frame_layout got = layout_of(s2d_atlas_find_frame(atlas, name));
    if (got.x != expected.x || got.y != expected.y || got.w != expected.w || got.h != expected.h ||
        got.turn != expected.turn || got.left != expected.left || got.top != expected.top ||
        got.full_w != expected.full_w || got.full_h != expected.full_h) {
        fail_msg("\"%s\" is %g x %g at (%g, %g) with turn %d, and lies at (%g, %g) in %g x %g", name, got.w, got.h,
                 got.x, got.y, (int)got.turn, got.left, got.top, got.full_w, got.full_h);
    }
}

void expect_borders(s2d_borders actual, s2d_borders expected) {
    assert_point(((s2d_vec2){actual.left, actual.right}), expected.left, expected.right, 0);
    assert_point(((s2d_vec2){actual.top, actual.bottom}), expected.top, expected.bottom, 0);
}

s2d_frame_desc desc_of(const s2d_atlas *atlas, const char *name) {
    const s2d_frame *frame = s2d_atlas_find_frame(atlas, name);
    assert_ok(frame);
    return s2d_frame_get_desc(frame);
}
