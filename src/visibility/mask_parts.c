#include "visibility/mask_parts.h"

#include "scene/bounds.h"
#include "scene/masks.h"

bool s2d_is_worth_walking(const s2d_scene *scene, uint32_t mask, size_t parts) {
    enum { FEW = 64 };
    uint32_t slot = mask;
    for (size_t left = FEW + parts; slot && left > 0; left--) {
        slot = s2d_walk(&scene->nodes, mask, slot, s2d_set_has(&scene->masks, slot));
    }
    return slot == S2D_NO_SLOT;
}

/* A mask may serve nodes that are outside its own clips. */
static s2d_space_view unclipped_view(s2d_camera *camera, uint32_t space) {
    s2d_drawn_space drawn = *s2d_drawn_space_of(camera, space);
    drawn.clip = s2d_widen_box(S2D_ENDLESS_BOX);
    drawn.own_clip = S2D_ENDLESS_BOX;
    return s2d_view_space(&camera->drawn.layout, &drawn, camera->scene->pixel_margin);
}

/* Of one space, and of those near the view that a mask has inside it. */
static void find_settled(s2d_camera *camera, uint32_t space) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    const s2d_index *index = scene->cameras->index;
    s2d_set_add(&set->found_spaces, space);
    for (uint32_t next = 0; s2d_set_pop(&set->found_spaces, &next);) {
        if (!s2d_set_has(&set->mask_spaces, next) &&
            (next == space || s2d_set_has(&scene->masks, scene->spaces.items[next].slot))) {
            const s2d_space_view view = unclipped_view(camera, next);
            s2d_set_add(&set->mask_spaces, next);
            s2d_set_add(&set->spaces_to_open, next);
            s2d_index_find_difference(index, next, &(s2d_space_view){.shape = S2D_VIEW_NOTHING}, &view, &set->found);
            s2d_space_index_find(camera, &index->spaces, next, &view, &set->found_spaces);
        }
    }
    S2D_FOR_EACH_CHUNK (chunk, &set->found) {
        s2d_set_add_lanes(&set->mask_parts[0], chunk, set->found.words[chunk] & s2d_set_lanes(&scene->masks, chunk));
    }
    s2d_set_clear(&set->found);
}

void s2d_need_mask(s2d_camera *camera, s2d_node mask) {
    const s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    if (!s2d_is_alive(mask) || s2d_set_has(&set->masks[0], mask.index)) {
        return;
    }
    s2d_set_add(&set->masks[0], mask.index);
    if (s2d_index_is_on(scene) && !s2d_is_worth_walking(scene, mask.index, 0)) {
        s2d_set_add(&set->mask_parts[0], mask.index);
        find_settled(camera, scene->nodes.spaces[mask.index]);
        return;
    }
    for (uint32_t slot = mask.index; slot; slot = s2d_walk_mask(scene, mask.index, slot)) {
        s2d_set_add(&set->mask_parts[0], slot);
        s2d_set_add(&set->spaces_to_open, scene->nodes.spaces[slot]);
    }
}

void s2d_find_loose_mask_parts(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    const s2d_slot_set *loose = &scene->cameras->index->loose;
    s2d_space_view view = {.shape = S2D_VIEW_NOTHING};
    uint32_t viewed = S2D_NO_SPACE;
    S2D_FOR_EACH_CHUNK (chunk, loose) {
        S2D_FOR_EACH_LANE (slot, chunk, loose->words[chunk] & s2d_set_lanes(&scene->masks, chunk)) {
            const uint32_t space = scene->nodes.spaces[slot];
            if (!s2d_set_has(&set->mask_spaces, space)) {
                continue;
            }
            if (space != viewed) {
                view = unclipped_view(camera, space);
                view = s2d_view_grown(&view, scene->pixel_margin);
                viewed = space;
            }
            scene->stats.cull_tests++;
            if (s2d_view_sees_node(scene, &view, slot)) {
                s2d_set_add(&set->mask_parts[0], slot);
            }
        }
    }
}

const s2d_slot_array *s2d_list_mask_parts(const s2d_camera *camera, uint32_t mask, size_t parts) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    s2d_slot_array *list = &set->mask_order;
    const s2d_slot_set *needed = &set->mask_parts[0];
    bool listed = true;
    list->count = 0;
    if (s2d_is_worth_walking(scene, mask, parts)) {
        for (uint32_t slot = mask; slot && listed; slot = s2d_walk_mask(scene, mask, slot)) {
            listed = !s2d_set_has(needed, slot) || S2D_PUSH(scene->allocator, list, slot);
        }
        return listed ? list : NULL;
    }
    S2D_FOR_EACH_CHUNK (chunk, needed) {
        S2D_FOR_EACH_LANE (slot, chunk, needed->words[chunk] & scene->nodes.chunks[chunk].drawable) {
            if (s2d_is_part_of_mask(scene, mask, slot)) {
                s2d_set_add(&set->found, slot);
            }
        }
    }
    listed = s2d_sort_slots(scene, scene->cameras->sorter, &set->found, list);
    s2d_set_clear(&set->found);
    return listed ? list : NULL;
}
