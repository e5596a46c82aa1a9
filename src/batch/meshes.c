#include "batch/meshes.h"

#include "batch/parts.h"
#include "batch/sorted_quads.h"
#include "scene/bounds.h"

#include <float.h>

static const s2d_space_view *view_of(const s2d_camera *camera, uint32_t slot) {
    return &camera->visible->views.items[camera->scene->nodes.spaces[slot]];
}

static s2d_wide_affine node_to_view(const s2d_camera *camera, uint32_t slot) {
    return s2d_wide_multiply(view_of(camera, slot)->to_view,
                             s2d_widen(s2d_space_transform(&camera->scene->nodes, slot)));
}

/* Around all the places where the copies of a node see the view, in view space. */
static s2d_wide_box spread_over_copies(const s2d_space_view *view, const s2d_corners *quad, s2d_wide_box shown) {
    const s2d_copies copies = s2d_view_copies(view, s2d_corners_box(quad));
    const s2d_wide_point across = s2d_wide_apply_linear(&view->to_view, view->steps[0]);
    const s2d_wide_point up = s2d_wide_apply_linear(&view->to_view, view->steps[1]);
    const s2d_wide_box offsets =
        s2d_wide_apply_box(&(s2d_wide_affine){across.x, across.y, up.x, up.y, 0, 0},
                           (s2d_wide_box){copies.first[0], copies.first[1], copies.first[0] + copies.count[0] - 1,
                                          copies.first[1] + copies.count[1] - 1});
    return (s2d_wide_box){shown.x0 - offsets.x1, shown.y0 - offsets.y1, shown.x1 - offsets.x0, shown.y1 - offsets.y0};
}

s2d_box s2d_part_in_view(const s2d_camera *camera, uint32_t slot, float margin) {
    const s2d_space_view *view = view_of(camera, slot);
    s2d_wide_affine from_view;
    if (!s2d_wide_invert(node_to_view(camera, slot), &from_view)) {
        return S2D_EMPTY_BOX;
    }
    /* A mask may serve nodes that are outside its own clips. */
    s2d_wide_box shown = s2d_set_has(&camera->scene->masks, slot) ? view->shown : view->seen;
    if (!s2d_wide_box_has_area(shown)) {
        return S2D_EMPTY_BOX;
    }
    const double pixels = s2d_pixel_margin_of(camera->scene, slot);
    shown = s2d_wide_box_grown(shown, (shown.x1 - shown.x0) * margin + fabs(pixels * view->pixel.x),
                               (shown.y1 - shown.y0) * margin + fabs(pixels * view->pixel.y));
    if (view->shape == S2D_VIEW_REPEATED) {
        const s2d_corners quad = s2d_node_quad(camera->scene, slot);
        shown = spread_over_copies(view, &quad, shown);
    }
    return s2d_box_intersection(s2d_box_around(s2d_wide_apply_box(&from_view, shown)),
                                s2d_local_bounds(camera->scene, slot));
}

float s2d_pixel_scale_of(const s2d_camera *camera, uint32_t slot) {
    const s2d_wide_affine m = s2d_wide_multiply(camera->drawn.layout.view_to_pixels, node_to_view(camera, slot));
    return s2d_clamp((float)fmax(hypot(m.a, m.b), hypot(m.c, m.d)), FLT_MIN, FLT_MAX);
}

/* The node's transform to pixels, turned so that its x axis lies level, and mirrored so that its y axis points up. */
s2d_affine s2d_pixel_stretch_of(const s2d_camera *camera, uint32_t slot) {
    const s2d_wide_affine m = s2d_wide_multiply(camera->drawn.layout.view_to_pixels, node_to_view(camera, slot));
    const double x = fmax(hypot(m.a, m.b), FLT_MIN);
    return s2d_narrow((s2d_wide_affine){x, 0, (m.a * m.c + m.b * m.d) / x, fabs(m.a * m.d - m.b * m.c) / x, 0, 0});
}

static float area_of(s2d_box box) {
    const s2d_rect rect = s2d_rect_of_box(box);
    return rect.w * rect.h;
}

