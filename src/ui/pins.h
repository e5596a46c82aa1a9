/* Nodes that are kept at a point of a view, or over another node. */
#ifndef S2D_UI_PINS_H
#define S2D_UI_PINS_H

#include "ui/screens.h"

#include <scene2d/pin.h>

typedef struct s2d_pin {
    s2d_node node;  /* stale or null once the pin has ended */
    s2d_node other; /* null for the view */
    s2d_pin_desc desc;
    /* Only while the pins are being placed. */
    bool due, under_way;
    struct s2d_pin *waiting; /* goes on once this one is placed */
} s2d_pin;

/* In the order that they were made. A side table has each node's place here. */
typedef struct s2d_pins {
    s2d_pin *items;
    size_t count, capacity;
    s2d_screens screens;
} s2d_pins;

/* Ends the pins whose other node is gone, and moves the nodes of the rest. The caller has entered the scene. */
void s2d_update_pins(s2d_scene *scene);
/* Sets the scene's target, and moves the pinned nodes if that changes it. */
void s2d_retarget(s2d_scene *scene, s2d_target target);
/* For a camera that is being destroyed. */
void s2d_detach_pins_from_camera(const s2d_camera *camera);
void s2d_pins_free(const s2d_allocator *allocator, s2d_pins *pins);

#endif
