/* The nodes that a camera sees, in draw order. Only what changed is tested again. */
#ifndef S2D_VISIBILITY_VISIBLE_SET_H
#define S2D_VISIBILITY_VISIBLE_SET_H

#include "camera/camera.h"
#include "scene/bounds.h"
#include "scene/sprite_effects.h"
#include "scene/sync.h"
#include "visibility/index.h"
#include "visibility/order.h"
#include "visibility/space_view.h"

typedef struct s2d_visible_set {
    s2d_watcher watcher;
    S2D_ARRAY(s2d_space_view) views; /* by open space: what `members` were tested against */
    s2d_slot_set open_spaces[2];     /* near the view, or holding a mask: now, and the last time */
    s2d_slot_set spaces_to_open;     /* work space, empty between uses */
    uint64_t spaces_revision;        /* the sum of the space index's and that of the scene's masks */
    uint64_t views_revision;         /* that of the camera's drawn spaces, or 0 after s2d_empty_visible_set() */
    uint64_t openings;               /* advances whenever the open spaces and their views are worked out */
    uint64_t index_round;
    uint32_t mask; /* the camera's, when `eligible` was worked out */

    s2d_slot_set eligible; /* drawable, shown, and within the camera's mask */
    s2d_slot_set members;  /* eligible, and in view */
    s2d_slot_set untested;
    s2d_slot_set ineligible; /* holds those that are in view, among others */

    /* After a change to much of `eligible`, that is worked out only for the nodes whose bounds are in view. */
    bool deferred;
    s2d_slot_set reviewed;
    uint64_t listing_revision; /* the scene's */

    s2d_slot_set masks[2];            /* of open spaces: now, and the last time */
    s2d_slot_set mask_spaces;         /* in which the index is asked for their parts */
    s2d_slot_set mask_parts[2];       /* see mask_parts.h: likewise */
    uint64_t masks_revision;          /* advances with those, and with `masks` */
    s2d_slot_set found, found_spaces; /* work space, empty between uses */
    s2d_slot_array mask_order;        /* work space */

    s2d_slot_array order;
    s2d_slot_set newcomers; /* members that have no place in `order` yet */
    s2d_slot_set leavers;   /* whose place there no longer holds */
    bool needs_merge, needs_sort;
    uint64_t order_revision; /* the scene's */
    uint64_t revision;       /* advances with `order` */
    uint64_t edits;          /* advances when a member or a mask was moved or repainted */

    /* For the batch. */
    s2d_slot_set meshed;       /* it keeps geometry for these */
    s2d_slot_set dirty_meshes; /* may need new geometry, or none */
} s2d_visible_set;

void s2d_visible_set_open(s2d_scene *scene, s2d_visible_set *set);
/* After s2d_empty_visible_set(), unless the whole scene is ending. */
void s2d_visible_set_close(s2d_scene *scene, s2d_visible_set *set);

/* The scene is synced, and the index follows it. On failure no change is lost. */
bool s2d_cull(s2d_camera *camera);
/* For a camera that is switched off, so that it keeps no animation awake. */
void s2d_empty_visible_set(s2d_camera *camera);

static inline bool s2d_view_sees_node(const s2d_scene *scene, const s2d_space_view *view, uint32_t slot) {
    if (view->shape == S2D_VIEW_UPRIGHT) {
        return s2d_box_overlaps(s2d_culling_box(scene, slot), view->box);
    }
    const s2d_corners quad = s2d_culling_quad(scene, slot);
    return s2d_view_sees(view, &quad);
}

/* The lanes of a chunk that are drawn from their kind's geometry, and not straight from the columns. Only the shader
 * can give a sprite a margin. */
static inline uint64_t s2d_emitting_lanes(const s2d_scene *scene, uint32_t chunk) {
    const s2d_chunk *own = &scene->nodes.chunks[chunk];
    return own->drawable &
           ~(s2d_is_on(scene, S2D_OPTIMIZE_SPRITE_LOOP) ? own->sprites : s2d_lanes_with_margin(scene, chunk));
}

#endif
