/* Gives an atlas's regions their frames. A name keeps its frame from one reading to the next. */
#include "assets/atlas.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

static s2d_error place_of(const s2d_atlas_data *data, const s2d_region_data *region) {
    char line[16] = "";
    s2d_error place;
    if (region->line) {
        (void)snprintf(line, sizeof line, ":%u", region->line);
    }
    (void)snprintf(place.message, sizeof place.message, "%s%s: \"%.100s\"", data->pages.items[region->page].file, line,
                   region->entry.name);
    return place;
}

static bool check_region(const s2d_atlas *atlas, s2d_region_data *region) {
    const s2d_texture *page = s2d_atlas_page_to_come(atlas, atlas->update.pages.items[region->page]);
    s2d_frame_desc *desc = &region->desc;
    desc->scale = atlas->desc.scale > 0 ? atlas->desc.scale : desc->scale;
    s2d_frame_desc_fill(desc);
    if (desc->rect.w == 0 || desc->rect.h == 0) { /* trimmed away: a blank frame of an animation */
        desc->rect = (s2d_rect){0, 0, 0, 0};
        desc->source_size.x += desc->source_size.x == 0 ? 1.0F : 0.0F;
        desc->source_size.y += desc->source_size.y == 0 ? 1.0F : 0.0F;
    }
    const bool borders_fit = s2d_frame_borders_fit(desc);
    desc->borders = borders_fit ? desc->borders : (s2d_borders){0};
    region->entry.padding = region->has_padding ? region->entry.padding : desc->borders;
    if (borders_fit && s2d_check_frame_desc(desc, page->width, page->height, "")) {
        return true;
    }
    const s2d_error place = place_of(&atlas->update.data, region);
    if (!s2d_check_frame_desc(desc, page->width, page->height, place.message)) {
        return false;
    }
    s2d_log(&atlas->assets->hooks, S2D_LOG_WARNING, "%s: its nine-slice borders do not fit in it, and are left out",
            place.message);
    return true;
}

static s2d_atlas_frame *find_or_add_frame(s2d_atlas *atlas, const char *key) {
    const s2d_allocator *allocator = &atlas->assets->hooks.allocator;
    s2d_atlas_frame *frame = s2d_string_map_get(&atlas->frames_by_key, key);
    if (frame) {
        return frame;
    }
    const size_t size = strlen(key) + 1;
    frame = s2d_allocate(allocator, sizeof *frame + size, 1);
    if (!frame || !s2d_string_map_put(allocator, &atlas->frames_by_key, memcpy(frame->key, key, size), frame)) {
        s2d_free(allocator, frame);
        return NULL;
    }
    frame->frame.owner = &atlas->owner;
    frame->next = atlas->frames;
    atlas->frames = frame;
    return frame;
}

/* The first region of a name gets the frame of that name. A later one is told apart by `number`. */
static bool claim_frame(s2d_atlas *atlas, s2d_region_data *region, size_t number) {
    const char *name = region->entry.name;
    s2d_atlas_frame *frame = find_or_add_frame(atlas, name);
    while (frame && frame->claimed == atlas->readings) {
        const size_t size = strlen(frame->key) + 24;
        char *key = s2d_arena_allocate(&atlas->update.data.arena, size, 1);
        if (key) {
            (void)snprintf(key, size, "%s\n%zu", frame->key, number);
        }
        frame = key ? find_or_add_frame(atlas, key) : NULL;
    }
    if (!frame) {
        return s2d_fail_within(atlas->path);
    }
    frame->claimed = atlas->readings;
    region->entry.frame = &frame->frame;
    return true;
}

/* The first to ask for a name keeps it. */
static bool add_name(s2d_atlas *atlas, const char *name, s2d_region_data *region) {
    s2d_string_map *names = &atlas->update.names;
    return s2d_string_map_get(names, name) ||
           s2d_string_map_put(&atlas->assets->hooks.allocator, names, name, region) || s2d_fail_within(atlas->path);
}

static bool bind_regions(s2d_atlas *atlas) {
    const s2d_atlas_data *data = &atlas->update.data;
    const char *repeated = NULL;
    bool bound = true;
    for (size_t i = 0; bound && i < data->regions.count; i++) {
        s2d_region_data *region = &data->regions.items[i];
        if (!repeated && s2d_string_map_get(&atlas->update.names, region->entry.name)) {
            repeated = region->entry.name;
        }
        bound =
            check_region(atlas, region) && claim_frame(atlas, region, i) && add_name(atlas, region->entry.name, region);
    }
    for (size_t i = 0; i < data->regions.count; i++) {
        s2d_region_data *region = &data->regions.items[i];
        for (size_t k = 0; bound && k < region->entry.alias_count; k++) {
            bound = add_name(atlas, region->entry.aliases[k], region);
        }
    }
    if (bound && repeated) {
        s2d_log(data->hooks, S2D_LOG_WARNING, "%s: several frames are named \"%s\", and the name finds the first",
                atlas->path, repeated);
    }
    return bound;
}

