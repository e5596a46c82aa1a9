#include "text/bitmap_font.h"

#include "assets/atlas.h"
#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"
#include "formats/bmfont/bmfont.h"
#include "text/distance_field.h"
#include "text/text_store.h"

#include <string.h>

typedef struct page {
    s2d_frame *frame; /* held */
    bool is_opaque;
    bool is_grey; /* white on opaque black, so that its brightness is the shape */
} page;

typedef struct bitmap_font {
    s2d_font font;
    s2d_bmfont file;
    S2D_ARRAY(page) pages;
} bitmap_font;

static const bitmap_font *bitmap_of(const s2d_font *font) {
    return (const bitmap_font *)font;
}

static uint32_t find_glyph(const s2d_font *font, uint32_t code) {
    return s2d_bmfont_find_glyph(&bitmap_of(font)->file, code) ? code : S2D_MISSING_GLYPH;
}

static float advance_of(const s2d_font *font, uint32_t id) {
    const s2d_bmfont_glyph *glyph = s2d_bmfont_find_glyph(&bitmap_of(font)->file, id);
    return glyph ? glyph->advance : 0;
}

static float kerning_of(const s2d_font *font, uint32_t left, uint32_t right) {
    return s2d_bmfont_find_kerning(&bitmap_of(font)->file, left, right);
}

/* The part of a glyph that its page has, which is less than all where an atlas trimmed the page. */
typedef struct glyph_region {
    const s2d_bmfont_glyph *glyph;
    const page *page;
    s2d_rect rect; /* in the page's upright, trimmed picture */
    s2d_box ink;
    bool has_rgb_field; /* its distances are in the colours, and not in the alpha */
} glyph_region;

static bool find_region(const s2d_font *font, uint32_t id, glyph_region *found) {
    const s2d_bmfont_glyph *glyph = s2d_bmfont_find_glyph(&bitmap_of(font)->file, id);
    if (!glyph) {
        return false;
    }
    const page *its_page = &bitmap_of(font)->pages.items[glyph->page];
    const s2d_frame *frame = its_page->frame;
    const s2d_rect picture = frame->desc.rect;
    const s2d_vec2 trim = {frame->corner.x, frame->desc.source_size.y - frame->corner.y - picture.h};
    const s2d_rect whole = {glyph->rect.x - trim.x, glyph->rect.y - trim.y, glyph->rect.w, glyph->rect.h};
    const s2d_box box = s2d_box_intersection(s2d_box_of_rect(whole), (s2d_box){0, 0, picture.w, picture.h});
    const s2d_rect rect = s2d_rect_of_box(box);
    const float left = glyph->offset.x + (rect.x - whole.x);
    const float top = font->ascent - glyph->offset.y - (rect.y - whole.y);
    *found = (glyph_region){glyph, its_page, rect, {left, top - rect.h, left + rect.w, top}, false};
    return rect.w > 0 && rect.h > 0;
}

static s2d_box ink_of(s2d_font *font, uint32_t id) {
    glyph_region found;
    return find_region(font, id, &found) ? found.ink : S2D_EMPTY_BOX;
}

/* Maps a rectangle of the upright page to its top-left corner in the texture, where the page may be rotated. */
static s2d_vec2 stored_corner(const s2d_frame *frame, s2d_rect rect) {
    const s2d_rect picture = frame->desc.rect;
    const s2d_vec2 far = {picture.w - rect.x - rect.w, picture.h - rect.y - rect.h};
    const s2d_vec2 by_turn[] = {{rect.x, rect.y}, {far.y, rect.x}, {far.x, far.y}, {rect.y, far.x}};
    return (s2d_vec2){picture.x + by_turn[frame->desc.turn].x, picture.y + by_turn[frame->desc.turn].y};
}

/* At a point of the upright picture. */
static const uint8_t *texel_at(const s2d_frame *frame, float x, float y) {
    const s2d_texture *texture = frame->texture;
    const s2d_vec2 at = stored_corner(frame, (s2d_rect){x, y, 0, 0});
    const size_t column = (size_t)s2d_clamp(at.x, 0, (float)texture->width - 1);
    const size_t row = (size_t)s2d_clamp(at.y, 0, (float)texture->height - 1);
    return texture->pixels + (row * (size_t)texture->width + column) * 4;
}

