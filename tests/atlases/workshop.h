/* What the atlas tests share: a scratch folder that holds sheet.png, of 64 x 32, and a store that is watched. */
#ifndef TESTS_ATLASES_WORKSHOP_H
#define TESTS_ATLASES_WORKSHOP_H

#include "support/check.h"
#include "support/folder.h"
#include "support/hooks.h"
#include "support/textures.h"

typedef struct workshop {
    counted_heap heap;
    caught_log log;
    s2d_assets *assets;
} workshop;

/* The teardown fails on a leak. */
#define workshop_test(test) cmocka_unit_test_setup_teardown(test, workshop_setup, workshop_teardown)
int workshop_setup(void **state);
int workshop_teardown(void **state);

void write_solid_png(const char *path, int width, int height, s2d_color color);
/* With " for each ', so that JSON and XML are readable in C. */
void write_quoted(const char *path, const char *text);
/* Both go through a file named "atlas.txt". */
s2d_atlas *load_quoted(workshop *shop, const char *text);
void expect_refused(workshop *shop, const char *text, const char *message);
/* One warning or error since the last call, which holds the text. */
void expect_logged(workshop *shop, const char *text);
void expect_quiet(const workshop *shop);

/* Geometry as packers give it: y runs down, and the trim is from the top-left corner. */
typedef struct frame_layout {
    float x, y, w, h;
    s2d_turn turn;
    float left, top, full_w, full_h;
} frame_layout;

frame_layout layout_of(const s2d_frame *frame);
void expect_frame(const s2d_atlas *atlas, const char *name, frame_layout expected);
void expect_borders(s2d_borders actual, s2d_borders expected);
s2d_frame_desc desc_of(const s2d_atlas *atlas, const char *name);

#endif
