/* A kind that is only there to be picked. */
#include "scene/kinds.h"

#include <scene2d/pick.h>

/* Having this function makes cameras look for the node. */
static void emit_nothing(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node, (void)data, (void)geometry;
}

s2d_node s2d_hit_area_create(s2d_node parent, float width, float height) {
    static const s2d_kind kind = {.name = "hit area", .emit = emit_nothing, .picked_by_size = true, .built_in = true};
    return S2D_ALIVE(parent) ? s2d_spawn_centered(parent, &kind, NULL, (s2d_vec2){width, height}, __func__)
                             : (s2d_node){0};
}
