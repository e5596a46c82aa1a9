#include "text/coverage.h"

#include "base/memory.h"

bool s2d_coverage_create(const s2d_allocator *allocator, s2d_box ink, float scale, s2d_coverage *coverage) {
    const s2d_box outer = {floorf(ink.x0) - 1, floorf(ink.y0) - 1, ceilf(ink.x1) + 1, ceilf(ink.y1) + 1};
    *coverage = (s2d_coverage){.width = (int)(outer.x1 - outer.x0),
                               .height = (int)(outer.y1 - outer.y0),
                               .left = outer.x0,
                               .top = outer.y1,
                               .scale = scale};
    coverage->alpha = s2d_allocate(allocator, (size_t)coverage->width, (size_t)coverage->height);
    return coverage->alpha != NULL;
}

/* The inked texel whose edge is nearest. Its coverage says how far the edge lies from its centre. */
typedef struct nearest {
    float x, y, coverage;
    float distance;
} nearest;

typedef struct distance_field {
    nearest *texels;
    int width, height;
} distance_field;

static void propagate(const distance_field *map, int x, int y, int from_x, int from_y) {
    if (from_x < 0 || from_x >= map->width || from_y < 0 || from_y >= map->height) {
        return;
    }
    nearest *texel = &map->texels[y * map->width + x];
    const nearest *other = &map->texels[from_y * map->width + from_x];
    if (other->coverage > 0) {
        const float dx = other->x - (float)x;
        const float dy = other->y - (float)y;
        const float distance = sqrtf(dx * dx + dy * dy) - other->coverage;
        if (distance < texel->distance) {
            *texel = (nearest){other->x, other->y, other->coverage, distance};
        }
    }
}

/* One pass of a distance transform, so that the cost does not depend on the radius. */
static void sweep(const distance_field *map, int step) {
    for (int row = 0; row < map->height; row++) {
        const int y = step > 0 ? row : map->height - 1 - row;
        for (int x = 0; x < map->width; x++) {
            propagate(map, x, y, x - 1, y - step);
            propagate(map, x, y, x, y - step);
            propagate(map, x, y, x + 1, y - step);
            propagate(map, x, y, x - 1, y);
        }
        for (int x = map->width - 1; x >= 0; x--) {
            propagate(map, x, y, x + 1, y);
        }
    }
}

bool s2d_coverage_dilate(const s2d_allocator *allocator, s2d_coverage *coverage, float radius) {
    const int margin = (int)ceilf(radius);
    distance_field map = {.width = coverage->width + 2 * margin, .height = coverage->height + 2 * margin};
    const size_t count = (size_t)map.width * (size_t)map.height;
    map.texels = s2d_reallocate(allocator, NULL, count, sizeof *map.texels);
    uint8_t *alpha = map.texels ? s2d_reallocate(allocator, NULL, count, 1) : NULL;
    if (!alpha) {
        s2d_free(allocator, map.texels);
        return false;
    }
    for (int y = 0; y < map.height; y++) {
        for (int x = 0; x < map.width; x++) {
            const bool inside = x >= margin && x < map.width - margin && y >= margin && y < map.height - margin;
            const float ink = inside ? (float)coverage->alpha[(y - margin) * coverage->width + x - margin] / 255 : 0;
            map.texels[y * map.width + x] = (nearest){(float)x, (float)y, ink, ink > 0 ? -ink : INFINITY};
        }
    }
    sweep(&map, 1);
    sweep(&map, -1);
    for (size_t i = 0; i < count; i++) {
        alpha[i] = (uint8_t)lrintf(s2d_clamp(radius - map.texels[i].distance, 0, 1) * 255);
    }
    s2d_free(allocator, map.texels);
    s2d_free(allocator, coverage->alpha);
    *coverage = (s2d_coverage){
        alpha, map.width, map.height, coverage->left - (float)margin, coverage->top + (float)margin, coverage->scale};
    return true;
}
