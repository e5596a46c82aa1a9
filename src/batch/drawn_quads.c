#include "batch/drawn_quads.h"

#include "scene/style.h"

uint32_t s2d_count_drawn_quads(const s2d_camera *camera, uint32_t slot) {
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    return mesh ? mesh->count : S2D_IS(&camera->scene->nodes, sprites, slot);
}

s2d_corners s2d_drawn_corners(const s2d_camera *camera, uint32_t slot, uint32_t index) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    return mesh ? s2d_corners_of(&scene->batch->pool.quads[mesh->block.first + index])
                : s2d_sprite_corners(&scene->nodes, slot, s2d_frame_of(scene, slot));
}

/* A quad names only its page. The mesh holds the texture that lies there. */
static const s2d_texture *find_texture(const s2d_mesh *mesh, uint32_t page, s2d_texel_range texels) {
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

static void read_mapping(const s2d_quad_record *record, unsigned flips, s2d_drawn_quad *quad) {
    const s2d_placement place = quad->texture->placement;
    const s2d_texel_range range = record->texels;
    const s2d_box texels = {(float)(range.x0 - place.x), (float)(range.y0 - place.y), (float)(range.x1 - place.x),
                            (float)(range.y1 - place.y)};
    quad->texels = texels;
    for (unsigned i = 0; i < 4; i++) {
        const uint16_t *uv = record->vertices[i ^ flips].uv;
        quad->pixels[i] = (s2d_vec2){texels.x0 + (texels.x1 + 1 - texels.x0) * ((float)uv[0] / UINT16_MAX),
                                     texels.y0 + (texels.y1 + 1 - texels.y0) * ((float)uv[1] / UINT16_MAX)};
    }
}

s2d_drawn_quad s2d_drawn_quad_of(const s2d_camera *camera, uint32_t slot, uint32_t index) {
    const s2d_scene *scene = camera->scene;
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
    s2d_drawn_quad quad = {.corners = s2d_drawn_corners(camera, slot, index),
                           .is_clear = mesh && !S2D_IS(nodes, sprites, slot)};
    if (!mesh) {
        s2d_quad_record record;
        s2d_map_frame(&record, s2d_frame_of(scene, slot));
        quad.texture = s2d_frame_of(scene, slot)->texture;
        read_mapping(&record, nodes->traits[slot].flags & S2D_FLIPS, &quad);
        for (int i = 0; i < 4; i++) {
            quad.alphas[i] = (float)s2d_vertex_color(nodes->tints[slot], s2d_quad_blend(nodes, slot)).a / UINT8_MAX;
        }
        return quad;
    }
    const s2d_batch *batch = scene->batch;
    const s2d_quad_record *record = &batch->pool.quads[mesh->block.first + index];
    for (int i = 0; i < 4; i++) {
        const s2d_color color = record->vertices[i].color;
        quad.alphas[i] = (float)color.a / UINT8_MAX;
        quad.is_clear &= (color.r | color.g | color.b | color.a) == 0; /* an additive colour has no alpha */
    }
    if (record->flags & S2D_QUAD_ROUNDED) {
        quad.box = s2d_rounded_box_of(record);
        quad.is_rounded = true;
        return quad;
    }
    quad.texture =
        find_texture(mesh, batch->states.all.items[batch->pool.states[mesh->block.first + index]].page, record->texels);
    if (quad.texture) {
        read_mapping(record, 0, &quad);
    }
    return quad;
}