static bool is_mask(const s2d_font *font, const glyph_region *found) {
    return found->glyph->channel != 0 || found->page->is_grey || bitmap_of(font)->file.distance_range > 0;
}

static uint8_t channel_at(const glyph_region *found, const uint8_t *texel) {
    const uint8_t channel = found->glyph->channel;
    return texel[channel == 1 ? 2 : channel == 2 ? 1 : channel == 4 || (!channel && found->page->is_grey) ? 0 : 3];
}

/* A packed font's glyph that takes all channels is a plain picture. */
static bool has_encoded_outline(const s2d_font *font, const glyph_region *found) {
    return bitmap_of(font)->file.encoded_outline && (found->glyph->channel != 0 || !bitmap_of(font)->file.packed);
}

/* As the shader in BMFont's manual does: up to half, a value fades a black outline in, and from there the glyph. */
static bool decode_outline(const s2d_font *font, const glyph_region *found, s2d_frame **frame) {
    s2d_image image = {(int)ceilf(found->rect.w), (int)ceilf(found->rect.h), NULL};
    image.pixels = s2d_reallocate(&font->store->hooks->allocator, NULL, (size_t)image.width * (size_t)image.height, 4);
    if (!image.pixels) {
        return s2d_fail_within(font->name);
    }
    uint8_t *pixel = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, pixel += 4) {
            const uint8_t *texel =
                texel_at(found->page->frame, found->rect.x + (float)x + 0.5F, found->rect.y + (float)y + 0.5F);
            const int value = channel_at(found, texel), glyph = value > 127 ? 2 * value - 255 : 0;
            for (int i = 0; i < 3; i++) {
                pixel[i] = (uint8_t)(!glyph || is_mask(font, found) ? glyph : glyph * texel[i] / value);
            }
            pixel[3] = (uint8_t)(glyph ? 255 : 2 * value);
        }
    }
    found->page->frame->texture->has_derived_textures = true;
    s2d_texture *texture = s2d_texture_adopt_glyph(font->store->assets, image, font->filter, font->name);
    *frame = texture ? &texture->frame : NULL;
    return texture != NULL;
}

static bool color_frame(s2d_font *font, uint32_t id, s2d_frame **frame) {
    glyph_region found;
    *frame = NULL;
    if (!find_region(font, id, &found)) {
        return true;
    }
    if (has_encoded_outline(font, &found)) {
        return decode_outline(font, &found, frame);
    }
    if (is_mask(font, &found)) {
        return true;
    }
    const s2d_frame *whole = found.page->frame;
    const s2d_vec2 corner = stored_corner(whole, found.rect);
    const s2d_frame_desc desc = {.rect = {s2d_max(corner.x, 0), s2d_max(corner.y, 0), found.rect.w, found.rect.h},
                                 .turn = whole->desc.turn};
    *frame = s2d_frame_create(whole->texture, &desc);
    return *frame || s2d_fail_within(font->name);
}

/* At a column and a row of the glyph. */
static const uint8_t *texel_of(const glyph_region *found, int x, int y) {
    return texel_at(found->page->frame, found->rect.x + (float)x + 0.5F, found->rect.y + (float)y + 0.5F);
}

/* Exporters leave a page transparent between opaque glyphs. Premultiplying spoils the colours of an MTSDF. */
static bool has_rgb_field(const s2d_font *font, const glyph_region *found) {
    bool is_opaque = true;
    for (int y = 0; is_opaque && y < (int)found->rect.h; y++) {
        for (int x = 0; x < (int)found->rect.w; x++) {
            is_opaque = is_opaque && texel_of(found, x, y)[3] == UINT8_MAX;
        }
    }
    return is_opaque || (bitmap_of(font)->file.is_multi_channel && found->page->frame->texture->desc.premultiplied);
}

