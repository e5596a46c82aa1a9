#include "scene/effects.h"

#include "assets/material.h"
#include "scene/bounds.h"
#include "scene/filters.h"
#include "scene/masks.h"
#include "scene/outdated.h"
#include "scene/spaces.h"
#include "scene/tree.h"

#include <scene2d/clipping.h>

static void drop_material(s2d_scene *scene, uint32_t slot, void *value) {
    s2d_material *material = *(s2d_material **)value;
    (void)scene;
    (void)slot;
    if (material) {
        s2d_material_drop(material);
    }
}

bool s2d_node_set_material(s2d_node node, s2d_material *material) {
    static const s2d_side_type type = {S2D_SIDE_MATERIAL, sizeof(s2d_material *), drop_material};
    if (!S2D_ALIVE(node) ||
        (material && !s2d_check_store(material->assets, node.scene->assets, "material", __func__))) {
        return false;
    }
    if (material == s2d_material_of(node.scene, node.index)) {
        return true;
    }
    s2d_material **held = s2d_side_edit(node.scene, &type, node.index, __func__);
    if (!held) {
        return false;
    }
    if (material) {
        s2d_ref_hold(&material->refs);
    }
    drop_material(node.scene, node.index, held);
    *held = material;
    s2d_shape_changed(node.scene, node.index); /* a material covers what a packer trimmed away */
    s2d_mark_repainted(node.scene, node.index);
    node.scene->groups_revision += s2d_has_flag(&node.scene->nodes, node.index, S2D_GROUPED);
    return true;
}

s2d_material *s2d_node_get_material(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_material_of(node.scene, node.index) : NULL;
}

bool s2d_node_set_grouped(s2d_node node, bool grouped) {
    return S2D_ALIVE(node) &&
           S2D_SET(node, S2D_PROP_GROUPED, integer, s2d_stays_grouped(node.scene, node.index, grouped));
}

bool s2d_node_get_grouped(s2d_node node) {
    const s2d_filter_chain *chain = S2D_ALIVE(node) ? s2d_filters_of(node.scene, node.index) : NULL;
    return chain && (chain->filters.count > 0 ? chain->grouped : S2D_GET(node, S2D_PROP_GROUPED, integer));
}

const s2d_clip *s2d_clip_of(const s2d_scene *scene, uint32_t slot) {
    static const s2d_clip none;
    const s2d_clip *clip = s2d_side_get(scene, S2D_SIDE_CLIP, slot);
    return clip ? clip : &none;
}

void s2d_repaint_if_masked(s2d_scene *scene, uint32_t slot) {
    enum { FEW = 256 };
    uint32_t clipped = s2d_set_is_empty(&scene->masks) ? S2D_NO_SLOT : slot;
    while (clipped && !s2d_clip_of(scene, clipped)->mask.scene) {
        clipped = scene->nodes.parents[clipped];
    }
    uint32_t next = clipped ? slot : S2D_NO_SLOT;
    for (int count = 0; next && count < FEW; count++, next = s2d_walk(&scene->nodes, slot, next, true)) {
        if (!S2D_IS(&scene->nodes, sprites, next)) {
            s2d_mark_for_emit(scene, next);
        }
    }
    if (!next) {
        return;
    }
    /* Only what is in view has geometry. */
    S2D_FOR_EACH_CHUNK (chunk, &scene->in_view) {
        const s2d_chunk *own = &scene->nodes.chunks[chunk];
        S2D_FOR_EACH_LANE (other, chunk, scene->in_view.words[chunk] & own->drawable & ~own->sprites) {
            if (s2d_is_within(&scene->nodes, other, slot)) {
                s2d_mark_for_emit(scene, other);
            }
        }
    }
}

static s2d_mask_users *users_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_side_get(scene, S2D_SIDE_MASK_USERS, slot);
}

static void join_mask(s2d_node mask, uint32_t slot) {
    s2d_mask_users *list = users_of(mask.scene, mask.index), *own = users_of(mask.scene, slot);
    own->previous = S2D_NO_SLOT;
    own->next = list->first;
    if (list->first) {
        users_of(mask.scene, list->first)->previous = slot;
    }
    list->first = slot;
    s2d_review_masks(mask.scene, mask.index);
}

static void leave_mask(s2d_node mask, uint32_t slot) {
    if (!s2d_is_alive(mask)) {
        return;
    }
    const s2d_mask_users own = *users_of(mask.scene, slot);
    *(own.previous ? &users_of(mask.scene, own.previous)->next : &users_of(mask.scene, mask.index)->first) = own.next;
    if (own.next) {
        users_of(mask.scene, own.next)->previous = own.previous;
    }
    s2d_review_masks(mask.scene, mask.index);
}

