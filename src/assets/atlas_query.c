/* Finding an atlas's frames, pages, tags and slices. */
#include "assets/atlas.h"
#include "base/error.h"
#include "base/nearest_name.h"

#include <string.h>

static const char *place_of(const s2d_atlas *atlas) {
    return atlas->sheet ? "the grid" : atlas->path;
}

static bool check_index(const s2d_atlas *atlas, size_t index, size_t count, const char *what, const char *call) {
    return index < count || s2d_fail(call, "there is no %s %zu: %s has %zu", what, index, place_of(atlas), count);
}

s2d_frame *s2d_atlas_find_frame(const s2d_atlas *atlas, const char *name) {
    if (!S2D_PRESENT(atlas, "atlas") || !S2D_PRESENT(name, "name")) {
        return NULL;
    }
    const s2d_string_map *names = &atlas->contents.names;
    const s2d_region_data *region = s2d_string_map_get(names, name);
    if (region) {
        return region->entry.frame;
    }
    if (atlas->contents.many_names.count > 0) {
        s2d_name_index_require(atlas->contents.many_names, name, place_of(atlas), "frame");
        return NULL;
    }
    s2d_nearest_name nearest = {.wanted = name};
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->entries[i].key) {
            s2d_nearest_name_offer(&nearest, names->entries[i].key);
        }
    }
    s2d_fail_unknown_name(place_of(atlas), "frame", &nearest);
    return NULL;
}

bool s2d_atlas_has_frame(const s2d_atlas *atlas, const char *name) {
    return S2D_PRESENT(atlas, "atlas") && S2D_PRESENT(name, "name") && s2d_string_map_get(&atlas->contents.names, name);
}

size_t s2d_atlas_count_frames(const s2d_atlas *atlas) {
    return S2D_PRESENT(atlas, "atlas") ? atlas->contents.data.regions.count : 0;
}

static s2d_atlas_entry get_entry(const s2d_atlas *atlas, size_t index, const char *call) {
    const bool exists = atlas ? check_index(atlas, index, atlas->contents.data.regions.count, "frame", call)
                              : s2d_fail_null(call, "atlas");
    return atlas && exists ? atlas->contents.data.regions.items[index].entry : (s2d_atlas_entry){0};
}

s2d_frame *s2d_atlas_get_frame(const s2d_atlas *atlas, size_t index) {
    return get_entry(atlas, index, __func__).frame;
}

s2d_atlas_entry s2d_atlas_get_entry(const s2d_atlas *atlas, size_t index) {
    return get_entry(atlas, index, __func__);
}

size_t s2d_atlas_count_pages(const s2d_atlas *atlas) {
    return S2D_PRESENT(atlas, "atlas") ? atlas->contents.pages.count : 0;
}

s2d_texture *s2d_atlas_get_page(const s2d_atlas *atlas, size_t index) {
    return S2D_PRESENT(atlas, "atlas") && check_index(atlas, index, atlas->contents.pages.count, "page", __func__)
               ? atlas->contents.pages.items[index]
               : NULL;
}

size_t s2d_atlas_count_tags(const s2d_atlas *atlas) {
    return S2D_PRESENT(atlas, "atlas") ? atlas->contents.data.tags.count : 0;
}

s2d_atlas_tag s2d_atlas_get_tag(const s2d_atlas *atlas, size_t index) {
    return S2D_PRESENT(atlas, "atlas") && check_index(atlas, index, atlas->contents.data.tags.count, "tag", __func__)
               ? atlas->contents.data.tags.items[index].tag
               : (s2d_atlas_tag){0};
}

bool s2d_atlas_find_tag(const s2d_atlas *atlas, const char *name, s2d_atlas_tag *tag) {
    if (!S2D_PRESENT(atlas, "atlas") || !S2D_PRESENT(name, "name") || !S2D_PRESENT(tag, "result pointer")) {
        return false;
    }
    const s2d_tag_data *found = s2d_name_index_require(atlas->contents.tags, name, place_of(atlas), "tag");
    if (found) {
        *tag = found->tag;
    }
    return found != NULL;
}

size_t s2d_atlas_count_slices(const s2d_atlas *atlas) {
    return S2D_PRESENT(atlas, "atlas") ? atlas->contents.data.slices.count : 0;
}

s2d_atlas_slice s2d_atlas_get_slice(const s2d_atlas *atlas, size_t index) {
    return S2D_PRESENT(atlas, "atlas") &&
                   check_index(atlas, index, atlas->contents.data.slices.count, "slice", __func__)
               ? atlas->contents.data.slices.items[index].slice
               : (s2d_atlas_slice){0};
}

bool s2d_atlas_find_slice(const s2d_atlas *atlas, const char *name, size_t frame, s2d_atlas_slice *slice) {
    if (!S2D_PRESENT(atlas, "atlas") || !S2D_PRESENT(name, "name") || !S2D_PRESENT(slice, "result pointer") ||
        !check_index(atlas, frame, atlas->contents.data.regions.count, "frame", __func__)) {
        return false;
    }
    if (!s2d_name_index_require(atlas->contents.slices, name, place_of(atlas), "slice")) {
        return false;
    }
    const s2d_name_index keys = s2d_name_index_find(atlas->contents.slices, name);
    const s2d_atlas_slice *latest = NULL;
    for (size_t i = 0; i < keys.count; i++) {
        const s2d_slice_data *key = keys.items[i].thing;
        const bool holds = key->slice.first_frame <= frame && frame < key->end_frame;
        latest = holds && (!latest || key->slice.first_frame > latest->first_frame) ? &key->slice : latest;
    }
    if (!latest) {
        s2d_fail(atlas->path, "the slice \"%.200s\" starts after frame %zu, or is another sprite's", name, frame);
        return s2d_mark_miss();
    }
    *slice = *latest;
    return true;
}
