#include "scene/style.h"
#include "scene/transform_pass.h"

#include <string.h>

s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    return s2d_tint_under(nodes->tints[nodes->parents[slot]], nodes->colors[slot], nodes->opacities[slot]);
}

uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot) {
    const uint8_t above = scene->nodes.flashes[scene->nodes.parents[slot]];
    return (uint8_t)((float)above + (float)(UINT8_MAX - above) * scene->nodes.own_flashes[slot] + 0.5F);
}

/* For these two, each lane's parent is up to date, and is not among them. They return the lanes that have changed. */
static uint64_t paint_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes nodes = scene->nodes;
    /* No column would tell that a flash has changed only its colour. */
    const bool colored = scene->property_tables_used & s2d_bit_of(S2D_PROP_FLASH_COLOR);
    uint64_t repainted = 0;
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        s2d_tint tint = s2d_tint_under(nodes.tints[nodes.parents[slot]], nodes.colors[slot], nodes.opacities[slot]);
        uint8_t flash = s2d_flash_of(scene, slot);
        if (s2d_has_flag(&nodes, slot, S2D_GROUPED)) {
            tint = S2D_NO_TINT;
            flash = 0;
            scene->groups_revision++;
        }
        repainted |= (uint64_t)(memcmp(&tint, &nodes.tints[slot], sizeof tint) != 0 || flash != nodes.flashes[slot] ||
                                (colored && flash))
                     << slot % S2D_LANES;
        nodes.tints[slot] = tint;
        nodes.flashes[slot] = flash;
    }
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_PAINT], chunk, repainted & nodes.chunks[chunk].drawable);
    return repainted;
}

static uint64_t list_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes nodes = scene->nodes;
    s2d_chunk *own = &nodes.chunks[chunk];
    uint64_t remasked = 0;
    uint64_t shown = 0;
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        const uint32_t parent = nodes.parents[slot];
        uint32_t mask = nodes.camera_masks[parent];
        if (own->has_side_data & s2d_bit_of(slot)) {
            const uint32_t *own_mask = s2d_table_get(&scene->property_tables[S2D_PROP_CAMERA_MASK], slot);
            mask = own_mask && *own_mask ? *own_mask : mask;
        }
        const uint32_t lane = slot % S2D_LANES;
        remasked |= (uint64_t)(mask != nodes.camera_masks[slot]) << lane;
        shown |= (uint64_t)(S2D_IS(&nodes, shown, parent) && !s2d_has_flag(&nodes, slot, S2D_HIDDEN)) << lane;
        nodes.camera_masks[slot] = mask;
    }
    const uint64_t relisted = remasked | ((own->shown & lanes) ^ shown);
    own->shown = (own->shown & ~lanes) | shown;
    return relisted;
}

/* No camera relies on the listing of a node that was not current, so none is told of it. */
static void make_current(s2d_scene *scene, s2d_style_part part, uint32_t chunk, uint64_t lanes) {
    (part == S2D_STYLE_PAINT ? paint_lanes : list_lanes)(scene, chunk, lanes);
    s2d_set_add_lanes(&scene->styles[part].current, chunk, lanes);
}

static void resolve_path(s2d_scene *scene, s2d_style_part part, uint32_t slot) {
    uint32_t *parents = scene->nodes.parents;
    uint32_t below = S2D_NO_SLOT;
    while (slot && !s2d_set_has(&scene->styles[part].current, slot)) {
        s2d_reverse_link(parents, &slot, &below);
    }
    while (below) {
        s2d_reverse_link(parents, &below, &slot);
        make_current(scene, part, s2d_chunk_of(slot), s2d_bit_of(slot));
    }
}

void s2d_resolve_lanes(s2d_scene *scene, s2d_style_part part, uint32_t chunk, uint64_t lanes) {
    lanes &= ~s2d_current_lanes(scene, part, chunk);
    if (!lanes) {
        return;
    }
    lanes &= scene->nodes.chunks[chunk].alive;
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        resolve_path(scene, part, scene->nodes.parents[slot]);
    }
    make_current(scene, part, chunk, lanes & ~s2d_current_lanes(scene, part, chunk));
}

