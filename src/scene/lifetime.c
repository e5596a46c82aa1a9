#include "scene/lifetime.h"

#include "scene/callbacks.h"
#include "scene/extras.h"
#include "scene/picture.h"
#include "scene/slots.h"
#include "scene/spaces.h"
#include "scene/tree.h"

#include <string.h>

/* Comes before a kind's data. */
typedef union data_header {
    s2d_destroy_call destroy_call;
    max_align_t alignment;
} data_header;

const s2d_kind *s2d_plain_kind(void) {
    static const s2d_kind kind = {.name = "node"};
    return &kind;
}

const s2d_kind *s2d_batch_kind(void) {
    static const s2d_kind kind = {.name = "batch"};
    return &kind;
}

bool s2d_fail_node(s2d_node node, const char *call) {
    return node.scene ? s2d_fail(call, "the node handle is stale: its node was destroyed")
                      : s2d_fail_null(call, "node");
}

static bool find_kind(s2d_scene *scene, const s2d_kind *kind, uint16_t *index) {
    size_t i = 0;
    while (i < scene->kinds.count && scene->kinds.items[i] != kind) {
        i++;
    }
    if (i > UINT16_MAX) {
        return s2d_fail("too many kinds", "a scene has at most %d", UINT16_MAX + 1);
    }
    *index = (uint16_t)i;
    return i < scene->kinds.count || S2D_PUSH(scene->allocator, &scene->kinds, kind);
}

static void reset_slot(s2d_nodes *nodes, uint32_t slot, s2d_look look) {
    nodes->positions[slot] = (s2d_vec2){0, 0};
    nodes->rotations_x[slot] = nodes->rotations_y[slot] = 0;
    nodes->scales_x[slot] = nodes->scales_y[slot] = 1;
    nodes->poses[slot] = (s2d_old_pose){.transform = S2D_IDENTITY};
    nodes->parents[slot] = S2D_NO_SLOT;
    nodes->links[slot] = (s2d_links){0};
    nodes->ranks[slot] = (s2d_rank){0};
    nodes->spaces[slot] = 0;
    nodes->keys[slot] = 0;
    nodes->shapes[slot] = (s2d_shape){{0, 0}, {0, 0}};
    nodes->styles[slot] = (s2d_style){{255, 255, 255, 255}, 1, 0};
    nodes->looks[slot] = look;
    nodes->traits[slot] = (s2d_traits){0};
    nodes->data[slot] = NULL;
}

static uint32_t spawn(s2d_scene *scene, uint32_t parent, const s2d_kind *kind) {
    uint16_t kind_index = 0;
    uint32_t slot = S2D_NO_SLOT;
    const bool starts_space = kind == s2d_batch_kind() || parent == S2D_NO_SLOT;
    if (!find_kind(scene, kind, &kind_index) || (starts_space && !s2d_reserve_space(scene)) ||
        !s2d_take_slot(scene, &slot)) {
        return S2D_NO_SLOT;
    }
    s2d_nodes *nodes = &scene->nodes;
    reset_slot(nodes, slot, nodes->looks[parent]);
    nodes->flashes[slot] = nodes->flashes[parent];
    nodes->generations[slot]++;
    nodes->traits[slot].kind = kind_index;
    S2D_MARK(nodes, alive, slot, true);
    S2D_MARK(nodes, shown, slot, S2D_IS(nodes, shown, parent));
    if (parent) {
        s2d_link_child(nodes, slot, parent, S2D_LAST);
    }
    if (starts_space) {
        s2d_start_space(scene, slot);
    } else {
        s2d_assign_space(scene, slot, nodes->spaces[parent]);
    }
    S2D_MARK(nodes, drawable, slot, kind->emit != NULL);
    if (kind->update) {
        s2d_set_add(&scene->updating, slot);
    }
    scene->stats.nodes++;
    return slot;
}

bool s2d_open_tree(s2d_scene *scene) {
    if (!s2d_add_slots(scene)) {
        return false;
    }
    s2d_set_remove(&scene->free_slots, S2D_NO_SLOT);
    reset_slot(&scene->nodes, S2D_NO_SLOT, (s2d_look){S2D_NO_TINT, 1});
    scene->nodes.flashes[S2D_NO_SLOT] = 0;
    S2D_MARK(&scene->nodes, shown, S2D_NO_SLOT, true);
    if (!spawn(scene, S2D_NO_SLOT, s2d_plain_kind())) {
        return false;
    }
    scene->nodes.styles[S2D_ROOT_SLOT].mask = 1;
    return true;
}

void s2d_close_tree(s2d_scene *scene) {
    const s2d_allocator *allocator = scene->allocator;
    s2d_set_free(allocator, &scene->changes[S2D_EMITTED]);
    s2d_table_free(allocator, &scene->extras);
    s2d_table_free(allocator, &scene->first_timers);
    S2D_FREE_ARRAY(allocator, &scene->kinds);
    S2D_FREE_ARRAY(allocator, &scene->spaces);
    s2d_pool_free(allocator, &scene->pool);
    s2d_free_slots(scene);
}

uint32_t s2d_spawn(s2d_node parent, const s2d_kind *kind, const char *call) {
    if (parent.scene->closing) {
        s2d_fail(call, "the scene is being destroyed");
        return S2D_NO_SLOT;
    }
    if (!s2d_check_unlocked(parent.scene, call)) {
        return S2D_NO_SLOT;
    }
    const uint32_t slot = spawn(parent.scene, parent.index, kind);
    if (!slot) {
        s2d_fail_within(call);
    }
    return slot;
}

