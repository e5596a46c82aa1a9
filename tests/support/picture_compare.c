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
    s2d_image_difference difference = {0};
    assert_ok(s2d_image_compare(a, b, tolerance, &difference));
    return difference.pixels;
}

typedef struct file_name {
    char text[256];
} file_name;

static file_name name_after(const char *file, int line, const char *ending) {
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    file_name path;
    (void)snprintf(path.text, sizeof path.text, "%.*s-%d%s", (int)strcspn(name, "."), name, line, ending);
    return path;
}

void check_pixel(const s2d_image *image, int x, int y, s2d_color color, int tolerance, const char *file, int line) {
    s2d_color found = picture_pixel(image, x, y);
    if (picture_colors_match(found, color, tolerance))
        return;
    print_error("pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d) within %d\n", x, y, found.r, found.g, found.b,
                found.a, color.r, color.g, color.b, color.a, tolerance);
    file_name path = name_after(file, line, "-actual.png");
    print_error("%s\n", s2d_image_save_png(image, path.text) ? path.text : s2d_last_error());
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
    file_name output = name_after(file, line, "");
    s2d_match_desc desc = {.tolerance = tolerance, .outliers = outliers, .output = output.text};
    check_ok(s2d_test_match(actual, expected, &desc), "s2d_test_match", file, line);
}
