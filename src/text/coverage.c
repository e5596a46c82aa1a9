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

/* The next three are written to vectorise. */
static void widen(uint8_t *restrict wider, const uint8_t *restrict ink, size_t count, int reach) {
    const uint8_t *left = ink - reach, *right = ink + reach;
    for (size_t i = 0; i < count; i++) {
        wider[i] |= left[i] | right[i];
    }
}

static void fill_near_ink(uint8_t *restrict alpha, const uint8_t *restrict ink, size_t count, ptrdiff_t rise) {
    const uint8_t *above = ink - rise, *below = ink + rise;
    for (size_t i = 0; i < count; i++) {
        alpha[i] |= (above[i] | below[i]) ? UINT8_MAX : 0;
    }
}

static uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

/* From the four texels that lie as far from each one. */
static void add_ink(uint8_t *restrict alpha, const uint8_t *restrict ink, size_t count, ptrdiff_t run, ptrdiff_t rise,
                    int bias) {
    const uint8_t gain = (uint8_t)(bias > 0 ? bias : 0), loss = (uint8_t)(bias < 0 ? -bias : 0);
    const uint8_t most = (uint8_t)(UINT8_MAX - gain);
    const uint8_t *a = ink - rise - run, *b = ink - rise + run, *c = ink + rise - run, *d = ink + rise + run;
    for (size_t i = 0; i < count; i++) {
        const uint8_t own = larger(larger(a[i], b[i]), larger(c[i], d[i]));
        const uint8_t limited = larger(own, loss);
        alpha[i] = larger(alpha[i], (uint8_t)((limited < most ? limited : most) - loss + (own ? gain : 0)));
    }
}

/* A texel's coverage says how far its edge lies from its centre. Only ink near the rim of the disc around a texel needs
 * that, as any deeper inside fills it. So the cost grows with the radius, and not with its square. */
bool s2d_coverage_dilate(const s2d_allocator *allocator, s2d_coverage *coverage, float radius) {
    radius = s2d_min(radius, UINT8_MAX);
    const int margin = (int)ceilf(radius);
    const int width = coverage->width + 2 * margin, height = coverage->height + 2 * margin;
    /* The rows with their margins lie end to end, so that one shift moves them all. A shift stays inside the apron. */
    const size_t count = (size_t)width * (size_t)height, apron = (size_t)margin * (size_t)(width + 1);
    uint8_t *memory = s2d_allocate(allocator, count + 2 * apron, 2);
    uint8_t *alpha = memory ? s2d_allocate(allocator, count, 1) : NULL;
    if (!alpha) {
        s2d_free(allocator, memory);
        return false;
    }
    uint8_t *ink = memory + apron, *widened = ink + count + 2 * apron;
    for (size_t y = 0; y < (size_t)coverage->height; y++) {
        memcpy(ink + apron + y * (size_t)width, coverage->alpha + y * (size_t)coverage->width, (size_t)coverage->width);
    }
    for (int y = margin, filled = -1; y >= 0; y--) {
        for (int x = filled + 1; x <= margin; x++) {
            const float depth = radius - sqrtf((float)(x * x + y * y));
            if (depth >= 1) {
                widen(widened, ink, count, filled = x);
            } else if (depth > -1) {
                add_ink(alpha, ink, count, x, (ptrdiff_t)y * width, (int)lrintf(depth * UINT8_MAX));
            }
        }
        if (filled >= 0) {
            fill_near_ink(alpha, widened, count, (ptrdiff_t)y * width);
        }
    }
    s2d_free(allocator, memory);
    s2d_free(allocator, coverage->alpha);
    *coverage = (s2d_coverage){
        alpha, width, height, coverage->left - (float)margin, coverage->top + (float)margin, coverage->scale};
    return true;
}
