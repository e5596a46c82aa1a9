#include "picking/texel_alpha.h"

#include "scene/picture.h"

/* The texels that a quad may sample, in its page. */
typedef struct texel_range {
    int first[2], last[2];
} texel_range;

static texel_range range_of(const s2d_paint *paint) {
    const uint16_t *texels = paint->at[0].texels;
    const int bits = S2D_LONGEST_DRAWN_SIDE - 1;
    return (texel_range){{texels[0] & bits, texels[1] & bits}, {texels[2] & bits, texels[3] & bits}};
}

/* A quad names only its page. The mesh holds the texture that lies there. */
static const s2d_texture *find_texture(const s2d_mesh *mesh, s2d_batch_key key, const texel_range *range) {
    for (size_t i = 0; i < mesh->textures.count; i++) {
        const s2d_texture *texture = mesh->textures.items[i];
        const int x = range->first[0] - texture->placement.x;
        const int y = range->first[1] - texture->placement.y;
        if (texture->placement.page->index == s2d_key_page(key) && x >= 0 && x < texture->width && y >= 0 &&
            y < texture->height) {
            return texture;
        }
    }
    return NULL;
}

static double texel(const s2d_texture *texture, const texel_range *range, double x, double y) {
    const double column = fmin(fmax(x, range->first[0]), range->last[0]) - texture->placement.x;
    const double row = fmin(fmax(y, range->first[1]), range->last[1]) - texture->placement.y;
    const size_t index = (size_t)fmin(fmax(row, 0), texture->height - 1) * (size_t)texture->width +
                         (size_t)fmin(fmax(column, 0), texture->width - 1);
    return texture->pixels[4 * index + 3] / 255.0;
}

static double sample(const s2d_texture *texture, const texel_range *range, s2d_wide_point uv, bool nearest) {
    const double x = range->first[0] + (range->last[0] + 1 - range->first[0]) * uv.x;
    const double y = range->first[1] + (range->last[1] + 1 - range->first[1]) * uv.y;
    if (nearest) {
        return texel(texture, range, floor(x), floor(y));
    }
    const double left = floor(x - 0.5);
    const double top = floor(y - 0.5);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const double first = texel(texture, range, left, top + i);
        rows[i] = first + (texel(texture, range, left + 1, top + i) - first) * (x - 0.5 - left);
    }
    return rows[0] + (rows[1] - rows[0]) * (y - 0.5 - top);
}

s2d_alphas s2d_alphas_at(const s2d_camera *camera, const s2d_quad_point *point) {
    const s2d_scene *scene = camera->scene;
    const s2d_mesh *mesh = s2d_mesh_of(camera, point->slot);
    s2d_paint paint;
    if (mesh) {
        paint = scene->pool.paints[mesh->block.first + point->quad];
    } else {
        s2d_paint_slots(&scene->nodes, point->slot, 1, &paint);
    }
    s2d_alphas alphas = {.texture = 1};
    s2d_wide_point uv = {0, 0};
    for (int i = 0; i < 4; i++) {
        uv.x += point->weights[i] * paint.at[i].uv[0] / UINT16_MAX;
        uv.y += point->weights[i] * paint.at[i].uv[1] / UINT16_MAX;
        alphas.vertex += point->weights[i] * paint.at[i].color.a / UINT8_MAX;
    }
    const texel_range range = range_of(&paint);
    const s2d_texture *texture = mesh ? find_texture(mesh, scene->pool.keys[mesh->block.first + point->quad], &range)
                                      : ((const s2d_frame *)scene->nodes.data[point->slot])->texture;
    if (texture && !texture->is_target) {
        const bool nearest = camera->drawn.layout.pixel_art || texture->desc.filter == S2D_FILTER_NEAREST;
        alphas.texture = sample(texture, &range, uv, nearest);
    }
    return alphas;
}
