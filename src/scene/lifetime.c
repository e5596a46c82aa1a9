#include "scene/lifetime.h"

#include "assets/texture.h"
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/kinds.h"
#include "scene/masks.h"
#include "scene/moves.h"
#include "scene/playback.h"
#include "scene/sleep.h"
#include "scene/slots.h"
#include "scene/space_paths.h"
#include "scene/spaces.h"
#include "scene/tree.h"

#include <string.h>

/* Comes before a kind's data. */
typedef union data_header {
    s2d_destroy_call destroy_call;
    max_align_t alignment;
} data_header;

static const s2d_kind *plain_kind(void) {
    static const s2d_kind kind = {.name = "node", .built_in = true};
    return &kind;
}

const s2d_kind *s2d_batch_kind(void) {
    static const s2d_kind kind = {.name = "batch", .built_in = true};
    return &kind;
}

bool s2d_fail_node(s2d_node node, const char *call) {
    return node.scene ? s2d_fail(call, "the node handle is stale: its node was destroyed")
                      : s2d_fail_null(call, "node");
}

static bool find_kind(s2d_scene *scene, const s2d_kind *kind, uint16_t *index) {
    size_t i = 0;
    while (i < scene->kinds.count && scene->kinds.items[i].kind != kind) {
        i++;
    }
    if (i > UINT16_MAX) {
        return s2d_fail("too many kinds", "a scene has at most %d", UINT16_MAX + 1);
    }
    *index = (uint16_t)i;
    return i < scene->kinds.count || S2D_PUSH(scene->allocator, &scene->kinds, (s2d_kind_entry){.kind = kind});
}

