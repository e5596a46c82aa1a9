/* A level of an LDtk project as a map: its files, its background and its layers. */
#include "importers/ldtk/builder.h"

#include "assets/named_file.h"
#include "assets/texture.h"
#include "formats/tiled/tiled.h"

#include <scene2d/parallax.h>
#include <scene2d/sprite.h>
#include <scene2d/transform.h>

static bool add_color(const s2d_level_builder *builder, s2d_node parent) {
    const s2d_ldtk_level *level = &builder->level;
    s2d_texture *white = s2d_texture_create(builder->tileset->assets, 1, 1, &(s2d_color){255, 255, 255, 255}, NULL);
    const s2d_node sprite = white ? s2d_sprite_from_texture(parent, white) : (s2d_node){0};
    s2d_texture_release(white);
    return sprite.scene && s2d_node_set_anchor(sprite, 0, 0) &&
           s2d_node_set_size(sprite, level->size.x, level->size.y) &&
           s2d_node_set_color(sprite, level->background.color) && s2d_node_set_name(sprite, "color");
}

static s2d_node create_cropped(const s2d_ldtk_level *level, s2d_texture *texture, s2d_node parent) {
    const s2d_ldtk_background *background = &level->background;
    const s2d_box whole = {0, 0, (float)texture->width, (float)texture->height};
    s2d_rect crop = s2d_rect_of_box(s2d_box_intersection(s2d_box_of_rect(background->crop), whole));
    crop = crop.w > 0 && crop.h > 0 ? crop : s2d_rect_of_box(whole);
    s2d_frame *frame = s2d_frame_create(texture, &(s2d_frame_desc){.rect = crop});
    const s2d_node sprite = frame ? s2d_sprite_create(parent, frame) : (s2d_node){0};
    s2d_frame_release(frame);
    const bool made = sprite.scene && s2d_node_set_size(sprite, crop.w * fabsf(background->scale.x),
                                                        crop.h * fabsf(background->scale.y));
    return made ? sprite : (s2d_node){0};
}

static bool add_image(const s2d_level_builder *builder, s2d_node parent) {
    const s2d_ldtk_level *level = &builder->level;
    const s2d_ldtk_background *background = &level->background;
    s2d_texture *texture = s2d_level_load_image(builder, background->image, 0, 0);
    if (!texture) {
        return false;
    }
    const s2d_vec2 first_copy = {(level->size.x - (float)texture->width) * background->pivot.x,
                                 (level->size.y - (float)texture->height) * background->pivot.y};
    const s2d_vec2 corner = background->repeats ? (s2d_vec2){0, 0} : background->corner;
    const s2d_node node = background->repeats ? s2d_level_repeat_frame(parent, &texture->frame, level->size, first_copy)
                                              : create_cropped(level, texture, parent);
    s2d_texture_release(texture);
    return (node.scene && s2d_node_set_anchor(node, 0, 1) &&
            s2d_node_set_position(node, corner.x, level->size.y - corner.y) && s2d_node_set_name(node, "image")) ||
           s2d_fail_within(builder->job->path);
}

static bool build_background(const s2d_level_builder *builder, s2d_map_layer *layer) {
    *layer = (s2d_map_layer){.name = "(background)",
                             .class_name = "",
                             .type = S2D_MAP_LAYER_IMAGE,
                             .node = s2d_node_create(builder->job->node)};
    if (!layer->node.scene || !s2d_node_set_name(layer->node, layer->name) || !add_color(builder, layer->node)) {
        return s2d_fail_within(builder->job->path);
    }
    return !builder->level.background.image[0] || add_image(builder, layer->node);
}

/* The editor shifts a layer by its factor times the view's centre. A layer that it also shrinks is in place when that
 * centre is at the level's top-left corner, and any other when it is at the level's centre. */
static bool place_layer(const s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_node node) {
    const s2d_vec2 size = builder->level.size,
                   factor = builder->job->desc->as_exported ? (s2d_vec2){0, 0} : source->parallax;
    const bool scales = source->scales_with_parallax;
    const float scale = scales ? s2d_max(1 - factor.x, 0.01F) : 1;
    const float height = source->has_entities ? size.y : (float)source->rows * (float)source->cell_size;
    return s2d_node_set_position(node, source->offset.x * scale, size.y - (source->offset.y + height) * scale) &&
           s2d_node_set_scale(node, scale, scale) &&
           ((factor.x == 0 && factor.y == 0) ||
            (s2d_node_set_parallax(node, 1 - factor.x, 1 - factor.y) &&
             s2d_node_set_parallax_view_point(node, 0.5F, 0.5F) &&
             s2d_node_set_parallax_origin(node, scales ? 0 : size.x / 2, scales ? size.y : size.y / 2)));
}

