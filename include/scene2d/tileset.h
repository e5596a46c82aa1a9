/** @file
 * Tiles, and the numbered set of pictures that they come from. Tile layers are in tile_layer.h.
 *
 * A tileset belongs to a store and is counted as a texture is: creating it is one reference, layers hold their own, and
 * releasing is optional. Tiles can be added at any time, and never change once they are in: a sheet that is
 * reloaded at another size gains no tiles, and each keeps its place on it. A map that is reloaded gets a new tileset.
 */
#ifndef SCENE2D_TILESET_H
#define SCENE2D_TILESET_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A tile's id in its tileset, from 1, with any S2D_TILE_ flags. 0 is no tile. The bits are those of Tiled's gids. */
typedef uint32_t s2d_tile;

/** Mirrors a tile from left to right. */
#define S2D_TILE_FLIP_X 0x80000000U
/** Mirrors it from top to bottom. */
#define S2D_TILE_FLIP_Y 0x40000000U
/** First swaps its top-right and bottom-left corners. With S2D_TILE_FLIP_X, that is a quarter turn clockwise. */
#define S2D_TILE_FLIP_DIAGONAL 0x20000000U
/** What the same bit means on a hexagonal grid: after the flips, a turn of 60 degrees clockwise. */
#define S2D_TILE_TURN_60 0x20000000U
/** Likewise, of 120 degrees. Other grids ignore it. */
#define S2D_TILE_TURN_120 0x10000000U
/** A tile without its flags. */
#define S2D_TILE_ID(tile) ((tile)&0x0FFFFFFFU)

/** The most tiles in a tileset. */
#define S2D_MAX_TILES 1048576

/** Numbered tiles, from any number of textures. */
typedef struct s2d_tileset s2d_tileset;

/** How a tile sits in a cell. By default it has its frame's size, and their bottom-left corners meet. */
typedef struct s2d_tile_desc {
    s2d_vec2 offset;  /**< Moves it, y up. It is scaled with the picture. */
    bool fill_cell;   /**< Draws it at the cell's size. */
    bool keep_aspect; /**< Where it is drawn at another size, it is fitted and centred, not stretched. */
} s2d_tile_desc;

/** How a texture is cut into tiles, in pixels. Parts of tiles at its right and bottom edges are left out. */
typedef struct s2d_tile_sheet_desc {
    int tile_width, tile_height; /**< Required. */
    int margin;                  /**< Before the first row and column. */
    int spacing;                 /**< Between tiles. None is needed: tiles never bleed into each other. */
    s2d_tile_desc tiles;         /**< How each of them sits in a cell. */
} s2d_tile_sheet_desc;

/** One picture of an animated tile. */
typedef struct s2d_tile_step {
    s2d_tile tile; /**< Of the same tileset. Its flags are ignored. */
    float seconds; /**< 0 ends the animation here. Otherwise it loops. */
} s2d_tile_step;

/** An empty tileset. */
S2D_API s2d_tileset *s2d_tileset_create(s2d_assets *assets);
/** A tileset of one sheet, whose tiles count from 1 along each row, from the top-left. */
S2D_API s2d_tileset *s2d_tileset_from_sheet(s2d_texture *texture, const s2d_tile_sheet_desc *desc);
/** Takes one more reference, and returns `tileset`. */
S2D_API s2d_tileset *s2d_tileset_retain(s2d_tileset *tileset);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_tileset_release(s2d_tileset *tileset);

/** Adds a sheet's tiles after the last one. Returns the first, or 0 on failure. */
S2D_API s2d_tile s2d_tileset_add_sheet(s2d_tileset *tileset, s2d_texture *texture, const s2d_tile_sheet_desc *desc);
/** Adds a tile that shows a frame, such as an atlas's. Returns it, or 0 on failure. */
S2D_API s2d_tile s2d_tileset_add_frame(s2d_tileset *tileset, s2d_frame *frame, const s2d_tile_desc *desc);
/** Adds a tile that shows others in turn, in the size and place of the first. Returns it, or 0 on failure. */
S2D_API s2d_tile s2d_tileset_add_animation(s2d_tileset *tileset, const s2d_tile_step *steps, size_t count);

/** What is known of a tile. Its pointers last as long as the tileset. Text is "" where there is none. */
typedef struct s2d_tile_info {
    s2d_tile id;                /**< Without flags. */
    s2d_frame *frame;           /**< Borrowed. */
    s2d_tile_desc desc;         /**< How it sits in a cell. */
    const s2d_tile_step *steps; /**< NULL unless it is animated. */
    size_t step_count;          /**< The length of `steps`. */

    /* The rest comes from Tiled. See map.h. */
    const char *class_name;                /**< Its class in Tiled. */
    const struct s2d_property *properties; /**< Its custom properties, or NULL. */
    /** Its first collision shape, with (0, 0) at the bottom-left of the unflipped picture.
     * s2d_tile_layer_get_tile_transform() takes that space to a cell. */
    const struct s2d_map_object *shapes;
    const struct s2d_map_tileset *source; /**< The Tiled tileset that it is from, or NULL. */
    uint32_t local_id;                    /**< Its id there, from 0. */

    float y_sort_offset; /**< See s2d_tileset_set_y_sort_offset(). */
} s2d_tile_info;

/** What is known of a tile, whatever its flags, until more tiles are added. NULL, with no error, for 0 and for an id
 * that the tileset lacks. */
S2D_API const s2d_tile_info *s2d_tileset_get_tile_info(const s2d_tileset *tileset, s2d_tile tile);
/** The next id above `tile` that the tileset has, or 0 after the last. Start from 0. A map's ids have gaps. */
S2D_API s2d_tile s2d_tileset_get_next_tile(const s2d_tileset *tileset, s2d_tile tile);

S2D_END_DECLS

#endif
