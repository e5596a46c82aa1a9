/* For a kind whose picture stays put in the world, or in its parent, while its node moves: the node is invalidated
 * whenever it is drawn somewhere else, be that after the update or during a pause. If it sleeps, that wakes it. */
#ifndef S2D_SCENE_WORLD_WATCH_H
#define S2D_SCENE_WORLD_WATCH_H

#include "base/wide_affine.h"
#include "scene/sleep.h"

/* A space's place in one update. See space_paths.h. */
typedef struct s2d_path_point {
    double time;    /* that of the scene's sleepers */
    double seconds; /* that had passed for the space's node */
    s2d_wide_affine place;
} s2d_path_point;

/* While these stay the same, and no transform is dirty, nothing has moved. */
typedef struct s2d_watch_stamp {
    uint64_t transforms; /* computed, plus 1 */
    uint32_t outdated;
    double time; /* that of the animations, plus the sleepers' */
} s2d_watch_stamp;

/* The first member of the node's data. s2d_list_remove() ends it, at the latest in the kind's `destroy`. */
typedef struct s2d_world_watch {
    s2d_sleep sleep;
    s2d_link link; /* while it is awake, or on a path */
    s2d_node node;
    s2d_watch_stamp checked; /* those after it in the scene's list were checked then too */
    s2d_wide_affine seen;
    s2d_affine seen_in_space;
    bool in_parent;
    bool carried;                /* by its space, since it last tried to sleep */
    bool needs_path;             /* something above it has moved, so it is likely to again */
    bool teleported;             /* until its owner clears this */
    struct s2d_space_path *path; /* or NULL */
    s2d_path_point joined;
    s2d_wide_affine
        above; /* if it sleeps with actions: the place of their top's parent, in the world or the path's space */
} s2d_world_watch;

/* That of a node which sleeps with actions, or NULL. */
static inline s2d_world_watch *s2d_watch_with_actions(const s2d_scene *scene, uint32_t slot) {
    const s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    return sleep && sleep->with_actions && sleep->watched ? s2d_data_of(scene, slot) : NULL;
}

void s2d_watch_world(s2d_world_watch *watch, s2d_node node, bool in_parent);
/* Where its node is drawn, in the world or in its parent. */
s2d_wide_affine s2d_watched_place(const s2d_world_watch *watch);
/* True if the node has moved since the last check, which invalidates it. */
bool s2d_check_watch(s2d_world_watch *watch);
/* As its node falls asleep, unless this is false. The kind has reserved S2D_MOVES_OF_SLEEPERS, and watches again when
 * it wakes. */
bool s2d_rest_watch(s2d_world_watch *watch);
/* For one that sleeps with actions, once the subtree is outdated: from then on, only a move of all that wakes it. If
 * this is false, it must wake at once. */
bool s2d_watch_from_above(s2d_world_watch *watch, uint32_t top);
/* As it wakes, after it has caught up along its path, if it has one. */
void s2d_leave_path(s2d_world_watch *watch);
void s2d_tell_watches_of_teleport(s2d_scene *scene, uint32_t top);
/* Wakes the sleepers that are now drawn somewhere else. */
void s2d_wake_moved(s2d_scene *scene);
/* Those that are awake, before bounds are read. It costs nothing if no node has moved since the last time. */
void s2d_check_world_watches(s2d_scene *scene);

#endif
