#include "scene/clone.h"

#include "base/search.h"
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/effects.h"
#include "scene/filters.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"
#include "scene/masks.h"
#include "scene/spaces.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"

#include <scene2d/clipping.h>
#include <stdlib.h>

static const char call[] = "s2d_node_clone";

/* What a node holds, and the property table does not list. Masks and pins follow once every copy exists. */
static bool copy_references(s2d_node original, s2d_node copy) {
    if (!S2D_IS(&original.scene->nodes, has_side_data, original.index)) {
        return true;
    }
    if (original.scene->ui && !original.scene->clone_ui(original, copy, call)) {
        return false;
    }
    const s2d_clip clip = *s2d_clip_of(original.scene, original.index);
    const char *name = s2d_node_get_name(original);
    const s2d_filter_chain chain = *s2d_filters_of(original.scene, original.index);
    return ((!name[0] || s2d_node_set_name(copy, name)) &&
            (chain.filters.count == 0 || (s2d_node_set_filters(copy, chain.filters.items, chain.filters.count) &&
                                          s2d_node_set_grouped(copy, chain.grouped))) &&
            s2d_node_set_material(copy, s2d_node_get_material(original)) &&
            (!clip.has_rect || s2d_node_set_clip_rect(copy, &clip.rect))) ||
           s2d_fail_within(call);
}

static bool deepen_data(s2d_node original, s2d_node copy, const s2d_kind *kind) {
    if (kind->clone) {
        original.scene->locked++;
        copy.scene->locked++;
        const s2d_error before = s2d_error_save();
        const bool cloned = kind->clone(copy, s2d_data_of(copy.scene, copy.index));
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

static bool note_links(s2d_clones *clones, s2d_node original, s2d_node copy) {
    return !(s2d_is_alive(s2d_clip_of(original.scene, original.index)->mask) ||
             s2d_is_mask(original.scene, original.index) ||
             s2d_side_get(original.scene, S2D_SIDE_PIN, original.index)) ||
           S2D_PUSH(copy.scene->allocator, clones, (s2d_clone_pair){original, copy}) || s2d_fail_within(call);
}

static int compare_originals(const void *a, const void *b) {
    return S2D_COMPARE(((const s2d_clone_pair *)a)->original.index, ((const s2d_clone_pair *)b)->original.index);
}

void s2d_sort_clones(const s2d_clones *clones) {
    if (clones->count > 0) {
        qsort(clones->items, clones->count, sizeof *clones->items, compare_originals);
    }
}

s2d_clone_pair *s2d_find_clone(const s2d_clones *clones, s2d_node original) {
    return clones->count == 0 ? NULL
                              : bsearch(&(s2d_clone_pair){.original = original}, clones->items, clones->count,
                                        sizeof *clones->items, compare_originals);
}

s2d_node s2d_clone_of(const s2d_clones *clones, s2d_node original) {
    const s2d_clone_pair *pair = s2d_find_clone(clones, original);
    return pair ? pair->copy : original;
}

/* One outside the subtree serves both, within its scene. */
static bool copy_mask(const s2d_clones *clones, s2d_clone_pair clipped) {
    const s2d_clip clip = *s2d_clip_of(clipped.original.scene, clipped.original.index);
    if (!s2d_is_alive(clip.mask)) {
        return true;
    }
    const s2d_node mask = s2d_clone_of(clones, clip.mask);
    return mask.scene == clipped.copy.scene
               ? s2d_set_mask(clipped.copy, mask, clip.inverted, call)
               : s2d_fail(call, "a node's clip mask is outside the subtree, and cannot serve another scene");
}

/* The top's own pin would keep the copy on top of its original, wherever the game put it. */
static bool copy_links(const s2d_clones *clones, s2d_node top) {
    s2d_sort_clones(clones);
    for (size_t i = 0; i < clones->count; i++) {
        const s2d_clone_pair pair = clones->items[i];
        const bool may_be_pinned = top.scene->clone_pin && pair.original.index != top.index;
        if (!copy_mask(clones, pair) ||
            (may_be_pinned && !top.scene->clone_pin(pair.original, pair.copy, clones, call))) {
            return false;
        }
    }
    return true;
}

/* Writes the copy as soon as it exists, so that the caller can take it back on failure. */
static bool clone_one(s2d_node original, s2d_node parent, s2d_node *copy, s2d_clones *clones) {
    s2d_scene *from = original.scene;
    s2d_scene *to = parent.scene;
    s2d_refresh_node(from, original.index);
    const s2d_kind_entry entry = *s2d_kind_entry_of(original);
    const uint32_t slot = S2D_IS(&from->nodes, sprites, original.index)
                              ? s2d_spawn_sprite(parent, entry.kind, s2d_frame_of(from, original.index), call)
                              : s2d_spawn_with_data(parent, entry.kind, s2d_data_of(from, original.index), call);
    *copy = s2d_handle(to, slot);
    if (!slot || !s2d_copy_properties(original, *copy, call) || !copy_references(original, *copy) ||
        !note_links(clones, original, *copy)) {
        return false;
    }
    if (from->restore_clone) {
        from->restore_clone(original, *copy);
    }
    if (s2d_has_flag(&to->nodes, slot, S2D_GROUPED)) {
        if (!s2d_reserve_space_for(to, slot, call)) {
            return false;
        }
        s2d_review_space(to, slot);
    }
    *s2d_kind_entry_of(*copy) = entry;
    if (!s2d_set_has(&from->updating, original.index)) {
        s2d_set_remove(&to->updating, slot);
    }
    s2d_shape_changed(to, slot);
    s2d_review_scalar_transform(to, slot);
    return deepen_data(original, *copy, entry.kind);
}

static bool clone_descendants(s2d_node original, s2d_node top_copy, s2d_clones *clones) {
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
            if (!clone_one(s2d_handle(original.scene, slot), last_copy, &last_copy, clones)) {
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
    s2d_clones clones = {0};
    const bool cloned =
        clone_one(node, parent, &copy, &clones) && clone_descendants(node, copy, &clones) && copy_links(&clones, node);
    S2D_FREE_ARRAY(parent.scene->allocator, &clones);
    if (!cloned && copy.scene) {
        const s2d_error cause = s2d_error_save();
        s2d_remove_subtree(parent.scene, copy.index);
        s2d_run_destroy_calls(parent.scene);
        s2d_error_restore(&cause);
    }
    s2d_scene_leave(node.scene);
    return s2d_scene_leave(parent.scene) && cloned ? copy : (s2d_node){0};
}
