#include "assets/shelves.h"

#include <string.h>

static s2d_span *find_gap(const s2d_shelf *shelf, int width) {
    for (size_t i = 0; i < shelf->gaps.count; i++) {
        if (shelf->gaps.items[i].width >= width) {
            return &shelf->gaps.items[i];
        }
    }
    return NULL;
}

/* The lowest row in use that has room and is at most `tallest`. */
static s2d_shelf *find_used_row(const s2d_shelves *shelves, int width, int height, int tallest, int bottom) {
    s2d_shelf *best = NULL;
    for (size_t i = 0; i < shelves->rows.count && shelves->rows.items[i].y + height <= bottom; i++) {
        s2d_shelf *row = &shelves->rows.items[i];
        const bool suits = row->users > 0 && row->height >= height && row->height <= tallest;
        if (suits && (!best || row->height < best->height) && find_gap(row, width)) {
            best = row;
        }
    }
    return best;
}

/* Cuts a row of `height` off an unused one. There is room in the array for one more. */
static s2d_shelf *open_row(s2d_shelves *shelves, int height, int bottom) {
    for (size_t i = 0; i < shelves->rows.count && shelves->rows.items[i].y + height <= bottom; i++) {
        s2d_shelf *row = &shelves->rows.items[i];
        if (row->users > 0 || row->height < height) {
            continue;
        }
        const s2d_shelf rest = {.y = row->y + height, .height = row->height - height};
        if (rest.height > 0 && i + 1 < shelves->rows.count && row[1].users == 0) {
            row[1].y = rest.y;
            row[1].height += rest.height;
        } else if (rest.height > 0) {
            memmove(row + 2, row + 1, (shelves->rows.count++ - i - 1) * sizeof *row);
            row[1] = rest;
        }
        row->height = height;
        return row;
    }
    return NULL;
}

s2d_shelf_result s2d_shelves_take(const s2d_allocator *allocator, s2d_shelves *shelves, int width, int height,
                                  int bottom, int *x, int *y) {
    if (!S2D_RESERVE(allocator, &shelves->rows, shelves->rows.count + 2)) {
        return S2D_SHELF_NO_MEMORY;
    }
    if (shelves->rows.count == 0) {
        shelves->rows.items[shelves->rows.count++] = (s2d_shelf){.height = shelves->height};
    }
    const int rounded = (height + 3) / 4 * 4;
    s2d_shelf *row = find_used_row(shelves, width, height, rounded + rounded / 4, bottom);
    row = row ? row : open_row(shelves, rounded, bottom);
    row = row ? row : find_used_row(shelves, width, height, shelves->height, bottom);
    if (!row) {
        return S2D_SHELF_FULL;
    }
    if (!S2D_RESERVE(allocator, &row->gaps, (size_t)row->users + 2)) {
        return S2D_SHELF_NO_MEMORY;
    }
    if (row->users++ == 0) {
        row->gaps.items[0] = (s2d_span){0, shelves->width};
        row->gaps.count = 1;
    }
    s2d_span *gap = find_gap(row, width);
    *x = gap->x;
    *y = row->y;
    gap->x += width;
    gap->width -= width;
    if (gap->width == 0) {
        memmove(gap, gap + 1, (--row->gaps.count - (size_t)(gap - row->gaps.items)) * sizeof *gap);
    }
    return S2D_SHELF_PLACED;
}

static void add_gap(s2d_shelf *row, s2d_span freed) {
    s2d_span *gaps = row->gaps.items;
    size_t first = 0;
    while (first < row->gaps.count && gaps[first].x + gaps[first].width < freed.x) {
        first++;
    }
    size_t end = first;
    for (; end < row->gaps.count && gaps[end].x <= freed.x + freed.width; end++) {
        freed = (s2d_span){gaps[end].x < freed.x ? gaps[end].x : freed.x, gaps[end].width + freed.width};
    }
    memmove(gaps + first + 1, gaps + end, (row->gaps.count - end) * sizeof *gaps);
    row->gaps.count = row->gaps.count + 1 - (end - first);
    gaps[first] = freed;
}

static void join_unused_rows(const s2d_allocator *allocator, s2d_shelves *shelves) {
    s2d_shelf *rows = shelves->rows.items;
    size_t kept = 1;
    for (size_t i = 1; i < shelves->rows.count; i++) {
        if (rows[i].users == 0 && rows[kept - 1].users == 0) {
            rows[kept - 1].height += rows[i].height;
            S2D_FREE_ARRAY(allocator, &rows[i].gaps);
        } else {
            rows[kept++] = rows[i];
        }
    }
    shelves->rows.count = kept;
}

void s2d_shelves_give_back(const s2d_allocator *allocator, s2d_shelves *shelves, int x, int y, int width) {
    s2d_shelf *row = shelves->rows.items;
    while (row->y != y) {
        row++;
    }
    add_gap(row, (s2d_span){x, width});
    if (--row->users == 0) {
        join_unused_rows(allocator, shelves);
    }
}

int s2d_shelves_used_height(const s2d_shelves *shelves) {
    size_t count = shelves->rows.count;
    while (count > 0 && shelves->rows.items[count - 1].users == 0) {
        count--;
    }
    return count > 0 ? shelves->rows.items[count - 1].y + shelves->rows.items[count - 1].height : 0;
}

void s2d_shelves_free(const s2d_allocator *allocator, s2d_shelves *shelves) {
    for (size_t i = 0; i < shelves->rows.count; i++) {
        S2D_FREE_ARRAY(allocator, &shelves->rows.items[i].gaps);
    }
    S2D_FREE_ARRAY(allocator, &shelves->rows);
}
