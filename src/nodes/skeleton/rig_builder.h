/* What the two halves of building a rig share. */
#ifndef S2D_NODES_SKELETON_RIG_BUILDER_H
#define S2D_NODES_SKELETON_RIG_BUILDER_H

#include "base/error.h"
#include "nodes/skeleton/rig.h"

typedef struct s2d_rig_builder {
    s2d_rig *rig;
    s2d_assets *assets;
    const s2d_armature_desc *desc;
    size_t bytes;
    const float *eases[S2D_EASE_RATE_IN_OUT + 1]; /* those that have been sampled */
} s2d_rig_builder;

/* Errors begin with the part at fault. Each caller puts its own part before that. */
#define S2D_IN_RIG "invalid"

/* Zeroed, and counted against the limit. */
void *s2d_rig_allocate(s2d_rig_builder *b, size_t count, size_t size);
/* NULL is "". */
const char *s2d_rig_copy_text(s2d_rig_builder *b, const char *text);
bool s2d_rig_check_numbers(const float *numbers, size_t count);
/* Fails for a NULL array that should have items. */
bool s2d_rig_check_array(const void *items, size_t count, const char *what);
/* Puts `the WHAT "name"` before the error. It returns false. */
bool s2d_rig_fail_within(const char *what, const char *name);

/* After the bones, the slots, the attachments and the animations' names. */
bool s2d_rig_add_animations(s2d_rig_builder *b);

#endif
