#include "formats/atlas/readers.h"
#include "formats/plist/plist.h"
#include "formats/text_file.h"

#include <string.h>

void *s2d_atlas_allocate(s2d_atlas_data *data, size_t count, size_t size) {
    void *block = s2d_arena_allocate(&data->arena, count, size);
    if (!block) {
        s2d_fail_within(data->path);
    }
    return block;
}

const char *s2d_atlas_copy_text(s2d_atlas_data *data, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = s2d_atlas_allocate(data, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool s2d_atlas_expect(const s2d_element *element, s2d_element_type type) {
    return !element || element->type == type ||
           s2d_element_fail(element, "expected %s",
                            type == S2D_ELEMENT_OBJECT ? "named fields" : "a list of names or objects");
}

bool s2d_atlas_copy_names(s2d_atlas_data *data, const s2d_element *array, const char *const **names, size_t *count) {
    if (!array || !s2d_atlas_expect(array, S2D_ELEMENT_ARRAY) || array->count == 0) {
        return !array || array->type == S2D_ELEMENT_ARRAY;
    }
    const char **copies = s2d_atlas_allocate(data, array->count, sizeof *copies);
    *names = copies;
    *count = array->count;
    for (const s2d_element *item = array->first; copies && item; item = item->next) {
        const char *name = "";
        *copies = s2d_element_text(item, &name) ? s2d_atlas_copy_text(data, name) : NULL;
        copies = *copies ? copies + 1 : NULL;
    }
    return copies != NULL;
}

bool s2d_atlas_read_scale(const s2d_element *element, const char *name, float *scale) {
    const s2d_element *field = s2d_element_field(element, name);
    return !field || (s2d_element_float(field, scale) &&
                      (*scale >= 1e-6F || s2d_element_fail(field, "expected a scale above 0, not %g", *scale)));
}

bool s2d_atlas_add_page(s2d_atlas_data *data, s2d_page_data page) {
    if (data->pages.count == S2D_MAX_ATLAS_PAGES) {
        return s2d_fail(data->path, "the atlas has more than %d pages, which is the limit", S2D_MAX_ATLAS_PAGES);
    }
    page.file = data->path;
    page.image = s2d_atlas_copy_text(data, page.image ? page.image : "");
    return page.image && (S2D_PUSH(&data->arena.allocator, &data->pages, page) || s2d_fail_within(data->path));
}

bool s2d_atlas_has_room(const s2d_atlas_data *data, size_t regions) {
    return regions <= S2D_MAX_ATLAS_FRAMES - data->regions.count ||
           s2d_fail(data->path, "the atlas has more than %d frames, which is the limit", S2D_MAX_ATLAS_FRAMES);
}

bool s2d_atlas_add_region(s2d_atlas_data *data, s2d_region_data region) {
    if (!s2d_atlas_has_room(data, 1)) {
        return false;
    }
    region.page = data->pages.count - 1;
    region.entry.name = s2d_atlas_copy_text(data, region.entry.name);
    return region.entry.name &&
           (S2D_PUSH(&data->arena.allocator, &data->regions, region) || s2d_fail_within(data->path));
}

bool s2d_atlas_add_tag(s2d_atlas_data *data, s2d_tag_data tag) {
    tag.tag.name = s2d_atlas_copy_text(data, tag.tag.name);
    tag.tag.direction = tag.tag.direction == S2D_PLAY_DEFAULT ? S2D_PLAY_FORWARD : tag.tag.direction;
    tag.tag.passes = tag.tag.passes > 0 ? tag.tag.passes : S2D_FOREVER;
    return tag.tag.name && (S2D_PUSH(&data->arena.allocator, &data->tags, tag) || s2d_fail_within(data->path));
}

void s2d_frame_desc_set_trim(s2d_frame_desc *desc, float left, float top) {
    desc->offset =
        (s2d_vec2){left + (desc->rect.w - desc->source_size.x) / 2, (desc->source_size.y - desc->rect.h) / 2 - top};
}

s2d_vec2 s2d_frame_desc_get_trim(const s2d_frame_desc *desc) {
    const s2d_vec2 full = desc->source_size;
    return (s2d_vec2){(full.x != 0 ? (full.x - desc->rect.w) / 2 : 0) + desc->offset.x,
                      (full.y != 0 ? (full.y - desc->rect.h) / 2 : 0) - desc->offset.y};
}

void s2d_frame_desc_set_pivot(s2d_frame_desc *desc, float x, float y) {
    desc->has_pivot = desc->source_size.x > 0 && desc->source_size.y > 0;
    if (desc->has_pivot) {
        desc->pivot = (s2d_vec2){x / desc->source_size.x, 1 - y / desc->source_size.y};
    }
}

void s2d_frame_desc_set_center(s2d_frame_desc *desc, s2d_rect center) {
    desc->borders = (s2d_borders){.left = center.x,
                                  .right = desc->source_size.x - center.x - center.w,
                                  .top = center.y,
                                  .bottom = desc->source_size.y - center.y - center.h};
}

static bool read_document(s2d_atlas_data *data, const uint8_t *bytes, size_t size) {
    const size_t frames = data->regions.count;
    const s2d_document_limit limits[] = {
        {.what = "frames", .parent = "frames", .most = S2D_MAX_ATLAS_FRAMES, .used = frames},
        {.what = "frames", .parent = "SPRITES", .most = S2D_MAX_ATLAS_FRAMES, .used = frames},
        {.what = "frames",
         .parent = "TextureAtlas",
         .name = "SubTexture",
         .most = S2D_MAX_ATLAS_FRAMES,
         .used = frames},
        {.what = "frames", .parent = "SubTexture", .most = S2D_MAX_ATLAS_FRAMES, .used = frames},
        {.what = "pages", .parent = "textures", .most = S2D_MAX_ATLAS_PAGES, .used = data->pages.count},
        {0}};
    bool is_plist = false;
    s2d_document *document = s2d_document_read_with_plist(data->hooks, &(s2d_document_format){.limits = limits},
                                                          data->path, bytes, size, &is_plist);
    if (!document) {
        return false;
    }
    const s2d_element *root = &document->root;
    const bool read = is_plist ? s2d_read_cocos_atlas(data, root)
                      : root->type == S2D_ELEMENT_TAG || s2d_element_child(root, "SubTexture")
                          ? s2d_read_starling_atlas(data, root)
                          : s2d_read_json_atlas(data, root);
    s2d_document_free(document);
    return read;
}

static bool read_lines(s2d_atlas_data *data, const uint8_t *bytes, size_t size) {
    if (size >= 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xFF\xD8\xFF", 3) == 0)) {
        return s2d_fail(data->path, "this is an image, not an atlas: load the data file that came with it");
    }
    char *text = s2d_decode_text(data->hooks, data->path, bytes, size, NULL);
    const bool has_markup = text && (strstr(text, "\n{") || strstr(text, "\n<"));
    const size_t regions_before = data->regions.count;
    bool read = text && s2d_read_gdx_atlas(data, text);
    if (has_markup && data->regions.count == regions_before) {
        read = s2d_fail(data->path, "other text, such as a comment, comes before its JSON or XML: remove that");
    }
    s2d_free(&data->hooks->allocator, text);
    return read;
}

bool s2d_atlas_data_read(s2d_atlas_data *data, const char *path, const uint8_t *bytes, size_t size) {
    data->path = path;
    data->path = s2d_atlas_copy_text(data, path);
    data->related.count = 0;
    const size_t first_page = data->pages.count;
    const char first = s2d_first_character(bytes, size);
    const bool is_document = first == '<' || first == '{' || first == '[' || s2d_is_binary_plist(bytes, size);
    if (data->path && s2d_is_aseprite(bytes, size)) {
        return s2d_read_aseprite_atlas(data, bytes, size);
    }
    if (data->layers.shown_count + data->layers.hidden_count > 0) {
        return s2d_fail(path, "layers can be chosen only from an Aseprite file, which this is not");
    }
    if (!data->path || !(is_document ? read_document : read_lines)(data, bytes, size)) {
        return false;
    }
    if (data->pages.count == first_page + 1) {
        data->pages.items[first_page].only_page = true;
    }
    return true;
}

void s2d_atlas_data_free(s2d_atlas_data *data) {
    const s2d_allocator *allocator = &data->arena.allocator;
    for (size_t i = 0; i < data->pages.count; i++) {
        s2d_free(allocator, data->pages.items[i].pixels);
    }
    S2D_FREE_ARRAY(allocator, &data->pages);
    S2D_FREE_ARRAY(allocator, &data->regions);
    S2D_FREE_ARRAY(allocator, &data->tags);
    S2D_FREE_ARRAY(allocator, &data->slices);
    S2D_FREE_ARRAY(allocator, &data->related);
    s2d_arena_free(&data->arena);
}