/* In texels, and positive inside. */
static void read_distances(const s2d_font *font, const glyph_region *found, const uint8_t *texel, float distances[3]) {
    for (int i = 0; i < 3; i++) {
        distances[i] = ((float)texel[found->has_rgb_field ? i : 3] / 255 - 0.5F) * bitmap_of(font)->file.distance_range;
    }
}

/* At a point among the texels' centres, which are whole numbers. */
static float interpolate_field(const s2d_coverage *field, float x, float y) {
    const int column = (int)s2d_min(x, (float)field->width - 2), row = (int)s2d_min(y, (float)field->height - 2);
    const uint8_t *upper = field->rgb + ((ptrdiff_t)row * field->width + column) * 3,
                  *lower = upper + (ptrdiff_t)field->width * 3;
    float values[3];
    x -= (float)column;
    y -= (float)row;
    for (int i = 0; i < 3; i++) {
        values[i] = ((float)upper[i] * (1 - x) + (float)upper[i + 3] * x) * (1 - y) +
                    ((float)lower[i] * (1 - x) + (float)lower[i + 3] * x) * y;
    }
    return s2d_median(values) - 127.5F;
}

/* The file's distances end a few texels out, so new ones are measured from points along the edge. */
static bool grow_field(const s2d_allocator *allocator, float spread, s2d_coverage *coverage) {
    const int fineness = spread > 16 ? 1 : 4;
    const float step = 1 / (float)fineness;
    s2d_distance_field grown;
    if (!s2d_field_begin(allocator, coverage, spread, &grown)) {
        return false;
    }
    for (int row = 0; row < (coverage->height - 1) * fineness; row++) {
        for (int column = 0; column < (coverage->width - 1) * fineness; column++) {
            const float x = (float)column * step, y = (float)row * step, here = interpolate_field(coverage, x, y);
            for (int down = 0; down < 2; down++) {
                const s2d_vec2 way = {down ? 0 : step, down ? step : 0};
                const float there = interpolate_field(coverage, x + way.x, y + way.y);
                if ((here > 0) != (there > 0)) {
                    const float share = here / (here - there);
                    const s2d_vec2 at = {coverage->left + 0.5F + x + way.x * share,
                                         coverage->top - 0.5F - y - way.y * share};
                    s2d_field_add_edge(&grown, (s2d_field_edge){.from = at, .to = at});
                }
            }
        }
    }
    s2d_field_finish(&grown, coverage);
    return true;
}

static void read_field(const s2d_font *font, glyph_region *found, const s2d_coverage *coverage) {
    found->has_rgb_field = has_rgb_field(font, found);
    for (int y = 1; y < coverage->height - 1; y++) {
        for (int x = 1; x < coverage->width - 1; x++) {
            const ptrdiff_t at = (ptrdiff_t)y * coverage->width + x;
            float distances[3];
            read_distances(font, found, texel_of(found, x - 1, y - 1), distances);
            coverage->alpha[at] = (uint8_t)lrintf(s2d_clamp(s2d_median(distances) + 0.5F, 0, 1) * 255);
            for (int i = 0; coverage->rgb && i < 3; i++) {
                coverage->rgb[at * 3 + i] = s2d_field_value(distances[i]);
            }
        }
    }
}

static uint8_t coverage_at(const s2d_font *font, const glyph_region *found, const uint8_t *texel) {
    const uint8_t value = channel_at(found, texel);
    return !has_encoded_outline(font, found) ? value : value > 127 ? 255 : (uint8_t)(2 * value);
}

