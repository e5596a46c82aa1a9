#include "batch/meshes.h"

#include "batch/geometry.h"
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

static bool same_stretch(s2d_affine old, s2d_affine now) {
    const float slack = 1e-4F;
    return fabsf(now.a - old.a) <= slack * old.a &&
           fabsf(now.c - old.c) + fabsf(now.d - old.d) <= slack * (fabsf(old.c) + old.d);
}

static float area_of(s2d_box box) {
    const s2d_rect rect = s2d_rect_of_box(box);
    return rect.w * rect.h;
}

static bool suits_view(const s2d_camera *camera, uint32_t slot, const s2d_mesh *mesh) {
    enum { MOST_WASTE = 4 };
    if (mesh->pixel_scale > 0 && fabsf(s2d_pixel_scale_of(camera, slot) / mesh->pixel_scale - 1) > 1e-4F) {
        return false;
    }
    if (mesh->stretch.a > 0 && !same_stretch(mesh->stretch, s2d_pixel_stretch_of(camera, slot))) {
        return false;
    }
    if (!mesh->partial) {
        return true;
    }
    const s2d_box needed = s2d_part_in_view(camera, slot, 0);
    return area_of(needed) == 0 || (s2d_box_contains(mesh->part, needed) &&
                                    area_of(mesh->part) <= MOST_WASTE * area_of(s2d_part_in_view(camera, slot, 0.25F)));
}

static void drop(s2d_camera *camera, uint32_t slot) {
    s2d_scene *scene = camera->scene;
    s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    for (size_t i = 0; i < mesh->textures.count; i++) {
        s2d_texture_drop(mesh->textures.items[i]);
    }
    s2d_set_remove_range(&scene->batch->pool.live, mesh->block.first, mesh->count);
    s2d_set_remove_range(&scene->batch->pool.live, mesh->material_block.first, mesh->material_count);
    s2d_pool_release(&scene->batch->pool, &mesh->block);
    s2d_pool_release(&scene->batch->pool, &mesh->material_block);
    S2D_FREE_ARRAY(scene->allocator, &mesh->textures);
    s2d_free(scene->allocator, mesh);
    s2d_table_remove(scene->allocator, &camera->meshes->table, slot);
    s2d_set_remove(&camera->visible->meshed, slot);
    s2d_set_remove(&camera->meshes->view_dependent, slot);
    camera->meshes->revision++;
}

static s2d_mesh *add_mesh(s2d_camera *camera, uint32_t slot) {
    const s2d_allocator *allocator = camera->scene->allocator;
    s2d_mesh *mesh = s2d_allocate(allocator, 1, sizeof *mesh);
    s2d_mesh **entry = mesh ? s2d_table_add(allocator, &camera->meshes->table, slot, sizeof *entry) : NULL;
    if (!entry) {
        s2d_free(allocator, mesh);
        return NULL;
    }
    s2d_set_add(&camera->visible->meshed, slot);
    return *entry = mesh;
}

static bool refill(s2d_camera *camera, uint32_t slot) {
    s2d_meshes *meshes = camera->meshes;
    s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    mesh = mesh ? mesh : add_mesh(camera, slot);
    if (!mesh || !s2d_emit(camera, slot, mesh)) {
        return false;
    }
    s2d_set_remove(&meshes->view_dependent, slot);
    if (mesh->partial || mesh->pixel_scale > 0) {
        s2d_set_add(&meshes->view_dependent, slot);
    }
    s2d_set_remove(&camera->visible->dirty_meshes, slot);
    return true;
}

static void follow_view(s2d_camera *camera) {
    s2d_meshes *meshes = camera->meshes;
    s2d_slot_set *dirty = &camera->visible->dirty_meshes;
    S2D_FOR_EACH_CHUNK (chunk, &meshes->view_dependent) {
        S2D_FOR_EACH_LANE (slot, chunk, meshes->view_dependent.words[chunk] & ~dirty->words[chunk]) {
            if (!suits_view(camera, slot, s2d_mesh_of(camera, slot))) {
                s2d_set_add(dirty, slot);
            }
        }
    }
    meshes->views_revision = camera->visible->views_revision;
}

bool s2d_meshes_update(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_meshes *meshes = camera->meshes;
    s2d_slot_set *dirty = &camera->visible->dirty_meshes;
    if (!s2d_set_reserve(scene->allocator, &meshes->view_dependent, s2d_chunk_count(&scene->nodes))) {
        return false;
    }

    if (meshes->views_revision != camera->visible->views_revision) {
        follow_view(camera);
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
    s2d_set_free(allocator, &camera->meshes->view_dependent);
}
