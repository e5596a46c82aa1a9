/* Loading a map: its files are read whole, and only then built into nodes. */
#include "importers/tiled/builder.h"

#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/path.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"
#include "scene/kinds.h"

#include <scene2d/transform.h>

void *s2d_map_allocate(const s2d_map_builder *builder, size_t count, size_t size) {
    void *block = s2d_arena_allocate(&builder->tileset->arena, count, size);
    if (!block) {
        s2d_fail_within(builder->path);
    }
    return block;
}

s2d_texture *s2d_map_load_image(const s2d_map_builder *builder, const s2d_tiled_image *image, const char *place) {
    s2d_assets *assets = builder->tileset->assets;
    const s2d_texture_desc *desc = &builder->desc->texture;
    if (!image->bytes) {
        const s2d_named_image named = {.data_file = image->file,
                                       .name = image->name,
                                       .width = image->width,
                                       .height = image->height,
                                       .color_key = image->color_key,
                                       .desc = *desc};
        return s2d_texture_load_named(assets, &named);
    }
    s2d_image decoded;
    if (!s2d_decode_image(&builder->hooks->allocator, place, image->bytes, image->size, &decoded)) {
        return NULL;
    }
    s2d_clear_color_key(&decoded, image->color_key);
    return s2d_texture_adopt(assets, decoded, desc, place);
}

static bool describe_map(s2d_map_builder *builder) {
    const s2d_tiled_map *source = builder->source;
    builder->info = s2d_map_allocate(builder, 1, sizeof *builder->info);
    if (builder->info) {
        *builder->info = (s2d_map_info){.class_name = source->tag.class_name,
                                        .properties = source->tag.properties,
                                        .grid = builder->layout.grid,
                                        .background = source->background,
                                        .origin = builder->layout.origin,
                                        .tileset = builder->tileset};
    }
    return builder->info != NULL;
}

static s2d_node build(s2d_map_builder *builder, s2d_node parent) {
    if (!s2d_map_lay_out(builder) || !describe_map(builder) || !s2d_map_build_tilesets(builder)) {
        return (s2d_node){0};
    }
    const s2d_node map = s2d_spawn_kind(parent, &s2d_map_kind, NULL, "its node");
    if (!map.scene) {
        s2d_fail_within(builder->path);
        return map;
    }
    if (!s2d_node_set_size(map, builder->layout.size.x, builder->layout.size.y) ||
        !s2d_map_build_layers(builder, map) || !s2d_map_measure(builder) || !s2d_map_attach_records(builder, map)) {
        s2d_node_destroy(map);
        return (s2d_node){0};
    }
    return map;
}

static s2d_node load(s2d_node parent, const char *path, const s2d_map_desc *desc) {
    s2d_assets *assets = parent.scene->assets;
    s2d_tileset *tileset = s2d_tileset_create(assets);
    if (!tileset) {
        s2d_fail_within(path);
        return (s2d_node){0};
    }
    const s2d_tiled_source files = {&assets->hooks, path, desc->project, s2d_find_named_file, &tileset->arena};
    s2d_tiled_map source;
    s2d_map_builder builder = {.hooks = &assets->hooks,
                               .desc = desc,
                               .path = path,
                               .source = &source,
                               .tileset = tileset,
                               .filled = S2D_EMPTY_BOX};
    const s2d_node map = s2d_tiled_read(&files, &source) ? build(&builder, parent) : (s2d_node){0};
    s2d_tiled_free(&source);
    s2d_tileset_release(tileset);
    return map;
}

s2d_node s2d_map_load(s2d_node parent, const char *path, const s2d_map_desc *desc) {
    s2d_map_desc resolved = desc ? *desc : (s2d_map_desc){0};
    const s2d_texture_desc textures = resolved.texture;
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(path, "path") ||
        (resolved.font_count > 0 && !S2D_PRESENT(resolved.fonts, "font array")) ||
        !s2d_texture_resolve_desc(parent.scene->assets, &textures, &resolved.texture, __func__)) {
        return (s2d_node){0};
    }
    const s2d_allocator *allocator = parent.scene->allocator;
    char *normal_path = s2d_path_normalize(allocator, path);
    char *project = resolved.project ? s2d_path_normalize(allocator, resolved.project) : NULL;
    s2d_node map = {0};
    if (normal_path && (project || !resolved.project)) {
        resolved.project = project;
        map = load(parent, normal_path, &resolved);
    } else {
        s2d_fail_within(path);
    }
    s2d_free(allocator, normal_path);
    s2d_free(allocator, project);
    return map;
}
