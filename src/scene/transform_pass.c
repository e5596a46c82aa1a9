#include "scene/transform_pass.h"

#include "scene/ancestry.h"
#include "scene/automatic_spaces.h"
#include "scene/interpolation.h"
#include "scene/moves.h"
#include "scene/playback.h"

static float tangent_of(float degrees) {
    return degrees != 0 ? (float)tan((fabsf(degrees) < 180 ? degrees : fmod(degrees, 180)) * S2D_RADIANS_PER_DEGREE)
                        : 0;
}

s2d_vec2 s2d_skew_tangents(const s2d_scene *scene, uint32_t slot) {
    const s2d_vec2 *skew = s2d_table_get(&scene->property_tables[S2D_PROP_SKEW], slot);
    return skew ? (s2d_vec2){tangent_of(skew->x), tangent_of(skew->y)} : (s2d_vec2){0, 0};
}

/* The local transform of the anchor: all but the final Translate(-A). */
static s2d_affine anchor_transform(const s2d_scene *scene, uint32_t slot, s2d_pose pose) {
    s2d_affine m = s2d_turn_one(pose.rotation.x, pose.rotation.y, pose.scale.x, pose.scale.y);
    const s2d_vec2 skew = s2d_skew_tangents(scene, slot);
    m = (s2d_affine){m.a + m.c * skew.y, m.b + m.d * skew.y, m.a * skew.x + m.c,
                     m.b * skew.x + m.d, pose.position.x,    pose.position.y};
    if (s2d_has_flag(&scene->nodes, slot, S2D_IGNORES_ANCHOR)) {
        m.tx += s2d_pivot_of(&scene->nodes, slot).x;
        m.ty += s2d_pivot_of(&scene->nodes, slot).y;
    }
    const s2d_affine *additional = s2d_table_get(&scene->property_tables[S2D_PROP_ADDITIONAL], slot);
    return additional ? s2d_affine_multiply(*additional, m) : m;
}

static s2d_affine from_corner(s2d_affine m, s2d_vec2 pivot) {
    m.tx -= m.a * pivot.x + m.c * pivot.y;
    m.ty -= m.b * pivot.x + m.d * pivot.y;
    return m;
}

s2d_affine s2d_local_transform(const s2d_scene *scene, uint32_t slot) {
    return from_corner(anchor_transform(scene, slot, s2d_pose_of(&scene->nodes, slot)),
                       s2d_pivot_of(&scene->nodes, slot));
}

s2d_affine s2d_drawn_local_transform(const s2d_scene *scene, uint32_t slot) {
    return from_corner(anchor_transform(scene, slot, s2d_drawn_pose(scene, slot)), s2d_pivot_of(&scene->nodes, slot));
}

s2d_affine s2d_compose_under(const s2d_scene *scene, s2d_affine parent, uint32_t slot) {
    const s2d_affine own = anchor_transform(scene, slot, s2d_drawn_pose(scene, slot));
    return s2d_make_transform(s2d_compose_axes(&parent, (s2d_axes){own.a, own.b, own.c, own.d}),
                              s2d_transform_point(&parent, own.tx, own.ty), scene->nodes.shapes[slot]);
}

static bool has_own_value(const s2d_scene *scene, uint32_t slot, s2d_prop property) {
    const s2d_value value = s2d_get_property(scene, slot, property);
    return !s2d_is_initial_value(property, &value);
}

void s2d_review_scalar_transform(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    const bool scalar = s2d_has_flag(nodes, slot, S2D_IGNORES_ANCHOR) || S2D_IS(nodes, starts_space, slot) ||
                        s2d_set_has(&scene->lagging, slot) ||
                        (S2D_IS(nodes, has_side_data, slot) && (has_own_value(scene, slot, S2D_PROP_SKEW) ||
                                                                has_own_value(scene, slot, S2D_PROP_ADDITIONAL)));
    S2D_MARK(nodes, scalar_transform, slot, scalar);
    s2d_mark_turned(scene, slot);
    s2d_review_playback(scene, slot);
}

/* What the kernel reads in place of a chunk's own columns, when some of its nodes have scalar transforms. */
typedef struct chunk_inputs {
    s2d_local_axes locals;
    s2d_vec2 positions[S2D_LANES];
    uint32_t parents[S2D_LANES];
} chunk_inputs;