uint32_t s2d_spawn_with_data(s2d_node parent, const s2d_kind *kind, const void *data, const char *call) {
    s2d_scene *scene = parent.scene;
    data_header *header = NULL;
    if (kind->data_size > 0 || kind->destroy) {
        header = s2d_allocate(scene->allocator, kind->data_size / sizeof *header + 2, sizeof *header);
        if (!header) {
            s2d_fail_within(call);
            return S2D_NO_SLOT;
        }
        header->destroy_call.data = data ? memcpy(header + 1, data, kind->data_size) : header + 1;
    }
    const uint32_t slot = s2d_spawn(parent, kind, call);
    if (!slot) {
        s2d_free(scene->allocator, header);
        return S2D_NO_SLOT;
    }
    scene->nodes.data[slot] = header ? header + 1 : NULL;
    s2d_reshape(scene, slot);
    return slot;
}

static s2d_destroy_call *destroy_call_of(void *data) {
    return &((data_header *)data - 1)->destroy_call;
}

void s2d_arm_destroy(s2d_scene *scene, uint32_t slot) {
    if (scene->nodes.data[slot]) {
        destroy_call_of(scene->nodes.data[slot])->destroy = s2d_kind_of(scene, slot)->destroy;
    }
}

void s2d_give_frame(s2d_scene *scene, uint32_t slot, s2d_frame *frame) {
    s2d_frame_hold(frame);
    scene->nodes.data[slot] = frame;
    S2D_MARK(&scene->nodes, framed, slot, true);
    s2d_reshape(scene, slot);
    s2d_set_add(&scene->changes[S2D_REPAINTED], slot);
}

static void free_slot(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    if (s2d_table_get(&scene->first_timers, slot)) {
        scene->end_timers(scene, slot);
    }
    s2d_drop_extras(scene, slot);
    if (S2D_IS(nodes, framed, slot)) {
        s2d_frame_drop(nodes->data[slot]);
    } else if (nodes->data[slot]) {
        s2d_queue_destroy_call(scene, destroy_call_of(nodes->data[slot]));
    }
    if (S2D_IS(nodes, starts_space, slot)) {
        s2d_free_space(scene, slot);
    }

    /* The other masks are written at birth. */
    s2d_chunk *masks = &nodes->chunks[s2d_chunk_of(slot)];
    uint64_t *cleared[] = {&masks->alive,   &masks->turned,   &masks->has_children,
                           &masks->special, &masks->drawable, &masks->framed};
    for (size_t i = 0; i < S2D_COUNT_OF(cleared); i++) {
        *cleared[i] &= ~s2d_bit_of(slot);
    }
    for (int pending = 0; pending < S2D_PENDING_KINDS; pending++) {
        s2d_set_remove(&scene->pending[pending], slot);
    }
    s2d_set_remove(&scene->updating, slot);
    s2d_set_remove(&scene->due, slot);
    s2d_mark_rehomed(scene, slot);

    /* A slot that has run out of generations is retired, so that no handle ever names a second node. */
    if (++nodes->generations[slot] != 0) {
        s2d_set_add(&scene->free_slots, slot);
    }
    /* An emptied scene fills from the start, parents before children. */
    scene->newest_chunk = --scene->stats.nodes < S2D_LANES ? 0 : scene->newest_chunk;
}

void s2d_remove_subtree(s2d_scene *scene, uint32_t top) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_unlink_child(nodes, top);
    for (uint32_t slot = top;;) {
        while (nodes->links[slot].first_child) {
            slot = nodes->links[slot].first_child;
        }
        free_slot(scene, slot);
        if (slot == top) {
            return;
        }
        const uint32_t parent = nodes->parents[slot];
        nodes->links[parent].first_child = nodes->links[slot].next;
        slot = parent;
    }
}

s2d_node s2d_node_create(s2d_node parent) {
    return s2d_handle(parent.scene, S2D_ALIVE(parent) ? s2d_spawn(parent, s2d_plain_kind(), __func__) : S2D_NO_SLOT);
}

s2d_node s2d_batch_create(s2d_node parent) {
    return s2d_handle(parent.scene, S2D_ALIVE(parent) ? s2d_spawn(parent, s2d_batch_kind(), __func__) : S2D_NO_SLOT);
}

void s2d_node_destroy(s2d_node node) {
    if (!S2D_ALIVE(node) || !s2d_check_unlocked(node.scene, __func__)) {
        return;
    }
    if (node.index == S2D_ROOT_SLOT) {
        s2d_fail(__func__, "the root cannot be destroyed; use s2d_scene_clear");
        return;
    }
    s2d_remove_subtree(node.scene, node.index);
    s2d_run_destroy_calls(node.scene);
}

void s2d_remove_children(s2d_scene *scene, uint32_t slot) {
    while (scene->nodes.links[slot].first_child) {
        s2d_remove_subtree(scene, scene->nodes.links[slot].first_child);
    }
}

void s2d_node_destroy_children(s2d_node node) {
    if (S2D_ALIVE(node) && s2d_check_unlocked(node.scene, __func__)) {
        s2d_remove_children(node.scene, node.index);
        s2d_run_destroy_calls(node.scene);
    }
}

bool s2d_node_is_valid(s2d_node node) {
    return s2d_is_alive(node);
}

bool s2d_node_equal(s2d_node a, s2d_node b) {
    return a.scene == b.scene && a.index == b.index && a.generation == b.generation;
}
