#include "bench/pictures.h"

#include "bench/heap.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDING = 6 };

static size_t count_bytes(const s2d_image *image) {
    return (size_t)image->width * (size_t)image->height * 4;
}

double bench_picture_difference(const s2d_image *a, const s2d_image *b) {
    size_t drawn = 0, different = 0;
    for (size_t i = 0; i < count_bytes(a); i += 4) {
        const uint8_t *p = a->pixels + i, *q = b->pixels + i;
        drawn += (p[0] | p[1] | p[2] | q[0] | q[1] | q[2]) != 0;
        different += abs(p[0] - q[0]) > ROUNDING || abs(p[1] - q[1]) > ROUNDING || abs(p[2] - q[2]) > ROUNDING;
    }
    return drawn ? (double)different / (double)drawn : 1;
}

void bench_save_picture(s2d_image *image, const char *folder, const char *workload, const char *contestant) {
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/%s-%s.png", folder, workload, contestant);
    bench_require(length > 0 && (size_t)length < sizeof path, "the folder for pictures has too long a path");
    for (size_t i = 3; i < count_bytes(image); i += 4)
        image->pixels[i] = 255;
    bench_require(s2d_image_save_png(image, path), s2d_last_error());
}