static bool suits_part(const s2d_camera *camera, uint32_t slot) {
    enum { MOST_WASTE = 4 };
    const s2d_box part = s2d_mesh_of(camera, slot)->part;
    const s2d_box needed = s2d_part_in_view(camera, slot, 0);
    return area_of(needed) == 0 || (s2d_box_contains(part, needed) &&
                                    area_of(part) <= MOST_WASTE * area_of(s2d_part_in_view(camera, slot, 0.25F)));
}

static inline s2d_metric metric_of(const s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_wide_affine *to_pixels = &camera->meshes->to_pixels.items[nodes->spaces[slot]];
    const s2d_axes axes = nodes->space_axes[slot];
    const s2d_wide_point x = s2d_wide_apply_linear(to_pixels, (s2d_wide_point){axes.a, axes.b});
    const s2d_wide_point y = s2d_wide_apply_linear(to_pixels, (s2d_wide_point){axes.c, axes.d});
    return (s2d_metric){x.x * x.x + x.y * x.y, x.x * y.x + x.y * y.y, y.x * y.x + y.y * y.y,
                        fabs(x.x * y.y - x.y * y.x)};
}

#define SLACK 2e-4F

static bool is_same_metric(const s2d_metric *old, const s2d_metric *now) {
    return fabs(now->xx - old->xx) <= SLACK * old->xx && fabs(now->yy - old->yy) <= SLACK * old->yy &&
           fabs(now->xy - old->xy) <= SLACK * (fabs(old->xy) + old->area) &&
           fabs(now->area - old->area) <= SLACK * old->area;
}

static void find_served_scales(s2d_mesh_entry *entry) {
    const s2d_mesh *mesh = entry->mesh;
    const float least = mesh->most_scaling > 0 ? mesh->least_scaling * mesh->least_scaling : 1;
    const float most = mesh->most_scaling > 0 ? mesh->most_scaling * mesh->most_scaling : 1;
    const float x = (float)fmin(mesh->metric.xx, FLT_MAX), y = (float)fmin(mesh->metric.yy, FLT_MAX);
    const float longer = s2d_max(x, y), below = s2d_min(least, 1 - SLACK), above = s2d_max(most, 1 + SLACK);
    entry->most_shear = mesh->has_glyphs ? INFINITY : SLACK / 2;
    entry->scales = mesh->has_glyphs
                        ? (s2d_box){x < y ? 0 : x * below, x < y ? y * below : 0, longer * above, longer * above}
                    : fabs(mesh->metric.xy) <= entry->most_shear * mesh->metric.area
                        ? (s2d_box){x * below, y * below, x * above, y * above}
                        : S2D_EMPTY_BOX;
}

static bool may_lag(const s2d_camera *camera, uint32_t slot, const s2d_mesh *mesh, const s2d_metric *now) {
    const double most = 1.5 * 1.5;
    s2d_meshes *meshes = camera->meshes;
    const s2d_metric *old = &mesh->metric;
    const double stretch = now->xx > now->yy ? now->xx : now->yy, old_stretch = old->xx > old->yy ? old->xx : old->yy;
    const bool lags = mesh->has_glyphs && stretch <= most * old_stretch && old_stretch <= most * stretch;
    if (lags && !s2d_set_has(&meshes->lagging, slot)) {
        s2d_set_add(&meshes->lagging, slot);
        meshes->lagging_quads += mesh->count;
    }
    return lags;
}

static inline bool suits_scale_for_now(const s2d_camera *camera, uint32_t slot) {
    const s2d_mesh_entry *entry = s2d_table_get(&camera->meshes->table, slot);
    const s2d_metric now = metric_of(camera, slot);
    const s2d_box scales = entry->scales;
    return (scales.x0 <= now.xx && now.xx <= scales.x1 && scales.y0 <= now.yy && now.yy <= scales.y1 &&
            fabs(now.xy) <= entry->most_shear * now.area) ||
           is_same_metric(&entry->mesh->metric, &now) || may_lag(camera, slot, entry->mesh, &now);
}

