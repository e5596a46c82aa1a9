/* Nodes that are kept at a point of a view, or over another node. A pin rests until one of its nodes or cameras
 * moves. */
#ifndef S2D_UI_PINS_H
#define S2D_UI_PINS_H

#include "camera/camera.h"
#include "scene/side_tables.h"
#include "ui/screens.h"

#include <scene2d/pin.h>

/* What a pin depends on, but for where its cameras look. */
typedef struct s2d_pin_measure {
    s2d_camera *camera, *other_camera;
    s2d_wide_point point, offset; /* in the world */
    s2d_wide_affine to_parent;    /* from there */
    s2d_affine parent_in_space, other_in_space;
    double slack;          /* while the actions that move the other node sleep: how far from `point` they may take it */
    double slack_in_space; /* the same in the other node's space */
    uint32_t camera_masks; /* meanwhile, if it is on one camera: those of all that it carries */
    bool has_parallax;     /* so that it holds only while the cameras stand still */
} s2d_pin_measure;

typedef enum s2d_pin_state {
    S2D_PIN_ACTIVE,  /* measured in each update */
    S2D_PIN_RESTING, /* placed by its last measure when its cameras move */
    S2D_PIN_PARKED,  /* too far from the view for that to matter */
    S2D_PIN_CARRIED, /* far, while its spaces move. See pin_carriers.c */
    S2D_PIN_ENDED
} s2d_pin_state;

typedef struct s2d_pin {
    s2d_node node;  /* stale or null once the pin has ended */
    s2d_node other; /* null for the view */
    s2d_pin_desc desc;
    s2d_pin_measure measure;
    s2d_pin_state state;
    uint32_t next_on_other; /* a place plus 1, or 0 */
    bool nested;            /* an ancestor of its node is pinned */
    bool deferred;          /* it is parked, though a scroll does move its node, which is outdated instead */
    uint8_t patience;       /* scrolls for which it is not deferred, as it has been asked about */
    uint8_t carrier;        /* while it is carried */
    /* Only while the pins are being placed. */
    bool due, under_way, in_circle, measured, still, still_in_spaces;
    struct s2d_pin *waiting; /* goes on once this one is placed */
} s2d_pin;

typedef struct s2d_carried_space {
    s2d_node head;
    s2d_camera *camera;
    uint32_t camera_mask;
    s2d_wide_affine to_world; /* when pins were last placed */
} s2d_carried_space;

typedef struct s2d_pin_carrier {
    s2d_carried_space own, other;
    size_t pins;          /* 0 while it is free */
    s2d_wide_box horizon; /* in the other space. Their points are beyond it */
    double reach;         /* of their nodes from those points, in their own space */
    bool ends, has_new_horizon;
} s2d_pin_carrier;

typedef S2D_ARRAY(s2d_pin_carrier) s2d_pin_carriers;

/* The camera that the nodes with a mask use. */
typedef struct s2d_camera_choice {
    uint32_t mask;
    uint64_t serial; /* or 0 for none */
} s2d_camera_choice;

enum { S2D_MOST_CAMERA_CHOICES = 8 };

/* In the order that they were made. A side table has each node's place here. */
typedef struct s2d_pins {
    s2d_pin *items;
    size_t count, capacity;
    size_t ended;
    s2d_slot_set in_state[S2D_PIN_ENDED]; /* of places */
    s2d_slot_set placing;
    uint64_t cameras;             /* a hash of what decides which cameras they use */
    uint64_t transforms_computed; /* the scene's, when they were last placed */
    /* So that switching a camera on or off is no news unless a pin would use another. */
    s2d_camera_choice choices[S2D_MOST_CAMERA_CHOICES];
    size_t choice_count; /* once it is full, there may be more */
    uint64_t choices_revision;
    /* So that a new horizon is no news to those that are much further. */
    double travelled;               /* the sum of how far each new one has reached beyond the old */
    S2D_ARRAY(double) parked_until; /* by place: while it is parked, it stays far until that sum is this */
    s2d_screens screens;
    s2d_pin_carriers carriers;
    /* Set by the first pin, so that a program with none does not link them. */
    void (*update)(s2d_scene *scene), (*place)(s2d_scene *scene);
} s2d_pins;

