/* The state of building nodes from a Tiled map, and its records: the s2d_map_info that a game queries. */
#ifndef S2D_IMPORTERS_TILED_BUILDER_H
#define S2D_IMPORTERS_TILED_BUILDER_H

#include "formats/tiled/tiled.h"
#include "importers/map/map.h"
#include "nodes/tiles/grid.h"
#include "nodes/tiles/tileset.h"

#include <scene2d/kind.h>

/* Where a Tiled tileset's tiles are in the map's one tileset.
 *
 * A map gives each tileset the gids that it needed when the map was saved. Tiles that it gained since, and all those of
 * a tileset that only templates use, get extra ids after the last gid. Animations and templates can still show them. */
typedef struct s2d_tile_id_range {
    s2d_map_tileset *record;
    uint32_t gid_count;
    s2d_tile first_extra;
} s2d_tile_id_range;

typedef struct s2d_map_builder {
    const s2d_hooks *hooks;
    const s2d_map_desc *desc;
    const char *path;
    s2d_tiled_map *source;
    s2d_grid_layout layout;
    s2d_tileset *tileset; /* its arena holds the records */
    s2d_map_info *info;

    s2d_tile_id_range *id_ranges; /* by a tileset's index */
    s2d_tile first_extra;         /* the id after the last gid */
    s2d_box filled;               /* around the columns and rows that hold a tile */

} s2d_map_builder;

/* ---- map_load.c ---- */

/* Zeroed memory that lasts as long as the map. */
void *s2d_map_allocate(const s2d_map_builder *builder, size_t count, size_t size);
/* With one reference. Errors name `place`. */
s2d_texture *s2d_map_load_image(const s2d_map_builder *builder, const s2d_tiled_image *image, const char *place);

/* ---- map_space.c ---- */

/* Lays the map's grid out as Tiled does. */
bool s2d_map_lay_out(s2d_map_builder *builder);
/* Fills in the bounds and the canvas, once all layers are built. */
bool s2d_map_measure(const s2d_map_builder *builder);
/* From the coordinates of Tiled's objects on a grid, to a space in which Tiled's (0, 0) is at `origin`. */
s2d_affine s2d_map_projection(const s2d_tile_grid *grid, s2d_vec2 origin);
/* The map position of a point that lies `right` and `up` from an object's position, before its rotation. */
s2d_vec2 s2d_map_object_point(const s2d_map_object *object, double right, double up);
/* Fills in all but an object's links, tile and node. `alignment` is where a tile's position is in its box. */
bool s2d_map_describe_object(const s2d_map_builder *builder, const s2d_tiled_object *source,
                             const s2d_affine *projection, s2d_vec2 alignment, s2d_map_object *object);

/* ---- The rest ---- */

bool s2d_map_build_tilesets(s2d_map_builder *builder);
/* The tile with that id in a Tiled tileset, whatever its flags, or NULL. */
s2d_tile_info *s2d_map_find_tile(const s2d_map_builder *builder, const s2d_tiled_tileset *tileset, s2d_tile local);

bool s2d_map_build_layers(s2d_map_builder *builder, s2d_node map);
bool s2d_map_build_objects(s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_map_layer *layer);

#endif
