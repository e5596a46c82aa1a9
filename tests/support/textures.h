/* Colours and small textures to test with. */
#ifndef TESTS_SUPPORT_TEXTURES_H
#define TESTS_SUPPORT_TEXTURES_H

#include <scene2d/scene2d.h>

#define BLACK ((s2d_color){0, 0, 0, 255})
#define WHITE ((s2d_color){255, 255, 255, 255})
#define RED ((s2d_color){255, 0, 0, 255})
#define GREEN ((s2d_color){0, 255, 0, 255})
#define BLUE ((s2d_color){0, 0, 255, 255})
#define YELLOW ((s2d_color){255, 255, 0, 255})
#define MAGENTA ((s2d_color){255, 0, 255, 255})
#define CLEAR ((s2d_color){0, 0, 0, 0})

/* The colour of a texel. y runs down from the top. */
typedef s2d_color (*texel_fn)(int x, int y);

s2d_texture *texture_painted(s2d_assets *assets, int width, int height, texel_fn paint, const s2d_texture_desc *desc);
s2d_texture *texture_solid(s2d_assets *assets, int width, int height, s2d_color color);
/* Red and green quarters above blue and yellow ones, so that any turn or flip shows. Its filter is nearest. */
s2d_texture *texture_quarters(s2d_assets *assets, int width, int height);
/* Opaque, and unlike its neighbours at every texel. */
s2d_color texel_pattern(int x, int y);

#endif
