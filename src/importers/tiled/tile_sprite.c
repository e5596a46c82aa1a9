#include "importers/tiled/tile_sprite.h"

#include "assets/frame.h"
#include "nodes/tiles/tileset.h"

#include <scene2d/kind.h>
#include <scene2d/node.h>
#include <scene2d/transform.h>

typedef struct tile_animation {
    s2d_tile_sprite sprite;
    const s2d_frame *shown;
    double seconds;
} tile_animation;

static s2d_tile_pose pose_of(const s2d_tile_sprite *sprite, const s2d_frame *frame) {
    const s2d_tile_info *info = s2d_tileset_find(sprite->tileset, sprite->tile);
    return s2d_tile_pose_in_box(&sprite->grid, info, frame, sprite->tile, sprite->box);
}

s2d_affine s2d_tile_sprite_transform(const s2d_tile_sprite *sprite) {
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

static void update(s2d_node node, void *data, float seconds) {
    tile_animation *animation = data;
    const s2d_tile_sprite *sprite = &animation->sprite;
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
                                        .needs_data = true,
                                        .update = update,
                                        .clone = clone,
                                        .destroy = destroy};

static bool add_animation(s2d_node parent, const s2d_tile_sprite *sprite, const s2d_frame *shown) {
    const s2d_node node = s2d_node_create_kind(parent, &animation_kind, &(tile_animation){*sprite, shown, 0});
    if (node.scene) {
        s2d_tileset_hold(sprite->tileset);
    }
    return node.scene && s2d_node_set_name(node, "animation");
}

s2d_node s2d_tile_sprite_create(s2d_node parent, const s2d_tile_sprite *sprite, float degrees) {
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
