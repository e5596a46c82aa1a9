/* A page's JSON, which is TexturePacker's hash with PixiJS's additions. jansson's functions take the values that they
 * are given, even on failure, and fail on NULL. So a failed allocation anywhere ends as one NULL result. */
#include "assets/pack/packer.h"

#include <jansson.h>
#include <string.h>

/* Marks the JSON that a pack wrote, which a later one may replace or remove. */
#define APP "scene2d pack"

static json_t *with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *with_item(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *make_frame(const s2d_pack_source *source) {
    const int width = source->picture.width;
    const int height = source->picture.height;
    json_t *frame = json_pack("{s{sisisisi} sb sb s{sisisisi} s{sisi}}", "frame", "x", source->original->x, "y",
                              source->original->y, "w", width, "h", height, "rotated", false, "trimmed",
                              width != source->full_width || height != source->full_height, "spriteSourceSize", "x",
                              source->left, "y", source->top, "w", width, "h", height, "sourceSize", "w",
                              source->full_width, "h", source->full_height);
    const s2d_vec2 *pivot = source->pivot;
    if (pivot) {
        frame = with_member(frame, "pivot", json_pack("{sfsf}", "x", pivot->x, "y", 1.0 - pivot->y));
        frame = with_member(frame, "anchor", json_incref(json_object_get(frame, "pivot"))); /* PixiJS's name for it */
    }
    const s2d_borders *borders = source->borders;
    return borders ? with_member(frame, "borders",
                                 json_pack("{sfsfsfsf}", "left", borders->left, "top", borders->top, "right",
                                           borders->right, "bottom", borders->bottom))
                   : frame;
}

static json_t *make_animations(const s2d_packer *packer) {
    json_t *animations = json_object();
    const s2d_pack_numbered *frames = packer->animated.items;
    for (size_t i = 0; i < packer->animated.count;) {
        const char *name = frames[i].animation;
        json_t *names = json_array();
        for (; i < packer->animated.count && strcmp(frames[i].animation, name) == 0; i++) {
            names = with_item(names, json_string(frames[i].source->name));
        }
        animations = with_member(animations, name, names);
    }
    return animations;
}

static json_t *make_meta(s2d_packer *packer, size_t page) {
    const s2d_pack_page size = packer->pages.items[page];
    json_t *meta = json_pack("{ss ss ss ss s{sisi} ss}", "app", APP, "version", "1.0", "image",
                             s2d_pack_file_name(s2d_pack_image_path(packer, page)), "format", "RGBA8888", "size", "w",
                             size.width, "h", size.height, "scale", "1");
    if (packer->pages.count == 1) {
        return meta;
    }
    json_t *others = json_array();
    for (size_t other = 0; other < packer->pages.count; other++) {
        if (other != page) {
            others = with_item(others, json_string(s2d_pack_file_name(s2d_pack_json_path(packer, other))));
        }
    }
    return with_member(meta, "related_multi_packs", others);
}

uint8_t *s2d_pack_encode_json(s2d_packer *packer, size_t page, size_t *size) {
    json_t *frames = json_object();
    for (size_t i = 0; i < packer->sources.count; i++) {
        const s2d_pack_source *source = &packer->sources.items[i];
        frames = source->original->page == page ? with_member(frames, source->name, make_frame(source)) : frames;
    }
    json_t *root = with_member(json_object(), "frames", frames);
    if (page == 0 && packer->animated.count > 0) {
        root = with_member(root, "animations", make_animations(packer));
    }
    root = with_member(root, "meta", make_meta(packer, page));

    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(7); /* as many digits as a float has */
    const size_t length = json_dumpb(root, NULL, 0, flags);
    char *text = length ? s2d_reallocate(&packer->hooks.allocator, NULL, length + 1, 1) : NULL;
    const bool dumped = text && json_dumpb(root, text, length, flags) == length;
    json_decref(root);
    if (!dumped) {
        s2d_free(&packer->hooks.allocator, text);
        s2d_fail(packer->desc.output, "out of memory while writing the JSON");
        return NULL;
    }
    text[length] = '\n';
    *size = length + 1;
    return (uint8_t *)text;
}

/* "a-1.json" could be an unrelated pack, so a later page counts as ours only if it names the first. */
bool s2d_pack_is_own_json(const s2d_packer *packer, size_t page, const uint8_t *bytes, size_t size) {
    json_t *root = json_loadb((const char *)bytes, size, 0, NULL);
    const json_t *meta = json_object_get(root, "meta");
    const char *app = json_string_value(json_object_get(meta, "app"));
    const char *first = json_string_value(json_array_get(json_object_get(meta, "related_multi_packs"), 0));
    const bool is_own = app && strcmp(app, APP) == 0 &&
                        (page == 0 || (first && strcmp(first, s2d_pack_file_name(packer->desc.output)) == 0));
    json_decref(root);
    return is_own;
}
