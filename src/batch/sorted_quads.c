#include "batch/sorted_quads.h"

#include "batch/patch.h"
#include "visibility/draw_layers.h"

#include <string.h>

bool s2d_geometry_add_sort_point(s2d_geometry *geometry, s2d_vec2 point) {
    const s2d_allocator *allocator = geometry->scene->allocator;
    s2d_mesh *mesh = geometry->mesh;
    mesh->sorted = mesh->sorted ? mesh->sorted : s2d_allocate(allocator, 1, sizeof *mesh->sorted);
    return (mesh->sorted && S2D_PUSH(allocator, &mesh->sorted->points, point)) || s2d_fail_for_keys(geometry);
}

void s2d_free_sorted_quads(const s2d_allocator *allocator, s2d_sorted_quads *sorted) {
    if (sorted) {
        S2D_FREE_ARRAY(allocator, &sorted->points);
        S2D_FREE_ARRAY(allocator, &sorted->by_y);
        s2d_free(allocator, sorted);
    }
}

/* They stay sorted while only the nodes among them move. */
static bool sort_quads(const s2d_scene *scene, s2d_sorted_quads *sorted, s2d_sort_context context) {
    s2d_sorter *sorter = scene->cameras->sorter;
    const size_t count = sorted->points.count;
    const s2d_sort_context old = sorted->context;
    if (sorted->by_y.count > 0 && old.b == context.b && old.d == context.d && old.ty == context.ty) {
        return true;
    }
    if (!S2D_RESERVE(scene->allocator, &sorted->by_y, count) ||
        !s2d_reserve_sort_items(scene->allocator, sorter, count)) {
        return false;
    }
    sorted->context = context;
    for (uint32_t i = 0; i < count; i++) {
        sorter->items.items[i] = (s2d_sort_item){s2d_y_key_of_quad(sorted, i), i};
    }
    memcpy(sorted->by_y.items, s2d_radix_sort(sorter->items.items, sorter->spare.items, count),
           count * sizeof(s2d_sort_item));
    sorted->by_y.count = count;
    return true;
}

static const s2d_slot_array *add_bands(const s2d_camera *camera, uint32_t slot, const s2d_slot_array *order) {
    const s2d_scene *scene = camera->scene;
    s2d_sorter *sorter = scene->cameras->sorter;
    s2d_sorted_quads *sorted = s2d_mesh_of(camera, slot)->sorted;
    const s2d_sort_context context = s2d_context_of_children(scene, slot);
    const size_t first_band = sorter->bands.count;
    if (!sort_quads(scene, sorted, context)) {
        return NULL;
    }
    const s2d_sort_item *quads = sorted->by_y.items;
    for (uint32_t first = 0, end = 0; first < sorted->by_y.count; first = end) {
        while (end < sorted->by_y.count && quads[end].key == quads[first].key) {
            end++;
        }
        const s2d_band band = {{slot, context.owner, context.z, quads[first].key}, first, end};
        if (!S2D_PUSH(scene->allocator, &sorter->bands, band)) {
            return NULL;
        }
    }
    return s2d_merge_bands(scene, sorter, order, first_band);
}

const s2d_slot_array *s2d_final_order(const s2d_camera *camera, const s2d_slot_array *order) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_set *sorted = &camera->meshes->sorted;
    s2d_sorter *sorter = scene->cameras->sorter;
    sorter->bands.count = 0;
    S2D_FOR_EACH_CHUNK (chunk, sorted) {
        S2D_FOR_EACH_LANE (slot, chunk, sorted->words[chunk] & camera->visible->members.words[chunk]) {
            order = order && s2d_has_flag(&scene->nodes, slot, S2D_SORTS_BY_Y) ? add_bands(camera, slot, order) : order;
        }
    }
    return order ? s2d_sort_by_draw_layer(scene, sorter, order) : NULL;
}
