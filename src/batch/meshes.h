/* What node kinds have emitted for one camera. A node has a mesh only while the camera sees it, or needs it for a mask.
 */
#ifndef S2D_BATCH_MESHES_H
#define S2D_BATCH_MESHES_H

#include "base/box_tree.h"
#include "batch/batch.h"
#include "scene/style.h"
#include "visibility/visible_set.h"

/* What a transform does to lengths and angles: the products of its axes with each other. Turning changes none. */
typedef struct s2d_metric {
    double xx, xy, yy, area;
} s2d_metric;

typedef S2D_ARRAY(uint64_t) s2d_key_array;

/* What places a node's skinned quads. See parts.h. */
typedef struct s2d_mesh_pose {
    const s2d_vec2 *texels;
    uint32_t count;
    uint32_t revision, layout; /* one advances with the texels, and one when the quads no longer serve */
} s2d_mesh_pose;

typedef struct s2d_mesh {
    s2d_mesh_pose (*pose_of)(s2d_node node); /* or NULL */
    uint32_t pose_revision, pose_layout;
    s2d_pool_block pose_block; /* among the batch's poses */

    s2d_pool_block block, material_block;
    uint32_t count, material_count;
    bool isolated; /* it is drawn into a picture first, which the node's opacity and blend mode then apply to */
    S2D_ARRAY(s2d_texture *) textures; /* held */
    s2d_key_array keys, animated_keys; /* see patch.h. The kind keeps the second: those that change by themselves */
    s2d_box_tree boxes;                /* of its quads' stored corners, from the first pick since they were emitted */

    struct s2d_sorted_quads *sorted; /* or NULL */
    /* What the kind was told of the view, if it asked. */
    bool partial, asked_scale;
    s2d_box part;
    s2d_metric metric;                 /* from the node to pixels */
    float least_scaling, most_scaling; /* optional: the quads serve while each axis is scaled by a factor between */
    /* Only the longer axis counts. At a scale nearby the quads are only less sharp, so a crowd is emitted again over a
     * few draws. */
    bool has_glyphs;
} s2d_mesh;

/* With what a draw needs of most meshes, so that listing or scaling a crowd reads none of them. */
typedef struct s2d_mesh_entry {
    s2d_mesh *mesh;
    uint32_t first, count, state; /* of its quads. The count is 0 unless they share a state and are never patched */
    float most_shear; /* it serves while a metric's xy is within this share of its area, and xx and yy in this box */
    s2d_box scales;
} s2d_mesh_entry;

/* All zero is empty. */
typedef struct s2d_meshes {
    s2d_side_table table;                 /* of s2d_mesh_entry, for the visible set's `meshed` */
    s2d_watcher watcher;                  /* from the first mesh on */
    s2d_slot_set local, partial, scaled;  /* whose kind keeps its geometry, and asked for each of those things */
    s2d_slot_set translucent;             /* when they were emitted. Only then may their parts need isolating */
    s2d_slot_set posed;                   /* see parts.h */
    s2d_slot_set sorted;                  /* see sorted_quads.h */
    S2D_ARRAY(s2d_wide_affine) to_pixels; /* by open space, with no shift */
    uint64_t views_revision, openings;    /* the visible set's */
    uint64_t poses_revision;              /* the scene's */
    s2d_slot_set lagging;                 /* that wait to be emitted for their new scale */
    size_t lagging_quads;                 /* that have joined those since there were none */

    uint64_t revision; /* advances when a mesh's place in the pool, length or states change */
} s2d_meshes;

/* NULL for a sprite that is drawn straight from the columns. */
static inline s2d_mesh *s2d_mesh_of(const s2d_camera *camera, uint32_t slot) {
    const s2d_mesh_entry *entry = s2d_table_get(&camera->meshes->table, slot);
    return entry ? entry->mesh : NULL;
}

/* Whether it shares no draw call with its neighbours. */
static inline bool s2d_is_drawn_apart(const s2d_nodes *nodes, uint32_t slot, const s2d_mesh *mesh) {
    return mesh->isolated || s2d_quad_blend(nodes, slot) > S2D_BLEND_SCREEN;
}

/* Gives up all that it holds. */
void s2d_empty_mesh(s2d_scene *scene, s2d_mesh *mesh);

/* After s2d_cull(). Runs the game's code. */
bool s2d_meshes_update(s2d_camera *camera);
/* Goes with s2d_empty_visible_set(). */
void s2d_meshes_drop_all(s2d_camera *camera);
void s2d_meshes_free(s2d_camera *camera);

/* The part of a node's picture that the camera sees, in the node's space. */
s2d_box s2d_part_in_view(const s2d_camera *camera, uint32_t slot, float margin);
float s2d_pixel_scale_of(const s2d_camera *camera, uint32_t slot);
s2d_affine s2d_pixel_stretch_of(const s2d_camera *camera, uint32_t slot);

#endif
