/* How each exported function finds its store. WriteEntries.cmake writes those functions. See assets/calls.h. */
#ifndef S2D_ENTRY_STORES_H
#define S2D_ENTRY_STORES_H

#include "assets/animation.h"
#include "assets/atlas.h"
#include "assets/material.h"
#include "assets/texture.h"
#include "camera/camera.h"
#include "importers/loader/loader.h"
#include "nodes/keyframes/keyframes.h"
#include "nodes/skeleton/armature.h"
#include "nodes/tiles/tileset.h"
#include "scene/setter_entry.h"
#include "scene_file/prefab.h"
#include "text/font.h"
#include "text/text_store.h"

#include <scene2d/scene2d.h>

static inline s2d_assets *either(s2d_assets *first, s2d_assets *second) {
    return first ? first : second;
}

/* Its record of calls changes even for a call that only reads it. */
static inline s2d_assets *store_of_assets(const s2d_assets *assets) {
    return (s2d_assets *)assets;
}

static inline s2d_assets *store_of_scene(const s2d_scene *scene) {
    return scene ? scene->assets : NULL;
}

static inline s2d_assets *store_of_scene_desc(const s2d_scene_desc *desc) {
    return desc ? desc->assets : NULL;
}

static inline s2d_assets *store_of_node(s2d_node node) {
    return store_of_scene(node.scene);
}

static inline s2d_assets *store_of_action_id(s2d_action_id id) {
    return store_of_scene(id.scene);
}

static inline s2d_assets *store_of_binding(s2d_binding binding) {
    return store_of_node(binding.node);
}

static inline s2d_assets *store_of_camera(const s2d_camera *camera) {
    return camera ? camera->scene->assets : NULL;
}

static inline s2d_assets *store_of_texture(const s2d_texture *texture) {
    return texture ? texture->assets : NULL;
}

static inline s2d_assets *store_of_frame(const s2d_frame *frame) {
    return frame ? frame->texture->assets : NULL;
}

static inline s2d_assets *store_of_atlas(const s2d_atlas *atlas) {
    return atlas ? atlas->assets : NULL;
}

static inline s2d_assets *store_of_animation(const s2d_animation *animation) {
    return animation ? animation->assets : NULL;
}

static inline s2d_assets *store_of_keyframes(const s2d_keyframes *keyframes) {
    return keyframes ? keyframes->assets : NULL;
}

static inline s2d_assets *store_of_font(const s2d_font *font) {
    return font ? font->store->assets : NULL;
}

static inline s2d_assets *store_of_material(const s2d_material *material) {
    return material ? material->assets : NULL;
}

static inline s2d_assets *store_of_tileset(const s2d_tileset *tileset) {
    return tileset ? tileset->assets : NULL;
}

static inline s2d_assets *store_of_armature(const s2d_armature *armature) {
    return armature ? armature->assets : NULL;
}

static inline s2d_assets *store_of_loader(const s2d_loader *loader) {
    return loader ? loader->assets : NULL;
}

static inline s2d_assets *store_of_prefab(const s2d_prefab *prefab) {
    return prefab ? prefab->assets : NULL;
}

#endif
