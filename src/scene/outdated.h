/* A subtree that nobody sees may have out-of-date properties, because its actions, animations, keyframes, skeleton or
 * the pin at its top sleep. All its nodes are marked. It catches up before any of them is read or changed, and as one
 * comes into view. */
#ifndef S2D_SCENE_OUTDATED_H
#define S2D_SCENE_OUTDATED_H

#include "scene/scene.h"

/* What sleeps together wakes together, so it must not be much. */
enum { S2D_MOST_SLEEPING_NODES = 1024 };

static inline bool s2d_is_outdated(const s2d_scene *scene, uint32_t slot) {
    return !S2D_LIKELY(scene->nodes.outdated == 0) && S2D_IS(&scene->nodes, outdated, slot);
}

S2D_COLD void s2d_catch_up_subtree(s2d_scene *scene, uint32_t slot);

static inline void s2d_catch_up(s2d_scene *scene, uint32_t slot) {
    if (s2d_is_outdated(scene, slot)) {
        s2d_catch_up_subtree(scene, slot);
    }
}

void s2d_catch_up_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes);
/* A node with no area draws nothing, and its bounds cannot hold where it goes. So it is noted, if there is the memory,
 * for what lists it all the same. */
bool s2d_note_flat(s2d_scene *scene, uint32_t slot);
void s2d_catch_up_flat(s2d_scene *scene);

/* For a pin: whether it is small and unseen, and nothing in it leaves a trail or moves by itself while
 * awake. */
bool s2d_may_be_outdated(const s2d_scene *scene, uint32_t top);
void s2d_mark_outdated(s2d_scene *scene, uint32_t top, bool outdated);
/* The top of a marked node's subtree. */
uint32_t s2d_outdated_top(const s2d_scene *scene, uint32_t slot);

#endif
