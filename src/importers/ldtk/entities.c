/* The records of an entity layer, and nodes for the entities that show a tile. */
#include "importers/ldtk/builder.h"

#include "assets/texture.h"

#include <scene2d/nine_slice.h>
#include <scene2d/node.h>
#include <scene2d/sprite.h>
#include <scene2d/tiled_sprite.h>
#include <scene2d/transform.h>

s2d_node s2d_level_repeat_frame(s2d_node parent, s2d_frame *frame, s2d_vec2 size, s2d_vec2 corner) {
    const s2d_node node = s2d_tiled_sprite_create(parent, frame, size.x, size.y);
    return node.scene && s2d_tiled_sprite_set_offset(node, corner.x, size.y - corner.y) ? node : (s2d_node){0};
}

/* Crops `rect` about the pivot if the entity's fit asks for that, and gives the size that it is drawn at. */
static s2d_vec2 fit_picture(const s2d_ldtk_entity *entity, s2d_rect *rect) {
    const s2d_vec2 box = entity->size;
    float scale = 1;
    switch (entity->fit) {
    case S2D_LDTK_FIT_INSIDE:
        scale = s2d_min(box.x / rect->w, box.y / rect->h);
        break;
    case S2D_LDTK_COVER:
        scale = s2d_max(box.x / rect->w, box.y / rect->h);
        break;
    case S2D_LDTK_CROPPED:
        break;
    case S2D_LDTK_UNCROPPED:
        return (s2d_vec2){rect->w, rect->h};
    default:
        return box;
    }
    const s2d_vec2 shown = {s2d_min(rect->w, box.x / scale), s2d_min(rect->h, box.y / scale)};
    *rect = (s2d_rect){rect->x + (rect->w - shown.x) * s2d_clamp(entity->pivot.x, 0, 1),
                       rect->y + (rect->h - shown.y) * s2d_clamp(entity->pivot.y, 0, 1), shown.x, shown.y};
    return (s2d_vec2){shown.x * scale, shown.y * scale};
}

/* The sheet's own tile if the picture is just that, so that it has that tile's properties. */
static s2d_tile tile_of(const s2d_level_builder *builder, const s2d_ldtk_tileset *tileset, s2d_rect rect) {
    const float step = (float)(tileset->tile_size + tileset->spacing);
    const float column = (rect.x - (float)tileset->padding) / step, row = (rect.y - (float)tileset->padding) / step;
    const s2d_tile_info *info =
        column >= 0 && row >= 0
            ? s2d_tileset_find(builder->tileset,
                               tileset->first_tile + (s2d_tile)row * (s2d_tile)tileset->columns + (s2d_tile)column)
            : NULL;
    return info && info->source && info->source->first_tile == tileset->first_tile &&
                   s2d_box_equal(s2d_box_of_rect(info->frame->desc.rect), s2d_box_of_rect(rect))
               ? info->id
               : 0;
}

static s2d_node create_picture(s2d_node parent, const s2d_ldtk_entity *entity, s2d_frame *frame, s2d_vec2 size) {
    if (entity->fit == S2D_LDTK_REPEAT) {
        return s2d_level_repeat_frame(parent, frame, size, (s2d_vec2){0, 0});
    }
    if (entity->fit == S2D_LDTK_NINE_SLICE) {
        return s2d_nine_slice_create(parent, frame, size.x, size.y);
    }
    const s2d_node sprite = s2d_sprite_create(parent, frame);
    return sprite.scene && s2d_node_set_size(sprite, size.x, size.y) ? sprite : (s2d_node){0};
}

/* The frame of a picture. It lasts as long as the map's tileset, which gets a tile for it unless it has one. */
static const s2d_tile_info *find_picture(const s2d_level_builder *builder, const s2d_ldtk_entity *entity,
                                         s2d_texture *sheet, s2d_rect rect) {
    s2d_frame_desc desc = {.rect = rect, .source_size = {rect.w, rect.h}, .borders = entity->borders};
    const bool has_borders = entity->fit == S2D_LDTK_NINE_SLICE && s2d_frame_borders_fit(&desc);
    const s2d_tile own = has_borders ? 0 : tile_of(builder, entity->tileset, rect);
    if (own) {
        return s2d_tileset_find(builder->tileset, own);
    }
    desc.borders = has_borders ? desc.borders : (s2d_borders){0};
    s2d_frame *frame = s2d_frame_create(sheet, &desc);
    const s2d_tile_info *info = frame ? s2d_level_add_tile(builder, frame, NULL) : NULL;
    s2d_frame_release(frame);
    return info;
}

