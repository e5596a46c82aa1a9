/* The header, the frames and their chunks. Pixels stay packed until they are drawn. */
#include "formats/aseprite/aseprite.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/pixels.h"
#include "base/search.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, PALETTE_SIZE = 256, MOST_LAYERS = 65536 };

typedef struct reader {
    s2d_ase_file *file;
    const uint8_t *bytes;
    size_t at, chunk_start, chunk_end;
    bool overran; /* the chunk's end. Reads then give zeros */
    bool has_layer_opacity, has_new_palette;
    s2d_color *palette;
    bool owns_palette; /* no earlier frame has it */
    int open_groups[S2D_ASE_DEEPEST_GROUP + 1];
    size_t depth;
    int top_layer_count;
} reader;

static const uint8_t *take(reader *in, size_t count) {
    static const uint8_t zeros[16] = {0};
    in->overran = in->overran || count > in->chunk_end - in->at;
    in->at += in->overran ? 0 : count;
    return in->overran ? zeros : in->bytes + in->at - count;
}

static uint8_t take_byte(reader *in) {
    return *take(in, 1);
}

static int take_word(reader *in) {
    return (int)s2d_little16(take(in, 2));
}

static int take_short(reader *in) {
    return (int16_t)take_word(in);
}

static uint32_t take_dword(reader *in) {
    return s2d_little32(take(in, 4));
}

static s2d_vec2 take_point(reader *in) {
    const float x = (float)(int32_t)take_dword(in);
    return (s2d_vec2){x, (float)(int32_t)take_dword(in)};
}

static s2d_rect take_rect(reader *in) {
    const s2d_vec2 corner = take_point(in), size = take_point(in);
    return (s2d_rect){corner.x, corner.y, size.x, size.y};
}

/* NULL if memory fails. */
static const char *take_text(reader *in) {
    const size_t length = (size_t)take_word(in);
    const char *text = (const char *)take(in, length);
    return in->overran ? "" : s2d_arena_copy_text(&in->file->arena, text, length);
}

static s2d_ase_data take_rest(reader *in, bool compressed) {
    const size_t size = in->chunk_end - in->at;
    return (s2d_ase_data){take(in, size), size, compressed, in->chunk_start};
}

#define FAIL(in, format, ...)                                                                                          \
    s2d_fail((in)->file->path, "frame %zu, at byte %zu: " format, (in)->file->frames.count, (in)->chunk_start,         \
             __VA_ARGS__)
#define ADD(in, array, item)                                                                                           \
    (S2D_PUSH(&(in)->file->arena.allocator, &(in)->file->array, item) || s2d_fail_within((in)->file->path))

/* ---- Palettes ---- */

static bool own_palette(reader *in) {
    s2d_color *copy = in->owns_palette ? in->palette : s2d_arena_allocate(&in->file->arena, PALETTE_SIZE, sizeof *copy);
    if (!copy) {
        return s2d_fail_within(in->file->path);
    }
    if (in->palette && !in->owns_palette) {
        memcpy(copy, in->palette, PALETTE_SIZE * sizeof *copy);
    }
    in->palette = copy;
    in->owns_palette = true;
    return true;
}

static bool read_old_palette(reader *in, unsigned brightest) {
    if (in->has_new_palette || !own_palette(in)) {
        return in->has_new_palette;
    }
    size_t index = 0;
    for (int packets = take_word(in); packets > 0 && !in->overran; packets--) {
        index += take_byte(in);
        const size_t count = take_byte(in);
        for (const size_t end = index + (count ? count : PALETTE_SIZE); index < end; index++) {
            const uint8_t *rgb = take(in, 3);
            if (index < PALETTE_SIZE) {
                in->palette[index] =
                    (s2d_color){(uint8_t)(rgb[0] * 255U / brightest), (uint8_t)(rgb[1] * 255U / brightest),
                                (uint8_t)(rgb[2] * 255U / brightest), 255};
            }
        }
    }
    return true;
}

static bool read_palette(reader *in) {
    if (!own_palette(in)) {
        return false;
    }
    in->has_new_palette = true;
    take(in, 4);
    const uint64_t first = take_dword(in), last = take_dword(in);
    take(in, 8);
    for (uint64_t index = first; index <= last && index < PALETTE_SIZE && !in->overran; index++) {
        const bool has_name = take_word(in) & 1;
        const uint8_t *rgba = take(in, 4);
        in->palette[index] = (s2d_color){rgba[0], rgba[1], rgba[2], rgba[3]};
        take(in, has_name ? (size_t)take_word(in) : 0);
    }
    return true;
}

/* ---- Layers and cels ---- */

