/* Frame animation. */
#ifndef SIDESCROLLER_MOVEMENT_ANIMATION_H
#define SIDESCROLLER_MOVEMENT_ANIMATION_H

#include <scene2d/scene2d.h>

enum { MAX_CLIP_FRAMES = 16 };

typedef struct Clip {
    s2d_frame *frames[MAX_CLIP_FRAMES];
    int count;
    float frames_per_second;
    bool once; /* It stays on its last frame. */
} Clip;

typedef struct Animation {
    s2d_node sprite;
    const Clip *clip;
    float seconds;
} Animation;

/* A new sprite that plays a clip, anchored at the middle of its foot. */
Animation animation_create(s2d_node parent, const Clip *clip);
/* Changes to a clip, unless it is playing already. */
void animation_play(Animation *animation, const Clip *clip);
/* Returns false once a clip that plays once is over. */
bool animation_advance(Animation *animation, float seconds);

#endif
