#include "batch/geometry.h"

#include "batch/isolation.h"
#include "batch/sorted_quads.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/kinds.h"
#include "scene/sprite_effects.h"
#include "scene/style.h"

#include <string.h>

static void forget_model(s2d_geometry *geometry) {
    if (geometry->modelled) {
        s2d_frame_drop(geometry->modelled);
    }
    geometry->modelled = NULL;
}

void s2d_geometry_restart(s2d_geometry *geometry) {
    geometry->mesh->count = geometry->mesh->material_count = 0;
    forget_model(geometry);
}

void s2d_geometry_set_operator(s2d_geometry *geometry, s2d_operator op, uint8_t operand) {
    const s2d_state blending = {.op = (uint8_t)op, .operand = operand};
    if (!s2d_same_blending(blending, geometry->blending)) {
        geometry->blending = blending;
        memset((void *)geometry->recent, 0, sizeof geometry->recent);
    }
}

void s2d_geometry_set_material_box(s2d_geometry *geometry, s2d_rect box) {
    const s2d_wide_affine to_space =
        s2d_wide_multiply(s2d_widen(geometry->transform),
                          (s2d_wide_affine){box.w != 0 ? box.w : 1, 0, 0, box.h != 0 ? box.h : 1, box.x, box.y});
    s2d_wide_affine inverse = {0};
    s2d_wide_invert(to_space, &inverse);
    const s2d_affine m = s2d_narrow(inverse);
    geometry->material_record =
        (s2d_material_record){{m.a, m.b, m.c, m.d}, .node_origin = {(float)to_space.tx, (float)to_space.ty}};
}

static void call_kind(s2d_geometry *geometry) {
    s2d_scene *scene = geometry->scene;
    scene->locked++;
    s2d_kind_of(scene, geometry->slot)
        ->emit(s2d_handle(scene, geometry->slot), s2d_data_of(scene, geometry->slot), geometry);
    scene->locked--;
}

/* Tells renderers of a block's records. Returns whether it moved or changed in length. */
static bool publish(s2d_scene *scene, uint32_t old_first, uint32_t old_count, uint32_t first, uint32_t count) {
    const bool moved = count != old_count || first != old_first;
    if (moved) {
        s2d_set_remove_range(&scene->batch->pool.live, old_first, old_count);
        s2d_set_add_range(&scene->batch->pool.live, first, count);
    }
    s2d_set_add_range(&scene->changes[S2D_CHANGED_POOL], first, count);
    return moved;
}

/* The twin of axes_of() in shaders/quad.vert. */
static s2d_affine collapsed_if_flat(s2d_affine m) {
    return fabsf(m.a * m.d - m.b * m.c) < 4e-6F * fabsf(m.a * m.d) ? (s2d_affine){0, 0, 0, 0, m.tx, m.ty} : m;
}

