/* A tile layer's properties. */
#include "base/search.h"
#include "nodes/tiles/layer.h"
#include "scene/property_rows.h"

#include <stdlib.h>

#define LAYER ((const s2d_tile_layer *)data)

/* Cells that follow each other along a row. */
typedef struct tile_run {
    int column, row;
    const s2d_tile *tiles;
    size_t count;
} tile_run;

static int compare_cells(const void *a, const void *b) {
    const s2d_cell *one = a, *other = b;
    return one->row != other->row ? S2D_COMPARE(one->row, other->row) : S2D_COMPARE(one->column, other->column);
}

/* A run goes on over a few empty cells, so that a file shows most rows as one. */
static bool starts_run(const s2d_cell *cells, size_t index) {
    enum { LONGEST_GAP = 16 };
    return index == 0 || cells[index].row != cells[index - 1].row ||
           cells[index].column - cells[index - 1].column > LONGEST_GAP + 1;
}

static s2d_variant_list lend_runs(s2d_node node, const s2d_cell *cells, size_t count) {
    size_t run_count = 0, tile_count = 0;
    for (size_t i = 0; i < count; i++) {
        run_count += starts_run(cells, i);
        tile_count += starts_run(cells, i) ? 1 : (size_t)(cells[i].column - cells[i - 1].column);
    }
    tile_run *runs = s2d_lend(node, run_count + tile_count / (sizeof *runs / sizeof(s2d_tile)) + 1, sizeof *runs);
    s2d_tile *next = runs ? (s2d_tile *)(runs + run_count) : NULL;
    for (size_t i = 0, started = 0; runs && i < count; i++) {
        if (starts_run(cells, i)) {
            runs[started++] = (tile_run){cells[i].column, cells[i].row, next, 0};
        } else {
            next += cells[i].column - cells[i - 1].column - 1;
        }
        *next++ = s2d_tile_layer_get_tile(node, cells[i].column, cells[i].row);
        runs[started - 1].count = (size_t)(next - runs[started - 1].tiles);
    }
    return (s2d_variant_list){runs, run_count};
}

static s2d_variant_list runs_of(s2d_node node) {
    const size_t count = s2d_tile_layer_list_cells(node, NULL, 0);
    s2d_cell *cells = s2d_lend(node, count, sizeof *cells);
    if (!cells) {
        return (s2d_variant_list){0};
    }
    qsort(cells, s2d_tile_layer_list_cells(node, cells, count), sizeof *cells, compare_cells);
    return lend_runs(node, cells, count);
}

static bool has_tiles(s2d_node node, const void *data) {
    (void)node;
    return LAYER->cells.sorted.count > LAYER->cells.empty;
}

static s2d_tileset *unless_empty(s2d_tileset *tileset) {
    return tileset->tiles.count > 0 ? tileset : NULL;
}

static bool change_tileset(s2d_node node, s2d_tile_layer *layer, s2d_tileset *tileset) {
    if (tileset == layer->tileset || !(tileset || unless_empty(layer->tileset))) {
        return true;
    }
    s2d_tileset *empty = tileset ? NULL : s2d_tileset_create(node.scene->assets);
    const bool done = s2d_tile_layer_rebuild(node, tileset ? tileset : empty, &layer->layout.grid);
    s2d_tileset_release(empty);
    return done;
}

static bool change_tiles(s2d_node node, s2d_tile_layer *layer, const tile_run *runs, size_t count) {
    const s2d_node draft = s2d_tile_layer_create(node, layer->tileset, &layer->layout.grid);
    bool done = draft.scene != NULL;
    for (const tile_run *run = runs; done && count > 0 && run < runs + count; run++) {
        const int columns = run->count < INT32_MAX ? (int)run->count : INT32_MAX;
        done =
            !columns || s2d_tile_layer_set_tiles(draft, (s2d_cell_rect){run->column, run->row, columns, 1}, run->tiles);
    }
    return s2d_tile_layer_finish_draft(node, draft, done);
}

/* clang-format off */
#define S2D_STRUCT s2d_tile_grid
static const s2d_property_desc grid_members[] = {
    S2D_MEMBER(columns, INT, "columns", .max = S2D_MAX_CELL),
    S2D_MEMBER(rows, INT, "rows", .max = S2D_MAX_CELL),
    S2D_MEMBER(cell_width, FLOAT, "cell-width", S2D_NOT_NEGATIVE),
    S2D_MEMBER(cell_height, FLOAT, "cell-height", S2D_NOT_NEGATIVE),
    S2D_MEMBER(infinite, BOOL, "infinite"),
    S2D_MEMBER(orientation, ENUM, "orientation",
               S2D_NAMES("orthogonal", "isometric", "staggered", "hexagonal", "oblique")),
    S2D_MEMBER(order, ENUM, "order", S2D_NAMES("right-down", "right-up", "left-down", "left-up")),
    S2D_MEMBER(stagger_columns, BOOL, "stagger-columns"),
    S2D_MEMBER(stagger_even, BOOL, "stagger-even"),
    S2D_MEMBER(hex_side, FLOAT, "hex-side", S2D_NOT_NEGATIVE),
    S2D_MEMBER(skew, VEC2, "skew")};
static const s2d_tile_grid initial_grid = {.columns = 1, .rows = 1, .cell_width = 1, .cell_height = 1};
#undef S2D_STRUCT

#define S2D_STRUCT tile_run
static const s2d_property_desc run_members[] = {
    S2D_MEMBER(column, INT, "column", .min = -S2D_MAX_CELL, .max = S2D_MAX_CELL),
    S2D_MEMBER(row, INT, "row", .min = -S2D_MAX_CELL, .max = S2D_MAX_CELL),
    S2D_MEMBER(tiles, LIST, "tiles", .count_offset = offsetof(tile_run, count),
               S2D_ITEM(INT, s2d_tile, .name = "tile", .max = UINT32_MAX))};

#define ROWS(ROW) \
    ROW(tileset, TILESET, unless_empty(LAYER->tileset), change_tileset(node, data, value), "tileset") \
    ROW(grid, RECORD, &LAYER->layout.grid, s2d_tile_layer_rebuild(node, LAYER->tileset, value), \
        "grid", S2D_RECORD(s2d_tile_grid, grid_members), .initial.record = &initial_grid) \
    ROW(tiles, LIST, runs_of(node), change_tiles(node, data, value.items, value.count), \
        "tiles", S2D_ITEM(RECORD, tile_run, .name = "run", S2D_MEMBERS(run_members)), .should_save = has_tiles) \
    ROW(sorted, BOOL, s2d_tile_layer_get_sorted(node), s2d_tile_layer_set_sorted(node, value), "sorted")
S2D_DEFINE_ROWS(s2d_tile_layer_rows, ROWS)