enum { CHUNKS_AHEAD = 6 };

/* What is in view of a long level lies all over memory. Returns the next chunk. */
static uint32_t prefetch_paint(const s2d_scene *scene, const s2d_slot_set *slots, uint32_t chunk) {
    if (chunk == S2D_NO_CHUNK) {
        return chunk;
    }
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(slots->words[chunk]);
    S2D_PREFETCH(&nodes->chunks[chunk].alive);
    S2D_PREFETCH(&nodes->parents[slot]);
    S2D_PREFETCH(&nodes->traits[slot]);
    S2D_PREFETCH(&nodes->colors[slot]);
    S2D_PREFETCH(&nodes->opacities[slot]);
    S2D_PREFETCH(&nodes->own_flashes[slot]);
    S2D_PREFETCH(&nodes->tints[slot]);
    S2D_PREFETCH(&nodes->flashes[slot]);
    return s2d_set_next_chunk(slots, chunk + 1);
}

void s2d_resolve_paints(s2d_scene *scene, const s2d_slot_set *slots) {
    if (scene->styles[S2D_STYLE_PAINT].deferred) {
        uint32_t ahead = s2d_set_next_chunk(slots, 0);
        for (int i = 0; i < CHUNKS_AHEAD; i++) {
            ahead = prefetch_paint(scene, slots, ahead);
        }
        S2D_FOR_EACH_CHUNK (chunk, slots) {
            ahead = prefetch_paint(scene, slots, ahead);
            s2d_resolve_lanes(scene, S2D_STYLE_PAINT, chunk, slots->words[chunk]);
        }
    }
}

void s2d_resolve_style(s2d_scene *scene, uint32_t slot) {
    s2d_update_styles(scene);
    for (s2d_style_part part = 0; part < S2D_STYLE_PARTS; part++) {
        s2d_resolve_lanes(scene, part, s2d_chunk_of(slot), s2d_bit_of(slot));
    }
}

void s2d_follow_parent_style(s2d_scene *scene, uint32_t slot) {
    for (s2d_style_part part = 0; part < S2D_STYLE_PARTS; part++) {
        if (scene->styles[part].deferred && s2d_set_has(&scene->styles[part].current, slot)) {
            resolve_path(scene, part, scene->nodes.parents[slot]);
        }
    }
    s2d_set_add(&scene->dirty[S2D_DIRTY_STYLE], slot);
}

/* Returns the lanes whose children may have changed too, and adds a bit to `parts` for each that has. */
static uint64_t update_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes, unsigned *parts) {
    const uint64_t repainted = paint_lanes(scene, chunk, lanes & s2d_current_lanes(scene, S2D_STYLE_PAINT, chunk));
    const uint64_t relisted = list_lanes(scene, chunk, lanes & s2d_current_lanes(scene, S2D_STYLE_LISTING, chunk));
    s2d_set_remove_lanes(&scene->dirty[S2D_DIRTY_STYLE], chunk, lanes);
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_ORDER], chunk, relisted & scene->nodes.chunks[chunk].drawable);
    /* The space index leaves hidden spaces out. */
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_POSITION], chunk,
                      relisted & scene->nodes.chunks[chunk].starts_space & scene->nodes.chunks[chunk].shown);
    *parts |= (unsigned)(repainted != 0) << S2D_STYLE_PAINT | (unsigned)(relisted != 0) << S2D_STYLE_LISTING;
    return repainted | relisted;
}

/* In nodes that a pass visits though they are unseen, and neither new nor edited themselves. All zero is unspent. */
typedef struct budget {
    size_t spent, limit;
} budget;

