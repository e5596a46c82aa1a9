/* Whether a camera draws any of a node in an area of its target: the renderer's rules, followed without GL. */
#ifndef S2D_PICKING_PROBE_H
#define S2D_PICKING_PROBE_H

#include "picking/overlap.h"

/* The least alpha that can change a pixel. */
#define S2D_FAINTEST (0.5 / 255)

typedef struct s2d_probe {
    s2d_camera *camera; /* after s2d_begin_query() */
    s2d_wide_box area;  /* in pixels, and within the camera's */
    double min_alpha;   /* of the texture times the masks. 0 does not look at the texture */
    bool by_size;       /* heeds s2d_kind::picked_by_size */
    bool skips_clear;   /* passes through emitted quads whose every corner is clear, as a faded particle's is */
    /* Leaves out the clips of the node's outermost so many layers. */
    uint32_t ignored_layers;
    /* Their opaque backgrounds hide the node. They have looked. */
    s2d_camera *const *cameras_above;
    size_t count_above;

    /* Of a node that is drawn in bands, only the quads with these y keys count. */
    bool in_bands;
    uint32_t first_y_key, last_y_key;
    /* For the last node's space, as the next is likely to be in it too. */
    s2d_pick_area mapped;
} s2d_probe;

typedef struct s2d_touch {
    s2d_wide_point pixel;
    s2d_wide_point offset; /* of the copy that is there, in the node's space's coordinates */
} s2d_touch;

/* For a node that the camera sees. Writes one place where it shows. */
bool s2d_probe_node(s2d_probe *probe, uint32_t slot, s2d_touch *touch);

/* Aims the probe at what is drawn just before `place` in a final order, steps back past that, and gives its node. */
uint32_t s2d_aim_probe(s2d_probe *probe, const s2d_slot_array *order, size_t *place);
/* The top node that shows in the probe's area and is drawn after all that `slot` has there, or S2D_NO_SLOT. */
uint32_t s2d_find_node_over(s2d_probe probe, uint32_t slot);
/* Whether its opacity, or that of a group around it, leaves nothing of it. */
bool s2d_is_faded_out(s2d_camera *camera, uint32_t slot);

#endif