static bool build_picture(const s2d_level_builder *builder, const s2d_ldtk_entity *entity, s2d_map_object *object) {
    s2d_texture *sheet = builder->sheets[entity->tileset - builder->level.tilesets];
    const s2d_box whole = {0, 0, (float)sheet->width, (float)sheet->height};
    s2d_rect rect = s2d_rect_of_box(s2d_box_intersection(s2d_box_of_rect(entity->tile), whole));
    if (rect.w < 1 || rect.h < 1 || entity->size.x < 1 || entity->size.y < 1) {
        s2d_element_warn(builder->level.hooks, entity->element,
                         "it is not drawn: it is empty, or its tile is outside the image");
        return true;
    }
    const s2d_vec2 size = fit_picture(entity, &rect);
    rect.w = s2d_min(rect.w, whole.x1 - rect.x);
    rect.h = s2d_min(rect.h, whole.y1 - rect.y);
    const s2d_tile_info *info = find_picture(builder, entity, sheet, rect);
    if (!info) {
        return false;
    }
    object->shape = S2D_OBJECT_TILE;
    object->tile = info->id;
    object->tile_transform = (s2d_affine){size.x / rect.w,
                                          0,
                                          0,
                                          size.y / rect.h,
                                          object->position.x - entity->pivot.x * size.x,
                                          object->position.y - (1 - entity->pivot.y) * size.y};
    const s2d_node node = object->node = create_picture(object->layer->node, entity, info->frame, size);
    return node.scene && s2d_node_set_anchor(node, entity->pivot.x, 1 - entity->pivot.y) &&
           s2d_node_set_position(node, entity->position.x, builder->level.size.y - entity->position.y) &&
           s2d_node_set_opacity(node, entity->opacity) && s2d_node_set_name(node, entity->name);
}

typedef struct entity_record {
    s2d_map_object object;
    s2d_vec2 corners[4];
} entity_record;

static void describe_entity(const s2d_ldtk_entity *entity, s2d_vec2 position, entity_record *record) {
    const s2d_rect box = {position.x - entity->pivot.x * entity->size.x,
                          position.y - (1 - entity->pivot.y) * entity->size.y, entity->size.x, entity->size.y};
    *record = (entity_record){
        {.id = entity->id,
         .name = entity->name,
         .class_name = entity->name,
         .properties = entity->properties,
         .visible = true,
         .position = position,
         .size = entity->size,
         .points = record->corners,
         .point_count = 4,
         .bounds = box,
         .tile_transform = S2D_IDENTITY,
         .text = "",
         .iid = entity->iid},
        {{box.x, box.y}, {box.x + box.w, box.y}, {box.x + box.w, box.y + box.h}, {box.x, box.y + box.h}}};
}

bool s2d_level_build_entities(s2d_level_builder *builder, const s2d_ldtk_layer *source, s2d_map_layer *layer) {
    entity_record *records = s2d_arena_allocate(builder->level.kept, source->entity_count, sizeof *records);
    layer->node = records ? s2d_node_create(builder->job->node) : (s2d_node){0};
    if (!layer->node.scene) {
        return s2d_fail_within(builder->job->path);
    }
    const s2d_map_object **link = &layer->objects;
    for (size_t i = 0; i < source->entity_count; i++) {
        const s2d_ldtk_entity *entity = &source->entities[i];
        s2d_map_object *object = &records[i].object;
        describe_entity(entity,
                        (s2d_vec2){entity->position.x + source->offset.x,
                                   builder->level.size.y - entity->position.y - source->offset.y},
                        &records[i]);
        object->layer = layer;
        if (entity->tileset && !build_picture(builder, entity, object)) {
            return s2d_fail_within(s2d_element_place(entity->element).message);
        }
        *link = object;
        link = &object->next;
    }
    return true;
}