static bool build_layer(s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_map_layer *layer) {
    *layer = (s2d_map_layer){.id = source->uid,
                             .name = source->name,
                             .class_name = source->type,
                             .properties = source->properties,
                             .type = source->has_entities ? S2D_MAP_LAYER_OBJECTS : S2D_MAP_LAYER_TILES,
                             .values = source->values,
                             .columns = source->values ? source->columns : 0,
                             .rows = source->values ? source->rows : 0};
    if (!(source->has_entities ? s2d_level_build_entities(builder, source, layer)
                               : s2d_level_build_tiles(builder, source, &layer->node))) {
        return false;
    }
    return (s2d_node_set_name(layer->node, source->name) && s2d_node_set_visible(layer->node, source->visible) &&
            s2d_node_set_opacity(layer->node, source->opacity) && place_layer(builder, source, layer->node)) ||
           s2d_fail_within(s2d_element_place(source->element).message);
}

static void describe_level(const s2d_ldtk_level *level, s2d_map_info *info) {
    const s2d_ldtk_layer back =
        level->layer_count
            ? level->layers[0]
            : (s2d_ldtk_layer){.columns = (int)level->size.x, .rows = (int)level->size.y, .cell_size = 1};
    info->name = level->name;
    info->iid = level->iid;
    info->properties = level->properties;
    info->grid =
        (s2d_tile_grid){back.columns, back.rows, (float)back.cell_size, (float)back.cell_size, .infinite = false};
    info->background = level->background.color;
    info->origin = (s2d_vec2){0, level->size.y};
    info->bounds = info->canvas = (s2d_rect){0, 0, level->size.x, level->size.y};
}

static bool build(s2d_level_builder *builder) {
    const s2d_ldtk_level *level = &builder->level;
    s2d_map_layer *layers = s2d_arena_allocate(level->kept, level->layer_count + 1, sizeof *layers);
    if (!layers || !s2d_node_set_size(builder->job->node, level->size.x, level->size.y)) {
        return s2d_fail_within(builder->job->path);
    }
    bool built = s2d_level_build_tilesets(builder) && build_background(builder, layers);
    for (size_t i = 0; built && i < level->layer_count; i++) {
        layers[i].next = &layers[i + 1];
        built = build_layer(builder, &level->layers[i], &layers[i + 1]);
    }
    builder->job->info->layers = layers;
    describe_level(level, builder->job->info);
    return built;
}

/* Leaves `document` NULL if the level is in the project's own file. */
static bool open_level(const s2d_map_job *job, const s2d_element *entry, s2d_document **document) {
    const char *name = "";
    if (s2d_element_field(entry, "layerInstances") || !s2d_element_field(entry, "externalRelPath")) {
        return true;
    }
    char *path = s2d_field_text(entry, "externalRelPath", &name)
                     ? s2d_store_find_file(job->files->assets, job->path, name)
                     : NULL;
    *document = path ? s2d_reloadable_open_document(job->files, &s2d_tiled_format, path) : NULL;
    s2d_free(&job->files->assets->hooks.allocator, path);
    return *document != NULL;
}

bool s2d_build_ldtk_level(const s2d_map_job *job) {
    s2d_tileset *tileset = job->info->tileset;
    const s2d_hooks *hooks = &tileset->assets->hooks;
    s2d_level_builder builder = {
        job, {hooks, job->document, &tileset->arena, .scratch.allocator = hooks->allocator}, .tileset = tileset};
    const s2d_element *entry = s2d_ldtk_find_level(&job->document->root, job->desc->level);
    s2d_document *own_file = NULL;
    const bool built = entry && s2d_ldtk_read_definitions(&builder.level) && open_level(job, entry, &own_file) &&
                       s2d_ldtk_read_level(&builder.level, own_file ? &own_file->root : entry) && build(&builder);
    for (size_t i = 0; builder.sheets && i < builder.level.tileset_count; i++) {
        s2d_texture_release(builder.sheets[i]);
    }
    s2d_string_map_free(&hooks->allocator, &builder.shifted);
    s2d_ldtk_free(&builder.level);
    s2d_document_free(own_file);
    return built;
}
