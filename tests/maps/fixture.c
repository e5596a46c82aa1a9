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
        free(f->contents[i]);
    }
    free(f);
    return clean ? 0 : -1;
}

/* Takes `bytes`, in place of any that the file had. */
static void adopt_file(fixture *f, const char *path, uint8_t *bytes, size_t size) {
    size_t index = 0;
    while (index < f->files.count && strcmp(f->files.files[index].path, path) != 0) {
        index++;
    }
    memory_files_add(&f->files, path, bytes, size);
    free(f->contents[index]);
    f->contents[index] = bytes;
}

void add_bytes(fixture *f, const char *path, const void *bytes, size_t size) {
    adopt_file(f, path, memcpy(malloc(size), bytes, size), size);
}

void add_text(fixture *f, const char *path, const char *text) {
    const size_t size = strlen(text);
    uint8_t *copy = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        copy[i] = text[i] == '\'' ? '"' : (uint8_t)text[i];
    }
    adopt_file(f, path, copy, size);
}

/* As an uncompressed TGA, top row first. */
void add_image(fixture *f, const char *path, int width, int height, texel_fn paint) {
    const uint8_t header[] = {
        [2] = 2, [12] = (uint8_t)width, (uint8_t)(width >> 8), (uint8_t)height, (uint8_t)(height >> 8), 32, 0x28};
    const size_t size = sizeof header + 4 * (size_t)width * (size_t)height;
    uint8_t *bytes = memcpy(malloc(size), header, sizeof header);
    for (int i = 0; i < width * height; i++) {
        const s2d_color color = paint(i % width, i / width);
        memcpy(bytes + sizeof header + 4 * i, (uint8_t[]){color.b, color.g, color.r, color.a}, 4);
    }
    adopt_file(f, path, bytes, size);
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
