/* Atlases: binding regions to frames, reading the files, and the cache. */
#include "assets/atlas.h"

#include "assets/named_file.h"
#include "assets/source.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* During a reload, the resized texture that will replace `page`, if there is one. Otherwise `page`. */
static const s2d_texture *pending_page(const s2d_atlas *atlas, const s2d_texture *page) {
    return atlas->applied_revision && page->update.resized ? page->update.resized : page;
}

static s2d_error error_location(const s2d_atlas_data *data, const s2d_region_data *region) {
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
    const s2d_texture *page = pending_page(atlas, atlas->update.pages.items[region->page]);
    s2d_frame_desc *desc = &region->desc;
    desc->scale = atlas->desc.scale > 0 ? atlas->desc.scale : desc->scale;
    s2d_frame_desc_fill(desc);
    if (desc->rect.w == 0 || desc->rect.h == 0) { /* trimmed away: a blank frame of an animation */
        desc->rect = (s2d_rect){0, 0, 0, 0};
        desc->source_size.x += desc->source_size.x == 0 ? 1.0F : 0.0F;
        desc->source_size.y += desc->source_size.y == 0 ? 1.0F : 0.0F;
    }
    region->entry.page = atlas->update.pages.items[region->page];
    region->entry.rect = desc->rect;
    const bool borders_fit = s2d_frame_borders_fit(desc);
    desc->borders = borders_fit ? desc->borders : (s2d_borders){0};
    region->entry.padding = region->has_padding ? region->entry.padding : desc->borders;
    if (borders_fit && s2d_check_frame_desc(desc, page->width, page->height, "")) {
        return true;
    }
    const s2d_error place = error_location(&atlas->update.data, region);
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

/* The first region of a name gets the frame of that name, so a name keeps its frame across reloads. A later region
 * of that name is told apart by `number`. */
static bool claim_frame(s2d_atlas *atlas, s2d_region_data *region, size_t number) {
    const char *name = region->entry.name;
    s2d_atlas_frame *frame = find_or_add_frame(atlas, name);
    while (frame && frame->read_in == atlas->revision) {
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
    frame->read_in = atlas->revision;
    region->entry.frame = &frame->frame;
    return true;
}

/* If a name is used twice, the first keeps it. */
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

static bool index_names(s2d_atlas_contents *contents) {
    enum { MANY = 1024 };
    s2d_atlas_data *data = &contents->data;
    const s2d_string_map *names = &contents->names;
    const size_t many = names->count > MANY ? names->count : 0;
    s2d_named *named = s2d_arena_allocate(&data->arena, data->tags.count + data->slices.count + many, sizeof *named);
    if (!named) {
        return false;
    }
    contents->tags = (s2d_name_index){named, 0};
    contents->slices = (s2d_name_index){named + data->tags.count, 0};
    for (size_t i = 0; i < data->tags.count; i++) {
        s2d_name_index_add(&contents->tags, data->tags.items[i].tag.name, &data->tags.items[i]);
    }
    for (size_t i = 0; i < data->slices.count; i++) {
        s2d_name_index_add(&contents->slices, data->slices.items[i].slice.name, &data->slices.items[i]);
    }
    contents->many_names = (s2d_name_index){contents->slices.items + data->slices.count, 0};
    for (size_t i = 0; many && i < names->capacity; i++) {
        if (names->entries[i].key) {
            s2d_name_index_add(&contents->many_names, names->entries[i].key, NULL);
        }
    }
    s2d_name_index_sort(&contents->many_names);
    s2d_name_index_sort(&contents->tags);
    s2d_name_index_sort(&contents->slices);
    return true;
}

/* Checks each region of the update, gives it a frame and indexes the names. */
static bool bind_frames(s2d_atlas *atlas) {
    const s2d_atlas_data *data = &atlas->update.data;
    /* Slices come last, so that a tag cannot name one as a frame. */
    bool bound = bind_regions(atlas) && bind_tags(atlas);
    for (size_t i = 0; bound && i < data->slices.count; i++) {
        s2d_slice_data *key = &data->slices.items[i];
        bound = check_region(atlas, &key->region) && claim_frame(atlas, &key->region, data->regions.count + i) &&
                add_name(atlas, key->slice.name, &key->region);
        key->slice.frame = key->region.entry.frame;
    }
    return bound && (index_names(&atlas->update) || s2d_fail_within(atlas->path));
}

static void apply_region(const s2d_atlas *atlas, const s2d_region_data *region) {
    s2d_atlas_frame *frame = S2D_OWNER(region->entry.frame, s2d_atlas_frame, frame);
    const s2d_frame_desc desc = region->copy ? s2d_desc_in_copy(region) : region->desc;
    frame->frame.texture = region->copy ? atlas->contents.copies.items[region->copy - 1].texture : region->entry.page;
    frame->applied_in = atlas->revision;
    s2d_frame_apply_desc(&frame->frame, &desc, frame->frame.texture->desc.filter);
}

/* Its place on the page may hold another picture now, so it draws nothing until its name is back. */
static void blank_frame(const s2d_atlas *atlas, s2d_atlas_frame *frame) {
    s2d_frame_desc blank = frame->frame.desc;
    blank.rect = (s2d_rect){0, 0, 0, 0};
    frame->frame.texture = atlas->contents.pages.items[0];
    s2d_frame_apply_desc(&frame->frame, &blank, frame->frame.texture->desc.filter);
    if (frame->applied_in == atlas->applied_revision && !s2d_ref_unused(&frame->frame.refs)) {
        s2d_log(&atlas->assets->hooks, S2D_LOG_WARNING, "%s: the frame \"%.*s\" is gone, so its sprites show nothing",
                atlas->sheet ? s2d_texture_path(atlas->sheet) : atlas->path, (int)strcspn(frame->key, "\n"),
                frame->key);
    }
}

void s2d_atlas_apply_update(s2d_atlas *atlas) {
    const s2d_atlas_contents old = atlas->contents;
    atlas->contents = atlas->update;
    atlas->update = old;
    s2d_atlas_copies_fill(&atlas->contents.copies, NULL);
    const s2d_atlas_data *data = &atlas->contents.data;
    for (size_t i = 0; i < data->regions.count; i++) {
        apply_region(atlas, &data->regions.items[i]);
    }
    for (size_t i = 0; i < data->slices.count; i++) {
        apply_region(atlas, &data->slices.items[i].region);
    }
    for (s2d_atlas_frame *frame = atlas->frames; frame; frame = frame->next) {
        if (frame->applied_in != atlas->revision) {
            blank_frame(atlas, frame);
        }
    }
    atlas->applied_revision = atlas->revision;
    s2d_atlas_discard_update(atlas);
}

/* The files of a multipack all name each other, so one that is known already is no loop. */
static bool add_file(s2d_atlas_contents *contents, const char *path) {
    for (size_t i = 0; i < contents->files.count; i++) {
        if (strcmp(contents->files.items[i].path, path) == 0) {
            return true;
        }
    }
    const s2d_atlas_file file = {.path = s2d_arena_copy_text(&contents->data.arena, path, strlen(path))};
    return (file.path && S2D_PUSH(&contents->data.hooks->allocator, &contents->files, file)) || s2d_fail_within(path);
}

/* Takes the first file as a loader has read it, if one has. */
static bool take_ready_data(s2d_assets *assets, s2d_atlas_contents *contents) {
    s2d_source *source = s2d_source_find(assets, contents->files.items[0].path);
    s2d_atlas_data *ready = source ? source->contents.atlas : NULL;
    if (!ready || contents->data.layers.shown_count + contents->data.layers.hidden_count > 0) {
        return false;
    }
    s2d_atlas_data_free(&contents->data);
    contents->data = *ready;
    contents->data.hooks = &assets->hooks;
    contents->files.items[0] = (s2d_atlas_file){ready->path, source->stamp};
    s2d_free(s2d_default_allocator(), ready);
    source->contents.atlas = NULL;
    return true;
}

static bool parse_file(s2d_assets *assets, s2d_atlas_data *data, s2d_atlas_file *watched) {
    s2d_file file;
    if (!s2d_store_open_file(assets, watched->path, &file, &watched->stamp)) {
        return false;
    }
    const bool read = s2d_atlas_data_read(data, watched->path, file.bytes, file.size);
    s2d_store_close_file(assets, watched->path, &file);
    return read;
}

static bool read_file(s2d_assets *assets, s2d_atlas_contents *contents, size_t index) {
    const s2d_hooks *hooks = &assets->hooks;
    if (index >= S2D_MAX_ATLAS_PAGES) {
        return s2d_fail(contents->files.items[index].path, "the multipack has more than %d files, which is the limit",
                        S2D_MAX_ATLAS_PAGES);
    }
    bool read = (index == 0 && take_ready_data(assets, contents)) ||
                parse_file(assets, &contents->data, &contents->files.items[index]);
    const char *path = contents->files.items[index].path;
    for (size_t i = 0; read && i < contents->data.related.count; i++) {
        char *related = s2d_store_find_file(assets, path, contents->data.related.items[i]);
        read = related && add_file(contents, related);
        s2d_free(&hooks->allocator, related);
    }
    return read;
}

static bool add_page(s2d_atlas *atlas, s2d_texture *texture) {
    if (!S2D_PUSH(&atlas->assets->hooks.allocator, &atlas->update.pages, texture)) {
        return s2d_fail_within(atlas->path);
    }
    s2d_texture_hold(texture);
    return true;
}

static s2d_texture *adopt_page(s2d_atlas *atlas, s2d_page_data *page, s2d_texture_desc desc) {
    const s2d_image image = {page->width, page->height, page->pixels};
    page->pixels = NULL;
    desc.standalone = desc.standalone || desc.mipmaps;
    desc.premultiplied = false;
    return page->premultiplied
               ? s2d_texture_adopt_ready(atlas->assets, image, &atlas->update.data.arena.allocator, &desc, page->file)
               : s2d_texture_adopt(atlas->assets, image, &desc, page->file);
}

static bool load_page(s2d_atlas *atlas, s2d_page_data *page) {
    s2d_named_image image = {.data_file = page->file,
                             .name = page->image,
                             .or_own_name = page->only_page,
                             .width = page->width,
                             .height = page->height,
                             .desc = atlas->desc.texture};
    if (image.desc.filter == S2D_FILTER_DEFAULT) {
        image.desc.filter = page->nearest ? S2D_FILTER_NEAREST : atlas->store_filter;
    }
    image.desc.mipmaps = image.desc.mipmaps || page->mipmaps;
    image.desc.premultiplied = image.desc.premultiplied || page->premultiplied;
    s2d_texture *texture =
        page->pixels ? adopt_page(atlas, page, image.desc) : s2d_texture_load_named(atlas->assets, &image);
    const bool added = texture && add_page(atlas, texture);
    s2d_texture_release(texture);
    if (!added) {
        return false;
    }
    const s2d_texture *sized = pending_page(atlas, texture);
    if (page->width && page->height && (page->width != sized->width || page->height != sized->height)) {
        s2d_log(&atlas->assets->hooks, S2D_LOG_WARNING, "%s: it was made for an image of %d x %d, but %s is %d x %d",
                page->file, page->width, page->height, s2d_texture_path(texture), sized->width, sized->height);
    }
    return true;
}

static bool read_files(s2d_atlas *atlas) {
    s2d_atlas_contents *contents = &atlas->update;
    bool read = add_file(contents, atlas->path);
    for (size_t i = 0; read && i < contents->files.count; i++) {
        read = read_file(atlas->assets, contents, i);
    }
    read = read && (contents->data.regions.count > 0 || s2d_fail(atlas->path, "not an atlas, or one with no frames"));
    for (size_t i = 0; read && i < contents->data.pages.count; i++) {
        read = load_page(atlas, &contents->data.pages.items[i]);
    }
    return read;
}

static bool cut_sheet(s2d_atlas *atlas) {
    const s2d_texture *sized = pending_page(atlas, atlas->sheet);
    const char *where = atlas->applied_revision ? s2d_texture_path(atlas->sheet) : atlas->path;
    return s2d_atlas_data_cut_grid(&atlas->update.data, where, &atlas->grid, sized->width, sized->height) &&
           add_page(atlas, atlas->sheet);
}

bool s2d_atlas_read_update(s2d_atlas *atlas) {
    const s2d_hooks *hooks = &atlas->assets->hooks;
    const s2d_atlas_desc *desc = &atlas->desc;
    const s2d_layer_choice layers = {desc->layers, desc->hidden_layers, desc->layer_count, desc->hidden_layer_count};
    atlas->update =
        (s2d_atlas_contents){.data = {.hooks = hooks, .layers = layers, .arena.allocator = hooks->allocator}};
    atlas->revision++;
    atlas->has_update =
        (atlas->sheet ? cut_sheet(atlas) : read_files(atlas)) && bind_frames(atlas) &&
        s2d_atlas_copies_allocate(&atlas->update.copies, atlas->assets, &atlas->update.data, atlas->path);
    if (!atlas->has_update) {
        s2d_atlas_discard_update(atlas);
    }
    return atlas->has_update;
}

static void free_contents(const s2d_allocator *allocator, s2d_atlas_contents *contents) {
    for (size_t i = 0; i < contents->pages.count; i++) {
        s2d_texture_drop(contents->pages.items[i]);
    }
    s2d_atlas_copies_free(allocator, &contents->copies);
    S2D_FREE_ARRAY(allocator, &contents->pages);
    S2D_FREE_ARRAY(allocator, &contents->files);
    s2d_string_map_free(allocator, &contents->names);
    s2d_atlas_data_free(&contents->data);
}

void s2d_atlas_discard_update(s2d_atlas *atlas) {
    free_contents(&atlas->assets->hooks.allocator, &atlas->update);
    atlas->has_update = false;
}

static void free_atlas(s2d_dependent *in_store) {
    s2d_atlas *atlas = S2D_OWNER(in_store, s2d_atlas, owner.in_store);
    const s2d_allocator *allocator = &atlas->assets->hooks.allocator;
    if (atlas->cache_key) {
        s2d_string_map_remove(&atlas->assets->atlas_cache, atlas->cache_key);
    }
    s2d_list_remove(&in_store->link);
    for (s2d_atlas_frame *own = atlas->frames; own; own = own->next) {
        s2d_forget_normal_map(&own->frame);
    }
    free_contents(allocator, &atlas->contents);
    while (atlas->frames) {
        s2d_atlas_frame *next = atlas->frames->next;
        s2d_free(allocator, atlas->frames);
        atlas->frames = next;
    }
    s2d_string_map_free(allocator, &atlas->frames_by_key);
    s2d_arena_free(&atlas->names);
    s2d_free(allocator, atlas->cache_key);
    s2d_free(allocator, atlas);
}

static bool keep_names(s2d_atlas *atlas, const char *const **names, size_t count) {
    const char **copies = count ? s2d_arena_allocate(&atlas->names, count, sizeof *copies) : NULL;
    for (size_t i = 0; copies && i < count; i++) {
        copies[i] = s2d_arena_copy_text(&atlas->names, (*names)[i], strlen((*names)[i]));
        copies = copies[i] ? copies : NULL;
    }
    *names = copies;
    return copies || count == 0 || s2d_fail_within(atlas->path);
}

/* Takes the model's cache key, even on failure. */
static s2d_atlas *create(const s2d_atlas *model) {
    s2d_assets *assets = model->assets;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_atlas *atlas = s2d_allocate(allocator, 1, sizeof *atlas);
    if (!atlas || (model->cache_key && !s2d_string_map_put(allocator, &assets->atlas_cache, model->cache_key, atlas))) {
        s2d_fail_within(model->path);
        s2d_free(allocator, model->cache_key);
        s2d_free(allocator, atlas);
        return NULL;
    }
    *atlas = *model;
    atlas->owner = (s2d_frame_owner){.refs.references = 1, .in_store.end = free_atlas};
    s2d_list_push(&assets->atlases, &atlas->owner.in_store.link);
    atlas->names.allocator = *allocator;
    if (!keep_names(atlas, &atlas->desc.layers, atlas->desc.layer_count) ||
        !keep_names(atlas, &atlas->desc.hidden_layers, atlas->desc.hidden_layer_count) ||
        !s2d_atlas_read_update(atlas)) {
        free_atlas(&atlas->owner.in_store);
        return NULL;
    }
    s2d_atlas_apply_update(atlas);
    return atlas;
}

static bool check_names(const char *const *names, size_t count, const char *call) {
    for (size_t i = 0; i < count; i++) {
        if (!names || !names[i]) {
            return s2d_fail_null(call, names ? "layer's name" : "layer array");
        }
    }
    return true;
}

static uint64_t hash_names(uint64_t hash, const char *const *names, size_t count) {
    for (size_t i = 0; i <= count; i++) {
        const uint64_t parts[] = {hash, i < count ? s2d_hash_bytes(names[i], strlen(names[i])) : count};
        hash = s2d_hash_bytes(parts, sizeof parts);
    }
    return hash;
}

/* Letters for the desc and the store's filter, and then the scale's bits and a hash of the layers in hexadecimal. */
enum { KEY_PREFIX = 26 };

static char *make_cache_key(const s2d_assets *assets, const char *path, const s2d_atlas_desc *desc) {
    const s2d_filter filter = desc->texture.filter == S2D_FILTER_DEFAULT ? assets->filter : desc->texture.filter;
    const uint64_t layers =
        hash_names(hash_names(0, desc->layers, desc->layer_count), desc->hidden_layers, desc->hidden_layer_count);
    char prefix[KEY_PREFIX + 1];
    (void)snprintf(prefix, sizeof prefix, "%c%c%08x%016llx", s2d_texture_desc_letter(&desc->texture), '0' + (int)filter,
                   (unsigned)s2d_float_bits(desc->scale), (unsigned long long)layers);
    return s2d_path_key(&assets->hooks.allocator, prefix, path);
}

s2d_atlas *s2d_atlas_load(s2d_assets *assets, const char *path, const s2d_atlas_desc *desc) {
    const s2d_atlas_desc given = desc ? *desc : (s2d_atlas_desc){0};
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path") ||
        !s2d_check_filter(given.texture.filter, __func__) || !check_names(given.layers, given.layer_count, __func__) ||
        !check_names(given.hidden_layers, given.hidden_layer_count, __func__)) {
        return NULL;
    }
    if (!isfinite(given.scale) || given.scale < 0) {
        s2d_fail(__func__, "the scale is negative, NaN or infinite");
        return NULL;
    }
    char *key = make_cache_key(assets, path, &given);
    if (!key) {
        s2d_fail_within(path);
        return NULL;
    }
    s2d_atlas *cached = s2d_string_map_get(&assets->atlas_cache, key);
    if (cached) {
        s2d_free(&assets->hooks.allocator, key);
        return s2d_atlas_retain(cached);
    }
    return create(&(s2d_atlas){
        .assets = assets, .desc = given, .store_filter = assets->filter, .cache_key = key, .path = key + KEY_PREFIX});
}

s2d_atlas *s2d_atlas_from_grid(s2d_texture *texture, const s2d_grid_desc *desc) {
    if (!S2D_PRESENT(texture, "texture")) {
        return NULL;
    }
    return create(&(s2d_atlas){
        .assets = texture->assets, .path = __func__, .sheet = texture, .grid = desc ? *desc : (s2d_grid_desc){0}});
}

s2d_atlas *s2d_atlas_retain(s2d_atlas *atlas) {
    if (S2D_PRESENT(atlas, "atlas")) {
        s2d_ref_retain(&atlas->owner.refs);
    }
    return atlas;
}

void s2d_atlas_release(s2d_atlas *atlas) {
    if (atlas && s2d_ref_release(&atlas->owner.refs, "atlas", __func__)) {
        free_atlas(&atlas->owner.in_store);
    }
}