static void compute_scalar(s2d_scene *scene, uint32_t slot, chunk_inputs *inputs) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t lane = slot % S2D_LANES;
    s2d_affine m = anchor_transform(scene, slot, s2d_drawn_pose(scene, slot));
    if (S2D_IS(nodes, starts_space, slot)) {
        const s2d_vec2 pivot = s2d_pivot_of(nodes, slot);
        scene->spaces.items[nodes->spaces[slot]].local = from_corner(m, pivot);
        scene->spaces.items[nodes->spaces[slot]].moved_at = scene->automatic_spaces.draws;
        scene->spaces_revision++;
        inputs->parents[lane] = S2D_NO_SLOT;
        m = (s2d_affine){1, 0, 0, 1, pivot.x, pivot.y};
    }
    inputs->locals.a[lane] = m.a;
    inputs->locals.b[lane] = m.b;
    inputs->locals.c[lane] = m.c;
    inputs->locals.d[lane] = m.d;
    inputs->positions[lane] = (s2d_vec2){m.tx, m.ty};
}

static inline uint32_t count_lanes(uint64_t lanes) {
    return lanes == UINT64_MAX ? S2D_LANES : s2d_count_bits(lanes);
}

/* Each lane's parent is up to date, or is in a lower one of `lanes`. */
static inline void compose_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_chunk *own = &nodes->chunks[chunk];
    const uint32_t first = chunk * S2D_LANES;
    const uint64_t scalar = lanes & own->scalar_transform;
    const uint64_t turned = lanes & own->turned;
    chunk_inputs inputs;
    const s2d_compose_job job = {.first = first,
                                 .lanes = lanes,
                                 .turned = turned | scalar,
                                 .siblings =
                                     s2d_are_siblings(own, lanes) && !scalar && (turned == 0 || turned == lanes),
                                 .parents = scalar ? inputs.parents : nodes->parents + first,
                                 .positions = scalar ? inputs.positions : nodes->positions + first,
                                 .locals = &inputs.locals,
                                 .shapes = nodes->shapes,
                                 .space_positions = nodes->space_positions,
                                 .space_axes = nodes->space_axes};
    if (turned & ~scalar) {
        const s2d_turn_input columns = {nodes->rotations_x + first, nodes->rotations_y + first, nodes->scales_x + first,
                                        nodes->scales_y + first};
        scene->kernels->turn(&columns, turned & ~scalar, &inputs.locals);
    }
    S2D_FOR_EACH_LANE (slot, chunk, scalar ? lanes : 0) {
        inputs.parents[slot - first] = nodes->parents[slot];
        inputs.positions[slot - first] = nodes->positions[slot];
        if (scalar & s2d_bit_of(slot)) {
            compute_scalar(scene, slot, &inputs);
        }
    }
    const s2d_composed composed = scene->kernels->compose(&job);
    own->box = own->drawable & ~lanes ? s2d_box_union(own->box, composed.box) : composed.box;
    own->stretch = own->drawable & ~turned ? s2d_max(own->stretch, composed.stretch) : composed.stretch;
    own->turned &= ~lanes;
    if (lanes & own->awaited) {
        s2d_report_moves(scene, chunk, lanes);
    }

    s2d_set_remove_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], chunk, lanes);
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_POSITION], chunk, lanes & (own->drawable | own->starts_space));
    if (turned) {
        s2d_set_add_lanes(&scene->changes[S2D_CHANGED_AXES], chunk, turned & own->drawable);
    }
    scene->stats.transforms_computed += count_lanes(lanes);
    scene->stats.quads_built += count_lanes(lanes & own->sprites);
}

void s2d_compose_node(s2d_scene *scene, uint32_t slot) {
    compose_lanes(scene, s2d_chunk_of(slot), s2d_bit_of(slot));
}

static void compose_with_ancestors(s2d_scene *scene, uint32_t slot) {
    uint32_t *parents = scene->nodes.parents;
    uint32_t below = S2D_NO_SLOT;
    while (s2d_set_has(&scene->dirty[S2D_DIRTY_TRANSFORM], slot)) {
        s2d_reverse_link(parents, &slot, &below);
    }
    while (below) {
        s2d_reverse_link(parents, &below, &slot);
        s2d_compose_node(scene, slot);
    }
}

/* In sprites. A space that moves is filed anew, and an emitter that moves stays awake. */
enum { HEAVY = 8 };

static inline uint32_t weigh(const s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const uint64_t heavy = lanes & scene->nodes.chunks[chunk].starts_space;
    return count_lanes(lanes) + (heavy ? (HEAVY - 1) * s2d_count_bits(heavy) : 0);
}

/* The highest of its nearest ancestors that move in its space, or S2D_NO_SLOT. */
static uint32_t carrier_of(const s2d_scene *scene, uint32_t slot) {
    enum { MOST_LEVELS = 16 };
    uint32_t carrier = S2D_NO_SLOT;
    for (int level = 0; level < MOST_LEVELS; level++) {
        slot = scene->nodes.parents[slot];
        if (!s2d_set_has(&scene->dirty[S2D_DIRTY_TRANSFORM], slot) || S2D_IS(&scene->nodes, starts_space, slot)) {
            break;
        }
        carrier = slot;
    }
    return carrier;
}

