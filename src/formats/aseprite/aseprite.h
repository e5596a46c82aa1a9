/* An Aseprite document, after the editor's ase-file-specs.md, and its frames as the editor draws them. */
#ifndef S2D_FORMATS_ASEPRITE_ASEPRITE_H
#define S2D_FORMATS_ASEPRITE_ASEPRITE_H

#include "base/arena.h"
#include "base/hooks.h"
#include "base/memory.h"

#include <scene2d/atlas.h>
#include <scene2d/image.h>

/* By their numbers in the file. */
typedef enum s2d_ase_blend {
    S2D_ASE_NORMAL,
    S2D_ASE_MULTIPLY,
    S2D_ASE_SCREEN,
    S2D_ASE_OVERLAY,
    S2D_ASE_DARKEN,
    S2D_ASE_LIGHTEN,
    S2D_ASE_COLOR_DODGE,
    S2D_ASE_COLOR_BURN,
    S2D_ASE_HARD_LIGHT,
    S2D_ASE_SOFT_LIGHT,
    S2D_ASE_DIFFERENCE,
    S2D_ASE_EXCLUSION,
    S2D_ASE_HUE,
    S2D_ASE_SATURATION,
    S2D_ASE_COLOR,
    S2D_ASE_LUMINOSITY,
    S2D_ASE_ADDITION,
    S2D_ASE_SUBTRACT,
    S2D_ASE_DIVIDE
} s2d_ase_blend;

typedef enum s2d_ase_layer_type { S2D_ASE_IMAGE_LAYER, S2D_ASE_GROUP, S2D_ASE_TILEMAP_LAYER } s2d_ase_layer_type;

enum { S2D_ASE_DEEPEST_GROUP = 64, S2D_ASE_NO_GROUP = -1 };

typedef struct s2d_ase_layer {
    const char *name;
    s2d_ase_layer_type type;
    int group; /* the index of the one that it is in */
    int place; /* among that group's layers, from the bottom */
    int child_count;
    s2d_ase_blend blend;
    uint8_t opacity;
    bool visible, is_background, is_reference;
    bool shown; /* by the layers that were chosen, and with its groups */
    uint32_t tileset_id;
} s2d_ase_layer;

/* Pixels or tiles, still as the file has them. */
typedef struct s2d_ase_data {
    const uint8_t *bytes;
    size_t size;
    bool compressed;
    size_t chunk_start; /* for messages */
} s2d_ase_data;

typedef struct s2d_ase_cel {
    int layer;
    int x, y, z;
    uint8_t opacity;
    int width, height; /* in tiles, on a tile map layer */
    s2d_ase_data data; /* a linked cel has that of the one it links to */
    uint32_t tile_bytes, id_mask, flip_x_mask, flip_y_mask, flip_diagonal_mask;
} s2d_ase_cel;

typedef struct s2d_ase_tileset {
    uint32_t id, count;
    int tile_width, tile_height;
    bool zero_is_empty;
    s2d_ase_data data; /* none if the tiles are in another file */
    uint8_t *pixels;   /* once a frame has needed them */
} s2d_ase_tileset;

typedef struct s2d_ase_frame {
    float seconds;
    size_t first_cel, cel_count; /* by rising layer */
    const s2d_color *palette;    /* of 256 */
} s2d_ase_frame;

typedef struct s2d_ase_tag {
    const char *name;
    size_t from, to; /* as written, so they may be past the last frame */
    s2d_play_direction direction;
    int passes;
} s2d_ase_tag;

typedef struct s2d_ase_slice_key {
    const char *name; /* the same pointer for all keys of a slice */
    size_t frame;
    s2d_rect bounds, center;
    bool has_pivot;
    s2d_vec2 pivot;
} s2d_ase_slice_key;

/* It points into the file's bytes. */
typedef struct s2d_ase_file {
    const char *path;
    s2d_arena arena;
    int width, height;
    size_t pixel_bytes; /* 4 for RGBA, 2 for grey and 1 for an index */
    uint8_t transparent_index;
    bool composes_groups; /* each is drawn by itself, and then blended as a layer is */
    S2D_ARRAY(s2d_ase_frame) frames;
    S2D_ARRAY(s2d_ase_layer) layers; /* from the bottom. A group comes before its own */
    S2D_ARRAY(s2d_ase_cel) cels;
    S2D_ARRAY(s2d_ase_tileset) tilesets; /* by rising id */
    S2D_ARRAY(s2d_ase_tag) tags;
    S2D_ARRAY(s2d_ase_slice_key) slice_keys;
} s2d_ase_file;

/* Which layers to draw, as s2d_atlas_desc has it. All zero is those that are visible. */
typedef struct s2d_layer_choice {
    const char *const *shown, *const *hidden;
    size_t shown_count, hidden_count;
} s2d_layer_choice;

static inline bool s2d_is_aseprite(const uint8_t *bytes, size_t size) {
    return size >= 6 && bytes[4] == 0xE0 && bytes[5] == 0xA5;
}

/* ---- read.c ---- */

/* Free `file` whether this succeeds or not. */
bool s2d_ase_read(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                  s2d_ase_file *file);
void s2d_ase_free(s2d_ase_file *file);
s2d_ase_tileset *s2d_ase_find_tileset(const s2d_ase_file *file, uint32_t id);

/* ---- layers.c ---- */

/* Sets each layer's `shown`. Fails for a name that no layer has. */
bool s2d_ase_choose_layers(s2d_ase_file *file, const s2d_layer_choice *choice);

/* ---- draw.c ---- */

/* Fails if drawing the first `frame_count` frames would pass a limit. */
bool s2d_ase_check_cost(const s2d_ase_file *file, size_t frame_count);
/* Fills width x height pixels, in straight alpha. */
bool s2d_ase_draw_frame(const s2d_ase_file *file, size_t frame, s2d_color *canvas);
/* The first frame of a file. The caller frees the pixels, on failure too. */
bool s2d_decode_aseprite(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size,
                         s2d_image *image);

/* ---- blend.c ---- */

s2d_color s2d_ase_blend_pixel(s2d_color backdrop, s2d_color source, s2d_ase_blend blend, unsigned opacity);

/* The product of two fractions of 255. */
static inline unsigned s2d_ase_multiply(unsigned a, unsigned b) {
    return (a * b + 127) / 255;
}

#endif
