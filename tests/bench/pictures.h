/* Whether two contestants drew the same picture. Alpha is ignored, because a window need not have any. */
#ifndef TESTS_BENCH_PICTURES_H
#define TESTS_BENCH_PICTURES_H

#include <scene2d/scene2d.h>

/* Room for the pixels on a sprite's edge that two ways of rounding put on different sides. */
#define BENCH_MOST_DIFFERENCE 0.001

/* Of the pixels that either image has drawn on, the share that differ by more than rounding. 1 if both are blank. */
double bench_picture_difference(const s2d_image *a, const s2d_image *b);
/* Writes FOLDER/WORKLOAD-CONTESTANT.png, and makes the image opaque to do so. */
void bench_save_picture(s2d_image *image, const char *folder, const char *workload, const char *contestant);

#endif
