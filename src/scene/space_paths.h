/* Where a space has lately been in the world. What leaves a trail there can then sleep while the space carries it
 * along, and catch up along the same way. One that is paused sleeps too, while its trail stays behind. */
#ifndef S2D_SCENE_SPACE_PATHS_H
#define S2D_SCENE_SPACE_PATHS_H

#include "scene/world_watch.h"

/* A bound on how far a map moves points: by `shift` on either axis, and by `swing` times their distance from a pivot.
 */
typedef struct s2d_drift {
    double shift, swing;
} s2d_drift;

typedef struct s2d_space_path {
    s2d_link link;
    s2d_node head;
    s2d_list watches; /* of its sleepers, in which time runs as in the space's node, or which are frozen */
    size_t joined;    /* how many ever have */
    S2D_ARRAY(s2d_path_point) points;
    size_t first; /* those before it are older than `span` */
    double span;  /* the longest that a trail lasts */
    /* These hold for the rest, with room to go on. */
    s2d_drift drift;      /* in the space, of what was left in the world at a point */
    s2d_wide_point pivot; /* in the space */
    double growth;        /* the most that a unit of then is in units of now */
    /* For the frozen sleepers, whose trails may be of any age. */
    s2d_wide_affine reference; /* a recent place of the space */
    s2d_drift since_reference; /* in the world, about its origin */
} s2d_space_path;

/* For a sleeper, and the space that carries it. False if that can have no path, or has none and never `moves`. */
bool s2d_join_path(s2d_world_watch *watch, s2d_space *space, bool moves);
/* The points that a waking sleeper has missed, after the last one that is at least `seconds` old or that it has seen.
 */
const s2d_path_point *s2d_missed_points(const s2d_world_watch *watch, double seconds, size_t *count);
/* In its space, around wherever its trail may lie until the sleeper is next invalidated. `box` was around that in the
 * world when it joined. */
s2d_wide_box s2d_reach_on_path(const s2d_world_watch *watch, s2d_wide_box box);
/* Has a waking sleeper that is not frozen retrace the points that it has missed. */
void s2d_follow_path(s2d_world_watch *watch);

/* Wakes the sleepers of the paths that end, and has the bounds of others follow their drift. */
void s2d_review_paths(s2d_scene *scene);
/* After that, once in each update. */
void s2d_extend_paths(s2d_scene *scene, float seconds);
void s2d_free_paths(s2d_scene *scene);

#endif