static bool nest_layer(reader *in, s2d_ase_layer *layer, size_t level) {
    s2d_ase_file *file = in->file;
    if (level > in->depth) {
        return FAIL(in, "the layer \"%.100s\" is inside a group that is not there", layer->name);
    }
    if (level > S2D_ASE_DEEPEST_GROUP || file->layers.count == MOST_LAYERS) {
        return FAIL(in, "the limit is %d layers, in groups %d deep", MOST_LAYERS, S2D_ASE_DEEPEST_GROUP);
    }
    layer->group = level ? in->open_groups[level - 1] : S2D_ASE_NO_GROUP;
    layer->place = level ? file->layers.items[layer->group].child_count++ : in->top_layer_count++;
    in->open_groups[level] = (int)file->layers.count;
    in->depth = level + (layer->type == S2D_ASE_GROUP);
    return true;
}

static bool read_layer(reader *in) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    const int flags = take_word(in), type = take_word(in), level = take_word(in);
    take(in, 4);
    const int blend = take_word(in);
    const uint8_t opacity = *take(in, 4);
    s2d_ase_layer layer = {.name = take_text(in),
                           .type = (s2d_ase_layer_type)type,
                           .opacity = 255,
                           .visible = flags & VISIBLE,
                           .is_background = flags & BACKGROUND,
                           .is_reference = flags & REFERENCE};
    if (!layer.name) {
        return s2d_fail_within(in->file->path);
    }
    if (type > S2D_ASE_TILEMAP_LAYER || blend > S2D_ASE_DIVIDE) {
        return FAIL(in, "the layer \"%.100s\" has the type %d and the blend mode %d, and one of them is unknown",
                    layer.name, type, blend);
    }
    if (type == S2D_ASE_GROUP ? in->file->composes_groups : !layer.is_background) {
        const bool needs_hues = blend >= S2D_ASE_HUE && blend <= S2D_ASE_LUMINOSITY;
        layer.blend = needs_hues && in->file->pixel_bytes == 2 ? S2D_ASE_NORMAL : (s2d_ase_blend)blend;
        layer.opacity = in->has_layer_opacity ? opacity : 255;
    }
    layer.tileset_id = type == S2D_ASE_TILEMAP_LAYER ? take_dword(in) : 0;
    return nest_layer(in, &layer, (size_t)level) && ADD(in, layers, layer);
}

static int compare_cels(const void *a, const void *b) {
    return S2D_COMPARE(((const s2d_ase_cel *)a)->layer, ((const s2d_ase_cel *)b)->layer);
}

static bool follow_link(reader *in, s2d_ase_cel *cel) {
    const s2d_ase_file *file = in->file;
    const size_t number = (size_t)take_word(in);
    const s2d_ase_frame *frame = number < file->frames.count ? &file->frames.items[number] : NULL;
    const s2d_ase_cel *linked = frame && frame->cel_count ? bsearch(cel, file->cels.items + frame->first_cel,
                                                                    frame->cel_count, sizeof *cel, compare_cels)
                                                          : NULL;
    if (!linked) {
        return FAIL(in, "a cel is linked to frame %zu, where its layer has no earlier one", number);
    }
    const s2d_ase_cel own = *cel;
    *cel = *linked;
    cel->x = own.x;
    cel->y = own.y;
    cel->z = own.z;
    cel->opacity = own.opacity;
    return true;
}

static bool read_tile_format(reader *in, s2d_ase_cel *cel) {
    const int bits = take_word(in);
    cel->tile_bytes = (uint32_t)bits / 8;
    cel->id_mask = take_dword(in);
    cel->flip_x_mask = take_dword(in);
    cel->flip_y_mask = take_dword(in);
    cel->flip_diagonal_mask = take_dword(in);
    take(in, 10);
    return ((bits == 8 || bits == 16 || bits == 32) && cel->id_mask) ||
           FAIL(in, "a tile map has %d bits to a tile, and the mask %#x for its id", bits, cel->id_mask);
}

static bool read_cel(reader *in) {
    enum { RAW, LINKED, COMPRESSED, TILES };
    s2d_ase_cel cel = {.layer = take_word(in)};
    cel.x = take_short(in);
    cel.y = take_short(in);
    cel.opacity = take_byte(in);
    const int type = take_word(in);
    cel.z = take_short(in);
    take(in, 5);
    if ((size_t)cel.layer >= in->file->layers.count) {
        return FAIL(in, "a cel is on layer %d, but there are %zu layers", cel.layer, in->file->layers.count);
    }
    const s2d_ase_layer *layer = &in->file->layers.items[cel.layer];
    if (type == LINKED) {
        return follow_link(in, &cel) && ADD(in, cels, cel);
    }
    if (type > TILES || layer->type != (type == TILES ? S2D_ASE_TILEMAP_LAYER : S2D_ASE_IMAGE_LAYER)) {
        return FAIL(in, "the layer \"%.100s\" cannot have a cel of type %d", layer->name, type);
    }
    cel.width = take_word(in);
    cel.height = take_word(in);
    if (type == TILES && !read_tile_format(in, &cel)) {
        return false;
    }
    cel.data = take_rest(in, type != RAW);
    return ADD(in, cels, cel);
}

