#include "movement/particles.h"

/* From -1 to 1, and the same on every run. */
static float next_random(Particles *particles) {
    particles->random = particles->random * 1664525u + 1013904223u;
    return (float)(particles->random >> 16) / 32768 - 1;
}

void particles_emit(Particles *particles, const Clip *clip, s2d_vec2 at, Burst burst) {
    for (int i = 0; i < burst.count && particles->count < MAX_PARTICLES; i++) {
        Particle particle = {.animation = animation_create(particles->parent, clip), .gravity = burst.gravity};
        particle.velocity.x = next_random(particles) * burst.spread.x;
        particle.velocity.y = next_random(particles) * burst.spread.y + burst.lift;
        s2d_node_set_position(particle.animation.sprite, at.x, at.y);
        particles->live[particles->count++] = particle;
    }
}

void particles_advance(Particles *particles, float seconds) {
    for (int i = particles->count - 1; i >= 0; i--) {
        Particle *particle = &particles->live[i];
        s2d_node sprite = particle->animation.sprite;
        if (!animation_advance(&particle->animation, seconds)) {
            s2d_node_destroy(sprite);
            *particle = particles->live[--particles->count];
            continue;
        }
        s2d_vec2 at = s2d_node_get_position(sprite);
        particle->velocity.y -= particle->gravity * seconds;
        s2d_node_set_position(sprite, at.x + particle->velocity.x * seconds, at.y + particle->velocity.y * seconds);
    }
}
