/* A stage on which no axis is upright, and pixels looked up by a node's own points. */
#ifndef TESTS_EFFECTS_TILTED_H
#define TESTS_EFFECTS_TILTED_H

#include "support/picture.h"
#include "support/stage.h"

/* Moves and zooms the camera, and returns a scaled and turned node near the middle of its view. */
s2d_node tilt(const stage *s);

/* Draws on black, and checks the pixel where the camera puts a node's local point. */
#define assert_shows(s, node, x, y, color, tolerance) check_shows(s, node, x, y, color, tolerance, __FILE__, __LINE__)
void check_shows(const stage *s, s2d_node node, float x, float y, s2d_color color, int tolerance, const char *file,
                 int line);
/* The picture is the same with every optimisation off. */
void assert_same_unoptimized(const stage *s);

#endif
