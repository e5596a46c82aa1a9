/* Loading a Tiled map: its files are read whole, and only then built into nodes. */
#include "importers/tiled/builder.h"

#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"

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

static bool build(s2d_map_builder *builder, s2d_node map) {
    if (!s2d_map_lay_out(builder)) {
        return false;
    }
    s2d_map_info *info = builder->info;
    info->class_name = builder->source->tag.class_name;
    info->properties = builder->source->tag.properties;
    info->grid = builder->layout.grid;
    info->background = builder->source->background;
    info->origin = builder->layout.origin;
    return s2d_map_build_tilesets(builder) && s2d_node_set_size(map, builder->layout.size.x, builder->layout.size.y) &&
           s2d_map_build_layers(builder, map) && s2d_map_measure(builder);
}

typedef struct tiled_files {
    s2d_tiled_source source;
    const s2d_map_job *job;
} tiled_files;

static char *find_file(const s2d_tiled_source *source, const char *data_file, const char *name) {
    return s2d_store_find_file(S2D_OWNER(source, const tiled_files, source)->job->files->assets, data_file, name);
}

static s2d_document *open_document(const s2d_tiled_source *source, const char *path) {
    const s2d_map_job *job = S2D_OWNER(source, const tiled_files, source)->job;
    return path == job->path ? s2d_document_share(job->document)
                             : s2d_reloadable_open_document(job->files, &s2d_tiled_format, path);
}

bool s2d_build_tiled_map(const s2d_map_job *job) {
    if (job->desc->level) {
        return s2d_fail(job->path, "a level was named, but this is no LDtk project");
    }
    s2d_tileset *tileset = job->info->tileset;
    const s2d_hooks *hooks = &tileset->assets->hooks;
    const tiled_files files = {{hooks, job->path, job->desc->project, find_file, open_document, &tileset->arena}, job};
    s2d_tiled_map source;
    s2d_map_builder builder = {.hooks = hooks,
                               .desc = job->desc,
                               .path = job->path,
                               .source = &source,
                               .tileset = tileset,
                               .info = job->info,
                               .filled = S2D_EMPTY_BOX};
    const bool built = s2d_tiled_read(&files.source, &source) && build(&builder, job->node);
    s2d_tiled_free(&source);
    return built;
}
