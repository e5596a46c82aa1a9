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

bool s2d_coverage_add_rgb(const s2d_allocator *allocator, s2d_coverage *coverage) {
    coverage->rgb = s2d_allocate(allocator, (size_t)coverage->width * (size_t)coverage->height, 3);
    return coverage->rgb != NULL;
}

void s2d_coverage_free(const s2d_allocator *allocator, s2d_coverage *coverage) {
    s2d_free(allocator, coverage->alpha);
    s2d_free(allocator, coverage->rgb);
    *coverage = (s2d_coverage){0};
}

/* Over a square of texels, of which those on its edges count in part. */
static void average(const s2d_coverage *from, s2d_box square, const s2d_coverage *to, size_t texel) {
    float sums[4] = {0};
    for (int y = (int)s2d_max(square.y0, 0); (float)y < square.y1 && y < from->height; y++) {
        const float height = s2d_min((float)y + 1, square.y1) - s2d_max((float)y, square.y0);
        for (int x = (int)s2d_max(square.x0, 0); (float)x < square.x1 && x < from->width; x++) {
            const float area = height * (s2d_min((float)x + 1, square.x1) - s2d_max((float)x, square.x0));
            const size_t at = (size_t)y * (size_t)from->width + (size_t)x;
            for (size_t i = 0; from->rgb && i < 3; i++) {
                sums[i] += area * (float)from->rgb[at * 3 + i];
            }
            sums[3] += area * (float)from->alpha[at];
        }
    }
    const float area = (square.x1 - square.x0) * (square.y1 - square.y0);
    for (size_t i = 0; to->rgb && i < 3; i++) {
        to->rgb[texel * 3 + i] = (uint8_t)s2d_clamp(sums[i] / area + 0.5F, 0, 255);
    }
    to->alpha[texel] = (uint8_t)s2d_clamp(sums[3] / area + 0.5F, 0, 255);
}

bool s2d_coverage_shrink(const s2d_allocator *allocator, s2d_coverage *coverage, float scale) {
    const float side = s2d_min(coverage->scale / scale, 4096);
    const s2d_box ink = {(coverage->left + 1) / side, (coverage->top - (float)coverage->height + 1) / side,
                         (coverage->left + (float)coverage->width - 1) / side, (coverage->top - 1) / side};
    s2d_coverage small;
    if (!s2d_coverage_create(allocator, ink, coverage->scale / side, &small) ||
        (coverage->rgb && !s2d_coverage_add_rgb(allocator, &small))) {
        s2d_coverage_free(allocator, &small);
        return false;
    }
    for (int y = 0; y < small.height; y++) {
        const float top = coverage->top - (small.top - (float)y) * side;
        for (int x = 0; x < small.width; x++) {
            const float left = (small.left + (float)x) * side - coverage->left;
            average(coverage, (s2d_box){left, top, left + side, top + side}, &small,
                    (size_t)y * (size_t)small.width + (size_t)x);
        }
    }
    s2d_coverage_free(allocator, coverage);
    *coverage = small;
    return true;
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
        alpha, NULL, width, height, coverage->left - (float)margin, coverage->top + (float)margin, coverage->scale};
    return true;
}
