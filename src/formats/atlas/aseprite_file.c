/* An Aseprite document as an atlas: its frames are drawn, trimmed, and laid in rows on pages. */
#include "base/geometry.h"
#include "base/hash.h"
#include "base/string_map.h"
#include "formats/atlas/readers.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_SIDE = 2048 }; /* the least that OpenGL ES 3.0 promises. A larger frame has a page to itself */

/* A trimmed frame. Frames that look the same share one. */
typedef struct picture {
    char key[17];
    size_t width, height;
    s2d_color *pixels;
    size_t page, x, y;
} picture;

typedef struct sheet {
    s2d_atlas_data *data;
    const s2d_ase_file *file;
    s2d_arena scratch;
    s2d_color *canvas;
    picture *pictures;
    size_t picture_count;
    const picture **of_frame;
    s2d_string_map by_hash;
} sheet;

static s2d_rect find_ink(const sheet *s) {
    int left = s->file->width, right = 0, top = s->file->height, bottom = 0;
    const s2d_color *pixel = s->canvas;
    for (int y = 0; y < s->file->height; y++) {
        for (int x = 0; x < s->file->width; x++, pixel++) {
            if (pixel->a) {
                left = x < left ? x : left;
                right = x >= right ? x + 1 : right;
                top = y < top ? y : top;
                bottom = y + 1;
            }
        }
    }
    return right ? (s2d_rect){(float)left, (float)top, (float)(right - left), (float)(bottom - top)} : (s2d_rect){0};
}

/* It takes the rows of `ink` to the start of the canvas. */
static const picture *keep_picture(sheet *s, s2d_rect ink) {
    picture *made = &s->pictures[s->picture_count];
    *made = (picture){.width = (size_t)ink.w, .height = (size_t)ink.h};
    const size_t row_size = made->width * sizeof *s->canvas, size = row_size * made->height;
    for (size_t y = 0; y < made->height; y++) {
        memmove(s->canvas + y * made->width, s->canvas + ((size_t)ink.y + y) * (size_t)s->file->width + (size_t)ink.x,
                row_size);
    }
    (void)snprintf(made->key, sizeof made->key, "%llx", (unsigned long long)s2d_hash_bytes(s->canvas, size));
    const picture *known = s2d_string_map_get(&s->by_hash, made->key);
    if (known && known->width == made->width && known->height == made->height &&
        memcmp(known->pixels, s->canvas, size) == 0) {
        return known;
    }
    made->pixels = s2d_arena_allocate(&s->scratch, size + 1, 1);
    if (!made->pixels || !s2d_string_map_put(&s->scratch.allocator, &s->by_hash, made->key, made)) {
        s2d_fail_within(s->data->path);
        return NULL;
    }
    memcpy(made->pixels, s->canvas, size);
    s->picture_count++;
    return made;
}

