#include "movement/animation.h"

Animation animation_create(s2d_node parent, const Clip *clip) {
    s2d_node sprite = s2d_sprite_create(parent, clip->frames[0]);
    s2d_node_set_anchor(sprite, 0.5f, 0);
    return (Animation){.sprite = sprite, .clip = clip};
}

void animation_play(Animation *animation, const Clip *clip) {
    if (animation->clip != clip) {
        animation->clip = clip;
        animation->seconds = 0;
    }
}

bool animation_advance(Animation *animation, float seconds) {
    const Clip *clip = animation->clip;
    animation->seconds += seconds;
    int frame = (int)(animation->seconds * clip->frames_per_second);
    bool over = clip->once && frame >= clip->count;
    s2d_sprite_set_frame(animation->sprite, clip->frames[over ? clip->count - 1 : frame % clip->count]);
    return !over;
}
