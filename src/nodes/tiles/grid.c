#include "nodes/tiles/grid.h"

#include "base/error.h"

enum { FURTHEST_SLOT = 4 * S2D_MAX_CELL };

static bool is_staggered(const s2d_tile_grid *grid) {
    return grid->orientation == S2D_ORIENTATION_STAGGERED || grid->orientation == S2D_ORIENTATION_HEXAGONAL;
}

/* 1 for a shifted row or column, else 0. */
static int shift_of(const s2d_tile_grid *grid, int index) {
    return (index & 1) ^ grid->stagger_even;
}

static int floor_half(int value) {
    return (value - (value & 1)) / 2;
}

static int32_t to_index(double value) {
    return (int32_t)floor(value > -FURTHEST_SLOT ? (value < FURTHEST_SLOT ? value : FURTHEST_SLOT) : -FURTHEST_SLOT);
}

static bool check_grid(const s2d_tile_grid *grid, const char *where) {
    const int fewest = grid->infinite ? 0 : 1;
    if (!s2d_finite2(grid->cell_width, grid->cell_height) || !s2d_finite2(grid->skew.x, grid->skew.y) ||
        !isfinite(grid->hex_side)) {
        return s2d_fail_not_finite(where);
    }
    if ((unsigned)grid->orientation > S2D_ORIENTATION_OBLIQUE || (unsigned)grid->order > S2D_TILE_ORDER_LEFT_UP) {
        return s2d_fail(where, "the grid's orientation or order is not one of its enum's values");
    }
    if (grid->columns < fewest || grid->rows < fewest || grid->columns > S2D_MAX_CELL || grid->rows > S2D_MAX_CELL) {
        return s2d_fail(where, "a grid has from %d to %d columns and rows, not %d x %d", fewest, S2D_MAX_CELL,
                        grid->columns, grid->rows);
    }
    if (grid->cell_width <= 0 || grid->cell_height <= 0 || grid->hex_side < 0) {
        return s2d_fail(where, "a cell needs a width and a height above 0, and no negative side");
    }
    const bool flat = (double)grid->skew.x * grid->skew.y == (double)grid->cell_width * grid->cell_height;
    return !flat || grid->orientation != S2D_ORIENTATION_OBLIQUE || s2d_fail(where, "the skew leaves cells no area");
}

/* Diamonds of an odd size meet on half pixels. As in Tiled, their pictures move to whole ones. */
static void set_pixel_snaps(s2d_grid_layout *layout) {
    const s2d_tile_grid *grid = &layout->grid;
    const bool odd_width = grid->cell_width > 2 && fmodf(grid->cell_width, 2) == 1;
    const bool odd_height = grid->cell_height > 2 && fmodf(grid->cell_height, 2) == 1;
    layout->pixel_snap[0] = (s2d_grid_point){odd_width * (grid->rows % 2 ? 0 : 0.5), odd_height * -1.0};
    layout->pixel_snap[1] = (s2d_grid_point){odd_width * (grid->rows % 2 ? -0.5 : 0), odd_height * -0.5};
}

/* With Tiled's (0, 0) at the origin. */
static void set_steps(s2d_grid_layout *layout) {
    const s2d_tile_grid *grid = &layout->grid;
    const double w = grid->cell_width, h = grid->cell_height;
    layout->first_corner = (s2d_grid_point){grid->skew.x, -h};
    layout->u_step = (s2d_grid_point){w, -grid->skew.y};
    layout->v_step = (s2d_grid_point){grid->skew.x, -h};
    if (grid->orientation == S2D_ORIENTATION_ISOMETRIC) {
        layout->first_corner.x = (grid->rows - 1) * w / 2;
        layout->v_step.y = -h / 2;
        layout->line_shift[1] = w / 2;
        set_pixel_snaps(layout);
    } else if (is_staggered(grid)) {
        layout->u_step.x = grid->stagger_columns ? w + grid->hex_side : w;
        layout->v_step.y = (grid->stagger_columns ? h : h + grid->hex_side) / -2;
        layout->line_shift[!grid->stagger_even] = layout->u_step.x / 2;
    }
}

bool s2d_grid_lay_out(const s2d_tile_grid *grid, s2d_grid_layout *layout, const char *where) {
    if (!check_grid(grid, where)) {
        return false;
    }
    *layout = (s2d_grid_layout){.grid = *grid};
    layout->grid.hex_side = grid->orientation == S2D_ORIENTATION_HEXAGONAL ? grid->hex_side : 0;
    layout->grid.skew = grid->orientation == S2D_ORIENTATION_OBLIQUE ? grid->skew : (s2d_vec2){0, 0};
    set_steps(layout);
    const s2d_rect all = s2d_rect_of_box(s2d_grid_box(layout, (s2d_cell_rect){0, 0, grid->columns, grid->rows}));
    layout->size = (s2d_vec2){all.w, all.h};
    layout->origin = (s2d_vec2){0 - all.x, 0 - all.y};
    layout->first_corner.x += layout->origin.x;
    layout->first_corner.y += layout->origin.y;
    return s2d_finite_rect(all) || s2d_fail(where, "the grid is too large");
}

s2d_grid_slot s2d_grid_slot_of(const s2d_tile_grid *grid, int column, int row) {
    if (grid->orientation == S2D_ORIENTATION_ISOMETRIC) {
        return (s2d_grid_slot){floor_half(column - row), column + row};
    }
    if (is_staggered(grid) && grid->stagger_columns) {
        return (s2d_grid_slot){floor_half(column), 2 * row + shift_of(grid, column)};
    }
    return (s2d_grid_slot){column, row};
}

