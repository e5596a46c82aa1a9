#include "scene/place.h"

#include "scene/extras.h"
#include "scene/interpolation.h"

/* The local transform of the anchor: all but the final Translate(-A). */
static s2d_affine anchor_transform(const s2d_scene *scene, uint32_t slot, s2d_pose pose) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_affine m = s2d_turn_one(pose.rotation.x, pose.rotation.y, pose.scale.x, pose.scale.y);
    const s2d_extras *extras = s2d_extras_of(scene, slot);
    const s2d_vec2 skew = extras->skew_tangent;
    m = (s2d_affine){m.a + m.c * skew.y, m.b + m.d * skew.y, m.a * skew.x + m.c,
                     m.b * skew.x + m.d, pose.position.x,    pose.position.y};
    if (s2d_has_flag(nodes, slot, S2D_IGNORES_ANCHOR)) {
        m.tx += nodes->poses[slot].pivot.x;
        m.ty += nodes->poses[slot].pivot.y;
    }
    return extras->has_additional ? s2d_affine_multiply(extras->additional, m) : m;
}

static s2d_affine from_corner(s2d_affine m, s2d_vec2 pivot) {
    m.tx -= m.a * pivot.x + m.c * pivot.y;
    m.ty -= m.b * pivot.x + m.d * pivot.y;
    return m;
}

s2d_affine s2d_local_transform(const s2d_scene *scene, uint32_t slot) {
    return from_corner(anchor_transform(scene, slot, s2d_pose_of(&scene->nodes, slot)), scene->nodes.poses[slot].pivot);
}

static s2d_pose drawn_pose(const s2d_scene *scene, uint32_t slot) {
    const s2d_pose own = s2d_pose_of(&scene->nodes, slot);
    return s2d_set_has(&scene->lagging, slot)
               ? s2d_lag_apply(&s2d_extras_of(scene, slot)->lag, own, scene->stepper.fraction)
               : own;
}

s2d_affine s2d_drawn_local_transform(const s2d_scene *scene, uint32_t slot) {
    return from_corner(anchor_transform(scene, slot, drawn_pose(scene, slot)), scene->nodes.poses[slot].pivot);
}

void s2d_review_special(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    const s2d_extras *extras = s2d_extras_of(scene, slot);
    const bool special = extras->has_additional || extras->skew.x != 0 || extras->skew.y != 0 ||
                         s2d_has_flag(nodes, slot, S2D_IGNORES_ANCHOR) || S2D_IS(nodes, starts_space, slot) ||
                         s2d_set_has(&scene->lagging, slot);
    S2D_MARK(nodes, special, slot, special);
    s2d_mark_turned(scene, slot);
}

/* What the kernel reads in place of a chunk's own columns, when it has special nodes. */
typedef struct stand_ins {
    s2d_linear_parts locals;
    s2d_vec2 positions[S2D_LANES];
    uint32_t parents[S2D_LANES];
} stand_ins;

static void stand_in_for(s2d_scene *scene, uint32_t slot, stand_ins *inputs) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t lane = slot % S2D_LANES;
    s2d_affine m = anchor_transform(scene, slot, drawn_pose(scene, slot));
    if (S2D_IS(nodes, starts_space, slot)) {
        scene->spaces.items[nodes->spaces[slot]].local = from_corner(m, nodes->poses[slot].pivot);
        scene->spaces_revision++;
        inputs->parents[lane] = S2D_NO_SLOT;
        m = (s2d_affine){1, 0, 0, 1, nodes->poses[slot].pivot.x, nodes->poses[slot].pivot.y};
    }
    inputs->locals.a[lane] = m.a;
    inputs->locals.b[lane] = m.b;
    inputs->locals.c[lane] = m.c;
    inputs->locals.d[lane] = m.d;
    inputs->positions[lane] = (s2d_vec2){m.tx, m.ty};
}

static bool is_crowded(uint64_t lanes) {
    return s2d_count_bits(lanes) >= S2D_LANES / 2;
}

/* Each lane's parent is placed already, or is in a lower one of `lanes`. */
static void place_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_chunk *masks = &nodes->chunks[chunk];
    const uint32_t first = chunk * S2D_LANES;
    const uint64_t special = lanes & masks->special;
    const uint64_t turned = lanes & masks->turned & ~special;

    stand_ins inputs;
    s2d_place_job job = {.lanes = lanes,
                         .turned = turned | special,
                         .all_poses = nodes->poses,
                         .parents = special ? inputs.parents : nodes->parents + first,
                         .positions = special ? inputs.positions : nodes->positions + first,
                         .locals = &inputs.locals,
                         .poses = nodes->poses + first,
                         .quads = nodes->quads + first,
                         .ahead = is_crowded(lanes) && first + S2D_LANES < nodes->capacity ? S2D_LANES : 0};
    if (turned) {
        const s2d_turn_input columns = {nodes->rotations_x + first, nodes->rotations_y + first, nodes->scales_x + first,
                                        nodes->scales_y + first};
        scene->kernels->turn(&columns, turned, &inputs.locals);
    }
    S2D_FOR_EACH_LANE (slot, chunk, special ? lanes : 0) {
        inputs.parents[slot - first] = nodes->parents[slot];
        inputs.positions[slot - first] = nodes->positions[slot];
        if (special & s2d_bit_of(slot)) {
            stand_in_for(scene, slot, &inputs);
        }
    }
    const s2d_box placed = scene->kernels->place(&job);
    masks->bounds = masks->drawable & ~lanes ? s2d_box_union(masks->bounds, placed) : placed;

    masks->turned &= ~lanes;
    s2d_set_remove_lanes(&scene->pending[S2D_DIRTY], chunk, lanes);
    s2d_set_add_lanes(&scene->changes[S2D_PLACED], chunk, lanes & masks->drawable);
    scene->stats.transforms_computed += s2d_count_bits(lanes);
    scene->stats.quads_built += s2d_count_bits(lanes & masks->framed);
}

