/* Comparing pictures for tests, and leaving files that show how they differ. */
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "platform/files.h"
#include "scene/writer.h"

#include <scene2d/testing.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t area_of(const s2d_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static bool same_size(const s2d_image *a, const s2d_image *b) {
    return a->width == b->width && a->height == b->height;
}

static int difference_at(const s2d_image *a, const s2d_image *b, size_t pixel) {
    int largest = 0;
    for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++) {
        const int difference = abs(a->pixels[i] - b->pixels[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

static s2d_image_difference measure(const s2d_image *a, const s2d_image *b, int tolerance) {
    s2d_image_difference found = {0};
    if (memcmp(a->pixels, b->pixels, 4 * area_of(a)) == 0) {
        return found;
    }
    for (size_t pixel = 0; pixel < area_of(a); pixel++) {
        const int difference = difference_at(a, b, pixel);
        found.pixels += difference > tolerance;
        if (difference > found.largest) {
            found.largest = difference;
            found.x = (int)(pixel % (size_t)a->width);
            found.y = (int)(pixel / (size_t)a->width);
        }
    }
    return found;
}

static bool check_image(const s2d_image *image, const char *call) {
    if (!image || !image->pixels) {
        s2d_fail_null(call, "image");
        return false;
    }
    return s2d_check_image_size(call, image->width, image->height);
}

static bool check_tolerance(int tolerance, const char *call) {
    return (tolerance >= 0 && tolerance <= UINT8_MAX) ||
           s2d_fail(call, "a tolerance of %d is not from 0 to 255", tolerance);
}

bool s2d_image_compare(const s2d_image *a, const s2d_image *b, int tolerance, s2d_image_difference *difference) {
    if (!check_image(a, __func__) || !check_image(b, __func__) || !check_tolerance(tolerance, __func__) ||
        !S2D_PRESENT(difference, "result pointer")) {
        return false;
    }
    if (!same_size(a, b)) {
        return s2d_fail(__func__, "the images are %d x %d and %d x %d", a->width, a->height, b->width, b->height);
    }
    *difference = measure(a, b, tolerance);
    return true;
}

static bool matches(const s2d_image *actual, const s2d_image *expected, const s2d_match_desc *desc) {
    return same_size(actual, expected) && measure(actual, expected, desc->tolerance).pixels <= desc->outliers;
}

/* The error of a failed match, while it is put together. */
typedef struct report {
    const s2d_match_desc *desc;
    const char *stem; /* of the files' paths, or NULL */
    size_t stem_length;
    s2d_error words;
    s2d_writer writer;
} report;

static void start_report(report *r, const s2d_match_desc *desc, const char *reference) {
    *r = (report){.desc = desc, .stem = desc->output ? desc->output : reference};
    r->stem_length = r->stem ? strlen(r->stem) : 0;
    if (!desc->output && r->stem_length >= 4 && strcmp(r->stem + r->stem_length - 4, ".png") == 0) {
        r->stem_length -= 4;
    }
    r->writer = s2d_start_writing(r->words.message, sizeof r->words.message);
}

/* A NULL image is one that could not be made. */
static void attach(report *r, const s2d_image *image, const char *role) {
    if (!r->stem) {
        return;
    }
    const size_t size = r->stem_length + strlen(role) + sizeof "-.png";
    char *path = image ? s2d_allocate(s2d_default_allocator(), size, 1) : NULL;
    if (path) {
        (void)snprintf(path, size, "%.*s-%s.png", (int)r->stem_length, r->stem, role);
    }
    if (path && s2d_image_save_png(image, path)) {
        s2d_write(&r->writer, "; wrote %s", path);
    } else {
        s2d_write(&r->writer, "; wrote no %s picture (%s)", role, s2d_last_error());
    }
    s2d_free(s2d_default_allocator(), path);
}

/* Red where the pictures differ, over a dim copy of the expected one. */
static void attach_diff(report *r, const s2d_image *actual, const s2d_image *expected) {
    s2d_image *diff = r->stem ? s2d_image_create(NULL, actual->width, actual->height) : NULL;
    for (size_t pixel = 0; diff && pixel < area_of(diff); pixel++) {
        const uint8_t *wanted = expected->pixels + 4 * pixel;
        const uint8_t grey = (uint8_t)((wanted[0] + wanted[1] + wanted[2]) * wanted[3] / (9 * UINT8_MAX));
        const bool differs = difference_at(actual, expected, pixel) > r->desc->tolerance;
        const s2d_color mark = differs ? s2d_rgb(255, 0, 0) : s2d_rgb(grey, grey, grey);
        memcpy(diff->pixels + 4 * pixel, &mark, sizeof mark);
    }
    attach(r, diff, "diff");
    s2d_image_destroy(diff);
}

static void report_mismatch(report *r, const s2d_image *actual, const s2d_image *expected) {
    if (!same_size(actual, expected)) {
        s2d_write(&r->writer, "the picture is %d x %d, not %d x %d", actual->width, actual->height, expected->width,
                  expected->height);
    } else {
        const s2d_image_difference found = measure(actual, expected, r->desc->tolerance);
        s2d_write(&r->writer, "%zu of %zu pixels differ by more than %d, and %zu may; the worst is (%d, %d), by %d",
                  found.pixels, area_of(actual), r->desc->tolerance, r->desc->outliers, found.x, found.y,
                  found.largest);
        attach_diff(r, actual, expected);
    }
    attach(r, actual, "actual");
}

static bool check_desc(const s2d_match_desc *desc, const char *call) {
    return check_tolerance(desc->tolerance, call) &&
           ((unsigned)desc->reference <= S2D_REFERENCE_UPDATE ||
            s2d_fail(call, "%d is not an s2d_reference_mode", (int)desc->reference));
}

bool s2d_test_match(const s2d_image *actual, const s2d_image *expected, const s2d_match_desc *desc) {
    const s2d_match_desc given = desc ? *desc : (s2d_match_desc){0};
    if (!check_image(actual, __func__) || !check_image(expected, __func__) || !check_desc(&given, __func__)) {
        return false;
    }
    if (matches(actual, expected, &given)) {
        return true;
    }
    report r;
    start_report(&r, &given, NULL);
    report_mismatch(&r, actual, expected);
    attach(&r, expected, "expected");
    s2d_fail(__func__, "%s", r.words.message);
    return s2d_mark_miss();
}

static bool match_file(const s2d_image *actual, const char *path, const s2d_match_desc *desc) {
    s2d_image *expected = s2d_image_load(NULL, path);
    bool passed = expected && matches(actual, expected, desc);
    if (!passed && desc->reference == S2D_REFERENCE_UPDATE) {
        passed = s2d_image_save_png(actual, path);
    } else if (!passed && expected) {
        report r;
        start_report(&r, desc, path);
        report_mismatch(&r, actual, expected);
        s2d_fail(path, "%s", r.words.message);
        s2d_mark_miss();
    }
    s2d_image_destroy(expected);
    return passed;
}

bool s2d_test_match_png(const s2d_image *actual, const char *path, const s2d_match_desc *desc) {
    const s2d_match_desc given = desc ? *desc : (s2d_match_desc){0};
    if (!check_image(actual, __func__) || !S2D_PRESENT(path, "path") || !check_desc(&given, __func__)) {
        return false;
    }
    if (s2d_file_exists(&(s2d_hooks){0}, path)) {
        return match_file(actual, path, &given);
    }
    if (given.reference != S2D_REFERENCE_READ) {
        return s2d_image_save_png(actual, path);
    }
    report r;
    start_report(&r, &given, path);
    s2d_write(&r.writer, "there is no such reference: S2D_REFERENCE_CREATE would write it");
    attach(&r, actual, "actual");
    s2d_fail(path, "%s", r.words.message);
    return s2d_mark_miss();
}