s2d_cell s2d_grid_cell_of(const s2d_tile_grid *grid, s2d_grid_slot slot) {
    if (grid->orientation == S2D_ORIENTATION_ISOMETRIC) {
        return (s2d_cell){slot.v - floor_half(slot.v) + slot.u, floor_half(slot.v) - slot.u};
    }
    if (is_staggered(grid) && grid->stagger_columns) {
        return (s2d_cell){2 * slot.u + shift_of(grid, slot.v), floor_half(slot.v)};
    }
    return (s2d_cell){slot.u, slot.v};
}

/* How many steps in u and in v make up a distance. */
static s2d_grid_point count_steps(const s2d_grid_layout *layout, double x, double y) {
    const s2d_grid_point u = layout->u_step, v = layout->v_step;
    const double area = u.x * v.y - u.y * v.x;
    return (s2d_grid_point){(x * v.y - y * v.x) / area, (y * u.x - x * u.y) / area};
}

s2d_grid_slot_range s2d_grid_slots_in(const s2d_grid_layout *layout, s2d_box box) {
    s2d_grid_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const s2d_grid_point steps = count_steps(layout, (corner & 1 ? box.x1 : box.x0) - layout->first_corner.x,
                                                 (corner & 2 ? box.y1 : box.y0) - layout->first_corner.y);
        /* Not fmin() and fmax(), which crash GCC 12 for aarch64 when it vectorises this loop. */
        low = (s2d_grid_point){steps.x < low.x ? steps.x : low.x, steps.y < low.y ? steps.y : low.y};
        high = (s2d_grid_point){steps.x > high.x ? steps.x : high.x, steps.y > high.y ? steps.y : high.y};
    }
    return (s2d_grid_slot_range){{to_index(low.x - 1), to_index(low.y - 1)},
                                 {to_index(high.x + 1), to_index(high.y + 1)}};
}

s2d_vec2 s2d_grid_center(const s2d_grid_layout *layout, int column, int row) {
    const s2d_tile_grid *grid = &layout->grid;
    const s2d_grid_point corner = s2d_grid_corner(layout, s2d_grid_slot_of(grid, column, row));
    return (s2d_vec2){(float)(corner.x + (grid->cell_width - grid->skew.x) / 2.0),
                      (float)(corner.y + (grid->cell_height - grid->skew.y) / 2.0)};
}

/* For shifted rows, from the top-left, y down. Shifted columns are the same with x and y swapped. */
static s2d_cell staggered_cell_at(const s2d_tile_grid *grid, double width, double height, double x, double y) {
    const double slope_height = (height - grid->hex_side) / 2, pitch = slope_height + grid->hex_side;
    int row = to_index(y / pitch);
    const double along = x / width - shift_of(grid, row) / 2.0;
    if (y - row * pitch < slope_height * fabs(2 * (along - floor(along)) - 1)) { /* above its sloping top */
        row--;
    }
    return (s2d_cell){to_index(x / width - shift_of(grid, row) / 2.0), row};
}

s2d_cell s2d_grid_cell_at(const s2d_grid_layout *layout, float x, float y) {
    const s2d_tile_grid *grid = &layout->grid;
    const double right = (double)x - layout->origin.x, down = (double)layout->origin.y - y;
    if (grid->orientation == S2D_ORIENTATION_ISOMETRIC) {
        const double across = right / grid->cell_width - grid->rows / 2.0, along = down / grid->cell_height;
        return (s2d_cell){to_index(along + across), to_index(along - across)};
    }
    if (is_staggered(grid) && grid->stagger_columns) {
        const s2d_cell swapped = staggered_cell_at(grid, grid->cell_height, grid->cell_width, down, right);
        return (s2d_cell){swapped.row, swapped.column};
    }
    if (is_staggered(grid)) {
        return staggered_cell_at(grid, grid->cell_width, grid->cell_height, right, down);
    }
    /* A cell includes its bottom and left edges, so a body that stands on a tile is in the cell above it. */
    const s2d_grid_point steps = count_steps(layout, right, -down);
    return (s2d_cell){to_index(steps.x), -1 - to_index(-steps.y)};
}

static s2d_box box_of_cell(const s2d_grid_layout *layout, int column, int row) {
    const s2d_tile_grid *grid = &layout->grid;
    const s2d_grid_point corner = s2d_grid_corner(layout, s2d_grid_slot_of(grid, column, row));
    return (s2d_box){(float)(corner.x - s2d_max(grid->skew.x, 0)), (float)(corner.y - s2d_max(grid->skew.y, 0)),
                     (float)(corner.x + grid->cell_width - s2d_min(grid->skew.x, 0)),
                     (float)(corner.y + grid->cell_height - s2d_min(grid->skew.y, 0))};
}

s2d_box s2d_grid_box(const s2d_grid_layout *layout, s2d_cell_rect cells) {
    /* The extremes are among the first, second and last row and column, since every other one may be shifted. */
    const int columns[] = {0, cells.columns > 1, cells.columns - 1}, rows[] = {0, cells.rows > 1, cells.rows - 1};
    s2d_box box = S2D_EMPTY_BOX;
    for (int i = 0; i < 9 && cells.columns > 0 && cells.rows > 0; i++) {
        box = s2d_box_union(box, box_of_cell(layout, cells.column + columns[i % 3], cells.row + rows[i / 3]));
    }
    return box;
}