bool s2d_emit(s2d_camera *camera, uint32_t slot, s2d_mesh *mesh) {
    s2d_scene *scene = camera->scene;
    const s2d_mesh before = *mesh;
    s2d_error failure;
    const s2d_material *material = s2d_quad_material(scene, slot);
    const s2d_blend blend = s2d_quad_blend(&scene->nodes, slot);
    const bool local = s2d_kind_of(scene, slot)->keeps_geometry;
    const s2d_vec2 pivot = s2d_pivot_of(&scene->nodes, slot);
    const uint32_t flags = local ? slot << S2D_QUAD_FLAG_BITS | S2D_QUAD_LOCAL
                           : material || s2d_has_sprite_effects(scene)
                               ? slot << S2D_QUAD_FLAG_BITS | S2D_QUAD_EFFECT
                               : (uint32_t)scene->nodes.flashes[slot] << S2D_QUAD_FLAG_BITS;
    s2d_geometry geometry = {.camera = camera,
                             .scene = scene,
                             .slot = slot,
                             .mesh = mesh,
                             .count_before = before.count,
                             .transform = local ? (s2d_affine){1, 0, 0, 1, -pivot.x, -pivot.y}
                                                : collapsed_if_flat(s2d_space_transform(&scene->nodes, slot)),
                             .tint = scene->nodes.tints[slot],
                             .blend = blend,
                             .blending = s2d_with_blend((s2d_state){0}, blend),
                             .material = (uint16_t)(material ? material->number : 0),
                             .flags = flags | (material ? S2D_QUAD_MATERIAL : 0U),
                             .failure = &failure};
    if (material) {
        const s2d_vec2 size = scene->nodes.shapes[slot].size;
        s2d_geometry_set_material_box(&geometry, size.x != 0 && size.y != 0
                                                     ? (s2d_rect){0, 0, size.x, size.y}
                                                     : s2d_rect_of_box(s2d_local_bounds(scene, slot)));
    }
    s2d_set_remove_range(&scene->batch->pool.live, before.material_block.first, before.material_count);
    *mesh = (s2d_mesh){.block = before.block,
                       .material_block = before.material_block,
                       .pose_block = before.pose_block,
                       .textures = before.textures,
                       .keys = {before.keys.items, 0, before.keys.capacity},
                       .animated_keys = {before.animated_keys.items, 0, before.animated_keys.capacity},
                       .boxes.boxes = before.boxes.boxes,
                       .sorted = before.sorted};
    if (mesh->sorted) {
        mesh->sorted->points.count = mesh->sorted->by_y.count = 0;
    }
    call_kind(&geometry);
    /* The quads of a game's additive kind are likely to be sparks, which add up as particles do. */
    if (!geometry.composited && !geometry.failed && blend != S2D_BLEND_ADDITIVE && s2d_shows_through(&geometry) &&
        s2d_quads_overlap(&geometry, 0)) {
        s2d_isolate(&geometry);
        call_kind(&geometry);
    }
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
    const bool moved = publish(scene, before.block.first, before.count, mesh->block.first, mesh->count);
    if (mesh->material_count > 0) {
        for (uint32_t i = 0; i < mesh->count; i++) {
            s2d_quad_record *quad = &scene->batch->pool.quads[mesh->block.first + i];
            quad->material_record += s2d_has_material_record(quad) ? mesh->material_block.first : 0;
        }
        publish(scene, 0, 0, mesh->material_block.first, mesh->material_count);
    }
    scene->stats.quads_built += mesh->count;
    camera->meshes->revision += moved || geometry.states_changed || mesh->isolated != before.isolated;
    if (geometry.failed) {
        s2d_error_restore(&failure);
    }
    return !geometry.failed;
}

bool s2d_geometry_fail(s2d_geometry *geometry) {
    if (!geometry->failed) {
        *geometry->failure = s2d_error_save();
        geometry->failed = true;
    }
    return false;
}

static bool find_state(s2d_geometry *geometry, const s2d_texture *texture, s2d_feature features, const char *call) {
    s2d_state state = s2d_make_state(texture, NULL, geometry->blend);
    state.material = geometry->material;
    state.features |= (uint16_t)features;
    state.op = geometry->blending.op;
    state.operand = geometry->blending.operand;
    return s2d_intern_state(geometry->scene->allocator, &geometry->scene->batch->states, state, &geometry->state) ||
           s2d_fail_within(call);
}

static inline size_t recent_place(const s2d_texture *texture) {
    return (uintptr_t)texture / sizeof *texture % S2D_RECENT_TEXTURES;
}

static bool hold(s2d_geometry *geometry, s2d_texture *texture, const char *call) {
    if (!s2d_check_texture_store(texture, geometry->scene->assets, call) || !find_state(geometry, texture, 0, call)) {
        return false;
    }
    if (!S2D_PUSH(geometry->scene->allocator, &geometry->mesh->textures, texture)) {
        return s2d_fail_within(call);
    }
    s2d_texture_hold(texture);
    geometry->recent[recent_place(texture)] = texture;
    geometry->recent_states[recent_place(texture)] = geometry->state;
    return true;
}

/* Holds it, and makes its state that of the next quads. */
static inline bool use_texture(s2d_geometry *geometry, s2d_texture *texture, const char *call) {
    geometry->state = geometry->recent_states[recent_place(texture)];
    return geometry->recent[recent_place(texture)] == texture || hold(geometry, texture, call);
}

bool s2d_geometry_make_room(s2d_geometry *geometry, s2d_texture *texture, uint32_t count, const char *call) {
    if (!use_texture(geometry, texture, call)) {
        return s2d_geometry_fail(geometry);
    }
    s2d_mesh *mesh = geometry->mesh;
    const uint32_t needed = mesh->count + count;
    return needed <= mesh->block.size || s2d_grow_in_pool(geometry->scene, &mesh->block, mesh->count, needed) ||
           s2d_fail_within(call) || s2d_geometry_fail(geometry);
}