/* Their updates have made them and their ancestors dirty already, so spreading passes over them. */
static void note_carried_updaters(s2d_scene *scene) {
    const s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_TRANSFORM];
    uint32_t last = S2D_NO_SLOT, weight = 0;
    S2D_FOR_EACH_CHUNK (chunk, &scene->updating) {
        S2D_FOR_EACH_LANE (slot, chunk,
                           scene->updating.words[chunk] & dirty->words[chunk] & ~scene->in_view.words[chunk]) {
            const uint32_t carrier = carrier_of(scene, slot);
            if (carrier && carrier != last) {
                s2d_note_move(scene, last, weight);
                last = carrier;
                weight = 0;
            }
            weight += carrier ? HEAVY : 0;
        }
    }
    s2d_note_move(scene, last, weight);
}

/* A descendant that is as dirty already is passed over: it spreads its own. */
static void spread_from(s2d_scene *scene, uint32_t top) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_TRANSFORM];
    const bool turned = S2D_IS(nodes, turned, top);
    uint32_t unseen = 0;
    for (uint32_t slot = nodes->links[top].first_child; slot;) {
        const uint32_t chunk = s2d_chunk_of(slot);
        s2d_chunk *masks = &nodes->chunks[chunk];
        const uint64_t clean = ~(turned ? masks->turned : dirty->words[chunk]);
        const uint64_t branches = clean & masks->has_children & ~masks->starts_space;

        /* Siblings in neighbouring slots go at once, up to the first that must be entered. */
        const uint32_t lane = slot % S2D_LANES;
        const uint32_t passed = s2d_run_length(masks->next_adjacent & ~branches & (UINT64_MAX >> 1), lane);
        const uint64_t lanes = s2d_lane_range(lane, passed + 1);
        const uint64_t carried = lanes & clean & ~scene->in_view.words[chunk];
        unseen += carried ? weigh(scene, chunk, carried) : 0;
        masks->turned |= turned ? lanes : 0;
        s2d_set_add_lanes(dirty, chunk, lanes);
        slot += passed;
        slot = s2d_walk(nodes, top, slot, (branches & s2d_bit_of(slot)) != 0);
    }
    s2d_note_move(scene, top, unseen);
}

/* Jointed figures that move in every joint need no walk to find that out. */
static bool are_children_marked(const s2d_scene *scene, uint32_t chunk, uint64_t parents) {
    const s2d_chunk *chunks = scene->nodes.chunks;
    const bool turned = (parents & chunks[chunk].turned) != 0;
    uint64_t clean = chunks[chunk].far_children;
    for (uint32_t near = chunk; near <= chunk + 1 && near < s2d_chunk_count(&scene->nodes); near++) {
        clean |= chunks[near].alive & ~(turned ? chunks[near].turned : scene->dirty[S2D_DIRTY_TRANSFORM].words[near]);
    }
    return clean == 0;
}

void s2d_update_transforms(s2d_scene *scene) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_TRANSFORM];
    if (dirty->high == 0 && scene->ancestry.deferred.high == 0) {
        return;
    }
    s2d_return_deferred(scene);
    const s2d_nodes *nodes = &scene->nodes;
    bool any_parent = false;
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        const uint64_t lanes = dirty->words[chunk];
        if (lanes & nodes->chunks[chunk].y_sorted) {
            s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_ORDER], chunk, lanes & nodes->chunks[chunk].y_sorted);
        }
        any_parent |= (lanes & nodes->chunks[chunk].has_children) != 0;
        /* Scattered movers wait on memory far longer than they take to compute. */
        if (lanes != UINT64_MAX) {
            S2D_PREFETCH(&nodes->space_positions[chunk * S2D_LANES + s2d_lowest_bit(lanes)]);
            S2D_PREFETCH(&nodes->parents[chunk * S2D_LANES + s2d_lowest_bit(lanes)]);
        }
    }
    for (uint32_t chunk = any_parent ? s2d_set_next_chunk(dirty, 0) : S2D_NO_CHUNK; chunk != S2D_NO_CHUNK;
         chunk = s2d_set_next_chunk(dirty, chunk + 1)) {
        const uint64_t parents =
            dirty->words[chunk] & nodes->chunks[chunk].has_children & ~nodes->chunks[chunk].starts_space;
        S2D_FOR_EACH_LANE (slot, chunk, parents && !are_children_marked(scene, chunk, parents) ? parents : 0) {
            spread_from(scene, slot);
        }
    }
    if (any_parent) {
        note_carried_updaters(scene);
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        S2D_FOR_EACH_LANE (slot, chunk, dirty->words[chunk] & nodes->chunks[chunk].parent_later) {
            compose_with_ancestors(scene, nodes->parents[slot]);
        }
        compose_lanes(scene, chunk, dirty->words[chunk]);
    }
    s2d_set_clear(dirty);
}
