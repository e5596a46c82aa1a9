#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static s2d_color color_at(const s2d_image *image, size_t index) {
    const uint8_t *pixel = image->pixels + 4 * index;
    return (s2d_color){pixel[0], pixel[1], pixel[2], pixel[3]};
}

static size_t area(const s2d_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

s2d_color picture_pixel(const s2d_image *image, int x, int y) {
    assert_true(x >= 0 && x < image->width && y >= 0 && y < image->height);
    return color_at(image, (size_t)(image->height - 1 - y) * (size_t)image->width + (size_t)x);
}

bool picture_colors_match(s2d_color a, s2d_color b, int tolerance) {
    return abs(a.r - b.r) <= tolerance && abs(a.g - b.g) <= tolerance && abs(a.b - b.b) <= tolerance &&
           abs(a.a - b.a) <= tolerance;
}

size_t picture_count_color(const s2d_image *image, s2d_color color, int tolerance) {
    size_t count = 0;
    for (size_t i = 0; i < area(image); i++)
        count += picture_colors_match(color_at(image, i), color, tolerance);
    return count;
}

s2d_rect picture_find_color(const s2d_image *image, s2d_color color, int tolerance) {
    int left = image->width, right = 0, bottom = image->height, top = 0;
    for (size_t i = 0; i < area(image); i++) {
        if (!picture_colors_match(color_at(image, i), color, tolerance))
            continue;
        int x = (int)(i % (size_t)image->width), y = image->height - 1 - (int)(i / (size_t)image->width);
        left = x < left ? x : left;
        right = x >= right ? x + 1 : right;
        bottom = y < bottom ? y : bottom;
        top = y >= top ? y + 1 : top;
    }
    if (right == 0)
        return (s2d_rect){0};
    return (s2d_rect){(float)left, (float)bottom, (float)(right - left), (float)(top - bottom)};
}

size_t picture_count_differences(const s2d_image *a, const s2d_image *b, int tolerance) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    if (memcmp(a->pixels, b->pixels, 4 * area(a)) == 0)
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < area(a); i++)
        count += !picture_colors_match(color_at(a, i), color_at(b, i), tolerance);
    return count;
}

static void save(const s2d_image *image, const char *role, const char *file, int line) {
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    char path[256];
    (void)snprintf(path, sizeof path, "%.*s-%d-%s.png", (int)strcspn(name, "."), name, line, role);
    print_error("%s\n", s2d_image_save_png(image, path) ? path : s2d_last_error());
}

/* Red where the pictures differ, over a dim copy of the expected one. */
static void save_difference(const s2d_image *actual, const s2d_image *expected, int tolerance, const char *file,
                            int line) {
    s2d_image *difference = s2d_image_create(NULL, actual->width, actual->height);
    if (!difference)
        return;
    for (size_t i = 0; i < area(actual); i++) {
        s2d_color wanted = color_at(expected, i);
        uint8_t grey = (uint8_t)((wanted.r + wanted.g + wanted.b) / 9);
        s2d_color mark = picture_colors_match(color_at(actual, i), wanted, tolerance) ? s2d_rgb(grey, grey, grey) : RED;
        memcpy(difference->pixels + 4 * i, &mark, 4);
    }
    save(difference, "diff", file, line);
    s2d_image_destroy(difference);
}

void check_pixel(const s2d_image *image, int x, int y, s2d_color color, int tolerance, const char *file, int line) {
    s2d_color found = picture_pixel(image, x, y);
    if (picture_colors_match(found, color, tolerance))
        return;
    print_error("pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d) within %d\n", x, y, found.r, found.g, found.b,
                found.a, color.r, color.g, color.b, color.a, tolerance);
    save(image, "actual", file, line);
    _fail(file, line);
}

void check_filled(const s2d_image *image, s2d_color color, int tolerance, const char *file, int line) {
    if (picture_count_color(image, color, tolerance) == area(image))
        return;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            check_pixel(image, x, y, color, tolerance, file, line);
}

void check_picture(const s2d_image *actual, const s2d_image *expected, int tolerance, size_t outliers, const char *file,
                   int line) {
    size_t count = picture_count_differences(actual, expected, tolerance);
    if (count <= outliers)
        return;
    print_error("%zu pixels differ by more than %d, and at most %zu may\n", count, tolerance, outliers);
    save(actual, "actual", file, line);
    save(expected, "expected", file, line);
    save_difference(actual, expected, tolerance, file, line);
    _fail(file, line);
}
