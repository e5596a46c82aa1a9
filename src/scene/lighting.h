/* What any node may say of light: whether it needs any, and whether it blocks it. */
#ifndef S2D_SCENE_LIGHTING_H
#define S2D_SCENE_LIGHTING_H

#include "scene/scene.h"

static inline void s2d_glow_changed(s2d_scene *scene, uint32_t slot) {
    (void)slot;
    scene->groups_revision++;
}

/* Also after a change to a layer's tiles, of which nobody else hears while they are out of view. */
static inline void s2d_occluder_changed(s2d_scene *scene, uint32_t slot) {
    scene->occluders_revision += s2d_table_get(&scene->property_tables[S2D_PROP_OCCLUDER], slot) != NULL;
}

/* Those that have ever been occluders. */
static inline uint64_t s2d_occluder_lanes(const s2d_scene *scene, uint32_t chunk) {
    return s2d_table_lanes(&scene->property_tables[S2D_PROP_OCCLUDER], chunk);
}

static inline bool s2d_may_glow(const s2d_scene *scene) {
    return scene->property_tables_used & (s2d_bit_of(S2D_PROP_UNLIT) | s2d_bit_of(S2D_PROP_GLOW));
}

/* From 0 to 255, which is unlit. */
static inline uint8_t s2d_own_glow(const s2d_scene *scene, uint32_t slot) {
    if (!S2D_IS(&scene->nodes, has_side_data, slot)) {
        return 0;
    }
    const int32_t *unlit = s2d_table_get(&scene->property_tables[S2D_PROP_UNLIT], slot);
    const float *glow = s2d_table_get(&scene->property_tables[S2D_PROP_GLOW], slot);
    return unlit && *unlit ? UINT8_MAX : glow ? (uint8_t)lroundf(*glow * UINT8_MAX) : 0;
}

/* The same with its ancestors'. */
static inline uint8_t s2d_glow_of(const s2d_scene *scene, uint32_t slot) {
    uint8_t most = 0;
    for (; slot; slot = scene->nodes.parents[slot]) {
        const uint8_t own = s2d_own_glow(scene, slot);
        most = own > most ? own : most;
    }
    return most;
}

#endif
