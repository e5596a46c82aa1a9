#include "scene/tree.h"

#include "scene/callbacks.h"
#include "scene/child_index.h"
#include "scene/clocks.h"
#include "scene/interpolation.h"
#include "scene/masks.h"
#include "scene/outdated.h"
#include "scene/playback.h"
#include "scene/sleep.h"
#include "scene/spaces.h"
#include "scene/style.h"
#include "scene/time_scale.h"

/* Far enough from both ends for S2D_MAX_NODES arrivals. */
#define MIDDLE_ARRIVAL (UINT32_MAX / 2)

static void set_next(s2d_nodes *nodes, uint32_t slot, uint32_t next) {
    nodes->links[slot].next = next;
    S2D_MARK(nodes, next_adjacent, slot, next == slot + 1);
}

static void renumber_arrivals(s2d_nodes *nodes, uint32_t first) {
    uint32_t arrival = MIDDLE_ARRIVAL;
    for (uint32_t slot = first; slot; slot = nodes->links[slot].next) {
        nodes->ranks[slot].arrival = arrival++;
    }
}

void s2d_link_child(s2d_scene *scene, uint32_t slot, uint32_t parent, s2d_end end) {
    s2d_catch_up(scene, parent);
    s2d_mark_for_layout(scene, parent, true);
    s2d_nodes *nodes = &scene->nodes;
    s2d_links *links = nodes->links;
    const uint32_t first = links[parent].first_child;
    const uint32_t last = first ? links[first].previous : slot;
    nodes->parents[slot] = parent;
    S2D_MARK(nodes, parent_later, slot, parent > slot);
    S2D_MARK(nodes, y_sorted, slot, s2d_has_flag(nodes, parent, S2D_SORTS_BY_Y));
    s2d_chunk *above = &nodes->chunks[s2d_chunk_of(parent)];
    above->far_children = (above->far_children && above->has_children) || s2d_chunk_of(slot) - s2d_chunk_of(parent) > 1;
    S2D_MARK(nodes, has_children, parent, true);

    links[slot].previous = last;
    if (!first || end == S2D_FIRST) {
        links[parent].first_child = slot;
        set_next(nodes, slot, first);
        nodes->ranks[slot].arrival = first ? nodes->ranks[first].arrival - 1 : MIDDLE_ARRIVAL;
    } else {
        set_next(nodes, last, slot);
        set_next(nodes, slot, S2D_NO_SLOT);
        nodes->ranks[slot].arrival = nodes->ranks[last].arrival + 1;
    }
    if (first) {
        links[first].previous = slot;
    }
    if (nodes->ranks[slot].arrival == 0 || nodes->ranks[slot].arrival == UINT32_MAX) {
        renumber_arrivals(nodes, links[parent].first_child);
    }
    s2d_child_index *index = s2d_child_index_of(scene, parent);
    if (index) {
        index->count++;
        s2d_index_name(scene, index, slot);
    }
}

static inline void unlink_child(s2d_nodes *nodes, uint32_t slot) {
    s2d_links *links = nodes->links;
    const uint32_t parent = nodes->parents[slot];
    const uint32_t first = links[parent].first_child;
    const uint32_t next = links[slot].next;
    links[next ? next : first].previous = links[slot].previous;
    if (slot == first) {
        links[parent].first_child = next;
        S2D_MARK(nodes, has_children, parent, next != S2D_NO_SLOT);
    } else {
        set_next(nodes, links[slot].previous, next);
    }
}

/* Few parents have an index, so this is kept out of the way of the rest. */
static S2D_COLD void unlink_indexed_child(s2d_scene *scene, uint32_t slot) {
    s2d_child_index *index = s2d_child_index_of(scene, scene->nodes.parents[slot]);
    index->count--;
    s2d_unindex_name(scene, index, slot);
    unlink_child(&scene->nodes, slot);
}

void s2d_unlink_child(s2d_scene *scene, uint32_t slot) {
    s2d_mark_for_layout(scene, scene->nodes.parents[slot], true);
    if (s2d_child_index_of(scene, scene->nodes.parents[slot])) {
        unlink_indexed_child(scene, slot);
    } else {
        unlink_child(&scene->nodes, slot);
    }
}

bool s2d_is_within(const s2d_nodes *nodes, uint32_t slot, uint32_t top) {
    if (!nodes->links[top].first_child) {
        return slot == top;
    }
    while (slot && slot != top) {
        slot = nodes->parents[slot];
    }
    return slot == top;
}

bool s2d_check_new_parent(s2d_node node, s2d_node parent, const char *call) {
    if (node.scene != parent.scene) {
        return s2d_fail(call, "the parent is in another scene; clone the node instead");
    }
    if (node.index == S2D_ROOT_SLOT) {
        return s2d_fail(call, "the root cannot have a parent: that would make a cycle");
    }
    if (s2d_is_within(&node.scene->nodes, parent.index, node.index)) {
        return s2d_fail(call, "the parent is the node or one of its descendants: that would make a cycle");
    }
    return s2d_check_unlocked(node.scene, call);
}

