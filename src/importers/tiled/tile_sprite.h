/* A sprite that shows a tile, as a map's tile object does. */
#ifndef S2D_IMPORTERS_TILED_TILE_SPRITE_H
#define S2D_IMPORTERS_TILED_TILE_SPRITE_H

#include "nodes/tiles/pose.h"

typedef struct s2d_tile_sprite {
    s2d_tileset *tileset;
    s2d_tile tile; /* with its flags */
    s2d_tile_grid grid;
    s2d_vec2 box;   /* that it is drawn into */
    s2d_vec2 pivot; /* the sprite's position, from the box's bottom-left */
} s2d_tile_sprite;

/* An animated tile gets a child that changes the frame, so that it goes on wherever the sprite is moved or cloned to.
 * On failure the sprite may be left under `parent`. */
s2d_node s2d_tile_sprite_create(s2d_node parent, const s2d_tile_sprite *sprite, float degrees);
/* From the tile's own frame to the pivot's space. */
s2d_affine s2d_tile_sprite_transform(const s2d_tile_sprite *sprite);

#endif
