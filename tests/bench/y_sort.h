/* The peers' draw order for a top-down crowd: a radix sort. */
#ifndef TESTS_BENCH_Y_SORT_H
#define TESTS_BENCH_Y_SORT_H

#include <scene2d/scene2d.h>

/* Lists the sprites from the highest y to the lowest, and equal ones by number. `scratch` holds 2 * count. */
void bench_sort_by_y(const s2d_vec2 *positions, size_t count, uint64_t *scratch, uint32_t *order);

#endif
