/* Bindings for the library's own use. Errors name `call`. */
#ifndef S2D_REFLECTION_BINDINGS_H
#define S2D_REFLECTION_BINDINGS_H

#include "scene/writer.h"

#include <scene2d/reflection.h>

/* For a camera, or if that is NULL for the node, which is alive. */
s2d_binding s2d_bind(s2d_node node, s2d_camera *camera, const char *path, const char *call);
/* It leaves alone what the game was lent last, and so of a record or a list only the type and the count can be used. */
s2d_variant s2d_peek_bound(const s2d_binding *binding, const char *call);
/* Its value as text, for a binding that is sound. */
bool s2d_write_bound(s2d_writer *writer, const s2d_binding *binding, const char *call);
bool s2d_set_bound(const s2d_binding *binding, s2d_variant value, const char *call);
bool s2d_check_writable(const s2d_binding *binding, const char *call);
/* For a member that is `never_zero`: turns zero into what is too small to be seen. */
s2d_variant s2d_avoid_zero(const s2d_property_desc *member, s2d_variant value);
/* Whether getting or setting it does. */
bool s2d_runs_games_code(const s2d_binding *binding);

#endif
