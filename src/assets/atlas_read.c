/* Reads an atlas's files and finds its pages. */
#include "assets/atlas.h"
#include "assets/named_file.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"

#include <string.h>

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

static bool read_file(s2d_atlas_contents *contents, size_t index) {
    const s2d_hooks *hooks = contents->data.hooks;
    const char *path = contents->files.items[index].path;
    s2d_file file;
    if (index >= S2D_MAX_ATLAS_PAGES) {
        return s2d_fail(path, "the multipack has more than %d files, which is the limit", S2D_MAX_ATLAS_PAGES);
    }
    if (!s2d_file_open_stamped(hooks, path, &file, &contents->files.items[index].stamp)) {
        return false;
    }
    bool read = s2d_atlas_data_read(&contents->data, path, file.bytes, file.size);
    s2d_file_close(hooks, &file);
    for (size_t i = 0; read && i < contents->data.related.count; i++) {
        char *related = s2d_find_named_file(hooks, path, contents->data.related.items[i]);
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

static bool load_page(s2d_atlas *atlas, const s2d_page_data *page) {
    s2d_named_image image = {
        .data_file = page->file, .name = page->image, .or_own_name = page->only_page, .desc = atlas->desc.texture};
    if (image.desc.filter == S2D_FILTER_DEFAULT) {
        image.desc.filter = page->nearest ? S2D_FILTER_NEAREST : atlas->store_filter;
    }
    image.desc.mipmaps = image.desc.mipmaps || page->mipmaps;
    image.desc.premultiplied = image.desc.premultiplied || page->premultiplied;
    s2d_texture *texture = s2d_texture_load_named(atlas->assets, &image);
    const bool added = texture && add_page(atlas, texture);
    s2d_texture_release(texture);
    if (!added) {
        return false;
    }
    const s2d_texture *sized = s2d_atlas_page_to_come(atlas, texture);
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
        read = read_file(contents, i);
    }
    read = read && (contents->data.regions.count > 0 || s2d_fail(atlas->path, "not an atlas, or one with no frames"));
    for (size_t i = 0; read && i < contents->data.pages.count; i++) {
        read = load_page(atlas, &contents->data.pages.items[i]);
    }
    return read;
}

static bool cut_sheet(s2d_atlas *atlas) {
    const s2d_texture *sized = s2d_atlas_page_to_come(atlas, atlas->sheet);
    const char *where = atlas->shown_reading ? s2d_texture_path(atlas->sheet) : atlas->path;
    return s2d_atlas_data_cut_grid(&atlas->update.data, where, &atlas->grid, sized->width, sized->height) &&
           add_page(atlas, atlas->sheet);
}

const s2d_texture *s2d_atlas_page_to_come(const s2d_atlas *atlas, const s2d_texture *page) {
    return atlas->shown_reading && page->update.resized ? page->update.resized : page;
}

bool s2d_atlas_read_update(s2d_atlas *atlas) {
    const s2d_hooks *hooks = &atlas->assets->hooks;
    atlas->update = (s2d_atlas_contents){.data = {.hooks = hooks, .arena.allocator = hooks->allocator}};
    atlas->readings++;
    atlas->has_update = (atlas->sheet ? cut_sheet(atlas) : read_files(atlas)) && s2d_atlas_bind_frames(atlas);
    if (!atlas->has_update) {
        s2d_atlas_discard_update(atlas);
    }
    return atlas->has_update;
}