static void catch_up_a_share(const s2d_camera *camera) {
    enum { FEW_QUADS = 2048, DRAWS = 16 };
    s2d_meshes *meshes = camera->meshes;
    /* Under a long zoom they join again and again. */
    const size_t all = camera->scene->batch->pool.used,
                 waiting = meshes->lagging_quads < all ? meshes->lagging_quads : all;
    size_t quads = 0;
    for (uint32_t slot = 0; quads < FEW_QUADS + waiting / DRAWS && s2d_set_pop(&meshes->lagging, &slot);) {
        s2d_set_add(&camera->visible->dirty_meshes, slot);
        quads += s2d_mesh_of(camera, slot)->count;
    }
    camera->visible->edits += quads > 0;
    meshes->lagging_quads = s2d_set_is_empty(&meshes->lagging) ? 0 : meshes->lagging_quads;
}

static void put(s2d_slot_set *set, uint32_t slot, bool member) {
    (member ? s2d_set_add : s2d_set_remove)(set, slot);
}

void s2d_empty_mesh(s2d_scene *scene, s2d_mesh *mesh) {
    for (size_t i = 0; i < mesh->textures.count; i++) {
        s2d_texture_drop(mesh->textures.items[i]);
    }
    s2d_set_remove_range(&scene->batch->pool.live, mesh->block.first, mesh->count);
    s2d_set_remove_range(&scene->batch->pool.live, mesh->material_block.first, mesh->material_count);
    s2d_pool_release(&scene->batch->pool, &mesh->block);
    s2d_pool_release(&scene->batch->pool, &mesh->material_block);
    s2d_set_remove_range(&scene->batch->poses.live, mesh->pose_block.first, mesh->pose_block.size);
    s2d_pool_release(&scene->batch->poses, &mesh->pose_block);
    S2D_FREE_ARRAY(scene->allocator, &mesh->textures);
    S2D_FREE_ARRAY(scene->allocator, &mesh->keys);
    S2D_FREE_ARRAY(scene->allocator, &mesh->animated_keys);
    S2D_FREE_ARRAY(scene->allocator, &mesh->boxes.boxes);
    s2d_free_sorted_quads(scene->allocator, mesh->sorted);
}

static void drop(s2d_camera *camera, uint32_t slot) {
    s2d_scene *scene = camera->scene;
    s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    s2d_empty_mesh(scene, mesh);
    s2d_free(scene->allocator, mesh);
    s2d_table_remove(scene->allocator, &camera->meshes->table, slot);
    s2d_set_remove(&camera->visible->meshed, slot);
    s2d_set_remove(&camera->meshes->partial, slot);
    s2d_set_remove(&camera->meshes->scaled, slot);
    s2d_set_remove(&camera->meshes->sorted, slot);
    s2d_set_remove(&camera->meshes->posed, slot);
    s2d_set_remove(&camera->meshes->lagging, slot);
    camera->meshes->revision++;
}

static s2d_mesh *add_mesh(s2d_camera *camera, uint32_t slot) {
    const s2d_allocator *allocator = camera->scene->allocator;
    s2d_mesh *mesh = s2d_allocate(allocator, 1, sizeof *mesh);
    s2d_mesh_entry *entry = mesh ? s2d_table_add(allocator, &camera->meshes->table, slot, sizeof *entry) : NULL;
    if (!entry) {
        s2d_free(allocator, mesh);
        return NULL;
    }
    if (!camera->meshes->watcher.interests) {
        s2d_watch(camera->scene, &camera->meshes->watcher,
                  1U << S2D_CHANGED_POSITION | 1U << S2D_CHANGED_AXES | 1U << S2D_CHANGED_PAINT |
                      1U << S2D_CHANGED_GEOMETRY);
    }
    s2d_set_add(&camera->visible->meshed, slot);
    return entry->mesh = mesh;
}

static void summarize(const s2d_camera *camera, uint32_t slot, s2d_mesh *mesh) {
    const uint32_t *states = camera->scene->batch->pool.states;
    const uint32_t first = mesh->block.first;
    bool plain = mesh->count > 0 && mesh->keys.count == 0 && !s2d_is_drawn_apart(&camera->scene->nodes, slot, mesh);
    for (uint32_t i = 1; plain && i < mesh->count; i++) {
        plain = states[first + i] == states[first];
    }
    s2d_mesh_entry *entry = s2d_table_get(&camera->meshes->table, slot);
    *entry = (s2d_mesh_entry){
        .mesh = mesh, .first = first, .count = plain ? mesh->count : 0, .state = plain ? states[first] : 0};
    find_served_scales(entry);
}

