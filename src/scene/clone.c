/* Copying a subtree. */
#include "scene/callbacks.h"
#include "scene/effects.h"
#include "scene/lifetime.h"
#include "scene/picture.h"
#include "scene/place.h"
#include "scene/spaces.h"

#include <stdlib.h>

static const char call[] = "s2d_node_clone";

static void copy_columns(s2d_node original, s2d_node copy) {
    const s2d_nodes *from = &original.scene->nodes;
    s2d_nodes *to = &copy.scene->nodes;
    const uint32_t source = original.index;
    const uint32_t slot = copy.index;
    to->positions[slot] = from->positions[source];
    to->rotations_x[slot] = from->rotations_x[source];
    to->rotations_y[slot] = from->rotations_y[source];
    to->scales_x[slot] = from->scales_x[source];
    to->scales_y[slot] = from->scales_y[source];
    to->ranks[slot].z = from->ranks[source].z;
    to->shapes[slot] = from->shapes[source];
    to->styles[slot] = from->styles[source];
    to->traits[slot].blend = from->traits[source].blend;
    to->traits[slot].flags = from->traits[source].flags;
    s2d_set_add(&copy.scene->pending[S2D_RESTYLED], slot);
    if (!s2d_set_has(&original.scene->updating, source)) {
        s2d_set_remove(&copy.scene->updating, slot);
    }
}

static bool copy_extras(s2d_node original, s2d_node copy) {
    const s2d_extras *from = s2d_find_extras(original.scene, original.index);
    if (!from) {
        return true;
    }
    s2d_extras *to = s2d_edit_extras(copy.scene, copy.index, call);
    if (!to) {
        return false;
    }
    *to = *from;
    to->user = (s2d_destroy_call){0};
    to->name = NULL;
    to->lag = (s2d_lag){0};
    to->snappers = to->pin = 0;
    to->last_pick = 0;
    s2d_adopt_effects(&to->effects);
    if (!s2d_node_set_name(copy, from->name) || !s2d_reserve_space(copy.scene)) {
        return s2d_fail_within(call);
    }
    s2d_review_space(copy.scene, copy.index);
    if (s2d_set_has(&original.scene->interpolated, original.index)) {
        s2d_set_add(&copy.scene->interpolated, copy.index);
    }
    return true;
}

static bool deepen_data(s2d_node original, s2d_node copy, const s2d_kind *kind) {
    if (kind->clone) {
        original.scene->locked++;
        copy.scene->locked++;
        const s2d_error before = s2d_error_save();
        const bool cloned = kind->clone(copy, copy.scene->nodes.data[copy.index]);
        original.scene->locked--;
        copy.scene->locked--;
        if (!cloned) {
            const bool explained = s2d_error_changed(&before);
            return s2d_fail(call, "the clone function of the kind \"%s\" failed%s%s", kind->name ? kind->name : "",
                            explained ? ": " : "", explained ? s2d_last_error() : "");
        }
    }
    s2d_arm_destroy(copy.scene, copy.index);
    return true;
}

typedef struct twins {
    s2d_node original, copy;
} twins;

/* The nodes that have a mask or are one. */
typedef S2D_ARRAY(twins) twin_list;

static bool note_masking(twin_list *masking, s2d_node original, s2d_node copy) {
    const s2d_effects *effects = &s2d_extras_of(original.scene, original.index)->effects;
    return !(s2d_is_alive(effects->mask) || effects->mask_users > 0) ||
           S2D_PUSH(copy.scene->allocator, masking, (twins){original, copy}) || s2d_fail_within(call);
}

static int compare_originals(const void *a, const void *b) {
    const uint32_t first = ((const twins *)a)->original.index;
    const uint32_t second = ((const twins *)b)->original.index;
    return (first > second) - (first < second);
}

