/* What stands between a camera's own values and its view. The motion folder advances it. */
#ifndef S2D_CAMERA_RIG_H
#define S2D_CAMERA_RIG_H

#include "base/wide_affine.h"
#include "scene/interpolation.h"

#include <scene2d/follow.h>

typedef struct s2d_follower {
    s2d_node node;
    s2d_follow_desc desc;
    s2d_node snapped; /* for pixel art: `node`, or an ancestor that carries it along. Else null */
    double at[2], from_snapped[2], from_above[2]; /* its place at the last update, also from that and its parent */
    bool jumped;     /* with the node, just now or to a place that the limits still shut out */
    double focus[2]; /* the centre of the dead zone */
    double lead[2];
    double goal[2];     /* at the last update */
    double velocity[2]; /* of the goal, then */
    double position[2]; /* the camera's, with the digits that a float drops */
} s2d_follower;

/* For each axis of the target, in pixels. See steady() in motion/follow.c. */
typedef struct s2d_steadier {
    bool started;
    double exact[2], snapped[2], from_node[2];
} s2d_steadier;

/* All zero does nothing. */
typedef struct s2d_camera_rig {
    bool interpolated, limited, pixel_art;
    s2d_lag lag;
    s2d_follower follower;
    s2d_steadier steadier;
    s2d_rect limits;

    s2d_wide_point glide; /* from where new limits put the view to where it was */
    double glide_seconds, glide_left;

    s2d_shake_desc shake;
    double shake_left, shake_phase;
    s2d_wide_point shake_offset; /* in view space */
    double shake_degrees;

    /* Each is set by the first use of its feature, so that a program links only those that it uses. */
    void (*advance_follow)(s2d_camera *camera, double seconds); /* also the glide */
    void (*advance_shake)(s2d_camera *camera, double seconds);
} s2d_camera_rig;

/* Its position is meaningless until the camera is placed. The zoom is in `scale`. */
s2d_pose s2d_camera_pose(const s2d_camera *camera);
/* Has a node start a space, so that it can be snapped to pixels by itself, in place of the last. It may be null. */
bool s2d_camera_rig_snap(s2d_camera *camera, s2d_node node, const char *call);
bool s2d_camera_rig_snap_followed(s2d_camera *camera, s2d_node followed, bool pixel_art, const char *call);

#endif
