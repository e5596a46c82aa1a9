/* A plain sheet, cut into equal cells. */
#include "formats/atlas/readers.h"

#include <stdio.h>

/* Works out whichever of `cell` and `count` is 0. */
static bool fit_cells(const char *where, const s2d_grid_desc *grid, const char *what, int length, int64_t *cell,
                      int64_t *count) {
    const int64_t room = (int64_t)length - 2 * (int64_t)grid->margin + grid->spacing;
    if (*cell == 0) {
        *count = *count ? *count : 1;
        *cell = room / *count - grid->spacing;
        if (*cell < 1 || room % *count != 0) {
            return s2d_fail(where, "%d pixels do not divide into %lld equal %s: give the cell size", length,
                            (long long)*count, what);
        }
    }
    /* As in Tiled, the margin may be missing at the far side. */
    const int64_t most = (room + grid->margin) / (*cell + grid->spacing);
    *count = *count ? *count : most;
    return (*count >= 1 && *count <= most) ||
           s2d_fail(where, "%d pixels have room for %lld %s of %lld, not %lld", length,
                    (long long)(most > 0 ? most : 0), what, (long long)*cell, (long long)(*count > 0 ? *count : 1));
}

bool s2d_atlas_data_cut_grid(s2d_atlas_data *data, const char *where, const s2d_grid_desc *grid, int width,
                             int height) {
    if ((grid->cell_width | grid->cell_height | grid->columns | grid->rows | grid->margin | grid->spacing |
         grid->count) < 0) {
        return s2d_fail(where, "a grid's size or count is negative");
    }
    if (!grid->cell_width && !grid->cell_height && !grid->columns && !grid->rows) {
        return s2d_fail(where, "a grid needs a cell size, or a number of columns or rows");
    }
    int64_t cell_width = grid->cell_width;
    int64_t cell_height = grid->cell_height;
    int64_t columns = grid->columns;
    int64_t rows = grid->rows;
    if (!fit_cells(where, grid, "columns", width, &cell_width, &columns) ||
        !fit_cells(where, grid, "rows", height, &cell_height, &rows)) {
        return false;
    }
    const int64_t cells = columns * rows;
    const int64_t count = grid->count ? grid->count : cells;
    if (count > cells || count > S2D_MAX_ATLAS_FRAMES) {
        return s2d_fail(where, "cannot cut %lld frames: the grid has %lld cells, and the limit is %d", (long long)count,
                        (long long)cells, S2D_MAX_ATLAS_FRAMES);
    }
    data->path = where;
    bool added = s2d_atlas_add_page(data, (s2d_page_data){0});
    for (int64_t i = 0; added && i < count; i++) {
        const int64_t x = grid->margin + i % columns * (cell_width + grid->spacing);
        const int64_t y = grid->margin + i / columns * (cell_height + grid->spacing);
        char name[24];
        (void)snprintf(name, sizeof name, "%lld", (long long)i);
        const s2d_frame_desc desc = {.rect = {(float)x, (float)y, (float)cell_width, (float)cell_height},
                                     .has_pivot = grid->has_pivot,
                                     .pivot = grid->pivot,
                                     .scale = grid->scale};
        added = s2d_atlas_add_region(data, (s2d_region_data){.entry.name = name, .desc = desc});
    }
    return added;
}
