/* The atlas, its clips and the font. */
#ifndef SIDESCROLLER_ART_H
#define SIDESCROLLER_ART_H

#include <scene2d/scene2d.h>

typedef enum ClipId {
    CLIP_FOX_IDLE,
    CLIP_FOX_RUN,
    CLIP_FOX_JUMP,
    CLIP_FOX_FALL,
    CLIP_FOX_HURT,
    CLIP_BAT,
    CLIP_BEETLE,
    CLIP_COIN,
    CLIP_CRATE,
    CLIP_FLAG,
    CLIP_LANTERN,
    CLIP_LANTERN_LIT,
    CLIP_MUSHROOM,
    CLIP_MUSHROOM_BOUNCE,
    CLIP_RAFT,
    CLIP_SIGN,
    CLIP_COUNT
} ClipId;

typedef enum PictureId {
    PICTURE_GLOW,
    PICTURE_LEAF,
    PICTURE_PANEL,
    PICTURE_PUFF,
    PICTURE_SPARK,
    PICTURE_COUNT
} PictureId;

typedef struct Art {
    s2d_animation *clips[CLIP_COUNT];
    s2d_frame *pictures[PICTURE_COUNT];
    s2d_font *font;
} Art;

/* The store owns what is loaded. On failure, s2d_last_error() says why. */
bool art_load(Art *art, s2d_assets *assets, const char *folder);
/* Outlined text, with `scale` pixels to each of the font's. */
s2d_node art_create_label(const Art *art, s2d_node parent, const char *text, int scale);
/* A dark rectangle, anchored at its bottom-left corner. */
s2d_node art_create_panel(const Art *art, s2d_node parent, float opacity);

#endif
