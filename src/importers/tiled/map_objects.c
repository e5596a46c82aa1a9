/* The records of an object layer, and nodes for its tiles and texts. */
#include "importers/tiled/builder.h"

#include "assets/frame.h"
#include "base/error.h"
#include "nodes/tiles/pose.h"
#include "nodes/tiles/tileset.h"
#include "scene/sleep.h"

#include <scene2d/kind.h>
#include <scene2d/label.h>
#include <scene2d/node.h>
#include <scene2d/transform.h>

#include <string.h>

/* The sprite of a tile object. */
typedef struct tile_sprite {
    s2d_tileset *tileset;
    s2d_tile tile; /* with its flags */
    s2d_tile_grid grid;
    s2d_vec2 box;   /* the size that it is drawn at */
    s2d_vec2 pivot; /* the sprite's position, from the box's bottom-left */
} tile_sprite;

typedef struct tile_animation {
    s2d_sleep sleep;
    tile_sprite sprite;
    const s2d_frame *shown;
    double seconds;
} tile_animation;

static s2d_tile_pose pose_of(const tile_sprite *sprite, const s2d_frame *frame) {
    const s2d_tile_info *info = s2d_tileset_find(sprite->tileset, sprite->tile);
    return s2d_tile_pose_in_box(&sprite->grid, info, frame, sprite->tile, sprite->box);
}

/* From the tile's own frame to the pivot's space. */
static s2d_affine tile_sprite_transform(const tile_sprite *sprite) {
    const s2d_frame *frame = s2d_tileset_find(sprite->tileset, sprite->tile)->frame;
    const s2d_tile_pose pose = pose_of(sprite, frame);
    return s2d_tile_pose_transform(&pose, frame, (s2d_grid_point){-sprite->pivot.x, -sprite->pivot.y});
}

static bool set_size_and_anchor(s2d_node node, const s2d_tile_pose *pose, s2d_vec2 pivot) {
    const s2d_vec2 size = {fabsf(pose->size.x), fabsf(pose->size.y)};
    const double right = pivot.x - pose->center.x, up = pivot.y - pose->center.y;
    return s2d_node_set_size(node, size.x, size.y) &&
           s2d_node_set_anchor(node, (float)(0.5 + (right * pose->cosine - up * pose->sine) / size.x),
                               (float)(0.5 + (right * pose->sine + up * pose->cosine) / size.y));
}

static void advance(s2d_node node, void *data, double seconds) {
    tile_animation *animation = data;
    const tile_sprite *sprite = &animation->sprite;
    animation->seconds += seconds;
    s2d_frame *frame =
        s2d_tile_frame_at(sprite->tileset, s2d_tileset_find(sprite->tileset, sprite->tile), animation->seconds);
    if (frame == animation->shown) {
        return;
    }
    const s2d_vec2 before = s2d_frame_world_size(animation->shown), after = s2d_frame_world_size(frame);
    animation->shown = frame;
    const s2d_node parent = s2d_node_get_parent(node);
    if (s2d_sprite_set_frame(parent, frame) && (before.x != after.x || before.y != after.y)) {
        const s2d_tile_pose pose = pose_of(sprite, frame);
        set_size_and_anchor(parent, &pose, sprite->pivot);
    }
}

static void update(s2d_node node, void *data, float seconds) {
    advance(node, data, seconds);
}

/* A step to a frame of another size or trim changes the sprite's bounds, and so cannot wait until it is seen. */
static double fall_asleep(s2d_node node, void *data, bool frozen) {
    const tile_animation *animation = data;
    const s2d_tileset *tileset = animation->sprite.tileset;
    const s2d_tile_info *info = s2d_tileset_find(tileset, animation->sprite.tile);
    const s2d_frame *shown = s2d_frame_of(node.scene, node.scene->nodes.parents[node.index]);
    const s2d_vec2 size = s2d_frame_world_size(shown);
    for (size_t i = 0; i < info->step_count && !frozen; i++) {
        const s2d_frame *frame = s2d_tileset_find(tileset, info->steps[i].tile)->frame;
        const s2d_vec2 other = s2d_frame_world_size(frame);
        if (other.x != size.x || other.y != size.y ||
            !s2d_box_equal(s2d_frame_drawn(frame, false), s2d_frame_drawn(shown, false))) {
            return 0;
        }
    }
    return INFINITY;
}

static const s2d_sleep_type animation_sleep = {fall_asleep, advance, .shows_in_parent = true};

