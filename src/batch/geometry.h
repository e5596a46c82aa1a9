/* Writes what a kind emits into the pool. */
#ifndef S2D_BATCH_GEOMETRY_H
#define S2D_BATCH_GEOMETRY_H

#include "batch/meshes.h"

enum { S2D_RECENT_TEXTURES = 64 };

struct s2d_geometry {
    s2d_camera *camera;
    s2d_scene *scene;
    uint32_t slot;
    s2d_mesh *mesh;
    uint32_t count_before; /* of its quads */
    s2d_affine transform;  /* from the node to its space */
    s2d_tint tint;
    s2d_blend blend;
    s2d_batch_key key; /* with no page */
    bool rekeyed, failed;
    s2d_error *failure; /* the first, which the kind's later calls must not replace */

    const s2d_texture *recent[S2D_RECENT_TEXTURES]; /* held already. A miss only holds one twice */
    s2d_frame *modelled;                            /* held, so that no other frame can take its address */
    s2d_paint model;
};

/* Fills the node's mesh by calling its kind. */
bool s2d_emit(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh);
/* Holds the texture, and grows the mesh's block until `count` more quads fit. If not, the draw fails. */
bool s2d_geometry_make_room(s2d_geometry *geometry, s2d_texture *texture, uint32_t count, const char *call);
/* For a kind that paints once and adds many times. `corners` are in the node's space, and `paint` has its colours. */
bool s2d_geometry_add_painted(s2d_geometry *geometry, s2d_texture *texture, const s2d_corners *corners,
                              const s2d_paint *paint, const char *call);

#endif
