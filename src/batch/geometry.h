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
    s2d_affine transform;  /* from the node to its quads' stored corners */
    s2d_tint tint;
    s2d_blend blend;
    s2d_state blending;                  /* its operator and operand */
    bool composited;                     /* the kind has seen to how its parts overlap. See isolation.h */
    uint16_t material;                   /* its number, or 0 */
    s2d_material_record material_record; /* the node's share of it */
    bool in_part;                        /* so its quads need that record with no material too. See parts.h */
    uint32_t first_influence;            /* of that part, from the start of the records' block */
    uint32_t flags;                      /* that all its quads have */

    uint32_t state; /* of the next quad */
    bool states_changed, failed;
    s2d_error *failure;                             /* the first, which the kind's later calls must not replace */
    const s2d_texture *recent[S2D_RECENT_TEXTURES]; /* held already. A miss only holds one twice */
    uint32_t recent_states[S2D_RECENT_TEXTURES];
    s2d_frame *modelled; /* held, so that no other frame can take its address */
    s2d_quad_record model;
};

/* Fills the node's mesh by calling its kind. */
bool s2d_emit(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh);

/* For a call that has set the error: the draw fails with the first. It returns false. */
bool s2d_geometry_fail(s2d_geometry *geometry);
/* Discards what has been added. */
void s2d_geometry_restart(s2d_geometry *geometry);
/* What s2d_quad_point() runs across. At first it is the node's size, or its bounds if it has none. */
void s2d_geometry_set_material_box(s2d_geometry *geometry, s2d_rect box);
/* For the quads that follow, as in s2d_state. */
void s2d_geometry_set_operator(s2d_geometry *geometry, s2d_operator op, uint8_t operand);

/* Holds the texture, finds its state, and grows the mesh until `count` more quads fit. If not, the draw fails. */
bool s2d_geometry_make_room(s2d_geometry *geometry, s2d_texture *texture, uint32_t count, const char *call);

/* For a kind that adds one frame many times: all of its quad but the corners. It serves for this emission only. */
typedef struct s2d_quad_model {
    s2d_quad_record record;
    s2d_texture *texture;
} s2d_quad_model;

s2d_quad_model s2d_geometry_model_frame(s2d_geometry *geometry, const s2d_frame *frame);
/* `corners` are in the node's coordinates. */
bool s2d_geometry_add_model(s2d_geometry *geometry, const s2d_quad_model *model, const s2d_corners *corners,
                            const char *call);

/* Adds a part of s2d_frame_drawn(), given in fractions of that, over a box in the node's coordinates. */
bool s2d_geometry_add_frame_part(s2d_geometry *geometry, const s2d_frame *frame, s2d_box box, s2d_box part,
                                 s2d_color color);

/* The quad that the shader would build for the node, which is a sprite. */
void s2d_geometry_add_sprite(s2d_geometry *geometry);

/* One quad, whose edges the shader smooths. `centre` and `radius` are in the node's coordinates. It cannot serve a
 * material, which would see the whole quad. */
bool s2d_geometry_add_rounded_box(s2d_geometry *geometry, s2d_vec2 centre, s2d_vec2 radius, s2d_rounded_box box,
                                  s2d_color color);

/* s2d_geometry_add_triangle_pair(), which samples no pixel outside `limits`. */
bool s2d_geometry_add_within(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4],
                             s2d_box limits);

typedef struct s2d_placed_gradient {
    s2d_texture *ramp;
    bool radial;
    s2d_gradient_place place; /* in the node's coordinates */
} s2d_placed_gradient;

/* A pair of triangles whose colours a gradient multiplies, for a kind that keeps its geometry. Their UVs are ignored.
 */
bool s2d_geometry_add_gradient(s2d_geometry *geometry, const s2d_placed_gradient *gradient,
                               const s2d_vertex vertices[4]);

#endif