/* The way down is kept in the parent links themselves, so any depth takes no memory. */
static void place_with_ancestors(s2d_scene *scene, uint32_t slot) {
    uint32_t *parents = scene->nodes.parents;
    uint32_t below = S2D_NO_SLOT;
    while (s2d_set_has(&scene->pending[S2D_DIRTY], slot)) {
        const uint32_t above = parents[slot];
        parents[slot] = below;
        below = slot;
        slot = above;
    }
    while (below) {
        const uint32_t next = parents[below];
        parents[below] = slot;
        place_lanes(scene, s2d_chunk_of(below), s2d_bit_of(below));
        slot = below;
        below = next;
    }
}

/* A descendant that is as dirty already is passed over: it spreads its own. */
static void spread_from(s2d_scene *scene, uint32_t top) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_slot_set *dirty = &scene->pending[S2D_DIRTY];
    const bool turned = S2D_IS(nodes, turned, top);
    for (uint32_t slot = nodes->links[top].first_child; slot;) {
        const uint32_t chunk = s2d_chunk_of(slot);
        s2d_chunk *masks = &nodes->chunks[chunk];
        const uint64_t clean = ~(turned ? masks->turned : dirty->words[chunk]);
        const uint64_t branches = clean & masks->has_children & ~masks->starts_space;

        /* Siblings in neighbouring slots go at once, up to the first that must be entered. */
        const uint32_t lane = slot % S2D_LANES;
        const uint32_t passed = s2d_run_length(masks->followed & ~branches & (UINT64_MAX >> 1), lane);
        const uint64_t lanes = s2d_lane_range(lane, passed + 1);
        masks->turned |= turned ? lanes : 0;
        s2d_set_add_lanes(dirty, chunk, lanes);
        slot += passed;
        slot = s2d_walk(nodes, top, slot, (branches & s2d_bit_of(slot)) != 0);
    }
}

/* Jointed figures that move in every joint need no walk to find that out. */
static bool are_children_marked(const s2d_scene *scene, uint32_t chunk, uint64_t parents) {
    const s2d_chunk *chunks = scene->nodes.chunks;
    const bool turned = (parents & chunks[chunk].turned) != 0;
    uint64_t clean = chunks[chunk].far_children;
    for (uint32_t near = chunk; near <= chunk + 1 && near < s2d_chunk_count(&scene->nodes); near++) {
        clean |= chunks[near].alive & ~(turned ? chunks[near].turned : scene->pending[S2D_DIRTY].words[near]);
    }
    return clean == 0;
}

/* Scattered movers wait on memory far longer than they take to compute. */
static S2D_INLINE void fetch_scattered(const s2d_nodes *nodes, uint32_t chunk, uint64_t lanes) {
    S2D_FOR_EACH_LANE (slot, chunk, is_crowded(lanes) ? 0 : lanes) {
        s2d_prefetch(&nodes->poses[slot], sizeof(s2d_old_pose));
        S2D_PREFETCH(&nodes->quads[slot]);
        S2D_PREFETCH(&nodes->parents[slot]);
    }
}

void s2d_place_dirty(s2d_scene *scene) {
    enum { LEAD = 8 };
    s2d_slot_set *dirty = &scene->pending[S2D_DIRTY];
    if (dirty->high == 0) {
        return;
    }
    const s2d_chunk *chunks = scene->nodes.chunks;
    bool any_parent = false;
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        s2d_set_add_lanes(&scene->pending[S2D_REORDERED], chunk, dirty->words[chunk] & chunks[chunk].y_sorted);
        any_parent |= (dirty->words[chunk] & chunks[chunk].has_children) != 0;
    }
    for (uint32_t chunk = any_parent ? s2d_set_next_chunk(dirty, 0) : S2D_NO_CHUNK; chunk != S2D_NO_CHUNK;
         chunk = s2d_set_next_chunk(dirty, chunk + 1)) {
        const uint64_t parents = dirty->words[chunk] & chunks[chunk].has_children & ~chunks[chunk].starts_space;
        S2D_FOR_EACH_LANE (slot, chunk, parents && !are_children_marked(scene, chunk, parents) ? parents : 0) {
            spread_from(scene, slot);
        }
    }
    uint32_t fetched = s2d_set_next_chunk(dirty, 0);
    int lead = LEAD;
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        for (; lead > 0 && fetched != S2D_NO_CHUNK; lead--, fetched = s2d_set_next_chunk(dirty, fetched + 1)) {
            fetch_scattered(&scene->nodes, fetched, dirty->words[fetched]);
        }
        lead++;
        S2D_FOR_EACH_LANE (slot, chunk, dirty->words[chunk] & chunks[chunk].parent_later) {
            place_with_ancestors(scene, scene->nodes.parents[slot]);
        }
        place_lanes(scene, chunk, dirty->words[chunk]);
    }
    s2d_set_clear(dirty);
}