static bool read_tileset(reader *in) {
    enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    s2d_ase_tileset tileset = {.id = take_dword(in)};
    const uint32_t flags = take_dword(in);
    tileset.zero_is_empty = flags & ZERO_IS_EMPTY;
    tileset.count = take_dword(in);
    tileset.tile_width = take_word(in);
    tileset.tile_height = take_word(in);
    take(in, 16);
    take(in, (size_t)take_word(in) + (flags & EXTERNAL ? 8 : 0));
    if (flags & EMBEDDED) {
        const size_t size = take_dword(in);
        tileset.data = (s2d_ase_data){take(in, size), size, true, in->chunk_start};
    }
    return (tileset.tile_width > 0 && tileset.tile_height > 0)
               ? ADD(in, tilesets, tileset)
               : FAIL(in, "a tileset has tiles of %d x %d", tileset.tile_width, tileset.tile_height);
}

/* ---- Tags and slices ---- */

static bool read_tags(reader *in) {
    const int count = take_word(in);
    take(in, 8);
    for (int i = 0; i < count && !in->overran; i++) {
        s2d_ase_tag tag = {.from = (size_t)take_word(in)};
        tag.to = (size_t)take_word(in);
        const uint8_t direction = take_byte(in);
        tag.direction = (s2d_play_direction)(S2D_PLAY_FORWARD + direction);
        tag.passes = take_word(in);
        take(in, 10);
        tag.name = take_text(in);
        if (!tag.name) {
            return s2d_fail_within(in->file->path);
        }
        if (tag.direction > S2D_PLAY_PING_PONG_REVERSE) {
            return FAIL(in, "the tag \"%.100s\" has the unknown direction %d", tag.name, direction);
        }
        if (!ADD(in, tags, tag)) {
            return false;
        }
    }
    return true;
}

static bool read_slice(reader *in) {
    enum { NINE_SLICE = 1, PIVOT = 2 };
    const uint32_t count = take_dword(in), flags = take_dword(in);
    take(in, 4);
    const char *name = take_text(in);
    bool read = name || s2d_fail_within(in->file->path);
    for (uint32_t i = 0; read && i < count && !in->overran; i++) {
        s2d_ase_slice_key key = {.name = name, .frame = take_dword(in), .has_pivot = flags & PIVOT};
        key.bounds = take_rect(in);
        key.center = flags & NINE_SLICE ? take_rect(in) : (s2d_rect){0, 0, key.bounds.w, key.bounds.h};
        key.pivot = key.has_pivot ? take_point(in) : (s2d_vec2){0, 0};
        read = key.bounds.w >= 0 && key.bounds.h >= 0 ? ADD(in, slice_keys, key)
                                                      : FAIL(in, "the slice \"%.100s\" has a negative size", name);
    }
    return read;
}

/* ---- Frames ---- */

static bool read_chunk(reader *in, int type) {
    switch (type) {
    case 0x0004:
        return read_old_palette(in, 255);
    case 0x0011:
        return read_old_palette(in, 63);
    case 0x2004:
        return read_layer(in);
    case 0x2005:
        return read_cel(in);
    case 0x2018:
        return read_tags(in);
    case 0x2019:
        return read_palette(in);
    case 0x2022:
        return read_slice(in);
    case 0x2023:
        return read_tileset(in);
    default: /* colour profiles, user data, and whatever later versions add */
        return true;
    }
}

static bool read_chunks(reader *in, uint32_t count, size_t frame_end) {
    for (uint32_t i = 0; i < count; i++) {
        in->chunk_start = in->at = in->chunk_end;
        const size_t room = frame_end - in->at, size = room >= CHUNK_HEADER_SIZE ? s2d_little32(in->bytes + in->at) : 0;
        if (size < CHUNK_HEADER_SIZE || size > room) {
            return FAIL(in, "chunk %u of %u does not fit in the %zu bytes that are left of the frame", i + 1, count,
                        room);
        }
        in->chunk_end = in->at + size;
        take(in, 4);
        const int type = take_word(in);
        const bool read = read_chunk(in, type);
        if (in->overran) {
            return FAIL(in, "the chunk of type 0x%04X needs more than its %zu bytes", (unsigned)type, size);
        }
        if (!read) {
            return false;
        }
    }
    return true;
}

