/* The sprite sheet of the crowds that games have: a loop of eight 16 x 16 frames. */
#ifndef TESTS_BENCH_SHEET_H
#define TESTS_BENCH_SHEET_H

#include <scene2d/scene2d.h>

enum { SHEET_FRAME_SIDE = 16, SHEET_FRAMES = 8, SHEET_FPS = 12 };
/* Each frame's edge is repeated around it, so that filtering does not reach its neighbours. */
enum { SHEET_BORDER = 1, SHEET_CELL = SHEET_FRAME_SIDE + 2 * SHEET_BORDER };
/* The second row has the frames in white. A vertex colour cannot whiten, so that is how a peer flashes in one batch. */
enum { SHEET_WIDTH = SHEET_FRAMES * SHEET_CELL, SHEET_HEIGHT = 2 * SHEET_CELL };

/* Straight alpha, top row first. */
void sheet_paint(s2d_color pixels[SHEET_WIDTH * SHEET_HEIGHT]);
/* The loop, which the scene's store owns. */
s2d_animation *sheet_create_animation(s2d_scene *scene);

#endif
