/* Setters for many nodes. Each checks everything before it changes anything. */
#include "scene/scene.h"

#include <scene2d/transform.h>

#include <string.h>

static bool check_finite(const float *values, size_t count, size_t per_node, const char *call) {
    /* Adding 1 to an exponent of all ones carries into the sign. Compilers turn this form into vector code. */
    uint32_t carries = 0;
    for (size_t i = 0; i < count * per_node; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        carries |= (bits & 0x7F800000U) + 0x00800000U;
    }
    for (size_t i = 0; carries >> 31; i++) {
        if (!isfinite(values[i])) {
            return s2d_fail(call, "the value at index %zu is NaN or infinite", i / per_node);
        }
    }
    return true;
}

static bool check_handles(const s2d_node *nodes, size_t count, const char *call) {
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].scene == nodes[0].scene && s2d_is_alive(nodes[i])) {
            continue;
        }
        if (!nodes[i].scene) {
            return s2d_fail_null(call, "node");
        }
        return s2d_fail(call, "the node at index %zu is %s", i,
                        nodes[i].scene == nodes[0].scene ? "stale: it was destroyed" : "in another scene");
    }
    return true;
}

static inline bool put_position(s2d_vec2 *stored, s2d_vec2 position) {
    const bool changed = (stored->x != position.x) | (stored->y != position.y);
    *stored = position;
    return changed;
}

static inline bool put_rotation(const s2d_nodes *nodes, uint32_t slot, float degrees) {
    const bool changed = (nodes->rotations_x[slot] != degrees) | (nodes->rotations_y[slot] != degrees);
    nodes->rotations_x[slot] = nodes->rotations_y[slot] = degrees;
    return changed;
}

bool s2d_node_set_positions(const s2d_node *nodes, const s2d_vec2 *positions, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!S2D_PRESENT(nodes, "node array") || !S2D_PRESENT(positions, "position array") ||
        !check_handles(nodes, count, __func__) || !check_finite((const float *)positions, count, 2, __func__)) {
        return false;
    }
    s2d_scene *scene = nodes[0].scene;
    for (size_t i = 0; i < count; i++) {
        if (put_position(&scene->nodes.positions[nodes[i].index], positions[i])) {
            s2d_mark_moved(scene, nodes[i].index);
        }
    }
    return true;
}

bool s2d_node_set_rotations(const s2d_node *nodes, const float *degrees, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!S2D_PRESENT(nodes, "node array") || !S2D_PRESENT(degrees, "rotation array") ||
        !check_handles(nodes, count, __func__) || !check_finite(degrees, count, 1, __func__)) {
        return false;
    }
    s2d_scene *scene = nodes[0].scene;
    for (size_t i = 0; i < count; i++) {
        if (put_rotation(&scene->nodes, nodes[i].index, degrees[i])) {
            s2d_mark_turned(scene, nodes[i].index);
        }
    }
    return true;
}

/* Siblings in neighbouring slots of one chunk. */
typedef struct sibling_run {
    uint32_t first, count;
} sibling_run;

static sibling_run run_from(const s2d_nodes *nodes, uint32_t slot, size_t most) {
    const uint64_t followed = nodes->chunks[s2d_chunk_of(slot)].followed & (UINT64_MAX >> 1);
    const uint32_t count = s2d_run_length(followed, slot % S2D_LANES) + 1;
    return (sibling_run){slot, count < most ? count : (uint32_t)most};
}

static uint32_t after(const s2d_nodes *nodes, sibling_run run) {
    const uint32_t last = run.first + run.count - 1;
    return S2D_IS(nodes, followed, last) ? last + 1 : nodes->links[last].next;
}

static bool check_siblings(s2d_node first, size_t count, const char *call) {
    size_t found = 0;
    for (uint32_t slot = first.index; slot && found < count;) {
        const sibling_run run = run_from(&first.scene->nodes, slot, count - found);
        found += run.count;
        slot = after(&first.scene->nodes, run);
    }
    return found == count || s2d_fail(call, "%zu siblings were asked for, but there are only %zu", count, found);
}

bool s2d_node_set_sibling_positions(s2d_node first, const s2d_vec2 *positions, size_t count) {
    if (!S2D_ALIVE(first) || (count > 0 && !S2D_PRESENT(positions, "position array")) ||
        !check_siblings(first, count, __func__) || !check_finite((const float *)positions, count, 2, __func__)) {
        return false;
    }
    s2d_nodes *nodes = &first.scene->nodes;
    for (uint32_t slot = first.index; count > 0;) {
        const sibling_run run = run_from(nodes, slot, count);
        uint64_t changed = 0;
        for (uint32_t i = 0; i < run.count; i++) {
            changed |= (uint64_t)put_position(&nodes->positions[slot + i], positions[i]) << i;
        }
        s2d_set_add_lanes(&first.scene->pending[S2D_DIRTY], s2d_chunk_of(slot), changed << slot % S2D_LANES);
        positions += run.count;
        count -= run.count;
        slot = after(nodes, run);
    }
    return true;
}

bool s2d_node_set_sibling_rotations(s2d_node first, const float *degrees, size_t count) {
    if (!S2D_ALIVE(first) || (count > 0 && !S2D_PRESENT(degrees, "rotation array")) ||
        !check_siblings(first, count, __func__) || !check_finite(degrees, count, 1, __func__)) {
        return false;
    }
    s2d_nodes *nodes = &first.scene->nodes;
    for (uint32_t slot = first.index; count > 0;) {
        const sibling_run run = run_from(nodes, slot, count);
        uint64_t changed = 0;
        for (uint32_t i = 0; i < run.count; i++) {
            changed |= (uint64_t)put_rotation(nodes, slot + i, degrees[i]) << i;
        }
        nodes->chunks[s2d_chunk_of(slot)].turned |= changed << slot % S2D_LANES;
        s2d_set_add_lanes(&first.scene->pending[S2D_DIRTY], s2d_chunk_of(slot), changed << slot % S2D_LANES);
        degrees += run.count;
        count -= run.count;
        slot = after(nodes, run);
    }
    return true;
}
