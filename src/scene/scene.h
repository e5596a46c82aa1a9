/* The inside of s2d_scene. */
#ifndef S2D_SCENE_SCENE_H
#define S2D_SCENE_SCENE_H

#include "assets/frame_table.h"
#include "base/error.h"
#include "base/side_table.h"
#include "scene/nodes.h"
#include "scene/properties.h"

#include <scene2d/debug.h>
#include <scene2d/kind.h>
#include <scene2d/scene.h>
#include <scene2d/step.h>

/* What setters leave for later: a set of nodes for each. */
typedef enum s2d_dirty {
    S2D_DIRTY_TRANSFORM,
    S2D_DIRTY_STYLE,    /* tint, flash, visibility or camera mask */
    S2D_DIRTY_TINT,     /* the first alone */
    S2D_DIRTY_ORDER,    /* its subtree's place in the draw order */
    S2D_DIRTY_BOUNDS,   /* its kind must be asked for them */
    S2D_DIRTY_TIME,     /* the time scale of its subtree */
    S2D_DIRTY_PLAYBACK, /* its animation may need to be awake, or be due at another time */
    S2D_DIRTY_LAYOUT,   /* what its layout goes by may have changed */
    S2D_DIRTY_KINDS
} s2d_dirty;

/* What came of that, for those who keep something derived from the nodes. See sync.h. */
typedef enum s2d_change {
    S2D_CHANGED_POSITION, /* or anything else that moves its bounds */
    S2D_CHANGED_AXES,
    S2D_CHANGED_SHAPE,
    S2D_CHANGED_PAINT,     /* its tint, flash, frame, flip, blend or material */
    S2D_CHANGED_GEOMETRY,  /* its kind must emit anew, as when its data has changed. Never a sprite */
    S2D_CHANGED_ORDER,     /* whether a camera may list it, or where */
    S2D_CHANGED_SPACE,     /* created, destroyed or now in another space */
    S2D_CHANGED_IN_VIEW,   /* it has come into a camera's view, or has become a mask */
    S2D_CHANGED_NEAR_VIEW, /* a moving camera may see it soon */
    S2D_NODE_CHANGE_KINDS,
    S2D_CHANGED_POOL = S2D_NODE_CHANGE_KINDS, /* not slots, but quads of the batch's pool */
    S2D_CHANGED_POSES,                        /* and records of its poses */
    S2D_CHANGED_FRAME_RECORD,                 /* and numbers of frames */
    S2D_CHANGE_KINDS
} s2d_change;

/* What runs by a node's time. Within an update, each reaches a moment in its own turn. */
typedef enum s2d_timeline { S2D_TIME_OF_TIMERS, S2D_TIME_OF_PLAYBACKS, S2D_TIME_OF_KINDS, S2D_TIMELINES } s2d_timeline;

/* The side tables of features. See side_tables.h. */
typedef enum s2d_side {
    S2D_SIDE_TIMERS, /* first, as ending them may still use the others */
    S2D_SIDE_USER_DATA,
    S2D_SIDE_CONTENT,
    S2D_SIDE_NAME,
    S2D_SIDE_NAME_LINKS,
    S2D_SIDE_CHILD_INDEX,
    S2D_SIDE_MATERIAL,
    S2D_SIDE_CLIP,
    S2D_SIDE_FILTERS,
    S2D_SIDE_MASK_USERS,
    S2D_SIDE_LAG,
    S2D_SIDE_SNAPPERS,
    S2D_SIDE_PLAYBACK,
    S2D_SIDE_PLAYBACK_SPEED,
    S2D_SIDE_CLOCK,
    S2D_SIDE_READINGS, /* one for each timeline */
    S2D_SIDE_LAST_READINGS = S2D_SIDE_READINGS + S2D_TIMELINES - 1,
    S2D_SIDE_PIN,
    S2D_SIDE_LISTENER,
    S2D_SIDE_LAYOUT,
    S2D_SIDE_THEME,
    S2D_SIDE_INSTANCE,
    S2D_SIDE_COSTLY_MOVES,
    S2D_SIDE_CLAIM,
    S2D_SIDES
} s2d_side;

#define S2D_NO_SPACE UINT32_MAX

typedef struct s2d_parallax {
    s2d_vec2 ratio, origin, view_point, period;
} s2d_parallax;