static void arrive(s2d_scene *scene, uint32_t slot, uint32_t parent, s2d_end end) {
    s2d_catch_up(scene, slot);
    s2d_unlink_child(scene, slot);
    s2d_link_child(scene, slot, parent, end);
    s2d_set_add(&scene->dirty[S2D_DIRTY_ORDER], slot);
}

void s2d_reparent(s2d_scene *scene, uint32_t slot, uint32_t parent) {
    const uint32_t old_parent = scene->nodes.parents[slot];
    const bool same_parent = old_parent == parent;
    const bool is_parent = S2D_IS(&scene->nodes, has_children, slot);
    const double time_scale = is_parent && !same_parent ? s2d_time_scale_of(scene, slot) : 0;
    s2d_wake_before_leaving(scene, slot);
    if (!same_parent) {
        s2d_retime_deferred(scene, slot);
    }
    arrive(scene, slot, parent, S2D_LAST);
    if (!same_parent) {
        s2d_follow_parent_space(scene, slot);
        s2d_review_masks(scene, slot);
        s2d_repaint_if_masked(scene, slot);
        s2d_review_playback(scene, parent);
        s2d_cancel_lags(scene, slot);
        s2d_mark_turned(scene, slot);
        if (is_parent) {
            s2d_follow_parent_time(scene, slot, time_scale);
        } else {
            s2d_mark_retimed(scene, slot);
        }
        s2d_follow_parent_style(scene, slot);
        if (scene->ui) {
            scene->reparent_ui(scene, slot, old_parent);
        }
        const s2d_kind_entry *entry = &scene->kinds.items[scene->nodes.traits[parent].kind];
        if (entry->adopt) {
            entry->adopt(s2d_handle(scene, parent), slot);
        }
    }
}

bool s2d_node_set_parent(s2d_node node, s2d_node parent) {
    if (!S2D_ALIVE(node) || !S2D_ALIVE(parent) || !s2d_check_new_parent(node, parent, __func__)) {
        return false;
    }
    s2d_reparent(node.scene, node.index, parent.index);
    return true;
}

static bool move_to_end(s2d_node node, s2d_end end, const char *call) {
    const s2d_nodes *nodes = &node.scene->nodes;
    const uint32_t parent = nodes->parents[node.index];
    const bool there =
        end == S2D_LAST ? !nodes->links[node.index].next : nodes->links[parent].first_child == node.index;
    if (!parent || there) {
        return true;
    }
    if (!s2d_check_unlocked(node.scene, call)) {
        return false;
    }
    arrive(node.scene, node.index, parent, end);
    return true;
}

bool s2d_node_raise(s2d_node node) {
    return S2D_ALIVE(node) && move_to_end(node, S2D_LAST, __func__);
}

bool s2d_node_lower(s2d_node node) {
    return S2D_ALIVE(node) && move_to_end(node, S2D_FIRST, __func__);
}

bool s2d_node_is_within(s2d_node node, s2d_node ancestor) {
    return s2d_is_alive(node) && s2d_is_alive(ancestor) && node.scene == ancestor.scene &&
           s2d_is_within(&node.scene->nodes, node.index, ancestor.index);
}

s2d_node s2d_node_get_parent(s2d_node node) {
    return s2d_handle(node.scene, S2D_ALIVE(node) ? node.scene->nodes.parents[node.index] : S2D_NO_SLOT);
}

s2d_node s2d_node_get_first_child(s2d_node node) {
    return s2d_handle(node.scene, S2D_ALIVE(node) ? node.scene->nodes.links[node.index].first_child : S2D_NO_SLOT);
}

s2d_node s2d_node_get_last_child(s2d_node node) {
    const uint32_t first = S2D_ALIVE(node) ? node.scene->nodes.links[node.index].first_child : S2D_NO_SLOT;
    return s2d_handle(node.scene, first ? node.scene->nodes.links[first].previous : S2D_NO_SLOT);
}

s2d_node s2d_node_get_next_sibling(s2d_node node) {
    return s2d_handle(node.scene, S2D_ALIVE(node) ? node.scene->nodes.links[node.index].next : S2D_NO_SLOT);
}

s2d_node s2d_node_get_previous_sibling(s2d_node node) {
    const uint32_t previous = S2D_ALIVE(node) ? node.scene->nodes.links[node.index].previous : S2D_NO_SLOT;
    return s2d_handle(node.scene, previous && node.scene->nodes.links[previous].next ? previous : S2D_NO_SLOT);
}

size_t s2d_node_count_children(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_count_children(node.scene, node.index) : 0;
}

bool s2d_node_set_z(s2d_node node, int z) {
    const bool same = s2d_is_alive(node) && node.scene->nodes.ranks[node.index].z == z;
    return same || S2D_SET(node, S2D_PROP_Z, integer, z);
}

int s2d_node_get_z(s2d_node node) {
    return S2D_GET(node, S2D_PROP_Z, integer);
}

bool s2d_node_set_y_sort(s2d_node node, bool sorted) {
    return S2D_SET(node, S2D_PROP_Y_SORT, integer, sorted);
}

bool s2d_node_get_y_sort(s2d_node node) {
    return S2D_GET(node, S2D_PROP_Y_SORT, integer);
}
