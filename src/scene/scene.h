/* The inside of s2d_scene. */
#ifndef S2D_SCENE_SCENE_H
#define S2D_SCENE_SCENE_H

#include "assets/store.h"
#include "base/error.h"
#include "base/slot_table.h"
#include "scene/nodes.h"
#include "scene/pool.h"

#include <scene2d/kind.h>
#include <scene2d/scene.h>
#include <scene2d/step.h>

/* What setters leave for later. */
typedef enum s2d_pending {
    S2D_DIRTY,     /* its transform and quad */
    S2D_RESTYLED,  /* its look */
    S2D_REORDERED, /* its subtree's place in the draw order */
    S2D_UNBOUNDED, /* its kind must be asked for its picture */
    S2D_RETIMED,   /* the time scale of its subtree */
    S2D_PENDING_KINDS
} s2d_pending;

/* What came of that, for those who keep something derived from the nodes. */
typedef enum s2d_change {
    S2D_PLACED,    /* its quad */
    S2D_REPAINTED, /* its tint, frame, flip or blend, or its kind's data */
    S2D_RELISTED,  /* whether a camera may list it, or where */
    S2D_REHOMED,   /* born, destroyed or now in another space. It is relisted too */
    S2D_EMITTED,   /* not a slot, but a quad of the pool */
    S2D_CHANGE_KINDS
} s2d_change;

/* The root, batch nodes and nodes with parallax or repeat each start a space. Quads are kept in its coordinates, where
 * the starting node's own transform is the identity. */
typedef struct s2d_space {
    uint32_t slot;      /* S2D_NO_SLOT while it is free */
    uint32_t next_free; /* an index plus 1 */
    s2d_affine local;   /* the starting node's local transform */
} s2d_space;

/* A destroy callback that waits until the tree is whole again. It heads the block that is freed after it. */
typedef struct s2d_destroy_call {
    struct s2d_destroy_call *next;
    s2d_destroy_fn destroy;
    void *data;
} s2d_destroy_call;

typedef struct s2d_stepper {
    s2d_step_desc desc;
    double unspent; /* seconds */
    float fraction;
    bool open; /* a step has begun since lags were last worked out */
} s2d_stepper;

struct s2d_scene {
    s2d_nodes nodes;
    s2d_slot_set pending[S2D_PENDING_KINDS];
    s2d_slot_set changes[S2D_CHANGE_KINDS];
    s2d_slot_set free_slots;
    uint32_t newest_chunk;      /* that a slot was taken from */
    s2d_slot_set updating, due; /* for their kind's update: in general, and in the one that is running */
    s2d_slot_set interpolated, lagging;
    s2d_slot_set masks;                                  /* of some clip */
    s2d_slot_table extras;                               /* of s2d_extras */
    s2d_slot_table first_timers;                         /* of s2d_timer */
    void (*end_timers)(s2d_scene *scene, uint32_t slot); /* the motion folder's, for a node that is being destroyed */
    S2D_ARRAY(const s2d_kind *) kinds;
    S2D_ARRAY(s2d_space) spaces;
    uint32_t free_space; /* an index plus 1 */
    s2d_pool pool;

    /* Each advances for a change that is cheaper to redo from scratch than to track. */
    uint64_t spaces_revision; /* some space moved */
    uint64_t order_revision;  /* a large subtree was reordered */
    uint64_t keys_revision;   /* some node's batch key */
    uint64_t groups_revision; /* how some group's picture is drawn */
    uint64_t assets_revision; /* the store's, when the nodes were last rebuilt for it */

    s2d_assets *assets;
    const s2d_allocator *allocator;
    const s2d_kernels *kernels;
    uint32_t disabled; /* s2d_optimization */
    s2d_target target;
    s2d_stepper stepper;
    s2d_scene_stats stats;

    s2d_list watchers;           /* of s2d_watcher */
    s2d_list world_watches;      /* of s2d_world_watch */
    s2d_list dependents;         /* of s2d_dependent */
    struct s2d_cameras *cameras; /* the camera folder's */
    struct s2d_motion *motion;   /* the motion folder's: a dependent, made for the first action or clip */

    const struct s2d_kind *label_kind; /* the nodes folder's, once there is a label: their sizes cannot be set */

    /* The last answer for a parent, which its other children will want too. See time_scale.h. */
    s2d_node timed_parent;
    double timed_parent_scale;

    /* See callbacks.h. */
    s2d_destroy_call *first_destroy_call, *last_destroy_call;
    uint32_t callers, locked;
    bool running_destroy_calls, in_update, destroy_pending, closing;
    void (*finish)(s2d_scene *scene);
};

static inline bool s2d_is_alive(s2d_node node) {
    return node.scene && node.index < node.scene->nodes.capacity &&
           node.scene->nodes.generations[node.index] == node.generation && node.generation % 2 == 1;
}

S2D_COLD bool s2d_fail_node(s2d_node node, const char *call);

/* Whether a public function's node is alive. If not, fails. */
#define S2D_ALIVE(node) (s2d_is_alive(node) || (s2d_fail_node(node, __func__), false))
/* Likewise, and that two floats are finite. */
#define S2D_ALIVE_AND_FINITE(node, x, y)                                                                               \
    (S2D_ALIVE(node) && (s2d_finite2(x, y) || (s2d_fail_not_finite(__func__), false)))

static inline s2d_node s2d_handle(s2d_scene *scene, uint32_t slot) {
    return slot ? (s2d_node){scene, slot, scene->nodes.generations[slot]} : (s2d_node){0};
}

static inline const s2d_kind *s2d_kind_of(const s2d_scene *scene, uint32_t slot) {
    return scene->kinds.items[scene->nodes.traits[slot].kind];
}

static inline bool s2d_is_on(const s2d_scene *scene, s2d_optimization optimization) {
    return (scene->disabled & optimization) == 0;
}

static inline void s2d_mark_moved(s2d_scene *scene, uint32_t slot) {
    s2d_set_add(&scene->pending[S2D_DIRTY], slot);
}

static inline void s2d_mark_turned(s2d_scene *scene, uint32_t slot) {
    S2D_MARK(&scene->nodes, turned, slot, true);
    s2d_mark_moved(scene, slot);
}

static inline void s2d_mark_rehomed(s2d_scene *scene, uint32_t slot) {
    s2d_set_add(&scene->changes[S2D_REHOMED], slot);
    s2d_set_add(&scene->changes[S2D_RELISTED], slot);
}

#endif