static bool add_frame(sheet *s, size_t index) {
    if (!s2d_ase_draw_frame(s->file, index, s->canvas)) {
        return false;
    }
    char name[24];
    (void)snprintf(name, sizeof name, "%zu", index);
    const s2d_rect ink = find_ink(s);
    s2d_region_data region = {
        .entry = {.name = name, .duration = s->file->frames.items[index].seconds},
        .desc = {.rect = {0, 0, ink.w, ink.h}, .source_size = {(float)s->file->width, (float)s->file->height}}};
    s2d_frame_desc_set_trim(&region.desc, ink.x, ink.y);
    s->of_frame[index] = keep_picture(s, ink);
    return s->of_frame[index] && s2d_atlas_add_region(s->data, region);
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Places as many pictures from `*next` on as fit on one page, and draws it. */
static bool add_page(sheet *s, size_t *next, size_t row_width) {
    const size_t first = *next;
    size_t x = 0, y = 0, width = 1, height = 1;
    for (; *next < s->picture_count; ++*next) {
        picture *placed = &s->pictures[*next];
        if (x > 0 && x + placed->width > row_width) {
            x = 0;
            y = height;
        }
        if (y > 0 && y + placed->height > PAGE_SIDE) {
            break;
        }
        placed->page = s->data->pages.count;
        placed->x = x;
        placed->y = y;
        x += placed->width;
        width = larger(width, x);
        height = larger(height, y + placed->height);
    }
    if (!s2d_atlas_add_page(s->data, (s2d_page_data){.width = (int)width, .height = (int)height})) {
        return false;
    }
    uint8_t *pixels = s2d_allocate(&s->data->arena.allocator, width * height, 4);
    s->data->pages.items[s->data->pages.count - 1].pixels = pixels;
    for (const picture *placed = s->pictures + first; pixels && placed < s->pictures + *next; placed++) {
        for (size_t row = 0; row < placed->height; row++) {
            memcpy(pixels + ((placed->y + row) * width + placed->x) * 4, placed->pixels + row * placed->width,
                   placed->width * 4);
        }
    }
    return pixels || s2d_fail_within(s->data->path);
}

static bool add_frames(sheet *s) {
    const size_t count = s->file->frames.count;
    s->canvas = s2d_arena_allocate(&s->scratch, (size_t)s->file->width * (size_t)s->file->height, sizeof *s->canvas);
    s->pictures = s->canvas ? s2d_arena_allocate(&s->scratch, count, sizeof *s->pictures) : NULL;
    s->of_frame = s->pictures ? s2d_arena_allocate(&s->scratch, count, sizeof(picture *)) : NULL;
    if (!s->of_frame) {
        return s2d_fail_within(s->data->path);
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_frame(s, i)) {
            return false;
        }
    }
    double area = 0;
    for (size_t i = 0; i < s->picture_count; i++) {
        area += (double)(s->pictures[i].width * s->pictures[i].height);
    }
    for (size_t next = 0; next < s->picture_count;) {
        if (!add_page(s, &next, (size_t)fmin(1.25 * sqrt(area), PAGE_SIDE))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        s2d_region_data *region = &s->data->regions.items[i];
        region->page = s->of_frame[i]->page;
        region->desc.rect.x = (float)s->of_frame[i]->x;
        region->desc.rect.y = (float)s->of_frame[i]->y;
    }
    return true;
}

/* The editor leaves a tag's end where it was when the frames under it are removed. */
static bool add_tags(s2d_atlas_data *data, const s2d_ase_file *file) {
    const size_t count = file->frames.count;
    size_t *indices = s2d_atlas_allocate(data, count, sizeof *indices);
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = i;
    }
    bool added = indices != NULL;
    for (size_t i = 0; added && i < file->tags.count; i++) {
        const s2d_ase_tag *tag = &file->tags.items[i];
        const size_t end = tag->to < count ? tag->to + 1 : count;
        if (tag->from < end) {
            added = s2d_atlas_add_tag(data, (s2d_tag_data){.tag = {tag->name, indices + tag->from, end - tag->from,
                                                                   tag->direction, tag->passes}});
        } else {
            s2d_log(data->hooks, S2D_LOG_WARNING,
                    "%s: the tag \"%s\" is left out: the file lacks its frames %zu to %zu", data->path, tag->name,
                    tag->from, tag->to);
        }
    }
    return added;
}

static bool add_slices(s2d_atlas_data *data, const s2d_ase_file *file) {
    const char *name = NULL;
    size_t slice_count = 0;
    for (size_t i = 0; i < file->slice_keys.count; i++) {
        const s2d_ase_slice_key *key = &file->slice_keys.items[i];
        if (i == 0 || key->name != key[-1].name) {
            name = s2d_atlas_copy_text(data, key->name);
            slice_count++;
        }
        const s2d_slice_data made = {.slice = {name, key->frame, key->bounds, NULL}, .end_frame = file->frames.count};
        if (!name || (key->frame < file->frames.count &&
                      !s2d_atlas_add_slice_key(data, made, key->center, key->has_pivot ? &key->pivot : NULL))) {
            return false;
        }
    }
    if (slice_count == 1 && data->slices.count > 0) {
        s2d_atlas_spread_only_slice(data, 0);
    }
    return true;
}

bool s2d_read_aseprite_atlas(s2d_atlas_data *data, const uint8_t *bytes, size_t size) {
    if (data->pages.count > 0) {
        return s2d_fail(data->path, "an Aseprite file cannot be a page of another atlas");
    }
    const s2d_allocator *allocator = &data->arena.allocator;
    s2d_ase_file file;
    sheet s = {.data = data, .file = &file, .scratch.allocator = *allocator};
    const bool read = s2d_ase_read(allocator, data->path, bytes, size, &file) &&
                      s2d_ase_choose_layers(&file, &data->layers) && s2d_ase_check_cost(&file, file.frames.count) &&
                      add_frames(&s) && add_tags(data, &file) && add_slices(data, &file);
    s2d_string_map_free(allocator, &s.by_hash);
    s2d_arena_free(&s.scratch);
    s2d_ase_free(&file);
    return read;
}
