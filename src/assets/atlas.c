/* Making atlases, their cache, and their lifetime. */
#include "assets/atlas.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { KEY_PREFIX = 10 }; /* letters for the desc and the store's filter, and the scale's bits in hexadecimal */

static void free_contents(const s2d_allocator *allocator, s2d_atlas_contents *contents) {
    for (size_t i = 0; i < contents->pages.count; i++) {
        s2d_texture_drop(contents->pages.items[i]);
    }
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
    free_contents(allocator, &atlas->contents);
    while (atlas->frames) {
        s2d_atlas_frame *next = atlas->frames->next;
        s2d_free(allocator, atlas->frames);
        atlas->frames = next;
    }
    s2d_string_map_free(allocator, &atlas->frames_by_key);
    s2d_free(allocator, atlas->cache_key);
    s2d_free(allocator, atlas);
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
    if (!s2d_atlas_read_update(atlas)) {
        free_atlas(&atlas->owner.in_store);
        return NULL;
    }
    s2d_atlas_show_update(atlas);
    return atlas;
}

static char *make_cache_key(const s2d_assets *assets, const char *path, const s2d_atlas_desc *desc) {
    char *normal = s2d_path_normalize(&assets->hooks.allocator, path);
    const size_t size = normal ? KEY_PREFIX + strlen(normal) + 1 : 0;
    char *key = normal ? s2d_allocate(&assets->hooks.allocator, size, 1) : NULL;
    if (key) {
        const s2d_filter filter = desc->texture.filter == S2D_FILTER_DEFAULT ? assets->filter : desc->texture.filter;
        uint32_t scale_bits = 0;
        memcpy(&scale_bits, &desc->scale, sizeof scale_bits);
        (void)snprintf(key, size, "%c%c%08x%s", s2d_texture_desc_letter(&desc->texture), '0' + (int)filter,
                       (unsigned)scale_bits, normal);
    }
    s2d_free(&assets->hooks.allocator, normal);
    return key;
}

s2d_atlas *s2d_atlas_load(s2d_assets *assets, const char *path, const s2d_atlas_desc *desc) {
    const s2d_atlas_desc given = desc ? *desc : (s2d_atlas_desc){0};
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path") ||
        !s2d_check_filter(given.texture.filter, __func__)) {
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