/* The columns that the transform pass writes are left for that. */
static inline void reset_slot(s2d_nodes *nodes, uint32_t slot, uint32_t parent, uint16_t kind) {
    nodes->traits[slot] = (s2d_traits){.kind = kind};
    nodes->parents[slot] = S2D_NO_SLOT;
    nodes->links[slot] = (s2d_links){0};
    nodes->ranks[slot] = (s2d_rank){0};
    nodes->positions[slot] = (s2d_vec2){0, 0};
    nodes->rotations_x[slot] = nodes->rotations_y[slot] = 0;
    nodes->scales_x[slot] = nodes->scales_y[slot] = 1;
    nodes->shapes[slot] = (s2d_shape){{0, 0}, {0, 0}};
    nodes->colors[slot] = (s2d_color){255, 255, 255, 255};
    nodes->opacities[slot] = 1;
    nodes->own_flashes[slot] = 0;
    nodes->tints[slot] = nodes->tints[parent];
    nodes->flashes[slot] = nodes->flashes[parent];
    nodes->camera_masks[slot] = nodes->camera_masks[parent];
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
    reset_slot(nodes, slot, parent, kind_index);
    nodes->generations[slot]++;
    S2D_MARK(nodes, alive, slot, true);
    S2D_MARK(nodes, shown, slot, S2D_IS(nodes, shown, parent));
    if (parent) {
        s2d_link_child(scene, slot, parent, S2D_LAST);
        s2d_review_playback(scene, parent);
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
    s2d_nodes *nodes = &scene->nodes;
    s2d_set_remove(&scene->free_slots, S2D_NO_SLOT);
    nodes->tints[S2D_NO_SLOT] = S2D_NO_TINT;
    nodes->flashes[S2D_NO_SLOT] = 0;
    nodes->camera_masks[S2D_NO_SLOT] = 1;
    nodes->spaces[S2D_NO_SLOT] = 0;
    nodes->space_axes[S2D_NO_SLOT] = (s2d_axes){1, 0, 0, 1};
    reset_slot(nodes, S2D_NO_SLOT, S2D_NO_SLOT, 0);
    S2D_MARK(nodes, shown, S2D_NO_SLOT, true);
    return spawn(scene, S2D_NO_SLOT, plain_kind()) &&
           s2d_set_property(s2d_handle(scene, S2D_ROOT_SLOT), S2D_PROP_CAMERA_MASK, &(s2d_value){.integer = 1},
                            "the root");
}

void s2d_close_tree(s2d_scene *scene) {
    const s2d_allocator *allocator = scene->allocator;
    if (scene->stats.nodes > 0) {
        s2d_drop_side_data(scene, S2D_ROOT_SLOT);
    }
    for (s2d_change change = S2D_NODE_CHANGE_KINDS; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_free(allocator, &scene->changes[change]);
    }
    s2d_free_paths(scene);
    s2d_free_side_tables(scene);
    S2D_FREE_ARRAY(allocator, &scene->kinds);
    S2D_FREE_ARRAY(allocator, &scene->spaces);
    S2D_FREE_ARRAY(allocator, &scene->automatic_spaces.wanted);
    S2D_FREE_ARRAY(allocator, &scene->playbacks.all);
    S2D_FREE_ARRAY(allocator, &scene->playbacks.due);
    S2D_FREE_ARRAY(allocator, &scene->playbacks.frames);
    s2d_free_moves(scene);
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

static s2d_destroy_call *destroy_call_of(void *data) {
    return &((data_header *)data - 1)->destroy_call;
}

static void drop_content(s2d_scene *scene, uint32_t slot, void *value) {
    const s2d_content *content = value;
    (void)slot;
    if (content->data) {
        s2d_queue_destroy_call(scene, destroy_call_of(content->data));
    }
}

uint32_t s2d_spawn_with_data(s2d_node parent, const s2d_kind *kind, const void *data, const char *call) {
    static const s2d_side_type content_type = {S2D_SIDE_CONTENT, sizeof(s2d_content), drop_content};
    s2d_scene *scene = parent.scene;
    const uint32_t slot = s2d_spawn(parent, kind, call);
    const bool has_data = kind->data_size > 0 || kind->destroy;
    if (slot && (has_data || kind->bounds)) {
        s2d_content *content = s2d_side_edit(scene, &content_type, slot, call);
        data_header *header = content && has_data
                                  ? s2d_allocate(scene->allocator, kind->data_size / sizeof *header + 2, sizeof *header)
                                  : NULL;
        if (!content || (has_data && !header && !s2d_fail_within(call))) {
            s2d_remove_subtree(scene, slot);
            return S2D_NO_SLOT;
        }
        if (header) {
            content->data = header->destroy_call.data = data ? memcpy(header + 1, data, kind->data_size) : header + 1;
        }
    }
    if (slot) {
        s2d_shape_changed(scene, slot);
    }
    return slot;
}

void s2d_arm_destroy(s2d_scene *scene, uint32_t slot) {
    void *data = s2d_data_of(scene, slot);
    if (data) {
        destroy_call_of(data)->destroy = s2d_kind_of(scene, slot)->destroy;
    }
}

uint32_t s2d_spawn_sprite(s2d_node parent, const s2d_kind *kind, s2d_frame *frame, const char *call) {
    s2d_scene *scene = parent.scene;
    const uint32_t id = s2d_use_frame(scene->assets, frame);
    if (!id) {
        s2d_fail_within(call);
        return S2D_NO_SLOT;
    }
    const uint32_t slot = s2d_spawn(parent, kind, call);
    if (!slot) {
        s2d_drop_frame_id(&scene->assets->frames, id);
        return S2D_NO_SLOT;
    }
    scene->nodes.frames[slot] = id;
    scene->screens_revision += frame->texture->is_target;
    S2D_MARK(&scene->nodes, sprites, slot, true);
    s2d_fit_new_sprite(scene, slot, frame);
    return slot;
}

static void free_slot(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
    const uint64_t bit = s2d_bit_of(slot);
    if (scene->sleepers.count > 0 && s2d_set_has(&scene->dormant, slot)) {
        s2d_end_dormancy(scene, slot);
    }
    nodes->outdated -= (chunk->outdated & bit) != 0;
    chunk->outdated &= ~bit;
    if (chunk->awaited & bit) {
        s2d_report_moves(scene, s2d_chunk_of(slot), bit);
    }
    if (chunk->has_side_data & bit) {
        s2d_drop_side_data(scene, slot);
    }
    if (chunk->sprites & bit) {
        s2d_drop_frame_id(&scene->assets->frames, nodes->frames[slot]);
    } else {
        s2d_set_remove(&scene->dirty[S2D_DIRTY_BOUNDS], slot);
        s2d_set_remove(&scene->updating, slot);
        s2d_set_remove(&scene->due, slot);
    }
    if (chunk->starts_space & bit) {
        s2d_free_space(scene, slot);
    }
    /* The other masks are written at birth. */
    chunk->alive &= ~bit;
    chunk->turned &= ~bit;
    chunk->has_children &= ~bit;
    chunk->scalar_transform &= ~bit;
    chunk->drawable &= ~bit;
    chunk->sprites &= ~bit;
    chunk->extent_loose = true;
    s2d_set_remove(&scene->dirty[S2D_DIRTY_TRANSFORM], slot);
    s2d_set_remove(&scene->dirty[S2D_DIRTY_STYLE], slot);
    s2d_set_remove(&scene->dirty[S2D_DIRTY_ORDER], slot);
    s2d_set_remove(&scene->dirty[S2D_DIRTY_TIME], slot);
    s2d_set_remove(&scene->styles[S2D_STYLE_PAINT].current, slot);
    s2d_set_remove(&scene->styles[S2D_STYLE_LISTING].current, slot);
    s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot);
    /* A slot that has run out of generations is retired, so that no handle ever names a second node. */
    if (++nodes->generations[slot] != 0) {
        s2d_set_add(&scene->free_slots, slot);
    }
    /* An emptied scene fills from the start, parents before children. */
    scene->newest_chunk = --scene->stats.nodes < S2D_LANES ? 0 : scene->newest_chunk;
}

void s2d_remove_subtree(s2d_scene *scene, uint32_t top) {
    s2d_nodes *nodes = &scene->nodes;
    if (scene->sleepers.count > 0) {
        s2d_wake_before_leaving(scene, top);
    }
    if (scene->pins_on_sleepers > 0) {
        scene->wake_pins_before_destroying(scene, top);
    }
    if (!s2d_set_is_empty(&scene->masks)) {
        s2d_release_masks(scene, top);
    }
    s2d_unlink_child(scene, top);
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
    return s2d_handle(parent.scene, S2D_ALIVE(parent) ? s2d_spawn(parent, plain_kind(), __func__) : S2D_NO_SLOT);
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

static void drop_user_data(s2d_scene *scene, uint32_t slot, void *value) {
    s2d_destroy_call *user = *(s2d_destroy_call **)value;
    (void)slot;
    if (user) {
        s2d_queue_destroy_call(scene, user);
    }
}

s2d_destroy_call *s2d_user_data_of(const s2d_scene *scene, uint32_t slot) {
    s2d_destroy_call *const *user = s2d_side_get(scene, S2D_SIDE_USER_DATA, slot);
    return user ? *user : NULL;
}

bool s2d_node_set_user_data(s2d_node node, void *data, s2d_destroy_fn destroy) {
    static const s2d_side_type type = {S2D_SIDE_USER_DATA, sizeof(s2d_destroy_call *), drop_user_data};
    s2d_destroy_call **user = S2D_ALIVE(node) ? s2d_side_edit(node.scene, &type, node.index, __func__) : NULL;
    if (!user) {
        return false;
    }
    *user = *user ? *user : s2d_allocate(node.scene->allocator, 1, sizeof **user);
    if (!*user) {
        return s2d_fail_within(__func__);
    }
    const s2d_destroy_call replaced = **user;
    **user = (s2d_destroy_call){.destroy = destroy, .data = data};
    if (replaced.destroy && replaced.data != data) {
        s2d_scene_enter(node.scene);
        replaced.destroy(replaced.data);
        s2d_scene_leave(node.scene);
    }
    return true;
}

void *s2d_node_get_user_data(s2d_node node) {
    const s2d_destroy_call *user = S2D_ALIVE(node) ? s2d_user_data_of(node.scene, node.index) : NULL;
    return user ? user->data : NULL;
}
