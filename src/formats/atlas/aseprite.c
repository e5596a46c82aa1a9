/* The tags and slices in the "meta" of Aseprite's JSON. Both count frames in the file's order. */
#include "base/geometry.h"
#include "formats/atlas/readers.h"

#include <limits.h>
#include <string.h>

typedef struct frame_range {
    size_t first, count;
    const size_t *indices; /* first, first + 1 and so on: every tag points into these */
} frame_range;

static bool read_direction(const s2d_element *tag, s2d_play_direction *direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = names[0];
    if (!s2d_field_text(tag, "direction", &name)) {
        return false;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            *direction = (s2d_play_direction)(S2D_PLAY_FORWARD + i);
            return true;
        }
    }
    return s2d_element_fail(tag, "the direction \"%.40s\" is not forward, reverse, pingpong or pingpong_reverse", name);
}

static bool read_tag(s2d_atlas_data *data, const s2d_element *element, frame_range frames) {
    s2d_atlas_tag tag = {.name = ""};
    int from = 0;
    int to = 0;
    if (!s2d_field_text(element, "name", &tag.name) || !s2d_field_require(element, "from") ||
        !s2d_field_require(element, "to") || !s2d_field_int(element, "from", 0, INT_MAX, &from) ||
        !s2d_field_int(element, "to", from, INT_MAX, &to) || !read_direction(element, &tag.direction) ||
        !s2d_field_int(element, "repeat", 0, INT_MAX, &tag.passes)) {
        return false;
    }
    /* Aseprite lists every tag even when it exports only some frames. */
    if ((size_t)to >= frames.count) {
        s2d_element_warn(data->hooks, element, "the tag \"%s\" is left out: it ends at frame %d, but the last is %zu",
                         tag.name, to, frames.count - 1);
        return true;
    }
    tag.frames = frames.indices + from;
    tag.frame_count = (size_t)(to - from) + 1;
    return s2d_atlas_add_tag(data, (s2d_tag_data){.tag = tag});
}

/* The part of a frame that lies in `bounds`. Trimming may have taken some or all of it. */
static s2d_frame_desc cut_frame(const s2d_frame_desc *whole, s2d_rect bounds) {
    const s2d_rect rect = whole->rect;
    const float left = (whole->source_size.x - rect.w) / 2 + whole->offset.x;
    const float top = (whole->source_size.y - rect.h) / 2 - whole->offset.y;
    const s2d_box wanted = s2d_box_of_rect((s2d_rect){bounds.x - left, bounds.y - top, bounds.w, bounds.h});
    const s2d_rect part = s2d_rect_of_box(s2d_box_intersection(wanted, (s2d_box){0, 0, rect.w, rect.h}));
    s2d_frame_desc desc = {.turn = whole->turn, .source_size = {bounds.w, bounds.h}, .scale = whole->scale};
    desc.rect = whole->turn == S2D_TURN_CW
                    ? (s2d_rect){rect.x + rect.h - part.y - part.h, rect.y + part.x, part.w, part.h}
                    : (s2d_rect){rect.x + part.x, rect.y + part.y, part.w, part.h};
    s2d_frame_desc_set_trim(&desc, part.x - wanted.x0, part.y - wanted.y0);
    return desc;
}