static bool rasterize_glyph(s2d_font *font, uint32_t id, s2d_raster_request request, s2d_coverage *coverage) {
    const s2d_allocator *allocator = &font->store->hooks->allocator;
    glyph_region found;
    if (!find_region(font, id, &found)) {
        return true;
    }
    const s2d_box size = {0, 0, ceilf(found.rect.w), ceilf(found.rect.h)};
    if (!s2d_coverage_create(allocator, size, 1, coverage) ||
        (request.as_field && !s2d_coverage_add_rgb(allocator, coverage))) {
        return false;
    }
    found.page->frame->texture->has_derived_textures = true;
    coverage->left = found.ink.x0 - 1;
    coverage->top = found.ink.y1 + 1;
    if (font->is_distance_field) {
        read_field(font, &found, coverage);
        return !request.as_field || request.spread == 0 || grow_field(allocator, request.spread, coverage);
    }
    for (int y = 1; y < coverage->height - 1; y++) {
        for (int x = 1; x < coverage->width - 1; x++) {
            coverage->alpha[y * coverage->width + x] = coverage_at(font, &found, texel_of(&found, x - 1, y - 1));
        }
    }
    return true;
}

static void close_font(s2d_font *font) {
    bitmap_font *bitmap = (bitmap_font *)font;
    for (size_t i = 0; i < bitmap->pages.count; i++) {
        s2d_frame_drop(bitmap->pages.items[i].frame);
    }
    S2D_FREE_ARRAY(&font->store->hooks->allocator, &bitmap->pages);
    s2d_bmfont_free(&font->store->hooks->allocator, &bitmap->file);
}

static page inspect_page(s2d_frame *frame) {
    page inspected = {frame, true, true};
    for (int y = 0; y < (int)frame->desc.rect.h && inspected.is_opaque; y++) {
        for (int x = 0; x < (int)frame->desc.rect.w; x++) {
            const uint8_t *texel = texel_at(frame, (float)x + 0.5F, (float)y + 0.5F);
            inspected.is_opaque = inspected.is_opaque && texel[3] == 255;
            inspected.is_grey = inspected.is_grey && texel[3] == 255 && texel[0] == texel[1] && texel[1] == texel[2];
        }
    }
    return inspected;
}

static bool add_page(bitmap_font *bitmap, s2d_frame *frame) {
    if (!S2D_PUSH(&bitmap->font.store->hooks->allocator, &bitmap->pages, inspect_page(frame))) {
        return s2d_fail_within(bitmap->font.name);
    }
    s2d_frame_hold(frame);
    return true;
}

static bool load_page(bitmap_font *bitmap, const char *file) {
    const s2d_font *font = &bitmap->font;
    /* Channels that hold masks or distances, not colours, must not be premultiplied. */
    const bool is_data = bitmap->file.packed || bitmap->file.distance_range > 0;
    const s2d_named_image image = {.data_file = font->name,
                                   .name = file,
                                   .or_own_name = bitmap->file.pages.count == 1,
                                   .width = (int)s2d_clamp(bitmap->file.page_size.x, 0, 1e9F),
                                   .height = (int)s2d_clamp(bitmap->file.page_size.y, 0, 1e9F),
                                   .desc = {.filter = font->filter, .premultiplied = is_data}};
    s2d_texture *texture = s2d_texture_load_named(font->store->assets, &image);
    const bool added = texture && add_page(bitmap, &texture->frame);
    s2d_texture_release(texture);
    return added;
}

/* Packers may drop a picture's extension, and add or drop its folders. */
static bool same_stem(const char *frame_name, const char *file) {
    const char *a = s2d_path_file_name(frame_name), *b = s2d_path_file_name(file);
    const size_t length = strrchr(b, '.') ? (size_t)(strrchr(b, '.') - b) : strlen(b);
    return length > 0 && strncmp(a, b, length) == 0 && (a[length] == '\0' || a + length == strrchr(a, '.'));
}

static s2d_frame *find_page_frame(const s2d_font *font, const s2d_atlas *atlas, const char *file) {
    if (s2d_atlas_has_frame(atlas, file)) {
        return s2d_atlas_find_frame(atlas, file);
    }
    s2d_atlas_entry found = {0};
    for (size_t i = 0; i < s2d_atlas_count_frames(atlas); i++) {
        const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, i);
        if (same_stem(entry.name, file) && found.frame) {
            s2d_fail(font->name, "its page \"%s\" could be the frame \"%s\" or \"%s\"", file, found.name, entry.name);
            return NULL;
        }
        found = same_stem(entry.name, file) ? entry : found;
    }
    if (!found.frame) {
        s2d_fail(font->name, "%s has no frame for its page \"%s\"", atlas->sheet ? "the grid" : atlas->path, file);
    }
    return found.frame;
}

