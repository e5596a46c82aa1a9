/* The atlas, its animations and the font. */
#ifndef SIDESCROLLER_ART_H
#define SIDESCROLLER_ART_H

#include <scene2d/scene2d.h>

typedef enum AnimationId {
    ANIMATION_FOX_IDLE,
    ANIMATION_FOX_RUN,
    ANIMATION_FOX_JUMP,
    ANIMATION_FOX_FALL,
    ANIMATION_FOX_HURT,
    ANIMATION_BAT,
    ANIMATION_BEETLE,
    ANIMATION_COIN,
    ANIMATION_CRATE,
    ANIMATION_FLAG,
    ANIMATION_GEM,
    ANIMATION_LANTERN,
    ANIMATION_LANTERN_LIT,
    ANIMATION_MUSHROOM,
    ANIMATION_MUSHROOM_BOUNCE,
    ANIMATION_RAFT,
    ANIMATION_SIGN,
    ANIMATION_SLAB,
    ANIMATION_STALACTITE,
    ANIMATION_VENT,
    ANIMATION_COUNT
} AnimationId;

typedef enum PictureId {
    PICTURE_BILLOW,
    PICTURE_GLOW,
    PICTURE_LEAF,
    PICTURE_LOGO,
    PICTURE_PANEL,
    PICTURE_PUFF,
    PICTURE_SPARK,
    PICTURE_STREAK,
    PICTURE_COUNT
} PictureId;

typedef struct Art {
    s2d_animation *animations[ANIMATION_COUNT];
    s2d_frame *pictures[PICTURE_COUNT];
    s2d_font *font;
} Art;

/* The store owns what is loaded. On failure, the cause has been printed. */
bool art_load(Art *art, s2d_assets *assets, const char *folder);
/* Outlined text, with `scale` pixels to each of the font's. */
s2d_node art_create_label(const Art *art, s2d_node parent, const char *text, int scale);
/* A dark rectangle, anchored at its bottom-left corner. */
s2d_node art_create_panel(const Art *art, s2d_node parent, float opacity);

#endif