static bool read_key(s2d_atlas_data *data, const s2d_element *key, const char *name, frame_range frames) {
    const s2d_element *pivot = s2d_element_field(key, "pivot");
    s2d_slice_data made = {.slice.name = name, .region.entry.name = name};
    s2d_rect *bounds = &made.slice.bounds;
    int frame = 0;
    if (!s2d_field_int(key, "frame", 0, INT_MAX, &frame) || !s2d_field_require(key, "bounds") ||
        !s2d_read_json_rect(s2d_element_field(key, "bounds"), bounds)) {
        return false;
    }
    s2d_rect center = {0, 0, bounds->w, bounds->h};
    s2d_vec2 point = {0, 0};
    if (!s2d_read_json_rect(s2d_element_field(key, "center"), &center) || !s2d_field_float(pivot, "x", &point.x) ||
        !s2d_field_float(pivot, "y", &point.y)) {
        return false;
    }
    if ((size_t)frame >= frames.count) {
        return true;
    }
    made.slice.first_frame = frames.first + (size_t)frame;
    const s2d_region_data *whole = &data->regions.items[made.slice.first_frame];
    made.region.page = whole->page;
    made.region.desc = cut_frame(&whole->desc, *bounds);
    s2d_frame_desc_set_center(&made.region.desc, center);
    if (pivot) {
        s2d_frame_desc_set_pivot(&made.region.desc, point.x, point.y);
    }
    return S2D_PUSH(&data->arena.allocator, &data->slices, made) || s2d_fail_within(data->path);
}

static bool read_slice(s2d_atlas_data *data, const s2d_element *slice, frame_range frames) {
    const s2d_element *keys = s2d_element_field(slice, "keys");
    const char *name = "";
    name = s2d_field_text(slice, "name", &name) ? s2d_atlas_copy_text(data, name) : NULL;
    bool read = name && s2d_field_require(slice, "keys") && s2d_atlas_expect(keys, S2D_ELEMENT_ARRAY);
    for (const s2d_element *key = read ? keys->first : NULL; read && key; key = key->next) {
        read = read_key(data, key, name, frames);
    }
    return read;
}

/* A file's only slice speaks for the whole sprite, so its frames get that slice's pivot and centre. */
static void spread_only_slice(const s2d_atlas_data *data, size_t first_key, frame_range frames) {
    size_t key = first_key;
    for (size_t i = data->slices.items[key].slice.first_frame; i < frames.first + frames.count; i++) {
        while (key + 1 < data->slices.count && data->slices.items[key + 1].slice.first_frame <= i) {
            key++;
        }
        const s2d_rect bounds = data->slices.items[key].slice.bounds;
        const s2d_frame_desc *part = &data->slices.items[key].region.desc;
        const s2d_borders edges = part->borders;
        s2d_frame_desc *desc = &data->regions.items[i].desc;
        if (part->has_pivot) {
            s2d_frame_desc_set_pivot(desc, bounds.x + part->pivot.x * bounds.w,
                                     bounds.y + (1 - part->pivot.y) * bounds.h);
        }
        if (edges.left + edges.right + edges.top + edges.bottom > 0) {
            s2d_frame_desc_set_center(desc, (s2d_rect){bounds.x + edges.left, bounds.y + edges.top,
                                                       bounds.w - edges.left - edges.right,
                                                       bounds.h - edges.top - edges.bottom});
        }
    }
}

bool s2d_read_aseprite_meta(s2d_atlas_data *data, const s2d_element *meta, size_t first_region) {
    const s2d_element *tags = s2d_element_field(meta, "frameTags");
    const s2d_element *slices = s2d_element_field(meta, "slices");
    frame_range frames = {first_region, data->regions.count - first_region, NULL};
    if ((!tags && !slices) || frames.count == 0) {
        return true;
    }
    size_t *indices = s2d_atlas_allocate(data, frames.count, sizeof *indices);
    for (size_t i = 0; indices && i < frames.count; i++) {
        indices[i] = first_region + i;
    }
    frames.indices = indices;
    bool read = indices && s2d_atlas_expect(tags, S2D_ELEMENT_ARRAY) && s2d_atlas_expect(slices, S2D_ELEMENT_ARRAY);
    for (const s2d_element *tag = tags ? tags->first : NULL; read && tag; tag = tag->next) {
        read = read_tag(data, tag, frames);
    }
    const size_t first_key = data->slices.count;
    for (const s2d_element *slice = slices ? slices->first : NULL; read && slice; slice = slice->next) {
        read = read_slice(data, slice, frames);
    }
    if (read && slices && slices->count == 1 && data->slices.count > first_key) {
        spread_only_slice(data, first_key, frames);
    }
    return read;
}