static bool refill(s2d_camera *camera, uint32_t slot) {
    s2d_meshes *meshes = camera->meshes;
    s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    mesh = mesh ? mesh : add_mesh(camera, slot);
    if (!mesh || !s2d_emit(camera, slot, mesh)) {
        return false;
    }
    mesh->metric = metric_of(camera, slot);
    summarize(camera, slot, mesh);
    put(&meshes->local, slot, s2d_kind_of(camera->scene, slot)->keeps_geometry);
    put(&meshes->translucent, slot, camera->scene->nodes.tints[slot].a < UINT16_MAX);
    put(&meshes->partial, slot, mesh->partial);
    put(&meshes->scaled, slot, mesh->asked_scale);
    put(&meshes->posed, slot, mesh->pose_of != NULL);
    put(&meshes->sorted, slot, s2d_has_sorted_quads(mesh));
    meshes->revision += mesh->sorted != NULL;
    s2d_set_remove(&meshes->lagging, slot);
    s2d_set_remove(&camera->visible->dirty_meshes, slot);
    return true;
}

/* Marks those of `slots` dirty that are in `asked`, unless their mesh still suits them. */
static S2D_INLINE void check(s2d_camera *camera, const s2d_slot_set *slots, const s2d_slot_set *asked,
                             bool (*suits)(const s2d_camera *, uint32_t)) {
    s2d_slot_set *dirty = &camera->visible->dirty_meshes;
    S2D_FOR_EACH_CHUNK (chunk, slots) {
        S2D_FOR_EACH_LANE (slot, chunk, slots->words[chunk] & asked->words[chunk] & ~dirty->words[chunk]) {
            if (!suits(camera, slot)) {
                s2d_set_add(dirty, slot);
            }
        }
    }
}

static inline bool suits_opacity(const s2d_camera *camera, uint32_t slot) {
    return s2d_set_has(&camera->meshes->translucent, slot) == (camera->scene->nodes.tints[slot].a < UINT16_MAX);
}

static inline bool suits_pose(const s2d_camera *camera, uint32_t slot) {
    return s2d_follow_pose(camera->scene, slot, s2d_mesh_of(camera, slot));
}

static void mark_stale(s2d_camera *camera) {
    const s2d_meshes *meshes = camera->meshes;
    const s2d_slot_set *changes = meshes->watcher.changes;
    const s2d_slot_set *meshed = &camera->visible->meshed;
    S2D_FOR_EACH_CHUNK (chunk, meshed) {
        const uint64_t edited =
            s2d_set_lanes(&changes[S2D_CHANGED_POSITION], chunk) | s2d_set_lanes(&changes[S2D_CHANGED_PAINT], chunk);
        /* A sprite may have taken the slot of a node that kept its geometry. */
        const uint64_t kept = meshes->local.words[chunk] & ~camera->scene->nodes.chunks[chunk].sprites;
        const uint64_t stale = s2d_set_lanes(&changes[S2D_CHANGED_GEOMETRY], chunk) | (edited & ~kept);
        s2d_set_add_lanes(&camera->visible->dirty_meshes, chunk, stale & meshed->words[chunk]);
    }
}

static void follow_nodes(s2d_camera *camera) {
    s2d_meshes *meshes = camera->meshes;
    const s2d_slot_set *changes = meshes->watcher.changes;
    if (!s2d_set_is_empty(&changes[S2D_CHANGED_POSITION]) || !s2d_set_is_empty(&changes[S2D_CHANGED_PAINT]) ||
        !s2d_set_is_empty(&changes[S2D_CHANGED_GEOMETRY])) {
        mark_stale(camera);
    }
    check(camera, &changes[S2D_CHANGED_PAINT], &camera->visible->meshed, suits_opacity);
    check(camera, &changes[S2D_CHANGED_AXES], &meshes->scaled, suits_scale_for_now);
    check(camera, &changes[S2D_CHANGED_POSITION], &meshes->partial, suits_part);
    if (meshes->poses_revision != camera->scene->poses_revision) {
        meshes->poses_revision = camera->scene->poses_revision;
        check(camera, &meshes->posed, &meshes->posed, suits_pose);
    }
    s2d_clear_changes(&meshes->watcher);
}