_Static_assert(S2D_SIDE_CLIP < S2D_SIDE_MASK_USERS, "a clip is dropped while its place in the list is there");

static void drop_clip(s2d_scene *scene, uint32_t slot, void *value) {
    (void)scene;
    leave_mask(((const s2d_clip *)value)->mask, slot);
}

/* There is room for all that it needs. */
static void change_clip(s2d_scene *scene, uint32_t slot, s2d_clip given) {
    s2d_clip *clip = s2d_side_get(scene, S2D_SIDE_CLIP, slot);
    const s2d_node old_mask = clip->mask;
    *clip = given;
    if (!s2d_node_equal(given.mask, old_mask)) {
        leave_mask(old_mask, slot);
        if (given.mask.scene) {
            join_mask(given.mask, slot);
        }
        s2d_review_masks(scene, slot);
        s2d_repaint_if_masked(scene, slot);
    }
    s2d_review_space(scene, slot);
}

void s2d_release_masks(s2d_scene *scene, uint32_t top) {
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        while (s2d_is_mask(scene, slot)) {
            const uint32_t clipped = users_of(scene, slot)->first;
            s2d_catch_up(scene, clipped);
            change_clip(scene, clipped, (s2d_clip){.has_rect = false});
        }
    }
}

static bool set_clip(s2d_node node, s2d_clip given, const char *call) {
    static const s2d_side_type clip_type = {S2D_SIDE_CLIP, sizeof(s2d_clip), drop_clip};
    static const s2d_side_type users_type = {S2D_SIDE_MASK_USERS, sizeof(s2d_mask_users), NULL};
    s2d_catch_up(node.scene, node.index);
    const s2d_clip old = *s2d_clip_of(node.scene, node.index);
    if (s2d_node_equal(given.mask, old.mask) && given.inverted == old.inverted && given.has_rect == old.has_rect &&
        s2d_box_equal(s2d_box_of_rect(given.rect), s2d_box_of_rect(old.rect))) {
        return true;
    }
    /* Another rectangle leaves its space as it is, so a tween can catch up even while a pass walks the tree. */
    const bool has_room = ((old.has_rect && given.has_rect) || s2d_reserve_space_for(node.scene, node.index, call)) &&
                          s2d_side_edit(node.scene, &clip_type, node.index, call) &&
                          (!given.mask.scene || (s2d_side_edit(node.scene, &users_type, given.mask.index, call) &&
                                                 s2d_side_edit(node.scene, &users_type, node.index, call)));
    if (has_room) {
        change_clip(node.scene, node.index, given);
    }
    return has_room;
}

bool s2d_node_set_clip_rect(s2d_node node, const s2d_rect *rect) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (rect && !s2d_finite_rect(*rect)) {
        return s2d_fail_not_finite(__func__);
    }
    if (rect && (rect->w < 0 || rect->h < 0)) {
        return s2d_fail(__func__, "a size of %g x %g is negative", rect->w, rect->h);
    }
    return set_clip(node, rect ? (s2d_clip){.rect = *rect, .has_rect = true} : (s2d_clip){.has_rect = false}, __func__);
}

bool s2d_node_get_clip_rect(s2d_node node, s2d_rect *rect) {
    if (!S2D_ALIVE(node) || !S2D_PRESENT(rect, "result pointer") || !s2d_clip_of(node.scene, node.index)->has_rect) {
        return false;
    }
    s2d_catch_up(node.scene, node.index);
    *rect = s2d_clip_of(node.scene, node.index)->rect;
    return true;
}

bool s2d_set_mask(s2d_node node, s2d_node mask, bool inverted, const char *call) {
    return set_clip(node, (s2d_clip){.mask = mask, .inverted = inverted && mask.scene}, call);
}

bool s2d_node_set_clip_mask(s2d_node node, s2d_node mask, bool inverted) {
    if (!S2D_ALIVE(node) || (mask.scene && !S2D_ALIVE(mask))) {
        return false;
    }
    if (mask.scene && mask.scene != node.scene) {
        return s2d_fail(__func__, "the mask is in another scene");
    }

    return s2d_set_mask(node, mask.scene ? mask : (s2d_node){0}, inverted, __func__);
}

s2d_node s2d_node_get_clip_mask(s2d_node node) {
    const s2d_node mask = S2D_ALIVE(node) ? s2d_clip_of(node.scene, node.index)->mask : (s2d_node){0};
    return s2d_is_alive(mask) ? mask : (s2d_node){0};
}

bool s2d_node_get_clip_inverted(s2d_node node) {
    const s2d_clip *clip = S2D_ALIVE(node) ? s2d_clip_of(node.scene, node.index) : NULL;
    return clip && s2d_is_alive(clip->mask) && clip->inverted;
}