/* Ends the pins whose other node is gone, and moves the nodes of the rest. The caller has entered the scene. */
void s2d_update_pins(s2d_scene *scene);
/* Only moves them. */
void s2d_place_pins(s2d_scene *scene);
/* Whether one of their nodes or cameras may have moved since. */
bool s2d_pins_are_behind(s2d_scene *scene);
/* Sets the scene's target, and moves the pinned nodes if that changes it. */
void s2d_retarget(s2d_scene *scene, s2d_target target);
/* For a camera that is being destroyed. */
void s2d_detach_pins_from_camera(s2d_camera *camera);
void s2d_pins_free(const s2d_allocator *allocator, s2d_pins *pins);
/* The pin of a node or of its nearest pinned ancestor, as a place plus 1, or 0. */
uint32_t s2d_pin_over(const s2d_scene *scene, uint32_t slot);

static inline s2d_pin_links *s2d_pin_links_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_PIN, slot);
}

static inline uint32_t s2d_pin_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_pin_links *links = s2d_pin_links_of(scene, slot);
    return links ? links->own : 0;
}

/* For pin_life.c. The first sets the scene's hooks, through which alone a program links the rest. */
void s2d_enable_pins(s2d_scene *scene);
void s2d_set_pin_state(s2d_pins *pins, uint32_t place, s2d_pin_state state);
void s2d_activate_pin(s2d_pins *pins, uint32_t place);
void s2d_activate_pins_of(s2d_pins *pins, const s2d_pin_links *links);
bool s2d_pin_holds_its_other(const s2d_pin *pin);
void s2d_place_pin_at_once(s2d_scene *scene, s2d_pin *pin);

/* pin_life.c */
void s2d_unpin(s2d_node node);
/* Drops the entries of pins that have ended, once they are many. */
void s2d_sweep_pins(s2d_scene *scene);

/* pin_place.c */
/* After it has been placed far from the view, which woke the actions on its node. */
void s2d_put_pinned_actions_to_sleep(const s2d_pin *pin);
/* Brings the camera's s2d_pin_view up to date. */
void s2d_look_for_pins(s2d_camera *camera);
/* Gives a new horizon if the view has reached the old one, or has become far smaller. */
bool s2d_review_horizon(s2d_wide_box near, s2d_wide_box *horizon);
bool s2d_is_beyond(s2d_wide_point at, s2d_wide_box box);
bool s2d_has_parallax(const s2d_scene *scene, uint32_t slot);
bool s2d_repeats(const s2d_scene *scene, uint32_t slot);
/* Its nodes are alive. */
bool s2d_measure_pin(const s2d_pin *pin, s2d_pin_measure *measure);
/* The same for one whose other node is outdated by its actions, which it leaves asleep. It places the pin as of when
 * they fell asleep. False unless it is far wherever they go, and may be deferred. */
bool s2d_place_pin_on_sleeper(s2d_pin *pin);
/* Works out the part that depends on where the spaces are. */
bool s2d_finish_measure(const s2d_pin_desc *desc, s2d_wide_affine parent_to_world, s2d_wide_affine other_space,
                        s2d_pin_measure *measure);
/* These go by its measure. */
void s2d_apply_pin(const s2d_pin *pin, const s2d_pin_view *view, const s2d_pin_view *other_view);
/* In the world, before it is rounded to a pixel. */
s2d_wide_point s2d_exact_pin_point(const s2d_pin_measure *measure);
bool s2d_is_on_one_camera(const s2d_pin *pin);
bool s2d_pin_crosses_screens(const s2d_pin *pin);
/* If it joins two nodes: how far the other is beyond the horizons of its cameras, in the world. Else 0 or less. */
double s2d_pin_distance(const s2d_pin *pin);

static inline bool s2d_pin_is_far(const s2d_pin *pin) {
    return s2d_pin_distance(pin) > 0;
}

/* For one that has just been placed: how many pixels its subtree reaches from the point that it is pinned to, or
 * infinity if that may not be outdated, or a second camera draws it. */
double s2d_pin_reach(const s2d_pin *pin);
/* With less, a node stays unseen for as long as its pin is far. */
double s2d_most_pin_reach(const s2d_camera *camera);

/* pin_queries.c */
void s2d_catch_up_pins_near(s2d_camera *camera);

/* pin_carriers.c */
/* For a pin that has just been placed. False if it must go on being. */
bool s2d_join_carrier(s2d_pin *pin);
/* Brings its measure up to when pins were last placed. */
void s2d_leave_carrier(s2d_pin *pin);
/* The carrier as its spaces and cameras are now. */
s2d_pin_carrier s2d_follow_carrier(s2d_pin_carrier carrier);
bool s2d_is_beyond_carrier_horizon(const s2d_pin *pin, const s2d_pin_carrier *carrier);

#endif