/* False once it would cost less to work out all that is in view afresh. */
static bool spend(const s2d_scene *scene, budget *spending, uint32_t chunk, uint64_t lanes) {
    enum { FEW = 256 };
    lanes &= ~(scene->in_view.words[chunk] | scene->dirty[S2D_DIRTY_STYLE].words[chunk] |
               scene->changes[S2D_CHANGED_SPACE].words[chunk]);
    spending->spent += lanes ? s2d_count_bits(lanes) : 0;
    if (spending->spent <= FEW || !s2d_is_on(scene, S2D_OPTIMIZE_STYLES)) {
        return true;
    }
    spending->limit = spending->limit ? spending->limit : FEW + s2d_set_count(&scene->in_view) / 2;
    return spending->spent <= spending->limit;
}

static void defer(s2d_scene *scene, unsigned parts) {
    S2D_FOR_EACH_LANE (part, 0, parts) {
        scene->styles[part].deferred = true;
        scene->styles[part].revision++;
        s2d_set_clear(&scene->styles[part].current);
    }
}

/* It goes no deeper where nothing changed. */
static void update_subtree(s2d_scene *scene, uint32_t top, budget *spending) {
    const s2d_nodes *nodes = &scene->nodes;
    unsigned parts = 0;
    for (uint32_t slot = top; slot;) {
        /* Siblings in neighbouring slots go at once, up to the first that has children. */
        const s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
        const uint32_t lane = slot % S2D_LANES;
        const uint32_t leaves =
            slot == top ? 0 : s2d_run_length(chunk->next_adjacent & ~chunk->has_children & (UINT64_MAX >> 1), lane);
        const uint64_t lanes = s2d_lane_range(lane, leaves + 1);
        if (!spend(scene, spending, s2d_chunk_of(slot), lanes)) {
            defer(scene, parts);
            spending->spent = 0;
            return;
        }
        const uint64_t changed = update_lanes(scene, s2d_chunk_of(slot), lanes, &parts);
        slot += leaves;
        slot = s2d_walk(nodes, top, slot, (changed & s2d_bit_of(slot)) != 0);
    }
}

/* For nodes that have no children and are no groups. */
static void tint_leaves(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t first = chunk * S2D_LANES;
    const bool crowd = s2d_are_siblings(&nodes->chunks[chunk], lanes);
    if (crowd) {
        scene->kernels->tint(nodes->tints[nodes->parents[first]], nodes->colors + first, nodes->opacities + first,
                             nodes->tints + first);
    }
    S2D_FOR_EACH_LANE (slot, chunk, crowd ? 0 : lanes) {
        nodes->tints[slot] = s2d_tint_of(scene, slot);
    }
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_PAINT], chunk, lanes & nodes->chunks[chunk].drawable);
}

void s2d_update_styles(s2d_scene *scene) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_STYLE];
    s2d_slot_set *tinted = &scene->dirty[S2D_DIRTY_TINT];
    const s2d_nodes *nodes = &scene->nodes;
    const uint64_t revision = scene->styles[S2D_STYLE_PAINT].revision;
    budget spending = {0};
    S2D_FOR_EACH_CHUNK (chunk, tinted) {
        const s2d_chunk *own = &nodes->chunks[chunk];
        const uint64_t others = tinted->words[chunk] & (own->has_children | own->starts_space);
        s2d_set_add_lanes(dirty, chunk, others & own->alive);
        s2d_set_remove_lanes(tinted, chunk, others | ~own->alive);
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        for (uint64_t parents; (parents = dirty->words[chunk] & nodes->chunks[chunk].has_children) != 0;) {
            /* A dirty parent goes first, or its turn would redo this subtree. */
            uint32_t top = chunk * S2D_LANES + s2d_lowest_bit(parents);
            while (s2d_set_has(dirty, nodes->parents[top])) {
                top = nodes->parents[top];
            }
            update_subtree(scene, top, &spending);
        }
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        update_lanes(scene, chunk, dirty->words[chunk], &(unsigned){0});
    }
    S2D_FOR_EACH_CHUNK (chunk, tinted) {
        tint_leaves(scene, chunk, tinted->words[chunk]);
    }
    s2d_set_clear(dirty);
    s2d_set_clear(tinted);
    if (revision != scene->styles[S2D_STYLE_PAINT].revision) {
        s2d_resolve_paints(scene, &scene->in_view);
    }
}
