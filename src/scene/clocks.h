/* A clock for each subtree whose time scale changes, so that a pause need not visit what sleeps under it. Retiming
 * such a node is deferred: it notes what its clock reads, and works out the time that has passed when it wakes. */
#ifndef S2D_SCENE_CLOCKS_H
#define S2D_SCENE_CLOCKS_H

#include "scene/side_tables.h"

/* The highest rate at which anything sleeps. Above it, the limit on a timer's firings in one update may count. */
enum { S2D_FASTEST_SLEEP = 16 };

/* The changes of time scale that a deferred node has missed. */
typedef struct s2d_retiming {
    double since, until; /* in the scene's time: its old rate held at the first, and `scale` holds from the second */
    double seconds;      /* that passed for the node between the two */
    double scale;
    s2d_moment stopped; /* when the scale became 0, if it is */
} s2d_retiming;

/* Gives what a node has on a timeline its present rate, and may defer it. False if it has nothing there. */
typedef bool (*s2d_retime_fn)(s2d_scene *scene, uint32_t slot);

/* For a node that gets something which runs on that timeline. */
static inline void s2d_mark_timed(s2d_scene *scene, s2d_timeline timeline, uint32_t slot) {
    if (scene->clocks.timed[timeline].chunks > 0) {
        s2d_set_add(&scene->clocks.timed[timeline], slot);
    }
}

/* Calls `retime` for the subtree's timed nodes, and returns false. If it is large, for the whole scene's. */
bool s2d_retime_subtree(s2d_scene *scene, s2d_timeline timeline, uint32_t top, s2d_retime_fn retime);
/* For a `retime` function, whose node sleeps at `speed` times its time scale. Gives the highest rate that it can reach
 * while it is deferred, or 0 if it is not. With `within`, no ancestor below that one may have a clock. */
double s2d_defer_retiming(s2d_scene *scene, s2d_timeline timeline, uint32_t slot, double speed, uint32_t within);

static inline bool s2d_is_deferred(const s2d_scene *scene, s2d_timeline timeline, uint32_t slot) {
    return scene->clocks.deferred > 0 && s2d_side_get(scene, (s2d_side)(S2D_SIDE_READINGS + (int)timeline), slot);
}

/* For a deferred node. False if it has missed nothing. */
bool s2d_end_deferral(s2d_scene *scene, s2d_timeline timeline, uint32_t slot, s2d_retiming *missed);
/* For a node that is paused and was deferred: when its animation last ran. The pauses of its ancestors may overlap. */
s2d_moment s2d_playback_stopped_at(const s2d_scene *scene, uint32_t slot);
/* After a change to a node's own time scale, its pause or whether it ignores its parent's. */
void s2d_adjust_clock(s2d_scene *scene, uint32_t slot);
/* Before a subtree gets another parent. */
void s2d_retime_deferred(s2d_scene *scene, uint32_t top);

bool s2d_grow_clocks(s2d_scene *scene, uint32_t chunks);
void s2d_free_clocks(s2d_scene *scene);

#endif
