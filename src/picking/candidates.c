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

/* Movers are in no tree, but their positions rule them out a chunk at a time. */
static void add_loose(const s2d_camera *camera, s2d_wide_box area, s2d_slot_set *found) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_set *members = &camera->visible->members;
    const s2d_slot_set *loose = &scene->cameras->index->loose;
    uint32_t space = UINT32_MAX;
    s2d_box box = S2D_EMPTY_BOX;
    S2D_FOR_EACH_CHUNK (chunk, loose) {
        const s2d_chunk *own = &scene->nodes.chunks[chunk];
        uint64_t lanes = loose->words[chunk] & s2d_set_lanes(members, chunk);
        const float reach = lanes & ~own->other_space ? s2d_chunk_reach(own) : INFINITY;
        if (reach < INFINITY) {
            box = space == own->space ? box : area_in_space(camera, own->space, area);
            space = own->space;
            const s2d_box near = s2d_box_grown(box, reach);
            lanes &= own->other_space |
                     scene->kernels->inside(scene->nodes.space_positions + (size_t)chunk * S2D_LANES, &near);
        }
        s2d_set_add_lanes(found, chunk, lanes);
    }
}

const s2d_slot_array *s2d_find_candidates(s2d_camera *camera, s2d_wide_box area, s2d_slot_set *work) {
    s2d_scene *scene = camera->scene;
    s2d_cameras *cameras = scene->cameras;
    const s2d_visible_set *set = camera->visible;
    if (!s2d_index_is_on(scene)) {
        return &set->order;
    }
    area = s2d_wide_box_grown(area, scene->pixel_margin + 1, scene->pixel_margin + 1);
    s2d_set_clear(work);
    S2D_FOR_EACH_CHUNK (chunk, &set->open_spaces[0]) {
        S2D_FOR_EACH_LANE (space, chunk, set->open_spaces[0].words[chunk]) {
            s2d_quadtree_find(&cameras->index->trees, space, area_in_space(camera, space, area), S2D_ENDLESS_BOX, work);
        }
    }
    S2D_FOR_EACH_CHUNK (chunk, work) {
        s2d_set_remove_lanes(work, chunk, ~s2d_set_lanes(&set->members, chunk));
    }
    add_loose(camera, area, work);
    return s2d_sort_slots(scene, cameras->sorter, work, &cameras->candidates) ? &cameras->candidates : NULL;
}
