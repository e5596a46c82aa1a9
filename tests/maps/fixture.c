#include "fixture.h"

#include <stdlib.h>

static s2d_color texel_sheet(int x, int y) {
    return y < 16 ? (x < 16 ? RED : GREEN) : (x < 16 ? BLUE : YELLOW);
}

s2d_color texel_white(int x, int y) {
    (void)x, (void)y;
    return WHITE;
}

int fixture_setup(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    f->assets = s2d_assets_create(&(s2d_assets_desc){.filter = S2D_FILTER_NEAREST,
                                                     .allocator = counted_heap_hook(&f->heap),
                                                     .logger = caught_log_hook(&f->log),
                                                     .files = memory_files_hook(&f->files)});
    f->scene = s2d_scene_create(&(s2d_scene_desc){.assets = f->assets});
    f->root = s2d_scene_root(f->scene);
    add_image(f, "sheet.tga", 32, 32, texel_sheet);
    return f->scene ? 0 : -1;
}

int fixture_teardown(void **state) {
    fixture *f = *state;
    s2d_scene_destroy(f->scene);
    s2d_assets_destroy(f->assets);
    const bool clean = f->heap.blocks == 0 && f->files.opened == f->files.closed;
    for (size_t i = 0; i < f->files.count; i++) {
        free((void *)f->files.files[i].bytes);
    }
    free(f);
    return clean ? 0 : -1;
}

/* Zeroed contents for a file, in place of any that it had. */
static uint8_t *add_file(fixture *f, const char *path, size_t size) {
    for (size_t i = 0; i < f->files.count; i++) {
        if (strcmp(f->files.files[i].path, path) == 0) {
            free((void *)f->files.files[i].bytes);
        }
    }
    uint8_t *bytes = calloc(size + 1, 1);
    memory_files_add(&f->files, path, bytes, size);
    return bytes;
}

void add_bytes(fixture *f, const char *path, const void *bytes, size_t size) {
    memcpy(add_file(f, path, size), bytes, size);
}

void add_text(fixture *f, const char *path, const char *text) {
    for (uint8_t *copy = add_file(f, path, strlen(text)); *text; text++) {
        *copy++ = *text == '\'' ? '"' : (uint8_t)*text;
    }
}

/* As an uncompressed TGA, top row first. */
void add_image(fixture *f, const char *path, int width, int height, texel_fn paint) {
    const uint8_t header[] = {
        [2] = 2, [12] = (uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height, (uint8_t)(height >> 8), 32, 0x28};
    uint8_t *bytes = add_file(f, path, sizeof header + 4 * (size_t)width * (size_t)height);
    memcpy(bytes, header, sizeof header);
    bytes += sizeof header;
    for (int i = 0; i < width * height; i++, bytes += 4) {
        const s2d_color color = paint(i % width, i / width);
        memcpy(bytes, (uint8_t[]){color.b, color.g, color.r, color.a}, 4);
    }
}

s2d_tileset *load_sheet(fixture *f) {
    const s2d_tile_sheet_desc desc = {.tile_width = 16, .tile_height = 16};
    s2d_tileset *tileset = s2d_tileset_from_sheet(s2d_texture_load(f->assets, "sheet.tga", NULL), &desc);
    assert_ok(tileset);
    return tileset;
}

s2d_node load_map(fixture *f, const char *text) {
    add_text(f, "map", text);
    const s2d_node map = s2d_map_load(f->root, "map", NULL);
    assert_ok(map.scene);
    return map;
}
