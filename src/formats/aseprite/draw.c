/* Draws a frame's cels in their order, through their groups. */
#include "formats/aseprite/aseprite.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/search.h"
#include "formats/decompress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A cel, or a group that is composed by itself. */
typedef struct item {
    int group, order, z, layer;
    const s2d_ase_cel *cel;
} item;

typedef struct painter {
    const s2d_ase_file *file;
    size_t frame;
    const s2d_ase_layer *layer;
    const s2d_ase_cel *cel;
    s2d_color *canvas;
} painter;

/* Stored pixels, and where they go on the canvas. */
typedef struct picture {
    const uint8_t *pixels;
    int64_t x, y, width, height;
    bool flip_x, flip_y, flip_diagonal;
} picture;

static size_t canvas_pixels(const s2d_ase_file *file) {
    return (size_t)file->width * (size_t)file->height;
}

/* ---- Limits ---- */

static double cost_of_cel(const s2d_ase_file *file, const s2d_ase_cel *cel) {
    const s2d_ase_layer *layer = &file->layers.items[cel->layer];
    const double stored = (double)cel->width * cel->height;
    return !layer->shown ? 0 : stored + (layer->type == S2D_ASE_TILEMAP_LAYER ? (double)canvas_pixels(file) : 0);
}

bool s2d_ase_check_cost(const s2d_ase_file *file, size_t frame_count) {
    enum { COST_OF_A_LAYER = 16 };
    const double frames = (double)frame_count, area = (double)canvas_pixels(file);
    if (frames * area > S2D_MAX_IMAGE_PIXELS) {
        return s2d_fail(file->path, "%zu frames of %d x %d are past the limit of %d pixels", frame_count, file->width,
                        file->height, S2D_MAX_IMAGE_PIXELS);
    }
    double cost = 0;
    for (size_t i = 0; file->composes_groups && i < file->layers.count; i++) {
        const s2d_ase_layer *layer = &file->layers.items[i];
        cost += frames * (COST_OF_A_LAYER + (layer->shown && layer->type == S2D_ASE_GROUP ? area : 0));
    }
    for (size_t i = 0; i < file->tilesets.count; i++) {
        const s2d_ase_tileset *tileset = &file->tilesets.items[i];
        cost += (double)tileset->count * tileset->tile_width * tileset->tile_height;
    }
    const s2d_ase_frame *last = &file->frames.items[frame_count - 1];
    for (size_t i = 0; i < last->first_cel + last->cel_count; i++) {
        cost += cost_of_cel(file, &file->cels.items[i]);
    }
    return cost <= S2D_MAX_ASEPRITE_PIXELS ||
           s2d_fail(file->path, "its cels, tiles and groups have %.0f pixels in all, which is past the limit of %d",
                    cost, S2D_MAX_ASEPRITE_PIXELS);
}

/* ---- Cels ---- */

static s2d_error place_of(const painter *p, const s2d_ase_data *data) {
    s2d_error place;
    (void)snprintf(place.message, sizeof place.message, "%.300s: frame %zu, layer \"%.100s\", at byte %zu",
                   p->file->path, p->frame, p->layer->name, data->chunk_start);
    return place;
}

/* The caller frees the result. */
static uint8_t *unpack(const painter *p, const s2d_ase_data *data, uint64_t expected) {
    const s2d_allocator *allocator = &p->file->arena.allocator;
    const s2d_error place = place_of(p, data);
    size_t size = data->size;
    if (expected > (uint64_t)S2D_MAX_IMAGE_PIXELS * 4) {
        s2d_fail(place.message, "one cel or tileset is past the limit of %d pixels", S2D_MAX_IMAGE_PIXELS);
        return NULL;
    }
    uint8_t *bytes = data->compressed
                         ? s2d_decompress(allocator, place.message, data->bytes, data->size, (size_t)expected, &size)
                         : (uint8_t *)s2d_copy_text(allocator, (const char *)data->bytes, size);
    if (!bytes && !data->compressed) {
        s2d_fail_within(place.message);
    }
    if (bytes && size < expected) {
        s2d_fail(place.message, "its pixels have %zu bytes, but need %zu", size, (size_t)expected);
        s2d_free(allocator, bytes);
        return NULL;
    }
    return bytes;
}

