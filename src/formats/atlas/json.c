/* TexturePacker's JSON, as a hash or an array, what PixiJS, Phaser and Aseprite add to it, and Adobe
 * Animate's sprite maps. */
#include "formats/atlas/readers.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Reads the fields named into as many floats, if the object is there. */
static bool read_floats(const s2d_element *object, const char *const *names, float *const *values, size_t count) {
    bool read = s2d_atlas_expect(object, S2D_ELEMENT_OBJECT);
    for (size_t i = 0; object && read && i < count; i++) {
        read = s2d_field_require(object, names[i]) && s2d_field_float(object, names[i], values[i]);
    }
    return read;
}

bool s2d_read_json_rect(const s2d_element *object, s2d_rect *rect) {
    return read_floats(object, (const char *[]){"x", "y", "w", "h"},
                       (float *[]){&rect->x, &rect->y, &rect->w, &rect->h}, 4);
}

/* Aseprite's inner padding makes the frame larger than the picture, by as much on every side. */
static void remove_inner_padding(s2d_rect *rect, s2d_rect picture) {
    const float padding = (rect->w - picture.w) / 2;
    if (padding > 0 && padding == floorf(padding) && rect->h - picture.h == 2 * padding) {
        *rect = (s2d_rect){rect->x + padding, rect->y + padding, picture.w, picture.h};
    }
}

static bool read_geometry(const s2d_element *frame, s2d_frame_desc *desc) {
    const s2d_element *trim = s2d_element_field(frame, "spriteSourceSize");
    s2d_vec2 *source = &desc->source_size;
    bool turned = false;
    if (!s2d_field_require(frame, "frame") || !s2d_read_json_rect(s2d_element_field(frame, "frame"), &desc->rect)) {
        return false;
    }
    s2d_rect picture = {0, 0, desc->rect.w, desc->rect.h};
    if (!s2d_field_bool(frame, "rotated", &turned) ||
        !read_floats(trim, (const char *[]){"x", "y"}, (float *[]){&picture.x, &picture.y}, 2) ||
        !s2d_field_float(trim, "w", &picture.w) || !s2d_field_float(trim, "h", &picture.h) ||
        !read_floats(s2d_element_field(frame, "sourceSize"), (const char *[]){"w", "h"},
                     (float *[]){&source->x, &source->y}, 2)) {
        return false;
    }
    desc->turn = turned ? S2D_TURN_CW : S2D_TURN_NONE;
    if (turned && desc->rect.w == picture.h && desc->rect.h == picture.w) { /* some packers give the stored size */
        desc->rect.w = picture.w;
        desc->rect.h = picture.h;
    }
    if (s2d_element_field(frame, "duration")) {
        remove_inner_padding(&desc->rect, picture);
    }
    if (source->x == 0 && source->y == 0) {
        *source = (s2d_vec2){picture.x + desc->rect.w, picture.y + desc->rect.h};
    }
    s2d_frame_desc_set_trim(desc, picture.x, picture.y);
    return true;
}

static bool read_pivot_and_borders(const s2d_element *frame, s2d_frame_desc *desc) {
    const s2d_element *anchor = s2d_element_field(frame, "anchor");
    const s2d_element *pivot = anchor ? anchor : s2d_element_field(frame, "pivot");
    s2d_borders *borders = &desc->borders;
    s2d_rect center = {0, 0, desc->source_size.x, desc->source_size.y};
    bool enabled = true;
    if (!read_floats(pivot, (const char *[]){"x", "y"}, (float *[]){&desc->pivot.x, &desc->pivot.y}, 2) ||
        !s2d_field_bool(frame, "scale9Enabled", &enabled) ||
        (enabled && !s2d_read_json_rect(s2d_element_field(frame, "scale9Borders"), &center))) {
        return false;
    }
    desc->has_pivot = pivot != NULL;
    desc->pivot.y = 1 - desc->pivot.y;
    s2d_frame_desc_set_center(desc, center);
    return read_floats(s2d_element_field(frame, "borders"), (const char *[]){"left", "right", "top", "bottom"},
                       (float *[]){&borders->left, &borders->right, &borders->top, &borders->bottom}, 4);
}

static bool read_frame(s2d_atlas_data *data, const s2d_element *frame, float scale) {
    s2d_region_data region = {.entry.name = frame->name, .desc.scale = scale};
    const bool in_array = frame->parent->type == S2D_ELEMENT_ARRAY;
    const s2d_element *duration = s2d_element_field(frame, "duration");
    const s2d_element *filename = s2d_element_field(frame, "filename");
    float milliseconds = 0;
    if (!s2d_atlas_expect(frame, S2D_ELEMENT_OBJECT) || !read_geometry(frame, &region.desc) ||
        !read_pivot_and_borders(frame, &region.desc) || !s2d_element_float(duration, &milliseconds) ||
        (in_array && !s2d_element_text(filename ? filename : s2d_element_field(frame, "name"), &region.entry.name))) {
        return false;
    }
    if (milliseconds < 0) {
        return s2d_element_fail(duration, "a duration cannot be negative");
    }
    char number[24];
    if (region.entry.name[0] == '\0') {
        (void)snprintf(number, sizeof number, "%zu", data->regions.count);
        region.entry.name = number;
    }
    region.entry.duration = milliseconds / 1000;
    return s2d_atlas_read_polygon(data, frame, &region) && s2d_atlas_add_region(data, region);
}

