/* An armature's lifetime and its getters. */
#include "nodes/skeleton/armature.h"

#include "nodes/skeleton/rig.h"

static void free_armature(s2d_dependent *dependent) {
    s2d_armature *armature = S2D_OWNER(dependent, s2d_armature, of_store);
    const s2d_allocator *allocator = &armature->assets->hooks.allocator;
    s2d_list_remove(&dependent->link);
    s2d_reloadable_end(&armature->reader);
    s2d_rig_free(armature->rig);
    s2d_free(allocator, armature->path);
    s2d_free(allocator, (void *)armature->desc.name);
    s2d_free(allocator, (void *)armature->desc.atlas);
    s2d_free(allocator, armature);
}

s2d_armature *s2d_armature_begin(s2d_assets *assets, const char *call) {
    s2d_armature *armature = s2d_allocate(&assets->hooks.allocator, 1, sizeof *armature);
    if (!armature) {
        s2d_fail_within(call);
        return NULL;
    }
    *armature = (s2d_armature){assets, .of_store.end = free_armature, .refs.references = 1};
    s2d_list_push(&assets->dependents, &armature->of_store.link);
    return armature;
}

s2d_armature *s2d_armature_create(s2d_assets *assets, const s2d_armature_desc *desc) {
    s2d_rig *rig = S2D_PRESENT(assets, "store") && S2D_PRESENT(desc, "desc")
                       ? s2d_rig_build(assets, desc, NULL, 0, __func__)
                       : NULL;
    s2d_armature *armature = rig ? s2d_armature_begin(assets, __func__) : NULL;
    if (armature) {
        armature->rig = rig;
    } else {
        s2d_rig_free(rig);
    }
    return armature;
}

s2d_armature *s2d_armature_retain(s2d_armature *armature) {
    if (S2D_PRESENT(armature, "armature")) {
        s2d_ref_retain(&armature->refs);
    }
    return armature;
}

void s2d_armature_release(s2d_armature *armature) {
    if (armature && s2d_ref_release(&armature->refs, "armature", __func__)) {
        free_armature(&armature->of_store);
    }
}

void s2d_armature_drop(s2d_armature *armature) {
    if (armature && s2d_ref_drop(&armature->refs)) {
        free_armature(&armature->of_store);
    }
}

static const s2d_rig_names *names_of(const s2d_armature *armature, s2d_armature_list list, const char *call) {
    if (!armature || (unsigned)list > S2D_ARMATURE_SIBLINGS) {
        (void)(armature ? s2d_fail(call, "%d is no s2d_armature_list", list) : s2d_fail_null(call, "armature"));
        return NULL;
    }
    return &armature->rig->names[list];
}

size_t s2d_armature_count_items(const s2d_armature *armature, s2d_armature_list list) {
    const s2d_rig_names *names = names_of(armature, list, __func__);
    return names ? names->count : 0;
}

const char *s2d_armature_get_item_name(const s2d_armature *armature, s2d_armature_list list, size_t index) {
    const s2d_rig_names *names = names_of(armature, list, __func__);
    if (names && index >= names->count) {
        s2d_fail(__func__, "the index is %zu, but there are %u", index, names->count);
    }
    return names && index < names->count ? names->items[index] : "";
}

float s2d_armature_get_duration(const s2d_armature *armature, const char *animation) {
    const uint32_t index =
        S2D_PRESENT(armature, "armature") ? s2d_rig_find_animation(armature->rig, animation, __func__) : S2D_NONE;
    return index != S2D_NONE ? armature->rig->animations[index].duration : 0;
}
