#include "scene/effects.h"

#include "assets/material.h"
#include "assets/store.h"
#include "scene/callbacks.h"
#include "scene/picture.h"
#include "scene/spaces.h"

#include <scene2d/clipping.h>

static const s2d_effects *effects_of(s2d_node node) {
    return &s2d_extras_of(node.scene, node.index)->effects;
}

s2d_batch_key s2d_key_of_effects(const s2d_scene *scene, uint32_t slot) {
    const s2d_effects *effects =
        s2d_has_flag(&scene->nodes, slot, S2D_HAS_EFFECTS) ? &s2d_extras_of(scene, slot)->effects : NULL;
    const uint32_t material = effects && effects->material && !effects->grouped ? effects->material->number : 0;
    return s2d_make_key(material, (s2d_blend)scene->nodes.traits[slot].blend);
}

static void review(s2d_node node) {
    const s2d_effects *effects = effects_of(node);
    s2d_put_flag(&node.scene->nodes, node.index, S2D_HAS_EFFECTS,
                 effects->flash > 0 || effects->material || effects->grouped);
    s2d_set_add(&node.scene->pending[S2D_RESTYLED], node.index);
}

bool s2d_node_set_flash(s2d_node node, float amount) {
    if (!S2D_ALIVE_AND_FINITE(node, amount, 0)) {
        return false;
    }
    amount = s2d_clamp(amount, 0, 1);
    if (amount == effects_of(node)->flash) {
        return true;
    }
    s2d_extras *extras = s2d_edit_extras(node.scene, node.index, __func__);
    if (extras) {
        extras->effects.flash = amount;
        review(node);
    }
    return extras != NULL;
}

float s2d_node_get_flash(s2d_node node) {
    return S2D_ALIVE(node) ? effects_of(node)->flash : 0;
}

bool s2d_node_set_material(s2d_node node, s2d_material *material) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (material && !s2d_check_store(material->assets, node.scene->assets, "material", __func__)) {
        return false;
    }
    s2d_material *old = effects_of(node)->material;
    s2d_extras *extras = material == old ? NULL : s2d_edit_extras(node.scene, node.index, __func__);
    if (!extras) {
        return material == old;
    }
    extras->effects.material = material;
    if (material) {
        s2d_ref_hold(&material->refs);
    }
    if (old) {
        s2d_material_drop(old);
    }
    review(node);
    s2d_reshape(node.scene, node.index);
    return true;
}

s2d_material *s2d_node_get_material(s2d_node node) {
    return S2D_ALIVE(node) ? effects_of(node)->material : NULL;
}

bool s2d_node_set_grouped(s2d_node node, bool grouped) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (grouped == effects_of(node)->grouped) {
        return true;
    }
    s2d_extras *extras = s2d_edit_space_extras(node.scene, node.index, __func__);
    if (!extras) {
        return false;
    }
    const s2d_blend blend = s2d_node_get_blend(node);
    s2d_node_set_blend(node, S2D_BLEND_NORMAL);
    extras->effects.grouped = grouped;
    review(node);
    s2d_node_set_blend(node, blend);
    s2d_reshape(node.scene, node.index);
    s2d_review_space(node.scene, node.index);
    return true;
}

bool s2d_node_get_grouped(s2d_node node) {
    return S2D_ALIVE(node) && effects_of(node)->grouped;
}

/* Cameras keep a mask's quads ready whether they see it or not. */
static void count_mask_user(s2d_node mask, int change) {
    s2d_scene *scene = mask.scene;
    s2d_extras *extras = s2d_is_alive(mask) ? s2d_find_extras(scene, mask.index) : NULL;
    if (!extras) {
        return;
    }
    extras->effects.mask_users += change;
    s2d_set_remove(&scene->masks, mask.index);
    if (extras->effects.mask_users > 0) {
        s2d_set_add(&scene->masks, mask.index);
    }
    s2d_set_add(&scene->changes[S2D_REPAINTED], mask.index);
    scene->keys_revision++;
}

static void set_clip(s2d_node node, s2d_effects *effects, const s2d_rect *rect, s2d_node mask, bool inverted) {
    if (!s2d_node_equal(mask, effects->mask)) {
        count_mask_user(mask, 1);
        count_mask_user(effects->mask, -1);
    }
    effects->has_clip_rect = rect != NULL;
    effects->clip_rect = rect ? *rect : (s2d_rect){0, 0, 0, 0};
    effects->mask = mask;
    effects->inverted = inverted && mask.scene;
    s2d_review_space(node.scene, node.index);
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
    const s2d_effects *now = effects_of(node);
    if (rect ? now->has_clip_rect && s2d_box_equal(s2d_box_of_rect(*rect), s2d_box_of_rect(now->clip_rect))
             : !now->has_clip_rect && !now->mask.scene) {
        return true;
    }
    s2d_extras *extras = s2d_edit_space_extras(node.scene, node.index, __func__);
    if (extras) {
        set_clip(node, &extras->effects, rect, (s2d_node){0}, false);
    }
    return extras != NULL;
}

bool s2d_node_get_clip_rect(s2d_node node, s2d_rect *rect) {
    if (!S2D_ALIVE(node) || !S2D_PRESENT(rect, "result pointer") || !effects_of(node)->has_clip_rect) {
        return false;
    }
    *rect = effects_of(node)->clip_rect;
    return true;
}

bool s2d_set_mask(s2d_node node, s2d_node mask, bool inverted, const char *call) {
    const s2d_effects *now = effects_of(node);
    if (s2d_node_equal(mask, now->mask) && (inverted && mask.scene) == now->inverted && !now->has_clip_rect) {
        return true;
    }
    s2d_extras *extras = s2d_edit_space_extras(node.scene, node.index, call);
    if (!extras || (mask.scene && !s2d_edit_extras(node.scene, mask.index, call))) {
        return false;
    }
    set_clip(node, &extras->effects, NULL, mask, inverted);
    return true;
}

bool s2d_node_set_clip_mask(s2d_node node, s2d_node mask, bool inverted) {
    if (!S2D_ALIVE(node) || (mask.scene && !S2D_ALIVE(mask))) {
        return false;
    }
    if (mask.scene && mask.scene != node.scene) {
        return s2d_fail(__func__, "the mask is in another scene");
    }
    if (mask.scene && !S2D_IS(&node.scene->nodes, drawable, mask.index)) {
        return s2d_fail(__func__, "the mask draws nothing itself, and its children do not count");
    }
    return s2d_set_mask(node, mask.scene ? mask : (s2d_node){0}, inverted, __func__);
}

s2d_node s2d_node_get_clip_mask(s2d_node node) {
    return S2D_ALIVE(node) && s2d_is_alive(effects_of(node)->mask) ? effects_of(node)->mask : (s2d_node){0};
}

bool s2d_node_get_clip_inverted(s2d_node node) {
    return S2D_ALIVE(node) && s2d_is_alive(effects_of(node)->mask) && effects_of(node)->inverted;
}

void s2d_drop_effects(s2d_scene *scene, s2d_effects *effects) {
    count_mask_user(effects->mask, -1);
    scene->keys_revision += effects->mask_users > 0;
    if (effects->material) {
        s2d_material_drop(effects->material);
    }
}

void s2d_adopt_effects(s2d_effects *effects) {
    effects->mask = (s2d_node){0};
    effects->inverted = false;
    effects->mask_users = 0;
    if (effects->material) {
        s2d_ref_hold(&effects->material->refs);
    }
}
