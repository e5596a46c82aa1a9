/** @file
 * Tile layers: one node for a whole grid of tiles. It stores four bytes a cell where there are tiles, and draws only
 * what a camera sees.
 *
 *     s2d_tileset *tiles = s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = 16, .tile_height = 16});
 *     s2d_node ground = s2d_tile_layer_create(root, tiles, &(s2d_tile_grid){.columns = 100, .rows = 20});
 *     s2d_tile_layer_fill(ground, (s2d_cell_rect){0, 19, 100, 1}, 1);
 *
 * Cells count as in Tiled and as an array is written: column 0 is on the left, and row 0 is on top. Points are in the
 * layer's own space, y up, where (0, 0) is the bottom-left of the box around its columns and rows. That box is its
 * size. */
#ifndef SCENE2D_TILE_LAYER_H
#define SCENE2D_TILE_LAYER_H

#include <scene2d/tileset.h>

S2D_BEGIN_DECLS

/** No column or row is further from 0 than this. */
#define S2D_MAX_CELL 16777216

/** A place in a grid. */
typedef struct s2d_cell {
    int column, row; /**< From 0, at the left and on top. */
} s2d_cell;

/** A block of cells, by its first column and row. */
typedef struct s2d_cell_rect {
    int column, row;   /**< The lowest of each. */
    int columns, rows; /**< How many of each. */
} s2d_cell_rect;

/** The shape of a grid's cells. */
typedef enum s2d_orientation {
    S2D_ORIENTATION_ORTHOGONAL, /**< Rectangles. */
    S2D_ORIENTATION_ISOMETRIC,  /**< Diamonds in a diamond: columns run down to the right, and rows down to the left. */
    S2D_ORIENTATION_STAGGERED,  /**< Diamonds in a rectangle, with every other row or column shifted. */
    S2D_ORIENTATION_HEXAGONAL,  /**< Hexagons, likewise. */
    S2D_ORIENTATION_OBLIQUE     /**< Parallelograms. The pictures are not sheared. */
} s2d_orientation;

/** The order in which the tiles of an orthogonal or oblique grid are drawn: along each row, then from row to row. */
typedef enum s2d_tile_order {
    S2D_TILE_ORDER_RIGHT_DOWN, /**< From the top-left. */
    S2D_TILE_ORDER_RIGHT_UP,   /**< From the bottom-left. */
    S2D_TILE_ORDER_LEFT_DOWN,  /**< From the top-right. */
    S2D_TILE_ORDER_LEFT_UP     /**< From the bottom-right. */
} s2d_tile_order;

/** How cells are laid out. */
typedef struct s2d_tile_grid {
    int columns, rows;             /**< Required, unless it is infinite. */
    float cell_width, cell_height; /**< Of the box around a cell. Default: the size of the tileset's first tile. */
    bool infinite;                 /**< Cells outside the columns and rows, negative ones too, can hold tiles. */
    s2d_orientation orientation;   /**< Default: orthogonal. */
    s2d_tile_order order;          /**< In which tiles that overlap are drawn. Default: from the top-left. */
    bool stagger_columns; /**< Staggered or hexagonal: columns are shifted down. Default: rows, to the right. */
    bool stagger_even;    /**< The even ones are shifted. Default: the odd ones. */
    float hex_side;       /**< Hexagonal: the length of the two upright sides, or level ones with `stagger_columns`. */
    s2d_vec2 skew; /**< Oblique: each row is x further right than the one above, and each column y further down. */
} s2d_tile_grid;

/** An empty tile layer, which holds its tileset. */
S2D_API s2d_node s2d_tile_layer_create(s2d_node parent, s2d_tileset *tileset, const s2d_tile_grid *grid);
/** Its tileset, borrowed. */
S2D_API s2d_tileset *s2d_tile_layer_get_tileset(s2d_node layer);
/** Its grid, defaults filled in. */
S2D_API s2d_tile_grid s2d_tile_layer_get_grid(s2d_node layer);

/** Puts a tile into a cell, or empties it with 0. Fails outside the grid, and for an id that the tileset lacks. */
S2D_API bool s2d_tile_layer_set_tile(s2d_node layer, int column, int row, s2d_tile tile);
/** A cell's tile with its flags. 0, with no error, for an empty cell and outside the grid. */
S2D_API s2d_tile s2d_tile_layer_get_tile(s2d_node layer, int column, int row);
/** Sets a block from columns x rows tiles, top row first. If one is refused, no cell changes. */
S2D_API bool s2d_tile_layer_set_tiles(s2d_node layer, s2d_cell_rect cells, const s2d_tile *tiles);
/** Sets all cells of a block to one tile. */
S2D_API bool s2d_tile_layer_fill(s2d_node layer, s2d_cell_rect cells, s2d_tile tile);
/** Lists the cells that hold a tile, as they lie on the screen from the top, at no cost for empty stretches. Writes at
 * most `capacity` and returns how many there are. */
S2D_API size_t s2d_tile_layer_list_cells(s2d_node layer, s2d_cell *cells, size_t capacity);

/** Sorts each tile by the centre of its cell, as if it were a child of the layer, so that characters walk behind and
 * before walls. They may be the layer's children, or be under a parent that sorts by y and has the layer too. At the
 * same height, a tile is behind them. It also sets the layer's s2d_node_set_y_sort(), without which it has no effect.
 */
S2D_API bool s2d_tile_layer_set_sorted(s2d_node layer, bool sorted);
/** Whether its tiles are sorted by y. Default: they are drawn together, at the layer's place in the order. */
S2D_API bool s2d_tile_layer_get_sorted(s2d_node layer);
/** Sorts a tile as if it were so much higher in its layer. The top of a tree that is two tiles tall takes minus a
 * cell's height, and so sorts with its trunk. Fails for an id that the tileset lacks. */
S2D_API bool s2d_tileset_set_y_sort_offset(s2d_tileset *tileset, s2d_tile tile, float offset);

/** The centre of a cell. */
S2D_API s2d_vec2 s2d_tile_layer_cell_to_point(s2d_node layer, int column, int row);
/** The cell that a point is in, which may be outside the grid. s2d_node_from_world() gives the point. */
S2D_API s2d_cell s2d_tile_layer_point_to_cell(s2d_node layer, float x, float y);
/** From the space of a cell's tile, which its collision shapes are in, to the layer's: its place, size, flips and turn.
 * Fails for an empty cell. */
S2D_API s2d_affine s2d_tile_layer_get_tile_transform(s2d_node layer, int column, int row);

S2D_END_DECLS

#endif
