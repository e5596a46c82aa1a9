/* Setters for many nodes. Each checks everything before it changes anything. */
#include "scene/outdated.h"

#include <scene2d/transform.h>

#include <string.h>

static bool check_finite(const s2d_scene *scene, const float *values, size_t count, size_t per_node, const char *call) {
    if (scene->kernels->are_finite(values, count * per_node)) {
        return true;
    }
    size_t i = 0;
    while (isfinite(values[i])) {
        i++;
    }
    return s2d_fail(call, "the value at index %zu is NaN or infinite", i / per_node);
}

/* With no branch in the loop. Slot 0 is never alive. */
static bool are_alive_together(const s2d_node *nodes, size_t count) {
    const s2d_scene *scene = nodes[0].scene;
    const uint32_t *generations = scene->nodes.generations;
    const uint32_t capacity = scene->nodes.capacity;
    uintptr_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t generation = generations[nodes[i].index < capacity ? nodes[i].index : S2D_NO_SLOT];
        faults |=
            ((uintptr_t)nodes[i].scene ^ (uintptr_t)scene) | (generation ^ nodes[i].generation) | (~generation & 1);
    }
    return faults == 0;
}

static bool check_handles(const s2d_node *nodes, size_t count, const char *call) {
    if (nodes[0].scene && are_alive_together(nodes, count)) {
        return true;
    }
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

static inline bool put_rotation(const s2d_nodes *nodes, uint32_t slot, float degrees) {
    const bool changed = (nodes->rotations_x[slot] != degrees) | (nodes->rotations_y[slot] != degrees);
    nodes->rotations_x[slot] = nodes->rotations_y[slot] = degrees;
    return changed;
}

static inline void catch_up(s2d_scene *scene, uint32_t first, uint32_t count) {
    if (scene->nodes.outdated > 0) {
        s2d_catch_up_lanes(scene, s2d_chunk_of(first), s2d_lane_range(first % S2D_LANES, count));
    }
}

/* These two return the lanes that changed. */
static inline uint64_t put_positions(s2d_scene *scene, uint32_t first, const s2d_vec2 *positions, uint32_t count) {
    catch_up(scene, first, count);
    s2d_vec2 *stored = scene->nodes.positions + first;
    if (count == S2D_LANES) {
        return scene->kernels->store_points(stored, positions);
    }
    uint64_t changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        changed |= (uint64_t)(s2d_pair_bits(&stored[i]) != s2d_pair_bits(&positions[i])) << i;
        stored[i] = positions[i];
    }
    return changed;
}

/* Usually all do, which a loop that vectorises finds out. */
static uint64_t put_rotations(const s2d_nodes *nodes, uint32_t first, const float *degrees, uint32_t count) {
    const float *stored = nodes->rotations_x + first;
    uint32_t same = 0;
    for (uint32_t i = 0; i < count; i++) {
        same |= (uint32_t)(stored[i] == degrees[i]);
    }
    if (!same) {
        memcpy(nodes->rotations_x + first, degrees, count * sizeof *degrees);
        memcpy(nodes->rotations_y + first, degrees, count * sizeof *degrees);
        return s2d_lane_range(0, count);
    }
    uint64_t changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        changed |= (uint64_t)put_rotation(nodes, first + i, degrees[i]) << i;
    }
    return changed;
}

static inline void mark_turned(s2d_scene *scene, uint32_t first, uint64_t changed) {
    scene->nodes.chunks[s2d_chunk_of(first)].turned |= changed << first % S2D_LANES;
    s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], s2d_chunk_of(first), changed << first % S2D_LANES);
}

/* How many handles name slots in a row, within the first one's chunk. */
static uint32_t count_neighbours(const s2d_node *nodes, size_t most) {
    const uint32_t first = nodes[0].index;
    const size_t room = S2D_LANES - first % S2D_LANES;
    uint32_t count = 1;
    while (count < (most < room ? most : room) && nodes[count].index == first + count) {
        count++;
    }
    return count;
}