static bool clone(s2d_node copy, void *data) {
    (void)copy;
    s2d_tileset_hold(((tile_animation *)data)->sprite.tileset);
    return true;
}

static void destroy(void *data) {
    s2d_tileset_drop(((tile_animation *)data)->sprite.tileset);
}

static const s2d_kind animation_kind = {.name = "tile animation",
                                        .data_size = sizeof(tile_animation),
                                        .built_in = true,
                                        .update = update,
                                        .clone = clone,
                                        .destroy = destroy};

static bool add_animation(s2d_node parent, const tile_sprite *sprite, const s2d_frame *shown) {
    const s2d_node node =
        s2d_spawn_kind(parent, &animation_kind, &(tile_animation){.sprite = *sprite, .shown = shown}, "its animation");
    if (node.scene) {
        s2d_tileset_hold(sprite->tileset);
        s2d_kind_entry_of(node)->sleep = &animation_sleep;
    }
    return node.scene && s2d_node_set_name(node, "animation");
}

/* An animated tile gets a child that changes the frame, so that the animation survives reparenting and cloning.
 * On failure the sprite may be left under `parent`. */
static s2d_node tile_sprite_create(s2d_node parent, const tile_sprite *sprite, float degrees) {
    const s2d_tile_info *info = s2d_tileset_find(sprite->tileset, sprite->tile);
    s2d_frame *frame = s2d_tile_frame_at(sprite->tileset, info, 0);
    const s2d_tile_pose pose = pose_of(sprite, frame);
    const s2d_node node = s2d_sprite_create(parent, frame);
    const bool made = node.scene && set_size_and_anchor(node, &pose, sprite->pivot) &&
                      s2d_sprite_set_flip(node, pose.flip_x != (pose.size.x < 0), pose.flip_y != (pose.size.y < 0)) &&
                      s2d_node_set_rotation(node, degrees + (float)pose.degrees) &&
                      (info->step_count <= 1 || add_animation(node, sprite, frame));
    return made ? node : (s2d_node){0};
}

typedef struct object_builder {
    s2d_map_builder *map;
    const s2d_tiled_layer *source;
    const s2d_map_layer *layer;
    s2d_affine projection;
    bool sorts_by_z;
} object_builder;

/* `position` is in the map's space. */
static bool apply_attributes(const object_builder *builder, const s2d_tiled_object *source, s2d_node node,
                             s2d_vec2 position) {
    const s2d_vec2 offset = builder->source->total_offset;
    const int z = builder->sorts_by_z ? (int)s2d_clamp(source->position.y * 256, -2e9F, 2e9F) : 0;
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
    const tile_sprite sprite = {map->tileset,
                                object->tile,
                                map->layout.grid,
                                sized.size,
                                {alignment.x * sized.size.x, alignment.y * sized.size.y}};
    object->tile_transform = s2d_affine_multiply(placement_of(object), tile_sprite_transform(&sprite));
    object->node = tile_sprite_create(builder->layer->node, &sprite, object->rotation);
    return apply_attributes(builder, source, object->node, object->position);
}

static s2d_font *find_font(const s2d_map_desc *desc, const char *family) {
    for (size_t i = 0; i < desc->font_count; i++) {
        if (!desc->fonts[i].family || strcmp(desc->fonts[i].family, family) == 0) {
            return desc->fonts[i].font;
        }
    }
    return NULL;
}

/* The label is anchored where its box is aligned, so that it stays aligned if a game changes the text. */
static bool build_label(const object_builder *builder, const s2d_tiled_object *source, s2d_map_object *object) {
    const s2d_tiled_text *text = &source->text;
    s2d_text_style style = text->style;
    style.font = find_font(builder->map->desc, text->family);
    style.width = text->wrap ? s2d_max(object->size.x, 0) : 0;
    const float across = style.align == S2D_TEXT_ALIGN_CENTER ? 0.5F : style.align == S2D_TEXT_ALIGN_RIGHT ? 1 : 0;
    const s2d_node label = s2d_label_create(builder->layer->node, text->text, &style);
    const bool made = label.scene && s2d_label_set_text_color(label, text->color) &&
                      s2d_node_set_anchor(label, across, 1 - text->depth) &&
                      s2d_node_set_rotation(label, object->rotation);
    object->node = made ? label : (s2d_node){0};
    return apply_attributes(builder, source, object->node,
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
    if (!s2d_node_set_y_sort(layer->node, source->top_down && !objects.sorts_by_z)) {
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
    }
    return true;
}
