#include "picking/candidates.h"

#include "scene/bounds.h"
#include "visibility/visible_set.h"

static s2d_box area_in_space(const s2d_camera *camera, uint32_t space, s2d_wide_box area) {
    s2d_pick_area mapped;
    if (!s2d_map_area(camera, space, area, &mapped)) {
        return S2D_EMPTY_BOX;
    }
    return mapped.view->shape == S2D_VIEW_REPEATED ? S2D_ENDLESS_BOX : s2d_box_around(mapped.area_in_space);
}

/* From the root's space inwards. Adds the settled nodes near the area to `found`, and the spaces near it to `near`. */
static void add_settled(const s2d_camera *camera, s2d_wide_box area, s2d_slot_set *near, s2d_slot_set *found) {
    s2d_visible_set *set = camera->visible;
    const s2d_index *index = camera->scene->cameras->index;
    const uint32_t outermost = camera->scene->nodes.spaces[S2D_ROOT_SLOT];
    s2d_set_add(&set->spaces_to_open, outermost);
    for (uint32_t space = 0; s2d_set_pop(&set->spaces_to_open, &space);) {
        if (s2d_set_has(&set->open_spaces[0], space) && !s2d_set_has(near, space)) {
            s2d_set_add(near, space);
            camera->scene->stats.cull_tests += space != outermost;
            s2d_space_view view = set->views.items[space];
            view.box = area_in_space(camera, space, area);
            s2d_quadtree_find(&index->trees, space, view.box, S2D_ENDLESS_BOX, found);
            s2d_space_index_find(camera, &index->spaces, space, &view, &set->spaces_to_open);
        }
    }
}

/* The area in the space that was last asked for. */
typedef struct mapped_area {
    s2d_wide_box in_pixels;
    uint32_t space;
    s2d_box box;
} mapped_area;

/* The positions in a space from which a node may reach the area. */
static s2d_box within_reach(const s2d_camera *camera, mapped_area *area, uint32_t space, float reach) {
    area->box = area->space == space ? area->box : area_in_space(camera, space, area->in_pixels);
    area->space = space;
    return reach < INFINITY ? s2d_box_grown(area->box, reach) : S2D_ENDLESS_BOX;
}

/* Movers are in no tree, but their spaces and positions rule them out, as a rule a chunk at a time. */
static void add_loose(const s2d_camera *camera, s2d_wide_box in_pixels, const s2d_slot_set *near, s2d_slot_set *found) {
    const s2d_scene *scene = camera->scene;
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_slot_set *loose = &scene->cameras->index->loose;
    mapped_area area = {in_pixels, S2D_NO_SPACE, S2D_EMPTY_BOX};
    S2D_FOR_EACH_CHUNK (chunk, loose) {
        const s2d_chunk *own = &nodes->chunks[chunk];
        const uint64_t lanes = loose->words[chunk] & s2d_set_lanes(&camera->visible->members, chunk);
        const float reach = lanes ? s2d_chunk_reach(own) : 0;
        if ((lanes & ~own->other_space) && s2d_set_has(near, own->space)) {
            const s2d_box box = within_reach(camera, &area, own->space, reach);
            const s2d_vec2 *positions = nodes->space_positions + (size_t)chunk * S2D_LANES;
            const uint64_t inside = reach < INFINITY ? scene->kernels->inside(positions, &box) : UINT64_MAX;
            s2d_set_add_lanes(found, chunk, lanes & ~own->other_space & inside);
        }
        S2D_FOR_EACH_LANE (slot, chunk, lanes & own->other_space) {
            if (s2d_set_has(near, nodes->spaces[slot])) {
                const s2d_box box = within_reach(camera, &area, nodes->spaces[slot], reach);
                const s2d_vec2 at = nodes->space_positions[slot];
                const bool outside = at.x < box.x0 || at.x > box.x1 || at.y < box.y0 || at.y > box.y1;
                s2d_set_add_lanes(found, chunk, outside ? 0 : s2d_bit_of(slot));
            }
        }
    }
}

const s2d_slot_array *s2d_find_candidates(s2d_camera *camera, s2d_wide_box area, s2d_slot_set *work) {
    s2d_scene *scene = camera->scene;
    s2d_cameras *cameras = scene->cameras;
    s2d_visible_set *set = camera->visible;
    if (!s2d_index_is_on(scene)) {
        return &set->order;
    }
    area = s2d_wide_box_grown(area, scene->pixel_margin + 1, scene->pixel_margin + 1);
    s2d_set_clear(work);
    add_settled(camera, area, &set->found_spaces, work);
    S2D_FOR_EACH_CHUNK (chunk, work) {
        s2d_set_remove_lanes(work, chunk, ~s2d_set_lanes(&set->members, chunk));
    }
    add_loose(camera, area, &set->found_spaces, work);
    s2d_set_clear(&set->found_spaces);
    return s2d_sort_slots(scene, cameras->sorter, work, &cameras->candidates) ? &cameras->candidates : NULL;
}