static bool sort_cels(reader *in, const s2d_ase_frame *frame) {
    if (frame->cel_count < 2) {
        return true;
    }
    s2d_ase_cel *cels = in->file->cels.items + frame->first_cel;
    qsort(cels, frame->cel_count, sizeof *cels, compare_cels);
    for (size_t i = 1; i < frame->cel_count; i++) {
        if (cels[i].layer == cels[i - 1].layer) {
            return FAIL(in, "the layer \"%.100s\" has two cels", in->file->layers.items[cels[i].layer].name);
        }
    }
    return true;
}

/* It starts at `chunk_end`, which it leaves at the next frame. */
static bool read_frame(reader *in, size_t file_size, uint32_t default_milliseconds) {
    const size_t start = in->chunk_start = in->chunk_end;
    const uint8_t *header = in->bytes + start;
    if (file_size - start >= FRAME_HEADER_SIZE &&
        (s2d_little16(header + 4) != 0xF1FA || s2d_little32(header) < FRAME_HEADER_SIZE)) {
        return FAIL(in, "%s", "the frame's header is damaged");
    }
    if (file_size - start < FRAME_HEADER_SIZE || s2d_little32(header) > file_size - start) {
        return FAIL(in, "the file is cut off after %zu bytes", file_size);
    }
    const uint32_t milliseconds = s2d_little16(header + 8), long_count = s2d_little32(header + 12);
    const size_t end = start + s2d_little32(header);
    s2d_ase_frame frame = {.seconds = (float)(milliseconds ? milliseconds : default_milliseconds) / 1000,
                           .first_cel = in->file->cels.count};
    in->chunk_end += FRAME_HEADER_SIZE;
    if (!read_chunks(in, long_count ? long_count : s2d_little16(header + 6), end)) {
        return false;
    }
    frame.cel_count = in->file->cels.count - frame.first_cel;
    frame.palette = in->palette;
    in->owns_palette = false;
    in->chunk_end = end;
    return sort_cels(in, &frame) && ADD(in, frames, frame);
}

static int compare_tilesets(const void *a, const void *b) {
    return S2D_COMPARE(((const s2d_ase_tileset *)a)->id, ((const s2d_ase_tileset *)b)->id);
}

s2d_ase_tileset *s2d_ase_find_tileset(const s2d_ase_file *file, uint32_t id) {
    return file->tilesets.count ? bsearch(&(s2d_ase_tileset){.id = id}, file->tilesets.items, file->tilesets.count,
                                          sizeof *file->tilesets.items, compare_tilesets)
                                : NULL;
}

bool s2d_ase_read(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                  s2d_ase_file *file) {
    enum { LAYER_OPACITY = 1, COMPOSED_GROUPS = 2 };
    *file = (s2d_ase_file){.path = path, .arena.allocator = *allocator};
    if (size < HEADER_SIZE) {
        return s2d_fail(path, "the Aseprite file is cut off in its header, after %zu bytes", size);
    }
    const uint32_t frame_count = s2d_little16(bytes + 6), depth = s2d_little16(bytes + 12);
    const uint32_t flags = s2d_little32(bytes + 14);
    file->width = (int)s2d_little16(bytes + 8);
    file->height = (int)s2d_little16(bytes + 10);
    file->pixel_bytes = depth / 8;
    file->transparent_index = bytes[28];
    file->composes_groups = flags & COMPOSED_GROUPS;
    if (frame_count == 0 || (depth != 8 && depth != 16 && depth != 32)) {
        return s2d_fail(path, "the Aseprite header is damaged: it gives %u frames and %u bits to a pixel", frame_count,
                        depth);
    }
    reader in = {.file = file, .bytes = bytes, .chunk_end = HEADER_SIZE, .has_layer_opacity = flags & LAYER_OPACITY};
    bool read = s2d_check_image_size(path, file->width, file->height) && own_palette(&in);
    while (read && file->frames.count < frame_count) {
        read = read_frame(&in, size, s2d_little16(bytes + 18));
    }
    if (file->tilesets.count > 1) {
        qsort(file->tilesets.items, file->tilesets.count, sizeof *file->tilesets.items, compare_tilesets);
    }
    return read;
}

void s2d_ase_free(s2d_ase_file *file) {
    const s2d_allocator *allocator = &file->arena.allocator;
    for (size_t i = 0; i < file->tilesets.count; i++) {
        s2d_free(allocator, file->tilesets.items[i].pixels);
    }
    S2D_FREE_ARRAY(allocator, &file->frames);
    S2D_FREE_ARRAY(allocator, &file->layers);
    S2D_FREE_ARRAY(allocator, &file->cels);
    S2D_FREE_ARRAY(allocator, &file->tilesets);
    S2D_FREE_ARRAY(allocator, &file->tags);
    S2D_FREE_ARRAY(allocator, &file->slice_keys);
    s2d_arena_free(&file->arena);
}
