#include "reflection/assets.h"

#include "assets/animation.h"
#include "assets/atlas.h"
#include "assets/material.h"
#include "assets/texture.h"
#include "nodes/keyframes/keyframes.h"
#include "nodes/skeleton/armature.h"
#include "nodes/tiles/tileset.h"
#include "scene/variants.h"
#include "text/font.h"
#include "text/text_store.h"

/* clang-format off */
/* ASSET(its type, its name, the way to its store) */
#define ASSETS(ASSET) \
    ASSET(TEXTURE, texture, assets) \
    ASSET(FRAME, frame, texture->assets) \
    ASSET(ANIMATION, animation, assets) \
    ASSET(FONT, font, store->assets) \
    ASSET(MATERIAL, material, assets) \
    ASSET(KEYFRAMES, keyframes, assets) \
    ASSET(ATLAS, atlas, assets) \
    ASSET(ARMATURE, armature, assets) \
    ASSET(TILESET, tileset, assets)

#define STORE(TYPE, name, store) case S2D_VARIANT_##TYPE: return value->name->store;
#define RETAIN(TYPE, name, store) case S2D_VARIANT_##TYPE: s2d_##name##_retain(asset.name); break;
#define RELEASE(TYPE, name, store) case S2D_VARIANT_##TYPE: s2d_##name##_release(asset.name); break;

s2d_assets *s2d_store_of_asset(const s2d_variant *value) {
    switch (value->type) { ASSETS(STORE) default: return NULL; }
}

void s2d_retain_asset(s2d_variant asset) {
    switch (asset.asset ? asset.type : S2D_VARIANT_NONE) { ASSETS(RETAIN) default: break; }
}

void s2d_release_asset(s2d_variant asset) {
    switch (asset.type) { ASSETS(RELEASE) default: break; }
}