/* An item of Adobe Animate's "SPRITES". It gives the size as stored. */
static bool read_animate_sprite(s2d_atlas_data *data, const s2d_element *item, float scale) {
    const s2d_element *sprite = s2d_element_field(item, "SPRITE");
    s2d_region_data region = {.entry.name = "", .desc.scale = scale};
    s2d_rect stored = {0};
    bool turned = false;
    if (!s2d_field_require(item, "SPRITE") || !s2d_read_json_rect(sprite, &stored) ||
        !s2d_field_require(sprite, "name") || !s2d_field_text(sprite, "name", &region.entry.name) ||
        !s2d_field_bool(sprite, "rotated", &turned)) {
        return false;
    }
    region.desc.turn = turned ? S2D_TURN_CW : S2D_TURN_NONE;
    region.desc.rect = turned ? (s2d_rect){stored.x, stored.y, stored.h, stored.w} : stored;
    return s2d_atlas_add_region(data, region);
}

/* `meta` describes the image: it is the file's "meta", or an item of Phaser's "textures". */
static bool read_page(s2d_atlas_data *data, const s2d_element *meta, const s2d_element *frames) {
    const s2d_element *size = s2d_element_field(meta, "size");
    s2d_page_data page = {0};
    const bool is_animate = strcmp(frames->name, "SPRITES") == 0;
    float scale = 1;
    bool read = (frames->type == S2D_ELEMENT_OBJECT || s2d_atlas_expect(frames, S2D_ELEMENT_ARRAY)) &&
                s2d_field_text(meta, "image", &page.image) && s2d_field_int(size, "w", 0, INT_MAX, &page.width) &&
                s2d_field_int(size, "h", 0, INT_MAX, &page.height) && s2d_atlas_read_scale(meta, "scale", &scale) &&
                (!is_animate || s2d_atlas_read_scale(meta, "resolution", &scale)) &&
                s2d_field_bool(meta, "premultipliedAlpha", &page.premultiplied) &&
                s2d_field_bool(meta, "premultiplyAlpha", &page.premultiplied) && s2d_atlas_add_page(data, page);
    for (const s2d_element *frame = frames->first; read && frame; frame = frame->next) {
        read = (is_animate ? read_animate_sprite : read_frame)(data, frame, scale);
    }
    return read;
}

static bool read_textures(s2d_atlas_data *data, const s2d_element *textures) {
    bool read = s2d_atlas_expect(textures, S2D_ELEMENT_ARRAY);
    for (const s2d_element *page = textures->first; read && page; page = page->next) {
        read = s2d_field_require(page, "frames") && read_page(data, page, s2d_element_field(page, "frames"));
    }
    return read;
}

static bool read_animations(s2d_atlas_data *data, const s2d_element *animations) {
    /* Other programs use the name for data of their own. */
    bool read = true;
    for (const s2d_element *item = animations ? animations->first : NULL; read && item; item = item->next) {
        s2d_tag_data tag = {.tag.name = item->name};
        if (item->type == S2D_ELEMENT_ARRAY && item->first && item->first->type == S2D_ELEMENT_STRING) {
            read = s2d_atlas_copy_names(data, item, &tag.frame_names, &tag.tag.frame_count) &&
                   s2d_atlas_add_tag(data, tag);
        } else {
            s2d_element_warn(data->hooks, item, "this animation is left out: it is not a list of frame names");
        }
    }
    return read;
}

static bool read_related(s2d_atlas_data *data, const s2d_element *related) {
    const char *const *names = NULL;
    size_t count = 0;
    bool read = s2d_atlas_copy_names(data, related, &names, &count);
    for (size_t i = 0; read && i < count; i++) {
        read = S2D_PUSH(&data->arena.allocator, &data->related, names[i]) || s2d_fail_within(data->path);
    }
    return read;
}

bool s2d_read_json_atlas(s2d_atlas_data *data, const s2d_element *root) {
    const s2d_element *sprites = s2d_element_field(s2d_element_field(root, "ATLAS"), "SPRITES");
    const s2d_element *frames = sprites ? sprites : s2d_element_field(root, "frames");
    const s2d_element *textures = s2d_element_field(root, "textures");
    const s2d_element *meta = s2d_element_field(root, "meta");
    const size_t first_region = data->regions.count;
    if (!frames && !textures) {
        return s2d_fail(data->path,
                        "not an atlas: the JSON has no \"frames\", \"textures\" or \"ATLAS\" of \"SPRITES\"");
    }
    return s2d_atlas_expect(meta, S2D_ELEMENT_OBJECT) &&
           (frames ? read_page(data, meta, frames) : read_textures(data, textures)) &&
           read_animations(data, s2d_element_field(root, "animations")) &&
           read_related(data, s2d_element_field(meta, "related_multi_packs")) &&
           s2d_read_aseprite_meta(data, meta, first_region);
}