/* Returns whether any space has been zoomed or turned. */
static bool follow_spaces(const s2d_camera *camera) {
    const s2d_slot_set *open = &camera->visible->open_spaces[0];
    if (camera->meshes->openings == camera->visible->openings) {
        return false;
    }
    camera->meshes->openings = camera->visible->openings;
    bool changed = false;
    S2D_FOR_EACH_CHUNK (chunk, open) {
        S2D_FOR_EACH_LANE (space, chunk, open->words[chunk]) {
            const s2d_wide_affine m =
                s2d_wide_multiply(camera->drawn.layout.view_to_pixels, camera->visible->views.items[space].to_view);
            s2d_wide_affine *old = &camera->meshes->to_pixels.items[space];
            changed |= !s2d_same_axes(&m, old);
            *old = (s2d_wide_affine){m.a, m.b, m.c, m.d, 0, 0};
        }
    }
    return changed;
}

bool s2d_meshes_update(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_meshes *meshes = camera->meshes;
    s2d_slot_set *dirty = &camera->visible->dirty_meshes;
    if (s2d_set_is_empty(dirty) && s2d_set_is_empty(&camera->visible->meshed)) {
        s2d_clear_changes(&meshes->watcher);
        return true;
    }
    s2d_slot_set *sets[] = {&meshes->local,  &meshes->partial, &meshes->scaled, &meshes->translucent,
                            &meshes->sorted, &meshes->lagging, &meshes->posed};
    if (!s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) ||
        !S2D_EXTEND(scene->allocator, &meshes->to_pixels, scene->spaces.count)) {
        return false;
    }
    const bool zoomed = follow_spaces(camera);
    follow_nodes(camera);
    if (zoomed) {
        check(camera, &meshes->scaled, &meshes->scaled, suits_scale_for_now);
    }
    catch_up_a_share(camera);
    if (meshes->views_revision != camera->visible->views_revision) {
        check(camera, &meshes->partial, &meshes->partial, suits_part);
        meshes->views_revision = camera->visible->views_revision;
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        const uint64_t lanes = dirty->words[chunk];
        const uint64_t wanted = (camera->visible->members.words[chunk] | camera->visible->mask_parts[0].words[chunk]) &
                                s2d_emitting_lanes(scene, chunk);
        S2D_FOR_EACH_LANE (slot, chunk, lanes & camera->visible->meshed.words[chunk] & ~wanted) {
            drop(camera, slot);
        }
        S2D_FOR_EACH_LANE (slot, chunk, lanes & wanted) {
            if (!refill(camera, slot)) {
                return false;
            }
        }
    }
    s2d_set_clear(dirty);
    return true;
}

void s2d_meshes_drop_all(s2d_camera *camera) {
    const s2d_slot_set *meshed = &camera->visible->meshed;
    S2D_FOR_EACH_CHUNK (chunk, meshed) {
        S2D_FOR_EACH_LANE (slot, chunk, meshed->words[chunk]) {
            drop(camera, slot);
        }
    }
}

void s2d_meshes_free(s2d_camera *camera) {
    const s2d_allocator *allocator = camera->scene->allocator;
    s2d_meshes_drop_all(camera);
    s2d_table_free(allocator, &camera->meshes->table);
    s2d_set_free(allocator, &camera->meshes->local);
    s2d_set_free(allocator, &camera->meshes->partial);
    s2d_set_free(allocator, &camera->meshes->scaled);
    s2d_set_free(allocator, &camera->meshes->lagging);
    s2d_set_free(allocator, &camera->meshes->translucent);
    s2d_set_free(allocator, &camera->meshes->sorted);
    s2d_set_free(allocator, &camera->meshes->posed);
    S2D_FREE_ARRAY(allocator, &camera->meshes->to_pixels);
    s2d_unwatch(camera->scene, &camera->meshes->watcher);
}