bool s2d_node_set_positions(const s2d_node *nodes, const s2d_vec2 *positions, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!S2D_PRESENT(nodes, "node array") || !S2D_PRESENT(positions, "position array") ||
        !check_handles(nodes, count, __func__) ||
        !check_finite(nodes[0].scene, (const float *)positions, count, 2, __func__)) {
        return false;
    }
    s2d_scene *scene = nodes[0].scene;
    for (size_t i = 0; i < count;) {
        const uint32_t slot = nodes[i].index;
        const uint32_t length = count_neighbours(nodes + i, count - i);
        const uint64_t changed = put_positions(scene, slot, positions + i, length);
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], s2d_chunk_of(slot), changed << slot % S2D_LANES);
        i += length;
    }
    return true;
}

bool s2d_node_set_rotations(const s2d_node *nodes, const float *degrees, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!S2D_PRESENT(nodes, "node array") || !S2D_PRESENT(degrees, "rotation array") ||
        !check_handles(nodes, count, __func__) || !check_finite(nodes[0].scene, degrees, count, 1, __func__)) {
        return false;
    }
    s2d_scene *scene = nodes[0].scene;
    for (size_t i = 0; i < count;) {
        const uint32_t slot = nodes[i].index;
        const uint32_t length = count_neighbours(nodes + i, count - i);
        catch_up(scene, slot, length);
        mark_turned(scene, slot,
                    length == 1 ? put_rotation(&scene->nodes, slot, degrees[i])
                                : put_rotations(&scene->nodes, slot, degrees + i, length));
        i += length;
    }
    return true;
}

/* Siblings in neighbouring slots of one chunk. */
typedef struct sibling_run {
    uint32_t first, count;
} sibling_run;

static sibling_run run_from(const s2d_nodes *nodes, uint32_t slot, size_t most) {
    const uint64_t adjacent = nodes->chunks[s2d_chunk_of(slot)].next_adjacent & (UINT64_MAX >> 1);
    const uint32_t count = s2d_run_length(adjacent, slot % S2D_LANES) + 1;
    return (sibling_run){slot, count < most ? count : (uint32_t)most};
}

static uint32_t after(const s2d_nodes *nodes, sibling_run run) {
    const uint32_t last = run.first + run.count - 1;
    return S2D_IS(nodes, next_adjacent, last) ? last + 1 : nodes->links[last].next;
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
        !check_siblings(first, count, __func__) ||
        !check_finite(first.scene, (const float *)positions, count, 2, __func__)) {
        return false;
    }
    s2d_nodes *nodes = &first.scene->nodes;
    for (uint32_t slot = first.index; count > 0;) {
        const sibling_run run = run_from(nodes, slot, count);
        const uint64_t changed = put_positions(first.scene, slot, positions, run.count);
        s2d_set_add_lanes(&first.scene->dirty[S2D_DIRTY_TRANSFORM], s2d_chunk_of(slot), changed << slot % S2D_LANES);
        positions += run.count;
        count -= run.count;
        slot = after(nodes, run);
    }
    return true;
}

bool s2d_node_set_sibling_rotations(s2d_node first, const float *degrees, size_t count) {
    if (!S2D_ALIVE(first) || (count > 0 && !S2D_PRESENT(degrees, "rotation array")) ||
        !check_siblings(first, count, __func__) || !check_finite(first.scene, degrees, count, 1, __func__)) {
        return false;
    }
    s2d_nodes *nodes = &first.scene->nodes;
    for (uint32_t slot = first.index; count > 0;) {
        const sibling_run run = run_from(nodes, slot, count);
        catch_up(first.scene, slot, run.count);
        const uint64_t changed = put_rotations(nodes, slot, degrees, run.count);
        mark_turned(first.scene, slot, changed);
        degrees += run.count;
        count -= run.count;
        slot = after(nodes, run);
    }
    return true;
}