static s2d_color color_at(const painter *p, const uint8_t *pixels, size_t index) {
    const uint8_t *pixel = pixels + index * p->file->pixel_bytes;
    if (p->file->pixel_bytes > 1) {
        return p->file->pixel_bytes == 4 ? (s2d_color){pixel[0], pixel[1], pixel[2], pixel[3]}
                                         : (s2d_color){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    const bool clear = *pixel == p->file->transparent_index && !p->layer->is_background;
    return clear ? (s2d_color){0} : p->file->frames.items[p->frame].palette[*pixel];
}

static void draw_picture(const painter *p, const picture *from) {
    const int64_t width = p->file->width, height = p->file->height;
    const unsigned opacity = s2d_ase_multiply(p->cel->opacity, p->layer->opacity);
    for (int64_t y = from->y < 0 ? -from->y : 0; y < from->height && from->y + y < height; y++) {
        for (int64_t x = from->x < 0 ? -from->x : 0; x < from->width && from->x + x < width; x++) {
            const int64_t across = from->flip_x ? from->width - 1 - x : x,
                          down = from->flip_y ? from->height - 1 - y : y;
            const int64_t column = from->flip_diagonal ? down : across, row = from->flip_diagonal ? across : down;
            if (column < from->width && row < from->height) { /* which a turned tile that is not square leaves */
                s2d_color *pixel = &p->canvas[(from->y + y) * width + from->x + x];
                *pixel = s2d_ase_blend_pixel(*pixel, color_at(p, from->pixels, (size_t)(row * from->width + column)),
                                             p->layer->blend, opacity);
            }
        }
    }
}

static const s2d_ase_tileset *unpack_tileset(const painter *p) {
    s2d_ase_tileset *tileset = s2d_ase_find_tileset(p->file, p->layer->tileset_id);
    if (!tileset || !tileset->data.bytes) {
        s2d_fail(place_of(p, &p->cel->data).message, "its tileset is not inside the file");
        return NULL;
    }
    if (!tileset->pixels) {
        const uint64_t area = (uint64_t)tileset->tile_width * (uint64_t)tileset->tile_height;
        tileset->pixels = unpack(p, &tileset->data, tileset->count * area * p->file->pixel_bytes);
    }
    return tileset->pixels ? tileset : NULL;
}

/* As in the editor, an id that the tileset lacks shows nothing. */
static void draw_tiles(const painter *p, const s2d_ase_tileset *tileset, const uint8_t *tiles) {
    const s2d_ase_cel *cel = p->cel;
    const size_t tile_size = (size_t)tileset->tile_width * (size_t)tileset->tile_height * p->file->pixel_bytes;
    const uint32_t lowest_bit = cel->id_mask & (0U - cel->id_mask);
    for (int64_t row = 0; row < cel->height; row++) {
        for (int64_t column = 0; column < cel->width; column++, tiles += cel->tile_bytes) {
            const uint32_t tile = cel->tile_bytes == 4   ? s2d_little32(tiles)
                                  : cel->tile_bytes == 2 ? s2d_little16(tiles)
                                                         : *tiles;
            const uint32_t id = (tile & cel->id_mask) / lowest_bit;
            const picture placed = {tileset->pixels + (id < tileset->count ? id * tile_size : 0),
                                    cel->x + column * tileset->tile_width,
                                    cel->y + row * tileset->tile_height,
                                    tileset->tile_width,
                                    tileset->tile_height,
                                    tile & cel->flip_x_mask,
                                    tile & cel->flip_y_mask,
                                    tile & cel->flip_diagonal_mask};
            if (id < tileset->count && (id > 0 || !tileset->zero_is_empty) && placed.x + placed.width > 0 &&
                placed.x < p->file->width) {
                draw_picture(p, &placed);
            }
        }
    }
}

static bool draw_cel(const painter *p) {
    const s2d_ase_cel *cel = p->cel;
    const uint64_t count = (uint64_t)cel->width * (uint64_t)cel->height;
    const bool has_tiles = p->layer->type == S2D_ASE_TILEMAP_LAYER;
    const s2d_ase_tileset *tileset = count && has_tiles ? unpack_tileset(p) : NULL;
    if (count == 0 || (has_tiles && !tileset)) {
        return count == 0;
    }
    uint8_t *stored = unpack(p, &cel->data, count * (tileset ? cel->tile_bytes : p->file->pixel_bytes));
    if (!stored) {
        return false;
    }
    if (tileset) {
        draw_tiles(p, tileset, stored);
    } else {
        draw_picture(p, &(picture){stored, cel->x, cel->y, cel->width, cel->height, .flip_x = false});
    }
    s2d_free(&p->file->arena.allocator, stored);
    return true;
}

/* ---- Order ---- */

static int compare_items(const void *first, const void *second) {
    const item *a = first, *b = second;
    return a->group != b->group   ? S2D_COMPARE(a->group, b->group)
           : a->order != b->order ? S2D_COMPARE(a->order, b->order)
                                  : S2D_COMPARE(a->z, b->z);
}

/* A z-index moves a cel by so many layers: among its group's if groups are composed, and else among all. */
static item item_of(const s2d_ase_file *file, int index, const s2d_ase_cel *cel) {
    const s2d_ase_layer *layer = &file->layers.items[index];
    const int z = cel ? cel->z : 0, order = (file->composes_groups ? layer->place : index) + z;
    return (item){file->composes_groups ? layer->group : S2D_ASE_NO_GROUP, layer->is_background ? INT32_MIN : order, z,
                  index, cel};
}

static size_t list_items(const s2d_ase_file *file, const s2d_ase_frame *frame, item *items) {
    size_t count = 0;
    for (size_t i = 0; i < frame->cel_count; i++) {
        const s2d_ase_cel *cel = &file->cels.items[frame->first_cel + i];
        if (file->layers.items[cel->layer].shown) {
            items[count++] = item_of(file, cel->layer, cel);
        }
    }
    for (size_t i = 0; file->composes_groups && i < file->layers.count; i++) {
        if (file->layers.items[i].shown && file->layers.items[i].type == S2D_ASE_GROUP) {
            items[count++] = item_of(file, (int)i, NULL);
        }
    }
    qsort(items, count, sizeof *items, compare_items);
    return count;
}

typedef struct open_group {
    int layer;
    size_t next_item;
    s2d_color *canvas;
} open_group;

static void close_group(const s2d_ase_file *file, const open_group *group, s2d_color *below) {
    const s2d_ase_layer *layer = &file->layers.items[group->layer];
    for (size_t i = 0; i < canvas_pixels(file); i++) {
        below[i] = s2d_ase_blend_pixel(below[i], group->canvas[i], layer->blend, layer->opacity);
    }
    s2d_free(&file->arena.allocator, group->canvas);
}

static bool draw_items(const s2d_ase_file *file, size_t frame, const item *items, size_t count, s2d_color *canvas) {
    open_group groups[S2D_ASE_DEEPEST_GROUP + 2] = {{S2D_ASE_NO_GROUP, 0, canvas}};
    open_group *top = groups;
    bool drawn = true;
    for (;;) {
        const item *next = drawn && top->next_item < count ? &items[top->next_item++] : NULL;
        if (!next || next->group != top->layer) {
            if (top == groups) {
                return drawn;
            }
            close_group(file, top, top[-1].canvas);
            top--;
        } else if (next->cel) {
            drawn = draw_cel(&(painter){file, frame, &file->layers.items[next->layer], next->cel, top->canvas});
        } else {
            open_group group = {next->layer, 0,
                                s2d_allocate(&file->arena.allocator, canvas_pixels(file), sizeof *canvas)};
            S2D_LOWER_BOUND(group.next_item, count, items[middle].group < next->layer);
            drawn = group.canvas || s2d_fail_within(file->path);
            if (group.canvas) {
                *++top = group;
            }
        }
    }
}

bool s2d_ase_draw_frame(const s2d_ase_file *file, size_t frame, s2d_color *canvas) {
    const s2d_ase_frame *source = &file->frames.items[frame];
    const size_t most = source->cel_count + (file->composes_groups ? file->layers.count : 0);
    item *items = s2d_reallocate(&file->arena.allocator, NULL, most, sizeof *items);
    memset(canvas, 0, canvas_pixels(file) * sizeof *canvas);
    const bool drawn =
        items ? draw_items(file, frame, items, list_items(file, source, items), canvas) : s2d_fail_within(file->path);
    s2d_free(&file->arena.allocator, items);
    return drawn;
}

bool s2d_decode_aseprite(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                         s2d_image *image) {
    s2d_ase_file file;
    bool decoded = s2d_ase_read(allocator, path, bytes, size, &file) &&
                   s2d_ase_choose_layers(&file, &(s2d_layer_choice){0}) && s2d_ase_check_cost(&file, 1);
    if (decoded) {
        s2d_color *canvas = s2d_reallocate(allocator, NULL, canvas_pixels(&file), sizeof *canvas);
        *image = (s2d_image){file.width, file.height, (uint8_t *)canvas};
        decoded = canvas ? s2d_ase_draw_frame(&file, 0, canvas) : s2d_fail_within(path);
    }
    s2d_ase_free(&file);
    return decoded;
}