static bool find_pages(bitmap_font *bitmap, bool is_path, const s2d_font_desc *desc) {
    const size_t count = bitmap->file.pages.count;
    if ((desc->page_count > 0 || (!is_path && !desc->atlas)) && desc->page_count != count) {
        return s2d_fail(bitmap->font.name, "the bitmap font has %zu page%s, but the desc gives %zu", count,
                        count == 1 ? "" : "s", desc->page_count);
    }
    bool found = true;
    for (size_t i = 0; found && i < count; i++) {
        const char *file = bitmap->file.pages.items[i].file;
        if (desc->page_count > 0 || desc->atlas) {
            s2d_frame *frame =
                desc->atlas ? find_page_frame(&bitmap->font, desc->atlas, file ? file : "") : desc->pages[i];
            found = frame && add_page(bitmap, frame);
        } else {
            found = load_page(bitmap, file);
        }
    }
    return found;
}

static bool check_against_pages(const bitmap_font *bitmap) {
    const s2d_bmfont *file = &bitmap->file;
    const float overhang = 2; /* exporters let a glyph's padding stick out */
    for (size_t i = 0; i < file->glyphs.count; i++) {
        const s2d_bmfont_glyph *glyph = &file->glyphs.items[i];
        const s2d_vec2 size = bitmap->pages.items[glyph->page].frame->desc.source_size;
        const s2d_box room = {-overhang, -overhang, size.x + overhang, size.y + overhang};
        const s2d_rect rect = glyph->rect;
        if (rect.w > 0 && rect.h > 0 && !s2d_box_contains(room, s2d_box_of_rect(rect))) {
            return s2d_fail(bitmap->font.name, "char %u, of %g x %g at (%g, %g), lies outside its page of %g x %g",
                            (unsigned)glyph->code, rect.w, rect.h, rect.x, rect.y, size.x, size.y);
        }
    }
    const s2d_vec2 size = bitmap->pages.items[0].frame->desc.source_size;
    const s2d_vec2 stated = file->page_size;
    if (stated.x > 1 && stated.x != size.x && stated.x * size.y == stated.y * size.x) {
        s2d_log(
            bitmap->font.store->hooks, S2D_LOG_WARNING,
            "%s: its page is %g x %g, but it was made for one of %g x %g; if the image was resized, export it again",
            bitmap->font.name, size.x, size.y, stated.x, stated.y);
    }
    return true;
}

s2d_font *s2d_bitmap_font_open(s2d_text_store *store, const char *name, bool is_path, const uint8_t *bytes, size_t size,
                               const s2d_font_desc *desc) {
    static const s2d_font_type type = {.find_glyph = find_glyph,
                                       .advance = advance_of,
                                       .kerning = kerning_of,
                                       .ink = ink_of,
                                       .rasterize_glyph = rasterize_glyph,
                                       .color_frame = color_frame,
                                       .close = close_font};
    s2d_font *font = s2d_font_new(store, &type, sizeof(bitmap_font), name);
    if (!font) {
        return NULL;
    }
    bitmap_font *bitmap = (bitmap_font *)font;
    font->is_bitmap = true;
    font->filter = desc->filter;
    if (!s2d_read_bmfont(store->hooks, name, bytes, size, &bitmap->file) || !find_pages(bitmap, is_path, desc) ||
        !check_against_pages(bitmap)) {
        s2d_font_release(font);
        return NULL;
    }
    font->is_distance_field = bitmap->file.distance_range > 0;
    font->filter = font->is_distance_field ? S2D_FILTER_LINEAR : bitmap->pages.items[0].frame->texture->desc.filter;
    font->units_per_em = font->default_size = bitmap->file.size;
    font->ascent = bitmap->file.base;
    font->line_height = bitmap->file.line_height;
    return font;
}
