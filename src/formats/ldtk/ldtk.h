/* An LDtk project and one of its levels as plain data, after LDtk's JSON schema. Positions are LDtk's: pixels, y down.
 */
#ifndef S2D_FORMATS_LDTK_LDTK_H
#define S2D_FORMATS_LDTK_LDTK_H

#include "base/memory.h"
#include "base/string_map.h"
#include "formats/document/document.h"
#include "formats/world.h"

#include <scene2d/map.h>

/* Definitions start with their uid, by which they are sorted. */
typedef struct s2d_ldtk_tileset {
    uint32_t uid;
    const s2d_element *element;
    const char *name;
    const char *image; /* as written; "" if it has none, as with the editor's own icons */
    int width, height, tile_size, spacing, padding;
    int columns, rows;   /* LDtk counts the tiles that the image's edge cuts off */
    s2d_tile first_tile; /* the same in every level of the project */
    bool used;           /* by the level */
} s2d_ldtk_tileset;

typedef struct s2d_ldtk_definition {
    uint32_t uid;
    const s2d_element *element;
} s2d_ldtk_definition;

typedef struct s2d_ldtk_definitions {
    s2d_ldtk_definition *items;
    size_t count;
} s2d_ldtk_definitions;

typedef struct s2d_ldtk_tile {
    int x, y;        /* of its top-left corner in the layer */
    int column, row; /* in its tileset, which may lack it */
    s2d_tile flips;
    float alpha;
} s2d_ldtk_tile;

typedef struct s2d_ldtk_value {
    uint32_t value; /* first, as the key */
    s2d_color color;
} s2d_ldtk_value;

/* How a tile covers an entity's box. */
typedef enum s2d_ldtk_fit {
    S2D_LDTK_STRETCH,
    S2D_LDTK_FIT_INSIDE,
    S2D_LDTK_COVER,
    S2D_LDTK_REPEAT,
    S2D_LDTK_CROPPED,
    S2D_LDTK_UNCROPPED,
    S2D_LDTK_NINE_SLICE
} s2d_ldtk_fit;

typedef struct s2d_ldtk_entity {
    const s2d_element *element;
    uint32_t id;
    const char *name, *iid;
    const s2d_property *properties;
    s2d_vec2 position, size, pivot;
    const s2d_ldtk_tileset *tileset; /* NULL if it shows no tile */
    s2d_rect tile;
    s2d_ldtk_fit fit;
    s2d_borders borders;
    float opacity;
} s2d_ldtk_entity;

typedef struct s2d_ldtk_layer {
    const s2d_element *element;
    uint32_t uid;
    const char *name, *type;
    const s2d_property *properties; /* the numbers of its named values */
    int columns, rows, cell_size;
    s2d_vec2 offset, parallax;
    bool scales_with_parallax, visible, has_entities;
    float opacity;

    const s2d_ldtk_tileset *tileset; /* or NULL */
    s2d_ldtk_tile *tiles;            /* from the back */
    size_t tile_count;
    int32_t *values;        /* of an IntGrid layer, or NULL */
    s2d_ldtk_value *colors; /* by rising value */
    size_t color_count;
    s2d_ldtk_entity *entities;
    size_t entity_count;
} s2d_ldtk_layer;

typedef struct s2d_ldtk_background {
    s2d_color color;
    const char *image; /* as written, or "" */
    bool repeats;
    s2d_rect crop;
    s2d_vec2 corner, scale, pivot;
} s2d_ldtk_background;

/* Start with the first four fields. What is not said to be kept points into the documents, or lies in `scratch`. */
typedef struct s2d_ldtk_level {
    const s2d_hooks *hooks;
    const s2d_document *project;
    s2d_arena *kept; /* gets names, properties and values */
    s2d_arena scratch;

    s2d_ldtk_tileset *tilesets;
    size_t tileset_count;
    s2d_tile tile_end; /* after the last tileset's ids */
    s2d_ldtk_definitions layer_definitions, entity_definitions;
    s2d_string_map entities; /* by iid */
    uint32_t entity_count;
    uint64_t cell_count;

    const char *name, *iid;
    const s2d_property *properties;
    s2d_vec2 size;
    s2d_ldtk_background background;
    s2d_ldtk_layer *layers; /* from the back */
    size_t layer_count;
} s2d_ldtk_level;

/* ---- project.c ---- */

/* Whether it is a project or a level's own file. */
bool s2d_is_ldtk(const s2d_element *root);
/* The project's entry for a level, by its name, its iid or "World/Level", or the first for NULL. */
const s2d_element *s2d_ldtk_find_level(const s2d_element *root, const char *name);
bool s2d_ldtk_read_definitions(s2d_ldtk_level *level);
/* One of the project's worlds, by its name or its iid, or the first for NULL. */
bool s2d_ldtk_read_world(s2d_world_data *world, const s2d_document *project, const char *name);
void s2d_ldtk_free(s2d_ldtk_level *level);

/* ---- level.c ---- */

/* `element` is the project's entry, or the root of the level's own file. The definitions have been read. */
bool s2d_ldtk_read_level(s2d_ldtk_level *level, const s2d_element *element);

/* ---- fields.c ---- */

/* `layer`, which may be NULL, gives the grid of points. Entities must be listed by now, for references to find them. */
bool s2d_ldtk_read_fields(s2d_ldtk_level *level, const s2d_ldtk_layer *layer, const s2d_element *owner,
                          const s2d_property **properties);
/* Writes the properties of each of a tileset's columns x rows tiles: its enum tags, and its custom data. */
bool s2d_ldtk_read_tile_properties(s2d_ldtk_level *level, const s2d_ldtk_tileset *tileset,
                                   const s2d_property **properties);

/* For the files above. The first item of a field that is an array of objects, or is absent. */
bool s2d_ldtk_first(const s2d_element *owner, const char *name, const s2d_element **first);
bool s2d_ldtk_color(const s2d_element *field, s2d_color *color);
/* A field's text, or "", in `arena`. */
bool s2d_ldtk_keep_text(s2d_arena *arena, const s2d_element *field, const char **text);
/* A blank one, which is put at `*link`. */
s2d_property *s2d_ldtk_add_property(s2d_ldtk_level *level, const s2d_property ***link, const char *name,
                                    s2d_property_type type);
/* The tileset whose uid a field holds. NULL, which is no failure, if it is absent or has no image. */
bool s2d_ldtk_find_tileset(const s2d_ldtk_level *level, const s2d_element *field, s2d_ldtk_tileset **tileset);

#endif
