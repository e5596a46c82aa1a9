#include "picking/hidden_pixels.h"

s2d_pixel_grid s2d_pixels_of(s2d_wide_box area) {
    const s2d_wide_point first = {ceil(area.x0 - 0.5) + 0.5, ceil(area.y0 - 0.5) + 0.5};
    return (s2d_pixel_grid){first, floor(area.x1 - first.x) + 1, floor(area.y1 - first.y) + 1};
}

/* SIZE_MAX if it has none, as a point that is no pixel's centre has not. */
static size_t bit_of(const s2d_hidden_pixels *hidden, s2d_wide_point pixel) {
    const double x = pixel.x - hidden->grid.first.x, y = pixel.y - hidden->grid.first.y;
    return hidden->bits && x >= 0 && x < hidden->grid.columns && y >= 0 && y < hidden->grid.rows && x == floor(x) &&
                   y == floor(y)
               ? (size_t)(y * hidden->grid.columns + x)
               : SIZE_MAX;
}

void s2d_note_hidden(const s2d_allocator *allocator, s2d_hidden_pixels *hidden, s2d_wide_point pixel) {
    enum { WORTH_NOTING = 4096 };
    const size_t bit = bit_of(hidden, pixel);
    const double count = hidden->grid.columns * hidden->grid.rows;
    if (bit != SIZE_MAX) {
        hidden->bits[bit / 64] |= 1ULL << bit % 64;
    } else if (++hidden->found == WORTH_NOTING && count <= S2D_MOST_PICKED_PIXELS) {
        const s2d_error earlier = s2d_error_save();
        hidden->bits = s2d_allocate(allocator, (size_t)count / 64 + 1, sizeof *hidden->bits);
        s2d_error_restore(&earlier);
    }
}

bool s2d_is_known_hidden(const s2d_hidden_pixels *hidden, s2d_wide_point pixel) {
    const size_t bit = bit_of(hidden, pixel);
    return bit != SIZE_MAX && hidden->bits[bit / 64] >> bit % 64 & 1;
}
