#include "fox.h"

static const float SQUASH = 0.22f;
static const float RECOVERY = 0.8f; /* What is left of a squash after a step. */

static ClipId choose_clip(const Hero *hero) {
    if (!hero->grounded)
        return hero->climb > 0 ? CLIP_FOX_JUMP : CLIP_FOX_FALL;
    return hero->input.run != 0 ? CLIP_FOX_RUN : CLIP_FOX_IDLE;
}

void fox_step(Fox *fox, const Hero *hero, const Art *art, Particles *particles) {
    s2d_node sprite = fox->animation.sprite;
    animation_play(&fox->animation, &art->clips[choose_clip(hero)]);
    animation_advance(&fox->animation, STEP_SECONDS);
    if (hero->input.run != 0)
        s2d_sprite_set_flip(sprite, hero->input.run < 0, false);

    fox->squash = fabsf(fox->squash) < 0.02f ? 0 : fox->squash * RECOVERY;
    if (hero->grounded != fox->was_grounded && (hero->grounded || hero->climb > 0)) {
        fox->squash = hero->grounded ? SQUASH : -SQUASH;
        cpVect feet = cpBodyGetPosition(hero->body);
        feet.y += hero->grounded ? hero->climb * STEP_SECONDS - 2 : -2;
        particles_emit(particles, &art->clips[CLIP_DUST], to_scene(feet), (Burst){4, {45, 8}, 12, 0});
    }
    fox->was_grounded = hero->grounded;
    s2d_node_set_scale(sprite, 1 + fox->squash, 1 - fox->squash);
}