/* There is room for it. */
static inline s2d_quad_record *next_quad(s2d_geometry *geometry) {
    s2d_pool *pool = &geometry->scene->batch->pool;
    const uint32_t quad = geometry->mesh->block.first + geometry->mesh->count++;
    geometry->states_changed |= pool->states[quad] != geometry->state;
    pool->states[quad] = geometry->state;
    return &pool->quads[quad];
}

static s2d_color color_of(const s2d_geometry *geometry, s2d_color color) {
    return geometry->flags & S2D_QUAD_LOCAL
               ? color
               : s2d_vertex_color(s2d_multiply_tint(geometry->tint, color), geometry->blend);
}

/* Gives a quad the geometry's material record. Until the emission ends, it is counted from the start of its block. */
static void add_material_record(s2d_geometry *geometry, s2d_quad_record *quad) {
    s2d_mesh *mesh = geometry->mesh;
    s2d_pool_block *block = &mesh->material_block;
    const s2d_pool *pool = &geometry->scene->batch->pool;
    s2d_texel words[2][sizeof *quad / sizeof(s2d_texel)] = {0};
    memcpy(words[0], &geometry->material_record, sizeof words[0]);
    if (mesh->material_count > 0) {
        memcpy(words[1], &pool->quads[block->first + mesh->material_count - 1], sizeof words[1]);
    }
    if (mesh->material_count == 0 || memcmp(words[0], words[1], sizeof words[0]) != 0) {
        if (mesh->material_count == block->size &&
            !s2d_grow_in_pool(geometry->scene, block, block->size, block->size + 1)) {
            s2d_fail_within("drawing with a material");
            s2d_geometry_fail(geometry);
            return;
        }
        memcpy(&pool->quads[block->first + mesh->material_count++], words[0], sizeof words[0]);
    }
    quad->material_record = mesh->material_count;
}

/* All of a quad but its corners and colours. The pool may move. */
static s2d_quad_record map_frame(s2d_geometry *geometry, const s2d_frame *frame, s2d_box part) {
    s2d_quad_record quad = {0};
    if (geometry->material) {
        s2d_map_untrimmed_frame(&quad, frame, part, &geometry->material_record);
        add_material_record(geometry, &quad);
    } else {
        s2d_map_frame(&quad, frame, part);
        if (geometry->in_part) {
            add_material_record(geometry, &quad);
        }
        geometry->scene->batch->has_fringes |= s2d_frame_has_fringe(frame);
    }
    quad.flags |= geometry->flags;
    return quad;
}

static s2d_quad_model model_part(s2d_geometry *geometry, const s2d_frame *frame, s2d_box part, s2d_color color) {
    s2d_quad_model model = {map_frame(geometry, frame, part), frame->texture};
    for (int i = 0; i < 4; i++) {
        model.record.vertices[i].color = color_of(geometry, color);
    }
    /* Slices do not overlap, and each tile or particle is a picture of its own, as in its editor. */
    geometry->composited = true;
    return model;
}

s2d_quad_model s2d_geometry_model_frame(s2d_geometry *geometry, const s2d_frame *frame) {
    return model_part(geometry, frame, S2D_WHOLE, (s2d_color){255, 255, 255, 255});
}

bool s2d_geometry_add_frame_part(s2d_geometry *geometry, const s2d_frame *frame, s2d_box box, s2d_box part,
                                 s2d_color color) {
    const s2d_quad_model model = model_part(geometry, frame, part, color);
    const s2d_corners corners = {{{box.x0, box.y0}, {box.x1, box.y0}, {box.x0, box.y1}, {box.x1, box.y1}}};
    return s2d_geometry_add_model(geometry, &model, &corners, "drawing a panel");
}

bool s2d_geometry_add_model(s2d_geometry *geometry, const s2d_quad_model *model, const s2d_corners *corners,
                            const char *call) {
    if (!s2d_geometry_make_room(geometry, model->texture, 1, call)) {
        return false;
    }
    s2d_quad_record *quad = next_quad(geometry);
    *quad = model->record;
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].position = s2d_transform_point(&geometry->transform, corners->at[i].x, corners->at[i].y);
    }
    return true;
}

