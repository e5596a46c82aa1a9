#include "scene/spaces.h"

#include "scene/ancestry.h"
#include "scene/automatic_spaces.h"
#include "scene/callbacks.h"
#include "scene/effects.h"
#include "scene/lifetime.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/transform_pass.h"
#include <scene2d/parallax.h>
#include <string.h>

void s2d_assign_space(s2d_scene *scene, uint32_t slot, uint32_t space) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
    nodes->spaces[slot] = space;

    s2d_put_bit(&chunk->other_space, slot, space != chunk->space);
    /* The chunk's own space should be one that its pictures are in, as those are culled together. */
    if (space != chunk->space && (chunk->drawable & ~chunk->other_space) == 0) {
        chunk->space = space;
        S2D_FOR_EACH_LANE (other, s2d_chunk_of(slot), chunk->alive) {
            s2d_put_bit(&chunk->other_space, other, nodes->spaces[other] != space);
        }
    }
    s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot);
    s2d_mark_turned(scene, slot);
}

/* Spaces nested in the subtree keep their members. Returns how many of the nodes are unseen. */
static uint32_t assign_subtree(s2d_scene *scene, uint32_t top, uint32_t space) {
    enum { MANY = 2048 };
    uint32_t unseen = 0;
    uint32_t old = 0;
    for (uint32_t slot = top; slot;) {
        const bool member = slot == top || !S2D_IS(&scene->nodes, starts_space, slot);
        old += !s2d_set_has(&scene->changes[S2D_CHANGED_SPACE], slot);
        if (member) {
            s2d_assign_space(scene, slot, space);
            /* Draw lists hold a mask even where no camera sees it. */
            scene->masks_revision += s2d_set_has(&scene->masks, slot);
        } else {
            s2d_set_add(&scene->changes[S2D_CHANGED_POSITION], slot); /* its space lies in another now */
            s2d_report_moves(scene, s2d_chunk_of(slot), s2d_bit_of(slot));
        }
        unseen += !s2d_set_has(&scene->in_view, slot);
        slot = s2d_walk(&scene->nodes, top, slot, member);
    }
    scene->spaces_revision++;
    scene->members_revision += old > MANY;
    return unseen;
}

bool s2d_reserve_space(s2d_scene *scene) {
    return scene->free_space || S2D_RESERVE(scene->allocator, &scene->spaces, scene->spaces.count + 1);
}

void s2d_start_space(s2d_scene *scene, uint32_t slot) {
    const uint32_t space = scene->free_space ? scene->free_space - 1 : (uint32_t)scene->spaces.count++;
    scene->free_space = scene->free_space ? scene->spaces.items[space].next_free : 0;
    scene->spaces.items[space] = (s2d_space){.slot = slot, .local = S2D_IDENTITY, .parallax.ratio = {1, 1}};
    S2D_MARK(&scene->nodes, starts_space, slot, true);
    s2d_review_scalar_transform(scene, slot);
    assign_subtree(scene, slot, space);
}

void s2d_free_space(s2d_scene *scene, uint32_t slot) {
    const uint32_t space = scene->nodes.spaces[slot];
    scene->automatic_spaces.count -= scene->spaces.items[space].automatic;
    scene->spaces.items[space] = (s2d_space){.next_free = scene->free_space};
    scene->free_space = space + 1;
    S2D_MARK(&scene->nodes, starts_space, slot, false);
}

void s2d_end_space(s2d_scene *scene, uint32_t slot) {
    s2d_free_space(scene, slot);
    s2d_review_scalar_transform(scene, slot);
    assign_subtree(scene, slot, scene->nodes.spaces[scene->nodes.parents[slot]]);
}

bool s2d_reserve_space_for(s2d_scene *scene, uint32_t slot, const char *call) {
    s2d_catch_up(scene, slot);
    return s2d_check_unlocked(scene, call) && (s2d_reserve_space(scene) || s2d_fail_within(call));
}

void s2d_review_space(s2d_scene *scene, uint32_t slot) {
    const s2d_parallax parallax = {s2d_get_property(scene, slot, S2D_PROP_PARALLAX).pair,
                                   s2d_get_property(scene, slot, S2D_PROP_PARALLAX_ORIGIN).pair,
                                   s2d_get_property(scene, slot, S2D_PROP_PARALLAX_VIEW_POINT).pair,
                                   s2d_get_property(scene, slot, S2D_PROP_REPEAT).pair};
    const s2d_clip *clip = s2d_clip_of(scene, slot);
    const int *snappers = s2d_side_get(scene, S2D_SIDE_SNAPPERS, slot);
    const bool is_layer = s2d_has_flag(&scene->nodes, slot, S2D_GROUPED) || clip->has_rect || clip->mask.scene;
    const bool needed = is_layer || slot == S2D_ROOT_SLOT || s2d_kind_of(scene, slot) == s2d_batch_kind() ||
                        (snappers && *snappers > 0) || parallax.ratio.x != 1 || parallax.ratio.y != 1 ||
                        parallax.period.x != 0 || parallax.period.y != 0;
    const bool has_space = S2D_IS(&scene->nodes, starts_space, slot);
    const bool was_layer = has_space && scene->spaces.items[scene->nodes.spaces[slot]].is_layer;
    const s2d_parallax old = has_space ? scene->spaces.items[scene->nodes.spaces[slot]].parallax : parallax;
    if (needed && !has_space) {
        s2d_start_space(scene, slot);
    } else if (has_space && !needed && !scene->spaces.items[scene->nodes.spaces[slot]].automatic) {
        s2d_end_space(scene, slot);
    }
    if (needed) {
        s2d_space *space = &scene->spaces.items[scene->nodes.spaces[slot]];
        scene->automatic_spaces.count -= space->automatic;
        space->automatic = false;
        space->parallax = parallax;
        space->is_layer = is_layer;
        s2d_set_add(&scene->changes[S2D_CHANGED_POSITION], slot);
    }
    scene->spaces_revision += has_space;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding, and -0 only costs a report */
    if (memcmp(&old, &parallax, sizeof old) != 0) {
        s2d_report_to_pins(scene, slot);
    }
    /* The children of a layer are not sorted with what is outside it. */
    if (is_layer != was_layer) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_ORDER], slot);
    }
}

