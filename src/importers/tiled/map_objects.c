/* The records of an object layer, and nodes for its tiles and texts. */
#include "importers/tiled/builder.h"

#include "assets/frame.h"
#include "base/error.h"
#include "importers/tiled/tile_sprite.h"

#include <scene2d/label.h>
#include <scene2d/transform.h>

typedef struct object_builder {
    s2d_map_builder *map;
    const s2d_tiled_layer *source;
    const s2d_map_layer *layer;
    s2d_affine projection;
    bool ranks_by_z;
} object_builder;

/* `position` is in the map's space. */
static bool dress_node(const object_builder *builder, const s2d_tiled_object *source, s2d_node node,
                       s2d_vec2 position) {
    const s2d_vec2 offset = builder->source->total_offset;
    const int z = builder->ranks_by_z ? (int)s2d_clamp(source->position.y * 256, -2e9F, 2e9F) : 0;
    const bool dressed = node.scene && s2d_node_set_position(node, position.x - offset.x, position.y + offset.y) &&
                         s2d_node_set_name(node, source->tag.name) && s2d_node_set_visible(node, source->visible) &&
                         s2d_node_set_opacity(node, source->opacity) &&
                         s2d_node_set_blend(node, builder->source->blend) && s2d_node_set_z(node, z);
    return dressed || s2d_fail(builder->source->place, "object %u: %s", source->id, s2d_last_error());
}

static s2d_vec2 alignment_of(const object_builder *builder, const s2d_tiled_tileset *tileset) {
    const bool isometric = builder->map->layout.grid.orientation == S2D_ORIENTATION_ISOMETRIC;
    return tileset && tileset->has_alignment ? tileset->alignment : (s2d_vec2){isometric ? 0.5F : 0, 0};
}

/* From the space around an object's position to the map's. */
static s2d_affine placement_of(const s2d_map_object *object) {
    const s2d_map_object turn = {.rotation = object->rotation};
    const s2d_vec2 right = s2d_map_object_point(&turn, 1, 0), up = s2d_map_object_point(&turn, 0, 1);
    return (s2d_affine){right.x, right.y, up.x, up.y, object->position.x, object->position.y};
}

static bool build_tile(const object_builder *builder, const s2d_tiled_object *source, s2d_map_object *object) {
    const s2d_map_builder *map = builder->map;
    const s2d_tile_info *info = source->tileset ? s2d_map_find_tile(map, source->tileset, source->tile) : NULL;
    const s2d_vec2 natural = info ? s2d_frame_world_size(info->frame) : source->size;
    const s2d_vec2 alignment = alignment_of(builder, source->tileset);
    s2d_tiled_object sized = *source;
    sized.size =
        (s2d_vec2){source->size.x == 0 ? natural.x : source->size.x, source->size.y == 0 ? natural.y : source->size.y};
    if (!s2d_map_describe_object(map, &sized, &builder->projection, alignment, object)) {
        return false;
    }
    if (!info) {
        s2d_log(map->hooks, S2D_LOG_WARNING, "%s: object %u shows a tile that no tileset has, and is not drawn",
                builder->source->place, source->id);
        return true;
    }
    object->tile = info->id | (source->tile - S2D_TILE_ID(source->tile));
    const s2d_tile_sprite sprite = {map->tileset,
                                    object->tile,
                                    map->layout.grid,
                                    sized.size,
                                    {alignment.x * sized.size.x, alignment.y * sized.size.y}};
    object->tile_transform = s2d_affine_multiply(placement_of(object), s2d_tile_sprite_transform(&sprite));
    object->node = s2d_tile_sprite_create(builder->layer->node, &sprite, object->rotation);
    return dress_node(builder, source, object->node, object->position);
}

/* The label is anchored where its box is aligned, so that it stays aligned if a game changes the text. */
static bool build_label(const object_builder *builder, const s2d_tiled_object *source, s2d_map_object *object) {
    const s2d_tiled_text *text = &source->text;
    if (text->styled && !builder->map->warned_of_fonts) {
        builder->map->warned_of_fonts = true;
        s2d_log(builder->map->hooks, S2D_LOG_WARNING,
                "%s: object %u, like all text, is drawn in the built-in font: not bold, italic, lined or justified",
                builder->source->place, source->id);
    }
    const s2d_text_style style = {
        .size = text->size, .width = text->wrap ? s2d_max(object->size.x, 0) : 0, .align = text->align};
    const float across = text->align == S2D_TEXT_ALIGN_CENTER ? 0.5F : text->align == S2D_TEXT_ALIGN_RIGHT ? 1 : 0;
    const s2d_node label = s2d_label_create(builder->layer->node, text->text, &style);
    const bool made = label.scene && s2d_label_set_text_color(label, text->color) &&
                      s2d_node_set_anchor(label, across, 1 - text->depth) &&
                      s2d_node_set_rotation(label, object->rotation);
    object->node = made ? label : (s2d_node){0};
    return dress_node(builder, source, object->node,
                      s2d_map_object_point(object, across * object->size.x, -text->depth * object->size.y));
}

static bool build_object(const object_builder *builder, const s2d_tiled_object *source, s2d_map_object *object) {
    if (source->shape == S2D_OBJECT_TILE) {
        return build_tile(builder, source, object);
    }
    const bool has_label = source->shape == S2D_OBJECT_TEXT && !builder->map->desc->as_exported;
    return s2d_map_describe_object(builder->map, source, &builder->projection, (s2d_vec2){0, 1}, object) &&
           (!has_label || build_label(builder, source, object));
}

bool s2d_map_build_objects(s2d_map_builder *builder, const s2d_tiled_layer *source, s2d_map_layer *layer) {
    const s2d_grid_layout *layout = &builder->layout;
    const s2d_vec2 origin = {layout->origin.x + source->total_offset.x, layout->origin.y - source->total_offset.y};
    /* The editor sorts objects as they lie on the screen, but its export sorts them before they are projected. */
    const object_builder objects = {builder, source, layer, s2d_map_projection(&layout->grid, origin),
                                    source->top_down && builder->desc->as_exported};
    if (!s2d_node_set_y_sort(layer->node, source->top_down && !objects.ranks_by_z)) {
        return s2d_fail_within(source->place);
    }
    const s2d_map_object **link = &layer->objects;
    for (const s2d_tiled_object *item = source->objects; item; item = item->next) {
        s2d_map_object *object = s2d_map_allocate(builder, 1, sizeof *object);
        if (!object || !build_object(&objects, item, object)) {
            return false;
        }
        object->layer = layer;
        *link = object;
        link = &object->next;
        builder->object_count++;
    }
    return true;
}
