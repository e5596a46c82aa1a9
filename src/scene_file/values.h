/* Comparing and copying properties between two trees, where each refers to its own nodes and cameras. */
#ifndef S2D_SCENE_FILE_VALUES_H
#define S2D_SCENE_FILE_VALUES_H

#include "base/arena.h"
#include "reflection/kinds.h"
#include "scene/clone.h"

typedef S2D_ARRAY(s2d_camera *) s2d_camera_array;
typedef S2D_ARRAY(s2d_node) s2d_node_array;

/* What stands in one tree for each node and camera of another, its model. It borrows the cameras' arrays. */
typedef struct s2d_pairing {
    s2d_clones nodes; /* sorted */
    s2d_camera_array model_cameras, cameras;
} s2d_pairing;

/* It may have been destroyed. The null node if there never was one. */
s2d_node s2d_paired_node(const s2d_pairing *pairing, s2d_node model);
/* The same property of a camera, or else of a node of the same kind. */
s2d_binding s2d_rebind(s2d_binding row, s2d_node node, s2d_camera *camera);
/* The same binding, of the other tree. */
s2d_binding s2d_paired_binding(const s2d_pairing *pairing, s2d_binding model);

/* Visits the properties of a node, or of a camera, that can be set. */
typedef struct s2d_row_cursor {
    s2d_binding binding;
    s2d_row_groups groups;
    size_t group, next;
} s2d_row_cursor;

s2d_row_cursor s2d_rows_of_node(s2d_node node);
s2d_row_cursor s2d_rows_of_camera(s2d_camera *camera);
bool s2d_next_row(s2d_row_cursor *rows);

/* A record that stands for a rectangle or none. A file has it as it has any rectangle. */
static inline bool s2d_is_optional_rect(const s2d_property_desc *desc) {
    return desc->type == S2D_VARIANT_RECORD && desc->members == s2d_rect_members;
}

/* Whether an override of it keeps the members that it leaves out. A frame's borders change with the frame. */
static inline bool s2d_keeps_members(const s2d_property_desc *desc) {
    return desc->type == S2D_VARIANT_RECORD && !s2d_is_optional_rect(desc) && desc->members != s2d_borders_members;
}

/* As s2d_binding_should_save(), but for what follows a bone. */
bool s2d_is_saved(s2d_binding binding);
/* Assets that two loads of a map or an emitter have each made for themselves count as the same. */
bool s2d_values_match(const s2d_property_desc *desc, s2d_variant model, s2d_variant value, const s2d_pairing *pairing);
/* Whether a file would have to set the property to turn the model into what is paired with it, in another scene. A
 * failure to get it counts, so that it comes up again. */
bool s2d_property_differs(s2d_binding model, const s2d_pairing *pairing);
/* Whether its values can refer to nodes or cameras. */
bool s2d_has_references(const s2d_property_desc *desc);
/* Gives `to` the model's value. Without a pairing, that must have no references. */
bool s2d_copy_property(s2d_binding model, s2d_binding to, const s2d_pairing *pairing);

#endif
