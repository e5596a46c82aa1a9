/* The entries of the plain setters of nodes and cameras, which do nothing unless the setter fails. See assets/calls.h.
 */
#ifndef S2D_SCENE_SETTER_ENTRY_H
#define S2D_SCENE_SETTER_ENTRY_H

#include "assets/calls.h"
#include "scene/outdated.h"

/* Always false. */
S2D_COLD bool s2d_setter_failed(const s2d_scene *scene, const char *name);

#define S2D_SETTER_ENTRY(name, scene, parameters, arguments)                                                           \
    S2D_ENTRY(bool, name, parameters) {                                                                                \
        return name##_impl arguments || s2d_setter_failed(scene, #name);                                               \
    }

/* For one that a crowd calls in every frame. This goes in the setter's own file, which Generated.cmake must list. If
 * the node is alive and the arguments are `valid`, the setter cannot fail, and the entry compiles to the setter alone.
 * The setter leaves it to its entry, or to a caller inside the library, to have an outdated node catch up. */
#define S2D_HOT_SETTER_ENTRY(name, node, parameters, arguments, valid)                                                 \
    static S2D_COLD bool name##_checked parameters {                                                                   \
        if (s2d_is_alive(node)) {                                                                                      \
            s2d_catch_up((node).scene, (node).index);                                                                  \
        }                                                                                                              \
        return name##_impl arguments || s2d_setter_failed((node).scene, #name);                                        \
    }                                                                                                                  \
    S2D_FLATTEN S2D_ENTRY(bool, name, parameters) {                                                                    \
        return S2D_LIKELY(s2d_is_alive(node) && !s2d_is_outdated((node).scene, (node).index) && (valid))               \
                   ? name##_impl arguments                                                                             \
                   : name##_checked arguments;                                                                         \
    }

#endif
