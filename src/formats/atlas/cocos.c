/* cocos2d's property lists. Each format has keys of its own, so a frame is read by the keys that it has. */
#include "formats/atlas/readers.h"
#include "formats/plist/plist.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_pair(const s2d_element *frame, const char *key, s2d_vec2 *pair) {
    float numbers[2] = {pair->x, pair->y};
    const bool read = s2d_plist_numbers(frame, key, numbers, 2);
    *pair = (s2d_vec2){numbers[0], numbers[1]};
    return read;
}

static bool read_rect(const s2d_element *frame, const char *key, s2d_rect *rect) {
    float numbers[4] = {0};
    const bool read = s2d_plist_numbers(frame, key, numbers, 4);
    *rect = (s2d_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return read;
}

static bool read_format_0(const s2d_element *frame, s2d_frame_desc *desc) {
    const struct {
        const char *key;
        float *value;
        bool required;
    } fields[] = {{"x", &desc->rect.x, true},
                  {"y", &desc->rect.y, true},
                  {"width", &desc->rect.w, true},
                  {"height", &desc->rect.h, true},
                  {"offsetX", &desc->offset.x, false},
                  {"offsetY", &desc->offset.y, false},
                  {"originalWidth", &desc->source_size.x, false},
                  {"originalHeight", &desc->source_size.y, false}};
    for (size_t i = 0; i < S2D_COUNT_OF(fields); i++) {
        if ((fields[i].required && !s2d_field_require(frame, fields[i].key)) ||
            !s2d_field_float(frame, fields[i].key, fields[i].value)) {
            return false;
        }
    }
    /* Early versions of Zwoptex wrote these negated. */
    desc->source_size = (s2d_vec2){fabsf(desc->source_size.x), fabsf(desc->source_size.y)};
    return true;
}

static bool read_format_3(const s2d_element *frame, s2d_frame_desc *desc, bool *turned) {
    if (!read_rect(frame, "textureRect", &desc->rect)) {
        return false;
    }
    /* Packers disagree on whether textureRect is upright. spriteSize always is. */
    s2d_vec2 size = {desc->rect.w, desc->rect.h};
    const bool read = read_pair(frame, "spriteSize", &size) && read_pair(frame, "spriteOffset", &desc->offset) &&
                      read_pair(frame, "spriteSourceSize", &desc->source_size) &&
                      s2d_field_bool(frame, "textureRotated", turned);
    desc->rect.w = size.x;
    desc->rect.h = size.y;
    return read;
}

static bool read_geometry(const s2d_element *frame, s2d_frame_desc *desc, bool *turned) {
    if (s2d_element_field(frame, "textureRect")) {
        return read_format_3(frame, desc, turned);
    }
    if (s2d_element_field(frame, "frame")) {
        return read_rect(frame, "frame", &desc->rect) && read_pair(frame, "offset", &desc->offset) &&
               read_pair(frame, "sourceSize", &desc->source_size) && s2d_field_bool(frame, "rotated", turned);
    }
    return s2d_element_field(frame, "x")
               ? read_format_0(frame, desc)
               : s2d_element_fail(frame, "it has none of \"frame\", \"textureRect\" and \"x\"");
}

static bool read_frame(s2d_atlas_data *data, const s2d_element *frame) {
    s2d_region_data region = {.entry.name = frame->name, .line = frame->line};
    bool turned = false;
    if (!s2d_atlas_expect(frame, S2D_ELEMENT_OBJECT) || !read_geometry(frame, &region.desc, &turned) ||
        !read_pair(frame, "anchor", &region.desc.pivot) ||
        !s2d_atlas_copy_names(data, s2d_element_field(frame, "aliases"), &region.entry.aliases,
                              &region.entry.alias_count)) {
        return false;
    }
    region.desc.turn = turned ? S2D_TURN_CW : S2D_TURN_NONE;
    region.desc.has_pivot = s2d_element_field(frame, "anchor") != NULL;
    return s2d_atlas_read_polygon(data, frame, &region) && s2d_atlas_add_region(data, region);
}

/* Zwoptex describes the image in a "target", with its extension apart from its name. */
static bool read_target(s2d_atlas_data *data, const s2d_element *target, s2d_page_data *page) {
    const char *name = "";
    const char *extension = "";
    if (!s2d_field_text(target, "textureFileName", &name) ||
        !s2d_field_text(target, "textureFileExtension", &extension) ||
        !s2d_field_bool(target, "premultipliedAlpha", &page->premultiplied)) {
        return false;
    }
    const size_t size = strlen(name) + strlen(extension) + 2;
    char *image = s2d_atlas_allocate(data, size, 1);
    if (image && name[0] != '\0') {
        (void)snprintf(image, size, "%s%s%s", name, extension[0] != '\0' && extension[0] != '.' ? "." : "", extension);
    }
    page->image = image;
    return image != NULL;
}

static bool read_page(s2d_atlas_data *data, const s2d_element *metadata) {
    s2d_page_data page = {0};
    s2d_vec2 size = {0, 0};
    int format = 0;
    if (!s2d_field_int(metadata, "format", 0, 3, &format) || !read_pair(metadata, "size", &size) ||
        !read_target(data, s2d_element_field(metadata, "target"), &page) ||
        !s2d_field_text(metadata, "textureFileName", &page.image) ||
        !s2d_field_text(metadata, "realTextureFileName", &page.image) || /* "a-hd.png", where the other says "a.png" */
        !s2d_field_bool(metadata, "premultipliedAlpha", &page.premultiplied) ||
        !s2d_field_bool(metadata, "premultiplyAlpha", &page.premultiplied)) {
        return false;
    }
    page.width = (int)fminf(fabsf(size.x), 1e9F);
    page.height = (int)fminf(fabsf(size.y), 1e9F);
    return s2d_atlas_add_page(data, page);
}

bool s2d_read_cocos_atlas(s2d_atlas_data *data, const s2d_element *root) {
    const s2d_element *frames = s2d_element_field(root, "frames");
    if (!frames) {
        return s2d_fail(data->path, "not an atlas: the property list has no \"frames\"");
    }
    bool read = s2d_atlas_expect(frames, S2D_ELEMENT_OBJECT) && read_page(data, s2d_element_field(root, "metadata"));
    for (const s2d_element *frame = frames->first; read && frame; frame = frame->next) {
        read = read_frame(data, frame);
    }
    return read;
}
