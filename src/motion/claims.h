/* What changes a sleeping node, other than its plain actions, claims the property as it falls asleep: a tween by name,
 * a keyframe player or a skeleton. The claim says how far that can take the node's bounds. Two that change one value
 * would depend on each other's timing, so the second claim fails. */
#ifndef S2D_MOTION_CLAIMS_H
#define S2D_MOTION_CLAIMS_H

#include "motion/reach.h"
#include "scene/side_tables.h"

/* S2D_SIDE_CLAIM has the sum of those on a node, until it wakes. All zero changes no bounds. */
typedef struct s2d_claim {
    s2d_reach reach;     /* if its `scale` is not 0 */
    float anchoring;     /* the most that its anchor will differ from now */
    float margin;        /* around its own bounds */
    float filter_margin; /* around its subtree, in its parent's units */
    float emission;      /* the most that an emitter's speeds, sizes and distances will differ from now */
    unsigned properties; /* a bit for each plain action that would change the same */
    bool exclusive;      /* nothing else may change those */
    bool retraced;       /* what its kind has missed depends on when it was changed */
    bool hidden;         /* it is shown while it sleeps, or no camera would find it */
    s2d_node player;     /* or null. It sleeps outside this subtree, and wakes with it */
} s2d_claim;

enum { S2D_MOST_CLAIMS = 1024 };

/* Those of the nodes that are falling asleep together. */
typedef struct s2d_claims {
    const void *owner; /* of the next ones */
    size_t count;
    struct {
        const void *owner;
        const s2d_binding *binding;
    } items[S2D_MOST_CLAIMS];
} s2d_claims;

static inline s2d_claim *s2d_claim_on(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_CLAIM, slot);
}

/* Each of these is false if the node must stay awake. */
bool s2d_claim_node(s2d_node node, const s2d_claim *claim);
bool s2d_claim_path(s2d_claims *claims, const s2d_binding *binding, const s2d_claim *claim);
/* For its steps that tween by name. */
bool s2d_claim_for_run(s2d_claims *claims, s2d_run *run);

/* Once all are made. */
void s2d_show_if_claimed(s2d_scene *scene, uint32_t slot);
void s2d_drop_claim(s2d_scene *scene, uint32_t slot);

/* In named_claims.c, which links all properties. */

/* Whether it is known what the property does to its node's bounds, and its last value is all that counts. */
bool s2d_can_be_claimed(const s2d_binding *binding);
bool s2d_claim_property(s2d_claims *claims, const s2d_binding *binding, s2d_values values);

#endif
