#include "support/textures.h"

#include "support/check.h"

#include <stdlib.h>

static s2d_color *new_texels(int width, int height) {
    s2d_color *texels = malloc(sizeof *texels * (size_t)width * (size_t)height);
    assert_non_null(texels);
    return texels;
}

static s2d_texture *finish(s2d_assets *assets, int width, int height, s2d_color *texels, const s2d_texture_desc *desc) {
    s2d_texture *texture = s2d_texture_create(assets, width, height, texels, desc);
    free(texels);
    assert_ok(texture);
    return texture;
}

s2d_texture *texture_painted(s2d_assets *assets, int width, int height, texel_fn paint, const s2d_texture_desc *desc) {
    s2d_color *texels = new_texels(width, height);
    for (int i = 0; i < width * height; i++)
        texels[i] = paint(i % width, i / width);
    return finish(assets, width, height, texels, desc);
}

s2d_texture *texture_solid(s2d_assets *assets, int width, int height, s2d_color color) {
    s2d_color *texels = new_texels(width, height);
    for (int i = 0; i < width * height; i++)
        texels[i] = color;
    return finish(assets, width, height, texels, NULL);
}

s2d_texture *texture_quarters(s2d_assets *assets, int width, int height) {
    const s2d_color quarters[2][2] = {{RED, GREEN}, {BLUE, YELLOW}};
    s2d_color *texels = new_texels(width, height);
    for (int i = 0; i < width * height; i++)
        texels[i] = quarters[i / width >= height / 2][i % width >= width / 2];
    return finish(assets, width, height, texels, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
}

s2d_color texel_pattern(int x, int y) {
    return s2d_rgb((uint8_t)(x * 37 + y * 11), (uint8_t)(y * 53 + x), (uint8_t)((x ^ y) * 29 + x / 256 * 90));
}
