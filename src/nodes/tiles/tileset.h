/* The inside of s2d_tileset. */
#ifndef S2D_NODES_TILES_TILESET_H
#define S2D_NODES_TILES_TILESET_H

#include "base/arena.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/refcount.h"

#include <scene2d/assets.h>
#include <scene2d/tileset.h>

struct s2d_tileset {
    s2d_assets *assets;
    s2d_dependent in_store;
    s2d_refcount refs;
    bool sorted;                      /* some layer has sorted its tiles by y */
    S2D_ARRAY(s2d_tile_info) tiles;   /* by rising id */
    const char *map_path, *map_level; /* of the map that it came with, or NULL */
    s2d_texture_desc map_texture;
    bool map_has_colors;
    size_t map_tiles; /* how many of its tiles did */
    s2d_arena arena;  /* for what the tiles point to, and for a map's records */
};

void s2d_tileset_hold(s2d_tileset *tileset);
void s2d_tileset_drop(s2d_tileset *tileset);

/* As s2d_tileset_get_tile_info(), but for the code that fills a tile in. */
s2d_tile_info *s2d_tileset_find(const s2d_tileset *tileset, s2d_tile tile);
/* The id after the last one. */
s2d_tile s2d_tileset_free_id(const s2d_tileset *tileset);

/* These two take ids from s2d_tileset_free_id() upwards. Errors name `where`. */
s2d_tile_info *s2d_tileset_append(s2d_tileset *tileset, s2d_tile id, s2d_frame *frame, const s2d_tile_desc *desc,
                                  const char *where);
/* Cuts the sheet's tiles from index `start` to just before `end`, as far as it has them. */
bool s2d_tileset_append_sheet(s2d_tileset *tileset, s2d_tile first, s2d_texture *texture,
                              const s2d_tile_sheet_desc *desc, uint32_t start, uint32_t end, const char *where);
/* How many tiles fit along a side of a sheet. */
int s2d_count_sheet_tiles(int side, int tile_side, const s2d_tile_sheet_desc *desc);

/* What a tile shows after it has run for `seconds`. */
s2d_frame *s2d_tile_frame_at(const s2d_tileset *tileset, const s2d_tile_info *tile, double seconds);

#endif
