/* Nodes that are kept at a point of a view, or over another node. A pin rests until one of its nodes or cameras
 * moves. */
#ifndef S2D_UI_PINS_H
#define S2D_UI_PINS_H

#include "camera/camera.h"
#include "ui/screens.h"

#include <scene2d/pin.h>

/* What a pin depends on, but for where its cameras look. */
typedef struct s2d_pin_measure {
    s2d_camera *camera, *other_camera;
    s2d_wide_point point, offset; /* in the world */
    s2d_wide_affine to_parent;    /* from there */
    bool has_parallax;            /* so that it holds only while the cameras stand still */
} s2d_pin_measure;

typedef enum s2d_pin_state {
    S2D_PIN_ACTIVE,  /* measured in each update */
    S2D_PIN_RESTING, /* placed by its last measure when its cameras move */
    S2D_PIN_PARKED,  /* too far from the view for that to matter */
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
    /* Only while the pins are being placed. */
    bool due, under_way, in_circle, still;
    struct s2d_pin *waiting; /* goes on once this one is placed */
} s2d_pin;

/* In the order that they were made. A side table has each node's place here. */
typedef struct s2d_pins {
    s2d_pin *items;
    size_t count, capacity;
    size_t ended;
    s2d_slot_set in_state[S2D_PIN_ENDED]; /* of places */
    s2d_slot_set placing;
    uint64_t cameras;             /* a hash of what decides which cameras they use */
    uint64_t transforms_computed; /* the scene's, when they were last placed */
    s2d_screens screens;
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

/* pin_place.c */
/* Brings the camera's s2d_pin_view up to date. */
void s2d_look_for_pins(s2d_camera *camera);
/* Its nodes are alive. */
bool s2d_measure_pin(const s2d_pin *pin, s2d_pin_measure *measure);
/* These go by its measure. */
void s2d_apply_pin(const s2d_pin *pin, const s2d_pin_view *view, const s2d_pin_view *other_view);
bool s2d_pin_crosses_screens(const s2d_pin *pin);
/* Whether it joins two nodes, and the other is beyond its camera's horizon. */
bool s2d_pin_is_far(const s2d_pin *pin);
/* For one between two cameras, which has just been placed: whether its node stays unseen for as long as it is far. */
bool s2d_may_defer_pin(const s2d_pin *pin);

#endif
