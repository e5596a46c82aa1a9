#include "batch/sorted_quads.h"

#include "base/search.h"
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

static bool add_bands(const s2d_camera *camera, uint32_t slot) {
    const s2d_scene *scene = camera->scene;
    s2d_sorted_quads *sorted = s2d_mesh_of(camera, slot)->sorted;
    const s2d_sort_context context = s2d_context_of_children(scene, slot);
    if (!sort_quads(scene, sorted, context)) {
        return false;
    }
    const s2d_sort_item *quads = sorted->by_y.items;
    const size_t count = sorted->by_y.count;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        if (end < count && quads[end].key == quads[first].key) {
            S2D_LOWER_BOUND(end, count, quads[middle].key == quads[first].key);
        }
        const s2d_band band = {{slot, context.owner, context.z, quads[first].key}, (uint32_t)first, (uint32_t)end};
        if (!S2D_PUSH(scene->allocator, &scene->cameras->sorter->bands, band)) {
            return false;
        }
    }
    return true;
}

/* Replaces each node that has sorted quads with its bands. */
static const s2d_slot_array *split_into_bands(const s2d_camera *camera, const s2d_slot_array *order) {
    s2d_scene *scene = camera->scene;
    s2d_sorter *sorter = scene->cameras->sorter;
    s2d_slot_array *whole = s2d_next_refinement(sorter, order);
    if (!S2D_RESERVE(scene->allocator, whole, order->count)) {
        return NULL;
    }
    whole->count = 0;
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t slot = order->items[i];
        if (!(s2d_set_lanes(&camera->meshes->sorted, s2d_chunk_of(slot)) & s2d_bit_of(slot)) ||
            !s2d_has_flag(&scene->nodes, slot, S2D_SORTS_BY_Y)) {
            whole->items[whole->count++] = slot;
        } else if (!add_bands(camera, slot)) {
            return NULL;
        }
    }
    return s2d_merge_bands(scene, sorter, whole);
}

const s2d_slot_array *s2d_final_order(const s2d_camera *camera, const s2d_slot_array *order) {
    s2d_sorter *sorter = camera->scene->cameras->sorter;
    sorter->bands.count = 0;
    order = s2d_set_is_empty(&camera->meshes->sorted) ? order : split_into_bands(camera, order);
    return order ? s2d_sort_by_draw_layer(camera->scene, sorter, order) : NULL;
}
