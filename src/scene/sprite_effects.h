/* The effects that break no batch: outlines, coloured flashes, a material's values and its padding. */
#ifndef S2D_SCENE_SPRITE_EFFECTS_H
#define S2D_SCENE_SPRITE_EFFECTS_H

#include "scene/effects.h"

/* Of an outline, in texels. */
#define S2D_SOFT_EDGE 1.5F

/* Whether any node has ever had one that is drawn without a material. */
static inline bool s2d_has_sprite_effects(const s2d_scene *scene) {
    return scene->property_tables_used & (s2d_bit_of(S2D_PROP_FLASH_COLOR) | s2d_bit_of(S2D_PROP_OUTLINE_WIDTH));
}

/* Those that may have an outline or a material, and so a margin. */
static inline uint64_t s2d_lanes_with_effects(const s2d_scene *scene, uint32_t chunk) {
    return s2d_table_lanes(&scene->property_tables[S2D_PROP_OUTLINE_WIDTH], chunk) |
           s2d_table_lanes(&scene->side_tables[S2D_SIDE_MATERIAL], chunk);
}

static inline bool s2d_may_have_margin(const s2d_scene *scene, uint32_t slot) {
    return s2d_lanes_with_effects(scene, s2d_chunk_of(slot)) & s2d_bit_of(slot);
}

/* 0 unless it is a sprite. */
float s2d_outline_width_of(const s2d_scene *scene, uint32_t slot);
/* Grows a box of the node's own coordinates by what an outline or padding adds to a sprite's quad. */
s2d_box s2d_with_margin(const s2d_scene *scene, uint32_t slot, s2d_box box);
/* The sprites that have a margin. */
uint64_t s2d_lanes_with_margin(const s2d_scene *scene, uint32_t chunk);
/* Of its own flash under those of its ancestors, which are up to date. */
s2d_color s2d_flash_color_of(const s2d_scene *scene, uint32_t slot);

#endif
