/* The sprite kind. */

#include "assets/atlas.h"
#include "assets/store.h"
#include "batch/geometry.h"
#include "scene/bounds.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"
#include "scene/playback.h"
#include "scene/setter_entry.h"
#include "scene/spaces.h"
#include "scene/sync.h"

#include <scene2d/sprite.h>

/* Only while S2D_OPTIMIZE_SPRITE_LOOP is off. Otherwise the shader builds the quad. */
static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_add_sprite(geometry);
}

static const s2d_kind sprite_kind = {.name = "sprite", .emit = emit, .needs_data = true, .built_in = true};

static s2d_node create(s2d_node parent, s2d_frame *frame, const char *call) {
    const uint32_t slot = s2d_check_texture_store(frame->texture, parent.scene->assets, call)
                              ? s2d_spawn_sprite(parent, &sprite_kind, frame, call)
                              : S2D_NO_SLOT;
    const s2d_node sprite = s2d_handle(parent.scene, slot);
    if (slot) {
        s2d_kind_entry_of(sprite)->frame_calls = "s2d_sprite";
    }
    return sprite;
}

s2d_node s2d_sprite_create(s2d_node parent, s2d_frame *frame) {
    return S2D_ALIVE(parent) && S2D_PRESENT(frame, "frame") ? create(parent, frame, __func__) : (s2d_node){0};
}

s2d_node s2d_sprite_from_texture(s2d_node parent, s2d_texture *texture) {
    return S2D_ALIVE(parent) && S2D_PRESENT(texture, "texture") ? create(parent, &texture->frame, __func__)
                                                                : (s2d_node){0};
}

s2d_node s2d_sprite_from_atlas(s2d_node parent, const s2d_atlas *atlas, const char *name) {
    const bool given = S2D_PRESENT(atlas, "atlas") && S2D_PRESENT(name, "name") && S2D_ALIVE(parent) &&
                       s2d_check_store(atlas->assets, parent.scene->assets, "atlas", __func__);
    s2d_frame *frame = given ? s2d_atlas_find_frame(atlas, name) : NULL;
    return frame ? create(parent, frame, __func__) : (s2d_node){0};
}

s2d_node s2d_sprite_load(s2d_node parent, const char *path) {
    s2d_texture *texture = S2D_ALIVE(parent) ? s2d_texture_load_for(parent.scene->assets, path, NULL, __func__) : NULL;
    if (!texture) {
        return (s2d_node){0};
    }
    const s2d_node sprite = create(parent, &texture->frame, __func__);
    texture->kept = texture->kept || sprite.scene;
    s2d_texture_release(texture);
    return sprite;
}

bool s2d_sprite_set_frame(s2d_node sprite, s2d_frame *frame) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(frame, "frame") ||
        !s2d_check_texture_store(frame->texture, sprite.scene->assets, __func__)) {
        return false;
    }
    s2d_scene *scene = sprite.scene;
    s2d_refresh_node(scene, sprite.index);
    if (frame == s2d_frame_of(scene, sprite.index)) {
        return true;
    }
    const uint32_t id = s2d_use_frame(scene->assets, frame);
    if (!id) {
        return s2d_fail_within(__func__);
    }
    s2d_show_frame(scene, sprite.index, id);
    s2d_review_override(scene, sprite.index);
    return true;
}

s2d_frame *s2d_sprite_get_frame(s2d_node sprite) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return NULL;
    }
    s2d_refresh_node(sprite.scene, sprite.index);
    return s2d_frame_of(sprite.scene, sprite.index);
}

bool s2d_sprite_set_flip(s2d_node sprite, bool x, bool y) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return false;
    }
    uint16_t *flags = &sprite.scene->nodes.traits[sprite.index].flags;
    const unsigned flips = (unsigned)x * S2D_FLIP_X | (unsigned)y * S2D_FLIP_Y;
    if ((*flags & S2D_FLIPS) != flips) {
        *flags = (uint16_t)((*flags & ~(unsigned)S2D_FLIPS) | flips);
        s2d_flip_changed(sprite.scene, sprite.index);
    }
    return true;
}

bool s2d_sprite_get_flip_x(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) && (sprite.scene->nodes.traits[sprite.index].flags & S2D_FLIP_X);
}

bool s2d_sprite_get_flip_y(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) && (sprite.scene->nodes.traits[sprite.index].flags & S2D_FLIP_Y);
}

bool s2d_sprite_get_quad(s2d_node sprite, s2d_quad *quad) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(quad, "result pointer")) {
        return false;
    }
    const s2d_nodes *nodes = &sprite.scene->nodes;
    s2d_refresh_node(sprite.scene, sprite.index);
    const s2d_affine world = s2d_narrow(s2d_world_transform(sprite.scene, sprite.index));
    const s2d_corners corners = s2d_box_corners(&world, s2d_local_bounds(sprite.scene, sprite.index));
    const s2d_frame *frame = s2d_frame_of(sprite.scene, sprite.index);
    const unsigned flips = nodes->traits[sprite.index].flags & S2D_FLIPS;
    s2d_vec2 pixels[4];
    s2d_frame_corner_pixels(frame, pixels);
    for (unsigned i = 0; i < 4; i++) {
        quad->position[i] = corners.at[i];
        quad->uv[i] = (s2d_vec2){pixels[i ^ flips].x / (float)frame->texture->width,
                                 pixels[i ^ flips].y / (float)frame->texture->height};
    }
    return true;
}

S2D_SETTER_ENTRY(s2d_sprite_set_frame, sprite.scene, (s2d_node sprite, s2d_frame *frame), (sprite, frame))
S2D_HOT_SETTER_ENTRY(s2d_sprite_set_flip, sprite, (s2d_node sprite, bool x, bool y), (sprite, x, y),
                     S2D_IS(&sprite.scene->nodes, sprites, sprite.index))
