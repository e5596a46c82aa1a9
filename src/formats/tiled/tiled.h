/* A Tiled map, with its tilesets and templates, as plain data. Positions are still Tiled's: in pixels, y down. */
#ifndef S2D_FORMATS_TILED_TILED_H
#define S2D_FORMATS_TILED_TILED_H

#include "base/arena.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "formats/document/document.h"

#include <scene2d/map.h>
#include <scene2d/node.h>
#include <scene2d/text.h>

/* What maps, layers, objects, tilesets and tiles all have. */
typedef struct s2d_tiled_tag {
    const char *name, *class_name;
    const s2d_property *properties;
} s2d_tiled_tag;

typedef struct s2d_tiled_image {
    const char *name;     /* as `file` writes it; "" if there is none or it is embedded */
    const char *file;     /* that names it */
    const uint8_t *bytes; /* of an embedded one */
    size_t size;
    int width, height;   /* as saved, or 0 */
    s2d_color color_key; /* if it is opaque */
} s2d_tiled_image;

typedef struct s2d_tiled_text {
    const char *text, *family;
    s2d_text_style style; /* with no font or width */
    bool wrap;
    s2d_color color;
    float depth; /* how far down its box it stands: 0, 0.5 or 1 */
} s2d_tiled_text;

typedef struct s2d_tiled_object {
    struct s2d_tiled_object *next;
    s2d_tiled_tag tag;
    uint32_t id;
    s2d_object_shape shape;
    s2d_vec2 position, size;
    float rotation, opacity;
    bool visible;
    const s2d_vec2 *points; /* from its position */
    size_t point_count;
    const struct s2d_tiled_tileset *tileset; /* of a tile object; NULL if no tileset has its gid */
    s2d_tile tile;                           /* its id in that tileset, with its flags */
    s2d_tiled_text text;
} s2d_tiled_object;

/* A tile that its tileset says something about. */
typedef struct s2d_tiled_tile {
    uint32_t id; /* first, as the key */
    s2d_tiled_tag tag;
    const s2d_property *own_properties; /* without its class's, for objects to inherit */
    s2d_tiled_image image;              /* in a collection */
    s2d_rect rect;                      /* of that image. A size of 0 reaches to its edge */
    s2d_tiled_object *shapes;
    s2d_tile_step *steps; /* with ids in this tileset */
    size_t step_count;
} s2d_tiled_tile;

typedef struct s2d_tiled_tileset {
    struct s2d_tiled_tileset *next;
    s2d_tiled_tag tag;
    const char *place;     /* for messages */
    size_t index;          /* in the order of reading, from 0 */
    uint32_t first_gid;    /* 0 for one that only templates use */
    s2d_tiled_image image; /* none in a collection */
    s2d_tile_sheet_desc sheet;
    int columns; /* as saved, or 0 */
    bool has_alignment;
    s2d_vec2 alignment;      /* of its tile objects, in fractions of their size from the bottom-left */
    s2d_vec2 isometric_cell; /* that its collision shapes were drawn on, or zeros */
    s2d_tiled_tile *tiles;   /* by rising id */
    size_t tile_count;
} s2d_tiled_tileset;

/* All of a finite layer's cells, or a chunk of an infinite one's. */
typedef struct s2d_tiled_block {
    s2d_cell_rect cells;
    s2d_tile *gids;

    /* Until they are decoded. */
    const struct s2d_element *data;
    bool is_base64, compressed;
} s2d_tiled_block;

typedef struct s2d_tiled_layer {
    struct s2d_tiled_layer *next; /* of all layers: a group comes before its own */
    struct s2d_tiled_layer *group;
    s2d_tiled_tag tag;
    const char *place;
    uint32_t id;
    s2d_map_layer_type type;
    s2d_vec2 offset, total_offset; /* without and with its groups' */
    s2d_vec2 parallax;
    s2d_color tint;
    float opacity;
    bool visible;
    s2d_blend blend;

    size_t first_block, block_count; /* in the map's blocks */
    s2d_tiled_object *objects;
    bool top_down;
    s2d_tiled_image image;
    bool repeat_x, repeat_y;
} s2d_tiled_layer;

typedef struct s2d_tiled_map {
    s2d_tiled_tag tag;
    s2d_tile_grid grid;
    bool odd_hex_sides; /* the Tiled that saved it can lay them out */
    s2d_color background;
    s2d_vec2 parallax_origin;
    s2d_tiled_tileset *tilesets; /* by rising first gid, and then those that have none */
    size_t tileset_count;
    s2d_tiled_layer *layers;
    S2D_ARRAY(s2d_tiled_block) blocks;
    s2d_arena arena;
} s2d_tiled_map;

/* How to parse any of Tiled's files. */
extern const s2d_document_format s2d_tiled_format;

typedef struct s2d_tiled_source {
    const s2d_hooks *hooks;
    const char *path, *project; /* normalised. `project` may be NULL */
    /* A new path for a tileset or template that `data_file` names. */
    char *(*find_file)(const struct s2d_tiled_source *source, const char *data_file, const char *name);
    s2d_document *(*open)(const struct s2d_tiled_source *source, const char *path);
    s2d_arena *kept; /* gets the tags, texts and animations, which may outlive the rest */
} s2d_tiled_source;

/* Free `map` whether this succeeds or not. */
bool s2d_tiled_read(const s2d_tiled_source *source, s2d_tiled_map *map);
void s2d_tiled_free(s2d_tiled_map *map);

static inline bool s2d_tiled_has_image(const s2d_tiled_image *image) {
    return image->bytes || (image->name && image->name[0]);
}

#endif
