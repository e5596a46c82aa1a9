/* Starling's and Sparrow's XML, and DragonBones' JSON, which has the same fields. */
#include "formats/atlas/readers.h"

#include <limits.h>
#include <string.h>

static bool read_required(const s2d_element *tag, const char *name, float *value) {
    return s2d_field_require(tag, name) && s2d_field_float(tag, name, value);
}

/* Adobe Animate numbers a symbol's frames with four digits, and gives the pivot only where it changes. */
static bool continues_symbol(const char *name, const char *previous) {
    enum { DIGITS = 4 };
    const size_t length = strlen(name);
    return length >= DIGITS && strlen(previous) == length && strspn(name + length - DIGITS, "0123456789") == DIGITS &&
           strncmp(name, previous, length - DIGITS) == 0;
}

static bool read_pivot(const s2d_atlas_data *data, const s2d_element *tag, s2d_region_data *region) {
    const s2d_region_data *previous = data->regions.count ? &data->regions.items[data->regions.count - 1] : NULL;
    if (s2d_element_field(tag, "pivotX") || s2d_element_field(tag, "pivotY")) {
        s2d_vec2 pivot = {0, 0};
        if (!s2d_field_float(tag, "pivotX", &pivot.x) || !s2d_field_float(tag, "pivotY", &pivot.y)) {
            return false;
        }
        s2d_frame_desc_set_pivot(&region->desc, pivot.x, pivot.y);
    } else if (previous && previous->desc.has_pivot && continues_symbol(region->entry.name, previous->entry.name)) {
        const s2d_frame_desc *from = &previous->desc;
        s2d_frame_desc_set_pivot(&region->desc, from->pivot.x * from->source_size.x,
                                 (1 - from->pivot.y) * from->source_size.y);
    }
    return true;
}

static bool read_sub_texture(s2d_atlas_data *data, const s2d_element *tag, float scale) {
    s2d_region_data region = {.entry.name = "", .desc.scale = scale, .line = tag->line};
    s2d_frame_desc *desc = &region.desc;
    s2d_rect stored = {0};
    s2d_rect frame = {0};
    bool turned = false;
    if (!s2d_field_require(tag, "name") || !s2d_field_text(tag, "name", &region.entry.name) ||
        !read_required(tag, "x", &stored.x) || !read_required(tag, "y", &stored.y) ||
        !read_required(tag, s2d_element_field(tag, "w") ? "w" : "width", &stored.w) ||
        !read_required(tag, s2d_element_field(tag, "h") ? "h" : "height", &stored.h) ||
        !s2d_field_float(tag, "frameX", &frame.x) || !s2d_field_float(tag, "frameY", &frame.y) ||
        !s2d_field_float(tag, "frameWidth", &frame.w) || !s2d_field_float(tag, "frameHeight", &frame.h) ||
        !s2d_field_bool(tag, "rotated", &turned) || !s2d_field_bool(tag, "flipX", &region.flip_x) ||
        !s2d_field_bool(tag, "flipY", &region.flip_y)) {
        return false;
    }
    desc->turn = turned ? S2D_TURN_CW : S2D_TURN_NONE;
    desc->rect = turned ? (s2d_rect){stored.x, stored.y, stored.h, stored.w} : stored;
    desc->source_size = (s2d_vec2){desc->rect.w, desc->rect.h};
    if (frame.w != 0 && frame.h != 0) {
        desc->source_size = (s2d_vec2){frame.w, frame.h};
        s2d_frame_desc_set_trim(desc, -frame.x, -frame.y);
        /* A flip mirrors the whole untrimmed picture, as in HaxeFlixel, whose attributes these are. */
        desc->offset.x *= region.flip_x ? -1.0F : 1.0F;
        desc->offset.y *= region.flip_y ? -1.0F : 1.0F;
    }
    return read_pivot(data, tag, &region) && s2d_atlas_add_region(data, region);
}

bool s2d_read_starling_atlas(s2d_atlas_data *data, const s2d_element *root) {
    const s2d_element *list = root->type == S2D_ELEMENT_TAG ? NULL : s2d_element_child(root, "SubTexture");
    if (!s2d_atlas_expect(list, S2D_ELEMENT_ARRAY)) {
        return false;
    }
    if (!list && strcmp(root->name, "TextureAtlas") != 0) {
        return s2d_element_fail(root, "not an atlas: expected <TextureAtlas> or <plist>");
    }
    if (root->first && !s2d_element_child(root, "SubTexture")) {
        return s2d_element_fail(root->first, "expected <SubTexture>: export the atlas for Starling or Sparrow");
    }
    s2d_page_data page = {0};
    float scale = 1;
    bool read =
        s2d_field_text(root, "imagePath", &page.image) && s2d_field_int(root, "width", 0, INT_MAX, &page.width) &&
        s2d_field_int(root, "height", 0, INT_MAX, &page.height) && s2d_atlas_read_scale(root, "scale", &scale) &&
        s2d_field_bool(root, "premultipliedAlpha", &page.premultiplied) && s2d_atlas_add_page(data, page);
    for (const s2d_element *tag = list ? list->first : s2d_element_child(root, "SubTexture"); read && tag;
         tag = s2d_element_next_alike(tag)) {
        read = read_sub_texture(data, tag, scale);
    }
    return read;
}
