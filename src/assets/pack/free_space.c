#include "assets/pack/free_space.h"

#include "base/compiler.h"

static bool overlaps(s2d_area a, s2d_area b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool any_contains(const s2d_area *areas, size_t count, s2d_area inner) {
    for (size_t i = 0; i < count; i++) {
        const s2d_area outer = areas[i];
        if (outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.width >= inner.x + inner.width &&
            outer.y + outer.height >= inner.y + inner.height) {
            return true;
        }
    }
    return false;
}

bool s2d_free_space_reset(s2d_free_space *space, int width, int height) {
    space->areas.count = 0;
    return S2D_PUSH(space->allocator, &space->areas, (s2d_area){0, 0, width, height});
}

bool s2d_free_space_find(const s2d_free_space *space, s2d_area *wanted) {
    bool found = false;
    for (size_t i = 0; i < space->areas.count; i++) {
        const s2d_area area = space->areas.items[i];
        if (area.width >= wanted->width && area.height >= wanted->height &&
            (!found || area.y < wanted->y || (area.y == wanted->y && area.x < wanted->x))) {
            wanted->x = area.x;
            wanted->y = area.y;
            found = true;
        }
    }
    return found;
}

/* What is left of an area on each side of the part that was taken. */
static bool add_pieces(s2d_free_space *space, s2d_area area, s2d_area taken) {
    const int right = taken.x + taken.width;
    const int bottom = taken.y + taken.height;
    const s2d_area sides[] = {{area.x, area.y, taken.x - area.x, area.height},
                              {right, area.y, area.x + area.width - right, area.height},
                              {area.x, area.y, area.width, taken.y - area.y},
                              {area.x, bottom, area.width, area.y + area.height - bottom}};
    for (size_t i = 0; i < S2D_COUNT_OF(sides); i++) {
        if (sides[i].width >= space->least_width && sides[i].height >= space->least_height &&
            !S2D_PUSH(space->allocator, &space->pieces, sides[i])) {
            return false;
        }
    }
    return true;
}

bool s2d_free_space_take(s2d_free_space *space, s2d_area taken) {
    size_t kept = 0;
    space->pieces.count = 0;
    for (size_t i = 0; i < space->areas.count; i++) {
        const s2d_area area = space->areas.items[i];
        if (!overlaps(area, taken)) {
            space->areas.items[kept++] = area;
        } else if (!add_pieces(space, area, taken)) {
            return false;
        }
    }
    space->areas.count = kept;
    /* A piece is part of an old area, so it cannot contain one of the others. */
    while (space->pieces.count > 0) {
        const s2d_area piece = space->pieces.items[--space->pieces.count];
        if (!any_contains(space->pieces.items, space->pieces.count, piece) &&
            !any_contains(space->areas.items, space->areas.count, piece) &&
            !S2D_PUSH(space->allocator, &space->areas, piece)) {
            return false;
        }
    }
    return true;
}

void s2d_free_space_free(s2d_free_space *space) {
    S2D_FREE_ARRAY(space->allocator, &space->areas);
    S2D_FREE_ARRAY(space->allocator, &space->pieces);
}
