#include "batch/geometry.h"

#include "batch/prepare.h"
#include "scene/effects.h"

#include <string.h>

static void forget_model(const s2d_geometry *geometry) {
    if (geometry->modelled) {
        s2d_frame_drop(geometry->modelled);
    }
}

bool s2d_emit(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh) {
    s2d_scene *scene = camera->scene;
    const s2d_mesh before = *mesh;
    s2d_error failure;
    s2d_geometry geometry = {.camera = camera,
                             .scene = scene,
                             .slot = slot,
                             .mesh = mesh,
                             .count_before = before.count,
                             .transform = scene->nodes.poses[slot].transform,
                             .tint = scene->nodes.looks[slot].tint,
                             .blend = (s2d_blend)scene->nodes.traits[slot].blend,
                             .key = s2d_key_of_effects(scene, slot),
                             .failure = &failure};
    mesh->count = 0;
    mesh->partial = false;
    mesh->pixel_scale = 0;
    mesh->stretch = (s2d_affine){0};
    scene->locked++;
    s2d_kind_of(scene, slot)->emit(s2d_handle(scene, slot), scene->nodes.data[slot], &geometry);
    scene->locked--;
    forget_model(&geometry);

    /* Last, as the old textures are likely to be the new ones too. */
    for (size_t i = 0; i < before.textures.count; i++) {
        s2d_texture_drop(mesh->textures.items[i]);
    }
    mesh->textures.count -= before.textures.count;
    if (before.textures.count > 0) {
        memmove(mesh->textures.items, mesh->textures.items + before.textures.count,
                mesh->textures.count * sizeof *mesh->textures.items);
    }
    for (uint32_t i = 0; scene->nodes.flashes[slot] && i < mesh->count; i++) {
        s2d_paint_flash(&scene->pool.paints[mesh->block.first + i], scene->nodes.flashes[slot]);
    }
    s2d_set_add_range(&scene->changes[S2D_EMITTED], mesh->block.first, mesh->count);
    scene->stats.quads_built += mesh->count;
    camera->meshes->revision +=
        geometry.rekeyed || mesh->count != before.count || mesh->block.first != before.block.first;
    if (geometry.failed) {
        s2d_error_restore(&failure);
    }
    return !geometry.failed;
}

/* For a call that has set the error. */
static bool fail(s2d_geometry *geometry) {
    if (!geometry->failed) {
        *geometry->failure = s2d_error_save();
        geometry->failed = true;
    }
    return false;
}

static bool hold(s2d_geometry *geometry, s2d_texture *texture, const char *call) {
    const s2d_texture **recent = &geometry->recent[(uintptr_t)texture / sizeof *texture % S2D_RECENT_TEXTURES];
    if (*recent == texture) {
        return true;
    }
    if (!s2d_check_texture_store(texture, geometry->scene->assets, call)) {
        return false;
    }
    if (!S2D_PUSH(geometry->scene->allocator, &geometry->mesh->textures, texture)) {
        return s2d_fail_within(call);
    }
    s2d_texture_hold(texture);
    *recent = texture;
    return true;
}

static bool grow(s2d_scene *scene, s2d_mesh *mesh, uint32_t needed) {
    uint32_t size = 1;
    while (size < needed) {
        size *= 2;
    }
    /* The set first, so that it has room for whatever the pool comes to hold. */
    const uint32_t most = 2 * (scene->pool.used + size + S2D_LANES);
    s2d_slot_set *emitted = &scene->changes[S2D_EMITTED];
    return (emitted->chunks * S2D_LANES >= most || s2d_set_reserve(scene->allocator, emitted, 2 * most / S2D_LANES)) &&
           s2d_pool_grow_block(scene->allocator, &scene->pool, &mesh->block, mesh->count, size);
}

bool s2d_geometry_make_room(s2d_geometry *geometry, s2d_texture *texture, uint32_t count, const char *call) {
    s2d_mesh *mesh = geometry->mesh;
    const uint32_t needed = mesh->count + count;
    const bool ready = hold(geometry, texture, call) &&
                       (needed <= mesh->block.size || grow(geometry->scene, mesh, needed) || s2d_fail_within(call));
    return ready || fail(geometry);
}

/* The paint of one more quad, or NULL. */
static s2d_paint *add(s2d_geometry *geometry, s2d_texture *texture, const s2d_corners *corners, const char *call) {
    s2d_mesh *mesh = geometry->mesh;
    if (!s2d_geometry_make_room(geometry, texture, 1, call)) {
        return NULL;
    }
    s2d_pool *pool = &geometry->scene->pool;
    const uint32_t quad = mesh->block.first + mesh->count++;
    const s2d_batch_key key = s2d_key_on_page(geometry->key, texture->placement.page->index);
    geometry->rekeyed |= pool->keys[quad] != key;
    pool->keys[quad] = key;
    pool->corners[quad] = *corners;
    return &pool->paints[quad];
}

bool s2d_geometry_add_painted(s2d_geometry *geometry, s2d_texture *texture, const s2d_corners *corners,
                              const s2d_paint *paint, const char *call) {
    s2d_corners placed;
    for (int i = 0; i < 4; i++) {
        placed.at[i] = s2d_transform_point(&geometry->transform, corners->at[i].x, corners->at[i].y);
    }
    s2d_paint *added = add(geometry, texture, &placed, call);
    if (added) {
        *added = *paint;
    }
    return added != NULL;
}

static s2d_color color_of(const s2d_geometry *geometry, s2d_color color) {
    return s2d_vertex_color(s2d_multiply_tint(geometry->tint, color), geometry->blend);
}

