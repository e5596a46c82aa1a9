/* Where a space has lately been in the world. What leaves a trail there can then sleep while the space carries it
 * along, and catch up along the same way. A space that turns or scales has no path. */
#ifndef S2D_SCENE_SPACE_PATHS_H
#define S2D_SCENE_SPACE_PATHS_H

#include "scene/world_watch.h"

typedef struct s2d_space_path {
    s2d_link link;
    s2d_node head;
    s2d_wide_affine start; /* of the space, when the path began */
    s2d_list watches;      /* of its sleepers, in which time runs as in the space's node */
    size_t joined;         /* how many ever have */
    S2D_ARRAY(s2d_path_point) points;
    size_t first;     /* those before it are older than `span` */
    double span;      /* the longest that a trail lasts */
    s2d_wide_box box; /* around the rest */
    double reach;     /* the space is no further from any of them on either axis, with room to go on */
} s2d_space_path;

/* For a sleeper whose trail lasts so long. False if its space can have no path, or has none and stands still. */
bool s2d_join_path(s2d_world_watch *watch, double seconds);
/* The points that a waking sleeper has missed, after the last one that is at least `seconds` old or that it has seen.
 */
const s2d_path_point *s2d_missed_points(const s2d_world_watch *watch, double seconds, size_t *count);
/* Whether the sleeper is in the space of its path. */
bool s2d_is_on_path(const s2d_world_watch *watch);

/* Wakes the sleepers of the paths that end, and has the bounds of others follow `reach`. */
void s2d_review_paths(s2d_scene *scene);
/* After that, once in each update. */
void s2d_extend_paths(s2d_scene *scene, float seconds);
void s2d_free_paths(s2d_scene *scene);

#endif
