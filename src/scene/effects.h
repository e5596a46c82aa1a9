/* Flash, materials, clips and groups: what the scene keeps of them. */
#ifndef S2D_SCENE_EFFECTS_H
#define S2D_SCENE_EFFECTS_H

#include "scene/extras.h"

/* The page aside, a node's own picture has this batch key. */
s2d_batch_key s2d_key_of_effects(const s2d_scene *scene, uint32_t slot);

static inline bool s2d_is_grouped(const s2d_scene *scene, uint32_t slot) {
    return s2d_has_flag(&scene->nodes, slot, S2D_HAS_EFFECTS) && s2d_extras_of(scene, slot)->effects.grouped;
}

/* A layer is a space that is clipped or grouped. */
static inline bool s2d_is_layer(const s2d_effects *effects) {
    return effects->grouped || effects->has_clip_rect || effects->mask.scene != NULL;
}

/* For a node that is being destroyed. */
void s2d_drop_effects(s2d_scene *scene, s2d_effects *effects);
/* For a copy of another node's, which may be in another scene. The mask is left for s2d_set_mask(). */
void s2d_adopt_effects(s2d_effects *effects);
/* `mask` is alive in the node's scene, or null. */
bool s2d_set_mask(s2d_node node, s2d_node mask, bool inverted, const char *call);

#endif
