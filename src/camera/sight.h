/* The nodes that a camera sees, in draw order. Only what changed is tested again. */
#ifndef S2D_CAMERA_SIGHT_H
#define S2D_CAMERA_SIGHT_H

#include "camera/space_view.h"
#include "scene/order.h"
#include "scene/sync.h"

typedef struct s2d_sight {
    s2d_watcher watcher;
    S2D_ARRAY(s2d_space_view) views; /* by space: what `members` were tested against */
    uint64_t views_stamp, index_round;

    s2d_slot_set eligible; /* drawable, shown, and within the camera's mask */
    s2d_slot_set members;  /* eligible, and in view */
    s2d_slot_set doubtful; /* to be tested */
    s2d_slot_set outdated; /* came, went or changed since their meshes were last looked at */

    s2d_slot_array order;
    s2d_slot_set newcomers; /* members that have no place in `order` yet */
    s2d_slot_set leavers;   /* whose place there no longer holds */
    bool unsorted, scrambled;
    uint64_t order_revision; /* the scene's */
    uint64_t revision;       /* advances with `order` */
    uint64_t edits;          /* advances when a member or a mask was moved or repainted */
} s2d_sight;

void s2d_sight_open(s2d_scene *scene, s2d_sight *sight);
void s2d_sight_close(s2d_scene *scene, s2d_sight *sight);
/* Has every node tested again. */
void s2d_sight_doubt_all(s2d_sight *sight);

/* The scene is synced, and the index follows it. On failure no change is lost. */
bool s2d_camera_look(s2d_camera *camera);

#endif