/* A coordinate system in which nodes are placed and culled, and which one matrix takes to the screen. See spaces.h. */
typedef struct s2d_space {
    uint32_t slot;      /* of the node that starts it. S2D_NO_SLOT while it is free */
    uint32_t next_free; /* an index plus 1 */
    /* These are that node's. */
    s2d_affine local;
    s2d_parallax parallax;
    bool is_layer;               /* clipped or grouped */
    bool automatic;              /* none of its properties needs a space */
    uint32_t number;             /* if it began as an automatic one: which of those, from 1 */
    uint32_t moved_at;           /* a count of draws */
    struct s2d_space_path *path; /* or NULL */
} s2d_space;

/* See automatic_spaces.h. */
typedef struct s2d_automatic_spaces {
    S2D_ARRAY(s2d_node) wanted; /* at the next sync */
    uint32_t count, draws;
    uint32_t started; /* how many ever have */
} s2d_automatic_spaces;

typedef enum s2d_style_part {
    S2D_STYLE_PAINT,   /* tint and flash */
    S2D_STYLE_LISTING, /* visibility and camera mask */
    S2D_STYLE_PARTS
} s2d_style_part;

/* See style.h. */
typedef struct s2d_style_state {
    bool deferred;        /* only the nodes in `current` are up to date */
    s2d_slot_set current; /* with each node, its ancestors */
    uint64_t revision;    /* advances when that is emptied */
} s2d_style_state;

/* A kind that the scene has met. Built-in ones add what error messages should say of them. */
typedef struct s2d_kind_entry {
    const s2d_kind *kind;
    const char *fixed_size;             /* why its size cannot be set, or NULL */
    const char *frame_calls;            /* how the names of its frame's getter and setter begin, or NULL */
    const struct s2d_sleep_type *sleep; /* or NULL */
    /* Or NULL. Around what it draws now, if its kind's bounds hold all that it will draw. */
    s2d_box (*drawn_bounds)(const s2d_scene *scene, uint32_t slot);
    void (*adopt)(s2d_node parent, uint32_t child); /* optional: after a node has been moved under one of them */
    bool has_no_picture;                            /* its bounds are only for culling */
    bool takes_no_room;                             /* in a layout */
} s2d_kind_entry;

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

/* See moves.h. */
typedef enum s2d_move_user {
    S2D_MOVES_OF_LAGS,
    S2D_MOVES_OF_SLEEPERS,
    S2D_MOVES_OF_PINS,
    S2D_MOVES_OF_CARRIED_PINS,
    S2D_MOVE_USERS
} s2d_move_user;

typedef struct s2d_moves {
    s2d_slot_set nodes, moved;         /* those that are awaited, and those that have been reported */
    s2d_slot_set spaces, moved_spaces; /* likewise, of their ancestors that start a space */
} s2d_moves;

enum { S2D_ALARM_LISTS = 64 };

/* See sleep.h. */
typedef struct s2d_sleepers {
    size_t count;
    double before, time; /* at the start and the end of this update, or of the last */
    uint32_t next_slot;  /* this update has passed those below it */
    bool woke_in_view;
    double rung_until;
    s2d_list alarms[S2D_ALARM_LISTS];
} s2d_sleepers;

typedef struct s2d_moment {
    double time;
    double passed;    /* all that was due before this has happened, and of what is due at it, */
    uint32_t arrival; /* the timers that were added before this one */
} s2d_moment;

/* See clocks.h. */
typedef struct s2d_clocks {
    s2d_slot_set timed[S2D_TIMELINES]; /* once a large subtree is retimed: what may run there, but for the deferred */
    size_t deferred;
    uint64_t revision;
    bool deferring;
    void (*retime_deferred[S2D_TIMELINES])(s2d_scene *scene, uint32_t slot); /* each is set by what defers */
    void (*read_motion)(const s2d_scene *scene, s2d_moment moments[S2D_TIMELINES]);
} s2d_clocks;

/* See playback.h. */
typedef struct s2d_playbacks {
    double time; /* that animations have reached */

    S2D_ARRAY(struct s2d_playback) all; /* those that are awake come first. A side table has each sprite's place */
    /* For those that are awake: when each next changes its frame, and the number of the frame that it shows. */
    S2D_ARRAY(float) due;
    S2D_ARRAY(uint32_t) frames;
    uint64_t steps, edits; /* one advances with `frames`: the first for changes that repaint no sprite */
    double stepped_to;     /* none is due by this time */
    s2d_slot_set starting; /* they begin with the next update */
    bool any_reshapes;     /* some animation has had frames of different sizes or pivots, or been overridden */
} s2d_playbacks;

