/* Tells a feature which of its nodes may have moved, so that it need not look at the rest. The transform pass reports
 * what it computes, so setters pay nothing for this. */
#ifndef S2D_SCENE_MOVES_H
#define S2D_SCENE_MOVES_H

#include "scene/scene.h"

/* Before a feature's first use. From then on, its sets grow with the scene. */
bool s2d_reserve_moves(s2d_scene *scene, s2d_move_user user);
bool s2d_grow_moves(s2d_scene *scene, uint32_t chunks);
void s2d_free_moves(s2d_scene *scene);

/* Asks for one report, when the node may have moved in its space. */
void s2d_await_move(s2d_scene *scene, s2d_move_user user, uint32_t slot);
/* Whether an animation may move it, which no report would tell in time. One that is outdated reports as it wakes. */
bool s2d_may_be_reshaped(const s2d_scene *scene, uint32_t slot);
/* Asks for one report of any move in the space that an ancestor starts. False if it may be reshaped. */
bool s2d_await_move_within(s2d_scene *scene, s2d_move_user user, uint32_t slot, uint32_t head);

static inline bool s2d_await_world_move(s2d_scene *scene, s2d_move_user user, uint32_t slot) {
    return s2d_await_move_within(scene, user, slot, S2D_NO_SLOT);
}

/* After a change that moves a subtree on the screen, though not in the world. */
void s2d_report_to_pins(s2d_scene *scene, uint32_t slot);

/* For the transform pass. */
void s2d_report_moves(s2d_scene *scene, uint32_t chunk, uint64_t lanes);
/* Brings the reports up to date, and gives them for the caller to empty. Some of the nodes may be gone. */
s2d_slot_set *s2d_collect_moves(s2d_scene *scene, s2d_move_user user);

#endif
