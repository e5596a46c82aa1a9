/** @file
 * Any property of a node or a camera by its name, for editors, files and other languages.
 *
 *     s2d_node_set_property(title, "style.size", s2d_variant_from_number(32));
 *     double x = s2d_node_get_property(hero, "position.x").number;
 *
 * A *path* is a property's name, and then after each dot a member's name or an item's index: "filters.0.radius". For
 * the custom properties of maps, see property.h. */
#ifndef SCENE2D_REFLECTION_H
#define SCENE2D_REFLECTION_H

#include <scene2d/action.h>
#include <scene2d/kind.h>
#include <scene2d/variant.h>

S2D_BEGIN_DECLS

/** A path that has been looked up. It is plain data, with nothing to free. {0} is null, and a failure gives that. */
typedef struct s2d_binding {
    s2d_node node;      /**< Whose it is, or a camera's root. Put in any node of the same kind to reuse it. */
    s2d_camera *camera; /**< Whose it is, or NULL. The binding fails once that is destroyed. */
    const s2d_property_desc *desc; /**< What the path ends at. */
    const s2d_property_desc *top;  /**< The property that it starts at. */
    const s2d_kind *kind;          /**< Private. */
    uint64_t camera_serial;        /**< Private. */
    uint32_t steps[6], step_count; /**< Private. */
} s2d_binding;

/** Looks a path up. An index need not exist yet. */
S2D_API s2d_binding s2d_node_bind(s2d_node node, const char *path);
/** Likewise for a camera. */
S2D_API s2d_binding s2d_camera_bind(s2d_camera *camera, const char *path);
/** Lists its properties, its kind's first, in an order in which they can be set on a new node. */
S2D_API size_t s2d_node_list_properties(s2d_node node, s2d_binding *bindings, size_t capacity);
/** Likewise for a camera. */
S2D_API size_t s2d_camera_list_properties(s2d_camera *camera, s2d_binding *bindings, size_t capacity);
/** How many members or items it has now. 0 for a type that has none. */
S2D_API size_t s2d_binding_count_members(s2d_binding binding);
/** One of those. */
S2D_API s2d_binding s2d_binding_get_member(s2d_binding binding, size_t index);

/** Its value. What that points to is borrowed until the node or camera changes, and a record or a list only until
 * another is got from the scene. A member of a record that is NULL reads as zero. */
S2D_API s2d_variant s2d_binding_get(s2d_binding binding);
/** Sets it as its own setter would, and copies what the value points to. Fails for a value of another type, or outside
 * the range. Setting a member of a record that is NULL starts that from zeros. */
S2D_API bool s2d_binding_set(s2d_binding binding, s2d_variant value);
/** Whether a new node or camera needs this property set to become like this one. It does not if the property has its
 * initial value, follows from something else such as a frame or a layout, or is read-only or transient. */
S2D_API bool s2d_binding_should_save(s2d_binding binding);

/** Looks a path up, and gets it. */
S2D_API s2d_variant s2d_node_get_property(s2d_node node, const char *path);
/** Looks a path up, and sets it. */
S2D_API bool s2d_node_set_property(s2d_node node, const char *path, s2d_variant value);
/** The same for a camera. */
S2D_API s2d_variant s2d_camera_get_property(s2d_camera *camera, const char *path);
/** Likewise. */
S2D_API bool s2d_camera_set_property(s2d_camera *camera, const char *path, s2d_variant value);

/** An action that takes a property of the node that it runs on to a goal, by s2d_variant_mix(). A path that is unknown,
 * or leads to anything but numbers, a colour, a bool or an enum, is refused when it is run. A value that the setter
 * refuses, as for an item that is gone, is left out. It takes over from an earlier one with the same path.
 *
 * For position, rotation, scale, size, skew, color, opacity and flash, this is the usual action of action.h. */
S2D_API S2D_NODISCARD s2d_action s2d_tween_property(const char *path, s2d_variant goal, float seconds, s2d_ease ease);
/** The same for a camera's. Run it on any node of the camera's scene. Once it runs, it may outlast the camera. */
S2D_API S2D_NODISCARD s2d_action s2d_tween_camera_property(s2d_camera *camera, const char *path, s2d_variant goal,
                                                           float seconds, s2d_ease ease);

/** Lists the names of the built-in kinds that s2d_node_create_by_name() makes. Maps and worlds come from files. */
S2D_API size_t s2d_list_kinds(const char **names, size_t capacity);
/** Lets s2d_node_create_by_name() and scene files make nodes of a game's kind, by its name. Saving needs no such call.
 */
S2D_API bool s2d_assets_add_kind(s2d_assets *assets, const s2d_kind *kind);
/** A node of a built-in kind, or of one that was added to its store, whose properties have their initial values. A
 * game's data starts as zeros, and then each property that has another initial value is set. */
S2D_API s2d_node s2d_node_create_by_name(s2d_node parent, const char *kind);
/** Whether its parent makes it by itself, so that it and its subtree should not be saved: a list view's row, or the
 * label of a text field. */
S2D_API bool s2d_node_is_generated(s2d_node node);

S2D_END_DECLS

#endif
