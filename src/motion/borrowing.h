/* What actions change only for a while: all that a round trip does, the arc of a jump, and a blink. However such an
 * action ends, the node gets its own values back. */
#ifndef S2D_MOTION_BORROWING_H
#define S2D_MOTION_BORROWING_H

#include "motion/task.h"

/* Undoes what one run has borrowed from a node, or all of its runs if that is NULL. A value that the game has set since
 * the last update stays. `stopping` is false for a run that is started again: its jump stays in the air, and its patrol
 * goes back to its start. */
void s2d_give_back(s2d_node node, s2d_run *run, bool stopping);
/* Likewise for a copy of the node. */
void s2d_restore_clone(s2d_node original, s2d_node copy);
/* As a pass of a resize begins, and as a backward one ends. A size that followed its sprite's frames does so again once
 * no round trip has it, unless it has been set meanwhile. */
void s2d_begin_resize(s2d_node node, const s2d_task *task);
void s2d_end_resize(s2d_node node);
/* After a teleport: the new position is where the node's shakes and jumps come to rest. */
void s2d_rest_at_position(s2d_node node);

/* Where the round trip of a "to" step should begin: where that of another run did, if one has the property now. */
s2d_channels s2d_value_at_rest(s2d_scene *scene, const s2d_run *run, const s2d_task *task, s2d_channels current);
/* For a "to" step that left its property at `expected`: `origin`, with the channels that the game has set since. */
s2d_channels s2d_with_changes(s2d_node node, const s2d_task *task, s2d_channels current, s2d_channels expected,
                              s2d_channels origin);

#endif
