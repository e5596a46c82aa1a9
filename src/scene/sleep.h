/* Runs the kinds' updates, but for the nodes that are dormant. A paused node of any kind is. So is an unseen node of a
 * kind that can catch up: it sleeps until it comes into view, is asked about or has something due. */
#ifndef S2D_SCENE_SLEEP_H
#define S2D_SCENE_SLEEP_H

#include "base/wide_affine.h"
#include "scene/kinds.h"

/* The first member of the data of a kind that can sleep. All zero is awake. */
typedef struct s2d_sleep {
    s2d_link alarm;
    double alarm_time;
    double rate;        /* its own seconds in one of the scene's */
    double since, owed; /* at that time of the scene's, it had missed so many of its own seconds */
    double limit;       /* it is awake before it has missed this many */
    uint32_t slot;      /* 0 until it first tries to sleep */
    bool frozen;        /* it fell asleep while paused, and wakes when that ends */
    bool watched;       /* a move wakes it. See world_watch.h */
    bool on_path;       /* it wakes unless its time runs as its space's does. See space_paths.h */
    bool with_actions;  /* those that move it sleep too, and wake it. See s2d_sleep_with_actions() */
    uint8_t idle;       /* updates since it was last seen, asked about or moved */
} s2d_sleep;

struct s2d_claims;

typedef struct s2d_sleep_type {
    /* Optional. Gives its limit, or 0 to stay awake. Unless it is `frozen`, its bounds must hold until then. */
    double (*fall_asleep)(s2d_node node, void *data, bool frozen);
    /* Catches up. It runs none of the game's code, and leaves the tree as it is. */
    void (*wake)(s2d_node node, void *data, double seconds);
    /* For a kind that is `watched`: how long its trail lasts, and a step of catching up along the way that it has been
     * carried. `place` is in the world, or in its parent. A `skipped` step ends before its trail begins. */
    double (*trail_seconds)(const void *data);
    void (*retrace)(s2d_node node, void *data, const s2d_wide_affine *place, double seconds, bool skipped);
    /* For a kind that changes other nodes, and then sleeps with actions. The first is false if it must stay awake (see
     * motion/claims.h). The second plays some of what it has missed. */
    bool (*claim)(s2d_node node, void *data, struct s2d_claims *claims);
    void (*replay)(void *data, double seconds);
    /* If those may be anywhere under its parent: each in turn from an index of 0, and then S2D_NO_SLOT. */
    uint32_t (*next_target)(const void *data, size_t *index);
    bool shows_in_parent; /* it draws nothing, and changes the sprite that it is a child of */
} s2d_sleep_type;

/* Of a node that is dormant and can catch up, or else NULL. */
static inline s2d_sleep *s2d_sleep_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_set_has(&scene->dormant, slot) && scene->kinds.items[scene->nodes.traits[slot].kind].sleep
               ? s2d_data_of(scene, slot)
               : NULL;
}

static inline const s2d_sleep_type *s2d_sleep_type_of(const s2d_scene *scene, uint32_t slot) {
    return scene->kinds.items[scene->nodes.traits[slot].kind].sleep;
}

static inline bool s2d_sleeps_with_actions(const s2d_scene *scene, uint32_t slot) {
    return s2d_sleep_of(scene, slot) && s2d_sleep_of(scene, slot)->with_actions;
}

/* Puts a node to sleep at once, if its kind has an update, as actions on it or above it are about to. It is false if
 * the node must stay awake. If it is then `with_actions`, only the second call wakes it, once they have caught up. */
bool s2d_sleep_with_actions(s2d_scene *scene, uint32_t slot);
void s2d_wake_with_actions(s2d_scene *scene, uint32_t slot);
/* Of a node that sleeps with actions, and whose `owed` seconds are then up to date. */
s2d_sleep *s2d_count_owed(s2d_scene *scene, uint32_t slot);

/* An update calls both, and has entered the scene. */
void s2d_begin_kind_updates(s2d_scene *scene, float seconds);
void s2d_update_kinds(s2d_scene *scene, float seconds);

void s2d_wake_dormant(s2d_scene *scene, uint32_t slot);

/* Before a node is read or changed. A sprite counts as dormant while a child that shows in it sleeps. */
static inline void s2d_wake(s2d_scene *scene, uint32_t slot) {
    if (scene->sleepers.count > 0 && s2d_set_has(&scene->dormant, slot)) {
        s2d_wake_dormant(scene, slot);
    }
}

void s2d_wake_all(s2d_scene *scene);
/* Wakes what has come into view since changes were last published. */
void s2d_wake_newcomers(s2d_scene *scene);
/* The same. True if that has woken any since the last call, so that the cameras must cull again. */
bool s2d_woke_in_view(s2d_scene *scene);
/* Before a node leaves its parent. */
void s2d_wake_before_leaving(s2d_scene *scene, uint32_t slot);
/* After a change to the time scale of a subtree. */
void s2d_retime_dormant(s2d_scene *scene, uint32_t top);
/* For a dormant node that is being destroyed. */
void s2d_end_dormancy(s2d_scene *scene, uint32_t slot);

#endif
