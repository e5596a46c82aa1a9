/* One seed's run: the model, the two real scenes that follow it, and the edits that are made to all three. */
#ifndef TESTS_PROPERTY_TRIAL_H
#define TESTS_PROPERTY_TRIAL_H

#include "property/model.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/random.h"

typedef struct trial {
    model model;
    rng random;
    counted_heap heap;
    s2d_assets *assets;
    s2d_scene *scenes[SCENES];
    s2d_vec2 spread;     /* how far from its parent a node may be put */
    bool tracing;        /* prints each edit */
    uint32_t always_off; /* optimisations of the subject */
} trial;

/* Makes a call for each scene, whose number it knows as `scene`. */
#define IN_BOTH(call)                                                                                                  \
    for (int scene = 0; scene < SCENES; scene++) {                                                                     \
        assert_ok(call);                                                                                               \
    }

/* The data of a custom node. */
typedef struct panel {
    s2d_frame *frame;
    s2d_rect box;
} panel;

extern const s2d_kind panel_kind;

trial *trial_create(uint64_t seed, s2d_vec2 spread);
void trial_destroy(trial *t);
/* A living node. Groups, whose edits reach further, are favoured. */
int trial_pick_node(trial *t);
s2d_rect trial_pick_box(trial *t);

/* Each edit takes a living node, and may ignore it. */
typedef void (*edit_fn)(trial *t, int index);

/* In tree_edits.c. */
int add_model_node(trial *t, int parent, node_type type);
void edit_create(trial *t, int index);
void edit_destroy(trial *t, int index);
void edit_clone(trial *t, int index);
void edit_reparent(trial *t, int index);
void edit_reparent_in_place(trial *t, int index);
void edit_arrival(trial *t, int index);
void edit_many(trial *t, int index);

/* In edits.c. */
void edit_position(trial *t, int index);
void edit_size(trial *t, int index);
void edit_camera_place(trial *t, int index);
void add_model_camera(trial *t);
void edit_at_random(trial *t);
/* One of the edits that reach its descendants. */
void edit_as_parent(trial *t, int index);

#endif