/* What getters have worked out ahead of the transform pass. See ancestry.h. */
typedef struct s2d_ancestry {
    s2d_slot_set deferred;  /* taken out of the dirty transforms, to which the pass returns them */
    s2d_slot_set current;   /* parents whose transforms are up to date, as are all their ancestors' */
    s2d_slot_set under_lag; /* of those, and the last node that was asked for: it or an ancestor lags */
    double time;            /* that animations had reached */
} s2d_ancestry;

/* See profile.h. */
typedef struct s2d_profile {
    bool on;
    int phase; /* an s2d_phase plus 1, or 0 outside them all */
    double since;
    s2d_scene_times times;
} s2d_profile;

struct s2d_clones;

struct s2d_scene {
    s2d_nodes nodes;
    s2d_slot_set dirty[S2D_DIRTY_KINDS];
    s2d_slot_set changes[S2D_CHANGE_KINDS];
    s2d_slot_set free_slots;
    uint32_t newest_chunk;      /* that a slot was taken from */
    s2d_slot_set updating, due; /* for their kind's update: in general, and in the one that is running */
    s2d_slot_set dormant;       /* not in `updating` only because they are paused or asleep */
    s2d_slot_set interpolated, lagging;
    s2d_slot_set jumped;  /* in this step, with all their descendants */
    s2d_slot_set masks;   /* part of some mask */
    s2d_slot_set flat;    /* holds the outdated nodes that have no area */
    s2d_slot_set unseen;  /* tops of subtrees that have no runs, but could sleep as if they had. See outdated.h */
    s2d_slot_set in_view; /* of some camera, or part of a mask that one needs */

    s2d_side_table side_tables[S2D_SIDES];
    const struct s2d_side_type *side_types[S2D_SIDES]; /* of those that are in use */
    s2d_side_table property_tables[S2D_PROPERTIES];    /* for the properties that have no column */
    uint64_t property_tables_used;                     /* a bit for each */

    S2D_ARRAY(s2d_kind_entry) kinds;
    S2D_ARRAY(s2d_space) spaces;
    uint32_t free_space; /* an index plus 1 */
    float pixel_margin;  /* the widest that any node has had. See bounds.h */
    s2d_clocks clocks;
    double shader_time; /* see s2d_time() in material.h */
    s2d_playbacks playbacks;
    s2d_ancestry ancestry;
    s2d_style_state styles[S2D_STYLE_PARTS];
    s2d_automatic_spaces automatic_spaces;

    /* Each advances for a change that is cheaper to redo from scratch than to track. */
    uint64_t spaces_revision;    /* some space moved */
    uint64_t order_revision;     /* a large subtree was reordered */
    uint64_t members_revision;   /* many nodes that are not new went to another space */
    uint64_t masks_revision;     /* which nodes are part of which masks, or their spaces */
    uint64_t groups_revision;    /* how some group's picture is drawn */
    uint64_t occluders_revision; /* which nodes cast shadows, or the tiles of one that does */
    uint64_t poses_revision;     /* the pose of a skeleton in view */
    uint64_t screens_revision;   /* a sprite was given a frame of a render target */
    uint64_t assets_revision;    /* the store's, when the nodes were last rebuilt for it */

    s2d_assets *assets;
    const s2d_allocator *allocator;
    const s2d_kernels *kernels;
    uint32_t disabled; /* s2d_optimization */
    s2d_target target;
    s2d_stepper stepper;
    s2d_scene_stats stats;
    s2d_profile profile;
    s2d_list watchers;      /* of s2d_watcher */
    s2d_list world_watches; /* of s2d_world_watch */
    s2d_list space_paths;   /* of s2d_space_path */
    s2d_list dependents;    /* of s2d_dependent */

