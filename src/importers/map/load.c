/* Loading a map, with the importer that its content calls for. */
#include "importers/map/map.h"

#include "assets/texture.h"
#include "base/path.h"
#include "formats/ldtk/ldtk.h"
#include "formats/tiled/tiled.h"
#include "nodes/tiles/tileset.h"
#include "scene/kinds.h"
#include "text/font.h"
#include "text/text_store.h"

#include <string.h>

/* NULL stays so. */
static bool keep_text(s2d_arena *arena, const char **text) {
    const bool given = *text != NULL;
    *text = given ? s2d_arena_copy_text(arena, *text, strlen(*text)) : NULL;
    return *text || !given;
}

static bool keep_path(s2d_arena *arena, const char **path) {
    char *normal = *path ? s2d_path_normalize(&arena->allocator, *path) : NULL;
    const bool normalised = normal || !*path;
    *path = normal;
    const bool kept = normalised && keep_text(arena, path);
    s2d_free(&arena->allocator, normal);
    return kept;
}

static bool keep_fonts(s2d_map_origin *origin, const s2d_map_font *fonts, size_t count) {
    s2d_map_font *copies = count ? s2d_arena_allocate(&origin->arena, count, sizeof *copies) : NULL;
    origin->desc.fonts = copies;
    for (size_t i = 0; i < count; i++) {
        if (!copies || (copies[i] = fonts[i], !keep_text(&origin->arena, &copies[i].family))) {
            return false;
        }
        if (copies[i].font) {
            s2d_font_hold(copies[i].font);
        }
        origin->desc.font_count++;
    }
    return true;
}

bool s2d_map_origin_set(s2d_map_origin *origin, s2d_assets *assets, const char *path, const s2d_map_desc *desc,
                        const char *call) {
    const s2d_map_desc given = desc ? *desc : (s2d_map_desc){0};
    *origin = (s2d_map_origin){path, given, {.allocator = assets->hooks.allocator}};
    origin->desc.font_count = 0;
    if (!path || (given.font_count > 0 && !given.fonts)) {
        return s2d_fail_null(call, path ? "font array" : "path");
    }
    for (size_t i = 0; i < given.font_count; i++) {
        if (given.fonts[i].font && !s2d_check_store(given.fonts[i].font->store->assets, assets, "font", call)) {
            return false;
        }
    }
    return s2d_texture_resolve_desc(assets, &given.texture, &origin->desc.texture, call) &&
           ((keep_path(&origin->arena, &origin->path) && keep_path(&origin->arena, &origin->desc.project) &&
             keep_text(&origin->arena, &origin->desc.level) && keep_fonts(origin, given.fonts, given.font_count)) ||
            s2d_fail_within(path));
}

void s2d_map_origin_free(s2d_map_origin *origin) {
    for (size_t i = 0; i < origin->desc.font_count; i++) {
        if (origin->desc.fonts[i].font) {
            s2d_font_drop(origin->desc.fonts[i].font);
        }
    }
    s2d_arena_free(&origin->arena);
}

static bool import(const s2d_map_job *job) {
    const s2d_element *root = &job->document->root;
    if (s2d_is_tiled_world(root)) {
        return s2d_fail(job->path, "it is a Tiled world, not a map: load it with s2d_world_load()");
    }
    return s2d_is_ldtk(root) ? s2d_build_ldtk_level(job) : s2d_build_tiled_map(job);
}

s2d_map_records *s2d_map_build(s2d_map *map, s2d_node node) {
    const char *path = map->origin.path;
    s2d_tileset *tileset = s2d_tileset_create(map->files.assets);
    s2d_map_records *records = tileset ? s2d_arena_allocate(&tileset->arena, 1, sizeof *records) : NULL;
    s2d_document *document = records ? s2d_reloadable_open_document(&map->files, &s2d_tiled_format, path) : NULL;
    bool built = false;
    if (document) {
        *records = (s2d_map_records){.info = {.class_name = "", .tileset = tileset, .name = "", .iid = ""},
                                     .tileset = tileset};
        built = import(&(s2d_map_job){&map->origin.desc, path, document, &map->files, &records->info, node}) &&
                ((s2d_map_index_records(records) && s2d_map_list_parts(records, node)) || s2d_fail_within(path));
    } else if (!records) {
        s2d_fail_within(path);
    }
    if (built) {
        tileset->map_path = path;
        tileset->map_level = map->origin.desc.level;
        tileset->map_texture = map->origin.desc.texture;
        tileset->map_has_colors = map->origin.desc.int_grid_colors;
        tileset->map_tiles = tileset->tiles.count;
        built = (keep_text(&tileset->arena, &tileset->map_path) && keep_text(&tileset->arena, &tileset->map_level)) ||
                s2d_fail_within(path);
    }
    if (built) {
        s2d_tileset_hold(tileset);
    }
    s2d_document_free(document);
    s2d_tileset_release(tileset);
    return built ? records : NULL;
}

s2d_node s2d_map_load(s2d_node parent, const char *path, const s2d_map_desc *desc) {
    if (!S2D_ALIVE(parent)) {
        return (s2d_node){0};
    }
    s2d_assets *assets = parent.scene->assets;
    s2d_map model = {.files = {assets, .reload = s2d_map_reload}};
    const bool has_origin = s2d_map_origin_set(&model.origin, assets, path, desc, __func__);
    const s2d_node node = has_origin ? s2d_spawn_kind(parent, &s2d_map_kind, &model, "its node") : (s2d_node){0};
    if (!node.scene) {
        if (has_origin) {
            s2d_fail_within(model.origin.path);
        }
        s2d_map_origin_free(&model.origin);
        return node;
    }
    s2d_map *map = s2d_data_of(node.scene, node.index);
    map->node = node;
    map->records = s2d_map_build(map, node);
    map->assets_revision = assets->revision;
    if (!map->records || !s2d_node_set_updating(node, map->records->repeating != NULL)) {
        s2d_node_destroy(node);
        return (s2d_node){0};
    }
    s2d_reloadable_start(&map->files);
    return node;
}
