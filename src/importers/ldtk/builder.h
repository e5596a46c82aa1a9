/* The state of building nodes from an LDtk level. */
#ifndef S2D_IMPORTERS_LDTK_BUILDER_H
#define S2D_IMPORTERS_LDTK_BUILDER_H

#include "formats/ldtk/ldtk.h"
#include "importers/map/map.h"
#include "nodes/tiles/tileset.h"

typedef struct s2d_level_builder {
    const s2d_map_job *job;
    s2d_ldtk_level level;
    s2d_tileset *tileset;
    s2d_texture **sheets;   /* by a tileset's index, each with a reference. NULL for one that the level does not use */
    s2d_string_map shifted; /* the tiles that were added for pictures that lie off their cells */
    uint64_t comparisons;
} s2d_level_builder;

/* ---- tiles.c ---- */

bool s2d_level_build_tilesets(s2d_level_builder *builder);
/* With one reference. Its size is as the project states it, or zeros. */
s2d_texture *s2d_level_load_image(const s2d_level_builder *builder, const char *name, int width, int height);
/* A tile that is none of a sheet's. */
s2d_tile_info *s2d_level_add_tile(const s2d_level_builder *builder, s2d_frame *frame, const s2d_tile_desc *desc);
/* Writes the layer's node as soon as it exists. */
bool s2d_level_build_tiles(s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_node *node);

/* ---- entities.c ---- */

bool s2d_level_build_entities(s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_map_layer *layer);
/* A node of that size with copies of a frame, one of which has its top-left corner at `corner`, y down. */
s2d_node s2d_level_repeat_frame(s2d_node parent, s2d_frame *frame, s2d_vec2 size, s2d_vec2 corner);

#endif