/* A mask that was cloned along serves the copies. One outside the subtree serves both, within its scene. */
static bool copy_masks(const twin_list *masking) {
    if (masking->count > 0) {
        qsort(masking->items, masking->count, sizeof *masking->items, compare_originals);
    }
    for (size_t i = 0; i < masking->count; i++) {
        const twins clipped = masking->items[i];
        const s2d_effects *effects = &s2d_extras_of(clipped.original.scene, clipped.original.index)->effects;
        if (!s2d_is_alive(effects->mask)) {
            continue;
        }
        const twins *cloned = bsearch(&(twins){.original = effects->mask}, masking->items, masking->count,
                                      sizeof *cloned, compare_originals);
        const s2d_node mask = cloned ? cloned->copy : effects->mask;
        if (mask.scene != clipped.copy.scene) {
            return s2d_fail(call, "a node's clip mask is outside the subtree, and cannot serve another scene");
        }
        if (!s2d_set_mask(clipped.copy, mask, effects->inverted, call)) {
            return false;
        }
    }
    return true;
}

/* Writes the copy as soon as it exists, so that the caller can take it back on failure. */
static bool clone_one(s2d_node original, s2d_node parent, s2d_node *copy, twin_list *masking) {
    const s2d_kind *kind = s2d_kind_of(original.scene, original.index);
    const bool framed = S2D_IS(&original.scene->nodes, framed, original.index);
    void *data = original.scene->nodes.data[original.index];
    const uint32_t slot = framed ? s2d_spawn(parent, kind, call) : s2d_spawn_with_data(parent, kind, data, call);
    *copy = s2d_handle(parent.scene, slot);
    if (!slot) {
        return false;
    }
    copy_columns(original, *copy);
    if (!copy_extras(original, *copy) || !note_masking(masking, original, *copy)) {
        return false;
    }
    if (framed) {
        s2d_give_frame(parent.scene, slot, data);
    } else {
        s2d_reshape(parent.scene, slot);
    }
    s2d_review_special(parent.scene, slot);
    return framed || deepen_data(original, *copy, kind);
}

static bool clone_descendants(s2d_node original, s2d_node top_copy, twin_list *masking) {
    const s2d_nodes *from = &original.scene->nodes;
    uint32_t last = original.index;
    s2d_node last_copy = top_copy;
    for (uint32_t slot = s2d_walk(from, original.index, last, true); slot;) {
        /* A subtree that is cloned into itself meets its own copy. */
        const bool is_copy = original.scene == top_copy.scene && slot == top_copy.index;
        if (!is_copy) {
            for (; last != from->parents[slot]; last = from->parents[last]) {
                last_copy = s2d_node_get_parent(last_copy);
            }
            if (!clone_one(s2d_handle(original.scene, slot), last_copy, &last_copy, masking)) {
                return false;
            }
            last = slot;
        }
        slot = s2d_walk(from, original.index, slot, !is_copy);
    }
    return true;
}

s2d_node s2d_node_clone(s2d_node node, s2d_node parent) {
    s2d_node copy = {0};
    if (!S2D_ALIVE(node) || !S2D_ALIVE(parent)) {
        return copy;
    }
    if (node.scene->assets != parent.scene->assets) {
        s2d_fail(call, "the parent's scene has another store: share one with s2d_scene_desc.assets");
        return copy;
    }
    s2d_scene_enter(node.scene);
    s2d_scene_enter(parent.scene);
    twin_list masking = {0};
    const bool cloned =
        clone_one(node, parent, &copy, &masking) && clone_descendants(node, copy, &masking) && copy_masks(&masking);
    S2D_FREE_ARRAY(parent.scene->allocator, &masking);
    if (!cloned && copy.scene) {
        const s2d_error cause = s2d_error_save();
        s2d_remove_subtree(parent.scene, copy.index);
        s2d_run_destroy_calls(parent.scene);
        s2d_error_restore(&cause);
    }
    s2d_scene_leave(node.scene);
    return s2d_scene_leave(parent.scene) && cloned ? copy : (s2d_node){0};
}