/* `corners` are in the node's space. */
static bool add_frame_at(s2d_geometry *geometry, s2d_frame *frame, const s2d_corners *corners, unsigned flips,
                         s2d_color color, const char *call) {
    if (!s2d_geometry_make_room(geometry, frame->texture, 1, call)) {
        return false;
    }
    if (geometry->modelled != frame) {
        s2d_frame_hold(frame);
        forget_model(geometry);
        geometry->modelled = frame;
        geometry->model = map_frame(geometry, frame, S2D_WHOLE);
    }
    const s2d_quad_record *model = &geometry->model;
    const s2d_color tinted = color_of(geometry, color);
    s2d_quad_record *quad = next_quad(geometry);
    for (unsigned i = 0; i < 4; i++) {
        const uint16_t *uv = model->vertices[i ^ flips].uv;
        quad->vertices[i] = (s2d_vertex_record){corners->at[i], {uv[0], uv[1]}, tinted};
    }
    quad->texels = model->texels;
    quad->flags = model->flags;
    quad->material_record = model->material_record;
    return true;
}

static bool add_frame(s2d_geometry *geometry, s2d_frame *frame, s2d_rect box, const s2d_affine *transform,
                      s2d_color color, const char *call) {
    if (!frame || !s2d_finite_rect(box)) {
        return (frame ? s2d_fail_not_finite(call) : s2d_fail_null(call, "frame")) || s2d_geometry_fail(geometry);
    }
    const s2d_corners corners =
        s2d_box_corners(transform, s2d_box_of_rect(s2d_frame_drawn_in(frame, box, geometry->material != 0)));
    return add_frame_at(geometry, frame, &corners, (box.w < 0 ? S2D_FLIP_X : 0U) | (box.h < 0 ? S2D_FLIP_Y : 0U), color,
                        call);
}

void s2d_geometry_add_sprite(s2d_geometry *geometry) {
    const s2d_nodes *nodes = &geometry->scene->nodes;
    s2d_frame *frame = s2d_frame_of(geometry->scene, geometry->slot);
    const s2d_corners corners = s2d_sprite_corners(geometry->scene, geometry->slot);
    add_frame_at(geometry, frame, &corners, nodes->traits[geometry->slot].flags & S2D_FLIPS, s2d_rgb(255, 255, 255),
                 "drawing a sprite");
}

bool s2d_geometry_add_rounded_box(s2d_geometry *geometry, s2d_vec2 centre, s2d_vec2 radius, s2d_rounded_box box,
                                  s2d_color color) {
    const char *call = "drawing a shape";
    /* It samples nothing. The white texture's page is one that its neighbours are likely to have. */
    s2d_texture *white = s2d_white_texture(geometry->scene->assets);
    if (!white || !s2d_geometry_make_room(geometry, white, 1, call) ||
        !find_state(geometry, white, S2D_FEATURE_ROUNDED, call)) {
        return s2d_geometry_fail(geometry);
    }
    s2d_quad_record *quad = next_quad(geometry);
    s2d_map_rounded_box(quad, &box);
    quad->flags |= geometry->flags;
    const s2d_vec2 half = {(box.straight.x + 1 + box.margin.x) * radius.x,
                           (box.straight.y + 1 + box.margin.y) * radius.y};
    const s2d_corners corners = s2d_box_corners(
        &geometry->transform, (s2d_box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y});
    const s2d_color tinted = color_of(geometry, color);
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].position = corners.at[i];
        quad->vertices[i].color = tinted;
    }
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
        return s2d_geometry_fail(geometry);
    }
    const s2d_affine combined = s2d_affine_multiply(geometry->transform, *transform);
    return add_frame(geometry, frame, box, &combined, color, __func__);
}

/* It samples the pixels of `limits`, and those around its UVs. */
static bool add_vertices(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4], s2d_box limits,
                         const char *call) {
    texture = texture ? texture : s2d_white_texture(geometry->scene->assets);
    if (!texture) {
        return s2d_geometry_fail(geometry);
    }
    const s2d_vec2 size = {(float)texture->width, (float)texture->height};

    s2d_corners corners;
    s2d_vec2 pixels[4];
    for (int i = 0; i < 4; i++) {
        const s2d_vertex *vertex = &vertices[i];
        if (!s2d_finite2(vertex->position.x, vertex->position.y) || !s2d_finite2(vertex->uv.x, vertex->uv.y)) {
            return s2d_fail_not_finite(call) || s2d_geometry_fail(geometry);
        }
        corners.at[i] = s2d_transform_point(&geometry->transform, vertex->position.x, vertex->position.y);
        pixels[i] = (s2d_vec2){vertex->uv.x * size.x, vertex->uv.y * size.y};
        limits = s2d_box_with_point(limits, pixels[i]);
    }
    if (!s2d_geometry_make_room(geometry, texture, 1, call)) {
        return false;
    }
    s2d_quad_record quad;
    s2d_map_pixels(&quad, texture, pixels, limits);
    quad.flags |= geometry->flags;
    for (int i = 0; i < 4; i++) {
        quad.vertices[i].position = corners.at[i];
        quad.vertices[i].color = color_of(geometry, vertices[i].color);
    }
    if (geometry->material || geometry->in_part) {
        s2d_frame_texels(&geometry->material_record, quad.texels);
        add_material_record(geometry, &quad);
    }
    *next_quad(geometry) = quad;
    return true;
}