bool s2d_count_snapper(s2d_scene *scene, uint32_t slot, int change, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_SNAPPERS, sizeof(int), NULL};
    int *snappers =
        change < 0 || s2d_reserve_space_for(scene, slot, call) ? s2d_side_edit(scene, &type, slot, call) : NULL;
    if (snappers) {
        *snappers += change;
        s2d_review_space(scene, slot);
        s2d_report_to_pins(scene, slot);
    }
    return snappers != NULL;
}

void s2d_follow_parent_space(s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t space = nodes->spaces[nodes->parents[slot]];
    if (!S2D_IS(nodes, starts_space, slot) && nodes->spaces[slot] != space) {
        s2d_note_move(scene, slot, assign_subtree(scene, slot, space));
    }
}

/* A node's transform in the space of `*slot`, which this may raise to an ancestor. When automatic spaces start depends
 * on what was drawn, and a game's logic must not. So they are passed over, with the arithmetic of the transform pass,
 * unless that is a very long way. */
static s2d_wide_affine to_given_space(const s2d_scene *scene, uint32_t *slot) {
    enum { DEEPEST = 32 };
    const s2d_nodes *nodes = &scene->nodes;
    uint32_t path[DEEPEST];
    size_t depth = 0;
    uint32_t above = *slot;
    for (; scene->spaces.items[nodes->spaces[above]].automatic; above = nodes->parents[above]) {
        if (depth == DEEPEST) {
            return s2d_widen(s2d_space_transform(nodes, *slot));
        }
        path[depth++] = above;
    }
    s2d_affine transform = s2d_space_transform(nodes, above);
    while (depth > 0) {
        transform = s2d_compose_under(scene, transform, path[--depth]);
    }
    *slot = above;
    return s2d_widen(transform);
}

/* Its ancestry is up to date. */
static s2d_wide_affine through_spaces(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_wide_affine world = to_given_space(scene, &slot);
    for (;;) {
        const s2d_space *space = &scene->spaces.items[nodes->spaces[slot]];
        world = s2d_wide_multiply(s2d_widen(space->local), world);
        slot = nodes->parents[space->slot];
        if (!slot) {
            return world;
        }
        world = s2d_wide_multiply(to_given_space(scene, &slot), world);
    }
}

s2d_wide_affine s2d_drawn_transform(s2d_scene *scene, uint32_t slot) {
    s2d_update_ancestry(scene, slot);
    return through_spaces(scene, slot);
}

s2d_wide_affine s2d_world_transform(s2d_scene *scene, uint32_t slot) {
    const uint32_t *parents = scene->nodes.parents;
    uint32_t highest_lagging = S2D_NO_SLOT;
    for (uint32_t above = s2d_update_ancestry(scene, slot) ? slot : S2D_NO_SLOT; above; above = parents[above]) {
        highest_lagging = s2d_set_has(&scene->lagging, above) ? above : highest_lagging;
    }
    if (!highest_lagging) {
        return through_spaces(scene, slot);
    }
    s2d_wide_affine world = S2D_WIDE_IDENTITY;
    for (; slot != parents[highest_lagging]; slot = parents[slot]) {
        world = s2d_wide_multiply(s2d_widen(s2d_local_transform(scene, slot)), world);
    }
    return slot ? s2d_wide_multiply(through_spaces(scene, slot), world) : world;
}

bool s2d_node_set_parallax(s2d_node node, float ratio_x, float ratio_y) {
    return S2D_SET(node, S2D_PROP_PARALLAX, pair, {ratio_x, ratio_y});
}

s2d_vec2 s2d_node_get_parallax(s2d_node node) {
    return S2D_GET(node, S2D_PROP_PARALLAX, pair);
}

bool s2d_node_set_parallax_origin(s2d_node node, float x, float y) {
    return S2D_SET(node, S2D_PROP_PARALLAX_ORIGIN, pair, {x, y});
}

s2d_vec2 s2d_node_get_parallax_origin(s2d_node node) {
    return S2D_GET(node, S2D_PROP_PARALLAX_ORIGIN, pair);
}

bool s2d_node_set_parallax_view_point(s2d_node node, float x, float y) {
    return S2D_SET(node, S2D_PROP_PARALLAX_VIEW_POINT, pair, {x, y});
}

s2d_vec2 s2d_node_get_parallax_view_point(s2d_node node) {
    return S2D_GET(node, S2D_PROP_PARALLAX_VIEW_POINT, pair);
}

bool s2d_node_set_repeat(s2d_node node, float period_x, float period_y) {
    if (!S2D_ALIVE_AND_FINITE(node, period_x, period_y)) {
        return false;
    }
    if (period_x < 0 || period_y < 0) {
        return s2d_fail(__func__, "a period of (%g, %g) is negative", period_x, period_y);
    }
    return S2D_SET(node, S2D_PROP_REPEAT, pair, {period_x, period_y});
}

s2d_vec2 s2d_node_get_repeat(s2d_node node) {
    return S2D_GET(node, S2D_PROP_REPEAT, pair);
}
