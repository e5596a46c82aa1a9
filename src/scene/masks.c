#include "scene/masks.h"

#include "scene/style.h"
#include "scene/tree.h"

/* Whether a node is part of any mask that its parent is part of. */
static bool joins_parent(const s2d_scene *scene, uint32_t slot) {
    const uint32_t parent = scene->nodes.parents[slot];
    const s2d_node own = s2d_clip_of(scene, slot)->mask;
    const s2d_node parents = s2d_clip_of(scene, parent)->mask;
    return !s2d_has_flag(&scene->nodes, slot, S2D_HIDDEN) && !(s2d_is_alive(parents) && parents.index == parent) &&
           !(s2d_is_alive(own) && s2d_is_within(&scene->nodes, parent, own.index));
}

/* Returns whether it is part of a mask, or was. */
static bool review(s2d_scene *scene, uint32_t slot) {
    const bool member = S2D_IS(&scene->nodes, alive, slot) &&
                        (s2d_is_mask(scene, slot) ||
                         (s2d_set_has(&scene->masks, scene->nodes.parents[slot]) && joins_parent(scene, slot)));
    const bool was_member = s2d_set_has(&scene->masks, slot);
    scene->masks_revision += member || was_member;
    if (member) {
        s2d_set_add(&scene->masks, slot);
    } else {
        s2d_set_remove(&scene->masks, slot);
    }
    if (member && !was_member && S2D_IS(&scene->nodes, starts_space, slot)) {
        s2d_set_add(&scene->changes[S2D_CHANGED_POSITION], slot); /* the space index may have left it out as hidden */
    }
    if (member || was_member) {
        s2d_mark_for_emit(scene, slot);
    }
    return member || was_member;
}

void s2d_review_masks(s2d_scene *scene, uint32_t slot) {
    for (uint32_t next = slot; next;) {
        const bool involved = review(scene, next);
        next = s2d_walk(&scene->nodes, slot, next, involved && S2D_IS(&scene->nodes, alive, next));
    }
}

uint32_t s2d_walk_mask(const s2d_scene *scene, uint32_t mask, uint32_t slot) {
    slot = s2d_walk(&scene->nodes, mask, slot, true);
    while (slot && !joins_parent(scene, slot)) {
        slot = s2d_walk(&scene->nodes, mask, slot, false);
    }
    return slot;
}

bool s2d_is_part_of_mask(const s2d_scene *scene, uint32_t mask, uint32_t slot) {
    while (slot != mask && s2d_set_has(&scene->masks, slot) && joins_parent(scene, slot)) {
        slot = scene->nodes.parents[slot];
    }
    return slot == mask;
}

bool s2d_mask_applies(s2d_node mask, const uint32_t *open, uint32_t depth) {
    bool applies = s2d_is_alive(mask) && depth < S2D_MAX_MASK_DEPTH;
    for (uint32_t i = 0; applies && i < depth; i++) {
        applies = open[i] != mask.index;
    }
    return applies;
}

float s2d_mask_gain(const s2d_scene *scene, uint32_t mask, uint32_t clipped) {
    const s2d_nodes *nodes = &scene->nodes;
    /* A group that is the mask applies what it inherits to its picture. One around the mask passes nothing down. */
    const bool is_group = s2d_has_flag(nodes, mask, S2D_GROUPED);
    uint32_t common = mask;
    uint32_t depths[2] = {s2d_depth_of(nodes, mask), s2d_depth_of(nodes, clipped)};
    while (common != clipped) {
        if (depths[0] < depths[1]) {
            clipped = nodes->parents[clipped];
            depths[1]--;
        } else if (common != mask && s2d_has_flag(nodes, common, S2D_GROUPED)) {
            return 1;
        } else {
            common = nodes->parents[common];
            depths[0]--;
        }
    }
    const uint16_t shared = common == mask && is_group ? s2d_tint_of(scene, mask).a : nodes->tints[common].a;
    return (float)UINT16_MAX / (float)(shared > 0 ? shared : 1);
}