    /* What later folders keep for the scene. */
    struct s2d_cameras *cameras;
    struct s2d_batch *batch;
    struct s2d_motion *motion; /* a dependent, made for the first action or animation */
    /* With `motion`. Gives a clone the values that running actions have only borrowed from its original. */
    void (*restore_clone)(s2d_node original, s2d_node copy);
    /* With the first pin. Pins a copy as its original is: to the copy of the other node, if `clones` has one. */
    bool (*clone_pin)(s2d_node original, s2d_node copy, const struct s2d_clones *clones, const char *call);
    struct s2d_ui *ui; /* a dependent, made for the first handler, layout or theme */
    /* With `ui`. They copy those, have a subtree follow what it now inherits, and wake what waited to be shown. */
    bool (*clone_ui)(s2d_node original, s2d_node copy, const char *call);
    void (*reparent_ui)(s2d_scene *scene, uint32_t slot, uint32_t old_parent);
    void (*show_ui)(s2d_scene *scene, uint32_t slot);
    /* See outdated.h. The last comes with a pin, and the others with `motion`. */
    s2d_box (*sweep_bounds)(const s2d_scene *scene, uint32_t slot, s2d_box bounds);
    void (*wake_actions)(s2d_scene *scene, uint32_t top);
    void (*put_actions_to_sleep)(s2d_scene *scene, uint32_t top);
    void (*wake_pin)(s2d_scene *scene, uint32_t top);
    /* Pins that are deferred because the actions of their other nodes sleep. */
    size_t pins_on_sleepers;
    void (*wake_pins_before_destroying)(s2d_scene *scene, uint32_t top);

    struct s2d_scratch *scratch; /* while a property's getter runs. See property_rows.h */

    s2d_moves moves[S2D_MOVE_USERS];
    s2d_sleepers sleepers;

    /* The last answer for a parent, which its other children will want too. See time_scale.h. */
    s2d_node timed_parent;
    double timed_parent_scale;

    /* See callbacks.h. */
    s2d_destroy_call *first_destroy_call, *last_destroy_call;
    uint32_t callers, locked;
    bool running_destroy_calls, in_update, destroy_pending, closing, suspended;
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
    return scene->kinds.items[scene->nodes.traits[slot].kind].kind;
}

/* While an animation is awake, the column may have an earlier frame of it, with the same size, pivot and page. */
static inline s2d_frame *s2d_frame_of(const s2d_scene *scene, uint32_t slot) {
    const uint32_t *place = s2d_table_get(&scene->side_tables[S2D_SIDE_PLAYBACK], slot);
    const bool awake = place && *place < scene->playbacks.frames.count;
    return scene->assets->frames.entries
        .items[awake ? scene->playbacks.frames.items[*place] : scene->nodes.frames[slot]]
        .frame;
}

/* That of the node's parent. */
static inline s2d_space *s2d_space_around(const s2d_scene *scene, uint32_t slot) {
    return &scene->spaces.items[scene->nodes.spaces[scene->nodes.parents[slot]]];
}

static inline bool s2d_is_on(const s2d_scene *scene, s2d_optimization optimization) {
    return (scene->disabled & optimization) == 0;
}

static inline void s2d_mark_moved(s2d_scene *scene, uint32_t slot) {
    s2d_set_add(&scene->dirty[S2D_DIRTY_TRANSFORM], slot);
}

static inline void s2d_mark_repainted(s2d_scene *scene, uint32_t slot) {
    s2d_set_add(&scene->changes[S2D_CHANGED_PAINT], slot);
}

static inline void s2d_mark_for_emit(s2d_scene *scene, uint32_t slot) {
    s2d_mark_repainted(scene, slot);
    if (!S2D_IS(&scene->nodes, sprites, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_GEOMETRY], slot);
    }
}

/* The start of each value of S2D_SIDE_LAYOUT. */
typedef struct s2d_layout_mark {
    bool changed; /* in some way that its size, anchor and visibility do not show */
} s2d_layout_mark;

static inline void s2d_mark_for_layout(s2d_scene *scene, uint32_t slot, bool changed) {
    s2d_layout_mark *mark = s2d_table_get(&scene->side_tables[S2D_SIDE_LAYOUT], slot);
    if (mark) {
        mark->changed |= changed;
        s2d_set_add(&scene->dirty[S2D_DIRTY_LAYOUT], slot);
    }
}

static inline void s2d_mark_turned(s2d_scene *scene, uint32_t slot) {
    S2D_MARK(&scene->nodes, turned, slot, true);
    s2d_mark_moved(scene, slot);
}

#endif