bool s2d_geometry_add_quad(s2d_geometry *geometry, s2d_texture *texture, const s2d_quad *quad, s2d_color color) {
    if (!S2D_PRESENT(geometry, "geometry") || !(S2D_PRESENT(quad, "quad") || s2d_geometry_fail(geometry))) {
        return false;
    }
    s2d_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] = (s2d_vertex){quad->position[i], quad->uv[i], color};
    }
    return add_vertices(geometry, texture, vertices, S2D_EMPTY_BOX, __func__);
}

bool s2d_geometry_add_triangles(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex *vertices,
                                size_t count) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return false;
    }
    if (count > 0 && !S2D_PRESENT(vertices, "vertex pointer")) {
        return s2d_geometry_fail(geometry);
    }
    if (count % 3 != 0) {
        return s2d_fail(__func__, "%zu vertices do not make whole triangles", count) || s2d_geometry_fail(geometry);
    }
    for (size_t i = 0; i < count; i += 3) {
        /* A quad whose second half has no area. */
        const s2d_vertex quad[4] = {vertices[i], vertices[i + 1], vertices[i + 2], vertices[i + 2]};
        if (!add_vertices(geometry, texture, quad, S2D_ENDLESS_BOX, __func__)) {
            return false;
        }
    }
    return true;
}

bool s2d_geometry_add_triangle_pair(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4]) {
    return S2D_PRESENT(geometry, "geometry") &&
           (S2D_PRESENT(vertices, "vertex pointer") || s2d_geometry_fail(geometry)) &&
           add_vertices(geometry, texture, vertices, S2D_ENDLESS_BOX, __func__);
}

bool s2d_geometry_add_within(s2d_geometry *geometry, s2d_texture *texture, const s2d_vertex vertices[4],
                             s2d_box limits) {
    return add_vertices(geometry, texture, vertices, limits, "drawing a trail");
}

bool s2d_geometry_add_gradient(s2d_geometry *geometry, const s2d_placed_gradient *gradient,
                               const s2d_vertex vertices[4]) {
    const char *call = "drawing a gradient";
    if (!s2d_geometry_make_room(geometry, gradient->ramp, 1, call) ||
        !find_state(geometry, gradient->ramp, S2D_FEATURE_GRADIENT, call)) {
        return s2d_geometry_fail(geometry);
    }
    const s2d_vec2 start = {0.5F, 0.5F};
    s2d_quad_record quad;
    s2d_map_pixels(&quad, gradient->ramp, (const s2d_vec2[]){start, start, start, start}, S2D_ENDLESS_BOX);
    quad.flags = geometry->flags | (gradient->radial ? S2D_QUAD_RADIAL_GRADIENT : S2D_QUAD_LINEAR_GRADIENT);
    for (int i = 0; i < 4; i++) {
        quad.vertices[i].position =
            s2d_transform_point(&geometry->transform, vertices[i].position.x, vertices[i].position.y);
        quad.vertices[i].color = vertices[i].color;
    }
    const s2d_gradient_place place = gradient->place;
    geometry->material_record.gradient =
        (s2d_gradient_place){s2d_transform_point(&geometry->transform, place.origin.x, place.origin.y), place.scale};
    s2d_frame_texels(&geometry->material_record, quad.texels);
    add_material_record(geometry, &quad);
    geometry->material_record.part = (s2d_part_record){0};
    *next_quad(geometry) = quad;
    return true;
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
    geometry->mesh->asked_scale = true;
    return s2d_pixel_scale_of(geometry->camera, geometry->slot);
}

s2d_affine s2d_geometry_get_pixel_stretch(s2d_geometry *geometry) {
    if (!S2D_PRESENT(geometry, "geometry")) {
        return S2D_IDENTITY;
    }
    geometry->mesh->asked_scale = true;
    return s2d_pixel_stretch_of(geometry->camera, geometry->slot);
}
