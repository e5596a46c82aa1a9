/* Draws a node in several poses, and compares it with a picture that is worked out point by point. */
#ifndef TESTS_DRAWING_EASEL_H
#define TESTS_DRAWING_EASEL_H

#include "support/picture.h"
#include "support/stage.h"

/* Each shows about 64 x 64 units around the root's origin, or fewer. */
typedef enum easel_pose { POSE_PLAIN, POSE_TURNED, POSE_MIRRORED, POSE_CLOSE, POSE_STRETCHED, POSE_COUNT } easel_pose;

/* The colour at a point of the node's space, over black. */
typedef s2d_color (*oracle_fn)(s2d_vec2 at, const void *subject);

/* Poses the root and the camera, and draws over black. */
s2d_image *easel_draw(stage *s, easel_pose pose);
/* What easel_draw() should have given, from samples x samples points in each pixel. */
s2d_image *easel_expect(stage *s, s2d_node node, oracle_fn oracle, const void *subject, int samples);

#endif
