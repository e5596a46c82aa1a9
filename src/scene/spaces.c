#include "scene/spaces.h"

#include "scene/callbacks.h"
#include "scene/effects.h"
#include "scene/lifetime.h"
#include "scene/place.h"
#include "scene/sync.h"

void s2d_assign_space(s2d_scene *scene, uint32_t slot, uint32_t space) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
    nodes->spaces[slot] = space;
    s2d_note_batch(nodes, slot);
    s2d_put_bit(&chunk->strays, slot, space != chunk->space);
    /* The chunk's own space should be one that its pictures are in, as those are culled together. */
    if (space != chunk->space && (chunk->drawable & ~chunk->strays) == 0) {
        chunk->space = space;
        S2D_FOR_EACH_LANE (other, s2d_chunk_of(slot), chunk->alive) {
            s2d_put_bit(&chunk->strays, other, nodes->spaces[other] != space);
        }
    }
    s2d_mark_rehomed(scene, slot);
    s2d_mark_turned(scene, slot);
}

/* Spaces nested in the subtree keep their members. */
static void assign_subtree(s2d_scene *scene, uint32_t top, uint32_t space) {
    for (uint32_t slot = top; slot;) {
        const bool member = slot == top || !S2D_IS(&scene->nodes, starts_space, slot);
        if (member) {
            s2d_assign_space(scene, slot, space);
            /* Draw lists hold a mask even where no camera sees it. */
            scene->keys_revision += s2d_set_has(&scene->masks, slot);
        }
        slot = s2d_walk(&scene->nodes, top, slot, member);
    }
    scene->spaces_revision++;
}

bool s2d_reserve_space(s2d_scene *scene) {
    return scene->free_space || S2D_RESERVE(scene->allocator, &scene->spaces, scene->spaces.count + 1);
}

void s2d_start_space(s2d_scene *scene, uint32_t slot) {
    const uint32_t space = scene->free_space ? scene->free_space - 1 : (uint32_t)scene->spaces.count++;
    scene->free_space = scene->free_space ? scene->spaces.items[space].next_free : 0;
    scene->spaces.items[space] = (s2d_space){.slot = slot, .local = S2D_IDENTITY};
    S2D_MARK(&scene->nodes, starts_space, slot, true);
    s2d_review_special(scene, slot);
    assign_subtree(scene, slot, space);
}

void s2d_free_space(s2d_scene *scene, uint32_t slot) {
    const uint32_t space = scene->nodes.spaces[slot];
    scene->spaces.items[space] = (s2d_space){.next_free = scene->free_space};
    scene->free_space = space + 1;
    S2D_MARK(&scene->nodes, starts_space, slot, false);
}

s2d_extras *s2d_edit_space_extras(s2d_scene *scene, uint32_t slot, const char *call) {
    const bool ready = s2d_check_unlocked(scene, call) && (s2d_reserve_space(scene) || s2d_fail_within(call));
    return ready ? s2d_edit_extras(scene, slot, call) : NULL;
}

static bool needs_space(const s2d_scene *scene, uint32_t slot) {
    const s2d_extras *extras = s2d_extras_of(scene, slot);
    const s2d_parallax *parallax = &extras->parallax;
    return slot == S2D_ROOT_SLOT || s2d_kind_of(scene, slot) == s2d_batch_kind() || extras->snappers > 0 ||
           s2d_is_layer(&extras->effects) || parallax->ratio.x != 1 || parallax->ratio.y != 1 ||
           parallax->period.x != 0 || parallax->period.y != 0;
}

void s2d_review_space(s2d_scene *scene, uint32_t slot) {
    const bool has_space = S2D_IS(&scene->nodes, starts_space, slot);
    const bool needed = needs_space(scene, slot);
    if (needed && !has_space) {
        s2d_start_space(scene, slot);
    } else if (has_space && !needed) {
        s2d_free_space(scene, slot);
        s2d_review_special(scene, slot);
        s2d_follow_parent_space(scene, slot);
    }
    scene->spaces_revision += has_space;
}

void s2d_follow_parent_space(s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t space = nodes->spaces[nodes->parents[slot]];
    if (!S2D_IS(nodes, starts_space, slot) && nodes->spaces[slot] != space) {
        assign_subtree(scene, slot, space);
    }
}

s2d_wide_affine s2d_drawn_transform(s2d_scene *scene, uint32_t slot) {
    s2d_follow_assets(scene);
    s2d_place_dirty(scene);
    const s2d_nodes *nodes = &scene->nodes;
    s2d_wide_affine world = s2d_widen(nodes->poses[slot].transform);
    for (;;) {
        const s2d_space *space = &scene->spaces.items[nodes->spaces[slot]];
        world = s2d_wide_multiply(s2d_widen(space->local), world);
        slot = nodes->parents[space->slot];
        if (!slot) {
            return world;
        }
        world = s2d_wide_multiply(s2d_widen(nodes->poses[slot].transform), world);
    }
}

s2d_wide_affine s2d_world_transform(s2d_scene *scene, uint32_t slot) {
    const uint32_t *parents = scene->nodes.parents;
    uint32_t highest_lagging = S2D_NO_SLOT;
    for (uint32_t above = s2d_set_is_empty(&scene->lagging) ? S2D_NO_SLOT : slot; above; above = parents[above]) {
        highest_lagging = s2d_set_has(&scene->lagging, above) ? above : highest_lagging;
    }
    if (!highest_lagging) {
        return s2d_drawn_transform(scene, slot);
    }
    s2d_follow_assets(scene);
    s2d_wide_affine world = S2D_WIDE_IDENTITY;
    for (; slot != parents[highest_lagging]; slot = parents[slot]) {
        world = s2d_wide_multiply(s2d_widen(s2d_local_transform(scene, slot)), world);
    }
    return slot ? s2d_wide_multiply(s2d_drawn_transform(scene, slot), world) : world;
}
