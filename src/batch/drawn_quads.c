#include "batch/drawn_quads.h"

#include "batch/parts.h"
#include "scene/effects.h"
#include "scene/style.h"
#include <string.h>

uint32_t s2d_count_drawn_quads(const s2d_camera *camera, uint32_t slot) {
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    return mesh ? mesh->count : S2D_IS(&camera->scene->nodes, sprites, slot);
}

s2d_corners s2d_drawn_corners(const s2d_camera *camera, uint32_t slot, uint32_t index) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    return mesh ? s2d_pool_corners(scene, mesh->block.first + index) : s2d_sprite_corners(scene, slot);
}

/* Without the memory, every quad is tried. */
static bool have_boxes(const s2d_scene *scene, s2d_mesh *mesh) {
    if (mesh->boxes.items > 0) {
        return true;
    }
    const s2d_error earlier = s2d_error_save();
    if (!s2d_box_tree_reserve(scene->allocator, &mesh->boxes, mesh->count)) {
        s2d_error_restore(&earlier);
        return false;
    }
    mesh->boxes.boxes.count = 0; /* so that no old leaf is kept */
    s2d_box_tree_resize(&mesh->boxes, mesh->count);
    for (uint32_t i = 0; i < mesh->count; i++) {
        s2d_add_to_boxes(&mesh->boxes, i, &scene->batch->pool.quads[mesh->block.first + i]);
    }
    s2d_box_tree_refit(&mesh->boxes, 0, mesh->count);
    return true;
}

bool s2d_next_quads_near(const s2d_camera *camera, uint32_t slot, s2d_wide_box box, s2d_item_range *range) {
    const s2d_scene *scene = camera->scene;
    const uint32_t count = s2d_count_drawn_quads(camera, slot);
    const s2d_axes axes = scene->nodes.space_axes[slot];
    const s2d_vec2 at = scene->nodes.space_positions[slot];
    s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    s2d_wide_affine to_stored = S2D_WIDE_IDENTITY;
    if (!mesh || mesh->pose_of || count <= 4 * S2D_LEAF_ITEMS || !s2d_is_on(scene, S2D_OPTIMIZE_SPATIAL_INDEX) ||
        (scene->batch->pool.quads[mesh->block.first].flags & S2D_QUAD_LOCAL &&
         !s2d_wide_invert((s2d_wide_affine){axes.a, axes.b, axes.c, axes.d, at.x, at.y}, &to_stored)) ||
        !have_boxes(scene, mesh)) {
        *range = (s2d_item_range){range->end, count};
        return range->first < count;
    }
    const double rounding = 1e-6 * (fabs(box.x0) + fabs(box.y0) + fabsf(at.x) + fabsf(at.y));
    const s2d_wide_box stored = s2d_wide_apply_box(&to_stored, s2d_wide_box_grown(box, rounding, rounding));
    return s2d_box_tree_next(&mesh->boxes, s2d_box_around(stored), range);
}

/* A quad names only its page. The mesh holds the texture that lies there. */
static const s2d_texture *find_texture(const s2d_mesh *mesh, uint32_t page, s2d_texel_range texels) {
    (void)s2d_take_fringe(&texels);
    for (size_t i = 0; i < mesh->textures.count; i++) {
        const s2d_texture *texture = mesh->textures.items[i];
        const int x = texels.x0 - texture->placement.x;
        const int y = texels.y0 - texture->placement.y;
        if (texture->placement.page->index == page && x >= 0 && x < texture->width && y >= 0 && y < texture->height) {
            return texture;
        }
    }
    return NULL;
}

