#include "assets/store.h"

#include "base/error.h"

/* A texture is linear under a pixel-art camera only if it asks for that itself. */
static s2d_filter inherited_filter(s2d_filter filter) {
    return filter == S2D_FILTER_NEAREST ? filter : S2D_FILTER_DEFAULT;
}

bool s2d_check_filter(s2d_filter filter, const char *call) {
    return (unsigned)filter <= S2D_FILTER_NEAREST || s2d_fail(call, "%d is not an s2d_filter", (int)filter);
}

s2d_assets *s2d_store_create(const s2d_assets_desc *desc, const char *call) {
    const s2d_assets_desc given = desc ? *desc : (s2d_assets_desc){0};
    s2d_hooks hooks = {.logger = given.logger, .files = given.files};
    if (!s2d_allocator_resolve(&given.allocator, &hooks.allocator, call) || !s2d_check_filter(given.filter, call)) {
        return NULL;
    }
    s2d_assets *assets = s2d_allocate(&hooks.allocator, 1, sizeof *assets);
    if (!assets) {
        s2d_fail_within(call);
        return NULL;
    }
    s2d_store_set_hooks(assets, &hooks);
    assets->filter = inherited_filter(given.filter);
    return assets;
}

void s2d_store_free_if_unowned(s2d_assets *assets) {
    if (assets->owned_by_game || assets->holds > 0) {
        return;
    }
    s2d_store_hold(assets); /* for good: the allocator's own calls must not free it again */
    s2d_end_dependents(&assets->loaders);
    s2d_end_dependents(&assets->prefabs);
    s2d_end_dependents(&assets->dependents);
    s2d_end_dependents(&assets->atlases);
    s2d_end_dependents(&assets->textures);
    const s2d_allocator allocator = assets->given.allocator;
    assets->running_hooks++;
    s2d_string_map_free(&allocator, &assets->texture_cache);
    s2d_string_map_free(&allocator, &assets->atlas_cache);
    s2d_string_map_free(&allocator, &assets->prefab_cache);
    s2d_string_map_free(&allocator, &assets->sources);
    S2D_FREE_ARRAY(&allocator, &assets->kinds);
    S2D_FREE_ARRAY(&allocator, &assets->frames.entries);
    S2D_FREE_ARRAY(&allocator, &assets->pages);
    S2D_FREE_ARRAY(&allocator, &assets->materials);
    S2D_FREE_ARRAY(&allocator, &assets->shared_pages);
    s2d_set_free(&allocator, &assets->free_pages);
    s2d_set_free(&allocator, &assets->free_materials);
    s2d_free(&allocator, assets);
}

s2d_assets *s2d_assets_create(const s2d_assets_desc *desc) {
    s2d_assets *assets = s2d_store_create(desc, __func__);
    if (assets) {
        assets->owned_by_game = true;
    }
    return assets;
}

void s2d_assets_destroy(s2d_assets *assets) {
    if (assets) {
        assets->owned_by_game = false;
        s2d_store_free_if_unowned(assets);
    }
}

bool s2d_assets_set_filter(s2d_assets *assets, s2d_filter filter) {
    if (!S2D_PRESENT(assets, "store") || !s2d_check_filter(filter, __func__)) {
        return false;
    }
    assets->filter = inherited_filter(filter);
    return true;
}

s2d_filter s2d_assets_get_filter(const s2d_assets *assets) {
    return S2D_PRESENT(assets, "store") ? s2d_effective_filter(assets->filter) : S2D_FILTER_DEFAULT;
}

s2d_assets_stats s2d_assets_get_stats(const s2d_assets *assets) {
    return S2D_PRESENT(assets, "store") ? assets->stats : (s2d_assets_stats){0};
}

bool s2d_check_store(const s2d_assets *owner, const s2d_assets *used, const char *what, const char *call) {
    return owner == used ||
           s2d_fail(call, "the %s belongs to another store than the scene's: share one with s2d_scene_desc.assets",
                    what);
}
