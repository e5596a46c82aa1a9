#include "text/coverage.h"

#include "base/memory.h"

#include <string.h>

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

/* For each texel of a row, how far along it the nearest ink is. */
static void measure_gaps(const uint8_t *ink, uint8_t *gaps, int width) {
    uint8_t gap = UINT8_MAX;
    for (int x = 0; x < width; x++) {
        gaps[x] = gap = ink[x] ? 0 : (uint8_t)(gap + (gap < UINT8_MAX));
    }
    for (int x = width; x-- > 0;) {
        gaps[x] = gap = gaps[x] <= gap ? gaps[x] : (uint8_t)(gap + 1);
    }
}

/* The next two are written to vectorise. */
static void fill_near_ink(uint8_t *restrict alpha, const uint8_t *restrict gaps, size_t count, uint8_t reach) {
    for (size_t i = 0; i < count; i++) {
        alpha[i] |= gaps[i] <= reach ? UINT8_MAX : 0;
    }
}

static void add_ink(uint8_t *restrict alpha, const uint8_t *restrict ink, size_t count, int bias) {
    const uint8_t gain = (uint8_t)(bias > 0 ? bias : 0), loss = (uint8_t)(bias < 0 ? -bias : 0);
    const uint8_t most = (uint8_t)(UINT8_MAX - gain);
    for (size_t i = 0; i < count; i++) {
        const uint8_t limited = ink[i] < loss ? loss : ink[i];
        const uint8_t biased = (uint8_t)((limited < most ? limited : most) - loss + (ink[i] ? gain : 0));
        alpha[i] = biased > alpha[i] ? biased : alpha[i];
    }
}

/* A texel's coverage says how far its edge lies from its centre. Only ink near the rim of the disc around a texel needs
 * that, as any deeper inside fills it. So the cost grows with the radius, and not with its square. */
bool s2d_coverage_dilate(const s2d_allocator *allocator, s2d_coverage *coverage, float radius) {
    radius = s2d_min(radius, UINT8_MAX); /* gaps are bytes */
    const int margin = (int)ceilf(radius);
    const int width = coverage->width + 2 * margin, height = coverage->height + 2 * margin;
    /* The rows with their margins lie end to end, so that one shift moves them all. */
    const size_t count = (size_t)width * (size_t)coverage->height, shifted = count - 2 * (size_t)margin;
    uint8_t *ink = s2d_allocate(allocator, count, 2);
    uint8_t *alpha = ink ? s2d_allocate(allocator, (size_t)width, (size_t)height) : NULL;
    if (!alpha) {
        s2d_free(allocator, ink);
        return false;
    }
    uint8_t *gaps = ink + count;
    for (size_t y = 0; y < (size_t)coverage->height; y++) {
        memcpy(ink + y * (size_t)width + margin, coverage->alpha + y * (size_t)coverage->width,
               (size_t)coverage->width);
        measure_gaps(ink + y * (size_t)width, gaps + y * (size_t)width, width);
    }
    for (int y = -margin; y <= margin; y++) {
        uint8_t *rows = alpha + (size_t)(margin + y) * (size_t)width;
        int filled = -1;
        for (int x = -margin; x <= margin; x++) {
            const float depth = radius - sqrtf((float)(x * x + y * y));
            if (depth >= 1) {
                filled = x;
            } else if (depth > -1) {
                add_ink(rows + margin + x, ink + margin, shifted, (int)lrintf(depth * UINT8_MAX));
            }
        }
        if (filled >= 0) {
            fill_near_ink(rows, gaps, count, (uint8_t)filled);
        }
    }
    s2d_free(allocator, ink);
    s2d_free(allocator, coverage->alpha);
    *coverage = (s2d_coverage){
        alpha, width, height, coverage->left - (float)margin, coverage->top + (float)margin, coverage->scale};
    return true;
}