/* Turns a tag's frame names into indices, leaving out those that the atlas lacks. */
static bool find_tag_frames(s2d_atlas *atlas, s2d_tag_data *tag) {
    s2d_atlas_data *data = &atlas->update.data;
    size_t *frames = s2d_arena_allocate(&data->arena, tag->tag.frame_count, sizeof *frames);
    size_t found = 0;
    for (size_t i = 0; frames && i < tag->tag.frame_count; i++) {
        const s2d_region_data *region = s2d_string_map_get(&atlas->update.names, tag->frame_names[i]);
        if (region) {
            frames[found++] = (size_t)(region - data->regions.items);
        } else {
            s2d_log(data->hooks, S2D_LOG_WARNING, "%s: the animation \"%s\" lists \"%s\", which is not a frame",
                    atlas->path, tag->tag.name, tag->frame_names[i]);
        }
    }
    tag->tag.frames = frames;
    tag->tag.frame_count = found;
    return frames || s2d_fail_within(atlas->path);
}

static bool bind_tags(s2d_atlas *atlas) {
    s2d_atlas_data *data = &atlas->update.data;
    size_t kept = 0;
    for (size_t i = 0; i < data->tags.count; i++) {
        s2d_tag_data tag = data->tags.items[i];
        if ((tag.frame_names && !find_tag_frames(atlas, &tag)) ||
            (tag.names_first_frame && !add_name(atlas, tag.tag.name, &data->regions.items[tag.tag.frames[0]]))) {
            return false;
        }
        data->tags.items[kept] = tag;
        kept += tag.tag.frame_count > 0;
    }
    data->tags.count = kept;
    return true;
}

bool s2d_atlas_bind_frames(s2d_atlas *atlas) {
    const s2d_atlas_data *data = &atlas->update.data;
    /* Slices come last, so that the names which tags look up are all regions'. */
    bool bound = bind_regions(atlas) && bind_tags(atlas);
    for (size_t i = 0; bound && i < data->slices.count; i++) {
        s2d_slice_data *key = &data->slices.items[i];
        bound = check_region(atlas, &key->region) && claim_frame(atlas, &key->region, data->regions.count + i) &&
                add_name(atlas, key->slice.name, &key->region);
        key->slice.frame = key->region.entry.frame;
    }
    return bound;
}

static void show_region(const s2d_atlas *atlas, const s2d_region_data *region) {
    s2d_atlas_frame *frame = S2D_OWNER(region->entry.frame, s2d_atlas_frame, frame);
    frame->frame.texture = atlas->contents.pages.items[region->page];
    frame->shown = atlas->readings;
    s2d_frame_apply_desc(&frame->frame, &region->desc);
}

/* Its place on the page may hold another picture now, so it draws nothing until its name is back. */
static void retire_frame(const s2d_atlas *atlas, s2d_atlas_frame *frame) {
    s2d_frame_desc blank = frame->frame.desc;
    blank.rect = (s2d_rect){0, 0, 0, 0};
    frame->frame.texture = atlas->contents.pages.items[0];
    s2d_frame_apply_desc(&frame->frame, &blank);
    if (frame->shown == atlas->shown_reading && !s2d_ref_unused(&frame->frame.refs)) {
        s2d_log(&atlas->assets->hooks, S2D_LOG_WARNING, "%s: the frame \"%.*s\" is gone, so its sprites show nothing",
                atlas->sheet ? s2d_texture_path(atlas->sheet) : atlas->path, (int)strcspn(frame->key, "\n"),
                frame->key);
    }
}

void s2d_atlas_show_update(s2d_atlas *atlas) {
    const s2d_atlas_contents old = atlas->contents;
    atlas->contents = atlas->update;
    atlas->update = old;
    const s2d_atlas_data *data = &atlas->contents.data;
    for (size_t i = 0; i < data->regions.count; i++) {
        show_region(atlas, &data->regions.items[i]);
    }
    for (size_t i = 0; i < data->slices.count; i++) {
        show_region(atlas, &data->slices.items[i].region);
    }
    for (s2d_atlas_frame *frame = atlas->frames; frame; frame = frame->next) {
        if (frame->shown != atlas->readings) {
            retire_frame(atlas, frame);
        }
    }
    atlas->shown_reading = atlas->readings;
    s2d_atlas_discard_update(atlas);
}