/* `material` may be NULL. */
static void read_mapping(const s2d_quad_record *record, const s2d_material_record *material, unsigned flips,
                         s2d_drawn_quad *quad) {
    const s2d_vec2 place = {(float)quad->texture->placement.x, (float)quad->texture->placement.y};
    s2d_texel_range range = record->texels;
    const s2d_box fringe = quad->fringe = s2d_take_fringe(&range);
    const s2d_box texels = {(float)range.x0 - place.x, (float)range.y0 - place.y, (float)range.x1 - place.x,
                            (float)range.y1 - place.y};
    s2d_affine to_pixels = {texels.x1 + 1 - texels.x0 + fringe.x0 + fringe.x1,
                            0,
                            0,
                            texels.y1 + 1 - texels.y0 + fringe.y0 + fringe.y1,
                            texels.x0 - fringe.x0,
                            texels.y0 - fringe.y0};
    if (material) {
        const s2d_axes axes = material->frame_axes;
        to_pixels = (s2d_affine){
            axes.a, axes.b, axes.c, axes.d, material->frame_origin.x - place.x, material->frame_origin.y - place.y};
    }
    quad->texels = texels;
    for (unsigned i = 0; i < 4; i++) {
        const uint16_t *uv = record->vertices[i ^ flips].uv;
        quad->pixels[i] = s2d_transform_point(&to_pixels, (float)uv[0] / UINT16_MAX, (float)uv[1] / UINT16_MAX);
    }
}

/* An additive colour has no alpha. As in the shader, its brightest channel stands in. */
static float strength_of(s2d_color color) {
    return s2d_max(s2d_max(color.r, color.g), s2d_max(color.b, color.a)) / UINT8_MAX;
}

static void read_sprite(const s2d_scene *scene, uint32_t slot, s2d_drawn_quad *quad) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_frame *frame = s2d_frame_of(scene, slot);
    const bool has_material = s2d_quad_material(scene, slot) != NULL;
    s2d_quad_record record;
    s2d_material_record material;
    if (has_material) {
        s2d_map_untrimmed_frame(&record, frame, S2D_WHOLE, &material);
    } else {
        s2d_map_frame(&record, frame, S2D_WHOLE);
    }
    quad->texture = frame->texture;
    read_mapping(&record, has_material ? &material : NULL, nodes->traits[slot].flags & S2D_FLIPS, quad);
    for (int i = 0; i < 4; i++) {
        quad->alphas[i] = strength_of(s2d_vertex_color(nodes->tints[slot], s2d_quad_blend(nodes, slot)));
    }
}

s2d_drawn_quad s2d_drawn_quad_of(const s2d_camera *camera, uint32_t slot, uint32_t index) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    s2d_drawn_quad quad = {.corners = s2d_drawn_corners(camera, slot, index),
                           .is_clear = mesh && !S2D_IS(&scene->nodes, sprites, slot)};
    if (!mesh) {
        read_sprite(scene, slot, &quad);
        return quad;
    }
    const s2d_pool *pool = &scene->batch->pool;
    const s2d_quad_record posed = s2d_posed_quad(scene->batch, mesh->block.first + index, &(s2d_color){0});
    const s2d_quad_record *record = &posed;
    const s2d_state state = scene->batch->states.all.items[pool->states[mesh->block.first + index]];
    const float opacity = (mesh->isolated ? (float)scene->nodes.tints[slot].a / UINT16_MAX : 1) *
                          (state.op == S2D_OP_KNOCK_OUT ? (float)state.operand / UINT8_MAX : 1);
    for (int i = 0; i < 4; i++) {
        quad.alphas[i] = strength_of(s2d_quad_color(&scene->nodes, record, i)) * opacity;
        quad.is_clear &= quad.alphas[i] == 0;
    }
    if ((record->flags & S2D_QUAD_SOURCE) == S2D_QUAD_ROUNDED) {
        quad.box = s2d_rounded_box_of(record);
        quad.is_rounded = true;
        return quad;
    }
    quad.texture = find_texture(mesh, state.page, record->texels);
    s2d_material_record material = {0};
    if (record->material_record) {
        memcpy(&material, &pool->quads[record->material_record - 1], sizeof material);
    }
    if (quad.texture) {
        const bool is_mapped =
            record->material_record && (record->flags & S2D_QUAD_MATERIAL || s2d_is_gradient(record));
        read_mapping(record, is_mapped ? &material : NULL, 0, &quad);
    }
    quad.is_gradient = record->material_record && s2d_is_gradient(record);
    quad.is_radial = (record->flags & S2D_QUAD_SOURCE) == S2D_QUAD_RADIAL_GRADIENT;
    for (int i = 0; quad.is_gradient && i < 4; i++) {
        const s2d_vec2 at = record->vertices[i].position;
        const s2d_gradient_place place = material.gradient;
        quad.pixels[i] = (s2d_vec2){(at.x - place.origin.x) * place.scale.x, (at.y - place.origin.y) * place.scale.y};
    }
    return quad;
}
