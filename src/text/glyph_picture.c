#include "text/glyph_picture.h"

#include "assets/texture.h"
#include "text/text_store.h"

#include <string.h>

enum {
    LOWEST_RESOLUTION = 12,
    DOUBLED_UP_TO = 128, /* larger glyphs are sharp enough at one texel to a pixel */
    HIGHEST_RESOLUTION = 512,
    WIDEST_SPREAD = 128
};

/* With two texels to a pixel, the linear filter gives at any fraction of a pixel nearly what rasterising there would.
 * So text is sharp wherever it stands, and need not jump from pixel to pixel as it moves. */
static float choose_resolution(float size, float pixel_scale) {
    const float pixels = size * pixel_scale;
    const float quarters = pixel_scale * 4;
    const bool at_rest = quarters >= 1 && fabsf(quarters - roundf(quarters)) < 1e-3F;
    if (at_rest && 2 * pixels <= DOUBLED_UP_TO) {
        return 2 * roundf(pixels);
    }
    /* Four steps to each doubling, so that a smooth zoom seldom needs new pictures. */
    const float wanted = s2d_clamp(s2d_max(s2d_min(1.7F * pixels, DOUBLED_UP_TO), pixels), 8, HIGHEST_RESOLUTION);
    int exponent = 0;
    const float fraction = frexpf(wanted, &exponent);
    return ldexpf(ceilf(fraction * 8) / 8, exponent);
}

s2d_glyph_recipe s2d_glyph_recipe_for(s2d_font *font, uint32_t glyph, const s2d_glyph_look *look) {
    s2d_glyph_recipe recipe = {.font = font, .glyph = glyph};
    const float spread_in_ems = look->spread / look->size;
    float resolution = font->units_per_em;
    if (font->is_bitmap) {
        recipe.silhouette = look->silhouette;
    } else {
        resolution = s2d_is_pixel_font(font) ? look->size : choose_resolution(look->size, look->pixel_scale);
        resolution = look->spread > 0 ? s2d_min(resolution, WIDEST_SPREAD / spread_in_ems) : resolution;
        resolution = roundf(s2d_clamp(resolution, s2d_is_pixel_font(font) ? 4 : LOWEST_RESOLUTION, HIGHEST_RESOLUTION));
        recipe.resolution = (uint16_t)resolution;
    }
    recipe.spread = (uint16_t)lrintf(s2d_clamp(spread_in_ems * resolution, 0, WIDEST_SPREAD) * 4);
    return recipe;
}

float s2d_glyph_picture_margin(float size) {
    return size * 3 / LOWEST_RESOLUTION;
}

static s2d_texture *texture_of(const s2d_font *font, const s2d_coverage *coverage, bool hard_edged) {
    const size_t count = (size_t)coverage->width * (size_t)coverage->height;
    uint8_t *pixels = s2d_reallocate(&font->store->hooks->allocator, NULL, count, 4);
    if (!pixels) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t alpha = coverage->alpha[i];
        memset(pixels + i * 4, !hard_edged ? alpha : alpha < 128 ? 0 : 255, 4);
    }
    const s2d_texture_desc desc = {.filter = font->filter, .premultiplied = true};
    return s2d_texture_adopt(font->store->assets, (s2d_image){coverage->width, coverage->height, pixels}, &desc,
                             font->name);
}

static bool draw_shape(const s2d_glyph_recipe *recipe, s2d_glyph_picture *picture, size_t *bytes) {
    s2d_font *font = recipe->font;
    const s2d_allocator *allocator = &font->store->hooks->allocator;
    const float scale = font->is_bitmap ? 1 : (float)recipe->resolution / font->units_per_em;
    s2d_coverage coverage = {0};
    if (!font->type->cover(font, recipe->glyph, scale, &coverage)) {
        return false;
    }
    if (!coverage.alpha) {
        return true;
    }
    const float radius = (float)recipe->spread / 4 * coverage.scale / scale;
    const bool hard_edged = s2d_is_pixel_font(font) || (radius > 0 && font->filter == S2D_FILTER_NEAREST);
    const bool shaped = radius == 0 || s2d_coverage_spread(allocator, &coverage, radius);
    s2d_texture *texture = shaped ? texture_of(font, &coverage, hard_edged) : NULL;
    s2d_free(allocator, coverage.alpha);
    if (!texture) {
        return false;
    }
    const s2d_vec2 size = {(float)coverage.width, (float)coverage.height};
    picture->frame = &texture->frame;
    picture->box = (s2d_rect){coverage.left / coverage.scale, (coverage.top - size.y) / coverage.scale,
                              size.x / coverage.scale, size.y / coverage.scale};
    *bytes = sizeof *texture + (size_t)coverage.width * (size_t)coverage.height * 4;
    font->store->stats.glyphs_rasterized++;
    return true;
}

bool s2d_glyph_picture_make(const s2d_glyph_recipe *recipe, s2d_glyph_picture *picture, size_t *bytes) {
    s2d_font *font = recipe->font;
    *picture = (s2d_glyph_picture){0};
    *bytes = 0;
    const bool in_own_colors = font->type->cut_frame && !recipe->silhouette && recipe->spread == 0;
    if (in_own_colors && !font->type->cut_frame(font, recipe->glyph, &picture->frame)) {
        return false;
    }
    if (!picture->frame) {
        return draw_shape(recipe, picture, bytes);
    }
    picture->box = s2d_rect_of_box(font->type->ink(font, recipe->glyph));
    *bytes = sizeof *picture->frame;
    return true;
}
