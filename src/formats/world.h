/* Levels at their places, from LDtk or from Tiled. */
#ifndef S2D_FORMATS_WORLD_H
#define S2D_FORMATS_WORLD_H

#include "base/memory.h"
#include "formats/document/document.h"

#include <scene2d/world.h>

/* Start with `hooks` and `arena`, which gets all that the rest points to. */
typedef struct s2d_world_data {
    const s2d_hooks *hooks;
    s2d_arena *arena;
    s2d_world_info info; /* with no levels or bounds */
    S2D_ARRAY(s2d_world_level)
    levels; /* unlinked. A Tiled map whose size is not given has none, at its top-left corner */
} s2d_world_data;

bool s2d_world_add_level(s2d_world_data *world, const s2d_element *element, s2d_world_level level);

bool s2d_is_tiled_world(const s2d_element *root);
bool s2d_tiled_read_world(s2d_world_data *world, const s2d_document *document);

#endif
