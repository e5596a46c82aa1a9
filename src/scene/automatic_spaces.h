/* A node whose moves keep carrying many unseen descendants gets a space, so that later ones cost no more than a batch
 * node's. It pays with a draw call while it is in view, so a small space ends again once it has come to rest. */
#ifndef S2D_SCENE_AUTOMATIC_SPACES_H
#define S2D_SCENE_AUTOMATIC_SPACES_H

#include "scene/scene.h"

/* So many unseen descendants cost more than a draw call. */
enum { S2D_COSTLY_MOVE = 256 };

/* None of these fails: without the memory, a node goes without a space. */
void s2d_note_costly_move(s2d_scene *scene, uint32_t slot, uint32_t unseen);
/* True if it has started any, which leaves their members dirty. */
bool s2d_start_wanted_spaces(s2d_scene *scene);
/* Before each draw. */
void s2d_review_automatic_spaces(s2d_scene *scene);

/* After a move that had so many unseen descendants computed. */
static inline void s2d_note_move(s2d_scene *scene, uint32_t slot, uint32_t unseen) {
    if (unseen >= S2D_COSTLY_MOVE) {
        s2d_note_costly_move(scene, slot, unseen);
    }
}

#endif