static bool add_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box, const s2d_affine *transform,
                      s2d_color color, const char *call) {
    if (!frame || !s2d_finite_rect(box)) {
        return (frame ? s2d_fail_not_finite(call) : s2d_fail_null(call, "frame")) || fail(geometry);
    }
    const s2d_corners corners = s2d_box_corners(transform, s2d_box_of_rect(s2d_frame_picture_in(frame, box)));
    s2d_paint *paint = add(geometry, frame->texture, &corners, call);
    if (!paint) {
        return false;
    }
    if (geometry->modelled != frame) {
        s2d_frame_hold(frame);
        forget_model(geometry);
        geometry->modelled = frame;
        s2d_paint_frame(&geometry->model, frame);
    }
    s2d_paint_copy(paint, &geometry->model, (box.w < 0 ? S2D_FLIP_X : 0U) | (box.h < 0 ? S2D_FLIP_Y : 0U),
                   color_of(geometry, color));
    return true;
}

bool s2d_geometry_add_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box, s2d_color color) {
    return S2D_PRESENT(geometry, "geometry") && add_frame(geometry, frame, box, &geometry->transform, color, __func__);
}

bool s2d_geometry_add_transformed_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box,
                                        const s2d_affine *transform, s2d_color color) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return false;
    }
    if (!S2D_PRESENT(transform, "transform") || !(s2d_finite_affine(transform) || s2d_fail_not_finite(__func__))) {
        return fail(geometry);
    }
    const s2d_affine combined = s2d_affine_multiply(geometry->transform, *transform);
    return add_frame(geometry, frame, box, &combined, color, __func__);
}

static bool add_vertices(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4], bool whole_texture,
                         const char *call) {
    texture = texture ? texture : s2d_white_texture(geometry->scene->assets);
    if (!texture) {
        return fail(geometry);
    }
    const s2d_vec2 size = {(float)texture->width, (float)texture->height};
    s2d_box limits = whole_texture ? (s2d_box){0, 0, size.x, size.y} : S2D_EMPTY_BOX;
    s2d_corners corners;
    s2d_vec2 pixels[4];
    for (int i = 0; i < 4; i++) {
        const s2d_vertex *vertex = &vertices[i];
        if (!s2d_finite2(vertex->position.x, vertex->position.y) || !s2d_finite2(vertex->uv.x, vertex->uv.y)) {
            return s2d_fail_not_finite(call) || fail(geometry);
        }
        corners.at[i] = s2d_transform_point(&geometry->transform, vertex->position.x, vertex->position.y);
        pixels[i] = (s2d_vec2){vertex->uv.x * size.x, vertex->uv.y * size.y};
        limits = s2d_box_with_point(limits, pixels[i]);
    }
    s2d_paint *paint = add(geometry, texture, &corners, call);
    if (!paint) {
        return false;
    }
    s2d_paint_pixels(paint, texture, pixels, limits);
    for (int i = 0; i < 4; i++) {
        paint->at[i].color = color_of(geometry, vertices[i].color);
    }
    return true;
}

bool s2d_geometry_add_quad(s2d_geometry *geometry, s2d_texture *texture, const s2d_quad *quad, s2d_color color) {
    if (!S2D_PRESENT(geometry, "geometry") || !(S2D_PRESENT(quad, "quad") || fail(geometry))) {
        return false;
    }
    s2d_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] = (s2d_vertex){quad->position[i], quad->uv[i], color};
    }
    return add_vertices(geometry, texture, vertices, false, __func__);
}

bool s2d_geometry_add_triangles(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex *vertices,
                                size_t count) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return false;
    }
    if (count > 0 && !S2D_PRESENT(vertices, "vertex pointer")) {
        return fail(geometry);
    }
    if (count % 3 != 0) {
        return s2d_fail(__func__, "%zu vertices do not make whole triangles", count) || fail(geometry);
    }
    for (size_t i = 0; i < count; i += 3) {
        /* A quad whose second half has no area. */
        const s2d_vertex quad[4] = {vertices[i], vertices[i + 1], vertices[i + 2], vertices[i + 2]};
        if (!add_vertices(geometry, texture, quad, true, __func__)) {
            return false;
        }
    }
    return true;
}

bool s2d_geometry_add_triangle_pair(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4]) {
    return S2D_PRESENT(geometry, "geometry") && (S2D_PRESENT(vertices, "vertex pointer") || fail(geometry)) &&
           add_vertices(geometry, texture, vertices, true, __func__);
}

s2d_rect s2d_geometry_get_visible_rect(s2d_geometry *geometry) {
    const float margin = 1.0F / 12; /* on each side: a third more to draw, for asking again far less often */
    if (!S2D_PRESENT(geometry, "geometry")) {
        return (s2d_rect){0, 0, 0, 0};
    }
    geometry->mesh->partial = true;
    geometry->mesh->part = s2d_part_in_view(geometry->camera, geometry->slot, margin);
    return s2d_rect_of_box(geometry->mesh->part);
}

float s2d_geometry_get_pixel_scale(s2d_geometry *geometry) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return 0;
    }
    return geometry->mesh->pixel_scale = s2d_pixel_scale_of(geometry->camera, geometry->slot);
}

s2d_affine s2d_geometry_get_pixel_stretch(s2d_geometry *geometry) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return S2D_IDENTITY;
    }
    s2d_geometry_get_pixel_scale(geometry);
    return geometry->mesh->stretch = s2d_pixel_stretch_of(geometry->camera, geometry->slot);
}
